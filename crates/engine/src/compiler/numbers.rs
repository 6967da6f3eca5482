//! Numbers on cells. Each binary digit is a plane, so one operation serves the whole board.

use super::Lowering;
use super::bits::{Spot, Words};
use super::expressions::Inputs;
use super::state::State;
use crate::program::{Compare, Node};
use boardwright_rules::{Cond, Number, Relation, Set, Square, Squares, Summary};

/// A number for every square, from the lowest digit.
pub(super) type Digits = Vec<Words>;

impl Lowering<'_> {
    pub(super) fn digits(&self, state: &State, number: usize) -> Digits {
        self.layout.numbers[number].iter().map(|&plane| self.plane(state, plane)).collect()
    }

    fn set_digits(&self, state: &mut State, number: usize, digits: &[Words]) {
        self.layout.numbers[number].iter().zip(digits).for_each(|(&plane, words)| self.set_plane(state, plane, words));
    }

    /// The lowest digits of one number on some squares, and zero on the others.
    pub(super) fn broadcast(&mut self, value: Node, squares: &[Node], count: usize) -> Digits {
        let digit = |place: usize| {
            let bit = self.b.mask(value, 1 << place);
            self.only_if(bit, squares)
        };
        (0..count).map(digit).collect()
    }

    /// The sum has as many digits as `a`, and wraps. One more is added on the squares of `carry`.
    fn add_digits(&mut self, a: &[Words], b: &[Words], mut carry: Words) -> Digits {
        let digit = |(place, a): (usize, &Words)| {
            let b = b.get(place).cloned().unwrap_or_else(|| self.nothing());
            let (both, one) = (self.and(a, &b), self.xor(a, &b));
            let (sum, carried) = (self.xor(&one, &carry), self.and(&one, &carry));
            carry = self.or(&both, &carried);
            sum
        };
        a.iter().enumerate().map(digit).collect()
    }

    pub(super) fn set_number(&mut self, state: &mut State, number: usize, squares: &[Node], value: Node, adds: bool) {
        let old = self.digits(state, number);
        let given = self.broadcast(value, squares, old.len());
        let replaced = |this: &mut Self, old: &Words, given: &Words| {
            let kept = this.without(old, squares);
            this.or(&kept, given)
        };
        let new = match adds {
            true => self.add_digits(&old, &given, self.nothing()),
            false => old.iter().zip(&given).map(|(old, given)| replaced(self, old, given)).collect(),
        };
        self.set_digits(state, number, &new);
    }

    pub(super) fn summary(&mut self, summary: Summary, digits: &[Words], squares: &[Node]) -> Node {
        let (mut left, mut parts) = (squares.to_vec(), Vec::new());
        for (place, digit) in digits.iter().enumerate().rev() {
            let with = self.and(&left, digit);
            let part = if summary == Summary::Total {
                self.count(&with)
            } else {
                // The squares that are still in the running are those with the better digit, if any has it.
                let better = if summary == Summary::Highest { with } else { self.without(&left, digit) };
                let any = self.any(&better);
                left = self.select(any, &better, &left);
                let has_digit = self.meet(&left, digit);
                self.b.is_nonzero(has_digit)
            };
            parts.push(self.b.shift(part, place as i32));
        }
        // Added in pairs, they wait less on one another.
        while parts.len() > 1 {
            parts =
                parts.chunks(2).map(|pair| self.b.add(pair[0], pair.get(1).copied().unwrap_or(Node::ZERO))).collect();
        }
        parts.pop().unwrap_or(Node::ZERO)
    }

    /// A comparison that needs no adding up: of any total with zero, or of one square's number with a constant.
    pub(super) fn total_against_constant(&mut self, cond: &Cond, inputs: &Inputs) -> Option<Node> {
        use Number::{Fixed, OnCells};
        let (number, set, relation, bound, is_negated) = match cond {
            Cond::Equal(OnCells(Summary::Total, number, set), Fixed(0)) => (number, set, Relation::Greater, 0, true),
            Cond::Less(Fixed(0), OnCells(Summary::Total, number, set)) => (number, set, Relation::Greater, 0, false),
            Cond::Equal(OnCells(_, number, set), Fixed(bound @ 1..)) if matches!(**set, Set::Origin | Set::Target) => {
                (number, set, Relation::Equal, *bound, false)
            }
            _ => return None,
        };
        let (squares, digits, bound) =
            (self.set(set, inputs), self.digits(&inputs.state, *number), self.b.constant(bound as u64));
        let holding = self.compare_digits(&digits, relation, &[], bound);
        let met = self.meet(&holding, &squares);
        Some(if is_negated { self.b.equals(met, 0) } else { self.b.is_nonzero(met) })
    }

    /// The squares where `a` stands so to `b` plus a number.
    pub(super) fn compare_digits(&mut self, a: &[Words], relation: Relation, b: &[Words], plus: Node) -> Words {
        let (everywhere, width) = (self.everywhere(), a.len().max(b.len()));
        let [at_least, above] = match self.b.value(plus).filter(|_| b.is_empty()) {
            Some(bound) => {
                [0, 1].map(|more| self.at_least(a, (bound as i64).saturating_add(more).clamp(0, 1 << width) as usize))
            }
            None => {
                // Beyond these the answer no longer changes, and the sum fits with a digit for its sign.
                let (plus, digits) = (self.clamped(plus, 1 << width), width + 2);
                let given = self.broadcast(plus, &everywhere, digits);
                let bound = self.add_digits(&given, b, self.nothing());
                let (mut at_least, mut above) = (everywhere, self.nothing());
                for (place, bound) in bound[..digits - 1].iter().enumerate() {
                    let own = a.get(place).cloned().unwrap_or_else(|| self.nothing());
                    let differs = self.xor(&own, bound);
                    at_least = self.blend(&differs, &own, &at_least);
                    above = self.blend(&differs, &own, &above);
                }
                [at_least, above].map(|squares| self.or(&squares, &bound[digits - 1]))
            }
        };
        match relation {
            Relation::Less => self.complement(&at_least),
            Relation::AtMost => self.complement(&above),
            Relation::Equal => self.without(&at_least, &above),
            Relation::AtLeast => at_least,
            Relation::Greater => above,
        }
    }

    fn clamped(&mut self, value: Node, most: u64) -> Node {
        let [low, high] = [most.wrapping_neg(), most].map(|end| self.b.constant(end));
        let [is_low, is_high] = [self.b.compare(Compare::Less, value, low), self.b.compare(Compare::Less, high, value)];
        let raised = self.b.select(is_low, low, value);
        self.b.select(is_high, high, raised)
    }

    pub(super) fn gather(&mut self, inputs: &mut Inputs, number: usize, from: &Set, into: Square) {
        // It is long work, and a condition on it seldom holds.
        let (cond, from) = match from {
            Set::If(cond, yes, no) if **no == Set::NOTHING => (&**cond, &**yes),
            _ => (&Cond::ALWAYS, from),
        };
        let old = self.digits(&inputs.state, number).concat();
        let new = self.replaced_if(cond, inputs, &old, |this| {
            let (mut state, from, into) = (inputs.state.clone(), this.set(from, inputs), this.fixed(into.into()));
            let (from, digits) = (this.or(&from, &into), this.digits(&state, number));
            let total = this.summary(Summary::Total, &digits, &from);
            this.set_number(&mut state, number, &from, Node::ZERO, false);
            this.set_number(&mut state, number, &into, total, false);
            this.digits(&state, number).concat()
        });
        let digits = Vec::from_iter(new.chunks(self.layout.grid.words).map(<[Node]>::to_vec));
        self.set_digits(&mut inputs.state, number, &digits);
    }

    /// Adds the whole laps to every square and the rest to a stretch from a table, at once. Gives the last seed's square.
    pub(super) fn sow(
        &mut self,
        state: &mut State,
        number: usize,
        pit: &Spot,
        track: &[Square],
        skips_pit: bool,
    ) -> Spot {
        let (grid, lap, digits) = (&self.layout.grid, track.len() - usize::from(skips_pit), self.digits(state, number));
        let (seeds, counts) = (self.summary(Summary::Total, &digits, &pit.words), 0..1_u64 << digits.len());
        let laps = self.look_up(seeds, counts.clone().map(|seeds| seeds / lap as u64).collect());
        let rest = self.look_up(seeds, counts.map(|seeds| seeds % lap as u64).collect());
        let first_row =
            |square: &Option<Square>| (lap * track.iter().position(|&at| Some(at) == *square).unwrap_or(0)) as u64;
        let first_row = self.look_up(pit.index, grid.squares.iter().map(first_row).collect());
        let row = self.b.add(first_row, rest);
        let rows = || (0..track.len()).flat_map(|start| (0..lap).map(move |rest| (start, rest)));
        let at = |place: usize| track[place % track.len()];
        let stretches =
            Vec::from_iter(rows().map(|(start, rest)| grid.pack((1..=rest).map(|far| at(start + far)).collect())));
        let last = |(start, rest): (usize, usize)| at(start + if rest == 0 { lap } else { rest });
        let [ends, stretch] =
            [Vec::from_iter(rows().map(|row| grid.pack(last(row).into()))), stretches].map(|planes| {
                Vec::from_iter(
                    (0..grid.words).map(|word| self.look_up(row, planes.iter().map(|plane| plane[word]).collect())),
                )
            });
        let index = self.look_up(row, rows().map(|row| grid.index(last(row)) as u64).collect());

        let whole = self.fixed(Squares::from_iter(track.iter().copied()));
        let whole = if skips_pit { self.without(&whole, &pit.words) } else { whole };
        let emptied = Vec::from_iter(digits.iter().map(|digit| self.without(digit, &pit.words)));
        let laps = self.broadcast(laps, &whole, digits.len());
        let sown = self.add_digits(&emptied, &laps, stretch);
        self.set_digits(state, number, &sown);
        Spot { index: self.b.select(seeds, index, pit.index), words: self.select(seeds, &ends, &pit.words) }
    }
}
