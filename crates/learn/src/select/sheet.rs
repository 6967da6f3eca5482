//! Some positions turned on their side: for each fact and square, a bit for each position. Beside them is what the
//! features so far leave unexplained, so that a candidate is judged without fitting it.

use crate::features::{Conjunction, Fact, Vocabulary};
use crate::linear::{Indexer, SquareTable, Tables};
use crate::{Error, Samples};
use boardwright_rules::{Rules, Square};
use boardwright_strong::simd::vectorised;
use rustc_hash::FxHashMap;

/// The words of each column that are read together. So few of all the columns stay in the cache.
const STRIP: usize = 64;

pub struct Sheet {
    /// Half of the games come before the rest. What the halves agree on is no accident of one game.
    pub positions: Vec<u32>,
    pub half: usize,
    /// Nearly all their labels are the values of perfect play.
    pub is_exact: bool,
    /// Their mean is nothing.
    pub residuals: Vec<f32>,
    /// The sum of their squares.
    pub unexplained: f64,
    squares: Vec<Square>,
    /// By a square's code, its place among them.
    places: Vec<usize>,
    columns: FxHashMap<Fact, Vec<u64>>,
}

/// The residuals of the positions in which something holds.
#[derive(Clone, Copy, Default)]
pub struct Sums {
    /// In each half of the games.
    pub sums: [f32; 2],
    pub count: f32,
}

