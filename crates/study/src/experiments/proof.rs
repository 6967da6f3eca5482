//! What the solvers can prove within their shares of the budget.

use crate::effort::Stage;
use crate::lab::Lab;
use boardwright_engine::{Position, Step};
use boardwright_players::{Expected, Prover, Solution, Solver, Value, solve_expectation};
use boardwright_records::Winner;
use boardwright_strong::GuidedProver;
use serde::{Deserialize, Serialize};

const MAX_TABLE_BYTES: usize = 128 << 20;
/// The solver fills about one byte of its table in this many nanoseconds.
const WORK_PER_BYTE: f64 = 50.0;
/// The nanoseconds for each byte that the solver of chance fills, and for each position in one of its sweeps.
const EXPECTATION_WORK: (f64, f64) = (40.0, 30.0);
/// The guided prover tries the start only if this share of its work solves a game from a third of the way through.
const PROBE_SHARE: f64 = 0.02;
/// Few games pass that test, and a proof is worth more than anything else, so its last try may take this many times
/// its share.
const LAST_TRY: f64 = 2.0;

/// The details of what was proved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    /// A first move that keeps the solved result, unless that is a loss for the side to move.
    #[serde(rename = "move")]
    pub best_move: Option<String>,
    /// The plies that a forced win takes against the best defence, if known.
    pub win_in: Option<u32>,
    /// Neither player can force a win within this many plies.
    pub no_win_within: u32,
    /// The positions that the solver looked at.
    pub nodes: u64,
    /// The rules have a `limit`, at which they draw a game. The default limit only stops it.
    #[serde(default)]
    pub limit_is_written: bool,
    /// The solved result counts that limit as a draw.
    #[serde(default)]
    pub rests_on_limit: bool,
    /// So does the result after some first move.
    #[serde(default)]
    pub openings_rest_on_limit: bool,
    /// The winner wins by copying.
    #[serde(default)]
    pub by_copying: bool,
    /// The error of a counter that overflowed. Such a study proves and measures nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overflow: Option<String>,
}

/// The plain solver, and one that a trained player guides, with what they have proved.
pub struct Provers {
    pub winner: Option<Winner>,
    pub proof: Proof,
    /// In place of a winner, where chance has a part.
    pub expected: Option<Expected>,
    plain: Solver,
    guided: GuidedProver,
    /// What the last try at the start took.
    work: f64,
}

/// A solver for so much work.
pub fn solver(lab: &Lab, work: f64) -> Solver {
    Solver::new(lab.start, ((work / WORK_PER_BYTE) as usize).min(MAX_TABLE_BYTES))
}

fn expectation(lab: &Lab, work: f64) -> Option<Expected> {
    let bytes = ((work / EXPECTATION_WORK.0) as usize).min(2 * MAX_TABLE_BYTES);
    let found = solve_expectation(lab.start, bytes, (work / EXPECTATION_WORK.1) as u64, &lab.context.quietly()).ok();
    lab.spend(Stage::Solving, found.as_ref().map_or(work, |found| found.visits as f64 * EXPECTATION_WORK.1));
    found
}

impl Provers {
    /// Gives the plain solver its try.
    pub fn new(lab: &Lab) -> Provers {
        let work =
            lab.budget.of(Stage::Solving) + if lab.is_puzzle() { lab.budget.of(Stage::Training) / 2.0 } else { 0.0 };
        let proof = Proof { limit_is_written: lab.rules().limit_is_written, ..Proof::default() };
        let mut provers = Provers {
            winner: None,
            proof,
            expected: None,
            plain: solver(lab, work),
            guided: GuidedProver::new(MAX_TABLE_BYTES, 1),
            work,
        };
        if lab.has_rolls() {
            provers.expected = expectation(lab, work + lab.budget.of(Stage::Proving));
            return provers;
        }
        let (root, work) = provers.solve(lab, &mut lab.start.clone(), work);
        (provers.proof.win_in, provers.proof.no_win_within) = (root.win_in, root.no_win_within);
        provers.take(lab, root, work);
        provers
    }

    /// What it took to solve the game, if that has been done.
    pub fn work_of_proof(&self) -> Option<f64> {
        self.winner.map(|_| self.work)
    }

    /// Tries again with the first trained player's help, given the steps of a well played game.
    pub fn guided(&mut self, lab: &Lab, line: &[Step], work: f64, is_last: bool) {
        if lab.has_rolls() {
            return;
        }
        self.guided.guide = lab.model(0).map(|model| model.network.clone());
        let mut later = lab.start.clone();
        line[..line.len() / 3].iter().for_each(|&step| later.play_unchecked(step));
        if self.solve(lab, &mut later, PROBE_SHARE * work).0.value.is_some() {
            let (root, work) = self.solve(lab, &mut lab.start.clone(), if is_last { LAST_TRY * work } else { work });
            self.take(lab, root, work);
        }
    }

    /// By the guided prover once it has a guide. Gives the work too.
    fn solve(&mut self, lab: &Lab, position: &mut Position, work: f64) -> (Solution, f64) {
        let is_guided = self.guided.guide.is_some() && position.outcome().is_none();
        let solution = match is_guided {
            true => self.guided.prove(position, work, lab.context),
            false => self.plain.solve(position, work, lab.context),
        };
        let work =
            if is_guided { GuidedProver::price(&solution) } else { solution.work.price(&position.game().cost()) };
        lab.spend(if is_guided { Stage::Proving } else { Stage::Solving }, work);
        (solution, work)
    }

    fn take(&mut self, lab: &Lab, root: Solution, work: f64) {
        (self.winner, self.work) = (root.value.map(|value| value.winner().into()), work);
        self.proof.best_move = root.step.map(|step| lab.start.game().move_name(lab.start.turn(), &[step]));
        self.proof.nodes += root.work.plays;
        (self.proof.rests_on_limit, self.proof.openings_rest_on_limit) = (root.rests_on_limit, root.rests_on_limit);
    }

    /// The value after each of some first steps, as far as that can be proved in a solved game.
    pub fn first_steps(&mut self, lab: &Lab, steps: &[Step]) -> Vec<Option<Value>> {
        let Some(winner) = self.winner else { return vec![None; steps.len()] };
        let (mover, mut work_left) = (lab.start.turn(), lab.budget.of(Stage::Proving));
        let value = super::verdict::Favours::from(winner).player().map_or(Value::Draw, Value::Win);
        let after = |(index, &step): (usize, &Step)| {
            if value == Value::Win(mover.opponent())
                || self.proof.best_move == Some(lab.start.game().move_name(mover, &[step]))
            {
                return Some(value);
            }
            let mut position = lab.start.clone();
            position.play_unchecked(step);
            let (solution, work) = self.solve(lab, &mut position, work_left.max(0.0) / (steps.len() - index) as f64);
            work_left -= work;
            self.proof.openings_rest_on_limit |= solution.rests_on_limit;
            solution.value
        };
        steps.iter().enumerate().map(after).collect()
    }
}
