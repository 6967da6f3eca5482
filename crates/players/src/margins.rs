//! The exact final margin of a game that counts points.

use crate::alphabeta::{Table, for_mover};
use crate::lookout::Lookout;
use crate::{Busy, Solved};
use boardwright_engine::{NoChoice, Outcome, Position, Reason, Rng, Step};
use boardwright_rules::{Player, Square, Verdict};
use boardwright_work::Context;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A win by an ending that ignores the score beats any margin.
const OUTRIGHT: f64 = f64::MAX;
/// The search gives up on a line of this many steps, so that it fits a thread's stack.
const MAX_HEIGHT: usize = 1_500;
/// Ordering steps and using the table pay only with at least this many steps of the game to come.
const MIN_DRAFT: usize = 7;
/// Ordering by history alone pays with this many.
const HISTORY_DRAFT: usize = 4;
/// Threads keep out of each other's way only with this many steps to come.
const SHARED_DRAFT: usize = 11;
/// So many parts of the table for each thread but the first make it rare that one waits for another.
const PARTS_A_HELPER: usize = 256;
/// What one more reply counts against a step, where its history counts for up to 512.
const RANKS_A_REPLY: i32 = 128;
const NODES_BETWEEN_REPORTS: u64 = 1 << 18;

/// Steps, each with its place in the order of trying.
type Ranked = Vec<(i32, Step)>;
/// A score for the player to move, and the step that gets it.
type Scored = (f64, Option<Step>);

/// What the threads of one solver have in common.
struct Shared {
    tables: Vec<Mutex<Table<f64>>>,
    busy: Option<Busy>,
    /// Some line has reached the limit of plies, so any entry of the table may rest on it.
    has_met_limit: AtomicBool,
}

impl Shared {
    fn table(&self, key: u64) -> MutexGuard<'_, Table<f64>> {
        self.tables[key as u32 as usize % self.tables.len()].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// It also solves games without points, though not as well as [`Solver`](crate::Solver) does long ones.
pub struct MarginSolver<'a> {
    shared: Arc<Shared>,
    threads: usize,
    context: &'a Context,
    /// For each square, how often a step to it has been enough, lately.
    history: Box<[i32; 1 << Square::BITS]>,
    lookout: Lookout<'a>,
    /// The positions visited so far.
    pub nodes: u64,
    /// Hears of that count now and then.
    pub(crate) report: &'a (dyn Fn(u64) + Sync),
    /// The count of nodes at which it gives up.
    last_node: u64,
    /// The height at which the last line to finish ended, which says how much of the game is left.
    end_height: usize,
    /// Spare lists, kept to save allocating.
    lists: Vec<(Vec<Step>, Ranked)>,
    replies: Vec<Step>,
    /// Who is supposed to win a game that reaches the limit of plies. `None` makes it a draw.
    winner_at_limit: Option<Player>,
}

impl<'a> MarginSolver<'a> {
    pub fn new(table_bytes: usize, context: &'a Context) -> Self {
        MarginSolver::on_threads(table_bytes, 1, context)
    }

    /// With several threads the margin is the same, but the step and the count of nodes may differ from run to run.
    pub fn on_threads(table_bytes: usize, threads: usize, context: &'a Context) -> Self {
        let parts = 1 + PARTS_A_HELPER * (threads - 1);
        let tables = (0..parts).map(|_| Mutex::new(Table::new(table_bytes / parts))).collect();
        let shared = Shared { tables, busy: (threads > 1).then(Busy::new), has_met_limit: false.into() };
        MarginSolver { threads, ..MarginSolver::sharing(shared.into(), context) }
    }

    fn sharing(shared: Arc<Shared>, context: &'a Context) -> Self {
        let (lists, replies) = Default::default();
        MarginSolver {
            shared,
            threads: 1,
            context,
            history: Box::new([0; _]),
            lookout: Lookout::new(context, 0),
            nodes: 0,
            report: &|_| {},
            last_node: u64::MAX,
            end_height: MAX_HEIGHT,
            lists,
            replies,
            winner_at_limit: None,
        }
    }

