//! What each operator means for each kind of operand.

use super::Checker;
use super::evaluate::{Scope, between};
use super::value::Value;
use crate::analysis::{MAX_MAGNITUDE, Ranges, Term};
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Binary, Expr, Form, Unary};
use crate::{Cond, Number, Path, Player, Route, Rules, Set, Square};

impl<'a> Checker<'a> {
    pub(super) fn unary(
        &mut self,
        operator: Unary,
        expr: &'a Expr,
        span: Span,
        scope: Scope<'a, '_>,
    ) -> Fallible<Value> {
        Ok(match operator {
            Unary::My => self.as_seen_by(scope.me, expr, scope)?,
            Unary::Their => self.as_seen_by(scope.me.opponent(), expr, scope)?,
            Unary::First => self.as_seen_by(Player::First, expr, scope)?,
            Unary::Second => self.as_seen_by(Player::Second, expr, scope)?,
            Unary::Not => match self.evaluate(expr, scope)? {
                Value::Cond(cond) => Value::Cond(cond.negated()),
                other => Value::Set(self.complement(other.into_set(expr.span)?)),
            },
            Unary::No => Value::Cond(self.evaluate(expr, scope)?.into_any(expr.span)?.negated()),
            Unary::Any => Value::Cond(self.evaluate(expr, scope)?.into_any(expr.span)?),
            Unary::Negative => match self.evaluate(expr, scope)? {
                Value::Constant(value) => Value::Constant(-value),
                other => Value::Number(other.into_number(expr.span)?.times(Number::Fixed(-1))),
            },
            Unary::Test => Value::Route(Route::Test(match self.evaluate(expr, scope)? {
                Value::Cond(cond) => Set::choose(cond, Set::EVERYWHERE, Set::NOTHING),
                other => other.into_set(expr.span)?,
            })),
            Unary::Star => Value::Route(self.route(expr, scope)?.repeated()),
            Unary::Plus => {
                Value::Route(Route::Sequence(vec![self.route(expr, scope)?, self.route(expr, scope)?.repeated()]))
            }
            Unary::Optional => Value::Route(self.route(expr, scope)?.optional()),
            Unary::InHand => {
                // A piece that is nobody's on the board can still be in somebody's hand.
                let (holder, held) = match &*expr.form {
                    Form::Unary(Unary::My, held) => (scope.me, held),
                    Form::Unary(Unary::Their, held) => (scope.me.opponent(), held),
                    Form::Unary(Unary::First, held) => (Player::First, held),
                    Form::Unary(Unary::Second, held) => (Player::Second, held),
                    _ => (scope.me, expr),
                };
                let what = self.evaluate(held, scope.spoken_by(holder))?;
                Value::Number(Number::Counter(self.supply(&what, holder, span)?))
            }
            Unary::NoneLeft => self.none_left(expr, span, scope)?,
            Unary::AfterPlies => Value::Cond(Cond::less(Number::Ply, self.number(expr, scope)?).negated()),
        })
    }

    /// No marker is left to place, or no such piece is left on the board.
    fn none_left(&mut self, expr: &'a Expr, span: Span, scope: Scope<'a, '_>) -> Fallible<Value> {
        Ok(Value::Cond(match self.evaluate(expr, scope)? {
            marker @ Value::Marker(_) => {
                Cond::less(Number::Counter(self.supply(&marker, scope.me, span)?), Number::Fixed(1))
            }
            other => Cond::any(other.into_set(expr.span)?).negated(),
        }))
    }

    pub(super) fn binary(
        &mut self,
        operator: Binary,
        a: &'a Expr,
        b: &'a Expr,
        scope: Scope<'a, '_>,
    ) -> Fallible<Value> {
        Ok(match operator {
            Binary::Or => {
                let (left, right) = (self.evaluate(a, scope)?, self.evaluate(b, scope)?);
                either(left, a.span, right, b.span)?
            }
            Binary::And => match self.evaluate(a, scope)? {
                Value::Cond(cond) => Value::Cond(cond.and(self.cond(b, scope)?)),
                Value::List(items) => self.narrowed(items, a.span, b, scope)?,
                other => Value::Set(other.into_set(a.span)?.and(self.set(b, scope)?)),
            },
            Binary::On => Value::Cond(Cond::any(self.set(a, scope)?.and(self.set(b, scope)?))),
            Binary::From => {
                let (path, start) = (self.path(a, scope)?, self.set(b, scope)?);
                Value::Set(self.reach(start, path, a.span)?)
            }
            Binary::Equal | Binary::Unequal | Binary::Less | Binary::AtMost | Binary::Greater | Binary::AtLeast => {
                match self.evaluate(a, scope)? {
                    Value::ForEachSquare(counting, more) => {
                        Value::Set(self.compare_counts(&counting, more, operator, b, scope)?)
                    }
                    left => Value::Cond(compare(operator, left.into_number(a.span)?, self.number(b, scope)?)),
                }
            }
            Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide => {
                let (left, right) = (self.evaluate(a, scope)?, self.evaluate(b, scope)?);
                arithmetic(&self.rules, operator, (left, a.span), (right, b.span))?
            }
            Binary::Across | Binary::NotAcross => {
                self.marker(b, scope)?;
                Value::Route(Route::Across(Box::new(self.route(a, scope)?), operator == Binary::Across))
            }
            Binary::At => {
                self.marker(a, scope)?;
                Value::Set(self.sides(b, scope)?.into_iter().map(Set::Walled).fold(Set::NOTHING, Set::or))
            }
            Binary::Rectangle if matches!(self.evaluate(a, scope)?, Value::Constant(_)) => self.numbers(a, b, scope)?,
            Binary::Rectangle => {
                let corners = [self.corner(a, scope)?, self.corner(b, scope)?];
                let spans =
                    |axis: fn(Square) -> i32, square| between(axis(square).into(), corners.map(|c| axis(c).into()));
                self.squares_where(|square| spans(Square::file, square) && spans(Square::rank, square))
            }
        })
    }

