//! The JSON files in which the studio keeps its own work.

use crate::failure::{Fallible, require};
use crate::folder::{Folder, stem};
use anyhow::Context as _;
use boardwright_rules::{Rules, Source};
use boardwright_work::replace_file;
use boardwright_work::sealed::checksum;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::path::Path;

const MAX_BYTES: u64 = 64 << 20;

/// What one kind of file holds: an object, to which its `format` is added.
pub trait Stored: Serialize + DeserializeOwned {
    /// The version of the file. Adding a key does not change it.
    const FORMAT: u32;
}

impl Folder {
    /// Nothing if there is no such file. One that cannot be read is an error, so that it is never written over.
    pub fn load<T: Stored>(&self, name: &str) -> Fallible<Option<T>> {
        let path = self.path(name)?;
        if !path.exists() {
            return Ok(None);
        }
        let damaged = || format!("{name} is damaged, and must be mended or removed");
        let stored: Value = serde_json::from_str(&text(&path, name, MAX_BYTES)?).with_context(damaged)?;
        let (format, own) = (stored["format"].as_u64().context("it has no `format`").with_context(damaged)?, T::FORMAT);
        require(
            format == u64::from(own),
            format!("{name} is in format {format}, and this version reads format {own}"),
        )?;
        Ok(Some(T::deserialize(stored).with_context(damaged)?))
    }

    pub fn store<T: Stored>(&self, name: &str, contents: &T) -> Fallible<()> {
        let mut stored = json!(contents);
        stored["format"] = T::FORMAT.into();
        self.replace(name, format!("{stored}\n").as_bytes())
    }

    pub fn replace(&self, name: &str, bytes: &[u8]) -> Fallible<()> {
        Ok(replace_file(&self.path_to_write(name)?, bytes).with_context(|| format!("cannot write {name}"))?)
    }
}

/// A file's text, with no byte-order mark and with plain line ends.
pub fn text(path: &Path, name: &str, max_bytes: u64) -> Fallible<String> {
    let file = path.metadata().with_context(|| format!("cannot read {name}"))?;
    require(file.is_file(), format!("cannot read {name}: it is not an ordinary file"))?;
    require(file.len() <= max_bytes, format!("{name}: the file is larger than the limit of {} MB", max_bytes >> 20))?;
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
    Ok(Source::from_text(name, &boardwright_records::decode(bytes, None)).text().to_owned())
}

/// What stands for a game in the names of its files. No two games share one.
pub fn key(game: &str) -> String {
    match Source::bundled(game) {
        Some(_) => game.to_lowercase(),
        None => format!("{}-{:08x}", stem(game), checksum(game.as_bytes()) as u32),
    }
}

pub fn fingerprint(rules: &Rules) -> String {
    format!("{:016x}", rules.fingerprint)
}

/// Whether what was stored with a [`fingerprint`] is for these rules.
pub fn is_for(rules: &Rules, fingerprint: &str) -> bool {
    u64::from_str_radix(fingerprint, 16).is_ok_and(|own| rules.answers_to(own))
}
