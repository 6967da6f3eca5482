//! Fits the lab to the game: what thinking costs, and how long a game can be afforded.

use crate::effort::Stage;
use crate::lab::{Games, Job, LEAST_THINKING, Lab, Transcripts};
use boardwright_arena::{Description, PlayerKind};
use boardwright_engine::symmetry::Symmetries;

const GAMES: u64 = 20;
/// The nanoseconds of a node of search, and what each square adds, until a trained player's games have shown them.
const NODE_WORK: (f64, f64) = (400.0, 5.0);
/// A game may be this many times as long as could be afforded if all were.
const LONGEST: f64 = 3.0;
const LEAST_PLIES: u32 = 150;

pub fn calibrate(lab: &mut Lab) {
    let series = lab.self_play(Stage::Sizing, 0, &Description::of(PlayerKind::Random));
    let games =
        Games::<Transcripts>::new(Stage::Sizing, &series, 0..GAMES, lab.budget.of(Stage::Sizing)).run(lab).seen.games;
    let steps = games.iter().map(|game| game.steps.len()).sum::<usize>() as f64;
    let plies = games.iter().map(|game| f64::from(game.played.plies)).sum::<f64>();
    let steps_a_ply = (steps / plies.max(1.0)).max(1.0);
    let length = if games.is_empty() { lab.ply_limit.into() } else { (plies / games.len() as f64).max(1.0) };
    lab.cost.playout_step *= steps_a_ply;
    let own = match lab.is_puzzle() {
        true => NODE_WORK.0 / 4.0 + lab.cost.playout_step * length / 2.0,
        false => NODE_WORK.0 + NODE_WORK.1 * lab.rules().board.squares.len() as f64,
    };
    let node = steps_a_ply * (own + lab.cost.list_steps + lab.cost.play_step);
    let affordable =
        lab.budget.of(Stage::StrongPlay) / lab.budget.min_games as f64 / (f64::from(LEAST_THINKING) * node);
    // However small the budget, a game of ordinary length is played out.
    lab.ply_limit = lab.ply_limit.min(((LONGEST * affordable) as u32).max(LEAST_PLIES));
    lab.pace = node * length.min(lab.ply_limit.into());
    lab.symmetries = Symmetries::of(lab.start.game()).keeping(lab.start);
}
