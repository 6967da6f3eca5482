//! The names that are built in because the prelude could not define them.

use super::counting::Counting;
use super::evaluate::Scope;
use super::value::Value;
use super::{Checker, Moment};
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Expr, Form};
use crate::{Cells, Cond, MAX_SIDE, Number, Occupants, Offset, Player, Recall, Route, Set, Squares, Tracked, View};

pub(super) const NAMES: &[&str] = &[
    "empty",
    "mine",
    "theirs",
    "all",
    "nothing",
    "dark",
    "rim",
    "attacked",
    "origin",
    "target",
    "passed",
    "outside",
    "width",
    "height",
    "ply",
    "repetitions",
    "board-repetitions",
    "cycle",
    "yes",
    "off",
    "hexagonal",
    "count",
    "can",
    "along",
    "step",
    "offset",
    "leap",
    "turn",
    "min",
    "max",
    "throughout",
    "unchanged",
    "track",
    "stacked",
    "beneath",
    "lowest",
    "highest",
];

pub(super) fn expect_arguments(name: &str, arguments: &[Expr], wanted: usize, span: Span) -> Fallible<()> {
    match (wanted, arguments.len()) {
        (wanted, given) if wanted == given => Ok(()),
        (0, _) => Err(span.fault(format!("`{name}` takes no arguments")).hint("put a space before the bracket")),
        (1, given) => Err(span.fault(format!("`{name}` takes one argument in brackets, but has {given}"))),
        (_, given) => Err(span.fault(format!("`{name}` takes {wanted} arguments in brackets, but has {given}"))),
    }
}

impl<'a> Checker<'a> {
    pub(super) fn builtin(
        &mut self,
        name: &str,
        arguments: &'a [Expr],
        span: Span,
        scope: Scope<'a, '_>,
    ) -> Fallible<Option<Value>> {
        let wanted = match name {
            "track" => return self.track(arguments, span, scope).map(Some),
            "stacked" | "beneath" => return self.stack_word(name, arguments, span, scope).map(Some),
            "lowest" | "highest" => return self.extreme(name, arguments, span, scope).map(Some),
            "count" | "can" | "turn" | "unchanged" => 1,
            "along" | "step" | "offset" | "leap" | "min" | "max" | "throughout" => 2,
            _ if let Some(value) = self.board_word(name, arguments, span, scope)? => return Ok(Some(value)),
            _ => {
                let value = self.word(name, span, scope.me)?;
                return value.map(|value| expect_arguments(name, arguments, 0, span).map(|()| value)).transpose();
            }
        };
        expect_arguments(name, arguments, wanted, span)?;
        self.function(name, &arguments[0], &arguments[wanted - 1], scope).map(Some)
    }

    fn word(&mut self, name: &str, span: Span, me: Player) -> Fallible<Option<Value>> {
        let (board, moment) = (&self.rules.board, self.moment);
        let only = |allowed: bool, place: &str, value: Value| {
            if allowed { Ok(value) } else { Err(span.fault(format!("`{name}` has a meaning only in {place}"))) }
        };
        let history =
            |recall| only(moment.history, "endings, `forbid` and `provided`", Value::Number(Number::History(recall)));
        Ok(Some(match name {
            "empty" => Value::Set(Set::Holding(Occupants::EMPTY)),
            "mine" => Value::Set(Set::Holding(Occupants::owned_by(Some(me)))),
            "theirs" => Value::Set(Set::Holding(Occupants::owned_by(Some(me.opponent())))),
            "all" => Value::Set(Set::EVERYWHERE),
            "nothing" => Value::Set(Set::NOTHING),
            "dark" => self.squares_where(|square| (square.file() + square.rank()) % 2 == 0),
            "rim" => {
                let borders = board.orthogonal().into_iter().map(|step| board.border(step));
                Value::Set(Set::fixed(borders.fold(Squares::NONE, |rim, border| rim | border)))
            }
            "attacked" => Value::Set(self.attacked(me, span)?),
            "origin" => {
                let place = "the effects of a piece's move, and in a step that continues a move";
                only(moment.origin, place, Value::Set(Set::Origin))?
            }
            "target" => only(moment.target, "effects, `forbid` and `provided`", Value::Set(Set::Target))?,
            "passed" => only(moment.passed, "the effects of a piece's move", Value::Set(Set::Passed))?,
            "outside" => Value::Outside,
            "width" => Value::Constant(board.width as f64),
            "height" => Value::Constant(board.height as f64),
            "ply" => Value::Number(Number::Ply),
            "repetitions" => history(Recall::Repetitions)?,
            "board-repetitions" => history(Recall::BoardRepetitions)?,
            "cycle" => history(Recall::Cycle)?,
            "yes" | "true" => Value::Cond(Cond::ALWAYS),
            "off" | "false" => Value::Cond(Cond::NEVER),
            "first" => Value::Cond(Cond::Fixed(me == Player::First)),
            "second" => Value::Cond(Cond::Fixed(me == Player::Second)),
            "hexagonal" => Value::Cond(Cond::Fixed(board.cells == Cells::Hexagonal)),
            _ => return Ok(None),
        }))
    }

