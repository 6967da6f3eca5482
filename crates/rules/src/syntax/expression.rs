//! Expressions, from the loosest operator to the tightest. One grammar serves sets, paths, numbers and conditions.

use super::ast::{Binary, Expr, Form, Name, Unary};
use super::cursor::{Cursor, is_reserved};
use super::lexer::{Class, Token};
use crate::diagnostic::{Fallible, Span};

/// How deeply brackets and prefixes may nest.
const MAX_NESTING: usize = 64;
/// How deep an expression's tree may be. A chain of `or`s is as deep as it is long.
const MAX_DEPTH: usize = 200;
const MAX_NUMBER: f64 = 1e9;

const COMPARISONS: &[(&str, Binary)] = &[
    ("=", Binary::Equal),
    ("!=", Binary::Unequal),
    ("<", Binary::Less),
    ("<=", Binary::AtMost),
    (">", Binary::Greater),
    (">=", Binary::AtLeast),
    ("on", Binary::On),
];
const OWNERS: &[(&str, Unary)] =
    &[("my", Unary::My), ("their", Unary::Their), ("first", Unary::First), ("second", Unary::Second)];

type Level<'a> = fn(&mut Cursor<'a>) -> Fallible<Expr>;

impl<'a> Cursor<'a> {
    pub fn expression(&mut self) -> Fallible<Expr> {
        self.nested(|cursor| {
            let start = cursor.here();
            if !cursor.eat("if") {
                return cursor.chain(&[("or", Binary::Or)], Cursor::conjunction);
            }
            let condition = cursor.expression()?;
            cursor.expect("then")?;
            let yes = cursor.expression()?;
            cursor.expect("else")?;
            let no = cursor.expression()?;
            cursor.node(start, Form::If(condition, yes, no))
        })
    }

    fn conjunction(&mut self) -> Fallible<Expr> {
        self.chain(&[("and", Binary::And)], Cursor::negation)
    }

    fn negation(&mut self) -> Fallible<Expr> {
        let start = self.here();
        if self.eat_phrase(&["no", "moves"]) || self.eat_phrase(&["no", "move"]) {
            self.eat("left");
            return self.node(start, Form::NoMoves);
        }
        if self.eat("after") {
            let plies = self.arithmetic()?;
            self.expect("plies")?;
            return self.node(start, Form::Unary(Unary::AfterPlies, plies));
        }
        let Some(operator) = self.eat_from(&[("not", Unary::Not), ("no", Unary::No), ("any", Unary::Any)]) else {
            return self.comparison();
        };
        if operator == Unary::No && !self.peek().is_some_and(|token| begins_operand(token) || token.is("not")) {
            return self.node(start, Form::Name("off".into()));
        }
        let operand = self.nested(Cursor::negation)?;
        let form = match &*operand.form {
            Form::Sequence(parts) if operator == Unary::No && parts.len() == 2 && is_name(&parts[1], "left") => {
                Form::Unary(Unary::NoneLeft, parts[0].clone())
            }
            _ => Form::Unary(operator, operand),
        };
        self.node(start, form)
    }

    /// Whether `NAME in LIST` comes next.
    pub fn at_variable(&self) -> bool {
        self.peek().is_some_and(|token| token.class == Class::Word && !is_reserved(&token.text))
            && self.ahead(1).is_some_and(|token| token.is("in"))
            && self.ahead(2).is_some_and(|token| !token.is("hand"))
    }

    pub fn variable_and_list(&mut self) -> Fallible<(Name, Expr)> {
        Ok((self.name("a name for the item")?, self.value_after("in")?))
    }

    fn comparison(&mut self) -> Fallible<Expr> {
        if self.at_variable() {
            let (variable, list) = self.variable_and_list()?;
            let hint = "a test of a list is written like `any side in sides with mine on side`";
            self.expect("with").map_err(|fault| fault.hint(hint))?;
            let test = self.expression()?;
            return self.node(variable.span, Form::Those(variable, list, test));
        }
        let left = self.reach()?;
        if self.eat("reaches") {
            let goal = self.reach()?;
            self.expect("by")?;
            let path = self.reach()?;
            return self.node(left.span, Form::Reaches(left, goal, path));
        }
        let Some(operator) = self.eat_from(COMPARISONS) else { return Ok(left) };
        let right = self.reach()?;
        self.node(left.span, Form::Binary(operator, left, right))
    }

