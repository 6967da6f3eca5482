//! Puzzles from the game's own play.

use crate::{Puzzle, Study, Winner};
use boardwright_report::words::{capitalised, count, plies};
use boardwright_report::{Chapter, Figure, Riddle, View};
use boardwright_rules::Player;

pub fn chapter(study: &Study) -> Option<Chapter> {
    let figure = |(index, puzzle): (usize, &Puzzle)| {
        let player = study.setup.called(if puzzle.player == Winner::First { Player::First } else { Player::Second });
        let others = if puzzle.only_win { "wins at all" } else { "wins as quickly" };
        let words = format!("{}. None of the other {} moves {others}.", puzzle.solution, count(puzzle.choices - 1));
        let board = study.bundle.as_ref().map(|_| View("challenge", index));
        Figure::new(
            format!("{} to move and win in {}", capitalised(&player), plies(puzzle.plies)),
            format!("Position: {}", puzzle.position),
            Riddle { question: puzzle.diagram.to_html(), board, words, answer: puzzle.answer.to_html() },
        )
    };
    let introduction = "From this study's games. The solver has proved that each has just one solution.";
    (!study.puzzles.is_empty()).then(|| {
        Chapter::new("puzzles", "Puzzles", introduction, study.puzzles.iter().enumerate().map(figure).collect())
    })
}
