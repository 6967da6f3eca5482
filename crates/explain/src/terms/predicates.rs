//! A set of squares as what is true of a square in it: `is empty`, `has the castling mark`.

use super::conjunction::{passing, sequence_parts};
use super::idioms::group;
use super::{Conjunction, Quantity};
use crate::clauses::{clauses, closed};
use crate::notions::in_words;
use crate::speaker::Speaker;
use boardwright_report::words::indefinite;
use boardwright_rules::analysis::Term;
use boardwright_rules::{Occupants, Path, Set, Side, Written};

#[derive(Clone, Copy)]
pub struct Verb {
    pub plural: bool,
    pub negated: bool,
}

impl Verb {
    pub const SINGULAR: Verb = Verb { plural: false, negated: false };

    pub fn opposite(self) -> Verb {
        Verb { negated: !self.negated, ..self }
    }

    pub fn be(self) -> &'static str {
        ["is", "are", "is not", "are not"][usize::from(self.plural) + 2 * usize::from(self.negated)]
    }

    /// A verb in this number and sense, given its plural and its singular.
    pub fn of(self, plural: &str, singular: &str) -> String {
        match (self.negated, self.plural) {
            (false, true) => plural.into(),
            (false, false) => singular.into(),
            (true, true) => format!("do not {plural}"),
            (true, false) => format!("does not {plural}"),
        }
    }
}

