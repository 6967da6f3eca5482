//! The statements that change no rule: `show`, `hide`, `explain` and `example`.

use super::ast::{Says, Show};
use super::cursor::Cursor;
use super::lexer::Class;
use crate::diagnostic::Fallible;
use crate::{Claim, Player};

const STYLES: [(&str, Show); 5] = [
    ("points", Show::Points),
    ("chequered", Show::Chequered(true)),
    ("plain", Show::Chequered(false)),
    ("discs", Show::Discs(true)),
    ("figures", Show::Discs(false)),
];

impl Cursor<'_> {
    pub fn show(&mut self) -> Fallible<Says> {
        let is_alone = self.ahead(1).is_none_or(|next| next.is(","));
        if let Some((_, style)) = STYLES.into_iter().find(|(word, _)| is_alone && self.eat(word)) {
            return Ok(Says::Show(style));
        }
        Ok(Says::Show(if !is_alone && self.eat("lines") {
            Show::Lines(self.lines()?)
        } else if let Ok(label) = self.take(Class::Text, "a label") {
            Show::Label(label, self.value_after("on")?)
        } else {
            let what = self.expression()?;
            let is_mine = self.after("as", |cursor| cursor.expect("mine"))?.is_some();
            Show::Thing { what, is_mine }
        }))
    }

    /// `NAME "A sentence."`
    pub fn sentence(&mut self) -> Fallible<Says> {
        let name = self.label("the name of a move, an ending or a definition")?;
        self.eat(":");
        let mut parts = vec![self.take(Class::Text, "a sentence in quotes")?.text];
        parts.extend(std::iter::from_fn(|| Some(self.take(Class::Text, "").ok()?.text)));
        Ok(Says::Sentence(name, parts.join(" ")))
    }

    /// `in "POSITION" after "MOVES": CLAIM, CLAIM`
    pub fn example(&mut self) -> Fallible<Says> {
        let position = self.after("in", |cursor| cursor.take(Class::Text, "a position in quotes"))?;
        let after = self.after("after", |cursor| cursor.take(Class::Text, "some moves in quotes"))?;
        self.expect(":")
            .map_err(|fault| fault.hint("an example is written like `example after \"e2e4\": \"e7e5\" is legal`"))?;
        let claims = self.separated(&[",", "and"], Cursor::claim)?;
        Ok(Says::Example {
            position: position.map(|text| text.text),
            after: after.map(|text| text.text).unwrap_or_default(),
            claims,
        })
    }

    fn claim(&mut self) -> Fallible<Claim> {
        if let Ok(name) = self.take(Class::Text, "a move") {
            self.expect("is")?;
            let is_legal = self.eat_from(&[("legal", true), ("illegal", false)]);
            let is_legal = is_legal.ok_or_else(|| self.misspelled("`legal` or `illegal`", &["legal", "illegal"]))?;
            return Ok(if is_legal { Claim::Legal(name.text) } else { Claim::Illegal(name.text) });
        }
        let results: [(&[&str], Claim); 4] = [
            (&["first", "wins"], Claim::Result(Some(Player::First))),
            (&["second", "wins"], Claim::Result(Some(Player::Second))),
            (&["drawn"], Claim::Result(None)),
            (&["play", "goes", "on"], Claim::GoesOn),
        ];
        let found = results.into_iter().find(|(words, _)| self.eat_phrase(words)).map(|(_, claim)| claim);
        found.ok_or_else(|| self.unexpected("a move in quotes, `first wins`, `second wins`, `drawn` or `play goes on`"))
    }
}
