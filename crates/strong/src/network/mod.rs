//! The network in whole numbers, as searches use it.
//!
//! A position's features add up to [`SUMS`] sums, which a hidden layer turns into a value, and which one row for each
//! step turns into a policy. A linear part goes straight from the features to the value. In a wide game each cell also
//! has [`CELL_SUMS`] sums from the patterns round it, whose totals and maxima join the hidden layer's inputs.

mod evaluator;
mod stored;

pub use evaluator::Evaluator;

use crate::design::Derived;
use crate::features::Features;
use crate::simd::Row;
use boardwright_engine::{Error, Game};
use std::sync::Arc;

pub const SUMS: usize = 128;
pub const CELL_SUMS: usize = 32;
pub const HIDDEN: usize = 32;
/// What stands for 1 in the sums, in the weights that multiply them, and in the linear part.
pub const SUM_ONE: f32 = 1_024.0;
pub const WEIGHT_ONE: f32 = 512.0;
pub const LINEAR_ONE: f32 = 16_384.0;
/// A sum is clipped to this, so that no total of products overflows.
pub const MAX_SUM: i16 = 2_047;

pub struct Network {
    pub features: Arc<Features>,
    /// For each row of the features.
    pub(crate) linear: Vec<i32>,
    /// A network that has learned nothing has none.
    pub(crate) layers: Option<Layers>,
}

pub(crate) struct Layers {
    pub inputs: Vec<Row<SUMS>>,
    /// As [`add_products`](crate::simd::rows::add_products) takes them: for the sums, and then for the cells' totals and maxima.
    pub hidden: Vec<Row<{ 2 * HIDDEN }>>,
    pub hidden_bias: [f32; HIDDEN],
    pub output: [f32; HIDDEN],
    pub policy: Vec<Row<SUMS>>,
    pub patterns: Vec<Row<CELL_SUMS>>,
    /// For each class of step, what its target's sums add to the policy.
    pub cell_policy: Vec<Row<CELL_SUMS>>,
}

impl Network {
    /// The evaluation that the rules suggest.
    pub fn guessed(game: &Game, Derived { design, guess }: Derived) -> Result<Network, Error> {
        let linear = guess.iter().map(|weight| (weight * LINEAR_ONE) as i32).collect();
        Ok(Network { features: Arc::new(Features::new(game, design)?), linear, layers: None })
    }

    pub fn is_trained(&self) -> bool {
        self.layers.is_some()
    }

    /// An estimate of one evaluation's work in nanoseconds, which is the same on every machine.
    pub fn cost(&self) -> f64 {
        let features = &self.features;
        let of_cells = if features.windows.is_some() { 15.0 * features.shape.cells as f64 } else { 0.0 };
        // Planes of numbers and stacks are many and full, which tells once their rows outgrow the nearest cache.
        let rows =
            if features.game.rules().numbers.is_empty() { 0 } else { features.shape.planes * features.shape.cells };
        30.0 + 1.2 * rows.saturating_sub(400) as f64
            + 0.15 * features.operations() as f64
            + if self.is_trained() { 120.0 + of_cells } else { 0.0 }
    }
}

impl Features {
    pub(crate) fn hidden_inputs(&self) -> usize {
        SUMS + if self.windows.is_some() { 2 * CELL_SUMS } else { 0 }
    }

    pub(crate) fn pattern_rows(&self) -> usize {
        self.windows.as_ref().map_or(0, |windows| windows.first_plane_row + self.all_planes())
    }

    /// The cells' totals are divided by two to this power.
    pub(crate) fn total_shift(&self) -> u32 {
        self.shape.cells.div_ceil(4).next_power_of_two().ilog2()
    }
}
