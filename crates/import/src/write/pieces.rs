//! The board, how each piece goes, and where they start.

use super::{Writer, by_player};
use crate::army::Kind;
use crate::betza::Gait;
use crate::keys::COLOURS;
use crate::types::TABLES;
use crate::{Fallible, ini};
use boardwright_rules::{Player, Squares};

impl Writer<'_> {
    pub(super) fn board(&mut self) -> Fallible<()> {
        let holes = self.army.start.holes;
        let is_lopsided = self.board.squares_for(Player::Second, holes) != holes;
        self.variant.refuse_if(is_lopsided, "startFen", "the walls must be the same for both players")?;
        let hops = self.army.kinds.iter().any(|kind| kind.moves.has(Gait::Hop));
        self.variant.refuse_if(self.has_holes() && hops, "startFen", "a piece could hop over a wall")?;
        let without = if self.has_holes() { format!(" without {}", self.fixed(holes)) } else { String::new() };
        self.out.say(format!("board {} x {}{}", self.board.width, self.board.height, without.replace(['(', ')'], "")));
        self.out.say("positions in FEN");
        Ok(())
    }

    pub(super) fn pieces(&mut self) -> Fallible<()> {
        for kind in &self.army.kinds {
            let is_confined = kind.owners.iter().any(|&player| self.mobility(kind, player) != self.board.squares);
            let key = kind.piece.mobility_key(COLOURS[kind.owners[0].index()]);
            let is_pawn = kind.moves.has_double_step && self.flag("doubleStep");
            self.variant.refuse_if(is_confined && is_pawn, &key, "the piece has a double step")?;

            let mut text = format!("piece {} {}", kind.name, kind.letter);
            let in_hand = by_player(&Player::BOTH, |player| self.army.start.in_hand(player, kind.piece).to_string());
            if in_hand != "0" {
                text += &format!(" with {in_hand} in hand");
            }
            if kind.moves.atoms.iter().any(|atom| atom.moves || !self.flag("mustCapture")) {
                text += &format!(" goes {}", self.path(kind, false));
            }
            self.out.say(text);
        }
        Ok(())
    }

    pub(super) fn setup(&mut self) -> Fallible<()> {
        let start = &self.army.start;
        if !start.pieces.is_empty() {
            self.out.say(format!("start \"{}\"", start.diagram));
        }
        let count = |player, name: Option<&str>| -> usize {
            let kinds = self.kinds(|kind| name.is_none_or(|name| name == kind.name));
            kinds.iter().map(|kind| start.squares(player, kind.piece).len()).sum()
        };
        let width = self.board.width;
        let is_usual = |player| count(player, None) <= 2 * width && count(player, Some("pawn")) <= width;
        let can_grow = self.flag("pieceDrops") || self.variant.text("flipEnclosedPieces") != "none";
        if Player::BOTH.into_iter().all(is_usual) && !can_grow {
            self.out.requirements.push("a side has no more pieces or pawns");
        }
        Ok(())
    }

    pub(super) fn compulsory_captures(&mut self) -> Fallible<()> {
        for kind in self.kinds(|kind| self.flag("mustCapture") && kind.moves.atoms.iter().any(|atom| atom.captures)) {
            let (name, path) = (&kind.name, self.path(kind, true));
            self.out.say(format!("compulsory move {name}-takes: {name} goes {path}"));
        }
        Ok(())
    }

    /// The squares that a player's piece may go to.
    pub(super) fn mobility(&self, kind: &Kind, player: Player) -> Squares {
        let region = self.variant.region(&kind.piece.mobility_key(COLOURS[player.index()]));
        if region.is_empty() { self.board.squares } else { region & self.board.squares }
    }

    /// All a piece's moves, or only its captures.
    fn path(&self, kind: &Kind, only_captures: bool) -> String {
        let (notation, name) = (kind.moves.text(), &kind.name);
        let crossed = self.variant.number("soldierPromotionRank");
        let usual = ini::table(TABLES, "paths").into_iter().find(|&(betza, _)| betza == notation);
        let mut path = match usual.and_then(|(_, paths)| paths.split_once("; ")) {
            Some((_, captures)) if only_captures => captures.to_owned(),
            Some((moves, _)) => moves.to_owned(),
            None => {
                let moves = if kind.piece.is("janggiCannon") {
                    format!("ride(orthogonal) [occupied and not {name}] slide(again) [not {name}]")
                } else if kind.piece.is("soldier") && crossed > 1 {
                    format!(
                        "(forward | [not my ranks 1..{}] sideways) [not mine]",
                        (crossed - 1).min(self.board.height)
                    )
                } else {
                    format!("\"{notation}\"")
                };
                let can_be_quiet = kind.moves.atoms.iter().any(|atom| atom.moves);
                if only_captures && can_be_quiet { moves + " [theirs]" } else { moves }
            }
        };
        let region = self.my(&kind.owners, |player| self.mobility(kind, player));
        if region != "all" {
            path = if path.contains("] | ") { format!("({path}) [{region}]") } else { format!("{path} [{region}]") };
        }
        path
    }
}
