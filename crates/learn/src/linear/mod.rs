//! A fitted evaluation, its file, and its use by a search.

mod clock;
mod ntuple;
mod reasons;
mod speed;
mod tables;

pub use clock::Clock;
pub use ntuple::{Cursor, INSTRUCTION, Indexer, SQUARE, seen_by, square_seen_by};
pub use reasons::Reason;
pub use tables::{CountTable, Quantity, SquareTable, Tables, Tuple};

use crate::Method;
use crate::data::Scale;
use crate::terms::stored::read_index;
use boardwright_engine::{Game, Position, Snapshot};
use boardwright_players::Evaluator;
use boardwright_rules::{Player, Rules, Set};
use boardwright_strong::simd::vectorised;
use boardwright_work::sealed::{Damaged, Reader, Writer};
use std::sync::Arc;

/// A long part of the game, which has its own features.
pub struct Phase {
    pub tables: Tables,
    pub indexer: Indexer,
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

/// An entry of the schedule, looked up.
#[derive(Clone, Copy)]
struct Slot {
    time: usize,
    mover: Player,
    stage: usize,
}

/// An evaluation of one game's positions. Clones are cheap and share the weights.
#[derive(Clone)]
pub struct LinearModel(pub(crate) Arc<Parts>);

impl Stage {
    /// No weight is cut short, since counts that rise together can have large ones that cancel.
    pub fn rounded(phase: usize, weights: &[f32]) -> Stage {
        let unit = weights.iter().fold(f32::EPSILON, |most, weight| most.max(weight.abs())) / f32::from(i16::MAX);
        Stage { phase, unit, weights: weights.iter().map(|weight| (weight / unit).round() as i16).collect() }
    }
}

impl LinearModel {
    pub(crate) fn read(from: &mut Reader, method: Method, game: &Game) -> Result<LinearModel, Damaged> {
        Ok(LinearModel(Parts::read(from, method, game)?.into()))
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

    pub fn evaluator(&self) -> LinearEvaluator {
        let cursors = self.0.phases.iter().map(|phase| phase.indexer.cursor()).collect();
        LinearEvaluator { parts: self.0.clone(), cursors, room: Vec::new(), slot: self.0.slot(0, Player::First) }
    }
}

impl Parts {
    #[inline(always)]
    fn slot(&self, time: usize, mover: Player) -> Slot {
        Slot { time, mover, stage: self.schedule[time.min(self.schedule.len() - 1)][mover.index()] }
    }

    pub fn write(&self, out: &mut Writer, rules: &Rules) {
        out.float(self.scale.clear_lead);
        self.clock.quantity.write(out, rules);
        out.list(&self.phases, |out, phase| phase.tables.write(out, rules));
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
            let tables = Tables::read(from, rules)?;
            Ok(Phase { indexer: Indexer::new(game, &tables).map_err(|_| Damaged)?, tables })
        })?;
        let stages = from.list(|from| {
            let stage = Stage { phase: read_index(from, phases.len())?, unit: from.float()?, weights: from.shorts()? };
            (stage.weights.len() == phases[stage.phase].tables.weights).then_some(stage).ok_or(Damaged)
        })?;
        let schedule = from.list(|from| Ok([read_index(from, stages.len())?, read_index(from, stages.len())?]))?;
        let scale = Scale { is_scored: rules.scoring.is_some(), clear_lead };
        (!schedule.is_empty()).then_some(Parts { method, scale, clock, phases, stages, schedule }).ok_or(Damaged)
    }
}

/// One thread's use of a model. It is quickest on positions that are like the last.
#[derive(Clone)]
pub struct LinearEvaluator {
    parts: Arc<Parts>,
    cursors: Vec<Cursor>,
    room: Vec<u64>,
    slot: Slot,
}

impl LinearEvaluator {
    /// A search's leaves mostly share a slot, and a branch that is foreseen lets work begin before the clock is read.
    #[inline(always)]
    fn find_slot(&mut self, snapshot: Snapshot) -> Slot {
        let (time, mover) = (self.parts.clock.time(snapshot, &mut self.room), snapshot.turn());
        if (time, mover) != (self.slot.time, self.slot.mover) {
            self.slot = self.parts.slot(time, mover);
        }
        self.slot
    }

    /// As [`boardwright_players::Evaluator::value`].
    pub fn value_of(&mut self, snapshot: Snapshot) -> f32 {
        vectorised(
            #[inline(always)]
            || {
                let stage = self.find_slot(snapshot).stage;
                let Stage { phase, unit, weights } = &self.parts.stages[stage];
                self.parts.phases[*phase].indexer.total(snapshot, &mut self.cursors[*phase], weights) as f32 * unit
            },
        )
    }

    /// For the player to move: the margin where points count, and otherwise from −1 to 1. Exact if the game is over.
    pub fn value(&mut self, position: &mut Position) -> f32 {
        let scale = self.parts.scale;
        match position.outcome() {
            Some(outcome) => Scale::for_mover(position.turn(), scale.of_result(outcome.winner, position.margin())),
            None => scale.value(self.value_of(position.snapshot())),
        }
    }
}

impl Evaluator for LinearEvaluator {
    fn value(&mut self, position: &Position) -> f32 {
        self.value_of(position.snapshot())
    }

    fn clear_lead(&self) -> f32 {
        self.parts.scale.clear_lead
    }

    fn cost(&self) -> f64 {
        self.parts.phases.iter().map(|phase| phase.indexer.cost()).sum::<f64>() / self.parts.phases.len() as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use boardwright_engine::Rng;
    use boardwright_rules::Source;

    #[test]
    fn each_position_has_its_own_stage_whatever_came_before() {
        // Captures are rare, so one position often has the last one's time and the other mover.
        let game = Game::new(Source::open("breakthrough").unwrap().check(&[]).unwrap().rules).unwrap();
        let tables = Tables { weights: 1, ..Tables::default() };
        let pieces = Set::Holding(!boardwright_rules::Occupants::EMPTY & game.rules().occupants());
        let parts = Parts {
            method: Method::Glem,
            scale: Scale { is_scored: false, clear_lead: 1.0 },
            clock: Clock::new(&game, Quantity::Squares(vec![pieces])).unwrap(),
            phases: vec![Phase { indexer: Indexer::new(&game, &tables).unwrap(), tables }],
            stages: (0..62).map(|number| Stage { phase: 0, unit: 1.0, weights: vec![number] }).collect(),
            schedule: (0..=30).map(|time| [2 * time, 2 * time + 1]).collect(),
        };
        let (mut evaluator, mut rng) = (LinearModel(parts.into()).evaluator(), Rng::new(1));
        for _ in 0..200 {
            let mut position = game.start();
            let plies = rng.below(60);
            position.playout(&mut rng, plies as u32);
            let position = position.playout_end();
            let time = position.material().iter().sum::<u32>().min(30) as usize;
            assert_eq!(evaluator.value_of(position.snapshot()), (2 * time + position.turn().index()) as f32);
        }
    }

    #[test]
    fn large_weights_that_cancel_still_do_when_rounded() {
        let Stage { unit, weights, .. } = Stage::rounded(0, &[-310.0, 180.0, 133.5]);
        assert!((weights.into_iter().map(f32::from).sum::<f32>() * unit - 3.5).abs() < 0.02);
    }
}
