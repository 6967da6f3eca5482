//! The clauses after `then`, as effects. A clause's `if` becomes part of the set or number that it writes.

use super::Checker;
use super::evaluate::Scope;
use super::value::Value;
use crate::analysis::Term;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Change, Clause, Expr, Place};
use crate::{Cond, Effect, Number, Occupants, Offset, Piece, Route, Set, Side, Squares};
use std::collections::BTreeMap;

impl<'a> Checker<'a> {
    pub(super) fn effects(&mut self, clauses: &'a [Clause], scope: Scope<'a, '_>) -> Fallible<Vec<Effect>> {
        let mut effects = Vec::new();
        for clause in clauses {
            for effect in self.change(&clause.change, scope)? {
                effects.push(only_if(self.proviso(&clause.condition, scope)?, effect));
            }
        }
        Ok(effects)
    }

    fn change(&mut self, change: &'a Change, scope: Scope<'a, '_>) -> Fallible<Vec<Effect>> {
        Ok(vec![match change {
            Change::Put(subject, _)
            | Change::Mark(subject, _)
            | Change::Unmark(subject, _)
            | Change::Clear(subject)
            | Change::Set(subject, _)
            | Change::Add(_, subject)
                if self.is_removed(subject) =>
            {
                return Ok(Vec::new());
            }
            Change::Remove(squares) => Effect::Put(None, self.set(squares, scope)?),
            Change::Shift(squares, _) | Change::Turn(squares, _) | Change::Pocket(squares, _)
                if self.rules.stacks.is_some() =>
            {
                return Err(squares.span.fault("stacks cannot be shifted, turned or pocketed"));
            }
            Change::SetNumber { number, squares, value, adds } => Effect::SetNumber {
                number: self.declared_number(number, scope)?,
                squares: self.set(squares, scope)?,
                value: self.number(value, scope)?,
                adds: *adds,
            },
            Change::Gather { number, from, into } => Effect::Gather {
                number: self.declared_number(number, scope)?,
                from: self.set(from, scope)?,
                into: self.corner(into, scope)?,
            },
            Change::Unstack(end, squares) => {
                self.stacks(squares.span)?;
                Effect::Unstack(*end, self.set(squares, scope)?)
            }
            Change::Tuck(piece, squares) => {
                self.stacks(piece.span)?;
                let [piece] = self.movers(piece, scope)?[..] else {
                    return Err(piece.span.fault("one kind of piece is needed here"));
                };
                Effect::Tuck(piece, self.set(squares, scope)?)
            }
            Change::Flip(squares) => Effect::Flip(self.set(squares, scope)?),
            Change::Shift(squares, by) => self.shift(squares, by, scope)?,
            Change::Turn(block, way) => self.turn(block, way, scope)?,
            Change::Put(what, place) => match (self.evaluate(what, scope)?, place) {
                (Value::Pieces(kinds, owner), Place::Squares(squares)) if let [kind] = kinds[..] => {
                    let owner = (!self.is_neutral(kind)).then(|| owner.unwrap_or(scope.me));
                    Effect::Put(Some(Piece { kind, owner }), self.set(squares, scope)?)
                }
                (value, place) => {
                    let edges = self.edges(&value, what.span, place, scope)?;
                    return Ok(edges.into_iter().map(|(side, squares)| Effect::Wall(side, squares)).collect());
                }
            },
            Change::Mark(mark, squares) => {
                let mark = self.mark(mark, scope)?;
                Effect::SetMark(mark, Set::Marked(mark).or(self.set(squares, scope)?))
            }
            Change::Unmark(mark, squares) => {
                let mark = self.mark(mark, scope)?;
                Effect::SetMark(mark, Set::Marked(mark).without(self.set(squares, scope)?))
            }
            Change::Clear(name) => match self.evaluate(name, scope)? {
                Value::Number(Number::Counter(counter)) => Effect::SetCounter(counter, Number::Fixed(0)),
                _ => Effect::SetMark(self.mark(name, scope)?, Set::NOTHING),
            },
            Change::Set(name, value) => match self.evaluate(name, scope)? {
                Value::Number(Number::Counter(counter)) => Effect::SetCounter(counter, self.number(value, scope)?),
                Value::Set(Set::Marked(mark)) => Effect::SetMark(mark, self.set(value, scope)?),
                other @ Value::ForEachSquare(..) => {
                    return Err(other
                        .mismatch("a counter or a mark", name.span)
                        .hint("say where: `set NUMBER on SQUARES to …`"));
                }
                other => return Err(other.mismatch("a counter or a mark", name.span)),
            },
            Change::Add(amount, name) => match self.evaluate(name, scope)? {
                Value::Number(Number::Counter(counter)) => add(counter, self.number(amount, scope)?),
                other @ Value::ForEachSquare(..) => {
                    return Err(other.mismatch("a counter", name.span).hint("say where: `add … to NUMBER on SQUARES`"));
                }
                other => return Err(other.mismatch("a counter", name.span)),
            },
            Change::Pocket(squares, turned_into) => return self.pocket(squares, turned_into.as_ref(), scope),
            Change::MoveAgain => Effect::MoveAgain(Cond::ALWAYS),
        }])
    }

