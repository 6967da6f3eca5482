//! Runs a network, changing its sums only by what differs from the last position with the same player to move.

use super::{CELL_SUMS, HIDDEN, LINEAR_ONE, Layers, MAX_SUM, Network, SUM_ONE, SUMS, WEIGHT_ONE};
use crate::design::ByMover;
use crate::features::{Facts, Features, Ones, Patterns, Windows, codes, for_each_bit};
use crate::simd::rows::{add_products, clipped, dot};
use crate::simd::{Lanes, Row, with_lanes};
use boardwright_engine::{Position, Rng, Step};
use std::array::from_fn;
use std::sync::Arc;

const PRODUCT_ONE: f32 = SUM_ONE * WEIGHT_ONE;

/// The features last seen, and their sums. The sums wrap, so the order of changes makes no difference.
#[derive(Clone)]
struct Accumulator {
    planes: Vec<u64>,
    numbers: Vec<i16>,
    sums: Row<SUMS>,
    linear: i32,
}

#[derive(Clone)]
pub struct Evaluator {
    pub network: Arc<Network>,
    /// Those of the position last evaluated.
    pub facts: Facts,
    /// Each value is off by up to so much, in a way that depends on the position and on the seed.
    pub noise: (f32, u64),
    accumulators: ByMover<Accumulator>,
    clipped: Row<SUMS>,
    patterns: Patterns,
    cells: Vec<Row<CELL_SUMS>>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Evaluator {
        let features = &network.features;
        let (planes, numbers) = (vec![0; features.shape.planes * features.words], vec![0; features.shape.numbers]);
        let empty = Accumulator { planes, numbers, sums: Row::ZERO, linear: 0 };
        Evaluator {
            facts: features.facts(),
            noise: (0.0, 0),
            accumulators: [empty.clone(), empty],
            clipped: Row::ZERO,
            patterns: Patterns::default(),
            cells: vec![Row::ZERO; features.shape.cells + 1],
            network,
        }
    }

    /// For the player to move, a number whose hyperbolic tangent is the expected result. `last` is the step just taken.
    #[inline]
    pub fn value(&mut self, position: &Position, last: Option<Step>) -> f32 {
        let features = &self.network.features;
        features.observe(position.snapshot(), features.focus(position, last), &mut self.facts);
        let value = with_lanes!(|simd| self.run(simd));
        let (size, seed) = self.noise;
        if size == 0.0 { value } else { value + size * (2.0 * Rng::new(seed ^ position.key()).unit() as f32 - 1.0) }
    }

    #[inline(always)]
    fn run(&mut self, simd: impl Lanes) -> f32 {
        let (Network { features, linear, layers }, facts) = (&*self.network, &self.facts);
        let last = &mut self.accumulators[facts.mover.index()];
        let Some(layers) = layers else {
            last.update(features, facts, linear, |_, _| ());
            return last.linear as f32 / LINEAR_ONE;
        };
        let mut sums = last.sums;
        last.update(
            features,
            facts,
            linear,
            #[inline(always)]
            |row, times| sums.add(simd, &layers.inputs[row], times),
        );
        (last.sums, self.clipped) = (sums, sums.clipped(simd, MAX_SUM));
        let mut hidden = [[0; 8]; HIDDEN / 8];
        add_products(simd, &mut hidden, &self.clipped.0, &layers.hidden);
        if let Some(windows) = &features.windows {
            let pooled = pool_cells(simd, features, windows, layers, facts, &mut self.patterns, &mut self.cells);
            add_products(simd, &mut hidden, pooled.as_flattened(), &layers.hidden[SUMS / 2..]);
        }
        let mut units = layers.hidden_bias;
        for (unit, &sum) in units.iter_mut().zip(hidden.as_flattened()) {
            *unit += sum as f32 * (1.0 / PRODUCT_ONE);
        }
        last.linear as f32 / LINEAR_ONE + dot(simd, &clipped(simd, units, f32::MAX), &layers.output)
    }

    /// Gives a logit for each of some steps of the position last evaluated. They are all 0 if nothing has been learned.
    #[inline]
    pub fn policy(&self, steps: &[Step], logits: &mut Vec<f32>) {
        logits.clear();
        logits.resize(steps.len(), 0.0);
        if let Some(layers) = &self.network.layers {
            with_lanes!(|simd| self.rate(simd, layers, steps, logits));
        }
    }

