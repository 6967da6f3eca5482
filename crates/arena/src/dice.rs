//! The rolls of one game.

use boardwright_engine::{Position, Rng, Step};

/// Each seat rolls from a stream of its own, and the setup comes from a third. So two games with the same dice give a
/// seat the same rolls in the same order, whatever is played, and luck largely cancels between them.
#[derive(Clone, Debug)]
pub struct Dice {
    seats: [Rng; 2],
    setup: Rng,
}

impl Dice {
    pub fn new(seed: u64, job: u64) -> Dice {
        // The players' own random numbers come from the same seed and job.
        let stream = |number| Rng::for_job(Rng::for_job(seed, job).next_u64(), number);
        Dice { seats: [stream(0), stream(1)], setup: stream(2) }
    }

    /// The same setup, with each seat given the other's rolls.
    pub fn exchanged(mut self) -> Dice {
        self.seats.reverse();
        self
    }

    /// The outcome of the roll that is due, if one is.
    pub fn roll(&mut self, position: &mut Position) -> Option<Step> {
        position.roll(if position.is_before_setup() {
            &mut self.setup
        } else {
            &mut self.seats[position.turn().index()]
        })
    }
}
