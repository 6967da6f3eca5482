//! Tactics as Prolog.

use super::Choice;
use crate::text::in_figures;
use crate::{GameArgs, PositionArgs, Report, Request, Seed};
use anyhow::Result;
use boardwright_work::{Completion, Context, Kind};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;

const USUAL_EXAMPLES: usize = 100;

/// Write tactics as a Prolog program, with positions to try them on
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = "Example:
  boardwright tactics export chess bundled --on games.pgn --examples 20 -o tactics.pl
  swipl -g main -t halt tactics.pl")]
pub struct ExportRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// A knowledge file, a bundled tactic's name, or `bundled` for them all
    pub tactics: String,
    /// The program to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Take the positions from these games, 100 unless --examples says otherwise
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["position", "after"])]
    pub on: Vec<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub position: PositionArgs,
    #[command(flatten)]
    #[serde(flatten)]
    pub choice: Choice,
    #[arg(from_global)]
    pub seed: Seed,
}

/// How many of each the program holds.
#[derive(Clone, Debug, Serialize)]
pub struct ExportReport {
    pub tactics: usize,
    pub positions: usize,
    #[serde(skip)]
    pub path: PathBuf,
}

impl Request for ExportRequest {
    type Report = ExportReport;

    fn work(&self, context: &Context) -> Result<ExportReport> {
        let (game, source) = (super::game(&self.game, context)?, self.game.access.tactics(&self.tactics)?);
        let mut output = self.game.inputs([])?.rules(&source).files(&self.on).output(&self.output, Kind::Prolog)?;
        let tactics = self.game.rulebook()?.tactics(&game, &source)?;
        let (program, positions) = if self.on.is_empty() {
            (tactics.to_prolog(&mut [self.position.line(&game)?.position].into_iter(), context), 1)
        } else {
            let examples = self.choice.read(&game, &self.on, USUAL_EXAMPLES, self.seed.0, context)?;
            (tactics.to_prolog(&mut examples.positions(), context), examples.len())
        };
        anyhow::ensure!(!context.is_stopped(), "interrupted, so nothing was written");
        let path = output.save(program.as_bytes(), Completion::Finished)?;
        Ok(ExportReport { tactics: tactics.list.len(), positions, path })
    }
}

impl Report for ExportReport {}

impl fmt::Display for ExportReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (tactics, positions) = (in_figures(self.tactics, "tactic"), in_figures(self.positions, "position"));
        write!(f, "Wrote {tactics} and {positions} to {}.", self.path.display())
    }
}
