//! A trained evaluation, its file, and its use by a search.

mod circuit;
mod clock;
mod reasons;
mod speed;
mod wiring;

pub use circuit::{Circuit, Cursor, INSTRUCTION, SPOT, seen_by, square_seen_by};
pub use clock::Clock;
pub use reasons::Reason;
pub use wiring::{Gauge, Lane, Quantity, Spots, Wiring};

use crate::Method;
use crate::data::Scale;
use crate::terms::stored::read_index;
use crate::wide::widely;
use boardwright_engine::{Game, Position, Snapshot};
use boardwright_players::Judge;
use boardwright_records::sealed::{self, Damaged, Reader, Writer};
use boardwright_rules::{Rules, Set};
use std::path::Path;
use std::sync::Arc;

const KIND: &str = "model";

/// A long part of the game, which has its own features.
pub struct Phase {
    pub wiring: Wiring,
    pub circuit: Circuit,
}

/// A short part of a phase, which has its own weights.
pub struct Stage {
    pub phase: usize,
    /// What one unit of a weight is worth.
    pub unit: f32,
    pub weights: Vec<i16>,
}

pub struct Parts {
    pub method: Method,
    pub scale: Scale,
    pub clock: Clock,
    pub phases: Vec<Phase>,
    pub stages: Vec<Stage>,
    /// The stage for each time on the clock and each player to move.
    pub schedule: Vec<[usize; 2]>,
}

/// An evaluation of one game's positions. Clones are cheap and share the weights.
#[derive(Clone)]
pub struct Model(pub(crate) Arc<Parts>);

impl Stage {
    /// No weight is cut short, since counts that rise together can have large ones that cancel.
    pub fn rounded(phase: usize, weights: &[f32]) -> Stage {
        let unit = weights.iter().fold(f32::EPSILON, |most, weight| most.max(weight.abs())) / f32::from(i16::MAX);
        Stage { phase, unit, weights: weights.iter().map(|weight| (weight / unit).round() as i16).collect() }
    }
}

impl Model {
    /// Reads a model, and refuses one that was trained for other rules. `None` if another method trained it.
    pub fn load(path: &Path, game: &Game) -> Result<Option<Model>, sealed::Error> {
        sealed::load(path, KIND, game.rules(), |from| Model::read(from, game))
    }

    pub(crate) fn read(from: &mut Reader, game: &Game) -> Result<Option<Model>, Damaged> {
        let name = from.text()?;
        let Some(method) = Method::ALL.into_iter().find(|method| method.name() == name) else {
            from.skip_rest();
            return Ok(None);
        };
        Ok(Some(Model(Parts::read(from, method, game)?.into())))
    }

    pub fn save(&self, path: &Path, game: &Game) -> Result<(), sealed::Error> {
        sealed::save(path, KIND, game.rules(), |out| self.write(out, game))
    }

    pub(crate) fn write(&self, out: &mut Writer, game: &Game) {
        self.0.write(out, game.rules());
    }

    pub fn method(&self) -> Method {
        self.0.method
    }

    /// In all its stages.
    pub fn weights(&self) -> usize {
        self.0.stages.iter().map(|stage| stage.weights.len()).sum()
    }

    /// What tells its stages apart.
    pub fn clock(&self) -> &'static str {
        match &self.0.clock.quantity {
            Quantity::Squares(sets) if matches!(sets[..], [Set::Holding(_)]) => "pieces",
            Quantity::Squares(_) => "sides of squares closed",
            Quantity::Counter(_) | Quantity::Ply => "plies",
        }
    }

    pub fn evaluator(&self) -> Evaluator {
        let cursors = self.0.phases.iter().map(|phase| phase.circuit.cursor()).collect();
        Evaluator { parts: self.0.clone(), cursors, room: Vec::new() }
    }
}

