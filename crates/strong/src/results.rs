//! What a finished game is worth, on the network's scale.

use crate::features::Features;
use boardwright_engine::{Outcome, Position, Reason};
use boardwright_rules::{Player, Verdict};

/// What winning on points adds to the margin.
const WIN_BONUS: f32 = 0.1;

/// For the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ended {
    Won,
    Lost,
    /// A draw, or a result on points.
    Worth(f32),
}

impl Ended {
    /// From −1 to 1.
    pub fn expectation(self) -> f32 {
        match self {
            Ended::Won => 1.0,
            Ended::Lost => -1.0,
            Ended::Worth(value) => crate::simd::tanh(value),
        }
    }
}

impl Features {
    pub fn ended(&self, position: &Position, outcome: Outcome) -> Ended {
        let Some(winner) = outcome.winner else { return Ended::Worth(0.0) };
        let is_outright = self.game.rules().scoring.is_none() || {
            let mut endings = self.game.rules().turns.iter().flat_map(|turn| &turn.endings);
            endings.any(|ending| Reason::Ending(ending.name) == outcome.reason && ending.verdict != Verdict::ByScore)
        };
        let margin = if is_outright { None } else { position.margin() };
        self.result(position.turn(), winner, margin)
    }

    pub fn result(&self, mover: Player, winner: Player, margin: Option<f64>) -> Ended {
        let value = margin.map(|margin| margin.abs() as f32 / self.design.lead + WIN_BONUS);
        match (value, winner == mover) {
            (Some(value), is_won) => Ended::Worth(if is_won { value } else { -value }),
            (None, true) => Ended::Won,
            (None, false) => Ended::Lost,
        }
    }

    /// The points that a value of 1 stands for, and those that winning at all adds to a margin.
    pub fn points(&self) -> [f64; 2] {
        [self.design.lead, WIN_BONUS * self.design.lead].map(f64::from)
    }

    /// A value as players report it: the margin where points count, and otherwise the expected result.
    pub fn reported(&self, value: f32) -> f64 {
        // 1 is kept for a forced win.
        const MAX_UNPROVEN: f64 = 0.999;
        if self.game.rules().scoring.is_none() {
            return libm::tanh(value.into()).clamp(-MAX_UNPROVEN, MAX_UNPROVEN);
        }
        let margin = f64::from((value - value.clamp(-WIN_BONUS, WIN_BONUS)) * self.design.lead);
        (10.0 * margin).round() / 10.0 + 0.0
    }
}
