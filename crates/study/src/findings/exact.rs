//! What was proved.

use super::{Finding, Tone};
use crate::words::{count, plies};
use crate::{Study, Winner};

fn seat(winner: Winner) -> &'static str {
    if winner == Winner::First { "first" } else { "second" }
}

pub fn over_at_start(study: &Study) -> Option<Finding> {
    study.top_level().filter(|level| level.plies == 0.0)?;
    let result = match (study.solved?, study.is_puzzle()) {
        (Winner::Draw, _) => "it is a draw".into(),
        (Winner::First, true) => "the puzzle is already solved".into(),
        (Winner::Second, true) => "the puzzle has already failed".into(),
        (winner, false) => format!("the {} player has won", seat(winner)),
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
    let opening = proof.best_move.as_ref().map(|name| format!(", starting with {name}")).unwrap_or_default();
    Some(match (study.solved?, study.is_puzzle()) {
        (Winner::First, true) => {
            Finding::new(Tone::Good, "Has a solution", format!("The puzzle can be solved{length}{opening}."))
        }
        (_, true) => Finding::new(Tone::Flaw, "Has no solution", "The puzzle is proved to have no solution."),
        (Winner::Draw, false) => Finding::new(
            Tone::Neutral,
            "Solved: a draw",
            "The game is solved: with perfect play it is a draw, as neither player can force a win.",
        ),
        (winner, false) => Finding::new(
            Tone::Flaw,
            format!("Solved: the {} player wins", seat(winner)),
            format!("The game is solved: the {} player has a forced win{length}{opening}.", seat(winner)),
        ),
    })
}

/// What the solver can say of a game that it did not solve.
pub fn unsolved(study: &Study) -> String {
    let nodes = count(study.proof.nodes);
    let proved = match (study.proof.no_win_within, study.is_puzzle()) {
        (0, _) => String::new(),
        (depth, true) => format!(" It proved that no solution is as short as {}.", plies(depth)),
        (depth, false) => format!(" It proved that neither player can force a win within {}.", plies(depth)),
    };
    format!("The solver looked at {nodes} positions without finding the result of perfect play.{proved}")
}
