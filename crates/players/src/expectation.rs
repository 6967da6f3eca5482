//! Exact values of a game of chance, by value iteration over every position that can be reached.
//!
//! Play can go round, so the values are approached from below, where an endless game is lost, and from above, where it
//! is won. If neither player gains by stalling, the two meet.

use crate::Value;
use boardwright_engine::{NoChoice, Position, Snapshots, Step};
use boardwright_rules::Player;
use boardwright_work::Context;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::ops::Range;

/// The bounds are taken to have met when they are this near, and to have come to rest when no sweep moves one further.
const MET: f64 = 1e-7;
const AT_REST: f64 = 1e-11;
/// What a position takes in memory: its entry in the table, its node and its bounds.
const NODE_BYTES: usize = 64;
const NODES_A_LOOK: usize = 4_096;

/// The value of a position with best play.
#[derive(Clone, Debug, PartialEq)]
pub struct Expected {
    /// The first player's expected score, with a draw as a half.
    pub value: f64,
    /// A move that does as well as any. It is empty at a roll, and when the game is over.
    pub steps: Vec<Step>,
    /// The value after each step or outcome of the position itself.
    pub first_steps: Vec<(Step, f64)>,
    pub positions: usize,
    /// How many positions were gone through, counting each sweep.
    pub visits: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unsolved {
    #[error("it was stopped after {0} positions")]
    Stopped(usize),
    #[error("it has more than the {0} positions that fit in memory")]
    TooLarge(usize),
    #[error("its rules look back on earlier positions, so a position alone has no value")]
    ReadsHistory,
    #[error("a counter overflows")]
    Overflow,
    #[error("a player can gain by stalling for ever; the first player's expected score is from {:.2}% to {:.2}%", 100.0 * .0[0], 100.0 * .0[1])]
    Stalls([f64; 2]),
}

#[derive(Clone, Copy)]
enum Future {
    Over(f32),
    Choice(Player),
    /// The chances of its outcomes begin here.
    Roll(u32),
}

#[derive(Default)]
struct Graph {
    indexes: FxHashMap<u64, u32>,
    /// Each with the end of its children.
    nodes: Vec<(Future, u32)>,
    children: Vec<u32>,
    chances: Vec<f64>,
}

/// Where the rules' own limit draws a game, the plies left are part of a position.
fn key(position: &Position) -> u64 {
    if position.game().rules().limit_is_written { position.history_key() } else { position.key() }
}

/// It takes no more than about `bytes`, and visits no more than `max_visits` positions.
pub fn solve_expectation(
    root: &Position,
    bytes: usize,
    max_visits: u64,
    context: &Context,
) -> Result<Expected, Unsolved> {
    if root.game().reads_history() {
        return Err(Unsolved::ReadsHistory);
    }
    let graph = Graph::explore(root, bytes, context)?;
    let (order, positions) = (graph.children_first(), graph.nodes.len());
    let (mut bounds, mut visits) = (vec![[0.0, 1.0]; positions], 0);
    loop {
        let mut moved = 0_f64;
        for &node in &order {
            let (new, old) = (graph.backed_up(node as usize, &bounds), &mut bounds[node as usize]);
            moved = moved.max(new[0] - old[0]).max(old[1] - new[1]);
            *old = new;
        }
        visits += positions as u64;
        let is_known = |node: usize| bounds[node][1] - bounds[node][0] < MET;
        match moved < AT_REST {
            _ if is_known(0) && graph.children[graph.edges(0)].iter().all(|&child| is_known(child as usize)) => break,
            true if is_known(0) => break,
            true => return Err(Unsolved::Stalls(bounds[0])),
            false if context.is_over() || visits > max_visits => return Err(Unsolved::Stopped(positions)),
            false => context.report(
                &format!("{positions} positions, whose value is from {:.4} to {:.4}", bounds[0][0], bounds[0][1]),
                0.0,
            ),
        }
    }
    let (mut position, mut steps, mut legal) = (root.clone(), Vec::new(), Vec::new());
    let after = |position: &mut Position, step: Step| {
        position.play_unchecked(step);
        let [low, high] = bounds[graph.indexes[&key(position)] as usize];
        position.undo();
        (step, (low + high) / 2.0)
    };
    position.steps_or_rolls(&mut legal);
    legal.sort_unstable();
    let first_steps = Vec::from_iter(legal.iter().map(|&step| after(&mut position, step)));
    while (steps.is_empty() || position.is_mid_move()) && position.steps(&mut legal).is_none() {
        legal.sort_unstable();
        let sign = [1.0, -1.0][position.turn().index()];
        let each = Vec::from_iter(legal.iter().map(|&step| after(&mut position, step)));
        let Some((best, _)) = each.into_iter().rev().max_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1))) else {
            break;
        };
        position.play_unchecked(best);
        steps.push(best);
    }
    Ok(Expected { value: (bounds[0][0] + bounds[0][1]) / 2.0, steps, first_steps, positions, visits })
}

