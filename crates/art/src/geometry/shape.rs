//! The genotype: a series of lines, each beginning where the last one ended.

use kurbo::{BezPath, CubicBez, ParamCurve, PathEl, PathSeg, Point, QuadBez, Vec2};

/// The side of the drawing area. Its floor is `y = 0`, `y` grows upwards, and `x = 0` is its middle.
pub const CANVAS: f64 = 200.0;

/// A line's control points, and then its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Straight([Point; 1]),
    Quadratic([Point; 2]),
    Cubic([Point; 3]),
}

impl Line {
    pub fn points(&self) -> &[Point] {
        match self {
            Line::Straight(points) => points,
            Line::Quadratic(points) => points,
            Line::Cubic(points) => points,
        }
    }

    pub fn points_mut(&mut self) -> &mut [Point] {
        match self {
            Line::Straight(points) => points,
            Line::Quadratic(points) => points,
            Line::Cubic(points) => points,
        }
    }

    pub fn end(&self) -> Point {
        self.points()[self.points().len() - 1]
    }

    pub fn end_mut(&mut self) -> &mut Point {
        let last = self.points().len() - 1;
        &mut self.points_mut()[last]
    }

    pub fn mapped(mut self, map: impl Fn(Point) -> Point) -> Line {
        self.points_mut().iter_mut().for_each(|point| *point = map(*point));
        self
    }

    pub fn segment(self, start: Point) -> PathSeg {
        match self {
            Line::Straight([end]) => PathSeg::Line(kurbo::Line::new(start, end)),
            Line::Quadratic([control, end]) => PathSeg::Quad(QuadBez::new(start, control, end)),
            Line::Cubic([first, second, end]) => PathSeg::Cubic(CubicBez::new(start, first, second, end)),
        }
    }
}

impl From<PathSeg> for Line {
    fn from(segment: PathSeg) -> Line {
        match segment {
            PathSeg::Line(line) => Line::Straight([line.p1]),
            PathSeg::Quad(curve) => Line::Quadratic([curve.p1, curve.p2]),
            PathSeg::Cubic(curve) => Line::Cubic([curve.p1, curve.p2, curve.p3]),
        }
    }
}

/// An outline that leaves the floor at its right-hand corner and runs anticlockwise. The floor closes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub start: Point,
    /// Never empty. They end on the axis if the shape is symmetric, and otherwise on the floor.
    pub lines: Vec<Line>,
    /// The lines are only the right half, and the left is their mirror image.
    pub symmetric: bool,
}

pub fn mirrored(point: Point) -> Point {
    Point::new(-point.x, point.y)
}

impl Shape {
    /// Reads SVG path data. A path that ends on the axis, above the floor, is the right half of a symmetric shape.
    pub fn from_svg(data: &str) -> Option<Shape> {
        let path = BezPath::from_svg(data).ok()?;
        let lines: Vec<Line> = path.segments().map(Line::from).collect();
        let (start, end) = (path.segments().next()?.start(), lines.last()?.end());
        let mut shape = Shape { start, lines, symmetric: end.x.abs() < 1e-6 && end.y > 1e-6 };
        if shape.symmetric {
            shape.settle();
        }
        Some(shape)
    }

    /// Puts the two ends back where they belong.
    pub fn settle(&mut self) {
        self.start.y = 0.0;
        let Some(end) = self.lines.last_mut().map(Line::end_mut) else { return };
        if self.symmetric { end.x = 0.0 } else { end.y = 0.0 }
    }

    pub fn start_of(&self, line: usize) -> Point {
        line.checked_sub(1).map_or(self.start, |previous| self.lines[previous].end())
    }

    pub fn end(&self) -> Point {
        self.start_of(self.lines.len())
    }

    pub fn segment(&self, line: usize) -> PathSeg {
        self.lines[line].segment(self.start_of(line))
    }

    /// The lines as they are stored, without a mirrored half.
    pub fn segments(&self) -> impl DoubleEndedIterator<Item = PathSeg> {
        (0..self.lines.len()).map(|line| self.segment(line))
    }

    /// The mirror images of the lines, from the last to the first.
    pub fn way_back(&self) -> impl Iterator<Item = Line> {
        self.segments().rev().map(|segment| Line::from(segment.reverse()).mapped(mirrored))
    }

    /// The same outline with both halves written out.
    pub fn unfolded(&self) -> Shape {
        let left = self.way_back().filter(|_| self.symmetric);
        Shape { start: self.start, lines: self.lines.iter().copied().chain(left).collect(), symmetric: false }
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Shape {
        let lines = self.lines.iter().map(|line| line.mapped(&map)).collect();
        Shape { start: map(self.start), lines, symmetric: self.symmetric }
    }

    /// The whole outline, closed.
    pub fn to_path(&self) -> BezPath {
        let whole = self.unfolded();
        let lines = whole.segments().map(|segment| segment.as_path_el());
        [PathEl::MoveTo(self.start)].into_iter().chain(lines).chain([PathEl::ClosePath]).collect()
    }

    /// The cosine of the angle at each joint of the whole outline and at the two floor corners, whichever side of the
    /// outline the angle is on: 1 for a needle, and -1 where there is no corner at all.
    pub fn angle_cosines(&self) -> Vec<f64> {
        let floor = Vec2::new(1.0, 0.0);
        let cosine = |arriving: Vec2, leaving: Vec2| {
            -arriving.dot(leaving) / (arriving.hypot2() * leaving.hypot2()).sqrt().max(f64::MIN_POSITIVE)
        };
        let (mut cosines, mut arriving) = (Vec::with_capacity(2 * self.lines.len() + 1), floor);
        for (index, line) in self.lines.iter().enumerate() {
            let (start, end) = (self.start_of(index), line.end());
            let first = line.points().iter().find(|&&point| point != start).unwrap_or(&end);
            cosines.push(cosine(arriving, *first - start));
            arriving = end - *line.points().iter().rfind(|&&point| point != end).unwrap_or(&start);
        }
        if self.symmetric {
            cosines.extend_from_within(..);
        }
        cosines.push(cosine(arriving, if self.symmetric { Vec2::new(arriving.x, -arriving.y) } else { floor }));
        cosines
    }
}
