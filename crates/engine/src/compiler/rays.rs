//! Repeats along a straight line, which need no loop.

use super::Lowering;
use super::bits::{Bits, Leaps, Spot, Words};
use super::tables::TableName;
use super::walk::Walk;
use crate::program::{Binary, Node, Unary};
use boardwright_rules::{Board, Offset, Square, Squares};

/// A ray from one square costs the square of the plane's words in table look-ups, so wider planes use doubling.
const MAX_WORDS_FOR_TABLES: usize = 4;

/// `start` and the squares beyond it, up to the rim or a hole.
fn line(board: &Board, start: Option<Square>, direction: Offset) -> Squares {
    std::iter::successors(start, |&square| board.step(square, direction)).collect()
}

/// Within a word, the bits of a line are in order or in reverse order.
fn ascends(direction: Offset) -> bool {
    (direction.dy, direction.dx) > (0, 0)
}

impl Lowering<'_> {
    /// Where any number of `body`, which always moves by `direction`, leads.
    pub(super) fn ride(&mut self, body: &Walk, direction: Offset, from: &Bits) -> Words {
        let start = self.words(from);
        if direction == Offset::ZERO {
            return start;
        }
        if let (Some((spot, leap)), [Walk::Test(open), Walk::Step(_)]) = (self.as_one_square(from), body.in_order()) {
            return self.sight(spot, leap, direction, open);
        }
        let anywhere = Bits::Words(self.everywhere());
        let landings = self.walk_to_words(body, &anywhere);
        let next = self.stepped(from, direction);
        let Some((spot, leap)) = self.as_one_square(&next) else { return self.fill(start, landings, direction) };
        let seen = self.sight(spot, leap, direction, &landings);
        let reached = self.and(&seen, &landings);
        self.or(&start, &reached)
    }

    /// The set's parts, if it holds at most one square and rays from that are best looked up.
    pub(super) fn as_one_square<'b>(&self, bits: &'b Bits) -> Option<(&'b Spot, &'b Leaps)> {
        let Bits::Around(spot, leaps) = bits else { return None };
        (leaps.len() == 1 && self.board.len() <= MAX_WORDS_FOR_TABLES).then_some((spot, leaps))
    }

    /// Doubles the distance covered in each round, until no run of landings is that long.
    fn fill(&mut self, mut reached: Words, mut landings: Words, mut direction: Offset) -> Words {
        while landings != self.nothing() {
            let (moved, earlier) = (self.shift(&reached, direction), self.shift(&landings, direction));
            let new = self.and(&moved, &landings);
            (reached, landings, direction) =
                (self.or(&reached, &new), self.and(&earlier, &landings), direction.times(2));
        }
        reached
    }

    /// The whole line that begins where the one leap lands.
    pub(super) fn line_from(&mut self, spot: &Spot, leap: &Leaps, direction: Offset) -> Words {
        let (board, (offset, landings)) = (&self.rules.board, leap[0]);
        let beyond =
            |square: Square| line(board, square.moved(offset).filter(|&first| landings.contains(first)), direction);
        self.look_up_set(TableName::Line(leap.clone(), direction), spot.index, Self::squares_by_index, beyond)
    }

    /// That line up to and including its first square that is not open.
    fn sight(&mut self, spot: &Spot, leap: &Leaps, direction: Offset, open: &[Node]) -> Words {
        let line = self.line_from(spot, leap, direction);
        let blockers = self.without(&line, open);
        if let ([blockers], true) = (&blockers[..], ascends(direction)) {
            let borrowed = self.b.with_constant(Binary::Subtract, *blockers, 1);
            let up_to_first = self.b.binary(Binary::Xor, *blockers, borrowed);
            return vec![self.b.and(line[0], up_to_first)];
        }
        let hidden = self.shadow(&blockers, direction);
        self.without(&line, &hidden)
    }

    /// The squares beyond any of `squares`, which all lie on one unbroken line.
    pub(super) fn shadow(&mut self, squares: &[Node], direction: Offset) -> Words {
        let (board, mut all) = (&self.rules.board, self.nothing());
        for (word, &bits) in squares.iter().enumerate().filter(|&(_, &bits)| bits != Node::ZERO) {
            let zeros = self.b.count(if ascends(direction) { Unary::TrailingZeros } else { Unary::LeadingZeros }, bits);
            let rows = |this: &Self| {
                let mut rows = this.squares_by_index()[64 * word..][..64].to_vec();
                if !ascends(direction) {
                    rows.reverse();
                }
                rows.into_iter().chain([None]).collect()
            };
            let beyond = |square| line(board, board.step(square, direction), direction);
            let hidden = self.look_up_set(TableName::Shadow(word, direction), zeros, rows, beyond);
            all = self.or(&all, &hidden);
        }
        all
    }
}
