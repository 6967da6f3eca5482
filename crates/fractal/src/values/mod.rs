//! Choosing how to value a request's tiles, and turning their figures into places on a scale.

mod census;
mod estimate;
mod figures;
mod minimax;
mod searches;

use crate::forecast;
use crate::tree::{Bounds, ROOT, Tree};
use crate::{Error, Rect, Request, Scale, Value};
use boardwright_engine::{Line, Position};
use boardwright_report::words::amount;
use boardwright_rules::Player;
use census::Census;
use estimate::Sampler;
use figures::Figures;

/// A counted game is grown to its full depth, below the size of a pixel, if that takes no more nodes than this.
const NODES_FOR_EXACT_BLENDS: usize = 20_000;
/// The work of growing and painting one tile.
const TILE_WORK: f64 = 200.0;
/// Stretching a smaller spread of values over a whole scale would paint noise as a pattern.
const LEAST_SPREAD: f64 = 0.02;

/// A tree of tiles with their values, ready to be drawn.
pub struct Fractal {
    pub value: Value,
    pub method: Method,
    pub(crate) start: Position,
    pub(crate) tree: Tree,
    pub(crate) figures: Vec<Figures>,
    pub(crate) size: [u32; 2],
    pub(crate) root_tile: Rect,
    /// The ply at which every solution of a puzzle ends, if the order of its moves makes no difference.
    pub(crate) solution_ply: Option<u32>,
}

/// How the values were found.
#[derive(Clone, Debug, PartialEq)]
pub enum Method {
    /// From every game.
    Counted {
        /// Some are drawn by the rules' own `limit`.
        rests_on_limit: bool,
    },
    Sampled {
        playouts: u32,
    },
    /// By the solver, for every tile.
    Solved {
        rests_on_limit: bool,
    },
    /// By the solver for some of the last tiles, and by a player for the rest.
    Searched {
        player: String,
        solved: usize,
        tiles: usize,
    },
    AlphaBeta {
        depth: u32,
        nodes: u64,
    },
    Mcts {
        simulations: u32,
    },
}

impl Fractal {
    pub fn new(start: &Line, request: &Request) -> Result<Fractal, Error> {
        let overflow = start.position.game().watch_overflow();
        let fractal = Fractal::valued(start, request);
        overflow.check().map_err(|error| Error::Unsuited(error.to_string())).and(fractal)
    }

    fn valued(start: &Line, request: &Request) -> Result<Fractal, Error> {
        let (root, is_puzzle) = (&start.position, start.position.game().rules().turns.len() == 1);
        let mut value = request.value.unwrap_or(if is_puzzle { Value::Solutions } else { Value::Count });
        if matches!(value, Value::Solutions | Value::Reach) && !is_puzzle {
            return Err(Error::Unsuited(format!("`{}` is for puzzles, and this game has two players", value.name())));
        }
        let has_rolls = root.game().rules().has_dice() || root.is_before_setup();
        if has_rolls && request.value.is_some_and(|value| !matches!(value, Value::Sample | Value::Minimax)) {
            let chance = if root.is_before_setup() { "a random setup" } else { "dice" };
            let unsuited = format!("`{}` cannot value a game with {chance}; `sample` and `minimax` can", value.name());
            return Err(Error::Unsuited(unsuited));
        }
        let census = match request.value {
            _ if has_rolls => None,
            Some(Value::Sample | Value::AlphaBeta | Value::Mcts) => None,
            Some(Value::Minimax) | None => Census::take(root, request.budget.usual, request.context),
            Some(_) => Census::take(root, request.budget.most, request.context),
        };
        crate::request::check(request.context)?;
        let (tree, figures, method) = match (&census, request.value) {
            (Some(census), _) => from_census(root, request, census)?,
            (None, Some(Value::Count)) => return Err(too_many_games(root)),
            (None, Some(Value::Minimax)) => minimax::search(start, request)?,
            (None, Some(Value::AlphaBeta | Value::Mcts)) => searches::watch(root, request)?,
            (None, _) => {
                value = if value == Value::Count || has_rolls { Value::Sample } else { value };
                let (tree, playouts) = sampler(value).plan(root, request)?;
                let figures = sampler(value).figures(root, &tree, request, playouts)?;
                (tree, figures, Method::Sampled { playouts })
            }
        };
        let is_any_order = |&(wins, ply): &(u64, u32)| {
            wins > 0 && (figures[ROOT].games[0] / orders(ply - root.ply()) / wins as f64 - 1.0).abs() < 1e-12
        };
        let solution_ply = census.map(|census| census.wins).filter(is_any_order).map(|(_, ply)| ply);
        let (size, root_tile) = (request.size, request.root_tile());
        Ok(Fractal { value, method, start: root.clone(), tree, figures, size, root_tile, solution_ply })
    }

    /// Samples every tile again, with fewer playouts or more.
    pub(crate) fn resample(&mut self, request: &Request, playouts: u32) -> Result<(), Error> {
        self.figures = sampler(self.value).figures(&self.start, &self.tree, request, playouts)?;
        self.method = Method::Sampled { playouts };
        Ok(())
    }

    pub fn is_exact(&self) -> bool {
        matches!(self.method, Method::Counted { .. } | Method::Solved { .. })
    }

    /// Whether the depth goes below what the pixels can show.
    pub fn is_cut(&self) -> bool {
        self.tree.is_cut
    }

    pub fn scale(&self) -> Scale {
        match self.value {
            Value::Count | Value::Sample | Value::Minimax | Value::AlphaBeta => Scale::Players,
            Value::Solutions => Scale::Solutions,
            Value::Reach => Scale::Reach,
            Value::Mcts => Scale::Visits,
        }
    }

