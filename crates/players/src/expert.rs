//! The expert system: a knowledge file's rules of thumb, tried in order.

use crate::{Found, StepSearch};
use boardwright_engine::{Position, Rng, Step};
use boardwright_rules::{Consequence, Force, Knowledge, Player, Test};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Looking ahead gives up after this many positions for one step, which only endless chains of steps reach.
const MAX_LOOKS: u64 = 1_000_000;

pub struct Expert {
    knowledge: Arc<Knowledge>,
}

impl Expert {
    pub fn new(knowledge: Arc<Knowledge>) -> Expert {
        Expert { knowledge }
    }
}

impl StepSearch for Expert {
    fn search(&mut self, position: &mut Position, steps: &[Step], rng: &mut Rng, _: &AtomicBool) -> Found {
        let mut consultation =
            Consultation { me: position.turn(), position, steps, allows_win: None, nodes: 0, looks_left: 0 };
        let (mut candidates, mut reason): (Vec<_>, _) = ((0..steps.len()).collect(), None);
        for maxim in &self.knowledge.maxims {
            let tests = &maxim.tests[consultation.me.index()];
            let passing = tests.iter().fold(candidates.clone(), |passing, test| consultation.narrow(passing, test));
            let kept = match maxim.force {
                Force::Avoid => {
                    candidates.iter().copied().filter(|index| passing.binary_search(index).is_err()).collect()
                }
                Force::Play | Force::Prefer => passing,
            };
            if !kept.is_empty() && (kept.len() < candidates.len() || maxim.force == Force::Play) {
                (candidates, reason) = (kept, Some(maxim.name.clone()));
                if maxim.force == Force::Play || candidates.len() == 1 {
                    break;
                }
            }
        }
        let reason = reason.or(Some("no rule applies".to_owned()));
        Found { nodes: consultation.nodes, reason, ..Found::new(steps[candidates[rng.below(candidates.len())]]) }
    }
}

struct Consultation<'a> {
    position: &'a mut Position,
    me: Player,
    steps: &'a [Step],
    /// For each step, once it has been needed.
    allows_win: Option<Vec<bool>>,
    nodes: u64,
    looks_left: u64,
}

impl Consultation<'_> {
    /// Those of the steps, given by index, that pass.
    fn narrow(&mut self, mut indexes: Vec<usize>, test: &Test) -> Vec<usize> {
        let mut scores = vec![0; self.steps.len()];
        for &index in &indexes {
            scores[index] = self.score(index, test);
        }
        let best = indexes.iter().map(|&index| scores[index]).max().filter(|_| matches!(test, Test::Most(_)));
        indexes.retain(|&index| scores[index] == best.unwrap_or(1));
        indexes
    }

    /// The number to make highest, or 1 for a pass and 0 for a failure.
    fn score(&mut self, index: usize, test: &Test) -> i64 {
        let step = self.steps[index];
        match test {
            Test::By(names) => names.contains(&self.position.game().rule(self.me, step).name).into(),
            Test::When(cond) => self.position.scene(Some(step)).holds(cond).into(),
            Test::Leaving(cond) => self.after(step, |this| this.position.scene(Some(step)).holds(cond)).into(),
            Test::Most(number) => self.after(step, |this| this.position.scene(Some(step)).number(number)),
            Test::Foresee(consequence, is_wanted) => (self.foresees(index, *consequence) == *is_wanted).into(),
        }
    }

    fn after<T>(&mut self, step: Step, look: impl FnOnce(&mut Self) -> T) -> T {
        self.nodes += 1;
        self.position.play_unchecked(step);
        let seen = look(self);
        self.position.undo();
        seen
    }

    fn foresees(&mut self, index: usize, consequence: Consequence) -> bool {
        let (step, me) = (self.steps[index], self.me);
        self.looks_left = MAX_LOOKS;
        match consequence {
            Consequence::Wins => self.some_finish(step, &|this| this.position.winner() == Some(me)),
            Consequence::Loses => !self.some_finish(step, &|this| this.position.winner() != Some(me.opponent())),
            Consequence::Draws => {
                self.some_finish(step, &|this| this.position.outcome().is_some_and(|end| end.winner.is_none()))
            }
            Consequence::AllowsWin => self.allowing_wins()[index],
            Consequence::StopsWin => {
                let allowing = self.allowing_wins();
                !allowing[index] && 2 * allowing.iter().filter(|&&allows| allows).count() >= allowing.len()
            }
        }
    }

    fn allowing_wins(&mut self) -> &[bool] {
        let allowing = self.allows_win.take().unwrap_or_else(|| {
            let steps = self.steps;
            let allows = |&step| {
                self.looks_left = MAX_LOOKS;
                !self.some_finish(step, &|this| !this.opponent_can_win())
            };
            steps.iter().map(allows).collect()
        });
        self.allows_win.insert(allowing)
    }

    fn opponent_can_win(&mut self) -> bool {
        let opponent = self.me.opponent();
        self.position.turn() == opponent && self.some_move(&|this| this.position.winner() == Some(opponent))
    }

    /// Whether some way to finish the move that begins with this step passes the test.
    fn some_finish(&mut self, step: Step, test: &dyn Fn(&mut Self) -> bool) -> bool {
        self.looks_left = self.looks_left.saturating_sub(1);
        self.looks_left > 0
            && self.after(step, |this| if this.position.is_mid_move() { this.some_move(test) } else { test(this) })
    }

    fn some_move(&mut self, test: &dyn Fn(&mut Self) -> bool) -> bool {
        let mut steps = Vec::new();
        self.position.steps(&mut steps);
        steps.into_iter().any(|step| self.some_finish(step, test))
    }
}
