//! Backpropagation, one example at a time. Like the forward pass, it visits only the rows whose inputs are not zero.

use super::kernels::{add_rows, add_scaled, dot};
use super::{Network, Signal, rectify};
use boardwright_engine::Rng;
use boardwright_strong::simd::vectorised;

/// The gradient of a loss, summed over the examples of a batch.
pub struct Gradient {
    /// The loss's slope along each weight and bias.
    pub slopes: Network,
    /// The chance that a unit is left out, in every hidden layer but the last.
    dropout: f32,
    /// What each layer was given in the last forward pass, and the factor in it that made up for dropout.
    inputs: Vec<(Vec<Signal>, f32)>,
    sums: Vec<f32>,
    /// The slope along each sum of one layer, and of the layer before it.
    errors: [Vec<f32>; 2],
}

impl Gradient {
    pub fn new(network: &Network, dropout: f32) -> Gradient {
        let (inputs, (sums, errors)) = (vec![(Vec::new(), 1.0); network.layers.len()], Default::default());
        Gradient { slopes: network.zeroed(), dropout, inputs, sums, errors }
    }

    /// The network's output for an example, with dropout.
    pub fn forward(&mut self, network: &Network, mut example: impl Iterator<Item = Signal>, rng: &mut Rng) -> f32 {
        vectorised(
            #[inline(always)]
            || {
                for (depth, (layer, (signals, factor))) in network.layers.iter().zip(&mut self.inputs).enumerate() {
                    if depth == 0 {
                        signals.clear();
                        signals.extend(example.by_ref());
                    } else {
                        rectify(&self.sums, signals);
                    }
                    if depth > 0 && depth + 1 < network.layers.len() {
                        *factor = 1.0 / (1.0 - self.dropout);
                        signals.retain(|_| rng.unit() as f32 >= self.dropout);
                        signals.iter_mut().for_each(|(_, value)| *value *= *factor);
                    }
                    self.sums.clone_from(&layer.biases);
                    add_rows(&mut self.sums, &layer.weights, signals.iter().copied());
                }
                self.sums[0]
            },
        )
    }

    /// Adds the last forward pass's example, given the slope of the loss along its output.
    pub fn backward(&mut self, network: &Network, slope: f32) {
        let [errors, earlier] = &mut self.errors;
        errors.clear();
        errors.push(slope);
        vectorised(
            #[inline(always)]
            || {
                for (depth, (layer, slopes)) in network.layers.iter().zip(&mut self.slopes.layers).enumerate().rev() {
                    let (signals, factor) = &self.inputs[depth];
                    add_scaled(&mut slopes.biases, errors, 1.0);
                    for &(input, value) in signals {
                        add_scaled(&mut slopes.weights[layer.row(input)], errors, value);
                    }
                    if depth > 0 {
                        earlier.clear();
                        earlier.resize(layer.inputs(), 0.0);
                        for &(input, _) in signals {
                            earlier[input as usize] = factor * dot(&layer.weights[layer.row(input)], errors);
                        }
                        std::mem::swap(errors, earlier);
                    }
                }
            },
        );
    }
}
