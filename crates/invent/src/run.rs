//! A whole run: evolution, then the finals, saved after every step of either.

use crate::arena::Bench;
use crate::evidence::Outlook;
use crate::evolution::{Candidate, generation};
use crate::finals::{self, Finalist};
use crate::{Budget, Error, Invention, Plan, publish};
use boardwright_engine::Rng;
use boardwright_records::replace_file;
use boardwright_study::Monitor;
use serde::{Deserialize, Serialize};
use std::io::{ErrorKind, Read};
use std::sync::atomic::AtomicU64;
use std::time::Instant;

pub const CHECKPOINT: &str = "checkpoint.json";
/// The version of [`CHECKPOINT`].
const FORMAT: u32 = 1;
const MAX_CHECKPOINT_BYTES: u64 = 1 << 24;
/// The share of the search that evolution gets. The finals get the rest.
const EVOLUTION_SHARE: f64 = 0.45;
/// A run has a finalist for each so many seconds of work, up to four for each result.
const WORK_PER_FINALIST: f64 = 100.0;
/// A run with fewer seconds of work than this for each result holds its finals with fewer games and weaker players.
const FULL_FINALS_WORK: f64 = 40.0;

/// All that a run has found, and what that took.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct State {
    format: u32,
    /// The limits and the seed, with the original's fingerprint if there is one.
    plan: String,
    generations: u32,
    population: Vec<Candidate>,
    finalists: Vec<Finalist>,
    /// In estimated nanoseconds.
    work: u64,
    milliseconds: u64,
}

pub struct Run {
    plan: Plan,
    state: State,
}

impl Run {
    pub fn new(plan: Plan) -> Run {
        Run { state: State { format: FORMAT, plan: plan.signature(), ..State::default() }, plan }
    }

    /// Takes up the checkpoint in the plan's folder, if there is one.
    pub fn resume(plan: Plan) -> Result<Run, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let path = plan.folder.join(CHECKPOINT);
        let refuse = |reason: String| Error::Refused(format!("cannot go on from {}: {reason}", path.display()));
        let mut text = String::new();
        match std::fs::File::open(&path).and_then(|file| file.take(MAX_CHECKPOINT_BYTES).read_to_string(&mut text)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Run::new(plan)),
            read => read.map_err(|error| refuse(error.to_string()))?,
        };
        let (text, damaged) = (text.trim_start_matches('\u{feff}'), |error| refuse(format!("it is damaged ({error})")));
        let state: State = match serde_json::from_str::<Header>(text).map_err(damaged)?.format {
            FORMAT => serde_json::from_str(text).map_err(damaged)?,
            other => return Err(refuse(format!("it is in format {other}, and this version reads format {FORMAT}"))),
        };
        if state.plan != plan.signature() {
            return Err(refuse(format!("it was made with {}, and not {}", state.plan, plan.signature())));
        }
        let original = plan.limits.original.as_ref().map(|original| &original.design);
        let mut candidates = state.population.iter().chain(state.finalists.iter().map(|finalist| &finalist.candidate));
        if !candidates.all(|candidate| candidate.design.is_sound(original)) {
            return Err(refuse("one of its games is damaged".into()));
        }
        Ok(Run { plan, state })
    }

    pub fn generations(&self) -> u32 {
        self.state.generations
    }

    /// What the search has done, in estimated seconds of one core.
    pub fn work(&self) -> f64 {
        self.state.work as f64 / 1e9
    }

    /// The share of the whole budget that the search has used.
    fn spent(&self) -> f64 {
        match self.plan.budget {
            Budget::Time(time) => self.state.milliseconds as f64 / 1e3 / time.as_secs_f64(),
            Budget::Work(work) => self.work() / work,
        }
    }

    /// Searches until its share of the budget is spent, or the monitor says to stop. Returns whether it finished.
    pub fn search(&mut self, monitor: &dyn Monitor) -> Result<bool, Error> {
        let (share, count, limits) = (self.plan.search_share(), self.plan.count, self.plan.limits.clone());
        while self.state.generations == 0 || self.spent() < EVOLUTION_SHARE * share {
            monitor.progress(0, "evolving", self.spent());
            let seed = Rng::for_job(self.plan.seed, self.state.generations.into()).next_u64();
            let step = |state: &mut State, bench: &Bench| {
                state.population = generation(&state.population, bench, seed);
                // Finals that a shorter run held were among designs that have now been bettered.
                (state.generations, state.finalists) = (state.generations + 1, Vec::new());
            };
            if !self.advance(monitor, step)? {
                return Ok(false);
            }
        }
        if self.state.finalists.len() < count {
            let entries = ((self.plan.work() / WORK_PER_FINALIST) as usize).clamp(count, 4 * count);
            self.state.finalists = finals::qualifiers(&self.state.population, entries, &limits);
        }
        let size = (self.plan.work() / count as f64 / FULL_FINALS_WORK).min(1.0);
        while let Some(index) = finals::next(&self.state.finalists, count, &limits)
            && (self.spent() < share || index < count && self.state.finalists[index].rounds == 0)
        {
            monitor.progress(0, "testing the finalists", self.spent());
            // Evolution's job numbers are its generations, which are all below these.
            let rng = Rng::for_job(self.plan.seed, 1 << 63 | self.state.work);
            let step = |state: &mut State, bench: &Bench| match state.finalists[index].tested(bench, size, rng) {
                Some(tested) => state.finalists[index] = tested,
                None => drop(state.finalists.remove(index)),
            };
            if !self.advance(monitor, step)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Takes a step and saves it. One that is interrupted is forgotten, so that a resumed run does the same again.
    fn advance(&mut self, monitor: &dyn Monitor, step: impl FnOnce(&mut State, &Bench)) -> Result<bool, Error> {
        let (mut state, began) = (self.state.clone(), Instant::now());
        let bench = Bench { limits: &self.plan.limits, stop: monitor.stop_flag(), work: AtomicU64::new(0) };
        step(&mut state, &bench);
        if monitor.is_stopped() {
            return Ok(false);
        }
        // Every step counts for something, so that a run in which nothing can be played still ends.
        state.work = state.work.saturating_add(bench.work.into_inner().max(10_000_000));
        state.milliseconds = state.milliseconds.saturating_add(1 + began.elapsed().as_millis() as u64);
        let path = self.plan.folder.join(CHECKPOINT);
        replace_file(&path, serde_json::json!(state).to_string().as_bytes()).map_err(Error::writing(&path))?;
        self.state = state;
        Ok(true)
    }

    /// Writes a folder for each of the best finalists, until the monitor says to stop.
    pub fn publish(&self, monitor: &dyn Monitor) -> Result<Vec<Invention>, Error> {
        let (plan, finalists) = (&self.plan, &self.state.finalists);
        let winners = finals::leaders(finalists, plan.count, &plan.limits, Outlook::WARY);
        if winners.is_empty() {
            return Err(Error::Refused("no game within these limits could be played; widen them".into()));
        }
        let mut inventions = Vec::<Invention>::new();
        for (place, &winner) in winners.iter().enumerate().take_while(|_| !monitor.is_stopped()) {
            let written = place as f64 / winners.len() as f64;
            monitor.progress(0, "drawing and studying", plan.search_share() + (1.0 - plan.search_share()) * written);
            inventions.extend(publish::write(&finalists[winner], plan, &inventions, monitor.stop_flag())?);
        }
        Ok(inventions)
    }
}