impl Graph {
    /// Breadth first, so that only the frontier's states are kept.
    fn explore(root: &Position, bytes: usize, context: &Context) -> Result<Graph, Unsolved> {
        let (mut graph, mut position, rules) = (Graph::default(), root.clone(), root.game().rules());
        let (mut frontier, mut steps, mut rolls) =
            (VecDeque::from([Snapshots::of_one(root.snapshot())]), Vec::new(), Vec::new());
        let first_ply = (root.ply() + root.plies_left()).saturating_sub(rules.ply_limit);
        graph.indexes.insert(key(root), 0);
        while let Some(state) = frontier.pop_front() {
            if graph.nodes.len() % NODES_A_LOOK == 0 && context.is_over() {
                return Err(Unsolved::Stopped(graph.indexes.len()));
            }
            let edges = 4 * graph.children.len() + 8 * graph.chances.len();
            if graph.indexes.len() * NODE_BYTES + edges + frontier.len() * (48 + state.bytes_each()) > bytes {
                return Err(Unsolved::TooLarge(graph.indexes.len()));
            }
            // The default limit is no rule of the game.
            position.restart(state.get(0), if rules.limit_is_written { first_ply } else { state.get(0).ply() });
            let future = match position.steps(&mut steps) {
                None => Future::Choice(position.turn()),
                Some(NoChoice::Over(outcome)) if !outcome.is_result(rules) => return Err(Unsolved::Overflow),
                Some(NoChoice::Over(outcome)) => Future::Over(Value::from(outcome).score_for(Player::First)),
                Some(NoChoice::Roll) => {
                    position.rolls(&mut rolls);
                    steps.extend(rolls.iter().map(|roll| roll.step));
                    let chances = || rolls.iter().map(|roll| roll.chance);
                    // Most rolls are like one of the last.
                    let recent = graph.chances.len().saturating_sub(4 * rolls.len())..graph.chances.len();
                    let known = recent
                        .into_iter()
                        .find(|&first| graph.chances[first..].iter().copied().take(rolls.len()).eq(chances()));
                    Future::Roll(known.unwrap_or_else(|| {
                        graph.chances.extend(chances());
                        graph.chances.len() - rolls.len()
                    }) as u32)
                }
            };
            for &step in &steps {
                position.play_unchecked(step);
                let new = graph.indexes.len() as u32;
                let child = *graph.indexes.entry(key(&position)).or_insert(new);
                frontier.extend((child == new).then(|| Snapshots::of_one(position.snapshot())));
                graph.children.push(child);
                position.undo();
            }
            let end = u32::try_from(graph.children.len()).map_err(|_| Unsolved::TooLarge(graph.indexes.len()))?;
            graph.nodes.push((future, end));
        }
        Ok(graph)
    }

    fn edges(&self, node: usize) -> Range<usize> {
        node.checked_sub(1).map_or(0, |before| self.nodes[before].1 as usize)..self.nodes[node].1 as usize
    }

    /// The order in which a depth-first search leaves the nodes. One sweep in it settles a game that cannot go round.
    fn children_first(&self) -> Vec<u32> {
        let (mut order, mut is_seen, mut open) = (Vec::new(), vec![false; self.nodes.len()], vec![(0, self.edges(0))]);
        is_seen[0] = true;
        while let Some((node, edges)) = open.last_mut() {
            match edges.next().map(|edge| self.children[edge]) {
                Some(child) if std::mem::replace(&mut is_seen[child as usize], true) => {}
                Some(child) => open.push((child, self.edges(child as usize))),
                None => {
                    order.push(*node);
                    open.pop();
                }
            }
        }
        order
    }

    #[inline]
    fn backed_up(&self, node: usize, bounds: &[[f64; 2]]) -> [f64; 2] {
        let children = self.children[self.edges(node)].iter().map(|&child| bounds[child as usize]);
        match self.nodes[node].0 {
            Future::Over(score) => [score.into(); 2],
            Future::Choice(Player::First) => children.fold([0.0; 2], |[a, b], [low, high]| [low.max(a), high.max(b)]),
            Future::Choice(Player::Second) => children.fold([1.0; 2], |[a, b], [low, high]| [low.min(a), high.min(b)]),
            Future::Roll(first) => children
                .zip(&self.chances[first as usize..])
                .fold([0.0; 2], |[a, b], ([low, high], chance)| [a + chance * low, b + chance * high]),
        }
    }
}
