//! What a knowledge file says about playing a game: rules of thumb, and a reward for learners.

use crate::{Cond, Number};

/// A knowledge file, checked against one game's vocabulary.
#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    /// In the order written, which is the order of importance.
    pub maxims: Vec<Maxim>,
    /// For each player, a number whose rise over a move is that move's reward.
    pub reward: Option<Vec<Number>>,
}

/// A named rule of thumb: tests that narrow down the steps worth playing.
#[derive(Clone, Debug)]
pub struct Maxim {
    pub name: String,
    pub force: Force,
    /// For each player, the tests in order.
    pub tests: Vec<Vec<Test>>,
}

/// What becomes of the steps that pass a maxim's tests, if any do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    /// One of them is played.
    Play,
    /// They alone are left for the later maxims.
    Prefer,
    /// They are ruled out, unless nothing else is left.
    Avoid,
}

#[derive(Clone, Debug)]
pub enum Test {
    /// The step is by one of these moves: indexes into [`Rules::move_names`](crate::Rules::move_names).
    By(Vec<usize>),
    /// Holds before the step, with `origin` and `target` its squares.
    When(Cond),
    /// Holds after the step.
    Leaving(Cond),
    /// Of the steps that have passed so far, those that make this highest.
    Most(Number),
    /// The step has this consequence, or with `false` has not.
    Foresee(Consequence, bool),
}

/// What follows from a step, found by playing on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consequence {
    Wins,
    Loses,
    Draws,
    /// The opponent can win with the next move.
    AllowsWin,
    /// The opponent cannot, though most other steps would let them.
    StopsWin,
}
