//! Why a step is not legal.

use super::{Broken, Scene, Walker};
use crate::Step;
use crate::history::History;
use crate::layout::{self, TURN};
use boardwright_rules::{Cond, Path, Piece, Set, Square, Squares};

/// What stands in a step's way. The later a cause is listed, the nearer the step came to being legal.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The rule is for another piece than this, or than none.
    OtherPiece(Square, Option<Piece>),
    /// No way of the piece's leads there, whatever stands on the board.
    OutOfReach(Piece, [Square; 2]),
    /// The rule's guard is false in this part, and the square would not do either.
    Unavailable(Cond),
    /// The square would have to be in the set.
    Square(Square, Set),
    /// This part of the rule's guard is false.
    Guard(Cond),
    /// This would be true afterwards, and the rule provides that it is not.
    Proviso(Cond),
    /// The same, by the `forbid` with this name.
    Forbidden(String, Cond),
    /// The rule with this index is legal, and has priority or takes the same step.
    Outranked(usize),
    /// This step begins a longer run.
    Shorter(Step),
}

impl Cause {
    pub(crate) fn nearness(&self) -> usize {
        match self {
            Cause::OtherPiece(..) => 0,
            Cause::OutOfReach(..) => 1,
            Cause::Unavailable(_) => 2,
            Cause::Square(..) => 3,
            Cause::Guard(_) => 4,
            Cause::Proviso(_) | Cause::Forbidden(..) => 5,
            Cause::Outranked(_) | Cause::Shorter(_) => 6,
        }
    }
}

impl Walker {
    /// Why a step by a rule of the present stage is not among the legal ones, of which there must be some.
    pub(crate) fn cause(&self, state: &[u64], history: &History, step: Step, legal: &[Step]) -> Cause {
        let (scene, rules) = (self.choosing(state), self.rules_of(state));
        let rule = &rules[step.rule()];
        let guard = (!scene.holds(&rule.guard)).then(|| scene.deciding(&rule.guard).clone());
        let misplaced = match (rule.action.journey(layout::player(state[TURN])), step.origin(), step.target()) {
            (Some((piece, path)), Some(origin), Some(target)) => {
                let occupant = self.layout.occupant(state, origin);
                if occupant != Some(piece) {
                    return Cause::OtherPiece(origin, occupant);
                }
                if origin == target || !scene.walk(&untested(path), origin.into()).contains(target) {
                    return Cause::OutOfReach(piece, [origin, target]);
                }
                scene.blockage(path, origin.into(), target.into())
            }
            (None, _, Some(target)) => rule.action.squares().and_then(|squares| scene.failure(squares, target)),
            _ => None,
        };
        match (guard, misplaced) {
            (Some(guard), Some(_)) => return Cause::Unavailable(guard),
            (None, Some((square, set))) => return Cause::Square(square, set.clone()),
            (Some(guard), None) => return Cause::Guard(guard),
            (None, None) => {}
        }
        let is_longer = |other: &&Step| rule.is_longest() && rules[other.rule()].is_longest();
        match (self.broken_ban(state, history, step, true), legal.iter().find(is_longer)) {
            (Some(Broken::Proviso(cond)), _) => Cause::Proviso(cond),
            (Some(Broken::Forbid(ban)), _) => Cause::Forbidden(ban.name.clone(), ban.when.clone()),
            (None, Some(&longer)) if rules[longer.rule()].priority == rule.priority => Cause::Shorter(longer),
            (None, _) => Cause::Outranked(legal.first().unwrap_or(&step).rule()),
        }
    }
}

/// The path with only the tests that the position cannot change.
fn untested(path: &Path) -> Path {
    let parts = path.parts().iter().map(untested);
    match path {
        Path::Step(_) | Path::Test(Set::Fixed(_)) => path.clone(),
        Path::Test(_) => Path::STAY,
        Path::Sequence(_) => Path::sequence(parts),
        Path::Choice(_) => Path::choice(parts),
        Path::Repeat(body) => untested(body).repeat(),
    }
}

impl Scene<'_> {
    /// The smallest part of a condition that alone gives it its value here.
    pub(super) fn deciding<'c>(&self, cond: &'c Cond) -> &'c Cond {
        let value = self.holds(cond);
        match cond {
            Cond::And(a, b) | Cond::Or(a, b) if matches!(cond, Cond::Or(..)) == value => {
                self.deciding(if self.holds(a) == value { a } else { b })
            }
            _ => cond,
        }
    }

    /// The part of a set that keeps a square out of it, if any does.
    fn failure<'s>(&self, set: &'s Set, square: Square) -> Option<(Square, &'s Set)> {
        match set {
            Set::And(a, b) => self.failure(a, square).or_else(|| self.failure(b, square)),
            _ => self.among(square.into(), set).is_empty().then_some((square, set)),
        }
    }

    /// The first test that fails on a way that would otherwise lead to a goal. `None` if some way is open.
    fn blockage<'p>(&self, path: &'p Path, from: Squares, goals: Squares) -> Option<(Square, &'p Set)> {
        let leading = |path: &Path, goals| self.walk(&untested(path).reversed(), goals);
        let from = from & leading(path, goals);
        if !(self.walk(path, from) & goals).is_empty() {
            return None;
        }
        match path {
            Path::Step(_) => None,
            Path::Test(set) => self.failure(set, from.iter().next()?),
            Path::Choice(parts) => parts.iter().find_map(|part| self.blockage(part, from, goals)),
            Path::Repeat(body) => {
                let on_the_way = leading(path, goals);
                (self.walk(path, from) & on_the_way)
                    .iter()
                    .find_map(|here| self.blockage(body, here.into(), on_the_way))
            }
            Path::Sequence(parts) => {
                let mut here = from;
                (0..parts.len()).find_map(|index| {
                    let (start, on_the_way) = (here, leading(&Path::sequence(parts[index + 1..].to_vec()), goals));
                    here = self.walk(&parts[index], start) & on_the_way;
                    here.is_empty().then(|| self.blockage(&parts[index], start, on_the_way)).flatten()
                })
            }
        }
    }
}
