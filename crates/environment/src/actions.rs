//! A fixed number for every step that the rules could offer.

use crate::Error;
use crate::symmetry::turned;
use boardwright_engine::Step;
use boardwright_engine::symmetry::Orientation;
use boardwright_rules::analysis::spread;
use boardwright_rules::{Action, Board, Path, Player, Rules, Set, Square, Squares};
use std::collections::BTreeSet;

pub const MAX_ACTIONS: usize = 1 << 20;

/// The steps of both players, in the order of their rules, origins and targets. It depends on the rules alone.
pub struct Actions {
    /// Each action's step, as the viewer sees it.
    pub seen: Vec<Step>,
    by_player: [Numbering; 2],
}

struct Numbering {
    /// By action.
    steps: Vec<Option<Step>>,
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
    /// A step of the second player has the number of its image under `view`.
    pub fn new(rules: &Rules, view: Orientation) -> Result<Actions, Error> {
        let mut pairs = [Vec::new(), Vec::new()];
        for &player in rules.players() {
            let turn = [Orientation::UPRIGHT, view][player.index()];
            let image = |step| Some((step, turned(rules, [player, Player::First], step, turn)?));
            pairs[player.index()] =
                possible(rules, player)?.into_iter().map(image).collect::<Option<_>>().ok_or(Error::NoView)?;
        }
        let seen = Vec::from_iter(BTreeSet::from_iter(pairs.iter().flatten().map(|pair| pair.1)));
        if seen.len() > MAX_ACTIONS {
            return Err(Error::TooManyActions);
        }
        Ok(Actions { by_player: pairs.each_ref().map(|pairs| Numbering::new(pairs, &seen)), seen })
    }

    pub fn count(&self) -> usize {
        self.seen.len()
    }

    /// The step that an action is for a player, if it could ever be theirs.
    #[inline]
    pub fn step(&self, player: Player, action: i64) -> Option<Step> {
        *self.by_player[player.index()].steps.get(usize::try_from(action).ok()?)?
    }

    /// Gives the number of each step that is legal for a player somewhere.
    #[inline]
    pub fn numbers(&self, player: Player) -> impl Fn(Step) -> usize {
        let Numbering { rows, numbers, .. } = &self.by_player[player.index()];
        let (rows, numbers) = (rows.as_slice(), numbers.as_slice());
        move |step| {
            let (row, target) = parts(step);
            numbers[(rows[row] + target) as usize] as usize
        }
    }
}

impl Numbering {
    /// From each of a player's steps, in order, with its image.
    fn new(pairs: &[(Step, Step)], seen: &[Step]) -> Numbering {
        let (mut rows, mut numbers) = (vec![0; pairs.last().map_or(0, |last| parts(last.0).0 + 1)], Vec::new());
        let mut steps = vec![None; seen.len()];
        for (index, &(step, image)) in pairs.iter().enumerate() {
            let ((row, target), number) = (parts(step), seen.partition_point(|&other| other < image));
            if index == 0 || parts(pairs[index - 1].0).0 != row {
                rows[row] = numbers.len() as i32 - target;
            }
            numbers.resize((rows[row] + target) as usize, 0);
            numbers.push(number as u32);
            steps[number] = Some(step);
        }
        Numbering { steps, rows, numbers }
    }
}

fn possible(rules: &Rules, player: Player) -> Result<BTreeSet<Step>, Error> {
    let (board, mut steps) = (&rules.board, BTreeSet::new());
    for (index, rule) in rules.turn(player).moves.iter().enumerate().filter(|(_, rule)| rule.details.throw.is_none()) {
        let mut add = |origin, targets: Squares| {
            steps.extend(targets.iter().map(|target| Step::new(index, origin, Some(target))));
        };
        match &rule.action {
            Action::Go { path, .. } | Action::Send { path, .. } => {
                board.squares.iter().for_each(|at| add(Some(at), reach(board, path, at.into()) - at.into()));
            }
            Action::Drop { squares, .. } | Action::Build { squares, .. } | Action::Pick { squares, .. } => {
                add(None, bound(board, squares))
            }
            Action::Pass | Action::Swap => drop(steps.insert(Step::new(index, None, None))),
        }
        if steps.len() > MAX_ACTIONS {
            return Err(Error::TooManyActions);
        }
    }
    Ok(steps)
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
