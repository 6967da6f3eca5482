//! What a knowledge file says about playing a game: rules of thumb, tactics, and a reward for learners.

use crate::{Cond, Kind, Number, Set};
use std::collections::BTreeMap;

/// The version that a knowledge file's `format` line gives.
pub const KNOWLEDGE_FORMAT: u32 = 1;
/// The most variables in one rule, `From` and `To` among them.
pub const MAX_VARIABLES: usize = 26;
/// The most other variables that a rule's literals may tie together, since each multiplies the work of testing it.
pub const MAX_LINKED_VARIABLES: usize = 4;

/// A knowledge file, checked against one game's vocabulary.
#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    /// In the order written, which is the order of importance.
    pub maxims: Vec<Maxim>,
    /// For each player, a number whose rise over a move is that move's reward.
    pub reward: Option<Vec<Number>>,
    /// The values that this file gives to pieces, in place of any in the rules.
    pub worths: BTreeMap<Kind, f64>,
}

/// A named rule of thumb: tests that narrow down the steps worth playing.
#[derive(Clone, Debug)]
pub struct Maxim {
    pub name: String,
    /// Its author's own sentence.
    pub about: Option<String>,
    pub force: Force,
    pub tests: Vec<Test>,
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
    /// Some squares for the variables make all the literals hold, and then none make all of an `absent` list hold.
    Clause { literals: Vec<Literal>, absent: Vec<Vec<Literal>> },
    /// Holds before the step, with `origin` and `target` its squares.
    When(Phrase<Cond>),
    /// Holds after the step.
    Leaving(Phrase<Cond>),
    /// Of the steps that have passed so far, those that leave this highest, or with −1 lowest.
    Most(Phrase<Number>, i64),
    /// The same for one of the vocabulary's measures.
    Best(&'static str, i64),
}

/// An expression as it was written, and what it means when each player says it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phrase<T> {
    pub text: String,
    pub meanings: Vec<T>,
}

#[derive(Clone, Debug)]
pub struct Literal {
    /// A [`Signature`]'s name, `by` or `in`.
    pub predicate: &'static str,
    /// False if it is negated.
    pub is_wanted: bool,
    /// Variables: 0 is `From` and 1 is `To`.
    pub squares: Vec<usize>,
    pub argument: Argument,
    /// It speaks of the position after the step.
    pub is_after: bool,
}

/// What a literal takes besides squares.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    Nothing,
    Number(i64),
    Region(Phrase<Set>),
    /// Indexes into [`Rules::move_names`](crate::Rules::move_names).
    Moves(Vec<usize>),
}

/// How a predicate is written: its squares, then perhaps a number, then perhaps `Before` or `After`.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// With underscores. A file may write hyphens.
    pub name: &'static str,
    pub squares: usize,
    pub takes_number: bool,
    pub is_timed: bool,
}

/// The words that an interpreter of knowledge files understands, besides the game's own.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub predicates: Vec<Signature>,
    /// What may follow `most` and `least`.
    pub measures: Vec<&'static str>,
}
