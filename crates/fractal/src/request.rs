//! What to draw, and why it may not be done.

use crate::{Layout, Rect};
use boardwright_engine::{Position, Step};
use boardwright_players::{Entrant, Forfeit};
use boardwright_work::Context;

/// What a tile's colour stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    /// The first player's share of the decided games, among all that can follow.
    Count,
    /// The same share among random playouts.
    Sample,
    /// The result of best play.
    Minimax,
    /// A puzzle's solutions, over those of the best sibling.
    Solutions,
    /// How many moves can be made in a puzzle.
    Reach,
    /// The scores that an alpha-beta search found, and what it pruned.
    AlphaBeta,
    /// The visits of a Monte Carlo tree search.
    Mcts,
}

impl Value {
    pub const ALL: [Value; 7] =
        [Value::Count, Value::Sample, Value::Minimax, Value::Solutions, Value::Reach, Value::AlphaBeta, Value::Mcts];

    pub fn name(self) -> &'static str {
        ["count", "sample", "minimax", "solutions", "reach", "alphabeta", "mcts"][self as usize]
    }
}

/// Amounts of work, in estimated nanoseconds of one core.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// What a choice that is left open aims to spend: on being exact, or on playouts or search.
    pub usual: f64,
    /// A request that needs more is refused.
    pub most: f64,
}

impl Budget {
    pub const USUAL_MINUTES: u32 = 3;

    /// At most so many minutes, and usually two seconds for every three of them.
    pub fn of_minutes(minutes: u32) -> Budget {
        let most = f64::from(minutes) * 60e9;
        Budget { usual: most / 90.0, most }
    }
}

pub(crate) fn check(context: &Context) -> Result<(), Error> {
    if context.is_over() { Err(Error::Stopped) } else { Ok(()) }
}

pub(crate) fn report(context: &Context, activity: &str, done: usize, all: usize) -> Result<(), Error> {
    context.report(activity, done as f64 / all as f64);
    check(context)
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// In plies. Tiles too small to see are not grown, whatever the depth.
    pub depth: u32,
    /// The picture's width and height in pixels.
    pub size: [u32; 2],
    /// `None` is exact where that is quick, and sampled otherwise.
    pub value: Option<Value>,
    /// For each tile, or for the whole of a Monte Carlo search. `None` is as many as the usual work pays for.
    pub playouts: Option<u32>,
    /// Judges what minimax cannot solve. `None` is alpha-beta.
    pub player: Option<&'a Entrant>,
    /// `None` is the board.
    pub layout: Option<Layout>,
    /// The part of the unit square to show. Regions that are asked for alike join without seams.
    pub region: Option<Rect>,
    /// A region's tiles pool the figures of those inside them, as a whole picture's do. That is sharper, but has seams.
    pub stands_alone: bool,
    /// Legal steps that a zoom will follow. Each tile on the way is grown as if it were the whole picture.
    pub line: &'a [Step],
    pub seed: u64,
    pub budget: Budget,
    pub context: &'a Context,
}

impl Request<'_> {
    pub const MAX_DEPTH: u32 = 1_000;

    pub fn new(depth: u32, size: [u32; 2]) -> Self {
        Request {
            depth,
            size,
            value: None,
            playouts: None,
            player: None,
            layout: None,
            region: None,
            stands_alone: false,
            line: &[],
            seed: 1,
            budget: Budget::of_minutes(Budget::USUAL_MINUTES),
            context: Context::unlimited(),
        }
    }

    pub(crate) fn layout(&self, start: &Position) -> Layout {
        self.layout.unwrap_or_else(|| Layout::new(start.game().rules()))
    }

    /// Where the root's tile lies, in the picture's pixels.
    pub(crate) fn root_tile(&self) -> Rect {
        Rect::of_size(self.size).whole(self.region.unwrap_or(Rect::UNIT))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this cannot finish: {estimate}; {advice}")]
    Refused { estimate: String, advice: String },
    #[error("{0}")]
    Unsuited(String),
    #[error("the player failed: {0}")]
    Player(#[from] Forfeit),
    #[error("interrupted before the picture was done")]
    Stopped,
    #[error(transparent)]
    Write(#[from] std::io::Error),
}
