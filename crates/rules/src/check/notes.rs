//! What is kept of the author's words: glosses of terms, sentences, examples, and where each rule is written.

use super::Checker;
use super::document::key;
use super::value::Value;
use crate::analysis::Term;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Name, Says};
use crate::{Citation, Example, Expression, Gloss, Player, Written};
use std::collections::HashSet;

/// No more terms than this are copied into glosses. The rules in words then spell out what is left.
const MAX_GLOSSED: usize = 1_000_000;
const MAX_SENTENCE: usize = 1_000;

#[derive(Default)]
pub(super) struct Glossary {
    known: HashSet<Gloss>,
    copied: usize,
    /// The test of a list is being put to a stand-in.
    pub is_inside_test: bool,
}

impl Expression {
    pub fn term(&self) -> Term<'_> {
        match self {
            Expression::Set(set) => Term::Set(set),
            Expression::Path(path) => Term::Path(path),
            Expression::Cond(cond) => Term::Cond(cond),
            Expression::Number(number) => Term::Number(number),
        }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn gloss(&mut self, term: Expression, written: Written) {
        if self.glossary.copied < MAX_GLOSSED {
            self.glossary.copied += term.term().size();
            let gloss = Gloss { term, heading: self.heading.in_use(), written };
            if self.glossary.known.insert(gloss.clone()) {
                self.rules.wording.glosses.push(gloss);
            }
        }
    }

    pub(super) fn gloss_definition(&mut self, name: &str, me: Player, value: &Value) {
        let term = match value {
            _ if self.glossary.copied >= MAX_GLOSSED => return,
            Value::Cond(cond) => Expression::Cond(cond.clone()),
            Value::Number(number) => Expression::Number(number.clone()),
            other => match other.clone().into_set(Span::default()) {
                Ok(set) => Expression::Set(set),
                Err(_) => return,
            },
        };
        self.gloss(term, Written::Defined(name.to_owned(), me));
    }

    pub(super) fn write_notes(&mut self) {
        // What is checked from here on is no part of the rules.
        self.glossary.copied = MAX_GLOSSED;
        let files = self.files;
        let line_ends =
            Vec::from_iter(files.iter().map(|file| Vec::from_iter(file.text.match_indices('\n').map(|(at, _)| at))));
        let cite = |span: Span| Citation {
            file: files[span.file].name.clone(),
            line: 1 + line_ends[span.file].partition_point(|&end| end < span.start),
        };
        self.each_statement(|checker, says, span| {
            let wording = &mut checker.rules.wording;
            match says {
                Says::Move(declared) => {
                    _ = wording.moves.entry(declared.name.text.clone()).or_insert_with(|| cite(declared.name.span))
                }
                Says::Forbid(name, _) => drop(wording.bans.entry(name.text.clone()).or_insert_with(|| cite(span))),
                Says::Example { position, after, claims } if !checker.document.has_settings => {
                    let after =
                        after.split([' ', '\t', ',']).filter(|name| !name.is_empty()).map(str::to_owned).collect();
                    wording.examples.push(Example {
                        at: cite(span),
                        text: files[span.file].text[span.start..span.end].lines().next().unwrap_or_default().into(),
                        position: position.clone(),
                        after,
                        claims: claims.clone(),
                    });
                }
                Says::Sentence(name, sentence) => checker.add_sentence(name, sentence, span)?,
                _ => {}
            }
            Ok(())
        });
    }

    fn add_sentence(&mut self, name: &Name, sentence: &str, span: Span) -> Fallible<()> {
        self.spend(1 + self.document.statements.len() / 16, span)?;
        let is_rule = |says: &&Says| {
            matches!(
                says,
                Says::Move(_)
                    | Says::Forbid(..)
                    | Says::Ending(..)
                    | Says::Let(..)
                    | Says::Before(..)
                    | Says::After(..)
                    | Says::AfterStep(..)
            )
        };
        let statements = self.document.statements.iter().map(|statement| &statement.says);
        let known = statements.filter(is_rule).filter_map(|says| Some(key(says)?.1));
        if !known.clone().any(|known| known == name.text) && !self.document.doubtful_words.contains(&name.text) {
            return Err(name
                .span
                .fault(format!("no rule or definition is called `{}`", name.text))
                .suggest(&name.text, known));
        }
        let sentence = Vec::from_iter(sentence.split_whitespace()).join(" ");
        if sentence.is_empty() || sentence.chars().count() > MAX_SENTENCE || sentence.contains(char::is_control) {
            return Err(span.fault(format!("a sentence has 1 to {MAX_SENTENCE} printable characters")));
        }
        match self.rules.wording.sentences.insert(name.text.clone(), sentence) {
            Some(_) => Err(name.span.fault(format!("`{}` is explained twice", name.text))),
            None => Ok(()),
        }
    }
}
