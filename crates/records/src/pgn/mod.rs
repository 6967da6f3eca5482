//! Portable Game Notation, for chess and its variants. Other games can use it too, with their own names for moves.

mod read;
mod scan;
mod words;
mod write;

pub(crate) use read::Reader;
pub(crate) use words::{begins_moves, is_tag};
pub use write::text;

use boardwright_rules::Rules;

/// The tags that name the players and give their ratings, by player.
const PLAYERS: [&str; 2] = ["White", "Black"];
const RATINGS: [&str; 2] = ["WhiteElo", "BlackElo"];

/// A variant's name without what programs spell differently. Chess itself is left with no name.
fn variant_key(name: &str) -> String {
    let letters: String = name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
    if ["standard", "normal", "classical"].contains(&&*letters) { String::new() } else { letters.replace("chess", "") }
}

/// Whether a `Variant` tag allows these rules.
fn is_variant(rules: &Rules, name: &str) -> bool {
    let key = variant_key(name);
    key == "fromposition" || key == variant_key(&rules.name)
}
