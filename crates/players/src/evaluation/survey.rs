//! What some seeded random games show of the pieces' reach, and of how mobility and the score vary.

use boardwright_engine::{Game, Rng};
use boardwright_rules::{Action, Piece};
use boardwright_work::Context;

const POSITIONS: usize = 600;
/// The sample ends sooner once it has listed this many steps, as only a game with thousands of choices does.
const MAX_STEPS_LISTED: usize = 2_000_000;
/// A game is left after this many steps, so that one long ending does not fill the sample.
const STEPS_A_GAME: usize = 200;

pub struct Survey {
    /// By kind, the mean number of steps open to one piece.
    pub steps_per_piece: Vec<f64>,
    /// The root mean square of the difference between the players' numbers of steps.
    pub mobility_spread: f64,
    pub margin_spread: f64,
    /// Some step took a piece off the board.
    pub has_losses: bool,
}

impl Survey {
    pub fn new(game: &Game, context: &Context) -> Survey {
        let rules = game.rules();
        let (mut rng, mut steps, mut position) = (Rng::new(0), Vec::new(), game.start());
        let (mut moves, mut pieces) = (vec![0.0; rules.kinds.len()], vec![0.0_f64; rules.kinds.len()]);
        let (mut mobility, mut margin, mut has_losses, mut taken) = (0.0, 0.0, false, 0);
        let (mut positions, mut listed) = (0, 0);
        while positions < POSITIONS && listed < MAX_STEPS_LISTED && !context.is_over() {
            positions += 1;
            if position.steps_after_rolling(&mut rng, &mut steps).is_some() || taken == STEPS_A_GAME {
                (position, taken) = (game.start(), 0);
                continue;
            }
            listed += steps.len();
            let mover = position.turn();
            if !position.is_mid_move() && rules.turns.len() == 2 {
                for (kind, count) in pieces.iter_mut().enumerate().filter(|&(kind, _)| !rules.kinds[kind].neutral) {
                    position.for_each_square_of(Piece::owned(kind, mover), |_| *count += 1.0);
                }
                for &step in &steps {
                    if let Action::Go { kind, .. } = game.rule(mover, step).action {
                        moves[kind] += 1.0;
                    }
                }
                mobility += (steps.len() as f64 - position.steps_of_waiting_player() as f64).powi(2);
                margin += position.margin().map_or(0.0, |margin| margin.powi(2));
            }
            let before = position.material();
            position.play_unchecked(steps[rng.below(steps.len())]);
            has_losses |= position.material().iter().zip(before).any(|(&now, before)| now < before);
            taken += 1;
        }
        Survey {
            steps_per_piece: moves.iter().zip(pieces).map(|(moves, pieces)| moves / pieces.max(1.0)).collect(),
            // Dice decide how many steps there are, and a piece that is covered is not lost.
            mobility_spread: if rules.has_dice() { 0.0 } else { (mobility / positions.max(1) as f64).sqrt() },
            margin_spread: (margin / positions.max(1) as f64).sqrt(),
            has_losses: has_losses && rules.stacks.is_none(),
        }
    }
}
