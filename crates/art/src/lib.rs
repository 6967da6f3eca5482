//! Piece shapes, evolved to look like what each piece does.
//!
//! ```no_run
//! use boardwright_art::PieceSet;
//! use boardwright_rules::Source;
//! use boardwright_work::Context;
//!
//! let rules = Source::open("legacy-of-ibis")?.check(&[])?.rules;
//! let (files, summary) = PieceSet::usual(&rules, 1, Context::unlimited()).files(&rules, Context::unlimited());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chance;
mod export;
mod family;
mod figure;
pub mod geometry;
mod mapping;
mod metrics;
mod paper;
mod set;
mod settings;
mod strategic;

pub use export::{CONTACT_SHEET, PRINT_AND_PLAY, SUMMARY};
pub use family::{Breeder, Pedigree};
pub use figure::Figure;
pub use mapping::{Reference, Role, references, roles};
pub use metrics::{Metrics, Names, mean, pairs};
pub use set::{Drawn, Pair, PieceSet};
pub use settings::{Settings, Start, Variant, is_game_of_stones};
pub use strategic::Strategic;
