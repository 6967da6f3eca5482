use crate::{colour, fractal, pixels, request, start};
use boardwright_engine::{Line, Rng};
use boardwright_fractal::{Fractal, Layout, Rect, Request, Value};

fn sampled(depth: u32, side: u32) -> Request<'static> {
    Request { playouts: Some(1), ..request(depth, side, Value::Sample) }
}

fn place(line: &Line, name: &str, cells: [f64; 2]) -> [f64; 4] {
    let tiles = Fractal::new(line, &sampled(1, 1 << 20)).unwrap().first_moves();
    let Rect { x, y, width, height } = tiles.iter().find(|tile| tile.name() == name).unwrap().rect;
    [x * cells[0], y * cells[1], width * cells[0], height * cells[1]].map(|length| (length * 1e6).round() / 1e6)
}

#[test]
fn every_legal_move_of_every_game_has_a_tile_of_its_own() {
    for name in boardwright_rules::bundled_names() {
        let (mut position, mut rng, mut legal) = (start(name).position, Rng::new(1), Vec::new());
        while position.ply() < 45 && position.steps_or_rolls(&mut legal).is_none() {
            if position.ply() % 22 == 0 && !position.is_mid_ply() && !position.is_roll() {
                let tiles = Fractal::new(&Line::at(position.clone()), &sampled(1, 1 << 30)).unwrap().first_moves();
                assert_eq!(tiles.iter().map(|tile| tile.name()).collect::<Vec<_>>(), position.move_names().unwrap());
                let rects: Vec<_> =
                    tiles.iter().map(|tile| tile.rect.part(Rect::new(0.01, 0.01, 0.98, 0.98))).collect();
                let is_apart = |a: &Rect, b: &Rect| a.x + a.width < b.x || a.y + a.height < b.y;
                for (index, a) in rects.iter().enumerate() {
                    assert!(a.x > 0.0 && a.y > 0.0 && a.x + a.width < 1.0 && a.y + a.height < 1.0, "{name}");
                    assert!(rects[..index].iter().all(|b| is_apart(a, b) || is_apart(b, a)), "{name}");
                }
            }
            position.play_unchecked(legal[rng.below(legal.len())]);
        }
    }
}

#[test]
fn a_roll_shares_its_tile_and_its_value_by_the_chances() {
    let fractal = Fractal::new(&start("ur"), &Request { playouts: Some(50), ..sampled(1, 1 << 20) }).unwrap();
    let (tiles, whole) = (fractal.parts(&fractal.root()), fractal.root().rect);
    let share = |rect: Rect| rect.width * rect.height / (whole.width * whole.height);
    for (tile, sixteenths) in tiles.iter().zip([1.0, 4.0, 6.0, 4.0, 1.0]) {
        assert!((share(tile.rect) - sixteenths / 16.0).abs() < 1e-4, "{}", tile.name());
    }
    let mean: f64 = tiles.iter().map(|tile| tile.value.unwrap() * share(tile.rect)).sum();
    assert!(tiles.len() == 5 && (mean - fractal.root().value.unwrap()).abs() < 1e-6);
}

#[test]
fn moves_are_where_the_manual_says() {
    let chess = start("chess");
    assert_eq!(place(&chess, "e2e4", [64.0; 2]), [36.0, 52.0, 1.0, 1.0]);
    let promoting = Line::new(chess.position.game(), Some("8/P7/8/8/8/8/8/k1K5 w")).unwrap();
    assert_eq!(place(&promoting, "a7a8n", [64.0; 2]), [0.0, 8.0, 0.5, 0.5]);
    assert_eq!(place(&start("connect-four"), "b1", [7.0, 6.0]), [1.0, 5.0, 1.0, 1.0]);
    assert_eq!(place(&start("hex size=3"), "a3", [4.0, 3.0]), [1.0, 0.0, 1.0, 1.0]);
    assert_eq!(place(&start("dots-and-boxes"), "a1e", [7.0; 2]), [2.0, 5.0, 1.0, 1.0]);
    assert_eq!(place(&start("go size=5"), "pass", [5.0; 2]), [2.375, 4.75, 0.25, 0.25]);
    assert_eq!(place(&start("othello d3 c3 b3 b2 f5 a3 a1 c1"), "pass", [1.0; 2]), [0.0, 0.0, 1.0, 1.0]);
    assert_eq!(Layout::new(start("connect-four").position.game().rules()).pixels(700), [700, 600]);
}

#[test]
fn an_illegal_or_finished_tile_keeps_its_parents_colour() {
    let [first, second] =
        [1, 2].map(|depth| pixels(&fractal("tic-tac-toe a1 b1 a2 b2", request(depth, 9, Value::Count))));
    let tile = |pixels: &[_], x: usize, y: usize| {
        [0, 1, 2].map(|row| pixels[(3 * y + row) * 9 + 3 * x..][..3].to_vec()).concat()
    };
    assert_eq!(tile(&second, 0, 0), [colour(1.0); 9]);
    assert_eq!(tile(&second, 2, 0)[2], tile(&first, 2, 0)[2]);
    assert_ne!(tile(&second, 2, 0), tile(&first, 2, 0));
}
