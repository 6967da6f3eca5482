//! Monte Carlo tree search that backs up proven wins, losses and draws.
//!
//! It is UCT, with leaves valued by playouts or by an [`Evaluator`], unless it has a [`Guide`]. At a roll it
//! draws an outcome.

mod amaf;
mod guide;
mod player;
mod tree;

pub use guide::{Guide, Rating};

use crate::{Evaluator, Trail, Value, Work};
use amaf::Amaf;
use boardwright_engine::{NoChoice, Position, Rng, Roll, Step};
use boardwright_rules::Player;
use std::time::Duration;
use tree::{NodeId, ROOT, Tree};

/// The lead in pieces that scores three quarters when a playout is cut short.
const CLEAR_LEAD: f32 = 1.5;

/// How a search spends its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MctsSettings {
    /// Simulations for each step. The search stops sooner if it proves the result.
    pub simulations: u32,
    /// Stops each playout after this many plies and judges it by the pieces won and lost.
    pub cutoff: Option<u32>,
    /// Also judges each drop at the root by the playouts that ended with the mover's piece on its square.
    pub amaf: bool,
}

impl MctsSettings {
    /// Whole playouts, and no statistics but the tree's.
    pub const fn plain(simulations: u32) -> MctsSettings {
        MctsSettings { simulations, cutoff: None, amaf: false }
    }
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub step: Step,
    /// The expected result for the side to move, from −1 to 1.
    pub value: f32,
    /// The position's exact value, if the search proved it.
    pub proven: Option<Value>,
    pub simulations: u32,
}

/// A search, with memory that it reuses from one position to the next.
pub struct Mcts {
    settings: MctsSettings,
    time: Option<Duration>,
    tree: Tree,
    /// The nodes that the current simulation went through, each with the player who stepped into it.
    path: Vec<(NodeId, Player)>,
    steps: Vec<Step>,
    rolls: Vec<Roll>,
    /// The first player's lead in pieces at the root. Judging by the change keeps a player who is ahead trying.
    root_lead: f32,
    amaf: Option<Amaf>,
    /// Values the leaves in place of playouts.
    evaluator: Option<Box<dyn Evaluator>>,
    guide: Option<Box<dyn Guide>>,
    /// The tree has a game that was stopped with no result, and counts it as a draw. No draw is then proven.
    has_stopped_game: bool,
}

impl Mcts {
    pub fn new(settings: MctsSettings) -> Mcts {
        let (tree, path, steps) = Default::default();
        Mcts {
            settings,
            time: None,
            tree,
            path,
            steps,
            rolls: Vec::new(),
            root_lead: 0.0,
            amaf: None,
            evaluator: None,
            guide: None,
            has_stopped_game: false,
        }
    }

    /// It also stops after this time for a whole move.
    pub fn with_time(self, time: Option<Duration>) -> Mcts {
        Mcts { time, ..self }
    }

    /// It asks the evaluator about its leaves, and makes no playouts.
    pub fn with_evaluator(self, evaluator: Box<dyn Evaluator>) -> Mcts {
        Mcts { evaluator: Some(evaluator), ..self }
    }

    /// It takes each step's first value and its prior from the guide, and makes no playouts.
    pub fn with_guide(self, guide: Box<dyn Guide>) -> Mcts {
        Mcts { guide: Some(guide), ..self }
    }

    /// The best step found, or `None` if the player has no choice. The position is left as it was found.
    pub fn best(&mut self, position: &mut Position, rng: &mut Rng, work: &mut Work) -> Option<Choice> {
        let mut steps = Vec::new();
        work.listings += 1;
        position.steps(&mut steps).is_none().then(|| self.search_until(position, &steps, rng, work, |_| false))
    }

    /// Where the last search spent its simulations. There must have been one.
    pub fn trail(&self) -> Trail {
        self.tree.trail()
    }

    /// Stops early once `must_stop` says so of the simulations made.
    pub fn search_until(
        &mut self,
        position: &mut Position,
        steps: &[Step],
        rng: &mut Rng,
        work: &mut Work,
        must_stop: impl FnMut(u32) -> bool,
    ) -> Choice {
        self.begin(position, steps, rng, work);
        self.go_on(position, rng, work, must_stop);
        self.choice(position.turn(), rng)
    }

