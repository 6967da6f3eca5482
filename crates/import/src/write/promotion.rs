//! Promotion, and the squares where a piece may not stay as it is.

use super::{Writer, any_of, by_player};
use crate::Fallible;
use crate::army::{Kind, is_pawn, promotions};
use crate::variant::coloured;
use boardwright_rules::{Player, Squares};

impl<'a> Writer<'a> {
    pub(super) fn promotion(&mut self) -> Fallible<()> {
        for kind in self.promoters() {
            self.promote(kind)?;
        }
        self.limits()?;
        self.stranding()?;
        let stays_off_ends = |kind: &&Kind| {
            let is_clear = |&player: &Player| {
                let ends = self.rank(player, 1) | self.rank(player, self.board.height);
                (self.army.start.squares(player, kind.piece) & ends).is_empty()
                    && (self.rank(player, self.board.height) - self.barred(kind, player)).is_empty()
            };
            let is_dropped_there = self.flag("firstRankPawnDrops") || self.flag("promotionZonePawnDrops");
            kind.piece.is("pawn") && kind.owners.iter().all(is_clear) && !is_dropped_there
        };
        if self.kinds(|kind| kind.name == "pawn").iter().all(stays_off_ends) {
            self.out.requirements.push("no pawn stands on the first or last rank");
        }
        Ok(())
    }

