//! "All moves as first": a drop is judged by every playout that ended with the mover's piece on its square.
//!
//! Where the order of drops hardly matters, one playout then informs half of the root's steps and not just one.

use crate::Work;
use boardwright_engine::{Position, Step};
use boardwright_rules::{Action, Player, Square};

/// What these statistics are worth, counted in visits to the step itself.
const WEIGHT: f32 = 40.0;
/// A square starts as if it had this many average playouts, so that a lucky few cannot make it look best.
const SMOOTHING: f32 = 8.0;
/// The work of looking at one square, counted in candidates.
const LOOK: u64 = 5;

#[derive(Clone, Copy, Default)]
struct Record {
    score: f32,
    playouts: f32,
}

impl Record {
    fn add(&mut self, score: f32) {
        self.score += score;
        self.playouts += 1.0;
    }
}

/// The statistics of the player to move at the root.
pub struct Amaf {
    mover: Player,
    /// The squares that the root's steps drop on.
    squares: Vec<Square>,
    by_square: Vec<Record>,
    overall: Record,
}

impl Amaf {
    pub fn new(root: &Position, steps: &[Step]) -> Amaf {
        let mover = root.turn();
        let drops = steps.iter().filter(|&&step| matches!(root.game().rule(mover, step).action, Action::Drop { .. }));
        let mut squares: Vec<Square> = drops.filter_map(|step| step.target()).collect();
        squares.sort_unstable();
        squares.dedup();
        let by_square = vec![Record::default(); squares.last().map_or(0, |last| last.code() + 1)];
        Amaf { mover, squares, by_square, overall: Record::default() }
    }

    /// Learns from the playout that `position` has just run.
    pub fn learn(&mut self, position: &Position, first_score: f32, work: &mut Work) {
        let score = if self.mover == Player::First { first_score } else { 1.0 - first_score };
        work.candidates += LOOK * self.squares.len() as u64;
        self.overall.add(score);
        for &square in &self.squares {
            if position.playout_occupant(square).is_some_and(|piece| piece.owner == Some(self.mover)) {
                self.by_square[square.code()].add(score);
            }
        }
    }

    /// A step's own mean score, drawn towards its square's while it has few visits.
    pub fn blend(&self, step: Step, mean: f32, visits: u32) -> f32 {
        let average = self.overall.score / self.overall.playouts.max(1.0);
        let square = step.target().filter(|_| step.origin().is_none());
        let record = square.and_then(|square| self.by_square.get(square.code())).copied().unwrap_or_default();
        let prior = (record.score + SMOOTHING * average) / (record.playouts + SMOOTHING);
        (mean * visits as f32 + prior * WEIGHT) / (visits as f32 + WEIGHT)
    }
}
