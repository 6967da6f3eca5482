//! New chess-like games, evolved by Boardwright.
//!
//! A [`Run`] breeds `design`s, and each `job` puts one of them through a `playtest`. The `evidence` of those games
//! is its fitness. The best that differ go on to the `finals`, and the winners are `publish`ed.

mod breeding;
mod checkpoint;
mod design;
mod evidence;
mod evolution;
mod finals;
mod gait;
mod invention;
pub mod job;
mod judging;
mod names;
mod original;
mod plan;
mod playtest;
mod publish;
mod random;
mod run;
mod sbg;
mod writing;

pub use checkpoint::CHECKPOINT;
pub use invention::{Finals, Invention};
pub use original::Original;
pub use plan::{Budget, COUNTS, KINDS, LENGTHS, Limits, Plan, SIDES};
pub use run::{Run, SUMMARY};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] boardwright_rules::Error),
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Write(#[from] boardwright_work::Error),
}
