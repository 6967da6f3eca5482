use crate::{colour, fractal, is_near, pixels, request, start};
use boardwright_engine::Position;
use boardwright_fractal::{Budget, Fractal, Method, Rect, Request, Value};
use boardwright_rules::Player;

fn values(fractal: &Fractal) -> Vec<f64> {
    fractal.first_moves().iter().map(|tile| tile.value.unwrap()).collect()
}

#[test]
fn the_first_moves_of_tic_tac_toe_have_their_known_colours() {
    assert_eq!([0.0, 0.5, 0.75, 1.0].map(colour), [[0, 0, 255], [255, 255, 1], [255, 128, 0], [255, 0, 0]]);
    for (value, known, slack) in [(Value::Count, [0.650, 0.583, 0.736], 1), (Value::Sample, [0.697, 0.615, 0.782], 3)] {
        let found = pixels(&fractal("tic-tac-toe", Request { playouts: Some(100_000), ..request(1, 3, value) }));
        for (pixel, kind) in found.into_iter().zip([0, 1, 0, 1, 2, 1, 0, 1, 0]) {
            assert!(is_near(pixel, colour(known[kind]), slack), "{value:?} {pixel:?}");
        }
    }
    let usual = fractal("tic-tac-toe", Request::new(1, [3, 3]));
    assert_eq!((usual.value, usual.root().games), (Value::Count, Some([131_184.0, 77_904.0, 46_080.0])));
}

#[test]
fn exactly_four_tiles_are_bluest_at_depth_three() {
    let fractal = fractal("tic-tac-toe", request(3, 27, Value::Count));
    let pixels = pixels(&fractal);
    let bluest = *pixels.iter().max_by_key(|pixel| pixel[2]).unwrap();
    let places = (0..27 * 27).filter(|&at| pixels[at as usize] == bluest);
    let names: Vec<_> = places.map(|at| fractal.tiles_at(at % 27, at / 27).pop().unwrap().name()).collect();
    assert_eq!(names, ["b3 b2 b1", "a2 b2 c2", "c2 b2 a2", "b1 b2 b3"]);
    assert!(is_near(bluest, colour(0.279), 1));
}

#[test]
fn eight_queens_has_92_solutions_and_the_known_number_through_each_square() {
    const QUARTER: [[u8; 4]; 4] = [[4, 8, 16, 18], [8, 16, 14, 8], [16, 14, 4, 12], [18, 8, 12, 8]];
    let fractal = fractal("queens", request(1, 8, Value::Solutions));
    assert_eq!(fractal.root().amount, Some(92.0));
    for (at, pixel) in (0..).zip(pixels(&fractal)) {
        let [x, y] = [at % 8, at / 8];
        let through = f64::from(QUARTER[x.min(7 - x) as usize][y.min(7 - y) as usize]);
        assert_eq!((fractal.tiles_at(x, y)[1].amount, pixel), (Some(through), colour(through / 18.0)));
    }
}

#[test]
fn reach_is_lighter_where_more_pieces_can_be_placed() {
    let greys = |text, depth, side| -> Vec<_> {
        pixels(&fractal(text, request(depth, side, Value::Reach))).iter().map(|pixel| pixel[0]).collect()
    };
    assert_eq!(greys("queens size=4", 1, 4)[..4], [191, 255, 255, 191]);
    assert_eq!(greys("queens size=3", 1, 3)[3..6], [170, 85, 170]);
    // Three rooks can be placed in 9 × 4 × 1 orders.
    assert_eq!(greys("queens size=3 piece=rook", 3, 27).iter().filter(|&&grey| grey == 255).count(), 36);
}

#[test]
fn a_puzzle_too_large_to_count_is_estimated() {
    let exact = fractal("queens size=5 piece=king", request(1, 5, Value::Solutions));
    let budget = Budget { usual: 0.0, most: 1e12 };
    let sampled =
        fractal("queens size=5 piece=king", Request { budget, playouts: Some(4_000), ..Request::new(1, [5, 5]) });
    assert!(exact.is_exact() && sampled.method == Method::Sampled { playouts: 4_000 });
    assert!(values(&exact).iter().zip(values(&sampled)).all(|(exact, sampled)| (exact - sampled).abs() < 0.08));
}

