//! From the text of a rules file to its statements.

pub(crate) mod ast;
mod board;
mod cursor;
mod expression;
mod layout;
mod lexer;
mod maxims;
mod moves;
mod notes;
mod pieces;
mod statement;

pub(crate) use lexer::tokens;

use crate::diagnostic::{Fallible, Fault, MAX_FAULTS};
use ast::{Expr, Statement};
use cursor::Cursor;

/// A file's statements, less those that could not be read.
#[derive(Default)]
pub(crate) struct Parsed {
    pub statements: Vec<Statement>,
    pub faults: Vec<Fault>,
    /// The words of the unreadable statements. They may have been declarations, so their uses are not errors.
    pub doubtful_words: Vec<String>,
    /// The words that make the game what it is, for its fingerprint.
    pub words: Vec<String>,
    /// The words of what only shows or describes it.
    pub other_words: Vec<String>,
    /// How many of the words are a bundled game's, and the hashes that those had in earlier releases.
    pub bundled_words: (usize, Vec<u64>),
    /// The pieces, marks and counters that a variant has done without.
    pub removed: Vec<ast::Statement>,
}

pub(crate) fn parse(text: &str, file: usize) -> Parsed {
    let tokens = tokens(text, file);
    let mut parsed = Parsed::default();
    for line in layout::statements(&tokens) {
        if parsed.faults.len() == MAX_FAULTS {
            break;
        }
        let words = line.iter().map(|token| token.text.clone());
        match Cursor::new(line, text).whole(Cursor::statement) {
            Ok(statements) => {
                parsed.statements.extend(statements);
                match line[0].text.as_str() {
                    "game" | "about" | "option" | "worth" | "first" | "second" | "explain" | "example" | "hide" => {}
                    "show" => parsed.other_words.extend(words),
                    _ => parsed.words.extend(words),
                }
            }
            Err(fault) => {
                parsed.faults.push(fault);
                parsed.doubtful_words.extend(words);
            }
        }
    }
    parsed
}

/// Reads the `NAME=VALUE` of an option given on the command line.
pub(crate) fn parse_setting(text: &str, file: usize) -> Fallible<(ast::Name, Expr)> {
    Cursor::new(&tokens(text, file), text).whole(|cursor| {
        let name = cursor.name("the option's name")?;
        cursor.expect("=")?;
        Ok((name, cursor.expression()?))
    })
}
