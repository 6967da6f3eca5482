//! How much work a study may do.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// The estimated work that a thread does in a second of a study, which has parts that use only one.
const BUSY: f64 = 0.7;
/// A search of the start has one thread for each player, however many there are.
const SURE_THREADS: usize = 2;

/// The named sizes of a study.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// A few seconds on two cores.
    Quick,
    /// About a minute, unless the answer is proved or plain sooner.
    #[default]
    Normal,
    /// Up to ten minutes.
    Deep,
}

/// The limits on the study of one game. They count work and games, never time on a clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// In estimated milliseconds of one processor core.
    pub work: u32,
    /// A level plays this many games however costly they are, unless they repeat: its player thinks less instead.
    pub min_games: u64,
    /// The strong player thinks no more than this however cheap the game is.
    pub max_simulations: u32,
}

impl Effort {
    pub const ALL: [Effort; 3] = [Effort::Quick, Effort::Normal, Effort::Deep];

    pub fn budget(self) -> Budget {
        match self {
            Effort::Quick => Budget { work: 9_500, min_games: 60, max_simulations: 2_048 },
            Effort::Normal => Budget { work: 96_000, min_games: 200, max_simulations: 16_384 },
            Effort::Deep => Budget { work: 900_000, min_games: 500, max_simulations: 131_072 },
        }
    }

    pub fn name(self) -> &'static str {
        ["quick", "normal", "deep"][self as usize]
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Effort {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Effort, Self::Err> {
        Effort::ALL.into_iter().find(|effort| effort.name() == name).ok_or("the effort is quick, normal or deep")
    }
}

/// A part of a study that has its own share of the budget and its own random numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Sizing,
    RandomPlay,
    Solving,
    Flaws,
    Training,
    Valuing,
    TrialGames,
    Proving,
    WeakPlay,
    StrongPlay,
    Skill,
    Doubling,
    Openings,
    Fun,
    Puzzles,
    WhatWins,
    GameTree,
}

impl Stage {
    /// Those that decide whom best play favours, which are repeated with more work each time.
    pub(crate) const OF_TRIALS: [Stage; 4] = [Stage::Training, Stage::Valuing, Stage::TrialGames, Stage::Proving];

    /// Its share of the work, and what a progress bar says of it. The shares add up to one.
    fn facts(self) -> (f64, &'static str) {
        match self {
            Stage::Sizing => (0.005, "sizing the game up"),
            Stage::RandomPlay => (0.005, "random play"),
            Stage::Solving => (0.02, "solving"),
            Stage::Flaws => (0.015, "looking for flaws"),
            Stage::Training => (0.38, "training two players"),
            Stage::Valuing => (0.13, "valuing the start"),
            Stage::TrialGames => (0.14, "playing them against each other"),
            Stage::Proving => (0.05, "proving"),
            Stage::WeakPlay => (0.015, "casual play"),
            Stage::StrongPlay => (0.06, "good play"),
            Stage::Skill => (0.035, "measuring depth"),
            Stage::Doubling => (0.015, "doubling the thinking"),
            Stage::Openings => (0.06, "ranking first moves"),
            Stage::Fun => (0.015, "following the lead"),
            Stage::Puzzles => (0.01, "finding puzzles"),
            Stage::WhatWins => (0.035, "learning what wins"),
            Stage::GameTree => (0.01, "drawing the game tree"),
        }
    }

    pub(crate) fn share(self) -> f64 {
        self.facts().0
    }

    pub fn activity(self) -> &'static str {
        self.facts().1
    }
}

impl Budget {
    /// All the work, in the estimated nanoseconds that searches count.
    pub(crate) fn total(&self) -> f64 {
        f64::from(self.work) * 1e6
    }

    pub(crate) fn of(&self, stage: Stage) -> f64 {
        self.total() * stage.share()
    }

    /// What this machine's threads can do in so long. Its numbers of games are those of the effort that is nearest
    /// below.
    pub fn of_time(time: Duration) -> Budget {
        let work =
            (time.as_secs_f64() * 1e3 * BUSY * rayon::current_num_threads().min(SURE_THREADS) as f64).max(1.0) as u32;
        let effort = Effort::ALL.into_iter().rfind(|effort| effort.budget().work <= work.saturating_mul(2));
        Budget { work, ..effort.unwrap_or(Effort::Quick).budget() }
    }
}
