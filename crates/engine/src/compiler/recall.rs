//! Reading and extending the history. The table's format is in [`crate::history`].

use super::Lowering;
use super::expressions::Inputs;
use super::state::State;
use crate::history::{ENTRIES, HEADS, LEN, SLOT_BITS, STATE};
use crate::layout::TURN;
use crate::program::{ANY_BITS, Binary, Compare, Node, Region};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Cond, Recall};

/// Which entries the present position is compared with.
#[derive(Clone, Copy)]
pub(super) enum Past {
    /// All of them, as if this player were to move.
    All(Node),
    /// All but the newest, which is the present position.
    BeforeNewest,
}

/// The condition with each question about tracked pieces answered so as to give it this value, if any answer could.
pub(super) fn without_tracking(cond: &Cond, value: bool) -> Cond {
    match cond {
        _ if !Term::Cond(cond).reads_tracked() => cond.clone(),
        Cond::Not(inner) => without_tracking(inner, !value).negated(),
        Cond::And(a, b) => without_tracking(a, value).and(without_tracking(b, value)),
        Cond::Or(a, b) => without_tracking(a, value).or(without_tracking(b, value)),
        _ => Cond::Fixed(value),
    }
}

impl Lowering<'_> {
    fn stamp(&mut self, state: &State, to_move: Node) -> Node {
        let identity = &self.layout.identity;
        let mut hash = Node::ZERO;
        for place in (0..identity.len()).step_by(2) {
            let [a, b] = [place, place + 1].map(|place| {
                self.b.with_constant(
                    Binary::Xor,
                    identity.get(place).map_or(Node::ZERO, |&word| state[word]),
                    self.layout.salts[place],
                )
            });
            let (low, high) = (self.b.binary(Binary::Multiply, a, b), self.b.binary(Binary::MultiplyHigh, a, b));
            let folded = self.b.binary(Binary::Xor, low, high);
            hash = self.b.add(hash, folded);
        }
        let even = self.b.mask(hash, !1);
        self.b.or(even, to_move)
    }

    fn slot(&mut self, stamp: Node) -> Node {
        self.b.shift(stamp, SLOT_BITS as i32 - 64)
    }

    /// How far from the first entry another lies.
    fn entry_index(&mut self, number: Node) -> Node {
        match self.layout.remembered {
            0 => self.b.add(number, number),
            words => self.b.with_constant(Binary::Multiply, number, (STATE + words) as u64),
        }
    }

    /// An entry's stamp and link.
    fn entry(&mut self, number: Node) -> [Node; 2] {
        let index = self.entry_index(number);
        [0, 1].map(|word| self.b.load(Region::History, index, ENTRIES + word, ANY_BITS))
    }

    /// Given whether its fleeting marks change no step, adds a position to the history.
    pub(super) fn write_remember(&mut self) {
        let (state, is_idle) = (self.load_state(), self.b.argument(0));
        let mut stamped = state.clone();
        for &word in &self.layout.fleeting {
            stamped[word] = self.b.select(is_idle, Node::ZERO, state[word]);
        }
        self.remember_as(&state, &stamped);
        self.b.return_value(Node::ZERO);
    }

    pub(super) fn remember(&mut self, state: &State) {
        self.remember_as(state, state);
    }

    fn remember_as(&mut self, state: &State, stamped: &State) {
        let (stamp, len) = (self.stamp(stamped, state[TURN]), self.b.load(Region::History, Node::ZERO, LEN, ANY_BITS));
        let (slot, number) = (self.slot(stamp), self.b.add(len, Node::ONE));
        let (older, index) = (self.b.load(Region::History, slot, HEADS, ANY_BITS), self.entry_index(number));
        self.b.store(Region::History, index, ENTRIES, stamp);
        self.b.store(Region::History, index, ENTRIES + 1, older);
        for (word, &value) in state[..self.layout.remembered].iter().enumerate() {
            self.b.store(Region::History, index, ENTRIES + STATE + word, value);
        }
        self.b.store(Region::History, slot, HEADS, number);
        self.b.store(Region::History, Node::ZERO, LEN, number);
    }

    pub(super) fn recall(&mut self, question: Recall, inputs: &Inputs) -> Node {
        if let Recall::Throughout(index) = question {
            return self.b.load(Region::Scratch, Node::ZERO, index, ANY_BITS);
        }
        let len = self.b.load(Region::History, Node::ZERO, LEN, ANY_BITS);
        let ([stamp, newest], present) = match inputs.past {
            Past::BeforeNewest => (self.entry(len), len),
            Past::All(to_move) => {
                let stamp = self.stamp(&inputs.state, to_move);
                let slot = self.slot(stamp);
                ([stamp, self.b.load(Region::History, slot, HEADS, ANY_BITS)], self.b.add(len, Node::ONE))
            }
        };
        let (answer, cursor, done) = (self.b.variable_from(Node::ZERO), self.b.variable_from(newest), self.b.label());
        let again = self.b.begin_loop();
        let (number, so_far) = (self.b.read(cursor, ANY_BITS), self.b.read(answer, ANY_BITS));
        self.b.jump_unless(number, done);
        let [earlier, older] = self.entry(number);
        let difference = self.b.binary(Binary::Xor, earlier, stamp);
        let difference = self.b.shift(difference, -i32::from(question == Recall::BoardRepetitions));
        let is_same = self.b.compare(Compare::Equal, difference, Node::ZERO);
        let updated = if question == Recall::Cycle {
            let distance = self.b.binary(Binary::Subtract, present, number);
            self.b.select(is_same, distance, so_far)
        } else {
            self.b.add(so_far, is_same)
        };
        self.b.assign_all(&[answer, cursor], &[updated, older]);
        self.b.jump_back(again);
        self.b.place(done);
        self.b.read(answer, ANY_BITS)
    }
}
