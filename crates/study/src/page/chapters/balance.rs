//! Who wins at each strength, and who the players are.

use crate::page::score_range;
use crate::words::measured;
use crate::{Level, Study};
use boardwright_report::chart::{Axis, Bars, Histograms, Plot, Point, Ranges};
use boardwright_report::words::{capitalised, count};
use boardwright_report::{Cell, Chapter, Figure, Table};
use boardwright_rules::Player;

pub fn chapter(study: &Study) -> Chapter {
    if study.is_puzzle() {
        let rows = study.levels.iter().map(|level| score_range(capitalised(level.title()), level.share(level.first)));
        let successes = Ranges { axis: Axis::of_shares("attempts that succeed"), rows: rows.collect() };
        return Chapter::new(
            "balance",
            "Difficulty",
            "How often players of three strengths solve the puzzle, with no taking back.",
            vec![
                results(study, ["Solved", "Failed"]),
                Figure::new("Success rate", "With 95% intervals.", successes),
                counts(study, ["Solved", "Failed"]),
            ],
        );
    }
    let wins = Player::BOTH.map(|player| capitalised(&format!("{} wins", study.setup.label(player))));
    let wins = wins.each_ref().map(String::as_str);
    let figures = [Some(curve(study)), Some(results(study, wins)), margins(study), Some(counts(study, wins))];
    Chapter::new(
        "balance",
        "As players improve",
        "How the game goes between equals of each strength. That is what your players will meet, and it can differ from \
         what best play would do.",
        figures.into_iter().flatten().collect(),
    )
}

fn curve(study: &Study) -> Figure {
    let levels = (0..).map(f64::from).zip(study.strengths());
    let point = |(x, level): (f64, &Level)| {
        let tally = Some(level.finished()).filter(|tally| tally.games() > 0)?;
        let text = format!("{}: {}", capitalised(level.title()), measured(tally));
        Some(Point { x, y: tally.score(), interval: tally.interval().into(), significant: true, text })
    };
    let ticks = levels.clone().map(|(x, level)| (x, capitalised(level.title())));
    let x = Axis::with_ticks("players", -0.5, study.strengths().count() as f64 - 0.5, ticks);
    let y = Axis::of_shares(&format!("{}'s score", study.setup.label(Player::First))).with_reference(0.5);
    let caption =
        "In the games that finished, with 95% intervals. Those cover luck, and not what the players fail to see.";
    Figure::new("Who is ahead", caption, Plot::of_points(x, y, levels.filter_map(point).collect()).joined())
}

fn results(study: &Study, [first, second]: [&str; 2]) -> Figure {
    let parts = [("first", first), ("draw", "Draw"), ("unfinished", "Stopped unfinished"), ("second", second)];
    let row = |level: &Level| {
        (capitalised(level.title()), [level.first, level.finished().draws, level.stopped(), level.second])
    };
    Figure::new(
        "How games end",
        "The share of the games at each strength.",
        Bars::new(parts, study.strengths().map(row).collect()),
    )
}

fn margins(study: &Study) -> Option<Figure> {
    let margins = study.margins.as_ref()?;
    let all = || margins.good.keys().chain(margins.best.keys()).copied();
    let rows = [(study.top_level()?.title(), &margins.good), ("best", &margins.best)];
    let rows = rows
        .into_iter()
        .filter(|(_, counts)| !counts.is_empty())
        .map(|(name, counts)| (capitalised(name), String::new(), counts));
    let title = format!("{}'s margin, before any bonus", study.setup.label(Player::First));
    let caption = format!(
        "A bonus of {} for {} would make the game even. The spread shows how much one point matters.",
        margins.fair_bonus().to_string().replace('-', "−"),
        study.setup.called(Player::Second)
    );
    Some(
        Figure::new("Final margins", caption, Histograms::new(&title, all().min()?..=all().max()?, rows.collect()))
            .wide(),
    )
}

fn counts(study: &Study, [first, second]: [&str; 2]) -> Figure {
    let row = |level: &Level| {
        let counts = [level.games, level.first, level.second, level.finished().draws, level.stopped(), level.repeats];
        let who = if level.opponent.is_some() {
            format!("{}, against its rival", level.description)
        } else {
            level.description.clone()
        };
        [Cell::new(capitalised(level.title())), Cell::prose(capitalised(&who))]
            .into_iter()
            .chain(counts.map(|games| Cell::new(count(games))))
            .collect()
    };
    let head = ["Players", "Who they are", "Games", first, second, "Drawn", "Unfinished", "Repeats"];
    let caption = "A game that repeats another, or its mirror image, is counted once, except in random play.";
    Figure::new("The players and their results", caption, Table::new(head, study.strengths().map(row))).folded()
}
