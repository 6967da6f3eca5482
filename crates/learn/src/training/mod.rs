//! Runs a learner to a limit, and keeps its model, curve and checkpoint on disk.

mod curve;
mod files;
mod lesson;
mod log;
mod shaping;
mod trial;

pub use curve::draw as draw_curve;
pub(crate) use files::Files;
pub(crate) use lesson::{Improvement, Learner, Lesson, MAX_STEPS, Played};
pub use log::{Point, TrainingLog};

use crate::dqn::Dqn;
use crate::encoding::{Encoding, Symmetries};
use crate::genetic::Population;
use crate::{Error, Method, Model, NetworkModel};
use boardwright_engine::{Game, Rng};
use boardwright_rules::Number;
use boardwright_work::{Completion, Inputs, with_suffix};
use boardwright_work::{Context, Progress};
use shaping::Shaping;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

const CHECKPOINT: &str = "checkpoint";
const CURVE: &str = "svg";
pub(crate) const SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// How long past its limit a training may measure the finished network. A limit of rounds has none.
const LAST_TRIAL: Duration = Duration::from_millis(500);
/// Rounds take their randomness from the job of their number, so these jobs are free.
const FIRST_WEIGHTS_JOB: u64 = u64::MAX;
const TRIAL_JOB: u64 = u64::MAX - 1;

/// When a training ends. What was done before it was resumed counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Time(Duration),
    /// Under this limit one seed gives one model, on any number of threads and however often it is resumed.
    Rounds(u64),
    /// In estimated nanoseconds, for `glem`, `logic` and the strong player.
    Work(f64),
}

impl Limit {
    /// How much of the limit is used, from 0 to 1.
    pub fn fraction(self, log: &TrainingLog) -> f64 {
        let (used, allowed) = match self {
            Limit::Time(time) => (log.time.as_secs_f64(), time.as_secs_f64()),
            Limit::Rounds(rounds) => (log.rounds as f64, rounds as f64),
            Limit::Work(_) => return 1.0,
        };
        if used < allowed { used / allowed } else { 1.0 }
    }
}

/// What to train, and where to keep it.
#[derive(Clone, Debug)]
pub struct Plan {
    pub method: Method,
    pub limit: Limit,
    pub seed: u64,
    /// For each player, a number whose rise is rewarded.
    pub reward: Option<Vec<Number>>,
    pub model: PathBuf,
}

impl Plan {
    pub fn curve(&self) -> PathBuf {
        with_suffix(&self.model, CURVE)
    }

    /// This file exists only while a training is unfinished.
    pub fn checkpoint(&self) -> PathBuf {
        with_suffix(&self.model, CHECKPOINT)
    }
}

/// A training that has not yet reached its limit.
pub struct Training {
    game: Game,
    plan: Plan,
    encoding: Arc<Encoding>,
    shaping: Shaping,
    learner: Box<dyn Learner>,
    log: TrainingLog,
    files: Files,
    /// Finding the symmetries counts towards a limit of time.
    preparation: Duration,
}

impl Training {
    /// Begins with random weights.
    pub fn new(game: &Game, plan: Plan) -> Result<Training, Error> {
        Training::with_inputs(game, plan, &Inputs::default())
    }

    /// The same, for a job that has read some files.
    pub fn with_inputs(game: &Game, mut plan: Plan, inputs: &Inputs) -> Result<Training, Error> {
        let began = Instant::now();
        crate::refuse_beyond_pieces(game.rules())?;
        let files = Files::new(&plan, inputs)?;
        if game.start().outcome().is_some() {
            return Err(Error::NoMoves);
        }
        let encoding = Arc::new(Encoding::new(game.rules(), Symmetries::of(game)));
        let shaping = Shaping::new(game, plan.reward.take().unwrap_or_default());
        let rng = &mut Rng::for_job(plan.seed, FIRST_WEIGHTS_JOB);
        let learner: Box<dyn Learner> = match plan.method {
            Method::Genetic => Box::new(Population::new(&encoding, rng)),
            _ => Box::new(Dqn::new(&encoding, rng)),
        };
        Ok(Training {
            game: game.clone(),
            plan,
            encoding,
            shaping,
            learner,
            log: TrainingLog::default(),
            files,
            preparation: began.elapsed(),
        })
    }

