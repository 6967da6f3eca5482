//! A transposition table of fixed size, for searches that keep bounds on a score.

use boardwright_engine::Step;

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u64,
    pub lower: i32,
    pub upper: i32,
    pub step: Option<Step>,
    /// The depth searched, or any other measure of what the entry saves.
    pub depth: u32,
}

/// Entries lie in pairs: one kept for its depth, and one for being recent.
pub struct Table(Vec<[Entry; 2]>);

const UNUSED: Entry = Entry { key: 0, lower: i32::MIN, upper: i32::MAX, step: None, depth: 0 };

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table(vec![[UNUSED; 2]; (bytes / size_of::<[Entry; 2]>()).max(1)])
    }

    pub fn clear(&mut self) {
        self.0.fill([UNUSED; 2]);
    }

    fn place(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.0[self.place(key)].into_iter().find(|entry| entry.key == key)
    }

    /// Notes the score that a search within a window returned.
    pub fn put(&mut self, key: u64, depth: u32, [alpha, beta]: [i32; 2], score: i32, step: Option<Step>) {
        let (lower, upper) =
            (if score > alpha { score } else { i32::MIN }, if score < beta { score } else { i32::MAX });
        let place = self.place(key);
        let [deep, recent] = &mut self.0[place];
        *if deep.key == key || deep.depth <= depth { deep } else { recent } = Entry { key, lower, upper, step, depth };
    }
}

impl Entry {
    /// The score, if the bounds leave nothing to search within the window.
    pub fn settles(&self, [alpha, beta]: [i32; 2]) -> Option<i32> {
        if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }
}
