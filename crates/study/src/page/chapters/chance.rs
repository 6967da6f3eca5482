//! Luck against skill, and the random setups.

use crate::findings::chances;
use crate::page::score_range;
use crate::words::percent_range;
use crate::{Interval, JudgedSetup, Study};
use boardwright_report::chart::{Axis, Histograms, Range, Ranges};
use boardwright_report::words::{count, games, percent};
use boardwright_report::{Cell, Chapter, Figure, Table};
use boardwright_rules::Player;
use std::collections::BTreeMap;

/// The table has so many setups from each end.
const LISTED: usize = 4;

pub fn luck(study: &Study) -> Option<Chapter> {
    let (luck, first) = (study.luck.as_ref()?, study.setup.called(Player::First));
    let opponents = [("A careless player", luck.against_careless), ("Random moves", study.depth.against_random)];
    let rows = opponents.into_iter().filter_map(|(name, score)| Some(score_range(name, score?.tally)));
    let skill = Ranges { axis: Axis::of_shares("the good player's score").with_reference(0.5), rows: rows.collect() };
    let range = |label: &str, value: f64, interval: Interval| Range {
        label: label.into(),
        value,
        interval: interval.into(),
        text: format!("{} ({})", chances(value), percent_range(interval)),
    };
    let plain = (luck.plain_interval.low() + luck.plain_interval.high()) / 2.0;
    let rows = vec![
        range("Bare results", plain, luck.plain_interval),
        range(if luck.is_adjusted { "Luck taken out" } else { "In pairs" }, luck.value, luck.interval),
    ];
    let ends = rows.iter().flat_map(|row| row.interval);
    let axis = Axis::around_half(&format!("{}'s score", study.setup.label(Player::First)), ends);
    let method = match luck.is_adjusted {
        true => " A roll's luck is what it added to the chances, against the mean of what might have been rolled.",
        false => "",
    };
    let caption = format!(
        "From {}, in pairs in which the seats exchange their dice.{method} The two players gave {first} {} and {}.",
        games(luck.games),
        chances(luck.values[0]),
        chances(luck.values[1])
    );
    let luckier = luck
        .luckier_wins
        .map(|share| format!("Between equals, the player with the better rolls wins {} of games. ", percent(share)));
    let introduction = luckier.unwrap_or_default()
        + "Skill shows in how often a good player beats a worse one, with the same dice in both seats.";
    let figures = vec![
        Figure::new("A good player against worse ones", "With 95% intervals.", skill),
        Figure::new("Who has the better chances", caption, Ranges { axis, rows }),
    ];
    Some(Chapter::new("luck", "Luck and skill", introduction, figures))
}

pub fn setups(study: &Study) -> Option<Chapter> {
    let (setups, first) = (study.setups.as_ref()?, study.setup.label(Player::First));
    let mut counts = BTreeMap::new();
    setups.judged.iter().for_each(|setup| *counts.entry((100.0 * setup.value).round() as i64).or_insert(0) += 1);
    let span = *counts.keys().next()?.min(&45)..=*counts.keys().last()?.max(&55);
    let spread = Histograms::new(
        &format!("{first}'s expected score, in %"),
        span,
        vec![("Setups".into(), String::new(), &counts)],
    );
    let row = |(_, setup): (usize, &JudgedSetup)| {
        let played = setup
            .score
            .zip(setup.interval)
            .map(|(score, interval)| format!("{} ({})", percent(score), percent_range(interval)));
        vec![
            Cell::prose(&setup.name),
            if setup.exact { Cell::new(percent(setup.value)).noting("exact") } else { Cell::new(percent(setup.value)) },
            Cell::new(count(setup.games)),
            Cell::new(played.unwrap_or("–".into())),
            if setups.unfair.contains(&setup.name) {
                Cell::flagged("yes")
            } else {
                Cell::new(if setup.exact { "no" } else { "not shown" })
            },
        ]
    };
    let ends =
        setups.judged.iter().enumerate().filter(|(index, _)| (*index).min(setups.judged.len() - 1 - index) < LISTED);
    let table = Table::new(["Setup", "Expected", "Games", "Score", "Unfair"], ends.map(row));
    let caption = format!(
        "Every figure is for {}. The searches picked these out, so their games are the fairer test. To see one, give its name to “moves --after”.",
        study.setup.called(Player::First)
    );
    let figures = vec![
        Figure::new("How the setups differ", "By the solver, or else by the two trained players' searches.", spread)
            .wide(),
        Figure::new("The most lopsided", caption, table).wide(),
    ];
    let introduction =
        format!("Of the {} setups that can be drawn, {} were judged.", count(setups.count), count(setups.judged.len()));
    Some(Chapter::new("setups", "Random setups", introduction, figures))
}
