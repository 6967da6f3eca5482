//! The seeded random games on which an engine's rules are compared with ours.

use boardwright_engine::{Game, Line, Rng};
use boardwright_work::Context;

/// Random games from the start, each to its end or to `most_plies`, until the context is over.
pub fn random_games(game: &Game, most_plies: usize, context: &Context) -> impl Iterator<Item = Line> {
    let (start, mut rng) = (Line::from_start(game), Rng::new(0));
    std::iter::from_fn(move || {
        let mut line = start.clone();
        while line.moves().len() < most_plies && line.position.outcome().is_none() && !context.is_over() {
            if let Some(step) = line.position.roll(&mut rng) {
                line.play_step(step);
                continue;
            }
            let (steps, _) = crate::random_move(&mut line.position, &mut rng);
            line.play(&steps);
        }
        Some(line).filter(|_| !context.is_over())
    })
}

/// Where a line has got to, for a message.
pub fn place(line: &Line) -> String {
    if line.moves().is_empty() { "at the start".to_owned() } else { format!("in `{}`", line.position) }
}
