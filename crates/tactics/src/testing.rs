//! Examples for the crate's own tests.

use crate::{Collector, Examples};
use boardwright_engine::{Game, Rng};
use boardwright_records::{Filter, Recorded};
use boardwright_rules::Source;

/// So many positions from so many seeded random games.
pub fn random_examples(game: &str, games: u64, count: usize) -> Examples {
    let game = Game::new(Source::open(game).unwrap().check(&[]).unwrap().rules).unwrap();
    let mut collector = Collector::new(&game, count, 1);
    for number in 0..games {
        let (mut position, mut rng) = (game.start(), Rng::for_job(1, number));
        let (mut recorded, mut steps) = (Recorded::default(), Vec::new());
        while position.steps(&mut steps).is_none() && recorded.steps.len() < 100 {
            recorded.steps.push(steps[rng.below(steps.len())]);
            position.play_unchecked(recorded.steps[recorded.steps.len() - 1]);
        }
        collector.add(recorded, &Filter::default());
    }
    collector.finish()
}
