//! Tree search under a clock, for matches and the command line.

use super::{Mcts, MctsSettings};
use crate::{Found, Judge, StepSearch, Work};
use boardwright_engine::{Position, Rng, Step};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

const SIMULATIONS_BETWEEN_LOOKS: u32 = 16;
/// A proven result stands for the margin that this value does.
const SUREST: f32 = 0.99;

pub struct TimedMcts {
    search: Mcts,
    time: Option<Duration>,
}

impl TimedMcts {
    /// It stops at the settings' simulations or after the time, whichever comes first.
    pub fn new(settings: MctsSettings, time: Option<Duration>) -> TimedMcts {
        TimedMcts { search: Mcts::new(settings), time }
    }

    /// A search that asks a judge about its leaves, and makes no playouts.
    pub fn judged(simulations: u32, time: Option<Duration>, judge: Box<dyn Judge>) -> TimedMcts {
        TimedMcts { search: Mcts { judge: Some(judge), ..Mcts::new(MctsSettings::plain(simulations)) }, time }
    }
}

impl StepSearch for TimedMcts {
    fn search(&mut self, position: &mut Position, steps: &[Step], rng: &mut Rng, stop: &AtomicBool) -> Found {
        let (started, time) = (Instant::now(), self.time);
        let must_stop = |simulations: u32| {
            (simulations + 1).is_multiple_of(SIMULATIONS_BETWEEN_LOOKS)
                && (stop.load(Relaxed) || time.is_some_and(|time| started.elapsed() >= time))
        };
        let choice = self.search.search_until(position, steps, rng, &mut Work::default(), must_stop);
        let value = match (position.margin(), &self.search.judge) {
            (None, _) => choice.value.into(),
            (Some(_), Some(judge)) => (judge.clear_lead() * choice.value.clamp(-SUREST, SUREST).atanh()).into(),
            (Some(_), None) => mean_margin(position, choice.step, rng),
        };
        Found { value: Some(value), nodes: choice.simulations.into(), ..Found::new(choice.step) }
    }
}

/// The tree keeps only who won, so where points count the value is the mean margin of some more playouts.
fn mean_margin(position: &mut Position, step: Step, rng: &mut Rng) -> f64 {
    const PLAYOUTS: u32 = 16;
    let sign = [1.0, -1.0][position.turn().index()];
    position.play_unchecked(step);
    let plies = if position.outcome().is_some() { 0 } else { u32::MAX };
    let margin = |_| {
        position.playout(rng, plies);
        position.playout_end().margin()
    };
    let total: f64 = (0..PLAYOUTS).filter_map(margin).sum();
    position.undo();
    sign * total / f64::from(PLAYOUTS)
}
