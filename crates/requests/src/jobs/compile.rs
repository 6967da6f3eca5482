//! The programs that a game compiles to.

use crate::{GameArgs, Report, Request};
use anyhow::Result;
use boardwright_engine::Listing;
use boardwright_work::Context;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Show what a game compiles to
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = "Examples:
  boardwright compile chess
  boardwright compile othello --theory
  boardwright compile connect-four --dag --machine-code --function playout")]
pub struct CompileRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// Print the bitboard operations
    #[arg(long)]
    pub dag: bool,
    /// Print the assembly
    #[arg(long)]
    pub machine_code: bool,
    /// Print the rules as clauses for Prolog instead: the theory that `train logic` starts from
    #[arg(long, conflicts_with_all = ["dag", "machine_code", "function"])]
    pub theory: bool,
    /// Show only this function
    #[arg(long, value_name = "NAME", value_parser = ["steps", "play", "finish", "judge", "margin", "playout"])]
    pub function: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum CompileReport {
    Functions(Vec<Function>),
    Theory { theory: String },
}

/// One compiled function, with the listings that were asked for.
#[derive(Clone, Debug, Serialize)]
pub struct Function {
    pub name: String,
    pub operations: usize,
    pub bytes: Option<usize>,
    pub dag: Option<String>,
    pub machine_code: Option<String>,
}

impl Request for CompileRequest {
    type Report = CompileReport;
    const IS_LONG: bool = false;

    fn work(&self, context: &Context) -> Result<CompileReport> {
        let game = self.game.load(context)?;
        if self.theory {
            crate::refuse_beyond_pieces("a theory in Prolog", game.rules())?;
            return Ok(CompileReport::Theory { theory: boardwright_learn::theory(game.rules()) });
        }
        let mut listings = game.listings()?;
        listings.retain(|listing| self.function.as_ref().is_none_or(|name| *name == listing.name));
        let function = |Listing { name, dag, operations, machine_code }| {
            let (assembly, bytes) = machine_code.unzip();
            let (dag, machine_code) = (Some(dag).filter(|_| self.dag), assembly.filter(|_| self.machine_code));
            Function { name, operations, bytes, dag, machine_code }
        };
        Ok(CompileReport::Functions(listings.into_iter().map(function).collect()))
    }
}

impl Report for CompileReport {}

impl fmt::Display for CompileReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let describe = |Function { name, operations, bytes, dag, machine_code }: &Function| {
            let listings = String::from_iter(dag.iter().chain(machine_code).map(|listing| format!("\n{listing}\n")));
            format!("{name}: {operations} operations, {} bytes of machine code\n{listings}", bytes.unwrap_or(0))
        };
        match self {
            CompileReport::Functions(all) => f.write_str(String::from_iter(all.iter().map(describe)).trim_end()),
            CompileReport::Theory { theory } => f.write_str(theory.trim_end()),
        }
    }
}
