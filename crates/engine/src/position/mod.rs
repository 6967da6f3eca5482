//! A position, with the game that led to it.

mod chance;
mod past;
mod playouts;
mod refusals;
mod searching;
mod squares;

pub use chance::{NoChoice, Roll};
pub use past::Begun;
pub use refusals::{Objection, Refusal};
pub use squares::Thing;

use crate::backend::{Supposing, Waiver, Workspace};
use crate::history::{History, hash, remember};
use crate::layout::{self, PLY, TURN};
use crate::rng::scramble;
use crate::walker::Scene;
use crate::{Error, Game, Move, Outcome, Reason, Snapshot, Step, notation};
use boardwright_rules::{Number, Player, Square};
use std::fmt;

const STOPPED: Outcome = Outcome { winner: None, reason: Reason::PlyLimit };

/// A position and the steps that led to it, which can be taken back. It displays as text that
/// [`Game::position`] reads.
#[derive(Clone)]
pub struct Position {
    game: Game,
    /// One state for each step so far, and then spare room.
    states: Vec<u64>,
    /// Where the present state begins.
    top: usize,
    workspace: Workspace,
    /// Where the last playout stopped.
    playout_state: Vec<u64>,
    spare_steps: Vec<Step>,
    /// The ply at which the game is stopped.
    last_ply: u64,
    waiver: Waiver,
}

impl Position {
    pub(crate) fn new(game: Game, mut state: Vec<u64>) -> Position {
        let mut workspace = Workspace::default();
        if game.reads_history() {
            workspace.history = History::new(&game.0.layout);
            remember(&*game.0.backend, &game.0.layout, &mut state, &mut workspace);
        }
        let last_ply = state[PLY] + u64::from(game.rules().ply_limit);
        Position {
            game,
            playout_state: state.clone(),
            states: state,
            top: 0,
            workspace,
            spare_steps: Vec::new(),
            last_ply,
            waiver: Waiver::Nothing,
        }
    }

    #[inline]
    pub(crate) fn state(&self) -> &[u64] {
        &self.states[self.top..][..self.playout_state.len()]
    }

    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    #[inline]
    pub fn turn(&self) -> Player {
        layout::player(self.states[self.top + TURN])
    }

    /// The number of whole moves made.
    #[inline]
    pub fn ply(&self) -> u32 {
        self.states[self.top + PLY] as u32
    }

    /// How many more moves may be made before the game is stopped.
    #[inline]
    pub fn plies_left(&self) -> u32 {
        self.last_ply.saturating_sub(self.ply().into()) as u32
    }

    /// Whether the player to move has begun a move of several steps. A roll is a move by itself.
    #[inline]
    pub fn is_mid_move(&self) -> bool {
        let stage = self.game.0.layout.stage(self.state());
        stage != 0 && self.game.0.opening_stages[self.turn().index()] >> stage & 1 == 0
    }

    /// Whether a ply has begun and not ended. Without dice, a ply is one move.
    #[inline]
    pub fn is_mid_ply(&self) -> bool {
        self.game.0.layout.stage(self.state()) != 0
    }

    /// The value of one of [`Rules::counters`](boardwright_rules::Rules::counters).
    pub fn counter(&self, index: usize) -> i64 {
        self.state()[self.game.0.layout.counters..][..self.game.rules().counters.len()][index] as i64
    }

    /// The first player's points less the second's, in a game that counts them.
    pub fn margin(&self) -> Option<f64> {
        // Compiled code is handed a state that it could change. Solvers ask at every leaf, so a small one is not allocated.
        let (state, mut small) = (self.state(), [0; 24]);
        let Some(copy) = small.get_mut(..state.len()) else { return self.game.0.margin(&mut state.to_vec()) };
        copy.copy_from_slice(state);
        self.game.0.margin(copy)
    }

    /// The value here of a number from a knowledge file.
    pub fn number(&self, number: &Number) -> i64 {
        self.scene(None).number(number)
    }

