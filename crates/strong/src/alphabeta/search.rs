//! One node of the search, and the captures that follow the last.

use super::ordering::{Captures, History, WINNING};
use super::table::{EXACT, Entry, LOWER, Table, UPPER, tag};
use super::{Techniques, UNIT};
use crate::network::Evaluator;
use crate::results::Ended;
use boardwright_engine::{NoChoice, Outcome, Position, Step};
use boardwright_players::Lookout;
use boardwright_rules::Player;

pub const MAX_HEIGHT: usize = 160;
/// A win scores this, less the steps that it takes.
pub const WON: i32 = 32_000;
/// No evaluation or result on points is further from zero.
pub const MAX_UNPROVEN: i32 = 30_000;
/// The ranks of the table's step, of the captures that do not lose, and of the killers. Others are below them all.
const FIRST: i32 = 1 << 30;
const GOOD_CAPTURE: i32 = 1 << 24;
const KILLER: i32 = 1 << 20;
/// What one logit of the policy adds to a quiet step's rank.
const RANKS_A_LOGIT: f32 = 4_096.0;
/// For each step of depth, how far above beta an evaluation must be to stand, and how far below alpha to leave quiet steps out.
const SAFE_MARGIN: i32 = 50;
const FUTILE_MARGIN: i32 = 60;
/// A capture that seems to lose more than this, in hundredths of the weakest piece, is no better than a quiet step.
const EVEN_TRADE: i32 = -50;
/// Past the depth, no more than so many captures of a position are tried.
const MAX_CAPTURES: usize = 3;
/// Checks are answered to this many steps past the depth.
const CHECK_DEPTH: i32 = 8;
/// Captures beyond this many past the depth must answer the last, on its square.
const FREE_CAPTURES: i32 = 2;

/// What a thread keeps from one search to the next.
#[derive(Clone)]
pub struct Memory {
    pub evaluator: Evaluator,
    pub history: History,
    frames: Vec<Frame>,
    logits: Vec<f32>,
    /// How many cutoffs by a null move were checked by a real search, and how many of those were wrong.
    null_trials: (u32, u32),
}

#[derive(Clone, Default)]
struct Frame {
    steps: Vec<Step>,
    ranks: Vec<i32>,
    killers: [u16; 2],
    evaluation: i32,
}

impl Memory {
    pub fn new(evaluator: Evaluator) -> Memory {
        let frames = vec![Frame::default(); MAX_HEIGHT + 1];
        Memory { evaluator, history: History::new(), frames, logits: Vec::new(), null_trials: (0, 0) }
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.frames.iter_mut().for_each(|frame| frame.killers = [0; 2]);
        self.null_trials = (0, 0);
    }
}

pub struct Search<'a> {
    pub position: &'a mut Position,
    pub memory: &'a mut Memory,
    pub table: &'a Table,
    pub captures: &'a Captures,
    pub techniques: Techniques,
    pub lookout: Lookout<'a>,
    pub max_nodes: u64,
    pub nodes: u64,
    /// Once it is, scores mean nothing.
    pub is_over: bool,
}

/// Where a node is, and how it was reached.
#[derive(Clone, Copy)]
pub struct Place {
    pub height: usize,
    /// None after a null move.
    pub last: Option<Step>,
    /// It is expected to fail high.
    pub is_cut: bool,
}

/// Scores of wins count from the root in a search, and from the position in the table.
fn shifted(score: i32, by: i32) -> i32 {
    if score.abs() > MAX_UNPROVEN { score + score.signum() * by } else { score }
}

pub fn of_value(value: f32) -> i32 {
    ((value * UNIT) as i32).clamp(-MAX_UNPROVEN, MAX_UNPROVEN)
}

/// Brings the step of the highest rank from `index` on to that place.
#[inline(always)]
fn pick(frame: &mut Frame, index: usize) -> (Step, i32) {
    let rest = &frame.ranks[index..];
    let most = rest.iter().copied().max().unwrap_or(0);
    let place = index + rest.iter().position(|&rank| rank == most).unwrap_or(0);
    frame.ranks.swap(index, place);
    frame.steps.swap(index, place);
    (frame.steps[index], most)
}

