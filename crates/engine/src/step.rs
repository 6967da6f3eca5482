//! Steps, and the moves that they make up.

use boardwright_rules::Square;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Deref;

/// One use of a move rule. It has a meaning only in the position that offered it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Step(u32);

impl Step {
    /// The code of no square.
    pub(crate) const NOWHERE: usize = (1 << Square::BITS) - 1;
    pub(crate) const ORIGIN_SHIFT: u32 = Square::BITS;
    pub(crate) const RULE_SHIFT: u32 = 2 * Square::BITS;

    /// The setups follow the rules, in the same bits.
    const FIRST_SETUP: usize = 1 << Square::BITS;

    pub(crate) fn of_setup(index: usize) -> Step {
        Step::new(Step::FIRST_SETUP + index, None, None)
    }

    /// Its number for [`Rules::setup`](boardwright_rules::Rules::setup), if it is the outcome of a shuffle.
    #[inline]
    pub fn setup(self) -> Option<usize> {
        self.rule().checked_sub(Step::FIRST_SETUP)
    }

    /// Only a step that a position offers may be played in it.
    pub fn new(rule: usize, origin: Option<Square>, target: Option<Square>) -> Step {
        let code = |square: Option<Square>| square.map_or(Step::NOWHERE, Square::code);
        Step((rule << Step::RULE_SHIFT | code(origin) << Step::ORIGIN_SHIFT | code(target)) as u32)
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Step {
        Step(bits as u32)
    }

    /// Its rule, and then its origin's and its target's codes in [`Square::BITS`] each. No square has all bits set.
    #[inline]
    pub fn bits(self) -> u64 {
        self.0.into()
    }

    /// The place of its rule among the mover's. A setup's is beyond them all.
    #[inline]
    pub fn rule(self) -> usize {
        (self.0 >> Step::RULE_SHIFT) as usize
    }

    /// The square that a piece leaves.
    #[inline]
    pub fn origin(self) -> Option<Square> {
        Square::from_code((self.0 >> Step::ORIGIN_SHIFT) as usize & Step::NOWHERE)
    }

    /// The square where a piece lands, or whose side is built on.
    #[inline]
    pub fn target(self) -> Option<Square> {
        Square::from_code(self.0 as usize & Step::NOWHERE)
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "rule {} from {:?} to {:?}", self.rule(), self.origin(), self.target())
    }
}

/// A whole turn: usually one step, and several in a chain of jumps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) Vec<Step>);

impl Deref for Move {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.0
    }
}
