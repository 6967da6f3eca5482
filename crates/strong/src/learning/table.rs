//! Rows of weights in floating point, each changed (by RMSprop) only after a batch that used it.

use crate::simd::rows::{add, part, set_part};
use crate::simd::{Lanes, ROUNDER, Row};
use boardwright_engine::Rng;

/// How much of a weight's mean square gradient is kept at each change.
const MEMORY: f32 = 0.99;
/// It keeps a row that few positions use from moving as fast as the rest.
const DAMPING: f32 = 0.02;

pub struct Table<const N: usize> {
    pub rows: Vec<[f32; N]>,
    gradients: Vec<[f32; N]>,
    squares: Vec<[f32; N]>,
    /// For each row, how much of its mean squares is filled, and whether this batch has used it.
    uses: Vec<(f32, bool)>,
    used: Vec<u32>,
}

#[inline(always)]
pub fn rounded<const N: usize>(row: &[f32; N], one: f32) -> Row<N> {
    let mut whole = Row::ZERO;
    for (whole, weight) in whole.0.iter_mut().zip(row) {
        *whole = ((weight * one).clamp(-32_000.0, 32_000.0) + ROUNDER).to_bits() as i16;
    }
    whole
}

pub fn unrounded<const N: usize>(row: &Row<N>, one: f32) -> [f32; N] {
    row.0.map(|weight| f32::from(weight) / one)
}

impl<const N: usize> Table<N> {
    pub fn new(count: usize) -> Self {
        let zeros = vec![[0.0; N]; count];
        Table {
            rows: zeros.clone(),
            gradients: zeros.clone(),
            squares: zeros,
            uses: vec![(0.0, false); count],
            used: Vec::new(),
        }
    }

    pub fn scatter(&mut self, rows: std::ops::Range<usize>, size: f32, rng: &mut Rng) {
        self.rows[rows].as_flattened_mut().fill_with(|| size * (2.0 * rng.unit() as f32 - 1.0));
    }

    #[inline(always)]
    pub fn blame(&mut self, simd: impl Lanes, row: usize, gradient: &[f32; N], times: f32) {
        if !std::mem::replace(&mut self.uses[row].1, true) {
            self.used.push(row as u32);
        }
        add(simd, &mut self.gradients[row], gradient, times);
    }

    /// No weight goes further from zero than `most`.
    #[inline(always)]
    pub fn descend(&mut self, simd: impl Lanes, rate: f32, most: f32) {
        while let Some(row) = self.used.pop().map(|row| row as usize) {
            self.uses[row] = (MEMORY * self.uses[row].0 + (1.0 - MEMORY), false);
            let (weights, squares, scale) = (&mut self.rows[row], &mut self.squares[row], 1.0 / self.uses[row].0);
            for index in 0..N / 8 {
                let gradient = part(&self.gradients[row], index);
                // The least square keeps the numbers out of the range where processors are slow.
                let new = simd.plus(simd.times(simd.times(gradient, gradient), [1.0 - MEMORY; 8]), [1e-20; 8]);
                let square = simd.plus(simd.times(part(squares, index), [MEMORY; 8]), new);
                let size = simd.plus(simd.root(simd.times(square, [scale; 8])), [DAMPING; 8]);
                let weight = simd.minus(part(weights, index), simd.over(simd.times(gradient, [rate; 8]), size));
                set_part(squares, index, square);
                set_part(weights, index, simd.most(simd.least(weight, [most; 8]), [-most; 8]));
                set_part(&mut self.gradients[row], index, [0.0; 8]);
            }
        }
    }
}
