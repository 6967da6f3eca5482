//! What every move does besides: to the clock and the marks, and to the pieces that it takes, blows up or turns over.

use super::{Writer, either};
use crate::Fallible;
use crate::army::Kind;
use crate::variant::coloured;
use boardwright_rules::Player;
use std::collections::BTreeMap;

impl Writer<'_> {
    pub(super) fn every_move(&mut self) -> Fallible<()> {
        let (resets, mut effects) = (self.clock_resets()?, Vec::new());
        if self.has_clock() {
            let start = Some(self.army.start.clock).filter(|&plies| plies > 0).map(|plies| format!(" = {plies}"));
            self.out
                .note("Plies since a move that cannot be undone.")
                .say(format!("counter clock{}", start.unwrap_or_default()));
            effects.push("add 1 to clock".to_owned());
            effects.extend((!resets.is_empty()).then(|| format!("clear clock if {}", resets.join(" or "))));
        }
        effects.extend(self.has_en_passant.then(|| "clear en-passant".to_owned()));
        if let Some(king) = self.castler {
            let rank = self.my(&Player::BOTH, |player| self.rank(player, self.variant.number("castlingRank")));
            effects.push("unmark castling on origin or target".to_owned());
            if self.is_sole_castler(king) {
                effects.push(format!("unmark castling on {rank} if origin on {}", king.name));
            } else {
                effects.push(format!("unmark castling on {rank} if origin on (throne and mine)"));
                effects.push(format!("unmark castling on their {} if target on their throne", rank.replace("my ", "")));
            }
        }
        if !effects.is_empty() {
            self.out.say(format!("before every-move: {}", effects.join(" then ")));
        }
        Ok(())
    }

    /// Whether the rule of so many moves could ever apply.
    pub(super) fn has_clock(&self) -> bool {
        let start = &self.army.start;
        let most_quiet_moves =
            match self.kinds(|kind| !self.always_resets_clock(kind) && !kind.moves.quiet_steps().is_empty()) {
                kinds if kinds.is_empty() => 0,
                _ if self.only_advances() && !self.flag("pieceDrops") => start.pieces.len() * (self.board.height - 1),
                _ => return self.flag("nMoveRule"),
            };
        let most_passes = if self.passers().is_empty() { 0 } else { most_quiet_moves + 2 };
        let castlings = if start.rights.contains(char::is_alphabetic) { 2 } else { 0 };
        self.flag("nMoveRule")
            && start.clock + most_quiet_moves + most_passes + castlings >= 2 * self.variant.number("nMoveRule")
    }

    /// Whether every move that captures nothing goes forward.
    pub(super) fn only_advances(&self) -> bool {
        self.army.kinds.iter().all(|kind| kind.moves.quiet_steps().iter().all(|step| step.dy > 0))
    }

    /// Whether a move that the piece cannot take back resets the clock.
    pub(super) fn is_timed(&self, kind: &Kind) -> bool {
        kind.owners.iter().any(|&player| self.variant.types(&coloured("nMoveRuleTypes", player)).contains(&kind.piece))
    }

    pub(super) fn always_resets_clock(&self, kind: &Kind) -> bool {
        self.is_timed(kind) && kind.moves.quiet_steps().iter().all(|step| step.dy > 0)
    }

    /// The conditions, seen before a move, under which it resets the clock. Drops do that for themselves.
    fn clock_resets(&self) -> Fallible<Vec<String>> {
        let pawns = self.kinds(|kind| self.always_resets_clock(kind));
        let mut resets = Vec::from_iter((!pawns.is_empty()).then(|| format!("origin on {}", either(&pawns))));
        for kind in self.kinds(|kind| self.is_timed(kind)) {
            let refuse_if = |is_refused, reason| self.variant.refuse_if(is_refused, "nMoveRuleTypesWhite", reason);
            let is_listed =
                |&player: &Player| self.variant.types(&coloured("nMoveRuleTypes", player)).contains(&kind.piece);
            refuse_if(!kind.owners.iter().all(is_listed), "it differs between the players")?;
            let quiet: Vec<_> = kind.moves.atoms.iter().filter(|atom| atom.moves).collect();
            let is_undone = |step, gait| quiet.iter().any(|atom| atom.gait == gait && atom.steps.contains(&step));
            let one_way = quiet.iter().flat_map(|atom| atom.steps.iter().filter(|&&step| !is_undone(-step, atom.gait)));
            let has_double_step = self.double_steppers().iter().any(|stepper| stepper.piece == kind.piece);
            if self.always_resets_clock(kind) || one_way.clone().count() == 0 && !has_double_step {
                continue;
            }
            // The engine looks for repetitions only since the clock was reset.
            let only_advances =
                kind.moves.quiet_steps().iter().all(|step| step.dy >= 0) && one_way.clone().all(|step| step.dy > 0);
            refuse_if(!only_advances || self.has_holes(), "a move that resets the clock could be undone")?;
            resets.push(format!("origin on {} and not target on (sideways+ from origin)", kind.name));
        }
        let mut promotions: BTreeMap<String, Vec<&Kind>> = BTreeMap::new();
        for kind in self.promoters().into_iter().filter(|kind| !self.always_resets_clock(kind) && self.has_clock()) {
            self.variant.refuse_if(
                !self.must_promote(kind),
                "nMoveRule",
                "an optional promotion would reset the clock",
            )?;
            let ends = if self.leaves_zone(kind) { "(origin or target)" } else { "target" };
            promotions.entry(format!("{ends} on {}", self.zone(kind))).or_default().push(kind);
        }
        resets.extend(promotions.iter().map(|(place, kinds)| format!("origin on {} and {place}", either(kinds))));
        if self.has_captures() {
            resets.push(format!("target on {}", if self.castles_onto_rook { "theirs" } else { "occupied" }));
        }
        Ok(resets)
    }

    fn has_captures(&self) -> bool {
        self.army.kinds.iter().flat_map(|kind| &kind.moves.atoms).any(|atom| atom.captures)
    }

    pub(super) fn pocketing(&mut self) -> Fallible<()> {
        if !self.flag("capturesToHand") {
            return Ok(());
        }
        let is_refused = self.flag("blastOnCapture") || self.flag("freeDrops");
        self.variant.refuse_if(is_refused, "capturesToHand", "captures explode, or drops need no hand")?;
        let promoters = if self.flag("dropLoop") { Vec::new() } else { self.promoters() };
        let (mut effects, mut marking) = (Vec::new(), Vec::new());
        for kind in &promoters {
            let (name, key, results) = (&kind.name, self.promotion_key(kind), self.results(kind));
            let is_main = |&player: &Player| {
                self.variant.types(&coloured("promotionPawnTypes", player)).into_iter().eq([kind.piece])
            };
            let has_choice = kind
                .owners
                .iter()
                .any(|&player| !self.variant.types(&coloured("promotionPieceTypes", player)).is_empty());
            let is_unclear = self.is_pawn(kind) && has_choice && !kind.owners.iter().all(is_main);
            self.variant.refuse_if(is_unclear, &key, "a captured piece would return as another kind of pawn")?;
            let sources = |result: &Kind| {
                promoters.iter().filter(|from| self.results(from).iter().any(|to| to.piece == result.piece)).count()
            };
            if results.iter().all(|result| !result.is_held && sources(result) == 1) {
                effects.push(format!("pocket target and {} as {name}", either(&results)));
                continue;
            }
            let can_be_marked = marking.is_empty() && self.must_promote(kind) && !self.leaves_zone(kind);
            self.variant.refuse_if(!can_be_marked, &key, "a captured piece would have to remember what it was")?;
            effects.insert(0, format!("pocket target and promoted as {name}"));
            marking = vec![
                "unmark promoted on target".to_owned(),
                format!(
                    "mark promoted on target if origin on promoted or (origin on {name} and target on {})",
                    self.zone(kind)
                ),
                "unmark promoted on origin".to_owned(),
            ];
        }
        if !marking.is_empty() {
            self.out.note("This mark follows the pieces that were promoted, which go back to the hand as they began.");
            self.out.say("mark promoted");
        }
        effects.push("pocket target".to_owned());
        self.out.say(format!("before captures: {}", [effects, marking].concat().join(" then ")));
        Ok(())
    }

    pub(super) fn blasts(&mut self) -> Fallible<()> {
        if !self.flag("blastOnCapture") || !self.has_captures() {
            return Ok(());
        }
        let spared = self.army.defined_by("pawn").map(|pawn| format!(" and not {}", pawn.name)).unwrap_or_default();
        let mut explosion = format!("after explosion: remove blast or (adjacent from blast){spared} then clear blast");
        if let Some(king) = self.castler {
            explosion += " then unmark castling on empty";
            if !self.is_sole_castler(king) {
                explosion += " then unmark castling on (sideways+ from ((throne or their throne) and empty))";
            }
        }
        self.out.note("This mark is where a capture is being made.").say("mark blast");
        self.out.say("before ignition: mark blast on target and occupied");
        self.out.say(explosion);
        Ok(())
    }

    pub(super) fn flipping(&mut self) -> Fallible<()> {
        self.out.note("An unbroken line of their pieces, closed by one of mine.");
        self.out.say("let trap = adjacent [theirs] (again [theirs])* again [mine]");
        let pieces_move = self.army.kinds.iter().any(|kind| !kind.moves.atoms.is_empty());
        let flipped = match self.variant.text("flipEnclosedPieces") {
            "none" => return Ok(()),
            "reversi" if !pieces_move && !self.has_holes() => "along(trap, target)",
            "ataxx" => "theirs and (adjacent from target)",
            "quadwrangle" => "theirs and (adjacent from target) if any origin or target on (adjacent from mine)",
            _ => return Err(self.variant.refusal("flipEnclosedPieces", "")),
        };
        let has_history = self.castler.is_some() || self.flag("capturesToHand") || self.flag("blastOnCapture");
        let has_pawns = !self.promoters().is_empty()
            || self.army.kinds.iter().any(|kind| self.is_timed(kind) || kind.moves.has_double_step);
        let has_goals = self.variant.text("extinctionValue") != "none";
        self.variant.refuse_if(
            has_history || has_pawns || has_goals,
            "flipEnclosedPieces",
            "the game has pawns, castling, pockets, blasts or extinction",
        )?;
        self.out.say(format!("after flipping: flip {flipped}"));
        Ok(())
    }
}
