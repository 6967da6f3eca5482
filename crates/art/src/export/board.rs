//! A game's own board and pieces on a page.

use super::grid::{Grid, Place};
use super::page::{BLACK, Colour, DARK_SQUARE, Font, INK, LIGHT_SQUARE, MUTED, Page, Pen, WHITE, colour_of, fill_of};
use crate::PieceSet;
use boardwright_report::board::{self, DrawnAs, Form, Markings, NumberLook};
use boardwright_rules::{Piece, Player, PlayerColour, Rules, Set, Square};
use kurbo::{Circle, Line, Point, Rect, Size};

const TINT: Colour = 0xb4c4d2;

/// Only a tint that never changes can be printed.
fn is_pointed_out(rules: &Rules, square: Square) -> bool {
    rules.looks.spots.iter().any(|spot| matches!(spot, (None, Set::Fixed(squares)) if squares.contains(square)))
}

/// Draws some of a board's cells, ruled with a pen, and the markings that lie on them.
pub fn draw_board(page: &mut Page, rules: &Rules, grid: &Grid, places: &[Place], ruling: Pen) {
    let (markings, bounds) = (Markings::of(rules), grid.bounds(places));
    let has_pits = NumberLook::all(rules).first().is_some_and(|number| number.drawn_as == DrawnAs::Seeds);
    if markings.is_lined {
        page.path(bounds, Some(LIGHT_SQUARE), Some(ruling));
    }
    for &place in places.iter().filter(|_| !markings.is_lined) {
        let shade = match markings.is_chequered.unwrap_or(!has_pits) {
            _ if Square::new(place.0, place.1).is_some_and(|square| is_pointed_out(rules, square)) => TINT,
            true => grid.shade(place),
            false => LIGHT_SQUARE,
        };
        page.path(grid.outline(place), Some(shade), Some(ruling));
    }
    for &place in places.iter().filter(|_| has_pits) {
        page.path(Circle::new(grid.centre(place), 0.44 * grid.cell), Some(WHITE), Some(ruling));
    }
    // A large board is printed in parts, and a stroke is cut off where its part ends.
    let room = if markings.is_lined { bounds } else { bounds.inflate(0.1 * grid.cell, 0.1 * grid.cell) };
    for stroke in &markings.strokes {
        let Some(line) = clipped(stroke.ends.map(|end| grid.point(end)), room) else { continue };
        let side = |player| (fill_of(colour_of(rules, Some(player))), 0.1 * grid.cell);
        let pen = match stroke.pen {
            board::Pen::Line => (INK, 0.02 * grid.cell),
            board::Pen::Border => (INK, 0.05 * grid.cell),
            board::Pen::First => side(Player::First),
            board::Pen::Second => side(Player::Second),
        };
        page.path(line, None, Some((INK, pen.1 * 1.25)));
        page.path(line, None, Some(pen));
    }
    let has_gaps = markings.is_lined && rules.board.squares.len() < rules.board.width * rules.board.height;
    for &place in places.iter().filter(|_| has_gaps) {
        page.path(Circle::new(grid.centre(place), 0.08 * grid.cell), Some(INK), None);
    }
    for (at, text) in
        markings.labels.iter().map(|(place, text)| (grid.point(*place), text)).filter(|label| room.contains(label.0))
    {
        page.centred(
            text,
            (at.x, at.y + 0.14 * grid.cell),
            bounds.width(),
            Font { colour: MUTED, ..Font::plain(0.4 * grid.cell) },
        );
    }
}

/// As much of a line as lies in a rectangle.
fn clipped([from, to]: [Point; 2], room: Rect) -> Option<Line> {
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for (start, length, [low, high]) in
        [(from.x, to.x - from.x, [room.x0, room.x1]), (from.y, to.y - from.y, [room.y0, room.y1])]
    {
        if length == 0.0 {
            (low..=high).contains(&start).then_some(())?;
        } else {
            let [a, b] = [low, high].map(|bound| (bound - start) / length);
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        }
    }
    (first < last).then(|| Line::new(from.lerp(to, first), from.lerp(to, last)))
}

/// A piece as its figure, or as its name describes it. A plain stone has a letter if there are other kinds.
pub fn draw_piece(page: &mut Page, rules: &Rules, set: &PieceSet, piece: Piece, centre: Point, side: f64) {
    let (colour, is_plain) = (colour_of(rules, piece.owner), set.settings.is_none() || piece.owner.is_none());
    let Some(form) = Form::of_each(rules).filter(|_| is_plain).map(|forms| forms[piece.kind].clone()) else {
        page.piece(set.figure(piece.kind), colour, centre, side);
        if set.settings.is_none() && piece.owner.is_some() && rules.kinds[..piece.kind].iter().any(|kind| !kind.neutral)
        {
            let ink = if colour.is_some_and(PlayerColour::is_light) { INK } else { LIGHT_SQUARE };
            let font = Font { colour: ink, ..Font::bold(0.4 * side) };
            page.centred(&rules.kinds[piece.kind].letter.to_string(), (centre.x, centre.y + 0.14 * side), side, font);
        }
        return;
    };
    let fill = Some(fill_of(form.colour.as_deref().and_then(PlayerColour::within).or(colour)));
    let (radius, pen) = (if form.is_small { 0.24 } else { 0.38 } * side, Some((BLACK, 0.02 * side)));
    match form.is_square {
        true => page.path(Rect::from_center_size(centre, Size::new(1.84, 1.84) * radius), fill, pen),
        false => page.path(Circle::new(centre, radius), fill, pen),
    }
    if form.is_hollow {
        page.path(Circle::new(centre, 0.42 * radius), Some(DARK_SQUARE), pen);
    }
}
