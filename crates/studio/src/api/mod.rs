//! The JSON routes, and the fields that they share.

pub mod analysis;
pub mod catalogue;
pub mod drafts;
pub mod explore;
pub mod look;
pub mod pieces;
pub mod position;
pub mod records;
pub mod reviews;
pub mod rules;
pub mod source;
pub mod training;

use crate::Studio;
use crate::failure::{Fallible, require};
use crate::shelf::Loaded;
use anyhow::Context as _;
use boardwright_arena::{Description, PlayerKind};
use boardwright_engine::{Game, Line};
use boardwright_players::Entrant;
use boardwright_requests::{Access, Rulebook};
use boardwright_tactics::Reviewers;
use boardwright_work::Context;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

/// No more of the folder's models than this are tried for the strong player.
const MAX_MODELS: usize = 32;

const MAX_MOVES: usize = 10_000;
/// With a number from 1, this names one of the engines that the server was started with.
const ENGINE: &str = "engine-";

pub type Answer = Fallible<Value>;

/// One request to a route.
pub struct Call<'a> {
    pub studio: &'a Studio,
    pub body: Value,
    /// Over when its time is up, or its client has left.
    pub context: &'a Context,
    /// On the request's game, from when it is first asked for.
    pub game: OnceLock<Game>,
}

impl Call<'_> {
    /// A field that is left out reads as `null`.
    pub fn field<'a, T: Deserialize<'a>>(&'a self, key: &str) -> Fallible<T> {
        Ok(T::deserialize(&self.body[key]).with_context(|| format!("`{key}`"))?)
    }

    pub fn or_default<'a, T: Deserialize<'a> + Default>(&'a self, key: &str) -> Fallible<T> {
        Ok(self.field::<Option<T>>(key)?.unwrap_or_default())
    }

    pub fn number(&self, key: &str, allowed: RangeInclusive<f64>, usual: f64) -> Fallible<f64> {
        let number = self.field::<Option<f64>>(key)?.unwrap_or(usual);
        require(allowed.contains(&number), format!("`{key}` should be from {} to {}", allowed.start(), allowed.end()))?;
        Ok(number)
    }

    /// For loops whose length a request decides.
    pub fn go_on(&self) -> Fallible<()> {
        require(!self.context.is_over(), "this takes too long")
    }

    pub fn seed(&self) -> Fallible<u64> {
        Ok(self.field::<Option<u64>>("seed")?.unwrap_or(self.studio.config.seed))
    }

    /// The rules that `game`, `text` and `set` describe.
    pub fn rulebook(&self) -> Fallible<Rulebook> {
        let options = self.or_default::<BTreeMap<String, String>>("set")?.into_iter().collect();
        source::rulebook(self.studio, self.field("game")?, self.field("text")?, options)
    }

    pub fn game(&self) -> Fallible<Arc<Loaded>> {
        let loaded = self.studio.shelf.get(self.rulebook()?, self.context)?;
        self.context.stop_on_overflow(self.game.get_or_init(|| loaded.game.clone()));
        Ok(loaded)
    }

    pub fn moves(&self) -> Fallible<Vec<&str>> {
        let moves: Vec<&str> = self.or_default("moves")?;
        require(moves.len() <= MAX_MOVES, format!("a line may have at most {MAX_MOVES} moves"))?;
        Ok(moves)
    }

    /// The game, and the line that `start` and `moves` describe.
    pub fn line(&self) -> Fallible<(Arc<Loaded>, Line)> {
        let loaded = self.game()?;
        let mut line = Line::new(&loaded.game, self.field("start")?)?;
        for name in self.moves()? {
            self.go_on()?;
            let steps = position::read_move(&mut line.position, name)?;
            line.play(&steps);
        }
        Ok((loaded, line))
    }

    /// A player's description, and what it may reach.
    pub fn description(&self, text: &str) -> Fallible<(Description, Access)> {
        let number = text.strip_prefix(ENGINE).and_then(|number| number.parse::<usize>().ok());
        let Some(number) = number else { return Ok((text.parse()?, Access::Within(self.studio.folder.root.clone()))) };
        let engine = number.checked_sub(1).and_then(|index| self.studio.config.engines.get(index));
        let missing = || format!("`{text}` is no player, since the studio was started without that `--engine`");
        Ok((engine.with_context(missing)?.clone(), Access::Full))
    }

    /// `strong` has the newest of the folder's models that fits the game, unless it names one.
    pub fn entrant(&self, loaded: &Loaded, text: &str) -> Fallible<Entrant> {
        let (description, access) = self.description(text)?;
        let description = description.with_all_threads();
        if description.kind() == PlayerKind::Strong && description.get("model").is_none() {
            let trained =
                |name| loaded.rulebook.entrant(&description.clone().with("model", name), &loaded.game, &access).ok();
            if let Some(entrant) =
                self.studio.folder.newest_first(&["model"]).into_iter().take(MAX_MODELS).find_map(trained)
            {
                return Ok(entrant);
            }
        }
        Ok(loaded.rulebook.entrant(&description, &loaded.game, &access)?)
    }

    pub fn reviewers(&self, loaded: &Loaded, text: &str) -> Fallible<Reviewers> {
        let (description, access) = self.description(text)?;
        Ok(loaded.rulebook.reviewers(&description, &loaded.game, &access, self.seed()?)?)
    }
}
