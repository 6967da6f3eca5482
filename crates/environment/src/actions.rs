//! A fixed number for every step that the rules could offer.

use crate::Error;
use boardwright_engine::Step;
use boardwright_rules::analysis::spread;
use boardwright_rules::{Action, Board, Path, Rules, Set, Square, Squares};
use std::collections::BTreeSet;

pub const MAX_ACTIONS: usize = 1 << 20;

/// The steps of both players, in the order of their rules, origins and targets. It depends on the rules alone.
pub struct Actions {
    steps: Vec<Step>,
    /// By rule and origin, the place in `numbers` that a target of code 0 would have.
    rows: Vec<i32>,
    numbers: Vec<u32>,
}

/// A step's rule and origin, and its target.
#[inline]
fn parts(step: Step) -> (usize, i32) {
    ((step.bits() >> Square::BITS) as usize, (step.bits() % (1 << Square::BITS)) as i32)
}

impl Actions {
    pub fn new(rules: &Rules) -> Result<Actions, Error> {
        let (board, mut steps) = (&rules.board, BTreeSet::new());
        for (index, rule) in rules.turns.iter().flat_map(|turn| turn.moves.iter().enumerate()) {
            let mut add = |origin, targets: Squares| {
                steps.extend(targets.iter().map(|target| Step::new(index, origin, Some(target))));
            };
            match &rule.action {
                Action::Go { path, .. } => {
                    board.squares.iter().for_each(|at| add(Some(at), reach(board, path, at.into()) - at.into()));
                }
                Action::Drop { squares, .. } | Action::Build { squares, .. } => add(None, bound(board, squares)),
                Action::Pass | Action::Swap => drop(steps.insert(Step::new(index, None, None))),
            }
            if steps.len() > MAX_ACTIONS {
                return Err(Error::TooManyActions);
            }
        }
        Ok(Actions::numbering(steps.into_iter().collect()))
    }

    fn numbering(steps: Vec<Step>) -> Actions {
        let (mut rows, mut numbers) = (vec![0; steps.last().map_or(0, |&last| parts(last).0 + 1)], Vec::new());
        for (number, &step) in steps.iter().enumerate() {
            let (row, target) = parts(step);
            if number == 0 || parts(steps[number - 1]).0 != row {
                rows[row] = numbers.len() as i32 - target;
            }
            numbers.resize((rows[row] + target) as usize, 0);
            numbers.push(number as u32);
        }
        Actions { steps, rows, numbers }
    }

    pub fn count(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub fn step(&self, action: i64) -> Option<Step> {
        self.steps.get(usize::try_from(action).ok()?).copied()
    }

    /// The number of a step that is legal somewhere.
    #[inline]
    pub fn number(&self, step: Step) -> usize {
        let (row, target) = parts(step);
        self.numbers[(self.rows[row] + target) as usize] as usize
    }
}

/// The squares that could be in a set in any position at all, even one that no game reaches.
fn bound(board: &Board, set: &Set) -> Squares {
    match set {
        Set::Fixed(squares) => **squares & board.squares,
        Set::And(a, b) => bound(board, a) & bound(board, b),
        Set::Or(a, b) | Set::If(_, a, b) => bound(board, a) | bound(board, b),
        _ => board.squares,
    }
}

/// Where a path could lead in any position at all.
fn reach(board: &Board, path: &Path, from: Squares) -> Squares {
    let mut work = usize::MAX;
    spread(board, path, from, &mut work, &|test, _| Some(bound(board, test))).unwrap_or(board.squares)
}
