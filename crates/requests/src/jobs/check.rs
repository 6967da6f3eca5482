//! The mistakes in a game's rules.

use crate::{GameArgs, Report, Request};
use anyhow::{Result, ensure};
use boardwright_report::words::counted;
use boardwright_rules::{Checked, Diagnostic, Error};
use boardwright_work::Context;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Find the mistakes in a game's rules and what can never happen in it, and run its examples
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = "Examples:\n  boardwright check my-game.bw\n  boardwright check tic-tac-toe --set line=4")]
pub struct CheckRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
}

#[derive(Clone, Debug, Serialize)]
pub struct CheckReport {
    pub ok: bool,
    #[serde(serialize_with = "located")]
    pub errors: Vec<Diagnostic>,
    #[serde(serialize_with = "located")]
    pub warnings: Vec<Diagnostic>,
    #[serde(skip)]
    text: String,
}

fn located<S: serde::Serializer>(found: &[Diagnostic], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(found.iter().map(|Diagnostic { file, line, column, message, hint, .. }| {
        serde_json::json!({ "file": file, "line": line, "column": column, "message": message, "hint": hint })
    }))
}

impl Request for CheckRequest {
    type Report = CheckReport;
    const IS_LONG: bool = false;

    fn work(&self, context: &Context) -> Result<CheckReport> {
        let rulebook = self.game.rulebook()?;
        let Checked { rules, warnings } = match rulebook.check() {
            Err(Error::Invalid(errors)) => {
                return Ok(CheckReport { ok: false, errors, warnings: Vec::new(), text: String::new() });
            }
            checked => checked?,
        };
        let game = self.game.compile(&rulebook, rules, context)?;
        let (rules, errors) = (game.rules(), boardwright_explain::failed_examples(&game));
        if !errors.is_empty() {
            return Ok(CheckReport { ok: false, errors, warnings, text: String::new() });
        }
        let examples = match rules.wording.examples.len() {
            0 => String::new(),
            1 => " Its example holds.".into(),
            count => format!(" Its {count} examples hold."),
        };
        let text = format!(
            "{}: no errors, {}. The board is {} x {}, with {}, {} and {}.{examples}",
            rules.name.escape_debug(),
            counted(warnings.len(), "warning"),
            rules.board.width,
            rules.board.height,
            counted(rules.kinds.len(), "piece"),
            counted(rules.move_names.len(), "move"),
            counted(rules.ending_names.len(), "ending"),
        );
        Ok(CheckReport { ok: true, errors: Vec::new(), warnings, text })
    }
}

impl Report for CheckReport {
    fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(|warning| format!("{warning}\n")).collect()
    }

    fn status(&self) -> Result<()> {
        ensure!(self.ok, Error::Invalid(self.errors.clone()));
        Ok(())
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
