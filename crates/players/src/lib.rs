//! Programs that play any game: searches, exact solvers and outside engines.
//!
//! All of them search over steps, not whole moves, and none assumes that turns alternate. The solvers of wins and
//! margins serve games without dice, once any setup is made; [`solve_expectation`] serves the others.

mod alphabeta;
mod busy;
mod evaluation;
mod evaluator;
mod exact;
mod expectation;
mod lookout;
mod margins;
mod mcts;
pub mod outside;
mod player;
mod random;
mod solver;
mod trail;
mod work;

pub use alphabeta::{AlphaBeta, CLEAR_LEAD, MAX_DEPTH, Minimax, SearchLimits, USUAL_QUIESCENCE};
pub use busy::Busy;
pub use evaluation::Evaluation;
pub use evaluator::Evaluator;
pub use exact::{Attempt, Means, Prover, Solved, solve, solve_by};
pub use expectation::{Expected, Unsolved, solve_expectation};
pub use lookout::Lookout;
pub use margins::MarginSolver;
pub use mcts::{Choice, Guide, Mcts, MctsSettings, Rating};
pub use player::{Analysis, Decision, Entrant, Forfeit, Found, Player, Report};
pub use random::{RandomPlayer, random_move};
pub use solver::{Solution, Solver};
pub use trail::{Trail, Visit};
pub use work::Work;

use boardwright_rules::Player as Seat;

/// The result of a game, or of a position under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win(Seat),
    Draw,
}

impl Value {
    pub fn winner(self) -> Option<Seat> {
        if let Value::Win(winner) = self { Some(winner) } else { None }
    }

    /// 1 for a win, a half for a draw and 0 for a loss.
    pub fn score_for(self, player: Seat) -> f32 {
        match self {
            Value::Win(winner) => f32::from(winner == player),
            Value::Draw => 0.5,
        }
    }
}

impl From<boardwright_engine::Outcome> for Value {
    fn from(outcome: boardwright_engine::Outcome) -> Value {
        outcome.winner.map_or(Value::Draw, Value::Win)
    }
}