impl Parts {
    #[inline(always)]
    fn stage(&self, snapshot: Snapshot, room: &mut Vec<u64>) -> &Stage {
        let time = self.clock.time(snapshot, room).min(self.schedule.len() - 1);
        &self.stages[self.schedule[time][snapshot.turn().index()]]
    }

    fn write(&self, out: &mut Writer, rules: &Rules) {
        out.text(self.method.name());
        out.float(self.scale.clear_lead);
        self.clock.quantity.write(out, rules);
        out.list(&self.phases, |out, phase| phase.wiring.write(out, rules));
        out.list(&self.stages, |out, stage| {
            out.number(stage.phase as u64);
            out.float(stage.unit);
            out.shorts(&stage.weights);
        });
        out.list(&self.schedule, |out, stages| stages.iter().for_each(|&stage| out.number(stage as u64)));
    }

    fn read(from: &mut Reader, method: Method, game: &Game) -> Result<Parts, Damaged> {
        let rules = game.rules();
        let clear_lead = Some(from.float()?).filter(|&lead| lead > 0.0).ok_or(Damaged)?;
        let clock = Clock::new(game, Quantity::read(from, rules)?).map_err(|_| Damaged)?;
        let phases = from.list(|from| {
            let wiring = Wiring::read(from, rules)?;
            Ok(Phase { circuit: Circuit::new(game, &wiring).map_err(|_| Damaged)?, wiring })
        })?;
        let stages = from.list(|from| {
            let stage = Stage { phase: read_index(from, phases.len())?, unit: from.float()?, weights: from.shorts()? };
            (stage.weights.len() == phases[stage.phase].wiring.weights).then_some(stage).ok_or(Damaged)
        })?;
        let schedule = from.list(|from| Ok([read_index(from, stages.len())?, read_index(from, stages.len())?]))?;
        let scale = Scale { is_scored: rules.scoring.is_some(), clear_lead };
        (!schedule.is_empty()).then_some(Parts { method, scale, clock, phases, stages, schedule }).ok_or(Damaged)
    }
}

/// One thread's use of a model. It is quickest on positions that are like the last.
#[derive(Clone)]
pub struct Evaluator {
    parts: Arc<Parts>,
    cursors: Vec<Cursor>,
    room: Vec<u64>,
}

impl Evaluator {
    /// As [`Judge::lead`].
    pub fn lead_in(&mut self, snapshot: Snapshot) -> f32 {
        let parts = &*self.parts;
        widely(
            #[inline(always)]
            || {
                let Stage { phase, unit, weights } = parts.stage(snapshot, &mut self.room);
                parts.phases[*phase].circuit.total(snapshot, &mut self.cursors[*phase], weights) as f32 * unit
            },
        )
    }

    /// For the player to move: the margin where points count, and otherwise from −1 to 1. Exact if the game is over.
    pub fn value(&mut self, position: &mut Position) -> f32 {
        let scale = self.parts.scale;
        match position.outcome() {
            Some(outcome) => Scale::for_mover(position.turn(), scale.of_result(outcome.winner, position.margin())),
            None => scale.value(self.lead_in(position.snapshot())),
        }
    }
}

impl Judge for Evaluator {
    fn lead(&mut self, position: &Position) -> f32 {
        self.lead_in(position.snapshot())
    }

    fn clear_lead(&self) -> f32 {
        self.parts.scale.clear_lead
    }

    fn cost(&self) -> f64 {
        self.parts.phases.iter().map(|phase| phase.circuit.cost()).sum::<f64>() / self.parts.phases.len() as f64
    }

    fn twin(&self) -> Box<dyn Judge> {
        Box::new(self.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::Stage;

    #[test]
    fn large_weights_that_cancel_still_do_when_rounded() {
        let Stage { unit, weights, .. } = Stage::rounded(0, &[-310.0, 180.0, 133.5]);
        assert!((weights.into_iter().map(f32::from).sum::<f32>() * unit - 3.5).abs() < 0.02);
    }
}
