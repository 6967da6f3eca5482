//! The reference walker: the rules followed one square at a time. It says what they mean, and compiled code is
//! tested against it.

mod apply;
mod cells;
mod evaluate;
mod recall;
mod refusal;

pub use evaluate::Scene;
pub use refusal::Cause;

use crate::backend::{Backend, Stop, Supposing, Workspace, draw, play_step_by_step};
use crate::history::{History, stamp};
use crate::layout::{self, Layout, MOVER, TURN};
use crate::{Rng, Step};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Ban, Cond, MAX_STEPS_IN_MOVE, MoveRule, Priority, Rules, Set, Square};
use evaluate::Focus;
use recall::Past;
use std::collections::HashMap;
use std::sync::Arc;

pub(crate) struct Walker {
    pub rules: Arc<Rules>,
    pub layout: Arc<Layout>,
}

impl Walker {
    pub fn scene<'a>(&'a self, state: &'a [u64]) -> Scene<'a> {
        Scene::new(&self.rules, &self.layout, state)
    }

    fn rules_of(&self, state: &[u64]) -> &[MoveRule] {
        &self.rules.turn(layout::player(state[TURN])).moves
    }

    /// The scene in which a step is chosen.
    fn choosing<'a>(&'a self, state: &'a [u64]) -> Scene<'a> {
        Scene { focus: Focus { origin: self.moving_piece(state), ..Focus::default() }, ..self.scene(state) }
    }

    /// The steps of one priority, before bans.
    pub fn candidates(&self, state: &[u64], priority: Priority) -> Vec<Step> {
        let (scene, rules) = (self.choosing(state), self.rules_of(state));
        let mut steps = Vec::new();
        let mut claims: HashMap<_, Vec<&MoveRule>> = HashMap::new();
        for (index, rule) in rules.iter().enumerate() {
            if rule.stage != self.layout.stage(state) || rule.priority != priority || !scene.holds(&rule.guard) {
                continue;
            }
            for (origin, target) in self.offers(&scene, rule) {
                let earlier = claims.entry((origin, target)).or_default();
                if !earlier.iter().any(|other| other.is_spelled_like(rule)) {
                    earlier.push(rule);
                    steps.push(Step::new(index, origin, target));
                }
            }
        }
        steps
    }

    fn offers(&self, scene: &Scene, rule: &MoveRule) -> Vec<(Option<Square>, Option<Square>)> {
        if let Some((piece, path)) = rule.action.journey(layout::player(scene.state[TURN])) {
            let pieces = scene.set(&Set::Holding(piece.into()));
            let origins = pieces.iter().filter(|&origin| rule.names_origin() || Some(origin) == scene.focus.origin);
            let moves_from = |origin: Square| {
                let targets = scene.walk(path, origin.into()) - origin.into();
                targets.iter().map(move |target| (Some(origin), Some(target)))
            };
            return origins.flat_map(moves_from).collect();
        }
        let targets = |squares| scene.set(squares).iter().map(|target| (None, Some(target))).collect();
        rule.action.squares().map_or(vec![(None, None)], targets)
    }

    /// The steps of the first priority that has any. A ban can look one ply ahead, but not from there again.
    fn legal(&self, state: &[u64], history: &History, looks_ahead: bool) -> Vec<Step> {
        let legal = |priority| {
            let mut steps = self.candidates(state, priority);
            steps.retain(|&step| self.broken_ban(state, history, step, looks_ahead).is_none());
            steps
        };
        Priority::ALL.into_iter().map(legal).find(|steps| !steps.is_empty()).unwrap_or_default()
    }

