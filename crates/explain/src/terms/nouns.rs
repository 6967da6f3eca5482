//! A set of squares as a noun: `an enemy pawn on rank 5 that is attacked`.

use super::Conjunction;
use super::conjunction::disjuncts;
use super::idioms::group;
use super::predicates::Verb;
use crate::clauses::clauses;
use crate::speaker::{Moment, Speaker};
use boardwright_report::words::{indefinite, list, plural};
use boardwright_rules::{Kind, Occupants, Path, Player, Set};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    One,
    Every,
    No,
    /// The plural, with no article.
    Many,
    /// The singular, with no article.
    Bare,
}

impl Speaker<'_> {
    /// Nouns for what a square can hold, which between them name exactly these occupants.
    pub fn heads(&self, occupants: Occupants) -> Vec<String> {
        let (held, pieces) = (occupants & self.occupants, self.occupants & !Occupants::EMPTY);
        let has = |group: Occupants| group.meets(self.occupants) && !(group & self.occupants).meets(!held);
        if held == self.occupants {
            return vec![self.cell().into()];
        }
        let kinds_in = |group: Occupants| -> Vec<Kind> {
            (0..self.rules.kinds.len()).filter(|&kind| Occupants::of_kind(kind).meets(group)).collect()
        };
        let any_of = |group| if let [only] = kinds_in(group)[..] { self.kind(only) } else { "piece".into() };
        let mut heads = Vec::from_iter(has(Occupants::EMPTY).then(|| format!("empty {}", self.cell())));
        if has(pieces) {
            heads.push(any_of(pieces));
            return heads;
        }
        let whole: Vec<Kind> = kinds_in(pieces).into_iter().filter(|&kind| has(Occupants::of_kind(kind))).collect();
        let named = whole.iter().fold(Occupants::NONE, |named, &kind| named | Occupants::of_kind(kind));
        heads.extend(whole.into_iter().map(|kind| self.kind(kind)));
        for (adjective, side) in [("friendly", self.mine()), ("enemy", self.theirs())] {
            let kinds = kinds_in(side & held & !named);
            match has(side) && !kinds.is_empty() {
                true => heads.push(format!("{adjective} {}", any_of(side))),
                false => heads.extend(kinds.into_iter().map(|kind| format!("{adjective} {}", self.kind(kind)))),
            }
        }
        heads
    }

    /// The name of a set that has at most one square.
    pub fn definite(&self, set: &Set) -> Option<String> {
        let the = |what: &str| Some(format!("the {} {what}", self.cell()));
        let has_steps = self.rules.turns.iter().any(|turn| turn.stages() > 1);
        match (set, self.moment) {
            (Set::Origin, Moment::Choosing | Moment::Placed) => the("where the last step ended"),
            (Set::Origin, Moment::Sown) => Some(format!("the chosen {}", self.cell())),
            (Set::Target, Moment::Sown) => the("last sown"),
            (Set::Target, Moment::After) if self.rules.declared_numbers().any(|number| self.rules.is_sown(number)) => {
                the("where the move ended")
            }
            (Set::Origin, Moment::Gone) => the("it left"),
            (Set::Origin, Moment::Before) => the("being left"),
            (Set::Origin, Moment::After) => the(if has_steps { "where the step began" } else { "just left" }),
            (Set::Target, Moment::Gone) => the("it landed on"),
            (Set::Target, Moment::Before) => the("being played to"),
            (Set::Target, Moment::After) => the("just played to"),
            (Set::Target, _) => Some(format!("the chosen {}", self.cell())),
            (Set::Fixed(squares), _) if squares.len() == 1 => Some(self.squares(**squares, "and")),
            (Set::Reach(start, path), _) if let (Path::Step(step), false) = (&**path, self.has_own_words(set)) => {
                the(&format!("{} {}", self.relation(&[*step])?, self.definite(start)?))
            }
            _ => None,
        }
    }

    /// The one square that a conjunction can hold, and what else must be true of it.
    pub fn single_out(&self, all: &Conjunction) -> Option<(String, Conjunction)> {
        let mut others = all.clone();
        if let Some((index, name)) = all.rest.iter().enumerate().find_map(|(i, part)| Some((i, self.definite(part)?))) {
            others.rest.remove(index);
            return Some((name, others));
        }
        others.region = self.rules.board.squares;
        (all.region.len() == 1 && !all.is_anywhere(self)).then(|| (self.squares(all.region, "and"), others))
    }

    pub fn noun(&self, set: &Set, quantity: Quantity) -> String {
        self.noun_of(&Conjunction::of(set, self), quantity)
    }

    pub fn noun_of(&self, all: &Conjunction, quantity: Quantity) -> String {
        let is_specific = matches!(quantity, Quantity::One | Quantity::Every);
        if let Some(name) = is_specific.then(|| self.proper_name(all, quantity)).flatten() {
            return name;
        }
        let verb = Verb { plural: quantity == Quantity::Many, negated: false };
        let (mut heads, mut rest) = (self.heads(all.holds), all.clone());
        let is_placed = !all.is_anywhere(self);
        if heads.len() == 1 || heads.len() > 1 && all.rest.is_empty() && (!is_placed || quantity != Quantity::One) {
            rest.holds = self.occupants;
        } else {
            heads = vec![self.cell().into()];
        }
        rest.region = self.rules.board.squares;
        let mut text = match quantity {
            Quantity::One => list(heads.iter().map(|head| indefinite(head)), "or"),
            Quantity::Every => format!("every {}", list(heads, "or")),
            Quantity::No => format!("no {}", list(heads, "or")),
            Quantity::Many => list(heads.iter().map(|head| plural(head)), "and"),
            Quantity::Bare => list(heads, "or"),
        };
        if is_placed {
            text += &format!(" {}", self.place(all.region));
        }
        match (self.own_group(all), self.predicates(&rest, verb)) {
            (Some(touching), _) => format!("{text} whose group {touching}"),
            (_, predicates) if predicates.is_empty() => text,
            (_, predicates) => format!("{text} that {}", clauses(predicates, "and")),
        }
    }

    /// `your king`, `a1 and h1`, `the square it left, if it is dark`.
    fn proper_name(&self, all: &Conjunction, quantity: Quantity) -> Option<String> {
        let (is_every, holds_anything) = (quantity == Quantity::Every, all.holds == self.occupants);
        let conjunction = if is_every { "and" } else { "or" };
        if let Some((name, others)) = self.single_out(all) {
            let predicates = self.predicates(&others, Verb::SINGULAR);
            return match predicates.is_empty() {
                true => Some(name),
                false => is_every.then(|| format!("{name} (if it {})", clauses(predicates, "and"))),
            };
        }
        match (&all.rest[..], all.is_anywhere(self)) {
            ([], true) => self.unique(all.holds),
            ([], false) if holds_anything && is_every && self.area(all.region).is_none() => {
                Some(self.squares(all.region, conjunction))
            }
            ([union], true) if holds_anything => {
                let names = disjuncts(union).into_iter().map(|part| self.definite(part));
                names.collect::<Option<Vec<_>>>().map(|names| list(names, conjunction))
            }
            _ => None,
        }
    }

    /// `is not next to an empty square`, if all that is asked of the squares is what their own group touches.
    fn own_group(&self, all: &Conjunction) -> Option<String> {
        let touching = |part: &Set| {
            let (inner, negated) = if let Set::Not(inner) = part { (&**inner, true) } else { (part, false) };
            let (_, seeds) = group(inner, self).filter(|(members, _)| *members & self.occupants == all.holds)?;
            Some(self.touches(seeds, Verb { plural: false, negated }))
        };
        let touching: Vec<String> = all.rest.iter().map(touching).collect::<Option<_>>()?;
        (!touching.is_empty() && self.heads(all.holds).len() == 1).then(|| clauses(touching, "and"))
    }

    /// `your` or `your opponent's`.
    pub fn whose(&self, player: Player) -> &'static str {
        if player == self.me { "your" } else { "your opponent's" }
    }
}
