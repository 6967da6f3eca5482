//! What a caller hands to a study.

use crate::{Budget, Study};
use boardwright_arena::{Description, Factory};
use boardwright_engine::Position;
use boardwright_records::Recorded;
use boardwright_strong::StrongModel;
use boardwright_work::jobs::Cluster;
use std::sync::Arc;
use std::time::Duration;

/// A game to study.
#[derive(Clone)]
pub struct Subject {
    /// What the report calls it, such as `breakthrough size=6`.
    pub name: String,
    /// Where every game of the study begins.
    pub start: Position,
    /// What checking the rules proved can never happen.
    pub warnings: Vec<String>,
    /// Where its games are played, if not on this machine's threads.
    pub cluster: Option<Arc<dyn Cluster>>,
    /// The text of a rules file that stands alone, to keep beside the report.
    pub rules: Option<String>,
    /// Where in the study's folder the rules and the players are kept: nothing, or a name such as `2/`.
    pub folder: String,
    pub guest: Option<Guest>,
    pub earlier: Option<Earlier>,
    /// Games that people played from its start.
    pub playtests: Vec<Recorded>,
}

/// A player that the user has named for the top level.
#[derive(Clone)]
pub struct Guest {
    pub player: Description,
    pub factory: Arc<dyn Factory + Send>,
    /// If it is the strong player with a model, which then also stands in for the first of the two that are trained.
    pub model: Option<StrongModel>,
}

/// A study of the same rules and position to go on from, with its two players.
#[derive(Clone)]
pub struct Earlier {
    pub study: Study,
    pub models: [StrongModel; 2],
}

impl Subject {
    pub const RULES: &str = "rules.bw";
    /// The files of the two players that are trained apart. The first plays the levels.
    pub const MODELS: [&str; 2] = ["player.model", "rival.model"];

    pub fn new(name: impl Into<String>, start: Position, warnings: Vec<String>) -> Subject {
        let (cluster, rules, folder, guest, earlier, playtests) = Default::default();
        Subject { name: name.into(), start, warnings, cluster, rules, folder, guest, earlier, playtests }
    }
}

/// Together with the rules, these decide every figure of a study, unless it is given a time.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub budget: Budget,
    pub seed: u64,
    /// For each game. Its players then train for what is left of that by the clock, however plain the answer.
    pub time: Option<Duration>,
}

impl Settings {
    pub const fn new(budget: Budget, seed: u64) -> Settings {
        Settings { budget, seed, time: None }
    }
}
