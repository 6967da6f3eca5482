//! The endings, in the order in which Fairy-Stockfish tries them. What a player could claim ends the game at once.

use super::{Writer, by_player, either};
use crate::Fallible;
use crate::army::Kind;
use crate::variant::coloured;
use boardwright_rules::{Player, Squares};

/// An ending that the mover brings about: its keyword, name and condition.
type Goal = (&'static str, &'static str, String);

/// A path so many times over, to follow another.
fn times(count: usize, path: &str) -> String {
    match count {
        0 => String::new(),
        1 => format!(" {path}"),
        _ => format!(" ({path})^{count}"),
    }
}

/// The keyword for one of the format's results.
fn verb(result: &str) -> &'static str {
    match result {
        "win" => "win",
        "loss" => "lose",
        _ => "draw",
    }
}

fn opposite(verb: &'static str) -> &'static str {
    match verb {
        "win" => "lose",
        "lose" => "win",
        other => other,
    }
}

impl Writer<'_> {
    pub(super) fn endings(&mut self) -> Fallible<()> {
        let score = match self.variant.text("materialCounting") {
            "none" => None,
            "unweighted" => Some("count(mine)"),
            "whitedrawodds" => Some("if first then 1 else 0"),
            "blackdrawodds" => Some("if second then 1 else 0"),
            _ => return Err(self.variant.refusal("materialCounting", "")),
        };
        let extinction = self.extinction()?.map(|condition| (self.result("extinctionValue"), condition));
        let goals = [self.flag_goal()?, self.check_goal(), self.connections()?].concat();
        // Otherwise the mover's goal would be tried before the opponent's extinction.
        let clashes = |result| result != "draw" && extinction.as_ref().is_some_and(|(extinct, _)| *extinct == result);
        if let Some((result, condition)) = &extinction {
            if goals.iter().any(|(result, ..)| clashes(*result)) {
                self.out.say(format!("let extinct = {condition}"));
                self.out.say(format!("{result} extinction when extinct"));
            } else {
                self.out.say(format!("{result} extinction when {condition}"));
            }
        }
        for (result, name, condition) in goals {
            let unless = if clashes(result) { " and not their extinct" } else { "" };
            self.out.say(format!("{result} {name} when {condition}{unless}"));
        }
        if self.passers().len() == 2 {
            self.adjudicate("draw", "both-pass", "passes >= 2");
        }
        if self.flag("adjudicateFullBoard") {
            self.adjudicate("draw", "board-full", "no empty");
        }
        self.no_moves();
        // The clock comes first, which matters only where a repetition is no draw.
        let is_drawn = self.result("nFoldValue") == "draw" && !self.punishes_perpetual_check();
        if is_drawn {
            self.repetition();
        }
        match self.variant.number("nMoveRule") {
            _ if !self.has_clock() => {}
            moves => self.adjudicate(
                "draw",
                if moves == 50 { "fifty-moves" } else { "no-progress" },
                &format!("clock >= {}", 2 * moves),
            ),
        }
        if !is_drawn {
            self.repetition();
        }
        score.into_iter().for_each(|score| self.out.say(format!("score {score}")));
        Ok(())
    }

    fn result(&self, key: &str) -> &'static str {
        verb(self.variant.text(key))
    }

    /// An ending whose draw is settled by `materialCounting`, if that is set.
    fn adjudicate(&mut self, result: &str, name: &str, condition: &str) {
        let result = if result == "draw" && self.variant.text("materialCounting") != "none" { "end" } else { result };
        self.out.say(format!("{result} {name} when {condition}"));
    }

    fn no_moves(&mut self) {
        if !self.royals().is_empty() && !self.rules_checks("checking", false) {
            self.out.say(format!("{} checkmate when no moves and check", self.result("checkmateValue")));
        }
        let result = self.result("stalemateValue");
        if !self.flag("stalematePieceCount") || result == "draw" {
            self.adjudicate(result, "stalemate", "no moves");
        } else if result == "lose" && self.variant.text("materialCounting") == "unweighted" {
            self.adjudicate("draw", "stalemate", "no moves");
        } else {
            self.adjudicate(result, "stalemate-with-fewer", "no moves and count(mine) < count(theirs)");
            self.adjudicate(opposite(result), "stalemate-with-more", "no moves and count(mine) > count(theirs)");
            self.adjudicate("draw", "stalemate", "no moves");
        }
    }

    fn repetition(&mut self) {
        let can_repeat = !self.only_advances() || self.flag("capturesToHand");
        if !self.flag("nFoldRule") || !can_repeat {
            return;
        }
        let mut repeated = format!("repetitions >= {}", self.variant.number("nFoldRule").max(2) - 1);
        let result = self.result("nFoldValue");
        if self.punishes_perpetual_check() {
            if result != "draw" {
                self.adjudicate(
                    "draw",
                    "mutual-checks",
                    &format!("{repeated} and checked-throughout and their checked-throughout"),
                );
            }
            self.out.say(format!(
                "lose perpetual-check when {repeated} and checked-throughout and not their checked-throughout"
            ));
            if result != "draw" {
                repeated += " and not (checked-throughout or their checked-throughout)";
            }
        }
        if result == "draw" {
            self.adjudicate(result, "repetition", &repeated);
        } else if self.flag("nFoldValueAbsolute") {
            self.adjudicate(result, "repetition", &format!("first and {repeated}"));
        } else {
            self.out.note("This is the result for the player who has just moved.");
            self.adjudicate(opposite(result), "repetition", &repeated);
        }
    }

    /// When a player has too few pieces. A royal piece can be lost only to a blast.
    fn extinction(&mut self) -> Fallible<Option<String>> {
        let variant = self.variant;
        if variant.text("extinctionValue") == "none"
            || self.flag("extinctionPseudoRoyal") && !self.flag("blastOnCapture")
        {
            return Ok(None);
        }
        variant.refuse_if(self.flag("extinctionClaim"), "extinctionClaim", "")?;
        variant.refuse_if(self.flag("freeDrops"), "extinctionValue", "drops need no hand")?;
        let (most, least) = (variant.number("extinctionPieceCount"), variant.number("extinctionOpponentPieceCount"));
        let listed = variant.types("extinctionPieceTypes");
        variant.refuse_if(
            self.army.among(&listed).len() < listed.len(),
            "extinctionPieceTypes",
            "one of them is never in play",
        )?;
        let mut groups: Vec<(String, Vec<&Kind>)> =
            self.army.among(&listed).into_iter().map(|kind| (format!("my {}", kind.name), vec![kind])).collect();
        groups.extend(variant.is_any_piece("extinctionPieceTypes").then(|| ("mine".to_owned(), self.kinds(|_| true))));

        let mut conditions = Vec::new();
        for (squares, kinds) in groups {
            let start = &self.army.start;
            let count = |player| -> usize {
                kinds
                    .iter()
                    .map(|kind| start.squares(player, kind.piece).len() + start.in_hand(player, kind.piece))
                    .sum()
            };
            let is_over =
                Player::BOTH.into_iter().any(|player| count(player) <= most && count(player.opponent()) >= least);
            variant.refuse_if(is_over, "extinctionPieceTypes", "the game would be over at the start")?;
            let hands: Vec<_> =
                kinds.iter().filter(|kind| kind.is_held).map(|kind| format!(" + {} in hand", kind.name)).collect();
            let total = format!("count({squares}){}", hands.concat());
            let few =
                if most == 0 && hands.is_empty() { format!("no {squares}") } else { format!("{total} <= {most}") };
            conditions.push(if least == 0 { few } else { format!("{few} and their ({total}) >= {least}") });
        }
        Ok((!conditions.is_empty()).then(|| conditions.join(" or ")))
    }

    fn flag_goal(&mut self) -> Fallible<Vec<Goal>> {
        let listed = |player| self.variant.types(&coloured("flagPiece", player));
        let bearer = |player| self.army.among(&listed(player)).into_iter().find(|kind| kind.owners.contains(&player));
        let region = |player| {
            if listed(player).is_empty() || bearer(player).is_some() {
                self.region("flagRegion", player)
            } else {
                Squares::NONE
            }
        };
        let players: Vec<_> = Player::BOTH.into_iter().filter(|&player| !region(player).is_empty()).collect();
        let Some(&player) = players.first() else { return Ok(Vec::new()) };
        let needed = self.variant.number("flagPieceCount").max(1);
        let has_arrived = |&player: &Player| {
            let bears = |&(owner, piece): &(Player, _)| {
                owner == player && (listed(player).is_empty() || listed(player).contains(&piece))
            };
            region(player).iter().filter(|square| self.army.start.pieces.get(square).is_some_and(bears)).count()
                >= needed
        };
        self.variant.refuse_if(
            players.iter().any(has_arrived),
            &coloured("flagRegion", player),
            "the game would be over at the start",
        )?;
        let pieces =
            by_player(&players, |player| bearer(player).map_or("mine".to_owned(), |kind| format!("my {}", kind.name)));
        let (goal, only) =
            (self.my(&players, region), if players.len() == 1 { format!("{player} and ") } else { String::new() });
        if !self.flag("flagPieceSafe") {
            let reached = if needed == 1 {
                format!("{pieces} on {goal}")
            } else {
                format!("count({pieces} and {goal}) >= {needed}")
            };
            return Ok(vec![("win", "flag", only + &reached)]);
        }
        let has_other_goals = ["blastOnCapture", "checkCounting", "connectN", "connectNxN", "collinearN"]
            .iter()
            .any(|key| self.flag(key));
        let is_decided_first = self.result("extinctionValue") == "win";
        self.variant.refuse_if(
            needed != self.variant.number("flagPieceCount") || needed > 1 || has_other_goals || is_decided_first,
            "flagPieceSafe",
            "it takes one piece, and no other goal",
        )?;
        self.out.say(format!("let arrived = {pieces} and {goal}"));
        self.out.say(format!("let holds-flag = {only}(count(arrived) > 1 or any (arrived and not attacked))"));
        Ok(vec![
            ("draw", "both-flags", "holds-flag and their holds-flag".to_owned()),
            ("win", "flag", "holds-flag".to_owned()),
        ])
    }

    fn check_goal(&self) -> Vec<Goal> {
        let needed = by_player(&Player::BOTH, |player| self.army.start.checks[player.index()].to_string());
        Vec::from_iter(
            self.rules_checks("checkCounting", true).then(|| ("win", "last-check", format!("checks >= {needed}"))),
        )
    }

    fn connections(&mut self) -> Fallible<Vec<Goal>> {
        let variant = self.variant;
        let listed = self.army.among(&variant.types("connectPieceTypes"));
        let own = if variant.is_any_piece("connectPieceTypes") {
            "mine".to_owned()
        } else {
            format!("my {}", either(&listed))
        };
        let axes = [
            ("connectHorizontal", "east"),
            ("connectVertical", "north"),
            ("connectDiagonal", "north-east | north-west"),
        ];
        let ways: Vec<_> = axes.into_iter().filter(|(key, _)| self.flag(key)).map(|(_, way)| way).collect();
        let (way, result) = (format!("({})", ways.join(" | ")), self.result("connectValue"));
        let mut goals = Vec::new();
        for (key, name) in [("connectN", "line-made"), ("connectNxN", "square-made"), ("collinearN", "lined-up")] {
            let length = variant.number(key);
            let (more, rest) = (length.saturating_sub(1), length.saturating_sub(2));
            let condition = match key {
                _ if length == 0 => continue,
                "connectN" if ways.len() == axes.len() => format!("in-a-row({length}, {own})"),
                "connectN" => format!("any ({way} [{own}]{} from {own})", times(rest, &format!("again [{own}]"))),
                "connectNxN" => {
                    self.out.say(format!("let rows = can([{own}]{})", times(more, &format!("east [{own}]"))));
                    format!("any can([rows]{})", times(more, "north [rows]"))
                }
                _ => format!("any ({way} again* [{own}]{} from {own})", times(rest, &format!("again+ [{own}]"))),
            };
            let is_empty = ways.is_empty() || own == "my ()" || !(2..=crate::keys::MAX_FILES).contains(&length);
            variant.refuse_if(is_empty, key, "it takes from 2 to 12 pieces, and a direction")?;
            variant.refuse_if(key == "collinearN" && self.has_holes(), key, "the board has walls")?;
            goals.push((result, name, condition));
        }
        Ok(goals)
    }
}
