//! Self-play by alpha-beta, for games of captures that can go round. Greedy lines seldom turn a lead into a win there, and these
//! games do, so their results tell the network what a lead is worth.

use super::Examples;
use crate::alphabeta::AlphaBeta;
use crate::network::{Evaluator, Network};
use crate::simd::tanh;
use crate::{Task, Techniques};
use boardwright_engine::{Position, Rng, Step};
use boardwright_rules::Player;
use boardwright_work::Context;
use std::sync::Arc;

/// A game is left after this many steps, and its last search stands for its result.
const MAX_STEPS: usize = 400;
const NODES: u64 = 250;
/// How far a position's value comes from those that follow, and not from its own search.
const LAMBDA: f32 = 0.8;
const TABLE_BYTES: usize = 1 << 16;
/// Each evaluation is off by up to this much, so that games differ.
const NOISE: f32 = 0.01;

/// A position of the game, with its place among the examples.
struct Moment {
    place: usize,
    mover: Player,
    /// What the search expected for the mover.
    value: f32,
    /// The evaluation alone should be able to tell that.
    is_quiet: bool,
}

/// Plays one game from a position that a step has led to.
pub fn play(
    network: &Arc<Network>,
    (mut position, mut last): (Position, Step),
    discount: f32,
    examples: &mut Examples,
    rng: &mut Rng,
    context: &Context,
) {
    let (features, mut steps, mut moments) = (&network.features, Vec::new(), Vec::new());
    let mut search = AlphaBeta::new(Evaluator::new(network.clone()), TABLE_BYTES, 1, Techniques::ALL);
    while position.steps(&mut steps).is_none() && moments.len() < MAX_STEPS && !context.is_over() {
        rng.shuffle(&mut steps);
        let noise = (NOISE, rng.next_u64());
        let thought = search.think(
            &mut position,
            Task { played: &[last], steps: &steps, max_nodes: NODES, max_depth: None, noise, context },
            None,
        );
        let (place, best) = (examples.add(&position, features.focus(&position, Some(last)), &steps), thought.line[0]);
        examples.label(place, 0.0, steps.iter().map(|&step| f32::from(step == best)));
        examples.evaluations += thought.nodes;
        moments.push(Moment {
            place,
            mover: position.turn(),
            value: tanh(thought.value),
            is_quiet: search.is_quiet(&position, last, best),
        });
        position.play_unchecked(best);
        last = best;
    }
    // Each position learns a blend of the values that follow it: TD(λ).
    let mut later =
        position.outcome().map(|outcome| (position.turn(), features.ended(&position, outcome).expectation()));
    for Moment { place, mover, value, is_quiet } in moments.into_iter().rev() {
        let next = later.map_or(value, |(player, result)| if player == mover { result } else { -result });
        let blend = discount * (LAMBDA * next + (1.0 - LAMBDA) * value);
        (later, examples.list[place].value) = (Some((mover, blend)), is_quiet.then_some(blend));
    }
    examples.games += 1;
}
