//! Whether the first move matters.

use super::{Finding, Tone, proviso};
use crate::{Opening, Openings, Study, Winner};
use boardwright_report::words::{abridged, agreeing, count, percent};

/// One opening decides everything if it scores the first of these, and the next best is the second figure below it.
const DOMINANT: (f64, f64) = (0.75, 0.25);
/// Gaps between first moves that are smaller than this may be the players' own error.
const SLIGHT: f64 = 0.15;

pub fn finding(study: &Study) -> Option<Finding> {
    let openings = study.openings.as_ref().filter(|_| dominant(study).is_none())?;
    exact(study, &openings.moves).or_else(|| estimated(openings))
}

/// The first move that alone wins, where there are others that are not its mirror images.
pub fn only_good_move(study: &Study) -> Option<&Opening> {
    let moves = study.openings.as_ref().filter(|_| !study.is_puzzle())?.distinct();
    let ([best, next, ..], mover) = (&moves[..], Some(study.setup.mover().into())) else { return None };
    let is_proved =
        best.solved == mover && moves[1..].iter().all(|other| other.solved.is_some() && other.solved != mover);
    let stands_out = best.rating() >= DOMINANT.0
        && best.rating() - next.rating() >= DOMINANT.1
        && moves[1..].iter().all(|other| other.solved != mover);
    (is_proved || stands_out).then_some(*best)
}

pub fn dominant(study: &Study) -> Option<Finding> {
    let (best, openings) = (only_good_move(study)?, study.openings.as_ref()?);
    let images = if openings.moves.iter().any(|other| other.like.as_ref() == Some(&best.name)) {
        " (or its mirror image)"
    } else {
        ""
    };
    let result =
        if best.solved.is_some() { "wins by force".into() } else { format!("scores {}", percent(best.rating())) };
    let next = openings.distinct()[1];
    let sentence = format!(
        "One opening decides the game: {}{images} {result}, and the next best first move, {}, scores {}.",
        best.name,
        next.name,
        percent(next.rating())
    );
    Some(Finding::new(Tone::Flaw, "One opening dominates", sentence))
}

/// What is proved of the moves that keep a solved game's result.
fn exact(study: &Study, moves: &[Opening]) -> Option<Finding> {
    let value = study.solved?;
    // A puzzle that is drawn has failed too.
    let keeps = |after| after == value || study.is_puzzle() && after != Winner::First && value != Winner::First;
    let keeping: Vec<&str> =
        moves.iter().filter(|opening| opening.solved.is_some_and(keeps)).map(|opening| &*opening.name).collect();
    let unknown = moves.iter().filter(|opening| opening.solved.is_none()).count() as u64;
    let result = match (value == study.setup.mover().into(), study.is_puzzle(), value == Winner::Draw) {
        (true, true, _) => "a solution",
        (true, false, _) => "a forced win",
        (false, false, true) => "a draw",
        (false, false, false) => "a loss",
        (false, true, _) => "failure",
    };
    let (total, proviso) = (count(moves.len() as u64), proviso(study.proof.openings_rest_on_limit));
    if keeping.len() == moves.len() {
        let all = if moves.len() == 2 { "both".into() } else { format!("all {total}") };
        let sentence = format!("With perfect play, {all} first moves lead to {result}.{proviso}");
        return Some(Finding::new(Tone::Neutral, "No first move changes the result", sentence));
    }
    let others = match unknown {
        0 => "no other does".into(),
        _ => format!("{} not solved", agreeing(unknown, "other was", "others were")),
    };
    let verb = agreeing(keeping.len() as u64, "leads", "lead");
    let sentence = format!(
        "With perfect play, of the {total} first moves {verb} to {result} ({}); {others}.{proviso}",
        abridged(keeping)
    );
    Some(Finding::new(Tone::Neutral, "The first move, exactly", sentence))
}

fn estimated(openings: &Openings) -> Option<Finding> {
    let (moves, total) = (openings.distinct(), count(openings.moves.len() as u64));
    let [best, .., worst] = moves[..] else { return None };
    let [high, low] = [best, worst].map(|opening| percent(opening.rating()));
    Some(if best.rating() - worst.rating() < SLIGHT {
        let scores = if low == high { format!("about {low}") } else { format!("from {low} to {high}") };
        let sentence = format!("The {total} first moves are much alike: they score {scores} for their player.");
        Finding::new(Tone::Neutral, "No first move stands out", sentence)
    } else {
        let sentence = format!(
            "Of the {total} first moves, {} does best ({high} for its player) and {} worst ({low}).",
            best.name, worst.name
        );
        Finding::new(Tone::Neutral, "The first move matters", sentence)
    })
}
