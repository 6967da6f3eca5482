//! Effort as a count of operations, so that a limit on it gives the same result on every machine.

use boardwright_engine::Cost;
use std::ops::AddAssign;

/// Nanoseconds to enter and leave a playout, besides finding how the game stands at its end.
const PLAYOUT_SETUP: f64 = 40.0;
/// Nanoseconds to store or compare one candidate step.
const CANDIDATE: f64 = 1.5;
/// Nanoseconds to hash a position and look it up in a table too large for the cache.
const PROBE: f64 = 60.0;
/// Nanoseconds of bookkeeping around each step that a search plays and takes back.
const BOOKKEEPING: f64 = 20.0;

/// What a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Times that the legal steps were listed or the outcome asked for.
    pub listings: u64,
    pub plays: u64,
    pub playouts: u64,
    pub playout_plies: u64,
    pub candidates: u64,
    pub probes: u64,
}

impl Work {
    /// Adds work that is already priced in nanoseconds.
    pub fn spend(&mut self, nanoseconds: f64) {
        self.candidates += (nanoseconds / CANDIDATE) as u64;
    }

    /// An estimate of the nanoseconds that this takes in a game of the given cost.
    pub fn price(&self, cost: &Cost) -> f64 {
        self.listings as f64 * cost.list_steps
            + self.plays as f64 * (cost.play_step + BOOKKEEPING)
            + self.playouts as f64 * (PLAYOUT_SETUP + cost.list_steps)
            + self.playout_plies as f64 * cost.playout_step
            + self.candidates as f64 * CANDIDATE
            + self.probes as f64 * PROBE
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Work) {
        self.listings += other.listings;
        self.plays += other.plays;
        self.playouts += other.playouts;
        self.playout_plies += other.playout_plies;
        self.candidates += other.candidates;
        self.probes += other.probes;
    }
}
