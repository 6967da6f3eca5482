//! Expectimax, for games with dice: the mean over a roll's outcomes, and the best over a player's moves.
//!
//! The network values only *stops*: rolls, and positions between plies. A depth is a number of those. Moves are ranked
//! by the network, and only the best few are searched further.

use crate::network::Evaluator;
use crate::simd::tanh;
use crate::{Task, Thought};
use boardwright_engine::{NoChoice, Outcome, Position, Step};
use boardwright_players::Lookout;
use boardwright_rules::Player;
use boardwright_work::Context;
use rustc_hash::FxHashSet;

/// How many moves are searched further: at the root, halving with each depth down to the second figure, and below it.
const ROOT_WIDTH: (usize, usize) = (8, 2);
const INNER_WIDTH: usize = 1;
/// A move at the root that is this much worse than the best is searched no further.
const HOPELESS: f32 = 0.25;
const MAX_DEPTH: u32 = 30;
/// No more ways to play one move are looked at.
const MAX_WAYS: usize = 20_000;
/// The expected result that stands for a certain one, where a logit is wanted.
const SUREST: f32 = 0.9999;

/// A way to play a move, and the first player's expected result after it.
pub struct Way {
    pub steps: Vec<Step>,
    pub value: f32,
}

pub struct Expectimax {
    pub evaluator: Evaluator,
    pub nodes: u64,
    seen: FxHashSet<u64>,
    spare_lists: Vec<Vec<Step>>,
}

fn sign(player: Player) -> f32 {
    [1.0, -1.0][player.index()]
}

/// When a search must end. With none, it goes on.
type Limit<'a, 'c> = Option<(u64, &'a mut Lookout<'c>)>;

impl Expectimax {
    pub fn new(evaluator: Evaluator) -> Expectimax {
        Expectimax { evaluator, nodes: 0, seen: FxHashSet::default(), spare_lists: Vec::new() }
    }

    pub(crate) fn think(
        &mut self,
        position: &mut Position,
        task: Task,
        mut report: Option<&mut dyn FnMut(Thought)>,
    ) -> Thought {
        (self.evaluator.noise, self.nodes) = (task.noise, 0);
        let (mut lookout, sign) = (Lookout::new(task.context, 0), sign(position.turn()));
        let thought = |ways: &[Way], nodes, depth| {
            let value = libm::atanhf((sign * ways[0].value).clamp(-SUREST, SUREST));
            Thought { line: ways[0].steps.clone(), value, steps_to_end: None, nodes, depth }
        };
        let (mut ways, mut depth, mut last_cost) = (self.ways(position, task.steps), 1, 0);
        while depth < task.max_depth.unwrap_or(MAX_DEPTH) && self.nodes + last_cost < task.max_nodes {
            let (best, before) = (sign * ways[0].value, self.nodes);
            ways.truncate(ROOT_WIDTH.1.max(ROOT_WIDTH.0 >> (depth - 1)));
            ways.retain(|way| sign * way.value > best - HOPELESS);
            // One move needs no comparing, but its value is still worth a look ahead.
            let is_settled = ways.len() == 1 && depth > 1;
            if is_settled
                || self.deepen(position, &mut ways, depth, &mut Some((task.max_nodes, &mut lookout))).is_none()
            {
                break;
            }
            (depth, last_cost) = (depth + 1, self.nodes - before);
            report.iter_mut().for_each(|report| report(thought(&ways, self.nodes, depth)));
        }
        thought(&ways, self.nodes, depth)
    }

    /// The different ways to play a move that begins with one of some steps, the best first by the network.
    pub fn ways(&mut self, position: &mut Position, steps: &[Step]) -> Vec<Way> {
        let (mut seen, mut ways, sign) = (std::mem::take(&mut self.seen), Vec::new(), sign(position.turn()));
        seen.clear();
        self.collect(position, steps, &mut Vec::new(), &mut seen, &mut ways);
        self.seen = seen;
        ways.sort_by(|a, b| (sign * b.value).total_cmp(&(sign * a.value)));
        ways
    }

