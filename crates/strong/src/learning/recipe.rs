//! How self-play searches, by what a survey shows of the game.

use crate::alphabeta::Captures;
use crate::design::Survey;
use crate::features::Features;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Recipe {
    pub may_repeat: bool,
    /// The chance that a step of a game is preceded by a descent.
    pub descents: f32,
    /// The most nodes that one descent expands, and the most steps that a node tries.
    pub reach: usize,
    pub width: usize,
    /// How far a value comes from the best child that was explored, and not from the best of all.
    pub depth_share: f32,
    /// A value is multiplied by this at each step, so that a quicker win is better.
    pub discount: f32,
    /// The share of the rounds so far whose examples are kept.
    pub memory: f32,
    pub rate: f32,
    /// How often an example is drawn, on average.
    pub reuse: f32,
    /// How many of a round's jobs play by alpha-beta.
    pub alpha_beta_jobs: usize,
}

/// For a game that must end.
const TO_THE_END: Recipe = Recipe {
    may_repeat: false,
    descents: 0.3,
    reach: 400,
    width: 10,
    depth_share: 0.7,
    discount: 0.995,
    memory: 0.02,
    rate: 0.004,
    reuse: 1.2,
    alpha_beta_jobs: 0,
};
/// Where play can go round, a long line of greedy steps says little about a position, and would wash out what is known.
const SHORT_LINES: Recipe = Recipe {
    may_repeat: true,
    descents: 0.25,
    reach: 30,
    width: 14,
    depth_share: 0.0,
    discount: 0.999,
    memory: 0.2,
    rate: 0.0025,
    ..TO_THE_END
};

/// A game gives few examples for its work, so each is used more often.
const WITH_DICE: Recipe = Recipe { memory: 0.02, rate: 0.002, reuse: 2.0, ..SHORT_LINES };

impl Recipe {
    pub fn new(survey: &Survey, features: &Features) -> Recipe {
        match survey.may_repeat {
            _ if features.game.rules().has_dice() => WITH_DICE,
            true if Captures::new(features).are_possible => {
                Recipe { memory: 0.5, rate: 0.0015, reuse: 2.5, alpha_beta_jobs: 7, ..SHORT_LINES }
            }
            true => SHORT_LINES,
            false if features.windows.is_some() => Recipe { descents: 0.04, width: 5, rate: 0.0015, ..TO_THE_END },
            false => TO_THE_END,
        }
    }
}
