//! The `piece` statement.

use super::ast::{Expr, Form, Name, PieceDecl, Says};
use super::cursor::Cursor;
use super::lexer::Class;
use crate::MAX_KINDS;
use crate::diagnostic::Fallible;

impl Cursor<'_> {
    pub fn piece_declarations(&mut self, neutral: bool) -> Fallible<Vec<Says>> {
        let mut says = Vec::new();
        loop {
            let name = self.name("the piece's name")?;
            if self.at("(") {
                says.extend(self.family(name, neutral)?);
            } else {
                let letter = self.letter()?;
                let in_hand = self.in_hand()?;
                says.push(Says::Piece(PieceDecl { name: name.clone(), letter, neutral, in_hand }));
                if self.at("goes") {
                    says.push(Says::Move(self.piece_move(name)?.into()));
                }
            }
            if !self.eat(",") {
                return Ok(says);
            }
        }
    }

    /// `P`, or `+P` for a promoted form.
    fn letter(&mut self) -> Fallible<Option<Name>> {
        let sign = if self.eat("+") { "+" } else { "" };
        let has_letter = self.peek().is_some_and(|token| {
            token.class == Class::Text || token.class == Class::Word && token.text.chars().count() == 1
        });
        let letter = if has_letter || !sign.is_empty() { Some(self.label("a letter")?) } else { None };
        Ok(letter.map(|letter| Name { text: format!("{sign}{}", letter.text), ..letter }))
    }

    fn in_hand(&mut self) -> Fallible<Option<Expr>> {
        self.after("with", |cursor| {
            let count = cursor.arithmetic()?;
            cursor.expect("in").and_then(|()| cursor.expect("hand")).map(|()| count)
        })
    }

    /// `block (tall | short) (round | square)`: a kind for each combination, and a name for all that share a word.
    fn family(&mut self, family: Name, neutral: bool) -> Fallible<Vec<Says>> {
        let (mut attributes, mut members) = (Vec::new(), vec![Vec::new()]);
        while self.eat("(") {
            let values = self.separated(&["|", "or", ","], |cursor| cursor.name("an attribute"))?;
            self.expect(")")?;
            if members.len() * values.len() > MAX_KINDS {
                return Err(self.previous().fault(format!("a game can have at most {MAX_KINDS} kinds of piece")));
            }
            let longer = |words: &Vec<String>, value: &Name| [&words[..], std::slice::from_ref(&value.text)].concat();
            members = members.iter().flat_map(|words| values.iter().map(move |value| longer(words, value))).collect();
            attributes.extend(values);
        }
        let (span, in_hand) = (family.span, self.in_hand()?);
        let name_of = |words: &Vec<String>| format!("{}-{}", words.join("-"), family.text);
        let define = |name: &Name| {
            let own = members.iter().filter(|words| name.text == family.text || words.contains(&name.text));
            let kinds = own.map(|words| Expr { form: Box::new(Form::Name(name_of(words))), span, depth: 1 });
            Says::Let(name.clone(), Vec::new(), Expr { form: Box::new(Form::Choice(kinds.collect())), span, depth: 2 })
        };
        let declare = |words| {
            let name = Name { text: name_of(words), span };
            Says::Piece(PieceDecl { name, letter: None, neutral, in_hand: in_hand.clone() })
        };
        Ok(members.iter().map(declare).chain(attributes.iter().chain([&family]).map(define)).collect())
    }
}
