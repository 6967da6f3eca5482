//! How results are shown: pages, charts, the drawn board, and numbers in words.
//!
//! A [`Page`] holds [`Chapter`]s, a chapter holds [`Figure`]s, and a figure holds a [`Table`], a [`chart`] or a
//! [`board`]. Nothing here knows what was measured.

pub mod board;
pub mod chart;
mod figure;
mod page;
mod script;
mod table;
pub mod words;

pub use figure::{Chapter, Exhibit, Figure, Gallery, Listing, Riddle, View};
pub use page::{Html, Page, STYLE, Theme};
pub use script::Script;
pub use table::{Cell, Table};
