//! The built-in names for a board's lines, sides and regions, and for the questions asked of them.

use super::Checker;
use super::builtins::expect_arguments;
use super::counting::Counting;
use super::evaluate::Scope;
use super::lists::Item;
use super::value::Value;
use crate::analysis::Term;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::Expr;
use crate::{
    Cells, Cond, Expression, MAX_SIDE, Offset, Path, Question, Route, RouteWord, Set, Square, Squares, Written,
};
use std::collections::{BTreeMap, HashSet};

pub(super) const NAMES: &[&str] = &[
    "lines",
    "sides",
    "corners",
    "north-side",
    "east-side",
    "south-side",
    "west-side",
    "blocks",
    "places",
    "kinds",
    "link",
    "anywhere",
    "within",
    "paired",
    "back",
    "opposite",
    "whole-line",
    "clockwise",
    "anticlockwise",
    "filled",
    "touched",
    "one-group",
    "enclosed",
    "ring",
];

impl<'a> Checker<'a> {
    pub(super) fn board_word(
        &mut self,
        name: &str,
        arguments: &'a [Expr],
        span: Span,
        scope: Scope<'a, '_>,
    ) -> Fallible<Option<Value>> {
        let wanted = match name {
            "blocks" | "one-group" => arguments.len().clamp(1, 2),
            "places" | "kinds" | "opposite" | "within" | "enclosed" | "ring" => 1,
            "paired" | "filled" | "touched" => 2,
            _ => {
                let value = self.board_name(name, span)?;
                return value.map(|value| expect_arguments(name, arguments, 0, span).map(|()| value)).transpose();
            }
        };
        expect_arguments(name, arguments, wanted, span)?;
        self.board_function(name, arguments, scope).map(Some)
    }

    fn board_name(&mut self, name: &str, span: Span) -> Fallible<Option<Value>> {
        let board = &self.rules.board;
        let quarter = if board.cells == Cells::Square { 90 } else { 60 };
        let value = match name {
            "lines" if self.rules.lines.is_empty() => {
                let onwards = board.adjacent().into_iter().filter(|&step| step > Offset::ZERO);
                regions(
                    board
                        .straight_lines(&Vec::from_iter(onwards.map(|step| (step, board.squares))))
                        .into_iter()
                        .map(Squares::from_iter),
                )
            }
            "lines" => regions(self.rules.lines.iter().map(|line| line.iter().copied().collect())),
            "corners" => regions(board.corners().into_iter().map(Squares::from)),
            "sides" => Value::List(
                board
                    .sides()
                    .into_iter()
                    .map(|(name, side)| Item { name: Some(name.into()), ..Item::region(side) })
                    .collect(),
            ),
            "link" if self.rules.lines.is_empty() => {
                return Err(span
                    .fault("this board has no lines")
                    .hint("give it some, as in `board 5 x 5, lines orthogonal`"));
            }
            "link" => {
                let pairs = self.rules.lines.iter().flat_map(|line| line.windows(2));
                let links = Vec::from_iter(
                    pairs.flat_map(|pair| [[pair[0], pair[1]], [pair[1], pair[0]]].map(|ends| ends.map(Squares::from))),
                );
                self.leading(RouteWord::Link, &links, span)?
            }
            "anywhere" => self.leading(RouteWord::Anywhere, &[[board.squares; 2]], span)?,
            "back" => Value::Route(Route::Turn(180)),
            "clockwise" => Value::Route(Route::Turn(-quarter)),
            "anticlockwise" => Value::Route(Route::Turn(quarter)),
            "whole-line" => {
                let either_way = Route::Choice(vec![Route::Turn(0), Route::Turn(180)]);
                let line = Route::Sequence(vec![either_way, Route::Turn(0).repeated()]).optional();
                Value::Route(Route::Word(RouteWord::WholeLine, Box::new(line)))
            }
            _ => {
                let is_compass =
                    |way: &&str| way.split('-').all(|word| ["north", "east", "south", "west"].contains(&word));
                let (Some(way), sides) = (name.strip_suffix("-side").filter(is_compass), board.sides()) else {
                    return Ok(None);
                };
                let facing = sides.iter().filter(|side| side.0 == way).map(|side| side.1).reduce(|a, b| a | b);
                let known = Vec::from_iter(sides.iter().map(|side| format!("{}-side", side.0))).join(", ");
                let fault =
                    || span.fault(format!("this board has no side that faces {way}")).hint(format!("it has: {known}"));
                Value::Set(Set::fixed(facing.ok_or_else(fault)?))
            }
        };
        self.spend(value.size(), span).map(|()| Some(value))
    }

