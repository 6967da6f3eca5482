//! A trained network, and the player that it makes alone.

use crate::Method;
use crate::encoding::{Encoding, Symmetries};
use crate::network::Network;
use crate::scorer::{Scorer, best_index, highest};
use boardwright_engine::{Game, Line, NoChoice, Outcome, Position, Rng, Step};
use boardwright_players::{Forfeit, Found, Guide, Mcts, MctsSettings, Player, Rating, Report, Work};
use boardwright_rules::Player as Seat;
use boardwright_work::Context;
use boardwright_work::sealed::{Damaged, Reader, Writer};
use std::sync::Arc;

/// In a tree search, a step that scores this much less than another has 1/e of its prior.
const TEMPERATURE: f32 = 0.1;

/// A network that scores the steps of one game. Clones are cheap and share the weights.
#[derive(Clone)]
pub struct NetworkModel {
    pub(crate) method: Method,
    pub(crate) encoding: Arc<Encoding>,
    pub(crate) network: Arc<Network>,
}

impl NetworkModel {
    pub(crate) fn read(from: &mut Reader, method: Method, game: &Game) -> Result<NetworkModel, Damaged> {
        let encoding = Encoding::new(game.rules(), Symmetries(from.small()?));
        let network = Network::read(from, encoding.inputs())?;
        Ok(NetworkModel { method, encoding: encoding.into(), network: network.into() })
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        out.number(self.encoding.symmetries.0.into());
        self.network.write(out);
    }

    /// A player that takes the step with the highest score, and looks no further.
    pub fn player(&self) -> NetworkPlayer {
        NetworkPlayer { model: self.clone(), scorer: Scorer::new(&self.encoding), ratings: Vec::new() }
    }

    /// A player that runs a tree search, in which the network guides the way down and judges the leaves.
    pub fn search(&self, simulations: u32) -> Mcts {
        Mcts::new(MctsSettings::plain(simulations)).with_guide(Box::new(self.player()))
    }

    /// How good the position is for the side to move, from −1 to 1. It is exact when the game is over.
    pub fn value(&self, position: &mut Position) -> f32 {
        let mut steps = Vec::new();
        match position.steps(&mut steps).map(NoChoice::without_chance) {
            Some(outcome) => result_for(position.turn(), outcome),
            None => self.worth(highest(Scorer::new(&self.encoding).score(
                &self.network,
                position,
                &steps,
                Context::unlimited(),
            ))),
        }
    }

    /// A score as a value from −1 to 1. Evolution fixes only the order of scores, so they can have any size.
    pub(crate) fn worth(&self, score: f32) -> f32 {
        match self.method {
            Method::Genetic => score / (1.0 + score.abs()),
            _ => score.clamp(-1.0, 1.0),
        }
    }
}

/// 1 for a win, 0 for a draw and −1 for a loss.
pub(crate) fn result_for(player: Seat, outcome: Outcome) -> f32 {
    outcome.winner.map_or(0.0, |winner| sign(winner, player))
}

/// What turns one player's value into another's.
pub(crate) fn sign(player: Seat, other: Seat) -> f32 {
    if player == other { 1.0 } else { -1.0 }
}

/// A network that plays alone, or guides a tree search.
pub struct NetworkPlayer {
    model: NetworkModel,
    scorer: Scorer,
    ratings: Vec<Rating>,
}

impl Guide for NetworkPlayer {
    fn rate(&mut self, position: &Position, steps: &[Step]) -> &[Rating] {
        let scores = self.scorer.score(&self.model.network, position, steps, Context::unlimited());
        let top = highest(scores);
        let weight = |score: f32| ((score - top) / TEMPERATURE).exp();
        let total: f32 = scores.iter().map(|&score| weight(score)).sum();
        let rating = |&score: &f32| Rating { value: self.model.worth(score), prior: weight(score) / total };
        self.ratings.clear();
        self.ratings.extend(scores.iter().map(rating));
        &self.ratings
    }
}

impl Player for NetworkPlayer {
    fn search(
        &mut self,
        line: &mut Line,
        steps: &[Step],
        rng: &mut Rng,
        context: &Context,
        _: Report,
    ) -> Result<Found, Forfeit> {
        let scores = self.scorer.score(&self.model.network, &line.position, steps, context);
        let best = best_index(scores, rng);
        // Where points count a value would be a margin, which a network does not know.
        let value = line.position.game().rules().scoring.is_none().then(|| self.model.worth(scores[best]).into());
        let work = Work { candidates: steps.len() as u64, ..Work::default() };
        Ok(Found { value, nodes: 1, work, ..Found::new(steps[best]) })
    }
}