impl Sheet {
    pub fn new(samples: &Samples, positions: &[u32], rules: &Rules) -> Sheet {
        let (first, second): (Vec<u32>, Vec<u32>) =
            positions.iter().partition(|&&at| samples.labels[at as usize].game >> 31 == 0);
        let (squares, mut places) = (Vec::from_iter(rules.board.squares.iter()), vec![0; 1 << Square::BITS]);
        squares.iter().enumerate().for_each(|(place, square)| places[square.code()] = place);
        let (residuals, columns) = Default::default();
        Sheet {
            half: first.len(),
            is_exact: 10 * positions.iter().filter(|&&at| samples.is_exact(at as usize)).count() > 9 * positions.len(),
            positions: [first, second].concat(),
            residuals,
            unexplained: 0.0,
            squares,
            places,
            columns,
        }
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn set_residuals(&mut self, mut residuals: Vec<f32>) {
        let mean = residuals.iter().copied().map(f64::from).sum::<f64>() / residuals.len().max(1) as f64;
        residuals.iter_mut().for_each(|residual| *residual -= mean as f32);
        self.unexplained = residuals.iter().map(|&residual| f64::from(residual).powi(2)).sum();
        self.residuals = residuals;
    }

    /// Takes from the residuals the multiple of some predictions that leaves least.
    pub fn explain(&mut self, predictions: &[f32]) {
        let mean = predictions.iter().copied().map(f64::from).sum::<f64>() / self.len().max(1) as f64;
        let (mut along, mut length) = (0.0, f64::MIN_POSITIVE);
        for (&prediction, &residual) in predictions.iter().zip(&self.residuals) {
            let centred = f64::from(prediction) - mean;
            (along, length) = (along + centred * f64::from(residual), length + centred * centred);
        }
        let multiple = (along / length) as f32;
        let left =
            self.residuals.iter().zip(predictions).map(|(residual, prediction)| residual - multiple * prediction);
        self.set_residuals(left.collect());
    }

    /// Works out these facts and their images, where they are new.
    pub fn add(
        &mut self,
        facts: impl IntoIterator<Item = Fact>,
        vocabulary: &Vocabulary,
        samples: &Samples,
    ) -> Result<(), Error> {
        let images = |fact| vocabulary.symmetries.iter().map(move |&turn| vocabulary.image(fact, turn));
        let mut new: Vec<Fact> =
            facts.into_iter().flat_map(images).filter(|fact| !self.columns.contains_key(fact)).collect();
        new.sort();
        new.dedup();
        if new.is_empty() {
            return Ok(());
        }
        let (words, squares) = (self.len().div_ceil(64), self.squares.len());
        let table = |(index, &fact): (usize, &Fact)| SquareTable {
            set: vocabulary.set(fact).clone(),
            weights: self.squares.iter().copied().zip(1 + index * squares..).collect(),
            about: String::new(),
        };
        let tables = Tables { square_tables: new.iter().enumerate().map(table).collect(), ..Tables::default() };
        let indexer = Indexer::new(&vocabulary.game, &tables)?;
        let (mut cursor, mut columns) = (indexer.cursor(), vec![vec![0; squares * words]; new.len()]);
        for (word, positions) in self.positions.chunks(64).enumerate() {
            let mut bits = vec![0_u64; 1 + new.len() * squares];
            for (bit, &at) in positions.iter().enumerate() {
                indexer.for_each_weight(samples.snapshot(at as usize), &mut cursor, |column| bits[column] |= 1 << bit);
            }
            for (column, &bits) in bits[1..].iter().enumerate() {
                columns[column / squares][column % squares * words + word] = bits;
            }
        }
        self.columns.extend(new.into_iter().zip(columns));
        Ok(())
    }

    fn column(&self, fact: Fact, square: Square) -> &[u64] {
        let words = self.len().div_ceil(64);
        &self.columns[&fact][self.places[square.code()] * words..][..words]
    }

    /// Visits each position in which a fact holds of a square.
    #[inline]
    pub fn for_each_with(&self, fact: Fact, square: Square, mut visit: impl FnMut(usize)) {
        for (index, &word) in self.column(fact, square).iter().enumerate() {
            bits(word).for_each(|bit| visit(64 * index + bit));
        }
    }

    /// The columns of a conjunction's facts at a square, unless one is off the board.
    fn columns_of(&self, conjunction: &Conjunction, square: Square) -> Option<Vec<&[u64]>> {
        let column = |&(offset, fact): &_| {
            let square = square.moved(offset).filter(|at| self.squares[self.places[at.code()]] == *at)?;
            Some(self.column(fact, square))
        };
        conjunction.facts().iter().map(column).collect()
    }

    /// Tallies each of some conjunctions at its square, and visits the positions where one holds with its index.
    #[inline]
    pub fn tally(&self, cases: &[(&Conjunction, Square)], mut visit: impl FnMut(usize, usize)) -> Vec<Sums> {
        let columns = Vec::from_iter(cases.iter().map(|&(conjunction, square)| self.columns_of(conjunction, square)));
        let mut tallies = vec![Sums::default(); cases.len()];
        for (half, rows) in [0..self.half, self.half..self.len()].into_iter().enumerate() {
            for first in (rows.start / 64..rows.end.div_ceil(64)).step_by(STRIP) {
                let strip = std::array::from_fn(|at| below(rows.end, first + at) & !below(rows.start, first + at));
                for (case, (tally, columns)) in tallies.iter_mut().zip(&columns).enumerate() {
                    let Some(columns) = columns else { continue };
                    let (sum, count) = vectorised(
                        #[inline(always)]
                        || self.tally_strip(strip, first, columns, |row| visit(case, row)),
                    );
                    tally.sums[half] += sum;
                    tally.count += count as f32;
                }
            }
        }
        tallies
    }

    /// The sum of the residuals, and their number, where a strip and all the columns have a bit.
    #[inline(always)]
    fn tally_strip(
        &self,
        mut strip: [u64; STRIP],
        first: usize,
        columns: &[&[u64]],
        mut visit: impl FnMut(usize),
    ) -> (f32, u32) {
        for column in columns {
            strip.iter_mut().zip(&column[first..]).for_each(|(all, bits)| *all &= bits);
        }
        let (mut sum, mut count, residuals) = (0.0, 0, &self.residuals[..]);
        // Empty words are skipped without a branch for each.
        let occupied = (0..).zip(strip).fold(0, |all, (index, word)| all | u64::from(word != 0) << index);
        for index in bits(occupied) {
            for row in bits(strip[index % STRIP]).map(|bit| 64 * (first + index) + bit) {
                (sum, count) = (sum + residuals[row], count + 1);
                visit(row);
            }
        }
        (sum, count)
    }
}

/// The bits of a column's word that stand for the rows before this one.
fn below(row: usize, word: usize) -> u64 {
    !u64::MAX.unbounded_shl(row.saturating_sub(64 * word) as u32)
}

#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

impl Sums {
    #[inline]
    pub fn add(&mut self, half: usize, residual: f32) {
        self.sums[half] += residual;
        self.count += 1.0;
    }

