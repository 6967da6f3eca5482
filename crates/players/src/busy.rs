//! Lets threads share one search through its table: each puts off the positions that another is in (ABDADA).

use boardwright_work::Context;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS: usize = 1 << 12;
/// Recursion is bounded, and this holds it with room to spare.
const STACK_BYTES: usize = 64 << 20;

/// The keys of positions that are being searched. A mistake in it costs only time.
pub struct Busy(Vec<AtomicU64>);

impl Busy {
    #[expect(clippy::new_without_default)]
    pub fn new() -> Busy {
        Busy((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    pub fn has(&self, key: u64) -> bool {
        self.0[key as usize % SLOTS].load(Relaxed) == key
    }

    #[inline]
    pub fn enter(&self, key: u64) {
        self.0[key as usize % SLOTS].store(key, Relaxed);
    }

    #[inline]
    pub fn leave(&self, key: u64) {
        if self.has(key) {
            self.0[key as usize % SLOTS].store(0, Relaxed);
        }
    }

    /// Runs a search on this thread, while helpers on the others run until it is done.
    pub fn race<T, H: Send>(
        threads: usize,
        context: &Context,
        main: impl FnOnce(&Context) -> T,
        help: impl Fn(&Context) -> H + Sync,
    ) -> (T, Vec<H>) {
        let helping = Context::default();
        std::thread::scope(|scope| {
            let spawn =
                |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || help(&helping)).ok();
            let helpers = Vec::from_iter((1..threads).filter_map(spawn));
            let answer = main(context);
            helping.stop();
            (answer, helpers.into_iter().filter_map(|helper| helper.join().ok()).collect())
        })
    }
}