    fn board_function(&mut self, name: &str, arguments: &'a [Expr], scope: Scope<'a, '_>) -> Fallible<Value> {
        let (a, b) = (&arguments[0], &arguments[arguments.len() - 1]);
        let value = match name {
            "blocks" => self.blocks(a, b, scope)?,
            "places" => {
                let each = Vec::from_iter(self.regions(a, scope)?.iter().map(|region| Vec::from_iter(region.iter())));
                let most = each.iter().map(Vec::len).max().unwrap_or(0);
                regions((0..most).map(|place| each.iter().filter_map(|region| region.get(place).copied()).collect()))
            }
            "kinds" => match self.evaluate(a, scope)? {
                Value::Pieces(kinds, owner) => {
                    let item =
                        |kind: usize| Item::named(&self.rules.kinds[kind].name, Value::Pieces(vec![kind], owner));
                    Value::List(kinds.into_iter().map(item).collect())
                }
                other => return Err(other.mismatch("a choice of pieces", a.span)),
            },
            "opposite" if let Some(track) = self.evaluate(a, scope)?.into_track() => {
                self.along_track(track.into_iter().rev().collect(), [1, 1].map(crate::Number::Fixed), a.span)?
            }
            "opposite" => match self.path(a, scope)? {
                Path::Step(step) => Value::Route(Route::Step(-step)),
                _ => return Err(a.span.fault("only a single step has an opposite")),
            },
            "within" | "paired" => {
                let (from, to) = (self.regions(a, scope)?, self.regions(b, scope)?);
                if from.len() != to.len() {
                    return Err(b.span.fault(format!(
                        "this list has {} items, and the first has {}",
                        to.len(),
                        from.len()
                    )));
                }
                let pairs = Vec::from_iter(from.iter().zip(&to).map(|(&from, &to)| [from, to]));
                self.leading(RouteWord::Paired(from, to), &pairs, a.span)?
            }
            "filled" => {
                let (regions, squares) = (self.regions(a, scope)?, self.set(b, scope)?);
                let filled = self.filled(&regions, &squares, b.span)?;
                self.gloss(Expression::Set(filled.clone()), Written::Filled(regions, squares));
                Value::Set(filled)
            }
            "touched" => Value::ForEachSquare(Counting::Touches(self.set(a, scope)?, self.regions(b, scope)?), 0),
            "one-group" => {
                let members = self.set(a, scope)?;
                let by = if arguments.len() == 2 {
                    self.path(b, scope)?
                } else {
                    Path::steps(self.rules.board.orthogonal())
                };
                let by = both_ways(by);
                super::repeat(by.clone().then(Path::test(members.clone())), b.span)?;
                Value::Cond(Cond::any(Question::Detached { members, by }.into()).negated())
            }
            "enclosed" => {
                let walls = self.set(a, scope)?;
                let enclosed = self.rules.board.enclosed(&walls);
                self.gloss(Expression::Set(enclosed.clone()), Written::Enclosed(walls));
                Value::Set(enclosed)
            }
            _ => {
                let members = self.set(a, scope)?;
                let ring = Cond::any(self.rules.board.ringed(&members));
                self.gloss(Expression::Cond(ring.clone()), Written::Ring(members));
                Value::Cond(ring)
            }
        };
        self.spend(value.size(), a.span).map(|()| value)
    }

