//! A best-first search (PUCT) that follows the network's policy, proves wins and losses, and keeps its tree.

mod node;

use crate::network::Evaluator;
use crate::results::Ended;
use crate::simd::{softmax, tanh, with_lanes};
use crate::{Task, Techniques, Thought};
use boardwright_engine::{NoChoice, Position, Rng, Step};
use boardwright_players::Lookout;
use boardwright_rules::Player;
use boardwright_work::Context;
use node::{Node, State};
use std::ops::Range;

const ROOT: usize = 0;
/// A node begins with so many of its likeliest steps, and takes four times as many whenever all have been tried.
const FIRST_CHILDREN: usize = 6;
/// A search ends at so many nodes, which take 200 MB, or so many visits, beyond which their totals would lose digits.
const MAX_NODES: usize = 6_000_000;
/// An earlier tree is looked through to this depth for the new root.
const REUSE_STEPS: usize = 4;
/// How much a step's prior counts beside its value, and how much worse than its node an untried step is taken to be.
const EXPLORATION: f32 = 0.6;
const UNTRIED_DOUBT: f32 = 0.08;
const LEAST_SIMULATIONS: u32 = 16;
/// Noise that makes the trees of several threads differ.
const JITTER: f32 = 0.03;
/// A short search follows its priors, so noise in the values alone would not vary its games. The root's logits get this
/// many times as much, up to the second figure.
const PRIOR_NOISE: (f32, f32) = (30.0, 2.0);
const REPORT_EVERY: u64 = 1 << 15;
/// The expected result that stands for a certain one, where a logit is wanted.
const SUREST: f32 = 0.9999;

pub struct Tree {
    evaluator: Evaluator,
    techniques: Techniques,
    nodes: Vec<Node>,
    /// The steps that led from the game's start to the root, and the root's key.
    root: Option<(Vec<Step>, u64)>,
    /// The nodes of the simulation under way, each with the player to move there.
    path: Vec<(usize, Player)>,
    steps: Vec<Step>,
    priors: Vec<f32>,
    ranked: Vec<u64>,
}

impl Tree {
    pub fn new(evaluator: Evaluator, techniques: Techniques) -> Tree {
        let (nodes, path, steps, priors, ranked) = Default::default();
        Tree { evaluator, techniques, nodes, root: None, path, steps, priors, ranked }
    }

    pub fn forget(&mut self) {
        self.root = None;
    }

    /// Grows one tree on each thread, and lets them vote.
    pub fn think(
        trees: &mut [Tree],
        position: &mut Position,
        task: Task,
        report: Option<&mut dyn FnMut(Thought)>,
    ) -> Thought {
        let (Task { max_nodes, noise, context, .. }, helping) = (task, &Context::default());
        let (main, helpers) = trees.split_first_mut().expect("there is a thread");
        let nodes = std::thread::scope(|scope| {
            let threads = Vec::from_iter(helpers.iter_mut().zip(1..).map(|(tree, number)| {
                let mut position = position.clone();
                tree.evaluator.noise = (noise.0.max(JITTER), noise.1 ^ number);
                scope.spawn(move || {
                    tree.plant(&mut position, task);
                    tree.grow(&mut position, u64::MAX, helping, None)
                })
            }));
            main.evaluator.noise = noise;
            main.plant(position, task);
            let nodes = main.grow(position, max_nodes, context, report);
            helping.stop();
            nodes + threads.into_iter().filter_map(|thread| thread.join().ok()).sum::<u64>()
        });
        main.thought(nodes, helpers)
    }

    /// Makes a root for a position that some steps have led to, with a child for each of `steps`.
    fn plant(&mut self, position: &mut Position, Task { played, steps, noise, .. }: Task) {
        let earlier = self.find(position, played).filter(|_| self.techniques.reuse);
        let old = std::mem::take(&mut self.nodes);
        let value = tanh(self.evaluator.value(position, played.last().copied()));
        self.evaluator.policy(steps, &mut self.priors);
        let (size, mut rng) = ((PRIOR_NOISE.0 * noise.0).min(PRIOR_NOISE.1), Rng::new(noise.1));
        self.priors.iter_mut().for_each(|logit| *logit += size * (2.0 * rng.unit() as f32 - 1.0));
        with_lanes!(|simd| softmax(simd, &mut self.priors));
        let known = earlier.map_or(&[][..], |root| &old[old[root].children()]);
        let child = |(&step, &prior): (&Step, &f32)| Node {
            prior,
            ..known.iter().find(|node| node.step == step).copied().unwrap_or(Node::new(step, prior))
        };
        let root = Node {
            visits: 1,
            total: value,
            state: State::Open,
            ..Node::new(played.last().copied().unwrap_or(steps[0]), 1.0)
        };
        self.nodes.push(Node { first_child: 1, child_count: steps.len() as u32, has_all_steps: true, ..root });
        self.nodes.extend(steps.iter().zip(&self.priors).map(child));
        // Copying breadth first leaves behind all that the new root does not lead to.
        let mut next = 1;
        while let Some(node) = self.nodes.get(next).copied() {
            self.nodes[next].first_child = self.nodes.len() as u32;
            self.nodes.extend_from_slice(&old[node.children()]);
            next += 1;
        }
        for child in self.nodes[ROOT].children() {
            let Node { visits, total, .. } = self.nodes[child];
            (self.nodes[ROOT].visits, self.nodes[ROOT].total) =
                (self.nodes[ROOT].visits + visits, self.nodes[ROOT].total + total);
        }
        self.nodes[ROOT].is_same_mover = true;
        self.settle(ROOT);
        self.root = Some((played.to_vec(), position.key()));
    }

