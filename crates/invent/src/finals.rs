//! The best designs that differ, tested again from nothing, on fresh seeds and by players as strong as a study's.

use crate::Limits;
use crate::arena::{Arena, Bench};
use crate::evidence::{Evidence, Outlook};
use crate::evolution::Candidate;
use crate::writing::{BLOCKED, TOO_LONG};
use boardwright_engine::Rng;
use boardwright_players::Strategy;
use boardwright_study::Effort;
use serde::{Deserialize, Serialize};

/// Designs at least this far apart are clearly different.
const DIFFERENT: f64 = 0.7;
/// A design's fitness counts for this much for each better one that is won in the same ways.
const SAME_GOALS: f64 = 0.85;
/// Estimated nanoseconds for a game between strong players in a study of normal effort.
const STRONG_GAME_WORK: f64 = 64e6;
/// An ending is needless if it decides none of the skilled games and fewer than one in a thousand of these.
const RANDOM_GAMES: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finalist {
    #[serde(flatten)]
    pub candidate: Candidate,
    /// The nodes of its alpha-beta player and the simulations of its tree search, once they have been fitted to it.
    pub thinking: Option<[u32; 2]>,
    /// The endings that decided a game during evolution.
    earlier_endings: Vec<String>,
    pub rounds: u32,
}

/// The indexes of up to `count` of the candidates, best first, passing over those that are like a better one while
/// others are left.
fn most_different(candidates: &[&Candidate], count: usize, limits: &Limits, outlook: Outlook) -> Vec<usize> {
    let mut chosen = Vec::<usize>::new();
    while chosen.len() < count {
        let merit = |index: usize| {
            let discount = |&other: &usize| {
                let (a, b) = (candidates[index], candidates[other]);
                let is_alike = limits.original.is_none() && a.design.goals == b.design.goals;
                (if a.distance(b, limits) < DIFFERENT { 0.1 } else { 1.0 }) * if is_alike { SAME_GOALS } else { 1.0 }
            };
            candidates[index].fitness(limits, outlook) * chosen.iter().map(discount).product::<f64>()
        };
        let left = (0..candidates.len()).rev().filter(|index| !chosen.contains(index));
        let Some(best) = left.max_by(|&a, &b| merit(a).total_cmp(&merit(b))) else { break };
        chosen.push(best);
    }
    chosen
}

pub fn qualifiers(population: &[Candidate], count: usize, limits: &Limits) -> Vec<Finalist> {
    let finalist = |Candidate { design, evidence }: &Candidate| Finalist {
        candidate: Candidate { design: design.clone(), evidence: Evidence::default() },
        thinking: None,
        earlier_endings: evidence.endings.keys().cloned().collect(),
        rounds: 0,
    };
    let chosen = most_different(&population.iter().collect::<Vec<_>>(), count, limits, Outlook::WARY);
    chosen.into_iter().map(|index| finalist(&population[index])).collect()
}

/// The indexes of the best finalists that have been tested.
pub fn leaders(finalists: &[Finalist], count: usize, limits: &Limits, outlook: Outlook) -> Vec<usize> {
    let tested = finalists.iter().take_while(|finalist| finalist.rounds > 0);
    most_different(&tested.map(|finalist| &finalist.candidate).collect::<Vec<_>>(), count, limits, outlook)
}

/// Who plays next: each in turn once, and then the least tested of those that lead or might.
pub fn next(finalists: &[Finalist], count: usize, limits: &Limits) -> Option<usize> {
    let contenders =
        || [leaders(finalists, count + 1, limits, Outlook::CURIOUS), leaders(finalists, count, limits, Outlook::WARY)];
    let untested = finalists.iter().position(|finalist| finalist.rounds == 0);
    untested.or_else(|| contenders().concat().into_iter().min_by_key(|&index| finalists[index].rounds))
}

impl Finalist {
    /// After one more round, of a size from 0 to 1. `None` if its rules cannot be played.
    pub fn tested(&self, bench: &Bench, size: f64, mut rng: Rng) -> Option<Finalist> {
        let mut tested = Finalist { rounds: self.rounds + 1, ..self.clone() };
        let Candidate { design, evidence } = &mut tested.candidate;
        let mut arena = Arena::new(bench, design, Rng::new(rng.next_u64()))?;
        if self.rounds == 0 && bench.limits.original.is_none() {
            let is_needless = |(name, count): &(String, u64)| {
                [BLOCKED, TOO_LONG].contains(&name.as_str())
                    && *count < RANDOM_GAMES / 1_000
                    && !self.earlier_endings.contains(name)
            };
            design.needless =
                arena.random_endings(RANDOM_GAMES).into_iter().filter(is_needless).map(|(name, _)| name).collect();
            arena = Arena::new(bench, design, rng)?;
        }
        let [nodes, simulations] = *tested.thinking.get_or_insert_with(|| {
            let most = Effort::Normal.budget().max_simulations;
            evidence.words = arena.words();
            [Strategy::AlphaBeta(512), arena.mcts(64)]
                .map(|pilot| arena.sized(pilot, 8, size * STRONG_GAME_WORK, most).thinking())
        });
        let games = |most: f64| ((most * size / 2.0).ceil() * 2.0) as u64;
        arena.self_play(evidence, Strategy::AlphaBeta(nodes), games(48.0));
        arena.self_play(evidence, arena.mcts(simulations), games(8.0));
        arena.ladder(evidence, simulations, games(8.0));
        Some(tested)
    }
}
