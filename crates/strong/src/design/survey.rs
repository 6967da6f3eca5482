//! What some seeded random games show of a game's width, length and numbers.

use boardwright_engine::{Game, Position, Rng, Snapshots, Step};
use boardwright_rules::Action;
use boardwright_work::Context;

const GAMES: usize = 32;
const STEPS_A_GAME: usize = 300;
/// It ends sooner once it has listed this many steps, as only a game with thousands of choices does.
const MAX_LISTED: usize = 1_000_000;
/// A clear lead is this share of the usual margin of a random game.
const LEAD_SHARE: f64 = 0.7;
/// A game is wide if a position has this many drops, and they are this share of its steps.
const WIDE: (f64, f64) = (20.0, 0.8);

pub struct Survey {
    /// The mean number of steps in a game, as far as they were followed.
    pub length: f64,
    /// The mean number of legal steps, and of those that drop a piece.
    pub width: f64,
    drops: f64,
    /// Both players were seen to be able to take a step back.
    pub may_repeat: bool,
    /// The root mean square of the final margins, apart from any bonus.
    pub(super) margin: f64,
    pub(super) largest_counters: Vec<f64>,
    /// Every position that had a step.
    pub positions: Snapshots,
    pub count: usize,
}

impl Survey {
    pub fn new(game: &Game, context: &Context) -> Survey {
        let (rules, mut rng, mut steps) = (game.rules(), Rng::new(0), Vec::new());
        let (mut positions, mut largest_counters) = (Snapshots::new(game), vec![0.0; rules.counters.len()]);
        let (mut games, mut count, mut listed, mut drops, mut squares) = (0, 0, 0, 0, 0.0);
        let mut may_repeat = false;
        while games == 0 || games < GAMES && listed < MAX_LISTED && !context.is_over() {
            let (mut position, mut played) = (game.start(), Vec::new());
            for _ in 0..STEPS_A_GAME {
                if position.steps_after_rolling(&mut rng, &mut steps).is_some()
                    || listed >= MAX_LISTED
                    || count > 0 && context.is_over()
                {
                    break;
                }
                let is_drop = |&&step: &&_| matches!(game.rule(position.turn(), step).action, Action::Drop { .. });
                (count, listed, drops) =
                    (count + 1, listed + steps.len(), drops + steps.iter().filter(is_drop).count());
                positions.push(position.snapshot());
                played.push(steps[rng.below(steps.len())]);
                position.play_unchecked(played[played.len() - 1]);
                may_repeat = may_repeat
                    || played.last_chunk::<2>().is_some_and(|last| goes_round(&mut position, last, &mut steps));
                for (index, largest) in largest_counters.iter_mut().enumerate() {
                    *largest = f64::max(*largest, (position.counter(index) as f64).abs());
                }
            }
            let points = position.margin().zip(rules.scoring.as_ref()).map(|(margin, scoring)| margin - scoring.bonus);
            (games, squares) = (games + 1, squares + points.map_or(0.0, |points| points * points));
        }
        let each = |total: usize| total as f64 / count.max(1) as f64;
        let (length, margin) = (count as f64 / games as f64, (squares / games as f64).sqrt());
        Survey {
            length,
            width: each(listed),
            // Patterns serve a search of steps, which a game with dice does not have.
            drops: if rules.has_dice() { 0.0 } else { each(drops) },
            may_repeat,
            margin,
            largest_counters,
            positions,
            count,
        }
    }

    /// Whether stones are placed on a board with so much room that a search needs a learned order of steps.
    pub fn is_wide(&self) -> bool {
        self.drops >= WIDE.0 && self.drops >= WIDE.1 * self.width
    }

    pub(super) fn lead(&self) -> f32 {
        (LEAD_SHARE * self.margin).max(1.0) as f32
    }
}

/// Whether the players can go back on these steps, the last that were played, and so repeat a position.
fn goes_round(position: &mut Position, played: &[Step], legal: &mut Vec<Step>) -> bool {
    let Some((step, rest)) = played.split_first() else { return position.is_repeated() };
    position.steps(legal);
    let back = legal.iter().copied().find(|back| (back.origin(), back.target()) == (step.target(), step.origin()));
    back.is_some_and(|back| {
        position.play_unchecked(back);
        let is_round = goes_round(position, rest, legal);
        position.undo();
        is_round
    })
}
