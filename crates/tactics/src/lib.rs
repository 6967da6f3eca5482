//! Tactics that a person can read: first-order rules over predicates that are derived from a game's rules. They are
//! learned from games, measured, explained, played and exported.

mod analyst;
mod bands;
mod diagram;
mod examples;
mod expert;
mod facts;
mod language;
mod learn;
mod likeness;
mod page;
mod prolog;
mod puzzles;
mod review;
mod score;
mod stats;
#[cfg(test)]
mod testing;
mod words;
mod worth;

pub use bands::Bands;
pub use examples::{Collector, Examples, first_move_after_opening};
pub use expert::{Consultation, Expert};
pub use language::{BUNDLED, Tactic, Tactics, bundled, vocabulary};
pub use learn::{Bias, Digest, Effort, Entry, MAX_RULES, learn, search_completely};
pub use puzzles::Puzzles;
pub use review::{Drill, Review, Reviewers, sort_latest_first};
pub use score::{Engine, Measured, Score};
pub use stats::Measurement;

/// An item's place in a list, to which it is added if it is new.
fn intern<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
