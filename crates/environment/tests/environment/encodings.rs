//! Nodes, the optional planes and the symmetries.

use super::*;
use boardwright_engine::Outcome;
use boardwright_environment::Encoder;
use boardwright_rules::Player;
use std::collections::HashMap;

const EVERYTHING: Options = Options { history: 2, markov: true, mover_view: true };

fn seen(encoder: &mut Encoder, encoding: &Encoding, node: &Arc<Node>) -> (Vec<i8>, Vec<bool>, Option<Outcome>) {
    let (mut planes, mut mask) = (vec![0; encoding.planes.size()], vec![false; encoding.actions.count()]);
    encoder.observe(encoding, node, node.snapshot().turn(), &mut planes);
    let outcome = encoder.mask(encoding, node, &mut mask);
    (planes, mask, outcome)
}

fn child(encoder: &mut Encoder, encoding: &Encoding, node: &Arc<Node>, action: usize) -> Option<Arc<Node>> {
    let step = encoder.legal_step(encoding, node, action as i64).unwrap();
    encoder.cursor.child(node, step).ok()
}

fn any_action(mask: &[bool], rng: &mut Rng) -> Option<usize> {
    let legal = Vec::from_iter((0..mask.len()).filter(|&action| mask[action]));
    legal.get(rng.below(legal.len())).copied()
}

#[test]
fn a_batch_shows_what_its_nodes_do_when_games_are_moved_about() {
    for game in bundled_names().into_iter().map(bundled).chain(random_games(30)) {
        let Ok(mut batch) = batch_of(&game, EVERYTHING, 3) else { continue };
        let (encoding, mut encoder, mut rng) = (batch.encoding.clone(), Encoder::new(&game), Rng::new(2));
        for _ in 0..40 {
            let Ok(_) = batch.step(&batch.sample(&mut rng)) else { break };
            let moved = batch.node(rng.below(3)).unwrap();
            batch.set(rng.below(3), moved, rng.below(9) == 0);
            let frame = batch.frame();
            let rows =
                frame.observations.chunks(encoding.planes.size()).zip(frame.masks.chunks(encoding.actions.count()));
            for (index, (planes, mask)) in rows.enumerate() {
                let node = batch.node(index).unwrap();
                let (own_planes, own_mask, _) = seen(&mut encoder, &encoding, &node);
                assert!(planes == own_planes && mask == own_mask, "{}", node.line(&game).position);
                assert_eq!(
                    encoder.cursor.visit_with_history(&node).history_key(),
                    node.line(&game).position.history_key()
                );
            }
        }
    }
}

/// The same rules, from their start as it is after a turn.
fn turned(game: &Game, turn: boardwright_engine::symmetry::Orientation) -> Game {
    let (board, mut rules) = (&game.rules().board, game.rules().clone());
    rules.start.iter_mut().for_each(|(square, _)| *square = turn.square(board, *square).unwrap());
    let numbers = rules.numbers.iter_mut().flat_map(|number| &mut number.start);
    numbers.for_each(|(square, _)| *square = turn.square(board, *square).unwrap());
    for mark in &mut rules.marks {
        mark.start = mark.start.iter().map(|square| turn.square(board, square).unwrap()).collect();
    }
    Game::new(rules).unwrap()
}

#[test]
fn observations_masks_and_results_commute_with_every_symmetry() {
    let (mut rng, mut counts) = (Rng::new(3), HashMap::new());
    for (name, options) in bundled_names().into_iter().flat_map(|name| [(name, Options::default()), (name, EVERYTHING)])
    {
        let game = bundled(name);
        let (encoding, mut encoder) = (Encoding::new(&game, options).unwrap(), Encoder::new(&game));
        let symmetries = encoding.symmetries();
        counts.insert((name, options.mover_view), symmetries.len());
        // From the mover's side the second player's board is turned by another of the rules' symmetries.
        let commutes = |it: &&boardwright_environment::Symmetry| {
            let view = boardwright_engine::terms::second_view(game.rules());
            !options.mover_view || it.turn.then(view) == view.then(it.turn)
        };
        for symmetry in symmetries[1..].iter().filter(commutes) {
            let mut nodes = [game.start(), turned(&game, symmetry.turn).start()].map(|it| Node::beginning(&it, false));
            for _ in 0..300 {
                let [(planes, mask, outcome), image] = nodes.each_ref().map(|node| seen(&mut encoder, &encoding, node));
                let turned_planes = Vec::from_iter(symmetry.sources.iter().map(|&source| planes[source as usize]));
                let is_same = |(&to, &legal): (&u32, &bool)| image.1[to as usize] == legal;
                assert!(turned_planes == image.0 && symmetry.actions.iter().zip(&mask).all(is_same), "{name}");
                assert_eq!(outcome, image.2, "{name}");
                let Some(action) = any_action(&mask, &mut rng) else { break };
                let actions = [action, symmetry.actions[action] as usize];
                nodes = [0, 1].map(|side| child(&mut encoder, &encoding, &nodes[side], actions[side]).unwrap());
            }
        }
    }
    for (name, count) in
        [("go", 8), ("dots-and-boxes", 8), ("amazons", 8), ("breakthrough", 2), ("hex", 2), ("chess", 1)]
    {
        assert_eq!([counts[&(name, false)], counts[&(name, true)]], [count; 2], "{name}");
    }
}

