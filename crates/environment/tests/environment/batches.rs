//! A batch against one plain position for each of its games.

use super::*;
use boardwright_engine::Reason;
use boardwright_rules::{Edge, Side, Square};

const GAMES: usize = 2;

fn check_planes(batch: &Batch, seen: &[i8], position: &Position) {
    let (rules, viewer, [_, height, width]) = (position.game().rules(), position.turn(), batch.encoding.planes.shape);
    let (walls, pieces) = (position.walls(), Vec::from_iter(rules.pieces()));
    for square in rules.board.squares.iter() {
        let at = |plane: usize| seen[(plane * height + square.rank() as usize) * width + square.file() as usize];
        let named = |name: &str| batch.encoding.planes.names.iter().rposition(|known| known == name).map(at);
        let occupant = position.occupant(square).map(|piece| [piece, piece.flipped()][viewer.index()]);
        (0..pieces.len()).for_each(|plane| assert_eq!(at(plane) == 1, occupant == Some(pieces[plane])));
        for mark in 0..rules.marks.len() {
            assert_eq!(at(pieces.len() + mark) == 1, is_marked(position, mark, square));
        }
        for (marker, side) in rules.marker.iter().flat_map(|marker| Side::ALL.map(|side| (marker, side))) {
            let is_walled = walls.contains(&rules.board.canonical(Edge { square, side }));
            assert_eq!(named(&format!("{marker} {}", side.letter())), Some(is_walled.into()));
        }
        assert!(named("moving").unwrap_or(0) == 0 || position.is_mid_move());
        assert_eq!(named("second player"), Some(viewer.index() as i8));
    }
}

fn is_marked(position: &Position, mark: usize, square: Square) -> bool {
    position.scene(None).set(&boardwright_rules::Set::Marked(mark)).contains(square)
}

/// Gives how many games ended.
fn check(game: &Game, steps: usize, rng: &mut Rng) -> usize {
    let mut batch = match batch_of(game, Options::default(), GAMES) {
        Err(Error::Puzzle | Error::Over) => return 0,
        batch => batch.unwrap(),
    };
    let (mut frame, mut positions, mut legal, mut ended) = (batch.frame(), vec![game.start(); GAMES], Vec::new(), 0);
    positions
        .iter_mut()
        .enumerate()
        .for_each(|(index, position)| *position = batch.node(index).unwrap().line(game).position);
    for _ in 0..steps {
        let (masks, observations) = (
            frame.masks.chunks(batch.encoding.actions.count()),
            frame.observations.chunks(batch.encoding.planes.size()),
        );
        for (((position, mask), seen), &player) in positions.iter_mut().zip(masks).zip(observations).zip(&frame.players)
        {
            position.steps(&mut legal);
            legal.sort();
            let offered = (0..)
                .zip(mask)
                .filter(|entry| *entry.1)
                .map(|(action, _)| batch.encoding.actions.step(position.turn(), action).unwrap());
            assert_eq!(offered.collect::<Vec<_>>(), legal, "{position}");
            assert_eq!(player as usize, position.turn().index());
            check_planes(&batch, seen, position);
        }
        let actions = batch.sample(rng);
        let mut dice = Vec::from_iter((0..GAMES).map(|index| batch.dice(index).clone()));
        frame = batch.step(&actions).unwrap();
        let mut last_seen = frame.final_observations.chunks(batch.encoding.planes.size());
        for (index, position) in positions.iter_mut().enumerate() {
            position.play_unchecked(batch.encoding.actions.step(position.turn(), actions[index]).unwrap());
            let outcome = position.steps_after_rolling(&mut dice[index], &mut legal);
            let reward = outcome.and_then(|outcome| outcome.winner).map_or(0.0, |winner| [1.0, -1.0][winner.index()]);
            assert_eq!(frame.rewards[2 * index..][..2], [reward, -reward]);
            assert_eq!(frame.truncated[index], outcome.is_some_and(|outcome| outcome.reason == Reason::PlyLimit));
            assert_eq!(frame.terminated[index] ^ frame.truncated[index], outcome.is_some());
            if outcome.is_some() {
                check_planes(&batch, last_seen.next().unwrap(), position);
                (*position, ended) = (game.start(), ended + 1);
                position.steps_after_rolling(&mut dice[index], &mut legal);
            }
        }
    }
    ended
}

#[test]
fn bundled_games_step_as_their_positions_do() {
    let ended: usize = bundled_names().into_iter().map(|name| check(&bundled(name), 200, &mut Rng::new(1))).sum();
    assert!(ended > 100, "{ended}");
}

#[test]
fn random_rules_step_as_their_positions_do() {
    let ended: usize = random_games(150).map(|game| check(&game, 30, &mut Rng::new(1))).sum();
    assert!(ended > 100, "{ended}");
}

#[test]
fn one_illegal_action_leaves_every_game_as_it_was() {
    let mut batch = batch_of(&bundled("tic-tac-toe"), Options::default(), 2).unwrap();
    batch.step(&[0, 4]).unwrap();
    for actions in [&[1, 4][..], &[1, 9], &[1, -1], &[1]] {
        assert!(batch.step(actions).is_err());
        assert_eq!(batch.node(0).unwrap().lineage().count(), 2);
    }
}
