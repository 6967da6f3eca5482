//! How long games last, and how many choices they offer.

use crate::words::give_or_take;
use crate::{Level, Study};
use boardwright_report::chart::{Histograms, Plot};
use boardwright_report::words::{capitalised, count, mean};
use boardwright_report::{Cell, Chapter, Figure, Table};

/// A line of branching is averaged down to about this many points.
const MAX_POINTS: usize = 120;

pub fn chapter(study: &Study) -> Chapter {
    Chapter::new(
        "length",
        "Length and choices",
        "A ply is one player's whole move, however many steps it has.",
        vec![lengths(&study.levels), branching(&study.levels), table(&study.levels).folded()],
    )
}

fn lengths(levels: &[Level]) -> Figure {
    // A few very long games would squeeze all the others into a corner.
    let longest = levels.iter().map(|level| level.lengths.quantile(0.99)).max().unwrap_or(0);
    let rows = levels.iter().map(|level| {
        (capitalised(level.title()), format!("median {}", count(level.lengths.quantile(0.5))), &level.lengths.games)
    });
    let histograms = Histograms::new("length in plies", 0..=longest.into(), rows.collect());
    let caption = "A column's height is the share of a level's games. The longest 1% may be left out.";
    Figure::new("How long games last", caption, histograms)
}

fn by_ply(level: &Level) -> &[f64] {
    if level.choices.is_some() { &level.choices_by_ply } else { &level.branching_by_ply }
}

fn branching(levels: &[Level]) -> Figure {
    let longest = levels.iter().map(|level| by_ply(level).len()).max().unwrap_or(0);
    // Averaging whole rounds hides the zigzag between the two players' turns.
    let width = if longest <= MAX_POINTS / 3 { 1 } else { longest.div_ceil(MAX_POINTS).next_multiple_of(2) };
    let line = |level: &Level| {
        let point = |(index, plies): (usize, &[f64])| {
            ((index * width) as f64 + (plies.len() + 1) as f64 / 2.0, plies.iter().sum::<f64>() / plies.len() as f64)
        };
        (level.title().to_owned(), by_ply(level).chunks(width).enumerate().map(point).collect())
    };
    let plot = Plot::of_lines("ply", "legal moves", levels.iter().map(line).collect());
    let caption = "The mean over the games still going. Each line ends when fewer than one game in twenty is left.";
    Figure::new("Choices at each ply", caption, plot)
}

fn table(levels: &[Level]) -> Figure {
    let row = |level: &Level| {
        let quantiles = [0.0, 1.0].map(|share| Cell::new(count(level.lengths.quantile(share))));
        let length = Cell::new(give_or_take(level.length()));
        [Cell::new(capitalised(level.title())), length]
            .into_iter()
            .chain(quantiles)
            .chain([Cell::new(mean(level.mean_choices()))])
            .collect()
    };
    let head = ["Players", "Mean plies", "Shortest", "Longest", "Choices"];
    Figure::new("Lengths in figures", "The mean has its 95% interval.", Table::new(head, levels.iter().map(row)))
}
