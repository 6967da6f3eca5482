//! Self-play by Descent (Cohen-Solal, 2020): a best-first minimax that follows its best line far ahead. Every node that
//! it expands is an example, with the value that is backed up to it.

use super::{Examples, Recipe, games, rolling};
use crate::Expectimax;
use crate::features::{Features, codes};
use crate::network::{Evaluator, Network};
use crate::simd::{exp, tanh};
use boardwright_engine::{NoChoice, Position, Rng, Step};
use boardwright_work::Context;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// A game is left after this many steps, or once its tree has this many nodes.
const MAX_STEPS: usize = 600;
const MAX_NODES: usize = 500_000;
/// How freely a game strays from the best step, and how sharply the policy is taught to favour it.
const HEAT: f32 = 0.04;
/// A sample of steps follows the policy to this power, and with this chance has one step that is drawn at random.
const SHARPNESS: f32 = 1.3;
const WILD_CHANCE: f64 = 0.25;
/// Where every step is tried, the policy is taught in one position of so many, since that takes longer than the value.
const POLICY_EVERY: usize = 4;

/// Some games, which are the same on any machine.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub(super) seed: u64,
    pub(super) recipe: Recipe,
    /// Its games are played by alpha-beta, and not by descents.
    pub(super) is_alpha_beta: bool,
    /// No game is begun after so many evaluations.
    pub(super) evaluations: u64,
    /// A game opens with these steps, and then up to so many random ones.
    pub(super) opening: Vec<Step>,
    pub(super) random_steps: usize,
}

impl Job {
    pub fn run(&self, start: &Position, network: &Arc<Network>, context: &Context) -> Examples {
        let (nodes, steps, logits, ranked) = Default::default();
        let mut descent = Descent {
            features: &network.features,
            evaluator: Evaluator::new(network.clone()),
            recipe: self.recipe,
            rng: Rng::new(self.seed),
            context,
            examples: Examples::new(&network.features.game),
            nodes,
            steps,
            logits,
            ranked,
        };
        let mut with_dice = start.game().rules().has_dice().then(|| Expectimax::new(Evaluator::new(network.clone())));
        while descent.examples.evaluations < self.evaluations && !context.is_over() {
            let opened = descent.open(start.clone(), self);
            if let Some(search) = &mut with_dice {
                rolling::play(search, opened.0, &mut descent.examples, &mut descent.rng, context);
            } else if self.is_alpha_beta {
                games::play(network, opened, self.recipe.discount, &mut descent.examples, &mut descent.rng, context);
            } else {
                descent.play(opened);
            }
        }
        descent.examples
    }
}

struct Node {
    step: Step,
    /// The expected result for the player who stepped here.
    value: f32,
    /// 1 if that player is to move again, and otherwise −1.
    sign: f32,
    /// There is no more to learn below it.
    is_resolved: bool,
    children: Range<usize>,
    example: usize,
}

impl Node {
    fn is_explored(&self) -> bool {
        self.is_resolved || !self.children.is_empty()
    }
}

struct Descent<'a> {
    features: &'a Features,
    evaluator: Evaluator,
    recipe: Recipe,
    rng: Rng,
    context: &'a Context,
    examples: Examples,
    nodes: Vec<Node>,
    steps: Vec<Step>,
    logits: Vec<f32>,
    ranked: Vec<(f32, Step)>,
}

/// A number such that the greatest of some logits, with one added to each, is a sample of their softmax.
#[inline]
fn gumbel(rng: &mut Rng) -> f32 {
    // The bits of a float are nearly its logarithm, which is near enough for noise.
    let log = |x: f32| (x.to_bits() as f32 / (1 << 23) as f32 - 127.0) * std::f32::consts::LN_2;
    -log(1e-6 - log(rng.unit() as f32))
}

