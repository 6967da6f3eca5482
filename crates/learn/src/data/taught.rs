//! Labels from a player that already knows the game, so that a model in words can say what it knows.

use super::{Samples, Scale, Trace};
use boardwright_engine::{Position, Rng, Step};
use boardwright_strong::StrongModel;
use boardwright_work::Context;

/// Each position of some games from `start` gets the teacher's value.
pub fn taught(start: &Position, games: &[Vec<Step>], teacher: &StrongModel, context: &Context) -> Samples {
    Samples::gather(start.game(), games.len(), context, |numbers| {
        let (mut samples, mut value) = (Samples::new(start.game()), teacher.values());
        for number in numbers {
            let mut trace = Trace { position: start.clone(), moments: Vec::new() };
            for &step in &games[number] {
                let mover = trace.position.turn();
                let value = Scale::for_mover(mover, value(&mut trace.position));
                trace.take(step, Some(value));
            }
            trace.keep(Rng::new(number as u64).next_u64() as u32, false, &mut samples);
            samples.games += 1;
        }
        samples
    })
}
