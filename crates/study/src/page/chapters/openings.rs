//! The first moves, ranked.

use crate::words::measured;
use crate::{Opening, Openings, Study};
use boardwright_report::words::{abridged, count, games};
use boardwright_report::{Cell, Chapter, Figure, Table, View};

/// With more moves than these together, the short table has only the best and the worst.
const BEST_SHOWN: usize = 6;
const WORST_SHOWN: usize = 3;
/// Unless two moves differ by this much, the verdict has said all that there is.
const LEAST_GAP: f64 = 0.03;

pub fn chapter(study: &Study) -> Option<Chapter> {
    let openings = study.openings.as_ref()?;
    let moves = openings.distinct();
    let differs =
        |other: &&Opening| other.solved != moves[0].solved || (other.rating() - moves[0].rating()).abs() >= LEAST_GAP;
    moves.iter().copied().find(differs)?;
    let most = moves.iter().map(|opening| opening.result.tally.games()).max()?;
    let pooled = if moves.len() < openings.moves.len() {
        format!(", {} apart from mirror images", count(moves.len()))
    } else {
        String::new()
    };
    let judged = if study.trials.is_empty() { "" } else { "judged by both trained players' searches, and " };
    let proofs = if study.solved.is_some() { " Proved results come first in the ranking." } else { "" };
    let introduction = format!(
        "There are {} first moves{pooled}. Each was {judged}followed by up to {} of {}. Scores are for the player who \
         makes the move.{proofs}",
        count(openings.moves.len()),
        games(most),
        openings.description
    );
    let board = Figure::new("First moves on the board", "Expected scores, in percent.", View("openings", 0));
    let is_shown = |rank: usize| rank < BEST_SHOWN || rank + WORST_SHOWN >= moves.len();
    let short = moves
        .iter()
        .enumerate()
        .filter(|&(rank, _)| is_shown(rank))
        .map(|(rank, opening)| row(study, openings, rank, opening));
    let head = || ["Move", "Expected score"].into_iter().chain(study.solved.map(|_| "Perfect play"));
    let title = if moves.len() > BEST_SHOWN + WORST_SHOWN { "The best and the worst" } else { "The ranking" };
    let caption = "Gaps of under ten points or so may be the players' own error.";
    let all = moves.iter().enumerate().map(|(rank, opening)| {
        let tally = opening.result.tally;
        row(study, openings, rank, opening)
            .into_iter()
            .chain([count(tally.games()), measured(tally)].map(Cell::new))
            .collect()
    });
    let all = Figure::new(
        "Every first move",
        "With the results of its games alone.",
        Table::new(head().chain(["Games", "Score in them"]), all),
    );
    Some(Chapter::new(
        "openings",
        "First moves",
        introduction,
        vec![board, Figure::new(title, caption, Table::new(head(), short)), all.folded()],
    ))
}

fn row(study: &Study, openings: &Openings, rank: usize, opening: &Opening) -> Vec<Cell> {
    let images =
        openings.moves.iter().filter(|other| other.like.as_ref() == Some(&opening.name)).map(|other| &*other.name);
    let exact =
        study.solved.map(|_| opening.solved.map_or("not solved".into(), |winner| super::result_name(study, winner)));
    let name = Cell::new(format!("{}. {}", rank + 1, opening.name)).noting(abridged(images));
    [name, Cell::of_share(opening.rating())].into_iter().chain(exact.map(Cell::new)).collect()
}