    pub fn sum(self) -> f32 {
        self.sums[0] + self.sums[1]
    }

    /// The square of the sum, without the part that is noise. It can be negative.
    pub fn signal(self) -> f32 {
        4.0 * self.sums[0] * self.sums[1]
    }

    /// The square of the sum if the less sure half is right. Noise seldom makes it large, even among many candidates.
    pub fn sure_signal(self) -> f32 {
        if self.signal() > 0.0 { 4.0 * self.sums[0].abs().min(self.sums[1].abs()).powi(2) } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linear::{seen_by, square_seen_by};
    use crate::select::shapes;
    use crate::{Method, Settings, Trainer};
    use boardwright_engine::{Game, Rng};
    use boardwright_rules::Source;
    use boardwright_work::Context;

    #[test]
    fn tallies_agree_with_the_walker() {
        let game = Game::new(Source::open("breakthrough").unwrap().check(&[]).unwrap().rules).unwrap();
        let trainer = Trainer::new(&game.start(), Settings::new(Method::Logic, 1)).unwrap();
        let (samples, mut rng) = (trainer.self_play(None, 0..8, Context::unlimited()), Rng::new(1));
        let (vocabulary, rules, pairs) = (&trainer.atoms.vocabulary, game.rules(), trainer.atoms.pairs());
        // Each half has more than one strip, and they meet inside a word.
        let positions = Vec::from_iter((0..300 * STRIP + 1).map(|_| rng.below(samples.len()) as u32));
        let mut sheet = Sheet::new(&samples, &positions, rules);
        assert!(!sheet.half.is_multiple_of(64) && sheet.half.min(sheet.len() - sheet.half) > 64 * STRIP);
        sheet.add(shapes::facts_of(&pairs), vocabulary, &samples).unwrap();
        sheet.residuals = Vec::from_iter((0..sheet.len()).map(|_| rng.below(9) as f32 - 4.0));
        let case = |_| (&pairs[rng.below(pairs.len())], sheet.squares[rng.below(sheet.squares.len())]);
        let (cases, mut visited) = (Vec::from_iter((0..60).map(case)), vec![Vec::new(); 60]);
        let tallies = sheet.tally(&cases, |case, row| visited[case].push(row));
        assert!(tallies.iter().filter(|tally| tally.count > 0.0).count() > 10);
        for (((conjunction, square), tally), visited) in cases.into_iter().zip(tallies).zip(visited) {
            let holds = |at: usize| {
                let position = game.restore(samples.snapshot(at));
                let set = position.scene(None).set(&seen_by(rules, position.turn(), &conjunction.set(vocabulary)));
                set.contains(square_seen_by(rules, position.turn(), square))
            };
            let holding = Vec::from_iter((0..samples.len()).map(holds));
            let rows = Vec::from_iter((0..sheet.len()).filter(|&row| holding[sheet.positions[row] as usize]));
            let mut plain = Sums::default();
            rows.iter().for_each(|&row| plain.add(usize::from(row >= sheet.half), sheet.residuals[row]));
            assert_eq!((tally.sums, tally.count, visited), (plain.sums, plain.count, rows));
        }
    }
}
