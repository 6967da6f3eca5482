//! Numbers that differ from square to square, and distances that the position decides.

use super::Checker;
use super::evaluate::Scope;
use super::value::Value;
use crate::analysis::Term;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Binary, Expr};
use crate::{Cond, Distance, Number, Offset, Path, Question, Route, Set, Squares};

/// What is counted for each square.
#[derive(Clone, Debug)]
pub(super) enum Counting {
    /// The squares that a route leads to from it.
    Ends(Route),
    /// The regions that its group touches.
    Touches(Set, Vec<Squares>),
    /// One of the numbers on cells.
    Held(usize),
}

impl Value {
    /// As a power that the rules alone do not decide.
    pub fn into_distance(self) -> Option<Distance> {
        match self {
            Value::Number(Number::Fixed(_)) => None,
            Value::Number(number) => Some(Distance::Number(number)),
            Value::ForEachSquare(Counting::Ends(route), more) => Some(Distance::Ends(route, more)),
            _ => None,
        }
    }
}

impl<'a> Checker<'a> {
    /// The squares whose number, with `more` added, stands so to a fixed one.
    pub(super) fn compare_counts(
        &mut self,
        counting: &Counting,
        more: i64,
        operator: Binary,
        bound: &'a Expr,
        scope: Scope<'a, '_>,
    ) -> Fallible<Set> {
        if let Some(set) = self.compare_measures(counting, more, operator, bound, scope)? {
            return Ok(set);
        }
        let what = "what a number for each square is compared with";
        let wanted = self.bounded(bound, scope, what, [-1_000_000, 1_000_000])?.saturating_sub(more);
        let all = self.rules.board.squares.len() as i64;
        let [least, most] = match operator {
            Binary::Less => [0, wanted.saturating_sub(1)],
            Binary::AtMost => [0, wanted],
            Binary::Greater => [wanted.saturating_add(1), all],
            Binary::AtLeast => [wanted, all],
            _ => [wanted, wanted],
        };
        let (least, most) = (least.max(0), most.min(all));
        let within = match counting {
            _ if least > most => Set::NOTHING,
            Counting::Held(_) => unreachable!("it has been compared as a measure"),
            Counting::Ends(route) => {
                let path = self.straighten(route, bound.span)?;
                self.with_ends(path, [least as usize, most as usize], bound.span)?
            }
            Counting::Touches(members, regions) => {
                let touching = |least: i64| match least as usize {
                    0 => Set::EVERYWHERE,
                    least if least > regions.len() => Set::NOTHING,
                    least => Question::Touches { members: members.clone(), regions: regions.clone(), least }.into(),
                };
                self.spend(2 * regions.len() * (1 + Term::Set(members).size()), bound.span)?;
                touching(least).without(touching(most + 1))
            }
        };
        Ok(if operator == Binary::Unequal { self.complement(within) } else { within })
    }

    /// The squares from which a path leads to so many, worked out now if the position plays no part.
    fn with_ends(&mut self, path: Path, [least, most]: [usize; 2], span: Span) -> Fallible<Set> {
        let mut fixed = Squares::NONE;
        for square in self.rules.board.squares.iter() {
            let ends = self.reach(Set::fixed(square.into()), path.clone(), span)?;
            match self.as_fixed(&ends) {
                Some(ends) if (least..=most).contains(&ends.len()) => fixed.insert(square),
                Some(_) => {}
                None => return Ok(Question::Ends { path, least, most }.into()),
            }
        }
        Ok(Set::fixed(fixed))
    }

    /// A choice of each number of repeats up to the board's length, with a test that it is the right one.
    pub(super) fn each_distance(
        &mut self,
        body: &Route,
        distance: &Distance,
        heading: Option<Offset>,
        span: Span,
    ) -> Fallible<Route> {
        let (board, mut choices) = (&self.rules.board, Vec::new());
        for times in 0..=board.width.max(board.height) {
            let test = match distance {
                Distance::Number(number) => {
                    Set::choose(Cond::equal(number.clone(), Number::Fixed(times as i64)), Set::EVERYWHERE, Set::NOTHING)
                }
                Distance::Ends(route, more) => {
                    let Ok(count) = usize::try_from((times as i64).saturating_sub(*more)) else { continue };
                    let path = self.straighten_from(heading, route, span)?;
                    self.with_ends(path, [count; 2], span)?
                }
            };
            // Each copy is paid for as it is written out, and that must come before a vast one is made.
            self.spend(times * body.size(), span)?;
            choices.push(Route::Sequence([vec![Route::Test(test)], vec![body.clone(); times]].concat()));
        }
        Ok(Route::Choice(choices))
    }
}

impl Route {
    pub(super) fn size(&self) -> usize {
        1 + match self {
            Route::Step(_) | Route::Turn(_) => 0,
            Route::Test(set) => Term::Set(set).size(),
            Route::Sequence(parts) | Route::Choice(parts) => parts.iter().map(Route::size).sum(),
            Route::Repeat(inner) | Route::Across(inner, _) | Route::Word(_, inner) => inner.size(),
            Route::Times(body, distance) => match &**distance {
                Distance::Number(number) => body.size() + Term::Number(number).size(),
                Distance::Ends(route, _) => body.size() + route.size(),
            },
        }
    }
}
