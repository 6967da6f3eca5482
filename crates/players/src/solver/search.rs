//! A depth-first proof search for one question: can the attacker force a win within so many plies?

use super::cycles::Graph;
use super::ordering::Ordering;
use super::table::Table;
use crate::Work;
use crate::lookout::Lookout;
use boardwright_engine::{Cost, NoChoice, Outcome, Position, Reason, Step};
use boardwright_rules::Player;
use boardwright_work::Context;

/// The search gives up on a line of this many steps, so that it fits a thread's stack.
const MAX_HEIGHT: usize = 2_500;
/// Steps after these are tried as they come: a node that gets so far usually has to try them all.
const ORDERED_STEPS: usize = 12;
/// Keeps the answers of [`Search::ends_unwon`] apart in the table, since it passes over no way to end the game.
const ENDING_SALT: u64 = 0x9e37_79b9_7f4a_7c15;

/// From the attacker's worst to the attacker's best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    /// Not at any depth.
    Never,
    /// Not within the depth asked.
    NotYet,
    Yes,
}

pub struct Search<'a> {
    position: &'a mut Position,
    table: &'a mut Table,
    ordering: &'a mut Ordering,
    context: &'a Context,
    lookout: Lookout<'a>,
    cost: Cost,
    /// Where results depend on how a position was reached, the table would not be exact.
    uses_table: bool,
    max_work: f64,
    work: Work,
    attacker: Player,
    /// The least answer that satisfies the attacker, and that the defender must avoid.
    goal: Answer,
    /// The ply by which the attacker must have won.
    last_ply: u32,
    has_gone_round: bool,
    /// A list of steps for each height, kept to save allocating.
    lists: Vec<Vec<Step>>,
}

