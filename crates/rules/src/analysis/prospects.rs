//! Bounds on the value of an expression over every position that a game can reach.

use crate::{Board, Cond, Number, Occupants, Path, Piece, Rules, Set, Squares};

/// Where a path leads from some squares, given the squares that pass each test. `None` when `work` runs out.
pub fn spread(
    board: &Board,
    path: &Path,
    from: Squares,
    work: &mut usize,
    passing: &impl Fn(&Set, &mut usize) -> Option<Squares>,
) -> Option<Squares> {
    *work = work.checked_sub(1)?;
    match path {
        Path::Step(offset) => Some(board.shift(from, *offset)),
        Path::Test(set) => Some(from & passing(set, work)?),
        Path::Sequence(parts) => parts.iter().try_fold(from, |here, part| spread(board, part, here, work, passing)),
        Path::Choice(parts) => {
            parts.iter().try_fold(Squares::NONE, |all, part| Some(all | spread(board, part, from, work, passing)?))
        }
        Path::Repeat(body) => {
            let (mut reached, mut frontier) = (from, from);
            while !frontier.is_empty() {
                frontier = spread(board, body, frontier, work, passing)? - reached;
                reached = reached | frontier;
            }
            Some(reached)
        }
    }
}

/// An over-estimate of what can ever be true. Every method gives `None` when `work` runs out.
#[derive(Clone, PartialEq)]
pub(super) struct Prospects {
    /// For each thing that a square can hold, the squares that ever might.
    pub squares: Vec<(Option<Piece>, Squares)>,
    pub marks: Vec<Squares>,
    pub has_walls: bool,
    pub changing_counters: Vec<bool>,
    /// The pieces whose number might rise, and those whose number might fall.
    pub created: Occupants,
    pub destroyed: Occupants,
}

impl Prospects {
    pub fn at_start(rules: &Rules) -> Prospects {
        let occupied: Squares = rules.start.iter().map(|&(square, _)| square).collect();
        let starts = |piece| rules.start.iter().filter(|start| start.1 == piece).map(|start| start.0).collect();
        let pieces = rules.pieces().map(|piece| (Some(piece), starts(piece)));
        Prospects {
            squares: pieces.chain([(None, rules.board.squares - occupied)]).collect(),
            marks: rules.marks.iter().map(|mark| mark.start).collect(),
            has_walls: false,
            changing_counters: vec![false; rules.counters.len()],
            created: Occupants::NONE,
            destroyed: Occupants::NONE,
        }
    }

    pub fn holding(&self, occupants: Occupants) -> Squares {
        let held = self.squares.iter().filter(|(occupant, _)| occupants.contains(*occupant));
        held.fold(Squares::NONE, |all, &(_, squares)| all | squares)
    }

    pub fn reach(&self, rules: &Rules, path: &Path, from: Squares, work: &mut usize) -> Option<Squares> {
        spread(&rules.board, path, from, work, &|test, work| self.set(rules, test, true, work))
    }

    /// The squares that may be in the set at some time, or with `ever` false those that always are.
    pub fn set(&self, rules: &Rules, set: &Set, ever: bool, work: &mut usize) -> Option<Squares> {
        *work = work.checked_sub(1 + self.squares.len() / 8)?;
        let all = rules.board.squares;
        Some(match set {
            Set::Fixed(squares) => **squares & all,
            Set::Holding(occupants) if ever => self.holding(*occupants),
            Set::Holding(occupants) => all - self.holding(!*occupants),
            Set::Not(inner) => all - self.set(rules, inner, !ever, work)?,
            Set::And(a, b) => self.set(rules, a, ever, work)? & self.set(rules, b, ever, work)?,
            Set::Or(a, b) => self.set(rules, a, ever, work)? | self.set(rules, b, ever, work)?,
            Set::Reach(start, path) => {
                let from = self.set(rules, start, ever, work)?;
                spread(&rules.board, path, from, work, &|test, work| self.set(rules, test, ever, work))?
            }
            _ if !ever => Squares::NONE,
            Set::If(cond, yes, no) => {
                let mut branch = |value, set| match self.can_be(rules, cond, value, work)? {
                    true => self.set(rules, set, true, work),
                    false => Some(Squares::NONE),
                };
                branch(true, yes)? | branch(false, no)?
            }
            Set::Marked(mark) => self.marks[*mark],
            Set::Walled(_) if !self.has_walls => Squares::NONE,
            Set::Walled(_) | Set::Origin | Set::Target | Set::Passed | Set::Along(..) | Set::Answer(_) => all,
        })
    }

