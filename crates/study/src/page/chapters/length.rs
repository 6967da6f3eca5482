//! How long games last, and how many choices they offer.

use crate::page::Chapter;
use crate::page::axis::round_step;
use crate::page::figure::{Body, Cell, Figure, Table};
use crate::page::plot::Plot;
use crate::words::{capitalised, count, mean};
use crate::{Level, Study};

/// The lengths are counted in about this many bins.
const BINS: f64 = 40.0;
/// A line of branching is averaged down to about this many points.
const MAX_POINTS: usize = 120;

pub fn chapter(study: &Study) -> Chapter {
    Chapter {
        id: "length",
        title: "Length and choices",
        introduction:
            "A ply is one player's whole move. Where a move has several steps, the choices are those of its first step."
                .into(),
        figures: vec![lengths(&study.levels), branching(&study.levels), table(&study.levels).wide()],
    }
}

fn lengths(levels: &[Level]) -> Figure {
    // A few very long games would squeeze all the others into a corner.
    let longest = levels.iter().map(|level| level.lengths.quantile(0.99)).max().unwrap_or(0);
    // An odd width would make a saw of a game that one side usually ends.
    let width = match round_step(f64::from(longest) / BINS) as u32 {
        5 => 4,
        width => width,
    };
    let line = |level: &Level| {
        let step = |bin: u32| {
            let games: u64 = level.lengths.games.range(bin * width..(bin + 1) * width).map(|(_, games)| games).sum();
            let (left, share) = (f64::from(bin * width) - 0.5, 100.0 * games as f64 / level.games as f64);
            [(left.max(0.0), share), (left + f64::from(width), share)]
        };
        let (first, last) = (level.lengths.quantile(0.0) / width, level.lengths.quantile(1.0).min(longest) / width);
        let mut outline: Vec<(f64, f64)> = (first..=last).flat_map(step).collect();
        outline.insert(0, (outline[0].0, 0.0));
        outline.push((outline[outline.len() - 1].0, 0.0));
        (level.name.clone(), outline)
    };
    let plot = Plot::of_lines("length in plies", "% of games", levels.iter().map(line).collect());
    let bins = if width == 1 { "of each length".into() } else { format!("in each band of {width} plies") };
    Figure::new(
        "How long games last",
        format!("The share of games {bins}. Up to 1% may lie beyond the right edge."),
        Body::Plot(plot),
    )
}

fn branching(levels: &[Level]) -> Figure {
    let longest = levels.iter().map(|level| level.branching_by_ply.len()).max().unwrap_or(0);
    // Averaging whole rounds hides the zigzag between the two players' turns.
    let width = if longest <= MAX_POINTS / 3 { 1 } else { longest.div_ceil(MAX_POINTS).next_multiple_of(2) };
    let line = |level: &Level| {
        let point = |(index, plies): (usize, &[f64])| {
            ((index * width) as f64 + (plies.len() + 1) as f64 / 2.0, plies.iter().sum::<f64>() / plies.len() as f64)
        };
        (level.name.clone(), level.branching_by_ply.chunks(width).enumerate().map(point).collect())
    };
    let plot = Plot::of_lines("ply", "legal moves", levels.iter().map(line).collect());
    let caption = "The mean over the games still going. Each line ends when fewer than one game in twenty is left.";
    Figure::new("Choices at each ply", caption, Body::Plot(plot))
}

fn table(levels: &[Level]) -> Figure {
    let row = |level: &Level| {
        let margin = level.length().interval().high() - level.plies;
        let quantiles = [0.0, 0.5, 1.0].map(|share| Cell::new(count(level.lengths.quantile(share))));
        let length = Cell::new(format!("{} ± {}", mean(level.plies), mean(margin.max(0.0))));
        [Cell::new(capitalised(&level.name)), length]
            .into_iter()
            .chain(quantiles)
            .chain([Cell::new(mean(level.branching))])
            .collect()
    };
    let head = ["Level", "Mean plies", "Shortest", "Median", "Longest", "Choices"];
    Figure::new("Lengths in figures", "The mean has its 95% interval.", Table::body(head, levels.iter().map(row)))
}
