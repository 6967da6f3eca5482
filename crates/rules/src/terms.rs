//! The four kinds of expression in the intermediate form. Constructors fold what is constant.

use crate::{Occupants, Offset, Player, Question, Side, Squares, Summary};

/// A set of squares that depends on the position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Set {
    Fixed(Box<Squares>),
    /// The squares that hold one of these. `Holding(Occupants::ALL)` is the whole board.
    Holding(Occupants),
    Marked(usize),
    /// The squares with the marker on this side.
    Walled(Side),
    /// Where the current step began, or where the previous step of this move ended.
    Origin,
    /// Where the current step ends.
    Target,
    /// The squares that the current step's path went through, judged on the position before it.
    Passed,
    Not(Box<Set>),
    And(Box<Set>, Box<Set>),
    Or(Box<Set>, Box<Set>),
    /// Where a path from any of the squares can end.
    Reach(Box<Set>, Box<Path>),
    /// The squares, other than the starting ones, that a complete walk of the path takes a step from.
    Along(Box<Set>, Box<Path>),
    If(Box<Cond>, Box<Set>, Box<Set>),
    /// The squares of which the answer is yes.
    Answer(Box<Question>),
}

/// A regular expression of steps and tests. A step off the board fails.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Path {
    Step(Offset),
    Test(Set),
    /// With no parts, stays where it is.
    Sequence(Vec<Path>),
    /// With no parts, always fails.
    Choice(Vec<Path>),
    /// Any number of times, including none.
    Repeat(Box<Path>),
}

/// Something true or false of a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cond {
    Fixed(bool),
    Any(Set),
    Less(Number, Number),
    Equal(Number, Number),
    /// This player is to move and has no legal move. In a move's ban it looks one ply ahead, where it is itself false.
    Stuck(Player),
    Not(Box<Cond>),
    And(Box<Cond>, Box<Cond>),
    Or(Box<Cond>, Box<Cond>),
}

/// A whole number that depends on the position. [`Ranges`](crate::analysis::Ranges) keeps it within 64 bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Fixed(i64),
    Count(Box<Set>),
    Counter(usize),
    /// Of one of [`Rules::numbers`](crate::Rules::numbers), on some squares.
    OnCells(Summary, usize, Box<Set>),
    /// The number of moves completed.
    Ply,
    History(Recall),
    Sum(Box<Number>, Box<Number>),
    Product(Box<Number>, Box<Number>),
    If(Box<Cond>, Box<Number>, Box<Number>),
}

/// A question about the earlier positions of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Recall {
    /// How many were this one, with the same player to move.
    Repetitions,
    /// How many were this one, whoever was to move.
    BoardRepetitions,
    /// The plies since this one first stood, with the same player to move.
    Cycle,
    /// How many pieces one of [`Rules::tracked`](crate::Rules::tracked) has held since this position first stood.
    Throughout(usize),
}

impl Set {
    pub const NOTHING: Set = Set::Holding(Occupants::NONE);
    pub const EVERYWHERE: Set = Set::Holding(Occupants::ALL);

    pub fn fixed(squares: Squares) -> Set {
        if squares.is_empty() { Set::NOTHING } else { Set::Fixed(Box::new(squares)) }
    }

    pub fn complement(self) -> Set {
        match self {
            Set::Holding(occupants) => Set::Holding(!occupants),
            Set::Not(inner) => *inner,
            other => Set::Not(Box::new(other)),
        }
    }

    pub fn and(self, other: Set) -> Set {
        match (self, other) {
            (Set::Holding(a), Set::Holding(b)) => Set::Holding(a & b),
            (Set::NOTHING, _) | (_, Set::NOTHING) => Set::NOTHING,
            (Set::EVERYWHERE, set) | (set, Set::EVERYWHERE) => set,
            (Set::Fixed(a), Set::Fixed(b)) => Set::fixed(*a & *b),
            (a, b) => Set::And(Box::new(a), Box::new(b)),
        }
    }

    pub fn or(self, other: Set) -> Set {
        match (self, other) {
            (Set::Holding(a), Set::Holding(b)) => Set::Holding(a | b),
            (Set::EVERYWHERE, _) | (_, Set::EVERYWHERE) => Set::EVERYWHERE,
            (Set::NOTHING, set) | (set, Set::NOTHING) => set,
            (Set::Fixed(a), Set::Fixed(b)) => Set::fixed(*a | *b),
            (a, b) => Set::Or(Box::new(a), Box::new(b)),
        }
    }

