//! What one example says each weight should do. The losses are cross-entropies.

use super::Examples;
use super::weights::{Weights, amounts};
use crate::design::ByMover;
use crate::features::{Facts, Features, Patterns, Rows, Sight, Windows, codes, for_each_bit};
use crate::network::{CELL_SUMS, HIDDEN, MAX_SUM, SUM_ONE, SUMS};
use crate::simd::rows::{add, clipped, dot, part, set_part, unclipped};
use crate::simd::{Lanes, softmax, tanh};
use boardwright_engine::symmetry::Orientation;
use boardwright_rules::{Player, Square};

const MAX_CLIPPED: f32 = MAX_SUM as f32 / SUM_ONE;
/// What the policy and the whole board's owners count for, beside the value.
const POLICY_WEIGHT: f32 = 0.2;
const OWNERS_WEIGHT: f32 = 10.0;
/// A step whose probability is wrong by less than this is passed over.
const SLIGHT: f32 = 0.002;

/// The board under a symmetry, as each mover sees it: the cell of each bit, and of each square.
pub struct View(ByMover<(Vec<u16>, Box<Sight>)>);

impl View {
    pub fn new(features: &Features, turn: Orientation) -> View {
        let board = &features.game.rules().board;
        View(Player::BOTH.map(|mover| {
            let (mut cells, mut sight) = (features.cells(mover).to_vec(), Box::new(*features.sight(mover)));
            for square in board.squares.iter() {
                let cell = features.sight(mover)[turn.square(board, square).unwrap_or(square).code()];
                (cells[features.game.plane_bit(square)], sight[square.code()]) = (cell, cell);
            }
            (cells, sight)
        }))
    }
}

/// Room to work an example out.
pub struct Pass {
    facts: Facts,
    /// The rows in use, each with its input.
    rows: Vec<(usize, f32)>,
    patterns: Patterns,
    /// The rows of patterns in use, each with its cell.
    cell_rows: Vec<(u32, u32)>,
    /// One for each cell, and one of zeros for a step with no target.
    cells: Vec<[f32; CELL_SUMS]>,
    cell_errors: Vec<[f32; CELL_SUMS]>,
    steps: Vec<Rows>,
    logits: Vec<f32>,
}

impl Pass {
    pub fn new(features: &Features) -> Pass {
        let (cells, (rows, patterns, cell_rows, steps, logits)) =
            (vec![[0.0; CELL_SUMS]; features.shape.cells + 1], Default::default());
        Pass { facts: features.facts(), rows, patterns, cell_rows, cell_errors: cells.clone(), cells, steps, logits }
    }

    /// Adds an example's gradient to the tables, and gives the value that the weights have for it.
    #[inline(always)]
    pub fn blame(
        &mut self,
        simd: impl Lanes,
        weights: &mut Weights,
        features: &Features,
        view: &View,
        examples: &Examples,
        index: usize,
    ) -> f32 {
        let example = &examples.list[index];
        let focus = example.focus.and_then(|code| Square::from_code(code.into()));
        features.observe(examples.positions.get(index), focus, &mut self.facts);
        let (cells, sight) = &view.0[self.facts.mover.index()];
        let (sums, linear) = self.add_up(simd, weights, features, cells);
        let (mut inputs, count) = ([0.0; SUMS + 2 * CELL_SUMS], features.hidden_inputs());
        inputs[..SUMS].copy_from_slice(&sums);
        if let Some(windows) = &features.windows {
            inputs[SUMS..].copy_from_slice(self.pool(simd, weights, features, windows).as_flattened());
        }
        let (mut active, mut found) = ([0; SUMS + 2 * CELL_SUMS], 0);
        for (input, &amount) in inputs[..count].iter().enumerate() {
            (active[found], found) = (input, found + usize::from(amount > 0.0));
        }
        let mut hidden = weights.hidden.rows[count];
        for &input in &active[..found] {
            add(simd, &mut hidden, &weights.hidden.rows[input], inputs[input]);
        }
        let (hidden, output) = (clipped(simd, hidden, f32::MAX), weights.output.rows[0]);
        let value = linear + dot(simd, &hidden, &output);

        let error = example.value.map_or(0.0, |wanted| tanh(value) - wanted);
        let mut hidden_errors = [0.0; HIDDEN];
        add(simd, &mut hidden_errors, &unclipped(simd, output, &hidden, f32::MAX), error);
        let mut errors = [0.0; SUMS + 2 * CELL_SUMS];
        weights.output.blame(simd, 0, &hidden, error);
        weights.hidden.blame(simd, count, &hidden_errors, 1.0);
        for &input in &active[..found] {
            errors[input] = dot(simd, &weights.hidden.rows[input], &hidden_errors);
            weights.hidden.blame(simd, input, &hidden_errors, inputs[input]);
        }
        if features.windows.is_some() {
            self.unpool(simd, features, &inputs[SUMS + CELL_SUMS..], &errors[SUMS..]);
        }
        let mut errors: [f32; SUMS] = errors.as_chunks().0[0];
        let range = example.steps.start as usize..example.steps.end as usize;
        if range.len() > 1 {
            self.blame_policy(
                simd,
                weights,
                features,
                sight,
                (&examples.steps[range.clone()], &examples.shares[range]),
                (&sums, &mut errors),
            );
        }
        if let Some(first) = example.owners {
            self.blame_owners(simd, weights, features, &examples.owners[first as usize..]);
        }
        let errors = unclipped(simd, errors, &sums, MAX_CLIPPED);
        for &(row, input) in &self.rows {
            weights.inputs.blame(simd, row, &errors, input);
            weights.linear.blame(simd, row, &[error; 8], input);
        }
        if features.windows.is_some() {
            for (errors, sums) in self.cell_errors.iter_mut().zip(&self.cells) {
                *errors = unclipped(simd, *errors, sums, MAX_CLIPPED);
            }
            for &(row, cell) in &self.cell_rows {
                weights.patterns.blame(simd, row as usize, &self.cell_errors[cell as usize], 1.0);
            }
        }
        value
    }

