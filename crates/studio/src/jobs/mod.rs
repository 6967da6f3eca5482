//! Long work, on threads of its own, that the page watches, cancels and resumes. Each job lives in a folder of its own.

mod kinds;
mod plans;
mod record;
mod running;
mod subject;

pub use plans::{invent, review, share, study, train};
pub use record::{Record, readable};
pub use subject::game;

use crate::api::{Answer, Call};
use crate::failure::{Fallible, Status, require};
use crate::folder::{Folder, stem};
use crate::locked;
use anyhow::Context as _;
use boardwright_work::sealed::checksum;
use record::{Link, Plan, Role, State, Subject};
use running::Job;
use serde_json::{Map, Value, json};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

const MAX_RUNNING: usize = 2;
/// Older jobs stay in their folders, and older reviews among the drills.
const MAX_LISTED: usize = 200;

/// This server's jobs, until their folders hold their ends.
#[derive(Default)]
pub struct Jobs(Mutex<Vec<Arc<Job>>>);

fn check_room(jobs: &[Arc<Job>]) -> Fallible<()> {
    if jobs.iter().filter(|job| job.is_running()).count() >= MAX_RUNNING {
        return Err(Status::TooManyRequests.because(format!("{MAX_RUNNING} jobs are running; wait, or cancel one")));
    }
    Ok(())
}

/// Takes up a job in its folder.
fn run(call: &Call, jobs: &mut Vec<Arc<Job>>, name: String, record: Record) -> Answer {
    let (folder, id, work) = (&call.studio.folder, record.id, kinds::work(call, &record)?);
    let claim = record::claim(&folder.path(&name)?).with_context(|| format!("cannot write in {name}"))?;
    let claim = claim.context("this job is running already")?;
    jobs.retain(|job| job.name != name);
    jobs.push(Job::spawn(folder, name, record, claim, work)?);
    Ok(json!({ "id": id }))
}

/// `prepare` is given the name of the new folder, to write what the job will read there.
fn start(
    call: &Call,
    title: String,
    plan: Plan,
    subject: Option<Subject>,
    prepare: &dyn Fn(&str) -> Fallible<()>,
) -> Answer {
    let (folder, mut jobs) = (&call.studio.folder, locked(&call.studio.jobs.0));
    check_room(&jobs)?;
    let earlier = readable(folder);
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
    let id = earlier.first().map_or(now, |(_, newest)| now.max(newest.id.saturating_add(1)));
    let seed = call.field::<Option<u64>>("seed")?;
    let seed = seed.unwrap_or_else(|| plan.seed(subject.as_ref(), call.studio.config.seed, &earlier));
    let game =
        subject.as_ref().map_or("new".into(), |own| stem(&own.rules.name) + if own.is_draft { "-draft" } else { "" });
    let (name, path) = folder.for_results(&game, plan.kind())?;
    let (status, outcome) = Default::default();
    let record = Record { id, title, plan, seed, subject, status, outcome };
    prepare(&name).and_then(|()| run(call, &mut jobs, name, record)).inspect_err(|_| _ = std::fs::remove_dir_all(path))
}

impl Jobs {
    /// Interrupts every job, and waits for them to end.
    pub fn finish(&self) {
        let jobs = locked(&self.0).clone();
        jobs.iter().for_each(|job| job.stop(State::Interrupted));
        while jobs.iter().any(|job| job.is_running()) {
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

/// The job that `id` names, and its folder's name.
fn named(call: &Call) -> Fallible<(String, Record)> {
    let id: u64 = call.field("id")?;
    let found = readable(&call.studio.folder).into_iter().find(|(_, record)| record.id == id);
    found.ok_or_else(|| Status::NotFound.because("there is no such job"))
}

fn entry(folder: &Folder, name: &str, record: &Record) -> Value {
    let result = |Link { label, name: own, is }: &Link| match is {
        Role::Page => json!({ "label": label, "file": format!("{name}/{own}") }),
        Role::Download => json!({ "label": label, "download": format!("{name}/{own}") }),
        Role::Rules => json!({ "label": label, "game": format!("{name}/{own}") }),
        Role::Model(player) => json!({ "label": label, "player": format!("{player}={name}/{own}") }),
    };
    let subject = |Subject { rules, fingerprint, is_draft }: &Subject| {
        let set = Map::from_iter(rules.options.iter().map(|(name, value)| (name.clone(), value.as_str().into())));
        json!({ "game": rules.name, "set": set, "fingerprint": fingerprint, "draft": is_draft })
    };
    let record::Status { state, activity, progress, seconds, curve } = &record.status;
    json!({
        "id": record.id, "kind": record.plan.kind(), "title": record.title, "folder": name, "seed": record.seed,
        "subject": record.subject.as_ref().map(subject),
        "state": state, "activity": activity, "progress": progress, "seconds": seconds,
        "axes": record.plan.axes(), "curve": curve,
        "checkpoint": record.plan.has_checkpoint(folder, name),
        "sentences": record.outcome.sentences,
        "results": Value::from_iter(record.outcome.results.iter().map(result)),
        "drills": record.outcome.review.is_some(),
    })
}

fn unreadable(name: &str, problem: &str) -> Value {
    json!({
        "id": checksum(name.as_bytes()) as u32, "kind": null, "title": name, "folder": name, "state": State::Failed,
        "activity": "", "progress": 0, "seconds": 0, "axes": ["", ""], "curve": [], "sentences": [problem], "results": [],
    })
}

/// The newest first.
pub fn list(call: &Call) -> Answer {
    let (folder, mut jobs) = (&call.studio.folder, locked(&call.studio.jobs.0));
    jobs.retain(|job| !job.is_stored.load(SeqCst));
    let mut all = Vec::from_iter(jobs.iter().map(|job| (job.name.clone(), Ok(job.record()))));
    all.extend(record::all(folder).into_iter().filter(|(name, _)| jobs.iter().all(|job| job.name != *name)));
    drop(jobs);
    let is_running = |record: &Record| record.status.state == State::Running;
    all.sort_by_key(|(_, record)| std::cmp::Reverse(record.as_ref().ok().map(|record| record.id)));
    let shown =
        all.iter().enumerate().filter(|(place, job)| *place < MAX_LISTED || job.1.as_ref().is_ok_and(is_running));
    let described = shown.map(|(_, (name, record))| match record {
        Ok(record) => entry(folder, name, record),
        Err(failure) => unreadable(name, &failure.message),
    });
    Ok(described.collect())
}

pub fn cancel(call: &Call) -> Answer {
    let (id, jobs): (u64, _) = (call.field("id")?, locked(&call.studio.jobs.0));
    match jobs.iter().find(|job| job.record().id == id) {
        Some(job) => job.stop(State::Cancelled),
        None => require(named(call)?.1.status.state != State::Running, "another studio on this folder runs this job")?,
    }
    Ok(json!({}))
}

/// Runs a job that did not finish again, on the rules that it had, and from its checkpoint if it left one.
pub fn resume(call: &Call) -> Answer {
    let mut jobs = locked(&call.studio.jobs.0);
    let (name, mut record) = named(call)?;
    require(record.status.state != State::Done, "this job is finished")?;
    require(jobs.iter().all(|job| job.name != name || !job.is_running()), "this job is running already")?;
    check_room(&jobs)?;
    let earlier = std::mem::take(&mut record.status);
    if record.plan.has_measure() && record.plan.has_checkpoint(&call.studio.folder, &name) {
        (record.status.seconds, record.status.curve) = (earlier.seconds, earlier.curve);
    }
    if earlier.state == State::Failed {
        record.outcome = Default::default();
    }
    run(call, &mut jobs, name, record)
}
