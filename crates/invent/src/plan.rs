//! What to invent, and how much to spend on it.

use crate::{CHECKPOINT, SUMMARY};
use crate::{Error, Original};
use boardwright_study::{self as study, Effort};
use boardwright_work::{Inputs, Kind, Output};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

/// The files or ranks that a new board can have.
pub const SIDES: RangeInclusive<usize> = 5..=12;
/// The kinds of piece that a game can have, its pawn and king among them.
pub const KINDS: RangeInclusive<usize> = 2..=10;
/// The mean lengths that can be asked for, in plies.
pub const LENGTHS: RangeInclusive<usize> = 6..=400;

/// The games that one run can write.
pub const COUNTS: RangeInclusive<usize> = 1..=10;

/// What a study really takes at each effort, in seconds of work. Its idle threads go beyond its budget.
const STUDY_WORK: [f64; 3] = [13.0, 120.0, 1_100.0];
const DRAWING_WORK: f64 = 2.0;
/// The most of a run that its studies take, unless their effort is given; and the most that they may be given.
const USUAL_STUDY_SHARE: f64 = 0.3;
const MAX_WRITING_SHARE: f64 = 0.7;
/// The finalists are studied if that takes no more than this share of a run.
const MAX_JUDGING_SHARE: f64 = 0.15;

/// The games that are wanted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub files: RangeInclusive<usize>,
    pub ranks: RangeInclusive<usize>,
    pub kinds: RangeInclusive<usize>,
    /// The mean length of a well played game, in plies.
    pub length: RangeInclusive<usize>,
    /// The game to make variants of, whose board they keep.
    pub original: Option<Original>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { files: 6..=8, ranks: 6..=8, kinds: 4..=5, length: 30..=100, original: None }
    }
}

impl Limits {
    /// Variants of any length, with up to two kinds of piece more than the original.
    pub fn around(original: Original) -> Limits {
        let kinds = original.design.pieces.len();
        Limits { kinds: kinds..=kinds + 2, length: LENGTHS, original: Some(original), ..Limits::default() }
    }
}

/// The size of a whole run, with the writing of its results. Each part of a resumed run counts what it spent before.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    Time(Duration),
    /// Estimated seconds of one core. One seed then gives one result on any machine and number of threads.
    Work(f64),
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub limits: Limits,
    /// How many games to write.
    pub count: usize,
    pub budget: Budget,
    /// Of each result's study. By default it is normal if the budget allows, and otherwise quick.
    pub effort: Option<Effort>,
    pub seed: u64,
    pub folder: PathBuf,
}

impl Plan {
    /// Refuses a plan that no run could keep to.
    pub fn check(&self) -> Result<(), Error> {
        let Limits { files, ranks, kinds, length, original } = &self.limits;
        let is_within = |range: &RangeInclusive<usize>, all: RangeInclusive<usize>| {
            !range.is_empty() && all.contains(range.start()) && all.contains(range.end())
        };
        let span = |all: RangeInclusive<usize>| format!("from {} to {}", all.start(), all.end());
        let kept = original.as_ref().map(|original| (&original.title, original.design.pieces.len()));
        let reason = match kept {
            _ if !COUNTS.contains(&self.count) => format!("a run writes {} games", span(COUNTS)),
            _ if !(self.work() > 0.0 && self.work().is_finite()) => "the budget must be above zero".into(),
            _ if length.is_empty() || *length.start() == 0 => format!("the length must be {} plies", span(LENGTHS)),
            None if !is_within(files, SIDES) || !is_within(ranks, SIDES) => {
                format!("a board has {} files and ranks", span(SIDES))
            }
            None if !is_within(kinds, KINDS) => format!("a game has {} kinds of piece", span(KINDS)),
            None if *kinds.start() > files.end() + 1 => {
                format!("{} files have room for {} kinds of piece at most", files.end(), files.end() + 1)
            }
            Some((title, own)) if *kinds.end() < own || *kinds.start() > own.max(*KINDS.end()) => {
                format!("{title} has {own} kinds of piece, and its variants keep them and add a few")
            }
            _ if self.effort.is_some() && self.writing_share(self.work()) >= MAX_WRITING_SHARE => {
                "studies of that effort would take most of this run; give it longer, or a lower effort".into()
            }
            _ => return Ok(()),
        };
        Err(Error::Refused(reason))
    }

