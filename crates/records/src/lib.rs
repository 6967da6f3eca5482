//! Games on disk: Boardwright's JSON lines, PGN, SGF, PDN, WXF, GGF, WTHOR, lists of positions and plain transcripts.
//!
//! [`Games`] reads any of them and gives [`Recorded`] games, which are checked against the rules. [`Writer`] saves
//! those again.
//!
//! ```
//! use boardwright_engine::Game;
//! use boardwright_records::{Games, pgn};
//! use boardwright_rules::Source;
//!
//! let game = Game::walked(Source::open("chess")?.check(&[])?.rules);
//! for recorded in Games::read("1. f2-f3 e5 2. g4 Qh4".as_bytes(), "typed", &game)? {
//!     assert!(pgn::text(&game, &recorded?).ends_with("1. f3 e5 2. g4 Qh4# 0-1\n"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod colours;
mod draughts;
mod error;
mod file;
mod filter;
mod format;
mod games;
mod identity;
mod input;
mod openings;
pub mod pgn;
mod positions;
mod record;
mod recorded;
mod replay;
mod san;
mod sgf;
mod start;
mod transcript;
mod writer;
mod wthor;
mod xiangqi;

pub use error::Error;
pub use file::header;
pub use filter::Filter;
pub use games::Games;
pub use input::text as decode;
pub use openings::for_each_position;
pub use record::{Perfect, Record, Winner};
pub use recorded::{Note, Recorded, Remark};
pub use san::san;
pub use writer::Writer;
