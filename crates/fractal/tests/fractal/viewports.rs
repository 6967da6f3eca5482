use super::{fractal, request, start};
use boardwright_fractal::{Layout, Rect, Request, Value, Viewport};

fn assert_near(found: Rect, expected: Rect) {
    let gaps =
        [found.x - expected.x, found.y - expected.y, found.width - expected.width, found.height - expected.height];
    assert!(gaps.iter().all(|gap| gap.abs() < 1e-9), "{found:?} is not {expected:?}");
}

#[test]
fn a_viewport_finds_each_move_where_the_picture_has_it() {
    for (game, is_telling) in
        ["hex size=3", "kono", "kage", "draughts"].into_iter().flat_map(|game| [(game, false), (game, true)])
    {
        let line = start(game);
        let layout =
            if is_telling { Layout::telling(line.position.game()) } else { Layout::new(line.position.game().rules()) };
        let picture =
            fractal(game, Request { playouts: Some(1), layout: Some(layout), ..request(1, 1_024, Value::Sample) });
        for tile in picture.first_moves() {
            let speck = tile.rect.part(Rect::new(0.1, 0.1, 0.8, 0.8));
            let mut pointer = Viewport { line: line.clone(), region: speck, layout };
            assert_near(pointer.point(), tile.rect);
            assert_eq!(pointer.line.moves(), tile.moves);

            let mut viewport = Viewport { line: line.clone(), region: tile.rect, layout };
            viewport.settle();
            assert_eq!(viewport.line.moves(), tile.moves);
            assert_near(viewport.region, Rect::UNIT);
            viewport.region = Rect::new(-1e3, -1e3, 2e3, 2e3);
            assert_near(viewport.settle(), tile.rect);
            assert_eq!((viewport.line.moves().len(), viewport.region), (0, Rect::UNIT));
        }
    }
}
