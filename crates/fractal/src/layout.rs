//! Where in a tile each step goes.

use crate::Rect;
use boardwright_engine::{Game, Position, Step};
use boardwright_rules::{Action, Cells, Offset, Rules, Square};
use std::ops::Range;

/// The height of the strip for a pass that is a choice, as a share of a rank's.
const STRIP: f64 = 0.25;
/// A tile is divided while its cells are at least this many pixels across.
const SMALLEST_CELL: f64 = 0.5;
/// A packed tile is taken to have so many parts each way, and keeps this share of its side as a rim of its own colour.
const PACKED: (u8, f64) = (4, 0.03);

/// A board as a grid of cells that fills a tile.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    grid: Grid,
    columns: u8,
    rows: u8,
    /// The first column and the top row that the board uses, before they are moved to zero.
    corner: (i32, i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Grid {
    Squares,
    /// Two columns to a cell and each rank one further east, so that cells touch as hexagons do.
    Bricks,
    /// A column and a row for the edges between every two of squares, and round the rim.
    Lattice,
    /// No board: the legal steps share the whole tile, in rows.
    Packed,
}

/// A place in a tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    spot: Spot,
    /// Which of the steps that share the spot this is, and how many do.
    share: (u16, u16),
    /// The board has made room for a pass below it.
    has_strip: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Spot {
    Cell {
        row: u8,
        column: u8,
    },
    Nowhere,
    /// The row of a roll's outcome. Its slot's `share` is its left and right, and all four are parts of `u16::MAX`.
    Roll {
        top: u16,
        bottom: u16,
    },
}

/// One step, or all those of the piece on one square.
pub(crate) struct Part {
    pub slot: Slot,
    pub steps: Range<usize>,
    pub is_origin: bool,
}

impl Grid {
    /// The column of a square and its height, in the grid's own units.
    fn point(self, square: Square) -> (i32, i32) {
        match self {
            Grid::Squares | Grid::Packed => (square.file(), square.rank()),
            Grid::Bricks => (2 * square.file() + square.rank(), square.rank()),
            Grid::Lattice => (2 * square.file(), 2 * square.rank()),
        }
    }

    fn cell_columns(self) -> i32 {
        if self == Grid::Bricks { 2 } else { 1 }
    }
}

impl Layout {
    pub fn new(rules: &Rules) -> Layout {
        let board = &rules.board;
        let (grid, rim) = match (board.cells, &rules.marker) {
            (Cells::Hexagonal, _) => (Grid::Bricks, 0),
            (Cells::Square, Some(_)) => (Grid::Lattice, 1),
            (Cells::Square, None) => (Grid::Squares, 0),
        };
        let span = |pick: fn((i32, i32)) -> i32| {
            let all = || board.squares.iter().map(|square| pick(grid.point(square)));
            (all().min().unwrap_or(0) - rim, all().max().unwrap_or(0) + rim)
        };
        let ((left, right), (bottom, top)) = (span(|point| point.0), span(|point| point.1));
        Layout {
            grid,
            columns: (right - left + grid.cell_columns()) as u8,
            rows: (top - bottom + 1) as u8,
            corner: (left, top),
        }
    }

    /// The board where the first steps cover half of it. Elsewhere, as wherever pieces move, its tiles would be specks
    /// on an empty ground, so they are packed.
    pub fn telling(game: &Game) -> Layout {
        let (rules, mut steps) = (game.rules(), Vec::new());
        game.start().steps(&mut steps);
        let is_sparse = steps.iter().any(|step| step.origin().is_some()) || 2 * steps.len() < rules.board.squares.len();
        if is_sparse {
            Layout { grid: Grid::Packed, columns: PACKED.0, rows: PACKED.0, corner: (0, 0) }
        } else {
            Layout::new(rules)
        }
    }

    pub fn is_packed(&self) -> bool {
        self.grid == Grid::Packed
    }

    /// The board's width over its height.
    pub fn aspect(&self) -> f64 {
        let column_width = if self.grid == Grid::Bricks { 3_f64.sqrt().recip() } else { 1.0 };
        column_width * f64::from(self.columns) / f64::from(self.rows)
    }

    /// The width and height of a picture whose longer side is given.
    pub fn pixels(&self, size: u32) -> [u32; 2] {
        [self.aspect(), self.aspect().recip()].map(|ratio| (f64::from(size) * ratio.min(1.0)).round().max(1.0) as u32)
    }

    /// A size, no more than `most`, at which as many levels as can be have their edges on whole pixels.
    pub fn crisp_size(&self, most: u32) -> u32 {
        let cells = u32::from(if self.aspect() < 1.0 { self.rows } else { self.columns }).max(2);
        let unit = cells.pow(most.ilog(cells));
        most / unit * unit
    }

    /// Whether the cells of a tile, given in pixels, can be seen.
    pub(crate) fn can_divide(&self, tile: Rect) -> bool {
        let cell = tile.part(self.cell(0, 0));
        cell.area() >= SMALLEST_CELL * SMALLEST_CELL
    }

    fn cell(&self, column: u8, row: u8) -> Rect {
        let cell = Rect::cell(column.into(), row.into(), self.columns.into(), self.rows.into());
        Rect { width: cell.width * f64::from(self.grid.cell_columns()), ..cell }
    }

    /// A slot's part of the unit square.
    #[inline]
    pub(crate) fn rect(&self, Slot { spot, share: (index, count), has_strip }: Slot) -> Rect {
        if let Spot::Roll { top, bottom } = spot {
            let [left, right, top, bottom] = [index, count, top, bottom].map(|at| f64::from(at) / f64::from(u16::MAX));
            return Rect::new(left, top, right - left, bottom - top);
        }
        if self.is_packed() {
            let (index, count) = (u32::from(index), u32::from(count));
            let rows = count.isqrt();
            let row = ((index + 1) * rows - 1) / count;
            let [first, next] = [row, row + 1].map(|row| row * count / rows);
            let inside = Rect::new(PACKED.1, PACKED.1, 1.0 - 2.0 * PACKED.1, 1.0 - 2.0 * PACKED.1);
            return inside.part(Rect::cell((index - first).into(), row.into(), (next - first).into(), rows.into()));
        }
        let strip = STRIP / f64::from(self.rows);
        let rect = match (spot, has_strip) {
            (Spot::Cell { row, column }, false) => self.cell(column, row),
            (Spot::Cell { row, column }, true) => {
                Rect { height: 1.0 - strip, ..Rect::UNIT }.part(self.cell(column, row))
            }
            (Spot::Nowhere, true) => Rect::new(0.5 - strip / 2.0, 1.0 - strip, strip, strip),
            _ => Rect::UNIT,
        };
        if count == 1 {
            return rect;
        }
        let side = (count - 1).isqrt() + 1;
        rect.part(Rect::cell((index % side).into(), (index / side).into(), side.into(), side.into()))
    }

    /// Sorts some legal steps, and gives each its place. With `by_origin`, the steps that begin a piece's move are
    /// gathered on its square, to be divided again.
    pub(crate) fn divide(&self, position: &Position, steps: &mut [Step], by_origin: bool) -> Vec<Part> {
        if position.is_roll() && !steps.is_empty() {
            return by_chance(position, steps);
        }
        if self.is_packed() {
            let place = |square: Option<Square>| square.map(|square| (-square.rank(), square.file()));
            steps.sort_unstable_by_key(|&step| (place(step.origin()), place(step.target()), step));
            let count = u16::try_from(steps.len()).unwrap_or(u16::MAX);
            let slot = |index| Slot { spot: Spot::Nowhere, share: (index, count), has_strip: false };
            let part =
                |index: u16| Part { slot: slot(index), steps: index.into()..usize::from(index) + 1, is_origin: false };
            return (0..count).map(part).collect();
        }
        let by_origin = by_origin && !position.is_mid_move();
        let place = |step: Step| match position.game().rule(position.turn(), step).action {
            Action::Go { .. } | Action::Send { .. } if by_origin => (self.spot(step.origin(), Offset::ZERO), true),
            Action::Build { side, .. } => (self.spot(step.target(), side.offset()), false),
            Action::Pass | Action::Swap => (Spot::Nowhere, false),
            _ => (self.spot(step.target(), Offset::ZERO), false),
        };
        let mut placed: Vec<_> = steps.iter().map(|&step| (place(step), step)).collect();
        placed.sort_unstable();
        steps.iter_mut().zip(&placed).for_each(|(step, &(_, sorted))| *step = sorted);
        let is_nowhere =
            |entry: Option<&((Spot, bool), Step)>| entry.is_some_and(|((spot, _), _)| *spot == Spot::Nowhere);
        let has_strip = is_nowhere(placed.last()) && !is_nowhere(placed.first());
        let (mut parts, mut begun) = (Vec::with_capacity(steps.len()), 0);
        for sharers in placed.chunk_by(|((a, _), _), ((b, _), _)| a == b) {
            let groups = sharers.chunk_by(|((_, a), _), ((_, b), _)| *a && *b);
            let count = groups.clone().count() as u16;
            for (index, group) in (0..).zip(groups) {
                let ((spot, is_origin), _) = group[0];
                let slot = Slot { spot, share: (index, count), has_strip };
                parts.push(Part { slot, steps: begun..begun + group.len(), is_origin });
                begun += group.len();
            }
        }
        parts
    }

    fn spot(&self, square: Option<Square>, side: Offset) -> Spot {
        square.map(|square| self.grid.point(square)).map_or(Spot::Nowhere, |(x, y)| Spot::Cell {
            row: (self.corner.1 - y - side.dy) as u8,
            column: (x + side.dx - self.corner.0) as u8,
        })
    }
}

/// Gives each outcome of a roll its chance as its share of the tile, in rows.
fn by_chance(position: &Position, steps: &mut [Step]) -> Vec<Part> {
    let (mut rolls, mut parts, mut top) = (Vec::new(), Vec::new(), 0.0);
    position.clone().rolls(&mut rolls);
    let fixed = |share: f64| (share * f64::from(u16::MAX)).round() as u16;
    for row in rolls.chunks(rolls.len().div_ceil(rolls.len().isqrt())) {
        let (height, mut left) = (row.iter().map(|roll| roll.chance).sum::<f64>(), 0.0);
        for roll in row {
            let (index, right) = (parts.len(), left + roll.chance / height);
            let spot = Spot::Roll { top: fixed(top), bottom: fixed(top + height) };
            let slot = Slot { spot, share: (fixed(left), fixed(right)), has_strip: false };
            parts.push(Part { slot, steps: index..index + 1, is_origin: false });
            (steps[index], left) = (roll.step, right);
        }
        top += height;
    }
    parts
}
