//! What the player should work on first.

use super::cases::{Outcome, games_of};
use super::lessons::CATCH_ALL;
use super::{Pattern, Review};
use crate::stats::Measurement;
use crate::worth::has_check;
use boardwright_report::words::{counted, times};
use serde::Serialize;

const WEAKNESSES: usize = 3;
/// In standard errors.
const CLEAR: f64 = 2.0;
/// Two sides are compared only on a tactic that came up in so many games: the fewest in which luck seldom gives one all.
const COMPARED_GAMES: usize = 6;
/// From fewer games than this, no rate is given for a hundred.
pub const RATE_GAMES: usize = 20;

/// For each tactic that a review usually looks for: its plural, and the habits that find it and that avoid it.
const HABITS: [(&str, &str, [&str; 2]); 11] = [
    (
        "win-at-once",
        "wins in one move",
        [
            "Before anything else, look at each forcing move you have: one of them may end the game.",
            "Before you move, ask whether any reply would end the game at once.",
        ],
    ),
    (
        "forced-win",
        "forced wins",
        [
            "When their position is loose, follow each forcing move to its end before you settle for a quiet one.",
            "Before you move, follow each forcing reply for a few moves, and see that you have a way out.",
        ],
    ),
    (
        "hanging-piece",
        "hanging pieces",
        [
            "After every move of your opponent's, ask what it left undefended.",
            "Before you let go of a piece, check that its new square is safe, and what it has stopped defending.",
        ],
    ),
    (
        "winning-capture",
        "captures by a cheaper piece",
        [
            "Go through all your captures first, starting with their most valuable piece.",
            "Before you move, check whether a cheaper piece attacks any of your valuable ones, or the square you are going to.",
        ],
    ),
    (
        "fork",
        "forks",
        [
            "When two of their pieces are loose or valuable, look for one square that attacks both. Try checks first.",
            "Keep your pieces defended, and before you move, look at each check and double attack they would have.",
        ],
    ),
    (
        "skewer",
        "skewers",
        [
            "When two of their pieces share a line, see whether you can attack the front one along it.",
            "Keep your most valuable pieces off a line with another of yours behind them.",
        ],
    ),
    (
        "discovered-attack",
        "discovered attacks",
        [
            "When one of your pieces masks another, look for the most forcing way to move it.",
            "When an enemy piece aims at yours through one of its own, step off that line.",
        ],
    ),
    (
        "outnumbered-piece",
        "outnumbered pieces",
        [
            "Wherever you can capture, count your attackers against their defenders.",
            "Wherever they can capture, count their attackers against your defenders, as they will stand after your move.",
        ],
    ),
    (
        "removal-of-a-defender",
        "removals of a defender",
        [
            "When a piece that you attack has one defender, see whether you can take that first.",
            "When an attacked piece of yours has one defender, check that the defender cannot be taken.",
        ],
    ),
    (
        "pin",
        "pins",
        [
            "When two of their pieces share a line, see whether you can fix the front one there.",
            "Before you put two valuable pieces on one line, see which enemy piece could get onto it.",
        ],
    ),
    (
        "combination",
        "combinations",
        [
            "Follow each capture and threat you have two moves further, and count the attackers and the defenders.",
            "Before you move, play through their captures and threats to the end, and count what each side has left.",
        ],
    ),
];

#[derive(Serialize)]
pub struct Advice {
    pub headline: String,
    pub habit: String,
    pub evidence: String,
    /// A file of puzzles, and how many positions it holds.
    pub puzzles: Option<(String, String)>,
    pub is_praise: bool,
}

impl Pattern {
    fn can_be_compared(&self, outcome: Outcome) -> bool {
        match outcome {
            Outcome::Allowed => self.games[0] >= COMPARED_GAMES,
            _ => self.games[1] >= COMPARED_GAMES && self.player.finds.and(self.opponents.finds).is_some(),
        }
    }

    /// In standard errors, how much better than the opponents the player is at finding it, or at avoiding it.
    pub(super) fn z_score(&self, outcome: Outcome) -> f64 {
        let z_score = |a: Option<Measurement>, b: Option<Measurement>| a.zip(b).map_or(0.0, |(a, b)| a.z_score_over(b));
        match outcome {
            _ if !self.can_be_compared(outcome) => 0.0,
            Outcome::Allowed => z_score(self.opponents.allows_a_game, self.player.allows_a_game),
            Outcome::Missed | Outcome::Found => z_score(self.player.finds, self.opponents.finds),
        }
    }

    /// 1 or −1 where the player is clearly better or worse, and otherwise 0.
    pub(super) fn standing(&self, outcome: Outcome) -> i32 {
        i32::from(self.z_score(outcome) >= CLEAR) - i32::from(self.z_score(outcome) <= -CLEAR)
    }
}

impl Review {
    fn plural(&self, tactic: usize) -> String {
        let name = &self.patterns[tactic].name;
        match HABITS.iter().find(|known| known.0 == name) {
            Some(known) if has_check(self.game().rules()) => known.1.replace("wins", "mates"),
            Some(known) => known.1.to_owned(),
            None => format!("“{name}”"),
        }
    }

    /// What happened in a single game may have been an accident.
    fn recurs(&self, tactic: usize, outcome: Outcome) -> bool {
        games_of(self.cases_of(tactic, outcome)) > 1
    }

