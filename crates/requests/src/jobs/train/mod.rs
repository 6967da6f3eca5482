//! Training a model, by any method.

mod linear;
mod network;
mod strong;

pub use linear::LinearReport;
pub use network::NetworkReport;
pub use strong::StrongReport;

use crate::settings::{minutes, one_of, within};
use crate::{FilterArgs, GameArgs, Report, Request, Seed};
use anyhow::{Result, bail};
use boardwright_learn::Limit;
pub use boardwright_learn::Method;
use boardwright_work::Context;
use clap::builder::PossibleValue;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

const USUAL_TIME: Duration = Duration::from_secs(60);
const EVALUATIONS: &str = "For glem and logic";
const NETWORKS: &str = "For genetic and dqn";

const METHODS: [(&str, &str); 5] = [
    ("strong", "The strong player's network, from its own searches"),
    ("glem", "An evaluation from patterns of squares, which it discovers"),
    ("logic", "An evaluation from logical features of the rules"),
    ("genetic", "Breed networks by selection, crossover and mutation"),
    ("dqn", "Deep Q-learning by self-play"),
];

const EXAMPLES: &str = "Examples:
  boardwright train hex -o hex.model
  boardwright play hex human strong:model=hex.model
  boardwright train breakthrough glem --minutes 2 -o b.model
  boardwright match breakthrough alphabeta:model=b.model alphabeta
  boardwright train othello logic --from WTH_*.wtb -o othello.model
  boardwright train kage dqn --minutes 2 -o kage.model

glem and logic show what they learned in MODEL.html, and Ctrl-C leaves the last round's model.
The others draw a learning curve in MODEL.svg; after Ctrl-C or a kill, the same command goes on from
MODEL.checkpoint. An earlier model stays until the training is finished.";

/// Train the strong player, or another kind of model, by self-play or from records
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = EXAMPLES)]
pub struct TrainRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// How to learn [default: strong]
    #[arg(value_parser = one_of::<Method>(METHODS.map(|(name, help)| PossibleValue::new(name).help(help))))]
    pub method: Option<Method>,
    /// Where to write the model
    #[arg(short, long, value_name = "MODEL")]
    pub output: PathBuf,
    /// How long to train [default: 1; glem and logic with --from take as long as they need]
    #[arg(long, value_name = "M")]
    pub minutes: Option<f64>,
    /// Train for so many rounds or generations instead; then one seed gives one model
    #[arg(long, value_name = "N", conflicts_with = "minutes")]
    pub rounds: Option<u64>,
    /// Go on from this model of the strong player
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Learn from these files of games: strong before its self-play, and glem and logic in place of it
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub from: Vec<PathBuf>,
    /// Use the patterns in this file, one on each line, in place of discovered features (glem)
    #[arg(long, value_name = "FILE", help_heading = EVALUATIONS)]
    pub patterns: Option<PathBuf>,
    /// Choose at most this many patterns or conjunctions for each phase of the game
    #[arg(long, value_name = "N", conflicts_with = "patterns", help_heading = EVALUATIONS)]
    pub features: Option<usize>,
    /// A knowledge file with a `reward` line, or `none` [default: a bundled game's own, if it has one]
    #[arg(long, value_name = "FILE", help_heading = NETWORKS)]
    pub reward: Option<PathBuf>,
    /// Begin again, even if an unfinished training left a checkpoint
    #[arg(long)]
    pub restart: bool,
    #[command(flatten, next_help_heading = "Which games of --from")]
    #[serde(flatten)]
    pub filter: FilterArgs,
    #[arg(from_global)]
    pub seed: Seed,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum TrainReport {
    /// From `glem` or `logic`.
    Linear(LinearReport),
    /// From `genetic` or `dqn`.
    Network(NetworkReport),
    Strong(StrongReport),
}

impl Request for TrainRequest {
    type Report = TrainReport;

    fn work(&self, context: &Context) -> Result<TrainReport> {
        let (method, time) = (self.method.unwrap_or(Method::Strong), minutes(self.minutes)?);
        let rounds = within("--rounds", self.rounds, 1..=u64::MAX)?;
        let is_linear = matches!(method, Method::Glem | Method::Logic);
        let misplaced = [
            ("--from", !self.from.is_empty() && method.is_network(), "strong, glem and logic"),
            ("--rounds with --from", !self.from.is_empty() && rounds.is_some() && is_linear, "strong"),
            ("--model", self.model.is_some() && method != Method::Strong, "strong"),
            ("--features", self.features.is_some() && !is_linear, "glem and logic"),
            ("--patterns", self.patterns.is_some() && method != Method::Glem, "glem"),
            ("--reward", self.reward.is_some() && !method.is_network(), "genetic and dqn"),
        ];
        if let Some((flag, _, methods)) = misplaced.iter().find(|flag| flag.1) {
            bail!("{flag} is only for {methods}");
        }
        let limit = rounds.map_or(Limit::Time(time.unwrap_or(USUAL_TIME)), Limit::Rounds);
        Ok(match method {
            Method::Strong => TrainReport::Strong(self.train_strong(limit, context)?),
            Method::Genetic | Method::Dqn => TrainReport::Network(self.train_network(method, limit, context)?),
            Method::Glem | Method::Logic => TrainReport::Linear(self.train_linear(method, limit, context)?),
        })
    }
}

impl Report for TrainReport {
    fn status(&self) -> Result<()> {
        match self {
            TrainReport::Linear(report) if !report.finished => {
                bail!("interrupted; {} holds what had been learned by then", report.model)
            }
            TrainReport::Network(report) if !report.finished => bail!("{}", report.how_to_go_on),
            TrainReport::Strong(report) if !report.finished => bail!("{}", report.how_to_go_on),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for TrainReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            TrainReport::Linear(report) => report.fmt(f),
            TrainReport::Network(report) => report.fmt(f),
            TrainReport::Strong(report) => report.fmt(f),
        }
    }
}
