//! Every learner and model. Each learns any game from its rules alone.
//!
//! Two [`Method`]s choose features and fit a [`LinearModel`] of positions, and two train a [`NetworkModel`] of steps.
//! [`strong`] trains the strong player. A [`Model`] is any of these.
//!
//! ```
//! use boardwright_engine::Game;
//! use boardwright_learn::{Method, Settings, Trainer};
//! use boardwright_rules::Source;
//! use boardwright_work::Context;
//!
//! let game = Game::new(Source::open("tic-tac-toe")?.check(&[])?.rules)?;
//! let (trainer, context) = (Trainer::new(&game.start(), Settings::new(Method::Glem, 0))?, Context::unlimited());
//! let fitted = trainer.fit(&trainer.self_play(None, 0..200, context), context)?;
//! assert!(fitted.model.evaluator().value(&mut game.start()).abs() < 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod data;
mod dqn;
mod encoding;
mod features;
mod fit;
mod genetic;
mod glem;
pub mod insight;
mod linear;
mod logic;
mod model;
mod network;
mod neural;
mod rounds;
mod scorer;
mod select;
pub mod strong;
mod terms;
mod trainer;
mod training;

pub use data::{KIND, Played, Samples, worker};
pub use insight::Insight;
pub use linear::{LinearEvaluator, LinearModel, Reason};
pub use logic::theory;
pub use model::{Method, Model};
pub use neural::{NetworkModel, NetworkPlayer};
pub use rounds::Round;
pub use trainer::{Fitted, Settings, Trainer};
pub use training::{Limit, Plan, Point, Training, TrainingLog, draw_curve};

/// A survey of random games ends once it has listed this many steps, as only a game with hundreds of choices does.
const MAX_SURVEYED: usize = 3_000_000;

/// Why nothing could be learned, or a file could not be used or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Engine(#[from] boardwright_engine::Error),
    #[error(transparent)]
    File(#[from] boardwright_work::sealed::Error),
    #[error(transparent)]
    Save(#[from] boardwright_work::Error),
    #[error("{file}:{line}: {cause}")]
    Patterns { file: String, line: usize, cause: String },
    #[error("there is nothing to learn: the game is over before its first move")]
    NoMoves,
    #[error("the strong player learns by playing an opponent, and a puzzle has none; try `solve`, or the method `dqn`")]
    Puzzle,
    #[error("only the method `strong` can learn a game with {0}")]
    BeyondPieces(&'static str),
    #[error("there is no position to learn from: no game has a move and a known result")]
    NoPositions,
    #[error("interrupted before it had learned anything")]
    Stopped,
}

/// The features of the linear models, and the inputs of the networks of steps, see only pieces.
fn refuse_beyond_pieces(rules: &boardwright_rules::Rules) -> Result<(), Error> {
    rules.beyond_pieces().map_or(Ok(()), |feature| Err(Error::BeyondPieces(feature)))
}

#[cfg(test)]
fn bundled(name: &str) -> boardwright_engine::Game {
    let rules = boardwright_rules::Source::open(name).unwrap().check(&[]).unwrap().rules;
    boardwright_engine::Game::new(rules).unwrap()
}
