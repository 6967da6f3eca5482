//! Finds the rotations and reflections that leave a game's rules as they are.

mod orientation;
mod proof;

pub use orientation::{Orientation, centre, edge_point, target_point};
pub use proof::SymmetricKeys;

use crate::{Game, Position, Rng, Step};
use boardwright_rules::{Offset, Squares};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

const TRIAL_GAMES: u64 = 24;
const TRIAL_STEPS: usize = 400;
/// A trial ends sooner once it has compared this many legal steps, as only a game with hundreds of choices does.
const MAX_COMPARED: usize = 600_000;

/// A set of orientations, one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetries(pub u8);

impl Symmetries {
    /// The orientations under which random games can be copied step for step. That is evidence and not proof, but
    /// a wrong guess can only weaken a player: the engine alone says what is legal.
    pub fn of(game: &Game) -> Symmetries {
        let mut found = Symmetries(1);
        for turn in Orientation::all() {
            // Symmetries are a group, so most need no trial.
            let follows = found.iter().any(|a| found.iter().any(|b| a.then(b) == turn));
            let holds = follows || turned_game(game, turn).is_some_and(|turned| plays_alike(game, &turned, turn));
            found.0 |= u8::from(holds) << turn.index();
        }
        found
    }

    /// Those of them that also leave a position as it is, with its walls and its legal steps.
    pub fn keeping(self, position: &Position) -> Symmetries {
        let (board, walls) = (&position.game().rules().board, position.walls());
        let seen = |turn: Orientation| {
            let mut walls = Vec::from_iter(walls.iter().map(|&edge| turn.apply(edge_point(board, edge))));
            walls.sort_unstable();
            (walls, Vec::from_iter(steps_as_seen(&mut position.clone(), turn).into_iter().map(|seen| seen.0)))
        };
        let keeps = |&turn: &Orientation| {
            let numbers = 0..position.game().rules().numbers.len();
            let held =
                |at| (position.stack(at), Vec::from_iter(numbers.clone().map(|number| position.number_on(number, at))));
            let is_kept = |at| turn.square(board, at).is_some_and(|to| held(to) == held(at));
            board.squares.iter().all(is_kept) && seen(turn) == seen(Orientation::UPRIGHT)
        };
        Symmetries(self.iter().filter(keeps).fold(1, |bits, turn| bits | 1 << turn.index()))
    }

    pub fn iter(self) -> impl Iterator<Item = Orientation> {
        Orientation::all().filter(move |&turn| turn == Orientation::UPRIGHT || self.0 >> turn.index() & 1 == 1)
    }
}

/// The same rules from a turned starting position.
fn turned_game(game: &Game, turn: Orientation) -> Option<Game> {
    let (board, mut rules) = (&game.rules().board, game.rules().clone());
    let turned = |squares: Squares| squares.iter().map(|square| turn.square(board, square)).collect::<Option<_>>();
    rules.board.squares = turned(board.squares)?;
    for (square, _) in &mut rules.start {
        *square = turn.square(board, *square)?;
    }
    for mark in &mut rules.marks {
        mark.start = turned(mark.start)?;
    }
    let numbered = rules.numbers.iter_mut().flat_map(|number| &mut number.start).map(|start| &mut start.0);
    for square in numbered.chain(rules.stacks.iter_mut().flat_map(|stacks| &mut stacks.start).map(|start| &mut start.0))
    {
        *square = turn.square(board, *square)?;
    }
    for square in rules.shuffles.iter_mut().flat_map(|shuffle| &mut shuffle.runs).flatten() {
        *square = turn.square(board, *square)?;
    }
    for marked in rules.shuffles.iter_mut().flat_map(|shuffle| &mut shuffle.setups).flat_map(|setup| &mut setup.marks) {
        *marked = turned(*marked)?;
    }
    Game::new(rules).ok()
}

fn plays_alike(game: &Game, turned: &Game, turn: Orientation) -> bool {
    let mut compared = 0;
    (0..TRIAL_GAMES).all(|seed| {
        let (mut original, mut copy, mut rng) = (game.start(), turned.start(), Rng::new(seed));
        for _ in 0..TRIAL_STEPS {
            if compared >= MAX_COMPARED {
                break;
            }
            let (steps, copied) = (steps_as_seen(&mut original, turn), steps_as_seen(&mut copy, Orientation::UPRIGHT));
            if !steps.iter().map(|seen| seen.0).eq(copied.iter().map(|seen| seen.0)) {
                return false;
            }
            if steps.is_empty() {
                return original.outcome() == copy.outcome();
            }
            let choice = rng.below(steps.len());
            original.play_unchecked(steps[choice].1);
            copy.play_unchecked(copied[choice].1);
            compared += steps.len();
        }
        true
    })
}

/// A step's origin, its target, and the name of its rule with a hash of any label.
pub type Look = (Option<Offset>, Option<Offset>, (usize, u64));

/// How a legal step looks on a turned board.
pub fn look(position: &Position, step: Step, turn: Orientation) -> Look {
    let (board, rule) = (&position.game().rules().board, position.game().rule(position.turn(), step));
    let origin = step.origin().map(|square| turn.apply(centre(board, square)));
    (
        origin,
        target_point(board, &rule.action, step).map(|point| turn.apply(point)),
        (rule.name, FxBuildHasher.hash_one(&rule.details.label) ^ step.setup().unwrap_or(0) as u64),
    )
}

/// The legal steps, sorted by how they look on a turned board.
fn steps_as_seen(position: &mut Position, turn: Orientation) -> Vec<(Look, Step)> {
    let mut steps = Vec::new();
    position.steps_or_rolls(&mut steps);
    let mut seen = Vec::from_iter(steps.into_iter().map(|step| (look(position, step, turn), step)));
    seen.sort_by_key(|&(look, _)| look);
    seen
}

#[cfg(test)]
mod tests {
    use super::*;
    use boardwright_rules::Source;

    #[test]
    fn symmetries_follow_the_rules_and_not_the_start() {
        let expected = [("kage", 8), ("tic-tac-toe", 8), ("connect-four", 2), ("breakthrough", 2), ("hex", 2)];
        for (name, count) in expected.into_iter().chain([("chess", 1), ("capablanca", 1), ("crazyhouse", 1)]) {
            let game = Game::new(Source::open(name).unwrap().check(&[]).unwrap().rules).unwrap();
            assert_eq!(Symmetries::of(&game).iter().count(), count, "{name}");
        }
    }
}
