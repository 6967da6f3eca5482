//! Moves and their effects.

use super::ast::{Change, Clause, Does, Expr, Form, MoveDecl, Name, Place};
use super::cursor::Cursor;
use super::lexer::Class;
use crate::Priority;
use crate::check::unsupported;
use crate::diagnostic::Fallible;

const EFFECTS: &[&str] =
    &["remove", "flip", "put", "mark", "unmark", "clear", "set", "add", "pocket", "move", "continue"];

impl Cursor<'_> {
    /// `NAME: ACTION …`, where a pass or a swap needs no name.
    pub fn named_move(&mut self, priority: Priority, continues_only: bool) -> Fallible<MoveDecl> {
        let is_bare = (self.at("pass") || self.at("swap")) && !self.ahead(1).is_some_and(|token| token.is(":"));
        let name = self.label("the move's name")?;
        let does = match name.text.as_str() {
            "pass" if is_bare => Does::Pass,
            _ if is_bare => Does::Swap,
            _ => {
                self.expect(":")
                    .map_err(|fault| fault.hint("a move is written like `move advance: pawn goes forward`"))?;
                self.action()?
            }
        };
        Ok(MoveDecl { priority, continues_only, ..self.rest_of_move(name, does)? })
    }

    /// The `goes …` that follows a piece's declaration: a move named after the piece.
    pub fn piece_move(&mut self, piece: Name) -> Fallible<MoveDecl> {
        let pieces = Expr { form: Box::new(Form::Name(piece.text.clone())), span: piece.span, depth: 1 };
        let path = self.value_after("goes")?;
        self.rest_of_move(piece, Does::Go { pieces, path })
    }

    fn action(&mut self) -> Fallible<Does> {
        if let Some(fault) = self.peek().and_then(|token| unsupported(&token.text, token.span))
            && !self.ahead(1).is_some_and(|token| token.is("goes"))
        {
            return Err(fault);
        }
        Ok(if self.eat("pass") {
            Does::Pass
        } else if self.eat("swap") {
            Does::Swap
        } else if self.eat("drop") {
            Does::Drop { what: self.pieces()?, from_hand: self.eat_phrase(&["from", "hand"]), place: self.place()? }
        } else {
            let pieces = self.pieces()?;
            let forms = "a move is `PIECE goes PATH`, `drop PIECE on SQUARES`, `pass` or `swap`";
            self.expect("goes").map_err(|fault| if fault.hint.is_some() { fault } else { fault.hint(forms) })?;
            Does::Go { pieces, path: self.expression()? }
        })
    }

    fn rest_of_move(&mut self, name: Name, does: Does) -> Fallible<MoveDecl> {
        let guard = self.after("if", Cursor::expression)?;
        let (mut clauses, mut provided, mut continuations) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            if self.eat("provided") {
                provided.push(self.expression()?);
            } else if self.eat_phrase(&["then", "continue"]) {
                self.expect("with")?;
                continuations.extend(self.separated(&["or", ",", "|"], |cursor| cursor.label("a move's name"))?);
            } else if self.eat("then") {
                clauses.push(self.clause()?);
            } else {
                let (priority, continues_only) = (Priority::Normal, false);
                return Ok(MoveDecl { name, priority, continues_only, does, guard, clauses, provided, continuations });
            }
        }
    }

    /// One piece or a choice of pieces.
    pub fn pieces(&mut self) -> Fallible<Expr> {
        let parts = self.separated(&["or", ",", "|"], Cursor::owned)?;
        self.group(parts, Form::Choice)
    }

    fn place(&mut self) -> Fallible<Place> {
        if self.eat("at") {
            return Ok(Place::Edges { sides: self.atom()?, squares: self.value_after("of")? });
        }
        self.expect("on")?;
        if self.eat_phrase(&["free", "edge"]) || self.eat_phrase(&["free", "edges"]) {
            return Ok(Place::AnyEdge);
        }
        self.expression().map(Place::Squares)
    }

    pub fn clause(&mut self) -> Fallible<Clause> {
        const WANTED: &str = "an effect such as `remove`, `flip`, `put` or `set`";
        let unknown = self.misspelled(WANTED, EFFECTS);
        let verb = self.take(Class::Word, WANTED)?;
        let change = match verb.text.as_str() {
            "remove" => Change::Remove(self.expression()?),
            "flip" => Change::Flip(self.expression()?),
            "put" => Change::Put(self.owned()?, self.place()?),
            "mark" => Change::Mark(self.owned()?, self.value_after("on")?),
            "unmark" => Change::Unmark(self.owned()?, self.value_after("on")?),
            "clear" => Change::Clear(self.owned()?),
            "set" => Change::Set(self.counter_or_mark()?, self.value_after("to")?),
            "add" => Change::Add(self.expression()?, self.expect("to").and_then(|()| self.counter_or_mark())?),
            "pocket" => Change::Pocket(self.expression()?, self.after("as", Cursor::owned)?),
            "move" => self.expect("again").map(|()| Change::MoveAgain)?,
            "continue" => return Err(verb.span.fault("only a move can say what it continues with")),
            other => return Err(unsupported(other, verb.span).unwrap_or(unknown)),
        };
        Ok(Clause { change, condition: self.after("if", Cursor::expression)? })
    }

    fn counter_or_mark(&mut self) -> Fallible<Expr> {
        let name = self.owned()?;
        if !self.eat_phrase(&["in", "hand"]) {
            return Ok(name);
        }
        self.node(name.span, Form::Unary(super::ast::Unary::InHand, name))
    }
}
