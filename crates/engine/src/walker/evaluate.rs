//! The meaning of expressions, worked out one square at a time.

use super::recall::Past;
use crate::Step;
use crate::layout::{Layout, PLY};
use boardwright_rules::{Cond, Measure, Number, Path, Player, Question, Rules, Set, Square, Squares, Summary};

/// The step under way, for the words `origin`, `target` and `passed`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Focus {
    pub origin: Option<Square>,
    pub target: Option<Square>,
    pub passed: Squares,
}

/// A position, and all else that an expression can ask about.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) layout: &'a Layout,
    pub(crate) state: &'a [u64],
    pub(crate) focus: Focus,
    pub(crate) past: Option<Past<'a>>,
    /// The player who is to move and has no move.
    pub(crate) stuck: Option<Player>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(rules: &'a Rules, layout: &'a Layout, state: &'a [u64]) -> Self {
        Scene { rules, layout, state, focus: Focus::default(), past: None, stuck: None }
    }

    pub(crate) fn about(self, step: Option<Step>) -> Self {
        let (origin, target) = (step.and_then(Step::origin), step.and_then(Step::target));
        Scene { focus: Focus { origin, target, ..self.focus }, ..self }
    }

    pub fn set(&self, set: &Set) -> Squares {
        self.among(self.rules.board.squares, set)
    }

    /// Those of the candidates that are in the set.
    pub(super) fn among(&self, candidates: Squares, set: &Set) -> Squares {
        let keep = |test: &dyn Fn(Square) -> bool| candidates.iter().filter(|&square| test(square)).collect();
        match set {
            _ if candidates.is_empty() => candidates,
            Set::Fixed(squares) => candidates & **squares,
            Set::Holding(occupants) => keep(&|square| occupants.contains(self.layout.occupant(self.state, square))),
            Set::Marked(mark) => keep(&|square| self.layout.has(self.state, self.layout.marks[*mark], square)),
            Set::Walled(side) => keep(&|square| self.layout.is_walled(self.state, square, *side)),
            Set::Origin => keep(&|square| Some(square) == self.focus.origin),
            Set::Target => keep(&|square| Some(square) == self.focus.target),
            Set::Passed => candidates & self.focus.passed,
            Set::Not(inner) => candidates - self.among(candidates, inner),
            Set::And(a, b) => self.among(self.among(candidates, a), b),
            Set::Or(a, b) => self.among(candidates, a) | self.among(candidates, b),
            Set::Reach(start, path) => candidates & self.walk(path, self.set(start)),
            Set::Along(start, path) => candidates & self.passed(path, self.set(start), self.rules.board.squares),
            Set::If(cond, yes, no) => self.among(candidates, if self.holds(cond) { yes } else { no }),
            Set::Answer(question) => self.answer(candidates, question),
        }
    }

    fn answer(&self, candidates: Squares, question: &Question) -> Squares {
        let keep = |test: &dyn Fn(Square) -> bool| candidates.iter().filter(|&square| test(square)).collect();
        let joined = |members, by: &Path| Path::within(&Set::fixed(members), by.clone());
        match question {
            Question::Ends { path, least, most } => {
                keep(&|square| (least..=most).contains(&&self.walk(path, square.into()).len()))
            }
            Question::Touches { members, regions, least } => {
                let group = joined(self.set(members), &Path::steps(self.rules.board.orthogonal()));
                let touching = Vec::from_iter(regions.iter().map(|&region| self.walk(&group, region)));
                keep(&|square| touching.iter().filter(|group| group.contains(square)).count() >= *least)
            }
            Question::Compare { measure, relation, other, plus } => {
                let of = |measure: &Measure, square: Square| match measure {
                    Measure::Held(number) => self.layout.number_on(self.state, *number, square).into(),
                    Measure::Ends(path) => self.walk(path, square.into()).len() as i64,
                };
                let plus = self.number(plus);
                let bound = |square| plus.saturating_add(other.as_ref().map_or(0, |other| of(other, square)));
                keep(&|square| relation.holds(of(measure, square), bound(square)))
            }
            Question::Buried { depth, occupants } => {
                let piece = |square| self.layout.stack(self.state, square).get(*depth).copied();
                keep(&|square| piece(square).is_some_and(|piece| occupants.contains(Some(piece))))
            }
            Question::Detached { members, by } => {
                let members = self.set(members);
                let first = members.iter().min_by_key(|&square| self.layout.grid.index(square));
                (candidates & members) - self.walk(&joined(members, by), first.into_iter().collect())
            }
        }
    }

    /// Where a path can end.
    pub fn walk(&self, path: &Path, from: Squares) -> Squares {
        match path {
            _ if from.is_empty() => from,
            Path::Step(offset) => from.iter().filter_map(|square| self.rules.board.step(square, *offset)).collect(),
            Path::Test(set) => self.among(from, set),
            Path::Sequence(parts) => parts.iter().fold(from, |here, part| self.walk(part, here)),
            Path::Choice(parts) => parts.iter().fold(Squares::NONE, |ends, part| ends | self.walk(part, from)),
            Path::Repeat(body) => {
                let (mut reached, mut frontier) = (from, from);
                while !frontier.is_empty() {
                    frontier = self.walk(body, frontier) - reached;
                    reached = reached | frontier;
                }
                reached
            }
        }
    }

    /// The squares, other than `from`, that a walk from `from` to `to` takes a step from.
    pub(crate) fn passed(&self, path: &Path, from: Squares, to: Squares) -> Squares {
        self.stepped_from(path, from, to) - from
    }

    fn stepped_from(&self, path: &Path, from: Squares, to: Squares) -> Squares {
        match path {
            Path::Step(_) => from & self.walk(&path.reversed(), to),
            Path::Test(_) => Squares::NONE,
            Path::Choice(parts) => {
                parts.iter().fold(Squares::NONE, |all, part| all | self.stepped_from(part, from, to))
            }
            Path::Repeat(body) => self.stepped_from(body, self.walk(path, from), self.walk(&path.reversed(), to)),
            Path::Sequence(parts) => {
                let mut goals = vec![to];
                for part in parts.iter().skip(1).rev() {
                    goals.push(self.walk(&part.reversed(), goals[goals.len() - 1]));
                }
                let (mut here, mut all) = (from, Squares::NONE);
                for (part, &goal) in parts.iter().zip(goals.iter().rev()) {
                    all = all | self.stepped_from(part, here, goal);
                    here = self.walk(part, here);
                }
                all
            }
        }
    }

    pub fn holds(&self, cond: &Cond) -> bool {
        match cond {
            Cond::Fixed(value) => *value,
            Cond::Any(set) => !self.set(set).is_empty(),
            Cond::Less(a, b) => self.number(a) < self.number(b),
            Cond::Equal(a, b) => self.number(a) == self.number(b),
            Cond::Stuck(player) => self.stuck == Some(*player),
            Cond::Not(inner) => !self.holds(inner),
            Cond::And(a, b) => self.holds(a) && self.holds(b),
            Cond::Or(a, b) => self.holds(a) || self.holds(b),
        }
    }

    pub fn number(&self, number: &Number) -> i64 {
        match number {
            Number::Fixed(value) => *value,
            Number::Count(set) => self.set(set).len() as i64,
            Number::Counter(counter) => self.state[self.layout.counters + counter] as i64,
            Number::OnCells(summary, number, set) => {
                let each =
                    self.set(set).iter().map(|square| i64::from(self.layout.number_on(self.state, *number, square)));
                match summary {
                    Summary::Total => each.sum(),
                    Summary::Lowest => each.min().unwrap_or(0),
                    Summary::Highest => each.max().unwrap_or(0),
                }
            }
            Number::Ply => self.state[PLY] as i64,
            Number::History(question) => self.past.map_or(0, |past| self.recall(*question, past) as i64),
            Number::Sum(a, b) => self.number(a).wrapping_add(self.number(b)),
            Number::Product(a, b) => self.number(a).wrapping_mul(self.number(b)),
            Number::If(cond, yes, no) => self.number(if self.holds(cond) { yes } else { no }),
        }
    }
}
