//! Exact results of games that cannot go round, by a search that a network puts in order, on all threads.
//!
//! The network only decides how soon the proof is found, and never what it says.

mod search;
mod table;

use crate::learning::Learner;
use crate::network::{Evaluator, Network};
use boardwright_engine::symmetry::SymmetricKeys;
use boardwright_engine::{Position, Step};
use boardwright_players::{Busy, Lookout, Prover, Solution, Value, Work};
use boardwright_rules::Player;
use boardwright_work::Context;
use search::{Halt, Search};
use std::sync::Arc;
use table::{MAX_LENGTH, Proof, Table};

/// The training before each try, as a share of the try's work, and the nanoseconds of one of the search's steps.
const TRAINING_SHARE: f64 = 0.7;
const STEP_COST: f64 = 100.0;
/// The table grows with the work, so that a small game does not wait for a large one to be cleared.
const TABLE_BYTES_A_STEP: f64 = 4.0;

pub struct GuidedProver {
    table_bytes: usize,
    threads: usize,
    /// A network that others train, in place of its own.
    pub guide: Option<Arc<Network>>,
    /// Made at the first try.
    tools: Option<Tools>,
    /// It has met rules, or a line of play, that it can prove nothing about.
    has_given_up: bool,
}

struct Tools {
    learner: Learner,
    threads: usize,
    table: Table,
    keys: SymmetricKeys,
}

impl GuidedProver {
    pub fn new(table_bytes: usize, threads: usize) -> GuidedProver {
        GuidedProver { table_bytes, threads, guide: None, tools: None, has_given_up: false }
    }

    /// The nanoseconds that a try took, apart from any training.
    pub fn price(solution: &Solution) -> f64 {
        STEP_COST * solution.work.plays as f64
    }
}

impl Prover for GuidedProver {
    fn prove(&mut self, position: &mut Position, work: f64, context: &Context) -> Solution {
        let (game, mut solution) = (position.game().clone(), Solution::default());
        if self.tools.is_none() && !self.has_given_up && game.rules().turns.len() == 2 && !game.reads_history() {
            let learner = Learner::new(&game, self.guide.as_deref(), 0, context).ok().and_then(Learner::for_proofs);
            let tools = |learner| Tools {
                learner,
                threads: self.threads,
                table: Table::new(0),
                keys: SymmetricKeys::new(&game),
            };
            self.tools = learner.map(tools);
        }
        if let Some(tools) = &mut self.tools {
            tools.table.grow(self.table_bytes.min((TABLE_BYTES_A_STEP * work / STEP_COST) as usize));
            match &self.guide {
                Some(guide) => tools.learner.network = guide.clone(),
                None => tools.learner.train(position, TRAINING_SHARE * work, context, drop),
            }
            if let Err(Halt::Endless) = tools.solve(position, (work / STEP_COST) as u64, context, &mut solution) {
                self.tools = None;
            }
        }
        self.has_given_up = self.tools.is_none();
        solution
    }
}

impl Tools {
    fn solve(
        &self,
        position: &Position,
        max_nodes: u64,
        context: &Context,
        solution: &mut Solution,
    ) -> Result<(), Halt> {
        let (mover, value) = (position.turn(), Evaluator::new(self.learner.network.clone()).value(position, None));
        let (favourite, mut defence) = (if value > 0.0 { mover } else { mover.opponent() }, None);
        for attacker in [favourite, favourite.opponent()] {
            let is_hopeless = if attacker == mover { value < 0.1 } else { value < -0.1 };
            let (proof, step) = self.ask(position, attacker, is_hopeless, max_nodes, context, &mut solution.work)?;
            if proof.wins {
                // The table does not know how many plies were left.
                if proof.length >= position.plies_left().min(MAX_LENGTH) {
                    return Err(Halt::Endless);
                }
                (solution.value, solution.step) = (Some(Value::Win(attacker)), step);
                return Ok(());
            }
            defence = defence.or(step);
        }
        (solution.value, solution.step) = (Some(Value::Draw), defence);
        Ok(())
    }

    fn ask(
        &self,
        position: &Position,
        attacker: Player,
        is_hopeless: bool,
        max_nodes: u64,
        context: &Context,
        work: &mut Work,
    ) -> Result<(Proof, Option<Step>), Halt> {
        let (busy, threads) = (Busy::new(), self.threads);
        let run = |context: &Context| {
            let mut search = Search {
                position: position.clone(),
                attacker,
                evaluator: Evaluator::new(self.learner.network.clone()),
                table: &self.table,
                keys: &self.keys,
                busy: &busy,
                lookout: Lookout::new(context, 0),
                max_nodes: max_nodes / threads as u64,
                nodes: 0,
                spare: Vec::new(),
            };
            (search.prove(0, None, is_hopeless), search.nodes)
        };
        let ((answer, nodes), helped) = Busy::race(threads, context, run, |context| run(context).1);
        work.plays += nodes + helped.into_iter().sum::<u64>();
        answer
    }
}
