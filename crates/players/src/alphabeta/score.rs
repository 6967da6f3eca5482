//! The scale on which searches compare positions, always for the player to move.

use crate::evaluation::{MAX_EVALUATION, UNIT};
use boardwright_engine::{Outcome, Position};
use boardwright_rules::Player;

pub const INFINITE: i32 = 100 * MAX_EVALUATION;
/// A won game scores this, plus its margin, or less the steps that it takes.
const WON: i32 = 10 * MAX_EVALUATION;
/// The evaluation that is reported as a value of a half.
pub const CLEAR_LEAD: f64 = 3.0 * UNIT as f64;
/// Where chances are averaged, no evaluation counts for more.
const CERTAIN_LEAD: f64 = 4.0 * CLEAR_LEAD;
/// Final margins up to this are scored in proportion, and larger ones by their logarithm, so that all of them fit.
const LINEAR_MARGIN: f64 = 1e5;
/// What each factor of e in such a margin scores. It keeps seven digits.
const LOG_UNIT: f64 = 3e7;
/// An evaluation stays within this, since 1 is a forced win.
const MAX_UNPROVEN: f64 = 0.999;

pub fn is_decided(score: i32) -> bool {
    score.abs() > 2 * MAX_EVALUATION
}

/// The score of a game that ended `height` steps into a search.
pub fn of_outcome(position: &mut Position, outcome: Outcome, height: usize) -> i32 {
    let Some(winner) = outcome.winner else { return 0 };
    let for_winner = match position.margin() {
        Some(margin) => WON + of_margin(if winner == Player::First { margin } else { -margin }),
        None => WON - height as i32,
    };
    if winner == position.turn() { for_winner } else { -for_winner }
}

/// The mean of some scores, each with its chance. It is decided only if all are decided alike.
pub fn expected(scores: &[(i32, f64)], is_scored: bool) -> i32 {
    let all = |sign: i32| scores.iter().all(|&(score, _)| is_decided(score) && score.signum() == sign);
    let nearest =
        scores.iter().map(|each| each.0).min_by_key(|score| score.abs()).filter(|_| !is_scored && (all(1) || all(-1)));
    // A win must be put on the scale of the evaluations to be averaged with them.
    let tempered = |score: i32| match (is_scored, is_decided(score)) {
        (true, true) => f64::from(score.signum() * (score.abs() - WON + UNIT).min(MAX_EVALUATION)),
        (true, false) => score.into(),
        (false, true) => f64::from(score.signum()) * 1.5 * CERTAIN_LEAD,
        (false, false) => f64::from(score).clamp(-CERTAIN_LEAD, CERTAIN_LEAD),
    };
    nearest
        .unwrap_or_else(|| scores.iter().map(|&(score, chance)| tempered(score) * chance).sum::<f64>().round() as i32)
}

/// What a winner's margin adds to a won game.
fn of_margin(margin: f64) -> i32 {
    let beyond = if margin > LINEAR_MARGIN { LOG_UNIT * (margin / LINEAR_MARGIN).ln() } else { 0.0 };
    (f64::from(UNIT) * margin.clamp(-LINEAR_MARGIN, LINEAR_MARGIN) + beyond.round()) as i32
}

/// The inverse of [`of_margin`].
fn margin_of(score: i32) -> f64 {
    let beyond = f64::from(score) - f64::from(UNIT) * LINEAR_MARGIN;
    if beyond <= 0.0 {
        return f64::from(score) / f64::from(UNIT);
    }
    let margin = LINEAR_MARGIN * (beyond / LOG_UNIT).exp();
    let last_digit = 10_f64.powi(margin.log10() as i32 - 6);
    (margin / last_digit).round() * last_digit
}

/// How many steps it takes to reach the win or loss that a score stands for. Where points count, scores do not say.
pub fn steps_to_end(score: i32, is_scored: bool) -> Option<u32> {
    (is_decided(score) && !is_scored).then(|| WON.abs_diff(score.abs()))
}

/// The score of an [`Evaluator`](crate::Evaluator)'s value.
pub fn of_learned(value: f32, is_scored: bool) -> i32 {
    ((value * if is_scored { UNIT as f32 } else { CLEAR_LEAD as f32 }) as i32).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

/// The margin where points count, and otherwise a value from −1 to 1.
pub fn value(score: i32, is_scored: bool, is_learned: bool) -> f64 {
    match (is_scored, is_decided(score)) {
        (true, true) => f64::from(score.signum()) * margin_of(score.abs() - WON),
        (true, false) => f64::from(score) / f64::from(UNIT),
        (false, true) => score.signum().into(),
        (false, false) if is_learned => (f64::from(score) / CLEAR_LEAD).tanh().clamp(-MAX_UNPROVEN, MAX_UNPROVEN),
        (false, false) => f64::from(score) / (f64::from(score.abs()) + CLEAR_LEAD),
    }
}
