//! `train` for the methods that fit a linear model.

use super::TrainRequest;
use crate::text::in_figures;
use crate::{cluster, read_games};
use anyhow::{Result, ensure};
use boardwright_engine::{Game, Line};
use boardwright_learn::insight::Miss;
use boardwright_learn::{Insight, Limit, Method, Model, Played, Round, Settings, Trainer};
use boardwright_rules::Source;
use boardwright_study::insight_page;
use boardwright_work::{Completion, Context, Kind};
use serde::Serialize;
use std::fmt;
use std::time::{Duration, Instant};

/// More than the positions of these would not fit in memory.
const MAX_GAMES: usize = 2_000_000;
/// Of the time given, the share and the most that is kept for saving the model and drawing its page.
const CLOSING: (f64, Duration) = (0.1, Duration::from_secs(5));

#[derive(Clone, Debug, Serialize)]
pub struct LinearReport {
    pub method: Method,
    /// The paths of the model, and of the page that shows what it learned.
    pub model: String,
    pub page: String,
    pub finished: bool,
    pub rounds: u64,
    pub games: u64,
    /// Recorded games that could not be read.
    pub skipped: usize,
    pub seconds: f64,
    pub learned: Insight,
}

impl TrainRequest {
    pub(super) fn train_linear(&self, method: Method, limit: Limit, context: &Context) -> Result<LinearReport> {
        let (started, game, seed) = (Instant::now(), self.game.load(context)?, self.seed.0);
        let inputs = self.game.inputs([])?.files(&self.from).files(&self.patterns);
        let mut output = inputs.output(&self.output, Kind::Model)?.with_companion("html", Kind::ModelPage)?;
        let patterns = self.patterns.as_deref().map(Source::read).transpose()?;
        let settings = Settings { patterns, features: self.features, ..Settings::new(method, seed) };
        let trainer = Trainer::new(&game.start(), settings)?;
        let time_left = || match limit {
            Limit::Time(time) => Some(time.saturating_sub(started.elapsed() + time.mul_f64(CLOSING.0).min(CLOSING.1))),
            _ => None,
        };
        let mut save = |round: &Round, completion| -> Result<_> {
            context.check_overflow()?;
            Ok(output.save(&Model::Linear(round.fitted.model.clone()).to_file(&game), completion)?)
        };
        let (round, skipped) = if self.from.is_empty() {
            let context = cluster::about(context, Some((&self.game.rulebook()?, &Line::from_start(&game))))?;
            let keep = &mut |round: &Round| save(round, Completion::Partial).map(drop);
            (trainer.learn_alone(time_left().map_or(limit, Limit::Time), &context, keep)?, 0)
        } else {
            let (games, skipped) = self.read(&game, context)?;
            context.report(&format!("Learning from {}", in_figures(games.len(), "game")), 0.0);
            (trainer.learn_from(&games, &context.within(self.minutes.and(time_left())))?, skipped)
        };
        let finished = !context.is_stopped();
        let (model, learned) = (save(&round, Completion::of(finished))?, trainer.insight(&round)?);
        let page = output.save_companion(insight_page(&game.start(), &learned, seed, context).as_bytes())?;
        let [model, page] = [model, page].map(|path| path.display().to_string());
        let (rounds, games, seconds) = (round.number, round.games, started.elapsed().as_secs_f64());
        Ok(LinearReport { method, model, page, finished, rounds, games, skipped, seconds, learned })
    }

    /// The good games, and how many were bad.
    pub(super) fn read(&self, game: &Game, context: &Context) -> Result<(Vec<Played>, usize)> {
        let mut games = Vec::new();
        let counts = read_games(game, &self.from, &self.filter.filter()?, context, &mut |recorded| {
            ensure!(
                games.len() < MAX_GAMES,
                "there are more than {MAX_GAMES} games; choose some, as with --min-rating"
            );
            games.push(recorded.into());
            Ok(())
        })?;
        Ok((games, counts.skipped))
    }
}

impl fmt::Display for LinearReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let LinearReport { learned, seconds, model, page, .. } = self;
        let (features, games) = (in_figures(learned.features, "feature"), in_figures(learned.games as usize, "game"));
        writeln!(f, "Learned {features} from {games} in {seconds:.0} s.")?;
        for stage in &learned.stages {
            let (period, Some(Miss { error, constant, .. })) = (learned.period(stage.times), stage.held_out) else {
                continue;
            };
            writeln!(f, "  {period}: an error of {error:.2} on unseen games, where a constant has {constant:.2}")?;
        }
        write!(f, "The model is in {model}, and what it learned in {page}")
    }
}
