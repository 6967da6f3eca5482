//! Experiments on a game, their statistics, and the report.
//!
//! [`run`] plays the games and returns a [`Report`], which is all that `study.json` holds. The verdict's
//! sentences and the page are functions of that data alone.

mod classics;
mod comparison;
mod effort;
mod experiments;
mod findings;
mod glance;
mod lab;
mod page;
mod report;
mod sides;
mod subject;
mod words;

pub use boardwright_arena::stats::{Interval, Tally};
pub use comparison::{Choice, Comparison, Difference, Measure};
pub use effort::{Budget, Effort};
pub use experiments::data::*;
pub use findings::Answer;
pub use glance::{Glance, GlanceLevel};
pub use lab::{KIND, worker};
pub use page::insight_page;
pub use report::{FORMAT, ReadError, Report, Study};
pub use subject::{Earlier, Guest, Settings, Subject};

use boardwright_work::{Context, Progress};
use rayon::prelude::*;

/// What one page may hold of its games' code and weights.
const MAX_PLAYING_BYTES: usize = 8 << 20;

/// Studies each subject on the current thread pool, and compares them if there are several.
///
/// One seed gives one report at any thread count. If the context ends it early, the report holds
/// what was measured until then and is marked incomplete.
pub fn run(subjects: &[Subject], settings: Settings, context: &Context) -> Report {
    let page_bytes = boardwright_share::MAX_BYTES.min(MAX_PLAYING_BYTES / subjects.len().max(1));
    let study = |(index, subject): (usize, &Subject)| {
        let (whole, name, count) = (context.clone(), subject.name.clone(), subjects.len());
        let own = context.with_cluster(subject.cluster.clone()).with_listener(move |progress| match progress {
            Progress::Doing { activity, done } if count > 1 => {
                whole.report(&format!("{name}: {activity}"), (index as f64 + done) / count as f64)
            }
            other => whole.tell(other),
        });
        (!context.is_over()).then(|| experiments::study(subject, settings, page_bytes, &own.with_budget(None)))
    };
    // One study keeps a machine busy, but it takes several to fill a cluster.
    let studies: Vec<Study> = match subjects.iter().any(|subject| subject.cluster.is_some()) {
        false => subjects.iter().enumerate().filter_map(study).collect(),
        true => subjects.par_iter().enumerate().with_max_len(1).filter_map(study).collect(),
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
