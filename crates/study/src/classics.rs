//! The figures of some bundled games, which give a new game's a meaning. `benches/studies.py` measures them.

use crate::{Fun, Study};
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Clone, Deserialize)]
pub struct Profile {
    pub title: String,
    pub fingerprint: String,
    pub fun: Fun,
    /// The score of the player that thinks longer.
    pub skill: Option<f64>,
    pub plies: f64,
}

impl Profile {
    pub fn of(study: &Study) -> Option<Profile> {
        Some(Profile {
            title: study.title.clone(),
            fingerprint: study.fingerprint.clone(),
            fun: study.fun.clone()?,
            skill: study.depth.skill.map(|skill| skill.result.score),
            plies: study.top_level()?.plies,
        })
    }
}

/// All but the game itself.
pub fn beside(study: &Study) -> impl Iterator<Item = &'static Profile> + Clone {
    static CLASSICS: LazyLock<Vec<Profile>> =
        LazyLock::new(|| serde_json::from_str(include_str!("../classics.json")).expect("the benchmark wrote it"));
    CLASSICS.iter().filter(|classic| classic.fingerprint != study.fingerprint)
}

/// The classic that is nearest to a value on some measure, with its own.
pub fn nearest(study: &Study, value: f64, measure: fn(&Profile) -> Option<f64>) -> Option<(&'static str, f64)> {
    let measured = beside(study).filter_map(|classic| Some((classic.title.as_str(), measure(classic)?)));
    measured.min_by(|a, b| (a.1 - value).abs().total_cmp(&(b.1 - value).abs()))
}
