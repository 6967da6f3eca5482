//! What players of different strength do differently.

use super::{Choice, LEARNED_EXAMPLES};
use crate::settings::{positive, within};
use crate::{GameArgs, Report, Request, Seed};
use anyhow::{Error, Result, ensure};
use boardwright_tactics::{Bands, Effort, MAX_RULES};
use boardwright_work::{Completion, Context, FolderKind};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;

const SHOWN: usize = 10;

/// Learn tactics for each band of ratings, and show what differs
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = "Example:\n  boardwright tactics bands chess --from games.pgn --at 1500,1800 -o bands")]
pub struct BandsRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// Games with ratings, in any format that `records` reads
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    pub from: Vec<PathBuf>,
    /// The ratings at which bands begin [default: three bands of equal size]
    #[arg(long, value_name = "RATING,…", value_delimiter = ',')]
    pub at: Vec<u32>,
    /// The most rules for each band [default: 20]
    #[arg(long, value_name = "N")]
    pub rules: Option<usize>,
    /// The folder for the page and each band's knowledge file
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    #[command(flatten)]
    #[serde(flatten)]
    pub choice: Choice,
    #[arg(from_global)]
    pub seed: Seed,
}

#[derive(Serialize)]
pub struct BandsReport {
    #[serde(flatten)]
    pub bands: Bands,
    #[serde(skip)]
    pub page: PathBuf,
}

impl Request for BandsRequest {
    type Report = BandsReport;

    fn work(&self, context: &Context) -> Result<BandsReport> {
        positive("--at", self.at.iter().copied().min())?;
        let rules = within("--rules", self.rules, 1..=MAX_RULES)?.unwrap_or(20);
        let (game, seed) = (super::game(&self.game, context)?, self.seed.0);
        let output = self.game.inputs([])?.files(&self.from).output_folder(&self.output, FolderKind::Bands)?;
        let examples = self.choice.read(&game, &self.from, LEARNED_EXAMPLES, seed, context)?;
        let bands = Bands::learn(&examples, &self.at, rules, Effort::FULL, seed, context).map_err(Error::msg)?;
        let learned = bands.bands.iter().filter(|band| !band.text.is_empty());
        let lists = learned.map(|band| (format!("{}.know", band.name), band.text.clone()));
        let files = Vec::from_iter(lists.chain([("index.html".to_owned(), bands.to_html())]));
        Ok(BandsReport { page: output.save(&files, Completion::of(bands.complete))?.join("index.html"), bands })
    }
}

impl Report for BandsReport {
    fn status(&self) -> Result<()> {
        ensure!(self.bands.complete, "interrupted, so {} is partial", self.page.display());
        Ok(())
    }
}

impl fmt::Display for BandsReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Bands { bands, differences, .. } = &self.bands;
        let names = Vec::from_iter(bands.iter().map(|band| band.name.as_str())).join(", ");
        writeln!(f, "How often each band ({names}) follows a rule, where they clearly differ:")?;
        differences.iter().take(SHOWN).try_for_each(|difference| writeln!(f, "{difference}"))?;
        write!(f, "{}The page is {}", if differences.is_empty() { "none does.\n" } else { "" }, self.page.display())
    }
}
