//! What is true of the position at the start.

use super::prospects::{Prospects, spread};
use crate::{Cond, Occupants, Rules, Set, Squares};

const MAX_WORK: usize = 1_000_000;

/// The squares of a set that depends on the pieces alone.
pub(crate) fn squares_at_start(rules: &Rules, set: &Set) -> Option<Squares> {
    squares(rules, &Prospects::at_start(rules), set, &mut { MAX_WORK })
}

fn squares(rules: &Rules, start: &Prospects, set: &Set, work: &mut usize) -> Option<Squares> {
    let inner = |set: &Set, work: &mut usize| squares(rules, start, set, work);
    Some(match set {
        Set::Fixed(_) | Set::Holding(_) => start.set(rules, set, true, work)?,
        Set::Not(set) => rules.board.squares - inner(set, work)?,
        Set::And(a, b) => inner(a, work)? & inner(b, work)?,
        Set::Or(a, b) => inner(a, work)? | inner(b, work)?,
        Set::Reach(from, path) => spread(&rules.board, path, inner(from, work)?, work, &inner)?,
        _ => return None,
    })
}

/// The value of a condition that depends on the pieces alone.
pub(crate) fn holds_at_start(rules: &Rules, cond: &Cond) -> Option<bool> {
    let mut start = Prospects::at_start(rules);
    // Pieces are then counted where they stand.
    (start.created, start.destroyed) = (Occupants::ALL, Occupants::ALL);
    let can_be = |value| start.can_be(rules, cond, value, &mut { MAX_WORK });
    if can_be(true)? { (!can_be(false)?).then_some(true) } else { Some(false) }
}

/// Whether the condition is proved false there.
pub(crate) fn fails_at_start(rules: &Rules, cond: &Cond) -> bool {
    Prospects::at_start(rules).can_be(rules, cond, true, &mut { MAX_WORK }) == Some(false)
}
