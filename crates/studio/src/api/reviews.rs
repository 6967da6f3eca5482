//! Every review of a game. Each keeps its drills in its own folder.

use crate::failure::{Fallible, Status};
use crate::folder::Folder;
use crate::jobs;
use crate::stored::{Stored, is_for};
use boardwright_rules::Rules;
use boardwright_tactics::Drill;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const DRILLS: &str = "drills.json";

#[derive(Serialize, Deserialize)]
pub struct Reviewed {
    pub player: String,
    /// As the request named it.
    pub engine: String,
    /// The name of the review's own folder.
    pub folder: String,
    /// The name of its page within that.
    #[serde(default = "usual_page")]
    pub page: String,
    /// The contents of its `review.json`.
    pub summary: Value,
    pub drills: Vec<Drill>,
}

impl Stored for Reviewed {
    const FORMAT: u32 = 1;
}

fn usual_page() -> String {
    "index.html".into()
}

/// What tells one review from another in a list.
#[derive(Clone, Serialize, Deserialize)]
pub struct Heading {
    player: String,
    games: u64,
    drills: usize,
    complete: bool,
}

#[derive(Serialize)]
pub struct Listed {
    folder: String,
    /// In milliseconds since 1970.
    started: Option<u64>,
    #[serde(flatten)]
    heading: Heading,
}

impl Reviewed {
    pub fn heading(&self) -> Heading {
        let (games, complete) = (self.summary["games"].as_u64().unwrap_or(0), self.summary["complete"] != false);
        Heading { player: self.player.clone(), games, drills: self.drills.len(), complete }
    }
}

pub struct Reviews<'a> {
    folder: &'a Folder,
    /// The newest first.
    pub listed: Vec<Listed>,
    /// One that the training history holds itself, as those of version 0.1 do.
    inner: Option<Reviewed>,
}

impl<'a> Reviews<'a> {
    pub fn of(folder: &'a Folder, rules: &Rules, inner: Option<Reviewed>) -> Reviews<'a> {
        let listed = |(folder, record): (String, jobs::Record)| {
            let heading =
                record.outcome.review.filter(|_| record.subject.is_some_and(|own| is_for(rules, &own.fingerprint)))?;
            Some(Listed { folder, started: Some(record.id), heading })
        };
        let oldest =
            inner.as_ref().map(|own| Listed { folder: own.folder.clone(), started: None, heading: own.heading() });
        Reviews { folder, listed: jobs::readable(folder).into_iter().filter_map(listed).chain(oldest).collect(), inner }
    }

    /// The review in a folder. If none is named it is the newest, though one that was cut short gives way to one that
    /// was finished, and to one with something to drill.
    pub fn open(&mut self, wanted: Option<&str>) -> Fallible<Option<Reviewed>> {
        let rank = |own: &&Listed| (!own.heading.complete, !own.heading.complete && own.heading.drills == 0);
        let found = self.listed.iter().filter(|own| wanted.is_none_or(|wanted| own.folder == wanted)).min_by_key(rank);
        let gone = |name: &str| Status::NotFound.because(format!("`{name}` holds no review of this game"));
        match found {
            None => wanted.map_or(Ok(None), |name| Err(gone(name))),
            Some(Listed { started: None, .. }) => Ok(self.inner.take()),
            Some(Listed { folder, .. }) => {
                let review: Reviewed = self.folder.load(&format!("{folder}/{DRILLS}"))?.ok_or_else(|| gone(folder))?;
                Ok(Some(Reviewed { folder: folder.clone(), ..review }))
            }
        }
    }
}