impl<'a> Search<'a> {
    pub fn new(
        position: &'a mut Position,
        table: &'a mut Table,
        ordering: &'a mut Ordering,
        context: &'a Context,
    ) -> Search<'a> {
        Search {
            cost: position.game().cost(),
            uses_table: !position.game().reads_history(),
            position,
            table,
            ordering,
            context,
            lookout: Lookout::new(context, 0),
            max_work: 0.0,
            work: Work::default(),
            attacker: Player::First,
            goal: Answer::Yes,
            last_ply: 0,
            has_gone_round: false,
            lists: vec![Vec::new(); MAX_HEIGHT],
        }
    }

    /// Sets the most work that all questions together may take.
    pub fn allow(&mut self, work: f64) {
        self.max_work = work;
    }

    pub fn work(&self) -> Work {
        self.work
    }

    /// Whether it has seen a position come back, as it does where working back from the ends is the better way.
    pub fn has_gone_round(&self) -> bool {
        self.has_gone_round
    }

    pub fn spent(&self) -> f64 {
        self.work.price(&self.cost)
    }

    /// The answer, with the step that settled it in the mover's favour if one did. `None` if the work ran out.
    pub fn can_win(&mut self, attacker: Player, depth: u32) -> Option<(Answer, Option<Step>)> {
        self.ask(attacker, Answer::Yes, depth)
    }

    /// `Some` if the defender can force the game to end within `depth` plies, by the rules and not in the attacker's
    /// favour. It holds the step that does so, if the defender is to move.
    pub fn ends_unwon(&mut self, attacker: Player, depth: u32) -> Option<Option<Step>> {
        let (answer, step) = self.ask(attacker, Answer::NotYet, depth)?;
        (answer == Answer::Never).then_some(step)
    }

    /// The positions that can follow, in as much memory again as the table has.
    pub fn graph(&mut self) -> Option<Graph> {
        let go_on = |work: &Work| work.price(&self.cost) <= self.max_work && !self.context.is_over();
        self.uses_table.then(|| Graph::explore(self.position, self.table.bytes(), &mut self.work, go_on))?
    }

    fn ask(&mut self, attacker: Player, goal: Answer, depth: u32) -> Option<(Answer, Option<Step>)> {
        (self.attacker, self.goal, self.last_ply) = (attacker, goal, self.position.ply() + depth);
        self.branch(0, depth)
    }

    fn visit(&mut self, height: usize) -> Option<Answer> {
        let depth = self.last_ply - self.position.ply();
        if depth == 0 {
            self.work.listings += 1;
            return self.position.outcome().map_or(Some(Answer::NotYet), |outcome| self.answer_to(outcome));
        }
        self.has_gone_round |= self.uses_table && height == 4 && self.position.is_repeated();
        let key = self.uses_table.then(|| self.position.key() ^ if self.goal == Answer::Yes { 0 } else { ENDING_SALT });
        self.work.probes += u64::from(self.uses_table);
        if let Some(answer) = key.and_then(|key| self.table.answer(key, self.attacker, depth)) {
            return Some(answer);
        }
        let listings_before = self.work.listings;
        let (answer, _) = self.branch(height, depth)?;
        if let Some(key) = key {
            self.table.store(key, self.attacker, depth, answer, self.work.listings - listings_before);
        }
        Some(answer)
    }

    fn branch(&mut self, height: usize, depth: u32) -> Option<(Answer, Option<Step>)> {
        if height == MAX_HEIGHT || self.spent() > self.max_work || self.lookout.is_over() {
            return None;
        }
        let mut steps = std::mem::take(&mut self.lists[height]);
        self.work.listings += 1;
        let found = match self.position.steps(&mut steps).map(NoChoice::without_chance) {
            Some(outcome) => self.answer_to(outcome).map(|answer| (answer, None)),
            None => self.try_steps(&mut steps, height, depth),
        };
        self.lists[height] = steps;
        found
    }

    fn try_steps(&mut self, steps: &mut [Step], height: usize, depth: u32) -> Option<(Answer, Option<Step>)> {
        let mover = self.position.turn();
        let attacking = mover == self.attacker;
        if depth > 2
            && let Some(step) = self.immediate_win(steps)
        {
            return Some((if attacking { Answer::Yes } else { Answer::Never }, Some(step)));
        }
        let mut best = if attacking { Answer::Never } else { Answer::Yes };
        for index in 0..steps.len() {
            if self.lookout.is_over() {
                return None;
            }
            if index < ORDERED_STEPS {
                self.work.candidates += 2 * (steps.len() - index) as u64;
                self.ordering.bring_best_forward(mover, height, &mut steps[index..]);
            }
            let step = steps[index];
            self.work.plays += 1;
            self.position.play_unchecked(step);
            let answer = self.visit(height + 1);
            self.position.undo();
            let answer = answer?;
            if (answer >= self.goal) == attacking {
                // Any step holds out for a ply or two when nothing is threatened, so that says little for it.
                self.ordering.record_cutoff(mover, height, step, attacking || index > 0);
                return Some((answer, Some(step)));
            }
            best = if attacking { best.max(answer) } else { best.min(answer) };
        }
        Some((best, None))
    }

    /// Looking one step ahead first saves searching a long line where a short one would do.
    fn immediate_win(&mut self, steps: &[Step]) -> Option<Step> {
        let mover = self.position.turn();
        for &step in steps {
            if self.lookout.is_over() {
                break;
            }
            self.work.plays += 1;
            self.work.listings += 1;
            self.position.play_unchecked(step);
            let outcome = self.position.outcome();
            self.position.undo();
            if outcome.is_some_and(|outcome| outcome.winner == Some(mover)) {
                return Some(step);
            }
        }
        None
    }

    /// `None` after an overflow, which makes the search give up.
    fn answer_to(&self, outcome: Outcome) -> Option<Answer> {
        match outcome.reason {
            _ if outcome.winner == Some(self.attacker) => Some(Answer::Yes),
            // The same position could be won if it came sooner, and the table does not know the ply.
            Reason::PlyLimit => Some(Answer::NotYet),
            Reason::Overflow(_) => None,
            Reason::Ending(_) | Reason::NoMoves => Some(Answer::Never),
        }
    }
}
