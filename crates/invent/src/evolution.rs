//! Generations of designs. Each gets as little play as will reject it, and the survivors keep getting more.

use crate::Limits;
use crate::arena::{Arena, Bench};
use crate::chance::Chance;
use crate::design::Design;
use crate::evidence::{Evidence, Outlook};
use boardwright_engine::Rng;
use boardwright_players::Strategy;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const POPULATION: usize = 20;
const CHILDREN: usize = 16;
/// The survivors that are tested again in each generation.
const RETESTED: usize = 2;
/// Designs nearer than this are kin, and only so many kin survive.
const KIN: f64 = 0.6;
const MAX_KIN: usize = 2;
/// Only so many survivors may share their ways to win.
const MAX_WITH_GOALS: usize = 7;
/// While the population has room, a design is given up only if it cannot reach this.
const LOWEST_BAR: f64 = 0.15;

const NODES: u32 = 512;
/// Estimated nanoseconds for a game between the ladder's strongest players.
const LADDER_GAME_WORK: f64 = 16e6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub design: Design,
    pub evidence: Evidence,
}

impl Candidate {
    pub fn fitness(&self, limits: &Limits, outlook: Outlook) -> f64 {
        self.evidence.fitness(&self.design, limits, outlook)
    }

    pub fn distance(&self, other: &Candidate, limits: &Limits) -> f64 {
        self.design.distance(&other.design, limits.original.as_ref().map(|original| &original.design))
    }

    /// Plays ever dearer games while it might still reach the bar. `None` if its rules cannot be played.
    fn tested(mut self, bench: &Bench, bar: f64, rng: Rng) -> Option<Candidate> {
        let mut arena = Arena::new(bench, &self.design, rng)?;
        let (searcher, evidence) = (Strategy::AlphaBeta(NODES), &mut self.evidence);
        let is_promising = |evidence: &Evidence| evidence.fitness(&self.design, bench.limits, Outlook::HOPEFUL) >= bar;
        for games in [6, 18, 40] {
            arena.self_play(evidence, searcher, games);
            if !is_promising(evidence) {
                return Some(self);
            }
        }
        if evidence.words == 0 {
            evidence.words = arena.words();
        }
        let strongest = arena.sized(arena.mcts(32), 2, LADDER_GAME_WORK, 256);
        arena.ladder(evidence, strongest.thinking().max(64), 12);
        if is_promising(evidence) {
            arena.self_play(evidence, strongest, 12);
            arena.self_play(evidence, searcher, 96);
        }
        Some(self)
    }
}

/// The next population, best first.
pub fn generation(population: &[Candidate], bench: &Bench, seed: u64) -> Vec<Candidate> {
    let limits = bench.limits;
    let bar = population.get(POPULATION - 1).map_or(0.0, |worst| worst.fitness(limits, Outlook::WARY)).max(LOWEST_BAR);
    let doubt = |candidate: &Candidate| {
        candidate.fitness(limits, Outlook::CURIOUS) / candidate.evidence.all_self_play().games().sqrt()
    };
    let mut others = population.to_vec();
    others.sort_by(|a, b| doubt(a).total_cmp(&doubt(b)));
    let mut entrants = others.split_off(others.len().saturating_sub(RETESTED));
    let rng = &mut Rng::new(seed);
    for _ in 0..CHILDREN {
        let design = child(population, limits, rng);
        if design.keeps_to(limits) && !entrants.iter().chain(&others).any(|known| known.design == design) {
            entrants.push(Candidate { design, evidence: Evidence::default() });
        }
    }
    let jobs = entrants.into_par_iter().enumerate().with_max_len(1);
    others.par_extend(jobs.filter_map(|(job, entrant)| entrant.tested(bench, bar, Rng::for_job(seed, job as u64))));
    survivors(others, limits)
}

/// Newcomers keep arriving, since games that differ are wanted and not one game's kin.
fn child(population: &[Candidate], limits: &Limits, rng: &mut Rng) -> Design {
    let parent = |rng: &mut Rng| &population[rng.below(population.len()).min(rng.below(population.len()))].design;
    match rng.within(&(1..=5)) {
        _ if population.len() < POPULATION => Design::random(limits, rng),
        1 => Design::random(limits, rng),
        2 => parent(rng).crossed(parent(rng), limits, rng),
        _ => parent(rng).mutated(limits, rng),
    }
}

fn survivors(mut candidates: Vec<Candidate>, limits: &Limits) -> Vec<Candidate> {
    candidates.sort_by(|a, b| b.fitness(limits, Outlook::WARY).total_cmp(&a.fitness(limits, Outlook::WARY)));
    let mut kept = Vec::<Candidate>::new();
    for candidate in candidates {
        let kin = kept.iter().filter(|other| other.distance(&candidate, limits) < KIN).count();
        let alike = kept.iter().filter(|other| other.design.goals == candidate.design.goals).count();
        if kept.len() < POPULATION && kin < MAX_KIN && (alike < MAX_WITH_GOALS || limits.original.is_some()) {
            kept.push(candidate);
        }
    }
    kept
}
