//! How long a route is, and which squares lie on or near its best ways.
//!
//! A connection also has van Rijswijck's two-distance, in which the opponent always blocks the best neighbour.

use super::bits::{Bits, Shift};

/// No route is followed further than this from either end.
const MAX_LEVELS: usize = 48;
/// The planes of one measure: the squares on a best way, and those on a way at most two longer.
pub const PLANES: usize = 2;
const DETOUR: usize = 2;
/// Only so many of a player's chains are followed.
const MAX_CHAINS: usize = 64;

/// The squares within each distance of one end.
struct Levels<const W: usize> {
    within: [Bits<W>; MAX_LEVELS],
    last: usize,
}

impl<const W: usize> Levels<W> {
    /// Grows from `start` until nothing is added, or until `DETOUR` levels after `goal` is met.
    #[inline(always)]
    fn new(start: Bits<W>, goal: Bits<W>, mut grow: impl FnMut(Bits<W>) -> Bits<W>) -> Self {
        let (mut levels, mut end) = (Levels { within: [Bits::NONE; MAX_LEVELS], last: 0 }, MAX_LEVELS - 1);
        levels.within[0] = start;
        loop {
            let reached = levels.within[levels.last];
            end = if (reached & goal).any() { end.min(levels.last + DETOUR) } else { end };
            let next = reached | grow(reached);
            if next == reached || levels.last == end {
                return levels;
            }
            levels.last += 1;
            levels.within[levels.last] = next;
        }
    }

    /// The squares whose distances from the two ends add up to at most `length`.
    #[inline(always)]
    fn meeting(&self, other: &Self, length: usize) -> Bits<W> {
        let at = |near: usize| self.within[near] & other.within[other.last.min(length - near)];
        (0..=self.last.min(length)).fold(Bits::NONE, |all, near| all | at(near))
    }

    /// The shortest length, or `far` if that is less, and the planes.
    #[inline(always)]
    fn measure(&self, other: &Self, far: usize) -> (i32, [Bits<W>; PLANES]) {
        let (mut shortest, mut rest) = (far, other.last + 1);
        for near in 0..=self.last {
            while rest > 0 && (self.within[near] & other.within[rest - 1]).any() {
                rest -= 1;
                shortest = shortest.min(near + rest);
            }
        }
        (shortest as i32, [self.meeting(other, shortest), self.meeting(other, shortest + DETOUR)])
    }
}

/// A piece's way to its goal. `open` has, for each step, the squares that it can be taken from.
#[inline(always)]
pub fn race<const W: usize>(
    [from, to]: [Bits<W>; 2],
    [steps, backwards]: &[Vec<Shift>; 2],
    open: impl Fn(usize) -> Bits<W>,
    far: usize,
) -> (i32, [Bits<W>; PLANES]) {
    let onward = Levels::new(from, to, |reached| {
        steps.iter().enumerate().fold(Bits::NONE, |all, (index, step)| all | (reached & open(index)).shifted(step))
    });
    let back = Levels::new(to, from, |reached| {
        backwards.iter().enumerate().fold(Bits::NONE, |all, (index, step)| all | reached.shifted(step) & open(index))
    });
    onward.measure(&back, far)
}

/// The stones that a connection lacks, and then its two-distance.
#[inline(always)]
pub fn connection<const W: usize>(
    ends: [Bits<W>; 2],
    steps: &[Shift],
    stones: Bits<W>,
    empty: Bits<W>,
    far: usize,
) -> [(i32, [Bits<W>; PLANES]); 2] {
    let (mut starts, mut borders, mut count) = (ends.map(|end| end & empty), [Bits::NONE; MAX_CHAINS], 0);
    stones.for_each_chain(
        steps,
        #[inline(always)]
        |chain, beside| {
            for (start, end) in starts.iter_mut().zip(ends) {
                *start |= if (chain & end).any() { beside & empty } else { Bits::NONE };
            }
            borders[count.min(MAX_CHAINS - 1)] = beside & empty;
            count += 1;
        },
    );
    let borders = &borders[..count.min(MAX_CHAINS)];
    let [a, b] = starts;
    [by::<W, false>(a, b, steps, borders, empty, far), by::<W, true>(a, b, steps, borders, empty, far)]
}

/// Measures by one neighbour at a time, or by two. `borders` are the empty squares round each chain.
#[inline(always)]
fn by<const W: usize, const IS_TWO: bool>(
    a: Bits<W>,
    b: Bits<W>,
    steps: &[Shift],
    borders: &[Bits<W>],
    empty: Bits<W>,
    far: usize,
) -> (i32, [Bits<W>; PLANES]) {
    let [onward, back] = [
        Levels::new(
            a,
            b,
            #[inline(always)]
            |reached| grow::<W, IS_TWO>(reached, steps, borders) & empty,
        ),
        Levels::new(
            b,
            a,
            #[inline(always)]
            |reached| grow::<W, IS_TWO>(reached, steps, borders) & empty,
        ),
    ];
    onward.measure(&back, far)
}

#[inline(always)]
fn grow<const W: usize, const IS_TWO: bool>(reached: Bits<W>, steps: &[Shift], borders: &[Bits<W>]) -> Bits<W> {
    let (mut once, mut twice) = (Bits::NONE, Bits::NONE);
    for step in steps {
        let next = reached.shifted(step);
        (once, twice) = (once | next, twice | once & next);
    }
    for &border in borders {
        match (border & reached).count() {
            0 => {}
            // A square that touches that one directly has counted it already.
            1 if IS_TWO => {
                let next = border - (border & reached).around(steps);
                (once, twice) = (once | next, twice | once & next);
            }
            _ => (once, twice) = (once | border, twice | border),
        }
    }
    if IS_TWO { twice } else { once }
}
