//! Solving a position to the end, by whichever solver suits the game.

use crate::margins::MarginSolver;
use crate::{Limit, Solver, Value};
use boardwright_engine::{Position, Step};
use boardwright_rules::Player;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

/// The work, in estimated nanoseconds, of the first try at a result. Each later try has twice as much.
const FIRST_WORK: f64 = 2e7;

/// How far a solver has come, for another thread to show.
#[derive(Default)]
pub struct Progress {
    pub nodes: AtomicU64,
    no_win_within: AtomicU32,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} positions searched", self.nodes.load(Relaxed))?;
        match self.no_win_within.load(Relaxed) {
            0 => Ok(()),
            plies => write!(f, "; neither player can force a win within {plies} plies"),
        }
    }
}

/// What perfect play comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Solved {
    pub winner: Option<Player>,
    /// The final margin for the player to move, in a game that is decided by points.
    pub margin: Option<f64>,
    /// A move that does as well as any. Empty if the game is over.
    pub steps: Vec<Step>,
    /// The length of the shortest forced win, where that is known.
    pub win_in: Option<u32>,
}

/// `None` if it was stopped, or if the game can run too long to search. The position is left as it was found.
pub fn solve(position: &mut Position, table_bytes: usize, stop: &AtomicBool, progress: &Progress) -> Option<Solved> {
    if position.game().rules().scoring.is_some() {
        let mut solver = MarginSolver::new(table_bytes, stop, &progress.nodes);
        whole_move(position, &mut |position| solver.solve(position))
    } else {
        let mut solver = Solver::new(position, table_bytes);
        whole_move(position, &mut |position| solve_result(&mut solver, position, stop, progress))
    }
}

/// Solves again after each step until the move is finished.
fn whole_move(position: &mut Position, solve_step: &mut dyn FnMut(&mut Position) -> Option<Solved>) -> Option<Solved> {
    let mut solved = solve_step(position)?;
    let Some(&step) = solved.steps.first() else { return Some(solved) };
    position.play_unchecked(step);
    let rest =
        if position.is_mid_move() { whole_move(position, solve_step).map(|rest| rest.steps) } else { Some(Vec::new()) };
    position.undo();
    solved.steps.extend(rest?);
    Some(solved)
}

fn solve_result(
    solver: &mut Solver,
    position: &mut Position,
    stop: &AtomicBool,
    progress: &Progress,
) -> Option<Solved> {
    let (cost, mut work, mut legal) = (position.game().cost(), FIRST_WORK, Vec::new());
    position.steps(&mut legal);
    loop {
        let solution = solver.solve(position, Limit { work, stop });
        progress.nodes.fetch_add(solution.work.plays + 1, Relaxed);
        progress.no_win_within.fetch_max(solution.no_win_within, Relaxed);
        if let Some(value) = solution.value {
            let winner = if let Value::Win(winner) = value { Some(winner) } else { None };
            let steps = solution.step.or(legal.first().copied()).into_iter().collect();
            return Some(Solved { winner, margin: None, steps, win_in: solution.win_in });
        }
        // A solver that gives up with work to spare has met a limit that more work will not lift.
        if solution.work.price(&cost) < work {
            return None;
        }
        work *= 2.0;
    }
}
