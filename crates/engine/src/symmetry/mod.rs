//! Finds the rotations and reflections that leave a game's rules as they are.

mod orientation;

pub use orientation::{Orientation, centre, target_point};

use crate::{Game, Position, Rng, Step};
use boardwright_rules::{Offset, Squares};

const TRIAL_GAMES: u64 = 24;
const TRIAL_STEPS: usize = 400;

/// A set of orientations, one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetries(pub u8);

impl Symmetries {
    /// The orientations under which random games can be copied step for step. That is evidence and not proof, but
    /// a wrong guess can only weaken a player: the engine alone says what is legal.
    pub fn of(game: &Game) -> Symmetries {
        let holds = |&turn: &Orientation| {
            turn == Orientation::UPRIGHT
                || turned_game(game, turn)
                    .is_some_and(|turned| (0..TRIAL_GAMES).all(|seed| plays_alike(game, &turned, turn, seed)))
        };
        Symmetries(Orientation::all().filter(holds).map(|turn| 1 << turn.index()).sum())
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
    Game::new(rules).ok()
}

fn plays_alike(game: &Game, turned: &Game, turn: Orientation, seed: u64) -> bool {
    let (mut original, mut copy, mut rng) = (game.start(), turned.start(), Rng::new(seed));
    for _ in 0..TRIAL_STEPS {
        let (looks, steps) = steps_as_seen(&mut original, turn);
        let (copy_looks, copy_steps) = steps_as_seen(&mut copy, Orientation::UPRIGHT);
        if looks != copy_looks {
            return false;
        }
        if steps.is_empty() {
            return original.outcome() == copy.outcome();
        }
        let choice = rng.below(steps.len());
        original.play_unchecked(steps[choice]);
        copy.play_unchecked(copy_steps[choice]);
    }
    true
}

/// A step's origin, its target and the name of its rule.
type Look = (Option<Offset>, Option<Offset>, usize);

/// The legal steps, sorted by how they look on a turned board.
fn steps_as_seen(position: &mut Position, turn: Orientation) -> (Vec<Look>, Vec<Step>) {
    let mut steps = Vec::new();
    position.steps(&mut steps);
    let board = &position.game().rules().board;
    let look = |step: Step| {
        let rule = position.game().rule(position.turn(), step);
        let origin = step.origin().map(|square| turn.apply(centre(board, square)));
        (origin, target_point(board, &rule.action, step).map(|point| turn.apply(point)), rule.name)
    };
    steps.sort_by_key(|&step| look(step));
    (steps.iter().map(|&step| look(step)).collect(), steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use boardwright_rules::Source;

    #[test]
    fn symmetries_follow_the_rules_and_not_the_start() {
        let expected = [("kage", 8), ("tic-tac-toe", 8), ("connect-four", 2), ("breakthrough", 2), ("hex", 2)];
        for (name, count) in expected {
            let game = Game::new(Source::open(name).unwrap().check(&[]).unwrap().rules).unwrap();
            assert_eq!(Symmetries::of(&game).iter().count(), count, "{name}");
        }
    }
}
