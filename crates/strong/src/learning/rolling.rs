//! Self-play with dice, as in TD-Gammon (Tesauro, 1995): each move is the best by the network, the dice do the exploring,
//! and each stop learns a blend of the values that follow it.

use super::Examples;
use crate::expectimax::Expectimax;
use boardwright_engine::{NoChoice, Position, Rng};
use boardwright_work::Context;

/// A game is left after this many stops, and the network's value stands for its result.
const MAX_STOPS: usize = 1_500;
/// How far a stop's value comes from later ones, and not from the next.
const LAMBDA: f32 = 0.7;
/// The chance of a move that is drawn at random. The dice alone would never show what a habit of the players costs.
const WILD_CHANCE: f64 = 0.01;

/// Plays one game.
pub fn play(
    search: &mut Expectimax,
    mut position: Position,
    examples: &mut Examples,
    rng: &mut Rng,
    context: &Context,
) {
    // Each with its example, its mover's sign, and the network's value. A value is marked where a random move cut the line.
    let (mut stops, mut steps) = (Vec::<(usize, f32, f32, Option<f32>)>::new(), Vec::new());
    search.nodes = 0;
    let mut later = loop {
        let next = position.steps(&mut steps);
        if let Some(NoChoice::Over(outcome)) = next {
            break search.ended(&position, outcome);
        }
        if position.is_roll() || !position.is_mid_ply() {
            let value = search.at_stop(&mut position);
            if stops.len() == MAX_STOPS || context.is_over() {
                break value;
            }
            stops.push((examples.add(&position, None, &[]), [1.0, -1.0][position.turn().index()], value, None));
        }
        if let Some(step) = position.roll(rng) {
            position.play_unchecked(step);
            continue;
        }
        let ways = search.ways(&mut position, &steps);
        let chosen = if rng.unit() < WILD_CHANCE { rng.below(ways.len()) } else { 0 };
        stops.last_mut().filter(|_| chosen > 0).into_iter().for_each(|stop| stop.3 = Some(ways[0].value));
        ways[chosen].steps.iter().for_each(|&step| position.play_unchecked(step));
    };
    for (place, sign, own, cut) in stops.into_iter().rev() {
        let target = cut.unwrap_or(later);
        examples.list[place].value = Some(sign * target);
        later = LAMBDA * target + (1.0 - LAMBDA) * own;
    }
    (examples.games, examples.evaluations) = (examples.games + 1, examples.evaluations + search.nodes);
}
