//! The pages of a print-and-play game: the board, and the pieces to cut out.

use super::board::{draw_board, draw_piece};
use super::grid::{Grid, Place, name, places};
use super::page::{Font, HAIRLINE, INK, MUTED, Page, colour_key};
use super::supply::{Supply, markers_needed};
use crate::PieceSet;
use boardwright_report::board::{DrawnAs, NumberLook};
use boardwright_rules::{CellNumber, Cells, Die, Player, Rules};
use kurbo::{Circle, Rect, Size};
use std::collections::BTreeMap;

/// A4, in points.
const PAPER: Size = Size::new(595.0, 842.0);
/// What is printed on, below a page's heading. It fits on US Letter too.
pub const BODY: Rect = Rect::new(34.0, 92.0, 561.0, 780.0);
const MILLIMETRE: f64 = 72.0 / 25.4;
/// A board whose cells would be smaller than the first is spread over several pages.
const CELLS: [f64; 2] = [16.0 * MILLIMETRE, 30.0 * MILLIMETRE];
/// No more are printed for one number or one die.
const MAX_TOKENS: usize = 300;

pub fn titled_page(title: &str, subtitle: &str) -> Page {
    let mut page = Page::new(PAPER);
    page.text(title, (BODY.x0, 58.0), Font::bold(22.0).fitted(title, BODY.width()));
    page.text(subtitle, (BODY.x0, 76.0), Font::muted(10.0).fitted(subtitle, BODY.width()));
    page
}

/// The board and the pieces, to one scale.
pub fn equipment(rules: &Rules, set: &PieceSet) -> Vec<Page> {
    let squares = places(&rules.board);
    let whole = Grid::new(rules.board.cells == Cells::Hexagonal).fitted(&squares, BODY, CELLS[1]);
    let grid = Grid { cell: whole.cell.max(CELLS[0]), ..whole };
    let parts = if whole.cell < grid.cell { parts(&grid, &squares) } else { vec![squares] };
    let board = |(number, part): (usize, &Vec<Place>)| {
        let subtitle = match parts.len() {
            1 => format!("The board. Rank 1 is on {}'s side.", rules.called(Player::First)),
            count => {
                format!("The board, part {} of {count}. Cut round the cells, and join them by their names.", number + 1)
            }
        };
        board(titled_page(&rules.name, &subtitle), rules, &grid.fitted(part, BODY, grid.cell), part)
    };
    let boards = parts.iter().enumerate().filter(|_| rules.has_board()).map(board);
    boards.chain(counters(rules, set, &grid)).chain(number_tokens(rules, &grid)).chain(dice(rules)).collect()
}

/// The squares in blocks of about equal size, each of which fits on a page.
fn parts(grid: &Grid, squares: &[Place]) -> Vec<Vec<Place>> {
    let (bounds, mut parts) = (grid.bounds(squares), BTreeMap::<_, Vec<_>>::new());
    // A block holds the cells whose centres are in it, and they stick out.
    let block = |at: f64, length: f64, room: f64| (at / length * (length / (room - 1.2 * grid.cell)).ceil()) as usize;
    for &square in squares {
        let at = grid.centre(square) - bounds.origin();
        let place = (block(at.y, bounds.height(), BODY.height()), block(at.x, bounds.width(), BODY.width()));
        parts.entry(place).or_default().push(square);
    }
    parts.into_values().collect()
}

fn board(mut page: Page, rules: &Rules, grid: &Grid, squares: &[Place]) -> Page {
    draw_board(&mut page, rules, grid, squares, (MUTED, 0.5));
    for &square in squares {
        let (at, inset) = (grid.centre(square), if grid.hexagonal { 0.0 } else { grid.cell / 2.0 - 9.0 });
        let [left, down] = if rules.looks.lines.is_empty() { [inset, grid.cell / 2.0 - 3.0] } else { [12.0, 11.0] };
        page.centred(&name(square), (at.x - left, at.y + down), grid.cell, Font::muted(6.5));
    }
    page
}

