//! Sets of squares as features use them: about one position alone, and in one standard form.

use crate::symmetry::Orientation;
use boardwright_rules::{Cond, Number, Occupants, Offset, Path, Piece, Player, Question, Rules, Set, Side};
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Builds a set again with other leaves and steps. A choice by a condition becomes either of its branches, and parts
/// whose order means nothing are sorted, so that equal sets mostly come out equal.
struct Rewriting<'a> {
    rules: &'a Rules,
    leaf: &'a dyn Fn(&Set) -> Set,
    step: &'a dyn Fn(Offset) -> Offset,
}

fn rank(term: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(term)
}

impl Rewriting<'_> {
    fn set(&self, set: &Set) -> Set {
        let rewritten = match set {
            Set::Not(inner) => self.set(inner).complement(),
            Set::And(a, b) | Set::Or(a, b) | Set::If(_, a, b) => {
                let mut parts = [self.set(a), self.set(b)];
                parts.sort_by_cached_key(rank);
                match parts {
                    [a, b] if a == b => a,
                    [a, b] if matches!(set, Set::And(..)) => a.and(b),
                    [a, b] => a.or(b),
                }
            }
            Set::Reach(start, path) => self.set(start).reach(self.path(path)),
            Set::Along(start, path) => Set::Along(self.set(start).into(), self.path(path).into()),
            Set::Answer(question) if matches!(&**question, Question::Compare { plus, .. } if !matches!(plus, Number::Fixed(_))) => {
                Set::EVERYWHERE
            }
            Set::Answer(question) => {
                let mut question = question.map(|set| self.set(set), |path| self.path(path));
                if let Question::Touches { regions, .. } = &mut question {
                    for region in regions.iter_mut() {
                        *region = if let Set::Fixed(squares) = (self.leaf)(&Set::fixed(*region)) {
                            *squares
                        } else {
                            *region
                        };
                    }
                    regions.sort_by_cached_key(rank);
                }
                if let Question::Buried { occupants, .. } = &mut question
                    && let Set::Holding(own) = (self.leaf)(&Set::Holding(*occupants))
                {
                    *occupants = own & self.rules.occupants();
                }
                question.into()
            }
            leaf => (self.leaf)(leaf),
        };
        match rewritten {
            Set::Holding(occupants) if !self.rules.occupants().meets(!occupants) => Set::EVERYWHERE,
            Set::Holding(occupants) => Set::Holding(occupants & self.rules.occupants()),
            Set::Fixed(squares) if (self.rules.board.squares - *squares).is_empty() => Set::EVERYWHERE,
            other => other,
        }
    }

    fn path(&self, path: &Path) -> Path {
        let parts = path.parts().iter().map(|part| self.path(part));
        match path {
            Path::Step(offset) => Path::Step((self.step)(*offset)),
            Path::Test(set) => Path::test(self.set(set)),
            Path::Sequence(_) => Path::sequence(parts),
            Path::Repeat(body) => self.path(body).repeat(),
            Path::Choice(_) => match Path::choice(parts) {
                Path::Choice(mut parts) => {
                    parts.sort_by_cached_key(rank);
                    parts.dedup();
                    Path::choice(parts)
                }
                only => only,
            },
        }
    }
}

/// The set with some of its leaves replaced.
pub fn substituted(rules: &Rules, set: &Set, replace: impl Fn(&Set) -> Option<Set>) -> Set {
    let leaf = |leaf: &Set| replace(leaf).unwrap_or_else(|| leaf.clone());
    Rewriting { rules, leaf: &leaf, step: &|offset| offset }.set(set)
}

/// The set in standard form. What it says of the step under way is taken to hold anywhere.
pub fn standard(rules: &Rules, set: &Set) -> Set {
    substituted(rules, set, |leaf| matches!(leaf, Set::Origin | Set::Target | Set::Passed).then_some(Set::EVERYWHERE))
}

/// The same set on a turned board.
pub fn turned(rules: &Rules, set: &Set, turn: Orientation) -> Set {
    let leaf = |leaf: &Set| match leaf {
        Set::Fixed(squares) => Set::fixed(squares.iter().filter_map(|at| turn.square(&rules.board, at)).collect()),
        Set::Walled(side) => Set::Walled(Side::crossed_by(turn.apply(side.offset())).unwrap_or(*side)),
        other => other.clone(),
    };
    Rewriting { rules, leaf: &leaf, step: &|offset| turn.apply(offset) }.set(set)
}

/// How the second player sees the board, if that view shows the same board.
pub fn second_view(rules: &Rules) -> Orientation {
    let view = Orientation::of_second_player(rules.board.view);
    let fits = rules.board.squares.iter().all(|square| view.square(&rules.board, square).is_some());
    if fits { view } else { Orientation::UPRIGHT }
}

/// What is to the second player as this set is to the first.
pub fn for_second(rules: &Rules, set: &Set) -> Set {
    let exchanged = substituted(rules, set, |leaf| {
        let Set::Holding(occupants) = leaf else { return None };
        let held = rules.pieces().map(Some).chain([None]).filter(|&occupant| occupants.contains(occupant));
        Some(Set::Holding(held.map(|occupant| occupant.map(Piece::flipped)).collect::<Occupants>()))
    });
    turned(rules, &exchanged, second_view(rules))
}

/// The path without the tests at its end: where a piece bears, whatever stands there.
pub fn without_last_tests(path: &Path) -> Path {
    match path {
        Path::Test(_) => Path::STAY,
        Path::Choice(parts) => Path::choice(parts.iter().map(without_last_tests)),
        Path::Sequence(parts) => {
            let Some(last) = parts.iter().rposition(Path::has_step) else { return Path::STAY };
            Path::sequence(parts[..last].iter().cloned().chain([without_last_tests(&parts[last])]))
        }
        Path::Step(_) | Path::Repeat(_) => path.clone(),
    }
}

/// The pieces of a player that stand as no move of theirs may leave them, such as a king in check.
pub fn in_check(rules: &Rules, player: Player) -> Set {
    fn subjects(cond: &Cond) -> Set {
        match cond {
            Cond::Any(set) => Set::clone(set),
            Cond::Or(a, b) => subjects(a).or(subjects(b)),
            Cond::And(a, b) => Set::If(cond.clone().into(), subjects(a).or(subjects(b)).into(), Set::NOTHING.into()),
            _ => Set::NOTHING,
        }
    }
    let bans = rules.turn(player).bans.iter().filter(|ban| ban.is_about_position());
    bans.fold(Set::NOTHING, |all, ban| all.or(subjects(&ban.when))).and(Set::Holding(Occupants::owned_by(Some(player))))
}
