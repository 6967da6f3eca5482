//! Numbers, names and moves as pages and files write them.

use crate::stats::Measurement;
use boardwright_engine::{Position, Step};
use boardwright_records::san;
use boardwright_rules::Player;

/// `35.2%`, or a dash for what was not measured.
pub fn percent(estimate: Option<Measurement>) -> String {
    estimate.map_or("–".into(), |estimate| format!("{:.1}%", 100.0 * estimate.value))
}

/// `34.1–36.3`, multiplied by a scale.
pub fn range(estimate: Option<Measurement>, scale: f64) -> String {
    let text = |[low, high]: [f64; 2]| format!("{:.1}–{:.1}", scale * low, scale * high);
    estimate.map(|estimate| text(estimate.interval)).unwrap_or_default()
}

/// `12.Nf3` or `12…Nf6`.
pub fn numbered(position: &mut Position, whole: &[Step]) -> String {
    let dots = if position.turn() == Player::First { "." } else { "…" };
    format!("{}{dots}{}", position.ply() / 2 + 1, named(position, whole))
}

fn named(position: &mut Position, whole: &[Step]) -> String {
    if let [step] = whole { san(position, *step) } else { position.game().move_name(position.turn(), whole) }
}

/// `12…Nf6`, `13.e5` and `Nd5`.
pub fn variation(mut position: Position, moves: &[Vec<Step>]) -> Vec<String> {
    let name = |(index, whole): (usize, &Vec<Step>)| {
        let has_number = index == 0 || position.turn() == Player::First;
        let name = if has_number { numbered(&mut position, whole) } else { named(&mut position, whole) };
        whole.iter().for_each(|&step| position.play_unchecked(step));
        name
    };
    moves.iter().enumerate().map(name).collect()
}
