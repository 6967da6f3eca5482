//! What a variant does to the statements that it inherits, and whose line is at fault when one of them fails.

use super::Checker;
use super::document::key;
use super::evaluate::Scope;
use super::value::Value;
use crate::Cond;
use crate::diagnostic::{Fallible, Fault, Severity, Span};
use crate::syntax::ast::{Does, Expr, Form, Going, Result, Says, Statement, Unary};

impl<'a> Checker<'a> {
    /// What the name of a removed piece, mark or counter stands for in the statements inherited with it.
    pub(super) fn removed(&self, name: &str, span: Span, scope: Scope) -> Option<Value> {
        let is_inherited = self.document.statements.iter().any(|statement| {
            matches!(&statement.says, Says::Without(gone) if gone.text == name) && statement.span.file < span.file
        });
        let is_in_rules = span.file != self.document.prelude_file && Some(span.file) != self.document.knowledge_file;
        let declarations =
            self.document.removed.iter().filter(|_| is_inherited && is_in_rules && !self.names.contains_key(name));
        declarations.filter(|old| key(&old.says) == Some(("name", name))).find_map(|old| match old.says {
            Says::Piece(_) => Some(Value::Pieces(Vec::new(), scope.owner)),
            Says::Mark(..) => Some(Value::Set(crate::Set::NOTHING)),
            Says::Counter { .. } => Some(Value::Constant(0.0)),
            _ => None,
        })
    }

    /// Whether an effect or a setup is about something that has been removed, and so does nothing.
    pub(super) fn is_removed(&self, subject: &Expr) -> bool {
        match &*subject.form {
            Form::Name(name) => {
                !self.document.removed.is_empty() && self.removed(name, subject.span, Scope::FIRST).is_some()
            }
            Form::Unary(Unary::My | Unary::Their | Unary::First | Unary::Second | Unary::InHand, inner) => {
                self.is_removed(inner)
            }
            _ => false,
        }
    }

    /// `unchanged(PIECES)`: no file that extends this one has changed what these pieces can achieve.
    pub(super) fn unchanged(&mut self, pieces: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Cond> {
        let (kinds, document) = (self.own_kinds(pieces, scope)?, self.document);
        self.spend(document.statements.len() / 16, pieces.span)?;
        self.read_switch = true;
        let names: Vec<String> = kinds.iter().map(|&kind| self.rules.kinds[kind].name.clone()).collect();
        let changes = |Statement { says, replaces, .. }: &'a Statement| match says {
            Says::Move(declared) => match &declared.does {
                // A special move that is only written anew, as castling is for a wider board, adds no power.
                Does::Go { .. } if *replaces && !names.contains(&declared.name.text) => false,
                Does::Go { pieces, going: Going::Plainly, .. } => self
                    .own_kinds(pieces, Scope::of(scope.me))
                    .map_or(true, |moving| moving.iter().any(|kind| kinds.contains(kind))),
                _ => true,
            },
            Says::Promote { piece, .. } => names.contains(&piece.text),
            Says::Let(name, ..) => self.prelude.contains_key(name.text.as_str()),
            Says::Ending(_, result, _) => *result != Result::Draw,
            Says::Before(..) | Says::After(..) | Says::AfterStep(..) | Says::Forbid(..) | Says::Stacks { .. } => true,
            _ => false,
        };
        let mut later = document.statements.iter().filter(|statement| statement.span.file < pieces.span.file);
        Ok(Cond::Fixed(!later.any(changes)))
    }

    /// Moves what is reported in a bundled game to the line of the variant that brought it about.
    pub(super) fn blame_variant(&self, mut faults: Vec<Fault>, severity: Severity) -> Vec<Fault> {
        let Some(bundled @ 1..) = self.files.iter().position(|file| file.is_bundled()) else { return faults };
        let own = || self.document.statements.iter().filter(|statement| statement.span.file < bundled);
        faults.sort();
        faults.dedup_by_key(|fault| fault.span);
        let blame = |fault: Fault| {
            let file = &self.files[fault.span.file];
            let holds = |at: Span| at.file == fault.span.file && (at.start..=at.end).contains(&fault.span.start);
            let inherited = self.document.statements.iter().find(|statement| holds(statement.span));
            let (Some(inherited), true) = (inherited, file.is_bundled() && !fault.message.is_empty()) else {
                return fault;
            };
            let word = &file.text[fault.span.start..fault.span.end];
            let changes_word = |statement: &&Statement| match &statement.says {
                Says::Without(name) => name.text == word,
                says => key(says).is_some_and(|(_, name)| name == word),
            };
            let resizes =
                |statement: &&Statement| severity == Severity::Error && matches!(statement.says, Says::Board(_));
            let extends = |statement: &&Statement| matches!(statement.says, Says::Extends(_));
            let cause = own().find(changes_word).or_else(|| own().find(resizes)).or_else(|| own().find(extends));
            let line = 1 + file.text[..fault.span.start].matches('\n').count();
            let hint = match (&inherited.says, key(&inherited.says)) {
                (Says::Let(name, ..), _) => format!("define it for this game, with `let {} = …`", name.text),
                (Says::Require(reason, _), _) => {
                    format!("replace that requirement, or add `without \"{}\"`", reason.text)
                }
                (_, Some((_, name))) if !name.is_empty() => format!("write your own `{name}`, or add `without {name}`"),
                (Says::Diagram(_) | Says::Start { .. }, _) => {
                    "give this game a diagram of its own, as in `start \"…\"`".to_owned()
                }
                _ => "replace that statement with one of your own".to_owned(),
            };
            Fault {
                span: cause.map_or(fault.span, |cause| cause.span),
                message: format!("{}, in what is inherited from {}:{line}", fault.message, file.name),
                hint: Some(hint),
                is_inherited: true,
            }
        };
        faults.into_iter().map(blame).collect()
    }
}
