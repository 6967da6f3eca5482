//! Rectangles, with `y` growing downwards.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Rect {
        Rect { x, y, width, height }
    }

    pub(crate) fn of_size([width, height]: [u32; 2]) -> Rect {
        Rect::new(0.0, 0.0, width.into(), height.into())
    }

    /// One cell of a grid on the unit square.
    #[inline]
    pub(crate) fn cell(column: f64, row: f64, columns: f64, rows: f64) -> Rect {
        Rect::new(column / columns, row / rows, 1.0 / columns, 1.0 / rows)
    }

    /// What is to this rectangle as `part` is to the unit square.
    #[inline]
    pub fn part(self, part: Rect) -> Rect {
        let Rect { x, y, width, height } = self;
        Rect::new(x + width * part.x, y + height * part.y, width * part.width, height * part.height)
    }

    /// The rectangle of which this one is the given part.
    pub(crate) fn whole(self, part: Rect) -> Rect {
        let (width, height) = (self.width / part.width, self.height / part.height);
        Rect::new(self.x - width * part.x, self.y - height * part.y, width, height)
    }

    /// This rectangle where `outer` is the unit square. It undoes [`Rect::part`].
    pub(crate) fn within(self, outer: Rect) -> Rect {
        Rect::UNIT.whole(outer).part(self)
    }

    #[inline]
    pub(crate) fn right(self) -> f64 {
        self.x + self.width
    }

    #[inline]
    pub(crate) fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub(crate) fn area(self) -> f64 {
        self.width * self.height
    }

    #[inline]
    pub(crate) fn meets(self, other: Rect) -> bool {
        self.y < other.bottom() && other.y < self.bottom() && self.x < other.right() && other.x < self.right()
    }

    pub(crate) fn holds(self, other: Rect) -> bool {
        self.x <= other.x && self.y <= other.y && other.right() <= self.right() && other.bottom() <= self.bottom()
    }

    /// The view a share `time` of the way through a steady zoom from the unit square to this part of it.
    pub(crate) fn approached(self, time: f64) -> Rect {
        let along = |start: f64, length: f64| {
            let now = length.powf(time);
            (if length < 1.0 { start * (1.0 - now) / (1.0 - length) } else { 0.0 }, now)
        };
        let ((x, width), (y, height)) = (along(self.x, self.width), along(self.y, self.height));
        Rect { x, y, width, height }
    }
}
