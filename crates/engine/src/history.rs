//! The positions that a game has passed through, for rules about repetition.
//!
//! It is a chained hash table in one array, which compiled code reads and extends in place. Entries are numbered
//! from 1 in the order of play, so taking back a move removes the last.

use crate::backend::{Backend, Workspace};
use crate::layout::{self, Layout, TURN};
use boardwright_rules::Player;

pub(crate) const SLOT_BITS: u32 = 11;
/// The number of entries.
pub(crate) const LEN: usize = 0;
/// For each slot, its newest entry or 0.
pub(crate) const HEADS: usize = 1;
/// Entry `n` is the words at `ENTRIES + n * entry_words`: its stamp, the next older entry in its slot or 0, and what is
/// kept of its state.
pub(crate) const ENTRIES: usize = HEADS + (1 << SLOT_BITS);
pub(crate) const STATE: usize = 2;

/// Empty for a game whose rules never look back.
#[derive(Debug, Default)]
pub(crate) struct History {
    words: Vec<u64>,
    entry_words: usize,
}

impl Clone for History {
    /// Leaves out the room that playouts have reserved.
    fn clone(&self) -> History {
        let used = self.words.len().min(self.entry(self.len() + 1));
        History { words: self.words[..used].to_vec(), entry_words: self.entry_words }
    }
}

impl History {
    pub fn new(layout: &Layout) -> History {
        let entry_words = STATE + layout.remembered;
        History { words: vec![0; ENTRIES + entry_words], entry_words }
    }

    #[inline]
    pub fn is_kept(&self) -> bool {
        !self.words.is_empty()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words.first().map_or(0, |&len| len as usize)
    }

    #[inline]
    pub fn words(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Where an entry begins.
    #[inline]
    fn entry(&self, number: usize) -> usize {
        ENTRIES + number * self.entry_words
    }

    pub fn stamp(&self, number: usize) -> u64 {
        self.words[self.entry(number)]
    }

    /// What is kept of an entry's state.
    pub fn state(&self, number: usize) -> &[u64] {
        &self.words[self.entry(number) + STATE..self.entry(number + 1)]
    }

    /// Makes room for this many more entries.
    #[inline]
    pub fn reserve(&mut self, entries: usize) {
        let needed = self.entry(self.len() + entries + 1);
        if self.is_kept() && self.words.len() < needed {
            self.words.resize(needed, 0);
        }
    }

    fn push(&mut self, stamp: u64, state: &[u64]) {
        self.reserve(1);
        let (number, kept) = (self.len() + 1, self.entry_words - STATE);
        let (at, words) = (self.entry(number), &mut self.words);
        words[at] = stamp;
        words[at + 1] = std::mem::replace(&mut words[slot(stamp)], number as u64);
        words[at + STATE..][..kept].copy_from_slice(&state[..kept]);
        words[LEN] = number as u64;
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        for number in (len + 1..=self.len()).rev() {
            let at = self.entry(number);
            let head = slot(self.words[at]);
            self.words[head] = self.words[at + 1];
            self.words[LEN] -= 1;
        }
    }

    /// Whether an earlier entry has the stamp of the newest.
    #[inline]
    pub fn is_newest_repeated(&self) -> bool {
        let older = |&number: &usize| Some(self.words[self.entry(number) + 1] as usize).filter(|&older| older != 0);
        std::iter::successors(older(&self.len()), older).any(|number| self.stamp(number) == self.stamp(self.len()))
    }

    /// Those of the first `earlier` entries that have this stamp, or with `either_turn` this board. It looks at each,
    /// without the table's help.
    pub fn matching(&self, stamp: u64, either_turn: bool, earlier: usize) -> impl Iterator<Item = usize> {
        let ignored = u64::from(either_turn);
        (1..=earlier).filter(move |&number| self.stamp(number) | ignored == stamp | ignored)
    }
}

/// Adds a position between moves to the history, if one is kept.
#[inline]
pub(crate) fn remember(
    backend: &(impl Backend + ?Sized),
    layout: &Layout,
    state: &mut [u64],
    workspace: &mut Workspace,
) {
    if !workspace.history.is_kept() {
        return;
    }
    let turn = layout::player(state[TURN]);
    let is_marked = layout.fleeting.iter().any(|&word| state[word] != 0);
    let unmarked = if is_marked { without_idle_marks(backend, layout, state, workspace) } else { None };
    workspace.history.push(stamp(layout, unmarked.as_deref().unwrap_or(state), turn), state);
}

/// The state without its fleeting marks, if it has the same steps.
#[cold]
fn without_idle_marks(
    backend: &(impl Backend + ?Sized),
    layout: &Layout,
    state: &mut [u64],
    workspace: &mut Workspace,
) -> Option<Vec<u64>> {
    let mut unmarked = state.to_vec();
    layout.fleeting.iter().for_each(|&word| unmarked[word] = 0);
    let [with, without] = [state, &mut unmarked].map(|state| {
        let mut steps = Vec::new();
        backend.steps(state, workspace, &mut steps);
        steps.sort_unstable();
        steps
    });
    (with == without).then_some(unmarked)
}

fn slot(hash: u64) -> usize {
    HEADS + (hash >> (64 - SLOT_BITS)) as usize
}

/// A hash of the board and the hands, whose lowest bit says who is to move.
#[inline]
pub(crate) fn stamp(layout: &Layout, state: &[u64], turn: Player) -> u64 {
    hash(layout, layout.identity.iter().copied(), state) & !1 | turn.index() as u64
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
