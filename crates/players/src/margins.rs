//! The exact final margin of a game that counts points.

use crate::Solved;
use crate::alphabeta::{Table, for_mover};
use boardwright_engine::{Outcome, Position, Reason, Step};
use boardwright_rules::Verdict;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Margins are searched in hundredths of a point.
const SCALE: f64 = 100.0;
/// A win by an ending that ignores the score beats any margin.
const OUTRIGHT: i32 = 1 << 30;
/// The search gives up on a line of this many steps, so that it fits a thread's stack.
const MAX_HEIGHT: usize = 1_500;
/// Ordering steps and using the table pay only with at least this many steps of the game to come.
const MIN_DRAFT: usize = 6;

/// Steps, each with its place in the order of trying.
type Ranked = Vec<(usize, Step)>;

/// It also solves games without points, though not as well as [`Solver`](crate::Solver) does long ones.
pub struct MarginSolver<'a> {
    table: Table,
    stop: &'a AtomicBool,
    /// Counts the positions visited, where another thread can show it.
    nodes: &'a AtomicU64,
    /// The count of nodes at which it gives up.
    last_node: u64,
    /// The height at which the last line to finish ended, which says how much of the game is left.
    end_height: usize,
    /// Spare lists, kept to save allocating.
    lists: Vec<(Vec<Step>, Ranked)>,
    replies: Vec<Step>,
    /// Cleared once a line runs into the limit of plies, which keys do not record.
    uses_table: bool,
}

impl<'a> MarginSolver<'a> {
    pub fn new(table_bytes: usize, stop: &'a AtomicBool, nodes: &'a AtomicU64) -> Self {
        let (lists, replies) = Default::default();
        MarginSolver {
            table: Table::new(table_bytes),
            stop,
            nodes,
            last_node: u64::MAX,
            end_height: MAX_HEIGHT,
            lists,
            replies,
            uses_table: true,
        }
    }

    /// `None` if it was stopped, or the game can run too long to search.
    pub fn solve(&mut self, position: &mut Position) -> Option<Solved> {
        self.solve_within(position, 0.0, u64::MAX)
    }

    /// Gives up after so many nodes. It needs fewer the nearer the guess is to the margin.
    pub fn solve_within(&mut self, position: &mut Position, guess: f64, nodes: u64) -> Option<Solved> {
        self.last_node = self.nodes.load(Relaxed).saturating_add(nodes);
        let guess = ((guess * SCALE) as i32).clamp(-OUTRIGHT, OUTRIGHT);
        self.uses_table &= !position.game().reads_history();
        // Each null-window search moves one bound to a score that it proved.
        let (mut lower, mut upper, mut guess, mut step) = (-OUTRIGHT - 1, OUTRIGHT + 1, guess, None);
        while lower < upper {
            let beta = if guess == lower { guess + 1 } else { guess };
            let (score, best) = self.search(position, [beta - 1, beta], 0)?;
            if score >= beta {
                (lower, step) = (score, best)
            } else {
                upper = score
            }
            guess = score;
        }
        let winner = [Some(position.turn().opponent()), None, Some(position.turn())][(lower.signum() + 1) as usize];
        let margin = (lower.abs() < OUTRIGHT).then(|| f64::from(lower) / SCALE);
        Some(Solved { winner, margin, steps: step.into_iter().collect(), win_in: None })
    }

    fn search(&mut self, position: &mut Position, window: [i32; 2], height: usize) -> Option<(i32, Option<Step>)> {
        let nodes = self.nodes.load(Relaxed) + 1;
        self.nodes.store(nodes, Relaxed);
        if height == MAX_HEIGHT || nodes > self.last_node || self.stop.load(Relaxed) {
            return None;
        }
        let (mut steps, mut ranked) = self.lists.pop().unwrap_or_default();
        let found = match position.steps(&mut steps) {
            Some(outcome) => {
                self.end_height = height.max(self.end_height.min(height + MIN_DRAFT) - 1);
                self.uses_table &= outcome.reason != Reason::PlyLimit;
                Some((final_score(position, outcome), None))
            }
            None => self.branch(position, &steps, &mut ranked, window, height),
        };
        self.lists.push((steps, ranked));
        found
    }

    fn branch(
        &mut self,
        position: &mut Position,
        steps: &[Step],
        ranked: &mut Ranked,
        window: [i32; 2],
        height: usize,
    ) -> Option<(i32, Option<Step>)> {
        let draft = self.end_height.saturating_sub(height);
        let key = (self.uses_table && draft >= MIN_DRAFT).then(|| position.key());
        let known = key.and_then(|key| self.table.get(key));
        if let Some(score) = known.and_then(|entry| entry.settles(window)).filter(|_| height > 0) {
            return Some((score, None));
        }
        ranked.clear();
        ranked.extend(steps.iter().map(|&step| (0, step)));
        if draft >= MIN_DRAFT - 1 && steps.len() > 1 {
            let favourite = known.and_then(|entry| entry.step);
            ranked
                .iter_mut()
                .filter(|(_, step)| Some(*step) != favourite)
                .for_each(|(rank, step)| *rank = self.rank(position, *step));
            ranked.sort_unstable();
        }
        let (mover, mut best) = (position.turn(), (-OUTRIGHT - 1, None));
        for &(_, step) in ranked.iter() {
            position.play_unchecked(step);
            let score =
                for_mover(mover, position.turn(), window, |window| Some(self.search(position, window, height + 1)?.0));
            position.undo();
            if score? > best.0 {
                best = (score?, Some(step));
            }
            if best.0 >= window[1] {
                break;
            }
        }
        if let Some(key) = key.filter(|_| self.uses_table) {
            self.table.put(key, draft as u32, window, best.0, best.1);
        }
        Some(best)
    }

    /// Fastest first: a step that leaves the opponent few replies has a small tree, and is often best.
    fn rank(&mut self, position: &mut Position, step: Step) -> usize {
        let mover = position.turn();
        position.play_unchecked(step);
        position.steps(&mut self.replies);
        let rank = if position.turn() == mover { 1 } else { 2 + self.replies.len() };
        position.undo();
        rank
    }
}

fn final_score(position: &mut Position, outcome: Outcome) -> i32 {
    let Some(winner) = outcome.winner else { return 0 };
    let endings = &position.game().rules().turn(position.turn()).endings;
    let is_by_score = endings
        .iter()
        .any(|ending| outcome.reason == Reason::Ending(ending.name) && ending.verdict == Verdict::ByScore);
    let margin = position
        .margin()
        .filter(|_| is_by_score)
        .map(|margin| (margin.abs() * SCALE).round().clamp(1.0, f64::from(OUTRIGHT - 1)) as i32);
    if winner == position.turn() { margin.unwrap_or(OUTRIGHT) } else { -margin.unwrap_or(OUTRIGHT) }
}