    fn reach(&mut self) -> Fallible<Expr> {
        self.chain(&[("from", Binary::From)], |cursor| cursor.sums(Cursor::choice))
    }

    /// Numbers only, for places where a word follows with no operator between, as in `size x size`.
    pub fn arithmetic(&mut self) -> Fallible<Expr> {
        self.sums(Cursor::owned)
    }

    fn sums(&mut self, operand: Level<'a>) -> Fallible<Expr> {
        let product = |cursor: &mut Self| cursor.chain(&[("*", Binary::Multiply), ("/", Binary::Divide)], operand);
        self.chain(&[("+", Binary::Add), ("-", Binary::Subtract)], product)
    }

    fn choice(&mut self) -> Fallible<Expr> {
        let parts = self.separated(&["|"], Cursor::sequence)?;
        self.group(parts, Form::Choice)
    }

    fn sequence(&mut self) -> Fallible<Expr> {
        let mut parts = vec![self.suffixed()?];
        loop {
            let not_across = self.eat_phrase(&["not", "across"]);
            if not_across || self.eat("across") {
                let (path, marker) = (self.group(parts, Form::Sequence)?, self.atom()?);
                let operator = if not_across { Binary::NotAcross } else { Binary::Across };
                parts = vec![self.node(path.span, Form::Binary(operator, path, marker))?];
            } else if self.peek().is_some_and(begins_operand) {
                parts.push(self.suffixed()?);
            } else {
                return self.group(parts, Form::Sequence);
            }
        }
    }

    fn suffixed(&mut self) -> Fallible<Expr> {
        let mut operand = self.owned()?;
        loop {
            let start = operand.span;
            // `a+ b` repeats a path, while `a + b` and `a+b` add.
            let is_infix = !self.touches(0) || self.touches(1) && self.ahead(1).is_some_and(is_word_or_number);
            let repeats: &[_] = if is_infix { &[] } else { &[("*", Unary::Star), ("+", Unary::Plus)] };
            let form = if let Some(operator) = self.eat_from(repeats) {
                Form::Unary(operator, operand)
            } else if self.eat("?") {
                Form::Unary(Unary::Optional, operand)
            } else if self.eat("^") {
                let (least, most) = self.range()?;
                Form::Power(operand, least, most)
            } else if self.eat("at") {
                Form::Binary(Binary::At, operand, self.atom()?)
            } else if self.eat_phrase(&["in", "hand"]) {
                Form::Unary(Unary::InHand, operand)
            } else {
                return Ok(operand);
            };
            operand = self.node(start, form)?;
        }
    }

    /// An operand with `my`, `their`, `first` or `second` before it, perhaps.
    pub fn owned(&mut self) -> Fallible<Expr> {
        let start = self.here();
        for (words, name) in [(["last", "rank"], "last-rank"), (["home", "rank"], "home-rank")] {
            if self.eat_phrase(&words) {
                return self.node(start, Form::Name(name.into()));
            }
        }
        let has_operand = |distance| self.ahead(distance).is_some_and(begins_operand);
        let form = if self.at("first") && self.ahead(1).is_some_and(|token| token.is("rank")) && !has_operand(2) {
            self.eat_phrase(&["first", "rank"]);
            Form::Name("home-rank".into())
        } else if (self.at("first") || self.at("second")) && !has_operand(1) {
            Form::Name(self.take(Class::Word, "a player")?.text)
        } else if let Some(operator) = self.eat_from(OWNERS).or_else(|| self.eat_from(&[("-", Unary::Negative)])) {
            Form::Unary(operator, self.nested(Cursor::owned)?)
        } else if self.eat("rank") || self.eat("ranks") {
            self.range().map(|(low, high)| Form::Ranks(low, high))?
        } else if self.eat("file") || self.eat("files") {
            self.range().map(|(low, high)| Form::Files(low, high))?
        } else {
            let corner = self.atom()?;
            let Some(other) = self.after("..", Cursor::atom)? else { return Ok(corner) };
            Form::Binary(Binary::Rectangle, corner, other)
        };
        self.node(start, form)
    }

