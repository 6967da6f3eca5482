//! What a training makes, and its file.

use crate::{Error, LinearModel, NetworkModel};
use boardwright_engine::{Game, Position};
use boardwright_strong::StrongModel;
use boardwright_work::jobs::Garbled;
use boardwright_work::sealed::{self, Damaged, Reader, Writer};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::str::FromStr;

const KIND: &str = "model";

/// A way to learn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Patterns of squares, each with a table of weights.
    Glem,
    /// Conjunctions of facts, from transforming the rules.
    Logic,
    /// Networks bred by selection, crossover and mutation.
    Genetic,
    /// Deep Q-learning by self-play.
    Dqn,
    /// The strong player's network, from its own searches.
    Strong,
}

impl Method {
    pub const ALL: [Method; 5] = [Method::Glem, Method::Logic, Method::Genetic, Method::Dqn, Method::Strong];

    pub fn name(self) -> &'static str {
        ["glem", "logic", "genetic", "dqn", "strong"][self as usize]
    }

    pub fn is_network(self) -> bool {
        matches!(self, Method::Genetic | Method::Dqn)
    }

    pub(crate) fn read(from: &mut Reader) -> Result<Method, Damaged> {
        from.text()?.parse().map_err(|_| Damaged)
    }
}

impl FromStr for Method {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Method, &'static str> {
        Method::ALL.into_iter().find(|method| method.name() == name).ok_or("there is no such `method`")
    }
}

/// What was learned of one game. Clones are cheap and share the weights.
#[derive(Clone)]
pub enum Model {
    /// From `glem` or `logic`.
    Linear(LinearModel),
    /// From `genetic` or `dqn`.
    Network(NetworkModel),
    Strong(StrongModel),
}

impl Model {
    /// Reads a model, and refuses one that was trained for other rules or options.
    pub fn load(path: &Path, game: &Game) -> Result<Model, Error> {
        Ok(sealed::load(path, KIND, game.rules(), |from| Model::read(from, game))?)
    }

    pub fn save(&self, path: &Path, game: &Game) -> Result<(), sealed::Error> {
        sealed::save(path, KIND, game.rules(), |out| self.write(out, game))
    }

    /// The contents of its file.
    pub fn to_file(&self, game: &Game) -> Vec<u8> {
        sealed::seal(KIND, game.rules(), |out| self.write(out, game))
    }

    /// The model as a job carries it.
    pub fn to_bytes(&self, game: &Game) -> Vec<u8> {
        let mut out = Writer::default();
        self.write(&mut out, game);
        out.into_bytes()
    }

    pub fn from_bytes(bytes: &[u8], game: &Game) -> Result<Model, Garbled> {
        Model::read(&mut Reader::new(bytes), game).map_err(|_| Garbled("its model is damaged".into()))
    }

    pub fn method(&self) -> Method {
        match self {
            Model::Linear(model) => model.method(),
            Model::Network(model) => model.method,
            Model::Strong(_) => Method::Strong,
        }
    }

    pub fn linear(self) -> Option<LinearModel> {
        if let Model::Linear(model) = self { Some(model) } else { None }
    }

    pub fn network(self) -> Option<NetworkModel> {
        if let Model::Network(model) = self { Some(model) } else { None }
    }

    pub fn strong(self) -> Option<StrongModel> {
        if let Model::Strong(model) = self { Some(model) } else { None }
    }

    /// Gives what a position is worth to the player to move.
    pub fn values(&self) -> Box<dyn FnMut(&mut Position) -> f32> {
        match self.clone() {
            Model::Linear(model) => {
                let mut evaluator = model.evaluator();
                Box::new(move |position| evaluator.value(position))
            }
            Model::Network(model) => Box::new(move |position| model.value(position)),
            Model::Strong(model) => Box::new(model.values()),
        }
    }

    fn write(&self, out: &mut Writer, game: &Game) {
        out.text(self.method().name());
        match self {
            Model::Linear(model) => model.0.write(out, game.rules()),
            Model::Network(model) => model.write(out),
            Model::Strong(model) => model.write(out),
        }
    }

    fn read(from: &mut Reader, game: &Game) -> Result<Model, Damaged> {
        let method = Method::read(from)?;
        Ok(match method {
            Method::Strong => Model::Strong(StrongModel::read(from, game)?),
            Method::Genetic | Method::Dqn => Model::Network(NetworkModel::read(from, method, game)?),
            Method::Glem | Method::Logic => Model::Linear(LinearModel::read(from, method, game)?),
        })
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Model").field(&self.method()).finish()
    }
}
