//! The chapters of one game's study. A new experiment adds a module here and a line to [`of`].

mod balance;
mod best_play;
mod chance;
mod depth;
mod fun;
mod game_tree;
mod length;
mod openings;
mod playtests;
mod puzzles;
mod rules;
mod tactics;
mod usage;
pub mod what_wins;

use crate::{Study, Winner};
use boardwright_report::{Chapter, Figure, View};
use boardwright_rules::Player;

pub fn of(study: &Study) -> Vec<Chapter> {
    if study.top_level().is_none_or(|level| level.plies == 0.0) {
        return Vec::new();
    }
    let chapters = [
        Some(balance::chapter(study)),
        playtests::chapter(study),
        best_play::chapter(study),
        chance::luck(study),
        chance::setups(study),
        openings::chapter(study),
        fun::chapter(study),
        play(study),
        puzzles::chapter(study),
        depth::chapter(study),
        Some(length::chapter(study)),
        study.what_wins.as_ref().filter(|insight| what_wins::is_telling(insight)).map(what_wins::chapter),
        game_tree::chapter(study),
        Some(usage::chapter(study)),
        tactics::chapter(study),
        samples(study),
        rules::chapter(study),
    ];
    chapters.into_iter().flatten().collect()
}

fn play(study: &Study) -> Option<Chapter> {
    let introduction = if study.is_puzzle() { "Try it yourself." } else { "Play the opponent that judged the game." };
    let caption =
        "The page to send is one file that plays the game in any browser, and lets playtesters save their games.";
    let figure = Figure::new("", caption, View("play", 0)).wide();
    study.bundle.as_ref().map(|_| Chapter::new("play", "Play", introduction, vec![figure]))
}

fn samples(study: &Study) -> Option<Chapter> {
    let caption = "Step with the buttons, the slider or the arrow keys, or pick a move from the list.";
    (!study.samples.is_empty()).then(|| {
        Chapter::new(
            "games",
            "Sample games",
            "A game of middling length for each result of the best play measured, one of random play, and the \
             shortest win.",
            vec![Figure::new("Step through a game", caption, View("replay", 0)).wide()],
        )
    })
}

pub fn result_name(study: &Study, winner: Winner) -> String {
    match (winner, study.is_puzzle()) {
        (Winner::First, true) => "solvable".into(),
        (_, true) => "no solution".into(),
        (Winner::First, false) => format!("{} wins", study.setup.label(Player::First)),
        (Winner::Second, false) => format!("{} wins", study.setup.label(Player::Second)),
        (Winner::Draw, false) => "draw".into(),
    }
}
