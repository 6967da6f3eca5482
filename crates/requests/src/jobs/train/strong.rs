//! `train` for the strong player.

use super::TrainRequest;
use crate::text::{how_to_go_on, in_figures};
use anyhow::{Context as _, Result, anyhow};
use boardwright_arena::stats::Tally;
use boardwright_learn::strong::StrongTraining;
use boardwright_learn::{Limit, Method, Model, Plan};
use boardwright_work::Context;
use serde::Serialize;
use std::fmt;

#[derive(Clone, Debug, Serialize)]
pub struct StrongReport {
    pub method: Method,
    /// The paths of the model and of its learning curve.
    pub model: String,
    pub curve: String,
    pub finished: bool,
    pub rounds: u64,
    /// How many of those came from a checkpoint.
    pub resumed_rounds: u64,
    pub games: u64,
    pub positions: u64,
    pub seconds: f64,
    /// The sum of its gains over its earlier selves.
    pub elo: f64,
    /// The search that the model plays with.
    pub search: String,
    /// Its results at equal work against the player that it began as.
    pub against_first: Option<Tally>,
    /// If not, the model is the player that it began as.
    pub improved: bool,
    #[serde(skip)]
    began_as: String,
    #[serde(skip)]
    pub(super) how_to_go_on: String,
}

impl TrainRequest {
    pub(super) fn train_strong(&self, limit: Limit, context: &Context) -> Result<StrongReport> {
        let game = self.game.load(context)?;
        let load = |path: &std::path::PathBuf| {
            let model = Model::load(path, &game)?.strong();
            model.with_context(|| {
                format!("cannot go on from {}: it is not a model of the strong player", path.display())
            })
        };
        let plan = Plan { method: Method::Strong, limit, seed: self.seed.0, reward: None, model: self.output.clone() };
        let (checkpoint, inputs) = (plan.checkpoint(), self.game.inputs([])?.files(&self.from).files(&self.model));
        context.report("Reading the rules", 0.0);
        let mut training =
            StrongTraining::new(&game, plan, self.model.as_ref().map(load).transpose()?, &inputs, context)?;
        if !self.restart && checkpoint.exists() {
            training.resume(context).map_err(|error| anyhow!("{error}; add --restart to begin again"))?;
        }
        let resumed_rounds = training.coach.log().rounds;
        if resumed_rounds > 0 {
            context.note(format_args!("Going on from {}, after round {resumed_rounds}.", checkpoint.display()));
        } else if !self.from.is_empty() {
            training.study(&self.read(&game, context)?.0, context);
        }
        let start = boardwright_engine::Line::from_start(&game);
        let trained = training.run(&crate::cluster::about(context, Some((&self.game.rulebook()?, &start)))?)?;
        let (log, [model, curve]) = (training.coach.log(), training.saved().map(|path| path.display().to_string()));
        Ok(StrongReport {
            method: Method::Strong,
            model,
            curve,
            finished: trained.is_some(),
            rounds: log.rounds,
            resumed_rounds,
            games: log.games,
            positions: log.positions,
            seconds: log.time.as_secs_f64(),
            elo: log.elo().round(),
            search: trained.as_ref().map_or(&training.coach.measured, |trained| &trained.model).search.to_string(),
            against_first: trained.as_ref().map(|trained| trained.against_first).filter(|tally| tally.games() > 0),
            improved: trained.map_or(log.elo() > 0.0, |trained| trained.is_new),
            began_as: self.model.as_ref().map_or("the untrained player".into(), |path| path.display().to_string()),
            how_to_go_on: how_to_go_on(&checkpoint, self.restart),
        })
    }
}

impl StrongReport {
    /// What was done, and what came of it.
    pub fn sentences(&self) -> Vec<String> {
        let StrongReport { positions, seconds, elo, search, began_as, .. } = self;
        let done = format!(
            "Learned from {positions} positions of {} in {seconds:.0} s.",
            in_figures(self.games as usize, "game")
        );
        let trial = self.against_first.map(|Tally { wins, draws, losses }| {
            format!("Against {began_as}, in quick games, it won {wins}, drew {draws} and lost {losses}.")
        });
        let result = match self.improved {
            true if *elo > 0.0 => {
                format!("It gained about {elo:.0} Elo over its earlier selves, and plays by {search} search.")
            }
            true => format!("It plays by {search} search."),
            false => format!("No gain was shown, so the model is still {began_as}. Give it longer."),
        };
        [done].into_iter().chain(trial).chain([result]).collect()
    }
}

impl fmt::Display for StrongReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let StrongReport { model, curve, .. } = self;
        writeln!(f, "{}", self.sentences().join("\n"))?;
        write!(f, "The player is strong:model={model}, and its learning curve is in {curve}")
    }
}
