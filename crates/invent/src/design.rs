//! A game as evolution sees it.

use crate::gait::Gait;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Design {
    pub width: usize,
    pub height: usize,
    /// The second player's setup is the first's turned round, and not reflected.
    pub rotated: bool,
    pub pieces: Vec<PieceDesign>,
    /// The first player's pieces on each rank from their own, as indexes into `pieces`.
    pub ranks: Vec<Vec<Option<usize>>>,
    /// A variant has none but its original's.
    pub goals: BTreeSet<Goal>,
    /// What a pawn becomes on the last rank, unless that wins.
    pub promotion: usize,
    /// The endings that only stop a game which has not been won, and that no game tested came to.
    pub needless: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PieceDesign {
    pub role: Role,
    pub gaits: Vec<Gait>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Pawn,
    King,
    Officer,
    /// This kind of the original's, with its gaits added to its moves.
    Kept(usize),
    /// This kind of the original's, with its gaits in place of the move that it is declared with.
    Redesigned(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    KingTaken,
    PawnArrives,
    KingArrives,
    KingInCentre,
    PawnsTaken,
}

impl Goal {
    /// Its ending's name.
    pub fn name(self) -> &'static str {
        ["king-taken", "pawn-arrives", "king-arrives", "king-in-centre", "pawns-taken"][self as usize]
    }
}

impl Design {
    pub fn squares(&self) -> impl Iterator<Item = (usize, usize, Option<usize>)> {
        let on_rank = |(rank, row): (usize, &Vec<Option<usize>>)| {
            row.iter().enumerate().map(|(file, &piece)| (file, rank, piece)).collect::<Vec<_>>()
        };
        self.ranks.iter().enumerate().flat_map(on_rank)
    }

    pub fn count(&self, piece: usize) -> usize {
        self.ranks.iter().flatten().filter(|&&placed| placed == Some(piece)).count()
    }

    /// Whether it can be written as rules, which a design read from a file might not be.
    pub fn is_sound(&self, original: Option<&Design>) -> bool {
        let is_piece = |index: usize| index < self.pieces.len();
        let has_roles = match original {
            None => self.pieces.iter().all(|piece| matches!(piece.role, Role::Pawn | Role::King | Role::Officer)),
            Some(original) => {
                let kinds = |design: &Design| design.pieces.iter().filter_map(PieceDesign::kind).collect::<Vec<_>>();
                kinds(self) == kinds(original)
                    && (self.width, self.ranks.len()) == (original.width, original.ranks.len())
            }
        };
        has_roles
            && [self.width, self.height, self.pieces.len(), self.ranks.len()].iter().all(|size| (1..=26).contains(size))
            && is_piece(self.promotion)
            && self.ranks.iter().all(|row| row.len() == self.width && row.iter().flatten().copied().all(is_piece))
    }

    /// What a player would notice first: the ways to win, the board and the moves. In a variant, what has changed.
    fn traits(&self, original: Option<&Design>) -> BTreeSet<String> {
        let gaits = self.pieces.iter().flat_map(|piece| {
            piece.gaits.iter().map(|gait| format!("{:?} {:?} {:?}", piece.role, gait.steps, gait.range))
        });
        let others: Vec<String> = match original {
            None => {
                let goals = self.goals.iter().map(|goal| goal.name().to_owned());
                goals.chain([format!("{} x {}", self.width, self.height)]).collect()
            }
            Some(original) => {
                let changed = self.squares().zip(original.squares()).filter(|(now, before)| now != before);
                changed.map(|((file, rank, _), _)| format!("{file} {rank}")).collect()
            }
        };
        gaits.chain(others).collect()
    }

    /// The share of the two designs' traits that only one of them has.
    pub fn distance(&self, other: &Design, original: Option<&Design>) -> f64 {
        let (a, b) = (self.traits(original), other.traits(original));
        a.symmetric_difference(&b).count() as f64 / a.union(&b).count().max(1) as f64
    }
}

impl PieceDesign {
    /// Its kind in the original game.
    pub fn kind(&self) -> Option<usize> {
        if let Role::Kept(kind) | Role::Redesigned(kind) = self.role { Some(kind) } else { None }
    }
}
