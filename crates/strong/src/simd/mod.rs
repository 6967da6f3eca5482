//! Vector instructions that are chosen at run time, since a portable build may not assume them.

mod lanes;
pub(crate) mod rows;

pub(crate) use lanes::{Lanes, Plain};
pub(crate) use rows::Row;

/// Runs some work with AVX2 and the newer instructions for bits, if the processor has them. Only what is inlined into
/// the work gains. ARM needs no choice: it always has NEON.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(work);
    }
    work()
}

/// As [`vectorised`], for work that is written for any [`Lanes`].
macro_rules! with_lanes {
    (|$simd:ident| $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($simd) = pulp::x86::V3::try_new() {
                break 'chosen $crate::simd::vectorised(
                    #[inline(always)]
                    || $work,
                );
            }
            let $simd = $crate::simd::Plain;
            $work
        }
    };
}
pub(crate) use with_lanes;

/// Adding this leaves the nearest whole number in the lowest bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// Within a thousandth, and the same on every processor. Unlike a library's, it can be vectorised.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let power = x.clamp(-40.0, 40.0) * std::f32::consts::LOG2_E;
    let rounded = power + ROUNDER;
    let rest = power - (rounded - ROUNDER);
    let scale = f32::from_bits(rounded.to_bits().wrapping_add(127) << 23);
    scale * (1.0 + rest * (0.6932 + rest * (0.2422 + rest * 0.0558)))
}

#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    1.0 - 2.0 / (exp(2.0 * x) + 1.0)
}

/// Turns logits into probabilities.
#[inline(always)]
pub(crate) fn softmax(simd: impl Lanes, values: &mut Vec<f32>) {
    let (count, mut most, mut sums) = (values.len(), [f32::MIN; 8], [0.0; 8]);
    values.resize(count.next_multiple_of(8), f32::MIN);
    for &lanes in values.as_chunks().0 {
        most = simd.most(most, lanes);
    }
    let most = most.into_iter().fold(f32::MIN, |a, b| if a > b { a } else { b });
    for value in values.iter_mut() {
        *value = exp(*value - most);
    }
    for &lanes in values.as_chunks().0 {
        sums = simd.plus(sums, lanes);
    }
    for lanes in values.as_chunks_mut().0 {
        *lanes = simd.times(*lanes, [1.0 / rows::total(sums); 8]);
    }
    values.truncate(count);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exponentials_are_within_a_thousandth() {
        for x in (-400..400).map(|tenths| tenths as f32 / 10.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-3 && (tanh(x) - x.tanh()).abs() < 1e-3, "{x}");
        }
    }
}
