//! What an expression stands for while it is checked, and how one kind of thing serves as another.

use super::Checker;
use super::counting::Counting;
use super::evaluate::Scope;
use super::lists::Item;
use crate::diagnostic::{Fallible, Fault, Span};
use crate::syntax::ast::Expr;
use crate::{Cond, Kind, Number, Occupants, Path, Player, Route, Set, Side, Squares};

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A number known from the rules alone. Only these may have a fraction.
    Constant(f64),
    Number(Number),
    Cond(Cond),
    Set(Set),
    Route(Route),
    /// Kinds of piece, of either player unless an owner is given.
    Pieces(Vec<Kind>, Option<Player>),
    /// The edge marker, and whose supply is meant.
    Marker(Player),
    /// The goal of a path that leaves the board.
    Outside,
    List(Vec<Item>),
    /// A number for each square, and what is added to it.
    ForEachSquare(Counting, i64),
}

impl Value {
    pub fn description(&self) -> &'static str {
        match self {
            Value::Constant(_) | Value::Number(_) => "a number",
            Value::Cond(_) => "a condition",
            Value::Set(_) => "a set of squares",
            Value::Route(_) => "a path",
            Value::Pieces(..) => "a piece",
            Value::Marker(_) => "a marker for edges",
            Value::Outside => "the outside of the board",
            Value::List(_) => "a list",
            Value::ForEachSquare(..) => "a number for each square",
        }
    }

    pub fn mismatch(&self, wanted: &str, span: Span) -> Fault {
        span.fault(format!("{wanted} is needed here, but this is {}", self.description()))
    }

    pub fn into_set(self, span: Span) -> Fallible<Set> {
        match self {
            Value::Set(set) => Ok(set),
            Value::Pieces(kinds, owner) => {
                let all = kinds.iter().fold(Occupants::NONE, |all, &kind| all | Occupants::of_kind(kind));
                Ok(Set::Holding(owner.map_or(all, |owner| all & Occupants::owned_by(Some(owner)))))
            }
            Value::List(items) => {
                let kept = |item: Item| Ok(Set::choose(item.when, item.value.into_set(span)?, Set::NOTHING));
                items.into_iter().map(kept).collect::<Fallible<_>>().map(Set::union)
            }
            Value::ForEachSquare(..) => {
                Err(self.mismatch("a set of squares", span).hint("compare it with a number, as in `… >= 2`"))
            }
            Value::Route(_) => {
                Err(self.mismatch("a set of squares", span).hint("`PATH from SQUARES` is where a path leads"))
            }
            Value::Marker(_) => Err(self
                .mismatch("a set of squares", span)
                .hint("`MARKER at north` is the squares with it on that side")),
            _ => Err(self.mismatch("a set of squares", span)),
        }
    }

    pub fn into_cond(self, span: Span) -> Fallible<Cond> {
        match self {
            Value::Cond(cond) => Ok(cond),
            Value::Set(_) | Value::Pieces(..) | Value::List(_) => {
                Err(self.mismatch("a condition", span).hint("put `any` or `no` before it"))
            }
            _ => Err(self.mismatch("a condition", span)),
        }
    }

    /// That a condition holds, or that a set or a list has something in it.
    pub fn into_any(self, span: Span) -> Fallible<Cond> {
        match self {
            Value::Cond(cond) => Ok(cond),
            Value::List(items) => Ok(super::lists::any(&items)),
            other => other.into_set(span).map(Cond::any),
        }
    }

    pub fn into_number(self, span: Span) -> Fallible<Number> {
        match self {
            Value::Number(number) => Ok(number),
            Value::Constant(value) if value.fract() == 0.0 => Ok(Number::Fixed(value as i64)),
            Value::Constant(value) => Err(span.fault(format!("a whole number is needed here, but this is {value}"))),
            Value::Set(_) | Value::Pieces(..) => Err(self.mismatch("a number", span).hint("`count(…)` counts squares")),
            Value::ForEachSquare(Counting::Held(_), _) => Err(self
                .mismatch("a number", span)
                .hint("name the squares in brackets after it, as in `seeds(target)`")),
            _ => Err(self.mismatch("a number", span)),
        }
    }

    pub fn into_route(self, span: Span) -> Fallible<Route> {
        match self {
            Value::Route(route) => Ok(route),
            Value::Set(_) | Value::Pieces(..) => {
                Err(self.mismatch("a path", span).hint("to test a square on the way, use square brackets: `[empty]`"))
            }
            _ => Err(self.mismatch("a path", span)),
        }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn set(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Set> {
        self.evaluate(expr, scope)?.into_set(expr.span)
    }

    pub(super) fn cond(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Cond> {
        self.evaluate(expr, scope)?.into_cond(expr.span)
    }

    /// A condition that holds when it is left out.
    pub(super) fn proviso(&mut self, expr: &'a Option<Expr>, scope: Scope<'a, '_>) -> Fallible<Cond> {
        expr.as_ref().map_or(Ok(Cond::ALWAYS), |expr| self.cond(expr, scope))
    }

    pub(super) fn number(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Number> {
        self.evaluate(expr, scope)?.into_number(expr.span)
    }

    pub(super) fn route(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Route> {
        self.evaluate(expr, scope)?.into_route(expr.span)
    }

    pub(super) fn path(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Path> {
        let route = self.route(expr, scope)?;
        self.straighten(&route, expr.span)
    }

    /// A whole number that the rules alone decide, and that lies in a range.
    pub(super) fn bounded(
        &mut self,
        expr: &'a Expr,
        scope: Scope<'a, '_>,
        what: &str,
        range: [i64; 2],
    ) -> Fallible<i64> {
        let [least, most] = range;
        match self.number(expr, scope)? {
            Number::Fixed(value) if (least..=most).contains(&value) => Ok(value),
            Number::Fixed(value) => Err(expr.span.fault(format!("{what} must be from {least} to {most}, not {value}"))),
            _ => Err(expr.span.fault(format!("{what} cannot depend on the position"))),
        }
    }

    pub(super) fn fixed_squares(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Squares> {
        let set = self.set(expr, scope)?;
        self.as_fixed(&set).ok_or_else(|| expr.span.fault("these squares cannot depend on the position"))
    }

    pub(super) fn as_fixed(&self, set: &Set) -> Option<Squares> {
        match set {
            Set::Fixed(squares) => Some(**squares & self.rules.board.squares),
            &Set::NOTHING => Some(Squares::NONE),
            &Set::EVERYWHERE => Some(self.rules.board.squares),
            _ => None,
        }
    }

    /// The sides of a square that a choice of orthogonal directions crosses.
    pub(super) fn sides(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Vec<Side>> {
        let path = self.path(expr, scope)?;
        let steps = if let Path::Choice(parts) = &path { parts } else { std::slice::from_ref(&path) };
        let side = |step: &Path| if let Path::Step(offset) = step { Side::crossed_by(*offset) } else { None };
        let sides: Option<Vec<_>> = steps.iter().map(side).collect();
        sides.ok_or_else(|| expr.span.fault("a side of a square is needed here, such as `north` or `forward`"))
    }
}
