//! Features of other games that the language does not have, refused by name.

use crate::diagnostic::{Fault, Span};

pub(crate) fn unsupported(word: &str, span: Span) -> Option<Fault> {
    let (feature, reason) = match word {
        "dice" | "die" | "roll" | "chance" | "random" | "shuffle" | "deal" | "deck" | "cards" => {
            ("dice and other kinds of chance are", "every move is a player's choice")
        }
        "stack" | "stacks" | "stacking" | "tower" | "towers" | "pile" => {
            ("stacks are", "a square holds one piece; give each height of stack its own kind of piece")
        }
        "hidden" | "hide" | "secret" | "fog" | "face-down" | "reveal" => {
            ("hidden information is", "both players see the whole position")
        }
        "third" | "fourth" => ("a third player is", "a game has one player or two"),
        _ => return None,
    };
    Some(span.fault(format!("{feature} not supported")).hint(reason))
}
