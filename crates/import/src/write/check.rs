//! Royal pieces: the king, and the pieces that `extinctionPseudoRoyal` guards.

use super::{Writer, either};
use crate::Fallible;
use crate::army::Kind;
use crate::betza::Gait;
use boardwright_rules::Player;

impl<'a> Writer<'a> {
    pub(super) fn royals(&self) -> Vec<&'a Kind> {
        self.kinds(|kind| kind.is_royal)
    }

    pub(super) fn has_two_kings(&self) -> bool {
        self.army.defined_by("king").is_some_and(|king| king.owners.len() == 2)
    }

    /// Whether a setting about checks is in force. Such settings see only the king.
    pub(super) fn rules_checks(&self, key: &str, value: bool) -> bool {
        self.flag(key) == value && self.army.defined_by("king").is_some()
    }

    pub(super) fn check(&mut self) -> Fallible<()> {
        self.vet_royals()?;
        let royals = self.royals();
        if royals.is_empty() {
            return Ok(());
        }
        let royal = either(&royals);
        if self.flag("blastOnCapture") {
            self.out.note("A capture there would blow up the attacker's own king.");
            self.out.say(format!("let sheltered = adjacent from their {royal}"));
            self.out.say(format!("let check = my {royal} on (attacked and not sheltered)"));
            self.out.say(format!("forbid self-check when no my {royal} or check and any their {royal}"));
        } else {
            self.out.say(format!("let check = my {royal} on attacked"));
            self.out.say("forbid self-check when check");
            let has_one = |player| royals.iter().any(|kind| self.army.start.squares(player, kind.piece).len() == 1);
            if royal == "king" && Player::BOTH.into_iter().all(has_one) {
                self.out.requirements.push("each side has exactly one king");
            }
        }
        if self.rules_checks("checking", false) {
            self.out.say("forbid giving-check when their check");
        }
        if self.flag("flyingGeneral") && self.has_two_kings() {
            let facing = "forbid facing-kings when my king reaches their king by ride(orthogonal)";
            if self.has_en_passant {
                self.out
                    .note("Fairy-Stockfish lets a capture en passant leave the kings facing.")
                    .say("mark taken-in-passing");
                self.out.say("before passing-over: clear taken-in-passing");
                self.out.say(format!("{facing} and no taken-in-passing"));
            } else {
                self.out.say(facing);
            }
        }
        Ok(())
    }

    pub(super) fn counting_checks(&mut self) -> Fallible<()> {
        if self.rules_checks("checkCounting", true) {
            self.out.note("A hand keeps this tally, because positions that differ only in a counter are repetitions.");
            self.out.say("let checks = king in hand");
            self.out.say("after tally: add 1 to checks if their check");
        }
        if self.punishes_perpetual_check() {
            self.out.say("counter checks-in-a-row each, unwritten");
            self.out.say("after checking: set checks-in-a-row to (if their check then checks-in-a-row + 1 else 0)");
            self.out.say("let checked-throughout = 2 * checks-in-a-row >= cycle");
        }
        Ok(())
    }

    pub(super) fn punishes_perpetual_check(&self) -> bool {
        self.rules_checks("perpetualCheckIllegal", true) && self.flag("checking") && self.flag("nFoldRule")
    }

    /// Refuses whatever would make a piece royal at one time and not at another.
    fn vet_royals(&self) -> Fallible<()> {
        let (variant, start) = (self.variant, &self.army.start);
        let refuse_pseudo_if = |is_refused, reason| variant.refuse_if(is_refused, "extinctionPseudoRoyal", reason);
        refuse_pseudo_if(
            self.flag("extinctionPseudoRoyal") && variant.is_any_piece("extinctionPieceTypes"),
            "every piece would be royal",
        )?;
        let royals = self.royals();
        for kind in &royals {
            let counts = Player::BOTH.map(|player| start.squares(player, kind.piece).len());
            variant.refuse_if(kind.is_held, "startFen", "a royal piece is in hand")?;
            variant.refuse_if(
                variant.text("flipEnclosedPieces") != "none",
                "flipEnclosedPieces",
                "a piece is royal",
            )?;
            if kind.piece.is("king") {
                variant.refuse_if(counts.iter().any(|&count| count > 1), "startFen", "a player has two kings")?;
                variant.refuse_if(
                    self.flag("blastOnCapture"),
                    "blastOnCapture",
                    "Fairy-Stockfish needs a commoner for the king",
                )?;
                variant.refuse_if(
                    kind.moves.has(Gait::Hop) || kind.moves.has(Gait::Lame),
                    "king",
                    "Fairy-Stockfish has no king that hops or is lame",
                )?;
                continue;
            }
            let has_cannon = self.army.defined_by("janggiCannon").is_some();
            refuse_pseudo_if(has_cannon, "Fairy-Stockfish misjudges a janggi cannon's attack on such a piece")?;
            let most = variant.number("extinctionPieceCount") + 1;
            refuse_pseudo_if(
                counts.iter().any(|&count| count > most),
                "a piece would be royal only once others are lost",
            )?;
            refuse_pseudo_if(
                self.flag("blastOnCapture") && (counts != [1, 1] || royals.len() > 1),
                "with blasts, each side needs one royal piece",
            )?;
            for (key, value) in
                [("checking", false), ("dropChecks", false), ("checkCounting", true), ("perpetualCheckIllegal", true)]
            {
                variant.refuse_if(self.rules_checks(key, value), key, "there are royal pieces besides the king")?;
            }
        }
        Ok(())
    }
}