    fn broken_ban(&self, state: &[u64], history: &History, step: Step, looks_ahead: bool) -> Option<Broken<'_>> {
        let rule = &self.rules_of(state)[step.rule()];
        let bans = &self.rules.turn(layout::player(state[TURN])).bans;
        if bans.is_empty() && rule.ban == Cond::NEVER || rule.details.throw.is_some() {
            return None;
        }
        let mut after = state.to_vec();
        let mut focus = self.take_step(&mut after, rule, step);
        let [early, late] = rule.split_ban();
        let scene = Scene { focus, ..self.scene(&after) };
        if scene.holds(&early) {
            return Some(Broken::Proviso(scene.deciding(&early).clone()));
        }
        self.apply_all(&mut after, &self.rules.turn(layout::player(state[TURN])).after, &mut focus);
        let (next, entries) = (self.next_player(&after), history.len());
        let past = Some(Past { history, entries, stamp: stamp(&self.layout, &after, next) });
        let mut scene = Scene { focus, past, ..self.scene(&after) };
        if looks_ahead
            && Term::Cond(&late).asks_stuck()
            && scene.holds(&late) != (Scene { stuck: Some(next), ..scene }).holds(&late)
        {
            let mut finished = after.clone();
            self.hand_over(&mut finished);
            scene.stuck = self.legal(&finished, history, false).is_empty().then_some(next);
        }
        let proviso = scene.holds(&late).then(|| Broken::Proviso(scene.deciding(&late).clone()));
        proviso.or_else(|| bans.iter().find(|ban| scene.holds(&ban.when)).map(Broken::Forbid))
    }
}

enum Broken<'a> {
    /// What is true after the step, and may not be.
    Proviso(Cond),
    Forbid(&'a Ban),
}

impl Backend for Walker {
    fn steps(&self, state: &mut [u64], workspace: &mut Workspace, out: &mut Vec<Step>) {
        out.extend(self.legal(state, &workspace.history, true));
    }

    fn play(&self, state: &mut [u64], step: Step) {
        let rule = &self.rules_of(state)[step.rule()];
        let focus = self.take_step(state, rule, step);
        match (rule.next_stage, self.layout.pending) {
            (Some(stage), Some(pending)) if state[pending.steps] + 1 < MAX_STEPS_IN_MOVE.into() => {
                let grid = &self.layout.grid;
                let index = |square: Option<Square>| square.map_or(grid.nowhere(), |square| grid.index(square)) as u64;
                state[pending.stage] = stage as u64;
                state[pending.steps] += 1;
                (state[pending.origin], state[pending.target]) = (index(focus.origin), index(focus.target));
                let me = layout::player(state[TURN]);
                let keeps_origin = self.rules.turn(me).keeps_origin(me, rule);
                state[pending.piece] = index(if keeps_origin { focus.origin } else { focus.target });
            }
            _ => self.finish_move(state, focus),
        }
    }

    fn finish(&self, state: &mut [u64]) {
        self.finish_move(state, self.last_step(state));
    }

    fn judge(&self, state: &mut [u64], workspace: &mut Workspace, supposing: Supposing) -> Option<usize> {
        let history = &workspace.history;
        // The newest entry is the position being judged.
        let past =
            history.len().checked_sub(1).map(|entries| Past { history, entries, stamp: history.stamp(entries + 1) });
        let scene = Scene { past, stuck: supposing.stuck.then(|| layout::player(state[TURN])), ..self.scene(state) };
        let mut endings = self.rules.turn(layout::player(state[MOVER])).endings.iter();
        endings.position(|ending| !supposing.waiver.covers(ending) && scene.holds(&ending.when))
    }

    fn margin(&self, state: &mut [u64]) -> i64 {
        self.rules.scoring.as_ref().map_or(0, |scoring| self.scene(state).number(&scoring.margin))
    }

    fn playout(&self, state: &mut [u64], workspace: &mut Workspace, rng: &mut Rng, plies: u32) -> Stop {
        play_step_by_step(self, &self.layout, state, workspace, plies, |state, workspace, steps| {
            self.steps(state, workspace, steps);
            draw(&self.rules, state, steps, rng)
        })
    }
}
