//! Where a board's cells lie on a page.

use super::page::{Colour, DARK_SQUARE, LIGHT_SQUARE};
use boardwright_rules::Square;
use kurbo::{BezPath, PathEl, Point, Rect, Vec2};
use std::f64::consts::PI;

#[derive(Clone, Copy)]
pub struct Grid {
    pub hexagonal: bool,
    /// From one cell's centre to its neighbour's.
    pub cell: f64,
    /// The centre of `a1`.
    pub origin: Point,
}

impl Grid {
    /// With cells of size 1.
    pub fn new(hexagonal: bool) -> Grid {
        Grid { hexagonal, cell: 1.0, origin: Point::ZERO }
    }

    /// The largest grid, up to a size of `cell`, whose squares fit in `room`, at its top and centred across it.
    pub fn fitted(self, squares: &[Square], room: Rect, cell: f64) -> Grid {
        let bounds = Grid::new(self.hexagonal).bounds(squares);
        let cell = cell.min(room.width() / bounds.width()).min(room.height() / bounds.height());
        Grid {
            cell,
            origin: Point::new(room.center().x - cell * bounds.center().x, room.y0 - cell * bounds.y0),
            ..self
        }
    }

    pub fn bounds(&self, squares: &[Square]) -> Rect {
        let size = (self.cell, if self.hexagonal { self.cell / (PI / 6.0).cos() } else { self.cell });
        let cells = squares.iter().map(|&square| Rect::from_center_size(self.centre(square), size));
        cells.reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    pub fn centre(&self, square: Square) -> Point {
        let (file, rank) = (f64::from(square.file()), f64::from(square.rank()));
        let (x, y) = if self.hexagonal { (file + rank / 2.0, rank * (PI / 6.0).cos()) } else { (file, rank) };
        self.origin + Vec2::new(x, -y) * self.cell
    }

    pub fn outline(&self, square: Square) -> BezPath {
        let corners = if self.hexagonal { 6 } else { 4 };
        let half_angle = PI / f64::from(corners);
        let towards = |corner| Vec2::from_angle(f64::from(2 * corner + 1) * half_angle);
        let corner = |corner| self.centre(square) + towards(corner) * self.cell / 2.0 / half_angle.cos();
        let sides = (1..corners).map(|next| PathEl::LineTo(corner(next)));
        [PathEl::MoveTo(corner(0))].into_iter().chain(sides).chain([PathEl::ClosePath]).collect()
    }

    /// The side of a piece's box. A hexagon has less room in its corners than a square.
    pub fn figure_side(&self) -> f64 {
        if self.hexagonal { 0.82 * self.cell } else { self.cell }
    }

    pub fn shade(&self, square: Square) -> Colour {
        if !self.hexagonal && (square.file() + square.rank()) % 2 == 0 { DARK_SQUARE } else { LIGHT_SQUARE }
    }
}
