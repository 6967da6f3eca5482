//! The rule of the longest capture. It searches the rest of a move, so it stands above any other backend.

use crate::backend::{Backend, Stop, Supposing, Workspace, play_step_by_step};
use crate::layout::{self, Layout, TURN};
use crate::{Rng, Step};
use boardwright_rules::{MAX_STEPS_FOLLOWED, Rules};
use std::sync::Arc;

pub(crate) struct Longest {
    pub inner: Box<dyn Backend>,
    pub rules: Arc<Rules>,
    pub layout: Arc<Layout>,
}

impl Longest {
    fn counts(&self, state: &[u64], step: Step) -> bool {
        self.rules.turn(layout::player(state[TURN])).moves[step.rule()].details.is_longest
    }

    /// How many steps that count there are in the longest run that this one begins.
    fn run(&self, state: &[u64], workspace: &mut Workspace, step: Step) -> usize {
        self.follow(state, workspace, step, &mut { MAX_STEPS_FOLLOWED })
    }

    fn follow(&self, state: &[u64], workspace: &mut Workspace, step: Step, allowance: &mut usize) -> usize {
        if !self.counts(state, step) || *allowance == 0 {
            return 0;
        }
        *allowance -= 1;
        let (mut next, mut steps) = (state.to_vec(), Vec::new());
        self.inner.play(&mut next, step);
        if self.layout.stage(&next) != 0 {
            self.inner.steps(&mut next, workspace, &mut steps);
        }
        // Where the allowance runs out must not depend on the backend's order.
        steps.sort_unstable();
        1 + steps.into_iter().map(|step| self.follow(&next, workspace, step, allowance)).max().unwrap_or(0)
    }
}

impl Backend for Longest {
    fn steps(&self, state: &mut [u64], workspace: &mut Workspace, out: &mut Vec<Step>) {
        let first = out.len();
        self.inner.steps(state, workspace, out);
        if out[first..].iter().filter(|&&step| self.counts(state, step)).nth(1).is_some() {
            let runs = Vec::from_iter(out.drain(first..).map(|step| (step, self.run(state, workspace, step))));
            let longest = runs.iter().map(|run| run.1).max();
            out.extend(runs.into_iter().filter(|&(_, run)| run == 0 || Some(run) == longest).map(|run| run.0));
        }
    }

    fn play(&self, state: &mut [u64], step: Step) {
        self.inner.play(state, step);
    }

    fn finish(&self, state: &mut [u64]) {
        self.inner.finish(state);
    }

    fn judge(&self, state: &mut [u64], workspace: &mut Workspace, supposing: Supposing) -> Option<usize> {
        self.inner.judge(state, workspace, supposing)
    }

    fn margin(&self, state: &mut [u64]) -> i64 {
        self.inner.margin(state)
    }

    fn playout(&self, state: &mut [u64], workspace: &mut Workspace, rng: &mut Rng, plies: u32) -> Stop {
        play_step_by_step(self, &self.layout, state, workspace, rng, plies)
    }
}