    /// `a..b`, or `a` alone for `a..a`.
    fn range(&mut self) -> Fallible<(Expr, Expr)> {
        let low = self.atom()?;
        if self.at("-") && self.ahead(1).is_some_and(is_word_or_number) {
            let fault = self.here().fault("a `-` does not make a range");
            return Err(fault.hint("write a range with `..`, as in `1..2`, and put a subtraction in brackets"));
        }
        let high = self.after("..", Cursor::atom)?.unwrap_or_else(|| low.clone());
        Ok((low, high))
    }

    pub fn atom(&mut self) -> Fallible<Expr> {
        const WANTED: &str = "a name, a number or a bracket";
        let token = self.peek().ok_or_else(|| self.unexpected(WANTED))?;
        let form = match token.class {
            Class::Number => Form::Number(number(&self.take(Class::Number, WANTED)?.text, token.span)?),
            Class::Text => Form::Text(self.take(Class::Text, WANTED)?.text),
            _ if self.eat("(") => {
                let parts = self.bracketed(")", |cursor| cursor.separated(&[","], Cursor::expression))?;
                *self.group(parts, Form::List)?.form
            }
            _ if self.eat("[") => Form::Unary(Unary::Test, self.bracketed("]", Cursor::expression)?),
            _ if self.eat("on") => Form::Name("yes".into()),
            Class::Word if !is_reserved(&token.text) => {
                let name = self.name(WANTED)?;
                if self.touches(0) && self.eat("(") {
                    Form::Call(name, self.bracketed(")", |cursor| cursor.separated(&[","], Cursor::expression))?)
                } else {
                    Form::Name(name.text)
                }
            }
            _ if token.is_any(&["not", "no", "any", "if"]) => {
                return Err(self
                    .unexpected(WANTED)
                    .hint(format!("put what follows in brackets: `({} …)`", token.text)));
            }
            _ => return Err(self.unexpected(WANTED)),
        };
        self.node(token.span, form)
    }

    fn bracketed<T>(&mut self, closer: &str, inside: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let opener = self.previous();
        let value = inside(self)?;
        if self.peek().is_none() {
            return Err(opener.fault("this bracket is never closed").hint(format!("add a `{closer}`")));
        }
        self.expect(closer).map(|()| value)
    }

    fn chain(&mut self, operators: &[(&str, Binary)], operand: impl Fn(&mut Self) -> Fallible<Expr>) -> Fallible<Expr> {
        let mut left = operand(self)?;
        while let Some(operator) = self.eat_from(operators) {
            let right = operand(self)?;
            left = self.node(left.span, Form::Binary(operator, left, right))?;
        }
        Ok(left)
    }

    pub fn group(&self, mut parts: Vec<Expr>, form: fn(Vec<Expr>) -> Form) -> Fallible<Expr> {
        if parts.len() == 1 { Ok(parts.remove(0)) } else { self.node(parts[0].span, form(parts)) }
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Fallible<Expr>) -> Fallible<Expr> {
        if self.nesting == MAX_NESTING {
            return Err(self.here().fault(format!("this is nested more than {MAX_NESTING} deep")));
        }
        self.nesting += 1;
        let expression = read(self);
        self.nesting -= 1;
        expression
    }

    /// An expression that runs from `start` to the last token read.
    pub fn node(&self, start: Span, form: Form) -> Fallible<Expr> {
        let span = start.through(self.previous());
        let depth = 1 + form.children().iter().map(|child| child.depth).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            let fault = span.fault(format!("this chains more than {MAX_DEPTH} operators"));
            return Err(fault.hint("a list of squares needs no operator: `a1 b2 c3`"));
        }
        Ok(Expr { form: Box::new(form), span, depth })
    }
}

pub(super) fn number(digits: &str, span: Span) -> Fallible<f64> {
    let value = digits.parse().ok().filter(|&value| value <= MAX_NUMBER);
    value.ok_or_else(|| span.fault("this number is larger than the limit of 1,000,000,000"))
}

fn is_name(expression: &Expr, name: &str) -> bool {
    matches!(&*expression.form, Form::Name(text) if text == name)
}

fn is_word_or_number(token: &Token) -> bool {
    matches!(token.class, Class::Word | Class::Number)
}

fn begins_operand(token: &Token) -> bool {
    match token.class {
        Class::Word if is_reserved(&token.text) => {
            token.is_any(&["my", "their", "first", "second", "rank", "ranks", "file", "files"])
        }
        Class::Word | Class::Number | Class::Text => true,
        Class::Symbol | Class::Unknown => token.is_any(&["(", "["]),
    }
}