    fn marker(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<()> {
        match self.evaluate(expr, scope)? {
            Value::Marker(_) => Ok(()),
            other => Err(other.mismatch("a marker for edges", expr.span)),
        }
    }

    pub(super) fn corner(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Square> {
        match self.evaluate(expr, scope)? {
            Value::Set(Set::Fixed(squares)) if let [corner] = squares.iter().collect::<Vec<_>>()[..] => Ok(corner),
            other => Err(other.mismatch("one square", expr.span)),
        }
    }

    /// Paths one after another, or a list of squares and rectangles such as `a1 d4..e5`.
    pub(super) fn sequence(&mut self, parts: &'a [Expr], scope: Scope<'a, '_>) -> Fallible<Value> {
        let values = parts.iter().map(|part| self.evaluate(part, scope)).collect::<Fallible<Vec<_>>>()?;
        let is_place = |(value, part): (&Value, &Expr)| match value {
            Value::Set(Set::Fixed(squares)) if squares.len() == 1 => true,
            value => matches!(value, Value::Set(_)) && is_rectangle(part),
        };
        let is_list = values.iter().zip(parts).all(is_place);
        if is_list
            && has_owner(&parts[0])
            && let Some(plain) = parts.iter().find(|part| !has_owner(part))
        {
            let doubt = plain.span.fault("this is the same place for both players, unlike the first in its list");
            self.doubts.push(doubt.hint("put the list in brackets, as in `my (a1 h1)`"));
        }
        let is_path = values.iter().any(|value| matches!(value, Value::Route(_)));
        let mut values = values.into_iter().zip(parts);
        if is_list {
            values.try_fold(Set::NOTHING, |all, (value, part)| Ok(all.or(value.into_set(part.span)?))).map(Value::Set)
        } else if is_path {
            let routes = values.map(|(value, part)| value.into_route(part.span));
            Ok(Value::Route(Route::Sequence(routes.collect::<Fallible<_>>()?)))
        } else {
            Err(parts[1].span.fault("a word such as `and`, `or` or `on` is missing before this"))
        }
    }

    /// Halves the list, so that a long choice makes a shallow tree.
    pub(super) fn choice(&mut self, parts: &'a [Expr], scope: Scope<'a, '_>) -> Fallible<Value> {
        if let [only] = parts {
            return self.evaluate(only, scope);
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        either(self.choice(left, scope)?, left[0].span, self.choice(right, scope)?, right[0].span)
    }

    pub(super) fn reaches(
        &mut self,
        start: &'a Expr,
        goal: &'a Expr,
        way: &'a Expr,
        scope: Scope<'a, '_>,
    ) -> Fallible<Value> {
        let (from, path) = (self.set(start, scope)?, self.path(way, scope)?);
        let path = match self.evaluate(goal, scope)? {
            Value::Outside => self.leaving(&path, way.span)?,
            other => path.then(Path::test(other.into_set(goal.span)?)),
        };
        Ok(Value::Cond(Cond::any(self.reach(from, path, way.span)?)))
    }

    pub(super) fn conditional(
        &mut self,
        test: &'a Expr,
        yes: &'a Expr,
        no: &'a Expr,
        scope: Scope<'a, '_>,
    ) -> Fallible<Value> {
        let cond = self.cond(test, scope)?;
        if let Cond::Fixed(holds) = cond {
            return self.evaluate(if holds { yes } else { no }, scope);
        }
        let (yes_value, no_value) = (self.evaluate(yes, scope)?, self.evaluate(no, scope)?);
        self.spend(Term::Cond(&cond).size(), test.span)?;
        Ok(match yes_value {
            Value::Constant(_) | Value::Number(_) => {
                Value::Number(Number::choose(cond, yes_value.into_number(yes.span)?, no_value.into_number(no.span)?))
            }
            Value::Cond(then) => {
                Value::Cond(cond.clone().and(then).or(cond.negated().and(no_value.into_cond(no.span)?)))
            }
            Value::Route(then) => {
                let guarded = |cond, route| {
                    Route::Sequence(vec![Route::Test(Set::choose(cond, Set::EVERYWHERE, Set::NOTHING)), route])
                };
                let otherwise = guarded(cond.clone().negated(), no_value.into_route(no.span)?);
                Value::Route(Route::Choice(vec![guarded(cond, then), otherwise]))
            }
            _ => Value::Set(Set::choose(cond, yes_value.into_set(yes.span)?, no_value.into_set(no.span)?)),
        })
    }

    pub(super) fn complement(&self, set: Set) -> Set {
        self.as_fixed(&set).map_or_else(|| set.complement(), |squares| Set::fixed(self.rules.board.squares - squares))
    }

    /// Where a path leads, worked out now if the position plays no part.
    pub(super) fn reach(&mut self, start: Set, path: Path, span: Span) -> Fallible<Set> {
        let is_fixed =
            Term::Path(&path).all(&mut |term| !matches!(term, Term::Set(set) if self.as_fixed(set).is_none()));
        let Some(from) = self.as_fixed(&start).filter(|_| is_fixed) else { return Ok(start.reach(path)) };
        let mut work = 100 * self.fuel;
        let test = |set: &Set, _: &mut usize| self.as_fixed(set);
        let reached = crate::analysis::spread(&self.rules.board, &path, from, &mut work, &test);
        self.spend(self.fuel - work / 100, span)?;
        Ok(Set::fixed(reached.unwrap_or_default()))
    }
}

fn has_owner(expr: &Expr) -> bool {
    matches!(*expr.form, Form::Unary(Unary::My | Unary::Their | Unary::First | Unary::Second, _))
}

fn is_rectangle(expr: &Expr) -> bool {
    match &*expr.form {
        Form::Unary(_, inner) if has_owner(expr) => is_rectangle(inner),
        form => matches!(form, Form::Binary(Binary::Rectangle, ..)),
    }
}

fn either(left: Value, left_span: Span, right: Value, right_span: Span) -> Fallible<Value> {
    Ok(match (left, right) {
        (Value::Pieces(mut kinds, owner), Value::Pieces(more, same)) if owner == same => {
            kinds.extend(more);
            kinds.sort_unstable();
            kinds.dedup();
            Value::Pieces(kinds, owner)
        }
        (Value::Cond(cond), other) => Value::Cond(cond.or(other.into_cond(right_span)?)),
        (Value::Route(route), other) => Value::Route(Route::Choice(vec![route, other.into_route(right_span)?])),
        (left, Value::Cond(cond)) => Value::Cond(left.into_cond(left_span)?.or(cond)),
        (left, right) => Value::Set(left.into_set(left_span)?.or(right.into_set(right_span)?)),
    })
}

fn compare(operator: Binary, a: Number, b: Number) -> Cond {
    match operator {
        Binary::Less => Cond::less(a, b),
        Binary::Greater => Cond::less(b, a),
        Binary::AtMost => Cond::less(b, a).negated(),
        Binary::AtLeast => Cond::less(a, b).negated(),
        Binary::Unequal => Cond::equal(a, b).negated(),
        _ => Cond::equal(a, b),
    }
}

fn arithmetic(
    rules: &Rules,
    operator: Binary,
    (left, left_span): (Value, Span),
    (right, right_span): (Value, Span),
) -> Fallible<Value> {
    let span = left_span.through(right_span);
    if let (&Value::Constant(a), &Value::Constant(b)) = (&left, &right) {
        let value = match operator {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            _ if b == 0.0 => return Err(right_span.fault("this divides by zero")),
            _ => (a / b).floor(),
        };
        return if value.abs() < MAX_MAGNITUDE as f64 {
            Ok(Value::Constant(value))
        } else {
            Err(span.fault("this number is too large"))
        };
    }
    if let (Value::ForEachSquare(counting, more), &Value::Constant(amount), Binary::Add | Binary::Subtract) =
        (&left, &right, operator)
        && amount.fract() == 0.0
    {
        let amount = if operator == Binary::Add { amount } else { -amount };
        return Ok(Value::ForEachSquare(counting.clone(), more.saturating_add(amount as i64)));
    }
    if matches!(left, Value::Route(_)) {
        let hint = "to repeat a path write `*` or `+` right after it, then a space; a choice of paths is `a | b`";
        return Err(left.mismatch("a number", left_span).hint(hint));
    }
    let (a, b) = (left.into_number(left_span)?, right.into_number(right_span)?);
    let ranges = Ranges::narrowest(rules);
    let (a_size, b_size) = (ranges.magnitude(&a), ranges.magnitude(&b));
    let (size, number) = match operator {
        Binary::Add => (a_size.saturating_add(b_size), a.plus(b)),
        Binary::Subtract => (a_size.saturating_add(b_size), a.minus(b)),
        Binary::Multiply => (a_size.saturating_mul(b_size), a.times(b)),
        _ => return Err(span.fault("only numbers that the position does not change can be divided")),
    };
    if size >= MAX_MAGNITUDE {
        let hint = "it must stay below 10^15 with the board full, `ply` at its limit and the counters as they start";
        return Err(span.fault("this number can overflow").hint(hint));
    }
    Ok(Value::Number(number))
}
