//! What has been proved, in a table that threads share without locks. Forgetting an entry costs time, never correctness.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An entry's low bits are its length, whether it is a win, and the logarithm of its effort. The rest are of the key.
const LENGTH_BITS: u32 = 10;
const KEY_SHIFT: u32 = LENGTH_BITS + 7;
pub const MAX_LENGTH: u32 = (1 << LENGTH_BITS) - 1;

#[derive(Clone, Copy)]
pub struct Proof {
    /// The attacker can force a win, in at most `length` steps.
    pub wins: bool,
    pub length: u32,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([AtomicU64; 8]);

pub struct Table(Vec<Bucket>);

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table((0..1 << (bytes / size_of::<Bucket>()).max(1).ilog2()).map(|_| Bucket::default()).collect())
    }

    /// Moves the entries to a table of this size, if that is larger.
    pub fn grow(&mut self, bytes: usize) {
        if bytes / size_of::<Bucket>() < 2 * self.0.len() {
            return;
        }
        let old = std::mem::replace(self, Table::new(bytes));
        // An entry's bucket gives the bits of its key that it lacks, if there are enough buckets.
        for (index, bucket) in (0..).zip(&old.0).filter(|_| old.0.len() >> KEY_SHIFT > 0) {
            for word in bucket.0.iter().map(|entry| entry.load(Relaxed)).filter(|&word| word != 0) {
                self.store((word >> KEY_SHIFT << KEY_SHIFT) | (index % (1 << KEY_SHIFT)), word);
            }
        }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[AtomicU64; 8] {
        &self.0[key as usize & (self.0.len() - 1)].0
    }

    /// Reads a bucket without waiting on what it holds, so that several can be on their way from memory at once.
    #[inline(always)]
    pub fn fetch(&self, key: u64) {
        std::hint::black_box(self.bucket(key)[0].load(Relaxed));
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Proof> {
        let mut words = self.bucket(key).iter().map(|entry| entry.load(Relaxed)).take_while(|&word| word != 0);
        let word = words.find(|word| (word ^ key) >> KEY_SHIFT == 0)?;
        Some(Proof { wins: word >> LENGTH_BITS & 1 == 1, length: word as u32 & MAX_LENGTH })
    }

    #[inline]
    pub fn put(&self, key: u64, Proof { wins, length }: Proof, nodes: u64) {
        let effort = u64::from(nodes.max(1).ilog2() + 1);
        let fields = (effort << 1 | u64::from(wins)) << LENGTH_BITS | u64::from(length.min(MAX_LENGTH));
        self.store(key, key >> KEY_SHIFT << KEY_SHIFT | fields);
    }

    /// The entry that took the fewest nodes makes way.
    #[inline]
    fn store(&self, key: u64, word: u64) {
        let effort = |entry: &&AtomicU64| entry.load(Relaxed) >> (LENGTH_BITS + 1) & 63;
        self.bucket(key).iter().min_by_key(effort).into_iter().for_each(|entry| entry.store(word, Relaxed));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use boardwright_engine::Rng;

    #[test]
    fn growing_keeps_every_entry() {
        let (mut table, mut rng) = (Table::new(8 << 20), Rng::new(1));
        let keys = Vec::from_iter((0..1_000).map(|_| rng.next_u64()));
        (0..).zip(&keys).for_each(|(length, &key)| table.put(key, Proof { wins: true, length }, 5));
        table.grow(32 << 20);
        assert!((0..).zip(&keys).all(|(length, &key)| table.get(key).is_some_and(|proof| proof.length == length)));
    }
}
