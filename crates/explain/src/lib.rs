//! A Boardwright game's rules in words.
//!
//! A [`RuleSheet`] is the whole of the rules as plain data. [`Words`] and [`Stakes`] are what piece art measures.

mod clauses;
mod diagram;
mod examples;
mod html;
mod movement;
mod notions;
mod paths;
mod refusals;
mod seats;
mod sections;
mod sheet;
mod speaker;
mod stakes;
mod terms;
mod text;
mod words;

pub use diagram::{Diagram, Landing, Manner, Shows};
pub use examples::failed_examples;
pub use html::SectionHtml;
pub use refusals::why_not;
pub use sheet::{Block, Item, RuleSheet, Section};
pub use stakes::Stakes;
pub use words::{Letter, MAX_WORDS, Needs, Word, Words};
