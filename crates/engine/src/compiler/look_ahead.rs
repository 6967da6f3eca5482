//! Whether a step would leave the next player with no move, found by listing theirs up to the first that is legal.

use super::Lowering;
use super::apply::Occasion;
use super::expressions::Inputs;
use super::generate::Tier;
use super::pool::Pool;
use crate::layout::{MOVER, PLY, TURN};
use crate::program::Node;
use boardwright_rules::Player;

impl Lowering<'_> {
    /// 1 if this player moves next and has no legal step. In the inputs the move's effects are all done.
    pub(super) fn will_be_stuck(&mut self, player: Player, next: Node, inputs: &Inputs) -> Node {
        if player.index() >= self.rules.turns.len() {
            return Node::ZERO;
        }
        let (is_stuck, done) = (self.b.variable_from(Node::ZERO), self.b.label());
        let is_next = self.b.equals(next, player.index() as u64);
        self.b.jump_unless(is_next, done);
        let mut state = inputs.state.clone();
        (state[MOVER], state[PLY]) = (state[TURN], self.b.add(state[PLY], Node::ONE));
        let inputs = self.choosing(state, player, 0);
        self.is_looking_ahead = true;
        for (priority, classes) in &self.tiers(player, 0) {
            let mut pool = Pool::new(true);
            self.generate(Tier { player, stage: 0, priority: *priority, classes }, &inputs, &mut pool);
            self.for_each_step(pool, |this, step, banned| {
                if this.has_bans(player, classes) {
                    this.take_step(Occasion { player, stage: 0, classes }, &inputs, step, Some(banned));
                }
                this.b.jump(done);
            });
        }
        self.is_looking_ahead = false;
        self.b.assign(is_stuck, Node::ONE);
        self.b.place(done);
        self.b.read(is_stuck, 1)
    }
}
