//! What stands on a position's squares and edges.

use super::Position;
use boardwright_rules::{Edge, Piece, Side, Square};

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
    pub fn for_each_square_of(&self, piece: Piece, visit: impl FnMut(Square)) {
        let (layout, state) = (&self.game.0.layout, self.state());
        self.for_each_bit(|word| layout.planes_of(piece).fold(!0, |all, plane| all & state[plane + word]), visit);
    }

    /// Visits the squares that have one of [`Rules::marks`](boardwright_rules::Rules::marks).
    pub fn for_each_marked(&self, mark: usize, visit: impl FnMut(Square)) {
        self.for_each_bit(|word| self.state()[self.game.0.layout.marks[mark] + word], visit);
    }

    /// Visits the squares that have a marker on this side.
    pub fn for_each_walled(&self, side: Side, visit: impl FnMut(Square)) {
        let walls = self.game.0.layout.walls;
        self.for_each_bit(|word| walls.map_or(0, |walls| self.state()[walls[side as usize] + word]), visit);
    }

    #[inline]
    fn for_each_bit(&self, plane: impl Fn(usize) -> u64, mut visit: impl FnMut(Square)) {
        let grid = &self.game.0.layout.grid;
        for word in 0..grid.words {
            let mut bits = plane(word);
            while bits != 0 {
                grid.square(64 * word + bits.trailing_zeros() as usize).into_iter().for_each(&mut visit);
                bits &= bits - 1;
            }
        }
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
