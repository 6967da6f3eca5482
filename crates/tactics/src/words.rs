//! Numbers, names and moves as pages and files write them.

use crate::stats::Estimate;
use boardwright_engine::{Position, Step};
use boardwright_records::san;
use boardwright_rules::Player;

/// `1 game`, `12,345 games`.
pub fn counted(number: usize, noun: &str) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{} {noun}{}", groups.join(","), if number == 1 { "" } else { "s" })
}

/// `once`, `2 times`.
pub fn times(number: usize) -> String {
    if number == 1 { "once".into() } else { counted(number, "time") }
}

/// `35.2%`, or a dash for what was not measured.
pub fn percent(estimate: Option<Estimate>) -> String {
    estimate.map_or("–".into(), |estimate| format!("{:.1}%", 100.0 * estimate.value))
}

/// `34.1–36.3`, multiplied by a scale.
pub fn range(estimate: Option<Estimate>, scale: f64) -> String {
    let text = |[low, high]: [f64; 2]| format!("{:.1}–{:.1}", scale * low, scale * high);
    estimate.map(|estimate| text(estimate.interval)).unwrap_or_default()
}

/// `Hanging piece` for `hanging-piece`.
pub fn title(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '-' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `12.Nf3` or `12…Nf6`.
pub fn numbered(position: &mut Position, step: Step) -> String {
    let dots = if position.turn() == Player::First { "." } else { "…" };
    format!("{}{dots}{}", position.ply() / 2 + 1, san(position, step))
}
