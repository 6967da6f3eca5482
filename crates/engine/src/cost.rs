//! What a game costs to play, from counting instructions and not from a clock.

use crate::{Game, Rng};
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU64, Ordering};

const NANOSECONDS_PER_INSTRUCTION: f64 = 0.13;
/// Each further word in a plane pushes more values out of the registers.
const SPILL_PER_WORD: f64 = 0.15;
/// What the Rust around a call adds to it.
const CALL_NANOSECONDS: f64 = 8.0;
/// A playout that keeps its groups runs no instructions, and pays for the stones that stand already too.
const JOINING_NANOSECONDS: f64 = 25.0;
/// Sampling stops after this many instructions or steps.
const SAMPLE_INSTRUCTIONS: u64 = 4_000_000;
const SAMPLE_STEPS: u64 = 1_000;
const OPENING_STEPS: u64 = 16;

/// An estimate of the compiled engine's work in nanoseconds, which is the same on every machine.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cost {
    /// One random step in a playout.
    pub playout_step: f64,
    /// One call of [`Position::steps`](crate::Position::steps).
    pub list_steps: f64,
    /// One call of [`Position::play_unchecked`](crate::Position::play_unchecked).
    pub play_step: f64,
}

/// Plays seeded games of an interpreted game, whose instructions are counted in `work`.
pub(crate) fn measure(game: &Game, work: &AtomicU64) -> Cost {
    let (mut rng, mut steps) = (Rng::new(0), Vec::new());
    let spent = || work.swap(0, Ordering::Relaxed);
    let (mut listing, mut playing, mut taken, mut plies) = (0, 0, 0, 0);
    let mut position = game.start();
    let mut opening_listing = 0;
    while taken < SAMPLE_STEPS && listing < SAMPLE_INSTRUCTIONS {
        let is_over = position.steps_or_rolls(&mut steps).is_some();
        listing += spent();
        if taken < OPENING_STEPS {
            opening_listing = listing / (taken + 1);
        }
        match (is_over, position.ply()) {
            (true, 0) => break,
            (true, _) => position = game.start(),
            (false, ply) => {
                position.play_unchecked(steps[rng.below(steps.len())]);
                (playing, taken, plies) = (playing + spent(), taken + 1, plies + u64::from(position.ply() - ply));
            }
        }
    }
    let (mut position, mut in_playouts, mut playout_plies) = (game.start(), 0, 0);
    while playout_plies < plies {
        playout_plies += u64::from(position.playout(&mut rng, (plies - playout_plies) as u32).plies.max(1));
        in_playouts += spent();
    }
    // Random play soon uses up a supply that good players keep, so an opening far costlier than the rest counts more.
    let listing = listing.max(opening_listing * taken / 6);
    let crowding = 1.0 + SPILL_PER_WORD * (game.0.layout.grid.words - 1) as f64;
    let each = |instructions: u64| crowding * NANOSECONDS_PER_INSTRUCTION * instructions as f64 / taken.max(1) as f64;
    let joins_groups = game.0.filling.as_ref().is_some_and(|filling| filling.groups.is_some());
    Cost {
        playout_step: if joins_groups { JOINING_NANOSECONDS } else { 1.0 + each(in_playouts) },
        list_steps: CALL_NANOSECONDS + each(listing),
        play_step: CALL_NANOSECONDS + each(playing),
    }
}
