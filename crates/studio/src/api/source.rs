//! Reading and saving a rules file that another editor may also have open.

use super::{Answer, Call, drafts, look};
use crate::failure::{Fallible, Status, require};
use crate::folder::{Folder, has_extension};
use crate::{Studio, locked, stored};
use anyhow::Context as _;
use boardwright_requests::Rulebook;
use boardwright_rules::{MAX_FILE_BYTES, Source};
use boardwright_work::create_file;
use boardwright_work::sealed::checksum;
use serde::Deserialize;
use serde_json::json;
use std::path::PathBuf;

pub const EXTENSIONS: [&str; 2] = ["bw", "sbg"];

/// Whose text stays in the file after a conflict.
#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Keep {
    Mine,
    Theirs,
}

/// No other kind of file can be read or replaced as rules, unless the server was started on it.
pub fn path(studio: &Studio, name: &str) -> Fallible<PathBuf> {
    let path = studio.folder.path(name)?;
    let is_rules = has_extension(&path, &EXTENSIONS) || name == studio.config.game && Source::bundled(name).is_none();
    if !is_rules || path.exists() && !path.is_file() {
        return Err(Status::Forbidden.because(format!("`{name}` is neither a bundled game nor a .bw or .sbg file")));
    }
    Ok(path)
}

/// A bundled game's text, or a file's if it exists.
pub fn saved_text(studio: &Studio, name: &str) -> Fallible<Option<String>> {
    if let Some(bundled) = Source::bundled(name) {
        return Ok(Some(bundled.text().to_owned()));
    }
    let path = path(studio, name)?;
    path.exists().then(|| stored::text(&path, name, MAX_FILE_BYTES as u64)).transpose()
}

/// A game's rules, with some text in place of its own if that is given.
pub fn rulebook(studio: &Studio, name: &str, text: Option<&str>, options: Vec<(String, String)>) -> Fallible<Rulebook> {
    let root = &studio.folder.root;
    let source = match (Source::bundled(name), text) {
        (Some(bundled), None) => bundled,
        (Some(bundled), Some(text)) => Source::within(root, bundled.name(), text),
        (None, Some(text)) => path(studio, name).map(|_| Source::within(root, name, text))?,
        (None, None) => {
            let missing = || Status::NotFound.because(format!("there is no file `{name}` in the folder being served"));
            Source::within(root, name, &saved_text(studio, name)?.ok_or_else(missing)?)
        }
    };
    Ok(Rulebook { name: name.to_owned(), source, options })
}

/// Writes the version of a game that lost a conflict beside its file, and gives the copy's name.
pub fn set_aside(folder: &Folder, name: &str, bytes: &[u8]) -> Fallible<String> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "bw"));
    let copy = folder.unused(&format!("{stem}.conflict-"), &format!(".{extension}"))?;
    create_file(&folder.path_to_write(&copy)?, bytes).with_context(|| format!("cannot write {copy}"))?;
    Ok(copy)
}

fn version(text: Option<&str>) -> Option<String> {
    text.map(|text| format!("{:016x}", checksum(text.as_bytes())))
}

pub fn read(call: &Call) -> Answer {
    let name = call.field("game")?;
    let (text, draft) = (saved_text(call.studio, name)?, drafts::read(&call.studio.folder, name));
    Ok(json!({
        "version": version(text.as_deref()),
        "text": text,
        "bundled": Source::bundled(name).is_some(),
        "draft": draft.as_ref().ok(),
        "problem": draft.as_ref().err().map(|failure| &failure.message),
    }))
}

/// Replaces the file only if it is still the `version` that was edited, or `keep` says which text is to be set aside.
pub fn save(call: &Call) -> Answer {
    let (name, folder): (&str, _) = (call.field("game")?, &call.studio.folder);
    let (path, mine) = (path(call.studio, name)?, Source::from_text(name, call.field("text")?).text().to_owned());
    require(mine.len() <= MAX_FILE_BYTES, format!("{name} would be over the limit of {} MB", MAX_FILE_BYTES >> 20))?;
    let (edited, keep): (Option<String>, Option<Keep>) = (call.field("version")?, call.field("keep")?);
    let _editing = locked(&folder.editing);
    let theirs = saved_text(call.studio, name)?;
    let their_version = version(theirs.as_deref());
    let rival = theirs.filter(|theirs| their_version != edited && *theirs != mine);
    let old_bytes = std::fs::read(&path).unwrap_or_default();
    let copy = match (rival, keep) {
        (None, _) => None,
        (Some(_), Some(Keep::Mine)) => Some(set_aside(folder, name, &old_bytes)?),
        (Some(theirs), keep) => {
            let copy = keep.map(|_| set_aside(folder, name, mine.as_bytes())).transpose()?;
            return Ok(json!({ "saved": false, "text": theirs, "version": their_version, "copy": copy }));
        }
    };
    let line_end = if old_bytes.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
    folder.replace(name, mine.replace('\n', line_end).as_bytes())?;
    call.field::<Option<&str>>("from")?.map(|from| look::copy(folder, from, name)).transpose()?;
    Ok(json!({ "saved": true, "version": version(Some(&mine)), "text": mine, "copy": copy }))
}
