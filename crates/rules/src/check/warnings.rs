//! Warnings about what is never used or can never happen.

use super::{Checker, Meaning};
use crate::analysis::{EarlyEnd, Impossible, Term, fails_at_start, impossibilities, obstacle};
use crate::diagnostic::{Fault, Span};
use crate::syntax::ast::Says;
use std::collections::HashMap;

impl Checker<'_> {
    pub(super) fn warnings(&self) -> Vec<Fault> {
        let mut warnings = [self.doubts.clone(), self.unused_names(), self.broken_requirements()].concat();
        for impossible in impossibilities(&self.rules) {
            let span = match impossible {
                Impossible::Move(name) => self.move_spans[name],
                Impossible::Ending(name) => self.ending_spans[name],
                Impossible::PieceAppears(kind) | Impossible::PieceMoves(kind) => {
                    self.names[self.rules.kinds[kind].name.as_str()].0
                }
            };
            let hint = match impossible {
                Impossible::Move(name) => obstacle(&self.rules, name).map(|obstacle| obstacle.describe(&self.rules)),
                Impossible::Ending(name) if self.waits_for_limit(name) => Some(format!(
                    "a game is stopped after {} plies, unless a `limit` says otherwise",
                    self.rules.ply_limit
                )),
                _ => None,
            };
            warnings.push(Fault { hint, ..span.fault(impossible.describe(&self.rules)) });
        }
        if let Some(early) = EarlyEnd::of(&self.rules) {
            let span = early.ending.map_or(Span::default(), |name| self.ending_spans[name]);
            warnings.push(span.fault(early.describe(&self.rules)));
        }
        if self.rules.ending_names.is_empty() {
            let end = self.files[0].text.len();
            let message = format!("the game has no ending, so it is stopped after {} plies", self.rules.ply_limit);
            warnings
                .push(Span { file: 0, start: end, end }.fault(message).hint("add a line such as `lose when no moves`"));
        }
        warnings
    }

    /// Whether an ending counts plies in a game that is cut short by the default limit.
    fn waits_for_limit(&self, name: usize) -> bool {
        let mut endings = self.rules.turns.iter().flat_map(|turn| &turn.endings).filter(|ending| ending.name == name);
        let reads_ply = |when| Term::Cond(when).any(|term| matches!(term, Term::Number(crate::Number::Ply)));
        !self.rules.limit_is_written && endings.any(|ending| reads_ply(&ending.when))
    }

    fn broken_requirements(&self) -> Vec<Fault> {
        let is_broken = |reason: &str| {
            self.rules
                .requirements
                .iter()
                .any(|(known, required)| known == reason && fails_at_start(&self.rules, required))
        };
        let broken = self.document.statements.iter().filter_map(|statement| match &statement.says {
            Says::Require(reason, _) if is_broken(&reason.text) => Some(reason),
            _ => None,
        });
        let message = |reason| format!("the start itself would be refused as a position, which requires that {reason}");
        broken.map(|reason| reason.span.fault(message(&reason.text))).collect()
    }

    fn unused_names(&self) -> Vec<Fault> {
        let mut mentions: HashMap<&str, usize> = HashMap::new();
        self.document
            .words
            .iter()
            .chain(&self.document.other_words)
            .for_each(|word| *mentions.entry(word).or_default() += 1);
        // Where an option names a definition, the definitions not in use are its other values.
        let offers_definitions = self.rules.options.iter().any(|(_, value)| {
            let is_switch = ["yes", "no", "on", "off", "true", "false"].contains(&value.to_lowercase().as_str());
            !is_switch && value.parse::<f64>().is_err()
        });
        let is_unused = |name: &str, meaning: &Meaning| match meaning {
            Meaning::Piece(_) => false,
            Meaning::Definition { is_option: false, .. } if offers_definitions => false,
            _ => mentions.get(name) == Some(&1),
        };
        let unused = self.names.iter().filter(|(name, (span, meaning))| span.file == 0 && is_unused(name, meaning));
        unused.map(|(name, (span, _))| span.fault(format!("`{name}` is never used"))).collect()
    }
}
