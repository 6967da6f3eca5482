//! One thread's depth-first search of one question: can the attacker force a win?

use super::table::{Proof, Table};
use crate::network::Evaluator;
use boardwright_engine::symmetry::SymmetricKeys;
use boardwright_engine::{NoChoice, Outcome, Position, Reason, Step};
use boardwright_players::{Busy, Lookout};
use boardwright_rules::Player;

/// The search gives up on a line of this many steps, so that it fits a thread's stack.
const MAX_HEIGHT: usize = 600;
/// So many of the likeliest steps are put in order by their values, to which their logits add a little.
const EVALUATED_STEPS: usize = 6;
const POLICY_WEIGHT: f32 = 0.02;

pub enum Halt {
    /// The work allowed has been done, or the context is over.
    Spent,
    /// Play went round, or reached a limit. What a position is worth may then depend on the way to it.
    Endless,
}

pub struct Search<'a> {
    pub position: Position,
    pub attacker: Player,
    pub evaluator: Evaluator,
    pub table: &'a Table,
    pub keys: &'a SymmetricKeys,
    pub busy: &'a Busy,
    pub lookout: Lookout<'a>,
    pub max_nodes: u64,
    /// The steps played.
    pub nodes: u64,
    pub spare: Vec<Lists>,
}

#[derive(Default)]
pub struct Lists {
    steps: Vec<Step>,
    logits: Vec<f32>,
    open: Vec<Child>,
}

#[derive(Clone, Copy)]
struct Child {
    step: Step,
    key: u64,
    promise: f32,
    is_put_off: bool,
}

impl Search<'_> {
    /// The answer, with the step that settled it for the mover if one did. `is_hopeless` is a guess that none will.
    pub fn prove(
        &mut self,
        height: usize,
        last: Option<Step>,
        is_hopeless: bool,
    ) -> Result<(Proof, Option<Step>), Halt> {
        if self.nodes > self.max_nodes || self.lookout.is_over() {
            return Err(Halt::Spent);
        }
        let mut lists = self.spare.pop().unwrap_or_default();
        let found = match self.position.steps(&mut lists.steps).map(NoChoice::without_chance) {
            Some(outcome) => self.ended(outcome).map(|proof| (proof, None)),
            None if height == MAX_HEIGHT || height > 0 && self.position.is_repeated() => Err(Halt::Endless),
            None => self.branch(&mut lists, height, last, is_hopeless),
        };
        self.spare.push(lists);
        found
    }

    fn ended(&self, outcome: Outcome) -> Result<Proof, Halt> {
        match outcome.reason {
            Reason::Ending(_) | Reason::NoMoves => Ok(Proof { wins: outcome.winner == Some(self.attacker), length: 0 }),
            Reason::PlyLimit | Reason::Overflow(_) => Err(Halt::Endless),
        }
    }

    fn branch(
        &mut self,
        lists: &mut Lists,
        height: usize,
        last: Option<Step>,
        is_hopeless: bool,
    ) -> Result<(Proof, Option<Step>), Halt> {
        let (mover, mut longest) = (self.position.turn(), 0);
        let is_attacking = mover == self.attacker;
        let mut settles = |Proof { wins, length }: Proof, step: Step| {
            longest = longest.max(length + 1);
            (wins == is_attacking).then_some((Proof { wins, length: length + 1 }, Some(step)))
        };
        // What is known already comes before any search.
        lists.open.clear();
        for &step in &lists.steps {
            self.nodes += 1;
            self.position.play_unchecked(step);
            let outcome = self.position.outcome_unless_stuck();
            self.position.undo();
            match outcome.map(|outcome| self.ended(outcome)).transpose()?.map(|proof| settles(proof, step)) {
                Some(Some(found)) => return Ok(found),
                Some(None) => {}
                None => lists.open.push(Child { step, key: 0, promise: 0.0, is_put_off: false }),
            }
        }
        for child in &mut lists.open {
            self.position.play_unchecked(child.step);
            child.key = self.keys.key(&self.position) ^ [0, u64::MAX][self.attacker.index()];
            self.position.undo();
        }
        lists.open.iter().for_each(|child| self.table.fetch(child.key));
        let mut found = None;
        lists.open.retain(|child| {
            let known = self.table.get(child.key);
            found = found.or(known.and_then(|proof| settles(proof, child.step)));
            known.is_none()
        });
        if let Some(found) = found {
            return Ok(found);
        }
        self.order(lists, last, is_hopeless);
        let mut index = 0;
        while let Some(&child) = lists.open.get(index) {
            index += 1;
            // Another thread's step is put off, unless it is the first, which all must see through.
            if index > 1 && !child.is_put_off && self.busy.has(child.key) {
                lists.open.push(Child { is_put_off: true, ..child });
                continue;
            }
            let proof = self
                .table
                .get(child.key)
                .map_or_else(|| self.try_step(child, height, index == 1 && !is_hopeless), Ok)?;
            if let Some(found) = settles(proof, child.step) {
                return Ok(found);
            }
        }
        Ok((Proof { wins: !is_attacking, length: longest }, None))
    }

    fn try_step(&mut self, child: Child, height: usize, is_expected: bool) -> Result<Proof, Halt> {
        let (mover, nodes) = (self.position.turn(), self.nodes);
        self.position.play_unchecked(child.step);
        self.busy.enter(child.key);
        let found = self.prove(height + 1, Some(child.step), is_expected != (self.position.turn() == mover));
        self.busy.leave(child.key);
        self.position.undo();
        let (proof, _) = found?;
        self.table.put(child.key, proof, self.nodes - nodes);
        Ok(proof)
    }

    /// Where one step should do, it is worth evaluating each. Where all must be tried, the policy is enough.
    fn order(&mut self, Lists { steps, logits, open }: &mut Lists, last: Option<Step>, is_hopeless: bool) {
        if open.len() < 2 {
            return;
        }
        let mover = self.position.turn();
        self.evaluator.value(&self.position, last);
        steps.clear();
        steps.extend(open.iter().map(|child| child.step));
        self.evaluator.policy(steps, logits);
        open.iter_mut().zip(&*logits).for_each(|(child, &logit)| child.promise = logit);
        open.sort_unstable_by(|a, b| b.promise.total_cmp(&a.promise));
        if !is_hopeless {
            let likeliest = open.len().min(EVALUATED_STEPS);
            for child in &mut open[..likeliest] {
                self.position.play_unchecked(child.step);
                let value = self.evaluator.value(&self.position, Some(child.step));
                child.promise =
                    if self.position.turn() == mover { value } else { -value } + POLICY_WEIGHT * child.promise;
                self.position.undo();
            }
            open[..likeliest].sort_unstable_by(|a, b| b.promise.total_cmp(&a.promise));
        }
    }
}
