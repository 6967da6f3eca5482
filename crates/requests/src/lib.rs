//! Each job as a typed request that gives a typed report, for the command line, the studio, Python and Rust alike.
//!
//! A [`Request`] holds a job's settings and knows its defaults, checks, inputs and output files. Its callers only fill
//! it in, run it with a context, and show the [`Report`]. Errors have a chain of causes, so print them with `{:#}`.

mod access;
mod args;
pub mod cluster;
mod entrant;
mod games_file;
pub mod jobs;
mod piece_file;
mod recorded;
mod request;
mod reviewers;
mod rulebook;
pub mod settings;
pub mod text;

pub use access::{Access, Agents};
pub use args::{
    GameArgs, GameName, Look, PositionArgs, refuse_beyond_pieces, refuse_if_over, refuse_unless_choice, stem,
};
pub use recorded::{Counts, FilterArgs, read_games};
pub use request::{Report, Request};
pub use rulebook::{Portable, Rulebook};
pub use settings::{Misuse, Seed};
