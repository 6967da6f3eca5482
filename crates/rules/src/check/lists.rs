//! Lists, which the rules alone decide, and tests of their items, which are written out for each.

use super::Checker;
use super::evaluate::Scope;
use super::value::Value;
use crate::analysis::Term;
use crate::diagnostic::{Fallible, Span};
use crate::shapes::compass;
use crate::syntax::ast::{Expr, Form, Name};
use crate::{Among, Cond, Expression, Number, Path, Route, Set, Squares, Written};

const MAX_ITEMS: i64 = 1_000;

#[derive(Clone, Debug)]
pub(super) struct Item {
    pub name: Option<String>,
    pub value: Value,
    /// It is in the list only while this holds.
    pub when: Cond,
}

impl Item {
    pub fn named(name: impl ToString, value: Value) -> Item {
        Item { name: Some(name.to_string()), value, when: Cond::ALWAYS }
    }

    pub fn region(squares: Squares) -> Item {
        Item { name: None, value: Value::Set(Set::fixed(squares)), when: Cond::ALWAYS }
    }
}

/// Joins the items as a shallow tree.
fn joined<T>(items: &[Item], none: T, one: &impl Fn(&Item) -> T, join: fn(T, T) -> T) -> T
where
    T: Clone,
{
    match items {
        [] => none,
        [only] => one(only),
        _ => {
            let (left, right) = items.split_at(items.len() / 2);
            join(joined(left, none.clone(), one, join), joined(right, none, one, join))
        }
    }
}

pub(super) fn any(items: &[Item]) -> Cond {
    joined(items, Cond::NEVER, &|item| item.when.clone(), Cond::or)
}

pub(super) fn count(items: &[Item]) -> Number {
    let one = |item: &Item| Number::choose(item.when.clone(), Number::Fixed(1), Number::Fixed(0));
    joined(items, Number::Fixed(0), &one, Number::plus)
}

impl Value {
    pub fn size(&self) -> usize {
        match self {
            Value::Number(number) => Term::Number(number).size(),
            Value::Cond(cond) => Term::Cond(cond).size(),
            Value::Set(set) | Value::ForEachSquare(super::counting::Counting::Touches(set, _), _) => {
                Term::Set(set).size()
            }
            Value::Route(route) | Value::ForEachSquare(super::counting::Counting::Ends(route), _) => route.size(),
            Value::List(items) => items.iter().map(|item| item.value.size() + Term::Cond(&item.when).size()).sum(),
            Value::Constant(_) | Value::Pieces(..) | Value::Marker(_) | Value::Outside | Value::ForEachSquare(..) => 1,
        }
    }
}

