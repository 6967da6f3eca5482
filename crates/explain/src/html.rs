//! One section of the rules in words as part of a page, with its piece's move diagram.

use crate::{Block, Diagram, Landing, Manner, Section, Shows};
use askama::Template;
use boardwright_report::board::{Carving, Setup};

/// The side of a cell, which is that of the box that a figure is drawn in.
const CELL: f64 = 45.0;
/// The distance between ranks of hexagons, in cells.
const HEXAGON_PITCH: f64 = 0.866;

#[derive(Template)]
#[template(path = "section.html")]
pub struct SectionHtml {
    blocks: Vec<Block>,
    picture: Option<Picture>,
}

struct Picture {
    size: (f64, f64),
    hexagonal: bool,
    /// Each cell's centre, and what it shows.
    cells: Vec<(f64, f64, Shows)>,
    figure: Option<Carving>,
    key: Vec<(Shows, String)>,
}

impl SectionHtml {
    pub const STYLE: &str = include_str!("../web/rules.css");

    /// The setup is not drawn, since the page opens with it.
    pub fn of(section: &Section, setup: &Setup) -> SectionHtml {
        let kind = setup.kinds.iter().find(|kind| Some(kind.letter) == section.piece);
        let picture =
            kind.zip(section.diagram.as_ref()).map(|(kind, diagram)| Picture::of(diagram, kind.figure.clone()));
        SectionHtml { blocks: section.blocks.clone(), picture }
    }
}

impl Picture {
    fn of(diagram: &Diagram, figure: Option<Carving>) -> Picture {
        let (shift, pitch) = if diagram.hexagonal { (0.5, HEXAGON_PITCH) } else { (0.0, 1.0) };
        let mut cells = Vec::new();
        for (down, row) in diagram.rows.iter().enumerate() {
            let (left, top) = (shift * (diagram.rows.len() - 1 - down) as f64, pitch * down as f64);
            let centre = |cells: f64| ((cells + 0.6) * CELL * 10.0).round() / 10.0;
            cells.extend(
                row.iter().enumerate().map(|(across, &shows)| (centre(left + across as f64), centre(top), shows)),
            );
        }
        let size = cells.iter().fold((0.0, 0.0), |(width, height), &(x, y, _)| (x.max(width), y.max(height)));
        let size = (size.0 + 0.6 * CELL, size.1 + 0.6 * CELL);
        Picture { size, hexagonal: diagram.hexagonal, cells, figure, key: diagram.key() }
    }
}
