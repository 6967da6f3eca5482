//! The search tree: one array, with each node's children side by side.

use super::Rating;
use super::amaf::Amaf;
use crate::{Trail, Value, Work};
use boardwright_engine::{Position, Rng, Roll, Step};
use boardwright_rules::Player;
use std::ops::Range;

pub type NodeId = usize;
pub const ROOT: NodeId = 0;

/// The exploration constants of UCT and of PUCT, for scores from 0 to 1.
const UCT: f32 = 0.6;
const PUCT: f32 = 0.75;
/// The tree stops growing here, at about 64 MB. Simulations go on from its leaves.
const MAX_NODES: usize = 2_000_000;
/// A guided search adds a node for every legal step of each leaf, and ends here, at about 200 MB.
const MAX_GUIDED_NODES: usize = 6_000_000;
/// Below every real score, so that a step proven to lose is never selected.
const LOST: f32 = -1.0;

#[derive(Clone, Copy)]
struct Node {
    step: Step,
    /// The mean score of the player who takes the step.
    mean: f32,
    /// Its factor in the exploration term, kept so that selection needs no division: 1/√visits in UCT, and
    /// prior/(1 + visits) in PUCT.
    exploration: f32,
    visits: u32,
    first_child: u32,
    children: u32,
    /// The children that have been visited come first.
    tried: u32,
    proof: Option<Value>,
    /// Its children are the outcomes of a roll, so none of them proves anything of it.
    is_roll: bool,
}

impl Node {
    fn new(step: Step) -> Node {
        Node {
            step,
            mean: 0.0,
            exploration: 0.0,
            visits: 0,
            first_child: 0,
            children: 0,
            tried: 0,
            proof: None,
            is_roll: false,
        }
    }

    fn settle(&mut self, value: Value, mover: Player) {
        self.proof = Some(value);
        self.mean = if value == Value::Win(mover.opponent()) { LOST } else { value.score_for(mover) };
        self.exploration = 0.0;
    }

    /// The best guess at the score of the player who takes the step.
    fn estimate(&self, amaf: Option<&Amaf>) -> f32 {
        match amaf {
            Some(amaf) if self.proof.is_none() => amaf.blend(self.step, self.mean, self.visits),
            _ => self.mean,
        }
    }

    fn tried_children(&self) -> Range<NodeId> {
        self.first_child as usize..(self.first_child + self.tried) as usize
    }

    fn untried_children(&self) -> Range<NodeId> {
        self.tried_children().end..(self.first_child + self.children) as usize
    }
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    /// By node. It is empty unless the search has a guide.
    priors: Vec<f32>,
    /// Each player's latest step that was proven to win. Trying it first elsewhere finds a standing threat at once.
    killers: [Option<Step>; 2],
}

impl Tree {
    /// Starts again from a root with these steps, of which there must be one at least.
    pub fn reset(&mut self, steps: &[Step]) {
        self.nodes.clear();
        self.priors.clear();
        self.killers = [None; 2];
        // No step leads to the root, and the one given here is never read.
        self.nodes.push(Node::new(steps[0]));
        self.expand(ROOT, steps);
    }

    pub fn step(&self, node: NodeId) -> Step {
        self.nodes[node].step
    }

    pub fn proof(&self, node: NodeId) -> Option<Value> {
        self.nodes[node].proof
    }

    pub fn simulations(&self) -> u32 {
        self.nodes[ROOT].visits
    }

    pub fn is_visited(&self, node: NodeId) -> bool {
        self.nodes[node].visits > 0
    }

    pub fn is_expanded(&self, node: NodeId) -> bool {
        self.nodes[node].children > 0
    }

    pub fn has_room(&self) -> bool {
        self.nodes.len() < MAX_NODES
    }

    fn is_guided(&self) -> bool {
        !self.priors.is_empty()
    }

    /// Whether more simulations would tell nothing, or cannot be made.
    pub fn is_exhausted(&self) -> bool {
        let root = &self.nodes[ROOT];
        root.proof.is_some() || self.is_guided() && (root.children == 1 || self.nodes.len() >= MAX_GUIDED_NODES)
    }

    pub fn expand(&mut self, node: NodeId, steps: &[Step]) {
        self.nodes[node].first_child = self.nodes.len() as u32;
        self.nodes[node].children = steps.len() as u32;
        self.nodes.extend(steps.iter().copied().map(Node::new));
    }

