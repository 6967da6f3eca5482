//! A whole run: evolution, then the finals, saved after every step of either; and then the results.

use crate::checkpoint::{Checkpoint, Spent};
use crate::evidence::Optimism;
use crate::job::{self, Candidate, Job, Scale, Test};
use crate::judging;
use crate::publish::Entry;
use crate::{Budget, Error, Invention, Plan, evolution, finals};
use boardwright_engine::Rng;
use boardwright_study::Effort;
use boardwright_work::{Completion, Context, Inputs, Kind};
use std::time::{Duration, Instant};

pub const SUMMARY: &str = "invent.json";
/// The share of the search that evolution gets. The finals get the rest.
const EVOLUTION_SHARE: f64 = 0.42;
/// A run has a finalist for each so many seconds of work, from two more than its results to four times as many.
const WORK_PER_FINALIST: f64 = 80.0;
/// A run with fewer seconds of work than this for each result tests with fewer games and weaker players.
const FULL_SCALE_WORK: f64 = 100.0;
/// After so many generations, a run stops looking for as many playable designs as it has results to write.
const MAX_EMPTY_GENERATIONS: u32 = 10;
/// Seconds kept for a study that has been stopped to write its page.
const PAGE_SECONDS: f64 = 0.5;

pub struct Run {
    plan: Plan,
    state: Checkpoint,
    resumed_generations: u32,
    began: Instant,
}

impl Run {
    pub fn new(plan: Plan) -> Run {
        Run { state: Checkpoint::new(&plan), plan, resumed_generations: 0, began: Instant::now() }
    }

    /// Takes up the checkpoint in the plan's folder, if there is one.
    pub fn resume(plan: Plan) -> Result<Run, Error> {
        let state = Checkpoint::read(&plan)?;
        Ok(Run { resumed_generations: state.evolution.steps, state, ..Run::new(plan) })
    }

    pub fn generations(&self) -> u32 {
        self.state.evolution.steps
    }

    /// What the search has done, in estimated seconds of one core.
    pub fn work(&self) -> f64 {
        (self.state.evolution.work + self.state.finals.work) as f64 / 1e3
    }

    /// The work that the whole budget pays for. Under a limit of time, that depends on the speed so far.
    fn capacity(&self) -> f64 {
        let seconds = (self.state.evolution.milliseconds + self.state.finals.milliseconds) as f64 / 1e3;
        match self.plan.budget {
            Budget::Time(time) if seconds > 0.0 => self.plan.work().min(time.as_secs_f64() * self.work() / seconds),
            _ => self.plan.work(),
        }
    }

    fn share(&self, spent: Spent) -> f64 {
        match self.plan.budget {
            Budget::Time(time) => spent.milliseconds as f64 / 1e3 / time.as_secs_f64(),
            Budget::Work(work) => spent.work as f64 / 1e3 / work,
        }
    }

    /// A share of the budget on the clock, if that is how it is measured.
    fn time(&self, share: f64) -> Option<Duration> {
        if let Budget::Time(time) = self.plan.budget { Some(time.mul_f64(share.clamp(0.0, 1.0))) } else { None }
    }

    /// Searches until its share of the budget is spent, or it is stopped. Returns whether it finished.
    pub fn search(&mut self, context: &Context) -> Result<bool, Error> {
        self.plan.check()?;
        // This share ignores the speed, so that a run which is taken up in its finals does not go back to evolving.
        let evolving = EVOLUTION_SHARE * (1.0 - self.plan.writing_share(self.plan.work()));
        while !context.is_stopped() {
            let (spent, is_short) = (self.share(self.state.evolution), self.state.population.len() < self.plan.count);
            context.report("evolving", spent.min(evolving));
            if self.generations() >= MAX_EMPTY_GENERATIONS && self.state.population.is_empty() {
                return Err(Error::Refused("no game within these limits could be played; widen them".into()));
            } else if spent < evolving || is_short && self.generations() < MAX_EMPTY_GENERATIONS {
                self.generation(self.time(evolving - spent), context)?;
            } else {
                break;
            }
        }
        let count = self.plan.count;
        if self.state.finalists.len() < count.min(self.state.population.len()) {
            let entries = ((self.capacity() / WORK_PER_FINALIST) as usize).min(4 * count).max(count + 2);
            self.state.finalists = finals::qualifiers(&self.state.population, entries, &self.plan.limits);
            self.state.finals = Spent::default();
        }
        while !context.is_stopped() && !self.state.finalists.is_empty() {
            let spent = evolving + self.share(self.state.finals);
            let left = 1.0 - self.plan.writing_share(self.capacity()) - spent;
            if left <= 0.0 {
                break;
            }
            context.report("testing the finalists", spent);
            self.round(self.time(left), context)?;
        }
        Ok(!context.is_stopped())
    }

