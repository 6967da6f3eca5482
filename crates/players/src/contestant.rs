//! Players of whole moves, as matches and the command line see them.

use crate::{Agent, Work};
use boardwright_engine::{Position, Rng, Step};
use boardwright_records::Line;
use std::sync::atomic::AtomicBool;

/// A step, and what the search that chose it can say of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub step: Step,
    /// For the player to move: the margin where points count, and otherwise from −1 to 1.
    pub value: Option<f64>,
    pub nodes: u64,
    pub depth: Option<u32>,
    /// The steps expected, beginning with this one.
    pub line: Vec<Step>,
    /// The name of the rule of thumb that chose it.
    pub reason: Option<String>,
}

impl Found {
    pub fn new(step: Step) -> Found {
        Found { step, value: None, nodes: 0, depth: None, line: Vec::new(), reason: None }
    }
}

/// A search that reports on its choice, and can be told to hurry.
pub trait StepSearch {
    /// Picks one of `steps`, the legal steps of `position`, which is left as it was found.
    fn search(&mut self, position: &mut Position, steps: &[Step], rng: &mut Rng, stop: &AtomicBool) -> Found;
}

impl StepSearch for Box<dyn Agent> {
    fn search(&mut self, position: &mut Position, steps: &[Step], rng: &mut Rng, _: &AtomicBool) -> Found {
        let mut work = Work::default();
        let step = self.choose(position, steps, rng, &mut work);
        Found { nodes: work.listings, ..Found::new(step) }
    }
}

/// A whole move, and what its player can say of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    pub steps: Vec<Step>,
    pub value: Option<f64>,
    pub nodes: u64,
    pub depth: Option<u32>,
    /// The moves expected, beginning with this one.
    pub line: Vec<String>,
    pub reason: Option<String>,
}

/// Why a player gave no legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Forfeit(pub String);

/// A player of one game.
pub trait Contestant {
    /// Chooses a move in a game that is not over, leaving the line as it was found. Once `stop` is set, it answers
    /// as soon as it can.
    fn decide(&mut self, line: &mut Line, rng: &mut Rng, stop: &AtomicBool) -> Result<Decision, Forfeit>;
}

impl<S: StepSearch> Contestant for S {
    fn decide(&mut self, line: &mut Line, rng: &mut Rng, stop: &AtomicBool) -> Result<Decision, Forfeit> {
        let (position, mut legal, mut decision) = (&mut line.position, Vec::new(), Decision::default());
        let mut expected = Vec::new();
        while (decision.steps.is_empty() || position.is_mid_move()) && position.steps(&mut legal).is_none() {
            let found = self.search(position, &legal, rng, stop);
            expected = [
                &decision.steps[..],
                if found.line.is_empty() { std::slice::from_ref(&found.step) } else { &found.line },
            ]
            .concat();
            position.play_unchecked(found.step);
            decision.steps.push(found.step);
            decision.nodes += found.nodes;
            (decision.value, decision.depth, decision.reason) =
                (found.value, found.depth, decision.reason.or(found.reason));
        }
        decision.steps.iter().for_each(|_| position.undo());
        Ok(Decision { line: whole_moves(position, &expected), ..decision })
    }
}

/// The names of the moves that some steps complete.
fn whole_moves(position: &mut Position, steps: &[Step]) -> Vec<String> {
    let (mut names, mut begun) = (Vec::new(), 0);
    for (index, &step) in steps.iter().enumerate() {
        let mover = position.turn();
        position.play_unchecked(step);
        if !position.is_mid_move() {
            names.push(position.game().move_name(mover, &steps[begun..=index]));
            begun = index + 1;
        }
    }
    steps.iter().for_each(|_| position.undo());
    names
}
