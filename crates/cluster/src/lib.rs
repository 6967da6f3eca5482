//! Seeded jobs as bytes, so that other machines can do what threads would.
//!
//! Work is split into jobs before anything knows where they will run, and their results are used in the jobs' order.
//! So a cluster changes no result, and a job that is lost can simply be done again. The bytes are CBOR, which keeps
//! every bit of a float. They are never stored, and both ends run the same version.

/// A file's contents, in a job or a setting.
pub use serde_bytes::ByteBuf as Bytes;

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::atomic::AtomicBool;

/// Machines that know which game is meant.
pub trait Cluster: Sync {
    /// Gives each job to a [`Worker`] of this kind, made from `setting`, and returns the results in order.
    /// `None` means that the work is to stop, and that the caller's stop flag is set.
    fn run(&self, kind: &str, setting: Vec<u8>, jobs: Vec<Vec<u8>>) -> Option<Vec<Vec<u8>>>;

    /// Stops the work, with a fault that the cluster's owner will report.
    fn fail(&self, fault: Garbled);
}

/// Does one kind of job, until the flag is set.
pub type Worker = Box<dyn Fn(&[u8], &AtomicBool) -> Result<Vec<u8>, Garbled> + Send + Sync>;

#[derive(Debug, thiserror::Error)]
#[error("a cluster's message cannot be read: {0}")]
pub struct Garbled(pub String);

impl dyn Cluster + '_ {
    /// [`Cluster::run`] on values.
    pub fn send<R: DeserializeOwned>(
        &self,
        kind: &str,
        setting: &impl Serialize,
        jobs: &[impl Serialize],
    ) -> Option<Vec<R>> {
        let results = self.run(kind, encode(setting), jobs.iter().map(encode).collect())?;
        results.iter().map(|bytes| decode(bytes).map_err(|fault| self.fail(fault)).ok()).collect()
    }
}

/// The other end of `send`.
pub fn worker<J: DeserializeOwned, R: Serialize>(work: impl Fn(J, &AtomicBool) -> R + Send + Sync + 'static) -> Worker {
    Box::new(move |job, stop| Ok(encode(&work(decode(job)?, stop))))
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("a job is plain data, and memory takes any write");
    bytes
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Garbled> {
    ciborium::from_reader(bytes).map_err(|error| Garbled(error.to_string()))
}
