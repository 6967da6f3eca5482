//! Some positions turned on their side: for each fact and square, a bit for each position. Beside them is what the
//! features so far leave unexplained, so that a candidate is judged without fitting it.

use crate::features::{Conjunction, Fact, Vocabulary};
use crate::model::{Circuit, Spots, Wiring};
use crate::{Error, Samples};
use boardwright_rules::{Rules, Square};
use rustc_hash::FxHashMap;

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
pub struct Tally {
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
        let spots = |(index, &fact): (usize, &Fact)| Spots {
            set: vocabulary.set(fact).clone(),
            weights: self.squares.iter().copied().zip(1 + index * squares..).collect(),
            about: String::new(),
        };
        let wiring = Wiring { spots: new.iter().enumerate().map(spots).collect(), ..Wiring::default() };
        let circuit = Circuit::new(&vocabulary.game, &wiring)?;
        let (mut cursor, mut columns) = (circuit.cursor(), vec![vec![0; squares * words]; new.len()]);
        for (word, positions) in self.positions.chunks(64).enumerate() {
            let mut bits = vec![0_u64; 1 + new.len() * squares];
            for (bit, &at) in positions.iter().enumerate() {
                circuit.for_each_weight(samples.snapshot(at as usize), &mut cursor, |spot| bits[spot] |= 1 << bit);
            }
            for (spot, &bits) in bits[1..].iter().enumerate() {
                columns[spot / squares][spot % squares * words + word] = bits;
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
    pub fn for_each_with(&self, fact: Fact, square: Square, visit: impl FnMut(usize)) {
        for_each_bit(self.column(fact, square), visit);
    }

    /// Visits each position in which a conjunction holds at a square. `room` is working space.
    #[inline]
    pub fn for_each_holding(
        &self,
        conjunction: &Conjunction,
        square: Square,
        room: &mut Vec<u64>,
        visit: impl FnMut(usize),
    ) {
        room.clear();
        room.resize(self.len().div_ceil(64), u64::MAX);
        for &(offset, fact) in conjunction.facts() {
            let Some(square) = square.moved(offset).filter(|at| self.squares[self.places[at.code()]] == *at) else {
                return;
            };
            room.iter_mut().zip(self.column(fact, square)).for_each(|(all, bits)| *all &= bits);
        }
        for_each_bit(room, visit);
    }
}

#[inline]
fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (index, mut word) in words.iter().copied().enumerate() {
        while word != 0 {
            visit(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

impl Tally {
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
