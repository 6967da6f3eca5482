//! `job.json`, in each job's folder: what was asked, of which rules, and what came of it.

use crate::api::reviews::Heading;
use crate::api::{Call, source};
use crate::failure::Fallible;
use crate::folder::{Folder, RESULTS};
use crate::shelf::Loaded;
use crate::stored::{Stored, fingerprint};
use boardwright_requests::Portable;
use serde::{Deserialize, Serialize};
use std::fs::{File, TryLockError};
use std::path::Path;

pub const RECORD: &str = "job.json";
/// A running job has a lock on this file, which the system lets go of however its server ends.
const LOCK: &str = ".running";

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    /// When it was started, in milliseconds since 1970. So no job ever takes the number of another.
    pub id: u64,
    pub title: String,
    pub plan: Plan,
    pub seed: u64,
    /// An invention from nothing has none.
    pub subject: Option<Subject>,
    #[serde(flatten)]
    pub status: Status,
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl Stored for Record {
    const FORMAT: u32 = 1;
}

/// The settings of a job, as its route took them.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Plan {
    Study {
        effort: String,
        minutes: Option<f64>,
        player: Option<String>,
        start: Option<String>,
        moves: String,
    },
    Training {
        method: String,
        minutes: f64,
    },
    Invention {
        minutes: f64,
    },
    Review {
        player: String,
        engine: String,
    },
    /// With the folder's newest model that fits, if there is one.
    Share {
        model: Option<String>,
    },
}

/// The game that a job is about, as it was when the job was started.
#[derive(Clone, Serialize, Deserialize)]
pub struct Subject {
    pub rules: Portable,
    pub fingerprint: String,
    /// The text was not what its file or bundled game had.
    pub is_draft: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Status {
    pub state: State,
    pub activity: String,
    pub progress: f64,
    pub seconds: f64,
    pub curve: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    #[default]
    Running,
    Done,
    Cancelled,
    /// Its server was stopped, or died.
    Interrupted,
    Failed,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub sentences: Vec<String>,
    pub results: Vec<Link>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<Heading>,
}

/// One of a job's files. Its name is within the job's folder, so that the folder can be moved.
#[derive(Clone, Serialize, Deserialize)]
pub struct Link {
    pub label: String,
    pub name: String,
    pub is: Role,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Page,
    Download,
    Rules,
    /// With the start of its player's description, such as `strong:model`.
    Model(String),
}

impl Plan {
    pub fn kind(&self) -> &'static str {
        match self {
            Plan::Study { .. } => "study",
            Plan::Training { .. } => "training",
            Plan::Invention { .. } => "invention",
            Plan::Review { .. } => "review",
            Plan::Share { .. } => "share",
        }
    }
}

impl Subject {
    pub fn of(call: &Call, loaded: &Loaded) -> Fallible<Subject> {
        let (rulebook, fingerprint) = (&loaded.rulebook, fingerprint(loaded.game.rules()));
        let saved = source::saved_text(call.studio, &rulebook.name)?;
        let is_draft = saved.as_deref() != Some(rulebook.source.text());
        Ok(Subject { rules: Portable::of(rulebook)?, fingerprint, is_draft })
    }
}

/// Marks the job in a folder as running until the file is dropped. Nothing if it is running already.
pub fn claim(path: &Path) -> std::io::Result<Option<File>> {
    let file = File::options().create(true).append(true).read(true).open(path.join(LOCK))?;
    // Whoever only looks holds it for a moment. On a file system with no locks, only a job's own server knows that it runs.
    for _ in 0..20 {
        let Err(TryLockError::WouldBlock) = file.try_lock() else { return Ok(Some(file)) };
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Ok(None)
}

fn is_claimed(path: &Path) -> bool {
    let lock = Some(path.join(LOCK)).filter(|lock| lock.is_file()).and_then(|lock| File::open(lock).ok());
    lock.is_some_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// The record in a folder, if it has one.
fn read(folder: &Folder, name: &str) -> Fallible<Option<Record>> {
    let load = || folder.load::<Record>(&format!("{name}/{RECORD}"));
    let (record, path) = (load()?, folder.path(name)?);
    if record.as_ref().is_none_or(|record| record.status.state != State::Running || is_claimed(&path)) {
        return Ok(record);
    }
    // It may have ended since it was read.
    let mut record = load()?;
    if let Some(record) = record.as_mut().filter(|record| record.status.state == State::Running) {
        record.status.state = State::Interrupted;
    }
    Ok(record)
}

/// Each job's folder with its record, the newest first, and then those whose record cannot be read.
pub fn all(folder: &Folder) -> Vec<(String, Fallible<Record>)> {
    let names = folder.entries(RESULTS).into_iter().filter(|name| folder.has(&format!("{name}/{RECORD}")));
    let mut found = Vec::from_iter(names.filter_map(|name| Some((name.clone(), read(folder, &name).transpose()?))));
    found.sort_by_key(|(_, record)| std::cmp::Reverse(record.as_ref().ok().map(|record| record.id)));
    // A copy of a job's folder is no other job.
    found.dedup_by(|a, b| matches!((&a.1, &b.1), (Ok(a), Ok(b)) if a.id == b.id));
    found
}

pub fn readable(folder: &Folder) -> Vec<(String, Record)> {
    all(folder).into_iter().filter_map(|(name, record)| Some((name, record.ok()?))).collect()
}