    fn collect(
        &mut self,
        position: &mut Position,
        steps: &[Step],
        so_far: &mut Vec<Step>,
        seen: &mut FxHashSet<u64>,
        ways: &mut Vec<Way>,
    ) {
        let mut next = self.spare_lists.pop().unwrap_or_default();
        for &step in steps {
            position.play_unchecked(step);
            so_far.push(step);
            if (seen.len() < MAX_WAYS || ways.is_empty()) && seen.insert(position.loose_key()) {
                if position.is_mid_move() {
                    self.nodes += 1;
                    position.steps(&mut next);
                    self.collect(position, &next, so_far, seen, ways);
                } else {
                    ways.push(Way { steps: so_far.clone(), value: self.after_move(position) });
                }
            }
            so_far.pop();
            position.undo();
        }
        self.spare_lists.push(next);
    }

    /// A roll that a player has asked for is looked through, so that it is compared with their other moves on one footing.
    fn after_move(&mut self, position: &mut Position) -> f32 {
        if !position.is_mid_ply() {
            return self.at_stop(position);
        }
        let mut rolls = Vec::new();
        position.rolls(&mut rolls);
        let mut mean = 0.0;
        for roll in rolls {
            position.play_unchecked(roll.step);
            let is_stop = position.is_roll() || !position.is_mid_ply();
            mean += roll.chance as f32 * if is_stop { self.at_stop(position) } else { f32::NAN };
            position.undo();
        }
        if mean.is_nan() { self.at_stop(position) } else { mean }
    }

    /// The first player's expected result by the network alone.
    pub fn at_stop(&mut self, position: &mut Position) -> f32 {
        self.nodes += 1;
        match position.outcome_unless_stuck() {
            Some(outcome) => self.ended(position, outcome),
            None => sign(position.turn()) * tanh(self.evaluator.value(position, None)),
        }
    }

    pub fn ended(&self, position: &Position, outcome: Outcome) -> f32 {
        sign(position.turn()) * self.evaluator.network.features.ended(position, outcome).expectation()
    }

    /// Values some ways again, looking so many stops beyond them. If the limit comes first, they stay as they were.
    fn deepen(&mut self, position: &mut Position, ways: &mut [Way], depth: u32, limit: &mut Limit) -> Option<()> {
        let (mut values, sign) = (Vec::new(), sign(position.turn()));
        for way in ways.iter() {
            way.steps.iter().for_each(|&step| position.play_unchecked(step));
            let value = self.value(position, depth, limit);
            way.steps.iter().for_each(|_| position.undo());
            values.push(value?);
        }
        ways.iter_mut().zip(values).for_each(|(way, value)| way.value = value);
        ways.sort_by(|a, b| (sign * b.value).total_cmp(&(sign * a.value)));
        Some(())
    }

    /// The first player's expected result in any position, by the best move to the next stop if it is not one.
    pub fn glance(&mut self, position: &mut Position) -> f32 {
        self.value(position, 0, &mut None).unwrap_or(0.0)
    }

    /// The same, as many stops ahead as some nodes allow.
    pub fn value_within(&mut self, position: &mut Position, nodes: u64, context: &Context) -> f32 {
        let (most, mut lookout, shallow) = (self.nodes + nodes, Lookout::new(context, 0), self.glance(position));
        let deeper = (1..MAX_DEPTH).map_while(|depth| self.value(position, depth, &mut Some((most, &mut lookout))));
        deeper.last().unwrap_or(shallow)
    }

    fn value(&mut self, position: &mut Position, mut depth: u32, limit: &mut Limit) -> Option<f32> {
        if position.is_roll() || !position.is_mid_ply() {
            let Some(less) = depth.checked_sub(1) else { return Some(self.at_stop(position)) };
            depth = less;
        }
        if limit.as_mut().is_some_and(|(most, lookout)| self.nodes >= *most || lookout.is_over()) {
            return None;
        }
        let mut steps = Vec::new();
        match position.steps(&mut steps) {
            Some(NoChoice::Over(outcome)) => Some(self.ended(position, outcome)),
            Some(NoChoice::Roll) => {
                let mut rolls = Vec::new();
                position.rolls(&mut rolls);
                rolls.into_iter().try_fold(0.0, |mean, roll| {
                    position.play_unchecked(roll.step);
                    let value = self.value(position, depth, limit);
                    position.undo();
                    Some(mean + roll.chance as f32 * value?)
                })
            }
            None => {
                let mut ways = self.ways(position, &steps);
                if depth > 0 {
                    ways.truncate(INNER_WIDTH);
                    self.deepen(position, &mut ways, depth, limit)?;
                }
                Some(ways[0].value)
            }
        }
    }
}
