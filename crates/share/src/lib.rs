//! A game as one page, which plays it with no network and no Boardwright.
//!
//! The page holds the game's programs as WebAssembly, and the strong player's weights. Its script, in `web`, is the
//! engine's `Position` and the strong player's network and searches again in small, and is tested against them.

mod bundle;
mod page;
mod steps;

pub use bundle::{Bundle, Challenge};
pub use page::{MAX_BYTES, Sharing};

/// The tags that a shared page gives its records: the seat and the level of any computer, what the playtester said, and a
/// name that a game keeps as it goes on.
pub mod tags {
    pub const COMPUTER: &str = "Computer";
    pub const LEVEL: &str = "Level";
    pub const COMMENT: &str = "Comment";
    pub const ID: &str = "GameId";
    pub const TAKEBACKS: &str = "Takebacks";
}
