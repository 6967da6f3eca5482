//! Random setups. They come before all play, so they stand above any other backend.

use crate::backend::{Backend, Stop, Supposing, Workspace};
use crate::history::remember;
use crate::layout::Layout;
use crate::{Rng, Step};
use boardwright_rules::Rules;
use std::ops::Range;
use std::sync::Arc;

pub(crate) struct Shuffled {
    pub inner: Box<dyn Backend>,
    pub rules: Arc<Rules>,
    pub layout: Arc<Layout>,
    /// Those of the pieces and the numbers.
    pub planes: Vec<usize>,
}

/// The setups of the next shuffle, when so many are left.
pub(crate) fn setups(rules: &Rules, left: usize) -> Range<usize> {
    let count = |shuffles: usize| rules.shuffles.iter().take(shuffles).map(|shuffle| shuffle.setups.len()).sum();
    let made = rules.shuffles.len() - left;
    count(made)..count(made + 1)
}

impl Backend for Shuffled {
    fn steps(&self, state: &mut [u64], workspace: &mut Workspace, out: &mut Vec<Step>) {
        match self.layout.shuffles_left(state) {
            0 => self.inner.steps(state, workspace, out),
            left => out.extend(setups(&self.rules, left).map(Step::of_setup)),
        }
    }

    fn steps_to(&self, state: &mut [u64], workspace: &mut Workspace, index: usize, out: &mut Vec<Step>) {
        if self.layout.shuffles_left(state) == 0 {
            self.inner.steps_to(state, workspace, index, out);
        }
    }

    fn play(&self, state: &mut [u64], step: Step) {
        let Some((shuffle, setup)) = step.setup().and_then(|index| self.rules.setup(index)) else {
            return self.inner.play(state, step);
        };
        let layout = &*self.layout;
        for run in &shuffle.runs {
            for &plane in &self.planes {
                // A run has at most 32 squares.
                let old =
                    run.iter().rfold(0_u64, |later, &square| later << 1 | u64::from(layout.has(state, plane, square)));
                if old != 0 && old.count_ones() as usize != run.len() {
                    run.iter()
                        .zip(&setup.order)
                        .for_each(|(&to, from)| layout.write(state, plane, to, old >> from & 1 == 1));
                }
            }
        }
        layout.marks.iter().zip(&setup.marks).for_each(|(&plane, &squares)| layout.write_plane(state, plane, squares));
        layout.shuffles.into_iter().for_each(|word| state[word] = state[word].saturating_sub(1));
    }

    fn finish(&self, state: &mut [u64]) {
        self.inner.finish(state);
    }

    fn judge(&self, state: &mut [u64], workspace: &mut Workspace, supposing: Supposing) -> Option<usize> {
        (self.layout.shuffles_left(state) == 0).then(|| self.inner.judge(state, workspace, supposing))?
    }

    fn margin(&self, state: &mut [u64]) -> i64 {
        self.inner.margin(state)
    }

    fn playout(&self, state: &mut [u64], workspace: &mut Workspace, rng: &mut Rng, plies: u32) -> Stop {
        for left in (1..=self.layout.shuffles_left(state)).rev() {
            let setups = setups(&self.rules, left);
            self.play(state, Step::of_setup(setups.start + rng.below(setups.len())));
            remember(self, &self.layout, state, workspace);
            if let Some(ending) = self.judge(state, workspace, Supposing::NOTHING) {
                return Stop::Ending(ending);
            }
        }
        self.inner.playout(state, workspace, rng, plies)
    }
}
