//! Plays series of games in parallel, so that the results depend on the seed and on nothing else.

mod series;
mod subject;

pub use series::{Observer, Played, Results, Series};
pub use subject::{Monitor, Settings, Subject};

use crate::effort::{Budget, Stage};
use boardwright_engine::{Cost, Position, Rng};
use boardwright_evaluation::Model;
use boardwright_players::Evaluation;
use boardwright_rules::Rules;
use rayon::prelude::*;
use series::Bench;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A series is cut into about this many jobs, whatever the number of threads.
const JOBS: u64 = 64;
/// No study follows a game further than this, which bounds its memory.
const MAX_PLIES: u32 = 10_000;

/// The conditions that all the experiments on one game share.
pub struct Lab<'a> {
    pub start: &'a Position,
    pub budget: Budget,
    pub cost: Cost,
    evaluation: Arc<Evaluation>,
    /// For [`Strategy::Learned`](boardwright_players::Strategy::Learned).
    learned: Option<Arc<Evaluation>>,
    /// A game is stopped after this many plies from the start.
    pub ply_limit: u32,
    /// The subject's place among those of the run.
    index: usize,
    pub seed: u64,
    monitor: &'a dyn Monitor,
    spent: AtomicU64,
}

impl<'a> Lab<'a> {
    pub fn new(index: usize, subject: &'a Subject, settings: Settings, monitor: &'a dyn Monitor) -> Lab<'a> {
        let (start, game) = (&subject.start, subject.start.game());
        Lab {
            start,
            budget: settings.budget,
            cost: game.cost(),
            evaluation: Arc::new(Evaluation::new(game)),
            learned: None,
            ply_limit: start.plies_left().min(MAX_PLIES),
            index,
            seed: settings.seed,
            monitor,
            spent: AtomicU64::new(0),
        }
    }

    pub fn rules(&self) -> &Rules {
        self.start.game().rules()
    }

    pub fn is_puzzle(&self) -> bool {
        self.rules().turns.len() == 1
    }

    pub fn teach(&mut self, model: &Model) {
        self.learned = Some(Arc::new(Evaluation::clone(&self.evaluation).with_judge(Box::new(model.evaluator()))));
    }

    pub fn has_learned(&self) -> bool {
        self.learned.is_some()
    }

    pub fn is_limit_lowered(&self) -> bool {
        self.ply_limit < self.start.plies_left()
    }

    pub fn stop_flag(&self) -> &AtomicBool {
        self.monitor.stop_flag()
    }

    pub fn is_stopped(&self) -> bool {
        self.monitor.is_stopped()
    }

    /// The random numbers of one game of a series.
    pub fn rng(&self, series: &Series, game: u64) -> Rng {
        Rng::for_job(self.seed, (series.stage as u64) << 56 | u64::from(series.number) << 32 | game)
    }

    /// In the budget's unit. It depends on the threads' timing until they have all finished, so no plan may read it.
    pub fn work_done(&self) -> u64 {
        self.spent.load(Relaxed) / 1_000_000
    }

    /// Tells the monitor what is going on.
    pub fn announce(&self, activity: &str) {
        self.monitor.progress(self.index, activity, (self.spent.load(Relaxed) as f64 / self.budget.total()).min(1.0));
    }

    /// Counts work done, and tells the monitor.
    pub fn report(&self, stage: Stage, work: f64) {
        self.spent.fetch_add(work as u64, Relaxed);
        self.announce(stage.activity());
    }

    /// Plays the numbered games of a series on this thread, until the work passes the `allowance` for the
    /// number of games finished.
    pub fn play_until<O: Observer>(
        &self,
        series: &Series,
        games: Range<u64>,
        allowance: impl Fn(u64) -> f64,
    ) -> Results<O> {
        let mut bench = Bench::new(self, series);
        let mut results = Results::default();
        for game in games {
            let allowance = allowance(results.tally.games());
            if bench.play(game, |work| work > allowance || self.is_stopped(), &mut results).is_none() {
                break;
            }
        }
        self.report(series.stage, results.work);
        results
    }

    /// Shows an observer a game that has been played before. It runs to its end even if the study has been stopped.
    pub fn play_again<O: Observer>(&self, series: &Series, game: u64) -> O {
        let mut results = Results::default();
        Bench::new(self, series).play(game, |_| false, &mut results);
        results.seen
    }

    /// Plays the numbered games of a series on all threads.
    pub fn play<O: Observer>(&self, series: &Series, games: Range<u64>) -> Results<O> {
        let size = (games.end - games.start).div_ceil(JOBS).max(1);
        let jobs: Vec<Range<u64>> =
            games.clone().step_by(size as usize).map(|first| first..games.end.min(first + size)).collect();
        let parts: Vec<Results<O>> =
            jobs.into_par_iter().with_max_len(1).map(|job| self.play_until(series, job, |_| f64::INFINITY)).collect();
        parts.into_iter().fold(Results::default(), Results::merged)
    }

    /// Plays `games.start` games, and then as many more, up to `games.end`, as the rest of `work` pays for.
    pub fn play_for<O: Observer>(&self, series: &Series, games: Range<u64>, work: f64) -> Results<O> {
        let first: Results<O> = self.play(series, 0..games.start);
        // A round number reads better, and an even one gives each player both seats equally often.
        let affordable = round_down((work / first.work_per_game()) as u64);
        first.merged(self.play(series, games.start..affordable.clamp(games.start, games.end)))
    }
}

/// Keeps two significant digits, and makes the number a multiple of ten.
fn round_down(count: u64) -> u64 {
    let unit = 10u64.pow(count.max(100).ilog10() - 1);
    count / unit * unit
}
