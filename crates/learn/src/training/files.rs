//! The model, the curve and the checkpoint that a training keeps on disk.

use super::{CHECKPOINT, CURVE, Plan};
use crate::{Error, Method};
use boardwright_engine::Game;
use boardwright_work::sealed::{self, Damaged, Reader, Writer};
use boardwright_work::{Completion, Inputs, Kind, Output, with_suffix};
use std::path::PathBuf;

pub struct Files {
    model: Output,
    checkpoint: Output,
}

impl Files {
    pub fn new(plan: &Plan, inputs: &Inputs) -> Result<Files, Error> {
        let model = inputs.output(&plan.model, Kind::Model)?.with_companion(CURVE, Kind::LearningCurve)?;
        Ok(Files { model, checkpoint: inputs.output(&plan.checkpoint(), Kind::TrainingCheckpoint)? })
    }

    pub fn saved(&self) -> [PathBuf; 2] {
        [self.model.path().to_owned(), with_suffix(self.model.path(), CURVE)]
    }

    pub fn save_model(&mut self, model: &[u8], curve: &str, completion: Completion) -> Result<(), Error> {
        self.model.save(model, completion)?;
        self.model.save_companion(curve.as_bytes())?;
        Ok(())
    }

    pub fn save_checkpoint(
        &mut self,
        game: &Game,
        method: Method,
        seed: u64,
        rest: impl FnOnce(&mut Writer),
    ) -> Result<(), Error> {
        let checkpoint = sealed::seal(CHECKPOINT, game.rules(), |out| {
            out.text(method.name());
            out.number(seed);
            rest(out);
        });
        self.checkpoint.save(&checkpoint, Completion::Finished)?;
        Ok(())
    }

    pub fn remove_checkpoint(&self) -> Result<(), Error> {
        let path = self.checkpoint.path();
        Ok(std::fs::remove_file(path).map_err(boardwright_work::Error::writing(path))?)
    }
}

impl Plan {
    /// Reads the rest of its checkpoint, if that has the same rules, method and seed.
    pub(crate) fn read_checkpoint<T>(
        &self,
        game: &Game,
        rest: impl FnOnce(&mut Reader) -> Result<T, Damaged>,
    ) -> Result<T, Error> {
        let mut difference = None;
        let read = sealed::load(&self.checkpoint(), CHECKPOINT, game.rules(), |from| {
            difference = match (Method::read(from)?, from.number()?) {
                (method, _) if method != self.method => Some(format!("the method {}", method.name())),
                (_, seed) => (seed != self.seed).then(|| format!("the seed {seed}")),
            };
            if difference.is_some() { Err(Damaged) } else { rest(from) }
        });
        difference.map_or(read.map_err(Error::from), |difference| Err(self.begun_with(&difference)))
    }

    pub(super) fn begun_with(&self, difference: &str) -> Error {
        sealed::Error::Refused { path: self.checkpoint(), reason: format!("that training was begun with {difference}") }
            .into()
    }
}
