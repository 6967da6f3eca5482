//! Where one statement ends and the next begins.

use super::lexer::{Class, Token};
use super::statement::{KEYWORDS, OTHER_OPENINGS};

/// A line that begins with one of these carries on the line above.
const LEADING: &[&str] = &["then", "and", "or", "if", "else", "when", "provided", "by", "|", ")", "]", "+"];
/// A line that ends with one of these is not finished.
const TRAILING: &[&str] = &["then", "and", "or", "if", "else", "when", "goes", "on", "|", "(", "[", ",", ":", "="];

pub(super) fn statements(tokens: &[Token]) -> Vec<&[Token]> {
    let tokens = without_title(tokens);
    let mut statements = Vec::new();
    let mut start = 0;
    for index in 1..tokens.len() {
        if begins_statement(&tokens[index..], &tokens[index - 1], &tokens[start]) {
            statements.push(&tokens[start..index]);
            start = index;
        }
    }
    statements.extend(Some(&tokens[start..]).filter(|last| !last.is_empty()));
    statements
}

fn begins_statement(rest: &[Token], previous: &Token, first: &Token) -> bool {
    let token = &rest[0];
    let Some(indent) = token.indent else { return false };
    let outdented = Some(indent) <= first.indent;
    // `on` also ends a statement, as an option's value does.
    let opens = token.is_any(OTHER_OPENINGS) || rest.get(1).is_some_and(|next| next.is("is"));
    let unfinished = previous.is_any(TRAILING) && !(previous.is("on") && opens);
    if token.is_any(KEYWORDS) { outdented || !unfinished } else { outdented && !unfinished && !token.is_any(LEADING) }
}

/// Drops prose above the `game "…"` line, or a knowledge file's `format` line, unless some of it could be rules.
fn without_title(tokens: &[Token]) -> &[Token] {
    let is_heading = |pair: &[Token]| {
        let begins = |&(word, next): &(&str, Class)| pair[0].is(word) && pair[1].class == next;
        pair[0].indent.is_some() && [("game", Class::Text), ("format", Class::Number)].iter().any(begins)
    };
    let game = tokens.windows(2).position(is_heading).unwrap_or(0);
    let could_be_rules = |line: &[Token]| {
        let is_telling = |token: &Token| token.class != Class::Word || token.is_any(&["when", "on", "extends"]);
        let names_player = matches!(line, [who, is, name, ..] if who.is_any(&["first", "second"]) && is.is("is") && name.class == Class::Text);
        names_player || line[0].is_any(KEYWORDS) && line.iter().any(is_telling)
    };
    let mut lines = tokens[..game].chunk_by(|_, next| next.indent.is_none());
    if lines.any(could_be_rules) { tokens } else { &tokens[game..] }
}
