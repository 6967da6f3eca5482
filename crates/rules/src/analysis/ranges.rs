//! How large the counters and the ply can be before some arithmetic in the rules overflows.
//!
//! It is interval analysis on magnitudes. Sums and products wrap at 64 bits, so a number is right whenever its true
//! value fits, whatever became of its parts.

use super::Term;
use crate::{Cond, Effect, MAX_CELL_NUMBER, MAX_PLY_LIMIT, MAX_STEPS_IN_MOVE, Number, Rules, Set, Turn};

/// No arithmetic may reach this while the counters are as they start.
pub(crate) const MAX_MAGNITUDE: u64 = 1_000_000_000_000_000;
/// Margins are given as `f64`, and one up to this keeps every digit and half a point of bonus.
const MAX_MARGIN: u64 = 1 << 52;
const MAX_WORD: u64 = i64::MAX as u64;

/// A bound on the magnitude of everything that a number can read.
#[derive(Clone, Debug)]
pub struct Ranges {
    pub counters: Vec<u64>,
    pub ply: u64,
    history: u64,
    squares: u64,
}

impl Ranges {
    /// What every game needs: the counters' first values, and all the plies up to the limit.
    pub(crate) fn narrowest(rules: &Rules) -> Ranges {
        let start = |counter: usize| match rules.die(counter) {
            Some(die) => die.faces.iter().map(|face| face.0.unsigned_abs()).max().unwrap_or(0),
            None => rules.counters.get(counter).map_or(0, |counter| counter.start.unsigned_abs()),
        };
        // A swap exchanges the players' counters, so both have one range.
        let counters = (0..rules.counters.len()).map(|own| start(own).max(start(rules.counterpart(own))).max(1));
        let (plies, squares) = (rules.ply_limit.into(), rules.board.squares.len() as u64);
        Ranges { counters: counters.collect(), ply: plies, history: plies, squares }
    }

    /// Ranges, as wide as can be, within which all the rules' arithmetic is exact.
    pub fn of(rules: &Rules) -> Ranges {
        let least = Ranges::narrowest(rules);
        let mut ranges = Ranges { counters: vec![MAX_WORD; least.counters.len()], ply: u32::MAX.into(), ..least };
        let mut fit_operands = |term: Term| {
            if matches!(term, Term::Cond(Cond::Less(..) | Cond::Equal(..)) | Term::Set(Set::Answer(_))) {
                for operand in term.children() {
                    if let Term::Number(number) = operand {
                        ranges.fit(number, MAX_WORD, &least);
                    }
                }
            }
            false
        };
        rules.mentions(&mut fit_operands);
        for (_, required) in &rules.requirements {
            Term::Cond(required).any(&mut fit_operands);
        }
        assignments(rules).for_each(|number| ranges.fit(number, MAX_WORD, &least));
        for effect in rules.turns.iter().flat_map(Turn::effects) {
            // The test that it stays in range adds it up over the board.
            if let Effect::SetNumber { value, .. } = effect {
                ranges.fit(value, MAX_MARGIN, &least);
            }
        }
        rules.scoring.iter().for_each(|scoring| ranges.fit(&scoring.margin, MAX_MARGIN, &least));
        for counter in 0..ranges.counters.len() {
            ranges.counters[counter] = ranges.counters[counter].min(ranges.counters[rules.counterpart(counter)]);
        }
        ranges
    }

    /// A magnitude from which no counter can leave its range in the longest game. `None` if one might from its start.
    pub fn safe_start(&self, rules: &Rules) -> Option<u64> {
        let range = self.counters.iter().copied().min().unwrap_or(MAX_WORD);
        let [empty, full] = [0, range].map(|all| Ranges { counters: vec![all; self.counters.len()], ..*self });
        // A magnitude is convex in the largest counter, so an assignment adds most to that at one end of its range.
        let growth = |number| empty.magnitude(number).max(full.magnitude(number).saturating_sub(range));
        let in_step = assignments(rules).map(growth).fold(0, u64::saturating_add);
        let safe = range.checked_sub(in_step.saturating_mul(u64::from(MAX_STEPS_IN_MOVE * MAX_PLY_LIMIT)))?;
        let is_roomy = safe >= range / 2 && rules.counters.iter().all(|counter| counter.start.unsigned_abs() <= safe);
        is_roomy.then_some(safe)
    }

    /// The furthest that a number can be from zero.
    pub(crate) fn magnitude(&self, number: &Number) -> u64 {
        match number {
            Number::Fixed(value) => value.unsigned_abs(),
            Number::Count(_) => self.squares,
            Number::OnCells(..) => self.squares * u64::from(MAX_CELL_NUMBER),
            Number::Counter(counter) => self.counters[*counter],
            Number::Ply => self.ply,
            Number::History(_) => self.history,
            Number::Sum(a, b) => self.magnitude(a).saturating_add(self.magnitude(b)),
            Number::Product(a, b) => self.magnitude(a).saturating_mul(self.magnitude(b)),
            Number::If(_, a, b) => self.magnitude(a).max(self.magnitude(b)),
        }
    }

    /// Narrows what a number reads to one common bound, the highest that keeps it within `most`.
    fn fit(&mut self, number: &Number, most: u64, least: &Ranges) {
        if self.magnitude(number) <= most {
            return;
        }
        let capped = |cap| {
            let mut ranges = self.clone();
            ranges.cap(number, cap, least);
            ranges
        };
        let raise = |cap: u64, bit: u32| Some(cap | 1 << bit).filter(|&cap| capped(cap).magnitude(number) <= most);
        *self = capped((0..MAX_WORD.count_ones()).rev().fold(0, |cap, bit| raise(cap, bit).unwrap_or(cap)));
    }

    fn cap(&mut self, number: &Number, cap: u64, least: &Ranges) {
        match number {
            &Number::Counter(index) => self.counters[index] = self.counters[index].min(cap.max(least.counters[index])),
            Number::Ply => self.ply = self.ply.min(cap.max(least.ply)),
            Number::Sum(a, b) | Number::Product(a, b) | Number::If(_, a, b) => {
                [a, b].into_iter().for_each(|part| self.cap(part, cap, least));
            }
            Number::Fixed(_) | Number::Count(_) | Number::OnCells(..) | Number::History(_) => {}
        }
    }
}

/// Every number that an effect stores in a counter.
fn assignments(rules: &Rules) -> impl Iterator<Item = &Number> {
    let effects = rules.turns.iter().flat_map(Turn::effects);
    effects.filter_map(|effect| if let Effect::SetCounter(_, number) = effect { Some(number) } else { None })
}
