//! Long work, during which other Python threads run and Ctrl-C is heard.

use pyo3::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

const LISTEN_EVERY: Duration = Duration::from_millis(25);

/// Does the work on another thread. If a signal's handler raises, `stop` is set, and the exception is passed on once
/// the work has wound up and left its files whole.
pub fn interruptibly<T: Send>(py: Python, stop: &AtomicBool, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (running, ended) = channel::<()>();
            let worker =
                std::thread::Builder::new().stack_size(boardwright::cli::STACK_BYTES).spawn_scoped(scope, || {
                    let _running = running;
                    work()
                })?;
            let mut heard = Ok(());
            while heard.is_ok() && ended.recv_timeout(LISTEN_EVERY) == Err(RecvTimeoutError::Timeout) {
                heard = Python::attach(|py| py.check_signals());
            }
            stop.fetch_or(heard.is_err(), Relaxed);
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            heard.map(|()| result)
        })
    })
}
