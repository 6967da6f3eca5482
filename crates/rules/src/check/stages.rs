//! The stages of a move of several steps: one for each different `continue with`.

use super::{Checker, intern};
use crate::analysis::Term;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Does, MoveDecl, Name, Says, Statement};
use crate::{Action, Cond, Details, MoveRule, Player, Priority, STOP, Set};
use std::collections::BTreeSet;

/// The most different lists of moves that `continue with` may name.
const MAX_STAGES: usize = 16;

/// A stage after the first.
#[derive(PartialEq)]
pub(super) struct Stage<'a> {
    /// The names of the moves that make it up.
    pub names: BTreeSet<&'a str>,
    may_stop: bool,
    follows_roll: bool,
}

impl<'a> Stage<'a> {
    pub fn after(declared: &'a MoveDecl) -> Stage<'a> {
        Stage {
            names: declared.continuations.iter().map(|name| name.text.as_str()).collect(),
            may_stop: declared.may_stop,
            follows_roll: matches!(declared.does, Does::Roll { .. }),
        }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn add_stage(&mut self, declared: &'a MoveDecl, stages: &mut Vec<Stage<'a>>) -> Fallible<()> {
        let known = self.document.statements.iter().filter_map(|statement| match &statement.says {
            Says::Move(declared) => Some(declared.name.text.as_str()),
            _ => None,
        });
        for name in &declared.continuations {
            self.spend(1 + self.document.statements.len() / 16, name.span)?;
            if !known.clone().any(|known| known == name.text) && !self.document.doubtful_words.contains(&name.text) {
                return Err(name
                    .span
                    .fault(format!("no move or step is called `{}`", name.text))
                    .suggest(&name.text, known));
            }
        }
        match (declared.continuations.first(), Stage::after(declared)) {
            (Some(_), stage) if stages.contains(&stage) => Ok(()),
            (Some(name), _) if stages.len() == MAX_STAGES => {
                Err(name.span.fault(format!("moves may continue in at most {MAX_STAGES} different ways")))
            }
            (Some(_), stage) => {
                stages.push(stage);
                Ok(())
            }
            (None, _) => Ok(()),
        }
    }

    /// A step that is offered beside a compulsory move is a true choice, as stopping after a jump is.
    pub(super) fn later_priority(&self, declared: &MoveDecl, stage: &Stage) -> Priority {
        let is_plain_step = |statement: &Statement| {
            matches!(&statement.says, Says::Move(other)
                if other.continues_only && other.priority == Priority::Normal && stage.names.contains(other.name.text.as_str()))
        };
        let is_compulsory_move = declared.priority == Priority::Compulsory && !declared.continues_only;
        if is_compulsory_move && (stage.may_stop || self.document.statements.iter().any(is_plain_step)) {
            Priority::Normal
        } else {
            declared.priority
        }
    }

    /// Lets a player stop in the stage after a move. Where nothing else is offered, the move ends by itself.
    pub(super) fn add_stop(&mut self, player: Player, stage: usize, span: Span) -> Fallible<()> {
        let own = || self.rules.turn(player).moves.iter().filter(|rule| rule.stage == stage);
        if own().any(MoveRule::is_stop) {
            return Ok(());
        }
        let is_offered = |rule: &MoveRule| {
            let targets = match rule.action.journey(player) {
                Some((piece, path)) => {
                    let from = if rule.names_origin() { Set::EVERYWHERE } else { Set::Origin };
                    from.and(Set::Holding(piece.into())).reach(path.clone())
                }
                None => rule.action.squares().cloned().unwrap_or(Set::EVERYWHERE),
            };
            Set::choose(rule.guard.clone(), targets, Set::NOTHING)
        };
        let guard = Cond::any(Set::union(own().map(is_offered).collect()));
        self.spend(Term::Cond(&guard).size(), span)?;
        let name = intern(&mut self.rules.move_names, &mut self.move_spans, &Name { text: STOP.into(), span });
        let details = Details { label: STOP.into(), ..Details::default() };
        self.rules.turns[player.index()].moves.push(MoveRule {
            stage,
            guard,
            details,
            ..MoveRule::plain(name, Action::Pass)
        });
        Ok(())
    }
}
