//! Sets, conditions and numbers. What is cheap is computed without branches, and what is costly only when needed.

use super::Lowering;
use super::bits::{Bits, Spot, Words};
use super::recall::Past;
use super::state::State;
use crate::layout::{PLY, TURN};
use crate::program::{Binary, Compare, Label, Node};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Cond, Number, Path, Set};

/// A term larger than this is worth a branch to skip.
const CHEAP_SIZE: usize = 16;

/// A position, and all else that an expression can ask about.
#[derive(Clone)]
pub(super) struct Inputs {
    pub state: State,
    pub origin: Spot,
    pub target: Spot,
    pub passed: Words,
    pub past: Past,
    /// 1 if the player to move is supposed to have no step.
    pub stuck: Node,
}

pub(super) fn is_costly(term: Term) -> bool {
    let mut size = 0;
    term.any(|part| {
        size += 1;
        size > CHEAP_SIZE
            || matches!(part, Term::Path(Path::Repeat(_)) | Term::Number(Number::History(_)))
            || matches!(part, Term::Set(Set::Answer(question)) if !question.is_about_cell())
    })
}

impl Lowering<'_> {
    pub(super) fn inputs(&mut self, state: State) -> Inputs {
        let (origin, target) = (self.nowhere(), self.nowhere());
        Inputs { state, origin, target, passed: self.nothing(), past: Past::BeforeNewest, stuck: Node::ZERO }
    }

    pub(super) fn set(&mut self, set: &Set, inputs: &Inputs) -> Words {
        let bits = self.bits(set, inputs);
        self.words(&bits)
    }

    pub(super) fn bits(&mut self, set: &Set, inputs: &Inputs) -> Bits {
        self.spent += 1;
        let state = &inputs.state;
        Bits::Words(match set {
            _ if self.is_too_large() => self.nothing(),
            Set::Origin => return self.at(&inputs.origin),
            Set::Target => return self.at(&inputs.target),
            Set::Reach(start, path) => {
                let (start, walk) = (self.bits(start, inputs), self.prepare(path, inputs));
                return self.walk(&walk, &start);
            }
            Set::Along(start, path) => {
                let (start, walk) = (self.bits(start, inputs), self.prepare(path, inputs));
                let anywhere = Bits::Words(self.everywhere());
                self.passed(&walk, &start, &anywhere)
            }
            Set::Fixed(squares) => self.fixed(**squares),
            Set::Holding(occupants) => self.holding(state, *occupants),
            Set::Marked(mark) => self.plane(state, self.layout.marks[*mark]),
            Set::Walled(side) => {
                self.layout.walls.map_or(self.nothing(), |walls| self.plane(state, walls[*side as usize]))
            }
            Set::Answer(question) => self.answer(question, inputs),
            Set::Passed => inputs.passed.clone(),
            Set::Not(inner) => {
                let inner = self.set(inner, inputs);
                self.complement(&inner)
            }
            Set::And(a, b) | Set::Or(a, b) => {
                let (a, b) = (self.set(a, inputs), self.set(b, inputs));
                if matches!(set, Set::And(..)) { self.and(&a, &b) } else { self.or(&a, &b) }
            }
            Set::If(cond, yes, no) if is_costly(Term::Set(yes)) => {
                let no = self.set(no, inputs);
                self.replaced_if(cond, inputs, &no, |this| this.set(yes, inputs))
            }
            Set::If(cond, yes, no) => {
                let (test, yes, no) = (self.truth(cond, inputs), self.set(yes, inputs), self.set(no, inputs));
                self.select(test, &yes, &no)
            }
        })
    }

    /// A plane, or another that is worked out only if the condition holds.
    pub(super) fn replaced_if(
        &mut self,
        cond: &Cond,
        inputs: &Inputs,
        plane: &[Node],
        other: impl FnOnce(&mut Self) -> Words,
    ) -> Words {
        let (variables, skip) = (self.variables_from(plane), self.b.label());
        self.jump_when(cond, false, skip, inputs);
        let other = other(self);
        self.b.assign_all(&variables, &other);
        self.b.place(skip);
        let possible: Vec<_> =
            plane.iter().zip(&other).map(|(&a, &b)| self.b.possible(a) | self.b.possible(b)).collect();
        variables.into_iter().zip(possible).map(|(variable, possible)| self.b.read(variable, possible)).collect()
    }

    /// Jumps if the condition has this value, and otherwise goes on.
    pub(super) fn jump_when(&mut self, cond: &Cond, value: bool, label: Label, inputs: &Inputs) {
        match cond {
            Cond::Not(inner) => self.jump_when(inner, !value, label, inputs),
            // Looking ahead costs most of all, so it is put off.
            Cond::And(a, b) | Cond::Or(a, b) if self.looks_ahead(cond, inputs) => {
                let [first, last] = if Term::Cond(a).asks_stuck() { [b, a] } else { [a, b] };
                let (deciding, decided) = (matches!(cond, Cond::Or(..)), self.b.label());
                self.jump_when(first, deciding, if deciding == value { label } else { decided }, inputs);
                self.jump_when(last, value, label, inputs);
                self.b.place(decided);
            }
            // Either part decides.
            Cond::And(a, b) | Cond::Or(a, b) if matches!(cond, Cond::Or(..)) == value => {
                self.jump_when(a, value, label, inputs);
                self.jump_when(b, value, label, inputs);
            }
            Cond::And(a, b) | Cond::Or(a, b) if is_costly(Term::Cond(cond)) => {
                let decided = self.b.label();
                self.jump_when(a, !value, decided, inputs);
                self.jump_when(b, value, label, inputs);
                self.b.place(decided);
            }
            _ => {
                let test = self.truth(cond, inputs);
                if value { self.b.jump_if(test, label) } else { self.b.jump_unless(test, label) }
            }
        }
    }

    /// Whether it is a ban that asks about the next player's moves.
    fn looks_ahead(&self, cond: &Cond, inputs: &Inputs) -> bool {
        self.pools > 1 && matches!(inputs.past, Past::All(_)) && Term::Cond(cond).asks_stuck()
    }

    /// 1 if the condition holds, else 0.
    pub(super) fn truth(&mut self, cond: &Cond, inputs: &Inputs) -> Node {
        match cond {
            Cond::Fixed(value) => self.b.constant((*value).into()),
            Cond::Any(set) => {
                let found = self.has_square(set, inputs);
                self.b.is_nonzero(found)
            }
            _ if let Some(truth) = self.total_against_constant(cond, inputs) => truth,
            Cond::Less(a, b) | Cond::Equal(a, b) => {
                let (a, b) = (self.number(a, inputs), self.number(b, inputs));
                self.b.compare(if matches!(cond, Cond::Less(..)) { Compare::Less } else { Compare::Equal }, a, b)
            }
            Cond::Stuck(player) if let (Past::All(next), false) = (inputs.past, self.is_looking_ahead) => {
                self.will_be_stuck(*player, next, inputs)
            }
            Cond::Stuck(player) => {
                let is_to_move = self.b.equals(inputs.state[TURN], player.index() as u64);
                self.b.and(inputs.stuck, is_to_move)
            }
            Cond::Not(inner) => {
                let inner = self.truth(inner, inputs);
                self.b.is_zero(inner)
            }
            Cond::And(..) | Cond::Or(..) if is_costly(Term::Cond(cond)) => {
                let (holds, fails) = (self.b.variable_from(Node::ZERO), self.b.label());
                self.jump_when(cond, false, fails, inputs);
                self.b.assign(holds, Node::ONE);
                self.b.place(fails);
                self.b.read(holds, 1)
            }
            Cond::And(a, b) | Cond::Or(a, b) => {
                let (a, b) = (self.truth(a, inputs), self.truth(b, inputs));
                if matches!(cond, Cond::And(..)) { self.b.and(a, b) } else { self.b.or(a, b) }
            }
        }
    }

    /// Not zero if the set has a square.
    fn has_square(&mut self, set: &Set, inputs: &Inputs) -> Node {
        if let Some(threat) = self.as_threat(set) {
            return self.is_threatened(&threat, inputs);
        }
        let Set::Reach(start, path) = set else {
            let words = self.set(set, inputs);
            return self.any(&words);
        };
        let (start, walk) = (self.bits(start, inputs), self.prepare(path, inputs));
        self.completes(&walk, &start)
    }

    pub(super) fn number(&mut self, number: &Number, inputs: &Inputs) -> Node {
        match number {
            Number::Fixed(value) => self.b.constant(*value as u64),
            Number::Count(set) => {
                let words = self.set(set, inputs);
                self.count(&words)
            }
            Number::Counter(counter) => inputs.state[self.layout.counters + counter],
            Number::OnCells(summary, number, set) => {
                let squares = self.set(set, inputs);
                self.summary(*summary, &self.digits(&inputs.state, *number), &squares)
            }
            Number::Ply => inputs.state[PLY],
            Number::History(question) => self.recall(*question, inputs),
            Number::Sum(a, b) | Number::Product(a, b) => {
                let (a, b) = (self.number(a, inputs), self.number(b, inputs));
                self.b.binary(if matches!(number, Number::Sum(..)) { Binary::Add } else { Binary::Multiply }, a, b)
            }
            Number::If(cond, yes, no) => {
                let (test, yes, no) = (self.truth(cond, inputs), self.number(yes, inputs), self.number(no, inputs));
                self.b.select(test, yes, no)
            }
        }
    }
}
