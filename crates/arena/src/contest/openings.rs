//! Varied openings, so that players who always choose alike do not play one game over and over.

use boardwright_engine::{Line, Rng};
use boardwright_players::random_move;
use boardwright_work::Context;

const MAX_PLIES: u32 = 8;
const SAMPLE_GAMES: u64 = 20;

/// Plays one random move, unless it would end the game, and gives the number of choices.
fn play_random(line: &mut Line, rng: &mut Rng) -> usize {
    while let Some(step) = line.position.roll(rng) {
        line.play_step(step);
        if line.position.outcome().is_some() {
            line.undo();
            return 1;
        }
    }
    let (steps, choices) = random_move(&mut line.position, rng);
    if !steps.is_empty() {
        line.play(&steps);
        if line.position.outcome().is_some() {
            line.undo();
        }
    }
    choices
}

/// A line that goes on from `start` by some random moves, and is not a finished game.
pub fn opening(start: &Line, plies: u32, rng: &mut Rng) -> Line {
    let mut line = start.clone();
    for _ in 0..plies {
        play_random(&mut line, rng);
    }
    line
}

/// The fewest random plies that give several openings for each pair, up to a quarter of a random game. Where chance
/// makes games differ, there are none.
pub fn plies_for(start: &Line, pairs: u64, context: &Context) -> u32 {
    if start.position.game().rules().has_dice() || start.position.is_before_setup() {
        return 0;
    }
    let (mut line, mut rng) = (start.clone(), Rng::new(0));
    let games = (0..SAMPLE_GAMES).take_while(|_| !context.is_over());
    let quarter = games.map(|_| line.position.playouts(&mut rng, 1).plies).sum::<u64>() / (4 * SAMPLE_GAMES);
    let (mut plies, mut openings) = (0, 1_u64);
    while openings < pairs.saturating_mul(4) && plies < MAX_PLIES && u64::from(plies) < quarter {
        openings = openings.saturating_mul(play_random(&mut line, &mut rng) as u64);
        plies += 1;
    }
    plies
}
