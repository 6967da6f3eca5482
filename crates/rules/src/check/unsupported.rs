//! Features of other games that the language does not have, refused by name.

use crate::diagnostic::{Fault, Span};

pub(crate) fn unsupported(word: &str, span: Span) -> Option<Fault> {
    let (feature, reason) = match word {
        "hidden" | "hide" | "secret" | "fog" | "face-down" | "reveal" | "deal" | "deck" | "cards" => {
            ("hidden information is", "both players see the whole position")
        }
        "third" | "fourth" => ("a third player is", "a game has one player or two"),
        _ => return misnamed(word, span),
    };
    Some(span.fault(format!("{feature} not supported")).hint(reason))
}

/// Other words for what the language does have.
fn misnamed(word: &str, span: Span) -> Option<Fault> {
    let hint = match word {
        "dice" | "chance" | "random" => "declare `die pips = 1..6` and `roll pips` in a move, or `shuffle` the setup",
        "stack" | "stacking" | "tower" | "towers" | "pile" => {
            "after `stacks up to 8`, pieces land on top of each other"
        }
        _ => return None,
    };
    Some(span.fault(format!("`{word}` has no meaning here")).hint(hint))
}
