//! Where players meet: their descriptions, the one loop that plays a game, and what is built on it.
//!
//! A [`Factory`] makes the player that a [`Description`] names. A [`Series`] plays many seeded games for a tally and an
//! [`Observer`], and a [`Contest`] plays a match and keeps its records. Both go through [`play`].

mod audition;
pub mod contest;
mod description;
mod dice;
mod factory;
mod game;
mod portable;
mod series;
pub mod stats;

pub use audition::Audition;
pub use contest::Contest;
pub use description::{Description, HELP, MAX_THREADS, PlayerKind};
pub use dice::Dice;
pub use factory::{Factory, Searches, strong_entrant};
pub use game::{Halt, play};
pub use series::{Conditions, Observer, Played, Results, Series, Table};