    /// The board cut into rectangles, from a1 along the ranks.
    fn blocks(&mut self, across: &'a Expr, up: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Value> {
        let width = self.bounded(across, scope, "a block's width", [1, MAX_SIDE as i64])? as i32;
        let height = self.bounded(up, scope, "a block's height", [1, MAX_SIDE as i64])? as i32;
        let (board, mut blocks) = (&self.rules.board, BTreeMap::<_, Squares>::new());
        if board.width as i32 % width != 0 || board.height as i32 % height != 0 {
            let message =
                format!("blocks of {width} x {height} do not fit a board of {} x {}", board.width, board.height);
            return Err(across.span.through(up.span).fault(message));
        }
        board.squares.iter().for_each(|square| {
            blocks.entry((square.rank() / height, square.file() / width)).or_default().insert(square)
        });
        Ok(regions(blocks.into_values()))
    }

    fn leading(&mut self, word: RouteWord, pairs: &[[Squares; 2]], span: Span) -> Fallible<Value> {
        self.spend(pairs.iter().map(|[from, to]| from.len() * to.len()).sum::<usize>() / 16, span)?;
        Ok(Value::Route(Route::Word(word, Box::new(self.between_pairs(pairs)))))
    }

    /// The route from any square of the first of a pair to any of its second.
    pub(super) fn between_pairs(&self, pairs: &[[Squares; 2]]) -> Route {
        let (board, mut origins) = (&self.rules.board, BTreeMap::<Offset, Squares>::new());
        for (from, to) in pairs.iter().flat_map(|[from, to]| from.iter().map(move |from| (from, to))) {
            to.iter().for_each(|to| origins.entry(from.to(to)).or_default().insert(from));
        }
        let way = |(step, from): (Offset, Squares)| {
            let test = (from != board.squares - board.border(step)).then(|| Route::Test(Set::fixed(from)));
            Route::Sequence(test.into_iter().chain((step != Offset::ZERO).then_some(Route::Step(step))).collect())
        };
        Route::Choice(origins.into_iter().map(way).collect())
    }

    /// Regions of one shape are tested together, by a walk through their squares from the first of each.
    fn filled(&mut self, regions: &[Squares], squares: &Set, span: Span) -> Fallible<Set> {
        let mut shapes = BTreeMap::<Vec<Offset>, Squares>::new();
        for (region, first) in regions.iter().filter_map(|region| Some((region, region.iter().next()?))) {
            shapes.entry(region.iter().map(|square: Square| first.to(square)).collect()).or_default().insert(first);
        }
        self.spend(Term::Set(squares).size() * shapes.keys().map(Vec::len).sum::<usize>(), span)?;
        let step = |from: Offset, to: Offset| if from == to { Path::STAY } else { Path::Step(to.plus(-from)) };
        let filled = |(shape, firsts): (Vec<Offset>, Squares)| {
            let tested = |(&from, &to): (&Offset, &Offset)| step(from, to).then(Path::test(squares.clone()));
            let through = Path::sequence([Offset::ZERO].iter().chain(&shape).zip(&shape).map(tested));
            Set::fixed(firsts)
                .reach(through.then(Path::choice(shape.iter().map(|&to| step(shape[shape.len() - 1], to)))))
        };
        Ok(Set::union(shapes.into_iter().map(filled).collect()))
    }
}

fn regions(each: impl Iterator<Item = Squares>) -> Value {
    Value::List(each.map(Item::region).collect())
}

/// Two squares are joined if a path leads from either to the other.
fn both_ways(path: Path) -> Path {
    let ways = if let Path::Choice(parts) = path { parts } else { vec![path] };
    let known = HashSet::<&Path>::from_iter(&ways);
    let back = Vec::from_iter(ways.iter().map(Path::reversed).filter(|way| !known.contains(way)));
    Path::choice([ways, back].concat())
}
