//! What a model learned, for a person to read. Worths are leads, as an [`Evaluator`](boardwright_players::Evaluator) gives
//! them, for a player who moves up the board.

mod accuracy;
mod highlights;
mod squares;

pub use accuracy::{Accuracy, Miss};
pub use highlights::{Highlight, Occurrence};
pub use squares::PieceWorth;

use crate::data::Fold;
use crate::fit::stages::Calendar;
use crate::{Error, Round, Trainer};
use boardwright_engine::Position;
use serde::{Deserialize, Serialize};

const STAGES: usize = 3;
/// The positions that any one figure is worked out from.
const SAMPLES: usize = 40_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Insight {
    pub method: String,
    /// Worths are points of the score. Otherwise their hyperbolic tangent is a result from −1 to 1.
    pub scored: bool,
    pub games: u64,
    /// It learned a trained player's values, and not the results of games.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_taught: bool,
    /// What the last fit learned from.
    pub positions: usize,
    /// In all the phases together.
    pub features: usize,
    pub weights: usize,
    /// What tells the stages apart.
    pub clock: String,
    /// In the order of play.
    pub stages: Vec<Stage>,
    /// The strongest first.
    pub highlights: Vec<Highlight>,
}

/// A third of the positions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// The least and the greatest time on the clock.
    pub times: [usize; 2],
    /// On games that fitting never saw, if there were any.
    pub held_out: Option<Miss>,
    pub pieces: Vec<PieceWorth>,
}

/// To four decimal places, which keeps a report short.
fn tidy(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}

impl Insight {
    /// Some times on its clock, in words.
    pub fn period(&self, [least, most]: [usize; 2]) -> String {
        if least == most { format!("{least} {}", self.clock) } else { format!("{least} to {most} {}", self.clock) }
    }
}

/// By the player to move, or by the other if it were their turn.
fn can_be_won_at_once(mut position: Position) -> bool {
    let has_win = |position: &mut Position| {
        let (mut steps, mover) = (Vec::new(), position.turn());
        position.steps(&mut steps);
        steps.into_iter().any(|step| {
            position.play_unchecked(step);
            let outcome = position.outcome_unless_stuck();
            position.undo();
            outcome.is_some_and(|outcome| outcome.winner == Some(mover))
        })
    };
    has_win(&mut position)
        || !position.is_mid_move() && {
            position.play_null_move();
            has_win(&mut position)
        }
}

impl Trainer {
    pub fn insight(&self, round: &Round) -> Result<Insight, Error> {
        let (samples, model) = (&round.samples, &round.fitted.model);
        let calendar = Calendar::new(samples, &model.0.clock, self.ticks);
        let [mut played, mut held_out] = [Fold::Training, Fold::HeldOut].map(|fold| self.positions(samples, fold));
        [&mut played, &mut held_out]
            .iter_mut()
            .for_each(|list| list.retain(|&at| !samples.labels[at as usize].is_detour));
        // That a win in one move is good would drown all else.
        let mut calm = played.clone();
        calm.truncate(STAGES * SAMPLES);
        calm.retain(|&at| !can_be_won_at_once(self.game().restore(samples.snapshot(at as usize))));
        let played = if calm.is_empty() { played } else { calm };
        let mut stages = Vec::new();
        for span in calendar.cut(&calendar.whole(), &played, STAGES) {
            let [played, held_out] = [&played, &held_out].map(|list| calendar.within(&span, list));
            let times = played.iter().map(|&at| usize::from(calendar.times[at as usize]));
            let (Some(first), Some(last)) = (times.clone().min(), times.max()) else { continue };
            let pieces = squares::worths(self, round, &played[..played.len().min(SAMPLES)])?;
            let held_out = Miss::of(model, samples, held_out.iter().map(|&at| at as usize));
            stages.push(Stage { times: [first, last], held_out, pieces });
        }
        let opening = model.0.clock.time(self.games.start.snapshot(), &mut Vec::new());
        if stages.len() > 1 && stages.last().is_some_and(|stage| opening >= stage.times[0]) {
            stages.reverse();
        }
        Ok(Insight {
            method: model.method().name().into(),
            scored: self.scale.is_scored,
            games: round.games,
            is_taught: false,
            positions: samples.len(),
            features: round.fitted.features(),
            weights: model.weights(),
            clock: model.clock().into(),
            stages,
            highlights: highlights::strongest(round, &calendar, &played)?,
        })
    }
}
