//! How games unfold: the lead is followed through the good players' games, as the trained player sees it.

use super::figures::{begins_choice, whole_moves};
use crate::effort::Stage;
use crate::lab::{Analyst, LEAST_THINKING, Lab, Transcript};
use crate::sides::own_score;
use boardwright_arena::stats::tidy;
use boardwright_engine::Position;
use boardwright_rules::Player;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// It follows one game for every so many of a level's.
const GAMES: u64 = 3;
/// The expected scores of a player who leads, who is well ahead, and who has all but won.
const LEADING: f64 = 0.6;
const WELL_AHEAD: f64 = 0.7;
const DECIDED: f64 = 0.75;
/// A good move is this near to the best. So many moves are tried in each of so many positions of a game.
const GOOD: f64 = 0.05;
const TRIED: (usize, usize) = (24, 3);
/// A position with more whole moves than this is passed over.
const MAX_MOVES: u64 = 20_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fun {
    pub games: u64,
    /// In games with a winner, the mean share that had been played when the winner went far ahead for good.
    pub decided: Option<f64>,
    /// In a game, on average.
    pub lead_changes: f64,
    /// The share of games with a winner in which the loser was once well ahead.
    pub comebacks: Option<f64>,
    /// The median number of whole moves that are about as good as the best, for a player who is not yet lost.
    pub good_moves: Option<f64>,
    /// The median number of legal ones in those positions.
    pub legal_moves: Option<f64>,
    /// The decimal logarithm of the number of games as long and as wide as these.
    pub size: f64,
}

/// One game.
struct Course {
    winner: Option<Player>,
    /// The first player's expected score before each ply.
    scores: Vec<f64>,
    /// The good moves and the legal ones, in a few positions.
    choices: Vec<[f64; 2]>,
    size: f64,
}

impl Fun {
    pub(super) fn of(lab: &Lab, games: &[Transcript]) -> Option<Fun> {
        let finished = games.iter().filter(|game| game.played.outcome.is_result(lab.rules()) && game.played.plies > 0);
        let games = Vec::from_iter(finished.take((lab.budget.min_games / GAMES) as usize));
        let searches: usize = games.iter().map(|game| game.played.plies as usize + TRIED.0 * TRIED.1).sum();
        let nodes = ((lab.budget.of(Stage::Fun) / searches.max(1) as f64 / lab.model(0)?.node_cost()) as u64)
            .max(LEAST_THINKING.into());
        let courses: Vec<Course> = games.par_iter().filter_map(|game| Course::of(lab, game, nodes)).collect();
        let mean = |of: &dyn Fn(&Course) -> Option<f64>| {
            let all = Vec::from_iter(courses.iter().filter_map(of));
            (!all.is_empty()).then(|| tidy(all.iter().sum::<f64>() / all.len() as f64))
        };
        let median = |index: usize| {
            let mut all =
                Vec::from_iter(courses.iter().flat_map(|course| &course.choices).map(|choices| choices[index]));
            all.sort_by(f64::total_cmp);
            all.get(all.len() / 2).map(|median| median.round())
        };
        let was_ahead =
            |course: &Course, player| course.scores.iter().any(|&score| own_score(score, player) >= WELL_AHEAD);
        Some(Fun {
            games: courses.len() as u64,
            decided: mean(&Course::decided),
            lead_changes: mean(&|course| Some(course.lead_changes()))?,
            comebacks: mean(&|course| Some(was_ahead(course, course.winner?.opponent()).into())),
            good_moves: median(0),
            legal_moves: median(1),
            size: mean(&|course| Some(course.size))?.round(),
        })
        .filter(|_| !lab.is_over())
    }
}

impl Course {
    fn of(lab: &Lab, game: &Transcript, nodes: u64) -> Option<Course> {
        let (mut analyst, counts) = (Analyst::new(lab, Stage::Fun, 0, nodes)?, whole_moves(lab, game));
        let mut rng = lab.rng(Stage::Fun, game.played.game as u32);
        let tried = Vec::from_iter((0..TRIED.1).map(|_| rng.below(counts.len())));
        let (mut scores, mut choices) = (Vec::new(), Vec::new());
        game.replay(lab.start, |position, _| {
            if begins_choice(position) && !lab.is_over() {
                let (ply, score) = (scores.len(), analyst.score(position));
                if tried.contains(&ply) && counts[ply] <= MAX_MOVES && own_score(score, position.turn()) > 1.0 - DECIDED
                {
                    choices.extend(good_moves(position, score, &mut analyst, &mut rng));
                }
                scores.push(score);
            }
        });
        // Whole bits add up alike on every machine, as logarithms might not.
        let (mut bits, mut rest) = (0.0, 1.0);
        for count in counts {
            rest *= count.max(1) as f64;
            while rest >= 2.0 {
                (bits, rest) = (bits + 1.0, rest / 2.0);
            }
        }
        // A search of odd depth flatters the mover, so each score is averaged with the next.
        let scores =
            (0..scores.len()).map(|ply| (scores[ply] + scores.get(ply + 1).unwrap_or(&scores[ply])) / 2.0).collect();
        Some(Course { winner: game.played.outcome.winner, scores, choices, size: bits * std::f64::consts::LOG10_2 })
    }

    fn decided(&self) -> Option<f64> {
        let winner = self.winner?;
        let last_doubt = self.scores.iter().rposition(|&score| own_score(score, winner) < DECIDED);
        Some(last_doubt.map_or(0, |ply| ply + 1) as f64 / self.scores.len().max(1) as f64)
    }

    fn lead_changes(&self) -> f64 {
        let leader = |&score: &f64| Player::BOTH.into_iter().find(|&player| own_score(score, player) >= LEADING);
        let mut leaders = Vec::from_iter(self.scores.iter().filter_map(leader));
        leaders.dedup();
        leaders.len().saturating_sub(1) as f64
    }
}

/// The good moves, estimated from a sample where there are many, and the legal ones.
fn good_moves(
    position: &mut Position,
    score: f64,
    analyst: &mut Analyst,
    rng: &mut boardwright_engine::Rng,
) -> Option<[f64; 2]> {
    let (mut moves, mover) = (position.moves().ok()?, position.turn());
    rng.shuffle(&mut moves);
    let scores = Vec::from_iter(moves.iter().take(TRIED.0).map(|steps| {
        steps.iter().for_each(|&step| position.play_unchecked(step));
        let score = own_score(analyst.score(position), mover);
        position.undo_move();
        score
    }));
    // A sample may have missed the best move, which the search of the position has not.
    let best = scores.iter().copied().fold(if moves.len() > TRIED.0 { own_score(score, mover) } else { 0.0 }, f64::max);
    let share = scores.iter().filter(|&&score| score >= best - GOOD).count() as f64 / scores.len().max(1) as f64;
    Some([(share * moves.len() as f64).max(1.0), moves.len() as f64])
}