    fn begin(&mut self, position: &mut Position, steps: &[Step], rng: &mut Rng, work: &mut Work) {
        self.tree.reset(steps);
        self.has_stopped_game = false;
        work.candidates += steps.len() as u64;
        if self.settings.cutoff.is_some() {
            position.playout(rng, 0);
            self.root_lead = lead(position);
        }
        self.amaf = self.settings.amaf.then(|| Amaf::new(position, steps));
        if self.guide.is_some() {
            steps.clone_into(&mut self.steps);
            self.rate(ROOT, position, work);
        }
    }

    fn go_on(
        &mut self,
        position: &mut Position,
        rng: &mut Rng,
        work: &mut Work,
        mut must_stop: impl FnMut(u32) -> bool,
    ) {
        while !self.is_finished() && !must_stop(self.tree.simulations()) {
            self.simulate(position, rng, work);
        }
    }

    fn is_finished(&self) -> bool {
        self.tree.simulations() >= self.settings.simulations || self.tree.is_exhausted()
    }

    fn choice(&self, mover: Player, rng: &mut Rng) -> Choice {
        let (step, score) = self.tree.best_step(mover, self.amaf.as_ref(), rng);
        let proven = self.tree.proof(ROOT).filter(|&value| value != Value::Draw || !self.has_stopped_game);
        Choice { step, value: 2.0 * score - 1.0, proven, simulations: self.tree.simulations() }
    }

    fn simulate(&mut self, position: &mut Position, rng: &mut Rng, work: &mut Work) {
        self.path.clear();
        let mut node = ROOT;
        let first_score = loop {
            let amaf = self.amaf.as_ref().filter(|_| node == ROOT);
            node = match position.roll(rng) {
                Some(step) => self.tree.outcome(node, step),
                None => self.tree.select(node, position.turn(), amaf, rng, work),
            };
            self.path.push((node, position.turn()));
            position.play_unchecked(self.tree.step(node));
            if let Some(score) = self.evaluate(node, position, rng, work) {
                break score;
            }
        };
        work.plays += self.path.len() as u64;
        self.path.iter().for_each(|_| position.undo());
        self.tree.back_up(&self.path, first_score);
    }

    /// The first player's score from a node where the simulation stops, or `None` to go deeper.
    fn evaluate(&mut self, node: NodeId, position: &mut Position, rng: &mut Rng, work: &mut Work) -> Option<f32> {
        if let Some(value) = self.tree.proof(node) {
            return Some(value.score_for(Player::First));
        }
        if self.tree.is_expanded(node) {
            return None;
        }
        work.listings += 1;
        // Most leaves are never visited again, so with no guide their steps are listed only on a second visit.
        if self.guide.is_some() || self.tree.is_visited(node) && self.tree.has_room() {
            if position.steps(&mut self.steps) == Some(NoChoice::Roll) {
                position.rolls(&mut self.rolls);
                self.tree.expand_roll(node, &self.rolls);
                return None;
            }
            work.candidates += 2 * self.steps.len() as u64;
            self.tree.expand(node, &self.steps);
            return self.rate(node, position, work);
        }
        let Some(outcome) = position.outcome() else { return Some(self.play_out(position, rng, work)) };
        self.has_stopped_game |= !outcome.is_result(position.game().rules());
        self.tree.prove(node, outcome.into());
        Some(Value::from(outcome).score_for(Player::First))
    }

    fn play_out(&mut self, position: &mut Position, rng: &mut Rng, work: &mut Work) -> f32 {
        if let Some(evaluator) = &mut self.evaluator {
            work.spend(evaluator.cost());
            let for_mover = (evaluator.value(position) / evaluator.clear_lead()).tanh();
            return 0.5 + 0.5 * if position.turn() == Player::First { for_mover } else { -for_mover };
        }
        let playout = position.playout(rng, self.settings.cutoff.unwrap_or(u32::MAX));
        work.playouts += 1;
        work.playout_plies += u64::from(playout.plies);
        let first_score = match playout.outcome {
            Some(outcome) => Value::from(outcome).score_for(Player::First),
            None => {
                let gain = lead(position) - self.root_lead;
                0.5 + 0.5 * gain / (gain.abs() + CLEAR_LEAD)
            }
        };
        if let Some(amaf) = &mut self.amaf {
            amaf.learn(position, first_score, work);
        }
        first_score
    }
}

/// The first player's pieces less the second's, where the last playout stopped.
fn lead(position: &Position) -> f32 {
    let [first, second] = position.playout_material();
    first as f32 - second as f32
}
