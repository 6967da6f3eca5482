//! A position, with the game that led to it.

use crate::backend::{Stop, Supposing, Workspace};
use crate::history::{History, board_hash, hash};
use crate::layout::{self, PLY, TURN};
use crate::rng::scramble;
use crate::walker::Scene;
use crate::{Error, Game, Move, Outcome, Playout, Reason, Rng, Step, Tally, notation};
use boardwright_rules::{Edge, Number, Piece, Player, Side, Square};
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
}

impl Position {
    pub(crate) fn new(game: Game, state: Vec<u64>) -> Position {
        let mut workspace = Workspace::default();
        if game.reads_history() {
            workspace.history = History::new();
            workspace.history.push(board_hash(&game.0.layout, &state), layout::player(state[TURN]));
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
        }
    }

    #[inline]
    pub(crate) fn state(&self) -> &[u64] {
        &self.states[self.top..][..self.playout_state.len()]
    }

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

    /// Whether the player to move has begun a move of several steps.
    #[inline]
    pub fn is_mid_move(&self) -> bool {
        self.game.0.layout.stage(self.state()) != 0
    }

    pub fn occupant(&self, square: Square) -> Option<Piece> {
        self.occupant_in(self.state(), square)
    }

    #[inline]
    fn occupant_in(&self, state: &[u64], square: Square) -> Option<Piece> {
        self.game.rules().board.squares.contains(square).then(|| self.game.0.layout.occupant(state, square))?
    }

    /// The edges that have a marker, under their canonical names.
    pub fn walls(&self) -> Vec<Edge> {
        let board = &self.game.rules().board;
        let edges = board.squares.iter().flat_map(|square| Side::ALL.map(|side| Edge { square, side }));
        let is_walled = |edge: &Edge| self.game.0.layout.is_walled(self.state(), edge.square, edge.side);
        edges.filter(is_walled).filter(|&edge| board.canonical(edge) == edge).collect()
    }

    /// The value of one of [`Rules::counters`](boardwright_rules::Rules::counters).
    pub fn counter(&self, index: usize) -> i64 {
        self.state()[self.game.0.layout.counters..][..self.game.rules().counters.len()][index] as i64
    }

    /// The first player's points less the second's, in a game that counts them.
    pub fn margin(&self) -> Option<f64> {
        self.game.0.margin(&mut self.state().to_vec())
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

    /// Replaces the contents of `out` with the legal steps. A finished game has none, and gives its outcome.
    #[inline]
    pub fn steps(&mut self, out: &mut Vec<Step>) -> Option<Outcome> {
        let outcome = self.list_steps(out, true).or_else(|| (self.plies_left() == 0).then_some(STOPPED));
        if outcome.is_some() {
            out.clear();
        }
        outcome
    }

    /// Like [`Position::steps`] with no limit on plies, but leaves rubbish in `out` when the game is over.
    #[inline]
    pub(crate) fn list_steps(&mut self, out: &mut Vec<Step>, draws: bool) -> Option<Outcome> {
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
        let ending = game.backend.judge(state, &mut self.workspace, Supposing { stuck: false, draws });
        game.outcome(state, &mut self.workspace, ending, draws, is_stuck)
    }

    pub fn outcome(&mut self) -> Option<Outcome> {
        let mut steps = std::mem::take(&mut self.spare_steps);
        let outcome = self.steps(&mut steps);
        self.spare_steps = steps;
        outcome
    }

    /// Takes a step that [`Position::steps`] gave here. Any other leaves a position that means nothing.
    #[inline]
    pub fn play_unchecked(&mut self, step: Step) {
        let (game, len) = (&*self.game.0, self.playout_state.len());
        if self.states.len() < self.top + 2 * len {
            self.states.resize(self.top + 2 * len, 0);
        }
        self.states.copy_within(self.top..self.top + len, self.top + len);
        self.top += len;
        let state = &mut self.states[self.top..][..len];
        game.backend.play(state, step);
        if game.layout.stage(state) != 0 {
            self.spare_steps.clear();
            game.backend.steps(state, &mut self.workspace, &mut self.spare_steps);
            if !self.spare_steps.is_empty() {
                return;
            }
            game.backend.finish(state);
        }
        if self.workspace.history.is_kept() {
            self.workspace.history.push(board_hash(&game.layout, state), layout::player(state[TURN]));
        }
    }

    /// Takes back the last step, if there was one.
    #[inline]
    pub fn undo(&mut self) {
        if self.top > 0 {
            if self.workspace.history.is_kept() && !self.is_mid_move() {
                self.workspace.history.truncate(self.workspace.history.len() - 1);
            }
            self.top -= self.playout_state.len();
        }
    }

    /// Plays a move given in standard notation, in either letter case, or says why it cannot be played.
    pub fn play_named(&mut self, name: &str) -> Result<Move, Error> {
        notation::play_named(self, name).map_err(Error::Move)
    }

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
        let stop = game.backend.playout(end, &mut self.workspace, rng, plies);
        let steps = &mut self.spare_steps;
        let is_stuck = |end: &mut [u64], workspace: &mut Workspace| {
            steps.clear();
            if stop != Stop::Stuck {
                game.backend.steps(end, workspace, steps);
            }
            steps.is_empty()
        };
        let ending = if let Stop::Ending(ending) = stop { Some(ending) } else { None };
        let outcome = game.outcome(end, &mut self.workspace, ending, true, is_stuck);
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
        let layout = &self.game.0.layout;
        layout
            .colours
            .map(|plane| self.playout_state[plane..][..layout.grid.words].iter().map(|word| word.count_ones()).sum())
    }

    /// The board drawn in text.
    pub fn diagram(&self) -> String {
        notation::diagram(self)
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
