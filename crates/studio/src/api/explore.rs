//! Pictures of a region of the fractal, and what lies at a point of it.

use super::{Answer, Call};
use crate::failure::{Fallible, require};
use anyhow::Context as _;
use base64::prelude::{BASE64_STANDARD, Engine};
use boardwright_arena::stats::{Z, wilson};
use boardwright_fractal::{Budget, Fractal, Layout, Method, Palette, Rect, Request, Style, Tile, Value, Viewport};
use boardwright_players::Entrant;
use boardwright_report::board::Setup;
use serde_json::json;
use std::ops::RangeInclusive;

const MAX_PIXELS: u32 = 2_048;
/// Beyond these a region's arithmetic would show.
const SIDES: RangeInclusive<f64> = 1e-11..=1e11;
const MILLISECONDS: RangeInclusive<f64> = 1.0..=5_000.0;
/// In estimated nanoseconds: no picture may need more, and a point's value gets this much.
const MOST_WORK: f64 = 20e9;
const SPOT_WORK: f64 = 2e7;
/// A tile with this share of the picture is outlined, unless there are too many such for outlines to help.
const LEAST_OUTLINED: f64 = 1e-4;
const MAX_OUTLINES: usize = 400;
const LEGEND_STOPS: u32 = 20;
/// The `value` that asks for the strong player's, and its nodes for a tile and for a point.
const STRONG: &str = "strong";
const NODES: (u32, u32) = (48, 5_000);
const UNTRAINED: &str = "an untrained player, so study or train the game for truer colours";
const SHADINGS: [Value; 4] = [Value::Sample, Value::Minimax, Value::Solutions, Value::Reach];

fn viewport(call: &Call) -> Fallible<Viewport> {
    let [x, y, width, height] = call.field::<Option<[f64; 4]>>("region")?.unwrap_or([0.0, 0.0, 1.0, 1.0]);
    let is_sound = [width, height].iter().all(|side| SIDES.contains(side)) && x.abs().max(y.abs()) <= *SIDES.end();
    require(is_sound, format!("the sides of `region` should be from {:e} to {:e}", SIDES.start(), SIDES.end()))?;
    let line = call.line()?.1;
    let game = line.position.game();
    let layout = if call.or_default("packed")? { Layout::telling(game) } else { Layout::new(game.rules()) };
    Ok(Viewport { line, region: Rect::new(x, y, width, height), layout })
}

/// The player that judges the tiles, if one is asked for.
fn judge(call: &Call, nodes: u32) -> Fallible<Option<Entrant>> {
    let is_wanted = call.field::<Option<&str>>("value")? == Some(STRONG);
    let entrant = is_wanted.then(|| call.entrant(&*call.game()?, &format!("strong:nodes={nodes}"))).transpose()?;
    let name = |own: &str| if own.contains("model=") { "the trained player" } else { UNTRAINED };
    Ok(entrant.map(|entrant| Entrant { name: name(&entrant.name).into(), ..entrant }))
}

fn request<'a>(call: &'a Call, size: [u32; 2], work: f64, player: Option<&'a Entrant>) -> Fallible<Request<'a>> {
    let named = |name| SHADINGS.into_iter().find(|value| value.name() == name).context("there is no such `value`");
    Ok(Request {
        value: if player.is_some() {
            Some(Value::Minimax)
        } else {
            call.field::<Option<&str>>("value")?.map(named).transpose()?
        },
        player,
        seed: call.seed()?,
        budget: Budget { usual: work, most: if player.is_some() { f64::INFINITY } else { MOST_WORK } },
        context: call.context,
        ..Request::new(Request::MAX_DEPTH, size)
    })
}

fn corners(Rect { x, y, width, height }: Rect) -> [f64; 4] {
    [x, y, width, height]
}

