//! One hidden layer over the values of a model's features, fitted to what their sum leaves unexplained.

use super::{TIMING, root_mean_square};
use boardwright_engine::{Game, Rng};
use boardwright_evaluation::{Model, Samples};
use boardwright_players::Judge;
use std::time::Instant;

const HIDDEN: usize = 16;
const PASSES: usize = 8;
const RATE: f32 = 0.004;
/// Inputs are multiplied by this, in clear leads.
const GAIN: f32 = 5.0;

struct Layer {
    /// For each input.
    inner: Vec<[f32; HIDDEN]>,
    outer: [f32; HIDDEN],
}

impl Layer {
    fn hidden(&self, inputs: &[f32]) -> [f32; HIDDEN] {
        let add = |sums: [f32; HIDDEN], (input, row): (&f32, &[f32; HIDDEN])| {
            std::array::from_fn(|at| sums[at] + input * row[at])
        };
        inputs.iter().zip(&self.inner).fold([0.0; HIDDEN], add).map(|sum| sum.max(0.0))
    }

    fn output(&self, hidden: [f32; HIDDEN]) -> f32 {
        hidden.iter().zip(self.outer).map(|(unit, weight)| unit * weight).sum()
    }

    fn learn(&mut self, inputs: &[f32], target: f32, rate: f32) {
        let hidden = self.hidden(inputs);
        let step = rate * (target - self.output(hidden));
        for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
            self.inner.iter_mut().zip(inputs).for_each(|(row, input)| row[unit] += step * self.outer[unit] * input);
            self.outer[unit] += step * hidden[unit];
        }
    }
}

/// The error with the layer, and the nanoseconds that it adds.
pub fn trial(game: &Game, model: &Model, training: &Samples, test: &Samples) -> (f64, f64) {
    let (mut evaluator, mut rng) = (model.evaluator(), Rng::new(1));
    let unit = evaluator.clear_lead();
    let [training, test] = [training, test].map(|samples| {
        let case = |at: usize| {
            let reasons = evaluator.reasons(&game.restore(samples.snapshot(at)));
            let inputs: Vec<f32> =
                [1.0].into_iter().chain(reasons.iter().map(|reason| GAIN * reason.lead / unit)).collect();
            (inputs, (samples.value(at) - evaluator.lead_in(samples.snapshot(at))) / unit)
        };
        (0..samples.len()).map(case).collect::<Vec<_>>()
    });
    let row = |_| std::array::from_fn(|_| 0.3 * (rng.unit() as f32 - 0.5));
    let mut layer = Layer { inner: (0..test[0].0.len()).map(row).collect(), outer: [0.0; HIDDEN] };
    let updates = PASSES * training.len();
    for update in 0..updates {
        let (inputs, target) = &training[rng.below(training.len())];
        layer.learn(inputs, *target, RATE * (1.0 - update as f32 / updates as f32));
    }
    let (started, mut calls) = (Instant::now(), 0);
    while started.elapsed() < TIMING {
        std::hint::black_box(test.iter().take(100).map(|(inputs, _)| layer.output(layer.hidden(inputs))).sum::<f32>());
        calls += test.len().min(100);
    }
    let time = started.elapsed().as_nanos() as f64 / calls as f64;
    (root_mean_square(test.iter().map(|(inputs, target)| unit * (target - layer.output(layer.hidden(inputs))))), time)
}
