//! The characters of an SBG file, with white space and comments passed over.

use crate::diagnostic::{Fallible, Fault, Span};

pub(super) struct Scanner<'a> {
    text: &'a str,
    position: usize,
    /// The end of the last thing taken.
    taken: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut scanner = Scanner { text, position: 0, taken: 0 };
        scanner.advance(0);
        scanner
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Takes some bytes and then any space and comments. An unclosed comment is left to be reported.
    pub fn advance(&mut self, bytes: usize) {
        self.position += bytes;
        self.taken = self.position;
        loop {
            let rest = self.rest().trim_start();
            let after = match rest.get(..2) {
                Some("//") => rest.split_once('\n').map_or("", |(_, after)| after),
                Some("/*") => rest[2..].split_once("*/").map_or(rest, |(_, after)| after),
                _ => rest,
            };
            self.position = self.text.len() - after.len();
            if after.len() == rest.len() {
                return;
            }
        }
    }

    /// Passes over one character, and the rest of the file if that opens a comment which is never closed.
    pub fn skip(&mut self) {
        let length = if self.at("/*") { self.rest().len() } else { self.peek().map_or(0, char::len_utf8) };
        self.advance(length);
    }

    pub fn at(&self, expected: &str) -> bool {
        self.rest().get(..expected.len()).is_some_and(|found| found.eq_ignore_ascii_case(expected))
    }

    pub fn eat(&mut self, expected: &str) -> bool {
        let found = self.at(expected);
        if found {
            self.advance(expected.len());
        }
        found
    }

    pub fn expect(&mut self, expected: &str) -> Fallible<()> {
        if self.eat(expected) { Ok(()) } else { Err(self.unexpected(&format!("`{expected}`"))) }
    }

    pub fn here(&self) -> Span {
        Span { file: 0, start: self.position, end: self.position + self.peek().map_or(0, char::len_utf8) }
    }

    pub fn since(&self, start: Span) -> Span {
        Span { end: self.taken.max(start.start), ..start }
    }

    pub fn unexpected(&self, wanted: &str) -> Fault {
        self.here().fault(match self.peek() {
            _ if self.at("/*") => "this comment is never closed".to_owned(),
            Some(found) => format!("expected {wanted}, but found `{}`", found.escape_debug()),
            None => format!("the file stops short: expected {wanted}"),
        })
    }

    pub fn letter(&mut self, wanted: &str) -> Fallible<char> {
        let letter = self.peek().filter(char::is_ascii_alphabetic).ok_or_else(|| self.unexpected(wanted))?;
        self.advance(1);
        Ok(letter)
    }

    pub fn integer(&mut self, what: &str, least: i64, most: i64) -> Fallible<i64> {
        let (start, rest) = (self.here(), self.rest());
        let sign = usize::from(rest.starts_with(['-', '+']));
        let length = sign + rest[sign..].bytes().take_while(u8::is_ascii_digit).count();
        if length == sign {
            return Err(self.unexpected(what));
        }
        self.advance(length);
        let value = rest[..length].parse().ok().filter(|value| (least..=most).contains(value));
        value.ok_or_else(|| self.since(start).fault(format!("{what} must be from {least} to {most}")))
    }
}
