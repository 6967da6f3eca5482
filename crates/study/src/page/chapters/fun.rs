//! How games unfold, beside the classics.

use crate::classics::{self, Profile};
use crate::{Skill, Study, findings};
use boardwright_report::words::{count, mean};
use boardwright_report::{Cell, Chapter, Figure, Table};

pub fn chapter(study: &Study) -> Option<Chapter> {
    let own = Profile::of(study)?;
    let mut games = [vec![&own], classics::beside(study).collect()].concat();
    games.sort_by(|a, b| a.fun.size.total_cmp(&b.fun.size));
    let row = |game: &Profile| {
        let (fun, share) = (&game.fun, |share: Option<f64>| share.map_or(Cell::new("–"), Cell::of_share));
        let good = fun
            .good_moves
            .zip(fun.legal_moves)
            .map(|(good, legal)| format!("{} of {}", count(good as u64), count(legal as u64)));
        vec![
            if game.fingerprint == own.fingerprint {
                Cell::flagged(format!("▸ {}", game.title))
            } else {
                Cell::new(&game.title)
            },
            share(fun.decided),
            Cell::new(format!("{:.1}", fun.lead_changes)),
            share(fun.comebacks),
            Cell::new(good.unwrap_or("–".into())),
            share(game.skill),
            Cell::new(mean(game.plies)),
            Cell::new(format!("10{}", raised(fun.size))),
        ]
    };
    let thinker = format!("{}× the thinking scores", Skill::RATIO);
    let head = [
        "Game",
        "Decided after",
        "Lead changes",
        "Loser was well ahead",
        "Good moves",
        &thinker,
        "Plies",
        "Possible games",
    ];
    let caption = "From the good players' games, smallest game first. A player leads at an expected score of 60%, is well ahead at \
                   70%, and has decided the game once it stays above 75%. A good move is within 5 points of the best. The classics \
                   had a normal study each.";
    let table = Figure::new("Beside the classics", caption, Table::new(head, games.into_iter().map(row)));
    Some(Chapter::new("fun", "Is it fun?", findings::of_fun(study).join(" "), vec![table.wide()]))
}

fn raised(number: f64) -> String {
    let digits = Vec::from_iter("⁰¹²³⁴⁵⁶⁷⁸⁹".chars());
    (number as u64).to_string().bytes().map(|digit| digits[usize::from(digit - b'0')]).collect()
}
