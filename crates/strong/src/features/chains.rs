//! Chains of stones by their liberties and eyes.

use super::bits::{Bits, Shift};

/// The stones with one, two and three liberties; those liberties, and the liberties of stronger chains; and the stones
/// with one eye, and with more.
pub const PLANES: usize = 9;

#[inline(always)]
pub fn planes<const W: usize>(stones: Bits<W>, enemies: Bits<W>, empty: Bits<W>, links: &[Shift]) -> [Bits<W>; PLANES] {
    let mut planes = [Bits::NONE; PLANES];
    // An eye is a point that the enemy does not touch, and that is not beside one that is open.
    let open = empty - stones.around(links);
    let eyes = empty - (enemies | open | enemies.around(links) & empty).around(links) - open;
    stones.for_each_chain(
        links,
        #[inline(always)]
        |chain, beside| {
            let liberties = beside & empty;
            let class = liberties.count().clamp(1, 4) as usize - 1;
            planes[3 + class] |= liberties;
            planes[class.min(2)] |= if class < 3 { chain } else { Bits::NONE };
            let own = liberties & eyes;
            let is_split = own.count() > 2 || own.count() == 2 && !(own.around(links) & own).any();
            planes[7 + usize::from(is_split)] |= if own.any() { chain } else { Bits::NONE };
        },
    );
    planes
}