    #[inline(always)]
    fn rate(&self, simd: impl Lanes, layers: &Layers, steps: &[Step], logits: &mut [f32]) {
        let features = &*self.network.features;
        let (sight, mut known) = (features.sight(self.facts.mover), ([usize::MAX; 2], 0_i32));
        for (logit, &step) in logits.iter_mut().zip(steps) {
            let rows = features.steps.of(step, &self.facts, sight);
            if rows.shared != known.0 {
                let mut shared = layers.policy[rows.shared[0]];
                shared.add(simd, &layers.policy[rows.shared[1]], 1);
                known = (rows.shared, shared.dot(simd, &self.clipped));
            }
            let own = match features.windows {
                Some(_) => layers.cell_policy[rows.class].dot(simd, &self.cells[usize::from(sight[codes(step)[1]])]),
                None => layers.policy[rows.target].dot(simd, &self.clipped),
            };
            *logit = known.1.wrapping_add(own) as f32 * (1.0 / PRODUCT_ONE);
        }
    }
}

#[cfg(test)]
impl Evaluator {
    /// A value and a policy from nothing, with no vector instructions.
    pub(crate) fn plainly(
        network: &Arc<Network>,
        position: &Position,
        last: Option<Step>,
        steps: &[Step],
    ) -> (f32, Vec<f32>) {
        let (mut fresh, mut logits, features) =
            (Evaluator::new(network.clone()), vec![0.0; steps.len()], &network.features);
        features.observe(position.snapshot(), features.focus(position, last), &mut fresh.facts);
        let value = fresh.run(crate::simd::Plain);
        network.layers.iter().for_each(|layers| fresh.rate(crate::simd::Plain, layers, steps, &mut logits));
        (value, logits)
    }
}

impl Accumulator {
    /// `change` hears of each row that is to be added, and how many times.
    #[inline(always)]
    fn update(&mut self, features: &Features, facts: &Facts, linear: &[i32], mut change: impl FnMut(usize, i16)) {
        let (cells, shape, mut total) = (features.cells(facts.mover), features.shape, self.linear);
        for (first, last) in (0..).step_by(64).zip(self.planes.chunks_mut(64)) {
            let now = &facts.planes[first..][..last.len()];
            let changed = differences(last, now);
            for word in Ones(changed) {
                let (first_row, first_bit) = features.places[first + word];
                for bit in Ones(last[word] ^ now[word]) {
                    let row = first_row as usize + usize::from(cells[first_bit as usize + bit]);
                    let times = 2 * (now[word] >> bit & 1) as i16 - 1;
                    total = total.wrapping_add(linear[row].wrapping_mul(times.into()));
                    change(row, times);
                }
                last[word] = now[word];
            }
        }
        for (first, last) in (0..).step_by(64).zip(self.numbers.chunks_mut(64)) {
            let now = &facts.numbers[first..][..last.len()];
            let changed = differences(last, now);
            for index in Ones(changed) {
                let (row, times) = (shape.planes * shape.cells + first + index, now[index].wrapping_sub(last[index]));
                total = total.wrapping_add(linear[row].wrapping_mul(times.into()));
                change(row, times);
                last[index] = now[index];
            }
        }
        self.linear = total;
    }
}

/// A bit for each place where they differ.
#[inline(always)]
fn differences<T: PartialEq>(last: &[T], now: &[T]) -> u64 {
    let mut bits = 0;
    for (place, (a, b)) in last.iter().zip(now).enumerate() {
        bits |= u64::from(a != b) << place;
    }
    bits
}

/// Works out each cell's sums, and gives their totals and their maxima.
#[inline(always)]
fn pool_cells(
    simd: impl Lanes,
    features: &Features,
    windows: &Windows,
    layers: &Layers,
    facts: &Facts,
    patterns: &mut Patterns,
    cells: &mut [Row<CELL_SUMS>],
) -> [[i16; CELL_SUMS]; 2] {
    let (cells, seen) = (&mut cells[..features.shape.cells], features.cells(facts.mover));
    windows.read(features, facts, patterns);
    for (cell, sums) in cells.iter_mut().enumerate() {
        let mut total = Row::ZERO;
        windows.for_each_row(
            patterns,
            cell,
            #[inline(always)]
            |row| total.add(simd, &layers.patterns[row], 1),
        );
        *sums = total;
    }
    for (plane, row) in facts.planes.chunks_exact(features.words).zip(&layers.patterns[windows.first_plane_row..]) {
        for_each_bit(
            plane,
            #[inline(always)]
            |bit| cells[usize::from(seen[bit])].add(simd, row, 1),
        );
    }
    let (mut totals, mut maxima) = ([0_i32; CELL_SUMS], Row::ZERO);
    // Sixteen clipped sums cannot overflow.
    for block in cells.chunks_mut(16) {
        let mut total = Row::ZERO;
        for sums in block {
            *sums = sums.clipped(simd, MAX_SUM);
            total.add(simd, sums, 1);
            maxima.raise(simd, sums);
        }
        for (whole, part) in totals.iter_mut().zip(total.0) {
            *whole += i32::from(part);
        }
    }
    let shift = features.total_shift();
    [from_fn(|lane| (totals[lane] >> shift) as i16), maxima.0]
}
