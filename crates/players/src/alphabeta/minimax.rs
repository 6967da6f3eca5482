//! Plain minimax: every step is searched, and nothing is remembered.

use super::ordering::Ordering;
use super::score::{self, INFINITE};
use super::search::Search;
use super::table::Table;
use crate::lookout::Lookout;
use crate::{Evaluation, Forfeit, Found, Player, Report, Work};
use boardwright_engine::{Line, NoChoice, Rng, Step};
use boardwright_work::Context;
use std::sync::Arc;

pub struct Minimax {
    pub depth: u32,
    /// The leaves are scored as alpha-beta scores its own, following captures for this many plies.
    pub quiescence: u32,
    pub evaluation: Arc<Evaluation>,
}

/// The score of a step for the player who takes it.
fn score_of(search: &mut Search, step: Step, depth: u32, height: usize) -> Option<i32> {
    search.after(step, [-INFINITE, INFINITE], |search, _, plies| score(search, depth - plies, height + 1))
}

fn score(search: &mut Search, depth: u32, height: usize) -> Option<i32> {
    let mut steps = Vec::new();
    match (depth > 0).then(|| search.position.steps(&mut steps)) {
        None | Some(Some(NoChoice::Over(_))) => search.quiesce([-INFINITE, INFINITE], search.quiescence, height),
        Some(Some(NoChoice::Roll)) => search.average(|search, _, plies| score(search, depth - plies, height + 1)),
        Some(None) => {
            search.nodes += 1;
            steps.into_iter().try_fold(-INFINITE, |best, step| Some(best.max(score_of(search, step, depth, height)?)))
        }
    }
}

impl Player for Minimax {
    fn search(
        &mut self,
        line: &mut Line,
        steps: &[Step],
        rng: &mut Rng,
        context: &Context,
        _: Report,
    ) -> Result<Found, Forfeit> {
        let mut search = Search {
            position: &mut line.position,
            evaluation: &self.evaluation,
            evaluator: None,
            table: &mut Table::new(0),
            ordering: &mut Ordering::new(),
            lookout: Lookout::new(context, 0),
            max_nodes: u64::MAX,
            quiescence: self.quiescence,
            noise: (0, 0),
            is_exact: true,
            nodes: 0,
            evaluations: 0,
            work: Work::default(),
            lists: Default::default(),
            trail: None,
        };
        let scored =
            steps.iter().map_while(|&step| Some((score_of(&mut search, step, self.depth, 0)?, rng.next_u64(), step)));
        let best = scored.max();
        let value = best.map(|(score, ..)| score::value(score, self.evaluation.is_scored(), false));
        Ok(Found {
            work: search.work,
            value,
            nodes: search.nodes,
            depth: Some(self.depth),
            steps_to_end: best.and_then(|(score, ..)| score::steps_to_end(score, self.evaluation.is_scored())),
            ..Found::new(best.map_or(steps[0], |(.., step)| step))
        })
    }
}
