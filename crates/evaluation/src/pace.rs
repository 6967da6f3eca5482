//! When long work must cut itself short.

use boardwright_cluster::Cluster;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A flag that stops the work, and perhaps a time that it must fit. Without a time, results depend on the seed alone.
#[derive(Clone, Copy)]
pub struct Pace<'a> {
    stop: &'a AtomicBool,
    started: Instant,
    time: Option<Duration>,
    /// Where self-play runs, if not on this machine's threads.
    pub(crate) cluster: Option<&'a dyn Cluster>,
}

impl<'a> Pace<'a> {
    pub fn new(stop: &'a AtomicBool, time: Option<Duration>) -> Pace<'a> {
        Pace { stop, started: Instant::now(), time, cluster: None }
    }

    pub fn unhurried() -> Pace<'static> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Pace::new(&NEVER, None)
    }

    /// For a part of the work that may have this share of the time that is left.
    pub fn share(&self, share: f64) -> Pace<'a> {
        Pace { started: Instant::now(), time: self.time_left().map(|time| time.mul_f64(share)), ..*self }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.started.elapsed()))
    }

    pub fn stop_flag(&self) -> &'a AtomicBool {
        self.stop
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn is_over(&self) -> bool {
        self.is_stopped() || self.time_left() == Some(Duration::ZERO)
    }
}
