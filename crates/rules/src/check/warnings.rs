//! Warnings about what is never used or can never happen.

use super::{Checker, Meaning};
use crate::analysis::{Impossible, impossibilities};
use crate::diagnostic::{Fault, Span};
use std::collections::HashMap;

impl Checker<'_> {
    pub(super) fn warnings(&self) -> Vec<Fault> {
        let mut warnings = self.unused_names();
        for impossible in impossibilities(&self.rules) {
            let span = match impossible {
                Impossible::Move(name) => self.move_spans[name],
                Impossible::Ending(name) => self.ending_spans[name],
                Impossible::PieceAppears(kind) | Impossible::PieceMoves(kind) => {
                    self.names[self.rules.kinds[kind].name.as_str()].0
                }
            };
            warnings.push(span.fault(impossible.describe(&self.rules)));
        }
        if self.rules.ending_names.is_empty() {
            let end = self.files[0].text.len();
            let message = format!("the game has no ending, so it is stopped after {} plies", self.rules.ply_limit);
            warnings
                .push(Span { file: 0, start: end, end }.fault(message).hint("add a line such as `lose when no moves`"));
        }
        warnings
    }

    fn unused_names(&self) -> Vec<Fault> {
        let mut mentions: HashMap<&str, usize> = HashMap::new();
        self.document.words.iter().for_each(|word| *mentions.entry(word).or_default() += 1);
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
