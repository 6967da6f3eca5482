//! How the endings that decide a game depend on each kind of piece.

use boardwright_rules::analysis::Term;
use boardwright_rules::{Cond, Number, Occupants, Piece, Player, Rules, Set, Verdict};

/// What winning and losing have to do with one piece. Endings that only draw are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stakes {
    /// Some ending depends on where it stands: `@` in Simplified Boardgames.
    pub place: bool,
    /// Some ending depends on its loss or mate: `#` in Simplified Boardgames.
    pub loss: bool,
}

impl Stakes {
    pub fn of(rules: &Rules, piece: Piece) -> Stakes {
        let mut stakes = Stakes::default();
        for ending in rules.turns.iter().flat_map(|turn| &turn.endings) {
            if ending.verdict != Verdict::Draw {
                stakes.read(Term::Cond(&ending.when), piece);
            }
            if let (Verdict::ByScore, Some(scoring)) = (ending.verdict, &rules.scoring) {
                stakes.read(Term::Number(&scoring.margin), piece);
            }
        }
        stakes
    }

    fn read(&mut self, term: Term, piece: Piece) {
        match term {
            Term::Cond(Cond::Any(set)) => self.read_set(set, piece, Stakes { loss: true, place: false }),
            Term::Number(Number::Count(set)) => self.read_set(set, piece, Stakes { loss: true, place: false }),
            _ => term.children().into_iter().for_each(|child| self.read(child, piece)),
        }
    }

    /// Adds `meaning` if the set is of squares that hold the piece, or that are reached from it.
    fn read_set(&mut self, set: &Set, piece: Piece, meaning: Stakes) {
        const PLACE: Stakes = Stakes { place: true, loss: false };
        match set {
            Set::Holding(occupants) if occupants.contains(Some(piece)) && !occupants.contains(None) => {
                *self = Stakes { place: self.place || meaning.place, loss: self.loss || meaning.loss };
            }
            Set::Or(a, b) | Set::If(_, a, b) => [a, b].into_iter().for_each(|part| self.read_set(part, piece, meaning)),
            Set::And(a, b) => match (is_threat(a, b), is_threat(b, a)) {
                (true, _) => self.read_set(b, piece, meaning),
                (_, true) => self.read_set(a, piece, meaning),
                _ => [a, b].into_iter().for_each(|part| self.read_set(part, piece, PLACE)),
            },
            Set::Reach(start, _) | Set::Along(start, _) => self.read_set(start, piece, PLACE),
            _ => {}
        }
    }
}

/// Whether `squares` are those that the opponents of the pieces on `victims` can reach.
fn is_threat(squares: &Set, victims: &Set) -> bool {
    let owner = |set: &Set| {
        let owns = |player| matches!(set, Set::Holding(held) if !held.meets(!Occupants::owned_by(Some(player))));
        Player::BOTH.into_iter().find(|&player| owns(player))
    };
    match squares {
        Set::Or(a, b) => is_threat(a, victims) && is_threat(b, victims),
        Set::If(_, yes, _) => is_threat(yes, victims),
        Set::Reach(start, _) => owner(start).zip(owner(victims)).is_some_and(|(attacker, victim)| attacker != victim),
        _ => false,
    }
}
