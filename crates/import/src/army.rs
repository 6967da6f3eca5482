//! The pieces that can come into play: who can own each, what it becomes, and what it is called.

use crate::betza::{Atom, Moves};
use crate::start::Start;
use crate::types::{TABLES, Type};
use crate::variant::{Piece, Variant, coloured};
use crate::{Fallible, ini};
use boardwright_rules::Player;
use std::collections::{BTreeMap, BTreeSet};

pub(crate) struct Kind {
    pub piece: Type,
    pub name: String,
    pub letter: char,
    pub moves: Moves,
    pub owners: Vec<Player>,
    /// It may not be left under attack.
    pub is_royal: bool,
    /// It can be in a hand, or be dropped without one.
    pub is_held: bool,
}

pub(crate) struct Army {
    pub start: Start,
    pub kinds: Vec<Kind>,
}

/// Whether a piece is promoted as a pawn is, with a choice on reaching the zone.
pub(crate) fn is_pawn(variant: &Variant, player: Player, piece: Type) -> bool {
    piece.is("pawn") || variant.types(&coloured("promotionPawnTypes", player)).contains(&piece)
}

/// What a player's piece can be promoted to. The order is that of chess, where the pieces are.
pub(crate) fn promotions(variant: &Variant, player: Player, piece: Type) -> Vec<Type> {
    let zone = variant.region(&coloured("promotionRegion", player));
    let is_on_board =
        |file: i32, rank: i32| file < variant.number("maxFile") as i32 && rank < variant.number("maxRank") as i32;
    let mut choices = Vec::from_iter(variant.types(&coloured("promotionPieceTypes", player)));
    choices.sort_by_key(|choice| variant.pieces[choice].replaces.unwrap_or(*choice));
    let all = choices.into_iter().rev().filter(|_| is_pawn(variant, player, piece)).chain(variant.promoted_type(piece));
    all.filter(|_| zone.iter().any(|square| is_on_board(square.file(), square.rank()))).collect()
}

impl Army {
    pub fn muster(variant: &Variant) -> Fallible<Army> {
        let start = Start::read(variant)?;
        let has_hands = !start.hands.is_empty() || variant.flag("capturesToHand");
        variant.refuse_if(
            has_hands && !variant.flag("pieceDrops"),
            "pieceDrops",
            "pieces in hand could not be dropped",
        )?;
        let is_royal = |piece: Type| {
            piece.is("king")
                || variant.flag("extinctionPseudoRoyal") && variant.types("extinctionPieceTypes").contains(&piece)
        };
        let mut owned: BTreeSet<(Player, Type)> = start.pieces.values().chain(&start.hands).copied().collect();
        let mut held: BTreeSet<Type> = start.hands.iter().map(|&(_, piece)| piece).collect();
        if variant.flag("freeDrops") && variant.flag("pieceDrops") {
            held.extend(variant.pieces.keys());
            owned.extend(held.iter().flat_map(|&piece| Player::BOTH.map(|player| (player, piece))));
        }
        let unpromoted: BTreeSet<Type> = owned.iter().map(|&(_, piece)| piece).collect();
        let mut known = 0;
        while known < owned.len() {
            known = owned.len();
            for (player, piece) in owned.clone() {
                let results = promotions(variant, player, piece);
                let is_defined = results.iter().all(|result| variant.pieces.contains_key(result));
                variant.refuse_if(!is_defined, "promotedPieceType", "it names a piece that has been removed")?;
                owned.extend(results.into_iter().map(|result| (player, result)));
                let is_pocketed = variant.flag("capturesToHand")
                    && !is_royal(piece)
                    && (unpromoted.contains(&piece) || variant.flag("dropLoop"));
                held.extend(is_pocketed.then_some(piece));
                owned.extend(
                    (is_pocketed || variant.text("flipEnclosedPieces") != "none").then_some((player.opponent(), piece)),
                );
            }
        }
        let mut kinds = Vec::new();
        for (&piece, Piece { letter, betza, .. }) in &variant.pieces {
            let owners: Vec<_> = Player::BOTH.into_iter().filter(|&player| owned.contains(&(player, piece))).collect();
            if !owners.is_empty() {
                let mut moves = Moves::read(betza).map_err(|reason| variant.refusal(piece.key(), &reason))?;
                moves.has_double_step |= piece.is("pawn");
                let (name, is_royal, is_held) = (String::new(), is_royal(piece), held.contains(&piece));
                kinds.push(Kind { piece, name, letter: *letter, moves, owners, is_royal, is_held });
            }
        }
        variant.refuse_if(kinds.is_empty(), "startFen", "there are no pieces")?;
        name_kinds(variant, &mut kinds);
        Ok(Army { start, kinds })
    }

