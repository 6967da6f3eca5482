//! Training the strong player, with its model, curve and checkpoint kept on disk.

mod coach;
mod log;

pub use coach::{Coach, KIND, Trained, worker};
pub use log::{Log, Point};

use crate::training::{Files, SAVE_INTERVAL};
use crate::{Error, Method, Model, Plan};
use boardwright_engine::Game;
use boardwright_strong::{Learner, Network, StrongModel};
use boardwright_work::{Completion, Context, Inputs};
use std::path::PathBuf;
use std::time::Instant;

/// A training that has not yet reached its limit.
pub struct StrongTraining {
    pub coach: Coach,
    files: Files,
    game: Game,
    plan: Plan,
}

impl StrongTraining {
    /// As [`Coach::new`]. The time that this takes counts towards the limit.
    pub fn new(
        game: &Game,
        plan: Plan,
        first: Option<StrongModel>,
        inputs: &Inputs,
        context: &Context,
    ) -> Result<Self, Error> {
        let (began, files) = (Instant::now(), Files::new(&plan, inputs)?);
        let mut coach = Coach::new(game, first, plan.seed, context)?;
        coach.log.time = began.elapsed();
        Ok(StrongTraining { coach, files, game: game.clone(), plan })
    }

    /// Goes on from the plan's checkpoint, which has the weights but not the recent games.
    pub fn resume(&mut self, context: &Context) -> Result<(), Error> {
        let game = &self.game;
        let (log, measured, latest) = self.plan.read_checkpoint(game, |from| {
            Ok((Log::read(from)?, StrongModel::read(from, game)?, Network::read(from, game)?))
        })?;
        self.coach.learner = Learner::new(game, Some(&latest), self.plan.seed, context)?;
        (self.coach.log, self.coach.measured) = (log, measured);
        Ok(())
    }

    /// Learns from records, in at most half of a limit of time.
    pub fn study(&mut self, games: &[crate::Played], context: &Context) {
        let (began, time) =
            (Instant::now(), if let crate::Limit::Time(time) = self.plan.limit { Some(time / 2) } else { None });
        self.coach.study(games, &context.within(time));
        self.coach.log.time += began.elapsed();
    }

    /// The model's path and its curve's. They are beside the plan's while an earlier model must be kept.
    pub fn saved(&self) -> [PathBuf; 2] {
        self.files.saved()
    }

    /// Trains until the limit, or gives `None` and leaves a checkpoint if the context ends first. Either way it leaves a
    /// model and the curve on disk.
    pub fn run(&mut self, context: &Context) -> Result<Option<Trained>, Error> {
        let StrongTraining { coach, files, game, plan } = self;
        let save_model = |files: &mut Files, model: &StrongModel, log: &Log, completion| {
            files.save_model(&Model::Strong(model.clone()).to_file(game), &log.draw(&game.rules().name), completion)
        };
        let mut save_partial = |coach: &Coach| {
            files.save_checkpoint(game, Method::Strong, plan.seed, |out| {
                coach.log.write(out);
                coach.measured.write(out);
                coach.learner.network.write(out);
            })?;
            save_model(files, &coach.measured, &coach.log, Completion::Partial)
        };
        save_partial(coach)?;
        let mut saved = Instant::now();
        let trained = coach.run(plan.limit, context, |coach| {
            if saved.elapsed() >= SAVE_INTERVAL {
                save_partial(coach)?;
                saved = Instant::now();
            }
            Ok(())
        })?;
        let Some(trained) = trained else { return save_partial(coach).map(|()| None) };
        save_model(files, &trained.model, &coach.log, Completion::Finished)?;
        files.remove_checkpoint()?;
        Ok(Some(trained))
    }
}