impl Descent<'_> {
    /// Plays a job's opening, and gives the position and the last step.
    fn open(&mut self, mut position: Position, job: &Job) -> (Position, Step) {
        job.opening.iter().for_each(|&step| position.play_unchecked(step));
        let mut step = job.opening.last().copied().unwrap_or(Step::new(0, None, None));
        for _ in 0..self.rng.below(job.random_steps + 1) {
            if position.steps_after_rolling(&mut self.rng, &mut self.steps).is_none() {
                step = self.steps[self.rng.below(self.steps.len())];
                position.play_unchecked(step);
            }
        }
        while let Some(setup) = position.is_before_setup().then(|| position.roll(&mut self.rng)).flatten() {
            position.play_unchecked(setup);
        }
        // A game that its opening ends must count as work too.
        self.examples.evaluations += 1;
        (position, step)
    }

    fn play(&mut self, (mut position, step): (Position, Step)) {
        let mut line = vec![0];
        self.nodes = vec![Node { step, value: 0.0, sign: 1.0, is_resolved: false, children: 0..0, example: 0 }];
        while line.len() <= MAX_STEPS && self.nodes.len() < MAX_NODES && !self.context.is_over() {
            let root = line[line.len() - 1];
            if !self.nodes[root].is_explored() {
                self.expand(root, &mut position);
            }
            if self.rng.unit() < self.recipe.descents.into() {
                self.descend(root, &mut position);
            }
            let noisy = self.nodes[root]
                .children
                .clone()
                .map(|child| (child, self.nodes[child].value + HEAT * gumbel(&mut self.rng)));
            let Some((next, _)) = noisy.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            position.play_unchecked(self.nodes[next].step);
            line.push(next);
        }
        line.iter().rev().for_each(|&node| self.back_up(node));
        self.label();
    }

    /// Follows the best steps that are not resolved, expanding what it meets, and backs their values up.
    fn descend(&mut self, root: usize, position: &mut Position) {
        let (mut path, mut left, first_example) = (vec![root], self.recipe.reach, self.examples.count());
        while let Some(node) = path.last().map(|&node| &self.nodes[node]).filter(|node| left > 0 && !node.is_resolved) {
            let open = node.children.clone().filter(|&child| !self.nodes[child].is_resolved);
            let Some(best) = open.max_by(|&a, &b| self.nodes[a].value.total_cmp(&self.nodes[b].value)) else { break };
            position.play_unchecked(self.nodes[best].step);
            path.push(best);
            if !self.nodes[best].is_explored() {
                self.expand(best, position);
                left = if self.context.is_over() { 0 } else { left - 1 };
            }
        }
        if self.features.windows.is_some() && left > 0 {
            self.examples.add_owners(first_example, position);
        }
        path.iter().rev().for_each(|&node| self.back_up(node));
        path[1..].iter().for_each(|_| position.undo());
    }

    fn back_up(&mut self, node: usize) {
        let (children, Recipe { depth_share, discount, .. }) =
            (&self.nodes[self.nodes[node].children.clone()], self.recipe);
        let Some(best) = children.iter().max_by(|a, b| a.value.total_cmp(&b.value)) else { return };
        let deep = children.iter().filter(|child| !child.children.is_empty()).map(|child| child.value).reduce(f32::max);
        let value = deep
            .filter(|_| !best.is_resolved)
            .map_or(best.value, |deep| depth_share * deep + (1.0 - depth_share) * best.value);
        let is_resolved = best.is_resolved && value > 0.0 || children.iter().all(|child| child.is_resolved);
        (self.nodes[node].value, self.nodes[node].is_resolved) =
            (discount * self.nodes[node].sign * value, is_resolved);
    }

    fn expand(&mut self, node: usize, position: &mut Position) {
        let (features, last) = (self.features, Some(self.nodes[node].step));
        if let Some(outcome) = position.steps(&mut self.steps).map(NoChoice::without_chance) {
            let value = self.nodes[node].sign * features.ended(position, outcome).expectation();
            (self.nodes[node].value, self.nodes[node].is_resolved) = (value, true);
            return;
        }
        let (first, mover, is_sampled) = (self.nodes.len(), position.turn(), self.steps.len() > self.recipe.width);
        if is_sampled {
            self.evaluator.value(position, last);
            self.sample();
        }
        let taught = if is_sampled || self.rng.below(POLICY_EVERY) == 0 { &self.steps[..] } else { &[] };
        let example = self.examples.add(position, features.focus(position, last), taught);
        for &step in &self.steps {
            position.play_unchecked(step);
            let sign = if position.turn() == mover { 1.0 } else { -1.0 };
            let ended = position.outcome_unless_stuck().map(|outcome| features.ended(position, outcome).expectation());
            let ended = ended.or_else(|| (self.recipe.may_repeat && position.is_repeated()).then_some(0.0));
            let value = sign * ended.unwrap_or_else(|| tanh(self.evaluator.value(position, Some(step))));
            self.nodes.push(Node { step, value, sign, is_resolved: ended.is_some(), children: 0..0, example: 0 });
            position.undo();
        }
        self.examples.evaluations += self.steps.len() as u64;
        (self.nodes[node].children, self.nodes[node].example) = (first..self.nodes.len(), example);
        self.back_up(node);
    }

    /// Thins the steps of the position just evaluated to a sample of the policy. Those that win, stop a win or pass stay.
    fn sample(&mut self) {
        self.evaluator.policy(&self.steps, &mut self.logits);
        let facts = &self.evaluator.facts;
        let is_decisive = |step| {
            (facts.may_win || facts.is_in_check)
                && facts.decisive().iter().any(|plane| self.features.steps.has(plane, codes(step)[1]))
        };
        self.ranked.clear();
        for (logit, step) in self.logits.iter().zip(self.steps.drain(..)) {
            let bonus = if step.target().is_none() || is_decisive(step) { 1e3 } else { 0.0 };
            self.ranked.push((SHARPNESS * logit + bonus + gumbel(&mut self.rng), step));
        }
        if self.rng.unit() < WILD_CHANCE {
            let any = self.rng.below(self.ranked.len());
            self.ranked[any].0 += 1e2;
        }
        // The order is total, so that the result does not depend on the library's way of sorting.
        let order = |a: &(f32, Step), b: &(f32, Step)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        let (kept, ..) = self.ranked.select_nth_unstable_by(self.recipe.width, order);
        self.steps.extend(kept.iter().map(|ranked| ranked.1));
        self.steps.sort_unstable();
    }

    /// Gives each example its node's value, and a policy that favours the better children.
    fn label(&mut self) {
        for node in self.nodes.iter().filter(|node| !node.children.is_empty()) {
            let children = &self.nodes[node.children.clone()];
            let best = children.iter().map(|child| child.value).fold(-1.0, f32::max);
            let shares = children.iter().map(|child| exp((child.value - best) / HEAT));
            self.examples.label(node.example, node.sign * node.value, shares);
        }
        self.examples.games += 1;
    }
}
