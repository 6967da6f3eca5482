//! Literals, and the clauses that they make up.

use super::Predicate;

/// The square that the step leaves. A drop has none, and no literal about it holds.
pub const FROM: u8 = 0;
pub const TO: u8 = 1;
/// The first of a clause's own variables.
pub const OWN: u8 = 2;

/// A set of variables, one to a bit.
pub type Variables = u32;
pub const GIVEN: Variables = 1 << FROM | 1 << TO;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Literal {
    pub is_negated: bool,
    pub predicate: Predicate,
    pub is_after: bool,
    /// Those past the predicate's count are zero.
    slots: [u8; 3],
    /// A number, or the index of a region or of a move's name.
    pub argument: u32,
}

impl Literal {
    pub fn new(predicate: Predicate, squares: &[u8], is_after: bool) -> Literal {
        let mut slots = [0; 3];
        slots[..squares.len()].copy_from_slice(squares);
        if predicate.is_symmetric() {
            slots[..2].sort_unstable();
        }
        Literal { is_negated: false, predicate, is_after, slots, argument: 0 }
    }

    pub fn with(self, argument: u32) -> Literal {
        Literal { argument, ..self }
    }

    pub fn negated(self) -> Literal {
        Literal { is_negated: !self.is_negated, ..self }
    }

    pub fn squares(&self) -> &[u8] {
        &self.slots[..self.predicate.signature().squares]
    }

    #[inline]
    pub fn slots(&self) -> [u8; 3] {
        self.slots
    }

    pub fn variables(&self) -> Variables {
        self.squares().iter().fold(0, |all, square| all | 1 << square)
    }

    pub fn renamed(self, rename: impl Fn(u8) -> u8) -> Literal {
        let squares: Vec<_> = self.squares().iter().map(|&square| rename(square)).collect();
        Literal { slots: Literal::new(self.predicate, &squares, false).slots, ..self }
    }
}

pub fn variables(literals: &[Literal]) -> Variables {
    literals.iter().fold(0, |all, literal| all | literal.variables())
}

/// One more than the highest variable, and at least [`OWN`].
pub fn next_variable(literals: &[Literal]) -> u8 {
    (Variables::BITS - (variables(literals) | GIVEN).leading_zeros()) as u8
}

/// Holds of a step if some squares make all the literals hold, and then none make all of an `absent` list hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clause {
    pub literals: Vec<Literal>,
    pub absent: Vec<Vec<Literal>>,
}

impl Clause {
    pub fn of(literals: Vec<Literal>) -> Clause {
        Clause { literals, absent: Vec::new() }
    }

    /// Adds the denial of some literals, which is a plain negation if it is one literal with no variable of its own.
    pub fn deny(&mut self, list: Vec<Literal>) {
        match list[..] {
            [only] if only.variables() & !(variables(&self.literals) | GIVEN) == 0 => {
                self.literals.push(only.negated())
            }
            _ => self.absent.push(list),
        }
    }

    /// Adds some literals or their denial, with variables that the clause does not use yet.
    pub fn join(&mut self, literals: &[Literal], is_wanted: bool) {
        let shift = next_variable(&self.every_literal().copied().collect::<Vec<_>>()) - OWN;
        let fresh = literals.iter().map(|literal| literal.renamed(|at| if at < OWN { at } else { at + shift }));
        if is_wanted { self.literals.extend(fresh) } else { self.deny(fresh.collect()) }
    }

    pub fn every_literal(&self) -> impl Iterator<Item = &Literal> {
        self.literals.iter().chain(self.absent.iter().flatten())
    }
}

/// The one spelling of all those that differ by the order of the literals and the names of the variables.
pub fn canonical(literals: &[Literal]) -> Vec<Literal> {
    let used = variables(literals);
    let own: Vec<u8> = (OWN..next_variable(literals)).filter(|variable| used >> variable & 1 == 1).collect();
    let spelling = |order: Vec<u8>| {
        let rename = |at: u8| order.iter().position(|&own| own == at).map_or(at, |place| OWN + place as u8);
        let mut renamed: Vec<_> = literals.iter().map(|literal| literal.renamed(rename)).collect();
        renamed.sort_unstable();
        renamed
    };
    arrangements(&own, own.len()).into_iter().map(spelling).min().unwrap_or_default()
}

/// Every list of so many different items.
pub fn arrangements(items: &[u8], length: usize) -> Vec<Vec<u8>> {
    (0..length).fold(vec![Vec::new()], |lists, _| {
        let longer = |list: &Vec<u8>| {
            let unused = items.iter().filter(|item| !list.contains(item));
            unused.map(|&item| [&list[..], &[item]].concat()).collect::<Vec<_>>()
        };
        lists.iter().flat_map(longer).collect()
    })
}
