//! What a model makes of some positions.

use crate::{GameArgs, PositionArgs, Report, Request, Seed, read_games};
use anyhow::{Result, bail, ensure};
use boardwright_engine::{Game, Position};
use boardwright_learn::insight::{Accuracy, Miss};
use boardwright_learn::{LinearModel, Model, Reason, Settings, Trainer};
use boardwright_records::{Filter, for_each_position};
use boardwright_work::Context;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;

const REASONS: usize = 6;

/// Ask a model what positions are worth to the side to move
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = "Examples:
  boardwright evaluate othello othello.model --after \"f5 d6 c3\"
  boardwright evaluate othello othello.model --lines openings.txt --json
  boardwright evaluate othello othello.model --on WTH_2019.wtb

A value is the final margin where points count, and otherwise from -1 to 1.")]
pub struct EvaluateRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// A file that `train` wrote
    pub model: PathBuf,
    /// Each line is the moves from the start, and an empty one is the start; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["on", "position", "after"])]
    pub lines: Option<PathBuf>,
    /// Measure the model's error on these files of games
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["position", "after"])]
    pub on: Vec<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub position: PositionArgs,
    #[arg(from_global)]
    pub seed: Seed,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum EvaluateReport {
    /// One for each position. A single position has the strongest reasons for its value too.
    Values(Vec<f64>, #[serde(skip)] Vec<Reason>),
    /// At each time on the model's clock.
    Errors { clock: String, errors: Vec<Accuracy> },
}

impl Request for EvaluateRequest {
    type Report = EvaluateReport;

    fn work(&self, context: &Context) -> Result<EvaluateReport> {
        let game = self.game.load(context)?;
        let model = Model::load(&self.model, &game)?;
        match &model {
            Model::Linear(model) if !self.on.is_empty() => return self.measure(&game, model, context),
            Model::Network(_) | Model::Strong(_) if !self.on.is_empty() => {
                bail!("--on needs a glem or logic model, and this is a network")
            }
            Model::Linear(_) | Model::Strong(_) => {}
            Model::Network(_) => ensure!(
                game.rules().scoring.is_none(),
                "a network cannot tell a margin of points; train a glem or logic model"
            ),
        }
        let (mut evaluate, mut values, mut reasons) = (model.values(), Vec::new(), Vec::new());
        let mut add = |position: &mut Position| values.push((f64::from(evaluate(position)) * 1e4).round() / 1e4 + 0.0);
        if let Some(path) = &self.lines {
            for_each_position(path, &game, context, add)?;
            ensure!(!context.is_stopped(), "interrupted");
        } else {
            let mut position = self.position.line(&game)?.position;
            add(&mut position);
            if let (Model::Linear(model), None) = (&model, position.outcome()) {
                reasons = model.evaluator().strongest_reasons(&position, REASONS);
            }
        }
        Ok(EvaluateReport::Values(values, reasons))
    }
}

impl EvaluateRequest {
    fn measure(&self, game: &Game, model: &LinearModel, context: &Context) -> Result<EvaluateReport> {
        let mut games = Vec::new();
        read_games(game, &self.on, &Filter::default(), context, &mut |recorded| {
            games.push(recorded.into());
            Ok(())
        })?;
        ensure!(!context.is_stopped(), "interrupted");
        let trainer = Trainer::new(&game.start(), Settings::new(model.method(), self.seed.0))?;
        let errors = model.accuracy(&trainer.label(&games, context));
        ensure!(!context.is_stopped(), "interrupted");
        ensure!(!errors.is_empty(), "there is no position to measure on: no game has a move and a known result");
        Ok(EvaluateReport::Errors { clock: model.clock().to_owned(), errors })
    }
}

impl Report for EvaluateReport {
    fn json(&self) -> String {
        match self {
            EvaluateReport::Values(values, _) => serde_json::json!(values),
            EvaluateReport::Errors { .. } => serde_json::json!(self),
        }
        .to_string()
    }
}

impl fmt::Display for EvaluateReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let columns = |miss: Option<Miss>| {
            miss.map_or(String::new(), |miss| {
                format!("{:>11}{:>8.2}{:>10.2}", miss.positions, miss.error, miss.constant)
            })
        };
        let lines = match self {
            EvaluateReport::Values(values, reasons) => {
                let reasons = reasons.iter().map(|reason| format!("  {:+.2}  {}", reason.value, reason.text));
                Vec::from_iter(values.iter().map(|value| format!("{value:.3}")).chain(reasons))
            }
            EvaluateReport::Errors { clock, errors } => {
                let row = |row: &Accuracy| {
                    format!("{:>1$}{2}{3}", row.time, clock.len(), columns(row.all), columns(row.exact))
                };
                let heading = format!("{clock}  positions   error  constant     solved   error  constant");
                Vec::from_iter([heading].into_iter().chain(errors.iter().map(row)))
            }
        };
        f.write_str(&lines.join("\n"))
    }
}