    pub fn expand_roll(&mut self, node: NodeId, rolls: &[Roll]) {
        let (first_child, children) = (self.nodes.len() as u32, rolls.len() as u32);
        self.nodes[node] = Node { first_child, children, tried: children, is_roll: true, ..self.nodes[node] };
        self.nodes.extend(rolls.iter().map(|roll| Node::new(roll.step)));
    }

    /// The child of a roll that has been drawn.
    pub fn outcome(&self, node: NodeId, step: Step) -> NodeId {
        let children = self.nodes[node].tried_children();
        children.start + self.nodes[children].partition_point(|child| child.step < step)
    }

    /// Gives the children of the node that was last expanded their ratings and any proofs, which counts as trying them.
    /// Returns the first player's score there.
    pub fn rate(&mut self, node: NodeId, mover: Player, ratings: impl Iterator<Item = (Rating, Option<Value>)>) -> f32 {
        let (children, mut is_won) = (self.nodes[node].untried_children(), false);
        self.priors.resize(self.nodes.len(), 0.0);
        for (id, (Rating { value, prior }, proof)) in children.zip(ratings) {
            let child = &mut self.nodes[id];
            (child.mean, child.exploration, self.priors[id]) = (0.5 + 0.5 * value, prior, prior);
            if let Some(value) = proof {
                child.settle(value, mover);
                child.exploration = if value == Value::Draw { prior } else { 0.0 };
                is_won |= value == Value::Win(mover);
            }
        }
        self.nodes[node].tried = self.nodes[node].children;
        self.nodes[node].proof = if is_won { Some(Value::Win(mover)) } else { self.best_of_all_proven(node, mover) };
        self.nodes[node].visits += u32::from(node == ROOT);
        self.best_score(node, mover)
    }

    /// The first player's score if the mover takes the child with the highest mean.
    fn best_score(&self, node: NodeId, mover: Player) -> f32 {
        let children = &self.nodes[self.nodes[node].tried_children()];
        for_player(mover, children.iter().map(|child| child.mean).fold(0.0, f32::max))
    }

    pub fn prove(&mut self, node: NodeId, value: Value) {
        self.nodes[node].proof = Some(value);
    }

    pub fn trail(&self) -> Trail {
        let (mut trail, mut open) = (Trail::default(), vec![(ROOT, self.nodes[ROOT].tried_children())]);
        trail.visits[0].count = self.nodes[ROOT].visits;
        while let Some((node, children)) = open.last_mut() {
            if let Some(child) = children.next() {
                trail.enter(self.step(child));
                open.push((child, self.nodes[child].tried_children()));
            } else {
                trail.leave(self.nodes[*node].visits, 2.0 * self.nodes[*node].mean.max(0.0) - 1.0);
                open.pop();
            }
        }
        trail
    }

    /// An untried child while there is one, and then the child with the highest upper bound.
    pub fn select(
        &mut self,
        node: NodeId,
        mover: Player,
        amaf: Option<&Amaf>,
        rng: &mut Rng,
        work: &mut Work,
    ) -> NodeId {
        let parent = self.nodes[node];
        let untried = parent.untried_children();
        if !untried.is_empty() {
            let killer = self.killers[mover.index()];
            work.candidates += killer.map_or(0, |_| untried.len() as u64 / 2);
            let found = killer.and_then(|step| self.nodes[untried.clone()].iter().position(|child| child.step == step));
            self.nodes.swap(untried.start, untried.start + found.unwrap_or_else(|| rng.below(untried.len())));
            self.nodes[node].tried += 1;
            return untried.start;
        }
        work.candidates += u64::from(parent.children);
        let weight = match self.is_guided() {
            true => PUCT * (parent.visits as f32).sqrt(),
            false => UCT * rough_ln(parent.visits).sqrt(),
        };
        let (mut best, mut highest) = (0, f32::MIN);
        for (index, child) in self.nodes[parent.tried_children()].iter().enumerate() {
            let bound = child.estimate(amaf) + weight * child.exploration;
            if bound > highest {
                (best, highest) = (index, bound);
            }
        }
        parent.first_child as usize + best
    }

