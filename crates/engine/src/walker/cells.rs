//! Sowing, and what steps do to stacks, a piece at a time.

use super::Walker;
use boardwright_rules::{End, Load, Piece, Square};

impl Walker {
    /// Gives the square of the last seed.
    pub(super) fn sow(
        &self,
        state: &mut [u64],
        number: usize,
        pit: Square,
        track: &[Square],
        skips_pit: bool,
    ) -> Square {
        let (layout, mut last) = (&*self.layout, pit);
        let seeds = layout.number_on(state, number, pit);
        layout.write_number(state, number, pit, 0);
        let start = track.iter().position(|&square| square == pit).unwrap_or(0);
        for &square in track.iter().cycle().skip(start + 1).filter(|&&at| !skips_pit || at != pit).take(seeds as usize)
        {
            layout.write_number(state, number, square, layout.number_on(state, number, square) + 1);
            last = square;
        }
        last
    }

    /// Gives a square its stack, unless that is too high. Then it raises the alarm, and says so.
    fn build(&self, state: &mut [u64], square: Square, pieces: &[Piece]) -> bool {
        let fits = pieces.len() <= self.rules.max_height();
        if fits {
            self.layout.write_stack(state, square, pieces);
        } else if let Some((counter, value)) = self.layout.stacks.as_ref().and_then(|stacks| stacks.alarm) {
            state[self.layout.counters + counter] = value as u64;
        }
        fits
    }

    /// Empties a square, or puts a piece there: on top if there are stacks.
    pub(super) fn place(&self, state: &mut [u64], square: Square, piece: Option<Piece>) {
        if self.layout.stacks.is_none() {
            return self.layout.put(state, square, piece);
        }
        let pieces = piece.map_or(Vec::new(), |piece| [vec![piece], self.layout.stack(state, square)].concat());
        self.build(state, square, &pieces);
    }

    pub(super) fn tuck(&self, state: &mut [u64], square: Square, piece: Piece) {
        self.build(state, square, &[self.layout.stack(state, square), vec![piece]].concat());
    }

    pub(super) fn unstack(&self, state: &mut [u64], square: Square, end: End) {
        let stack = self.layout.stack(state, square);
        let rest = if end == End::Top { stack.split_first() } else { stack.split_last() };
        self.build(state, square, rest.map_or(&[], |(_, rest)| rest));
    }

    pub(super) fn carry_stack(
        &self,
        state: &mut [u64],
        [origin, target]: [Square; 2],
        load: Load,
        promoted: Option<Piece>,
    ) {
        let stack = self.layout.stack(state, origin);
        let count = match load {
            Load::Top => 1,
            Load::Pieces(count) => count as usize,
            Load::Whole => stack.len().max(1),
        };
        // A `before` can have taken pieces away since the step was chosen.
        let Some((carried, left)) = stack.split_at_checked(count) else { return };
        let mut landed = [carried, &self.layout.stack(state, target)].concat();
        landed[0] = promoted.unwrap_or(landed[0]);
        if self.build(state, target, &landed) {
            self.build(state, origin, left);
        }
    }
}
