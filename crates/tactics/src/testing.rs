//! Examples for the crate's own tests.

use crate::{Collector, Examples};
use boardwright_arena::play;
use boardwright_engine::{Game, Line, Rng};
use boardwright_records::{Filter, Recorded};
use boardwright_rules::Source;
use boardwright_work::Context;

/// So many positions from so many seeded random games.
pub fn random_examples(game: &str, games: u64, count: usize) -> Examples {
    let game = Game::new(Source::open(game).unwrap().check(&[]).unwrap().rules).unwrap();
    let mut collector = Collector::new(&game, count, 1);
    for number in 0..games {
        let (mut line, mut rng) = (Line::from_start(&game), Rng::for_job(1, number));
        play(&mut line, 100, Context::unlimited(), |_| None, |_, steps| Ok(steps[rng.below(steps.len())])).unwrap();
        collector.add(Recorded { steps: line.steps().to_vec(), ..Recorded::default() }, &Filter::default());
    }
    collector.finish()
}
