//! A place in one statement's tokens.

use super::ast::Name;
use super::lexer::{Class, Token};
use crate::diagnostic::{Fallible, Fault, Span};

/// Words that give an expression its shape, and so cannot be names.
const RESERVED: &[&str] = &[
    "and", "or", "not", "no", "any", "if", "then", "else", "when", "on", "at", "of", "from", "to", "by", "in", "as",
    "reaches", "across", "goes", "provided", "plies", "with", "without", "after", "my", "their", "first", "second",
    "rank", "ranks", "file", "files", "each",
];

pub(crate) fn is_reserved(word: &str) -> bool {
    RESERVED.contains(&word)
}

pub(super) struct Cursor<'a> {
    tokens: &'a [Token],
    source: &'a str,
    next: usize,
    /// How many expressions are open around the current one.
    pub nesting: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token], source: &'a str) -> Self {
        Cursor { tokens, source, next: 0, nesting: 0 }
    }

    /// Reads something that must use up every token.
    pub fn whole<T>(mut self, read: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let value = read(&mut self)?;
        self.peek().map_or(Ok(value), |_| Err(self.unexpected("the end of the statement")))
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Option<&'a Token> {
        self.tokens.get(self.next + distance)
    }

    pub fn advance(&mut self) {
        self.next += 1;
    }

    pub fn at(&self, text: &str) -> bool {
        self.peek().is_some_and(|token| token.is(text))
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.eat_phrase(&[text])
    }

    pub fn eat_phrase(&mut self, words: &[&str]) -> bool {
        let found = words.iter().enumerate().all(|(index, word)| self.ahead(index).is_some_and(|token| token.is(word)));
        if found {
            self.next += words.len();
        }
        found
    }

    /// Takes the next token if it is in the table, and gives what it stands for.
    pub fn eat_from<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(text, _)| self.eat(text)).map(|&(_, meaning)| meaning)
    }

    pub fn expect(&mut self, text: &str) -> Fallible<()> {
        if self.eat(text) { Ok(()) } else { Err(self.misspelled(&format!("`{text}`"), &[text])) }
    }

    /// The span of the next token, or the point just past the last.
    pub fn here(&self) -> Span {
        self.peek().map_or(Span { start: self.previous().end, ..self.previous() }, |token| token.span)
    }

    pub fn previous(&self) -> Span {
        self.tokens.get(self.next.saturating_sub(1)).map_or(Span::default(), |token| token.span)
    }

    /// Whether the token at this distance follows the one before it with no space between.
    pub fn touches(&self, distance: usize) -> bool {
        let before = (self.next + distance).checked_sub(1).and_then(|index| self.tokens.get(index));
        before.zip(self.ahead(distance)).is_some_and(|(before, token)| before.span.end == token.span.start)
    }

    pub fn source_text(&self, span: Span) -> &'a str {
        &self.source[span.start..span.end]
    }

    pub fn unexpected(&self, wanted: &str) -> Fault {
        let here = self.here();
        let found: String = self.source_text(here).chars().take(40).collect();
        match self.peek() {
            None => here.fault(format!("the statement stops short: expected {wanted}")),
            Some(_) if found.starts_with(['"', '“', '”']) && self.peek().is_some_and(|t| t.class == Class::Unknown) => {
                here.fault("this quotation is not closed on its line")
            }
            Some(token) if token.class == Class::Unknown => {
                here.fault(format!("the character `{}` has no meaning in rules", found.escape_debug()))
            }
            Some(_) => here.fault(format!("expected {wanted}, but found `{found}`")),
        }
    }

    /// Like [`Cursor::unexpected`], and offers the nearest of the words that would fit.
    pub fn misspelled(&self, wanted: &str, fitting: &[&str]) -> Fault {
        let typed = self.peek().filter(|token| token.class == Class::Word).map_or("", |token| &token.text);
        self.unexpected(wanted).suggest(typed, fitting.iter().copied())
    }

    pub fn name(&mut self, wanted: &str) -> Fallible<Name> {
        match self.peek() {
            Some(token) if token.class == Class::Word && is_reserved(&token.text) => Err(self
                .unexpected(wanted)
                .hint(format!("`{}` is a word of the language, so it is no name", token.text))),
            _ => self.take(Class::Word, wanted),
        }
    }

    /// The name of a move or an ending. It is never part of an expression, so it may be any word or be quoted.
    pub fn label(&mut self, wanted: &str) -> Fallible<Name> {
        if let Ok(quoted) = self.take(Class::Text, wanted) {
            return Ok(quoted);
        }
        let mut label = self.take(Class::Word, wanted).or_else(|_| self.take(Class::Number, wanted))?;
        while let Some(token) =
            self.peek().filter(|token| self.touches(0) && (token.is("-") || !token.is_punctuation()))
        {
            label = Name { text: label.text + &token.text, span: label.span.through(token.span) };
            self.advance();
        }
        Ok(label)
    }

    pub fn take(&mut self, class: Class, wanted: &str) -> Fallible<Name> {
        let token = self.peek().filter(|token| token.class == class).ok_or_else(|| self.unexpected(wanted))?;
        self.advance();
        Ok(Name { text: token.text.clone(), span: token.span })
    }

    /// One or more items with any of the separators between them.
    pub fn separated<T>(&mut self, by: &[&str], mut item: impl FnMut(&mut Self) -> Fallible<T>) -> Fallible<Vec<T>> {
        let mut items = vec![item(self)?];
        while by.iter().any(|separator| self.eat(separator)) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads an item if it is introduced by `word`.
    pub fn after<T>(&mut self, word: &str, item: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<Option<T>> {
        if self.eat(word) { item(self).map(Some) } else { Ok(None) }
    }
}
