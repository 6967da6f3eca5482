//! The double step, and capturing en passant.

use super::{Writer, either};
use crate::Fallible;
use crate::army::Kind;
use crate::betza::{DOUBLE_STEP, Gait};
use crate::variant::coloured;
use boardwright_rules::{Offset, Player, Squares};

const FORWARD: Offset = Offset::new(0, 1);

impl<'a> Writer<'a> {
    pub(super) fn double_step(&mut self) -> Fallible<()> {
        let steppers = self.double_steppers();
        let players: Vec<_> = Player::BOTH
            .into_iter()
            .filter(|player| steppers.iter().any(|kind| kind.owners.contains(player)))
            .collect();
        let region = self.my(&players, |player| self.region("doubleStepRegion", player));
        let from = if region == "all" { String::new() } else { format!("[{region}] ") };
        let step = format!("move double-step: {} goes {from}forward [empty] forward [empty]", either(&steppers));

        // The squares that a player's opponent can skip, and those where the player can then capture. A pawn that is
        // promoted by its double step is safe.
        let skipped = |player: Player| {
            let origins = self.region("doubleStepRegion", player.opponent());
            let landings = self.stepped(player.opponent(), origins, DOUBLE_STEP);
            if players.contains(&player.opponent()) { self.stepped(player, landings, FORWARD) } else { Squares::NONE }
        };
        let is_promoted = steppers.iter().all(|kind| !self.results(kind).is_empty() && self.must_promote(kind));
        let open = |player: Player| {
            let zone = if is_promoted { self.region("promotionRegion", player.opponent()) } else { Squares::NONE };
            (skipped(player) & self.region("enPassantRegion", player)) - self.stepped(player, zone, FORWARD)
        };
        let takers = self.takers(&Player::BOTH.map(|player| !open(player).is_empty()))?;
        let has_en_passant = !takers.is_empty() && !self.idle.contains("en-passant");
        if !has_en_passant {
            self.out.requirements.push("en passant needs");
            if !steppers.is_empty() {
                self.out.say(step);
            }
            return Ok(());
        }
        for player in Player::BOTH {
            let key = coloured("promotionRegion", player);
            let zone = |player| self.region("promotionRegion", player);
            let landings = self.stepped(player, open(player), -FORWARD);
            let is_moot = self.flag("blastOnCapture")
                && takers.iter().all(|kind| self.results(kind).len() == 1 && self.must_promote(kind));
            let meets = !(open(player) & zone(player)).is_empty() && !is_moot
                || !(landings & zone(player.opponent())).is_empty();
            self.variant.refuse_if(meets, &key, "a double step or a capture en passant could end there")?;
            // The engine finds a custom piece's victim by a mark on its square, which must be in the region too.
            let is_partial = steppers.iter().any(|kind| !kind.piece.is("pawn"))
                && self.region("enPassantRegion", player) != self.board.squares;
            self.variant.refuse_if(
                is_partial,
                &coloured("enPassantRegion", player),
                "a custom piece has a double step",
            )?;
        }
        let (taker, targets) = (either(&takers), self.my(&Player::BOTH, |player| open(player.opponent())));
        let is_everywhere = Player::BOTH.into_iter().all(|player| open(player) == skipped(player));
        let only = if is_everywhere { String::new() } else { format!(" and {targets}") };
        let there = if targets == "my rank 3" { " and their rank 3" } else { "" };
        let priority = if self.flag("mustCapture") { "compulsory " } else { "" };
        let mut effects = format!("{} behind(target)", if self.flag("capturesToHand") { "pocket" } else { "remove" });
        if self.flag("blastOnCapture") {
            effects += " then mark blast on target";
        } else if self.flag("flyingGeneral") && self.has_two_kings() {
            effects += " then mark taken-in-passing on target";
        }
        if self.has_clock() && !takers.iter().all(|kind| self.always_resets_clock(kind)) {
            effects += " then clear clock";
        }
        self.out
            .note("This mark is on the square that a pawn has just skipped, if an enemy pawn attacks it.")
            .say("mark en-passant");
        self.out.say(format!("{step} then mark en-passant on passed{only} and can(forward-diagonal [their {taker}])"));
        self.out.say(format!(
            "{priority}move en-passant: {taker} goes forward-diagonal [en-passant and empty{there}] then {effects}"
        ));
        if region == "my rank 2" && either(&steppers) == "pawn" {
            self.out.requirements.push("en passant needs");
        }
        self.has_en_passant = true;
        Ok(())
    }

    pub(super) fn double_steppers(&self) -> Vec<&'a Kind> {
        let is_on = self.flag("doubleStep") && !self.idle.contains("double-step");
        let has_region =
            |kind: &Kind| kind.owners.iter().any(|&player| !self.region("doubleStepRegion", player).is_empty());
        self.kinds(|kind| is_on && kind.moves.has_double_step && has_region(kind))
    }

    /// The kinds that capture en passant, given which players have the chance. They do so where they can capture and
    /// cannot move.
    fn takers(&self, has_chance: &[bool; 2]) -> Fallible<Vec<&'a Kind>> {
        let mut takers = Vec::new();
        for kind in &self.army.kinds {
            let owners: Vec<_> = kind.owners.iter().filter(|player| has_chance[player.index()]).collect();
            let takes = |&&player: &&Player| {
                kind.piece.is("pawn") || self.variant.types(&coloured("enPassantTypes", player)).contains(&kind.piece)
            };
            let strikes: Vec<_> = kind.moves.atoms.iter().filter(|atom| !atom.moves).collect();
            if kind.piece.is("king") || strikes.is_empty() || !owners.iter().any(takes) {
                continue;
            }
            let is_pawnlike = matches!(strikes[..], [atom] if atom.gait == Gait::Leap && atom.steps.len() == 2
                && atom.steps.iter().all(|&step| step.dx.abs() == 1 && step.dy == 1 && !kind.moves.can_cover(step)));
            let is_free = kind.owners.iter().all(|&player| self.mobility(kind, player) == self.board.squares);
            let reason = "en passant can be written only for a pawn's capture, by both players";
            self.variant.refuse_if(!is_pawnlike || !is_free || !owners.iter().all(takes), kind.piece.key(), reason)?;
            takers.push(kind);
        }
        Ok(takers)
    }
}
