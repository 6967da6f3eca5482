//! Kinds of piece, and what can stand on a square.

use crate::Player;
use std::ops::{BitAnd, BitOr, Not};

/// The most kinds of piece in a game: one for each letter.
pub const MAX_KINDS: usize = 26;

/// A kind of piece: an index into [`Rules::kinds`](crate::Rules::kinds).
pub type Kind = usize;

/// A kind of piece as the rules declare it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceKind {
    pub name: String,
    /// Upper case. Positions show the second player's pieces in lower case.
    pub letter: char,
    /// Belongs to nobody, like an arrow in amazons.
    pub neutral: bool,
    /// The kind whose promoted form it is, as in shogi. It is written as that with a `+`, and is that once in a hand.
    pub promoted_from: Option<Kind>,
}

/// A piece on the board. A neutral piece has no owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub kind: Kind,
    pub owner: Option<Player>,
}

impl Piece {
    pub fn owned(kind: Kind, owner: Player) -> Piece {
        Piece { kind, owner: Some(owner) }
    }

    /// The same piece in the other player's colour.
    pub fn flipped(self) -> Piece {
        Piece { owner: self.owner.map(Player::opponent), ..self }
    }
}

/// A set of the things that a square can hold: nothing, or a particular piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Occupants(u128);

impl Occupants {
    pub const NONE: Occupants = Occupants(0);
    /// A square with no piece on it.
    pub const EMPTY: Occupants = Occupants(1 << 96);
    pub const ALL: Occupants = Occupants(u128::MAX);

    pub fn one(occupant: Option<Piece>) -> Occupants {
        occupant.map_or(Occupants::EMPTY, |piece| Occupants(1 << (Self::group(piece.owner) + piece.kind)))
    }

    /// Every piece of one player, or with `None` every neutral piece.
    pub fn owned_by(owner: Option<Player>) -> Occupants {
        Occupants(u128::from(u32::MAX) << Self::group(owner))
    }

    pub fn of_kind(kind: Kind) -> Occupants {
        Occupants((1 | 1 << 32 | 1 << 64) << kind)
    }

    pub fn contains(self, occupant: Option<Piece>) -> bool {
        self.meets(Occupants::one(occupant))
    }

    pub fn meets(self, other: Occupants) -> bool {
        self.0 & other.0 != 0
    }

    fn group(owner: Option<Player>) -> usize {
        32 * owner.map_or(2, Player::index)
    }
}

impl From<Piece> for Occupants {
    fn from(piece: Piece) -> Occupants {
        Occupants::one(Some(piece))
    }
}

impl FromIterator<Option<Piece>> for Occupants {
    fn from_iter<I: IntoIterator<Item = Option<Piece>>>(occupants: I) -> Occupants {
        occupants.into_iter().map(Occupants::one).fold(Occupants::NONE, BitOr::bitor)
    }
}

impl BitAnd for Occupants {
    type Output = Occupants;

    fn bitand(self, other: Occupants) -> Occupants {
        Occupants(self.0 & other.0)
    }
}

impl BitOr for Occupants {
    type Output = Occupants;

    fn bitor(self, other: Occupants) -> Occupants {
        Occupants(self.0 | other.0)
    }
}

impl Not for Occupants {
    type Output = Occupants;

    fn not(self) -> Occupants {
        Occupants(!self.0)
    }
}
