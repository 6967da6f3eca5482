//! Numbers and lists as the verdict and the page write them.

use crate::stats::{Estimate, Interval, Tally};

/// A list names this many things and counts the rest.
const MAX_LISTED: usize = 8;

/// `12,345`.
pub fn count(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 ply`, `2 plies`.
pub fn counted(number: impl Into<u64>, one: &str, many: &str) -> String {
    let number = number.into();
    format!("{} {}", count(number), if number == 1 { one } else { many })
}

pub fn games(number: u64) -> String {
    counted(number, "game", "games")
}

pub fn plies(number: u32) -> String {
    counted(number, "ply", "plies")
}

/// A mean, with a decimal only while it is small.
pub fn mean(number: f64) -> String {
    if number < 99.95 { format!("{number:.1}") } else { count(number.round() as u64) }
}

/// `7.6 ± 0.1`.
pub fn give_or_take(estimate: Estimate) -> String {
    let margin = estimate.interval().high() - estimate.centre;
    format!("{:.1} ± {:.1}", estimate.centre, (margin * 10.0).ceil().abs() / 10.0)
}

/// `+12`, `−3`.
pub fn signed(number: f64, decimals: usize) -> String {
    let size = if decimals == 0 { count(number.abs().round() as u64) } else { format!("{:.decimals$}", number.abs()) };
    match size.trim_matches(['0', '.']) {
        "" => size,
        _ if number < 0.0 => format!("−{size}"),
        _ => format!("+{size}"),
    }
}

/// A share, never rounded to 0% or 100% unless it is exactly that.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        points if points > 0.0 && points < 0.1 => "<0.1%".into(),
        points if points > 99.9 && points < 100.0 => ">99.9%".into(),
        points if points > 0.0 && points < 1.0 || points > 99.0 && points < 100.0 => format!("{points:.1}%"),
        points => format!("{points:.0}%"),
    }
}

/// A narrow interval needs a decimal to say anything.
fn decimals(interval: Interval) -> usize {
    usize::from(interval.high() - interval.low() < 0.04)
}

/// Rounded outwards, so that the words never claim more than the numbers.
fn widened(interval: Interval, scale: f64, decimals: usize) -> (f64, f64) {
    let unit = 10f64.powi(decimals as i32);
    let slack = 1e-6;
    ((interval.low() * scale * unit + slack).floor() / unit, (interval.high() * scale * unit - slack).ceil() / unit)
}

/// `48–62%`.
pub fn percent_range(interval: Interval) -> String {
    let decimals = decimals(interval);
    let (low, high) = widened(interval, 100.0, decimals);
    let end = |points: f64| format!("{:.*}", if points % 100.0 == 0.0 { 0 } else { decimals }, points.abs());
    format!("{}–{}%", end(low), end(high))
}

/// `−20 to +85`.
pub fn signed_range(interval: Interval, scale: f64, decimals: usize) -> String {
    let (low, high) = widened(interval, scale, decimals);
    format!("{} to {}", signed(low, decimals), signed(high, decimals))
}

/// A tally's score, to the precision that its interval deserves.
pub fn score(tally: Tally) -> String {
    let share = tally.score();
    if decimals(tally.interval()) == 1 && (0.001..=0.999).contains(&share) {
        format!("{:.1}%", share * 100.0)
    } else {
        percent(share)
    }
}

/// `55% (48–62%)`.
pub fn measured(tally: Tally) -> String {
    format!("{} ({})", score(tally), percent_range(tally.interval()))
}

/// `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    if items.len() > MAX_LISTED {
        let rest = items.split_off(MAX_LISTED - 1);
        items.push(format!("{} more", rest.len()));
    }
    full_list(items)
}

/// A list that leaves nothing out.
pub fn full_list(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_strengthens_a_claim() {
        assert_eq!(percent_range(Interval(0.4996, 0.6201)), "49–63%");
        assert_eq!(percent_range(Interval(0.0, 0.0141)), "0–1.5%");
        assert_eq!(signed_range(Interval(-0.2, 84.1), 1.0, 0), "−1 to +85");
        assert_eq!(
            [0.0, 0.0004, 0.004, 0.996, 0.9999, 1.0].map(percent),
            ["0%", "<0.1%", "0.4%", "99.6%", ">99.9%", "100%"]
        );
    }

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!(
            [count(999u32), count(1_234_567u32), plies(1), games(2_000)],
            ["999", "1,234,567", "1 ply", "2,000 games"]
        );
        assert_eq!(list(["a"]), "a");
        assert_eq!(list(["a", "b", "c"]), "a, b and c");
        assert_eq!(list(('a'..='j').map(String::from)), "a, b, c, d, e, f, g and 3 more");
    }
}
