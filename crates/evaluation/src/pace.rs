//! When long work must cut itself short.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A flag that stops the work, and perhaps a time that it must fit. Without a time, results depend on the seed alone.
#[derive(Clone, Copy)]
pub struct Pace<'a> {
    stop: &'a AtomicBool,
    started: Instant,
    time: Option<Duration>,
}

impl<'a> Pace<'a> {
    pub fn new(stop: &'a AtomicBool, time: Option<Duration>) -> Pace<'a> {
        Pace { stop, started: Instant::now(), time }
    }

    pub fn unhurried() -> Pace<'static> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Pace::new(&NEVER, None)
    }

    /// For a part of the work that may have this share of the time that is left.
    pub fn share(&self, share: f64) -> Pace<'a> {
        Pace::new(self.stop, self.time_left().map(|time| time.mul_f64(share)))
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
