//! What to invent, and how much to spend on it.

use crate::Original;
use boardwright_study::Effort;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

/// The files or ranks that a new board can have.
pub const SIDES: RangeInclusive<usize> = 5..=12;
/// The kinds of piece that a game can have, its pawn and king among them.
pub const KINDS: RangeInclusive<usize> = 2..=10;
/// The mean lengths that can be asked for, in plies.
pub const LENGTHS: RangeInclusive<usize> = 6..=400;

/// Seconds of one core to draw a piece set, and for a study's chapters beyond its budget, at each effort.
const EXTRA_WORK: [f64; 3] = [10.0, 25.0, 60.0];
/// The results are studied at quick effort if normal effort would take more than this share of a run.
const WRITING_SHARE: f64 = 0.3;
/// The search gets this share of a run however long the results take to write.
const LEAST_SEARCH_SHARE: f64 = 0.4;

/// The games that are wanted.
#[derive(Clone, Debug)]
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

/// The size of a whole run, with what it spent before it was resumed and the writing of its results.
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
    /// In estimated seconds of one core.
    pub(crate) fn work(&self) -> f64 {
        match self.budget {
            Budget::Time(time) => time.as_secs_f64() * rayon::current_num_threads() as f64,
            Budget::Work(work) => work,
        }
    }

    fn writing_share(&self, effort: Effort) -> f64 {
        self.count as f64 * (f64::from(effort.budget().work) / 1e3 + EXTRA_WORK[effort as usize]) / self.work()
    }

    pub(crate) fn study_effort(&self) -> Effort {
        let affords_normal = self.writing_share(Effort::Normal) <= WRITING_SHARE;
        self.effort.unwrap_or(if affords_normal { Effort::Normal } else { Effort::Quick })
    }

    /// The share of the budget that is left for the search.
    pub(crate) fn search_share(&self) -> f64 {
        (1.0 - self.writing_share(self.study_effort())).max(LEAST_SEARCH_SHARE)
    }

    /// What a checkpoint must have been made with, to be resumed under this plan.
    pub(crate) fn signature(&self) -> String {
        let Limits { files, ranks, kinds, length, original } = &self.limits;
        let start = match original {
            Some(original) => format!("rules {:016x}", original.fingerprint),
            None => format!("files {files:?}, ranks {ranks:?}"),
        };
        format!("{start}, kinds {kinds:?}, length {length:?}, seed {}", self.seed).replace("..=", "..")
    }
}
