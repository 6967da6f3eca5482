//! The statements of a knowledge file.

use super::ast::{Advice, Atom, Expr, Form, Says};
use super::cursor::Cursor;
use super::lexer::Class;
use crate::Force;
use crate::diagnostic::Fallible;

impl Cursor<'_> {
    /// `NAME ["SENTENCE"]: TEST, TEST, …`
    pub fn maxim(&mut self, force: Force) -> Fallible<Says> {
        let name = self.label("the rule's name")?;
        let about = self.take(Class::Text, "a sentence").ok().map(|about| about.text);
        self.expect(":")?;
        Ok(Says::Maxim { name, about, force, advice: self.separated(&[","], Cursor::advice)? })
    }

    /// `VERSION[, rules "FINGERPRINT"]`
    pub fn format(&mut self) -> Fallible<Says> {
        let version = self.take(Class::Number, "the format's version")?;
        let names_rules = self.eat_phrase(&[",", "rules"]);
        let rules = names_rules.then(|| self.take(Class::Text, "the rules' fingerprint in quotes")).transpose()?;
        Ok(Says::Format { version, rules })
    }

    fn advice(&mut self) -> Fallible<Advice> {
        let is_wanted = !self.eat("not");
        Ok(if self.eat("by") {
            Advice::By(self.separated(&["or", "|"], |cursor| cursor.label("a move's name"))?, is_wanted)
        } else if is_wanted && self.eat("when") {
            Advice::When(self.expression()?)
        } else if is_wanted && self.eat("leaving") {
            Advice::Leaving(self.expression()?)
        } else if is_wanted && let Some(sign) = self.eat_from(&[("most", 1), ("least", -1)]) {
            Advice::Most(self.expression()?, sign)
        } else if is_wanted {
            Advice::Holds(self.literal()?)
        } else if self.eat("(") {
            let atoms = self.separated(&[","], Cursor::literal)?;
            self.expect(")").map(|()| Advice::Absent(atoms))?
        } else {
            Advice::Absent(vec![self.literal()?])
        })
    }

    fn literal(&mut self) -> Fallible<Atom> {
        let is_wanted = !self.eat("not");
        let head = self.word("a test such as `captures` or `attacks(To, A, After)`")?;
        let mut arguments = Vec::new();
        if self.eat("(") {
            arguments = self.separated(&[","], |cursor| {
                // `From`, `To` and `After` are words of the language everywhere else.
                let is_alone = cursor.ahead(1).is_none_or(|next| next.is_any(&[",", ")"]));
                let is_word = cursor.peek().is_some_and(|token| token.class == Class::Word);
                if is_alone && is_word { cursor.word("a variable") } else { cursor.expression() }
            })?;
            self.expect(")")?;
        }
        Ok(Atom { is_wanted, span: head.span.through(self.previous()), head, arguments })
    }

    fn word(&mut self, wanted: &str) -> Fallible<Expr> {
        let word = self.take(Class::Word, wanted)?;
        self.node(word.span, Form::Name(word.text))
    }
}
