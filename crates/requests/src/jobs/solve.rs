//! The result of perfect play.

use crate::settings::{seconds, within};
use crate::text::{self, subject};
use crate::{GameArgs, PositionArgs, Report, Request};
use anyhow::{Context as _, Result, anyhow, bail};
use boardwright_engine::Position;
use boardwright_players::{Means, Solved, Unsolved, solve_by, solve_expectation};
use boardwright_rules::Player;
use boardwright_strong::GuidedProver;
use boardwright_work::Context;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Instant;

/// The solver's recursion is bounded, and this holds it with room to spare.
const STACK_BYTES: usize = 64 << 20;

/// Find the result of perfect play, with the final margin where points count, or the chances where there is luck
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = "Examples:\n  boardwright solve tic-tac-toe\n  boardwright solve othello --set size=4")]
pub struct SolveRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    #[serde(flatten)]
    pub position: PositionArgs,
    /// The memory of each table of positions [default: 64; 1024 for the prover of large games, and 2048 with chance]
    #[arg(long, value_name = "MB")]
    pub table: Option<usize>,
    /// Give up after this long
    #[arg(long, value_name = "S")]
    pub seconds: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SolveReport {
    /// `first`, `second` or `draw`. With chance it is the side whose chances are better, and `draw` if they are even.
    pub result: String,
    /// The first player's expected score, from 0 to 1.
    pub value: f64,
    /// The first player's final margin, in a game that counts points.
    #[serde(serialize_with = "whole_if_so")]
    pub score: Option<f64>,
    #[serde(rename = "move")]
    pub best_move: Option<String>,
    pub nodes: u64,
    /// The win takes at most this many plies.
    pub win_in: Option<u32>,
    /// Whether the result counts a game that reaches the limit of plies as drawn.
    pub rests_on_limit: bool,
    pub seconds: f64,
    #[serde(skip)]
    text: String,
}

impl Request for SolveRequest {
    type Report = SolveReport;

    fn work(&self, context: &Context) -> Result<SolveReport> {
        let (megabytes, time) = (within("--table", self.table, 1..=16_384)?, seconds(self.seconds)?);
        let game = self.game.load(context)?;
        let (rules, mut position) = (game.rules(), self.position.line(&game)?.position);
        let (mover, context, started) = (position.turn(), context.within(time), Instant::now());
        if rules.has_dice() || position.is_before_setup() {
            return by_expectation(&position, megabytes.unwrap_or(2_048) << 20, &context);
        }
        let threads = rayon::current_num_threads();
        let attempt = std::thread::scope(|scope| {
            let search = || {
                let prover = &mut GuidedProver::new(megabytes.unwrap_or(1_024) << 20, threads);
                let means = Means { table_bytes: megabytes.unwrap_or(64) << 20, threads, prover: Some(prover) };
                solve_by(&mut position, means, &context)
            };
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, search);
            thread.context("cannot start the solver")?.join().ok().context("the solver stopped")
        })?;
        let Some(solved) = &attempt.solved else {
            let cause = if context.is_over() { "stopped" } else { "its games run too long to search" };
            bail!("not solved ({cause}): {}", attempt.describe(rules));
        };
        let best_move = (!solved.steps.is_empty()).then(|| game.move_name(mover, &solved.steps));
        let nodes = attempt.nodes;
        Ok(SolveReport {
            text: format!("{} ({nodes} positions searched)", conclusion(solved, mover, &best_move, rules)),
            result: text::result(solved.winner),
            value: solved.winner.map_or(0.5, |winner| [1.0, 0.0][winner.index()]),
            score: solved.margin.map(tidy),
            best_move,
            nodes,
            win_in: solved.win_in,
            rests_on_limit: solved.rests_on_limit,
            seconds: started.elapsed().as_secs_f64(),
        })
    }
}

fn by_expectation(position: &Position, bytes: usize, context: &Context) -> Result<SolveReport> {
    let (game, mover, started) = (position.game(), position.turn(), Instant::now());
    let found = solve_expectation(position, bytes, u64::MAX, context).map_err(|cause| {
        let advice = if matches!(cause, Unsolved::TooLarge(_)) {
            "; --table gives it more, and `study` an estimate"
        } else {
            ""
        };
        anyhow!("not solved: {cause}{advice}")
    })?;
    let (rules, value) = (game.rules(), (found.value * 1e6).round() / 1e6);
    let best_move = (!found.steps.is_empty()).then(|| game.move_name(mover, &found.steps));
    let claim = match rules.turns.len() {
        1 => format!("With best play the puzzle is solved {:.2}% of the time.", 100.0 * value),
        _ => format!("{} scores {:.2}% with best play.", subject(Player::First, rules), 100.0 * value),
    };
    let advice = best_move.as_ref().map(|name| format!(" {} can do no better than {name}.", subject(mover, rules)));
    Ok(SolveReport {
        text: format!("{claim}{} ({} positions valued)", advice.unwrap_or_default(), found.positions),
        result: text::result((value != 0.5).then_some(if value > 0.5 { Player::First } else { Player::Second })),
        value,
        score: None,
        best_move,
        nodes: found.positions as u64,
        win_in: None,
        rests_on_limit: false,
        seconds: started.elapsed().as_secs_f64(),
    })
}

fn conclusion(solved: &Solved, mover: Player, name: &Option<String>, rules: &boardwright_rules::Rules) -> String {
    let (&Solved { winner, win_in, rests_on_limit, .. }, margin) = (solved, solved.margin.map(tidy));
    let is_puzzle = rules.turns.len() == 1;
    let result = match winner {
        Some(Player::First) if is_puzzle => "The puzzle can be solved".to_owned(),
        _ if is_puzzle => "The puzzle has no solution".to_owned(),
        Some(winner) => format!("{} wins", subject(winner, rules)),
        None => "Perfect play draws".to_owned(),
    };
    let winner = winner.filter(|&winner| !is_puzzle || winner == Player::First);
    let length = winner
        .and(win_in)
        .filter(|&plies| plies > 0)
        .map_or_else(String::new, |plies| format!(" within {plies} plies"));
    let margin = margin.filter(|_| winner.is_some()).map_or_else(String::new, |margin| format!(" by {}", margin.abs()));
    let proviso = match rests_on_limit {
        true => format!(", counting a game that reaches the rules' limit of {} plies as drawn", rules.ply_limit),
        false => String::new(),
    };
    let advice = match name {
        Some(name) if !is_puzzle => format!(" {} can do no better than {name}.", subject(mover, rules)),
        Some(name) if winner.is_some() => format!(" Begin with {name}."),
        _ => String::new(),
    };
    format!("{result}{length}{margin}{proviso}.{advice}")
}

/// Drops the binary noise that a bonus such as 0.7 leaves in a margin.
fn tidy(margin: f64) -> f64 {
    if margin.abs() < 1e9 { format!("{margin:.11e}").parse().unwrap_or(margin) } else { margin }
}

fn whole_if_so<S: serde::Serializer>(margin: &Option<f64>, to: S) -> Result<S::Ok, S::Error> {
    match margin {
        Some(margin) if margin.fract() == 0.0 => to.serialize_i64(*margin as i64),
        _ => margin.serialize(to),
    }
}

impl Report for SolveReport {}

impl fmt::Display for SolveReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
