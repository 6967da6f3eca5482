//! The `stacks` statement, the words that look into stacks, and what a move carries.

use super::Checker;
use super::builtins::expect_arguments;
use super::evaluate::Scope;
use super::value::Value;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Expr, MoveDecl};
use crate::{Action, CellNumber, Load, MAX_STACK_HEIGHT, Number, Path, Question, Relation, Set, Stacks};

/// Each piece that can be buried has a plane for each depth.
const MAX_BURIED_WORDS: usize = 512;

impl<'a> Checker<'a> {
    pub(super) fn declare_stacks(&mut self, of: Option<&'a Expr>, most: &'a Expr, span: Span) -> Fallible<()> {
        let height = self.bounded(most, Scope::FIRST, "a stack's height", [2, MAX_STACK_HEIGHT.into()])? as u32;
        let mut buried = Vec::from_iter(self.rules.pieces());
        if let Some(of) = of {
            let kind = match self.evaluate(of, Scope::FIRST)? {
                Value::Pieces(kinds, None) if kinds.len() == 1 && !self.is_neutral(kinds[0]) => kinds[0],
                other => return Err(other.mismatch("one kind of the players' pieces", of.span)),
            };
            buried.retain(|piece| piece.kind == kind || piece.owner.is_none());
        }
        let board = &self.rules.board;
        let words = (height as usize - 1) * buried.len() * board.height.div_ceil(64 / board.width);
        let fault = match () {
            () if self.rules.stacks.is_some() => "stacks are declared twice",
            () if buried.is_empty() => "there are no pieces to stack",
            () if self.rules.kinds.iter().any(|kind| kind.promoted_from.is_some()) => {
                "a piece written with `+` cannot be stacked"
            }
            () if words > MAX_BURIED_WORDS => {
                let fault = most.span.fault("stacks so high, of so many kinds, do not fit a board of this size");
                return Err(fault.hint("lower the height, or write `stacks of PIECE` to bury only one kind"));
            }
            () => {
                self.rules.stacks =
                    Some(Stacks { height: self.rules.numbers.len(), buried, start: Vec::new(), alarm: None });
                self.rules.numbers.push(CellNumber { name: "stacked".into(), most: height, start: Vec::new() });
                return Ok(());
            }
        };
        Err(span.fault(fault))
    }

    pub(super) fn stacks(&self, span: Span) -> Fallible<&Stacks> {
        let fault = || span.fault("this game has no stacks").hint("add a line such as `stacks up to 8`");
        self.rules.stacks.as_ref().ok_or_else(fault)
    }

    /// A number of pieces in one stack.
    pub(super) fn height(&mut self, expr: &'a Expr, scope: Scope<'a, '_>) -> Fallible<u32> {
        self.stacks(expr.span)?;
        Ok(self.bounded(expr, scope, "the number of pieces", [1, self.rules.max_height() as i64])? as u32)
    }

    /// `stacked`, `stacked(SQUARES)`, `beneath(PIECES)` or `beneath(PIECES, DEPTH)`.
    pub(super) fn stack_word(
        &mut self,
        name: &str,
        arguments: &'a [Expr],
        span: Span,
        scope: Scope<'a, '_>,
    ) -> Fallible<Value> {
        let height = self.stacks(span)?.height;
        if name == "stacked" {
            return self.cell_number(name, height, arguments, span, scope);
        }
        expect_arguments(name, arguments, arguments.len().clamp(1, 2), span)?;
        let Set::Holding(occupants) = self.set(&arguments[0], scope)? else {
            return Err(arguments[0].span.fault("only pieces can be named here, as in `beneath(theirs)`"));
        };
        let range = [1, self.rules.max_height() as i64 - 1];
        let depth = arguments.get(1).map_or(Ok(1), |depth| self.bounded(depth, scope, "the depth", range))? as usize;
        Ok(Value::Set(Question::Buried { depth, occupants }.into()))
    }

    /// The `with 3` or `with all` after a path.
    pub(super) fn load(&mut self, declared: &'a MoveDecl, scope: Scope<'a, '_>) -> Fallible<Load> {
        let Some(load) = &declared.load else { return Ok(Load::Top) };
        self.stacks(load.span)?;
        if matches!(self.evaluate(load, scope)?, Value::Set(Set::EVERYWHERE)) {
            return Ok(Load::Whole);
        }
        self.height(load, scope).map(|count| if count == 1 { Load::Top } else { Load::Pieces(count) })
    }

    /// Lets only a stack that is high enough take the step.
    pub(super) fn carry(&self, action: &mut Action, load: Load, span: Span) -> Fallible<()> {
        match (action, load) {
            (_, Load::Top) | (Action::Go { .. }, Load::Whole) => Ok(()),
            (Action::Go { path, .. }, Load::Pieces(count)) => {
                let enough =
                    Set::holding_number(self.stacks(span)?.height, Relation::AtLeast, Number::Fixed(count.into()));
                *path = Path::test(enough).then(path.clone());
                Ok(())
            }
            _ => Err(span.fault("only the player's own moving piece can carry others, and not after `any`")),
        }
    }
}
