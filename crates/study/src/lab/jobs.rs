//! The pieces that a study's games are split into, for threads or for a cluster.

use super::{Lab, Transcripts};
use crate::effort::{Budget, Stage};
use crate::experiments::jobs::{Appraisal, GameCounts, Lesson, Playouts, Reply, Rolling, Survey};
use boardwright_arena::{Observer, Results, Series};
use boardwright_engine::{Cost, Position};
use boardwright_learn::Model;
use boardwright_work::jobs::{self, Bytes, Garbled, Worker, decode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Range;

/// What a cluster knows a study's jobs by.
pub const KIND: &str = "study";

/// Work whose result depends only on itself and the lab's conditions.
pub trait Job: Serialize + DeserializeOwned + Sync {
    /// What a cluster's worker knows it by.
    const NAME: &str;
    /// The default is the result of a job that was stopped before it began.
    type Output: Serialize + DeserializeOwned + Default + Send;

    fn stage(&self) -> Stage;

    fn run(&self, lab: &Lab) -> Self::Output;
}

impl Lab<'_> {
    /// The results of some jobs, in their order.
    pub fn run<J: Job>(&self, jobs: &[J]) -> Vec<J::Output> {
        let Lab { budget, seed, cost, ply_limit, clear_lead, .. } = *self;
        let setting = || {
            let bytes = |model| Model::Strong(model).to_bytes(self.start.game()).into();
            let models = self.searches.strong_models.clone().into_iter().map(|(name, model)| (name, bytes(model)));
            let (job, rivals) = (J::NAME.into(), self.rivals.clone());
            Setting { job, models: models.collect(), rivals, budget, seed, cost, ply_limit, clear_lead }
        };
        let results = self.context.run_jobs(KIND, setting, jobs, |job| self.run_here(job));
        jobs.iter().take(1).for_each(|job| self.announce(job.stage().activity()));
        results.unwrap_or_else(|| jobs.iter().map(|_| Default::default()).collect())
    }

    fn run_here<J: Job>(&self, job: &J) -> J::Output {
        if self.is_over() { Default::default() } else { job.run(self) }
    }
}

/// A lab's conditions, but for its game.
#[derive(Serialize, Deserialize)]
struct Setting {
    job: String,
    budget: Budget,
    seed: u64,
    cost: Cost,
    ply_limit: u32,
    clear_lead: f64,
    rivals: [String; 2],
    models: BTreeMap<String, Bytes>,
}

/// Does a study's jobs on another machine.
pub fn worker(start: Position, setting: &[u8]) -> Result<Worker, Garbled> {
    let setting: Setting = decode(setting)?;
    match setting.job.as_str() {
        Games::<()>::NAME => worker_for::<Games<()>>(start, setting),
        Games::<GameCounts>::NAME => worker_for::<Games<GameCounts>>(start, setting),
        Games::<Transcripts>::NAME => worker_for::<Games<Transcripts>>(start, setting),
        Lesson::NAME => worker_for::<Lesson>(start, setting),
        Appraisal::NAME => worker_for::<Appraisal>(start, setting),
        Rolling::NAME => worker_for::<Rolling>(start, setting),
        Survey::NAME => worker_for::<Survey>(start, setting),
        Reply::NAME => worker_for::<Reply>(start, setting),
        Playouts::NAME => worker_for::<Playouts>(start, setting),
        other => Err(Garbled(format!("a study has no job called `{other}`"))),
    }
}

fn worker_for<J: Job>(start: Position, setting: Setting) -> Result<Worker, Garbled> {
    let Setting { budget, seed, cost, ply_limit, clear_lead, rivals, models, .. } = setting;
    let read = |(name, bytes): (String, Bytes)| {
        let model = Model::from_bytes(&bytes, start.game())?.strong();
        Ok((name, model.ok_or_else(|| Garbled("it has the wrong model".into()))?))
    };
    let models: BTreeMap<_, _> = models.into_iter().map(read).collect::<Result<_, _>>()?;
    Ok(jobs::worker(move |job: J, context| {
        let mut lab =
            Lab { cost, ply_limit, clear_lead, rivals: rivals.clone(), ..Lab::new(&start, budget, seed, context) };
        lab.searches.strong_models = models.clone();
        lab.run_here(&job)
    }))
}

/// The numbered games of a series, on one thread.
#[derive(Serialize, Deserialize)]
pub struct Games<O> {
    stage: Stage,
    series: Series,
    games: Range<u64>,
    /// The work after which they are given up.
    limit: f64,
    #[serde(skip)]
    observer: PhantomData<fn() -> O>,
}

impl<O> Games<O> {
    pub fn new(stage: Stage, series: &Series, games: Range<u64>, limit: f64) -> Games<O> {
        Games { stage, series: series.clone(), games, limit, observer: PhantomData }
    }
}

/// An observer whose findings can come back from another machine.
pub trait RemoteObserver: Observer + Serialize + DeserializeOwned {
    const NAME: &str;
}

impl RemoteObserver for () {
    const NAME: &str = "tally";
}

impl<O: RemoteObserver> Job for Games<O> {
    const NAME: &str = O::NAME;
    type Output = Results<O>;

    fn stage(&self) -> Stage {
        self.stage
    }

    fn run(&self, lab: &Lab) -> Results<O> {
        let results = lab.play_here(&self.series, self.games.clone(), self.limit);
        lab.spend(self.stage, results.work);
        results
    }
}
