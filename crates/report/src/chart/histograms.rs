//! Distributions, one above another on a shared axis.

use super::axis::{Axis, round_step};
use crate::words::{count, percent};
use askama::Template;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The values are counted in no more than about this many bins.
const BINS: f64 = 32.0;
/// The tallest column of a row fills this much of it, in percent.
const TALLEST: f64 = 85.0;

#[derive(Template)]
#[template(path = "histograms.html")]
pub struct Histograms {
    axis: Axis,
    /// A label, a note and the columns.
    rows: Vec<(String, String, Vec<Column>)>,
}

struct Column {
    left: f64,
    width: f64,
    height: f64,
    /// Shown to a pointer.
    text: String,
    /// Written above it.
    label: Option<String>,
}

impl Column {
    /// `height` is in percent of the row.
    fn new(axis: &Axis, edges: [f64; 2], height: f64, text: String) -> Column {
        let [left, right] = edges.map(|edge| axis.place(edge));
        Column { left, width: ((right - left) * 90.0).round() / 100.0, height: height.ceil(), text, label: None }
    }
}

impl Histograms {
    /// One row of bins of one width from zero, with each count written out. `name` writes a value for the axis.
    pub fn of_bins(title: &str, label: &str, width: f64, counts: &[usize], name: impl Fn(f64) -> String) -> Histograms {
        let (edge, tallest) = (|bin: usize| bin as f64 * width, counts.iter().copied().fold(1, usize::max) as f64);
        let ticks = (0..=counts.len()).step_by(2).map(|bin| (edge(bin), name(edge(bin))));
        let axis = Axis::with_ticks(title, 0.0, edge(counts.len()), ticks);
        let column = |(bin, &number): (usize, &usize)| {
            let edges = [edge(bin), edge(bin + 1)];
            let column = Column::new(&axis, edges, TALLEST * number as f64 / tallest, edges.map(&name).join(" to "));
            (number > 0).then(|| Column { label: Some(count(number)), ..column })
        };
        let columns = counts.iter().enumerate().filter_map(column).collect();
        Histograms {
            axis,
            rows: vec![(label.into(), format!("{} in all", count(counts.iter().sum::<usize>())), columns)],
        }
    }

    /// Of whole numbers. Each row has a label, a note and the count of each value. Those outside the range are left out.
    pub fn new<T: Copy + Into<i64>>(
        title: &str,
        range: RangeInclusive<i64>,
        rows: Vec<(String, String, &BTreeMap<T, u64>)>,
    ) -> Histograms {
        let width = match round_step((range.end() - range.start()) as f64 / BINS).max(1.0) as i64 {
            // An odd width would make a saw of the lengths of a game that one side usually ends.
            5 => 4,
            width => width,
        };
        let [first, last] = [range.start(), range.end()].map(|end| end.div_euclid(width));
        let lowest = if first < 0 { (first * width) as f64 - 0.5 } else { 0.0 };
        let axis = Axis::fitting(title, [lowest, ((last + 1) * width) as f64 - 0.5]);
        let columns = |counts: &BTreeMap<T, u64>| {
            let within = |bin| counts.iter().filter(move |&(&value, _)| value.into().div_euclid(width) == bin);
            let bins =
                Vec::from_iter((first..=last).map(|bin| (bin * width, within(bin).map(|(_, n)| n).sum::<u64>())));
            let tallest = bins.iter().map(|&(_, count)| count).max().unwrap_or(1) as f64;
            let column = |&(low, count): &(i64, u64)| {
                let values = if width == 1 { low.to_string() } else { format!("{low} to {}", low + width - 1) };
                let text = format!("{values}: {}", percent(count as f64 / counts.values().sum::<u64>() as f64));
                let edges = [low, low + width].map(|edge| edge as f64 - 0.5);
                Column::new(&axis, edges, TALLEST * count as f64 / tallest, text)
            };
            bins.iter().filter(|&&(_, count)| count > 0).map(column).collect()
        };
        let rows = rows.into_iter().map(|(label, note, counts)| (label, note, columns(counts))).collect();
        Histograms { axis, rows }
    }
}
