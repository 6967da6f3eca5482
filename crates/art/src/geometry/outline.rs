//! A shape as a polygon, and the test that it is a possible piece.

use super::{CANVAS, Line, Shape, mirrored};
use kurbo::{ParamCurve, Point, Rect};
use std::ops::Range;

/// The least length of a line, and the least half-width of a base.
const SMALLEST: f64 = 1.0;
/// Lines that meet at under 4° are too nearly on top of each other to be sure that they do not cross.
const NEEDLE_COSINE: f64 = 0.9976;

/// How many edges stand for a curve.
#[derive(Clone, Copy)]
pub enum Detail {
    /// For the thousands of shapes of an evolution.
    Rough = 6,
    /// For the shapes that come out of it.
    Fine = 64,
}

/// A simple polygon that stands on the floor and lies within the canvas.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Anticlockwise from the right-hand floor corner to the left-hand one.
    pub points: Vec<Point>,
    pub bounds: Rect,
    /// Without the base.
    pub length: f64,
    pub straight_length: f64,
    /// See [`Shape::angle_cosines`].
    pub angle_cosines: Vec<f64>,
    pub symmetric: bool,
}

impl Outline {
    /// Nothing if the shape is broken: it crosses or touches itself, leaves the canvas or has no base.
    pub fn of(shape: &Shape, detail: Detail) -> Option<Outline> {
        let steps = detail as usize;
        let mut points = Vec::with_capacity(2 * steps * shape.lines.len() + 1);
        points.push(shape.start);
        let mut straight_length = 0.0;
        for (line, segment) in shape.lines.iter().zip(shape.segments()) {
            let chord = (line.end() - segment.start()).length();
            match line {
                _ if chord < SMALLEST => return None,
                Line::Straight(_) => straight_length += chord,
                _ => points.extend((1..steps).map(|step| segment.eval(step as f64 / steps as f64))),
            }
            points.push(line.end());
        }
        let mut length: f64 = points.windows(2).map(|edge| (edge[1] - edge[0]).length()).sum();
        let is_clear = |point: &Point| point.y > 0.0 && (point.x > 0.0 || !shape.symmetric);
        if !points[1..points.len() - 1].iter().all(is_clear) || crosses_itself(&points) {
            return None;
        }
        if shape.symmetric {
            (0..points.len() - 1).rev().for_each(|index| points.push(mirrored(points[index])));
            (length, straight_length) = (2.0 * length, 2.0 * straight_length);
        }
        let (bounds, angle_cosines) = (bounds(&points), shape.angle_cosines());
        let fits = bounds.x0 >= -CANVAS / 2.0 && bounds.x1 <= CANVAS / 2.0 && (SMALLEST..=CANVAS).contains(&bounds.y1);
        let stands = bounds.y0 == 0.0 && points[0].x - points[points.len() - 1].x >= 2.0 * SMALLEST;
        let is_sound = fits && stands && angle_cosines.iter().all(|&cosine| cosine < NEEDLE_COSINE);
        is_sound.then_some(Outline {
            points,
            bounds,
            length,
            straight_length,
            angle_cosines,
            symmetric: shape.symmetric,
        })
    }

    /// The left and right floor corners.
    pub fn base(&self) -> [Point; 2] {
        [self.points[self.points.len() - 1], self.points[0]]
    }

    /// Every edge, the base included.
    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.points.windows(2).map(|edge| [edge[0], edge[1]]).chain([self.base()])
    }

    /// The area to the left of the endless line from one point through another.
    pub fn area_left_of(&self, from: Point, through: Point) -> f64 {
        // Green's theorem, on the height of each edge over the line.
        let direction = (through - from) / (through - from).length();
        let place = |point: Point| (direction.dot(point - from), direction.cross(point - from));
        let ((mut last_along, mut last_height), mut area) = (place(self.base()[0]), 0.0);
        for (along, height) in self.points.iter().copied().map(place) {
            let (low, high) = if height < last_height { (height, last_height) } else { (last_height, height) };
            if high > 0.0 {
                area += (last_along - along) * if low >= 0.0 { low + high } else { high * high / (high - low) };
            }
            (last_along, last_height) = (along, height);
        }
        area / 2.0
    }

    pub fn area_above(&self, y: f64) -> f64 {
        self.area_left_of(Point::new(0.0, y), Point::new(1.0, y))
    }
}

fn bounds(points: &[Point]) -> Rect {
    // Plain comparisons are much faster than `f64::min`, which looks out for NaN.
    let (least, most) = (|a, b| if b < a { b } else { a }, |a, b| if b > a { b } else { a });
    points.iter().fold(Rect::from_points(points[0], points[0]), |Rect { x0, y0, x1, y1 }, &Point { x, y }| {
        Rect::new(least(x0, x), least(y0, y), most(x1, x), most(y1, y))
    })
}

/// Whether two edges of an open line meet, other than neighbours.
fn crosses_itself(points: &[Point]) -> bool {
    // A run of edges that all climb, or all descend, cannot cross itself, and most of a piece is in a few such runs.
    let rise = |edge: usize| points[edge + 1].y - points[edge].y;
    let (mut runs, mut first) = (Vec::with_capacity(32), 0);
    for end in (1..points.len()).filter(|&end| end + 1 == points.len() || rise(end - 1) * rise(end) <= 0.0) {
        let (reach, run) = (bounds(&points[first..=end]), first..end);
        let near =
            |run: Range<usize>, reach: Rect| run.filter(move |&edge| bounds(&points[edge..edge + 2]).overlaps(reach));
        let crosses = |(other_reach, other): &(Rect, Range<usize>)| {
            other_reach.overlaps(reach)
                && near(other.clone(), reach).any(|a| {
                    let mut later = near(run.start.max(a + 2)..run.end, bounds(&points[a..a + 2]));
                    later.any(|b| straddles(&points[a..], &points[b..]) && straddles(&points[b..], &points[a..]))
                })
        };
        if runs.iter().any(crosses) {
            return true;
        }
        runs.push((reach, run));
        first = end;
    }
    false
}

/// Whether the line through the first two points of `a` touches or parts those of `b`.
fn straddles(a: &[Point], b: &[Point]) -> bool {
    (a[1] - a[0]).cross(b[0] - a[0]) * (a[1] - a[0]).cross(b[1] - a[0]) <= 0.0
}
