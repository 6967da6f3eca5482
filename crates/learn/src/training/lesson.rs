//! What both ways of learning are given for a round, and what they give back.

use super::shaping::Shaping;
use crate::encoding::Encoding;
use crate::network::Network;
use crate::scorer::{Scorer, best_index};
use boardwright_arena::{Halt, play};
use boardwright_engine::{Game, Line, Position, Rng};
use boardwright_rules::Player;
use boardwright_work::Context;
use boardwright_work::sealed::Writer;
use std::sync::Arc;

/// A training game is left unfinished after this many steps.
pub const MAX_STEPS: usize = 2_000;

/// A way of improving a network, one round at a time.
pub trait Learner: Send {
    /// Learns for a round. Once the context is over, it gives `None` and is left as it was.
    fn learn(&mut self, lesson: &Lesson, rng: &mut Rng) -> Option<Improvement>;

    /// The best network so far.
    fn network(&self) -> &Network;

    /// Writes all that it needs to go on.
    fn write(&self, out: &mut Writer);
}

pub struct Improvement {
    pub games: u64,
    /// The method's own measure of how it is doing.
    pub metric: f32,
}

pub struct Lesson<'a> {
    pub game: &'a Game,
    pub encoding: &'a Arc<Encoding>,
    pub shaping: &'a Shaping,
    /// How much of the training is done, from 0 to 1.
    pub fraction: f32,
    pub context: &'a Context,
}

/// A game between networks, as it ended.
pub struct Played {
    pub end: Position,
    pub winner: Option<Player>,
    pub steps_scored: u64,
}

impl Lesson<'_> {
    /// Plays a game whose first `opening` steps are random, as are all the steps of a seat with no network.
    /// Gives `None` once the context is over.
    pub fn play(&self, seats: [Option<&Network>; 2], opening: usize, rng: &mut Rng) -> Option<Played> {
        let (mut line, mut scorer, mut steps_scored) = (Line::from_start(self.game), Scorer::new(self.encoding), 0);
        let outcome = play(
            &mut line,
            u32::MAX,
            self.context,
            |_| None,
            |line, steps| {
                let (position, taken) = (&line.position, line.steps().len());
                Ok(match seats[position.turn().index()].filter(|_| taken >= opening) {
                    _ if taken == MAX_STEPS => return Err(Halt::Abandoned),
                    Some(network) => {
                        steps_scored += steps.len() as u64;
                        steps[best_index(scorer.score(network, position, steps, self.context), rng)]
                    }
                    None => steps[rng.below(steps.len())],
                })
            },
        );
        let winner = outcome.as_ref().ok().and_then(|outcome| outcome.winner);
        (outcome != Err(Halt::Interrupted)).then_some(Played { winner, end: line.position, steps_scored })
    }

    /// Plays a network against random steps. Its seat, which is also given, alternates with `number`.
    pub fn play_random(&self, network: &Network, number: usize, rng: &mut Rng) -> Option<(Player, Played)> {
        let players = self.game.rules().players();
        let seat = players[number % players.len()];
        Some((seat, self.play(Player::BOTH.map(|player| (player == seat).then_some(network)), 0, rng)?))
    }
}
