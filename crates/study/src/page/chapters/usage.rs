//! Which endings decide, and which moves, pieces and squares are used.

use crate::{Level, Study, Use};
use boardwright_report::words::capitalised;
use boardwright_report::{Cell, Chapter, Figure, Table, View};

pub fn chapter(study: &Study) -> Chapter {
    let usage = &study.usage;
    let without_ending = |name: &str, count: fn(&Level) -> u64| {
        let counts: Vec<u64> = study.levels.iter().map(count).collect();
        counts.iter().any(|&count| count > 0).then(|| Use { name: name.into(), counts, used: true })
    };
    let others = [
        without_ending("(stopped at the ply limit)", |level| level.unfinished),
        without_ending("(no move and no ending)", |level| level.stuck),
    ];
    let endings: Vec<Use> = usage.endings.iter().cloned().chain(others.into_iter().flatten()).collect();
    let tables = [
        table(study, "Ending", "Which endings decide", "The share of games.", &endings),
        table(study, "Move", "Which moves are played", "The share of all steps.", &usage.moves),
        table(
            study,
            "Piece",
            "Which pieces are played",
            "The share of the times that a piece was moved, dropped or promoted to.",
            &usage.pieces,
        ),
    ];
    let mut tables: Vec<Figure> = tables.into_iter().flatten().collect();
    // An odd one out takes a row to itself, which keeps the two maps side by side.
    if tables.len() % 2 == 1 {
        let first = tables.remove(0);
        tables.insert(0, first.wide());
    }
    let mut shown = vec![0, study.levels.len() - 1];
    shown.dedup();
    let maps = shown.into_iter().map(|index| {
        let title = format!("Where moves land in {} play", study.levels[index].title());
        Figure::new(
            title,
            "The percentage of steps that end on each square or edge. A cross marks a square unused at every level.",
            View("squares", index),
        )
    });
    Chapter::new(
        "usage",
        "What gets used",
        "A rule that good players never use may not be earning its place.",
        tables.into_iter().chain(maps).collect(),
    )
}

fn table(study: &Study, noun: &str, title: &str, caption: &str, uses: &[Use]) -> Option<Figure> {
    let total = |level: usize| uses.iter().map(|named| named.counts[level]).sum::<u64>().max(1) as f64;
    let row = |named: &Use| {
        let shares = named.counts.iter().enumerate().map(|(level, &count)| match named.used {
            false => Cell::flagged("never"),
            // A piece that only effects place, or an obstacle, is in play without any step naming it.
            true if named.counts.iter().all(|&count| count == 0) => Cell::new("in play"),
            true => Cell::of_share(count as f64 / total(level)),
        });
        [Cell::prose(&named.name)].into_iter().chain(shares).collect()
    };
    let head = [noun.to_string()].into_iter().chain(study.levels.iter().map(|level| capitalised(level.title())));
    // A table of one row that is always 100% says nothing.
    (uses.len() > 1).then(|| Figure::new(title, caption, Table::new(head, uses.iter().map(row))))
}
