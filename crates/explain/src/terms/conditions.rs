//! Conditions as clauses: `your king is attacked`.

use super::predicates::Verb;
use super::{Conjunction, Quantity};
use crate::clauses::{clauses, closed, is_open};
use crate::speaker::{Moment, Speaker};
use boardwright_report::words::{indefinite, list};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Cond, Occupants, Player, Set};

/// A condition with its negations moved inwards, as far as the clauses.
#[derive(PartialEq)]
enum Claim {
    Clause(String),
    /// All of them, or with `false` at least one.
    Joined(bool, Vec<Claim>),
}

impl Claim {
    fn joined(needs_all: bool, parts: impl IntoIterator<Item = Claim>) -> Claim {
        let flatten = |part| match part {
            Claim::Joined(same, inner) if same == needs_all => inner,
            other => vec![other],
        };
        let mut different = Vec::new();
        for part in parts.into_iter().flat_map(flatten) {
            if !different.contains(&part) {
                different.push(part);
            }
        }
        if different.len() == 1 { different.remove(0) } else { Claim::Joined(needs_all, different) }
    }

    fn text(self, is_inner: bool) -> String {
        let (needs_all, mut parts) = match self {
            Claim::Clause(text) => return text,
            Claim::Joined(needs_all, parts) => (needs_all, parts),
        };
        parts.sort_by_key(|part| matches!(part, Claim::Joined(false, _)));
        let mut texts: Vec<String> = parts.into_iter().map(|part| part.text(true)).collect();
        // Each clause has its own subject, so only a list of alternatives can swallow what follows it.
        let last = texts.pop();
        let fenced = |text: String| if text.starts_with("either ") { format!("({text})") } else { text };
        let texts: Vec<String> = texts.into_iter().map(fenced).chain(last).collect();
        let is_long = texts
            .iter()
            .any(|text| text.len() > 50 || is_open(text) || text.contains(" or ") || text.contains(" and "));
        let word = if needs_all { "and" } else { "or" };
        let text = if is_long { texts.join(&format!(", {word} ")) } else { list(texts, word) };
        match (is_inner, needs_all) {
            (false, _) => text,
            (true, true) => format!("({text})"),
            (true, false) => format!("either {text}"),
        }
    }
}

impl Speaker<'_> {
    pub fn condition(&self, cond: &Cond) -> String {
        self.claim(cond, false).text(false)
    }

    fn claim(&self, cond: &Cond, negated: bool) -> Claim {
        let has = if negated { "a" } else { "no" };
        Claim::Clause(match cond {
            _ if let Some(words) = self.gloss(Term::Cond(cond)).and_then(|gloss| self.written_cond(gloss, negated)) => {
                words
            }
            // A definition that is a denial loses its `not` when it is denied.
            Cond::Any(_)
                if let Some(words) = self
                    .gloss(Term::Cond(&cond.clone().negated()))
                    .filter(|gloss| self.defining != Some(&gloss.term))
                    .and_then(|gloss| self.written_cond(gloss, !negated)) =>
            {
                words
            }
            Cond::Not(inner) => return self.claim(inner, !negated),
            Cond::Or(a, b) if matches!((&**a, &**b), (Cond::Stuck(a), Cond::Stuck(b)) if a != b) => {
                format!("the player to move has {has} legal move")
            }
            Cond::And(a, b) | Cond::Or(a, b) => {
                let needs_all = matches!(cond, Cond::And(..)) != negated;
                return Claim::joined(needs_all, [a, b].map(|part| self.claim(part, negated)));
            }
            Cond::Any(set) => return self.existence(set, negated),
            Cond::Fixed(holds) => if *holds == negated { "the impossible happens" } else { "the board exists" }.into(),
            Cond::Stuck(player) => self.stuck(*player, negated),
            Cond::Less(a, b) => self.comparison(a, b, false, negated),
            Cond::Equal(a, b) => self.comparison(a, b, true, negated),
        })
    }

    fn stuck(&self, player: Player, negated: bool) -> String {
        let (who, whose) = (if player == self.me { "you have" } else { "your opponent has" }, self.whose(player));
        match (self.is_surely_next(player), negated) {
            (true, false) => format!("{who} no legal move"),
            (true, true) => format!("{who} a legal move"),
            (false, false) => format!("it is {whose} turn and {who} no legal move"),
            (false, true) => format!("(it is not {whose} turn, or {who} a legal move)"),
        }
    }

    /// That the set has a square, or has none.
    fn existence(&self, set: &Set, negated: bool) -> Claim {
        if matches!(set, Set::Or(..)) && !self.has_own_words(set) && self.victim_of(set).is_none() {
            return Claim::joined(
                negated,
                self.alternatives_of(set).into_iter().map(|part| self.existence(part, negated)),
            );
        }
        Claim::Clause(self.idiom(set, negated).unwrap_or_else(|| self.presence(&Conjunction::of(set, self), negated)))
    }

    pub fn presence(&self, all: &Conjunction, negated: bool) -> String {
        if all.is_empty() {
            return self.condition(&Cond::Fixed(negated));
        }
        let is_plain = all.is_anywhere(self);
        if self.moment == Moment::Before && all.rest == [Set::Origin] && is_plain && all.holds != self.occupants {
            let moving = Conjunction { holds: all.holds & self.mine(), rest: Vec::new(), ..*all };
            if !moving.is_empty() {
                let kinds = (0..self.rules.kinds.len()).filter(|&kind| moving.holds.meets(Occupants::of_kind(kind)));
                let kinds = list(kinds.map(|kind| indefinite(&self.kind(kind))), "or");
                return format!("you are {}moving {kinds}", if negated { "not " } else { "" });
            }
        }
        let unique = || Some((self.unique(all.holds)?, Conjunction { holds: self.occupants, ..all.clone() }));
        if let Some((subject, others)) = self.single_out(all).or_else(unique) {
            let verb = Verb { plural: false, negated };
            return match &self.predicates(&others, verb)[..] {
                [] => format!("{subject} {} on the board", verb.be()),
                several => format!("{subject} {}", clauses(several.to_vec(), if negated { "or" } else { "and" })),
            };
        }
        if let [threat] = &all.rest[..]
            && negated
            && self.victim_of(threat).is_some()
            && all.holds == self.occupants
            && self.area(all.region).is_none()
        {
            let anywhere = Conjunction { region: self.rules.board.squares, ..all.clone() };
            let safe = self.predicates(&anywhere, Verb { plural: true, negated }).concat();
            return format!("{} {safe}", self.squares(all.region, "and"));
        }
        let noun = self.noun_of(all, if negated { Quantity::No } else { Quantity::One });
        format!("there is {noun}{}", if is_plain && all.rest.is_empty() { " on the board" } else { "" })
    }

    /// `if …, then …`, or the deed alone.
    pub fn conditional(&self, cond: &Cond, deed: String) -> String {
        if *cond == Cond::ALWAYS { deed } else { format!("if {}, {deed}", closed_condition(self.condition(cond))) }
    }
}

/// A route's own commas would hide where the condition ends.
fn closed_condition(text: String) -> String {
    if text.contains(" going ") { closed(text) } else { text }
}
