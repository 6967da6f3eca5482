//! Games on disk, in Boardwright's own format: JSON lines, a header and then one game to a line.

mod atomic;
mod file;
mod line;
pub mod sealed;

pub use atomic::{create_file, replace_file};
pub use file::{Error, Header, Reader, write};
pub use line::Line;

use serde::{Deserialize, Serialize};

/// One game as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]

pub struct Record {
    /// The players' names.
    #[serde(default)]
    pub first: String,
    #[serde(default)]
    pub second: String,
    /// The position that the game began from, unless it is the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// The moves' names, with spaces between.
    pub moves: String,
    /// `None` for a game that was not finished.
    pub result: Option<Winner>,
    /// The ending's name, or why a player forfeited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    #[serde(alias = "First", alias = "FIRST")]
    First,
    #[serde(alias = "Second", alias = "SECOND")]
    Second,
    #[serde(alias = "Draw", alias = "DRAW")]
    Draw,
}

impl From<Option<boardwright_rules::Player>> for Winner {
    fn from(winner: Option<boardwright_rules::Player>) -> Winner {
        winner.map_or(Winner::Draw, |winner| [Winner::First, Winner::Second][winner.index()])
    }
}
