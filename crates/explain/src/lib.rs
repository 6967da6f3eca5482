//! A Boardwright game's rules in words.
//!
//! A [`RuleSheet`] is the whole of the rules as plain data. [`Words`] and [`Stakes`] are what piece art measures.

mod clauses;
mod diagram;
mod html;
mod movement;
mod paths;
mod seats;
mod sections;
mod sheet;
mod speaker;
mod stakes;
mod terms;
mod text;
mod words;

pub use diagram::{Diagram, Landing, Manner, Shows};
pub use html::SectionHtml;
pub use sheet::{Block, Item, RuleSheet, Section};
pub use stakes::Stakes;
pub use words::{Letter, MAX_WORDS, Needs, Word, Words};
