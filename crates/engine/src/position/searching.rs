//! What a selective search asks of a position, beyond the rules.

use super::{Position, STOPPED};
use crate::Outcome;
use crate::backend::Supposing;
use crate::history::{hash, remember};
use crate::layout::{self, MOVER, PLY, TURN};
use crate::rng::scramble;

/// Where the rules keep no history, a repetition is looked for among this many steps.
const RECENT_STEPS: usize = 12;

impl Position {
    /// The outcome, unless the game is over only because the player to move has no step. It is quicker than listing them.
    #[inline]
    pub fn outcome_unless_stuck(&mut self) -> Option<Outcome> {
        let (game, state) = (&*self.game.0, &mut self.states[self.top..][..self.playout_state.len()]);
        let supposing = Supposing { stuck: false, waiver: self.waiver };
        let ending = (game.layout.stage(state) == 0).then(|| game.backend.judge(state, &mut self.workspace, supposing));
        if ending.flatten().is_some() || self.plies_left() == 0 { self.outcome().or(Some(STOPPED)) } else { None }
    }

    /// Gives the other player the turn, between moves. [`Position::undo`] takes it back.
    pub fn play_null_move(&mut self) {
        self.push_state();
        let (game, state) = (&*self.game.0, &mut self.states[self.top..][..self.playout_state.len()]);
        (state[MOVER], state[TURN]) = (state[TURN], game.rules.next(layout::player(state[TURN])).index() as u64);
        game.layout.fleeting.iter().for_each(|&word| state[word] = 0);
        remember(&*game.backend, &game.layout, state, &mut self.workspace);
    }

    /// Whether this position stood before with the same player to move: at any time if the rules keep a history, and
    /// otherwise lately.
    #[inline]
    pub fn is_repeated(&self) -> bool {
        if self.workspace.history.is_kept() {
            return !self.is_mid_ply() && self.workspace.history.is_newest_repeated();
        }
        let state = self.state();
        let is_same = |earlier: &[u64]| {
            earlier[TURN] == state[TURN] && earlier[PLY + 1..].iter().zip(&state[PLY + 1..]).all(|(a, b)| a == b)
        };
        self.states[..self.top].rchunks_exact(state.len()).take(RECENT_STEPS).skip(1).any(is_same)
    }

    /// [`Position::key`] without the counters that can only bring a draw, and without a last step that nothing asks
    /// about, so that more transpositions are seen.
    #[inline]
    pub fn loose_key(&self) -> u64 {
        let (game, state) = (&*self.game.0, self.state());
        let ply = if game.reads_ply { state[PLY] } else { 0 };
        scramble(ply << 1 | state[TURN]).wrapping_add(hash(&game.layout, game.loose_words.iter().copied(), state))
    }
}