    /// Expressions as they stand here, with `origin` and `target` those of a step.
    pub fn scene(&self, step: Option<Step>) -> Scene<'_> {
        Scene::new(self.game.rules(), &self.game.0.layout, self.state()).about(step)
    }

    /// A hash of all that the rules can read, apart from earlier positions.
    #[inline]
    pub fn key(&self) -> u64 {
        let (game, state) = (&*self.game.0, self.state());
        let ply = if game.reads_ply { state[PLY] } else { 0 };
        let header = scramble(ply << 2 | state[layout::MOVER] << 1 | state[TURN]);
        header.wrapping_add(hash(&game.layout, PLY + 1..state.len(), state))
    }

    /// Replaces the contents of `out` with the steps that the player to move can choose, or says why there are none.
    #[inline]
    pub fn steps(&mut self, out: &mut Vec<Step>) -> Option<NoChoice> {
        if let Some(outcome) = self.steps_or_rolls(out) {
            return Some(NoChoice::Over(outcome));
        }
        self.is_roll().then(|| {
            out.clear();
            NoChoice::Roll
        })
    }

    /// Replaces the contents of `out` with those of [`Position::steps`] that end on a square, which is quicker.
    pub fn steps_to(&mut self, target: Square, out: &mut Vec<Step>) {
        out.clear();
        if self.plies_left() == 0 || !self.game.rules().board.squares.contains(target) {
            return;
        }
        let (game, state) = (&*self.game.0, &mut self.states[self.top..][..self.playout_state.len()]);
        // Supposing wrongly that the player is not stuck does no harm, since then there are no steps either way.
        let supposing = Supposing { stuck: false, waiver: self.waiver };
        if game.layout.stage(state) != 0 || game.backend.judge(state, &mut self.workspace, supposing).is_none() {
            game.backend.steps_to(state, &mut self.workspace, game.layout.grid.index(target), out);
            out.retain(|step| step.target() == Some(target));
        }
    }

    /// Like [`Position::steps`] with no limit on plies, but leaves rubbish in `out` when the game is over.
    #[inline]
    pub(crate) fn list_steps(&mut self, out: &mut Vec<Step>, waiver: Waiver) -> Option<Outcome> {
        let (game, state) = (&*self.game.0, &mut self.states[self.top..][..self.playout_state.len()]);
        out.clear();
        let mut is_stuck = |state: &mut [u64], workspace: &mut Workspace| {
            game.backend.steps(state, workspace, out);
            out.is_empty()
        };
        if game.layout.stage(state) != 0 {
            is_stuck(state, &mut self.workspace);
            return None;
        }
        let ending = game.backend.judge(state, &mut self.workspace, Supposing { stuck: false, waiver });
        game.outcome(state, &mut self.workspace, ending, waiver, is_stuck)
    }

    pub fn outcome(&mut self) -> Option<Outcome> {
        let mut steps = std::mem::take(&mut self.spare_steps);
        let outcome = self.steps_or_rolls(&mut steps);
        self.spare_steps = steps;
        outcome
    }

    /// The outcome's winner. It lists no steps unless an ending needs to know whether there are any.
    #[inline]
    pub fn winner(&mut self) -> Option<Player> {
        let (game, state) = (&*self.game.0, &mut self.states[self.top..][..self.playout_state.len()]);
        if game.asks_stuck || game.layout.stage(state) != 0 {
            return self.outcome()?.winner;
        }
        let ending = game.backend.judge(state, &mut self.workspace, Supposing { stuck: false, waiver: self.waiver });
        game.outcome(state, &mut self.workspace, ending, self.waiver, |_, _| false)?.winner
    }

    /// How many first steps the other player would have, if it were their turn.
    pub fn steps_of_waiting_player(&mut self) -> usize {
        let (game, len) = (&*self.game.0, self.playout_state.len());
        self.states.resize(self.states.len().max(self.top + 2 * len), 0);
        self.states.copy_within(self.top..self.top + len, self.top + len);
        let state = &mut self.states[self.top + len..][..len];
        state[TURN] = game.rules.next(layout::player(state[TURN])).index() as u64;
        game.layout.pending.into_iter().for_each(|pending| state[pending.stage..].fill(0));
        self.spare_steps.clear();
        game.backend.steps(state, &mut self.workspace, &mut self.spare_steps);
        self.spare_steps.len()
    }

    /// Takes a step that [`Position::steps`] gave here. Any other leaves a position that means nothing.
    #[inline]
    pub fn play_unchecked(&mut self, step: Step) {
        self.push_state();
        let (game, state) = (&*self.game.0, &mut self.states[self.top..][..self.playout_state.len()]);
        game.backend.play(state, step);
        if game.layout.stage(state) != 0 {
            self.spare_steps.clear();
            game.backend.steps(state, &mut self.workspace, &mut self.spare_steps);
            if !self.spare_steps.is_empty() {
                return;
            }
            game.backend.finish(state);
        }
        remember(&*game.backend, &game.layout, state, &mut self.workspace);
    }

    #[inline]
    fn push_state(&mut self) {
        let len = self.playout_state.len();
        if self.states.len() < self.top + 2 * len {
            self.states.resize(self.top + 2 * len, 0);
        }
        self.states.copy_within(self.top..self.top + len, self.top + len);
        self.top += len;
    }

    /// Takes back the last step, if there was one.
    #[inline]
    pub fn undo(&mut self) {
        if self.top > 0 {
            if self.workspace.history.is_kept() && !self.is_mid_ply() {
                self.workspace.history.truncate(self.workspace.history.len() - 1);
            }
            self.top -= self.playout_state.len();
        }
    }

    /// Keeps memory from growing with the game. The steps so far can no longer be taken back.
    #[inline]
    pub fn forget_steps(&mut self) {
        self.states.copy_within(self.top..self.top + self.playout_state.len(), 0);
        self.top = 0;
    }

    /// Becomes a snapshot of the same game, with no steps to take back. The rules must not read their history.
    #[inline]
    pub fn load(&mut self, snapshot: Snapshot) {
        self.states[..self.playout_state.len()].copy_from_slice(snapshot.0);
        self.top = 0;
    }

    /// Becomes a snapshot of any rules, with no earlier positions, in a game that began at the ply `first_ply`.
    #[inline]
    pub fn restart(&mut self, snapshot: Snapshot, first_ply: u32) {
        self.load(snapshot);
        self.last_ply = u64::from(first_ply) + u64::from(self.game.rules().ply_limit);
        if self.workspace.history.is_kept() {
            self.workspace.history.truncate(0);
            let (game, state) = (&*self.game.0, &mut self.states[..self.playout_state.len()]);
            remember(&*game.backend, &game.layout, state, &mut self.workspace);
        }
    }

    /// Takes back steps to the beginning of the last move.
    pub fn undo_move(&mut self) {
        self.undo();
        while self.top > 0 && self.is_mid_move() {
            self.undo();
        }
    }

    /// Plays a move given in standard notation, in either letter case, or says why it cannot be played.
    pub fn play_named(&mut self, name: &str) -> Result<Move, Error> {
        let played = notation::play_named(self, name).map_err(Error::Move)?;
        self.check_overflow().inspect_err(|_| self.undo_move())?;
        Ok(played)
    }

    /// Lets the game go on past a draw, or a loss by repetition, as it does when nobody claims one.
    pub fn play_past_draws(&mut self) {
        self.waiver = Waiver::Claims;
    }

    /// The board drawn in text.
    pub fn diagram(&self) -> String {
        self.painted_diagram(|_, letter| letter.to_string())
    }

    /// The same drawing, with each square's letter replaced by what `paint` makes of it.
    pub fn painted_diagram(&self, paint: impl Fn(Square, char) -> String) -> String {
        notation::diagram(self, paint)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&notation::write_position(self))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