    /// The node of the last tree that stands for this position.
    fn find(&self, position: &mut Position, played: &[Step]) -> Option<usize> {
        let (earlier, key) = self.root.as_ref()?;
        let since = played.strip_prefix(&earlier[..]).filter(|since| since.len() <= REUSE_STEPS)?;
        since.iter().for_each(|_| position.undo());
        let is_same = position.key() == *key;
        since.iter().for_each(|&step| position.play_unchecked(step));
        let child =
            |node: usize, &step: &Step| self.nodes[node].children().find(|&child| self.nodes[child].step == step);
        since.iter().try_fold(ROOT, child).filter(|_| is_same)
    }

    /// Searches the planted root until it is proved, or until a limit, and gives the number of simulations.
    fn grow(
        &mut self,
        position: &mut Position,
        most: u64,
        context: &Context,
        mut report: Option<&mut dyn FnMut(Thought)>,
    ) -> u64 {
        let (mut lookout, mut simulations) = (Lookout::new(context, LEAST_SIMULATIONS), 0);
        while simulations < most
            && self.nodes[ROOT].state == State::Open
            && self.nodes.len().max(self.nodes[ROOT].visits as usize) < MAX_NODES
            && !lookout.is_over()
        {
            self.simulate(position);
            simulations += 1;
            if let Some(report) = report.as_mut().filter(|_| simulations % REPORT_EVERY == 0) {
                report(self.thought(simulations, &[]));
            }
        }
        simulations
    }

    /// What this tree says, when the step is chosen together with other trees of the same root.
    fn thought(&self, nodes: u64, others: &[Tree]) -> Thought {
        let merit = |child: usize| {
            let all = || others.iter().chain([self]).map(|tree| &tree.nodes[child]);
            let proof = all().map(Node::proof_rank).find(|&rank| rank != 0).unwrap_or(0);
            (proof, all().map(|node| u64::from(node.visits)).sum::<u64>(), self.nodes[child].prior.to_bits())
        };
        let best = self.nodes[ROOT].children().max_by_key(|&child| merit(child)).unwrap_or(1);
        let tree = others.iter().find(|tree| tree.nodes[best].proof_rank() != 0).unwrap_or(self);
        tree.thought_of(best, nodes)
    }

    fn thought_of(&self, child: usize, nodes: u64) -> Thought {
        let next = |&node: &usize| {
            let tried = self.nodes[node].children().filter(|&child| self.nodes[child].visits > 0);
            tried.max_by_key(|&child| (self.nodes[child].proof_rank(), self.nodes[child].visits))
        };
        let line = Vec::from_iter(std::iter::successors(Some(child), next).map(|node| self.nodes[node].step));
        let node = &self.nodes[child];
        let mean = if node.visits > 0 { node.mean() } else { self.nodes[ROOT].mean() };
        let steps_to_end = match node.state {
            State::Won(steps) | State::Lost(steps) => Some(u32::from(steps) + 1),
            _ => None,
        };
        Thought {
            depth: line.len() as u32,
            line,
            value: libm::atanhf(mean.clamp(-SUREST, SUREST)),
            steps_to_end,
            nodes,
        }
    }

