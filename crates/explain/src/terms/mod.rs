//! Sets, conditions, numbers and effects in words.
//!
//! Every term has a literal reading. An idiom replaces it only where the term has exactly the idiom's shape.

mod cells;
mod conditions;
mod conjunction;
mod effects;
mod idioms;
mod nouns;
mod numbers;
mod places;
mod predicates;
mod questions;
mod routes;

pub use cells::course;
pub use conjunction::{Conjunction, conjuncts, passing, sequence_parts};
pub use nouns::Quantity;
pub use predicates::Verb;
