//! The piece set that has been chosen for a game, which its boards and its studies are drawn with.

use super::pieces::{self, figures_of};
use super::{Answer, Call};
use crate::failure::Fallible;
use crate::folder::{Folder, RESULTS};
use crate::shelf::Loaded;
use crate::stored::{Stored, key};
use anyhow::Context as _;
use boardwright_art::{Pedigree, PieceSet, SUMMARY};
use boardwright_work::create_file;
use boardwright_work::sealed::checksum;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Default, Serialize, Deserialize)]
#[serde(tag = "look", rename_all = "lowercase")]
enum Choice {
    /// What the command line draws the game with.
    #[default]
    Usual,
    Discs,
    /// As the family was when it was chosen. Breeding it further changes nothing here.
    Family {
        pedigree: Pedigree,
    },
}

impl Stored for Choice {
    const FORMAT: u32 = 1;
}

/// The folder of a game's choice and of its families.
pub fn home(game: &str) -> String {
    format!("{RESULTS}/pieces/{}", key(game))
}

fn name(game: &str) -> String {
    format!("{}/chosen.json", home(game))
}

fn choice(folder: &Folder, game: &str) -> Fallible<Choice> {
    Ok(folder.load(&name(game))?.unwrap_or_default())
}

/// It changes whenever the choice does, and is nothing for the usual look.
pub fn revision(folder: &Folder, game: &str) -> Option<String> {
    let described = match choice(folder, game) {
        Ok(Choice::Usual) => return None,
        Ok(choice) => json!(choice).to_string(),
        Err(failure) => failure.message,
    };
    Some(format!("{:016x}", checksum(described.as_bytes())))
}

/// Nothing for a choice that cannot be read, of which `figures` tells.
pub fn describe(folder: &Folder, game: &str) -> Value {
    match choice(folder, game) {
        Ok(Choice::Family { pedigree }) => json!({ "look": "family", "seed": pedigree.seed }),
        other => json!(other.ok()),
    }
}

/// Nothing for the usual look.
fn chosen_set(folder: &Folder, loaded: &Loaded) -> Fallible<Option<PieceSet>> {
    let (game, rules) = (&loaded.rulebook.name, loaded.game.rules());
    Ok(match choice(folder, game)? {
        Choice::Usual => None,
        Choice::Discs => Some(PieceSet::stones(rules)),
        Choice::Family { pedigree } => Some(pieces::restore(rules, &pedigree, &name(game))?.set()),
    })
}

/// Writes the chosen set's `pieces.json` for these rules into the folder named `within`, and gives its path. Nothing for
/// the usual look.
pub fn chosen_file(folder: &Folder, loaded: &Loaded, within: &str) -> Fallible<Option<PathBuf>> {
    let Some(set) = chosen_set(folder, loaded)?.filter(|set| !set.pieces.is_empty()) else { return Ok(None) };
    let name = format!("{within}/{SUMMARY}");
    folder.replace(&name, set.summary(loaded.game.rules()).as_bytes())?;
    folder.path(&name).map(Some)
}

/// Gives a copy of a game the families and the choice of its original, where it has none of its own.
pub fn copy(folder: &Folder, from: &str, to: &str) -> Fallible<()> {
    let (from, to) = (home(from), home(to));
    for name in folder.entries(&from) {
        let copy = name.replacen(&from, &to, 1);
        if folder.has(&name) && !folder.has(&copy) {
            let bytes = std::fs::read(folder.path(&name)?).with_context(|| format!("cannot read {name}"))?;
            create_file(&folder.path_to_write(&copy)?, &bytes).with_context(|| format!("cannot write {copy}"))?;
        }
    }
    Ok(())
}

/// The set that the game is drawn with, by letter. Discs have no figures.
pub fn figures(call: &Call) -> Answer {
    let (loaded, seed) = (call.game()?, call.seed()?);
    let (rules, chosen) = (loaded.game.rules(), chosen_set(&call.studio.folder, &loaded)?);
    Ok(figures_of(&chosen.unwrap_or_else(|| PieceSet::usual(rules, seed, call.context)), rules))
}

pub fn choose(call: &Call) -> Answer {
    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Look {
        Usual,
        Discs,
        Family,
    }
    let (loaded, folder) = (call.game()?, &call.studio.folder);
    let chosen = match call.field("look")? {
        Look::Usual => Choice::Usual,
        Look::Discs => Choice::Discs,
        Look::Family => Choice::Family { pedigree: pieces::chosen_pedigree(call)? },
    };
    choice(folder, &loaded.rulebook.name)?;
    folder.store(&name(&loaded.rulebook.name), &chosen)?;
    Ok(json!({}))
}
