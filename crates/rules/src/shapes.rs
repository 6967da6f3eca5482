//! A board's directions, sides and straight lines.

use crate::{Board, Cells, Offset, Square, Squares};

const COMPASS: [&str; 8] = ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];

impl Cells {
    /// Turns a step to the left by the least angle that keeps its length: 90°, or 60° on hexagons.
    pub fn rotated(self, Offset { dx, dy }: Offset) -> Offset {
        if self == Cells::Square { Offset::new(-dy, dx) } else { Offset::new(-dy, dx + dy) }
    }

    /// Every rotation and reflection of a step.
    pub fn leaps(self, step: Offset) -> Vec<Offset> {
        let turns = |start| std::iter::successors(Some(start), |&step| Some(self.rotated(step))).take(6);
        let mut all: Vec<_> = turns(step).chain(turns(Offset::new(step.dy, step.dx))).collect();
        all.sort_unstable();
        all.dedup();
        all
    }
}

/// The nearest of the eight points of the compass.
pub(crate) fn compass(x: f64, y: f64) -> &'static str {
    COMPASS[((y.atan2(x) / std::f64::consts::FRAC_PI_4).round() as i32).rem_euclid(8) as usize]
}

impl Square {
    /// The step that leads to another square.
    pub fn to(self, other: Square) -> Offset {
        Offset::new(other.file() - self.file(), other.rank() - self.rank())
    }
}

fn cross(a: Offset, b: Offset) -> i32 {
    a.dx * b.dy - a.dy * b.dx
}

impl Board {
    /// The steps to the cells that share an edge with one.
    pub fn orthogonal(&self) -> Vec<Offset> {
        self.cells.leaps(Offset::new(1, 0))
    }

    /// The steps to the cells that touch one, if only at a corner.
    pub fn adjacent(&self) -> Vec<Offset> {
        let diagonal = (self.cells == Cells::Square).then(|| self.cells.leaps(Offset::new(1, 1)));
        [self.orthogonal(), diagonal.unwrap_or_default()].concat()
    }

    /// The corners of its convex hull, anticlockwise from the lowest.
    pub fn corners(&self) -> Vec<Square> {
        let half = |squares: &mut dyn Iterator<Item = Square>| {
            let mut hull: Vec<Square> = Vec::new();
            for next in squares {
                while matches!(hull[..], [.., a, b] if cross(a.to(b), b.to(next)) <= 0) {
                    hull.pop();
                }
                hull.push(next);
            }
            hull.pop();
            hull
        };
        let squares = Vec::from_iter(self.squares.iter());
        [half(&mut squares.iter().copied()), half(&mut squares.iter().rev().copied())].concat()
    }

    /// The squares from each corner to the next, under the name of the way that they face.
    pub fn sides(&self) -> Vec<(&'static str, Squares)> {
        let corners = self.corners();
        // A rhombus leans, but its sides are still called as a rectangle's are.
        let leans = self.cells == Cells::Hexagonal && corners.len() != 4;
        let side = |(&from, &to): (&Square, &Square)| {
            let (dx, dy) = (f64::from(from.to(to).dx), f64::from(from.to(to).dy));
            let (x, y) = if leans { (dx + dy / 2.0, dy * 0.75_f64.sqrt()) } else { (dx, dy) };
            (compass(y, -x), self.squares.iter().filter(|&square| cross(from.to(to), from.to(square)) == 0).collect())
        };
        corners.iter().zip(corners.iter().cycle().skip(1)).map(side).collect()
    }

    /// The longest straight lines that these steps make, each given by the squares that it can be taken from.
    pub fn straight_lines(&self, steps: &[(Offset, Squares)]) -> Vec<Vec<Square>> {
        let mut lines = Vec::new();
        for &(step, origins) in steps {
            let origins = origins - self.border(step);
            for first in (origins - self.shift(origins, step)).iter() {
                let next = |&square: &Square| square.moved(step).filter(|_| origins.contains(square));
                lines.push(std::iter::successors(Some(first), next).collect());
            }
        }
        lines
    }
}

impl Squares {
    /// The one nearest to their centre.
    pub fn middle(&self) -> Option<Square> {
        let count = self.len() as i32;
        let (files, ranks) = self.iter().fold((0, 0), |sum, square| (sum.0 + square.file(), sum.1 + square.rank()));
        self.iter().min_by_key(|square| (count * square.file() - files).pow(2) + (count * square.rank() - ranks).pow(2))
    }
}
