//! Positions, moves and notation, on rules compiled to machine code or walked one square at a time.
//!
//! ```
//! use boardwright_engine::Game;
//! use boardwright_rules::Source;
//!
//! let game = Game::new(Source::open("othello")?.check(&[])?.rules)?;
//! let mut position = game.start();
//! position.play_named("d3")?;
//! assert_eq!(position.perft(1), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(test)]
mod agreement;
mod backend;
mod cells;
mod compiled;
mod compiler;
mod cost;
mod filling;
mod game;
mod groups;
mod history;
mod layout;
mod line;
mod listing;
mod longest;
mod native;
mod notation;
mod outcome;
mod overflow;
mod position;
mod program;
mod query;
mod rng;
mod shuffled;
mod snapshot;
mod step;
pub mod symmetry;
pub mod terms;
mod tree;
mod walker;
mod wasm;

pub use cost::Cost;
pub use game::Game;
pub use line::Line;
pub use listing::Listing;
pub use outcome::{Outcome, Playout, Reason, Tally};
pub use overflow::OverflowWatch;
pub use position::{Begun, NoChoice, Objection, Position, Refusal, Roll, Thing};
pub use query::Query;
pub use rng::Rng;
pub use snapshot::{Snapshot, Snapshots};
pub use step::{Move, Step};
pub use tree::MAX_LISTED_MOVES;
pub use walker::{Cause, Scene};
pub use wasm::{Terms, WebLayout};

/// Why the engine refused a game, a position or a move.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("these rules are too large to compile: {0}")]
    TooLarge(String),
    #[error("cannot use this position: {0}")]
    Position(String),
    #[error("{0}")]
    Move(String),
    #[error("this position has more than {MAX_LISTED_MOVES} moves, which is too many to list")]
    TooManyMoves,
    #[error("the counter `{counter}` overflowed: these rules can compute with it only from -{range} to {range}")]
    Overflow { counter: String, range: u64 },
    #[error("`{name}` overflowed: these rules let it be only from 0 to {most}{}", if *.is_sown { ", on all squares together" } else { "" })]
    CellOverflow { name: String, most: u32, is_sown: bool },
}
