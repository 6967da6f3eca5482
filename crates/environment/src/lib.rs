//! Games as arrays, for searches and reinforcement learning.
//!
//! The rules decide what the numbers mean. An [`Encoding`] numbers every step that they could ever offer, and lays out
//! all that stands on the board as planes. A [`Node`] is a position light enough to keep by the million, and a
//! [`Batch`] steps many games at once.

mod actions;
mod batch;
mod cursor;
mod encoding;
mod node;
mod planes;
mod symmetry;

pub use actions::{Actions, MAX_ACTIONS};
pub use batch::{Batch, Frame, MAX_FRAME_BYTES};
pub use cursor::Cursor;
pub use encoding::{Encoder, Encoding, MAX_HISTORY, Options};
pub use node::Node;
pub use planes::Planes;
pub use symmetry::Symmetry;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("an environment needs a game for two players")]
    Puzzle,
    #[error("there is nothing to play: the game is over")]
    Over,
    #[error("these rules have more possible steps than the {MAX_ACTIONS} that an environment can number")]
    TooManyActions,
    #[error("an observation can show at most {MAX_HISTORY} earlier positions")]
    History,
    #[error("this game cannot be shown from the mover's side: the players do not build on the same edges")]
    NoView,
    #[error("a batch of this game holds from 1 to {0} games")]
    Size(usize),
    #[error("there are {games} games, and {actions} actions were given")]
    Count { games: usize, actions: usize },
    #[error("action {action} is not legal in game {game}; its mask shows those that are")]
    Illegal { game: usize, action: i64 },
    #[error(transparent)]
    Overflow(#[from] boardwright_engine::Error),
}
