//! Figures for the tiles of a game too large to count, worked out one position at a time on all threads.

use super::figures::{Figures, gather};
use super::orders;
use crate::forecast::{self, round_down};
use crate::tree::{Bounds, Tree};
use crate::{Error, Request};
use boardwright_engine::{Position, Rng, Tally};
use boardwright_rules::Player;
use rayon::prelude::*;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The work is cut into this many jobs, whatever the number of threads.
const JOBS: usize = 64;
const PLAYOUTS: RangeInclusive<u32> = 4..=100_000;
const PLAYOUTS_BETWEEN_CHECKS: u32 = 16;

/// Grows a tree whose leaves will each take some work, or refuses to.
pub(super) fn grow(start: &Position, request: &Request, work_each: f64) -> Result<Tree, Error> {
    let tiles = forecast::tiles_by_depth(start, request);
    let nodes = Bounds::MOST.nodes.min((request.budget.most / work_each + 1.0) as usize);
    // Transpositions seldom save more than the orders in which each player's moves could come.
    let (plies, players) = (tiles.len() as u32, start.game().rules().turns.len() as u32);
    let each_players = (0..players).map(|player| orders((plies + player) / players));
    let saving = if start.game().reads_history() { 2.0 } else { each_players.product::<f64>().max(2.0) };
    let has_a_chance = tiles.last().is_none_or(|tiles| tiles / saving <= nodes as f64);
    let tree = has_a_chance.then(|| Tree::grow(start, request, Bounds { nodes, ..Bounds::MOST })).flatten();
    crate::request::check(request.context)?;
    tree.ok_or_else(|| forecast::refusal(&tiles, work_each, request))
}

/// The nodes that need figures of their own. In a whole picture these are the leaves, which their ancestors pool. In
/// a region that must join others they are all the positions, so that none depends on which descendants are in view.
pub(super) fn open_nodes(tree: &Tree, request: &Request) -> Vec<usize> {
    let is_pooled = request.region.is_none() || request.stands_alone;
    let is_open = |&index: &usize| {
        let node = &tree.nodes[index];
        node.result.is_none() && !node.is_origin && (node.branches().is_empty() || !is_pooled)
    };
    (0..tree.nodes.len()).filter(is_open).collect()
}

/// Does something for each of some nodes. Each job makes its own state, and carries it from node to node.
pub(super) fn for_each<S, T: Send>(
    nodes: &[usize],
    request: &Request,
    begin: impl Fn() -> Result<S, Error> + Sync,
    work: impl Fn(&mut S, usize) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let done = AtomicUsize::new(0);
    let job = |nodes_of_job: &[usize]| {
        let mut state = begin()?;
        let one = |&node| crate::request::check(request.context).and_then(|()| work(&mut state, node));
        let found = nodes_of_job.iter().map(one).collect::<Result<Vec<T>, Error>>()?;
        crate::request::report(
            request.context,
            "judging tiles",
            done.fetch_add(found.len(), Relaxed) + found.len(),
            nodes.len(),
        )?;
        Ok(found)
    };
    let jobs = nodes.par_chunks(nodes.len().div_ceil(JOBS).max(1)).with_max_len(1);
    Ok(jobs.map(job).collect::<Result<Vec<_>, Error>>()?.into_iter().flatten().collect())
}

/// Does something at a node's position, starting from the root's and going back to it.
pub(super) fn at<T>(tree: &Tree, node: usize, position: &mut Position, work: impl FnOnce(&mut Position) -> T) -> T {
    let path = tree.path(node);
    path.iter().for_each(|&step| position.play_unchecked(step));
    let found = work(position);
    path.iter().for_each(|_| position.undo());
    found
}

/// How random games are turned into figures.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sampler {
    /// Each result's share of the playouts.
    Shares,
    /// How many winning lines there are, with each random one weighted by the choices along it; and the longest seen.
    Lines,
}

impl Sampler {
    /// A tree, and the playouts that each of its tiles is to have.
    pub fn plan(self, start: &Position, request: &Request) -> Result<(Tree, u32), Error> {
        let (size, cost) = (forecast::Size::of(start), start.game().cost());
        let playout = match self {
            Sampler::Shares => size.playout(start),
            Sampler::Lines => (size.steps + 1.0) * (cost.list_steps + 3.0 * cost.play_step),
        };
        let tree = grow(start, request, playout * f64::from(request.playouts.unwrap_or(*PLAYOUTS.start())))?;
        let affordable = round_down(request.budget.usual / playout / open_nodes(&tree, request).len() as f64);
        Ok((tree, request.playouts.unwrap_or(affordable.clamp(*PLAYOUTS.start(), *PLAYOUTS.end()))))
    }

    /// A position's playouts depend only on it and the seed, so a larger number begins with those of a smaller.
    pub fn figures(
        self,
        start: &Position,
        tree: &Tree,
        request: &Request,
        playouts: u32,
    ) -> Result<Vec<Figures>, Error> {
        let nodes = open_nodes(tree, request);
        let sample = |position: &mut Position, node: usize| {
            let mut rng = Rng::for_job(request.seed, tree.nodes[node].key);
            at(tree, node, position, |position| match self {
                Sampler::Shares => shares(position, &mut rng, playouts, request),
                Sampler::Lines => lines(position, &mut rng, playouts, request),
            })
        };
        let found = for_each(&nodes, request, || Ok(start.clone()), sample)?;
        Ok(gather(
            tree,
            nodes.into_iter().zip(found),
            if self == Sampler::Shares { Figures::in_shares } else { |sum| sum },
        ))
    }
}

fn shares(position: &mut Position, rng: &mut Rng, playouts: u32, request: &Request) -> Result<Figures, Error> {
    let mut tally = Tally::default();
    for done in (0..playouts).step_by(PLAYOUTS_BETWEEN_CHECKS as usize) {
        crate::request::check(request.context)?;
        tally = tally + position.playouts(rng, PLAYOUTS_BETWEEN_CHECKS.min(playouts - done).into());
    }
    let games = [tally.wins[0], tally.wins[1], tally.draws].map(|games| games as f64);
    Ok(Figures { games, ..Figures::default() }.in_shares())
}

fn lines(position: &mut Position, rng: &mut Rng, playouts: u32, request: &Request) -> Result<Figures, Error> {
    let (mut figures, mut legal) = (Figures::default(), Vec::new());
    for _ in 0..playouts {
        crate::request::check(request.context)?;
        let (mut weight, mut taken) = (f64::from(playouts).recip(), 0);
        let outcome = loop {
            if let Some(outcome) = position.steps_or_rolls(&mut legal) {
                break outcome;
            }
            position.play_unchecked(legal[rng.below(legal.len())]);
            // Capped so that sums of them stay finite.
            (weight, taken) = ((weight * legal.len() as f64).min(1e280), taken + 1);
        };
        figures.games[0] += if outcome.winner == Some(Player::First) { weight } else { 0.0 };
        figures.last_ply = figures.last_ply.max(position.ply());
        (0..taken).for_each(|_| position.undo());
    }
    Ok(figures)
}
