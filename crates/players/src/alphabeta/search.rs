//! The recursion: principal variation search to a depth in plies, and then captures until the position is quiet.

use super::ordering::{Ordering, capture_gain, take_best};
use super::score::{self, INFINITE};
use super::table::{Score, Table};
use crate::lookout::Lookout;
use crate::{Evaluation, Evaluator, Trail, Work};
use boardwright_engine::{NoChoice, Position, Rng, Step};
use boardwright_rules::{Player, Priority};

/// A line is evaluated as it stands after this many steps, so that the search fits a thread's stack.
const MAX_HEIGHT: usize = 400;

pub type Window = [i32; 2];

/// Scores the position after a step for `mover`, who took it, by a search that speaks for whoever moves next.
pub fn for_mover<S: Score>(
    mover: Player,
    next: Player,
    [alpha, beta]: [S; 2],
    search: impl FnOnce([S; 2]) -> Option<S>,
) -> Option<S> {
    if mover == next { search([alpha, beta]) } else { search([-beta, -alpha]).map(|score| -score) }
}

fn noise(position: &Position, (most, seed): (u32, u64)) -> i32 {
    if most == 0 { 0 } else { Rng::new(seed ^ position.key()).below(2 * most as usize + 1) as i32 - most as i32 }
}

pub struct Search<'a> {
    pub position: &'a mut Position,
    pub evaluation: &'a Evaluation,
    pub evaluator: Option<&'a mut Box<dyn Evaluator>>,
    pub table: &'a mut Table,
    pub ordering: &'a mut Ordering,
    pub lookout: Lookout<'a>,
    pub max_nodes: u64,
    /// The most plies of captures to follow past the depth.
    pub quiescence: u32,
    /// How far off an evaluation may be, and the seed that decides by how much for each position.
    pub noise: (u32, u64),
    /// Use only entries that must equal what a new search would find.
    pub is_exact: bool,
    pub nodes: u64,
    pub evaluations: u64,
    pub work: Work,
    pub lists: Lists,
    pub trail: Option<&'a mut Trail>,
}

/// Spare lists, kept to save allocating.
#[derive(Default)]
pub struct Lists {
    steps: Vec<Step>,
    ranked: Vec<Vec<(i32, Step)>>,
}