    fn mark(&mut self, name: &'a Expr, scope: Scope<'a, '_>) -> Fallible<usize> {
        match self.evaluate(name, scope)? {
            Value::Set(Set::Marked(mark)) => Ok(mark),
            other => Err(other.mismatch("a mark", name.span).hint("declare one with `mark NAME`")),
        }
    }

    fn shift(&mut self, squares: &'a Expr, by: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Effect> {
        let (squares, path) = (self.set(squares, scope)?, self.path(by, scope)?);
        let has_tests = Term::Path(&path).any(|term| matches!(term, Term::Set(_)));
        let fault =
            || by.span.fault("pieces are shifted by one step, such as `north` or `again`, with no choice or test");
        Ok(Effect::Carry(
            squares,
            vec![(self.rules.board.squares, path.displacement().filter(|_| !has_tests).ok_or_else(fault)?)],
        ))
    }

    /// Turns a block about its centre.
    fn turn(&mut self, block: &'a Expr, way: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Effect> {
        let (squares, route) = (self.fixed_squares(block, scope)?, self.route(way, scope)?);
        let board = &self.rules.board;
        let (unit, right) =
            (2 * super::route::smallest_turn(board.cells), board.offset_for(scope.me, Offset::new(1, 0)));
        let degrees = match route {
            Route::Turn(degrees) if degrees % unit == 0 => degrees,
            Route::Step(step) if step == right => -unit,
            Route::Step(step) if step == -right => unit,
            _ => return Err(way.span.fault("a block turns `clockwise`, `anticlockwise` or `by turn(180)`")),
        };
        // Distances from the centre are whole numbers once they are multiplied by the count of squares.
        let (count, mut steps) = (squares.len() as i32, BTreeMap::<Offset, Squares>::new());
        for square in squares.iter() {
            let out = squares.iter().fold(Offset::ZERO, |sum, other| sum.plus(other.to(square)));
            let by = (0..degrees.rem_euclid(360) / unit).fold(out, |out, _| board.cells.rotated(out)).plus(-out);
            let step = Offset::new(by.dx / count, by.dy / count);
            if step.times(count) != by || !square.moved(step).is_some_and(|image| squares.contains(image)) {
                return Err(block.span.fault("these squares would not cover themselves when turned"));
            }
            steps.entry(step).or_default().insert(square);
        }
        self.spend(squares.len(), block.span)?;
        Ok(Effect::Carry(Set::fixed(squares), steps.into_iter().map(|(step, from)| (from, step)).collect()))
    }