    pub fn kind(&self, piece: Type) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.piece == piece)
    }

    /// The kind that a key of the format defines.
    pub fn defined_by(&self, key: &str) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.piece.is(key))
    }

    pub fn among(&self, types: &BTreeSet<Type>) -> Vec<&Kind> {
        self.kinds.iter().filter(|kind| types.contains(&kind.piece)).collect()
    }
}

/// Named types keep their names. Another piece is named for its role, for the piece that it stands in for, or for its
/// moves.
fn name_kinds(variant: &Variant, kinds: &mut [Kind]) {
    let mut by_moves = BTreeMap::new();
    for (name, notations) in ini::table(TABLES, "types").into_iter().chain(ini::table(TABLES, "names")) {
        by_moves.extend(notations.split(' ').map(|notation| (notation, hyphenated(name))));
    }
    let part = |atom: &Atom| {
        let shape = atom.text.trim_start_matches(char::is_lowercase);
        let name = [&atom.text, shape, &shape[..1]].into_iter().find_map(|notation| by_moves.get(notation));
        name.map_or("piece", String::as_str)
    };
    let mut taken = BTreeSet::new();
    let mut kinds: Vec<_> = kinds.iter_mut().collect();
    kinds.sort_by_key(|kind| (kind.piece.betza().is_none(), !kind.piece.is("king"), kind.piece.is("commoner")));
    for kind in kinds {
        let Piece { betza, replaces, .. } = &variant.pieces[&kind.piece];
        let is_custom = kind.piece.betza().is_none();
        let mut parts: Vec<_> = kind.moves.atoms.iter().map(part).collect();
        parts.dedup();
        let heading = if kind.moves.steps().all(|step| step.dy > 0) { "forward-" } else { "" };
        let candidates = [
            parts.is_empty().then(|| "stone".to_owned()),
            (kind.letter == 'K' && (is_custom || kind.piece.is("commoner"))).then(|| "king".to_owned()),
            (!is_custom).then(|| hyphenated(kind.piece.key())),
            kind.owners.iter().any(|&player| is_pawn(variant, player, kind.piece)).then(|| "pawn".to_owned()),
            replaces.filter(|replaced| !replaced.is("immobile")).map(|replaced| hyphenated(replaced.key())),
            by_moves.get(betza.as_str()).cloned(),
            (!parts.is_empty()).then(|| format!("{heading}{}", parts.join("-"))),
        ];
        let mut candidates = candidates.into_iter().flatten();
        let last_resort =
            format!("{}-{}", candidates.clone().next_back().unwrap_or_default(), kind.letter.to_ascii_lowercase());
        kind.name = candidates.find(|name| !taken.contains(name)).unwrap_or(last_resort);
        taken.insert(kind.name.clone());
    }
}

/// `shogiPawn` as `shogi-pawn`.
fn hyphenated(key: &str) -> String {
    let lowered = |letter: char| letter.is_uppercase().then_some('-').into_iter().chain(letter.to_lowercase());
    key.chars().flat_map(lowered).collect()
}
