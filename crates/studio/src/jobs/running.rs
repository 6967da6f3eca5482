//! A job while it runs: its threads, its progress and its end.

use super::record::{Link, Outcome, RECORD, Record, Role, State};
use crate::failure::{Fallible, Status};
use crate::folder::{Folder, name_within};
use crate::http::STACK_BYTES;
use crate::locked;
use boardwright_work::{Context, Progress};
use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::{Duration, Instant};

/// A curve that reaches this many points loses every other one.
const MAX_POINTS: usize = 200;
/// How often its progress is written, for other servers on the folder and for the next.
const STORE_INTERVAL: Duration = Duration::from_secs(2);
/// How far a job's threads give way to those that answer requests.
#[cfg(target_os = "linux")]
const NICENESS: i32 = 4;

pub type Work = Box<dyn FnOnce(&Job) -> Fallible<Outcome> + Send>;

pub struct Job {
    pub folder: Folder,
    /// Its own folder, by name and by path.
    pub name: String,
    pub path: PathBuf,
    pub context: Context,
    record: Mutex<Record>,
    started: Instant,
    /// Those that it had run for before it was resumed.
    earlier_seconds: f64,
    stored_at: Mutex<Instant>,
    /// Whether it was cancelled or interrupted.
    stopped_as: OnceLock<State>,
    /// It has ended, and its folder says so.
    pub is_stored: AtomicBool,
}

impl Job {
    /// Writes the record, and begins. `claim` is held until the job has ended.
    pub fn spawn(folder: &Folder, name: String, record: Record, claim: File, work: Work) -> Fallible<Arc<Job>> {
        // A pool of its own keeps a picture of the fractal from waiting behind a study's games.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).stack_size(STACK_BYTES);
        #[cfg(target_os = "linux")]
        let pool = pool.start_handler(|_| _ = rustix::process::nice(NICENESS));
        let (pool, path, now) = (pool.build()?, folder.path(&name)?, Instant::now());
        let job = Arc::new_cyclic(|job: &Weak<Job>| {
            let job = job.clone();
            Job {
                folder: folder.clone(),
                name,
                path,
                context: Context::default()
                    .with_listener(move |news| job.upgrade().iter().for_each(|job| job.hear(news))),
                earlier_seconds: record.status.seconds,
                record: record.into(),
                started: now,
                stored_at: now.into(),
                stopped_as: OnceLock::new(),
                is_stored: false.into(),
            }
        });
        job.store(&job.record())?;
        let running = job.clone();
        // The pool's threads end once it is dropped and this is done.
        pool.spawn(move || {
            let crashed = |_| Err(Status::InternalError.because("the job failed; the studio's terminal says why"));
            running.end(catch_unwind(AssertUnwindSafe(|| work(&running))).unwrap_or_else(crashed), claim);
        });
        Ok(job)
    }

    /// As it stands now.
    pub fn record(&self) -> Record {
        let mut record = locked(&self.record).clone();
        if record.status.state == State::Running {
            let seconds = self.earlier_seconds + self.started.elapsed().as_secs_f64();
            record.status.seconds = seconds;
            record.status.progress =
                record.plan.seconds().map_or(record.status.progress, |all| (seconds / all).min(1.0));
        }
        record
    }

    pub fn is_running(&self) -> bool {
        locked(&self.record).status.state == State::Running
    }

    pub fn stop(&self, state: State) {
        self.stopped_as.get_or_init(|| state);
        self.context.stop();
    }

    pub fn link(&self, label: &str, path: impl AsRef<Path>, is: Role) -> Link {
        Link { label: label.into(), name: name_within(&self.path, path.as_ref()), is }
    }

    fn store(&self, record: &Record) -> Fallible<()> {
        self.folder.store(&format!("{}/{RECORD}", self.name), record)
    }

    fn hear(&self, news: Progress) {
        let mut record = locked(&self.record);
        let (has_measure, status) = (record.plan.has_measure(), &mut record.status);
        match news {
            Progress::Doing { activity, done } => {
                (status.activity, status.progress) = (activity.to_owned(), done.max(status.progress));
                if !has_measure {
                    plot(&mut status.curve, [self.started.elapsed().as_secs_f64(), status.progress]);
                }
            }
            Progress::Measured { at, figure } => plot(&mut status.curve, [at, figure]),
            Progress::Note(_) => {}
        }
        drop(record);
        if let Some(mut stored_at) = self.stored_at.try_lock().ok().filter(|at| at.elapsed() >= STORE_INTERVAL) {
            // If this fails then so will the end, which tells of it.
            self.store(&self.record()).ok();
            *stored_at = Instant::now();
        }
    }

    fn end(&self, ending: Fallible<Outcome>, claim: File) {
        let (mut record, stopped_as) = (self.record(), self.stopped_as.get().copied());
        let failed = |sentence| (State::Failed, Outcome { sentences: vec![sentence], ..Outcome::default() });
        (record.status.state, record.outcome) = match (ending, stopped_as) {
            _ if let Err(error) = self.context.check_overflow() => failed(error.to_string()),
            (Ok(outcome), _) => (stopped_as.unwrap_or(State::Done), outcome),
            // What an earlier run left is still there.
            (Err(_), Some(state)) => (state, record.outcome),
            (Err(failure), None) => {
                // The page names files as they are within the folder.
                failed(failure.message.replace(&*self.folder.root.join("").to_string_lossy(), ""))
            }
        };
        if !record.plan.has_measure() {
            record.status.curve.clear();
        }
        let stored = self.store(&record).map_err(|failure| record.outcome.sentences.push(failure.message));
        drop(claim);
        *locked(&self.record) = record;
        self.is_stored.store(stored.is_ok(), SeqCst);
    }
}

fn plot(curve: &mut Vec<[f64; 2]>, point: [f64; 2]) {
    if curve.len() >= MAX_POINTS {
        *curve = curve.iter().copied().step_by(2).collect();
    }
    // Later points are spaced like those that were kept, so that the beginning is not thinned away.
    let is_far = curve.last().is_none_or(|last| point[0] - last[0] > last[0] / MAX_POINTS as f64);
    // JSON has no other numbers.
    if is_far && point.iter().all(|number| number.is_finite()) {
        curve.push(point);
    }
}
