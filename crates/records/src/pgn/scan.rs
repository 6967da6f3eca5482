//! Dividing a PGN file into games, and each game into tags and tokens. Nothing here plays a move.

use super::{Dialect, words};
use crate::error::{Fault, quoted};
use crate::input::{Lines, MAX_GAME_BYTES, is_blank};
use crate::recorded::MAX_NESTING;
use crate::{Winner, draughts};
use boardwright_rules::Rules;
use std::ops::Range;

const MAX_TAGS: usize = 1_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Move,
    Comment,
    Glyph(u8),
    Open,
    Close,
}

pub(super) struct Token {
    pub kind: Kind,
    /// Its place in [`Scanned::text`].
    pub span: Range<usize>,
    pub line: usize,
}

pub(super) struct Tag {
    pub name: String,
    pub value: String,
    pub line: usize,
}

/// One game's text. Unless it has a fault, its brackets are balanced.
#[derive(Default)]
pub(super) struct Scanned {
    pub tags: Vec<Tag>,
    pub tokens: Vec<Token>,
    pub text: String,
    /// What the termination marker says, if there is one.
    pub marker: Option<Option<Winner>>,
    /// The margin, if that marker is two scores.
    pub margin: Option<f64>,
    pub fault: Option<Fault>,
    dialect: Dialect,
    has_moves: bool,
    bytes: usize,
    depth: usize,
    /// The line where a comment began that is still open.
    comment: Option<usize>,
}

impl Scanned {
    fn has_begun(&self) -> bool {
        self.has_moves || !self.tags.is_empty() || self.fault.is_some()
    }

    fn fail(&mut self, line: usize, reason: impl ToString) {
        self.fault.get_or_insert_with(|| Fault::at(line, reason));
    }

    fn push(&mut self, kind: Kind, text: &str, line: usize) {
        self.has_moves |= kind == Kind::Move;
        if self.fault.is_none() {
            self.tokens.push(Token { kind, span: self.text.len()..self.text.len() + text.len(), line });
            self.text += text;
        }
    }

    /// Adds a line's worth of an open comment, and returns what follows its end.
    fn extend_comment<'a>(&mut self, text: &'a str) -> &'a str {
        let (inside, after) =
            memchr::memchr(b'}', text.as_bytes()).map_or((text, None), |at| (&text[..at], Some(&text[at + 1..])));
        if let (Some(token), None) = (self.tokens.last_mut(), &self.fault) {
            self.text.extend([inside, " "]);
            token.span.end = self.text.len();
        }
        self.comment = self.comment.filter(|_| after.is_none());
        after.unwrap_or_default()
    }

    fn add_word(&mut self, word: &str, line: usize) {
        if let [b'A'..=b'z', .., b'1'..=b'9'] = word.as_bytes() {
            return self.push(Kind::Move, word, line);
        }
        if let Some(marker) = self.dialect.result(word) {
            (self.marker, self.margin) = (Some(marker).filter(|_| self.depth == 0), self.dialect.margin(word));
            return;
        }
        let word = words::strip_number(word);
        if word.is_empty() {
            return;
        }
        let (name, signs) = if words::is_null_move(word) { (word, "") } else { words::split_signs(word) };
        let promotes = matches!(self.dialect, Dialect::Promoting) && !name.is_empty() && signs.starts_with('+');
        let name = if promotes { &word[..=name.len()] } else { name };
        let is_sign = name.is_empty() || name.starts_with('$') || ["N", "TN", "e.p.", "ep"].contains(&name);
        if !is_sign {
            self.push(Kind::Move, name, line);
        }
        if let Some(glyph) = words::glyph(if is_sign { word } else { signs.trim_start_matches(['+', '#']) }) {
            self.push(Kind::Glyph(glyph), "", line);
        }
    }

    /// Takes a numbered move, or a strength such as `(!)`, which PGN would divide otherwise.
    fn add_draughts_token<'a>(&mut self, text: &'a str, line: usize) -> Option<&'a str> {
        if let Some(inside) = text.strip_prefix('(') {
            let (signs, rest) = inside.split_at(inside.find(|sign| !matches!(sign, '!' | '?'))?);
            let (rest, glyph) = (rest.strip_prefix(')')?, words::glyph(signs)?);
            self.push(Kind::Glyph(glyph), "", line);
            return Some(rest);
        }
        let text = words::strip_number(text);
        let (name, rest) = text.split_at(draughts::move_length(text)?);
        self.push(Kind::Move, name, line);
        // Before PDN 3.0 a star marked a forced move.
        Some(rest.strip_prefix('*').filter(|after| !after.trim().is_empty()).unwrap_or(rest))
    }

    /// Takes the first token of some text, and returns the rest.
    fn add_token<'a>(&mut self, text: &'a str, line: usize) -> &'a str {
        if let Dialect::Draughts(_) = self.dialect
            && let Some(rest) = self.add_draughts_token(text, line)
        {
            return rest;
        }
        match text.as_bytes()[0] {
            b'{' => {
                self.push(Kind::Comment, "", line);
                self.comment = Some(line);
                return self.extend_comment(&text[1..]);
            }
            b';' => {
                self.push(Kind::Comment, &text[1..], line);
                return "";
            }
            b'(' if self.depth == MAX_NESTING => self.fail(line, format!("variations nest over {MAX_NESTING} deep")),
            b'(' => {
                self.depth += 1;
                self.push(Kind::Open, "", line);
            }
            b')' if self.depth == 0 => self.fail(line, "a `)` closes no variation"),
            b')' => {
                self.depth -= 1;
                self.push(Kind::Close, "", line);
            }
            b',' => {}
            _ => {
                let length = words::word_length(text);
                self.add_word(&text[..length], line);
                return &text[length..];
            }
        }
        &text[1..]
    }

    fn closed(mut self, line: usize) -> Scanned {
        if let Some(line) = self.comment {
            self.fail(line, "a comment begins here and is never closed");
        }
        if self.depth > 0 {
            self.fail(self.tokens.last().map_or(line, |token| token.line), "a variation is never closed");
        }
        self
    }
}

