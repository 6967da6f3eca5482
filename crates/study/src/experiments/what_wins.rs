//! What the trained player knows, fitted by an evaluation whose terms can be read.

use crate::effort::Stage;
use crate::lab::{LEAST_THINKING, Lab, Transcripts};
use boardwright_learn::{Insight, Method, Settings, Trainer};

/// The share of the work that may go to playing. The rest is for fitting.
const PLAYING_SHARE: f64 = 0.3;
/// Its players misjudge positions by this much, so that the games hold good things and bad.
const NOISE: u32 = 40;
/// The first so many games show what more would cost. With fewer than the second figure, there is no chapter.
const GAMES: (u64, usize) = (20, 60);
const MAX_POSITIONS: usize = 300_000;

pub fn learn(lab: &Lab) -> Option<Insight> {
    let teacher =
        lab.model(0).filter(|_| !lab.is_quick() && !lab.is_over() && lab.rules().beyond_pieces().is_none())?;
    let (stage, player) = (Stage::WhatWins, lab.player(0, 2 * LEAST_THINKING).with("noise", NOISE));
    let (work, series) = (lab.budget.of(stage), lab.self_play(stage, 0, &player));
    let positions = Trainer::positions_for((1.0 - PLAYING_SHARE) * work).min(MAX_POSITIONS);
    let play = |most: u64| {
        lab.play_for::<Transcripts>(stage, &series, GAMES.0..most.max(GAMES.0), PLAYING_SHARE * work).seen.games
    };
    let steps: usize = play(0).iter().map(|game| game.steps.len()).sum();
    let games =
        Vec::from_iter(play(GAMES.0 * positions as u64 / steps.max(1) as u64).into_iter().map(|game| game.steps));
    let trainer =
        Trainer::new(lab.start, Settings::new(Method::Glem, lab.seed)).ok().filter(|_| games.len() >= GAMES.1)?;
    let round = trainer.learn_from_teacher(&games, teacher, &lab.context.quietly()).ok()?;
    lab.spend(stage, (1.0 - PLAYING_SHARE) * work);
    trainer.insight(&round).ok().filter(|_| !lab.is_over()).map(|insight| Insight { is_taught: true, ..insight })
}
