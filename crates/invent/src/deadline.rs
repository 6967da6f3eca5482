//! Stops work at a time on the clock.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

/// Does the work with a flag that is set when `stop` is, or when the time allowed has passed.
pub fn within<T>(allowed: Option<Duration>, stop: &AtomicBool, work: impl FnOnce(&AtomicBool) -> T) -> T {
    let Some(allowed) = allowed else { return work(stop) };
    let (began, flag) = (Instant::now(), &AtomicBool::new(allowed.is_zero()));
    std::thread::scope(|scope| {
        // The watcher hears of the work's end when the sender is dropped.
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            let is_working = || ended.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout);
            while !stop.load(Relaxed) && began.elapsed() < allowed && is_working() {}
            flag.store(true, Relaxed);
        });
        work(flag)
    })
}
