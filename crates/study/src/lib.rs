//! Experiments on a game, their statistics, and the report.
//!
//! [`run`] plays the games and returns a [`Report`], which is all that `study.json` holds. The verdict's
//! sentences and the page are functions of that data alone.

mod comparison;
mod effort;
mod experiments;
mod findings;
mod glance;
mod lab;
mod page;
pub mod remote;
mod report;
mod stats;
mod words;

pub use comparison::{Comparison, Difference, Measure};
pub use effort::{Budget, Effort};
pub use experiments::data::*;
pub use glance::{Glance, Glimpse};
pub use lab::{Monitor, Settings, Subject};
pub use page::{BOARD_FILES, insight_page};
pub use report::{FORMAT, ReadError, Report, Study};
pub use stats::{Interval, Tally};

use rayon::prelude::*;

/// Studies each subject on the current thread pool, and compares them if there are several.
///
/// One seed gives one report at any thread count. If the monitor asks to stop, the report holds
/// what was measured until then and is marked incomplete.
pub fn run(subjects: &[Subject], settings: Settings, monitor: &dyn Monitor) -> Report {
    let study = |(index, subject)| {
        (!monitor.is_stopped()).then(|| experiments::study(subject, lab::Lab::new(index, subject, settings, monitor)))
    };
    // One study keeps a machine busy, but it takes several to fill a cluster.
    let studies: Vec<Study> = match monitor.cluster(0) {
        None => subjects.iter().enumerate().filter_map(study).collect(),
        Some(_) => subjects.par_iter().enumerate().with_max_len(1).filter_map(study).collect(),
    };
    Report {
        format: FORMAT,
        seed: settings.seed,
        budget: settings.budget,
        complete: studies.len() == subjects.len() && studies.iter().all(|study| study.complete),
        comparison: Comparison::of(&studies),
        studies,
    }
}
