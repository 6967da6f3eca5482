//! Positions with what they are worth: from recorded games or self-play, and exact where a solver can say.

mod endgame;
mod jobs;
mod recorded;
mod scale;
mod self_play;
mod taught;

use boardwright_engine::{Game, Position, Snapshot, Snapshots, Step};
use boardwright_rules::Action;
use boardwright_work::Context;
use jobs::Packed;
pub use jobs::{KIND, worker};
use rayon::prelude::*;
pub use recorded::{Played, label};
pub use scale::Scale;
pub use self_play::SelfPlay;
use serde::{Deserialize, Serialize};
use std::ops::Range;
pub use taught::taught;

/// No more positions are kept than fill this.
const MAX_BYTES: usize = 1_500 << 20;
/// Games are played or labelled in jobs of this many, and jobs are run this many at a time.
const GAMES_A_JOB: usize = 16;
const JOBS_A_BATCH: usize = 256;

/// What is known of one position.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Label {
    /// For the player to move, as [`Scale::value`] gives it.
    pub value: f32,
    /// The same for all the positions of one game, and evenly spread.
    pub game: u32,
    pub is_exact: bool,
    /// It was reached by random moves from one of the game's positions.
    pub is_detour: bool,
}

/// Labelled positions.
#[derive(Clone)]
pub struct Samples {
    snapshots: Snapshots,
    pub(crate) labels: Vec<Label>,
    games: usize,
}

impl Samples {
    pub fn new(game: &Game) -> Samples {
        Samples { snapshots: Snapshots::new(game), labels: Vec::new(), games: 0 }
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    pub fn games(&self) -> usize {
        self.games
    }

    pub fn snapshot(&self, index: usize) -> Snapshot<'_> {
        self.snapshots.get(index)
    }

    /// What a position is worth to the player to move.
    pub fn value(&self, index: usize) -> f32 {
        self.labels[index].value
    }

    /// Whether its value is the result of perfect play.
    pub fn is_exact(&self, index: usize) -> bool {
        self.labels[index].is_exact
    }

    pub(crate) fn capacity(&self) -> usize {
        MAX_BYTES / (self.snapshots.bytes_each() + size_of::<Label>())
    }

    pub(crate) fn pack(self) -> Packed {
        (self.snapshots.into_words(), self.labels, self.games)
    }

    pub(crate) fn unpack(game: &Game, (words, labels, games): Packed) -> Samples {
        Samples { snapshots: Snapshots::from_words(game, words), labels, games }
    }

    fn push(&mut self, snapshot: Snapshot, label: Label) {
        self.snapshots.push(snapshot);
        self.labels.push(label);
    }

    /// Adds those of some other positions for which `is_wanted` holds.
    pub fn extend(&mut self, others: &Samples, is_wanted: impl Fn(usize) -> bool) {
        for (index, &label) in others.labels.iter().enumerate().filter(|&(index, _)| is_wanted(index)) {
            self.push(others.snapshot(index), label);
        }
        self.games += others.games;
    }

    /// Some of the positions with other values.
    pub(crate) fn relabelled(&self, game: &Game, positions: &[u32], mut value: impl FnMut(Snapshot) -> f32) -> Samples {
        let mut samples = Samples::new(game);
        for at in positions.iter().map(|&at| at as usize) {
            samples.push(self.snapshot(at), Label { value: value(self.snapshot(at)), ..self.labels[at] });
        }
        samples
    }

    /// Runs a job for each range of the numbers below `games`, until time or room runs out. The first always runs.
    fn gather(game: &Game, games: usize, context: &Context, job: impl Fn(Range<usize>) -> Samples + Sync) -> Samples {
        Samples::gather_batches(game, games, context, &|batch| {
            let run = |offsets: &Range<usize>| (offsets.start == 0 || !context.is_over()).then(|| job(offsets.clone()));
            batch.par_iter().with_max_len(1).filter_map(run).collect()
        })
    }

    fn gather_batches(
        game: &Game,
        games: usize,
        context: &Context,
        run: &dyn Fn(&[Range<usize>]) -> Vec<Samples>,
    ) -> Samples {
        let jobs = Vec::from_iter((0..games).step_by(GAMES_A_JOB).map(|first| first..games.min(first + GAMES_A_JOB)));
        let mut all = Samples::new(game);
        for batch in jobs.chunks(JOBS_A_BATCH).take_while(|batch| batch[0].start == 0 || !context.is_over()) {
            for part in run(batch) {
                if all.len() + part.len() > all.capacity() {
                    return all;
                }
                all.extend(&part, |_| true);
            }
        }
        all
    }
}

/// What a game is used for. All its positions go the same way, since they are too alike to test one on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Training,
    /// Decides when fitting stops.
    Tuning,
    /// Only measures the finished model.
    HeldOut,
}

impl Samples {
    pub(crate) fn fold(&self, index: usize) -> Fold {
        let folds = (self.games / 1_000).clamp(10, 40) as u32;
        [Fold::Tuning, Fold::HeldOut].get((self.labels[index].game % folds) as usize).copied().unwrap_or(Fold::Training)
    }
}

/// A game that is being labelled.
struct Trace {
    position: Position,
    /// One for each step taken.
    moments: Vec<Moment>,
}

/// The position before a step.
#[derive(Clone, Copy)]
struct Moment {
    /// For the first player.
    value: Option<f32>,
    is_exact: bool,
    /// A search would ask an evaluation about it: it is not part-way through a move, nor about to see a capture.
    is_quiet: bool,
}

impl Moment {
    /// Plays the step.
    fn before(position: &mut Position, step: Step, value: Option<f32>) -> Moment {
        let (opponent, is_whole) = (position.turn().opponent().index(), !position.is_mid_move());
        let goes = matches!(position.game().rule(position.turn(), step).action, Action::Go { .. });
        let before = position.material()[opponent];
        position.play_unchecked(step);
        let captures = goes && position.material()[opponent] < before;
        Moment { value, is_exact: false, is_quiet: is_whole && !captures }
    }
}

impl Trace {
    fn take(&mut self, step: Step, value: Option<f32>) {
        self.moments.push(Moment::before(&mut self.position, step, value));
    }

    /// Takes back every step, and keeps each quiet position that has a value.
    fn keep(mut self, game: u32, is_detour: bool, samples: &mut Samples) {
        while let Some(Moment { value, is_exact, is_quiet }) = self.moments.pop() {
            self.position.undo();
            if let Some(value) = value.filter(|_| is_quiet || is_exact && !self.position.is_mid_move()) {
                let value = Scale::for_mover(self.position.turn(), value);
                samples.push(self.position.snapshot(), Label { value, game, is_exact, is_detour });
            }
        }
    }
}
