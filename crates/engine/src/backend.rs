//! What the reference walker and compiled code both do.

use crate::history::History;
use crate::{Rng, Step};

/// Memory that the rules may use while they run, kept by each position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Workspace {
    pub history: History,
    pub scratch: Vec<u64>,
}

/// What to suppose while trying the endings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Supposing {
    /// The player to move has no legal step.
    pub stuck: bool,
    /// Endings that only declare a draw apply.
    pub draws: bool,
}

/// Why a playout stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The first ending that holds if the player to move is not stuck.
    Ending(usize),
    Stuck,
    CutShort,
}

/// Every method takes the state as mutable, but only `play`, `finish` and `playout` change it.
pub(crate) trait Backend: Send + Sync {
    /// Appends the legal steps, without asking whether the game is over.
    fn steps(&self, state: &mut [u64], workspace: &mut Workspace, out: &mut Vec<Step>);

    /// The same, but it may leave out steps whose target is not the square at an index.
    fn steps_to(&self, state: &mut [u64], workspace: &mut Workspace, _index: usize, out: &mut Vec<Step>) {
        self.steps(state, workspace, out);
    }

    /// Takes a step, and finishes the move unless its rule names a next stage. The history is not touched.
    fn play(&self, state: &mut [u64], step: Step);

    /// Finishes a move whose next stage has no legal step.
    fn finish(&self, state: &mut [u64]);

    /// The index of the first of the last mover's endings that holds.
    fn judge(&self, state: &mut [u64], workspace: &mut Workspace, supposing: Supposing) -> Option<usize>;

    /// The first player's points less the second's, before any bonus.
    fn margin(&self, state: &mut [u64]) -> i64;

    /// Plays random steps, adding to the history, until an ending holds, a player is stuck or `plies` moves are
    /// made. The game must not be over, and `plies` not zero.
    fn playout(&self, state: &mut [u64], workspace: &mut Workspace, rng: &mut Rng, plies: u32) -> Stop;
}
