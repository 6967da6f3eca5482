//! Moves and their effects.

use super::ast::{Change, Clause, Does, Expr, Form, Going, MoveDecl, Name, Place};
use super::cursor::Cursor;
use super::lexer::Class;
use crate::check::unsupported;
use crate::diagnostic::{Fallible, Fault};
use crate::{End, Priority};

const EFFECTS: &[&str] = &[
    "remove", "flip", "put", "shift", "turn", "mark", "unmark", "clear", "set", "add", "pocket", "gather", "move",
    "continue",
];
const PRIORITIES: &[(&str, Priority)] = &[("compulsory", Priority::Compulsory), ("fallback", Priority::Fallback)];

impl MoveDecl {
    fn new(name: Name, does: Does) -> MoveDecl {
        MoveDecl {
            name,
            priority: Priority::Normal,
            continues_only: false,
            length: None,
            load: None,
            is_named: false,
            options: Vec::new(),
            does,
            guard: None,
            clauses: Vec::new(),
            provided: Vec::new(),
            continuations: Vec::new(),
            may_stop: false,
            in_any_order: false,
        }
    }
}

impl Cursor<'_> {
    /// `move NAME: ACTION …` with the words before it. A pass or a swap needs no name.
    pub fn whole_move(&mut self) -> Fallible<MoveDecl> {
        let (mut priority, mut length, mut is_named) = (None, None, false);
        loop {
            if let Some(given) = priority.is_none().then(|| self.eat_from(PRIORITIES)).flatten() {
                priority = Some(given);
            } else if self.eat("longest") {
                let one = Expr { form: Box::new(Form::Number(1.0)), span: self.previous(), depth: 1 };
                length = Some(if self.at("(") { self.atom()? } else { one });
            } else if self.eat("named") {
                is_named = true;
            } else {
                break;
            }
        }
        let continues_only = self.eat("step") || self.expect("move").map(|()| false)?;
        let is_bare = (self.at("pass") || self.at("swap")) && !self.ahead(1).is_some_and(|token| token.is(":"));
        let name = self.label("the move's name")?;
        let (options, does) = match name.text.as_str() {
            "pass" if is_bare => (Vec::new(), Does::Pass),
            _ if is_bare => (Vec::new(), Does::Swap),
            _ => {
                self.expect(":")
                    .map_err(|fault| fault.hint("a move is written like `move advance: pawn goes forward`"))?;
                self.options_and_action()?
            }
        };
        let priority = priority.unwrap_or(Priority::Normal);
        self.rest_of_move(MoveDecl { priority, continues_only, length, is_named, options, ..MoveDecl::new(name, does) })
    }

    /// The `goes …` that follows a piece's declaration: a move named after the piece.
    pub fn piece_move(&mut self, piece: Name) -> Fallible<MoveDecl> {
        let pieces = Expr { form: Box::new(Form::Name(piece.text.clone())), span: piece.span, depth: 1 };
        let path = self.value_after("goes")?;
        self.rest_of_move(MoveDecl::new(piece, Does::Go { pieces, path, going: Going::Plainly }))
    }

    /// Takes a verb, unless it is here the name of a piece.
    fn eat_verb(&mut self, verb: &str) -> bool {
        !self.ahead(1).is_some_and(|next| next.is_any(&["goes", "pushes", "or", ",", "|"])) && self.eat(verb)
    }

    fn options_and_action(&mut self) -> Fallible<(Vec<(Name, Expr)>, Does)> {
        if !self.eat_verb("choose") {
            return Ok((Vec::new(), self.action()?));
        }
        if !self.at_variable() {
            return Ok((Vec::new(), Does::Pick { squares: self.expression()?, takes: false }));
        }
        let options = self.separated(&[","], |cursor| {
            let (variable, list) = cursor.variable_and_list()?;
            let Some(test) = cursor.after("with", Cursor::expression)? else { return Ok((variable, list)) };
            Ok((variable.clone(), cursor.node(variable.span, Form::Those(variable, list, test))?))
        })?;
        let is_action = self.ahead(1).is_some_and(|next| !next.is_any(EFFECTS) && !next.is("perhaps"));
        Ok((options, if is_action && self.eat("then") { self.action()? } else { Does::Choose }))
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
        } else if self.eat_verb("roll") {
            let dice = self.separated(&[",", "and"], Cursor::atom)?;
            Does::Roll { dice, in_any_order: self.eat_phrase(&["in", "any", "order"]) }
        } else if self.eat_verb("sow") {
            let (number, from) = (self.atom()?, self.value_after("from")?);
            let hint = "a sowing is written like `sow seeds from my pits by round`";
            let track = self.expect("by").and_then(|()| self.owned()).map_err(|fault| fault.hint(hint))?;
            Does::Sow { number, from, track, skips_origin: self.eat_phrase(&["without", "origin"]) }
        } else if self.eat_verb("remove") {
            Does::Pick { squares: self.expression()?, takes: true }
        } else {
            let (meant, is_any) = (self.meant_action(), self.eat("any"));
            let pieces = self.pieces().map_err(|fault| meant.clone().unwrap_or(fault))?;
            let going = if is_any { Going::Any } else { Going::Plainly };
            let Some(going) = self.eat_from(&[("goes", going), ("pushes", Going::Pushing)]) else {
                let fault = self.misspelled("`goes`", &["goes", "pushes"]);
                let forms = "a move is `PIECE goes PATH`, `drop PIECE on SQUARES`, `remove SQUARES`, `choose …`, `sow …`, `roll DIE`, `pass` or `swap`";
                return Err(meant.unwrap_or(if fault.hint.is_some() { fault } else { fault.hint(forms) }));
            };
            Does::Go { pieces, path: self.expression()?, going }
        })
    }

    /// What to say if the next word turns out to be no piece, because it reads as another verb.
    fn meant_action(&self) -> Option<Fault> {
        let word = self.peek()?;
        let hint = match word.text.as_str() {
            "put" | "place" | "add" => "to add a piece, write `drop PIECE on SQUARES`".into(),
            "take" | "capture" | "pocket" => "to take a piece of the player's choice, write `remove SQUARES`".into(),
            "pick" | "select" => "to let the player pick a square, write `choose SQUARES`".into(),
            "move" | "slide" | "jump" => "to move a piece, write `PIECE goes PATH`".into(),
            "push" => "to push a row, write `PIECE pushes PATH`".into(),
            "stop" => "to let a player stop, write `then perhaps continue with …` in the move before".into(),
            verb if EFFECTS.contains(&verb) => format!("it is an effect, as in `choose SQUARES then {verb} …`"),
            _ => return None,
        };
        Some(word.span.fault(format!("a move cannot begin with `{}`", word.text)).hint(hint))
    }

    fn rest_of_move(&mut self, mut declared: MoveDecl) -> Fallible<MoveDecl> {
        if matches!(declared.does, Does::Go { .. }) && self.eat("with") {
            declared.load = Some(self.arithmetic()?);
        }
        declared.guard = self.after("if", Cursor::expression)?;
        loop {
            let may_stop = self.eat_phrase(&["then", "perhaps", "continue"]);
            if may_stop || self.eat_phrase(&["then", "continue"]) {
                self.expect("with")?;
                declared
                    .continuations
                    .extend(self.separated(&["or", ",", "|"], |cursor| cursor.label("a move's name"))?);
                declared.may_stop |= may_stop;
                declared.in_any_order |= self.eat_phrase(&["in", "any", "order"]);
                if self.at("if") {
                    let hint = "put the `if` in the step that follows, where `origin` is the square just played to";
                    return Err(self.here().fault("a move goes on whenever the next step is legal").hint(hint));
                }
            } else if self.eat("provided") {
                declared.provided.push(self.expression()?);
            } else if self.eat("then") {
                declared.clauses.push(self.clause()?);
            } else {
                return Ok(declared);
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
            "remove" if self.eat_phrase(&["top", "of"]) => Change::Unstack(End::Top, self.expression()?),
            "remove" if self.eat_phrase(&["bottom", "of"]) => Change::Unstack(End::Bottom, self.expression()?),
            "remove" => Change::Remove(self.expression()?),
            "flip" => Change::Flip(self.expression()?),
            "shift" => Change::Shift(self.expression()?, self.value_after("by")?),
            "turn" => Change::Turn(self.owned()?, if self.eat("by") { self.expression()? } else { self.atom()? }),
            "put" => match self.owned()? {
                piece if self.eat("under") => Change::Tuck(piece, self.expression()?),
                what => Change::Put(what, self.place()?),
            },
            "gather" => {
                Change::Gather { number: self.atom()?, from: self.value_after("from")?, into: self.value_after("to")? }
            }
            "mark" => Change::Mark(self.owned()?, self.value_after("on")?),
            "unmark" => Change::Unmark(self.owned()?, self.value_after("on")?),
            "clear" => Change::Clear(self.owned()?),
            "set" => match (self.counter_or_mark()?, self.after("on", Cursor::expression)?, self.value_after("to")?) {
                (number, Some(squares), value) => Change::SetNumber { number, squares, value, adds: false },
                (name, None, value) => Change::Set(name, value),
            },
            "add" => {
                let (value, name) = (self.expression()?, self.expect("to").and_then(|()| self.counter_or_mark())?);
                match self.after("on", Cursor::expression)? {
                    Some(squares) => Change::SetNumber { number: name, squares, value, adds: true },
                    None => Change::Add(value, name),
                }
            }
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
