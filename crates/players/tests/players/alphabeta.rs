use super::{after, bundled, name, steps};
use boardwright_engine::{Line, Position, Rng};
use boardwright_players::{AlphaBeta, Evaluation, Found, Minimax, Player, SearchLimits};
use boardwright_work::Context;
use std::sync::Arc;

fn search(player: &mut impl Player, position: &mut Position) -> Found {
    let (before, legal) = (position.to_string(), steps(position));
    let mut line = Line::at(position.clone());
    let found = player.search(&mut line, &legal, &mut Rng::new(1), Context::unlimited(), None).unwrap();
    assert_eq!(line.position.to_string(), before);
    found
}

fn to_depth(depth: u32) -> AlphaBeta {
    AlphaBeta::new(SearchLimits { depth: Some(depth), ..SearchLimits::NONE }, None)
}

#[test]
fn alpha_beta_gives_the_value_of_minimax_in_every_game() {
    for game in boardwright_rules::bundled_names() {
        let mut position = bundled(game, &[]);
        let (evaluation, mut rng) = (Arc::new(Evaluation::new(position.game())), Rng::new(3));
        for round in 0..8 {
            for _ in 0..rng.below(12) {
                let legal = steps(&mut position);
                legal.get(rng.below(legal.len())).into_iter().for_each(|&step| position.play_unchecked(step));
            }
            while position.is_mid_move() || position.outcome().is_some() {
                position.undo();
            }
            while let Some(roll) = position.roll(&mut rng) {
                position.play_unchecked(roll);
            }
            let quiescence = [0, 2][round % 2];
            let depth = (1..=6).take_while(|&depth| depth == 1 || position.perft(depth) < 20_000).last().unwrap();
            let plain = search(&mut Minimax { depth, quiescence, evaluation: evaluation.clone() }, &mut position);
            let limits = SearchLimits { depth: Some(depth), quiescence, ..SearchLimits::NONE };
            let pruned = search(&mut AlphaBeta::new(limits, Some(evaluation.clone())), &mut position);
            assert_eq!(pruned.value, plain.value, "{game} at depth {depth} in {position}");
        }
    }
}

#[test]
fn it_searches_far_fewer_nodes_than_minimax() {
    let mut position = bundled("kage", &[]);
    let evaluation = Arc::new(Evaluation::new(position.game()));
    let plain = search(&mut Minimax { depth: 2, quiescence: 0, evaluation }, &mut position);
    assert_eq!(plain.nodes, 148 + 21_754);
    assert!(search(&mut to_depth(2), &mut position).nodes < plain.nodes / 10);
}

#[test]
fn it_finds_a_mate_and_the_line_to_it() {
    let mut position = bundled("chess", &[]).game().position("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1").unwrap();
    let found = search(&mut to_depth(5), &mut position);
    assert_eq!((name(&position, found.step), found.value, found.line.len()), ("a1a6".to_owned(), Some(1.0), 3));
}

#[test]
fn quiescence_sees_the_recapture() {
    let mut position = after(bundled("chess", &[]), "e2e4 e7e5 d1h5 b8c6");
    let mut greedy = AlphaBeta::new(SearchLimits { depth: Some(1), quiescence: 0, ..SearchLimits::NONE }, None);
    let choices = [search(&mut greedy, &mut position), search(&mut to_depth(1), &mut position)];
    assert_eq!(choices.map(|found| position.occupant(found.step.target().unwrap()).is_some()), [true, false]);
}

#[test]
fn a_limit_of_nodes_is_kept() {
    let found = search(
        &mut AlphaBeta::new(SearchLimits { nodes: Some(5_000), ..SearchLimits::NONE }, None),
        &mut bundled("go", &[]),
    );
    assert!((5_000..5_100).contains(&found.nodes) && found.depth >= Some(2), "{found:?}");
}

#[test]
fn the_evaluation_ranks_pieces_and_likes_progress() {
    let chess = bundled("chess", &[]);
    let evaluation = Evaluation::new(chess.game());
    let [pawn, knight, _, _, queen] =
        [0, 1, 2, 3, 4].map(|kind| evaluation.worth(boardwright_rules::Piece { kind, owner: None }));
    assert!(pawn == 100 && 2 * pawn < knight && 2 * knight < queen, "{pawn} {knight} {queen}");
    let mut four = bundled("connect-four", &[]);
    let first = search(&mut to_depth(1), &mut four).step;
    assert_eq!(name(&four, first), "d1");
}
