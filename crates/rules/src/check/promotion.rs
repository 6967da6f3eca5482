//! A piece's move, split by what the piece becomes.

use super::Checker;
use super::evaluate::Scope;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Name, Says};
use crate::{Action, Kind, Path, Promotion};

impl<'a> Checker<'a> {
    pub(super) fn goes(&mut self, kind: Kind, path: &Path, scope: Scope<'a, '_>, span: Span) -> Fallible<Vec<Action>> {
        let mut actions = Vec::new();
        let mut unpromoted = self.copy(path, span)?;
        let scope = Scope::of(scope.me);
        for statement in &self.document.statements {
            let Says::Promote { piece, zone, on_leaving, choices } = &statement.says else { continue };
            if piece.text != self.rules.kinds[kind].name {
                continue;
            }
            let (zone, choices) = (self.set(zone, scope)?, self.own_kinds(choices, scope)?);
            let (inside, outside) = (Path::test(zone.clone()), Path::test(self.complement(zone)));
            let mut promoting = unpromoted.clone().then(inside.clone());
            if *on_leaving {
                promoting = Path::choice([promoting, inside.then(self.copy(&unpromoted, span)?)]);
            }
            for &new in &choices {
                let promotion = (new != kind).then_some(Promotion { kind: new, chosen: choices.len() > 1 });
                actions.push(Action::Go { kind, path: self.copy(&promoting, span)?, promotion });
            }
            unpromoted = if *on_leaving { outside.clone().then(unpromoted) } else { unpromoted }.then(outside);
        }
        actions.insert(0, Action::Go { kind, path: unpromoted, promotion: None });
        Ok(actions)
    }

    pub(super) fn promoting_kind(&self, name: &Name) -> Fallible<Kind> {
        let names = self.rules.kinds.iter().map(|kind| kind.name.as_str());
        let unknown =
            || name.span.fault(format!("no piece is called `{}`", name.text)).suggest(&name.text, names.clone());
        names.clone().position(|known| known == name.text).ok_or_else(unknown)
    }
}
