//! The `board` statement.

use super::ast::{BoardDecl, Expr, Form, Line, Shape};
use super::cursor::Cursor;
use super::expression::number;
use super::lexer::Class;
use crate::diagnostic::Fallible;
use crate::{Square, View};

impl Cursor<'_> {
    pub fn board(&mut self) -> Fallible<BoardDecl> {
        // A number may be called by either word.
        let is_width = self.ahead(1).is_some_and(|next| next.is_any(&["x", "+", "-", "*", "/"]));
        let shape = if self.eat("hexagon") {
            Shape::Hexagon(self.arithmetic()?)
        } else if !is_width && self.eat("triangle") {
            Shape::Triangle(self.arithmetic()?)
        } else if !is_width && self.at("lines") {
            Shape::Points
        } else {
            Shape::Rectangle(self.arithmetic()?, self.height()?)
        };
        let hexagonal = matches!(shape, Shape::Hexagon(_) | Shape::Triangle(_));
        let mut board = BoardDecl { shape, hexagonal, view: None, holes: None, lines: Vec::new() };
        while self.peek().is_some() {
            if let Some(view) = self.eat_from(VIEWS) {
                board.view = Some(view);
            } else if self.eat("hexagonal") {
                board.hexagonal = true;
            } else if self.eat("without") {
                board.holes = Some(self.squares()?);
            } else if self.eat("lines") {
                board.lines.extend(self.lines()?);
            } else if !self.eat(",") && !self.eat_phrase(&["with", "edges"]) {
                let wanted = "`hexagonal`, `rotated`, `transposed`, `lines`, `with edges` or `without`";
                return Err(self.misspelled(wanted, WORDS));
            }
        }
        Ok(board)
    }

    /// `a1-d1-g1, a1-a4-a7`, where any of them may be a path.
    pub fn lines(&mut self) -> Fallible<Vec<Line>> {
        let mut lines = Vec::new();
        loop {
            let first = self.peek().and_then(|token| token.text.split_once('-')).map(|(first, _)| first);
            lines.push(match first.and_then(Square::parse) {
                Some(_) => Line::Through(self.take(Class::Word, "a line")?),
                None => Line::Along(self.expression()?),
            });
            if self.ahead(1).is_some_and(|next| next.is_any(WORDS) || next.is("with")) || !self.eat(",") {
                return Ok(lines);
            }
        }
    }

    /// The `x 8` of `8 x 8`. Typed as `8x8`, it arrives as the one word `x8`.
    fn height(&mut self) -> Fallible<Expr> {
        let start = self.here();
        let joined = self.peek().and_then(|token| token.text.strip_prefix('x'));
        if let Some(digits) = joined.filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit())) {
            self.advance();
            return self.node(start, Form::Number(number(digits, start)?));
        }
        self.expect("x").map_err(|fault| fault.hint("a board is written like `board 8 x 8`"))?;
        self.arithmetic()
    }
}

const VIEWS: &[(&str, View)] =
    &[("mirrored", View::Mirrored), ("rotated", View::Rotated), ("transposed", View::Transposed)];
const WORDS: &[&str] = &["hexagonal", "mirrored", "rotated", "transposed", "without", "lines"];
