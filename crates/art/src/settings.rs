//! What can be chosen about an evolution.

use boardwright_rules::{Action, Rules};
use serde::Serialize;

/// How a set is evolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Variant {
    /// Figures on one shared trunk, found by novelty search and chosen to differ at playing size.
    Family,
    /// A population for each piece.
    Independent,
    /// One population for the average piece, from which each piece takes a shape.
    OneStep,
    /// One step, and then a short evolution of each piece's shape.
    TwoStep,
}

/// What the first population is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    Triangle,
    Pawn,
    Random,
}

/// Together with the rules, these decide a set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Settings {
    pub variant: Variant,
    pub start: Start,
    /// See [`roles`](crate::roles). In JSON, infinity is `null`.
    pub threshold: f64,
    pub population: usize,
    pub generations: usize,
    /// The generations of the second step.
    pub second_step: usize,
    pub seed: u64,
}

impl Settings {
    /// The usual settings of a variant.
    pub fn new(variant: Variant, seed: u64) -> Settings {
        let (start, population, generations) =
            if variant == Variant::Family { (Start::Random, 30, 40) } else { (Start::Pawn, 100, 100) };
        Settings { variant, start, threshold: 1.6, population, generations, second_step: 20, seed }
    }
}

/// Whether a game is played with plain stones: its rules show discs or call its pieces stones or discs, or none moves.
pub fn is_game_of_stones(rules: &Rules) -> bool {
    let mut moves = rules.turns.iter().flat_map(|turn| &turn.moves);
    let mut kinds = rules.kinds.iter().filter(|kind| !kind.neutral);
    rules.looks.has_discs.unwrap_or_else(|| {
        !moves.any(|rule| matches!(rule.action, Action::Go { .. }))
            || kinds.all(|kind| ["stone", "disc", "disk"].contains(&kind.name.to_lowercase().as_str()))
    })
}
