//! New chess-like games, evolved by Boardwright.
//!
//! A [`Run`] breeds `design`s and plays them in an `arena`. The `evidence` of those games is their fitness. The best
//! that differ go on to the `finals`, and the winners are `publish`ed.

mod arena;
mod breeding;
mod chance;
mod design;
mod evidence;
mod evolution;
mod finals;
mod gait;
mod names;
mod original;
mod plan;
mod publish;
mod run;
mod sbg;
mod writing;

pub use original::Original;
pub use plan::{Budget, KINDS, LENGTHS, Limits, Plan, SIDES};
pub use publish::{Finals, Invention};
pub use run::{CHECKPOINT, Run};

use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] boardwright_rules::Error),
    #[error("{0}")]
    Refused(String),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: std::io::Error },
}

impl Error {
    fn writing(path: &Path) -> impl FnOnce(std::io::Error) -> Error + use<> {
        let path = path.to_owned();
        |cause| Error::Write { path, cause }
    }
}