#[test]
fn from_the_movers_side_both_players_see_the_same_start() {
    for name in ["breakthrough", "chess", "xiangqi"] {
        let game = bundled(name);
        let (encoding, mut encoder) = (Encoding::new(&game, EVERYTHING).unwrap(), Encoder::new(&game));
        let [first, second] = [" w", " b"].map(|turn| {
            let node = Node::root(&game, Some(&game.start().to_string().replacen(" w", turn, 1))).unwrap();
            seen(&mut encoder, &encoding, &node)
        });
        let pieces = game.rules().pieces().count() * encoding.planes.shape[1] * encoding.planes.shape[2];
        assert!(first.0[..pieces] == second.0[..pieces] && first.1 == second.1, "{name}");
        assert!(encoding.actions.step(Player::Second, 0).is_some());
    }
}

/// Whether some two positions of random games look alike but have different legal actions.
fn hides_something(game: &Game, markov: bool, games: usize) -> bool {
    let encoding = Encoding::new(game, Options { markov, ..Options::default() }).unwrap();
    let (mut encoder, mut rng, mut masks) = (Encoder::new(game), Rng::new(4), HashMap::new());
    let (area, names) = (encoding.planes.shape[1] * encoding.planes.shape[2], &encoding.planes.names);
    (0..games).any(|_| {
        let mut next = Node::root(game, None).ok();
        for _ in 0..60 {
            let Some(node) = next.take() else { break };
            let (planes, mask, outcome) = seen(&mut encoder, &encoding, &node);
            // A counter beyond a plane's range is the one thing that is not shown.
            let is_clamped =
                |(plane, name): (&[i8], &String)| name.ends_with("count") && plane[0].unsigned_abs() >= 127;
            if outcome.is_some() || planes.chunks(area).zip(names).any(is_clamped) {
                break;
            }
            next = any_action(&mask, &mut rng).and_then(|action| child(&mut encoder, &encoding, &node, action));
            if *masks.entry(planes).or_insert_with(|| mask.clone()) != mask {
                return true;
            }
        }
        false
    })
}

#[test]
fn with_the_markov_planes_positions_that_look_alike_have_the_same_moves() {
    let go = Game::new(Source::open("go").unwrap().check(&[("size", "3")]).unwrap().rules).unwrap();
    assert_eq!([false, true].map(|markov| hides_something(&go, markov, 1_000)), [true, false]);
    assert!(random_games(50).all(|game| !hides_something(&game, true, 6)));
}

#[test]
fn a_very_long_game_is_dropped_without_overflowing_the_stack() {
    let rules = "board 2 x 2\npiece stone\nmove wait: pass\nwin full when no empty\nlimit 100000 plies";
    let game = Game::new(Source::from_text("long", rules).check(&[]).unwrap().rules).unwrap();
    let (mut encoder, root) = (Encoder::new(&game), Node::root(&game, None).unwrap());
    let step = encoder.steps(&root).0[0];
    assert_eq!(encoder.cursor.descend(&root, &vec![step; 99_999]).unwrap().snapshot().ply(), 99_999);
}

#[test]
fn a_node_knows_a_repetition_as_a_position_does() {
    let rules = "board 3 x 2\npiece king goes orthogonal [empty]\nstart king on a1\ndraw again when repetitions >= 2 and cycle > 8";
    let game = Game::new(Source::from_text("shuffle", rules).check(&[]).unwrap().rules).unwrap();
    let (mut encoder, mut rng, mut legal) = (Encoder::new(&game), Rng::new(5), Vec::new());
    for _ in 0..200 {
        let (mut node, mut position) = (Node::root(&game, None).unwrap(), game.start());
        while position.steps(&mut legal).is_none() {
            let step = legal[rng.below(legal.len())];
            node = encoder.cursor.child(&node, step).unwrap();
            position.play_unchecked(step);
            assert_eq!(encoder.steps(&node).1, position.outcome());
        }
    }
}
