//! Arithmetic on whole rows, a register at a time.
//!
//! These are plain loops, since an iterator's adapter that is not inlined would be compiled without the vector instructions.

use super::lanes::{Floats, Lanes, Shorts};

/// Weights that begin on a line of the cache.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row<const N: usize>(pub [i16; N]);

impl<const N: usize> Row<N> {
    pub const ZERO: Self = Row([0; N]);

    #[inline(always)]
    fn get(&self, part: usize) -> Shorts {
        self.0.as_chunks().0[part]
    }

    #[inline(always)]
    fn set(&mut self, part: usize, lanes: Shorts) {
        self.0.as_chunks_mut().0[part] = lanes;
    }

    #[inline(always)]
    pub fn add(&mut self, simd: impl Lanes, other: &Self, times: i16) {
        for part in 0..N / 16 {
            self.set(part, simd.add_shorts(self.get(part), simd.multiply_shorts(other.get(part), [times; 16])));
        }
    }

    #[inline(always)]
    pub fn raise(&mut self, simd: impl Lanes, other: &Self) {
        for part in 0..N / 16 {
            self.set(part, simd.max_shorts(self.get(part), other.get(part)));
        }
    }

    #[inline(always)]
    pub fn clipped(mut self, simd: impl Lanes, most: i16) -> Self {
        for part in 0..N / 16 {
            self.set(part, simd.min_shorts(simd.max_shorts(self.get(part), [0; 16]), [most; 16]));
        }
        self
    }

    #[inline(always)]
    pub fn dot(&self, simd: impl Lanes, other: &Self) -> i32 {
        let mut lanes = [0; 8];
        for part in 0..N / 16 {
            lanes = simd.add_ints(lanes, simd.multiply_pairs(self.get(part), other.get(part)));
        }
        let mut sum = 0_i32;
        for lane in lanes {
            sum = sum.wrapping_add(lane);
        }
        sum
    }
}

/// Adds a layer's products to its 32 sums. Each row has, for each sum in turn, the weights of two inputs.
#[inline(always)]
pub fn add_products(simd: impl Lanes, sums: &mut [[i32; 8]; 4], inputs: &[i16], weights: &[Row<64>]) {
    let mut lanes = *sums;
    for (&pair, row) in inputs.as_chunks::<2>().0.iter().zip(weights) {
        let pair: Shorts = bytemuck::cast([bytemuck::cast::<_, i32>(pair); 8]);
        for (part, lanes) in lanes.iter_mut().enumerate() {
            *lanes = simd.add_ints(*lanes, simd.multiply_pairs(pair, row.get(part)));
        }
    }
    *sums = lanes;
}

#[inline(always)]
pub fn part<const N: usize>(row: &[f32; N], part: usize) -> Floats {
    row.as_chunks().0[part]
}

#[inline(always)]
pub fn set_part<const N: usize>(row: &mut [f32; N], part: usize, lanes: Floats) {
    row.as_chunks_mut().0[part] = lanes;
}

#[inline(always)]
pub fn add<const N: usize>(simd: impl Lanes, sums: &mut [f32; N], row: &[f32; N], times: f32) {
    for index in 0..N / 8 {
        set_part(sums, index, simd.plus(part(sums, index), simd.times(part(row, index), [times; 8])));
    }
}

#[inline(always)]
pub fn dot<const N: usize>(simd: impl Lanes, a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [[0.0; 8]; 2];
    for index in 0..N / 8 {
        lanes[index % 2] = simd.plus(lanes[index % 2], simd.times(part(a, index), part(b, index)));
    }
    total(simd.plus(lanes[0], lanes[1]))
}

#[inline(always)]
pub fn total([a, b, c, d, e, f, g, h]: Floats) -> f32 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[inline(always)]
pub fn clipped<const N: usize>(simd: impl Lanes, mut sums: [f32; N], most: f32) -> [f32; N] {
    for index in 0..N / 8 {
        let lanes = simd.least(simd.most(part(&sums, index), [0.0; 8]), [most; 8]);
        set_part(&mut sums, index, lanes);
    }
    sums
}

/// The errors of those sums that were not clipped.
#[inline(always)]
pub fn unclipped<const N: usize>(simd: impl Lanes, mut errors: [f32; N], sums: &[f32; N], most: f32) -> [f32; N] {
    for index in 0..N / 8 {
        let lanes =
            simd.if_less([0.0; 8], part(sums, index), simd.if_less(part(sums, index), [most; 8], part(&errors, index)));
        set_part(&mut errors, index, lanes);
    }
    errors
}
