//! Short matches that choose the strong player's search. Work is counted and not timed, so every machine chooses alike.

use crate::contest::openings::{opening, plies_for};
use crate::stats::Tally;
use crate::{Dice, play};
use boardwright_engine::{Error, Game, Line, Rng};
use boardwright_players::{Player, Work};
use boardwright_strong::{Derived, Network, Search, Settings, Strong, StrongModel, Survey};
use boardwright_work::Context;
use rayon::prelude::*;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// The nanoseconds of the match between the searches that need no model.
const UNTRAINED_WORK: f64 = 5e8;
/// The untrained players of so many games are remembered.
const RECENT_GAMES: usize = 4;
/// A match aims at so many pairs of games, and has at least and at most these.
const PAIRS: [f64; 3] = [4.0, 20.0, 150.0];
/// A step gets at least this many nodes, and at most these nanoseconds.
const LEAST_NODES: f64 = 48.0;
const MAX_STEP_WORK: f64 = 4e6;
/// A game that goes on longer counts as drawn.
const MAX_PLIES: u32 = 400;

pub struct Audition {
    start: Line,
    survey: Survey,
}

impl Audition {
    pub fn new(game: &Game, context: &Context) -> Audition {
        Audition { start: Line::from_start(game), survey: Survey::new(game, context) }
    }

    /// The best player that needs no training.
    pub fn untrained(game: &Game, context: &Context) -> Result<StrongModel, Error> {
        static RECENT: Mutex<VecDeque<StrongModel>> = Mutex::new(VecDeque::new());
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = |model: &&StrongModel| model.network.features.game.rules().fingerprint == game.rules().fingerprint;
        if let Some(known) = recent().iter().find(fits) {
            return Ok(known.clone());
        }
        let model = Audition::new(game, context).choose_untrained(context)?;
        if !context.is_over() {
            let mut recent = recent();
            recent.push_front(model.clone());
            recent.truncate(RECENT_GAMES);
        }
        Ok(model)
    }

    fn choose_untrained(&self, context: &Context) -> Result<StrongModel, Error> {
        let (game, playouts) = (self.start.position.game(), Search::Playouts { amaf: self.survey.is_wide() });
        let model = |derived, search| {
            Ok::<_, Error>(StrongModel { network: Arc::new(Network::guessed(game, derived)?), search })
        };
        if game.rules().turns.len() == 1 || self.survey.count == 0 {
            return model(Derived::empty(game), playouts);
        }
        let search = if game.rules().has_dice() { Search::Expectimax } else { Search::AlphaBeta };
        let champion = model(Derived::new(game, &self.survey, context), search)?;
        let challenger = StrongModel { search: playouts, ..champion.clone() };
        // Where even the shortest match would keep a person waiting, the game is too large for playouts or for the evaluation.
        if self.least_work(&champion) > 4.0 * UNTRAINED_WORK {
            return Ok(if self.survey.is_wide() { challenger } else { champion });
        }
        let tally = self.meet([&challenger, &champion], UNTRAINED_WORK, 0, context);
        Ok(if tally.games() > 0 && tally.score() > 0.5 { challenger } else { champion })
    }

    /// The nanoseconds of the shortest match that a model could play.
    pub fn least_work(&self, model: &StrongModel) -> f64 {
        2.0 * PAIRS[0] * self.survey.length * self.least_step_work(model)
    }

    /// Alpha-beta with no policy must try every step, and some replies, before it knows anything.
    fn least_step_work(&self, model: &StrongModel) -> f64 {
        let is_blind = model.search == Search::AlphaBeta && !model.network.is_trained();
        self.node_cost(model) * if is_blind { LEAST_NODES.max(5.0 * self.survey.width) } else { LEAST_NODES }
    }

    fn node_cost(&self, model: &StrongModel) -> f64 {
        match model.search {
            Search::Playouts { .. } => {
                model.node_cost() + 0.6 * self.survey.length * model.network.features.game.cost().playout_step
            }
            _ => model.node_cost(),
        }
    }

    /// The first model's results in a match of about so many nanoseconds, in which both think equally long.
    pub fn meet(&self, models: [&StrongModel; 2], work: f64, seed: u64, context: &Context) -> Tally {
        let (steps_a_pair, costs) = (2.0 * self.survey.length.max(1.0), models.map(|model| self.node_cost(model)));
        let searches = models.into_iter().filter(|model| !matches!(model.search, Search::Playouts { .. }));
        let least = searches.map(|model| self.least_step_work(model)).fold(0.0, f64::max);
        let each = (work / PAIRS[1] / steps_a_pair).min(MAX_STEP_WORK).max(least);
        let pairs = (work / each / steps_a_pair).clamp(PAIRS[0], PAIRS[2]) as u64;
        let plies = plies_for(&self.start, pairs, context);
        let game = |number: u64| {
            let (mut rng, mut tally) = (Rng::for_job(seed, number / 2), Tally::default());
            let mut dice = Dice::new(seed, number / 2);
            let mut players =
                [0, 1].map(|side| Strong::new(models[side], Settings::of_nodes(1 + (each / costs[side]) as u64)));
            let (mut line, side) = (opening(&self.start, plies, &mut rng), |seat: usize| (seat + number as usize) % 2);
            let outcome = play(
                &mut line,
                MAX_PLIES,
                context,
                |at| dice.roll(at),
                |line, steps| {
                    Ok(players[side(line.position.turn().index())].choose(
                        line,
                        steps,
                        &mut rng,
                        context,
                        &mut Work::default(),
                    )?)
                },
            );
            outcome
                .into_iter()
                .for_each(|outcome| tally.record(outcome.winner.map(|winner| side(winner.index()) == 0)));
            tally
        };
        let numbers = (0..2 * pairs as usize).into_par_iter().with_max_len(1).filter(|_| !context.is_over());
        numbers.map(|number| game(number as u64)).reduce(Tally::default, Tally::plus)
    }
}
