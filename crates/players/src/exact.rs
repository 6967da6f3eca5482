//! Solving a position to the end, by whichever solver suits the game.

use crate::margins::MarginSolver;
use crate::{Solution, Solver};
use boardwright_engine::{Position, Step};
use boardwright_rules::{Player, Rules};
use boardwright_work::Context;

/// The work, in estimated nanoseconds, of the first try at a result. Each later try has twice as much.
const FIRST_WORK: f64 = 2e7;
/// A [`Prover`] joins in from the try that has this much, and gets so many times as much.
const PROVER_WORK: (f64, f64) = (1e8, 12.0);

/// A solver for large games, which takes turns with the plain one.
pub trait Prover: Send {
    /// As [`Solver::solve`], in a game that is not over.
    fn prove(&mut self, position: &mut Position, work: f64, context: &Context) -> Solution;
}

/// What solving may use.
pub struct Means<'a> {
    pub table_bytes: usize,
    pub threads: usize,
    pub prover: Option<&'a mut dyn Prover>,
}

/// What an attempt to solve a position came to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attempt {
    /// `None` if the context ended it, a counter overflowed, or the answer depends on games too long to search.
    pub solved: Option<Solved>,
    pub nodes: u64,
    no_win_within: u32,
    /// In a game of points whose margin could not be found.
    winner: Option<Player>,
}

impl Attempt {
    /// How much has been searched, and what that has proved.
    pub fn describe(&self, rules: &Rules) -> String {
        let proved = match (self.winner, self.no_win_within) {
            (Some(winner), _) => format!("; the {winner} player can force a win, by a margin that is not proved"),
            (None, 0) => String::new(),
            (None, plies) if rules.turns.len() == 1 => format!("; there is no solution within {plies} plies"),
            (None, plies) => format!("; neither player can force a win within {plies} plies"),
        };
        format!("{} positions searched{proved}", self.nodes)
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
    /// The proof counts the rules' own `limit` as a draw.
    pub rests_on_limit: bool,
}

/// On one thread, with no prover.
pub fn solve(position: &mut Position, table_bytes: usize, context: &Context) -> Attempt {
    solve_by(position, Means { table_bytes, threads: 1, prover: None }, context)
}

/// Tells the context now and then what it has proved. The position is left as it was found.
pub fn solve_by(
    position: &mut Position,
    Means { table_bytes, threads, mut prover }: Means,
    context: &Context,
) -> Attempt {
    let (game, mut attempt) = (position.game().clone(), Attempt::default());
    let is_scored = game.rules().scoring.is_some();
    if is_scored {
        let report = |nodes| context.report(&Attempt { nodes, ..Attempt::default() }.describe(game.rules()), 0.0);
        let mut solver = MarginSolver::on_threads(table_bytes, threads, context);
        solver.report = &report;
        attempt.solved = whole_move(position, &mut |position| solver.solve(position));
        attempt.nodes = solver.nodes;
        if attempt.solved.is_some() || context.is_over() {
            return attempt;
        }
    }
    let mut solver = Solver::new(position, table_bytes);
    match whole_move(position, &mut |position| solve_result(&mut solver, &mut prover, position, context, &mut attempt))
    {
        Some(Solved { winner: winner @ Some(_), .. }) if is_scored => Attempt { winner, ..attempt },
        solved => {
            Attempt { solved: solved.map(|solved| Solved { margin: is_scored.then_some(0.0), ..solved }), ..attempt }
        }
    }
}

/// Solves again after each step until the move is finished.
fn whole_move(position: &mut Position, solve_step: &mut dyn FnMut(&mut Position) -> Option<Solved>) -> Option<Solved> {
    let mut solved = solve_step(position)?;
    let Some(&step) = solved.steps.first() else { return Some(solved) };
    position.play_unchecked(step);
    let rest = position.is_mid_move().then(|| whole_move(position, solve_step));
    position.undo();
    if let Some(rest) = rest {
        let Solved { steps, rests_on_limit, .. } = rest?;
        solved.steps.extend(steps);
        solved.rests_on_limit |= rests_on_limit;
    }
    Some(solved)
}

fn solve_result(
    solver: &mut Solver,
    prover: &mut Option<&mut dyn Prover>,
    position: &mut Position,
    context: &Context,
    attempt: &mut Attempt,
) -> Option<Solved> {
    let (cost, mut work, mut legal) = (position.game().cost(), FIRST_WORK, Vec::new());
    position.steps(&mut legal);
    loop {
        let mut solution = solver.solve(position, work, context);
        attempt.nodes += solution.work.plays + 1;
        attempt.no_win_within = attempt.no_win_within.max(solution.no_win_within);
        if let Some(prover) = prover.as_mut().filter(|_| solution.value.is_none() && work >= PROVER_WORK.0) {
            let Solution { value, step, work, .. } = prover.prove(position, PROVER_WORK.1 * work, context);
            (solution.value, solution.step, attempt.nodes) = (value, step, attempt.nodes + work.plays);
        }
        if let Some(value) = solution.value {
            let steps = solution.step.or(legal.first().copied()).into_iter().collect();
            let Solution { win_in, rests_on_limit, .. } = solution;
            return Some(Solved { winner: value.winner(), margin: None, steps, win_in, rests_on_limit });
        }
        // A solver that gives up with work to spare has met a limit that more work will not lift.
        if solution.work.price(&cost) < work || context.is_over() {
            return None;
        }
        context.report(&attempt.describe(position.game().rules()), 0.0);
        work *= 2.0;
    }
}
