//! The compiled games that are kept in memory.

use crate::failure::Fallible;
use crate::gate::Gate;
use crate::recent::Recent;
use boardwright_engine::Game;
use boardwright_players::Evaluation;
use boardwright_requests::Rulebook;
use boardwright_rules::{Diagnostic, Source};
use boardwright_tactics::{Expert, Tactics};
use boardwright_work::Context;
use std::sync::{Arc, OnceLock};

const MAX_GAMES: usize = 16;
const MAX_COMPILING: usize = 4;

/// A game's name, text and options.
type Key = (String, String, Vec<(String, String)>);

pub struct Shelf {
    games: Recent<Key, Loaded, MAX_GAMES>,
    compiling: Gate,
}

/// A game, and what is derived from it on first use.
pub struct Loaded {
    pub rulebook: Rulebook,
    pub game: Game,
    pub warnings: Vec<Diagnostic>,
    expert: OnceLock<Option<Expert>>,
    tactician: OnceLock<Expert>,
    evaluation: OnceLock<Evaluation>,
}

impl Default for Shelf {
    fn default() -> Shelf {
        Shelf { games: Recent::default(), compiling: Gate::new(MAX_COMPILING) }
    }
}

impl Shelf {
    pub fn get(&self, rulebook: Rulebook, context: &Context) -> Fallible<Arc<Loaded>> {
        match self.games.get(&key(&rulebook)) {
            Some(loaded) => Ok(loaded),
            None => Ok(self.check(rulebook, context)??),
        }
    }

    /// Checks the rules even if they are here, since a file that they extend may have changed.
    pub fn check(&self, rulebook: Rulebook, context: &Context) -> Fallible<anyhow::Result<Arc<Loaded>>> {
        let (_pass, key) = (self.compiling.enter(context)?, key(&rulebook));
        Ok(rulebook.check().map_err(anyhow::Error::from).and_then(|checked| {
            let known = self.games.get(&key).filter(|old| old.game.rules().fingerprint == checked.rules.fingerprint);
            let game = known.map_or_else(|| Game::new(checked.rules), |old| Ok(old.game.clone()))?;
            let (expert, tactician, evaluation) = Default::default();
            Ok(self
                .games
                .put(key, Loaded { rulebook, game, warnings: checked.warnings, expert, tactician, evaluation }))
        }))
    }
}

fn key(rulebook: &Rulebook) -> Key {
    (rulebook.name.clone(), rulebook.source.text().to_owned(), rulebook.options.clone())
}

impl Loaded {
    /// The game's own rules of thumb if it has some that still fit, and otherwise those for any game.
    pub fn expert(&self) -> Option<&Expert> {
        let read = |name| self.rulebook.tactics(&self.game, &Source::bundled_knowledge(name)?).ok();
        self.expert.get_or_init(|| read(&self.rulebook.name).or_else(|| read("general")).map(Expert::new)).as_ref()
    }

    /// The tactics that a review looks for.
    pub fn tactician(&self) -> &Expert {
        self.tactician.get_or_init(|| Expert::new(Tactics::for_board(&self.game)))
    }

    pub fn evaluation(&self) -> &Evaluation {
        self.evaluation.get_or_init(|| Evaluation::new(&self.game))
    }
}