impl Speaker<'_> {
    /// One for each thing that a conjunction asks. A negated verb negates each of them.
    pub fn predicates(&self, all: &Conjunction, verb: Verb) -> Vec<String> {
        let mut predicates = Vec::new();
        predicates.extend((all.holds != self.occupants).then(|| self.holding(all.holds, verb)));
        predicates.extend((!all.is_anywhere(self)).then(|| format!("{} {}", verb.be(), self.place(all.region))));
        let walls = Side::ALL.map(Set::Walled);
        let is_enclosed = walls.iter().all(|wall| all.rest.contains(wall));
        if is_enclosed {
            predicates.push(format!("{} {} on all four edges", verb.of("have", "has"), indefinite(self.marker())));
        }
        let others = all.rest.iter().filter(|part| !is_enclosed || !walls.contains(part));
        predicates.extend(others.map(|part| self.predicate(part, verb)));
        predicates.dedup();
        predicates
    }

    fn holding(&self, occupants: Occupants, verb: Verb) -> String {
        let others = self.occupants & !occupants;
        match (occupants & self.occupants, others) {
            (Occupants::EMPTY, _) => format!("{} empty", verb.be()),
            (_, Occupants::EMPTY) => format!("{} occupied", verb.be()),
            (Occupants::NONE, _) => format!("{} off the board", verb.be()),
            (held, _) if held.contains(None) => self.holding(others, verb.opposite()),
            (held, _) => format!("{} {}", verb.of("hold", "holds"), self.noun(&Set::Holding(held), Quantity::One)),
        }
    }

    /// Sets whose union is this one, down to those that have words of their own.
    pub fn alternatives_of<'s>(&self, set: &'s Set) -> Vec<&'s Set> {
        match set {
            Set::Or(a, b) if !self.has_own_words(set) => [self.alternatives_of(a), self.alternatives_of(b)].concat(),
            other => vec![other],
        }
    }

    /// Alternatives, or with a negated verb the denial of each.
    fn any_of(&self, mut predicates: Vec<String>, is_conjunction: bool) -> String {
        predicates.dedup();
        match (predicates.len(), is_conjunction) {
            (1, _) => predicates.concat(),
            (_, true) => format!("({})", clauses(predicates, "and")),
            (_, false) => format!("either {}", clauses(predicates, "or")),
        }
    }

    pub fn predicate(&self, set: &Set, verb: Verb) -> String {
        let (be, have) = (verb.be(), verb.of("have", "has"));
        if let Some(words) = self.gloss(Term::Set(set)).and_then(|gloss| self.written_set(gloss, verb)) {
            return words;
        }
        if let Set::Reach(start, path) = set
            && let Some(words) = self.on_written_route(start, path, verb)
        {
            return words;
        }
        if let Some(name) = self.definite(set) {
            return format!("{be} {name}");
        }
        if let Some(victim) = self.victim_of(set) {
            return format!("{be} attacked{}", if victim == self.me { "" } else { " by you" });
        }
        match set {
            &Written::ITEM => {
                format!("{} to that {}", verb.of("belong", "belongs"), in_words(self.item.unwrap_or("item")))
            }
            Set::Answer(question) => self.answered(question, verb),
            Set::Marked(mark) => format!("{have} the {} mark", self.rules.marks[*mark].name),
            Set::Walled(side) => format!("{have} {} on its {}", indefinite(self.marker()), self.edge(*side)),
            Set::Passed | Set::Origin | Set::Target => {
                format!("{} passed over", be.replace("is", "was").replace("are", "were"))
            }
            Set::Not(inner) => self.predicate(inner, verb.opposite()),
            Set::Or(..) => self.any_of(
                self.alternatives_of(set).iter().map(|part| self.predicate(part, verb)).collect(),
                verb.negated,
            ),
            Set::Holding(_) | Set::Fixed(_) | Set::And(..) => {
                match self.predicates(&Conjunction::of(set, self), verb) {
                    none if none.is_empty() => format!("{be} on the board"),
                    predicates => self.any_of(predicates, !verb.negated),
                }
            }
            Set::If(cond, yes, no) => {
                let (yes, no) = (self.predicate(yes, verb), self.predicate(no, verb));
                format!("(if {}, {}; otherwise {no})", closed(self.condition(cond)), closed(yes))
            }
            Set::Reach(start, path) => match group(set, self) {
                Some((members, seeds)) => {
                    let members = self.noun(&Set::Holding(members), Quantity::Many);
                    format!("{be} in a group of {members} that {}", self.touches(seeds, Verb::SINGULAR))
                }
                None => self.reached(start, path, verb),
            },
            Set::Along(start, path) => self.flanked(start, path, verb).unwrap_or_else(|| {
                let from = closed(self.noun(start, Quantity::One));
                format!("{be} passed over on a complete route from {from} by going {}", self.route(path, true))
            }),
        }
    }

    fn reached(&self, start: &Set, path: &Path, verb: Verb) -> String {
        let parts = sequence_parts(path);
        let (tests, route) = parts.split_at(parts.iter().take_while(|part| matches!(part, Path::Test(_))).count());
        // A wall is tested on the square that a step leaves, but reads best as part of the step.
        let (start, path) = match self.rules.marker.is_some() && *start != Set::EVERYWHERE {
            true => (start.clone(), path.clone()),
            false => (start.clone().and(passing(tests)), Path::sequence(route.to_vec())),
        };
        let can = if verb.negated { "cannot" } else { "can" };
        if start == Set::EVERYWHERE {
            return format!("{can} be left by going {}", self.route(&path.reversed(), false));
        }
        let from = self.noun(&start, Quantity::One);
        match (self.single_steps(&path).and_then(|steps| self.relation(&steps)), self.flank(&path)) {
            (Some(relation), _) => format!("{} {relation} {from}", verb.be()),
            (_, Some((between, lines))) => format!(
                "{} an unbroken line of one or more {between}, {lines}, between itself and {from}",
                verb.of("have", "has")
            ),
            _ => format!("{can} be reached from {} by going {}", closed(from), self.route(&path, false)),
        }
    }

    /// What a group does that has a square in the set.
    pub fn touches(&self, seeds: &Set, verb: Verb) -> String {
        match seeds {
            Set::Reach(beside, path) if self.is_neighbouring(path) => {
                format!("{} {}", verb.of("touch", "touches"), self.noun(beside, Quantity::One))
            }
            _ => format!("{} {}", verb.of("include", "includes"), self.noun(seeds, Quantity::One)),
        }
    }
}
