//! What a caller hands to a study.

use crate::Budget;
use boardwright_cluster::Cluster;
use boardwright_engine::Position;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A game to study.
#[derive(Clone)]
pub struct Subject {
    /// What the report calls it, such as `breakthrough size=6`.
    pub name: String,
    /// Where every game of the study begins.
    pub start: Position,
    /// What checking the rules proved can never happen.
    pub warnings: Vec<String>,
}

/// Together with the rules, these decide every figure of a study.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub budget: Budget,
    pub seed: u64,
}

/// Watches a study from outside, and can stop it. A bare `AtomicBool` is a monitor that shows nothing.
pub trait Monitor: Sync {
    /// Once this is set, the study returns what it has within moments.
    fn stop_flag(&self) -> &AtomicBool;

    /// Called from any thread with a subject's index and the share of its budget spent, which can end short of 1.
    fn progress(&self, _subject: usize, _activity: &str, _spent: f64) {}

    /// Called with a figure from 0 to 1 that shows how well the work is going, by work that has one.
    fn measured(&self, _round: u32, _figure: f64) {}

    /// Where a subject's games are played, if not on this machine's threads.
    fn cluster(&self, _subject: usize) -> Option<&dyn Cluster> {
        None
    }

    fn is_stopped(&self) -> bool {
        self.stop_flag().load(Relaxed)
    }
}

impl Monitor for AtomicBool {
    fn stop_flag(&self) -> &AtomicBool {
        self
    }
}
