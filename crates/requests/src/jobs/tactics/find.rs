//! The tactics in one position.

use super::load;
use crate::text::wrapped;
use crate::{GameArgs, PositionArgs, Report, Request};
use anyhow::Result;
use boardwright_tactics::Expert;
use boardwright_work::Context;
use serde::{Deserialize, Serialize};
use std::fmt;

/// List the tactics in a position
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = "Example:\n  boardwright tactics find chess --position \"r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1\"")]
pub struct FindRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// A knowledge file, or a bundled tactic's name [default: bundled]
    pub tactics: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub position: PositionArgs,
}

/// In the order of the tactics, and then of the moves' names.
#[derive(Clone, Debug, Serialize)]
pub struct FindReport(pub Vec<Found>);

#[derive(Clone, Debug, Serialize)]
pub struct Found {
    /// The tactic's.
    pub name: String,
    #[serde(rename = "move")]
    pub move_name: String,
    #[serde(skip)]
    pub sentence: String,
}

impl Request for FindRequest {
    type Report = FindReport;

    fn work(&self, context: &Context) -> Result<FindReport> {
        let game = super::game(&self.game, context)?;
        let expert = Expert::new(load(&self.game, &game, self.tactics.as_deref().unwrap_or("bundled"))?);
        let (tactics, mut position) = (expert.tactics(), self.position.line(&game)?.position);
        let found = expert.find(&mut position, context).into_iter();
        anyhow::ensure!(!context.is_stopped(), "interrupted");
        let mut found = Vec::from_iter(found.map(|(index, steps)| (index, game.move_name(position.turn(), &steps))));
        found.sort();
        let entry = |(index, move_name): (usize, String)| {
            let tactic = &tactics.list[index];
            Found { name: tactic.name.clone(), move_name, sentence: tactics.sentence(tactic) }
        };
        Ok(FindReport(found.into_iter().map(entry).collect()))
    }
}

impl Report for FindReport {}

impl fmt::Display for FindReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let paragraph = |same: &[Found]| {
            let moves = wrapped(&Vec::from_iter(same.iter().map(|found| found.move_name.clone())));
            format!("{}: {moves}\n  {}", same[0].name.escape_debug(), same[0].sentence.replace(char::is_control, " "))
        };
        let tactics = self.0.chunk_by(|a, b| (&a.name, &a.sentence) == (&b.name, &b.sentence));
        let text = Vec::from_iter(tactics.map(paragraph)).join("\n");
        f.write_str(if text.is_empty() { "No tactic fires here." } else { &text })
    }
}
