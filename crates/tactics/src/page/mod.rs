//! Pages: each one HTML file with no script, in the style of a study's.

mod score;

use crate::Diagram;
use crate::stats::Estimate;
use crate::words::{percent, range};
use askama::Template;

const STYLES: [&str; 3] = [include_str!("../../web/page.css"), Diagram::STYLE, include_str!("../../web/tactics.css")];

#[derive(Template)]
#[template(path = "page.html")]
pub struct Page {
    pub title: String,
    pub facts: Vec<String>,
    pub is_partial: bool,
    pub plan: Option<Plan>,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub title: String,
    pub introduction: String,
    /// Each is a template's output, and so is escaped already.
    pub blocks: Vec<String>,
}

/// The first screen of a review.
#[derive(Template)]
#[template(path = "plan.html")]
pub struct Plan {
    pub advice: Vec<crate::review::Advice>,
    pub board: Option<Board>,
}

/// The first cell of each row is its heading.
#[derive(Template)]
#[template(path = "table.html")]
pub struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Default)]
pub struct Cell {
    text: String,
    /// A second, smaller line.
    note: String,
    pub class: &'static str,
}

impl Cell {
    pub fn new(text: impl ToString, note: impl Into<String>) -> Cell {
        Cell { text: text.to_string(), note: note.into(), class: "" }
    }

    pub fn of_share(share: Option<Estimate>) -> Cell {
        Cell::new(percent(share), range(share, 100.0))
    }
}

/// A tactic and some positions of it.
#[derive(Default, Template)]
#[template(path = "card.html")]
pub struct Card {
    pub title: String,
    pub sentence: String,
    pub rule: String,
    pub facts: Vec<String>,
    pub boards: Vec<Board>,
}

#[derive(Template)]
#[template(path = "board.html")]
pub struct Board {
    pub diagram: Diagram,
    /// The game's address on the web.
    pub link: Option<String>,
}
