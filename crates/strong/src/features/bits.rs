//! Sets of squares as the engine lays them out, in a number of words that is known when compiling.

use boardwright_engine::Game;
use boardwright_rules::Offset;
use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// The largest board has 13.
pub const MAX_WORDS: usize = 16;

/// `W` is a power of two, and the words beyond the board's are zero.
#[derive(Clone, Copy, PartialEq)]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const NONE: Self = Bits([0; W]);

    #[inline(always)]
    pub fn load(words: &[u64]) -> Self {
        Bits(from_fn(|word| words.get(word).copied().unwrap_or(0)))
    }

    #[inline(always)]
    pub fn store(self, words: &mut [u64]) {
        (0..W).for_each(|word| words.get_mut(word).into_iter().for_each(|stored| *stored = self.0[word]));
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// One of the squares.
    #[inline(always)]
    fn first(self) -> Self {
        let mut is_found = false;
        Bits(self.0.map(|word| {
            let lowest = if is_found { 0 } else { word & word.wrapping_neg() };
            is_found |= word != 0;
            lowest
        }))
    }

    #[inline(always)]
    pub fn shifted(self, shift: &Shift) -> Self {
        Bits(from_fn(|word| {
            let Part { source, rotation, mask } = shift.0[word];
            self.0[source as usize % W].rotate_left(rotation) & mask
        }))
    }

    /// Where one of the steps leads.
    #[inline(always)]
    pub fn around(self, steps: &[Shift]) -> Self {
        let mut all = Bits::NONE;
        for step in steps {
            all |= self.shifted(step);
        }
        all
    }

    /// Visits each group of the squares that the steps join, with the squares beside it.
    #[inline(always)]
    pub fn for_each_chain(self, steps: &[Shift], mut visit: impl FnMut(Self, Self)) {
        let mut rest = self;
        while rest.any() {
            let mut chain = rest.first();
            let mut beside = chain.around(steps);
            while ((beside & rest) - chain).any() {
                chain |= beside & rest;
                beside = chain.around(steps);
            }
            visit(chain, beside - chain);
            rest = rest - chain;
        }
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Bits(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Bits(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitOrAssign for Bits<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Bits(from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// One step of every square. In the engine's layout each word of the result comes from one word.
#[derive(Clone)]
pub struct Shift([Part; MAX_WORDS]);

#[derive(Clone, Copy, Default)]
struct Part {
    source: u32,
    rotation: u32,
    mask: u64,
}

impl Shift {
    pub fn new(game: &Game, step: Offset) -> Shift {
        let (board, mut parts) = (&game.rules().board, [Part::default(); MAX_WORDS]);
        for (origin, target) in board.squares.iter().filter_map(|square| Some((square, board.step(square, step)?))) {
            let (from, to) = (game.plane_bit(origin) as u32, game.plane_bit(target) as u32);
            let part = &mut parts[to as usize / 64];
            *part = Part { source: from / 64, rotation: to.wrapping_sub(from) % 64, mask: part.mask | 1 << (to % 64) };
        }
        Shift(parts)
    }
}

/// The index of each bit that is set in a word.
pub struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then_some(self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

/// Visits the index of each bit that is set in some words.
#[inline(always)]
pub fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (index, &word) in words.iter().enumerate() {
        for bit in Ones(word) {
            visit(64 * index + bit);
        }
    }
}
