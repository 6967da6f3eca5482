//! The strong player: features from the rules, a small network that learns by self-play, and its searches.
//!
//! Nothing here reads a file or knows a particular game. Under a limit of nodes or rounds, one seed gives one result on
//! any processor: the network runs in whole numbers, and sums of floats have a fixed order.

mod alphabeta;
mod design;
mod expectimax;
mod features;
mod learning;
mod model;
mod network;
mod player;
mod proof;
mod results;
pub mod simd;
mod techniques;
mod tree;
mod web;

pub use design::{Derived, Survey};
pub use expectimax::Expectimax;
pub use learning::{Examples, Job, Learner, Round};
pub use model::{Search, StrongModel};
pub use network::{Evaluator, Network};
pub use player::{Settings, Strong};
pub use proof::GuidedProver;
pub use techniques::Techniques;
pub use web::WebModel;

use boardwright_engine::Step;
use boardwright_work::Context;

/// What to search, and for how long.
#[derive(Clone, Copy)]
struct Task<'a> {
    /// The steps that led here, and those to choose among.
    played: &'a [Step],
    steps: &'a [Step],
    max_nodes: u64,
    max_depth: Option<u32>,
    /// As [`Evaluator::noise`].
    noise: (f32, u64),
    context: &'a Context,
}

/// What a search has found.
struct Thought {
    /// The steps expected. There is at least one.
    line: Vec<Step>,
    /// On the network's scale, for the player to move.
    value: f32,
    /// If it is a forced win or loss.
    steps_to_end: Option<u32>,
    nodes: u64,
    depth: u32,
}
