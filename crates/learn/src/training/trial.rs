//! Measures a network against random play, for the learning curve.

use super::lesson::Lesson;
use crate::network::Network;
use boardwright_engine::Rng;
use rayon::prelude::*;

const MAX_GAMES: usize = 200;
const GAMES_AT_ONCE: usize = 10;
/// No more games are begun once this many steps have been scored, so that long games leave time for learning.
const ENOUGH_STEPS: u64 = 300_000;

/// How a network alone did against random play, taking each seat in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Results {
    pub fn games(&self) -> u64 {
        u64::from(self.wins) + u64::from(self.draws) + u64::from(self.losses)
    }
}

/// Gives `None` if halted.
pub fn against_random(lesson: &Lesson, network: &Network, seed: u64) -> Option<Results> {
    let (mut results, mut steps_scored) = (Results::default(), 0);
    for first in (0..MAX_GAMES).step_by(GAMES_AT_ONCE) {
        let play = |number| lesson.play_random(network, number, &mut Rng::for_job(seed, number as u64));
        let games: Vec<_> = (first..first + GAMES_AT_ONCE).into_par_iter().map(play).collect::<Option<_>>()?;
        for (seat, played) in games {
            steps_scored += played.steps_scored;
            match played.winner {
                Some(winner) if winner == seat => results.wins += 1,
                Some(_) => results.losses += 1,
                None => results.draws += 1,
            }
        }
        if steps_scored >= ENOUGH_STEPS {
            break;
        }
    }
    Some(results)
}