    /// The clipped sums, and the linear part.
    #[inline(always)]
    fn add_up(
        &mut self,
        simd: impl Lanes,
        weights: &Weights,
        features: &Features,
        cells: &[u16],
    ) -> ([f32; SUMS], f32) {
        let shape = features.shape;
        self.rows.clear();
        for (index, plane) in self.facts.planes.chunks_exact(features.words).take(shape.planes).enumerate() {
            for_each_bit(plane, |bit| self.rows.push((index * shape.cells + usize::from(cells[bit]), 1.0)));
        }
        let scaled =
            amounts(features, &self.facts).zip(&weights.scales).map(|(amount, (mean, scale))| (amount - mean) * scale);
        self.rows.extend((shape.planes * shape.cells..).zip(scaled).filter(|&(_, input)| input != 0.0));
        let mut sums = [0.0; SUMS];
        // Half at a time fits the registers.
        for (index, half) in sums.as_chunks_mut::<{ SUMS / 2 }>().0.iter_mut().enumerate() {
            let mut total = [0.0; SUMS / 2];
            for &(row, input) in &self.rows {
                add(simd, &mut total, &weights.inputs.rows[row].as_chunks().0[index], input);
            }
            *half = total;
        }
        (
            clipped(simd, sums, MAX_CLIPPED),
            self.rows.iter().map(|&(row, input)| weights.linear.rows[row][0] * input).sum(),
        )
    }

    /// Works out each cell's sums, and gives their totals and maxima. Patterns share their weights among symmetries already.
    #[inline(always)]
    fn pool(
        &mut self,
        simd: impl Lanes,
        weights: &Weights,
        features: &Features,
        windows: &Windows,
    ) -> [[f32; CELL_SUMS]; 2] {
        let (seen, count) = (features.cells(self.facts.mover), features.shape.cells);
        windows.read(features, &self.facts, &mut self.patterns);
        self.cell_rows.clear();
        for cell in 0..count {
            windows.for_each_row(&self.patterns, cell, |row| self.cell_rows.push((row as u32, cell as u32)));
        }
        for (plane, row) in self.facts.planes.chunks_exact(features.words).zip(windows.first_plane_row as u32..) {
            for_each_bit(plane, |bit| self.cell_rows.push((row, seen[bit].into())));
        }
        self.cells.fill([0.0; CELL_SUMS]);
        for &(row, cell) in &self.cell_rows {
            add(simd, &mut self.cells[cell as usize], &weights.patterns.rows[row as usize], 1.0);
        }
        let (share, mut totals, mut maxima) =
            (1.0 / (1 << features.total_shift()) as f32, [0.0; CELL_SUMS], [0.0; CELL_SUMS]);
        for sums in &mut self.cells[..count] {
            *sums = clipped(simd, *sums, MAX_CLIPPED);
            add(simd, &mut totals, sums, share);
            for index in 0..CELL_SUMS / 8 {
                let most = simd.most(part(sums, index), part(&maxima, index));
                set_part(&mut maxima, index, most);
            }
        }
        [totals, maxima]
    }

