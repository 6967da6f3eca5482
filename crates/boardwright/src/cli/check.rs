use super::common::{GameArgs, Shared};
use super::output::{counted, note, print};
use anyhow::Result;
use boardwright_rules::{Checked, Diagnostic, Error};
use serde_json::{Value, json};

/// Find the mistakes in a game's rules, and what can never happen in it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  boardwright check my-game.bw\n  boardwright check tic-tac-toe --set line=4")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args, shared: &Shared) -> Result<()> {
    let rulebook = args.game.rulebook()?;
    let checked = rulebook.check();
    if let (Err(Error::Invalid(errors)), true) = (&checked, shared.json) {
        print(report(errors, &[]))?;
    }
    let Checked { rules, warnings } = checked?;
    let game = args.game.loading.prepare(&rulebook.source, rules)?;
    if shared.json {
        return print(report(&[], &warnings));
    }
    warnings.iter().for_each(|warning| note(format_args!("{warning}\n")));
    let rules = game.rules();
    print(format_args!(
        "{}: no errors, {}. The board is {} x {}, with {}, {} and {}.",
        rules.name.escape_debug(),
        counted(warnings.len(), "warning"),
        rules.board.width,
        rules.board.height,
        counted(rules.kinds.len(), "piece"),
        counted(rules.move_names.len(), "move"),
        counted(rules.ending_names.len(), "ending"),
    ))
}

fn report(errors: &[Diagnostic], warnings: &[Diagnostic]) -> Value {
    let entry = |found: &Diagnostic| json!({ "file": found.file, "line": found.line, "column": found.column, "message": found.message, "hint": found.hint });
    let list = |all: &[Diagnostic]| all.iter().map(entry).collect::<Vec<_>>();
    json!({ "ok": errors.is_empty(), "errors": list(errors), "warnings": list(warnings) })
}
