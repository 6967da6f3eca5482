use super::{fractal, request, start};
use boardwright_fractal::{Rect, Request, Value, Viewport};

fn assert_near(found: Rect, expected: Rect) {
    let gaps =
        [found.x - expected.x, found.y - expected.y, found.width - expected.width, found.height - expected.height];
    assert!(gaps.iter().all(|gap| gap.abs() < 1e-9), "{found:?} is not {expected:?}");
}

#[test]
fn a_viewport_finds_each_move_where_the_picture_has_it() {
    for game in ["hex size=3", "kono", "kage", "draughts"] {
        let line = start(game);
        let picture = fractal(game, Request { playouts: Some(1), ..request(1, 1_024, Value::Sample) });
        for tile in picture.first_moves() {
            let speck = tile.rect.part(Rect::new(0.1, 0.1, 0.8, 0.8));
            let mut pointer = Viewport { line: line.clone(), region: speck };
            assert_near(pointer.point(), tile.rect);
            assert_eq!(pointer.line.moves(), tile.moves);

            let mut viewport = Viewport { line: line.clone(), region: tile.rect };
            viewport.settle();
            assert_eq!(viewport.line.moves(), tile.moves);
            assert_near(viewport.region, Rect::UNIT);
            viewport.region = Rect::new(-1e3, -1e3, 2e3, 2e3);
            assert_near(viewport.settle(), tile.rect);
            assert_eq!((viewport.line.moves().len(), viewport.region), (0, Rect::UNIT));
        }
    }
}
