//! A transposition table that threads share without locks, since an entry is one word.

use boardwright_engine::Step;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub const LOWER: u8 = 1;
pub const UPPER: u8 = 2;
pub const EXACT: u8 = LOWER | UPPER;
const KEY_SHIFT: u32 = 40;

#[derive(Clone, Copy)]
pub struct Entry {
    pub score: i32,
    /// Below 64.
    pub depth: i32,
    pub bound: u8,
    /// The best step's [`tag`], or 0.
    pub step: u16,
}

/// Fourteen bits that are seldom the same for two steps of a position, and never all 0.
#[inline(always)]
pub fn tag(step: Step) -> u16 {
    (((step.bits() as u32).wrapping_mul(0x9e37_79b1) >> 18) as u16).max(1)
}

pub struct Table {
    pairs: Vec<[AtomicU64; 2]>,
    /// Counts searches, in two bits, so that the entries of earlier ones give way.
    age: u64,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table { pairs: (0..(bytes / 16).max(64).next_power_of_two()).map(|_| Default::default()).collect(), age: 0 }
    }

    pub fn clear(&mut self) {
        self.pairs.iter_mut().flatten().for_each(|entry| *entry.get_mut() = 0);
        self.age = 0;
    }

    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % 4;
    }

    #[inline(always)]
    fn pair(&self, key: u64) -> &[AtomicU64; 2] {
        &self.pairs[key as usize & (self.pairs.len() - 1)]
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let words = self.pair(key).each_ref().map(|entry| entry.load(Relaxed));
        let word = words.into_iter().find(|&word| (word ^ key) >> KEY_SHIFT == 0 && word != 0)?;
        let (score, step) = (i32::from(word as i16), (word >> 26) as u16 & 0x3fff);
        Some(Entry { score, depth: (word >> 16) as i32 & 63, bound: (word >> 22) as u8 & 3, step })
    }

    #[inline(always)]
    pub fn put(&self, key: u64, Entry { score, depth, bound, step }: Entry) {
        let pair = self.pair(key);
        let worth = |entry: &AtomicU64| match entry.load(Relaxed) {
            word if (word ^ key) >> KEY_SHIFT == 0 => 0,
            word => 1 + (word >> 16 & 63) + if word >> 24 & 3 == self.age { 4 } else { 0 },
        };
        let fields =
            u64::from(step) << 26 | self.age << 24 | u64::from(bound) << 22 | (depth.clamp(0, 63) as u64) << 16;
        let word = key >> KEY_SHIFT << KEY_SHIFT | fields | u64::from(score as u16);
        pair[usize::from(worth(&pair[1]) < worth(&pair[0]))].store(word, Relaxed);
    }
}
