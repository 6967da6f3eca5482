//! The best designs that differ, tested again from nothing, on fresh seeds and by stronger players.

use crate::Limits;
use crate::design::Design;
use crate::evidence::{Optimism, TopPlayer};
use crate::evolution::LADDER_SIMULATIONS;
use crate::job::{Candidate, Scale};
use crate::playtest::Playtest;
use crate::writing::{BLOCKED, TOO_LONG};
use boardwright_arena::Description;
use boardwright_engine::Rng;
use boardwright_work::Context;

/// Designs at least this far apart are clearly different.
pub const DIFFERENT: f64 = 0.7;
/// What a design's fitness counts for beside a better one that is not clearly different; that is won in the same ways;
/// and that has the same board.
const SIMILARITY_PENALTIES: [f64; 3] = [0.05, 0.6, 0.9];
/// The estimated nanoseconds for a game between the finals' players, and their most thinking.
const STRONG_GAME_WORK: f64 = 64e6;
pub const MAX_THINKING: u32 = 16_384;
/// An ending that only stops games is needless if it decided less than this share of evolution's, and few random ones.
const RARE: f64 = 0.01;
const RANDOM_GAMES: u32 = 10_000;

/// The indexes of up to `count` of the candidates, best first, passing over those that are like a better one while
/// others are left.
pub fn leaders(candidates: &[Candidate], count: usize, limits: &Limits, optimism: Optimism) -> Vec<usize> {
    let discount = |a: &Candidate, b: &Candidate| {
        let is_alike = [
            a.distance(b, limits) < DIFFERENT,
            a.design.goals == b.design.goals,
            (a.design.width, a.design.height) == (b.design.width, b.design.height),
        ];
        SIMILARITY_PENALTIES
            .into_iter()
            .zip(is_alike)
            .map(|(share, is_alike)| if is_alike { share } else { 1.0 })
            .product::<f64>()
    };
    let mut scores: Vec<(usize, f64)> =
        candidates.iter().map(|one| one.fitness(limits, optimism)).enumerate().collect();
    let mut chosen = Vec::new();
    while chosen.len() < count
        && let Some(&(best, _)) = scores.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1))
    {
        chosen.push(best);
        scores.retain(|&(index, _)| index != best);
        scores.iter_mut().for_each(|(index, score)| *score *= discount(&candidates[*index], &candidates[best]));
    }
    chosen
}

pub fn qualifiers(population: &[Candidate], count: usize, limits: &Limits) -> Vec<Candidate> {
    let finalist = |Candidate { design, evidence }: &Candidate| {
        let is_rare = |name: &&str| limits.original.is_none() && evidence.share_ended_by(name) < RARE;
        let needless = [BLOCKED, TOO_LONG].into_iter().filter(is_rare).map(String::from).collect();
        Candidate::untested(Design { needless, ..design.clone() })
    };
    leaders(population, count, limits, Optimism::RANKING)
        .into_iter()
        .map(|index| finalist(&population[index]))
        .collect()
}

/// Who plays the next round: those that lead or might, but none that has had over twice the games of another of them.
/// All have a first round.
pub fn contenders(finalists: &[Candidate], count: usize, limits: &Limits) -> Vec<usize> {
    let leading =
        [Optimism::ELIMINATION, Optimism::RANKING].map(|optimism| leaders(finalists, count, limits, optimism)).concat();
    let games = |index: &usize| finalists[*index].games();
    let in_contention = (0..finalists.len()).filter(|index| leading.contains(index) || games(index) == 0.0);
    let fewest = in_contention.clone().map(|index| games(&index)).fold(f64::INFINITY, f64::min);
    in_contention.filter(|index| games(index) <= 2.0 * fewest).collect()
}

/// `None` if the finalist's rules cannot be played.
pub fn round(
    mut finalist: Candidate,
    limits: &Limits,
    scale: Scale,
    mut rng: Rng,
    context: &Context,
) -> Option<Candidate> {
    let Candidate { design, evidence } = &mut finalist;
    if evidence.top_player.is_none() && !design.needless.is_empty() {
        let whole = Design { needless: Default::default(), ..design.clone() };
        let common =
            Playtest::new(&whole, limits, Rng::new(rng.next_u64()), context)?.common_endings(scale.games(RANDOM_GAMES));
        design.needless.retain(|name| !common.contains(name) && !context.is_over());
    }
    let mut playtest = Playtest::new(design, limits, rng, context)?;
    if evidence.top_player.is_none() {
        evidence.words = playtest.words();
        evidence.top_player = Some(top_player(&mut playtest, scale)).filter(|_| !context.is_over());
    }
    let Some(TopPlayer { nodes, simulations, prefers_alpha_beta }) = evidence.top_player else { return Some(finalist) };
    let strong = if prefers_alpha_beta { Description::noisy_alphabeta(nodes) } else { playtest.mcts(simulations) };
    playtest.self_play(evidence, strong, scale.games(96));
    playtest.ladder(evidence, (2 * simulations).max(LADDER_SIMULATIONS), scale.games(6));
    playtest.handicaps(evidence, nodes / 4, scale.games(6));
    Some(finalist)
}

/// Each search thinks for as long as the other, and the one that wins a short match is the strong player.
fn top_player(playtest: &mut Playtest, scale: Scale) -> TopPlayer {
    let (work, pilots) =
        (scale.0 * STRONG_GAME_WORK, [Description::noisy_alphabeta((512.0 * scale.0) as u32), playtest.mcts(16)]);
    let [nodes, simulations] = pilots.map(|pilot| playtest.affordable(pilot, scale.games(12), work, MAX_THINKING));
    let score =
        playtest.contest([Description::noisy_alphabeta(nodes), playtest.mcts(simulations)], scale.games(12)).score();
    TopPlayer { nodes, simulations, prefers_alpha_beta: score >= 0.5 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::Evidence;
    use boardwright_arena::stats::Tally;

    fn finalist(wins: u32, losses: u32) -> Candidate {
        let (games, self_play) = (wins + losses, Tally { wins: wins.into(), draws: 0, losses: losses.into() });
        let (plies, moved) = (60 * u64::from(games), [("king".into(), games)].into());
        let design = Design { goals: [].into(), ..Design::random(&Limits::default(), &mut Rng::new(1)) };
        Candidate { design, evidence: Evidence { self_play, plies, moved, ..Evidence::default() } }
    }

    #[test]
    fn one_unlucky_round_does_not_leave_the_finals_to_a_flawed_leader() {
        let next = |finalists: &[Candidate]| contenders(finalists, 1, &Limits::default());
        assert_eq!(next(&[finalist(720, 620), finalist(41, 55)]), [1]);
        assert_eq!(next(&[finalist(720, 620), finalist(410, 550)]), [0]);
        assert_eq!(next(&[finalist(50, 50), finalist(0, 0), finalist(0, 0)]), [1, 2]);
    }
}
