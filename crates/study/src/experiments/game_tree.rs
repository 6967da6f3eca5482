//! The first plies of the game as a fractal.

use crate::effort::Stage;
use crate::lab::{LEAST_THINKING, Lab};
use boardwright_engine::Line;
use boardwright_fractal::{Budget, Fractal, Layout, Palette, Rect, Request, Style, Value, tiles_by_depth};
use boardwright_players::Entrant;
use boardwright_strong::{Settings, Strong};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// The depth is the greatest with about this many tiles at most.
const USUAL_TILES: f64 = 7_000.0;
const SHADES: u32 = 500;
const MAX_TILES: usize = 20_000;
/// A picture of one ply would only repeat the first moves, and one of more than this has tiles too small to see.
const DEPTHS: RangeInclusive<u32> = 2..=4;
/// There is nothing to see unless the values differ by this much.
const LEAST_RANGE: f64 = 0.01;
/// The reader can enlarge any tile, so none is too small.
const PIXELS: u32 = 1 << 30;

/// The tiles are listed in columns, each after its parent, from the root.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameTree {
    /// In plies.
    pub depth: u32,
    /// What the values are, and how they were found.
    pub description: String,
    pub exact: bool,
    /// The moves share their tile in rows, and do not lie on the board.
    #[serde(default)]
    pub packed: bool,
    /// The values are those of best play, as far as that is known, and not shares of all games.
    #[serde(default)]
    pub is_minimax: bool,
    /// The board's width over its height.
    pub aspect: f64,
    /// The colours of evenly spaced values from 0 to 1, and the meanings of the first and the last.
    pub colours: Vec<String>,
    pub ends: [String; 2],
    /// Parts of a tile: left, top, width and height, as shares of its own.
    pub places: Vec<[f64; 4]>,
    /// For each tile: its parent's index, its place's index, its moves from the start and its value from 0 to 1.
    pub parent: Vec<usize>,
    pub place: Vec<usize>,
    pub moves: Vec<String>,
    pub value: Vec<f64>,
}

impl GameTree {
    pub fn draw(lab: &Lab) -> Option<GameTree> {
        if lab.is_quick() || lab.is_over() {
            return None;
        }
        lab.announce(Stage::GameTree.activity());
        let (work, layout) = (lab.budget.of(Stage::GameTree), Layout::telling(lab.start.game()));
        let request = Request {
            seed: lab.seed,
            layout: Some(layout),
            // With no limit, no clock is read.
            budget: Budget { usual: work / 3.0, most: f64::INFINITY },
            context: &lab.context.quietly(),
            ..Request::new(*DEPTHS.end(), [PIXELS; 2])
        };
        let tiles = tiles_by_depth(lab.start, &request);
        let depth =
            Some(tiles.partition_point(|&tiles| tiles <= USUAL_TILES) as u32).filter(|depth| DEPTHS.contains(depth))?;
        let player = lab.model(0).cloned().map(|model| {
            let nodes = ((work / tiles[depth as usize - 1] / model.node_cost()) as u64)
                .clamp(LEAST_THINKING.into(), lab.budget.max_simulations.max(LEAST_THINKING).into());
            Entrant::new("the trained player", move || Ok(Strong::new(&model, Settings::of_nodes(nodes))))
        });
        let request =
            Request { depth, value: player.as_ref().map(|_| Value::Minimax), player: player.as_ref(), ..request };
        let tree = GameTree::of(&Fractal::new(&Line::at(lab.start.clone()), &request).ok()?, depth, layout)?;
        let (low, high) = tree.value.iter().fold((1.0, 0.0), |(low, high), &value| (value.min(low), value.max(high)));
        (high - low >= LEAST_RANGE).then_some(tree)
    }

    fn of(fractal: &Fractal, depth: u32, layout: Layout) -> Option<GameTree> {
        let style = Style { palette: Palette::ColourBlind, spread: Some(fractal.spread()), ..Style::default() };
        let colour = |step: u32| style.colour(fractal.scale(), Some(f64::from(step) / f64::from(SHADES)));
        let rounded = |number: f64, scale: f64| (number * scale).round() / scale;
        let (mut tiles, mut parent, mut place) = (vec![fractal.root()], vec![0], vec![0]);
        let (mut places, mut known, mut next) = (vec![[0.0, 0.0, 1.0, 1.0]], HashMap::new(), 0);
        while let Some(tile) = tiles.get(next).cloned() {
            for part in fractal.parts(&tile) {
                let (outer, Rect { x, y, width, height }) = (tile.rect, part.rect);
                let shares = [
                    (x - outer.x) / outer.width,
                    (y - outer.y) / outer.height,
                    width / outer.width,
                    height / outer.height,
                ];
                let shares = shares.map(|share| rounded(share, 1e5).abs());
                place.push(*known.entry(shares.map(f64::to_bits)).or_insert_with(|| {
                    places.push(shares);
                    places.len() - 1
                }));
                parent.push(next);
                tiles.push(part);
            }
            next += 1;
            if tiles.len() > MAX_TILES {
                return None;
            }
        }
        Some(GameTree {
            depth,
            description: fractal.description(),
            exact: fractal.is_exact(),
            packed: layout.is_packed(),
            is_minimax: fractal.value == Value::Minimax,
            aspect: rounded(layout.aspect(), 1e5),
            colours: (0..=SHADES)
                .map(colour)
                .map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"))
                .collect(),
            ends: fractal.scale_ends(),
            places,
            parent,
            place,
            moves: tiles.iter().map(|tile| tile.name()).collect(),
            value: tiles.iter().map(|tile| rounded(tile.value.unwrap_or(0.5), 1e3)).collect(),
        })
    }
}
