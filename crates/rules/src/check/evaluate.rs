//! Expressions to values: names, calls and points of view.

use super::value::Value;
use super::{Checker, Meaning, builtins, unsupported};
use crate::diagnostic::{Fallible, Fault, Span};
use crate::syntax::ast::{Expr, Form, Name, Unary};
use crate::{Cond, Number, Player, Route, Set, Square, Squares};

/// How deep an expression may be with its definitions written out.
const MAX_DEPTH: usize = 250;
/// The most times that `^` repeats a path.
pub(crate) const MAX_POWER: i64 = 1_000;

/// Who is speaking, and inside which definition.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a, 's> {
    pub me: Player,
    /// Whose the pieces are that are named with no owner, as in `their (king or queen)`.
    pub owner: Option<Player>,
    call: Option<&'s Call<'a, 's>>,
    bound: Option<&'s Binding<'s>>,
}

/// The item of a list that a variable stands for.
pub(super) struct Binding<'s> {
    name: &'s str,
    value: &'s Value,
    outer: Option<&'s Binding<'s>>,
}

/// A use of a definition. Arguments are evaluated where they are used, so each use counts against the limits.
struct Call<'a, 's> {
    body: &'a Expr,
    parameters: &'a [Name],
    arguments: &'a [Expr],
    caller: Scope<'a, 's>,
}

impl<'a, 's> Scope<'a, 's> {
    pub const FIRST: Scope<'static, 'static> = Scope { me: Player::First, owner: None, call: None, bound: None };

    pub fn of(me: Player) -> Self {
        Scope { me, owner: None, call: None, bound: None }
    }

    pub fn spoken_by(self, me: Player) -> Self {
        Scope { me, owner: self.owner.filter(|_| me == self.me), ..self }
    }

    /// Runs `inside` with a variable standing for a value.
    pub fn binding<T>(self, name: &str, value: &Value, inside: impl FnOnce(Scope<'a, '_>) -> T) -> T {
        inside(Scope { bound: Some(&Binding { name, value, outer: self.bound }), ..self })
    }

    fn variables(&self) -> impl Iterator<Item = &'s Binding<'s>> + use<'s> {
        std::iter::successors(self.bound, |binding| binding.outer)
    }

    fn is_inside(&self, body: &Expr) -> bool {
        self.call.is_some_and(|call| std::ptr::eq(call.body, body) || call.caller.is_inside(body))
    }
}

