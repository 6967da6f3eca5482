//! Points of a board, and the eight ways to turn it.

use crate::Step;
use boardwright_rules::{Action, Board, Edge, Offset, Square, View};

/// A rotation or reflection about the centre of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation(u8);

impl Orientation {
    pub const COUNT: usize = 8;
    pub const UPRIGHT: Orientation = Orientation(0);
    const REVERSES_FILES: u8 = 1;
    const REVERSES_RANKS: u8 = 2;
    const TRANSPOSES: u8 = 4;

    pub fn all() -> impl Iterator<Item = Orientation> {
        (0..Self::COUNT as u8).map(Orientation)
    }

    pub fn of_second_player(view: View) -> Orientation {
        Orientation(match view {
            View::Mirrored => Self::REVERSES_RANKS,
            View::Rotated => Self::REVERSES_RANKS | Self::REVERSES_FILES,
            View::Transposed => Self::TRANSPOSES,
        })
    }

    /// What it does to a board of squares, in words.
    pub fn name(self) -> &'static str {
        [
            "no change",
            "left-right mirror",
            "top-bottom mirror",
            "half turn",
            "diagonal mirror",
            "quarter turn",
            "quarter turn",
            "anti-diagonal mirror",
        ][self.index()]
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn apply(self, point: Offset) -> Offset {
        let dx = if self.0 & Self::REVERSES_FILES == 0 { point.dx } else { -point.dx };
        let dy = if self.0 & Self::REVERSES_RANKS == 0 { point.dy } else { -point.dy };
        if self.0 & Self::TRANSPOSES == 0 { Offset::new(dx, dy) } else { Offset::new(dy, dx) }
    }

    pub fn then(self, next: Orientation) -> Orientation {
        const ASYMMETRIC: Offset = Offset::new(1, 2);
        let image = next.apply(self.apply(ASYMMETRIC));
        Self::all().find(|both| both.apply(ASYMMETRIC) == image).unwrap_or(self)
    }

    pub fn inverse(self) -> Orientation {
        Self::all().find(|&back| self.then(back) == Self::UPRIGHT).unwrap_or(self)
    }

    /// Where a square goes, if that is on the board.
    pub fn square(self, board: &Board, square: Square) -> Option<Square> {
        let image = self.apply(centre(board, square));
        let found = Square::new((image.dx + board.width as i32 - 1) / 2, (image.dy + board.height as i32 - 1) / 2)?;
        (board.squares.contains(found) && centre(board, found) == image).then_some(found)
    }
}

/// A square's centre in half squares from the centre of the board. In that unit edges are points too.
#[inline]
pub fn centre(board: &Board, square: Square) -> Offset {
    Offset::new(2 * square.file() + 1 - board.width as i32, 2 * square.rank() + 1 - board.height as i32)
}

/// An edge's middle, in the same unit.
pub fn edge_point(board: &Board, edge: Edge) -> Offset {
    centre(board, edge.square).plus(edge.side.offset())
}

/// The square that a step lands on, or the edge that it builds on.
#[inline]
pub fn target_point(board: &Board, action: &Action, step: Step) -> Option<Offset> {
    let square = centre(board, step.target()?);
    Some(if let Action::Build { side, .. } = action { square.plus(side.offset()) } else { square })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inverses_undo() {
        let point = Offset::new(3, -5);
        assert!(Orientation::all().all(|turn| turn.inverse().apply(turn.apply(point)) == point));
    }
}