    /// `None` if it was stopped, a counter overflowed, or the margin depends on games too long to search.
    pub fn solve(&mut self, position: &mut Position) -> Option<Solved> {
        self.solve_within(position, 0.0, u64::MAX)
    }

    /// Gives up after so many nodes. It needs fewer the nearer the guess is to the margin.
    pub fn solve_within(&mut self, position: &mut Position, guess: f64, nodes: u64) -> Option<Solved> {
        self.last_node = self.nodes.saturating_add(nodes);
        // Each null-window search moves one bound to a score that it proved.
        let (mut lower, mut upper, mut score, mut step) = (f64::NEG_INFINITY, f64::INFINITY, guess, None);
        while lower < upper {
            let beta = if score == lower { score.next_up() } else { score };
            let best;
            (score, best) = self.test(position, beta, None)?;
            if score >= beta { (lower, step) = (score, best) } else { upper = score }
        }
        let mut rests_on_limit = false;
        if self.shared.has_met_limit.load(Relaxed) {
            match self.holds_without_limit(position, score) {
                Some(safe_step) => step = safe_step,
                None if position.game().rules().limit_is_written => rests_on_limit = true,
                None => return None,
            }
        }
        let winner = (score != 0.0).then(|| if score > 0.0 { position.turn() } else { position.turn().opponent() });
        let margin = (score.abs() < OUTRIGHT).then_some(winner.map_or(0.0, |_| score));
        Some(Solved { winner, margin, steps: step.into_iter().collect(), win_in: None, rests_on_limit })
    }

    /// `Some`, with a step that keeps the score, if it stands whoever would win the games that reach the limit.
    fn holds_without_limit(&mut self, position: &mut Position, score: f64) -> Option<Option<Step>> {
        let mover = position.turn();
        let (at_worst, step) = self.test(position, score, Some(mover.opponent()))?;
        (at_worst >= score && self.test(position, score.next_up(), Some(mover))?.0 <= score).then_some(step)
    }

    /// A lower bound on the score if that is at least `beta`, and otherwise an upper bound.
    fn test(&mut self, position: &mut Position, beta: f64, winner_at_limit: Option<Player>) -> Option<Scored> {
        self.winner_at_limit = winner_at_limit;
        let window = [beta.next_down(), beta];
        if self.threads == 1 || self.nodes < NODES_BETWEEN_REPORTS / 16 {
            return self.search(position, window, 0);
        }
        let (shared, root, end_height) = (self.shared.clone(), position.clone(), self.end_height);
        let help = |context: &Context| {
            let mut helper =
                MarginSolver { winner_at_limit, end_height, ..MarginSolver::sharing(shared.clone(), context) };
            helper.search(&mut root.clone(), window, 0);
            helper.nodes
        };
        let (found, helped) = Busy::race(self.threads, self.context, |_| self.search(position, window, 0), help);
        self.nodes += helped.into_iter().sum::<u64>();
        found
    }

    /// A margin can depend on how many plies are left, and on what the limit is taken for.
    fn key(&self, position: &Position) -> u64 {
        let assumed_winner = self.winner_at_limit.map_or(2, Player::index) as u64;
        position.key() ^ Rng::new(u64::from(position.plies_left()) << 2 | assumed_winner).next_u64()
    }

