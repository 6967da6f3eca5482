//! Making the player that a description names.

use crate::{Audition, Description, PlayerKind};
use anyhow::{Context as _, Result, bail};
use boardwright_engine::Game;
use boardwright_players::{AlphaBeta, Entrant, Evaluation, Evaluator, Mcts, Minimax, RandomPlayer};
use boardwright_strong::{Strong, StrongModel};
use boardwright_work::Context;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

const USUAL_MINIMAX_DEPTH: u32 = 2;

/// Makes the players of one game. Those that read files or start programs come from a factory in a higher crate.
pub trait Factory: Sync {
    /// Fails now if a setting, a file or a program is at fault.
    fn entrant(&self, player: &Description) -> Result<Entrant>;
}

impl<F: Fn(&Description) -> Result<Entrant> + Sync> Factory for F {
    fn entrant(&self, player: &Description) -> Result<Entrant> {
        self(player)
    }
}

/// The factory of random play and of our own searches. It opens no file, so a `model` is one that it has been given.
#[derive(Clone)]
pub struct Searches {
    game: Game,
    /// Deriving it takes some random games, so it waits for the first search that needs it.
    derived: Arc<OnceLock<Arc<Evaluation>>>,
    context: Context,
    models: BTreeMap<String, Box<dyn Evaluator>>,
    /// By the name that `strong:model=NAME` gives each.
    pub strong_models: BTreeMap<String, StrongModel>,
}

impl Searches {
    pub fn new(game: &Game) -> Searches {
        Searches::within(game, Context::unlimited())
    }

    /// For one piece of work. If that ends while their evaluation is being derived, its players are not worth keeping.
    pub fn within(game: &Game, context: &Context) -> Searches {
        let (derived, models, strong_models) = Default::default();
        Searches { game: game.clone(), derived, context: context.clone(), models, strong_models }
    }

    /// Makes `model=NAME` stand for this evaluator.
    pub fn add_model(&mut self, name: &str, evaluator: Box<dyn Evaluator>) {
        self.models.insert(name.to_owned(), evaluator);
    }

    fn derived(&self) -> Arc<Evaluation> {
        self.derived.get_or_init(|| Arc::new(Evaluation::within(&self.game, &self.context))).clone()
    }
}

/// The strong player with a model, and the rest of a description's settings.
pub fn strong_entrant(player: &Description, model: StrongModel) -> Result<Entrant> {
    let settings = player.strong_settings()?;
    Ok(Entrant::new(player, move || Ok(Strong::new(&model, settings))))
}

impl Factory for Searches {
    fn entrant(&self, player: &Description) -> Result<Entrant> {
        if let Some(model) = player.get("model").and_then(|name| self.strong_models.get(name)) {
            return strong_entrant(player, model.clone());
        }
        let find = |name| self.models.get(name).cloned().with_context(|| format!("there is no model `{name}`"));
        let model = player.get("model").map(find).transpose()?;
        Ok(match player.kind() {
            PlayerKind::Random => Entrant::new(player, || Ok(RandomPlayer)),
            PlayerKind::Minimax => {
                let (limits, evaluation) = (player.search_limits()?, self.derived());
                let (depth, quiescence) = (limits.depth.unwrap_or(USUAL_MINIMAX_DEPTH), limits.quiescence);
                Entrant::new(player, move || Ok(Minimax { depth, quiescence, evaluation: evaluation.clone() }))
            }
            PlayerKind::AlphaBeta => {
                let (limits, derived) = (player.search_limits()?, self.derived());
                let learned = model.map(|model| Arc::new(Evaluation::clone(&derived).with_evaluator(model)));
                let evaluation = learned.unwrap_or(derived);
                Entrant::new(player, move || Ok(AlphaBeta::new(limits, Some(evaluation.clone()))))
            }
            PlayerKind::Mcts => {
                let (settings, time) = (player.mcts_settings()?, player.time()?);
                let make =
                    move || model.clone().into_iter().fold(Mcts::new(settings).with_time(time), Mcts::with_evaluator);
                Entrant::new(player, move || Ok(make()))
            }
            PlayerKind::Strong => {
                player.strong_settings()?;
                strong_entrant(player, Audition::untrained(&self.game, &self.context)?)?
            }
            PlayerKind::Human => bail!("a person can play only in `boardwright play`"),
            _ => bail!("`{player}` is not one of the built-in searches"),
        })
    }
}
