//! A variant's rules in full. Where they are chess's, they are in the bundled game's words, to be inherited.

mod castling;
mod check;
mod drops;
mod effects;
mod endings;
mod pawns;
mod pieces;
mod promotion;
mod regions;

use crate::Fallible;
use crate::army::{Army, Kind};
use crate::document::Document;
use crate::variant::Variant;
use boardwright_rules::{Board, Player};
use std::collections::BTreeSet;

struct Writer<'a> {
    variant: &'a Variant,
    army: &'a Army,
    /// Without its holes.
    board: Board,
    /// The moves and endings that are known never to happen.
    idle: &'a BTreeSet<String>,
    out: Document,
    has_en_passant: bool,
    /// The kind that castles, if any does.
    castler: Option<&'a Kind>,
    /// Whether a king castles by moving onto its rook.
    castles_onto_rook: bool,
}

pub(crate) fn rules(variant: &Variant, army: &Army, title: &str, idle: &BTreeSet<String>) -> Fallible<Document> {
    let board = Board::rectangle(variant.number("maxFile"), variant.number("maxRank"));
    let out = Document::default();
    let mut writer =
        Writer { variant, army, board, idle, out, has_en_passant: false, castler: None, castles_onto_rook: false };
    writer.out.say(format!("game \"{}\"", prose(title)));
    writer.out.say(format!("about \"The variant {} from a file for Fairy-Stockfish.\"", prose(&variant.name)));
    writer.out.say("first is \"White\", second is \"Black\"");
    for part in [
        Writer::board,
        Writer::pieces,
        Writer::setup,
        Writer::promotion,
        Writer::compulsory_captures,
        Writer::double_step,
        Writer::check,
        Writer::castling,
        Writer::drops,
        Writer::passing,
        Writer::every_move,
        Writer::pocketing,
        Writer::blasts,
        Writer::flipping,
        Writer::counting_checks,
        Writer::endings,
    ] {
        writer.out.paragraph();
        part(&mut writer)?;
    }
    writer.out.prune(idle);
    Ok(writer.out)
}

/// A user's text, made fit to stand between quotes.
fn prose(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || "\"“”\\".contains(letter), "'")
}

/// Some kinds as one operand, such as `(rook or queen)`.
fn either(kinds: &[&Kind]) -> String {
    any_of(kinds.iter().map(|kind| kind.name.clone()).collect())
}

fn any_of(mut parts: Vec<String>) -> String {
    if parts.len() == 1 { parts.remove(0) } else { format!("({})", parts.join(" or ")) }
}

/// What holds for each of some players, as one operand.
fn by_player(players: &[Player], text: impl Fn(Player) -> String) -> String {
    match &players.iter().map(|&player| text(player)).collect::<Vec<_>>()[..] {
        [white, black] if white != black => format!("(if first then {white} else {black})"),
        texts => texts.first().cloned().unwrap_or_default(),
    }
}

impl<'a> Writer<'a> {
    fn kinds(&self, test: impl Fn(&Kind) -> bool) -> Vec<&'a Kind> {
        self.army.kinds.iter().filter(|kind| test(kind)).collect()
    }

    fn flag(&self, key: &str) -> bool {
        self.variant.flag(key)
    }

    fn has_holes(&self) -> bool {
        !self.army.start.holes.is_empty()
    }
}
