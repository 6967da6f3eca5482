//! A set of pieces that was saved earlier, to draw a game with.

use anyhow::{Context, Result, ensure};
use boardwright_art::SUMMARY;
use boardwright_report::board::{Carving, Setup};
use boardwright_rules::Source;
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// What a page needs of `pieces.json`.
#[derive(Deserialize)]
pub struct PieceFile {
    /// Stones have none.
    settings: Option<serde::de::IgnoredAny>,
    pieces: Vec<Stored>,
    #[serde(skip)]
    pub path: PathBuf,
}

#[derive(Deserialize)]
struct Stored {
    name: String,
    #[serde(flatten)]
    figure: Carving,
}

impl PieceFile {
    /// Reads the file, or that of a folder. It must have a figure for one of each board's kinds.
    pub fn read<'a>(path: &Path, boards: impl IntoIterator<Item = &'a Setup>) -> Result<PieceFile> {
        let path = if path.is_dir() { path.join(SUMMARY) } else { path.to_owned() };
        let file: PieceFile = serde_json::from_str(Source::read(&path)?.text())
            .with_context(|| format!("{} is not a set that `pieces` wrote", path.display()))?;
        let fits = |setup: &Setup| setup.kinds.iter().any(|kind| file.pieces.iter().any(|own| own.name == kind.name));
        ensure!(boards.into_iter().all(fits), "{} has none of this game's pieces", path.display());
        Ok(PieceFile { path, ..file })
    }

    /// Pieces go by name, so a set outlives changes to the rules. One that it lacks keeps its figure.
    pub fn dress(&self, setup: &mut Setup) {
        for kind in &mut setup.kinds {
            if let Some(stored) = self.pieces.iter().find(|stored| stored.name == kind.name && !kind.neutral) {
                kind.figure = self.settings.map(|_| stored.figure.clone());
            }
        }
    }
}