    /// In estimated seconds of one core. For a limit of time, it supposes that each thread has a core to itself.
    pub(crate) fn work(&self) -> f64 {
        match self.budget {
            Budget::Time(time) => time.as_secs_f64() * rayon::current_num_threads() as f64,
            Budget::Work(work) => work,
        }
    }

    /// The effort of each study and the share of it that is made, in a run that can do so much work in all and can
    /// spare at most `share` of it.
    fn study_size(&self, capacity: f64, share: f64) -> (Effort, f64) {
        let work = capacity * share.min(USUAL_STUDY_SHARE / self.count as f64);
        match self.effort {
            Some(effort) => (effort, 1.0),
            // A study that is cut short still has its levels of play, so one that nearly fits is begun.
            None if work >= 0.85 * STUDY_WORK[Effort::Normal as usize] => (Effort::Normal, 1.0),
            None => (Effort::Quick, (work / STUDY_WORK[Effort::Quick as usize]).clamp(0.025, 1.0)),
        }
    }

    pub(crate) fn study_budget(&self, capacity: f64, share: f64) -> study::Budget {
        let (effort, size) = self.study_size(capacity, share);
        let full = effort.budget();
        let min_games = ((full.min_games as f64 * size) as u64).max(12);
        study::Budget { work: (f64::from(full.work) * size) as u32, min_games, ..full }
    }

    /// The seconds of work that go on quick studies of the leading finalists, which is none in a short run.
    pub(crate) fn judging_work(&self, capacity: f64) -> f64 {
        let work = (crate::judging::CANDIDATES * self.count) as f64 * STUDY_WORK[Effort::Quick as usize];
        if work <= MAX_JUDGING_SHARE * capacity { work } else { 0.0 }
    }

    /// The share of a run that goes on choosing, drawing and studying its results.
    pub(crate) fn writing_share(&self, capacity: f64) -> f64 {
        let (effort, size) = self.study_size(capacity, 1.0);
        let each = DRAWING_WORK + STUDY_WORK[effort as usize] * size;
        ((self.judging_work(capacity) + self.count as f64 * each) / capacity).min(MAX_WRITING_SHARE)
    }

    /// Makes the folder, and fails if a checkpoint or a summary could not be saved in it.
    pub fn claim(&self, inputs: &Inputs) -> Result<(), Error> {
        self.output(inputs, CHECKPOINT, Kind::InventionCheckpoint)?;
        self.output(inputs, SUMMARY, Kind::InventionSummary).map(drop)
    }

    pub(crate) fn output(&self, inputs: &Inputs, name: &str, kind: Kind) -> Result<Output, Error> {
        std::fs::create_dir_all(&self.folder).map_err(boardwright_work::Error::writing(&self.folder))?;
        Ok(inputs.output(&self.folder.join(name), kind)?)
    }

    /// What a checkpoint must have been made with, to be resumed under this plan.
    pub(crate) fn signature(&self) -> String {
        self.signature_with(self.limits.original.as_ref().map(|original| original.fingerprint))
    }

    /// Whether this is the plan's signature, or was before its original was mended.
    pub(crate) fn answers_to(&self, signature: &str) -> bool {
        let mut former = self.limits.original.iter().flat_map(|original| &original.former_fingerprints);
        signature == self.signature() || former.any(|&fingerprint| signature == self.signature_with(Some(fingerprint)))
    }

    fn signature_with(&self, fingerprint: Option<u64>) -> String {
        let Limits { files, ranks, kinds, length, .. } = &self.limits;
        let start = match fingerprint {
            Some(fingerprint) => format!("rules {fingerprint:016x}"),
            None => format!("files {files:?}, ranks {ranks:?}"),
        };
        format!("{start}, kinds {kinds:?}, length {length:?}, seed {}", self.seed).replace("..=", "..")
    }
}
