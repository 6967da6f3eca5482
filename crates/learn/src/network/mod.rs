//! A small multilayer perceptron for sparse inputs, with rectified hidden layers and one output.
//!
//! A layer adds up one row of weights for each input that is not zero. So the first layer's sums can be kept and
//! brought up to date by [`Layer::accumulate`], and [`Network::finish`] runs the rest. To train one, add a batch to a
//! [`Gradient`] and give that to [`Adam`]. One seed gives the same bits on every processor.

mod adam;
mod gradient;
mod kernels;
#[cfg(test)]
mod tests;

pub use adam::Adam;
pub use gradient::Gradient;

use boardwright_engine::Rng;
use boardwright_strong::simd::vectorised;
use boardwright_work::sealed::{Damaged, Reader, Writer};
use kernels::add_rows;
use std::ops::Range;

/// The index of an input that is not zero, and its value.
pub type Signal = (u32, f32);

/// A fully connected layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// A row for each input, with a weight for each output.
    pub weights: Vec<f32>,
    pub biases: Vec<f32>,
}

impl Layer {
    pub fn inputs(&self) -> usize {
        self.weights.len() / self.outputs()
    }

    pub fn outputs(&self) -> usize {
        self.biases.len()
    }

    /// Where an input's weights are.
    #[inline]
    fn row(&self, input: u32) -> Range<usize> {
        input as usize * self.outputs()..(input as usize + 1) * self.outputs()
    }

    /// Adds what some inputs contribute to each output's sum.
    #[inline]
    pub fn accumulate(&self, signals: impl Iterator<Item = Signal> + Clone, sums: &mut [f32]) {
        vectorised(
            #[inline(always)]
            || add_rows(sums, &self.weights, signals),
        );
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub layers: Vec<Layer>,
}

impl Network {
    fn zeros(inputs: usize, hidden: &[usize]) -> Network {
        let widths = [&[inputs], hidden, &[1]].concat();
        let layer = |pair: &[usize]| Layer { weights: vec![0.0; pair[0] * pair[1]], biases: vec![0.0; pair[1]] };
        Network { layers: widths.windows(2).map(layer).collect() }
    }

    /// The same shape, filled with zeros.
    pub fn zeroed(&self) -> Network {
        let mut network = self.clone();
        network.arrays_mut().for_each(|array| array.fill(0.0));
        network
    }

    /// Weights that keep signals about the same size from layer to layer, after a first layer of the given spread.
    pub fn random(inputs: usize, hidden: &[usize], first_spread: f32, rng: &mut Rng) -> Network {
        let mut network = Network::zeros(inputs, hidden);
        for (depth, layer) in network.layers.iter_mut().enumerate() {
            let spread = if depth == 0 { first_spread } else { (2.0 / layer.inputs() as f32).sqrt() };
            perturb(&mut layer.weights, spread, rng);
        }
        network
    }

    /// Each layer's weights and then its biases.
    pub fn arrays(&self) -> impl Iterator<Item = &Vec<f32>> {
        self.layers.iter().flat_map(|layer| [&layer.weights, &layer.biases])
    }

    pub fn arrays_mut(&mut self) -> impl Iterator<Item = &mut Vec<f32>> {
        self.layers.iter_mut().flat_map(|layer| [&mut layer.weights, &mut layer.biases])
    }

    /// The output, given the first layer's sums. Both vectors are used as working space.
    pub fn finish(&self, sums: &mut Vec<f32>, signals: &mut Vec<Signal>) -> f32 {
        vectorised(
            #[inline(always)]
            || {
                for layer in &self.layers[1..] {
                    rectify(sums, signals);
                    sums.clone_from(&layer.biases);
                    add_rows(sums, &layer.weights, signals.iter().copied());
                }
                sums[0]
            },
        )
    }

    pub fn write(&self, out: &mut Writer) {
        out.list(&self.layers, |out, layer| {
            out.floats(&layer.weights);
            out.floats(&layer.biases);
        });
    }

    /// Reads a network whose layers lead from `inputs` to one output.
    pub fn read(from: &mut Reader, inputs: usize) -> Result<Network, Damaged> {
        let mut width = inputs;
        let layers = from.list(|from| {
            let layer = Layer { weights: from.floats()?, biases: from.floats()? };
            let fits = layer.outputs() > 0 && width.checked_mul(layer.outputs()) == Some(layer.weights.len());
            width = layer.outputs();
            fits.then_some(layer).ok_or(Damaged)
        })?;
        (width == 1 && !layers.is_empty()).then_some(Network { layers }).ok_or(Damaged)
    }

    /// Reads a network whose hidden layers have exactly these widths.
    pub fn read_shaped(from: &mut Reader, inputs: usize, hidden: &[usize]) -> Result<Network, Damaged> {
        let network = Network::read(from, inputs)?;
        let fits = network.layers.iter().map(Layer::outputs).eq(hidden.iter().copied().chain([1]));
        fits.then_some(network).ok_or(Damaged)
    }
}

/// Lists the sums that are positive, with no branch for each.
#[inline(always)]
fn rectify(sums: &[f32], signals: &mut Vec<Signal>) {
    signals.resize(sums.len(), (0, 0.0));
    let mut active = 0;
    for (unit, &sum) in sums.iter().enumerate() {
        signals[active] = (unit as u32, sum);
        active += usize::from(sum > 0.0);
    }
    signals.truncate(active);
}

/// Adds bell-shaped noise with the given standard deviation.
pub fn perturb(values: &mut [f32], spread: f32, rng: &mut Rng) {
    for value in values {
        *value += spread * 2.0 * (rng.unit() + rng.unit() + rng.unit() - 1.5) as f32;
    }
}