    /// Goes down to a new node or to the end of a game, and backs up its value.
    fn simulate(&mut self, position: &mut Position) {
        let (mut node, mut parent_mover) = (ROOT, position.turn());
        self.path.clear();
        self.path.push((ROOT, parent_mover));
        while self.nodes[node].state == State::Open {
            node = self.select(node, position);
            parent_mover = position.turn();
            position.play_unchecked(self.nodes[node].step);
            self.path.push((node, position.turn()));
        }
        if self.nodes[node].state == State::New {
            self.nodes[node].is_same_mover = position.turn() == parent_mover;
            self.expand(node, position);
        }
        let (mut value, mut is_proved) = (self.nodes[node].mean(), self.nodes[node].proof_rank() != 0);
        (self.nodes[node].visits, self.nodes[node].total) =
            (self.nodes[node].visits + 1, value * (self.nodes[node].visits + 1) as f32);
        for index in (0..self.path.len() - 1).rev() {
            position.undo();
            let node = self.path[index].0;
            value *= self.nodes[node].sign();
            (self.nodes[node].visits, self.nodes[node].total) =
                (self.nodes[node].visits + 1, self.nodes[node].total + value);
            is_proved = is_proved && self.settle(node);
        }
    }

    /// Marks a node as won or lost if its children show that, and says whether they do.
    fn settle(&mut self, node: usize) -> bool {
        let best = self.nodes[self.nodes[node].children()].iter().max_by_key(|child| child.proof_rank());
        let (is_won, steps) = match best.map(|child| child.state) {
            _ if !self.techniques.proofs => return false,
            Some(State::Won(steps)) => (true, steps),
            Some(State::Lost(steps)) if self.nodes[node].has_all_steps => (false, steps),
            _ => return false,
        };
        self.nodes[node].prove(is_won, steps.saturating_add(1));
        true
    }

    fn expand(&mut self, index: usize, position: &mut Position) {
        let ended = match position.steps(&mut self.steps).map(NoChoice::without_chance) {
            Some(outcome) => Some(self.evaluator.network.features.ended(position, outcome)),
            None => (self.techniques.repetition && position.is_repeated()).then_some(Ended::Worth(0.0)),
        };
        let node = &mut self.nodes[index];
        match ended {
            Some(ended @ (Ended::Won | Ended::Lost)) => node.prove(ended == Ended::Won, 0),
            Some(ended) => (node.state, node.total) = (State::Ended, node.sign() * ended.expectation()),
            None => {
                (node.state, node.total) =
                    (State::Open, node.sign() * tanh(self.evaluator.value(position, Some(node.step))));
                self.add_children(index, FIRST_CHILDREN);
            }
        }
    }

    /// Gives the node so many of the steps that were just listed and evaluated, the likeliest first.
    fn add_children(&mut self, node: usize, count: usize) {
        let Tree { evaluator, steps, priors, ranked, nodes, .. } = self;
        evaluator.policy(steps, priors);
        let (known, count) = (nodes[node].children(), count.min(steps.len()));
        if !self.techniques.policy {
            priors.fill(0.0);
        }
        with_lanes!(|simd| softmax(simd, priors));
        ranked.clear();
        let rank = |index: usize| u64::from(!priors[index].to_bits()) << 32 | index as u64;
        // The best of each of `count` parts are that many, so none of those wanted is below the least of them.
        let part = |part: &[f32]| part.iter().map(|prior| prior.to_bits() as i32).max().unwrap_or(0);
        let least = priors.chunks_exact(priors.len() / count).take(count).map(part).min().unwrap_or(0);
        ranked.extend((0..priors.len()).filter(|&index| priors[index].to_bits() as i32 >= least).map(rank));
        ranked.select_nth_unstable(count - 1);
        ranked[..count].sort_unstable();
        nodes[node] = Node {
            first_child: nodes.len() as u32,
            child_count: count as u32,
            has_all_steps: count == steps.len(),
            ..nodes[node]
        };
        nodes.extend_from_within(known.clone());
        let places = ranked[known.len()..count].iter().map(|&rank| rank as u32 as usize);
        nodes.extend(places.map(|place| Node::new(steps[place], priors[place])));
    }

    fn select(&mut self, index: usize, position: &mut Position) -> usize {
        let node = self.nodes[index];
        if !node.has_all_steps && self.nodes[node.children().end - 1].state != State::New {
            position.steps(&mut self.steps);
            self.evaluator.value(position, Some(node.step));
            self.add_children(index, 4 * node.children().len());
        }
        let children: Range<usize> = self.nodes[index].children();
        let reach = EXPLORATION * (node.visits as f32).sqrt();
        let (untried, mut best) = (node.sign() * node.mean() - UNTRIED_DOUBT, (f32::MIN, children.start));
        for (child, Node { state, visits, total, prior, .. }) in children.clone().zip(&self.nodes[children]) {
            let merit = match state {
                State::New => untried + reach * prior,
                State::Lost(_) => -1e9,
                _ => total / *visits as f32 + reach * prior / (visits + 1) as f32,
            };
            best = if merit > best.0 { (merit, child) } else { best };
            // Below the root they are in order, and are first tried in that order.
            if *state == State::New && index != ROOT {
                break;
            }
        }
        best.1
    }
}
