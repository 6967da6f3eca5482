//! How self-play searches, by what a survey shows of the game.

use crate::design::Survey;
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
}

impl Recipe {
    pub fn new(survey: &Survey) -> Recipe {
        // Where play can go round, a long line of greedy steps says little about a position, and would wash out what is known.
        if survey.may_repeat {
            return Recipe {
                may_repeat: true,
                descents: 0.25,
                reach: 30,
                width: 14,
                depth_share: 0.0,
                discount: 0.999,
                memory: 0.2,
                rate: 0.0025,
            };
        }
        let (width, descents, rate) = if survey.is_wide() { (5, 0.04, 0.0015) } else { (10, 0.3, 0.004) };
        Recipe { may_repeat: false, descents, reach: 400, width, depth_share: 0.7, discount: 0.995, memory: 0.02, rate }
    }
}
