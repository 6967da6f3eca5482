//! What stands on a position's squares and edges.

use super::Position;
use crate::Game;
use boardwright_rules::{Edge, Piece, Player, Side, Square, Squares};

/// Something that a square can have.
#[derive(Clone, Copy, Debug)]
pub enum Thing {
    Piece(Piece),
    /// One of [`Rules::marks`](boardwright_rules::Rules::marks).
    Mark(usize),
    /// A marker on this side.
    Wall(Side),
    /// This piece lies so far under the top, from 1.
    Buried(usize, Piece),
}

impl Position {
    pub fn occupant(&self, square: Square) -> Option<Piece> {
        self.occupant_in(self.state(), square)
    }

    #[inline]
    pub(super) fn occupant_in(&self, state: &[u64], square: Square) -> Option<Piece> {
        self.game.rules().board.squares.contains(square).then(|| self.game.0.layout.occupant(state, square))?
    }

    /// One of [`Rules::numbers`](boardwright_rules::Rules::numbers) on a square of the board.
    pub fn number_on(&self, number: usize, square: Square) -> u32 {
        self.game.0.layout.number_on(self.state(), number, square)
    }

    /// The pieces on a square of the board, from the top down.
    pub fn stack(&self, square: Square) -> Vec<Piece> {
        self.game.0.layout.stack(self.state(), square)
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

    /// How many pieces each player has on the board.
    pub fn material(&self) -> [u32; 2] {
        self.game.0.layout.material(self.state())
    }

    /// The squares that the rules point out here, in a player's colour or in nobody's.
    pub fn spots(&self) -> Vec<(Option<Player>, Squares)> {
        self.game.rules().looks.spots.iter().map(|(owner, set)| (*owner, self.scene(None).set(set))).collect()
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
    /// Where two planes begin in a [snapshot's words](crate::Snapshot::words). The thing is on the squares that both have.
    pub fn planes_of(&self, thing: Thing) -> Option<[usize; 2]> {
        let layout = &*self.0.layout;
        match thing {
            Thing::Piece(piece) => {
                let (colour, kind) = (piece.owner.map(|owner| layout.colours[owner.index()]), layout.kinds[piece.kind]);
                Some([colour.or(kind)?, kind.or(colour)?])
            }
            Thing::Buried(depth, piece) => Some([layout.buried[depth - 1][layout.stacks.as_ref()?.covered(piece)]; 2]),
            Thing::Mark(mark) => Some([layout.marks[mark]; 2]),
            Thing::Wall(side) => layout.walls.map(|walls| [walls[side as usize]; 2]),
        }
    }
}