    fn generation(&mut self, time: Option<Duration>, context: &Context) -> Result<(), Error> {
        let (limits, mut state) = (&self.plan.limits, self.state.clone());
        let mut rng = Rng::for_job(self.plan.seed, self.generations().into());
        let test = Test::Trial { threshold: evolution::threshold(&state.population, limits) };
        let batch = evolution::next_batch(&mut state.population, limits, &mut rng);
        let tested = self.test(batch, test, rng, time, context, &mut state.evolution);
        state.population = evolution::survivors([state.population, tested].concat(), limits);
        if let Some(best) = state.population.first() {
            context.tell(boardwright_work::Progress::Measured {
                at: state.evolution.steps.into(),
                figure: best.fitness(limits, Optimism::RANKING),
            });
        }
        // Finals that a shorter run held were among designs that have now been bettered.
        state.finalists.clear();
        self.keep(state, context)
    }

    fn round(&mut self, time: Option<Duration>, context: &Context) -> Result<(), Error> {
        let mut state = self.state.clone();
        // Evolution's job numbers are its generations, which are all below these.
        let rng = Rng::for_job(self.plan.seed, u64::from(self.generations()) << 32 | u64::from(state.finals.steps));
        let playing = finals::contenders(&state.finalists, self.plan.count, &self.plan.limits);
        let mut batch: Vec<Candidate> = playing.iter().rev().map(|&index| state.finalists.remove(index)).collect();
        batch.reverse();
        let tested = self.test(batch, Test::Round, rng, time, context, &mut state.finals);
        state.finalists = [tested, state.finalists].concat();
        self.keep(state, context)
    }

    /// Gives each candidate a job, and returns those whose rules can be played.
    fn test(
        &self,
        batch: Vec<Candidate>,
        test: Test,
        mut rng: Rng,
        time: Option<Duration>,
        context: &Context,
        spent: &mut Spent,
    ) -> Vec<Candidate> {
        let scale = Scale((self.capacity() / self.plan.count as f64 / FULL_SCALE_WORK).sqrt().clamp(0.1, 1.0));
        let jobs: Vec<_> =
            batch.into_iter().map(|candidate| Job { candidate, test, scale, seed: rng.next_u64() }).collect();
        let began = Instant::now();
        let done = job::run_all(&jobs, &self.plan.limits, &context.within(time));
        // Every step counts for something, so that a run in which nothing can be played still ends.
        spent.work += 10 + done.iter().map(|done| done.work).sum::<u64>() / 1_000_000;
        spent.milliseconds += 1 + began.elapsed().as_millis() as u64;
        spent.steps += 1;
        done.into_iter().filter_map(|done| done.candidate).collect()
    }

    /// A step that was interrupted is forgotten, so that a resumed run does the same again.
    fn keep(&mut self, state: Checkpoint, context: &Context) -> Result<(), Error> {
        if !context.is_stopped() {
            state.write(&self.plan)?;
            self.state = state;
        }
        Ok(())
    }

    /// Writes a folder for each of the best finalists, and then [`SUMMARY`]. If it is stopped, it returns
    /// the games that are complete, and the others have at least their rules.
    pub fn publish(&self, context: &Context) -> Result<Vec<Invention>, Error> {
        let (plan, finalists) = (&self.plan, &self.state.finalists);
        let writing = plan.writing_share(self.capacity());
        context.report("judging the finalists", 1.0 - writing);
        let time = self.time(1.5 * plan.judging_work(self.capacity()) / self.capacity());
        let budget = (plan.judging_work(self.capacity()) > 0.0).then(|| Effort::Quick.budget());
        let winners = judging::winners(finalists, plan, budget, &context.within(time).quietly());
        context.report("drawing the pieces", 1.0 - writing);
        let mut entries = Vec::new();
        for winner in winners {
            entries.push(Entry::write(&finalists[winner], plan, &entries, context)?);
        }
        let mut inventions = Vec::new();
        for (place, entry) in entries.iter().enumerate() {
            let waiting = (entries.len() - place) as f64;
            context.report("studying", 1.0 - writing * waiting / entries.len() as f64);
            let left = self
                .time(1.0)
                .map_or(1.0, |all| 1.0 - (self.began.elapsed().as_secs_f64() + PAGE_SECONDS) / all.as_secs_f64());
            let budget = plan.study_budget(self.capacity(), left / waiting);
            // One study may overrun its share, since the next can be made smaller.
            let time = self.time(left * (1.5 / waiting).min(1.0));
            let report = entry.study(budget, plan.seed, &context.within(time).quietly())?;
            if context.is_stopped() {
                return Ok(inventions);
            }
            inventions.push(entry.invention(&report, &entries[..place], &plan.limits));
        }
        let mut output = plan.output(&Inputs::default(), SUMMARY, Kind::InventionSummary)?;
        output.save(format!("{:#}\n", self.summary(&inventions)).as_bytes(), Completion::Finished)?;
        Ok(inventions)
    }

    /// The contents of [`SUMMARY`].
    pub fn summary(&self, games: &[Invention]) -> serde_json::Value {
        serde_json::json!({
            "games": games,
            "generations": self.generations(),
            "resumed_generations": self.resumed_generations,
            "work": self.work(),
        })
    }
}
