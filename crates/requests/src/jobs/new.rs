//! A rules file to start from.

use crate::{Report, Request};
use anyhow::{Context as _, Result, bail};
use boardwright_rules::Source;
use boardwright_work::{Context, create_file};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;

/// Start a rules file from another game's, or from a variant for Fairy-Stockfish
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(
    after_help = "Examples:\n  boardwright new my-game --from breakthrough\n  boardwright new orda --from variants.ini"
)]
pub struct NewRequest {
    /// The new game's name. Its file is NAME.bw
    pub name: PathBuf,
    /// The game to copy, or a FILE.ini in Fairy-Stockfish's format [default: tic-tac-toe]
    #[arg(long, value_name = "GAME")]
    pub from: Option<String>,
    /// Which of that FILE.ini's variants to import [default: NAME]
    #[arg(long, value_name = "V")]
    pub variant: Option<String>,
    /// Write the file here instead
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Debug, Serialize)]
pub struct NewReport {
    pub path: String,
}

impl Request for NewRequest {
    type Report = NewReport;
    const IS_LONG: bool = false;

    fn work(&self, _: &Context) -> Result<NewReport> {
        let source = Source::open(self.from.as_deref().unwrap_or("tic-tac-toe"))?;
        let is_ini = source.name().to_lowercase().ends_with(".ini");
        if self.variant.is_some() && !is_ini {
            bail!("`--variant` chooses among the variants of a file, so it needs `--from FILE.ini`");
        }
        let extension = if source.is_sbg() && !is_ini { "sbg" } else { "bw" };
        let named = if self.name.extension().is_some_and(|given| given == extension) {
            self.name.clone()
        } else {
            self.name.with_added_extension(extension)
        };
        let Some(title) = named
            .file_stem()
            .map(|stem| stem.to_string_lossy().replace(|c: char| c.is_control() || "\"“”".contains(c), "'"))
        else {
            bail!("the new game needs a name");
        };
        let path = match &self.output {
            Some(folder) if folder.is_dir() => folder.join(named.file_name().unwrap_or_default()),
            Some(file) => file.clone(),
            None => named,
        };
        if path.exists() {
            bail!("{} exists already; choose another name, or remove it first", path.display());
        }
        let text = if is_ini {
            boardwright_import::import(&source, self.variant.as_deref().unwrap_or(&title), &title)?
        } else {
            retitled(source.text(), &title)
        };
        create_file(&path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(NewReport { path: path.display().to_string() })
    }
}

fn retitled(text: &str, title: &str) -> String {
    let line =
        |line: &str| if line.starts_with("game \"") { format!("game \"{title}\"\n") } else { format!("{line}\n") };
    text.lines().map(line).collect()
}

impl Report for NewReport {}

impl fmt::Display for NewReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let path = &self.path;
        write!(f, "Wrote {path}. Edit it, and then:\n  boardwright check {path}\n  boardwright study {path} -o report")
    }
}
