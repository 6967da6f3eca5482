//! Folds conjunctions that lie along one line of the board into a table for that line. Its squares are a kernel that
//! they all share, so that any number of them cost one look-up.

use super::{Atoms, Cell, Conjunction, Fact, Feature, Features, Pattern};
use boardwright_rules::{Occupants, Offset, Set, Square};

/// Longer lines would have tables too large for the cache.
const MAX_LINE_ENTRIES: usize = 20_000;

/// Features that give the same evaluation as some others, with fewer conjunctions to work out.
pub struct Tabulation {
    pub features: Features,
    /// The old place of each weight that is kept.
    kept: Vec<usize>,
    folded: Vec<Folded>,
}

/// One conjunction on one square.
struct Folded {
    weight: usize,
    /// The entries that it adds to, which are read once for each symmetry.
    entries: Vec<usize>,
    share: f32,
}

impl Atoms {
    /// The step along which a conjunction lies, if it asks only whose piece is on each square of a short line.
    pub fn line_of(&self, conjunction: &Conjunction) -> Option<Offset> {
        let (facts, board) = (conjunction.facts(), &self.vocabulary.rules().board);
        let is_short = (self.sides.len() + 1).saturating_pow(board.width.max(board.height) as u32) <= MAX_LINE_ENTRIES;
        let is_along = |step: &Offset| facts.iter().all(|(at, _)| at.dx * step.dy == at.dy * step.dx);
        let step = self.adjacent.iter().copied().filter(is_along).min_by_key(|step| step.dx.abs() + step.dy.abs())?;
        (is_short && facts.iter().all(|&(_, fact)| self.digits_of(fact).is_some())).then_some(step)
    }

    /// Whether a fact holds for each digit of a cell that reads the sides, if that alone decides it.
    fn digits_of(&self, fact: Fact) -> Option<Vec<bool>> {
        let held = |fact| if let Set::Holding(held) = *self.vocabulary.set(fact) { Some(held) } else { None };
        let (wanted, digits) = (held(fact)?, [self.empty].into_iter().chain(self.sides.iter().copied()));
        let decides = |class: Occupants| (class.meets(wanted) != class.meets(!wanted)).then_some(class.meets(wanted));
        digits.map(|digit| decides(held(digit)?)).collect()
    }

    /// The whole line through some squares, as the least of its images.
    fn line_through(&self, square: Square, step: Offset) -> Pattern {
        let board = &self.vocabulary.rules().board;
        let is_on = |at: &Square| (at.file() - square.file()) * step.dy == (at.rank() - square.rank()) * step.dx;
        let cells = board.squares.iter().filter(is_on).map(|square| Cell { square, facts: self.sides.clone() });
        Pattern(cells.collect()).canonical(&self.vocabulary)
    }

    /// The entries of a line's table in which the conjunction holds at a square, or at an image of it.
    fn entries_of(&self, line: &Pattern, conjunction: &Conjunction, square: Square) -> Option<Vec<usize>> {
        let board = &self.vocabulary.rules().board;
        let tests = self.vocabulary.symmetries.iter().find_map(|turn| {
            let test = |&(offset, fact): &(Offset, Fact)| {
                let image = turn.square(board, board.step(square, offset)?)?;
                Some((line.places().find(|(cell, _)| cell.square == image)?.1, self.digits_of(fact)?))
            };
            conjunction.facts().iter().map(test).collect::<Option<Vec<_>>>()
        })?;
        Some(
            (0..line.entries())
                .filter(|entry| tests.iter().all(|(place, holds)| holds[entry / place % holds.len()]))
                .collect(),
        )
    }
}

impl Tabulation {
    /// Unless it `is_wanted`, it changes nothing.
    pub fn new(features: &Features, atoms: &Atoms, is_wanted: bool) -> Tabulation {
        let (vocabulary, mut list, mut kept) = (&atoms.vocabulary, Vec::new(), vec![0]);
        let (mut lines, mut folded) = (Vec::<Pattern>::new(), Vec::new());
        for (feature, table) in features.tables() {
            if let Feature::Places(conjunction, squares) = feature
                && let Some(step) = atoms.line_of(conjunction).filter(|_| is_wanted)
            {
                let placings = conjunction.placings(squares, vocabulary);
                for (index, &square) in squares.iter().enumerate() {
                    let line = atoms.line_through(square, step);
                    let Some(entries) = atoms.entries_of(&line, conjunction, square) else { continue };
                    let places =
                        placings.values().flat_map(|places| places.values()).filter(|&&at| at == index).count();
                    lines.extend((!lines.contains(&line)).then(|| line.clone()));
                    let start: usize = lines.iter().take_while(|known| **known != line).map(Pattern::entries).sum();
                    let entries = entries.into_iter().map(|entry| start + entry).collect();
                    folded.push(Folded {
                        weight: table.start + index,
                        entries,
                        share: places as f32 / vocabulary.symmetries.len() as f32,
                    });
                }
            } else {
                list.push(feature.clone());
                kept.extend(table);
            }
        }
        list.extend(lines.into_iter().map(Feature::Pattern));
        Tabulation { features: Features::new(list, vocabulary), kept, folded }
    }

    /// The weights for the new features, from those for the old.
    pub fn weights(&self, old: &[f32]) -> Vec<f32> {
        let mut weights: Vec<f32> = self.kept.iter().map(|&at| old[at]).collect();
        weights.resize(self.features.weights(), 0.0);
        for Folded { weight, entries, share } in &self.folded {
            entries.iter().for_each(|entry| weights[self.kept.len() + entry] += share * old[*weight]);
        }
        weights
    }
}
