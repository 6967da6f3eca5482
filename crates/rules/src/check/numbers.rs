//! Numbers on cells: their declarations, their start, comparisons of them, and sowing.

use super::Checker;
use super::actions::Deed;
use super::builtins::expect_arguments;
use super::counting::Counting;
use super::evaluate::Scope;
use super::value::Value;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Binary, Expr, Name, Says};
use crate::{Action, CellNumber, Effect, MAX_CELL_NUMBER, Measure, Number, Question, Relation, Set, Squares, Summary};

const MAX_NUMBERS: usize = 4;

impl<'a> Checker<'a> {
    pub(super) fn declare_number(&mut self, name: &Name) -> Fallible<usize> {
        if self.rules.numbers.len() == MAX_NUMBERS {
            return Err(name.span.fault(format!("a game can have at most {MAX_NUMBERS} numbers on its cells")));
        }
        self.rules.numbers.push(CellNumber { name: name.text.clone(), most: MAX_CELL_NUMBER, start: Vec::new() });
        Ok(self.rules.numbers.len() - 1)
    }

    pub(super) fn declare_numbers(&mut self) {
        self.each_statement(|checker, says, span| match says {
            Says::Stacks { of, most } => checker.declare_stacks(of.as_ref(), most, span),
            _ => Ok(()),
        });
    }

    /// Like a piece, it is placed for both players.
    pub(super) fn start_number(&mut self, name: &'a Expr, values: &'a Expr, place: &'a Expr) -> Fallible<()> {
        let (number, squares) = (self.declared_number(name, Scope::FIRST)?, self.fixed_squares(place, Scope::FIRST)?);
        let range = [0, MAX_CELL_NUMBER.into()];
        let each = match self.evaluate(values, Scope::FIRST)? {
            Value::List(_) => self.whole_numbers(values, "a number on a cell", range)?,
            _ => vec![self.bounded(values, Scope::FIRST, "a number on a cell", range)?; squares.len()],
        };
        if each.len() != squares.len() {
            return Err(values.span.fault(format!("these are {} numbers, for {} squares", each.len(), squares.len())));
        }
        // Where the players' squares overlap, the first player's have what is written.
        for &player in self.rules.players().iter().rev() {
            for (square, &value) in squares.iter().zip(&each) {
                let Some(square) = self.rules.board.square_for(player, square) else { continue };
                let start = &mut self.rules.numbers[number].start;
                start.retain(|&(known, _)| known != square);
                start.extend((value > 0).then_some((square, value as u32)));
            }
        }
        Ok(())
    }

    /// Without an `up to`, one square can hold all that there is at the start.
    pub(super) fn limit_numbers(&mut self) {
        self.each_statement(|checker, says, _| {
            let Says::CellNumber { name, most } = says else { return Ok(()) };
            let Some(index) = checker.rules.numbers.iter().position(|own| own.name == name.text) else { return Ok(()) };
            let start = Vec::from_iter(checker.rules.numbers[index].start.iter().map(|start| start.1));
            let (total, highest) = (start.iter().sum(), start.iter().copied().fold(1, u32::max));
            checker.rules.numbers[index].most = match most {
                Some(most) => {
                    let range = [highest, MAX_CELL_NUMBER].map(i64::from);
                    checker.bounded(most, Scope::FIRST, "the most that a cell holds", range)? as u32
                }
                None if (1..=MAX_CELL_NUMBER).contains(&total) => total,
                None if total > 0 => {
                    let fault = format!("it starts with {total} in all, and a cell holds at most {MAX_CELL_NUMBER}");
                    return Err(name.span.fault(fault).hint("start with fewer, or give a limit with `up to`"));
                }
                None => {
                    let hint = format!("write `number {} up to 9`, or `start {0} = 4 on SQUARES`", name.text);
                    return Err(name.span.fault("how large can this number be?").hint(hint));
                }
            };
            Ok(())
        });
    }

    pub(super) fn check_sown_totals(&mut self) {
        self.each_statement(|checker, says, _| {
            let Says::CellNumber { name, most: Some(most) } = says else { return Ok(()) };
            let rules = &checker.rules;
            let Some(index) = rules.numbers.iter().position(|own| own.name == name.text) else { return Ok(()) };
            match rules.numbers[index].start.iter().map(|start| start.1).sum::<u32>() {
                total if total > rules.numbers[index].most && rules.is_sown(index) => {
                    Err(most.span.fault(format!("sowing or gathering could bring all {total} to one square")))
                }
                _ => Ok(()),
            }
        });
    }

    /// `seeds`, or `seeds(SQUARES)` for their total.
    pub(super) fn cell_number(
        &mut self,
        name: &str,
        number: usize,
        arguments: &'a [Expr],
        span: Span,
        scope: Scope<'a, '_>,
    ) -> Fallible<Value> {
        let Some(squares) = arguments.first() else { return Ok(Value::ForEachSquare(Counting::Held(number), 0)) };
        expect_arguments(name, arguments, 1, span)?;
        Ok(Value::Number(Number::total(number, self.set(squares, scope)?)))
    }

