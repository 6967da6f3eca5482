//! What one player's move cannot change, so that the sheet need not warn of losing by the opponent's line of three.

use crate::speaker::Speaker;
use boardwright_rules::analysis::{landing_occupants, possible_occupants};
use boardwright_rules::{Action, Cond, Effect, Number, Occupants, Path, Piece, Question, Set};

/// An over-estimate of what a move can do to the squares.
pub struct Changes {
    /// What can be replaced by what.
    replacements: Vec<(Occupants, Occupants)>,
    /// The same, but for a piece that only goes from one square to another.
    exchanges: Vec<(Occupants, Occupants)>,
}

impl Changes {
    pub fn of(speaker: &Speaker) -> Changes {
        let (turn, mut exchanges, mut journeys) = (speaker.rules.turn(speaker.me), Vec::new(), Vec::new());
        for rule in &turn.moves {
            match &rule.action {
                Action::Go { kind, path, promotion } => {
                    let [old, new] = [*kind, promotion.map_or(*kind, |promotion| promotion.kind)]
                        .map(|kind| Occupants::from(Piece::owned(kind, speaker.me)));
                    exchanges.extend([(old, new), (landing_occupants(path), Occupants::EMPTY)]);
                    journeys.extend([(old, Occupants::EMPTY), (landing_occupants(path), new)]);
                }
                Action::Drop { piece, squares, .. } => exchanges.push((possible_occupants(squares), (*piece).into())),
                Action::Swap => exchanges.push((Occupants::ALL, Occupants::ALL)),
                Action::Send { .. } | Action::Pick { .. } | Action::Build { .. } | Action::Pass => {}
            }
        }
        exchanges.extend(turn.effects().filter_map(|effect| match effect {
            Effect::Put(occupant, set) => Some((possible_occupants(set), Occupants::one(*occupant))),
            Effect::Flip(set) => Some((possible_occupants(set), !Occupants::EMPTY)),
            Effect::Carry(..) | Effect::Unstack(..) | Effect::Tuck(..) => Some((Occupants::ALL, Occupants::ALL)),
            _ => None,
        }));
        exchanges.extend(speaker.rules.stacks.as_ref().map(|_| (Occupants::ALL, Occupants::ALL)));
        Changes { replacements: [&exchanges[..], &journeys].concat(), exchanges }
    }

    /// Whether a move might give this value to a condition that had the other.
    pub fn can_make(&self, cond: &Cond, value: bool) -> bool {
        match cond {
            Cond::Fixed(_) => false,
            Cond::Not(inner) => self.can_make(inner, !value),
            Cond::And(a, b) | Cond::Or(a, b) => self.can_make(a, value) || self.can_make(b, value),
            Cond::Any(set) => self.count_can(set, value),
            Cond::Less(a, b) => self.number_can(a, !value) || self.number_can(b, value),
            Cond::Equal(a, b) => {
                [a, b].into_iter().any(|side| self.number_can(side, true) || self.number_can(side, false))
            }
            Cond::Stuck(_) => true,
        }
    }

    fn number_can(&self, number: &Number, rise: bool) -> bool {
        match number {
            Number::Fixed(_) => false,
            Number::Count(set) => self.count_can(set, rise),
            _ => true,
        }
    }

    fn count_can(&self, set: &Set, rise: bool) -> bool {
        match set {
            Set::Holding(occupants) => crosses(&self.exchanges, *occupants, rise),
            _ => self.set_can(set, rise),
        }
    }

    /// Whether the set might gain a square, or lose one.
    fn set_can(&self, set: &Set, gain: bool) -> bool {
        match set {
            Set::Fixed(_) => false,
            Set::Holding(occupants) => crosses(&self.replacements, *occupants, gain),
            Set::Not(inner) => self.set_can(inner, !gain),
            Set::And(a, b) | Set::Or(a, b) => self.set_can(a, gain) || self.set_can(b, gain),
            Set::Reach(start, path) => self.set_can(start, gain) || self.path_can(path, gain),
            Set::Answer(question) if let Question::Touches { members, .. } = &**question => self.set_can(members, gain),
            _ => true,
        }
    }

    fn path_can(&self, path: &Path, gain: bool) -> bool {
        match path {
            Path::Test(set) => self.set_can(set, gain),
            _ => path.parts().iter().any(|part| self.path_can(part, gain)),
        }
    }
}

/// Whether one of the changes might lead into the occupants from outside them, or out of them.
fn crosses(changes: &[(Occupants, Occupants)], occupants: Occupants, inwards: bool) -> bool {
    let (from, to) = if inwards { (!occupants, occupants) } else { (occupants, !occupants) };
    changes.iter().any(|(old, new)| old.meets(from) && new.meets(to))
}