    pub(super) fn promoters(&self) -> Vec<&'a Kind> {
        self.kinds(|kind| !kind.moves.atoms.is_empty() && !self.results(kind).is_empty())
    }

    /// What either player's piece can become.
    pub(super) fn results(&self, kind: &Kind) -> Vec<&'a Kind> {
        self.army.among(&kind.owners.iter().flat_map(|&player| promotions(self.variant, player, kind.piece)).collect())
    }

    pub(super) fn zone(&self, kind: &Kind) -> String {
        self.my(&kind.owners, |player| self.region("promotionRegion", player))
    }

    pub(super) fn is_pawn(&self, kind: &Kind) -> bool {
        kind.owners.iter().any(|&player| is_pawn(self.variant, player, kind.piece))
    }

    pub(super) fn must_promote(&self, kind: &Kind) -> bool {
        self.flag(if self.is_pawn(kind) { "mandatoryPawnPromotion" } else { "mandatoryPiecePromotion" })
    }

    /// The setting that promotes a piece.
    pub(super) fn promotion_key(&self, kind: &Kind) -> String {
        match self.variant.promoted_type(kind.piece) {
            Some(_) => "promotedPieceType".to_owned(),
            None => coloured("promotionPieceTypes", kind.owners[0]),
        }
    }

    /// Whether a piece that is promoted in the manner of shogi can move out of the zone, which promotes it too.
    pub(super) fn leaves_zone(&self, kind: &Kind) -> bool {
        let can_leave = |&player: &Player| {
            let zone = self.region("promotionRegion", player);
            let mut stands = self.army.start.squares(player, kind.piece);
            stands = if !self.must_promote(kind) {
                zone
            } else if kind.is_held {
                stands | self.drop_region(kind, player)
            } else {
                stands
            };
            // A rider may cross the zone's edge with a later step than its first.
            let from = if (stands & zone).is_empty() { Squares::NONE } else { zone };
            kind.moves.steps().any(|step| !(self.stepped(player, from, step) - zone).is_empty())
        };
        !self.is_pawn(kind) && kind.owners.iter().any(can_leave)
    }

    fn promote(&mut self, kind: &Kind) -> Fallible<()> {
        let (variant, name, zone) = (self.variant, &kind.name, self.zone(kind));
        let refuse_if = |is_refused, reason| variant.refuse_if(is_refused, &self.promotion_key(kind), reason);
        let (results, is_mandatory) = (self.results(kind), self.must_promote(kind));
        let choices = |player| promotions(variant, player, kind.piece);
        refuse_if(kind.is_royal || results.iter().any(|result| result.is_royal), "a royal piece would come or go")?;
        if let Some(result) = results.iter().find(|result| !self.results(result).is_empty()) {
            return Err(variant.refusal(&self.promotion_key(result), "a piece would be promoted twice"));
        }
        refuse_if(kind.owners.iter().any(|&player| choices(player).is_empty()), "only one player's piece is promoted")?;
        if let Some(promoted) = variant.promoted_type(kind.piece).filter(|_| self.is_pawn(kind)) {
            let is_repeated =
                |&player: &Player| choices(player).iter().filter(|&&choice| choice == promoted).count() > 1;
            refuse_if(
                !kind.piece.is("pawn") || kind.owners.iter().any(is_repeated),
                "a piece is promoted in two ways",
            )?;
        }
        let leaves_zone = self.leaves_zone(kind);
        refuse_if(leaves_zone && !is_mandatory, "a piece could choose to be promoted as it leaves the zone")?;

        let listed = |player| {
            let names = choices(player).into_iter().filter_map(|choice| Some(self.army.kind(choice)?.name.clone()));
            names.chain((!is_mandatory).then(|| name.clone())).collect::<Vec<_>>()
        };
        let list = match kind.owners[..] {
            [white, black] if listed(white) != listed(black) => {
                by_player(&kind.owners, |player| any_of(listed(player)))
            }
            _ => listed(kind.owners[0]).join(", "),
        };
        self.out.say(format!("promote {name} on {zone} to {list}"));
        if leaves_zone {
            self.out.say(format!("after {name}-leaves-zone: put {list} on target and {name} if origin on {zone}"));
        }
        Ok(())
    }

    fn limits(&mut self) -> Fallible<()> {
        let mut excesses = Vec::new();
        for kind in &self.army.kinds {
            let sources = self.kinds(|source| self.results(source).iter().any(|result| result.piece == kind.piece));
            let Some(limit) = self.variant.promotion_limit(kind.piece).filter(|_| !sources.is_empty()) else {
                continue;
            };
            let starts_over =
                kind.owners.iter().any(|&player| self.army.start.squares(player, kind.piece).len() > limit);
            let is_plain = sources.iter().all(|source| self.variant.promoted_type(source.piece).is_none());
            let can_pass = kind.is_held || starts_over || self.variant.text("flipEnclosedPieces") != "none";
            self.variant.refuse_if(can_pass, "promotionLimit", "a limit could be passed without a promotion")?;
            self.variant.refuse_if(
                !is_plain || self.flag("blastOnCapture"),
                "promotionLimit",
                "only a pawn's choice can be limited",
            )?;
            excesses.push(format!("count(my {}) > {limit}", kind.name));
        }
        if !excesses.is_empty() {
            self.out.say(format!("forbid over-promotion when {}", excesses.join(" or ")));
        }
        Ok(())
    }

    /// The squares from which a piece could never move, if it is illegal to go there.
    pub(super) fn dead_ends(&self, kind: &Kind, player: Player) -> Squares {
        let free = kind.moves.quiet_steps().into_iter().map(|step| self.stepped(player, self.board.squares, -step));
        if self.flag("immobilityIllegal") {
            free.fold(self.board.squares, |dead, free| dead - free)
        } else {
            Squares::NONE
        }
    }

    /// The squares where a piece may not end a move unpromoted.
    fn barred(&self, kind: &Kind, player: Player) -> Squares {
        let is_promoted = is_pawn(self.variant, player, kind.piece) || !self.results(kind).is_empty();
        let zone =
            if is_promoted && self.must_promote(kind) { self.region("promotionRegion", player) } else { Squares::NONE };
        zone | self.dead_ends(kind, player)
    }

    /// Such a move is forbidden, and not left out of the piece's path, because it still gives check.
    fn stranding(&mut self) -> Fallible<()> {
        self.variant.refuse_if(
            self.flag("immobilityIllegal") && self.has_holes(),
            "immobilityIllegal",
            "the board has walls",
        )?;
        let mut places = Vec::new();
        for kind in self.kinds(|kind| !kind.moves.atoms.is_empty()) {
            let is_promoted = !self.results(kind).is_empty() && self.must_promote(kind);
            let promoting = |player| if is_promoted { self.region("promotionRegion", player) } else { Squares::NONE };
            let squares = self.my(&kind.owners, |player| self.barred(kind, player) - promoting(player));
            if squares != "nothing" {
                let is_result =
                    self.promoters().iter().any(|from| self.results(from).iter().any(|to| to.piece == kind.piece));
                let is_unseen = self.flag("blastOnCapture")
                    || kind.is_held && self.is_pawn(kind) && self.flag("mandatoryPawnPromotion");
                let key = if self.flag("immobilityIllegal") { "immobilityIllegal" } else { "mandatoryPawnPromotion" };
                let reason = format!("a {} may not move to some squares that it can reach otherwise", kind.name);
                self.variant.refuse_if(is_result || is_unseen, key, &reason)?;
                places.push(format!("{} and {squares}", kind.name));
            }
        }
        if !places.is_empty() {
            self.out.say(format!("forbid stranding when target on ({})", places.join(" or ")));
        }
        Ok(())
    }
}
