//! An invention's jobs on other machines.

use crate::job::{Done, Job};
use crate::{Limits, deadline};
use boardwright_cluster::{Cluster, Garbled, Worker, decode};
use std::time::{Duration, SystemTime};

pub const KIND: &str = "invent";

/// The jobs' results in their order, or none if the run was stopped.
pub(crate) fn run_all(jobs: Vec<Job>, limits: &Limits, time: Option<Duration>, cluster: &dyn Cluster) -> Vec<Done> {
    let deadline = time.map(|time| SystemTime::now() + time);
    cluster.send(KIND, limits, &Vec::from_iter(jobs.into_iter().map(|job| (job, deadline)))).unwrap_or_default()
}

pub fn worker(setting: &[u8]) -> Result<Worker, Garbled> {
    let limits: Limits = decode(setting)?;
    Ok(boardwright_cluster::worker(move |(job, deadline): (Job, Option<SystemTime>), stop| {
        let time = deadline.map(|deadline| deadline.duration_since(SystemTime::now()).unwrap_or_default());
        deadline::within(time, stop, |stop| job.run(&limits, stop))
    }))
}