pub fn tile(call: &Call) -> Answer {
    let mut viewport = viewport(call)?;
    let frame = viewport.settle();
    let Rect { width, height, .. } = viewport.region;
    require(SIDES.contains(&width) && SIDES.contains(&height), "`region` is outside the picture")?;
    let (layout, judge) = (viewport.layout, judge(call, NODES.0)?);
    let size = layout.pixels(call.number("size", 1.0..=MAX_PIXELS.into(), 256.0)? as u32);
    let (fractal, is_whole) =
        viewport.draw(request(call, size, 1e6 * call.number("ms", MILLISECONDS, 100.0)?, judge.as_ref())?)?;
    let style = Style {
        palette: if call.or_default("colour_blind")? { Palette::ColourBlind } else { Palette::Classic },
        contrast: call.number("contrast", 0.1..=100.0, 1.0)?,
        spread: call.or_default::<bool>("fit")?.then(|| fractal.spread()),
        shade: call.or_default("shade")?,
        ..Style::default()
    };
    let mut png = Vec::new();
    fractal.write_png(style, call.context, &mut png)?;
    let colour = |value| style.colour(fractal.scale(), value);
    let next = next_tiles(&fractal, viewport.region).into_iter().map(|tile| {
        json!({ "move": tile.name(), "region": corners(tile.rect), "value": tile.value, "colour": colour(tile.value) })
    });
    Ok(json!({
        "moves": viewport.line.moves(),
        "turn": Setup::of(&viewport.line.position).turn,
        "frame": corners(frame),
        "region": corners(viewport.region),
        "aspect": layout.aspect(),
        "png": BASE64_STANDARD.encode(png),
        "final": is_whole && fractal.is_exact(),
        "exact": fractal.is_exact(),
        "playouts": playouts(&fractal),
        "description": fractal.description(),
        "ends": fractal.scale_ends(),
        "legend": Vec::from_iter((0..=LEGEND_STOPS).map(|context| colour(Some(f64::from(context) / f64::from(LEGEND_STOPS))))),
        "outlines": outlines(&fractal, viewport.region),
        "next": Vec::from_iter(next),
    }))
}

/// How many random games each value rests on, if it comes from those.
fn playouts(fractal: &Fractal) -> Option<u32> {
    let Method::Sampled { playouts } = fractal.method else { return None };
    Some(playouts)
}

/// The tiles of the first moves. A move of several steps has none if it is too small or out of view, and then its
/// beginning stands for it. Beginnings that are out of view are left out, unless nothing is in view.
fn next_tiles(fractal: &Fractal, region: Rect) -> Vec<Tile> {
    let is_in_view = |tile: &Tile| {
        let Rect { x, y, width, height } = tile.rect;
        let (across, down) = (x + width / 2.0 - region.x, y + height / 2.0 - region.y);
        (0.0..=region.width).contains(&across) && (0.0..=region.height).contains(&down)
    };
    let (mut open, mut begun) = (fractal.parts(&fractal.root()), Vec::new());
    while let Some(tile) = open.pop() {
        if tile.moves.is_empty() {
            let parts = fractal.parts(&tile);
            begun.extend(parts.is_empty().then_some(tile));
            open.extend(parts);
        }
    }
    let whole = fractal.first_moves();
    if !whole.is_empty() || begun.iter().any(is_in_view) {
        begun.retain(is_in_view);
    }
    [whole, begun].concat()
}

/// The largest tiles. Those that the root is divided into have names.
fn outlines(fractal: &Fractal, region: Rect) -> serde_json::Value {
    let is_large = |tile: &Tile| tile.rect.width * tile.rect.height >= LEAST_OUTLINED * region.width * region.height;
    let mut tiles = fractal.parts(&fractal.root());
    let (named, mut divided) = (tiles.len(), 0);
    while divided < tiles.len() && tiles.len() < MAX_OUTLINES {
        tiles.extend(fractal.parts(&tiles[divided]).into_iter().filter(is_large));
        divided += 1;
    }
    let outline = |(index, tile): (usize, &Tile)| json!({ "name": (index < named).then(|| tile.name()), "region": corners(tile.rect) });
    tiles.iter().enumerate().take(if tiles.len() < MAX_OUTLINES { MAX_OUTLINES } else { named }).map(outline).collect()
}

/// The deepest position whose tile holds the middle of `region`, and is no smaller than it.
pub fn spot(call: &Call) -> Answer {
    let mut viewport = viewport(call)?;
    let region = viewport.point();
    let judge = judge(call, NODES.1)?;
    let request = Request { depth: 0, ..request(call, [1, 1], SPOT_WORK, judge.as_ref())? };
    let fractal = Fractal::new(&viewport.line, &request).ok().filter(|own| own.value != Value::Solutions);
    let (value, playouts) = (fractal.as_ref().and_then(|own| own.root().value), fractal.as_ref().and_then(playouts));
    Ok(json!({
        "moves": viewport.line.moves(),
        "region": corners(region),
        "value": value,
        "exact": fractal.is_some_and(|own| own.is_exact()),
        "playouts": playouts,
        "interval": value.zip(playouts).map(|(share, playouts)| wilson(share, playouts.into(), Z)),
    }))
}
