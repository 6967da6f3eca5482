//! Runs the strong player's learner to a limit, measures its gain, and chooses what to hand back.

use super::log::{Log, Point};
use crate::{Error, Limit, Model, Played};
use boardwright_arena::Audition;
use boardwright_arena::stats::Tally;
use boardwright_engine::Game;
use boardwright_strong::{Examples, Job, Learner, Search, StrongModel};
use boardwright_work::jobs::{Bytes, Garbled, Worker, decode};
use boardwright_work::{Context, Progress};
use std::time::{Duration, Instant};

/// The kind of its jobs on a cluster.
pub const KIND: &str = "descent";
/// A point of the curve takes this share of the work since the last. The last matches each take this share of all.
const CURVE_SHARE: f64 = 0.1;
const AUDITION_SHARE: f64 = 0.04;
/// No match takes more nanoseconds than this.
const MAX_MATCH_WORK: f64 = 6e9;
/// A limit of time keeps this share for the last matches, or this long if that is less.
const RESERVE: (f64, Duration) = (0.08, Duration::from_secs(10));
/// How long past its limit they may go on.
const GRACE: Duration = Duration::from_millis(500);

pub struct Coach {
    pub(super) learner: Learner,
    pub(super) log: Log,
    audition: Audition,
    /// The player that it began as.
    first: StrongModel,
    /// The best that has been measured so far.
    pub measured: StrongModel,
    seed: u64,
}

/// What a finished training hands back.
pub struct Trained {
    pub model: StrongModel,
    /// The results of what was learned against the player that it began as, which is the model if they are worse than even.
    pub against_first: Tally,
    pub is_new: bool,
}

impl Coach {
    /// It begins as the `first` player, or else as the best that needs no training.
    pub fn new(game: &Game, first: Option<StrongModel>, seed: u64, context: &Context) -> Result<Coach, Error> {
        if game.start().outcome().is_some() {
            return Err(Error::NoMoves);
        }
        if game.rules().turns.len() == 1 {
            return Err(Error::Puzzle);
        }
        let first = first.map_or_else(|| Audition::untrained(game, context), Ok)?;
        let (learner, audition) =
            (Learner::new(game, Some(&first.network), seed, context)?, Audition::new(game, context));
        Ok(Coach { learner, log: Log::default(), audition, measured: first.clone(), first, seed })
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Learns from games that others played, as many as fit in memory.
    pub fn study(&mut self, games: &[Played], context: &Context) {
        let features = self.learner.network.features.clone();
        let mut examples = Examples::new(&features.game);
        for played in games.iter().take_while(|_| !context.is_over()) {
            if examples.bytes() < Learner::MAX_BYTES {
                played
                    .teach(&features.game, |start, steps, result| examples.add_record(&features, start, steps, result));
            }
        }
        self.log.positions += examples.count() as u64;
        self.learner.study(examples, context);
    }

    /// Trains to the limit, and gives `None` if the context ended first. `after_round` may save what there is.
    pub fn run(
        &mut self,
        limit: Limit,
        context: &Context,
        mut after_round: impl FnMut(&Coach) -> Result<(), Error>,
    ) -> Result<Option<Trained>, Error> {
        let (started, earlier) = (Instant::now(), self.log.time);
        let time = if let Limit::Time(time) = limit { Some(time) } else { None };
        let learning_time = time.map(|time| time - time.mul_f64(RESERVE.0).min(RESERVE.1));
        let learning = context.within(learning_time.map(|time| time.saturating_sub(earlier)));
        let last_matches = context.within(time.map(|time| (time + GRACE).saturating_sub(earlier).max(GRACE)));
        let done = |log: &Log| match learning_time.map_or(limit, Limit::Time) {
            Limit::Time(time) => log.time.as_secs_f64() / time.as_secs_f64(),
            Limit::Rounds(rounds) => log.rounds as f64 / rounds as f64,
            Limit::Work(work) => log.work as f64 / work,
        };
        while done(&self.log) < 1.0 && !learning.is_over() {
            self.round(done(&self.log), &learning);
            let since = self.log.work - self.log.measured_work.min(self.log.work);
            let is_due = since >= self.log.measured_work
                && CURVE_SHARE * since as f64 >= self.audition.least_work(&self.latest());
            if is_due && done(&self.log) < 0.8 {
                self.measure(self.latest(), &learning);
            }
            self.log.time = earlier + started.elapsed();
            context.report(&format!("Round {}, {:+.0} Elo", self.log.rounds, self.log.elo()), done(&self.log).min(1.0));
            after_round(self)?;
        }
        let trained = self.audition(&last_matches);
        self.log.time = earlier + started.elapsed();
        Ok((!context.is_over()).then_some(trained))
    }

    fn latest(&self) -> StrongModel {
        StrongModel::new(self.learner.network.clone())
    }

    fn round(&mut self, done: f64, context: &Context) {
        let round = self.learner.round(self.log.rounds, done, context, |network, jobs| {
            let setting =
                || Bytes::from(Model::Strong(StrongModel::new(network.clone())).to_bytes(&network.features.game));
            let start = network.features.game.start();
            context.run_jobs(KIND, setting, jobs, |job| job.run(&start, network, context))
        });
        let Log { rounds, games, positions, work, .. } = &mut self.log;
        (*rounds, *games, *positions, *work) =
            (*rounds + 1, *games + round.games, *positions + round.positions, *work + round.work);
    }

    fn meet(&self, models: [&StrongModel; 2], work: f64, context: &Context) -> Tally {
        self.audition.meet(models, work.min(MAX_MATCH_WORK), self.seed ^ self.log.rounds, context)
    }

    fn measure(&mut self, latest: StrongModel, context: &Context) {
        let work = CURVE_SHARE * self.log.work.saturating_sub(self.log.measured_work) as f64;
        let results = self.meet([&latest, &self.measured], work.min(MAX_MATCH_WORK / 2.0), context);
        if results.games() > 0 {
            self.log.curve.push(Point { games: self.log.games, results });
            self.measured = if self.log.elo() > 0.0 { latest } else { self.first.clone() };
            self.log.measured_work = self.log.work;
            context.tell(Progress::Measured {
                at: self.log.games as f64,
                figure: 1.0 / (1.0 + 10_f64.powf(-self.log.elo() / 400.0)),
            });
        }
    }

    fn audition(&mut self, context: &Context) -> Trained {
        let (usual, work) = (self.latest(), AUDITION_SHARE * self.log.work as f64);
        let search = if usual.search == Search::AlphaBeta { Search::BestFirst } else { Search::AlphaBeta };
        let other = (usual.search != Search::Expectimax).then(|| StrongModel { search, ..usual.clone() });
        let is_better = |other: &StrongModel| {
            let tally = self.meet([other, &usual], work, &context.share(0.45));
            tally.games() > 0 && tally.interval().low() > 0.5
        };
        let latest = other.filter(is_better).unwrap_or_else(|| usual.clone());
        let against_first = self.meet([&latest, &self.first], work / 2.0, &context.share(0.6));
        self.measure(latest.clone(), context);
        let is_new = against_first.games() > 0 && against_first.score() >= 0.5;
        Trained { model: if is_new { latest } else { self.first.clone() }, against_first, is_new }
    }
}

/// Plays its games on a cluster.
pub fn worker(game: &Game, setting: &[u8]) -> Result<Worker, Garbled> {
    let model = Model::from_bytes(&decode::<Bytes>(setting)?, game)?
        .strong()
        .ok_or(Garbled("it has the wrong model".into()))?;
    let start = game.start();
    Ok(boardwright_work::jobs::worker(move |job: Job, context| job.run(&start, &model.network, context)))
}
