//! The position at the start.

use super::Checker;
use super::evaluate::Scope;
use super::value::Value;
use crate::analysis::squares_at_start;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Expr, Says};
use crate::{Piece, Player, Set, Square, Squares, read_diagram};
use std::collections::BTreeMap;

impl<'a> Checker<'a> {
    /// A later statement replaces what an earlier one put on a square, so a variant can change one piece.
    pub(super) fn set_up(&mut self) {
        let mut board: BTreeMap<Square, Vec<Piece>> = BTreeMap::new();
        self.each_statement(|checker, says, span| {
            match says {
                Says::Diagram(diagram) => {
                    let ranks = diagram.text.split_whitespace().next().unwrap_or_default();
                    let placed = read_diagram(&checker.rules, ranks).map_err(|reason| diagram.span.fault(reason))?;
                    board.extend(
                        placed.into_iter().map(|placed| (placed.square, [vec![placed.piece], placed.buried].concat())),
                    );
                }
                Says::StartNumber { name, values, squares } => checker.start_number(name, values, squares)?,
                Says::Start { piece, height, squares } if !checker.is_removed(piece) => {
                    let height = height.as_ref().map_or(Ok(1), |height| checker.height(height, Scope::FIRST))?;
                    for (piece, squares) in checker.placements(piece, squares, span)? {
                        board.extend(
                            squares
                                .iter()
                                .map(|square| (square, piece.map_or(Vec::new(), |piece| vec![piece; height as usize]))),
                        );
                    }
                }
                _ => {}
            }
            Ok(())
        });
        board.retain(|_, stack| !stack.is_empty());
        self.rules.start = board.iter().map(|(&square, stack)| (square, stack[0])).collect();
        if let Some(stacks) = &mut self.rules.stacks {
            self.rules.numbers[stacks.height].start =
                board.iter().map(|(&at, stack)| (at, stack.len() as u32)).collect();
            let under =
                |stack: &[Piece]| stack[1..].iter().map(|&piece| stacks.buried[stacks.covered(piece)]).collect();
            stacks.start = board.iter().map(|(&square, stack)| (square, under(stack))).collect();
        }
        self.limit_numbers();
        self.each_statement(|checker, says, _| {
            let Says::Mark(name, Some(squares)) = says else { return Ok(()) };
            let set = checker.set(squares, Scope::FIRST)?;
            let start = squares_at_start(&checker.rules, &set);
            let start =
                start.ok_or_else(|| squares.span.fault("these squares can depend only on where the pieces start"))?;
            checker.rules.marks.iter_mut().filter(|mark| mark.name == name.text).for_each(|mark| mark.start = start);
            Ok(())
        });
    }

    fn placements(&mut self, what: &'a Expr, place: &'a Expr, span: Span) -> Fallible<Vec<(Option<Piece>, Squares)>> {
        let (kind, owner) = match self.evaluate(what, Scope::FIRST)? {
            Value::Pieces(kinds, owner) if let [kind] = kinds[..] => (Some(kind), owner),
            Value::Set(Set::NOTHING) => (None, None),
            other => return Err(other.mismatch("one kind of piece", what.span)),
        };
        let squares = self.fixed_squares(place, Scope::of(owner.unwrap_or(Player::First)))?;
        if squares.is_empty() && !self.read_switch {
            return Err(place.span.fault("no square of the board is among these"));
        }
        if owner.is_some() || kind.is_some_and(|kind| self.is_neutral(kind)) {
            return Ok(vec![(kind.map(|kind| Piece { kind, owner }), squares)]);
        }
        let seen_by =
            |&player| (kind.map(|kind| Piece::owned(kind, player)), self.rules.board.squares_for(player, squares));
        let placements: Vec<_> = self.rules.players().iter().map(seen_by).collect();
        match placements[..] {
            [(Some(_), first), (_, second)] if let Some(square) = (first & second).iter().next() => Err(span
                .fault(format!("both players would start on {square}"))
                .hint("a piece with no owner is placed for both; write `first` or `second` before it to place one")),
            _ => Ok(placements),
        }
    }
}
