use super::common::{GameArgs, PositionArgs, Shared};
use super::output::{print, progress_bar};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::time::Instant;

/// Count the sequences of DEPTH moves, ignoring rules that only declare a draw
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  boardwright perft chess 5\n  boardwright perft othello 6 --after d3 --divide")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[arg(value_parser = clap::value_parser!(u32).range(..=10_000))]
    depth: u32,
    /// Also give the count after each first step
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, shared: &Shared) -> Result<()> {
    let game = args.game.load()?;
    let mut root = args.position.reach(&game)?;
    let mut steps = Vec::new();
    if args.depth > 0 {
        root.perft_steps(&mut steps);
    }
    let (bar, started) = (progress_bar(steps.len() as u64, "Counting"), Instant::now());
    let count_after = |&step| {
        let mut position = root.clone();
        position.play_unchecked(step);
        let nodes = position.perft(args.depth - (position.ply() - root.ply()));
        bar.inc(1);
        (game.move_name(root.turn(), &[step]), nodes)
    };
    let counts: Vec<(String, u64)> = steps.par_iter().with_max_len(1).map(count_after).collect();
    let nodes = u64::from(args.depth == 0) + counts.iter().map(|(_, nodes)| nodes).sum::<u64>();
    let divided: Option<BTreeMap<_, _>> = args.divide.then(|| counts.into_iter().collect());
    drop(bar);
    if shared.json {
        return print(
            serde_json::json!({ "nodes": nodes, "seconds": started.elapsed().as_secs_f64(), "divide": divided }),
        );
    }
    divided.iter().flatten().try_for_each(|(name, nodes)| print(format_args!("{name}: {nodes}")))?;
    print(nodes)
}