    pub fn without(self, other: Set) -> Set {
        self.and(other.complement())
    }

    /// Where `path` leads from these squares.
    pub fn reach(self, path: Path) -> Set {
        match (self, path) {
            (Set::NOTHING, _) => Set::NOTHING,
            (_, path) if path == Path::NEVER => Set::NOTHING,
            (set, path) if path == Path::STAY => set,
            (set, Path::Test(test)) => set.and(test),
            (set, path) => Set::Reach(Box::new(set), Box::new(path)),
        }
    }

    /// A union as a shallow tree.
    pub fn union(mut sets: Vec<Set>) -> Set {
        if sets.len() < 2 {
            return sets.pop().unwrap_or(Set::NOTHING);
        }
        let later = sets.split_off(sets.len() / 2);
        Set::union(sets).or(Set::union(later))
    }

    pub fn choose(cond: Cond, yes: Set, no: Set) -> Set {
        match cond {
            Cond::Fixed(true) => yes,
            Cond::Fixed(false) => no,
            cond => Set::If(Box::new(cond), Box::new(yes), Box::new(no)),
        }
    }
}

impl Path {
    pub const STAY: Path = Path::Sequence(Vec::new());
    pub const NEVER: Path = Path::Choice(Vec::new());

    pub fn test(set: Set) -> Path {
        match set {
            Set::NOTHING => Path::NEVER,
            Set::EVERYWHERE => Path::STAY,
            set => Path::Test(set),
        }
    }

    pub fn sequence(parts: impl IntoIterator<Item = Path>) -> Path {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Path::Sequence(inner) if flat.is_empty() => flat = inner,
                Path::Sequence(inner) => flat.extend(inner),
                part if part == Path::NEVER => return part,
                part => flat.push(part),
            }
        }
        if flat.len() == 1 { flat.remove(0) } else { Path::Sequence(flat) }
    }

    pub fn choice(parts: impl IntoIterator<Item = Path>) -> Path {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Path::Choice(inner) => flat.extend(inner),
                part => flat.push(part),
            }
        }
        if flat.len() == 1 { flat.remove(0) } else { Path::Choice(flat) }
    }

    pub fn steps(offsets: impl IntoIterator<Item = Offset>) -> Path {
        Path::choice(offsets.into_iter().map(Path::Step))
    }

    pub fn then(self, next: Path) -> Path {
        Path::sequence([self, next])
    }

    pub fn repeat(self) -> Path {
        match self {
            Path::Repeat(_) => self,
            _ if !self.has_step() => Path::STAY,
            _ => Path::Repeat(Box::new(self)),
        }
    }

    /// The path that leads back from wherever this one leads.
    pub fn reversed(&self) -> Path {
        match self {
            Path::Step(offset) => Path::Step(-*offset),
            Path::Test(_) => self.clone(),
            Path::Sequence(parts) => Path::Sequence(parts.iter().rev().map(Path::reversed).collect()),
            Path::Choice(parts) => Path::Choice(parts.iter().map(Path::reversed).collect()),
            Path::Repeat(body) => Path::Repeat(Box::new(body.reversed())),
        }
    }

    /// The parts of a sequence or choice, or the body of a repeat.
    pub fn parts(&self) -> &[Path] {
        match self {
            Path::Step(_) | Path::Test(_) => &[],
            Path::Sequence(parts) | Path::Choice(parts) => parts,
            Path::Repeat(body) => std::slice::from_ref(body),
        }
    }

    /// Each run of steps and tests that it allows, if it has no repeats and there are no more than `most`.
    pub fn words(&self, most: usize) -> Option<Vec<Vec<&Path>>> {
        let words = match self {
            Path::Step(_) | Path::Test(_) => vec![vec![self]],
            Path::Choice(parts) => parts.iter().map(|part| part.words(most)).collect::<Option<Vec<_>>>()?.concat(),
            Path::Sequence(parts) => parts.iter().try_fold(vec![Vec::new()], |heads: Vec<Vec<&Path>>, part| {
                let tails = part.words(most).filter(|tails| tails.len() * heads.len() <= most)?;
                Some(heads.iter().flat_map(|head| tails.iter().map(move |tail| [&head[..], tail].concat())).collect())
            })?,
            Path::Repeat(_) => return None,
        };
        (words.len() <= most).then_some(words)
    }

    /// Where the path leads, if all its words lead to the same place.
    pub fn displacement(&self) -> Option<Offset> {
        let mut parts = self.parts().iter().map(Path::displacement);
        match self {
            Path::Step(offset) => Some(*offset),
            Path::Test(_) | Path::Sequence(_) => parts.try_fold(Offset::ZERO, |sum, part| Some(sum.plus(part?))),
            Path::Choice(_) => parts.reduce(|first, other| first.filter(|_| first == other))?,
            Path::Repeat(_) => parts.next()?.filter(|&offset| offset == Offset::ZERO),
        }
    }

    pub fn has_step(&self) -> bool {
        matches!(self, Path::Step(_)) || self.parts().iter().any(Path::has_step)
    }
}

