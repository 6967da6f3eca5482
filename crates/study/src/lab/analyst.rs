//! What a trained player expects from a position.

use super::Lab;
use crate::effort::Stage;
use boardwright_engine::{Line, Position, Rng};
use boardwright_players::{Player as _, Value};
use boardwright_rules::Player;
use boardwright_strong::{Settings, Strong};

/// Its searches remember the earlier ones, so each job makes its own.
pub struct Analyst<'a> {
    lab: &'a Lab<'a>,
    stage: Stage,
    search: Strong,
}

impl<'a> Analyst<'a> {
    pub fn new(lab: &'a Lab, stage: Stage, rival: usize, nodes: u64) -> Option<Analyst<'a>> {
        Some(Analyst { lab, stage, search: Strong::new(lab.model(rival)?, Settings::of_nodes(nodes)) })
    }

    /// For the first player: the margin where points count, and otherwise a result from −1 to 1.
    pub fn value(&mut self, position: &Position) -> f64 {
        let (mut line, mut steps) = (Line::at(position.clone()), Vec::new());
        if let Some(outcome) = line.position.steps(&mut steps) {
            let result = 2.0 * f64::from(Value::from(outcome).score_for(Player::First)) - 1.0;
            let outright =
                if position.margin().is_some() { position.game().rules().board.squares.len() as f64 } else { 1.0 };
            return position.margin().filter(|margin| margin * result > 0.0).unwrap_or(result * outright);
        }
        let found = self.search.search(&mut line, &steps, &mut Rng::new(0), self.lab.context, None).ok();
        self.lab.spend(self.stage, found.as_ref().map_or(0.0, |found| found.work.price(&self.lab.cost)));
        let value = found.and_then(|found| found.value).unwrap_or(0.0);
        if position.turn() == Player::First { value } else { -value }
    }

    /// The first player's expected score.
    pub fn score(&mut self, position: &Position) -> f64 {
        let value = self.value(position);
        self.lab.score_of(value)
    }
}

impl Lab<'_> {
    /// The first player's expected score, from an analyst's value.
    pub fn score_of(&self, value: f64) -> f64 {
        let lead = value / self.clear_lead;
        // This curve needs only a square root, which is the same on every machine.
        0.5 + 0.5 * if self.rules().scoring.is_some() { lead / (1.0 + lead * lead).sqrt() } else { value }
    }
}
