//! What is reported of a finished game.

use crate::Limits;
use crate::evidence::Evidence;
use boardwright_study::{Study, Winner};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// With fewer games than this, a first player's score is not known to within ten points.
const FEW_GAMES: u64 = 100;
/// A study's fault of this size, such as a score of 65%, is a shortcoming.
const SERIOUS: f64 = 0.3;

/// One result of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Invention {
    pub name: String,
    pub about: String,
    pub folder: PathBuf,
    /// The rules file.
    pub rules: PathBuf,
    /// What its finals showed. The study that comes with it had no part in choosing it.
    pub finals: Finals,
    /// The marks of a good game that it missed.
    pub shortcomings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finals {
    /// The games of a strong player against itself, which the next four figures are of.
    pub games: u64,
    /// The first player's.
    pub score: f64,
    pub draws: f64,
    pub plies: f64,
    /// The share of games in which the least used kind of piece moved.
    pub least_use: f64,
    /// The score of tree search against a quarter of its simulations.
    pub skill: f64,
    /// For each kind of piece, the score of a player who does not move it.
    pub without: BTreeMap<String, f64>,
    pub words: usize,
}

impl Finals {
    pub(crate) fn of(evidence: &Evidence) -> Finals {
        let handicaps = evidence.without.iter().filter(|(_, tally)| tally.games() > 0);
        Finals {
            games: evidence.self_play.games(),
            score: evidence.self_play.score(),
            draws: evidence.share(evidence.self_play.draws),
            plies: evidence.mean_plies(),
            least_use: evidence.least_use(),
            skill: evidence.top_rung().score(),
            without: handicaps.map(|(kind, tally)| (kind.clone(), tally.score())).collect(),
            words: evidence.words,
        }
    }

    pub(crate) fn shortcomings(&self, study: Option<&Study>, is_different: bool, limits: &Limits) -> Vec<String> {
        let of_finals = [
            ((self.score - 0.5).abs() > 0.05, "the first player's score is outside 45 to 55%"),
            (self.draws >= 0.2, "a fifth or more of its games are drawn"),
            (self.least_use < 0.5, "one kind of piece moves in less than half of its games"),
            (self.skill < 0.7, "four times the thinking scores under 70%"),
            (!limits.length.contains(&(self.plies.round() as usize)), "its length is outside the limits"),
        ];
        let is_forced = |study: &Study| matches!(study.solved, Some(Winner::First | Winner::Second));
        let others = [
            (self.games < FEW_GAMES, "it has played too few games to be judged"),
            (!is_different, "it is much like a game above"),
            (study.is_none_or(|study| !study.complete), "its study ran out of time"),
            (study.is_some_and(is_forced), "its study found a forced win"),
        ];
        let marks = of_finals.into_iter().filter(|_| self.games > 0).chain(others);
        let faults = study.filter(|study| !is_forced(study)).and_then(Study::faults).unwrap_or_default();
        let found =
            faults.into_iter().filter(|fault| fault.0 >= SERIOUS).map(|fault| format!("in its study, {}", fault.1));
        marks.filter(|(is_missed, _)| *is_missed).map(|(_, miss)| miss.into()).chain(found).collect()
    }
}