impl Search<'_> {
    /// Lists the steps into `lists.steps`, and gives the score if the game is over. `None` when told to stop.
    fn enter(&mut self, height: usize) -> Option<Option<i32>> {
        self.nodes += 1;
        self.work.listings += 1;
        if self.nodes > self.max_nodes || self.lookout.is_over() {
            return None;
        }
        let outcome = self.position.steps(&mut self.lists.steps).and_then(NoChoice::outcome);
        Some(outcome.map(|outcome| score::of_outcome(self.position, outcome, height)))
    }

    /// The expected score at a roll. Each outcome is searched with a whole window, since a bound has no average.
    pub fn average(&mut self, search: impl Fn(&mut Self, Window, u32) -> Option<i32>) -> Option<i32> {
        let (mut rolls, mut scores) = (Vec::new(), Vec::new());
        self.position.rolls(&mut rolls);
        for roll in rolls {
            scores.push((self.after(roll.step, [-INFINITE, INFINITE], &search)?, roll.chance));
        }
        Some(score::expected(&scores, self.evaluation.is_scored()))
    }

    /// Takes a step and scores it by `search`, which is told how many plies that completed.
    pub fn after(
        &mut self,
        step: Step,
        window: Window,
        search: impl FnOnce(&mut Self, Window, u32) -> Option<i32>,
    ) -> Option<i32> {
        let mover = self.position.turn();
        self.work.plays += 1;
        self.position.play_unchecked(step);
        let plies = u32::from(!self.position.is_mid_ply());
        if let Some(trail) = &mut self.trail {
            trail.enter(step);
        }
        let score = for_mover(mover, self.position.turn(), window, |window| search(self, window, plies));
        if let Some(trail) = &mut self.trail {
            trail.leave(
                1,
                score::value(score.unwrap_or(0), self.evaluation.is_scored(), self.evaluator.is_some()) as f32,
            );
        }
        self.position.undo();
        score
    }

    /// Searches a step with a null window first, unless it is the node's first.
    pub fn try_step(
        &mut self,
        step: Step,
        is_first: bool,
        [alpha, beta]: Window,
        depth: u32,
        height: usize,
    ) -> Option<i32> {
        let deeper = |search: &mut Self, window, plies| search.search(window, depth - plies, height + 1);
        if !is_first && beta - alpha > 1 && depth > 1 {
            let score = self.after(step, [alpha, alpha + 1], deeper)?;
            if score <= alpha || score >= beta {
                return Some(score);
            }
        }
        self.after(step, [alpha, beta], deeper)
    }

    fn search(&mut self, window @ [alpha, beta]: Window, depth: u32, height: usize) -> Option<i32> {
        if depth == 0 || height >= MAX_HEIGHT {
            return self.quiesce(window, self.quiescence, height);
        }
        if let Some(score) = self.enter(height)? {
            return Some(score);
        }
        if self.position.is_roll() {
            return self.average(|search, window, plies| search.search(window, depth - plies, height + 1));
        }
        let key = self.position.key();
        let known = self.table.get(key);
        self.work.probes += 1;
        let is_usable = |known_depth| {
            if self.is_exact {
                known_depth == depth && !self.position.game().reads_history()
            } else {
                known_depth >= depth
            }
        };
        // Keys do not record the ply, so a score is neither used nor kept where the limit of plies could affect it.
        let is_clear_of_limit = self.position.plies_left() > depth + self.quiescence;
        // A decided score counts the steps from another root, so it is searched again.
        let cutoff = known.filter(|entry| is_usable(entry.depth)).and_then(|entry| entry.cutoff(window));
        if let Some(score) = cutoff.filter(|&score| !score::is_decided(score) && is_clear_of_limit) {
            return Some(score);
        }
        let (hash_step, mut ranked) = (known.and_then(|entry| entry.step), self.lists.ranked.pop().unwrap_or_default());
        let priority = |step| {
            if Some(step) == hash_step {
                i32::MAX
            } else {
                self.ordering.priority(self.position, step, height, self.evaluation)
            }
        };
        ranked.clear();
        ranked.extend(self.lists.steps.iter().map(|&step| (priority(step), step)));
        self.work.candidates += 4 * ranked.len() as u64;
        let (mut best, mut best_step) = (-INFINITE, None);
        while best < beta
            && let Some(step) = take_best(&mut ranked)
        {
            self.work.candidates += ranked.len() as u64 / 2;
            let score = self.try_step(step, best_step.is_none(), [alpha.max(best), beta], depth, height)?;
            if score > best {
                (best, best_step) = (score, Some(step));
            }
        }
        self.lists.ranked.push(ranked);
        best_step
            .filter(|_| best >= beta)
            .into_iter()
            .for_each(|step| self.ordering.record_cutoff(self.position, step, height, depth));
        self.table.put(key, if is_clear_of_limit { depth } else { 0 }, window, best, best_step);
        Some(best)
    }

    /// Quiescence search: the better of standing pat and each capture. A player who must go on cannot stand pat.
    pub fn quiesce(&mut self, [alpha, beta]: Window, plies_left: u32, height: usize) -> Option<i32> {
        if let Some(score) = self.enter(height)? {
            return Some(score);
        }
        let (position, steps) = (&mut *self.position, &self.lists.steps);
        let can_go_on = plies_left > 0 && height < MAX_HEIGHT && !position.is_roll();
        let is_compulsory = |&step: &Step| position.game().rule(position.turn(), step).priority == Priority::Compulsory;
        let is_forced = position.is_mid_move() || steps.first().is_some_and(is_compulsory);
        let mut best = if is_forced && can_go_on {
            -INFINITE
        } else {
            let evaluation = match &mut self.evaluator {
                Some(evaluator) => {
                    self.evaluations += 1;
                    score::of_learned(evaluator.value(position), self.evaluation.is_scored())
                }
                None => self.evaluation.evaluate(position, steps.len(), &mut self.work),
            };
            evaluation + noise(position, self.noise)
        };
        if best >= beta || !can_go_on {
            return Some(best);
        }
        let mut ranked = self.lists.ranked.pop().unwrap_or_default();
        ranked.clear();
        ranked.extend(steps.iter().filter_map(|&step| {
            Some((capture_gain(position, step, self.evaluation).or(is_forced.then_some(0))?, step))
        }));
        self.work.candidates += 2 * steps.len() as u64;
        while best < beta
            && let Some(step) = take_best(&mut ranked)
        {
            let deeper = |search: &mut Self, window, plies| search.quiesce(window, plies_left - plies, height + 1);
            best = best.max(self.after(step, [alpha.max(best), beta], deeper)?);
        }
        self.lists.ranked.push(ranked);
        Some(best)
    }
}
