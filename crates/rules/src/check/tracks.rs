//! Tracks: squares in an order, which serve as a path from each to the next.

use super::Checker;
use super::evaluate::Scope;
use super::value::Value;
use crate::analysis::Term;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Binary, Expr, Form};
use crate::{Cond, Number, Offset, Route, RouteWord, Set, Square, Squares};

const MAX_TRACK: usize = 128;

impl Value {
    /// The squares of a track that has not been raised to a power.
    pub fn into_track(self) -> Option<Vec<Square>> {
        match self {
            Value::Route(Route::Word(RouteWord::Track(squares, distance), _))
                if *distance == [1, 1].map(Number::Fixed) =>
            {
                Some(squares)
            }
            _ => None,
        }
    }
}

impl<'a> Checker<'a> {
    /// `track(a1..f1, f2..a2)`, written for the first player and turned for the second.
    pub(super) fn track(&mut self, runs: &'a [Expr], span: Span, scope: Scope<'a, '_>) -> Fallible<Value> {
        let (first, mut track) = (scope.spoken_by(crate::Player::First), Vec::new());
        for run in runs {
            let ends = if let Form::Binary(Binary::Rectangle, from, to) = &*run.form { [from, to] } else { [run; 2] };
            let (from, to) = (self.corner(ends[0], first)?, self.corner(ends[1], first)?);
            let Offset { dx, dy } = from.to(to);
            if dx != 0 && dy != 0 && dx.abs() != dy.abs() {
                return Err(run.span.fault("each run of a track follows a rank, a file or a diagonal"));
            }
            for distance in 0..=dx.abs().max(dy.abs()) {
                let board = &self.rules.board;
                let square = from.moved(Offset::new(dx.signum(), dy.signum()).times(distance));
                let seen = square.and_then(|square| board.square_for(scope.me, square));
                match seen.filter(|&square| board.squares.contains(square)) {
                    None => return Err(run.span.fault("this run crosses a hole, as one of the players sees it")),
                    Some(square) if track.contains(&square) => {
                        return Err(run.span.fault("a track can pass each square only once"));
                    }
                    Some(square) => track.push(square),
                }
            }
        }
        if !(2..=MAX_TRACK).contains(&track.len()) {
            let fault = span.fault(format!("a track has from 2 to {MAX_TRACK} squares"));
            return Err(fault.hint("it is written like `track(a1..f1, f2..a2)`"));
        }
        self.along_track(track, [1, 1].map(Number::Fixed), span)
    }

    /// A choice of each distance that could be in the range, with a test that it is.
    pub(super) fn along_track(&mut self, track: Vec<Square>, distance: [Number; 2], span: Span) -> Fallible<Value> {
        let ([least, most], mut choices) = (&distance, Vec::new());
        let furthest = match most {
            Number::Counter(counter) => {
                self.rules.die(*counter).and_then(|die| die.faces.iter().map(|face| face.0).max())
            }
            _ => None,
        };
        for far in (0..track.len()).take_while(|&far| furthest.is_none_or(|furthest| far as i64 <= furthest)) {
            let own = || Number::Fixed(far as i64);
            let fits = match least == most {
                true => Cond::equal(least.clone(), own()),
                false => Cond::less(own(), least.clone()).or(Cond::less(most.clone(), own())).negated(),
            };
            if fits != Cond::NEVER {
                self.spend(track.len() + Term::Cond(&fits).size(), span)?;
                let pairs = Vec::from_iter(track.iter().zip(&track[far..]).map(|(&a, &b)| [a, b].map(Squares::from)));
                let test = Route::Test(Set::choose(fits, Set::EVERYWHERE, Set::NOTHING));
                choices.push(Route::Sequence(vec![self.between_pairs(&pairs), test]));
            }
        }
        Ok(Value::Route(Route::Word(RouteWord::Track(track, Box::new(distance)), Box::new(Route::Choice(choices)))))
    }
}
