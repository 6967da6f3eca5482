//! Counting sequences of moves, to test and time a move generator.

use crate::settings::within;
use crate::{GameArgs, PositionArgs, Report, Request};
use anyhow::{Context as _, Result};
use boardwright_engine::Step;
use boardwright_work::Context;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Instant;

/// Count the sequences of DEPTH moves, ignoring rules that only declare a draw
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = "Examples:\n  boardwright perft chess 5\n  boardwright perft othello 6 --after d3 --divide")]
pub struct PerftRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    pub depth: u32,
    /// Also give the count after each first step
    #[arg(long)]
    pub divide: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub position: PositionArgs,
}

#[derive(Clone, Debug, Serialize)]
pub struct PerftReport {
    pub nodes: u64,
    pub seconds: f64,
    /// The count after each first step.
    pub divide: Option<BTreeMap<String, u64>>,
}

impl Request for PerftRequest {
    type Report = PerftReport;

    fn work(&self, context: &Context) -> Result<PerftReport> {
        within("the depth", Some(self.depth), 0..=10_000)?;
        let game = self.game.load(context)?;
        let mut root = self.position.line(&game)?.position;
        let firsts: Vec<Vec<Step>> = match self.depth {
            0 => Vec::new(),
            // Two first steps may begin one move.
            _ if game.merges_moves() => root.perft_moves()?.iter().map(|whole| whole.to_vec()).collect(),
            _ => {
                let mut steps = Vec::new();
                root.perft_steps(&mut steps);
                steps.into_iter().map(|step| vec![step]).collect()
            }
        };
        let (counted, started) = (AtomicU32::new(0), Instant::now());
        let count_after = |steps: &Vec<Step>| {
            let mut position = root.clone();
            steps.iter().for_each(|&step| position.play_unchecked(step));
            let nodes = position.perft_until(self.depth - (position.ply() - root.ply()), || context.is_over());
            context.report("Counting", f64::from(counted.fetch_add(1, Relaxed) + 1) / firsts.len() as f64);
            (!context.is_over()).then(|| (game.move_name(root.turn(), steps), nodes))
        };
        let counts: Option<Vec<(String, u64)>> = firsts.par_iter().with_max_len(1).map(count_after).collect();
        let counts = counts.context("interrupted")?;
        Ok(PerftReport {
            nodes: u64::from(self.depth == 0) + counts.iter().map(|(_, nodes)| nodes).sum::<u64>(),
            seconds: started.elapsed().as_secs_f64(),
            divide: self.divide.then(|| counts.into_iter().collect()),
        })
    }
}

impl Report for PerftReport {}

impl fmt::Display for PerftReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.divide.iter().flatten().try_for_each(|(name, nodes)| writeln!(f, "{name}: {nodes}"))?;
        write!(f, "{}", self.nodes)
    }
}
