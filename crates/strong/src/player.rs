//! The strong player: a model's search, under a limit, on some threads.

use crate::alphabeta::AlphaBeta;
use crate::network::{Evaluator, Network};
use crate::tree::Tree;
use crate::{Expectimax, Search, StrongModel, Task, Techniques, Thought};
use boardwright_engine::{Line, Rng, Step};
use boardwright_players::{Forfeit, Found, Mcts, MctsSettings, Player, Report, Work};
use boardwright_work::Context;
use std::sync::Arc;
use std::time::Duration;

const MAX_TABLE_BYTES: u64 = 64 << 20;
/// Each level's nodes of alpha-beta, which are worth a tenth as many of another search, and how far off its values may be.
pub(crate) const LEVELS: [(u64, f32); 5] = [(80, 0.8), (200, 0.45), (600, 0.25), (2_500, 0.12), (12_000, 0.05)];

/// How it plays. It stops at the first of its limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// For a whole move.
    pub time: Option<Duration>,
    /// For each step.
    pub nodes: Option<u64>,
    /// For alpha-beta. Another search takes it for 4 to this power in nodes.
    pub depth: Option<u32>,
    /// From 1, a beginner: it sees less far, and misjudges positions.
    pub level: Option<usize>,
    /// Each evaluation is off by up to so much, on the network's scale, so that games differ.
    pub noise: f32,
    /// Only a search with no limit but time uses more than one, since several would not give one result.
    pub threads: usize,
    pub techniques: Techniques,
}

impl Settings {
    pub const LEVELS: usize = LEVELS.len();
    pub const UNLIMITED: Settings = Settings {
        time: None,
        nodes: None,
        depth: None,
        level: None,
        noise: 0.0,
        threads: 1,
        techniques: Techniques::ALL,
    };

    pub fn of_nodes(nodes: u64) -> Settings {
        Settings { nodes: Some(nodes), ..Settings::UNLIMITED }
    }

    /// The same, with every limit but time also as a number of nodes where that can be.
    fn for_search(self, search: Search) -> Settings {
        let is_alpha_beta = matches!(search, Search::AlphaBeta | Search::Expectimax);
        let of_level = self.level.map(|level| LEVELS[level - 1].0 / if is_alpha_beta { 1 } else { 10 });
        let of_depth = self.depth.filter(|_| !is_alpha_beta).map(|depth| 4_u64.saturating_pow(depth));
        let nodes = [self.nodes, of_level, of_depth].into_iter().flatten().min();
        Settings {
            nodes,
            threads: if nodes.is_some() || self.depth.is_some() { 1 } else { self.threads.max(1) },
            ..self
        }
    }

    /// A table that a short search does not spend its time clearing.
    fn table_bytes(&self) -> usize {
        let for_time = self.time.map(|time| 2 * time.as_micros().min(u32::MAX.into()) as u64 * self.threads as u64);
        [self.nodes, for_time, self.depth.map(|depth| 8_u64.saturating_pow(depth))]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(u64::MAX)
            .saturating_mul(16)
            .min(MAX_TABLE_BYTES) as usize
    }
}

pub struct Strong {
    network: Arc<Network>,
    settings: Settings,
    searcher: Searcher,
    node_cost: f64,
    /// What its last search found, on the network's scale. A report rounds a small lead in points to none.
    pub last_value: f32,
}

enum Searcher {
    AlphaBeta(AlphaBeta),
    Expectimax(Box<Expectimax>),
    /// One for each thread.
    Trees(Vec<Tree>),
    Playouts(Box<Mcts>),
}

impl Strong {
    pub fn new(model: &StrongModel, settings: Settings) -> Strong {
        let (evaluator, techniques) = (|| Evaluator::new(model.network.clone()), settings.techniques);
        let settings @ Settings { threads, .. } = settings.for_search(model.search);
        let searcher = match model.search {
            Search::AlphaBeta => {
                Searcher::AlphaBeta(AlphaBeta::new(evaluator(), settings.table_bytes(), threads, techniques))
            }
            Search::Expectimax => Searcher::Expectimax(Expectimax::new(evaluator()).into()),
            Search::BestFirst => Searcher::Trees((0..threads).map(|_| Tree::new(evaluator(), techniques)).collect()),
            Search::Playouts { amaf } => {
                let simulations = settings.nodes.map_or(u32::MAX, |nodes| nodes.min(u32::MAX.into()) as u32);
                Searcher::Playouts(
                    Mcts::new(MctsSettings { simulations, cutoff: None, amaf }).with_time(settings.time).into(),
                )
            }
        };
        Strong { network: model.network.clone(), settings, searcher, node_cost: model.node_cost(), last_value: 0.0 }
    }
}

fn found(network: &Network, node_cost: f64, Thought { line, value, steps_to_end, nodes, depth }: Thought) -> Found {
    let (features, mut work) = (&network.features, Work::default());
    work.spend(node_cost * nodes as f64);
    let value = match (steps_to_end, &features.game.rules().scoring) {
        (Some(_), None) => value.signum().into(),
        // A win that is not on points counts as a great lead.
        (Some(_), Some(_)) => features.reported(5.0 * value.signum()),
        (None, _) => features.reported(value),
    };
    Found { step: line[0], value: Some(value), nodes, depth: Some(depth), line, steps_to_end, reason: None, work }
}

impl Player for Strong {
    fn search(
        &mut self,
        line: &mut Line,
        steps: &[Step],
        rng: &mut Rng,
        context: &Context,
        mut report: Report,
    ) -> Result<Found, Forfeit> {
        if let Searcher::Playouts(search) = &mut self.searcher {
            return search.search(line, steps, rng, context, report);
        }
        let (context, max_nodes) = (&context.within(self.settings.time), self.settings.nodes.unwrap_or(u64::MAX));
        let (noise, played) = (
            (self.settings.level.map_or(self.settings.noise, |level| LEVELS[level - 1].1), rng.next_u64()),
            line.steps().to_vec(),
        );
        let mut relay = report.as_mut().map(|report| |thought| report(&found(&self.network, self.node_cost, thought)));
        let (report, mut steps) = (relay.as_mut().map(|relay| relay as _), steps.to_vec());
        // Equal steps are told apart by chance.
        rng.shuffle(&mut steps);
        let task = Task { played: &played, steps: &steps, max_nodes, max_depth: self.settings.depth, noise, context };
        let thought = match &mut self.searcher {
            Searcher::AlphaBeta(search) => search.think(&mut line.position, task, report),
            Searcher::Expectimax(search) => search.think(&mut line.position, task, report),
            Searcher::Trees(trees) => Tree::think(trees, &mut line.position, task, report),
            Searcher::Playouts(_) => unreachable!("it has answered"),
        };
        self.last_value = thought.value;
        Ok(found(&self.network, self.node_cost, thought))
    }

    fn choose(
        &mut self,
        line: &mut Line,
        steps: &[Step],
        rng: &mut Rng,
        context: &Context,
        work: &mut Work,
    ) -> Result<Step, Forfeit> {
        match (&mut self.searcher, steps) {
            (_, [only]) => return Ok(*only),
            (Searcher::Playouts(search), _) => return search.choose(line, steps, rng, context, work),
            (Searcher::Expectimax(_), _) => {}
            (Searcher::AlphaBeta(search), _) => search.forget(),
            (Searcher::Trees(trees), _) => trees.iter_mut().for_each(Tree::forget),
        }
        let found = self.search(line, steps, rng, context, None)?;
        *work += found.work;
        Ok(found.step)
    }

    fn move_time(&self) -> Option<Duration> {
        self.settings.time
    }
}
