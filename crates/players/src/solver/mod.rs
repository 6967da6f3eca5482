//! The exact value of a position, from two questions: can the first player force a win, and can the second?

mod ordering;
mod search;
mod table;

use crate::{Value, Work};
use boardwright_engine::{Position, Step};
use boardwright_rules::Player;
use ordering::Ordering;
use search::{Answer, Search};
use std::sync::atomic::AtomicBool;
use table::Table;

/// The most plies that the solver looks ahead.
const MAX_DEPTH: u32 = 2_000;
/// The share of the work spent deepening ply by ply, which finds short wins in games too large to solve.
const DEEPENING_SHARE: f64 = 0.5;

/// When the solver gives up.
#[derive(Clone, Copy)]
pub struct Limit<'a> {
    /// In the estimated nanoseconds of [`Work::price`].
    pub work: f64,
    /// Set from another thread to stop at once.
    pub stop: &'a AtomicBool,
}

/// What the solver proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// The result of perfect play, with a game that reaches the ply limit counted as a draw. `None` if not proved.
    pub value: Option<Value>,
    /// A step that keeps a win or a draw for the side to move.
    pub step: Option<Step>,
    /// The length of a forced win against the best defence, where that is known.
    pub win_in: Option<u32>,
    /// Neither player can force a win in this many plies.
    pub no_win_within: u32,
    pub work: Work,
}

/// A solver for one game. What it learns in one position it keeps for the next.
pub struct Solver {
    table: Table,
    ordering: Ordering,
}

impl Solver {
    /// A solver for the game of `position`, whose table takes no more than about `table_bytes`.
    pub fn new(position: &Position, table_bytes: usize) -> Solver {
        Solver { table: Table::new(table_bytes), ordering: Ordering::new(&position.game().rules().board) }
    }

    /// Proves what it can within the limit. The position is left as it was found.
    pub fn solve(&mut self, position: &mut Position, limit: Limit) -> Solution {
        if let Some(outcome) = position.outcome() {
            return Solution { value: Some(outcome.into()), win_in: outcome.winner.map(|_| 0), ..Solution::default() };
        }
        let plies_left = position.plies_left();
        let full_depth = plies_left.min(MAX_DEPTH);
        let mut search = Search::new(position, &mut self.table, &mut self.ordering, limit.stop);
        let mut progress = Progress { contenders: Player::BOTH.to_vec(), plies_left, solution: Solution::default() };

        search.allow(limit.work * DEEPENING_SHARE);
        for depth in 1..=full_depth {
            if progress.ask(&mut search, depth).is_none() || progress.solution.value.is_some() {
                break;
            }
        }
        if progress.solution.value.is_none() {
            search.allow(limit.work);
            progress.ask(&mut search, full_depth);
        }
        Solution { work: search.work(), ..progress.solution }
    }
}

/// What is known so far about one position.
struct Progress {
    /// The players who may yet have a forced win.
    contenders: Vec<Player>,
    plies_left: u32,
    solution: Solution,
}

impl Progress {
    /// Asks whether either contender can win within `depth` plies. `None` if the work ran out.
    fn ask(&mut self, search: &mut Search, depth: u32) -> Option<()> {
        let mover = search.mover();
        for attacker in self.contenders.clone() {
            let (answer, step) = search.can_win(attacker, depth)?;
            if answer == Answer::Yes {
                self.solution.value = Some(Value::Win(attacker));
                self.solution.step = step.filter(|_| attacker == mover);
                self.solution.win_in = (depth == self.solution.no_win_within + 1).then_some(depth);
                return Some(());
            }
            if answer == Answer::Never || depth == self.plies_left {
                self.contenders.retain(|&player| player != attacker);
                if attacker != mover {
                    self.solution.step = step;
                }
            }
        }
        self.solution.no_win_within = depth;
        self.solution.value = self.contenders.is_empty().then_some(Value::Draw);
        Some(())
    }
}
