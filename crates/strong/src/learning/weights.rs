//! The network in floating point, as training changes it, and the way from it to whole numbers and back.
//!
//! Training sees each number centred and scaled, and is also told how many squares each plane has, so that what holds of
//! a piece anywhere is learned at once. Both are folded into the plain rows.

use super::table::{Table, rounded, unrounded};
use crate::design::Survey;
use crate::features::{Facts, Features};
use crate::network::{CELL_SUMS, HIDDEN, LINEAR_ONE, Layers, Network, SUM_ONE, SUMS, WEIGHT_ONE};
use crate::simd::rows::add;
use crate::simd::{Lanes, Plain, Row};
use boardwright_engine::Rng;
use std::array::from_fn;
use std::sync::Arc;

/// A number that hardly varies in random games may vary more in good ones.
const LEAST_VARIANCE: f64 = 0.5;

pub struct Weights {
    pub features: Arc<Features>,
    /// The mean of each number and then of each plane's count, and one over its deviation.
    pub scales: Vec<(f32, f32)>,
    /// Each has the features' rows, and then one for each plane's count.
    /// The linear part uses the first of each row's weights.
    pub linear: Table<8>,
    pub inputs: Table<SUMS>,
    /// The last row is the bias.
    pub hidden: Table<HIDDEN>,
    pub output: Table<HIDDEN>,
    pub policy: Table<SUMS>,
    pub patterns: Table<CELL_SUMS>,
    /// The last row is for whose point a cell will be.
    pub cell_policy: Table<CELL_SUMS>,
}

/// The numbers, and then the count of each plane.
#[inline(always)]
pub fn amounts<'a>(features: &Features, facts: &'a Facts) -> impl Iterator<Item = f32> + 'a {
    let planes = facts.planes.chunks_exact(features.words).take(features.shape.planes);
    let counts = planes.map(|plane| plane.iter().map(|word| word.count_ones()).sum::<u32>() as f32);
    facts.numbers.iter().map(|&number| f32::from(number)).chain(counts)
}

fn scales(features: &Features, survey: &Survey) -> Vec<(f32, f32)> {
    let (mut facts, mut sums) = (features.facts(), vec![[0.0_f64; 2]; features.shape.numbers + features.shape.planes]);
    for index in 0..survey.count {
        features.observe(survey.positions.get(index), None, &mut facts);
        for ([sum, squares], amount) in sums.iter_mut().zip(amounts(features, &facts).map(f64::from)) {
            (*sum, *squares) = (*sum + amount, *squares + amount * amount);
        }
    }
    let scale = |sums: &[f64; 2]| {
        let [mean, square] = sums.map(|sum| sum / survey.count.max(1) as f64);
        (mean as f32, 1.0 / (square - mean * mean).max(LEAST_VARIANCE).sqrt() as f32)
    };
    let mut scales = Vec::from_iter(sums.iter().map(scale));
    scales[features.shape.numbers - 1] = (0.0, 1.0);
    scales
}

impl Weights {
    /// They give the values and the policy that the network does.
    pub fn new(network: &Network, survey: &Survey, rng: &mut Rng) -> Weights {
        let (features, shape) = (&network.features, network.features.shape);
        let mut weights = Weights {
            features: features.clone(),
            scales: scales(features, survey),
            linear: Table::new(shape.rows() + shape.planes),
            inputs: Table::new(shape.rows() + shape.planes),
            hidden: Table::new(features.hidden_inputs() + 1),
            output: Table::new(1),
            policy: Table::new(features.steps.count()),
            patterns: Table::new(features.pattern_rows()),
            cell_policy: Table::new(features.steps.class_count + 1),
        };
        let first_number = shape.planes * shape.cells;
        let linear = network.linear.iter().map(|&weight| [weight as f32 / LINEAR_ONE; 8]);
        unfold(&mut weights.linear, linear, first_number, &weights.scales);
        match &network.layers {
            Some(layers) => weights.take(layers),
            None => weights.scatter(rng),
        }
        weights
    }

    fn take(&mut self, layers: &Layers) {
        fn fill<const N: usize>(table: &mut Table<N>, rows: &[Row<N>], one: f32) {
            table.rows.iter_mut().zip(rows).for_each(|(row, whole)| *row = unrounded(whole, one));
        }
        let (inputs, shape) = (layers.inputs.iter().map(|row| unrounded(row, SUM_ONE)), self.features.shape);
        unfold(&mut self.inputs, inputs, shape.planes * shape.cells, &self.scales);
        for (input, row) in self.hidden.rows.iter_mut().enumerate() {
            let pair = layers.hidden.get(input / 2).map(|pair| unrounded(pair, WEIGHT_ONE));
            *row = pair.map_or(layers.hidden_bias, |pair| from_fn(|unit| pair[2 * unit + input % 2]));
        }
        self.output.rows[0] = layers.output;
        fill(&mut self.policy, &layers.policy, WEIGHT_ONE);
        fill(&mut self.patterns, &layers.patterns, SUM_ONE);
        fill(&mut self.cell_policy, &layers.cell_policy, WEIGHT_ONE);
    }