    /// `lowest(NUMBER, SQUARES)` or `highest(…)`.
    pub(super) fn extreme(
        &mut self,
        name: &str,
        arguments: &'a [Expr],
        span: Span,
        scope: Scope<'a, '_>,
    ) -> Fallible<Value> {
        expect_arguments(name, arguments, 2, span)?;
        let (number, squares) = (self.held_number(&arguments[0], scope)?, self.set(&arguments[1], scope)?);
        let summary = if name == "lowest" { Summary::Lowest } else { Summary::Highest };
        Ok(Value::Number(Number::OnCells(summary, number, Box::new(squares))))
    }

    fn held_number(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<usize> {
        match self.evaluate(expr, scope)? {
            Value::ForEachSquare(Counting::Held(number), 0) => Ok(number),
            other => Err(other.mismatch("a number on cells", expr.span).hint("declare one with `number NAME`")),
        }
    }

    /// One that effects may change.
    pub(super) fn declared_number(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<usize> {
        let number =
            Some(self.held_number(expr, scope)?).filter(|number| self.rules.declared_numbers().contains(number));
        number.ok_or_else(|| expr.span.fault("a stack's height changes only as pieces come and go"))
    }

    /// A comparison that involves a number on cells, or whose other side the position decides.
    pub(super) fn compare_measures(
        &mut self,
        counting: &Counting,
        more: i64,
        operator: Binary,
        bound: &'a Expr,
        scope: Scope<'a, '_>,
    ) -> Fallible<Option<Set>> {
        let (other, plus) = match (counting, self.evaluate(bound, scope)?) {
            (Counting::Touches(..), _) | (Counting::Ends(_), Value::Constant(_) | Value::Number(Number::Fixed(_))) => {
                return Ok(None);
            }
            (_, Value::ForEachSquare(other, plus)) => (Some(self.measure(&other, bound.span)?), Number::Fixed(plus)),
            (_, value) => (None, value.into_number(bound.span)?),
        };
        let relation = match operator {
            Binary::Less => Relation::Less,
            Binary::AtMost => Relation::AtMost,
            Binary::Greater => Relation::Greater,
            Binary::AtLeast => Relation::AtLeast,
            _ => Relation::Equal,
        };
        let plus = if more == 0 { plus } else { plus.minus(Number::Fixed(more)) };
        let set = Set::from(Question::Compare { measure: self.measure(counting, bound.span)?, relation, other, plus });
        Ok(Some(if operator == Binary::Unequal { set.complement() } else { set }))
    }

    fn measure(&mut self, counting: &Counting, span: Span) -> Fallible<Measure> {
        match counting {
            Counting::Held(number) => Ok(Measure::Held(*number)),
            Counting::Ends(route) => self.straighten(route, span).map(Measure::Ends),
            Counting::Touches(..) => Err(span.fault("`touched` can be compared only with a fixed number")),
        }
    }

    pub(super) fn sowing(
        &mut self,
        number: &'a Expr,
        from: &'a Expr,
        way: &'a Expr,
        skips_origin: bool,
        scope: Scope<'a, '_>,
    ) -> Fallible<Deed> {
        let (number, from) = (self.declared_number(number, scope)?, self.set(from, scope)?);
        let fault = || way.span.fault("a sowing follows a track").hint("define one like `track(a1..f1, f2..a2)`");
        let track = self.evaluate(way, scope)?.into_track().ok_or_else(fault)?;
        let on_track = Squares::from_iter(track.iter().copied());
        let from = if on_track == self.rules.board.squares { from } else { from.and(Set::fixed(on_track)) };
        let squares = from.and(Set::holding_number(number, Relation::AtLeast, Number::Fixed(1)));
        let effects = vec![Effect::Sow { number, track, skips_origin }];
        Ok(Deed { effects, ..Action::Pick { squares, takes: false }.into() })
    }

    /// A list of whole numbers that the rules alone decide.
    pub(super) fn whole_numbers(&mut self, list: &'a Expr, what: &str, [least, most]: [i64; 2]) -> Fallible<Vec<i64>> {
        let items = self.evaluate(list, Scope::FIRST).and_then(|value| self.items(value, list.span))?;
        let whole = |item: super::lists::Item| match item.value.into_number(list.span)? {
            Number::Fixed(value) if (least..=most).contains(&value) && item.when == crate::Cond::ALWAYS => Ok(value),
            _ => Err(list.span.fault(format!("{what} must be a fixed number from {least} to {most}"))),
        };
        items.into_iter().map(whole).collect()
    }
}
