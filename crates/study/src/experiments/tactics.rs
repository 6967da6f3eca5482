//! Tactics learned from the top level's games.

use crate::lab::{Lab, Transcript};
use boardwright_records::Recorded;
use boardwright_tactics::Digest;

/// It learns from as many games as have this many steps, and at least the second figure.
const STEPS: (usize, usize) = (6_000, 8);

pub fn learn(lab: &Lab, games: &[Transcript]) -> Option<Digest> {
    if lab.is_quick() || lab.is_over() || games.is_empty() || lab.rules().beyond_pieces().is_some() {
        return None;
    }
    lab.announce("learning tactics");
    let steps: usize = games.iter().map(|game| game.steps.len()).sum();
    let recorded = games.iter().take((STEPS.0 * games.len() / steps.max(1)).max(STEPS.1)).map(|game| Recorded {
        start: Some(lab.start.clone()),
        steps: game.steps.clone(),
        result: game.played.outcome.is_result(lab.rules()).then(|| game.played.outcome.winner.into()),
        ..Recorded::default()
    });
    Digest::new(lab.start.game(), recorded.collect(), lab.seed, &lab.context.quietly())
}
