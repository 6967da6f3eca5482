//! Draws the rule sheet's diagrams with a set's pieces.

use super::board::{draw_board, draw_piece};
use super::grid::{Grid, Place, name};
use super::page::{Colour, DARK_SQUARE, Font, LIGHT_SQUARE, Page, WHITE};
use super::prose::lines;
use crate::PieceSet;
use boardwright_explain::{Diagram, Landing, Manner, Shows};
use boardwright_rules::Rules;
use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape};

const NOTE: Font = Font::muted(8.0);
const LEADING: f64 = 11.0;
/// For a square that a piece can move to or capture on, only move to, and only capture on.
const LANDINGS: [Colour; 3] = [0x1d2229, 0x11735a, 0xb8220b];

/// Draws the cells at the top of `room` and the key below them, and returns where that ends.
pub fn draw_diagram(page: &mut Page, diagram: &Diagram, room: Rect, rules: &Rules, set: &PieceSet) -> f64 {
    let ranks = (0..).zip(diagram.rows.iter().rev());
    let cells = ranks.flat_map(|(rank, row)| (0..).zip(row).map(move |(file, &shows)| ((file, rank), shows)));
    let (places, contents): (Vec<_>, Vec<_>) = cells.filter(|cell| cell.1 != Shows::Hole).unzip();
    let (margin, cell) = if diagram.is_board { (LEADING, 26.0) } else { (0.0, 18.0) };
    let grid = Grid::new(diagram.hexagonal).fitted(&places, Rect { x0: room.x0 + margin, ..room }, cell);
    if diagram.is_board {
        draw_board(page, rules, &grid, &places, (DARK_SQUARE, 0.5));
    }
    for (&place, &shows) in places.iter().zip(&contents) {
        if !diagram.is_board {
            page.path(grid.outline(place), Some(LIGHT_SQUARE), Some((DARK_SQUARE, 0.5)));
        }
        sign(page, shows, grid.centre(place), grid.figure_side());
        if let Some(piece) = rules.pieces().find(|&piece| shows == Shows::Piece(rules.letter(piece))) {
            draw_piece(page, rules, set, piece, grid.centre(place), grid.figure_side());
        }
    }
    for (place, text) in &diagram.figures {
        let (at, radius) = (grid.centre(*place), 0.26 * grid.cell);
        page.path(Circle::new(at, radius), Some(WHITE), Some((DARK_SQUARE, 0.5)));
        page.centred(text, (at.x, at.y + 0.45 * radius), 1.8 * radius, Font::bold(1.3 * radius));
    }
    if diagram.is_board {
        coordinates(page, &grid, &places);
    }
    let (left, mut y) = (grid.bounds(&places).x0.min(room.x0 + 10.0), grid.bounds(&places).y1 + margin + 2.0);
    for (shows, meaning) in diagram.key() {
        y += LEADING;
        sign(page, shows, Point::new(left + 4.0, y - 3.0), 15.0);
        page.text(&meaning, (left + 12.0, y), NOTE.fitted(&meaning, room.x1 - left - 12.0));
    }
    for line in lines(&[(&diagram.caption, NOTE)], room.x1 - left) {
        y += LEADING;
        page.line(&line, Point::new(left, y));
    }
    y
}

/// Files and ranks are named in the margin, or on hexagons beside their first cell. The places are in order from `a1`.
fn coordinates(page: &mut Page, grid: &Grid, places: &[Place]) {
    let font = Font::muted(NOTE.size.min(0.6 * grid.cell));
    for (index, &(file, rank)) in places.iter().enumerate() {
        let (name, at) = (name((file, rank)), grid.centre((file, rank)));
        let (letter, number) = name.split_at(name.len().min(1));
        if !places[..index].iter().any(|earlier| earlier.0 == file) {
            let slant = if grid.hexagonal { 0.35 * grid.cell } else { 0.0 };
            let y = if grid.hexagonal { at.y } else { grid.centre((file, places[0].1)).y };
            page.centred(letter, (at.x - slant, y + 0.55 * grid.cell + font.size), grid.cell, font);
        }
        if index == 0 || places[index - 1].1 != rank {
            let x = if grid.hexagonal { at.x - 0.5 * grid.cell } else { grid.bounds(places).x0 };
            page.text(number, (x - font.width(number) - 3.0, at.y + 0.35 * font.size), font);
        }
    }
}

/// The mark of a destination. Its shape says how a piece lands and its filling how it gets there, so that colour is
/// not needed.
fn sign(page: &mut Page, shows: Shows, centre: Point, cell: f64) {
    let Shows::Destination(manner, landing) = shows else { return };
    let square = |half: f64| Rect::new(-half, -half, half, half).to_path(0.0);
    let unit: BezPath = match landing {
        Landing::Either => Circle::new(Point::ZERO, 1.0).to_path(0.01),
        Landing::Move => square(0.85),
        Landing::Capture => Affine::rotate(std::f64::consts::FRAC_PI_4) * square(0.85),
    };
    let (colour, sized) =
        (LANDINGS[landing as usize], |size: f64| Affine::scale(size * cell).then_translate(centre.to_vec2()) * &unit);
    page.path(sized(0.22), Some(if manner == Manner::Clear { colour } else { WHITE }), Some((colour, 0.05 * cell)));
    if manner == Manner::Leap {
        page.path(sized(0.11), Some(colour), None);
    }
}