    fn scatter(&mut self, rng: &mut Rng) {
        let (shape, inputs) = (self.features.shape, self.features.hidden_inputs());
        let first_number = shape.planes * shape.cells;
        self.inputs.scatter(0..first_number, 0.03, rng);
        self.inputs.scatter(first_number..self.inputs.rows.len(), 0.5 / (self.scales.len() as f32).sqrt(), rng);
        self.inputs.rows[shape.rows() - 1] = [0.2; SUMS];
        self.hidden.scatter(0..SUMS, 0.15, rng);
        self.hidden.scatter(SUMS..inputs, 0.05, rng);
        self.hidden.rows[inputs] = [0.1; HIDDEN];
        if let Some(windows) = &self.features.windows {
            self.patterns.scatter(windows.first_plane_row..self.patterns.rows.len(), 0.2, rng);
            self.patterns.rows[windows.first_plane_row - shape.cells..][..shape.cells].fill([0.1; CELL_SUMS]);
        }
    }

    /// Ends a batch. Each table has its own rate, and a bound that keeps its whole numbers from overflowing.
    #[inline(always)]
    pub fn descend(&mut self, simd: impl Lanes, rate: f32) {
        self.linear.descend(simd, rate * 0.5, 1_000.0);
        self.inputs.descend(simd, rate, 4.0);
        self.hidden.descend(simd, rate * 0.5, 3.0);
        self.output.descend(simd, rate, 4.0);
        self.policy.descend(simd, rate, 4.0);
        self.patterns.descend(simd, rate * 5.0, 2.0);
        self.cell_policy.descend(simd, rate * 5.0, 8.0);
    }

    pub fn network(&self) -> Network {
        let (hidden, bias) = self.hidden.rows.split_at(self.features.hidden_inputs());
        let pair = |rows: &[[f32; HIDDEN]; 2]| rounded(&from_fn(|place| rows[place % 2][place / 2]), WEIGHT_ONE);
        let classes = &self.cell_policy.rows[..self.features.steps.class_count];
        let layers = Layers {
            inputs: self.fold(&self.inputs, SUM_ONE).iter().map(|row| rounded(row, SUM_ONE)).collect(),
            hidden: hidden.as_chunks().0.iter().map(pair).collect(),
            hidden_bias: bias[0],
            output: self.output.rows[0],
            policy: self.policy.rows.iter().map(|row| rounded(row, WEIGHT_ONE)).collect(),
            patterns: self.patterns.rows.iter().map(|row| rounded(row, SUM_ONE)).collect(),
            cell_policy: classes.iter().map(|row| rounded(row, WEIGHT_ONE)).collect(),
        };
        let linear = self
            .fold(&self.linear, LINEAR_ONE)
            .iter()
            .map(|[weight, ..]| (weight * LINEAR_ONE).round() as i32)
            .collect();
        Network { features: self.features.clone(), linear, layers: Some(layers) }
    }

    /// The rows for the features as they are.
    #[inline(always)]
    fn fold<const N: usize>(&self, table: &Table<N>, one: f32) -> Vec<[f32; N]> {
        let shape = self.features.shape;
        let (first_number, mut rows, mut bias) =
            (shape.planes * shape.cells, table.rows[..shape.rows()].to_vec(), [0.0; N]);
        for (index, &(mean, scale)) in self.scales.iter().enumerate() {
            // Rounding it first keeps its error from growing with the mean.
            let each = table.rows[first_number + index].map(|weight| (weight * scale * one).round() / one);
            add(Plain, &mut bias, &each, -mean);
            match index.checked_sub(shape.numbers) {
                Some(plane) => {
                    rows[plane * shape.cells..][..shape.cells].iter_mut().for_each(|row| add(Plain, row, &each, 1.0))
                }
                None => rows[first_number + index] = each,
            }
        }
        add(Plain, &mut rows[shape.rows() - 1], &bias, 1.0);
        rows
    }
}

/// The inverse of [`Weights::fold`], with nothing for the counts.
fn unfold<const N: usize>(
    table: &mut Table<N>,
    rows: impl Iterator<Item = [f32; N]>,
    first_number: usize,
    scales: &[(f32, f32)],
) {
    let (mut bias, mut last) = ([0.0; N], 0);
    for (index, row) in rows.enumerate() {
        let (mean, scale) = index.checked_sub(first_number).map_or((0.0, 1.0), |number| scales[number]);
        add(Plain, &mut bias, &row, mean);
        (table.rows[index], last) = (row.map(|weight| weight / scale), index);
    }
    add(Plain, &mut table.rows[last], &bias, 1.0);
}
