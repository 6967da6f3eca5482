//! Exact results of games that cannot go round, by a search that a network puts in order, on all threads.
//!
//! The network only decides how soon the proof is found, and never what it says.

mod search;
mod table;

use crate::learning::Learner;
use crate::network::Evaluator;
use boardwright_engine::symmetry::SymmetricKeys;
use boardwright_engine::{Position, Step};
use boardwright_players::{Busy, Lookout, Prover, Solution, Value, Work};
use boardwright_rules::Player;
use boardwright_work::Context;
use rayon::prelude::*;
use search::{Halt, Search};
use table::{MAX_LENGTH, Proof, Table};

/// The share of each try's work that goes to training, and the nanoseconds of one of the search's steps.
const TRAINING_SHARE: f64 = 0.2;
const STEP_COST: f64 = 100.0;
/// The table grows with the work, so that a small game does not wait for a large one to be cleared.
const TABLE_BYTES_A_STEP: f64 = 4.0;

pub struct GuidedProver {
    table_bytes: usize,
    threads: usize,
    /// Made at the first try.
    tools: Option<Tools>,
    /// It has met rules, or a line of play, that it can prove nothing about.
    has_given_up: bool,
}

struct Tools {
    learner: Learner,
    rounds: u64,
    threads: usize,
    table: Table,
    keys: SymmetricKeys,
}

impl GuidedProver {
    pub fn new(table_bytes: usize, threads: usize) -> GuidedProver {
        GuidedProver { table_bytes, threads, tools: None, has_given_up: false }
    }
}

impl Prover for GuidedProver {
    fn prove(&mut self, position: &mut Position, work: f64, context: &Context) -> Solution {
        let (game, mut solution) = (position.game().clone(), Solution::default());
        if self.tools.is_none() && !self.has_given_up && game.rules().turns.len() == 2 && !game.reads_history() {
            let learner = Learner::new(&game, None, 0, context).ok().and_then(Learner::for_proofs);
            let tools = |learner| Tools {
                learner,
                rounds: 0,
                threads: self.threads,
                table: Table::new(0),
                keys: SymmetricKeys::new(&game),
            };
            self.tools = learner.map(tools);
        }
        if let Some(tools) = &mut self.tools {
            tools.table.grow(self.table_bytes.min((TABLE_BYTES_A_STEP * work / STEP_COST) as usize));
            tools.train(position, TRAINING_SHARE * work, context);
            if let Err(Halt::Endless) = tools.solve(position, (work / STEP_COST) as u64, context, &mut solution) {
                self.tools = None;
            }
        }
        self.has_given_up = self.tools.is_none();
        solution
    }
}

impl Tools {
    fn train(&mut self, start: &Position, work: f64, context: &Context) {
        let mut done = 0.0;
        while done < 1.0 && !context.is_over() {
            let round = self.learner.round(self.rounds, done, context, |network, jobs| {
                Some(jobs.par_iter().map(|job| job.run_from(start, network, context)).collect())
            });
            (self.rounds, done) = (self.rounds + 1, done + round.work.max(1_000_000) as f64 / work);
        }
    }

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
