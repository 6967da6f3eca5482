//! The commands, and what becomes of their errors.

mod common;
mod gtp;
#[cfg(test)]
mod manual;
mod output;
mod play;
mod saved_game;
mod serve;
mod stdin;
mod uci;

pub use output::with_progress;

use anyhow::Result;
use boardwright_requests::jobs::*;
use boardwright_requests::settings::BadValue;
use boardwright_requests::{Misuse, Report, Request};
use boardwright_work::Context;
use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;

/// For a thread that does a main thread's work.
pub const STACK_BYTES: usize = 8 << 20;

const EXAMPLES: &str = "Examples:
  boardwright study breakthrough -o report     Is this game fair, deep and decisive?
  boardwright new my-game --from kono          Start a rules file of your own
  boardwright check my-game.bw                 Find its mistakes
  boardwright share my-game.bw                 Write a page that anyone can play
  boardwright moves chess --after \"e2e4 e7e5\"  Show a position and its moves

GAME is a bundled game's name, or the path of a rules file or an .sbg file.";

const TACTICS_EXAMPLES: &str = "Examples:
  boardwright tactics review chess my-games.pgn --player me -o review
  boardwright tactics learn chess --from games.pgn -o club.know
  boardwright tactics score chess club.know --on others.pgn -o club

TACTICS is a knowledge file, or one of: fork, pin, skewer, discovered-attack, hanging-piece, bundled (all five).";

/// Write a board game's rules once; get a native-speed engine and a study of the game.
#[derive(Parser)]
#[command(name = "boardwright", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: common::Shared,
}

#[derive(Subcommand)]
enum Command {
    Study(StudyRequest),
    Serve(serve::Args),
    Share(ShareRequest),
    Games(GamesRequest),
    New(NewRequest),
    Check(CheckRequest),
    Explain(ExplainRequest),
    Moves(MovesRequest),
    Perft(PerftRequest),
    Bench(BenchRequest),
    Compile(CompileRequest),
    Play(play::Args),
    Best(BestRequest),
    Solve(SolveRequest),
    Match(MatchRequest),
    Train(TrainRequest),
    Evaluate(EvaluateRequest),
    /// Learn, measure and find tactics that a person can read
    #[command(subcommand, after_help = TACTICS_EXAMPLES)]
    Tactics(Tactics),
    Records(RecordsRequest),
    Pieces(PiecesRequest),
    Fractal(FractalRequest),
    Invent(InventRequest),
    Uci(uci::Args),
    Gtp(gtp::Args),
    /// Print a script that completes commands in your shell
    #[command(after_help = "Example:\n  source <(boardwright completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
enum Tactics {
    Learn(LearnRequest),
    Score(ScoreRequest),
    Find(FindRequest),
    Review(ReviewRequest),
    Bands(BandsRequest),
    Export(ExportRequest),
}

/// Runs the command that some arguments name, and gives the exit status.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let mut cli = Cli::command();
    let matches = cli.try_get_matches_from_mut([vec!["boardwright".into()], arguments].concat());
    let matches = matches.unwrap_or_else(|error| error.exit());
    let Cli { command, shared } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let Err(error) = shared.start_threads().and_then(|()| dispatch(command, &shared)) else { return 0 };
    match (error.downcast_ref(), error.downcast_ref().and_then(|bad| as_typed(bad, &cli, &matches))) {
        (Some(faults @ boardwright_rules::Error::Invalid(_)), _) => output::note(faults),
        (_, Some(bad)) => {
            output::note(format_args!("error: {bad}: {}\n\nFor more information, try '--help'.", error.root_cause()));
        }
        _ => output::note(format_args!("error: {error:#}")),
    }
    if error.is::<Misuse>() { 2 } else { 1 }
}

/// A value that a request refused, named as clap names one that it cannot parse.
fn as_typed(bad: &BadValue, command: &clap::Command, matches: &ArgMatches) -> Option<BadValue> {
    if let Some((name, matches)) = matches.subcommand() {
        return as_typed(bad, command.find_subcommand(name)?, matches);
    }
    let typed = |argument: &Arg| Vec::from_iter(matches.get_raw(argument.get_id().as_str()).into_iter().flatten());
    let flag = bad.setting.strip_prefix("--");
    let is_meant = |argument: &&Arg| match flag {
        Some(_) => argument.get_long() == flag,
        None => typed(argument).contains(&bad.value.as_ref()),
    };
    let argument = command.get_arguments().find(is_meant)?;
    let value = if let [only] = typed(argument)[..] { only.to_string_lossy().into_owned() } else { bad.value.clone() };
    Some(BadValue { setting: format!("'{argument}'"), value })
}

/// Runs a request under a progress bar, and prints its report.
fn show<R: Request>(request: &R, shared: &common::Shared) -> Result<()> {
    let context = if R::IS_LONG { common::interruption()? } else { Context::default() };
    let report = output::with_progress(&context, |context| request.run(context))?;
    let text = if shared.json { report.json() } else { report.to_string() };
    if !shared.json {
        report.warnings().iter().for_each(output::note);
    }
    if !text.is_empty() {
        output::print(text)?;
    }
    report.status()
}

fn dispatch(command: Command, shared: &common::Shared) -> Result<()> {
    match command {
        Command::Study(request) => show(&request.saved(), shared),
        Command::Serve(args) => serve::run(&args, shared),
        Command::Share(request) => show(&request, shared),
        Command::Games(request) => show(&request, shared),
        Command::New(request) => show(&request, shared),
        Command::Check(request) => show(&request, shared),
        Command::Explain(request) => show(&request, shared),
        Command::Moves(request) => show(&request, shared),
        Command::Perft(request) => show(&request, shared),
        Command::Bench(request) => show(&request, shared),
        Command::Compile(request) => show(&request, shared),
        Command::Play(args) => play::run(&args, shared),
        Command::Best(request) => show(&request, shared),
        Command::Solve(request) => show(&request, shared),
        Command::Match(request) => show(&request, shared),
        Command::Train(request) => show(&request, shared),
        Command::Evaluate(request) => show(&request, shared),
        Command::Tactics(Tactics::Learn(request)) => show(&request, shared),
        Command::Tactics(Tactics::Score(request)) => show(&request, shared),
        Command::Tactics(Tactics::Find(request)) => show(&request, shared),
        Command::Tactics(Tactics::Review(request)) => show(&request, shared),
        Command::Tactics(Tactics::Bands(request)) => show(&request, shared),
        Command::Tactics(Tactics::Export(request)) => show(&request, shared),
        Command::Records(request) => show(&request, shared),
        Command::Pieces(request) => show(&request.saved(), shared),
        Command::Fractal(request) => show(&request, shared),
        Command::Invent(request) => show(&request, shared),
        Command::Uci(args) => uci::run(&args, shared),
        Command::Gtp(args) => gtp::run(&args, shared),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "boardwright", &mut script);
            output::print(String::from_utf8_lossy(&script).trim_end())
        }
    }
}
