//! The scale on which searches compare positions, always for the player to move.

use crate::evaluation::{MAX_EVALUATION, UNIT};
use boardwright_engine::{Outcome, Position};
use boardwright_rules::Player;

pub const INFINITE: i32 = 100 * MAX_EVALUATION;
/// A won game scores this, plus its margin, or less the steps that it takes.
const WON: i32 = 10 * MAX_EVALUATION;
/// The evaluation that is reported as a value of a half.
pub const CLEAR_LEAD: f64 = 3.0 * UNIT as f64;

pub fn is_decided(score: i32) -> bool {
    score.abs() > 2 * MAX_EVALUATION
}

/// The score of a game that ended `height` steps into a search.
pub fn of_outcome(position: &mut Position, outcome: Outcome, height: usize) -> i32 {
    let Some(winner) = outcome.winner else { return 0 };
    let for_winner = match position.margin() {
        Some(margin) => {
            WON + (f64::from(UNIT) * if winner == Player::First { margin } else { -margin }.clamp(-1e5, 1e5)) as i32
        }
        None => WON - height as i32,
    };
    if winner == position.turn() { for_winner } else { -for_winner }
}

/// The score of a [`Judge`](crate::Judge)'s lead.
pub fn of_lead(lead: f32, is_scored: bool) -> i32 {
    ((lead * if is_scored { UNIT as f32 } else { CLEAR_LEAD as f32 }) as i32).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

/// The margin where points count, and otherwise a value from −1 to 1.
pub fn value(score: i32, is_scored: bool, is_learned: bool) -> f64 {
    match (is_scored, is_decided(score)) {
        (true, true) => f64::from(score - WON * score.signum()) / f64::from(UNIT),
        (true, false) => f64::from(score) / f64::from(UNIT),
        (false, true) => score.signum().into(),
        (false, false) if is_learned => (f64::from(score) / CLEAR_LEAD).tanh(),
        (false, false) => f64::from(score) / (f64::from(score.abs()) + CLEAR_LEAD),
    }
}
