//! Every game below a position, counted with each transposition searched once.

use super::figures::{Figures, gather};
use crate::forecast;
use crate::tree::{Tree, key_of};
use boardwright_engine::{NoChoice, Position, Reason, Step};
use boardwright_rules::Player;
use boardwright_work::Context;
use rustc_hash::FxHashMap;

/// What fits 2^24 entries, which is 690 MB.
pub(crate) const MAX_POSITIONS: usize = 14_000_000;
/// The table is in this many parts, so that growing it never needs room for two copies.
const SHARDS: usize = 61;
/// A forecast errs low, so counting is tried only if it is within this share of the limit.
const FORECAST_SHARE: f64 = 0.75;
/// The random lines for a first forecast, and for a second if the first is near the most that it can tell.
const FORECAST_LINES: (u32, u32) = (1_000, 8_000);
/// A longer line is given up, so that the search fits a thread's stack.
pub(crate) const MAX_HEIGHT: usize = 2_000;
/// Nanoseconds to look a position up in a table too large for the cache.
const PROBE: f64 = 60.0;
const POSITIONS_BETWEEN_CHECKS: usize = 1 << 10;

pub(crate) struct Census {
    known: Vec<FxHashMap<u64, Figures>>,
    positions: usize,
    /// How many different final positions the first player wins, and the ply of one of them.
    pub wins: (u64, u32),
    /// Some game is drawn by the rules' own `limit`.
    pub rests_on_limit: bool,
}

impl Census {
    /// `None` if it would take more than so much work or too much memory, was stopped, or met a game with no result.
    pub fn take(start: &Position, work: f64, context: &Context) -> Option<Census> {
        let cost = start.game().cost();
        let most = (FORECAST_SHARE * MAX_POSITIONS as f64).min(work / (cost.list_steps + cost.play_step + PROBE));
        let (few, many) = FORECAST_LINES;
        let rough = forecast::positions(start, few);
        if rough > most || (rough > f64::from(few * few) / 4.0 && forecast::positions(start, many) > most) {
            return None;
        }
        let mut counter = Counter {
            census: Census {
                known: vec![FxHashMap::default(); SHARDS],
                positions: 0,
                wins: (0, 0),
                rests_on_limit: false,
            },
            position: start.clone(),
            lists: Vec::new(),
            work_left: work,
            prices: (cost.list_steps, cost.play_step + PROBE),
            context,
        };
        let all = counter.count(key_of(start, None), 0)?;
        all.games.iter().sum::<f64>().is_finite().then_some(counter.census)
    }

    /// The figures of each node of a tree grown from the same position.
    pub fn figures(&self, tree: &Tree) -> Vec<Figures> {
        let positions = tree.nodes.iter().enumerate().filter(|(_, node)| !node.is_origin);
        gather(tree, positions.map(|(index, node)| (index, self.known[shard(node.key)][&node.key])), |sum| sum)
    }
}

fn shard(key: u64) -> usize {
    key as usize % SHARDS
}

struct Counter<'a> {
    census: Census,
    position: Position,
    /// Spare lists, kept to save allocating.
    lists: Vec<Vec<Step>>,
    work_left: f64,
    /// Of listing a position's steps, and of following one.
    prices: (f64, f64),
    context: &'a Context,
}

impl Counter<'_> {
    fn count(&mut self, key: u64, height: usize) -> Option<Figures> {
        if let Some(&figures) = self.census.known[shard(key)].get(&key) {
            return Some(figures);
        }
        let (mut steps, turn, ply) = (self.lists.pop().unwrap_or_default(), self.position.turn(), self.position.ply());
        let outcome = self.position.steps(&mut steps).map(NoChoice::without_chance);
        self.work_left -= self.prices.0 + self.prices.1 * steps.len() as f64;
        if self.work_left < 0.0 || height == MAX_HEIGHT || self.census.positions >= MAX_POSITIONS {
            return None;
        }
        if outcome.is_some_and(|outcome| !outcome.is_result(self.position.game().rules())) {
            return None;
        }
        self.census.rests_on_limit |= outcome.is_some_and(|outcome| outcome.reason == Reason::PlyLimit);
        if outcome.is_some_and(|outcome| outcome.winner == Some(Player::First)) {
            self.census.wins = (self.census.wins.0 + 1, ply);
        }
        let mut figures = outcome.map(|outcome| Figures::of_result(outcome.winner, ply));
        for &step in &steps {
            self.position.play_unchecked(step);
            let below = self.count(key_of(&self.position, Some((key, step))), height + 1)?;
            self.position.undo();
            figures = Some(figures.map_or(below, |others| others.or(below, turn)));
        }
        self.lists.push(steps);
        self.census.known[shard(key)].insert(key, figures?);
        self.census.positions += 1;
        if self.census.positions.is_multiple_of(POSITIONS_BETWEEN_CHECKS) {
            crate::request::report(self.context, "counting games", self.census.positions, MAX_POSITIONS).ok()?;
        }
        figures
    }
}