/// About 16 times the base-2 logarithm.
#[inline(always)]
fn log(number: usize) -> i32 {
    ((number as f32).to_bits() >> 19) as i32 - (127 << 4)
}

impl Search<'_> {
    /// The score, for `mover`, of the position that their step has led to.
    #[inline(always)]
    pub fn reply(&mut self, mover: Player, [alpha, beta]: [i32; 2], depth: i32, place: Place) -> i32 {
        if self.position.turn() == mover {
            self.node(alpha, beta, depth, Place { is_cut: !place.is_cut, ..place })
        } else {
            -self.node(-beta, -alpha, depth, place)
        }
    }

    fn ended(&self, outcome: Outcome, height: usize) -> i32 {
        match self.memory.evaluator.network.features.ended(self.position, outcome) {
            Ended::Won => WON - height as i32,
            Ended::Lost => height as i32 - WON,
            Ended::Worth(value) => of_value(value),
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, last: Option<Step>) -> i32 {
        of_value(self.memory.evaluator.value(self.position, last))
    }

    fn node(&mut self, mut alpha: i32, beta: i32, mut depth: i32, place: Place) -> i32 {
        let Place { height, last, is_cut } = place;
        self.nodes += 1;
        self.is_over |= self.nodes >= self.max_nodes || self.lookout.is_over();
        if self.is_over {
            return 0;
        }
        if let Some(outcome) = self.position.outcome_unless_stuck() {
            return self.ended(outcome, height);
        }
        if self.techniques.repetition && depth >= 0 && last.is_some() && self.position.is_repeated() {
            return 0;
        }
        if depth <= 0 || height >= MAX_HEIGHT {
            return self.quiesce(alpha, beta, depth, place);
        }
        if alpha >= WON - height as i32 {
            return alpha;
        }
        let (key, is_pv, mover) = (self.position.loose_key(), beta - alpha > 1, self.position.turn());
        let known = self.table.get(key).map(|entry| Entry { score: shifted(entry.score, -(height as i32)), ..entry });
        let beyond = |score: i32, limit: i32| if score >= limit { LOWER } else { UPPER };
        if let Some(entry) = known.filter(|it| !is_pv && it.depth >= depth && it.bound & beyond(it.score, beta) != 0) {
            return entry.score;
        }
        let evaluation = self.evaluate(last);
        let is_in_check = self.memory.evaluator.facts.is_in_check;
        let is_improving = height >= 2 && evaluation > self.memory.frames[height - 2].evaluation;
        self.memory.frames[height].evaluation = evaluation;
        self.memory.frames[height + 1].killers = [0; 2];
        let guess = known.filter(|it| it.bound & beyond(it.score, evaluation) != 0).map_or(evaluation, |it| it.score);
        let may_prune = !is_pv && !is_in_check && beta.abs() < MAX_UNPROVEN && guess.abs() < MAX_UNPROVEN;
        let margin = SAFE_MARGIN * (2 * depth - i32::from(is_improving)) / 2;
        if self.techniques.futility && may_prune && depth <= 7 && guess - margin >= beta {
            return (guess + beta) / 2;
        }
        if may_prune && guess >= beta && depth >= 2 && self.trusts_null_move(last) {
            if let Some(score) = self.null_move(beta, depth, place) {
                return score;
            }
            self.evaluate(last);
        }
        if let Some(outcome) = self.position.steps(&mut self.memory.frames[height].steps).map(NoChoice::without_chance)
        {
            return self.ended(outcome, height);
        }
        let (first, count) = (known.map_or(0, |entry| entry.step), self.memory.frames[height].steps.len());
        depth -= i32::from(self.techniques.reductions && first == 0 && depth >= 4);
        let best_quiet = self.rank(first, place);
        let extension = i32::from(count == 1 || is_in_check);
        let (last_tag, original_alpha) = (last.map_or(0, tag), alpha);
        let (mut best, mut best_step) = (-WON, None);
        let patience = (3 + (depth * depth) as usize) * (2 + usize::from(is_improving)) / 3;
        for index in 0..count {
            let (step, rank) = pick(&mut self.memory.frames[height], index);
            if rank < KILLER && best > -MAX_UNPROVEN && !is_in_check {
                let is_futile = depth <= 5 && evaluation + FUTILE_MARGIN * (depth + 1) <= alpha;
                if self.techniques.late_moves && index >= patience || self.techniques.futility && is_futile {
                    break;
                }
            }
            self.position.play_unchecked(step);
            let (next, full) = (Place { height: height + 1, last: Some(step), is_cut: true }, depth - 1 + extension);
            let mut score = alpha + 1;
            if index > 0 {
                let mut reduction = 0;
                if self.techniques.reductions && depth >= 2 && rank < GOOD_CAPTURE {
                    // These are in 256ths of a step.
                    let doubt = (best_quiet - rank).clamp(0, 6 * RANKS_A_LOGIT as i32) / 64;
                    let lateness = log(depth as usize) * log(index + 1) / 6;
                    let mood =
                        i32::from(is_cut) - i32::from(is_pv) - i32::from(rank >= KILLER) - i32::from(is_in_check);
                    reduction = ((128 + lateness + doubt + 192 * mood) / 256).clamp(0, full - 1);
                }
                score = self.reply(mover, [alpha, alpha + 1], full - reduction, next);
                if score > alpha && reduction > 0 {
                    score = self.reply(mover, [alpha, alpha + 1], full, Place { is_cut: !is_cut, ..next });
                }
            }
            if index == 0 || is_pv && score > alpha {
                score = self.reply(mover, [alpha, beta], full, Place { is_cut: !is_pv && !is_cut, ..next });
            }
            self.position.undo();
            if self.is_over {
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_step) = (score, Some(step));
            }
            if score >= beta {
                if rank < 0 || rank & GOOD_CAPTURE == 0 {
                    self.reward(mover, last_tag, depth, height, index);
                }
                break;
            }
        }
        let bound = if best >= beta {
            LOWER
        } else if best > original_alpha {
            EXACT
        } else {
            UPPER
        };
        let entry = Entry { score: shifted(best, height as i32), depth, bound, step: best_step.map_or(first, tag) };
        self.table.put(key, entry);
        best
    }

    /// Where moving can be a burden, the real searches soon contradict the null moves, and no more are tried.
    fn trusts_null_move(&self, last: Option<Step>) -> bool {
        let (trials, wrong) = self.memory.null_trials;
        self.techniques.null_move && last.is_some() && !self.position.is_mid_move() && 8 * wrong <= trials + 8
    }

    /// A score of at least `beta`, if the mover has that even after passing.
    fn null_move(&mut self, beta: i32, depth: i32, place: Place) -> Option<i32> {
        let (mover, shallow) = (self.position.turn(), depth - 3 - depth / 3);
        self.position.play_null_move();
        let next = Place { height: place.height + 1, last: None, is_cut: !place.is_cut };
        let score = self.reply(mover, [beta - 1, beta], shallow.max(0), next);
        self.position.undo();
        if score >= beta && shallow >= 2 {
            let holds = self.node(beta - 1, beta, shallow, Place { last: None, ..place }) >= beta || self.is_over;
            self.memory.null_trials.0 += 1;
            self.memory.null_trials.1 += u32::from(!holds);
            return holds.then_some(beta);
        }
        (score >= beta).then_some(if score < MAX_UNPROVEN { score } else { beta })
    }

    /// Ranks the steps of the position last evaluated, and gives the highest rank of an ordinary one.
    fn rank(&mut self, first: u16, Place { height, last, .. }: Place) -> i32 {
        let Memory { evaluator, history, frames, logits, .. } = &mut *self.memory;
        let (Frame { steps, ranks, killers, .. }, facts) = (&mut frames[height], &evaluator.facts);
        evaluator.policy(if self.techniques.policy { steps } else { &[] }, logits);
        let (features, last, mut best_quiet) = (&*evaluator.network.features, last.map_or(0, tag), -KILLER);
        ranks.clear();
        ranks.extend(steps.iter().enumerate().map(|(index, &step)| {
            let gain = (self.captures.are_possible || facts.may_win || facts.is_in_check)
                .then(|| self.captures.gain(features, facts, self.position, step));
            let (step, logit) = (tag(step), logits.get(index).map_or(0.0, |logit| logit.clamp(-50.0, 50.0)));
            let ordinary = (logit * RANKS_A_LOGIT) as i32 + history.get(facts.mover, last, step);
            let rank = match gain.flatten() {
                Some((gain, net)) if net >= EVEN_TRADE => GOOD_CAPTURE + KILLER + 512 * (gain + net) + ordinary,
                _ => {
                    best_quiet = best_quiet.max(ordinary);
                    if killers.contains(&step) { 2 * KILLER + ordinary } else { ordinary }
                }
            };
            if step == first { FIRST + rank.max(0) } else { rank }
        }));
        best_quiet
    }

    /// Remembers the quiet step that caused a cutoff, and those before it that did not.
    fn reward(&mut self, mover: Player, last: u16, depth: i32, height: usize, index: usize) {
        let (Memory { history, frames, .. }, bonus) = (&mut *self.memory, (150 * depth).min(1_500));
        let Frame { steps, killers, .. } = &mut frames[height];
        history.add(mover, last, steps[index], bonus);
        steps[..index].iter().for_each(|&step| history.add(mover, last, step, -bonus));
        if killers[0] != tag(steps[index]) {
            *killers = [tag(steps[index]), killers[0]];
        }
    }

    fn quiesce(&mut self, mut alpha: i32, beta: i32, depth: i32, Place { height, last, .. }: Place) -> i32 {
        let evaluation = self.evaluate(last);
        let is_in_check =
            self.memory.evaluator.facts.is_in_check && depth > -CHECK_DEPTH && !self.position.is_mid_move();
        let is_calm = !self.captures.are_possible && !self.memory.evaluator.facts.may_win
            || evaluation >= beta && !self.captures.may_be_forced;
        if is_calm && !is_in_check || height >= MAX_HEIGHT {
            return evaluation;
        }
        let (Memory { evaluator, frames, .. }, mover) = (&mut *self.memory, self.position.turn());
        let Frame { steps, ranks, .. } = &mut frames[height];
        if let Some(outcome) = self.position.steps(steps).map(NoChoice::without_chance) {
            return self.ended(outcome, height);
        }
        let (features, facts) = (&*evaluator.network.features, &evaluator.facts);
        let gain = |step| self.captures.gain(features, facts, self.position, step);
        let is_forced = is_in_check || self.captures.may_be_forced && steps.iter().all(|&step| gain(step).is_some());
        ranks.clear();
        steps.retain(|&step| {
            let is_wanted = |&(_, net): &(i32, i32)| {
                net >= WINNING
                    || net >= EVEN_TRADE
                        && (is_forced || depth > -FREE_CAPTURES || step.target() == last.and_then(Step::target))
            };
            let rank = gain(step).filter(is_wanted).map(|(gain, net)| gain + net).or(is_forced.then_some(-KILLER));
            ranks.extend(rank);
            rank.is_some()
        });
        let mut best = if is_forced { -WON } else { evaluation };
        for index in 0..steps.len() {
            alpha = alpha.max(best);
            let (step, rank) = pick(&mut self.memory.frames[height], index);
            if alpha >= beta || best > -MAX_UNPROVEN && (rank == -KILLER && index >= 2 || index >= MAX_CAPTURES) {
                break;
            }
            self.position.play_unchecked(step);
            let next = Place { height: height + 1, last: Some(step), is_cut: false };
            best = best.max(self.reply(mover, [alpha, beta], depth.min(0) - 1, next));
            self.position.undo();
        }
        best
    }
}
