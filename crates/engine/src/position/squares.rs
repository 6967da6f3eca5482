//! What stands on a position's squares and edges.

use super::Position;
use crate::{Game, Snapshot};
use boardwright_rules::{Edge, Piece, Side, Square};

/// Something that a square can have.
#[derive(Clone, Copy, Debug)]
pub enum Thing {
    Piece(Piece),
    /// One of [`Rules::marks`](boardwright_rules::Rules::marks).
    Mark(usize),
    /// A marker on this side.
    Wall(Side),
}

impl Position {
    pub fn occupant(&self, square: Square) -> Option<Piece> {
        self.occupant_in(self.state(), square)
    }

    #[inline]
    pub(super) fn occupant_in(&self, state: &[u64], square: Square) -> Option<Piece> {
        self.game.rules().board.squares.contains(square).then(|| self.game.0.layout.occupant(state, square))?
    }

    /// Visits the squares that hold a piece, in no set order.
    #[inline]
    pub fn for_each_square_of(&self, piece: Piece, mut visit: impl FnMut(Square)) {
        let (layout, state) = (&self.game.0.layout, self.state());
        for word in 0..layout.grid.words {
            let mut bits = layout.planes_of(piece).fold(!0, |all, plane| all & state[plane + word]);
            while bits != 0 {
                layout.grid.square(64 * word + bits.trailing_zeros() as usize).into_iter().for_each(&mut visit);
                bits &= bits - 1;
            }
        }
    }

    /// See [`Game::for_each_rank`].
    #[inline]
    pub fn for_each_rank(&self, thing: Thing, visit: impl FnMut(u32)) {
        self.game.for_each_rank(self.snapshot(), thing, visit);
    }

    /// How many pieces each player has on the board.
    pub fn material(&self) -> [u32; 2] {
        self.game.0.layout.material(self.state())
    }

    /// The edges that have a marker, under their canonical names.
    pub fn walls(&self) -> Vec<Edge> {
        let board = &self.game.rules().board;
        let edges = board.squares.iter().flat_map(|square| Side::ALL.map(|side| Edge { square, side }));
        let is_walled = |edge: &Edge| self.game.0.layout.is_walled(self.state(), edge.square, edge.side);
        edges.filter(is_walled).filter(|&edge| board.canonical(edge) == edge).collect()
    }
}

impl Game {
    /// Visits every rank from the first, with a bit for each of its files that has the thing.
    #[inline]
    pub fn for_each_rank(&self, Snapshot(state): Snapshot, thing: Thing, mut visit: impl FnMut(u32)) {
        let (layout, board) = (&*self.0.layout, &self.rules().board);
        let planes = match thing {
            Thing::Piece(piece) => {
                let (colour, kind) = (piece.owner.map(|owner| layout.colours[owner.index()]), layout.kinds[piece.kind]);
                colour.or(kind).zip(kind.or(colour))
            }
            Thing::Mark(mark) => Some((layout.marks[mark], layout.marks[mark])),
            Thing::Wall(side) => layout.walls.map(|walls| (walls[side as usize], walls[side as usize])),
        };
        let (mut word, mut shift, files) = (0, 0, (1 << board.width) - 1);
        for _ in 0..board.height {
            visit(planes.map_or(0, |(a, b)| ((state[a + word] & state[b + word]) >> shift) as u32 & files));
            (word, shift) =
                if word + 1 < layout.grid.words { (word + 1, shift) } else { (0, shift + layout.grid.stride) };
        }
    }
}