    #[inline(always)]
    fn unpool(&mut self, simd: impl Lanes, features: &Features, maxima: &[f32], errors: &[f32]) {
        let ([maxima, ..], [of_totals, of_maxima, ..]) =
            (maxima.as_chunks::<CELL_SUMS>().0, errors.as_chunks::<CELL_SUMS>().0)
        else {
            return;
        };
        for index in 0..CELL_SUMS / 8 {
            let of_total = simd.times(part(of_totals, index), [1.0 / (1 << features.total_shift()) as f32; 8]);
            let mut left = part(of_maxima, index);
            // The first cell that has the maximum takes its error.
            for (errors, sums) in self.cell_errors.iter_mut().zip(&self.cells) {
                let later = simd.if_less(part(sums, index), part(maxima, index), left);
                set_part(errors, index, simd.plus(of_total, simd.minus(left, later)));
                left = later;
            }
        }
    }

    #[inline(always)]
    fn blame_policy(
        &mut self,
        simd: impl Lanes,
        weights: &mut Weights,
        features: &Features,
        sight: &Sight,
        (steps, shares): (&[boardwright_engine::Step], &[u8]),
        (sums, errors): (&[f32; SUMS], &mut [f32; SUMS]),
    ) {
        let (upright, is_wide, mut known) =
            (features.sight(self.facts.mover), features.windows.is_some(), ([usize::MAX; 2], 0.0));
        self.steps.clear();
        self.logits.clear();
        for &step in steps {
            let mut rows = features.steps.of(step, &self.facts, sight);
            if rows.shared != known.0 {
                known = (
                    rows.shared,
                    dot(simd, &weights.policy.rows[rows.shared[0]], sums)
                        + dot(simd, &weights.policy.rows[rows.shared[1]], sums),
                );
            }
            let own = if is_wide {
                rows.target = upright[codes(step)[1]].into();
                dot(simd, &weights.cell_policy.rows[rows.class], &self.cells[rows.target])
            } else {
                dot(simd, &weights.policy.rows[rows.target], sums)
            };
            self.steps.push(rows);
            self.logits.push(known.1 + own);
        }
        softmax(simd, &mut self.logits);
        let (share, weight) = (1.0 / shares.iter().map(|&share| f32::from(share)).sum::<f32>().max(1.0), POLICY_WEIGHT);
        let mut shared_error = 0.0_f32;
        for (index, rows) in self.steps.iter().enumerate() {
            let error = self.logits[index] - share * f32::from(shares[index]);
            shared_error += error;
            if is_wide {
                add(simd, &mut self.cell_errors[rows.target], &weights.cell_policy.rows[rows.class], weight * error);
                weights.cell_policy.blame(simd, rows.class, &self.cells[rows.target], weight * error);
            } else if error.abs() > SLIGHT {
                add(simd, errors, &weights.policy.rows[rows.target], weight * error);
                weights.policy.blame(simd, rows.target, sums, weight * error);
            }
            if self.steps.get(index + 1).is_none_or(|next| next.shared != rows.shared) {
                let error = std::mem::take(&mut shared_error);
                for &row in rows.shared.iter().filter(|_| error.abs() > SLIGHT) {
                    add(simd, errors, &weights.policy.rows[row], weight * error);
                    weights.policy.blame(simd, row, sums, weight * error);
                }
            }
        }
    }

    #[inline(always)]
    fn blame_owners(&mut self, simd: impl Lanes, weights: &mut Weights, features: &Features, owners: &[i8]) {
        let (mover, row, mut gradient) = (self.facts.mover, features.steps.class_count, [0.0; CELL_SUMS]);
        let (head, weight) = (weights.cell_policy.rows[row], OWNERS_WEIGHT / features.shape.cells as f32);
        for (square, &owner) in features.game.rules().board.squares.iter().zip(owners) {
            let cell = features.sight(mover)[square.code()];
            let (cell, owner) = (usize::from(cell), f32::from(if mover == Player::First { owner } else { -owner }));
            let error = weight * (tanh(dot(simd, &head, &self.cells[cell])) - owner);
            add(simd, &mut self.cell_errors[cell], &head, error);
            add(simd, &mut gradient, &self.cells[cell], error);
        }
        weights.cell_policy.blame(simd, row, &gradient, 1.0);
    }
}
