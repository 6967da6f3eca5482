//! A square's numbers and its stack, read from a state's planes and written to them.

use crate::layout::Layout;
use boardwright_rules::{Piece, Square};

impl Layout {
    pub fn number_on(&self, state: &[u64], number: usize, square: Square) -> u32 {
        self.numbers[number].iter().rfold(0, |higher, &plane| 2 * higher + u32::from(self.has(state, plane, square)))
    }

    /// Digits that the number has no plane for are dropped.
    pub fn write_number(&self, state: &mut [u64], number: usize, square: Square, value: u32) {
        (0..)
            .zip(&self.numbers[number])
            .for_each(|(digit, &plane)| self.write(state, plane, square, value >> digit & 1 == 1));
    }

    /// The pieces on a square, from the top down.
    pub fn stack(&self, state: &[u64], square: Square) -> Vec<Piece> {
        let buried = self.stacks.iter().flat_map(|stacks| {
            let piece =
                |planes: &Vec<usize>| Some(stacks.buried[planes.iter().position(|&it| self.has(state, it, square))?]);
            self.buried.iter().map_while(piece)
        });
        self.occupant(state, square).into_iter().chain(buried).collect()
    }

    /// There must be no more pieces than the rules allow. Without stacks that is one.
    pub fn write_stack(&self, state: &mut [u64], square: Square, pieces: &[Piece]) {
        self.put(state, square, pieces.first().copied());
        let Some(stacks) = &self.stacks else { return };
        self.write_number(state, stacks.height, square, pieces.len() as u32);
        for (depth, planes) in (1..).zip(&self.buried) {
            let own = pieces.get(depth).map(|&piece| stacks.covered(piece));
            planes.iter().enumerate().for_each(|(index, &plane)| self.write(state, plane, square, own == Some(index)));
        }
    }

    /// Every plane of a number's digit.
    pub fn digit_planes(&self) -> impl Iterator<Item = usize> + '_ {
        self.numbers.iter().flatten().copied()
    }
}
