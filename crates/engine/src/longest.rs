//! The rule of the longest capture. It searches the rest of a move, so it stands above any other backend.

use crate::backend::{Backend, Stop, Supposing, Workspace, draw, play_step_by_step};
use crate::layout::{self, Layout, TURN};
use crate::{Rng, Step};
use boardwright_rules::{MAX_STEPS_FOLLOWED, Rules};
use std::sync::Arc;

pub(crate) struct Longest {
    inner: Box<dyn Backend>,
    rules: Arc<Rules>,
    layout: Arc<Layout>,
    /// [`Turn::longest_runs`](boardwright_rules::Turn::longest_runs) for each player.
    bounds: Vec<Vec<usize>>,
}

impl Longest {
    pub fn new(inner: Box<dyn Backend>, rules: Arc<Rules>, layout: Arc<Layout>) -> Longest {
        Longest { inner, bounds: rules.turns.iter().map(|turn| turn.longest_runs()).collect(), rules, layout }
    }

    fn length(&self, state: &[u64], step: Step) -> usize {
        self.rules.turn(layout::player(state[TURN])).moves[step.rule()].details.length
    }

    fn bound(&self, state: &[u64], step: Step) -> usize {
        self.bounds[state[TURN] as usize][step.rule()]
    }

    /// The length of the longest run that this step begins.
    fn run(&self, state: &[u64], workspace: &mut Workspace, step: Step) -> usize {
        self.follow(state, workspace, step, &mut { MAX_STEPS_FOLLOWED })
    }

    fn follow(&self, state: &[u64], workspace: &mut Workspace, step: Step, allowance: &mut usize) -> usize {
        let (own, bound) = (self.length(state, step), self.bound(state, step));
        if own == 0 || *allowance == 0 {
            return 0;
        }
        *allowance -= 1;
        if own == bound {
            return own;
        }
        let (mut next, mut steps) = workspace.spare_runs.pop().unwrap_or_default();
        let mut longest = own;
        state.clone_into(&mut next);
        steps.clear();
        self.inner.play(&mut next, step);
        if self.layout.stage(&next) != 0 {
            self.inner.steps(&mut next, workspace, &mut steps);
        }
        // Where the allowance runs out must not depend on the backend's order.
        steps.sort_unstable();
        for &step in &steps {
            if longest < bound {
                longest = longest.max(own + self.follow(&next, workspace, step, allowance));
            }
        }
        workspace.spare_runs.push((next, steps));
        longest
    }

    /// Thins the steps from `first` on to those that are legal.
    fn keep_longest(&self, state: &[u64], workspace: &mut Workspace, out: &mut Vec<Step>, first: usize) {
        if out[first..].iter().filter(|&&step| self.length(state, step) > 0).nth(1).is_some() {
            let runs = Vec::from_iter(out.drain(first..).map(|step| (step, self.run(state, workspace, step))));
            let longest = runs.iter().map(|run| run.1).max();
            out.extend(runs.into_iter().filter(|&(_, run)| run == 0 || Some(run) == longest).map(|run| run.0));
        }
    }

    /// A step whose run is as long as any could be needs no comparing with the others.
    fn draw(&self, state: &mut [u64], workspace: &mut Workspace, steps: &mut Vec<Step>, rng: &mut Rng) -> Option<Step> {
        self.inner.steps(state, workspace, steps);
        let bound = steps.iter().map(|&step| self.bound(state, step)).max()?;
        if bound != usize::MAX && steps.iter().all(|&step| self.length(state, step) > 0) {
            let step = steps[rng.below(steps.len())];
            if self.run(state, workspace, step) == bound {
                return Some(step);
            }
        }
        self.keep_longest(state, workspace, steps, 0);
        draw(&self.rules, state, steps, rng)
    }
}

impl Backend for Longest {
    fn steps(&self, state: &mut [u64], workspace: &mut Workspace, out: &mut Vec<Step>) {
        let first = out.len();
        self.inner.steps(state, workspace, out);
        self.keep_longest(state, workspace, out, first);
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
        play_step_by_step(self, &self.layout, state, workspace, plies, |state, workspace, steps| {
            self.draw(state, workspace, steps, rng)
        })
    }
}