    /// How near to even and how far from it most of the tiles' values lie, for a scale that tells them apart.
    pub fn spread(&self) -> [f64; 2] {
        let levels = (0..self.figures.len()).filter_map(|node| self.level(node, 1.0, false));
        let mut leads = Vec::from_iter(levels.map(|level| level - 0.5));
        leads.sort_unstable_by(f64::total_cmp);
        let [low, high] = [1, 19].map(|twentieths| leads.get(leads.len() * twentieths / 20).copied().unwrap_or(0.0));
        let far = low.abs().max(high.abs()).max(LEAST_SPREAD);
        [if low * high > 0.0 { low.abs().min(high.abs()).min(far - LEAST_SPREAD) } else { 0.0 }, far]
    }

    /// `Black`, or `first` where the rules give the players no names.
    pub(crate) fn name_of(&self, player: Player) -> String {
        let names = self.start.game().rules().player_names.as_ref();
        names.map_or_else(|| player.to_string(), |names| names[player.index()].clone())
    }

    /// What the low end of the scale means, and the high.
    pub fn scale_ends(&self) -> [String; 2] {
        match self.scale() {
            Scale::Players => [Player::Second, Player::First].map(|player| format!("{} wins", self.name_of(player))),
            Scale::Solutions => ["none", "most"].map(String::from),
            Scale::Reach => ["none", "all"].map(String::from),
            Scale::Visits => ["never", "always"].map(String::from),
        }
    }

    /// What the colours stand for and how that was found, in a few words.
    pub fn description(&self) -> String {
        let first = self.start.game().rules().player_names.as_ref().map_or("First player", |names| &names[0]);
        let what = match self.value {
            Value::Count | Value::Sample => &format!("{first}'s share of wins"),
            Value::Minimax => "Best play",
            Value::Solutions => "Solutions, against the best sibling's",
            Value::Reach => "Pieces that can be placed",
            Value::AlphaBeta => "Alpha-beta's scores, grey where pruned",
            Value::Mcts => "Visits of MCTS",
        };
        let proviso = |rests_on_limit| if rests_on_limit { ", with the limit a draw" } else { "" };
        let how = match &self.method {
            &Method::Counted { rests_on_limit } => format!("exact, over all games{}", proviso(rests_on_limit)),
            Method::Sampled { playouts: 1 } => "sampled, 1 playout a tile".to_owned(),
            Method::Sampled { playouts } => format!("sampled, {playouts} playouts a tile"),
            &Method::Solved { rests_on_limit } => format!("exact, by the solver{}", proviso(rests_on_limit)),
            Method::Searched { player, solved: 0, .. } => format!("searched by {player}"),
            Method::Searched { player, solved, tiles } => format!("{solved} of {tiles} solved, the rest by {player}"),
            Method::AlphaBeta { depth, nodes } => format!("depth {depth}, {nodes} nodes"),
            Method::Mcts { simulations } => format!("{simulations} simulations"),
        };
        format!("{what}: {how}")
    }

    /// The most solutions that any child of a node has, where the scale needs to know.
    pub(crate) fn best_child(&self, node: usize) -> f64 {
        if self.value != Value::Solutions {
            return 0.0;
        }
        self.tree.children(node).map(|child| self.figures[child].games[0]).fold(0.0, f64::max)
    }

    /// A node's place on the scale, from 0 to 1. `None` is a tile that alpha-beta pruned.
    pub(crate) fn level(&self, node: usize, best_sibling: f64, is_divided: bool) -> Option<f64> {
        let (figures, root) = (self.figures[node], self.figures[ROOT]);
        Some(match self.value {
            Value::Count | Value::Sample => figures.first_share(),
            Value::AlphaBeta if figures.games[0] == 0.0 => return None,
            Value::Minimax | Value::AlphaBeta => figures.best.into(),
            Value::Solutions if figures.games[0] == 0.0 => 0.0,
            Value::Solutions => (figures.games[0] / best_sibling).min(1.0),
            Value::Reach => {
                // What shows of a divided tile is where no further piece can go. White is kept for success.
                let placed = if is_divided { self.tree.nodes[node].ply } else { figures.last_ply };
                f64::from(placed) / f64::from((root.last_ply + u32::from(root.games[0] == 0.0)).max(1))
            }
            Value::Mcts => figures.games[0].ln_1p() / root.games[0].ln_1p(),
        })
    }
}

fn sampler(value: Value) -> Sampler {
    if value == Value::Sample { Sampler::Shares } else { Sampler::Lines }
}

/// The orders in which so many moves can be made.
pub(crate) fn orders(moves: u32) -> f64 {
    (1..=moves).map(f64::from).product()
}

fn from_census(root: &Position, request: &Request, census: &Census) -> Result<(Tree, Vec<Figures>, Method), Error> {
    let whole = Tree::grow(root, request, Bounds { nodes: NODES_FOR_EXACT_BLENDS, ignores_size: true, ..Bounds::MOST });
    let tree = whole.map_or_else(|| estimate::grow(root, request, TILE_WORK), Ok)?;
    let figures = census.figures(&tree);
    Ok((tree, figures, Method::Counted { rests_on_limit: census.rests_on_limit }))
}

fn too_many_games(root: &Position) -> Error {
    let (games_log, most) = (forecast::Size::of(root).games_log, amount(census::MAX_POSITIONS as f64));
    Error::Refused {
        estimate: format!(
            "about 10^{games_log:.0} games can follow, and counting is limited to {most} positions and to games that the rules end within {} plies",
            census::MAX_HEIGHT
        ),
        advice: "--value sample would work".into(),
    }
}
