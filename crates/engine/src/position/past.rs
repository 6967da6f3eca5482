//! What a position remembers beyond its board: the earlier positions, and the move under way.

use super::Position;
use crate::rng::scramble;
use boardwright_rules::Square;

/// How far a move of several steps has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Begun {
    pub stage: usize,
    pub steps: usize,
    /// Where the last step began, and where the next one starts.
    pub origin: Option<Square>,
    pub piece: Option<Square>,
}

impl Position {
    /// How often the last position between moves had stood before, if the rules keep a history.
    pub fn repetitions(&self) -> usize {
        let history = &self.workspace.history;
        history
            .len()
            .checked_sub(1)
            .map_or(0, |earlier| history.matching(history.stamp(earlier + 1), false, earlier).count())
    }

    /// What the history knows the last position between moves by, whoever was to move.
    pub fn board_stamp(&self) -> Option<u64> {
        let history = &self.workspace.history;
        history.is_kept().then(|| history.stamp(history.len()) | 1)
    }

    /// A hash of all that decides how the game can go on: [`Position::key`], the plies left, and any history.
    pub fn history_key(&self) -> u64 {
        let (history, own) = (&self.workspace.history, scramble(self.key() ^ u64::from(self.plies_left())));
        (1..=history.len()).fold(own, |key, entry| scramble(key ^ history.stamp(entry)))
    }

    pub fn begun(&self) -> Option<Begun> {
        let (layout, state) = (&self.game.0.layout, self.state());
        let pending = layout.pending.filter(|_| self.is_mid_ply())?;
        let [origin, piece] = [pending.origin, pending.piece].map(|word| layout.grid.square(state[word] as usize));
        Some(Begun { stage: state[pending.stage] as usize, steps: state[pending.steps] as usize, origin, piece })
    }
}
