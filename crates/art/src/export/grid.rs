//! Where a board's cells lie on a page.

use super::page::{Colour, DARK_SQUARE, LIGHT_SQUARE};
use boardwright_rules::{Board, Square};
use kurbo::{BezPath, PathEl, Point, Rect, Vec2};
use std::f64::consts::PI;

/// A file and a rank. A move diagram can have more of them than any board.
pub type Place = (i32, i32);

pub fn place(square: Square) -> Place {
    (square.file(), square.rank())
}

pub fn places(board: &Board) -> Vec<Place> {
    board.squares.iter().map(place).collect()
}

/// Such as `e4`, or nothing if no board is so large.
pub fn name((file, rank): Place) -> String {
    Square::new(file, rank).map(|square| square.to_string()).unwrap_or_default()
}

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

    /// The largest grid, up to a size of `cell`, whose places fit in `room`, at its top and centred across it.
    pub fn fitted(self, places: &[Place], room: Rect, cell: f64) -> Grid {
        let bounds = Grid::new(self.hexagonal).bounds(places);
        let cell = cell.min(room.width() / bounds.width()).min(room.height() / bounds.height());
        Grid {
            cell,
            origin: Point::new(room.center().x - cell * bounds.center().x, room.y0 - cell * bounds.y0),
            ..self
        }
    }

    pub fn bounds(&self, places: &[Place]) -> Rect {
        let size = (self.cell, if self.hexagonal { self.cell / (PI / 6.0).cos() } else { self.cell });
        let cells = places.iter().map(|&place| Rect::from_center_size(self.centre(place), size));
        cells.reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    pub fn centre(&self, place: Place) -> Point {
        self.point([place.0.into(), place.1.into()])
    }

    pub fn point(&self, [file, rank]: [f64; 2]) -> Point {
        let (x, y) = if self.hexagonal { (file + rank / 2.0, rank * (PI / 6.0).cos()) } else { (file, rank) };
        self.origin + Vec2::new(x, -y) * self.cell
    }

    pub fn outline(&self, place: Place) -> BezPath {
        let corners = if self.hexagonal { 6 } else { 4 };
        let half_angle = PI / f64::from(corners);
        let towards = |corner| Vec2::from_angle(f64::from(2 * corner + 1) * half_angle);
        let corner = |corner| self.centre(place) + towards(corner) * self.cell / 2.0 / half_angle.cos();
        let sides = (1..corners).map(|next| PathEl::LineTo(corner(next)));
        [PathEl::MoveTo(corner(0))].into_iter().chain(sides).chain([PathEl::ClosePath]).collect()
    }

    /// The side of a piece's box. A hexagon has less room in its corners than a square.
    pub fn figure_side(&self) -> f64 {
        if self.hexagonal { 0.82 * self.cell } else { self.cell }
    }

    pub fn shade(&self, place: Place) -> Colour {
        if !self.hexagonal && (place.0 + place.1) % 2 == 0 { DARK_SQUARE } else { LIGHT_SQUARE }
    }
}