    /// Goes on from the plan's checkpoint, which must have the same rules, method, seed and reward.
    pub fn resume(&mut self) -> Result<(), Error> {
        let (reward, log, learner) = self.plan.read_checkpoint(&self.game, |from| {
            let (reward, log) = (from.number()?, TrainingLog::read(from)?);
            let learner: Box<dyn Learner> = match self.plan.method {
                Method::Genetic => Box::new(Population::read(from, &self.encoding)?),
                _ => Box::new(Dqn::read(from, &self.encoding)?),
            };
            Ok((reward, log, learner))
        })?;
        if reward != self.shaping.fingerprint() {
            return Err(self.plan.begun_with("another reward"));
        }
        (self.log, self.learner) = (log, learner);
        Ok(())
    }

    pub fn log(&self) -> &TrainingLog {
        &self.log
    }

    /// The model's path and its curve's. They are beside the plan's while an earlier model must be kept.
    pub fn saved(&self) -> [PathBuf; 2] {
        self.files.saved()
    }

    /// Trains until the limit or until the context is over. Either way it leaves the model and the curve on disk.
    /// Gives whether it reached the limit; if not, it leaves a checkpoint too.
    pub fn run(&mut self, context: &Context) -> Result<bool, Error> {
        let (started, earlier, limit) =
            (Instant::now(), self.log.time + std::mem::take(&mut self.preparation), self.plan.limit);
        let timed =
            context.within(if let Limit::Time(time) = limit { Some(time.saturating_sub(earlier)) } else { None });
        // A resumed training takes over the partial model that it left, which then goes when it finishes.
        self.save_partial()?;
        let mut saved = Instant::now();
        while limit.fraction(&self.log) < 1.0 && !context.is_over() {
            if self.log.is_due_a_point() {
                self.measure(&timed);
            }
            self.learn(&timed);
            self.log.time = earlier + started.elapsed();
            let wins = self.log.against_random().map_or(0, |tally| 100 * tally.wins / tally.games().max(1));
            let activity = format!("Round {}, wins {wins:>3}% against random", self.log.rounds);
            context.report(&activity, limit.fraction(&self.log));
            if saved.elapsed() >= SAVE_INTERVAL {
                self.save_partial()?;
                saved = Instant::now();
            }
        }
        if limit.fraction(&self.log) < 1.0 {
            return self.save_partial().map(|()| false);
        }
        if !self.log.is_measured() {
            self.measure(&context.within(matches!(limit, Limit::Time(_)).then_some(LAST_TRIAL)));
        }
        self.save_model(Completion::Finished)?;
        self.files.remove_checkpoint()?;
        Ok(true)
    }

    fn learn(&mut self, context: &Context) {
        let fraction = self.plan.limit.fraction(&self.log) as f32;
        let lesson = Lesson { game: &self.game, encoding: &self.encoding, shaping: &self.shaping, fraction, context };
        if let Some(round) = self.learner.learn(&lesson, &mut Rng::for_job(self.plan.seed, self.log.rounds)) {
            self.log.rounds += 1;
            self.log.games += round.games;
            self.log.metric = Some(round.metric);
        }
    }

    fn measure(&mut self, context: &Context) {
        let fraction = self.plan.limit.fraction(&self.log) as f32;
        let lesson = Lesson { game: &self.game, encoding: &self.encoding, shaping: &self.shaping, fraction, context };
        let seed = Rng::for_job(self.plan.seed, TRIAL_JOB).next_u64().wrapping_add(self.log.rounds);
        if let Some(results) = trial::against_random(&lesson, self.learner.network(), seed) {
            context.tell(Progress::Measured { at: self.log.games as f64, figure: results.score() });
            self.log.curve.push(Point { games: self.log.games, results, metric: self.log.metric });
        }
    }

    /// Saves the model and its curve, unless nothing has been learned.
    fn save_model(&mut self, completion: Completion) -> Result<(), Error> {
        if self.log.rounds == 0 {
            return Ok(());
        }
        let (method, network) = (self.plan.method, Arc::new(self.learner.network().clone()));
        let model = Model::Network(NetworkModel { method, encoding: self.encoding.clone(), network });
        let picture = curve::draw(&self.game.rules().name, method, &self.log.curve);
        self.files.save_model(&model.to_file(&self.game), &picture, completion)
    }

    /// Saves the checkpoint, and the model so far.
    fn save_partial(&mut self) -> Result<(), Error> {
        self.files.save_checkpoint(&self.game, self.plan.method, self.plan.seed, |out| {
            out.number(self.shaping.fingerprint());
            self.log.write(out);
            self.learner.write(out);
        })?;
        self.save_model(Completion::Partial)
    }
}
