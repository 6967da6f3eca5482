//! A Boardwright game's rules in words.

mod stakes;
mod words;

pub use stakes::Stakes;
pub use words::{Letter, MAX_WORDS, Needs, Word, Words};
