//! Numbers on cells, such as the seeds in a pit, and stacks, whose height is one.

use crate::{Occupants, Path, Piece, Rules, Square};

pub const MAX_CELL_NUMBER: u32 = 255;
pub const MAX_STACK_HEIGHT: u32 = 64;

/// A whole number from zero on every square.
#[derive(Clone, Debug)]
pub struct CellNumber {
    pub name: String,
    /// No square may have more. If it is sown or gathered, nor may the whole board.
    pub most: u32,
    /// The squares where it does not start at zero.
    pub start: Vec<(Square, u32)>,
}

impl CellNumber {
    /// How many binary digits it needs.
    pub fn digits(&self) -> usize {
        self.most.ilog2() as usize + 1
    }
}

/// Pieces land on top of each other. All other rules see only the top of each stack.
#[derive(Clone, Debug)]
pub struct Stacks {
    /// The one of [`Rules::numbers`] that counts each stack's pieces.
    pub height: usize,
    /// The pieces that can lie under another.
    pub buried: Vec<Piece>,
    /// What starts under each piece, from the top down.
    pub start: Vec<(Square, Vec<Piece>)>,
    /// The counter that is set, with the value to give it, in place of building a stack too high.
    pub alarm: Option<(usize, i64)>,
}

impl Stacks {
    /// Which of the buried pieces one becomes when it is covered.
    pub fn covered(&self, piece: Piece) -> usize {
        let own = |test: &dyn Fn(&Piece) -> bool| self.buried.iter().position(test);
        own(&|buried| *buried == piece).or_else(|| own(&|buried| buried.owner == piece.owner)).unwrap_or(0)
    }

    /// Which of them are among some occupants.
    pub fn among(&self, occupants: Occupants) -> impl Iterator<Item = usize> {
        (0..self.buried.len()).filter(move |&index| occupants.contains(Some(self.buried[index])))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Top,
    Bottom,
}

/// How much of a stack goes with a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Load {
    #[default]
    Top,
    /// So many from the top.
    Pieces(u32),
    Whole,
}

/// A number that each square has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// One of [`Rules::numbers`].
    Held(usize),
    /// The squares that a path leads to from it.
    Ends(Path),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

impl Relation {
    pub const ALL: [Relation; 5] =
        [Relation::Less, Relation::AtMost, Relation::Equal, Relation::AtLeast, Relation::Greater];

    pub fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Relation::Less => a < b,
            Relation::AtMost => a <= b,
            Relation::Equal => a == b,
            Relation::AtLeast => a >= b,
            Relation::Greater => a > b,
        }
    }
}

/// One number from those on some squares. Of no squares it is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Summary {
    Total,
    Lowest,
    Highest,
}

impl Rules {
    /// Whether a number is moved from square to square, so that one square can come to have it all.
    pub fn is_sown(&self, number: usize) -> bool {
        let moves = |effect: &crate::Effect| matches!(effect, crate::Effect::Sow { number: own, .. } | crate::Effect::Gather { number: own, .. } if *own == number);
        self.turns.iter().any(|turn| turn.effects().any(moves))
    }

    /// The indexes of the numbers that the rules declare, without the height of stacks.
    pub fn declared_numbers(&self) -> std::ops::Range<usize> {
        0..self.stacks.as_ref().map_or(self.numbers.len(), |stacks| stacks.height)
    }

    /// The most pieces in a stack. It is 1 in a game without stacks.
    pub fn max_height(&self) -> usize {
        self.stacks.as_ref().map_or(1, |stacks| self.numbers[stacks.height].most as usize)
    }
}