    /// Whether the condition might ever have this value.
    pub fn can_be(&self, rules: &Rules, cond: &Cond, value: bool, work: &mut usize) -> Option<bool> {
        *work = work.checked_sub(1)?;
        Some(match cond {
            Cond::Fixed(fixed) => *fixed == value,
            Cond::Stuck(_) => true,
            Cond::Not(inner) => self.can_be(rules, inner, !value, work)?,
            Cond::And(a, b) | Cond::Or(a, b) => {
                let (a, b) = (self.can_be(rules, a, value, work)?, self.can_be(rules, b, value, work)?);
                if matches!(cond, Cond::And(..)) == value { a && b } else { a || b }
            }
            Cond::Any(set) => {
                let [least, most] = self.count(rules, set, work)?;
                if value { most > 0 } else { least == 0 }
            }
            Cond::Less(a, b) | Cond::Equal(a, b) => {
                let (a, b) = (self.number(rules, a, work)?, self.number(rules, b, work)?);
                match (cond, value) {
                    (Cond::Less(..), true) => a[0] < b[1],
                    (Cond::Less(..), false) => a[1] >= b[0],
                    (_, true) => a[0] <= b[1] && b[0] <= a[1],
                    (_, false) => a[0] != b[1] || b[0] != a[1],
                }
            }
        })
    }

    fn count(&self, rules: &Rules, set: &Set, work: &mut usize) -> Option<[i64; 2]> {
        let mut bounds = [self.set(rules, set, false, work)?.len(), self.set(rules, set, true, work)?.len()];
        let pieces = super::possible_occupants(set);
        let at_start = |among: Occupants| rules.start.iter().filter(|start| among.contains(Some(start.1))).count();
        if !pieces.meets(Occupants::EMPTY | self.created) {
            bounds[1] = bounds[1].min(at_start(pieces));
        }
        if matches!(set, Set::Holding(_)) {
            bounds[0] = bounds[0].max(at_start(pieces & !self.destroyed));
        }
        Some(bounds.map(|bound| bound as i64))
    }

    /// The least and the most that a number can be.
    fn number(&self, rules: &Rules, number: &Number, work: &mut usize) -> Option<[i64; 2]> {
        const UNKNOWN: [i64; 2] = [i64::MIN, i64::MAX];
        Some(match number {
            Number::Fixed(value) => [*value; 2],
            Number::Count(set) => self.count(rules, set, work)?,
            Number::OnCells(_, number, _) => {
                [0, i64::from(rules.numbers[*number].most) * rules.board.squares.len() as i64]
            }
            Number::Counter(counter) if self.changing_counters[*counter] => UNKNOWN,
            Number::Counter(counter) => [rules.counters[*counter].start; 2],
            Number::Ply | Number::History(_) => [0, rules.ply_limit.into()],
            Number::Sum(a, b) | Number::Product(a, b) | Number::If(_, a, b) => {
                let (a, b) = (self.number(rules, a, work)?, self.number(rules, b, work)?);
                let corners = [(a[0], b[0]), (a[0], b[1]), (a[1], b[0]), (a[1], b[1])];
                let extremes = match number {
                    Number::Sum(..) => corners.map(|(a, b)| a.checked_add(b)),
                    Number::Product(..) => corners.map(|(a, b)| a.checked_mul(b)),
                    _ => [a[0], a[1], b[0], b[1]].map(Some),
                };
                let widen = |[low, high]: [i64; 2], value: Option<i64>| value.map(|v| [low.min(v), high.max(v)]);
                extremes.into_iter().try_fold([i64::MAX, i64::MIN], widen).unwrap_or(UNKNOWN)
            }
        })
    }
}
