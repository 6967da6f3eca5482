//! What was proved.

use super::{Finding, Tone};
use crate::{Study, Winner};
use boardwright_report::words::{count, plies};
use boardwright_rules::Player;

pub fn seat(winner: Winner) -> Player {
    if winner == Winner::First { Player::First } else { Player::Second }
}

pub fn over_at_start(study: &Study) -> Option<Finding> {
    study.top_level().filter(|level| level.plies == 0.0)?;
    let result = match (study.solved?, study.is_puzzle()) {
        (Winner::Draw, _) => "it is a draw".into(),
        (Winner::First, true) => "the puzzle is already solved".into(),
        (Winner::Second, true) => "the puzzle has already failed".into(),
        (winner, false) => format!("{} has won", study.setup.introduced(seat(winner))),
    };
    Some(Finding::new(
        Tone::Flaw,
        "Over before it begins",
        format!("The game is over before the first move: {result}."),
    ))
}

pub fn solved(study: &Study) -> Option<Finding> {
    let proof = &study.proof;
    let length = proof.win_in.map(|length| format!(" in {}", plies(length))).unwrap_or_default();
    let length = if proof.by_copying { " by copying".into() } else { length };
    let opening = proof.best_move.as_ref().map(|name| format!(", starting with {name}")).unwrap_or_default();
    let proviso = proviso(proof.rests_on_limit);
    Some(match (study.solved?, study.is_puzzle()) {
        (Winner::First, true) => {
            Finding::new(Tone::Good, "Has a solution", format!("The puzzle can be solved{length}{opening}."))
        }
        (_, true) if proof.rests_on_limit => Finding::new(
            Tone::Flaw,
            "Has no solution within its limit",
            format!("The puzzle is proved to have no solution within {}, its own limit.", plies(proof.no_win_within)),
        ),
        (_, true) => Finding::new(Tone::Flaw, "Has no solution", "The puzzle is proved to have no solution."),
        (Winner::Draw, false) => Finding::new(
            Tone::Neutral,
            "Proved: a draw",
            format!("The game is solved: with perfect play it is a draw, as neither player can force a win.{proviso}"),
        ),
        (winner, false) => Finding::new(
            Tone::Flaw,
            format!("Proved: {} wins", study.setup.called(seat(winner))),
            format!("The game is solved: {} has a forced win{length}{opening}.", study.setup.introduced(seat(winner))),
        ),
    })
}

pub fn of_puzzle(study: &Study) -> Finding {
    if let Some(value) = study.value.filter(|_| study.value_interval.is_some()) {
        let sentence = format!("With best play the puzzle is solved {} of the time.", super::chances(value));
        return Finding::new(
            if value > 0.0 { Tone::Good } else { Tone::Flaw },
            format!("{} of the time", super::chances(value)),
            sentence,
        );
    }
    let by_play = study.shortest.as_ref().map(|shortest| {
        Finding::new(
            Tone::Good,
            "Has a solution",
            format!("The puzzle can be solved: one attempt took {}.", plies(shortest.plies)),
        )
    });
    let found = solved(study).or(by_play).or_else(|| bounded(study));
    found.unwrap_or_else(|| Finding::new(Tone::Caveat, "Open", format!("No attempt succeeded. {}", unsolved(study))))
}

/// A sentence to follow a proof that rests on the rules' limit.
pub fn proviso(rests_on_limit: bool) -> &'static str {
    if rests_on_limit { " The proof counts a game that reaches the rules’ limit of plies as drawn." } else { "" }
}

/// What is proved of a game that the solver followed as far as the study did, and found no end to.
pub fn bounded(study: &Study) -> Option<Finding> {
    let depth = Some(study.proof.no_win_within).filter(|&depth| depth >= study.ply_limit).map(plies)?;
    let (headline, sentence) = match study.is_puzzle() {
        true => ("No solution", format!("The puzzle has no solution within {depth}. A longer one may exist.")),
        false => ("No forced win", format!("Neither player can force a win within {depth}. A longer one may exist.")),
    };
    Some(Finding::new(Tone::Caveat, format!("{headline} within {depth}"), sentence))
}

/// What the solver can say of a game that it did not solve.
pub fn unsolved(study: &Study) -> String {
    if study.value_interval.is_some() {
        return "The game is too large for the solver to value every position.".into();
    }
    let nodes = count(study.proof.nodes);
    let proved = match (study.proof.no_win_within, study.is_puzzle()) {
        (0, _) => String::new(),
        (depth, true) => format!(" It proved that there is no solution within {}.", plies(depth)),
        (depth, false) => format!(" It proved that neither player can force a win within {}.", plies(depth)),
    };
    format!("The solver looked at {nodes} positions without finding the result of perfect play.{proved}")
}
