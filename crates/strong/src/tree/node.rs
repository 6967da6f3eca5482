//! One node of the tree. Its values are for the player who stepped into it.

use boardwright_engine::Step;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    New,
    Open,
    /// The game is over, in a draw or on points.
    Ended,
    /// In at most so many more steps.
    Won(u16),
    Lost(u16),
}

#[derive(Clone, Copy)]
pub struct Node {
    pub step: Step,
    pub prior: f32,
    pub visits: u32,
    /// Of the expected results that came back through it.
    pub total: f32,
    pub first_child: u32,
    pub child_count: u32,
    pub state: State,
    pub has_all_steps: bool,
    /// The player who stepped into it is to move again.
    pub is_same_mover: bool,
}

impl Node {
    pub fn new(step: Step, prior: f32) -> Node {
        let (first_child, child_count, has_all_steps, is_same_mover) = Default::default();
        Node {
            step,
            prior,
            visits: 0,
            total: 0.0,
            first_child,
            child_count,
            state: State::New,
            has_all_steps,
            is_same_mover,
        }
    }

    #[inline]
    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.child_count) as usize
    }

    /// Turns a value for the player to move into one for the player who stepped here, or back.
    #[inline]
    pub fn sign(&self) -> f32 {
        if self.is_same_mover { 1.0 } else { -1.0 }
    }

    #[inline]
    pub fn mean(&self) -> f32 {
        match self.state {
            State::Won(_) => 1.0,
            State::Lost(_) => -1.0,
            _ => self.total / self.visits.max(1) as f32,
        }
    }

    /// `is_won` is for the player to move.
    pub fn prove(&mut self, is_won: bool, steps: u16) {
        self.state = if is_won == self.is_same_mover { State::Won(steps) } else { State::Lost(steps) };
    }

    /// Quick wins are highest, and quick losses lowest. It is 0 with no proof.
    #[inline]
    pub fn proof_rank(&self) -> i32 {
        match self.state {
            State::Won(steps) => (1 << 16) - i32::from(steps),
            State::Lost(steps) => i32::from(steps) - (1 << 16),
            _ => 0,
        }
    }
}
