//! A position as the player to move sees it, laid out for reading around any point.

use boardwright_engine::Position;
use boardwright_engine::symmetry::centre;
use boardwright_rules::{Offset, Piece, Player, Rules, Side};

/// How far a window may reach beyond the rim, in half squares.
const MARGIN: i32 = 8;
const NOTHING: u8 = 0;
/// A wall on an edge, or a square that is not on the board.
const BARRIER: u8 = 1;
const FIRST_PIECE: u8 = 2;

/// Numbers what a square can hold, by whether it is the viewer's and not by colour.
pub struct Contents {
    /// By kind, the code of a neutral piece or the opponent's. The viewer's is the next.
    codes: Vec<u8>,
    /// How many things other than nothing a square can hold.
    pub count: usize,
}

impl Contents {
    pub fn new(rules: &Rules) -> Contents {
        let (mut codes, mut next) = (Vec::new(), FIRST_PIECE);
        for kind in &rules.kinds {
            codes.push(next);
            next += if kind.neutral { 1 } else { 2 };
        }
        Contents { codes, count: usize::from(next) - 1 }
    }

    pub fn code(&self, piece: Piece, viewer: Player) -> u8 {
        self.codes[piece.kind] + u8::from(piece.owner == Some(viewer))
    }

    /// Numbers the codes of pieces from 0.
    pub fn piece_index(code: u8) -> usize {
        usize::from(code - FIRST_PIECE)
    }
}

/// What is on every square and edge.
#[derive(Clone)]
pub struct Snapshot {
    codes: Vec<u8>,
    /// The distance from the centre to the border of `codes`.
    reach: i32,
    /// Each piece's place and code.
    pub pieces: Vec<(Offset, u8)>,
}

impl Snapshot {
    pub fn of_empty_board(rules: &Rules) -> Snapshot {
        let board = &rules.board;
        let reach = board.width.max(board.height) as i32 + MARGIN;
        let mut blank = Snapshot { codes: vec![NOTHING; (2 * reach as usize + 1).pow(2)], reach, pieces: Vec::new() };
        let centres = |side: usize| (-reach..=reach).filter(move |place| (place + side as i32) % 2 != 0);
        for dy in centres(board.height) {
            centres(board.width).for_each(|dx| blank.put(Offset::new(dx, dy), BARRIER));
        }
        board.squares.iter().for_each(|square| blank.put(centre(board, square), NOTHING));
        blank
    }

    pub fn retake(&mut self, empty: &Snapshot, position: &Position, contents: &Contents) {
        let rules = position.game().rules();
        self.codes.copy_from_slice(&empty.codes);
        self.pieces.clear();
        for square in rules.board.squares.iter() {
            if let Some(piece) = position.occupant(square) {
                let (point, code) = (centre(&rules.board, square), contents.code(piece, position.turn()));
                self.put(point, code);
                self.pieces.push((point, code));
            }
        }
        if rules.marker.is_some() {
            for edge in position.walls() {
                self.put(centre(&rules.board, edge.square).plus(edge.side.offset()), BARRIER);
            }
        }
    }

    fn put(&mut self, point: Offset, code: u8) {
        let index = self.index(point);
        self.codes[index] = code;
    }

    /// How far apart the indices of two points are.
    #[inline]
    pub fn stride(&self, offset: Offset) -> isize {
        (offset.dy * (2 * self.reach + 1) + offset.dx) as isize
    }

    #[inline]
    pub fn index(&self, point: Offset) -> usize {
        (self.codes.len() / 2).wrapping_add_signed(self.stride(point))
    }

    /// The code at an index, where 0 is nothing.
    #[inline]
    pub fn code(&self, index: usize) -> u8 {
        self.codes[index]
    }

    pub fn walls_around(&self, square: Offset) -> usize {
        Side::ALL.iter().filter(|side| self.code(self.index(square.plus(side.offset()))) == BARRIER).count()
    }
}