    pub(super) fn topics(&self) -> impl Iterator<Item = (usize, Outcome)> {
        (0..self.patterns.len()).flat_map(|tactic| [(tactic, Outcome::Allowed), (tactic, Outcome::Missed)])
    }

    /// The mistakes that cost most in all, with that cost in points. Those that recur come first, and of
    /// those the ones with a name, since a habit can be formed against them.
    pub(super) fn weaknesses(&self) -> Vec<(usize, Outcome, f64)> {
        let cost = |(tactic, outcome)| {
            (tactic, outcome, self.cases_of(tactic, outcome).map(|case| case.stakes()).sum::<f64>())
        };
        let occurs = |&(tactic, outcome): &_| self.cases_of(tactic, outcome).next().is_some();
        let mut costs: Vec<_> = self.topics().filter(occurs).map(cost).collect();
        let rank = |&(tactic, outcome, _): &_| (!self.recurs(tactic, outcome), self.patterns[tactic].name == CATCH_ALL);
        costs.sort_by(|a, b| rank(a).cmp(&rank(b)).then(b.2.total_cmp(&a.2)));
        costs.truncate(WEAKNESSES);
        costs
    }

    /// The costliest mistakes, and then the clearest strength if there is one.
    pub fn advice(&self) -> Vec<Advice> {
        let weaknesses = self.weaknesses();
        let mut advice: Vec<_> =
            weaknesses.iter().map(|&(tactic, outcome, cost)| self.warning(tactic, outcome, cost)).collect();
        let z_score = |&(tactic, outcome): &(usize, Outcome)| self.patterns[tactic].z_score(outcome);
        let others = self.topics().filter(|&topic| weaknesses.iter().all(|weakness| (weakness.0, weakness.1) != topic));
        // It is the best of many comparisons, so it must be clearer than one alone.
        let strength =
            others.max_by(|a, b| z_score(a).total_cmp(&z_score(b))).filter(|topic| z_score(topic) >= CLEAR + 1.0);
        advice.extend(strength.map(|(tactic, outcome)| {
            let skill = if outcome == Outcome::Allowed { "avoid" } else { "spot" };
            let headline = format!("You {skill} {} better than your opponents do.", self.plural(tactic));
            Advice {
                headline,
                habit: String::new(),
                evidence: self.evidence(tactic, outcome),
                puzzles: None,
                is_praise: true,
            }
        }));
        advice
    }

    fn warning(&self, tactic: usize, outcome: Outcome, cost: f64) -> Advice {
        let (pattern, is_fall) = (&self.patterns[tactic], outcome == Outcome::Allowed);
        let habits = HABITS.iter().find(|known| known.0 == pattern.name).map(|known| known.2);
        let headline = match (is_fall, pattern.name.as_str()) {
            (true, "hanging-piece") => "Stop leaving pieces hanging.".to_owned(),
            (true, "outnumbered-piece") => "Stop leaving pieces outnumbered.".to_owned(),
            (true, _) => format!("Stop allowing {}.", self.plural(tactic)),
            (false, _) => format!("Look for {}.", self.plural(tactic)),
        };
        let weight = match 100.0 * cost / self.games.len() as f64 {
            _ if !self.recurs(tactic, outcome) => " One game is too little to show a habit.".to_owned(),
            points if self.games.len() < RATE_GAMES || points < 0.05 => String::new(),
            points => format!(" That costs you about {points:.1} points in 100 games."),
        };
        Advice {
            headline,
            habit: habits.map_or(&pattern.sentence[..], |habits| habits[usize::from(is_fall)]).to_owned(),
            evidence: self.evidence(tactic, outcome) + &weight,
            puzzles: Some((
                self.puzzle_file(tactic, outcome),
                counted(self.puzzles_of(tactic, outcome).count(), "position"),
            )),
            is_praise: false,
        }
    }

    fn evidence(&self, tactic: usize, outcome: Outcome) -> String {
        let pattern @ Pattern { player, opponents, .. } = &self.patterns[tactic];
        let chances = counted(player.found + player.missed, "chance");
        let punished = match player.allowed - player.fell_for {
            0 => String::new(),
            _ if player.fell_for == 0 => " It went unpunished.".into(),
            _ => format!(" It was punished {}.", times(player.fell_for)),
        };
        if !pattern.can_be_compared(outcome) {
            return match outcome {
                Outcome::Allowed => format!("You did it {}.{punished}", times(player.allowed)),
                _ if player.found + player.missed == 1 => "You missed your one chance.".into(),
                _ => format!("You missed {} of {chances}.", player.missed),
            };
        }
        // With few cases even 15 against 6 may be luck, which is not to say that they are alike.
        let verdict = ["more", "not clearly more or less", "less"][(pattern.standing(outcome) + 1) as usize];
        if outcome == Outcome::Allowed {
            let [own, theirs] = [player, opponents].map(|side| times(side.allowed));
            return format!("You did it {own}, {verdict} often than your opponents ({theirs}).{punished}");
        }
        let theirs = format!("{} of {}", opponents.missed, opponents.found + opponents.missed);
        format!("You missed {} of {chances}, {verdict} often than your opponents did ({theirs}).", player.missed)
    }
}
