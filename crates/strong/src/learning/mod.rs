//! Learning in rounds. Each plays games with the last round's network, while it fits the weights to earlier games.

mod descent;
mod examples;
mod games;
mod gradient;
mod recipe;
mod rolling;
mod table;
#[cfg(test)]
mod tests;
mod weights;

pub use descent::Job;
pub use examples::Examples;
use recipe::Recipe;

use crate::design::{Derived, Survey};
use crate::network::Network;
use crate::simd::with_lanes;
use boardwright_engine::symmetry::Symmetries;
use boardwright_engine::{Error, Game, Position, Rng, Step};
use boardwright_work::Context;
use gradient::{Pass, View};
use rayon::prelude::*;
use std::collections::VecDeque;
use std::sync::Arc;
use weights::Weights;

/// A round has so many jobs, each of at least so many nanoseconds. Short rounds let values travel back from the ends sooner.
const JOBS: usize = 8;
const JOB_WORK: f64 = 2e6;
const BATCH: usize = 256;
/// The most random steps that a game takes from the start, and from a line in focus.
const RANDOM_STEPS: [usize; 2] = [8, 1];
/// The chance that a job's games begin in a line in focus, if there are any.
const FOCUS_SHARE: f64 = 0.75;
/// The least nanoseconds that a round counts as, so that a training ends.
const LEAST_ROUND_WORK: f64 = 1e6;
/// The nanoseconds to make an example. Fitting one takes so many, and so many evaluations' worth.
const EXAMPLE_WORK: f64 = 700.0;
const FIT_WORK: (f64, f64) = (1_500.0, 5.0);
/// What patterns add to that.
const PATTERN_WORK: f64 = 5_000.0;
/// The discount that makes a learner prefer quick wins.
const PROOF_DISCOUNT: f32 = 0.97;
/// Records are gone through this many times.
const RECORD_PASSES: f32 = 3.0;

pub struct Learner {
    pub network: Arc<Network>,
    recipe: Recipe,
    fitter: Fitter,
    /// Games from the start, at some point of which most of its own games begin.
    pub focus: Vec<Vec<Step>>,
    seed: u64,
    /// Those that [`Learner::train`] has played.
    rounds: u64,
}

struct Fitter {
    weights: Weights,
    views: Vec<View>,
    /// The oldest come first.
    kept: VecDeque<Examples>,
    /// How many of their examples have not been fitted yet.
    fresh: usize,
}

/// What a round's self-play came to.
pub struct Round {
    pub games: u64,
    pub positions: u64,
    /// In estimated nanoseconds.
    pub work: u64,
}

impl Learner {
    /// The examples that are kept take no more than this.
    pub const MAX_BYTES: usize = 400 << 20;

    /// Goes on from a network if it has learned anything, and otherwise begins with what the rules suggest.
    pub fn new(game: &Game, earlier: Option<&Network>, seed: u64, context: &Context) -> Result<Learner, Error> {
        let (survey, rng) = (Survey::new(game, context), &mut Rng::new(seed));
        // An edge is named from one of its squares, which a symmetry would not keep.
        let symmetries = if game.rules().marker.is_some() { Symmetries(1) } else { Symmetries::of(game) };
        let weights = match earlier.filter(|network| network.is_trained()) {
            Some(network) => Weights::new(network, &survey, rng),
            None => {
                let derived = Derived::new(game, &survey, context);
                let derived = if survey.is_wide() { derived.with_windows(game, symmetries) } else { derived };
                Weights::new(&Network::guessed(game, derived)?, &survey, rng)
            }
        };
        let views = symmetries.iter().map(|turn| View::new(&weights.features, turn)).collect();
        let (network, recipe) = (Arc::new(weights.network()), Recipe::new(&survey, &weights.features));
        let fitter = Fitter { weights, views, kept: VecDeque::new(), fresh: 0 };
        Ok(Learner { network, recipe, fitter, focus: Vec::new(), seed, rounds: 0 })
    }

    /// It learns to prefer quick wins, whose proofs are small. There is none for a game that can go round.
    pub(crate) fn for_proofs(self) -> Option<Learner> {
        let recipe = Recipe { discount: PROOF_DISCOUNT, ..self.recipe };
        (!recipe.may_repeat).then_some(Learner { recipe, ..self })
    }

    /// Fits the weights to some examples, before any self-play.
    pub fn study(&mut self, examples: Examples, context: &Context) {
        self.fitter.fresh = examples.count();
        self.fitter.kept.push_back(examples);
        self.fitter.fit(self.recipe.rate / 2.0, RECORD_PASSES, &mut Rng::new(self.seed), context);
        self.network = Arc::new(self.fitter.weights.network());
    }