    /// Takes the players' pieces on some squares into the mover's hand.
    fn pocket(
        &mut self,
        squares: &'a Expr,
        turned_into: Option<&'a Expr>,
        scope: Scope<'a, '_>,
    ) -> Fallible<Vec<Effect>> {
        let owned = !Occupants::owned_by(None) & !Occupants::EMPTY;
        let mut hands = Vec::new();
        if let Some(piece) = turned_into {
            let value = self.evaluate(piece, scope)?;
            hands.push((self.supply(&value, scope.me, piece.span)?, owned));
        } else {
            for kind in 0..self.rules.kinds.len() {
                let held_as = self.rules.kinds[kind].promoted_from.unwrap_or(kind);
                hands
                    .extend((!self.is_neutral(kind)).then(|| (self.hand(held_as, scope.me), Occupants::of_kind(kind))));
            }
        }
        let taken = self.set(squares, scope)?;
        self.spend(Term::Set(&taken).size() * hands.len(), squares.span)?;
        let gains =
            hands.into_iter().map(|(hand, pieces)| add(hand, Number::count(taken.clone().and(Set::Holding(pieces)))));
        Ok(gains.chain([Effect::Put(None, taken.clone().and(Set::Holding(owned)))]).collect())
    }

    /// The edges on which a marker is dropped or put, as sides of squares.
    pub(super) fn edges(
        &mut self,
        what: &Value,
        span: Span,
        place: &'a Place,
        scope: Scope<'a, '_>,
    ) -> Fallible<Vec<(Side, Set)>> {
        match (what, place) {
            (Value::Marker(_), Place::AnyEdge) => Ok(Side::ALL.map(|side| (side, Set::EVERYWHERE)).to_vec()),
            (Value::Marker(_), Place::Edges { sides, squares }) => {
                let mut sides = self.sides(sides, scope)?;
                sides.sort_unstable();
                sides.dedup();
                sides.into_iter().map(|side| Ok((side, self.set(squares, scope)?))).collect()
            }
            (Value::Marker(_), Place::Squares(squares)) => {
                Err(squares.span.fault("a marker goes on edges").hint("write `on free edge` or `at north of SQUARES`"))
            }
            (_, Place::Squares(_)) => Err(what.mismatch("one kind of piece", span)),
            _ => Err(what.mismatch("a marker for edges", span)),
        }
    }
}

fn add(counter: usize, amount: Number) -> Effect {
    Effect::SetCounter(counter, Number::Counter(counter).plus(amount))
}

fn only_if(cond: Cond, effect: Effect) -> Effect {
    match effect {
        Effect::Put(piece, set) => Effect::Put(piece, Set::choose(cond, set, Set::NOTHING)),
        Effect::Flip(set) => Effect::Flip(Set::choose(cond, set, Set::NOTHING)),
        Effect::Carry(set, steps) => Effect::Carry(Set::choose(cond, set, Set::NOTHING), steps),
        Effect::Wall(side, set) => Effect::Wall(side, Set::choose(cond, set, Set::NOTHING)),
        Effect::SetMark(mark, set) => Effect::SetMark(mark, Set::choose(cond, set, Set::Marked(mark))),
        Effect::SetCounter(counter, value) => {
            Effect::SetCounter(counter, Number::choose(cond, value, Number::Counter(counter)))
        }
        Effect::SetNumber { number, squares, value, adds } => {
            Effect::SetNumber { number, squares: Set::choose(cond, squares, Set::NOTHING), value, adds }
        }
        Effect::Gather { number, from, into } => {
            Effect::Gather { number, from: Set::choose(cond, from, Set::NOTHING), into }
        }
        Effect::Unstack(end, set) => Effect::Unstack(end, Set::choose(cond, set, Set::NOTHING)),
        Effect::Tuck(piece, set) => Effect::Tuck(piece, Set::choose(cond, set, Set::NOTHING)),
        Effect::Sow { .. } => effect,
        Effect::MoveAgain(_) => Effect::MoveAgain(cond),
    }
}
