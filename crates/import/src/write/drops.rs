//! Moves that no piece on the board makes: drops and passes.

use super::Writer;
use crate::Fallible;
use crate::army::Kind;
use crate::variant::coloured;
use boardwright_rules::{Player, Squares};

impl Writer<'_> {
    pub(super) fn drops(&mut self) -> Fallible<()> {
        let variant = self.variant;
        let is_never_dropped = |kind: &Kind| self.is_never_doubled(kind) && variant.number("dropNoDoubledCount") == 0;
        let held = self.kinds(|kind| kind.is_held && !is_never_dropped(kind));
        if held.is_empty() {
            return Ok(());
        }
        let is_compulsory = self.flag("mustDrop");
        variant.refuse_if(is_compulsory && !variant.types("mustDropType").is_empty(), "mustDropType", "")?;
        variant.refuse_if(
            is_compulsory && (self.flag("mustCapture") || self.flag("freeDrops")),
            "mustDrop",
            "captures are compulsory, or drops unlimited",
        )?;
        let bans_mate =
            self.rules_checks("shogiPawnDropMateIllegal", true) && self.army.defined_by("shogiPawn").is_some();
        variant.refuse_if(bans_mate, "shogiPawnDropMateIllegal", "")?;

        let enclosure = self.enclosure()?;
        let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
        for kind in held {
            let region = self.my(&kind.owners, |player| self.drop_region(kind, player));
            let mut parts = vec!["empty".to_owned()];
            parts.extend((region != "all").then_some(region).into_iter().chain(enclosure.clone()));
            if self.is_never_doubled(kind) {
                let is_simple = variant.number("dropNoDoubledCount") == 1 && !self.has_holes();
                variant.refuse_if(
                    !is_simple,
                    "dropNoDoubled",
                    "it takes a count of 0 or 1, on a board without walls",
                )?;
                parts.push(format!("not ((north+ | south+) from my {})", kind.name));
            }
            match groups.iter_mut().find(|(squares, _)| *squares == parts.join(" and ")) {
                Some((_, names)) => names.push(&kind.name),
                None => groups.push((parts.join(" and "), vec![&kind.name])),
            }
        }
        let priority = if is_compulsory { "compulsory " } else { "" };
        let source = if self.flag("freeDrops") { "" } else { " from hand" };
        let clock = if self.has_clock() { " then clear clock" } else { "" };
        let proviso = if self.rules_checks("dropChecks", false) { " provided not their check" } else { "" };
        let has_one_list = groups.iter().filter(|(_, names)| names.len() > 1).count() == 1;
        for (squares, names) in groups {
            let name = if names.len() > 1 && has_one_list { "piece" } else { names[0] };
            self.out.say(format!(
                "{priority}move drop-{name}: drop {}{source} on {squares}{clock}{proviso}",
                names.join(", ")
            ));
        }
        Ok(())
    }

    pub(super) fn drop_region(&self, kind: &Kind, player: Player) -> Squares {
        let mut region =
            (self.region("dropRegion", player) & self.mobility(kind, player)) - self.dead_ends(kind, player);
        if kind.piece.is("pawn") && !self.flag("promotionZonePawnDrops") {
            region = region - self.region("promotionRegion", player);
        }
        if kind.piece.is("pawn") && !self.flag("firstRankPawnDrops") {
            region = region - self.rank(player, 1);
        }
        region
    }

    fn is_never_doubled(&self, kind: &Kind) -> bool {
        self.variant.types("dropNoDoubled").contains(&kind.piece)
    }

    /// The squares that `enclosingDrop` leaves, if it is set.
    fn enclosure(&mut self) -> Fallible<Option<String>> {
        let squares = match self.variant.text("enclosingDrop") {
            "none" => return Ok(None),
            "reversi" if !self.has_holes() => "can(trap)",
            "ataxx" => "(adjacent from mine)",
            "snort" => "not beside(theirs)",
            "top" => "not above(empty)",
            "reversi" => return Err(self.variant.refusal("enclosingDrop", "the board has walls")),
            _ => return Err(self.variant.refusal("enclosingDrop", "")),
        };
        let opening = self.variant.region("enclosingDropStart");
        self.variant.refuse_if(
            !(opening - self.board.squares).is_empty(),
            "enclosingDropStart",
            "it is off the board",
        )?;
        let is_filled = opening.iter().all(|square| self.army.start.pieces.contains_key(&square));
        if opening.is_empty() || is_filled && self.army.kinds.iter().all(|kind| kind.moves.atoms.is_empty()) {
            return Ok(Some(squares.to_owned()));
        }
        self.out.say(format!("let opening = {}", self.fixed(opening)));
        Ok(Some(format!("(if opening on empty then opening else {squares})")))
    }

    /// The players who may pass, at will or when they have no other move.
    pub(super) fn passers(&self) -> Vec<Player> {
        let may_pass =
            |&player: &Player| ["pass", "passOnStalemate"].iter().any(|key| self.flag(&coloured(key, player)));
        Player::BOTH.into_iter().filter(may_pass).collect()
    }

    pub(super) fn passing(&mut self) -> Fallible<()> {
        let passers = self.passers();
        let Some(&passer) = passers.first() else { return Ok(()) };
        let is_forced = |player| self.flag(&coloured("passOnStalemate", player));
        let key = coloured(if is_forced(passer) { "passOnStalemate" } else { "pass" }, passer);
        let is_uneven = passers.iter().any(|&player| is_forced(player) != is_forced(passer));
        self.variant.refuse_if(is_uneven, &key, "the players pass in different ways")?;
        // The engine passes by moving a piece onto its own square.
        let listed = self.kinds(|kind| self.is_timed(kind));
        let may_be_pawn =
            listed.iter().any(|kind| kind.piece.is("king")) || !listed.is_empty() && !self.has_two_kings();
        self.variant.refuse_if(may_be_pawn, &key, "Fairy-Stockfish could count a pass as a pawn's move")?;
        let mut conditions = Vec::from_iter((passers.len() == 1).then(|| passer.to_string()));
        conditions.extend((!self.has_two_kings()).then(|| "any mine".to_owned()));
        let mut text = format!("{}move pass", if is_forced(passer) { "fallback " } else { "" });
        if !conditions.is_empty() {
            text += &format!(" if {}", conditions.join(" and "));
        }
        if passers.len() == 2 {
            self.out.note("Passes in a row.").say("counter passes");
            self.out.say("before playing-on: clear passes if any target");
            text += " then add 1 to passes";
        }
        self.out.say(text);
        Ok(())
    }
}