    /// Does the round of this number, when a share of the training is `done`. `play` runs the jobs, unless it is
    /// stopped.
    pub fn round(
        &mut self,
        number: u64,
        done: f64,
        context: &Context,
        play: impl FnOnce(&Arc<Network>, &[Job]) -> Option<Vec<Examples>> + Send,
    ) -> Round {
        let (mut rng, network) = (Rng::for_job(self.seed, number), &self.network);
        let cost = network.cost() + network.features.game.cost().list_steps;
        let (recipe, evaluations) = (self.recipe, (JOB_WORK / cost) as u64 + 1);
        let jobs = Vec::from_iter((0..JOBS).map(|job| {
            let (seed, opening) = (rng.next_u64(), self.opening(&mut rng));
            let (random_steps, is_alpha_beta) =
                (RANDOM_STEPS[usize::from(opening.is_some())], job < recipe.alpha_beta_jobs);
            Job { seed, is_alpha_beta, recipe, evaluations, opening: opening.unwrap_or_default(), random_steps }
        }));
        let rate = f64::from(recipe.rate) * (1.0 - done).max(0.03);
        let fit = || {
            self.fitter.fit(rate as f32, recipe.reuse, &mut rng, context);
            self.fitter.weights.network()
        };
        let (fitted, played) = rayon::join(fit, || play(network, &jobs).unwrap_or_default());
        let total = |count: fn(&Examples) -> u64| played.iter().map(count).sum::<u64>();
        let work = (cost * total(|it| it.evaluations) as f64) as u64;
        let round = Round { games: total(|it| it.games), positions: total(|it| it.count() as u64), work };
        self.network = Arc::new(fitted);
        self.fitter.forget(JOBS * (2 + (number as f32 * recipe.memory) as usize));
        self.fitter.fresh = round.positions as usize;
        self.fitter.kept.extend(played);
        round
    }

    /// Plays rounds from a position on this machine, for so many estimated nanoseconds or, with no end to those, for
    /// the context's time. `after_round` hears the work of each, with its fitting.
    pub fn train(&mut self, start: &Position, work: f64, context: &Context, mut after_round: impl FnMut(f64)) {
        let (time, mut spent) = (context.time_left().filter(|_| work.is_infinite()), 0.0);
        let of_patterns = if self.network.features.windows.is_some() { PATTERN_WORK } else { 0.0 };
        let fit = FIT_WORK.0 + FIT_WORK.1 * self.network.cost() + of_patterns;
        let each = EXAMPLE_WORK + f64::from(self.recipe.reuse) * fit;
        while spent < work && !context.is_over() {
            let left = time.zip(context.time_left()).map(|(time, left)| left.div_duration_f64(time));
            let round =
                self.round(self.rounds, left.map_or(spent / work, |left| 1.0 - left), context, |network, jobs| {
                    Some(jobs.par_iter().map(|job| job.run(start, network, context)).collect())
                });
            let cost = LEAST_ROUND_WORK.max(round.work as f64 + each * round.positions as f64);
            (self.rounds, spent) = (self.rounds + 1, spent + cost);
            after_round(cost);
        }
    }

    /// The beginning of a line in focus. A short one is likelier, since the late steps are easy to get right.
    fn opening(&self, rng: &mut Rng) -> Option<Vec<Step>> {
        (!self.focus.is_empty() && rng.unit() < FOCUS_SHARE).then(|| {
            let line = &self.focus[rng.below(self.focus.len())];
            line[..(rng.unit() * rng.unit() * (line.len() + 1) as f64) as usize].to_vec()
        })
    }
}

impl Fitter {
    fn forget(&mut self, most: usize) {
        let mut bytes: usize = self.kept.iter().map(Examples::bytes).sum();
        while self.kept.len() > most || bytes > Learner::MAX_BYTES {
            bytes -= self.kept.pop_front().map_or(bytes, |examples| examples.bytes());
        }
    }

    fn fit(&mut self, rate: f32, reuse: f32, rng: &mut Rng, context: &Context) {
        let (features, mut total) = (self.weights.features.clone(), 0);
        let ends = Vec::from_iter(self.kept.iter().map(|examples| {
            total += examples.count();
            total
        }));
        let (mut pass, weights) = (Pass::new(&features), &mut self.weights);
        let batches = ((std::mem::take(&mut self.fresh) as f64 * f64::from(reuse)) as usize).div_ceil(BATCH);
        for _ in (0..batches).take_while(|_| !context.is_over()) {
            with_lanes!(|simd| {
                for _ in 0..BATCH {
                    let (drawn, view) = (rng.below(total), &self.views[rng.below(self.views.len())]);
                    let job = ends.partition_point(|&end| end <= drawn);
                    pass.blame(simd, weights, &features, view, &self.kept[job], ends[job] - 1 - drawn);
                }
                weights.descend(simd, rate);
            });
        }
    }
}