impl<'a> Checker<'a> {
    pub(super) fn evaluate(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Value> {
        self.spend(1, expr.span)?;
        if self.depth == MAX_DEPTH {
            return Err(expr.span.fault(format!("with its definitions written out, this is over {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let value = self.evaluate_form(expr, scope);
        self.depth -= 1;
        value
    }

    fn evaluate_form(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Value> {
        let span = expr.span;
        match &*expr.form {
            Form::Number(value) => Ok(Value::Constant(*value)),
            Form::Text(notation) => self.betza(notation, scope.me, span).map(Value::Route),
            Form::Name(name) => self.look_up(name, &[], span, scope),
            Form::Call(name, arguments) => self.look_up(&name.text, arguments, name.span, scope),
            Form::Unary(operator, operand) => self.unary(*operator, operand, span, scope),
            Form::Binary(operator, left, right) => self.binary(*operator, left, right, scope),
            Form::Sequence(parts) => self.sequence(parts, scope),
            Form::Choice(parts) => self.choice(parts, scope),
            Form::Power(path, least, most) => self.power(path, least, most, scope),
            Form::Reaches(start, goal, path) => self.reaches(start, goal, path, scope),
            Form::If(condition, yes, no) => self.conditional(condition, yes, no, scope),
            Form::Ranks(low, high) => self.ranks(low, high, scope),
            Form::Files(low, high) => self.files(low, high, scope),
            Form::List(parts) => self.list(parts, scope),
            Form::Those(variable, list, test) => self.those(variable, list, test, span, scope),
            Form::NoMoves if self.moment.no_moves => Ok(Value::Cond(Cond::Stuck(scope.me))),
            Form::NoMoves => Err(span
                .fault("only an ending or a `provided` can ask whether there are no moves")
                .hint("a `fallback move` is legal only when no other is")),
        }
    }

    fn look_up(&mut self, name: &'a str, arguments: &'a [Expr], span: Span, scope: Scope<'a, '_>) -> Fallible<Value> {
        if let Some(binding) = scope.variables().find(|binding| binding.name == name) {
            builtins::expect_arguments(name, arguments, 0, span)?;
            return self.item(name, binding.value, span);
        }
        if let Some(call) = scope.call
            && let Some(index) = call.parameters.iter().position(|parameter| parameter.text == name)
        {
            builtins::expect_arguments(name, arguments, 0, span)?;
            return self.evaluate(&call.arguments[index], Scope { me: scope.me, ..call.caller });
        }
        let declared = self.names.get(name).filter(|_| span.file != self.document.prelude_file);
        let is_declared = declared.is_some();
        let meaning = declared.map(|&(_, meaning)| meaning).or_else(|| self.prelude.get(name).copied());
        let value = match meaning {
            Some(Meaning::Definition { parameters, body, is_option }) => {
                builtins::expect_arguments(name, arguments, parameters.len(), span)?;
                let value = self.expand(name, span, Call { body, parameters, arguments, caller: scope })?;
                self.read_switch |= is_option && matches!(value, Value::Cond(_));
                if is_declared && parameters.is_empty() && !is_option {
                    self.gloss_definition(name, scope.me, &value);
                }
                return Ok(value);
            }
            Some(Meaning::Piece(kind)) => Value::Pieces(vec![kind], scope.owner.filter(|_| !self.is_neutral(kind))),
            Some(Meaning::Number(number)) => return self.cell_number(name, number, arguments, span, scope),
            Some(Meaning::Marker) => Value::Marker(scope.me),
            Some(Meaning::Mark(index)) => Value::Set(Set::Marked(index)),
            Some(Meaning::Counter) => Value::Number(Number::Counter(self.counter_named(name, scope.me, span)?)),
            None if let Some(value) = self.removed(name, span, scope) => value,
            None => match self.builtin(name, arguments, span, scope)? {
                Some(value) => return Ok(value),
                None => Value::Set(Set::fixed(self.square(name, span, scope)?.into())),
            },
        };
        builtins::expect_arguments(name, arguments, 0, span).map(|()| value)
    }

    fn expand(&mut self, name: &str, span: Span, call: Call<'a, '_>) -> Fallible<Value> {
        if call.caller.is_inside(call.body) {
            let fault = span.fault(format!("`{name}` is defined in terms of itself"));
            return Err(fault.hint("to repeat a path, follow it with `*` or `+`"));
        }
        let prelude = self.document.prelude_file;
        self.evaluate(call.body, Scope { me: call.caller.me, owner: None, call: Some(&call), bound: None }).map_err(
            |fault| {
                // The designer can do nothing about a line of the prelude, so blame the use.
                let blames_use = fault.span.file == prelude && span.file != prelude && !fault.message.is_empty();
                if blames_use {
                    Fault { span, message: format!("in `{name}`: {}", fault.message), ..fault }
                } else {
                    fault
                }
            },
        )
    }

    fn square(&self, name: &str, span: Span, scope: Scope) -> Fallible<Square> {
        let board = &self.rules.board;
        match Square::parse(name) {
            Some(square) if Squares::rectangle(board.width, board.height).contains(square) => Ok(square),
            Some(_) => Err(span.fault(format!("{name} is off this board of {} x {}", board.width, board.height))),
            None if self.document.doubtful_words.contains(name) => Err(span.fault("")),
            None => Err(unsupported(name, span).unwrap_or_else(|| self.unknown(name, span, scope))),
        }
    }

    fn unknown(&self, name: &str, span: Span, scope: Scope) -> Fault {
        let fault = span.fault(format!("nothing is called `{name}`"));
        let is_end = |part: &str| Square::parse(part).is_some() || part.len() == 1 && !self.names.contains_key(part);
        if let Some((low, high)) = name.split_once('-').filter(|&(low, high)| is_end(low) && is_end(high)) {
            return fault.hint(format!("write a range with `..`, as in `{low}..{high}`"));
        }
        if name.contains('-') && name.split('-').all(|part| self.names.contains_key(part)) {
            return fault.hint("to subtract, put spaces around the `-`");
        }
        let parameters = scope.call.iter().flat_map(|call| call.parameters).map(|parameter| parameter.text.as_str());
        let known =
            self.names.keys().chain(self.prelude.keys()).chain(builtins::NAMES).chain(super::regions::NAMES).copied();
        fault.suggest(name, scope.variables().map(|binding| binding.name).chain(parameters).chain(known))
    }

    /// `my …`, `their …`, `first …` or `second …`.
    pub(super) fn as_seen_by(&mut self, player: Player, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Value> {
        Ok(match self.evaluate(expr, Scope { me: player, owner: Some(player), ..scope })? {
            Value::Pieces(kinds, _) if kinds.iter().any(|&kind| self.is_neutral(kind)) => {
                return Err(expr.span.fault("a neutral piece belongs to nobody"));
            }
            Value::Pieces(kinds, None) => Value::Pieces(kinds, Some(player)),
            // Squares that are the same whoever speaks were written for the first player.
            Value::Set(Set::Fixed(squares)) if player == Player::Second => {
                let for_first = self.set(expr, Scope { me: Player::First, ..scope })?;
                let is_absolute = for_first == Set::Fixed(squares.clone());
                Value::Set(Set::fixed(if is_absolute {
                    self.rules.board.squares_for(player, *squares)
                } else {
                    *squares
                }))
            }
            value => value,
        })
    }

    fn power(&mut self, path: &'a Expr, least: &'a Expr, most: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Value> {
        // Evaluating every path once more would double the cost at each level of powers.
        if matches!(*path.form, Form::Name(_) | Form::Call(..) | Form::Unary(Unary::My | Unary::Their, _))
            && let Some(track) = self.evaluate(path, scope)?.into_track()
        {
            let distance = [self.number(least, scope)?, self.number(most, scope)?];
            return self.along_track(track, distance, path.span);
        }
        if least.span == most.span
            && let Some(distance) = self.evaluate(least, scope)?.into_distance()
        {
            return Ok(Value::Route(Route::Times(Box::new(self.route(path, scope)?), Box::new(distance))));
        }
        let least = self.bounded(least, scope, "a power", [0, MAX_POWER])?;
        let most = self.bounded(most, scope, "a power", [least, MAX_POWER])?;
        self.route(path, scope)?;
        let part = |index| self.route(path, scope).map(|route| if index < least { route } else { route.optional() });
        Ok(Value::Route(Route::Sequence((0..most).map(part).collect::<Fallible<_>>()?)))
    }

    fn ranks(&mut self, low: &'a Expr, high: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Value> {
        let range = [1, self.rules.board.height as i64];
        let ends = [self.bounded(low, scope, "a rank", range)?, self.bounded(high, scope, "a rank", range)?];
        Ok(self.squares_where(|square| between(i64::from(square.rank()) + 1, ends)))
    }

    fn files(&mut self, low: &'a Expr, high: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Value> {
        let ends = [self.file(low, scope)?, self.file(high, scope)?];
        Ok(self.squares_where(|square| between(i64::from(square.file()) + 1, ends)))
    }

    /// A file by letter or by number, counted from 1.
    fn file(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<i64> {
        let width = self.rules.board.width as i64;
        let is_parameter = |name: &str| {
            scope.variables().any(|binding| binding.name == name)
                || scope.call.is_some_and(|call| call.parameters.iter().any(|p| p.text == name))
        };
        let Form::Name(name) = &*expr.form else { return self.bounded(expr, scope, "a file", [1, width]) };
        let (&[letter @ b'a'..=b'z'], false) = (name.as_bytes(), is_parameter(name)) else {
            return self.bounded(expr, scope, "a file", [1, width]);
        };
        let by_letter = Some(i64::from(letter - b'a') + 1).filter(|&file| file <= width);
        // A variant's names mean nothing to a bundled game that it extends.
        let is_defined = self.names.get(name.as_str()).is_some_and(|(span, meaning)| {
            (span.file >= expr.span.file || !self.files[expr.span.file].is_bundled())
                && matches!(meaning, Meaning::Definition { parameters: [], .. })
        });
        let is_number = is_defined && matches!(self.evaluate(expr, scope)?, Value::Constant(_));
        match by_letter {
            None if is_number => self.bounded(expr, scope, "a file", [1, width]),
            None => Err(expr.span.fault(format!("there is no file {name} on a board {width} wide"))),
            Some(file) if is_number => Err(expr
                .span
                .fault(format!("`{name}` could be the file with that letter, or the number that is called `{name}`"))
                .hint(format!("give the number a longer name, or write the letter's file as `file {file}`"))),
            Some(file) => Ok(file),
        }
    }

    pub(super) fn squares_where(&self, test: impl Fn(Square) -> bool) -> Value {
        Value::Set(Set::fixed(self.rules.board.squares.iter().filter(|&square| test(square)).collect()))
    }

    pub(super) fn is_neutral(&self, kind: usize) -> bool {
        self.rules.kinds[kind].neutral
    }
}

pub(super) fn between(value: i64, [a, b]: [i64; 2]) -> bool {
    (a.min(b)..=a.max(b)).contains(&value)
}