impl Cond {
    pub const ALWAYS: Cond = Cond::Fixed(true);
    pub const NEVER: Cond = Cond::Fixed(false);

    pub fn any(set: Set) -> Cond {
        match set {
            Set::NOTHING => Cond::NEVER,
            Set::EVERYWHERE | Set::Fixed(_) => Cond::ALWAYS,
            set => Cond::Any(set),
        }
    }

    pub fn less(a: Number, b: Number) -> Cond {
        match (a, b) {
            (Number::Fixed(a), Number::Fixed(b)) => Cond::Fixed(a < b),
            (Number::Fixed(0), Number::Count(set)) => Cond::any(*set),
            (a, b) => Cond::Less(a, b),
        }
    }

    pub fn equal(a: Number, b: Number) -> Cond {
        match (a, b) {
            (Number::Fixed(a), Number::Fixed(b)) => Cond::Fixed(a == b),
            (Number::Count(set), Number::Fixed(0)) => Cond::any(*set).negated(),
            (a, b) => Cond::Equal(a, b),
        }
    }

    pub fn negated(self) -> Cond {
        match self {
            Cond::Fixed(value) => Cond::Fixed(!value),
            Cond::Not(inner) => *inner,
            other => Cond::Not(Box::new(other)),
        }
    }

    pub fn and(self, other: Cond) -> Cond {
        match (self, other) {
            (Cond::Fixed(false), _) | (_, Cond::Fixed(false)) => Cond::NEVER,
            (Cond::Fixed(true), cond) | (cond, Cond::Fixed(true)) => cond,
            (a, b) => Cond::And(Box::new(a), Box::new(b)),
        }
    }

    pub fn or(self, other: Cond) -> Cond {
        match (self, other) {
            (Cond::Fixed(true), _) | (_, Cond::Fixed(true)) => Cond::ALWAYS,
            (Cond::Fixed(false), cond) | (cond, Cond::Fixed(false)) => cond,
            (a, b) => Cond::Or(Box::new(a), Box::new(b)),
        }
    }
}

impl Number {
    pub fn count(set: Set) -> Number {
        Number::Count(Box::new(set))
    }

    pub fn total(number: usize, set: Set) -> Number {
        Number::OnCells(Summary::Total, number, Box::new(set))
    }

    pub fn plus(self, other: Number) -> Number {
        match (self, other) {
            (Number::Fixed(a), Number::Fixed(b)) => Number::Fixed(a.wrapping_add(b)),
            (a, b) => Number::Sum(Box::new(a), Box::new(b)),
        }
    }

    pub fn minus(self, other: Number) -> Number {
        self.plus(other.times(Number::Fixed(-1)))
    }

    pub fn times(self, other: Number) -> Number {
        match (self, other) {
            (Number::Fixed(a), Number::Fixed(b)) => Number::Fixed(a.wrapping_mul(b)),
            (a, b) => Number::Product(Box::new(a), Box::new(b)),
        }
    }

    pub fn choose(cond: Cond, yes: Number, no: Number) -> Number {
        match cond {
            Cond::Fixed(true) => yes,
            Cond::Fixed(false) => no,
            cond => Number::If(Box::new(cond), Box::new(yes), Box::new(no)),
        }
    }
}