    fn search(&mut self, position: &mut Position, window: [f64; 2], height: usize) -> Option<Scored> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_REPORTS) {
            (self.report)(self.nodes);
        }
        if height == MAX_HEIGHT || self.nodes > self.last_node || self.lookout.is_over() {
            return None;
        }
        let (mut steps, mut ranked) = self.lists.pop().unwrap_or_default();
        let found = match position.steps(&mut steps).map(NoChoice::without_chance) {
            Some(Outcome { reason: Reason::Overflow(_), .. }) => None,
            Some(mut outcome) => {
                self.end_height = height.max(self.end_height.min(height + MIN_DRAFT) - 1);
                if outcome.reason == Reason::PlyLimit {
                    outcome.winner = self.winner_at_limit;
                    self.shared.has_met_limit.store(true, Relaxed);
                }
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
        window: [f64; 2],
        height: usize,
    ) -> Option<Scored> {
        let draft = self.end_height.saturating_sub(height);
        // Where lines run on to the limit, the last to finish says little about the next.
        let uses_table =
            (draft >= MIN_DRAFT || self.shared.has_met_limit.load(Relaxed)) && !position.game().reads_history();
        let key = uses_table.then(|| self.key(position));
        let known = key.and_then(|key| self.shared.table(key).get(key));
        if let Some(score) = known.and_then(|entry| entry.cutoff(window)).filter(|_| height > 0) {
            return Some((score, None));
        }
        ranked.clear();
        ranked.extend(steps.iter().map(|&step| (-self.history[slot(step)] >> 4, step)));
        if draft >= MIN_DRAFT - 1 && steps.len() > 1 {
            let hash_step = known.and_then(|entry| entry.step);
            for (rank, step) in ranked.iter_mut() {
                *rank = if Some(*step) == hash_step {
                    i32::MIN
                } else {
                    *rank + RANKS_A_REPLY * self.replies(position, *step)
                };
            }
        }
        if draft >= HISTORY_DRAFT {
            ranked.sort_unstable();
        }
        let (mover, mut best, mut index) = (position.turn(), (f64::NEG_INFINITY, None), 0);
        while let Some(&(_, step)) = ranked.get(index) {
            index += 1;
            position.play_unchecked(step);
            let busy = self.shared.busy.as_ref().filter(|_| draft >= SHARED_DRAFT).map(|busy| (busy, position.key()));
            if busy.is_some_and(|(busy, key)| (2..=steps.len()).contains(&index) && busy.has(key)) {
                position.undo();
                ranked.push((0, step));
                continue;
            }
            let entered = busy.inspect(|(busy, key)| busy.enter(*key)).map(|(_, key)| key);
            let score =
                for_mover(mover, position.turn(), window, |window| Some(self.search(position, window, height + 1)?.0));
            self.shared.busy.iter().zip(entered).for_each(|(busy, key)| busy.leave(key));
            position.undo();
            if score? > best.0 {
                best = (score?, Some(step));
            }
            if best.0 >= window[1] {
                for (place, &(_, tried)) in
                    ranked[..index].iter().enumerate().filter(|_| index > 1 && draft >= HISTORY_DRAFT)
                {
                    let count = &mut self.history[slot(tried)];
                    *count += if place + 1 == index { 64 } else { -64 } - *count / 128;
                }
                break;
            }
        }
        if let Some(key) = key {
            self.shared.table(key).put(key, draft as u32, window, best.0, best.1);
        }
        Some(best)
    }

    /// Fastest first: a step that leaves the opponent few replies has a small tree, and is often best.
    fn replies(&mut self, position: &mut Position, step: Step) -> i32 {
        if self.lookout.is_over() {
            return 0;
        }
        let mover = position.turn();
        position.play_unchecked(step);
        position.steps(&mut self.replies);
        let rank = if position.turn() == mover { 1 } else { 2 + self.replies.len().min(1 << 16) as i32 };
        position.undo();
        rank
    }
}

fn slot(step: Step) -> usize {
    step.bits() as usize % (1 << Square::BITS)
}

/// For the player to move.
fn final_score(position: &Position, outcome: Outcome) -> f64 {
    let Some(winner) = outcome.winner else { return 0.0 };
    let mut endings = position.game().rules().turns.iter().flat_map(|turn| &turn.endings);
    let ending = endings.find(|ending| outcome.reason == Reason::Ending(ending.name));
    let margin = ending.filter(|ending| ending.verdict == Verdict::ByScore).and_then(|_| position.margin());
    let size = margin.map_or(OUTRIGHT, f64::abs);
    if winner == position.turn() { size } else { -size }
}