/// Squares to cut out, a little smaller than the board's cells.
fn counters(rules: &Rules, set: &PieceSet, grid: &Grid) -> Vec<Page> {
    let side = 0.9 * grid.figure_side();
    let mut pieces = Vec::from_iter(
        rules.pieces().filter(|piece| piece.owner.is_none_or(|owner| owner.index() < rules.turns.len())),
    );
    pieces.sort_by_key(|piece| piece.owner);
    let supply = Supply::of(rules);
    let pieces: Vec<_> = pieces.into_iter().flat_map(|piece| vec![piece; supply.needed(piece)]).collect();
    let subtitle = &format!("The pieces, with any spares. Glue to card, and cut out. {}", colour_key(rules));
    let mut pages = cut_outs(rules, subtitle, pieces.len(), Size::new(side, side), &mut |page, index, place| {
        let (piece, kind) = (pieces[index], &rules.kinds[pieces[index].kind]);
        let is_named = rules.kinds.len() > 1;
        let lift = if is_named { 0.07 * side } else { 0.0 };
        draw_piece(page, rules, set, piece, place.center() - (0.0, lift), side - 2.5 * lift);
        if is_named {
            page.centred(&kind.name, (place.center().x, place.y1 - 0.06 * side), 0.9 * side, Font::plain(0.12 * side));
        }
    });
    if let Some(marker) = &rules.marker {
        let subtitle = format!("The {marker} markers, each as long as one edge of a cell.");
        let size = Size::new(grid.cell, grid.cell / 5.0);
        pages.extend(cut_outs(rules, &subtitle, markers_needed(rules), size, &mut |page, _, place| {
            page.path(place.inset(-1.5), Some(INK), None);
        }));
    }
    pages
}

/// Seeds, or numbered tokens to lay on the squares.
fn number_tokens(rules: &Rules, grid: &Grid) -> Vec<Page> {
    let pages = |(look, number): (NumberLook, &CellNumber)| {
        let (is_sown, name) = (look.drawn_as == DrawnAs::Seeds, &look.name);
        let values = match is_sown {
            true => vec![1; number.start.iter().map(|start| start.1 as usize).sum::<usize>().max(look.most as usize)],
            false => {
                let copies = (MAX_TOKENS / look.most as usize).min(rules.board.squares.len().div_ceil(2)).max(1);
                (1..=look.most).flat_map(|value| vec![value; copies]).collect()
            }
        };
        let subtitle = match is_sown {
            true => format!("The {name}. Beans or beads do better."),
            false => format!("Tokens that show a square's {name}. A square with none has 0."),
        };
        let side = if is_sown { 0.3 } else { 0.5 } * grid.cell;
        cut_outs(rules, &subtitle, values.len(), Size::new(side, side), &mut |page, index, place| match is_sown {
            true => page.path(Circle::new(place.center(), 0.35 * side), Some(MUTED), None),
            false => numeral(page, values[index].into(), place),
        })
    };
    NumberLook::all(rules).into_iter().zip(&rules.numbers).flat_map(pages).collect()
}

/// A die that is not the usual one, as lots to draw.
fn dice(rules: &Rules) -> Vec<Page> {
    let lots = |die: &Die| {
        let is_usual = die.faces.iter().copied().eq((1..=6).map(|face| (face, 1)));
        let is_printable = !is_usual && die.faces.iter().map(|face| face.1).sum::<u64>() <= MAX_TOKENS as u64;
        let faces = die.faces.iter().filter(|_| is_printable).flat_map(|&(face, weight)| vec![face; weight as usize]);
        let (faces, name) = (Vec::from_iter(faces), &rules.counters[die.counter].name);
        let subtitle = format!("The die “{name}”. To roll it, draw one of these from a bag, and put it back.");
        cut_outs(rules, &subtitle, faces.len(), Size::new(CELLS[0], CELLS[0]), &mut |page, index, place| {
            numeral(page, faces[index], place)
        })
    };
    rules.dice.iter().flat_map(lots).collect()
}

fn numeral(page: &mut Page, value: i64, place: Rect) {
    let (at, side) = (place.center(), place.width());
    page.centred(&value.to_string(), (at.x, at.y + 0.2 * side), 0.9 * side, Font::bold(0.55 * side));
}

/// Pages of rectangles that share their edges, so that one cut serves two.
fn cut_outs(
    rules: &Rules,
    subtitle: &str,
    count: usize,
    size: Size,
    draw: &mut dyn FnMut(&mut Page, usize, Rect),
) -> Vec<Page> {
    let (columns, rows) = ((BODY.width() / size.width) as usize, (BODY.height() / size.height) as usize);
    let page = |first: usize| {
        let mut page = titled_page(&rules.name, subtitle);
        for place in 0..(columns * rows).min(count - first) {
            let corner =
                BODY.origin() + ((place % columns) as f64 * size.width, (place / columns) as f64 * size.height);
            page.path(Rect::from_origin_size(corner, size), None, Some((HAIRLINE, 0.5)));
            draw(&mut page, first + place, Rect::from_origin_size(corner, size));
        }
        page
    };
    (0..count).step_by(columns * rows).map(page).collect()
}