/// Turns a line of another format into one of PGN.
pub(crate) type Translation = fn(&str) -> String;

pub(super) struct Scanner {
    lines: Lines,
    dialect: Dialect,
    as_pgn: Option<Translation>,
    line: String,
    /// How much of the line is used up.
    at: usize,
    /// The line before this one was blank, or ended as a game does.
    follows_gap: bool,
    last_had_marker: bool,
}

impl Scanner {
    pub fn new(lines: Lines, dialect: Dialect, as_pgn: Option<Translation>) -> Scanner {
        Scanner { lines, dialect, as_pgn, line: String::new(), at: 0, follows_gap: true, last_had_marker: false }
    }

    /// The next games, up to about so much text. It is empty at the end of the file.
    pub fn batch(&mut self, rules: &Rules, bytes: usize) -> Vec<Scanned> {
        const LEAST_GAME_BYTES: usize = 512;
        let (mut games, mut taken) = (Vec::new(), 0);
        while taken < bytes
            && let Some(game) = self.next(rules)
        {
            taken += game.bytes.max(LEAST_GAME_BYTES);
            games.push(game);
        }
        games
    }

    fn next(&mut self, rules: &Rules) -> Option<Scanned> {
        let (tags, tokens, text) = (Vec::with_capacity(20), Vec::with_capacity(256), String::with_capacity(1024));
        let mut game = Scanned { tags, tokens, text, dialect: self.dialect, ..Scanned::default() };
        while !self.scan_line(rules, &mut game) {
            match self.lines.next() {
                Some(Ok(line)) => {
                    let last_word = self.line.rsplit(is_blank).find(|word| !word.is_empty());
                    self.follows_gap = last_word.is_none_or(|word| self.dialect.result(word).is_some());
                    (self.line, self.at) = (self.as_pgn.map(|as_pgn| as_pgn(&line)).unwrap_or(line), 0);
                }
                Some(Err(fault)) => return Some(Scanned { fault: Some(fault), ..game }),
                None if !game.has_begun() => return None,
                None => {
                    // People leave markers out, but a program that wrote one for the last game was cut off in this.
                    if self.last_had_marker && self.lines.ending.is_none() {
                        game.fail(self.lines.number, "the file is cut short here");
                    }
                    break;
                }
            }
        }
        self.last_had_marker = game.marker.is_some();
        Some(game.closed(self.lines.number))
    }

    /// Reads on in the present line, and says whether the game ended there.
    fn scan_line(&mut self, rules: &Rules, game: &mut Scanned) -> bool {
        let (number, mut rest) = (self.lines.number, &self.line[self.at..]);
        if game.comment.is_some() {
            // Otherwise one missing brace would swallow the games that follow.
            if self.follows_gap && words::is_tag(rest) && game.has_begun() {
                return true;
            }
            rest = game.extend_comment(rest);
        } else if self.at == 0 && rest.starts_with('%') {
            rest = "";
        }
        let mut begins_line = self.at == 0;
        loop {
            rest = words::skip_blanks(rest);
            game.bytes += self.line.len() - rest.len() - self.at;
            self.at = self.line.len() - rest.len();
            if game.bytes > MAX_GAME_BYTES {
                game.fail(number, format!("this game is longer than the limit of {} MB", MAX_GAME_BYTES >> 20));
            }
            if game.marker.is_some() || rest.is_empty() {
                break game.marker.is_some();
            }
            if !game.tags.is_empty() && !rest.starts_with('[') {
                rest = game.add_token(rest, number);
            } else if let Some((name, value, after)) = words::tag(rest) {
                let is_repeated = || game.tags.iter().any(|tag| tag.name == name);
                if game.has_moves || (begins_line && self.follows_gap && is_repeated()) {
                    break true;
                }
                if !game.has_begun() {
                    game.tokens.clear();
                }
                if game.tags.len() < MAX_TAGS {
                    game.tags.push(Tag { name: name.to_owned(), value, line: number });
                } else {
                    game.fail(number, format!("this game has more than the limit of {MAX_TAGS} tags"));
                }
                rest = after;
            } else if words::opens_tag(rest) && (game.has_begun() || rest.contains('"')) {
                if game.has_moves && begins_line && self.follows_gap {
                    break true;
                }
                game.fail(number, format!("{} is not a tag such as [White \"Name\"]", quoted(rest)));
                rest = "";
            } else if game.tags.is_empty() && game.depth == 0 && words::begins_moves(rules, rest) {
                if game.has_moves && begins_line {
                    break true;
                }
                game.has_moves = true;
                rest = game.add_token(rest, number);
            } else if game.has_begun() || rest.starts_with('{') {
                rest = game.add_token(rest, number);
            } else {
                // A title, or some other remark between games.
                (rest, *game) = ("", Scanned { dialect: self.dialect, ..Scanned::default() });
            }
            begins_line = false;
        }
    }
}
