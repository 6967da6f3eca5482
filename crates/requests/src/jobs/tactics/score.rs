//! How well tactics predict the moves that were played.

use super::{Choice, load};
use crate::{GameArgs, Misuse, Report, Request, Seed};
use anyhow::{Context as _, Result, ensure};
use boardwright_arena::HELP;
use boardwright_tactics::{Engine, Expert, Score};
use boardwright_work::{Completion, Context, FolderKind};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::path::PathBuf;

const USUAL_EXAMPLES: usize = 1_000_000;

/// Measure how well tactics predict the moves in some games
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = format!("Examples:
  boardwright tactics score chess club.know --on games.pgn --engine uci:cmd=stockfish,depth=1 -o club
  boardwright tactics score chess bundled --on puzzles.csv\n\n{}", HELP))]
pub struct ScoreRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// A knowledge file, a bundled tactic's name, or `bundled` for them all
    pub tactics: String,
    /// Games in any format that `records` reads, or Lichess's puzzles (.csv)
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    pub on: Vec<PathBuf>,
    /// Measure divergence by this player's scores, and its own moves as a baseline
    #[arg(long, value_name = "PLAYER")]
    pub engine: Option<String>,
    /// How many of the positions the engine is asked about [default: 2000]
    #[arg(long, value_name = "N", requires = "engine")]
    pub judged: Option<usize>,
    /// Also write a page here, with diagrams and histograms
    #[arg(short, long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub choice: Choice,
    #[arg(from_global)]
    pub seed: Seed,
}

pub struct ScoreReport {
    pub score: Score,
    /// Where `index.html` was written, if the request named a folder.
    pub page: Option<PathBuf>,
}

impl Request for ScoreRequest {
    type Report = ScoreReport;

    fn work(&self, context: &Context) -> Result<ScoreReport> {
        ensure!(self.engine.is_some() || self.judged.is_none(), Misuse("--judged needs --engine".into()));
        let (game, seed) = (super::game(&self.game, context)?, self.seed.0);
        let expert = Expert::new(load(&self.game, &game, &self.tactics)?);
        let entrant = self.engine.as_ref().map(|engine| self.game.entrant(engine, &game)).transpose()?;
        let inputs = self.game.inputs(&self.engine)?.files([&self.tactics]).files(&self.on);
        let output = self.output.as_ref().map(|folder| inputs.output_folder(folder, FolderKind::Score)).transpose()?;
        let examples = self.choice.read(&game, &self.on, USUAL_EXAMPLES, seed, context)?;
        let mut score = Score::new(&expert, &examples, seed, context);
        if let Some(entrant) = entrant {
            let engine = Engine { entrant, positions: self.judged.unwrap_or(2_000), seed };
            let judged = score.judge(&expert, &examples, &engine, context);
            judged.with_context(|| format!("the engine `{}` failed", engine.entrant.name))?;
        }
        let Some(output) = output else { return Ok(ScoreReport { score, page: None }) };
        context.check_overflow()?;
        let files = [
            ("score.json".to_owned(), format!("{:#}\n", score.to_json())),
            ("index.html".to_owned(), score.to_html(&expert, &examples)),
        ];
        let page = output.save(&files, Completion::of(score.is_complete))?.join("index.html");
        Ok(ScoreReport { score, page: Some(page) })
    }
}

impl Serialize for ScoreReport {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.score.to_json().serialize(to)
    }
}

impl Report for ScoreReport {
    fn status(&self) -> Result<()> {
        ensure!(self.score.is_complete, "interrupted, so these figures are partial");
        Ok(())
    }
}

impl fmt::Display for ScoreReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.score)?;
        self.page.iter().try_for_each(|page| write!(f, "\nThe page is {}", page.display()))
    }
}
