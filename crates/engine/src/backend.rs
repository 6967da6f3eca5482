//! What the reference walker and compiled code both do.

use crate::history::{History, remember};
use crate::layout::{self, Layout, TURN};
use crate::{Rng, Step};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Ending, Rules, Verdict};

/// Memory that the rules may use while they run, kept by each position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Workspace {
    pub history: History,
    pub scratch: Vec<u64>,
    /// A state and a list for each step of a longest run, kept to save allocating.
    pub spare_runs: Vec<(Vec<u64>, Vec<Step>)>,
}

/// What to suppose while trying the endings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Supposing {
    /// The player to move has no legal step.
    pub stuck: bool,
    pub waiver: Waiver,
}

impl Supposing {
    /// As after a move of a playout.
    pub const NOTHING: Supposing = Supposing { stuck: false, waiver: Waiver::Nothing };
}

/// Which endings are passed over. Each covers those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Waiver {
    Nothing,
    /// Those that only declare a draw.
    Draws,
    /// Those about repetition too, which a player has to claim.
    Claims,
}

impl Waiver {
    /// The least that passes over an ending.
    pub fn of(ending: &Ending) -> Option<Waiver> {
        match ending.verdict {
            Verdict::Draw => Some(Waiver::Draws),
            _ => Term::Cond(&ending.when).reads_history().then_some(Waiver::Claims),
        }
    }

    pub fn covers(self, ending: &Ending) -> bool {
        self != Waiver::Nothing && Waiver::of(ending).is_some_and(|least| least <= self)
    }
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

/// One of some steps: by its weight if they are rolls, and otherwise any as likely as another.
pub(crate) fn draw(rules: &Rules, state: &[u64], steps: &mut [Step], rng: &mut Rng) -> Option<Step> {
    let moves = &rules.turn(layout::player(state[TURN])).moves;
    let weight = |step: &Step| Some(moves.get(step.rule())?.details.throw.as_ref()?.weight as usize);
    if weight(steps.first()?).is_none() {
        return Some(steps[rng.below(steps.len())]);
    }
    steps.sort_unstable();
    let mut left = rng.below(steps.iter().filter_map(weight).sum());
    steps
        .iter()
        .copied()
        .find(|step| left.checked_sub(weight(step).unwrap_or(0)).inspect(|&rest| left = rest).is_none())
}

/// [`Backend::playout`], by asking `choose` for each step. It is given an empty list to work in.
pub(crate) fn play_step_by_step(
    backend: &dyn Backend,
    layout: &Layout,
    state: &mut [u64],
    workspace: &mut Workspace,
    mut plies: u32,
    mut choose: impl FnMut(&mut [u64], &mut Workspace, &mut Vec<Step>) -> Option<Step>,
) -> Stop {
    let mut steps = Vec::new();
    while plies > 0 {
        steps.clear();
        match choose(state, workspace, &mut steps) {
            None if layout.stage(state) == 0 => return Stop::Stuck,
            None => backend.finish(state),
            Some(step) => backend.play(state, step),
        }
        if layout.stage(state) == 0 {
            remember(backend, layout, state, workspace);
            if let Some(ending) = backend.judge(state, workspace, Supposing::NOTHING) {
                return Stop::Ending(ending);
            }
            plies -= 1;
        }
    }
    Stop::CutShort
}
