//! Questions that count. A number for every square at once is kept as binary digits, one plane each.

use super::Lowering;
use super::bits::{Bits, Words};
use super::expressions::Inputs;
use super::walk::Walk;
use crate::program::{Binary, Compare, Node};
use boardwright_rules::{Offset, Path, Question, Set};
use std::collections::BTreeMap;

impl Lowering<'_> {
    pub(super) fn answer(&mut self, question: &Question, inputs: &Inputs) -> Words {
        match question {
            Question::Ends { path, least, most } => {
                let walk = self.prepare(path, inputs);
                if !walk.all(&mut |part| !part.is_flood()) {
                    return self.count_ends_one_by_one(&walk, [*least, *most]);
                }
                // Walking back from everywhere gives, for each displacement, the squares that have an end there.
                let everywhere = BTreeMap::from([(Offset::ZERO, self.everywhere())]);
                let origins = self.spread(&walk.reversed(), everywhere);
                let digits = self.add_up(origins.into_values().collect());
                let [enough, too_many] = [*least, most + 1].map(|bound| self.at_least(&digits, bound));
                self.without(&enough, &too_many)
            }
            Question::Touches { members, regions, least } => {
                let group = self.prepare(&Path::within(members, Path::steps(self.rules.board.orthogonal())), inputs);
                let touching = regions.iter().map(|&region| {
                    let seeds = Bits::Words(self.fixed(region));
                    self.walk_to_words(&group, &seeds)
                });
                let touching = touching.collect();
                let digits = self.add_up(touching);
                self.at_least(&digits, *least)
            }
            Question::Detached { members, by } => self.detached(members, by, inputs),
        }
    }

    fn detached(&mut self, members: &Set, by: &Path, inputs: &Inputs) -> Words {
        let (squares, step) = (self.set(members, inputs), self.prepare(by, inputs));
        let (mut earlier, mut first) = (Node::ZERO, Vec::new());
        for &word in &squares {
            let rest = self.b.without_lowest(word);
            let lowest = self.b.and_not(word, rest);
            first.push(self.b.select(earlier, Node::ZERO, lowest));
            earlier = self.b.or(earlier, word);
        }
        let group = Walk::Repeat(Box::new(Walk::Sequence(vec![step, Walk::Test(squares.clone())])));
        let joined = self.walk_to_words(&group, &Bits::Words(first));
        self.without(&squares, &joined)
    }

    fn count_ends_one_by_one(&mut self, walk: &Walk, [least, most]: [usize; 2]) -> Words {
        let (passing, everywhere) = (self.variables_from(&self.nothing()), self.everywhere());
        self.hoist(walk);
        self.for_each_square(&everywhere, |this, spot, _| {
            let ends = this.walk_to_words(walk, &this.at(spot));
            let count = this.count(&ends);
            let [least, beyond] = [least, most + 1].map(|bound| this.b.constant(bound as u64));
            let bounds = [this.b.compare(Compare::AtLeast, count, least), this.b.compare(Compare::Less, count, beyond)];
            let fits = this.b.and(bounds[0], bounds[1]);
            let (so_far, own) = (this.read_plane(&passing), this.only_if(fits, &spot.words));
            let all = this.or(&so_far, &own);
            this.b.assign_all(&passing, &all);
        });
        self.read_plane(&passing)
    }

    /// How many of the planes have each square, from the lowest digit, by carry-save addition.
    fn add_up(&mut self, mut column: Vec<Words>) -> Vec<Words> {
        let mut digits = Vec::new();
        column.retain(|plane| *plane != self.nothing());
        while let Some(mut sum) = column.pop() {
            let mut carries = Vec::new();
            while let Some(a) = column.pop() {
                let b = column.pop().unwrap_or_else(|| self.nothing());
                let (both, one) = (self.and(&a, &b), self.xor(&a, &b));
                let with_sum = self.and(&one, &sum);
                carries.push(self.or(&both, &with_sum));
                sum = self.xor(&one, &sum);
            }
            digits.push(sum);
            column = carries;
        }
        digits
    }

    fn xor(&mut self, a: &[Node], b: &[Node]) -> Words {
        a.iter().zip(b).map(|(&a, &b)| self.b.binary(Binary::Xor, a, b)).collect()
    }

    fn at_least(&mut self, digits: &[Words], bound: usize) -> Words {
        if bound >> digits.len() != 0 {
            return self.nothing();
        }
        let everywhere = self.everywhere();
        digits.iter().enumerate().fold(everywhere, |lower, (place, digit)| match bound >> place & 1 {
            1 => self.and(digit, &lower),
            _ => self.or(digit, &lower),
        })
    }
}
