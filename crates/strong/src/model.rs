//! What the strong player needs for one game: a network, and the search that did best with it.

use crate::Expectimax;
use crate::network::{Evaluator, Network};
use crate::results::Ended;
use boardwright_engine::{Game, Position};
use boardwright_work::sealed::{Damaged, Reader, Writer};
use std::fmt;
use std::sync::Arc;

/// Nanoseconds for each node, besides the evaluation and the engine's own work.
const ALPHA_BETA_NODE: f64 = 80.0;
const BEST_FIRST_NODE: f64 = 900.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    AlphaBeta,
    BestFirst,
    /// It takes the place of those two in a game with dice.
    Expectimax,
    /// Monte Carlo tree search, which makes no use of the network.
    Playouts {
        amaf: bool,
    },
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Search::AlphaBeta => "alpha-beta",
            Search::BestFirst => "best-first",
            Search::Expectimax => "expectimax",
            Search::Playouts { .. } => "Monte Carlo",
        })
    }
}

/// Clones are cheap and share the weights.
#[derive(Clone)]
pub struct StrongModel {
    pub network: Arc<Network>,
    pub search: Search,
}

impl StrongModel {
    /// With the search that a network is trained by.
    pub fn new(network: Arc<Network>) -> StrongModel {
        let search = match network.features.windows {
            _ if network.features.game.rules().has_dice() => Search::Expectimax,
            Some(_) => Search::BestFirst,
            None => Search::AlphaBeta,
        };
        StrongModel { search, network }
    }

    /// An estimate of the nanoseconds that its search takes for each node, apart from any playout, which is the same on every machine.
    pub fn node_cost(&self) -> f64 {
        let cost = self.network.features.game.cost();
        match self.search {
            Search::BestFirst => self.network.cost() + cost.list_steps + 6.0 * cost.play_step + BEST_FIRST_NODE,
            Search::Playouts { .. } => BEST_FIRST_NODE,
            Search::AlphaBeta | Search::Expectimax => {
                self.network.cost() + 0.5 * cost.list_steps + cost.play_step + ALPHA_BETA_NODE
            }
        }
    }

    /// Gives what a position is worth to the player to move, with no search, as players report it.
    pub fn values(&self) -> impl FnMut(&mut Position) -> f32 + use<> {
        let (mut search, features) =
            (Expectimax::new(Evaluator::new(self.network.clone())), self.network.features.clone());
        move |position| match position.outcome().map(|outcome| features.ended(position, outcome)) {
            Some(Ended::Worth(value)) => features.reported(value) as f32,
            Some(ended) => ended.expectation(),
            None if position.is_mid_ply() && features.game.rules().has_dice() => {
                let for_mover = [1.0, -1.0][position.turn().index()] * search.glance(position);
                features.reported(libm::atanhf(for_mover.clamp(-0.9999, 0.9999))) as f32
            }
            None => features.reported(search.evaluator.value(position, None)) as f32,
        }
    }

    pub fn write(&self, out: &mut Writer) {
        out.packed(match self.search {
            Search::AlphaBeta => [0, 0],
            Search::BestFirst => [1, 0],
            Search::Expectimax => [3, 0],
            Search::Playouts { amaf } => [2, amaf.into()],
        });
        self.network.write(out);
    }

    pub fn read(from: &mut Reader, game: &Game) -> Result<StrongModel, Damaged> {
        let search = match from.packed(2)?[..] {
            [2, amaf] => Search::Playouts { amaf: amaf != 0 },
            [3, ..] => Search::Expectimax,
            _ if game.rules().has_dice() => return Err(Damaged),
            [0, ..] => Search::AlphaBeta,
            [1, ..] => Search::BestFirst,
            _ => return Err(Damaged),
        };
        Ok(StrongModel { search, network: Arc::new(Network::read(from, game)?) })
    }
}
