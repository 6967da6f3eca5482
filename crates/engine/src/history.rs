//! The positions that a game has passed through, for rules about repetition.
//!
//! It is a chained hash table in one array, which compiled code reads and extends in place. Entries are numbered
//! from 1 in the order of play, so taking back a move removes the last.

use crate::layout::Layout;
use boardwright_rules::{Player, Recall};

pub(crate) const SLOT_BITS: u32 = 11;
/// The number of entries.
pub(crate) const LEN: usize = 0;
/// For each slot, its newest entry or 0.
pub(crate) const HEADS: usize = 1;
/// Entry `n` is the two words at `ENTRIES + 2 * n`: its stamp, and the next older entry in its slot or 0.
pub(crate) const ENTRIES: usize = HEADS + (1 << SLOT_BITS);

/// Empty for a game whose rules never look back.
#[derive(Clone, Debug, Default)]
pub(crate) struct History(Vec<u64>);

impl History {
    pub fn new() -> History {
        History(vec![0; ENTRIES + 2])
    }

    #[inline]
    pub fn is_kept(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.first().map_or(0, |&len| len as usize)
    }

    #[inline]
    pub fn words(&mut self) -> &mut [u64] {
        &mut self.0
    }

    /// Makes room for this many more entries.
    #[inline]
    pub fn reserve(&mut self, entries: usize) {
        let needed = ENTRIES + 2 * (self.len() + entries + 1);
        if self.is_kept() && self.0.len() < needed {
            self.0.resize(needed, 0);
        }
    }

    pub fn push(&mut self, hash: u64, turn: Player) {
        let (entry, head) = (self.len() + 1, slot(hash));
        self.reserve(1);
        let words = self.words();
        words[ENTRIES + 2 * entry] = stamp(hash, turn);
        words[ENTRIES + 2 * entry + 1] = std::mem::replace(&mut words[head], entry as u64);
        words[LEN] = entry as u64;
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        for entry in (len + 1..=self.len()).rev() {
            let head = slot(self.0[ENTRIES + 2 * entry]);
            self.0[head] = self.0[ENTRIES + 2 * entry + 1];
            self.0[LEN] -= 1;
        }
    }

    /// Answers by looking at each of the first `earlier` entries, without the table's help.
    pub fn recall(&self, question: Recall, hash: u64, turn: Player, earlier: usize) -> usize {
        let ignored = u64::from(question == Recall::BoardRepetitions);
        let mut same =
            (1..=earlier).filter(|entry| self.0[ENTRIES + 2 * entry] | ignored == stamp(hash, turn) | ignored);
        match question {
            Recall::Cycle => same.next().map_or(0, |first| earlier + 1 - first),
            _ => same.count(),
        }
    }
}

fn slot(hash: u64) -> usize {
    HEADS + (hash >> (64 - SLOT_BITS)) as usize
}

/// The lowest bit says who was to move.
fn stamp(hash: u64, turn: Player) -> u64 {
    hash & !1 | turn.index() as u64
}

/// A hash of the board and the hands.
#[inline]
pub(crate) fn board_hash(layout: &Layout, state: &[u64]) -> u64 {
    hash(layout, layout.identity.iter().copied(), state)
}

/// A hash of some words of a state: the sum, over pairs of salted words, of their product's two halves XORed.
#[inline]
pub(crate) fn hash(layout: &Layout, mut words: impl Iterator<Item = usize>, state: &[u64]) -> u64 {
    let mut sum = 0_u64;
    for salts in layout.salts.chunks_exact(2) {
        let Some(first) = words.next() else { break };
        let product =
            u128::from(state[first] ^ salts[0]) * u128::from(words.next().map_or(0, |word| state[word]) ^ salts[1]);
        sum = sum.wrapping_add(product as u64 ^ (product >> 64) as u64);
    }
    sum
}
