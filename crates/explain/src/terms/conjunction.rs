//! A set of squares as a list of things that must all be true of a square.

use super::idioms::group;
use crate::speaker::Speaker;
use boardwright_rules::analysis::Term;
use boardwright_rules::{Occupants, Path, Set, Squares};

/// Sets whose intersection is this one.
pub fn conjuncts(set: &Set, speaker: &Speaker) -> Vec<Set> {
    match set {
        _ if speaker.has_own_words(set) => vec![set.clone()],
        Set::And(a, b) => [conjuncts(a, speaker), conjuncts(b, speaker)].concat(),
        // Threats stay whole, so that they can be recognised.
        Set::Not(inner) if matches!(**inner, Set::Or(..)) && !is_union_of_reaches(inner) => denied(inner, speaker),
        other => vec![other.clone()],
    }
}

fn denied(set: &Set, speaker: &Speaker) -> Vec<Set> {
    match set {
        Set::Or(a, b) if !speaker.has_own_words(set) => [denied(a, speaker), denied(b, speaker)].concat(),
        _ => conjuncts(&set.clone().complement(), speaker),
    }
}

impl Speaker<'_> {
    /// Whether the set, or its complement, is told as it was written.
    pub fn has_own_words(&self, set: &Set) -> bool {
        self.gloss(Term::Set(set)).is_some()
            || match set {
                Set::Not(inner) => self.has_own_words(inner),
                Set::Reach(start, path) => {
                    self.written_route(path).is_some()
                        || **start == Set::EVERYWHERE && self.written_route(&path.reversed()).is_some()
                }
                _ => false,
            }
    }
}

/// Sets whose union is this one.
pub fn disjuncts(set: &Set) -> Vec<&Set> {
    match set {
        Set::Or(a, b) => [disjuncts(a), disjuncts(b)].concat(),
        other => vec![other],
    }
}

fn is_union_of_reaches(set: &Set) -> bool {
    disjuncts(set).into_iter().all(|part| match part {
        Set::If(_, inner, _) => matches!(**inner, Set::Reach(..)),
        Set::Reach(start, _) => **start != Set::EVERYWHERE,
        _ => false,
    })
}

/// The parts of a sequence, or any other path as the only part.
pub fn sequence_parts(path: &Path) -> &[Path] {
    if let Path::Sequence(parts) = path { parts } else { std::slice::from_ref(path) }
}

/// The squares that pass every test among the parts.
pub fn passing(parts: &[Path]) -> Set {
    parts.iter().fold(Set::EVERYWHERE, |all, part| if let Path::Test(set) = part { all.and(set.clone()) } else { all })
}

#[derive(Clone, PartialEq)]
pub struct Conjunction {
    pub holds: Occupants,
    pub region: Squares,
    pub rest: Vec<Set>,
}

impl Conjunction {
    pub fn of(set: &Set, speaker: &Speaker) -> Conjunction {
        let mut all = Conjunction { holds: speaker.occupants, region: speaker.rules.board.squares, rest: Vec::new() };
        all.add(set, speaker);
        all
    }

    fn add(&mut self, set: &Set, speaker: &Speaker) {
        for part in conjuncts(set, speaker) {
            match &part {
                Set::Holding(occupants) => self.holds = self.holds & *occupants,
                Set::Fixed(squares) => self.region = self.region & **squares,
                Set::Not(inner) if let Set::Fixed(squares) = &**inner => self.region = self.region - **squares,
                Set::Reach(start, path)
                    if let [route @ .., Path::Test(end)] = sequence_parts(path)
                        && !speaker.has_own_words(&part)
                        && speaker.victim_of(&part).is_none() =>
                {
                    self.add(&start.clone().reach(Path::sequence(route.to_vec())).and(end.clone()), speaker);
                }
                _ if self.rest.contains(&part) => {}
                _ => {
                    self.holds = self.holds & group(&part, speaker).map_or(Occupants::ALL, |(members, _)| members);
                    self.rest.push(part);
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.holds == Occupants::NONE || self.region.is_empty()
    }

    pub fn is_anywhere(&self, speaker: &Speaker) -> bool {
        self.region == speaker.rules.board.squares
    }
}
