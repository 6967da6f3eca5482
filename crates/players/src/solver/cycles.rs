//! Retrograde analysis, which proves wins and draws even where play can go round for ever.

use crate::Work;
use boardwright_engine::{NoChoice, Position, Snapshots, Step};
use boardwright_rules::Player;
use std::collections::{HashMap, VecDeque};

/// What a position and a step take in memory, besides the position's snapshot.
const NODE_BYTES: usize = 96;
const EDGE_BYTES: usize = 8;
const ROOT: usize = 0;

/// The positions that can be reached from one, each once.
pub struct Graph {
    nodes: Vec<Node>,
    /// The root's steps, and where each leads.
    first_steps: Vec<(Step, usize)>,
}

struct Node {
    future: Future,
    /// One for each step that leads here.
    parents: Vec<u32>,
}

#[derive(Clone, Copy)]
enum Future {
    Over { winner: Option<Player> },
    Choice { mover: Player, steps: usize },
    Unknown,
}

impl Graph {
    /// Explores breadth first, as far as `bytes` hold. `None` if `go_on` refuses. The rules must not read their history.
    pub fn explore(root: &Position, bytes: usize, work: &mut Work, go_on: impl Fn(&Work) -> bool) -> Option<Graph> {
        let unknown = || Node { future: Future::Unknown, parents: Vec::new() };
        let mut graph = Graph { nodes: vec![unknown()], first_steps: Vec::new() };
        let (mut position, mut snapshots, mut steps) = (root.clone(), Snapshots::new(root.game()), Vec::new());
        snapshots.push(root.snapshot());
        let mut indexes = HashMap::from([(root.key(), ROOT)]);
        let (mut next, mut edges, node_bytes) = (ROOT, 0, NODE_BYTES + snapshots.bytes_each());
        while next < graph.nodes.len() && graph.nodes.len() * node_bytes + edges * EDGE_BYTES < bytes {
            if !go_on(work) {
                return None;
            }
            position.load(snapshots.get(next));
            graph.nodes[next].future = match position.steps(&mut steps).map(NoChoice::without_chance) {
                None => Future::Choice { mover: position.turn(), steps: steps.len() },
                Some(outcome) if outcome.is_result(root.game().rules()) => Future::Over { winner: outcome.winner },
                Some(_) => Future::Unknown,
            };
            for &step in &steps {
                position.play_unchecked(step);
                let child = *indexes.entry(position.key()).or_insert_with(|| {
                    snapshots.push(position.snapshot());
                    graph.nodes.push(unknown());
                    graph.nodes.len() - 1
                });
                position.undo();
                graph.nodes[child].parents.push(next as u32);
                graph.first_steps.extend((next == ROOT).then_some((step, child)));
            }
            *work += Work { listings: 1, plays: steps.len() as u64, probes: steps.len() as u64, ..Work::default() };
            (next, edges) = (next + 1, edges + steps.len());
        }
        Some(graph)
    }

    /// A first step after which the attacker can never force a win, if the attacker cannot force one at the root.
    pub fn defence(&self, attacker: Player) -> Option<Step> {
        let lengths = self.wins(attacker, true);
        let is_safe = |node: usize| lengths[node].is_none();
        self.first_steps.iter().find(|&&(_, child)| is_safe(ROOT) && is_safe(child)).map(|&(step, _)| step)
    }

    /// The fewest steps in which the attacker is known to win, and a first step that makes them fewer.
    pub fn attack(&self, attacker: Player) -> Option<(u32, Step)> {
        let lengths = self.wins(attacker, false);
        let length = lengths[ROOT]?;
        self.first_steps
            .iter()
            .find(|&&(_, child)| lengths[child] == length.checked_sub(1))
            .map(|&(step, _)| (length, step))
    }

    /// Works back from the ends, and gives the steps of each position's win.
    fn wins(&self, attacker: Player, is_unknown_won: bool) -> Vec<Option<u32>> {
        // For each position, how many more of its steps must be found to win.
        let needed = |node: &Node| match node.future {
            Future::Over { winner } => usize::from(winner != Some(attacker)),
            Future::Choice { mover, .. } if mover == attacker => 1,
            Future::Choice { steps, .. } => steps,
            Future::Unknown => usize::from(!is_unknown_won),
        };
        let mut needed: Vec<usize> = self.nodes.iter().map(needed).collect();
        let mut won = VecDeque::from_iter((0..needed.len()).filter(|&node| needed[node] == 0).map(|node| (node, 0)));
        let mut lengths = vec![None; needed.len()];
        while let Some((node, length)) = won.pop_front() {
            lengths[node] = Some(length);
            for parent in self.nodes[node].parents.iter().map(|&parent| parent as usize) {
                won.extend((needed[parent] == 1).then_some((parent, length + 1)));
                needed[parent] = needed[parent].saturating_sub(1);
            }
        }
        lengths
    }
}
