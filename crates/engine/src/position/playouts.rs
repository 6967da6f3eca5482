//! Random playouts from a position, and where they stopped.

use super::{Position, STOPPED};
use crate::backend::{Stop, Supposing, Waiver, Workspace};
use crate::layout::PLY;
use crate::{Playout, Rng, Tally};
use boardwright_rules::{Piece, Square};

impl Position {
    /// Plays uniformly random steps, for at most `max_plies` moves, on a copy of this position. The game must not
    /// be over.
    #[inline]
    pub fn playout(&mut self, rng: &mut Rng, max_plies: u32) -> Playout {
        let start = u64::from(self.ply());
        let plies = self.plies_left().min(max_plies);
        let (game, end, len) = (&*self.game.0, &mut self.playout_state[..], self.workspace.history.len());
        end.copy_from_slice(&self.states[self.top..][..end.len()]);
        if plies == 0 {
            return Playout { outcome: self.outcome(), plies };
        }
        let stop = match &game.filling {
            Some(filling) => {
                let judge = |end: &mut [u64]| game.backend.judge(end, &mut self.workspace, Supposing::NOTHING);
                filling.playout(end, rng, plies, judge)
            }
            None => game.backend.playout(end, &mut self.workspace, rng, plies),
        };
        let steps = &mut self.spare_steps;
        let is_stuck = |end: &mut [u64], workspace: &mut Workspace| {
            steps.clear();
            if stop != Stop::Stuck {
                game.backend.steps(end, workspace, steps);
            }
            steps.is_empty()
        };
        let ending = if let Stop::Ending(ending) = stop { Some(ending) } else { None };
        let outcome = game.outcome(end, &mut self.workspace, ending, Waiver::Nothing, is_stuck);
        self.workspace.history.truncate(len);
        Playout {
            outcome: outcome.or((end[PLY] >= self.last_ply).then_some(STOPPED)),
            plies: (end[PLY] - start) as u32,
        }
    }

    /// Plays whole random games from here.
    pub fn playouts(&mut self, rng: &mut Rng, games: u64) -> Tally {
        let max_plies = if self.outcome().is_some() { 0 } else { u32::MAX };
        let mut tally = Tally::default();
        for _ in 0..games {
            let playout = self.playout(rng, max_plies);
            tally.record(playout.outcome.unwrap_or(STOPPED), playout.plies);
        }
        tally
    }

    /// Where the last playout stopped, without the moves that led there.
    pub fn playout_end(&self) -> Position {
        Position::new(self.game.clone(), self.playout_state.clone())
    }

    /// What stood on a square of the board where the last playout stopped.
    #[inline]
    pub fn playout_occupant(&self, square: Square) -> Option<Piece> {
        self.occupant_in(&self.playout_state, square)
    }

    /// How many pieces each player had on the board where the last playout stopped.
    #[inline]
    pub fn playout_material(&self) -> [u32; 2] {
        self.game.0.layout.material(&self.playout_state)
    }
}