/// All the games, and the result of best play, with nothing shared.
fn plain(position: &mut Position) -> ([f64; 3], f64) {
    let (mut steps, mut games) = (Vec::new(), [0.0; 3]);
    if let Some(outcome) = position.steps_or_rolls(&mut steps) {
        let result = outcome.winner.map_or(2, Player::index);
        games[result] = 1.0;
        return (games, [1.0, 0.0, 0.5][result]);
    }
    let better = if position.turn() == Player::First { f64::max } else { f64::min };
    let scores = steps.into_iter().map(|step| {
        position.play_unchecked(step);
        let (below, score) = plain(position);
        position.undo();
        (0..3).for_each(|result| games[result] += below[result]);
        score
    });
    let best = scores.reduce(better).unwrap();
    (games, best)
}

#[test]
fn counting_and_minimax_agree_with_plain_recursion() {
    for text in ["othello size=4", "hex size=3 b2", "dots-and-boxes size=2 a1n a1e b2n b2e", "tic-tac-toe a1"] {
        let mut position = start(text).position;
        let counted = fractal(text, request(2, 400, Value::Count));
        // With so little work the games cannot be counted, and the solver must do.
        let solved =
            fractal(text, Request { budget: Budget { usual: 4e5, most: 1e12 }, ..request(4, 4_000, Value::Minimax) });
        let exact = fractal(text, Request { value: Some(Value::Minimax), ..Request::new(1, [9, 9]) });
        assert_eq!(exact.method, Method::Counted { rests_on_limit: false });
        for ((counted, exact), searched) in counted.first_moves().iter().zip(values(&exact)).zip(values(&solved)) {
            position.play_named(&counted.moves[0]).unwrap();
            let (games, best) = plain(&mut position);
            position.undo_move();
            assert_eq!((counted.games, exact), (Some(games), best), "{text} {}", counted.name());
            assert!(searched == best || !solved.is_exact(), "{text}");
        }
    }
}

#[test]
fn minimax_by_search_sees_a_mate() {
    let fractal = fractal("chess f2f3 e7e5", request(1, 64, Value::Minimax));
    let lost: Vec<_> =
        fractal.first_moves().iter().filter(|tile| tile.value == Some(0.0)).map(|tile| tile.name()).collect();
    assert!(lost == ["g2g4", "h2h3"] && !fractal.is_exact(), "{lost:?}");
}

#[test]
fn views_of_searches_show_pruning_and_visits() {
    let pruned = fractal("tic-tac-toe", request(2, 9, Value::AlphaBeta));
    let replies = pruned.parts(&pruned.root()).into_iter().map(|first| pruned.parts(&first));
    let searched: Vec<_> = replies.map(|tiles| tiles.iter().filter(|tile| tile.value.is_some()).count()).collect();
    assert!(searched.contains(&8) && searched.contains(&1) && !searched.contains(&0), "{searched:?}");
    let visited =
        fractal("connect-four", Request { playouts: Some(5_000), ..request(2, 49, Value::Mcts) }).first_moves();
    let visits: Vec<_> = visited.iter().map(|tile| tile.amount.unwrap()).collect();
    assert!(visits.iter().sum::<f64>() == 5_000.0 && visits[3] > 3.0 * visits[0], "{visits:?}");
}

#[test]
fn tiles_below_a_pixel_are_the_mean_of_what_they_hold() {
    let (large, small) = (pixels(&fractal("tic-tac-toe", request(6, 729, Value::Count))), request(6, 9, Value::Count));
    for (at, pixel) in pixels(&fractal("tic-tac-toe", small)).into_iter().enumerate() {
        let held = (0..81 * 81).map(|inner| large[(at / 9 * 81 + inner / 81) * 729 + at % 9 * 81 + inner % 81]);
        let mean =
            [0, 1, 2].map(|channel| held.clone().map(|pixel| u32::from(pixel[channel])).sum::<u32>() / (81 * 81));
        assert!(is_near(pixel, mean.map(|mean| mean as u8), 1), "{at}");
    }
}

#[test]
fn regions_join_without_seams() {
    for (text, value) in [("tic-tac-toe", Value::Count), ("gomoku size=6", Value::Sample), ("chess", Value::Sample)] {
        let region = |region, side| {
            pixels(&fractal(text, Request { region: Some(region), playouts: Some(2), ..request(2, side, value) }))
        };
        let (whole, corner) = (region(Rect::UNIT, 288), region(Rect::new(0.25, 0.75, 0.25, 0.25), 72));
        assert!((0..72 * 72).all(|at| is_near(corner[at], whole[(216 + at / 72) * 288 + 72 + at % 72], 1)), "{text}");
    }
}
