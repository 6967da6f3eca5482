//! The rules language and the SBG reader, and the intermediate form that both produce.
//!
//! ```
//! use boardwright_rules::Source;
//!
//! let checked = Source::open("breakthrough")?.check(&[("size", "6")])?;
//! assert_eq!(checked.rules.board.width, 6);
//! # Ok::<(), boardwright_rules::Error>(())
//! ```

pub mod analysis;
mod chance;
mod check;
mod colours;
mod diagnostic;
mod diagram;
mod fingerprint;
mod geometry;
mod knowledge;
mod looks;
mod moves;
mod numbers;
mod pieces;
mod questions;
mod rules;
mod sbg;
mod shapes;
mod source;
mod standalone;
mod syntax;
mod terms;
mod wording;

pub use chance::*;
pub use colours::PlayerColour;
pub use diagnostic::{Diagnostic, Error, Severity, nearest};
pub use diagram::{Placed, piece_for_letter, read_diagram};
pub use geometry::*;
pub use knowledge::*;
pub use looks::Looks;
pub use moves::*;
pub use numbers::*;
pub use pieces::*;
pub use questions::Question;
pub use rules::*;
pub use source::{Checked, MAX_FILE_BYTES, Source, bundled_names};
pub use terms::*;
pub use wording::*;