    fn function(&mut self, name: &str, a: &'a Expr, b: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Value> {
        Ok(match name {
            "count" => match self.evaluate(a, scope)? {
                Value::Route(route) => Value::ForEachSquare(Counting::Ends(route), 0),
                Value::List(items) => Value::Number(super::lists::count(&items)),
                other => {
                    let set = other.into_set(a.span)?;
                    self.as_fixed(&set)
                        .map_or(Value::Number(Number::count(set)), |fixed| Value::Constant(fixed.len() as f64))
                }
            },
            "can" => {
                let path = self.path(a, scope)?;
                Value::Set(self.reach(Set::EVERYWHERE, path.reversed(), a.span)?)
            }
            "along" => Value::Set(Set::Along(Box::new(self.set(b, scope)?), Box::new(self.path(a, scope)?))),
            "throughout" => Value::Cond(self.throughout(a, b, scope)?),
            "unchanged" => Value::Cond(self.unchanged(a, scope)?),
            "turn" => Value::Route(Route::Turn(self.turning(a, scope)?)),
            "min" | "max" => {
                let range = [-1_000_000_000, 1_000_000_000];
                let (a, b) = (self.bounded(a, scope, "this", range)?, self.bounded(b, scope, "this", range)?);
                Value::Constant(if name == "min" { a.min(b) } else { a.max(b) } as f64)
            }
            _ => {
                let range = [-(MAX_SIDE as i64), MAX_SIDE as i64];
                let (dx, dy) = (self.bounded(a, scope, "a step", range)?, self.bounded(b, scope, "a step", range)?);
                let (offset, board) = (Offset::new(dx as i32, dy as i32), &self.rules.board);
                if offset == Offset::ZERO {
                    return Err(a.span.through(b.span).fault("this step goes nowhere"));
                }
                Value::Route(match name {
                    "offset" => Route::Step(offset),
                    "step" => Route::Step(board.offset_for(scope.me, offset)),
                    _ => Route::steps(board.cells.leaps(offset)),
                })
            }
        })
    }

    fn throughout(&mut self, pieces: &'a Expr, description: &Expr, scope: Scope<'a, '_>) -> Fallible<Cond> {
        if !self.moment.is_ending {
            return Err(pieces.span.fault("`throughout` has a meaning only in endings"));
        }
        let Form::Text(description) = &*description.form else {
            return Err(description
                .span
                .fault("say in quotes what is true of these pieces, such as `\"under attack\"`"));
        };
        let moment = std::mem::replace(&mut self.moment, Moment { origin: true, target: true, ..Moment::default() });
        let set = self.set(pieces, scope);
        self.moment = moment;
        let (wanted, tracked) =
            (Tracked { player: scope.me, set: set?, description: description.clone() }, &mut self.rules.tracked);
        let index = tracked.iter().position(|known| *known == wanted).unwrap_or(tracked.len());
        tracked.extend((index == tracked.len()).then_some(wanted));
        Ok(Cond::less(Number::Fixed(0), Number::History(Recall::Throughout(index))))
    }

    /// Degrees to the left as the player sees it, as degrees to the left on the board.
    fn turning(&mut self, degrees: &'a Expr, scope: Scope<'a, '_>) -> Fallible<i32> {
        let angle = self.bounded(degrees, scope, "a turn", [-180, 180])? as i32;
        let unit = super::route::smallest_turn(self.rules.board.cells);
        if angle % unit != 0 {
            return Err(degrees.span.fault(format!("on this board a turn is a multiple of {unit} degrees")));
        }
        let sees_reflection = scope.me == Player::Second && self.rules.board.view != View::Rotated;
        Ok(if sees_reflection { -angle } else { angle })
    }
}
