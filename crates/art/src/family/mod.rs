//! The default evolution: figures that share a trunk, and are told apart by their heads, heights and girths.

mod breeder;
mod brief;
mod design;
mod novelty;
mod parts;
mod pedigree;

pub use breeder::Breeder;
pub use pedigree::Pedigree;

use crate::Settings;
use crate::figure::Figure;
use crate::mapping::Role;
use crate::metrics::{cheapest, mean, pairs};
use boardwright_engine::Rng;
use boardwright_rules::Rules;
use boardwright_work::Context;
use boardwright_work::sealed::checksum;
use brief::Brief;
use novelty::{Candidate, NoveltySearch};
use parts::Trunk;
use rayon::prelude::*;

/// The mean distance to the targets that costs a set nothing more.
const NEAR_ENOUGH: f64 = 0.125;
/// How much nearer its targets the second step usually brings a set.
const SECOND_STEP_GAIN: f64 = 0.035;
/// The overlaps that cost a pair nothing.
const OVERLAPS: [f64; 2] = [0.52, 0.73];
/// The gap, in pixels, that costs a pair nothing.
const CLEAR_GAP: f64 = 0.9;
/// A set that passes any of these is evolved again on another trunk.
const MAX_MEAN_DISTANCE: f64 = 0.145;
const MAX_OVERLAP: f64 = 0.79;
const MIN_GAP: f64 = 0.6;
/// Trunks are tried until this many pieces have been evolved in all.
const MAX_PIECES_EVOLVED: usize = 32;

/// A figure for each role.
pub fn evolve(rules: &Rules, roles: &[Role], settings: &Settings, context: &Context) -> Vec<Figure> {
    // The title sets one game's family apart from another's, and lets it outlive a change of rule.
    let mut rng = Rng::for_job(settings.seed, checksum(rules.name.as_bytes()));
    let briefs = brief::briefs(rules, roles, &mut rng);
    let mut sets = std::iter::repeat_with(|| attempt(&briefs, settings, &mut rng, context)).flatten();
    let mut best = sets.next().expect("attempts never run out");
    for _ in 1..MAX_PIECES_EVOLVED / roles.len().max(8) {
        if is_acceptable(&best) || context.is_over() {
            break;
        }
        let cost =
            |set: &Vec<Candidate>| total_cost(&Vec::from_iter(set), 0.0) + if is_acceptable(set) { 0.0 } else { 1e3 };
        best = cheapest([best].into_iter().chain(sets.next()), cost).expect("there is a set");
    }
    best.into_iter().map(|candidate| candidate.figure).collect()
}

/// A set on a new trunk: each piece's novelty search, a choice among what they found, and a second step.
fn attempt(briefs: &[Brief], settings: &Settings, rng: &mut Rng, context: &Context) -> Option<Vec<Candidate>> {
    let (trunk, seed) = (Trunk::random(rng), rng.next_u64());
    let searches: Vec<_> = briefs.iter().map(|brief| NoveltySearch { brief, trunk: &trunk }).collect();
    let run =
        |(piece, search): (usize, &NoveltySearch)| search.run(settings, &mut Rng::for_job(seed, piece as u64), context);
    let archives: Vec<_> = searches.par_iter().enumerate().map(run).collect();
    let choices = (0..4).map(|_| choose(&archives, rng)).collect::<Option<Vec<_>>>()?;
    let mut set: Vec<Candidate> =
        cheapest(choices, |set| total_cost(set, SECOND_STEP_GAIN))?.into_iter().cloned().collect();
    for _ in (0..settings.second_step).take_while(|_| !context.is_over()) {
        for (piece, search) in searches.iter().enumerate().take_while(|_| !context.is_over()) {
            let mut cost = cost_among(&set[piece], piece, set.iter(), 0.0);
            for _ in 0..settings.population {
                let Some(child) = search.child_of(&set[piece], rng) else { continue };
                let child_cost = cost_among(&child, piece, set.iter(), 0.0);
                if child_cost < cost && child.is_sound() {
                    (set[piece], cost) = (child, child_cost);
                }
            }
        }
    }
    Some(set)
}

/// Begins with any figure for each piece, and exchanges one at a time for the best beside the rest.
fn choose<'a>(archives: &'a [Vec<Candidate>], rng: &mut Rng) -> Option<Vec<&'a Candidate>> {
    let mut set = archives.iter().map(|archive| archive.get(rng.below(archive.len()))).collect::<Option<Vec<_>>>()?;
    for piece in (0..archives.len()).cycle().take(3 * archives.len()) {
        set[piece] = cheapest(&archives[piece], |candidate| {
            cost_among(candidate, piece, set.iter().copied(), SECOND_STEP_GAIN)
        })?;
    }
    Some(set)
}

/// The part of a set's cost that changes if a candidate takes one piece's place.
fn cost_among<'a>(
    candidate: &Candidate,
    piece: usize,
    set: impl ExactSizeIterator<Item = &'a Candidate>,
    gain_to_come: f64,
) -> f64 {
    let (count, mut cost, mut distances) = (set.len(), candidate.cost, candidate.distance);
    for (_, other) in set.enumerate().filter(|other| other.0 != piece) {
        (cost, distances) = (cost + clash(candidate, other), distances + other.distance);
    }
    cost + remoteness(distances / count as f64 - gain_to_come, count)
}

fn total_cost(set: &[&Candidate], gain_to_come: f64) -> f64 {
    set.iter().map(|candidate| candidate.cost).sum::<f64>()
        + pairs(set.len()).map(|(a, b)| clash(set[a], set[b])).sum::<f64>()
        + remoteness(mean(set.iter().map(|candidate| candidate.distance)) - gain_to_come, set.len())
}

/// The price of a set's being far from its targets on the whole. One piece may stray if the others are close.
fn remoteness(mean_distance: f64, count: usize) -> f64 {
    let past = |limit: f64| (mean_distance - limit).max(0.0) * count as f64;
    1.5 * past(NEAR_ENOUGH) + 10.0 * past(MAX_MEAN_DISTANCE - 0.005)
}

/// The price of having two figures in one set.
fn clash(a: &Candidate, b: &Candidate) -> f64 {
    let overlap = a.silhouette.overlap(&b.silhouette);
    let heads = 0.8 * f64::from(a.design.emblem().kin == b.design.emblem().kin)
        + 2.0 * f64::from(a.design.emblem == b.design.emblem);
    let (greater, lesser) = if a.stature > b.stature { (a, b) } else { (b, a) };
    // Of two pieces whose ranks clearly differ, the greater must be the taller.
    let lead = (greater.stature - lesser.stature - 0.03).min(0.04);
    let upset = if lead > 0.0 { (lead - (greater.height - lesser.height)).max(0.0) } else { 0.0 };
    heads
        + 5.0 * upset
        + 20.0 * (overlap - OVERLAPS[1]).max(0.0).powi(2)
        + 0.3 * (OVERLAPS[0] - overlap).max(0.0)
        + 0.5 * (CLEAR_GAP - a.pixels.gap(&b.pixels)).max(0.0).powi(2)
}

fn is_acceptable(set: &[Candidate]) -> bool {
    let are_distinct = |a: &Candidate, b: &Candidate| {
        a.silhouette.overlap(&b.silhouette) <= MAX_OVERLAP && a.pixels.gap(&b.pixels) >= MIN_GAP
    };
    mean(set.iter().map(|candidate| candidate.distance)) <= MAX_MEAN_DISTANCE
        && pairs(set.len()).all(|(a, b)| are_distinct(&set[a], &set[b]))
}