impl<'a> Checker<'a> {
    /// `(a, b, c)`
    pub(super) fn list(&mut self, parts: &'a [Expr], scope: Scope<'a, '_>) -> Fallible<Value> {
        let item = |part: &'a Expr| {
            let value = self.evaluate(part, scope)?;
            let name = match (&*part.form, &value) {
                (_, Value::Constant(number)) if *number >= 0.0 => Some(number.to_string()),
                (Form::Name(name), _) => Some(name.clone()),
                _ => None,
            };
            Ok(Item { name, value, when: Cond::ALWAYS })
        };
        parts.iter().map(item).collect::<Fallible<_>>().map(Value::List)
    }

    /// `1..3`
    pub(super) fn numbers(&mut self, low: &'a Expr, high: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Value> {
        let least = self.bounded(low, scope, "the first number of a list", [0, MAX_ITEMS])?;
        let most = self.bounded(high, scope, "the last number of this list", [least, MAX_ITEMS])?;
        self.spend((most - least) as usize, high.span)?;
        Ok(Value::List((least..=most).map(|number| Item::named(number, Value::Constant(number as f64))).collect()))
    }

    /// What a variable stands for here.
    pub(super) fn item(&mut self, name: &str, value: &Value, span: Span) -> Fallible<Value> {
        if matches!(value, Value::Set(Set::Target)) && !self.moment.target {
            let hint = format!("to limit the choice, write `choose {name} in … with CONDITION`");
            return Err(span.fault(format!("`{name}` has not been chosen yet")).hint(hint));
        }
        self.spend(value.size(), span).map(|()| value.clone())
    }

    /// A list's items, or the directions of a choice of steps.
    pub(super) fn items(&mut self, value: Value, span: Span) -> Fallible<Vec<Item>> {
        match value {
            Value::List(items) => Ok(items),
            Value::Route(route) => {
                let path = self.straighten(&route, span)?;
                let steps = if let Path::Choice(parts) = &path { parts } else { std::slice::from_ref(&path) };
                let item = |step: &Path| match *step {
                    Path::Step(step) => {
                        Ok(Item::named(compass(step.dx.into(), step.dy.into()), Value::Route(Route::Step(step))))
                    }
                    _ => Err(span.fault("only a choice of single steps is a list of directions")),
                };
                steps.iter().map(item).collect()
            }
            other => Err(other.mismatch("a list", span).hint("a list is written like `(a, b, c)`")),
        }
    }

    /// A list of fixed sets of squares.
    pub(super) fn regions(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<Vec<Squares>> {
        let items = self.evaluate(expr, scope).and_then(|list| self.items(list, expr.span))?;
        self.as_regions(&items)
            .ok_or_else(|| expr.span.fault("this must be a list of squares that the position does not change"))
    }

    pub(super) fn as_regions(&self, items: &[Item]) -> Option<Vec<Squares>> {
        let region = |item: &Item| match (&item.value, &item.when) {
            (Value::Set(set), &Cond::ALWAYS) => self.as_fixed(set),
            _ => None,
        };
        items.iter().map(region).collect()
    }

    /// `LIST and SQUARES`: each item with only those squares.
    pub(super) fn narrowed(
        &mut self,
        items: Vec<Item>,
        span: Span,
        squares: &'a Expr,
        scope: Scope<'a, '_>,
    ) -> Fallible<Value> {
        let narrow = |item: Item| {
            let value = Value::Set(item.value.into_set(span)?.and(self.set(squares, scope)?));
            Ok(Item { value, ..item })
        };
        items.into_iter().map(narrow).collect::<Fallible<_>>().map(Value::List)
    }

    /// `NAME in LIST with TEST`. Of a set of squares it is a set, and otherwise a list.
    pub(super) fn those(
        &mut self,
        variable: &Name,
        list: &'a Expr,
        test: &'a Expr,
        span: Span,
        scope: Scope<'a, '_>,
    ) -> Fallible<Value> {
        let passes =
            |checker: &mut Self, item: &Value| scope.binding(&variable.text, item, |scope| checker.cond(test, scope));
        let (result, among) = match self.evaluate(list, scope)? {
            squares @ (Value::Set(_) | Value::Pieces(..)) => {
                let (among, mut passing) = (squares.into_set(list.span)?, Vec::new());
                for square in self.as_fixed(&among).unwrap_or(self.rules.board.squares).iter() {
                    let one = Set::fixed(square.into());
                    passing.push(Set::choose(passes(self, &Value::Set(one.clone()))?, one, Set::NOTHING));
                }
                (Value::Set(among.clone().and(Set::union(passing))), Among::Squares(among))
            }
            other => {
                let mut items = self.items(other, list.span)?;
                let names = Among::Named(items.iter().filter_map(|item| item.name.clone()).collect());
                let among = self.as_regions(&items).map_or(names, Among::Regions);
                for item in &mut items {
                    item.when = std::mem::replace(&mut item.when, Cond::ALWAYS).and(passes(self, &item.value)?);
                }
                (Value::List(items), among)
            }
        };
        // The test is put once more, of a stand-in, for the sake of the rules in words.
        let (tracked, was_inside) =
            (self.rules.tracked.len(), std::mem::replace(&mut self.glossary.is_inside_test, true));
        let general = (!was_inside).then(|| passes(self, &Value::Set(Written::ITEM)).ok()).flatten();
        self.rules.tracked.truncate(tracked);
        self.glossary.is_inside_test = was_inside;
        let quoted = || {
            Written::Quoted(
                self.files[span.file].text[span.start..span.end].split_whitespace().collect::<Vec<_>>().join(" "),
            )
        };
        let written =
            general.map_or_else(quoted, |test| Written::Those { variable: variable.text.clone(), among, test });
        if let Value::List(items) = &result {
            self.gloss(Expression::Cond(any(items)), written.clone());
            self.gloss(Expression::Number(count(items)), written.clone());
        }
        if let Ok(set) = result.clone().into_set(span) {
            self.gloss(Expression::Set(set), written);
        }
        self.spend(0, span).map(|()| result)
    }
}
