//! The jobs about tactics, and what they share.

mod bands;
mod export;
mod find;
mod learn;
mod review;
mod score;

pub use bands::*;
pub use export::*;
pub use find::*;
pub use learn::*;
pub use review::*;
pub use score::*;

use crate::settings::positive;
use crate::{FilterArgs, GameArgs, read_games};
use anyhow::{Result, ensure};
use boardwright_engine::Game;
use boardwright_records::Filter;
use boardwright_tactics::{Collector, Examples, Puzzles, Tactics, first_move_after_opening};
use boardwright_work::Context;
use serde::Deserialize;
use std::path::PathBuf;

/// The most positions to learn from, unless a request says otherwise.
const LEARNED_EXAMPLES: usize = 200_000;

/// A bundled tactic by name, or else a knowledge file.
fn game(args: &GameArgs, context: &boardwright_work::Context) -> Result<Game> {
    let game = args.load(context)?;
    crate::refuse_beyond_pieces("tactics", game.rules()).map(|()| game)
}

fn load(args: &GameArgs, game: &Game, name: &str) -> Result<Tactics> {
    args.rulebook()?.tactics(game, &args.access.tactics(name)?)
}

/// Which positions of some files to use.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(
    next_help_heading = "Choosing positions (in a game with check, from move 12 unless --from-move says otherwise)"
)]
pub struct Choice {
    /// Use at most this many, drawn at random
    #[arg(long, value_name = "N")]
    pub examples: Option<u32>,
    /// Of Lichess's puzzles (.csv), only those with this theme
    #[arg(long, value_name = "THEME")]
    pub theme: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub filter: FilterArgs,
}

impl Choice {
    fn read(&self, game: &Game, files: &[PathBuf], usual: usize, seed: u64, context: &Context) -> Result<Examples> {
        let (filter, most) =
            (self.filter.filter()?, positive("--examples", self.examples)?.map_or(usual, |most| most as usize));
        let usual_move =
            first_move_after_opening(game.rules()).filter(|&from| filter.to_move.is_none_or(|to| to >= from));
        let from_move = filter.from_move.or(usual_move);
        let (of_games, mut collector) = (Filter { from_move, ..filter.clone() }, Collector::new(game, most, seed));
        for file in files {
            if Puzzles::is_named(file) {
                let mut skip = |fault| context.note(format_args!("skipped {fault}"));
                Puzzles::open(file, game)?.collect(&mut collector, self.theme.as_deref(), &filter, context, &mut skip);
            } else {
                ensure!(self.theme.is_none(), "--theme is for puzzles, and {} is not a .csv file", file.display());
                read_games(game, std::slice::from_ref(file), &of_games, context, &mut |recorded| {
                    collector.add(recorded, &of_games);
                    Ok(())
                })?;
            }
        }
        ensure!(!context.is_stopped(), "interrupted while reading the games");
        let (seen, examples) = (collector.seen, collector.finish());
        let is_late = from_move != filter.from_move && !files.iter().all(|file| Puzzles::is_named(file));
        let hint = if is_late { "; games count from move 12, unless --from-move is given" } else { "" };
        ensure!(seen > 0, "no position in these files is among those asked for{hint}");
        if self.examples.is_none() && seen > most {
            context.note(format_args!("Using {most} of the {seen} positions, drawn at random."));
        }
        Ok(examples)
    }
}