    /// Adds a simulation's result to the nodes on its path, and carries any proof as far up as it goes.
    pub fn back_up(&mut self, path: &[(NodeId, Player)], mut first_score: f32) {
        self.nodes[ROOT].visits += 1;
        for (depth, &(id, mover)) in path.iter().enumerate().rev() {
            let (node, prior) = (&mut self.nodes[id], self.priors.get(id).copied());
            node.visits += 1;
            // A guide's rating counts as one more result.
            let weight = 1.0 / (node.visits + u32::from(prior.is_some())) as f32;
            let Some(value) = node.proof else {
                node.mean += (for_player(mover, first_score) - node.mean) * weight;
                node.exploration = prior.map_or_else(|| weight.sqrt(), |prior| prior * weight);
                continue;
            };
            node.settle(value, mover);
            let parent = depth.checked_sub(1).map_or(ROOT, |above| path[above].0);
            if self.nodes[parent].is_roll {
                continue;
            }
            if value == Value::Win(mover) {
                self.killers[mover.index()] = Some(self.nodes[id].step);
            }
            self.nodes[parent].proof =
                if value == Value::Win(mover) { Some(value) } else { self.best_of_all_proven(parent, mover) };
            if let Some(prior) = prior {
                // The most visited step is played, so a sure draw must go on competing for visits.
                self.nodes[id].exploration = if value == Value::Draw { prior * weight } else { 0.0 };
                // A refuted step does not make the position bad: the player has the others.
                first_score = self.best_score(parent, mover);
            }
        }
    }

    /// The steps from a node that is proven won to the end of the game, last first. The winner takes the shortest way
    /// in the tree, and the loser the longest.
    pub fn proof_line(&self, node: NodeId, winner: Player, position: &mut Position) -> Vec<Step> {
        let is_winner = position.turn() == winner;
        let proven = self.nodes[node].tried_children().filter(|&child| self.proof(child) == Some(Value::Win(winner)));
        let lines = proven.map(|child| {
            position.play_unchecked(self.step(child));
            let mut line = self.proof_line(child, winner, position);
            position.undo();
            line.push(self.step(child));
            line
        });
        if is_winner { lines.min_by_key(Vec::len) } else { lines.max_by_key(Vec::len) }.unwrap_or_default()
    }

    /// The value of a node with no winning child, if every child is proven.
    fn best_of_all_proven(&self, node: NodeId, mover: Player) -> Option<Value> {
        let parent = &self.nodes[node];
        if parent.tried < parent.children {
            return None;
        }
        self.nodes[parent.tried_children()].iter().try_fold(Value::Win(mover.opponent()), |best, child| {
            child.proof.map(|value| if value == Value::Draw { value } else { best })
        })
    }

    /// The step to play and the mover's expected score: a proven win, or else the best step not proven to lose.
    /// That is the most visited, or with `amaf` the one it rates highest, which may never have been tried.
    pub fn best_step(&self, mover: Player, amaf: Option<&Amaf>, rng: &mut Rng) -> (Step, f32) {
        let root = &self.nodes[ROOT];
        let rank = |node: &Node| {
            let visits = if amaf.is_some() { 0 } else { node.visits };
            (node.proof.map_or(0.5, |value| value.score_for(mover)), visits, node.estimate(amaf))
        };
        let children = &self.nodes[root.tried_children().start..root.untried_children().end];
        // Starting from a random child keeps ties among the untried from always going one way.
        let first = &children[rng.below(children.len())];
        let best = children.iter().fold(first, |best, node| if rank(node) > rank(best) { node } else { best });
        let is_unknown = best.visits == 0 && amaf.is_none() && !self.is_guided();
        (best.step, if is_unknown { 0.5 } else { best.estimate(amaf).max(0.0) })
    }
}

/// The first player's score as it is for a player, or the other way about.
fn for_player(player: Player, score: f32) -> f32 {
    if player == Player::First { score } else { 1.0 - score }
}

/// The natural logarithm to within 0.06, read off the float's bits: faster than `ln`, and alike on every platform.
fn rough_ln(count: u32) -> f32 {
    let above_one = (count.max(1) as f32).to_bits() - 1f32.to_bits();
    above_one as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

#[cfg(test)]
mod tests {
    use super::rough_ln;

    #[test]
    fn rough_ln_is_close_to_ln() {
        for count in (1..5_000).chain([1 << 20, u32::MAX]) {
            assert!((rough_ln(count) - (count as f32).ln()).abs() < 0.06, "{count}");
        }
    }
}
