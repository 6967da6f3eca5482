//! One seeded test of one design. A run's every step is a list of these, and any thread or machine can do any of them.

use crate::Limits;
use crate::arena::Bench;
use crate::design::Design;
use crate::evidence::{Evidence, Outlook};
use crate::{evolution, finals};
use boardwright_engine::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub design: Design,
    pub evidence: Evidence,
}

impl Candidate {
    pub fn untested(design: Design) -> Candidate {
        Candidate { design, evidence: Evidence::default() }
    }

    pub fn games(&self) -> f64 {
        self.evidence.self_play.games()
    }

    pub fn fitness(&self, limits: &Limits, outlook: Outlook) -> f64 {
        self.evidence.fitness(&self.design, limits, outlook)
    }

    pub fn distance(&self, other: &Candidate, limits: &Limits) -> f64 {
        self.design.distance(&other.design, limits.original.as_ref().map(|original| &original.design))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Test {
    /// Given up as soon as the design cannot reach this fitness.
    Trial {
        bar: f64,
    },
    Round,
}

/// The share of their usual number of games, and of thinking, that tests have in a small run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scale(pub f64);

impl Scale {
    /// An even number, so that two players have each seat equally often.
    pub fn games(self, usual: u32) -> u64 {
        (f64::from(usual) * self.0 / 2.0).ceil() as u64 * 2
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub candidate: Candidate,
    pub test: Test,
    pub scale: Scale,
    pub seed: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Done {
    /// `None` if its rules cannot be played.
    pub candidate: Option<Candidate>,
    /// In estimated nanoseconds.
    pub work: u64,
}

impl Job {
    /// Once `stop` is set, it returns with the games that have ended.
    pub fn run(self, limits: &Limits, stop: &AtomicBool) -> Done {
        let (bench, rng) = (Bench { limits, stop, work: AtomicU64::new(0) }, Rng::new(self.seed));
        let candidate = match self.test {
            _ if stop.load(Relaxed) => self.candidate.design.checked(limits).map(|_| self.candidate),
            Test::Trial { bar } => evolution::trial(self.candidate, &bench, bar, self.scale, rng),
            Test::Round => finals::round(self.candidate, &bench, self.scale, rng),
        };
        Done { candidate, work: bench.work.into_inner() }
    }
}

/// The jobs' results, in their order.
pub fn run_all(jobs: Vec<Job>, limits: &Limits, stop: &AtomicBool) -> Vec<Done> {
    jobs.into_par_iter().with_max_len(1).map(|job| job.run(limits, stop)).collect()
}
