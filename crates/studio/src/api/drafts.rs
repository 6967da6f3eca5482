//! Edits that have not been saved. A game has one draft, which every tab shares.

use super::source::{self, Keep};
use super::{Answer, Call};
use crate::failure::{Fallible, require};
use crate::folder::{Folder, RESULTS};
use crate::locked;
use crate::stored::{Stored, key};
use boardwright_rules::MAX_FILE_BYTES;
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Serialize, Deserialize)]
pub struct Draft {
    game: String,
    /// Its writer's name for this state of it.
    revision: String,
    /// Nothing once it has been saved or reverted. The file stays, to tell other tabs so.
    pub text: Option<String>,
    /// The file as it was when the edits began.
    saved: Option<Saved>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    text: Option<String>,
    version: Option<String>,
}

impl Stored for Draft {
    const FORMAT: u32 = 1;
}

fn name(game: &str) -> String {
    format!("{RESULTS}/drafts/{}.json", key(game))
}

pub fn read(folder: &Folder, game: &str) -> Fallible<Option<Draft>> {
    folder.load(&name(game))
}

/// The games that have a draft, whether or not they still have a file.
pub fn games(folder: &Folder) -> Vec<String> {
    let names = folder.entries(&format!("{RESULTS}/drafts"));
    let drafts = names.iter().filter_map(|name| folder.load::<Draft>(name).ok()?);
    drafts.filter(|draft| draft.text.is_some()).map(|draft| draft.game).collect()
}

/// Replaces a draft whose revision is among those that the writer has `seen`. Any other is another tab's work: it is set
/// aside for new text, and stays if there is none, unless `keep` is `mine`.
pub fn save(call: &Call) -> Answer {
    let (mine, folder) = (Draft::deserialize(&call.body)?, &call.studio.folder);
    let (seen, keep): (Vec<String>, Option<Keep>) = (call.or_default("seen")?, call.field("keep")?);
    let is_short = mine.text.as_ref().is_none_or(|text| text.len() <= MAX_FILE_BYTES);
    require(is_short, format!("{} would be over the limit of {} MB", mine.game, MAX_FILE_BYTES >> 20))?;
    source::rulebook(call.studio, &mine.game, Some(""), Vec::new())?;
    let _editing = locked(&folder.editing);
    let unseen =
        read(folder, &mine.game)?.filter(|theirs| !seen.contains(&theirs.revision) && theirs.text != mine.text);
    let rival = unseen.and_then(|theirs| theirs.text);
    if rival.is_some() && mine.text.is_none() && keep != Some(Keep::Mine) {
        return Ok(json!({ "copy": null }));
    }
    let copy = rival.map(|text| source::set_aside(folder, &mine.game, text.as_bytes())).transpose()?;
    folder.store(&name(&mine.game), &mine)?;
    Ok(json!({ "copy": copy }))
}
