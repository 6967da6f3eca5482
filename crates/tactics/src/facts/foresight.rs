//! What follows from a step at once, found by playing it.

use boardwright_engine::{Position, Step};
use boardwright_rules::Player;

/// Looking ahead gives up after this many positions for one step, which only endless chains of steps reach.
const MAX_LOOKS: u64 = 1_000_000;

pub struct Foresight<'a> {
    position: &'a mut Position,
    me: Player,
    /// The steps played so far.
    pub nodes: u64,
    last_node: u64,
}

impl<'a> Foresight<'a> {
    pub fn new(position: &'a mut Position) -> Self {
        Foresight { me: position.turn(), position, nodes: 0, last_node: 0 }
    }

    pub fn wins(&mut self, step: Step) -> bool {
        self.begin(step, &|this| this.position.winner() == Some(this.me))
    }

    pub fn loses(&mut self, step: Step) -> bool {
        !self.begin(step, &|this| this.position.winner() != Some(this.me.opponent()))
    }

    pub fn draws(&mut self, step: Step) -> bool {
        self.begin(step, &|this| this.position.outcome().is_some_and(|end| end.winner.is_none()))
    }

    pub fn allows_win(&mut self, step: Step) -> bool {
        let opponent = self.me.opponent();
        !self.begin(step, &|this| {
            this.position.turn() != opponent || !this.some_move(&|this| this.position.winner() == Some(opponent))
        })
    }

    fn begin(&mut self, step: Step, test: &dyn Fn(&mut Self) -> bool) -> bool {
        self.last_node = self.nodes + MAX_LOOKS;
        self.some_finish(step, test)
    }

    /// Whether some way to finish the move that begins with this step passes the test.
    fn some_finish(&mut self, step: Step, test: &dyn Fn(&mut Self) -> bool) -> bool {
        if self.nodes >= self.last_node {
            return false;
        }
        self.nodes += 1;
        self.position.play_unchecked(step);
        let passes = if self.position.is_mid_move() { self.some_move(test) } else { test(self) };
        self.position.undo();
        passes
    }

    fn some_move(&mut self, test: &dyn Fn(&mut Self) -> bool) -> bool {
        let mut steps = Vec::new();
        self.position.steps(&mut steps);
        steps.into_iter().any(|step| self.some_finish(step, test))
    }
}

/// Given which of the legal steps allow a win, whether those that do not are stopping one.
pub fn is_under_threat(allowing: &[bool]) -> bool {
    2 * allowing.iter().filter(|&&allows| allows).count() >= allowing.len()
}
