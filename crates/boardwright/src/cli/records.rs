use super::common::{GameArgs, Shared};
use super::output::{counted, note, print};
use anyhow::{Context, Result, ensure};
use boardwright_records::{Line, Reader, Record};
use std::path::PathBuf;

/// Read and check files of games, and join them into one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boardwright records kage monday.jsonl tuesday.jsonl -o all.jsonl")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write the good games here
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<()> {
    let game = args.game.load()?;
    let (mut games, mut plies, mut skipped, mut kept) = (0, 0, 0, Vec::new());
    for path in &args.files {
        let (header, mut reader) = Reader::open(path)?;
        if !header.is_for(game.rules()) {
            let (file, name) = (path.display(), header.game.escape_debug());
            note(format_args!(
                "warning: {file} was played under other rules ({name}); its games are kept if they are legal here"
            ));
        }
        while let Some(record) = reader.next() {
            match record
                .and_then(|record| Ok((Line::replay(&game, &record).map_err(|reason| reader.fault(reason))?, record)))
            {
                Ok((line, record)) => {
                    (games, plies) = (games + 1, plies + line.moves().len());
                    kept.extend(args.output.is_some().then(|| Record { moves: line.moves().join(" "), ..record }));
                }
                Err(fault) => {
                    skipped += 1;
                    note(format_args!("skipped {fault}"));
                }
            }
        }
    }
    if let Some(path) = &args.output {
        let is_input = args.files.iter().any(|file| file.canonicalize().ok() == path.canonicalize().ok());
        ensure!(skipped == 0 || !is_input, "writing over {} would lose the games that were skipped", path.display());
        boardwright_records::write(path, game.rules(), &kept)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    if shared.json {
        return print(serde_json::json!({ "games": games, "plies": plies, "skipped": skipped }));
    }
    print(format_args!("{} of {plies} plies in all; {skipped} skipped.", counted(games, "game")))
}
