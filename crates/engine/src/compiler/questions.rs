//! Questions that count. A number for every square at once is kept as binary digits, one plane each.

use super::Lowering;
use super::bits::{Bits, Words};
use super::expressions::Inputs;
use super::numbers::Digits;
use super::walk::Walk;
use crate::program::Node;
use boardwright_rules::{Measure, Offset, Path, Question, Set};
use std::collections::BTreeMap;

impl Lowering<'_> {
    pub(super) fn answer(&mut self, question: &Question, inputs: &Inputs) -> Words {
        match question {
            Question::Ends { path, least, most } => {
                let digits = self.count_ends(path, inputs);
                let [enough, too_many] = [*least, most + 1].map(|bound| self.at_least(&digits, bound));
                self.without(&enough, &too_many)
            }
            Question::Compare { measure, relation, other, plus } => {
                let [own, other] = [Some(measure), other.as_ref()].map(|measure| match measure {
                    Some(Measure::Held(number)) => self.digits(&inputs.state, *number),
                    Some(Measure::Ends(path)) => self.count_ends(path, inputs),
                    None => Vec::new(),
                });
                let plus = self.number(plus, inputs);
                self.compare_digits(&own, *relation, &other, plus)
            }
            Question::Buried { depth, occupants } => {
                let layout = self.layout;
                let planes = layout.stacks.iter().flat_map(|stacks| stacks.among(*occupants));
                self.union_of(&inputs.state, planes.map(|index| layout.buried[depth - 1][index]))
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

    fn count_ends(&mut self, path: &Path, inputs: &Inputs) -> Digits {
        let (walk, everywhere) = (self.prepare(path, inputs), self.everywhere());
        if walk.all(&mut |part| !part.is_flood()) {
            // Walking back from everywhere gives, for each displacement, the squares that have an end there.
            let origins = self.spread(&walk.reversed(), BTreeMap::from([(Offset::ZERO, everywhere)]));
            return self.add_up(origins.into_values().collect());
        }
        let places = self.rules.board.squares.len().ilog2() as usize + 1;
        let digits = Vec::from_iter((0..places).map(|_| self.variables_from(&self.nothing())));
        self.hoist(&walk);
        self.for_each_square(&everywhere, |this, spot, _| {
            let ends = this.walk_to_words(&walk, &this.at(spot));
            let count = this.count(&ends);
            for (variables, own) in digits.iter().zip(this.broadcast(count, &spot.words, places)) {
                let so_far = this.read_plane(variables);
                let all = this.or(&so_far, &own);
                this.b.assign_all(variables, &all);
            }
        });
        digits.iter().map(|variables| self.read_plane(variables)).collect()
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

    pub(super) fn at_least(&mut self, digits: &[Words], bound: usize) -> Words {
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
