//! A game as someone asked for it.

use anyhow::{Result, ensure};
use boardwright_engine::Game;
use boardwright_rules::{Checked, Error, Knowledge, Source};
use boardwright_tactics::Tactics;
use serde::{Deserialize, Serialize};

/// A game's text and options, which are what a knowledge file is checked against.
#[derive(Clone, Debug)]
pub struct Rulebook {
    /// A bundled game's name or a path, as it was given. It finds a bundled game's own knowledge file.
    pub name: String,
    pub source: Source,
    pub options: Vec<(String, String)>,
}

impl Rulebook {
    /// Opens a bundled game by name, or else a file.
    pub fn open(name: &str, options: Vec<(String, String)>) -> Result<Rulebook, Error> {
        Ok(Rulebook { name: name.to_owned(), source: Source::open(name)?, options })
    }

    pub(crate) fn settings(&self) -> Vec<(&str, &str)> {
        self.options.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
    }

    pub fn check(&self) -> Result<Checked, Error> {
        self.source.check(&self.settings())
    }

    /// Checks a knowledge file in this game's vocabulary.
    pub fn knowledge(&self, file: &Source) -> Result<Knowledge, Error> {
        self.source.knowledge_in(&self.settings(), file, Some(&boardwright_tactics::vocabulary()))
    }

    /// A knowledge file's rules of thumb. `game` is this rulebook's.
    pub fn tactics(&self, game: &Game, file: &Source) -> Result<Tactics> {
        crate::refuse_beyond_pieces("tactics", game.rules())?;
        let tactics = Tactics::new(game, self.knowledge(file)?);
        ensure!(!tactics.list.is_empty(), "{} has no `rule`, `prefer` or `avoid`", file.name());
        Ok(tactics)
    }
}

/// A rulebook that needs no file, to store or to send to another machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Portable {
    pub name: String,
    /// The name and text of the rules, and then of each file that they extend.
    pub files: Vec<(String, String)>,
    pub options: Vec<(String, String)>,
}

impl Portable {
    pub fn of(rulebook: &Rulebook) -> Result<Portable, Error> {
        let files = rulebook.source.lineage()?.into_iter().map(|file| (file.name().into(), file.text().into()));
        Ok(Portable { name: rulebook.name.clone(), files: files.collect(), options: rulebook.options.clone() })
    }

    pub fn rulebook(&self) -> Rulebook {
        let files = self.files.iter().rev().map(|(name, text)| Source::from_text(name, text));
        let source = files.reduce(|parent, child| child.extending(parent));
        let source = source.unwrap_or_else(|| Source::from_text(&self.name, ""));
        Rulebook { name: self.name.clone(), source, options: self.options.clone() }
    }
}
