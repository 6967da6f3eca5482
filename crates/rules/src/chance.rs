//! Dice and random setups. Both are rolls: steps that nobody chooses.

use crate::{MoveRule, Rules, Square, Squares, Turn};

pub const MAX_FACES: usize = 100;
/// The most different results of one roll.
pub const MAX_OUTCOMES: usize = 256;
/// The most setups of all the shuffles together.
pub const MAX_SETUPS: usize = 3_000;

#[derive(Clone, Debug)]
pub struct Die {
    /// The counter that shows its face, from the roll to the end of the ply.
    pub counter: usize,
    /// Each face, with its weight.
    pub faces: Vec<(i64, u64)>,
}

/// One outcome of rolling some dice. The outcomes of one roll have the same name and guard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Throw {
    /// Each die's counter, and its face.
    pub faces: Vec<(usize, i64)>,
    pub weight: u64,
}

/// Squares whose contents are put in a random order before play.
#[derive(Clone, Debug)]
pub struct Shuffle {
    /// One run of squares, or one for each player. All are put in the same order.
    pub runs: Vec<Vec<Square>>,
    /// They are equally likely.
    pub setups: Vec<Setup>,
    /// What every setup must meet.
    pub test: crate::Cond,
    /// It stands for the step, and has no effects.
    pub rule: MoveRule,
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub name: String,
    /// For each place in a run, the place whose contents come there.
    pub order: Vec<u8>,
    /// Where each mark then starts.
    pub marks: Vec<Squares>,
}

impl Turn {
    /// Whether the steps of a stage are rolls. A stage has only rolls, or none.
    pub fn rolls_in(&self, stage: usize) -> bool {
        self.moves.iter().any(|rule| rule.stage == stage && rule.details.throw.is_some())
    }

    /// Whether a stage is reached by a roll, and then it is reached in no other way.
    pub fn follows_roll(&self, stage: usize) -> bool {
        self.moves.iter().any(|rule| rule.next_stage == Some(stage) && rule.details.throw.is_some())
    }
}

impl Rules {
    /// Whether chance has a part after the setup.
    pub fn has_dice(&self) -> bool {
        !self.dice.is_empty()
    }

    pub fn has_chance(&self) -> bool {
        self.has_dice() || !self.shuffles.is_empty()
    }

    pub fn die(&self, counter: usize) -> Option<&Die> {
        self.dice.iter().find(|die| die.counter == counter)
    }

    /// One of all the shuffles' setups, which are numbered in order.
    pub fn setup(&self, mut index: usize) -> Option<(&Shuffle, &Setup)> {
        self.shuffles.iter().find_map(|shuffle| {
            let found = shuffle.setups.get(index);
            index = index.saturating_sub(shuffle.setups.len());
            Some((shuffle, found?))
        })
    }

    /// The first of dice, a random setup, stacks and numbers on cells that the game has, for a tool to refuse it by.
    pub fn beyond_pieces(&self) -> Option<&'static str> {
        let features = [
            (self.has_dice(), "dice"),
            (self.has_chance(), "a random setup"),
            (self.stacks.is_some(), "stacks"),
            (!self.numbers.is_empty(), "numbers on its cells"),
        ];
        features.into_iter().find(|feature| feature.0).map(|feature| feature.1)
    }
}
