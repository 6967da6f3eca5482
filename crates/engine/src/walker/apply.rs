//! What a step does to a position.

use super::Walker;
use super::evaluate::{Focus, Scene};
use crate::Step;
use crate::layout::{self, MOVER, PLY, TURN};
use boardwright_rules::{Action, Effect, MoveRule, Piece, Player, Side, Square, Squares};

impl Walker {
    /// Applies a step and its effects, leaving the move unfinished.
    pub(super) fn take_step(&self, state: &mut [u64], rule: &MoveRule, step: Step) -> Focus {
        let (layout, me) = (&*self.layout, layout::player(state[TURN]));
        let mut focus =
            Focus { origin: step.origin().or(self.moving_piece(state)), target: step.target(), ..Focus::default() };
        if let (Some((_, path)), Some(origin), Some(target)) = (rule.action.journey(me), step.origin(), step.target()) {
            let scene = Scene { focus, ..self.scene(state) };
            focus.passed =
                if rule.reads_passed() { scene.passed(path, origin.into(), target.into()) } else { Squares::NONE };
        }
        if rule.stage == 0 {
            self.apply_all(state, &self.rules.turn(me).before, &mut focus);
        }
        for &(counter, face) in rule.details.throw.iter().flat_map(|throw| &throw.faces) {
            state[layout.counters + counter] = face as u64;
        }
        match (&rule.action, step.target()) {
            (Action::Go { promotion, .. }, Some(target))
                if let (Some(origin), Some(_)) = (step.origin(), &layout.stacks) =>
            {
                self.carry_stack(
                    state,
                    [origin, target],
                    rule.details.load,
                    promotion.map(|to| Piece::owned(to.kind, me)),
                );
            }
            (Action::Go { kind, promotion, .. }, Some(target)) => {
                step.origin().into_iter().for_each(|origin| layout.put(state, origin, None));
                layout.put(state, target, Some(Piece::owned(promotion.map_or(*kind, |promotion| promotion.kind), me)));
            }
            (Action::Drop { piece, .. }, Some(target)) => self.place(state, target, Some(*piece)),
            (Action::Build { side, .. }, Some(target)) => layout.build_wall(state, &self.rules.board, target, *side),
            (Action::Swap, _) => self.swap(state),
            _ => {}
        }
        self.apply_all(state, &rule.effects, &mut focus);
        focus
    }

    /// The last step of the move under way.
    pub(super) fn last_step(&self, state: &[u64]) -> Focus {
        let pending = self.layout.pending.filter(|pending| state[pending.steps] > 0);
        let square = |word: usize| self.layout.grid.square(state[word] as usize);
        let (origin, target) = pending.map_or((None, None), |pending| (square(pending.origin), square(pending.target)));
        Focus { origin, target, ..Focus::default() }
    }

    /// Where the next step of the move under way starts.
    pub(super) fn moving_piece(&self, state: &[u64]) -> Option<Square> {
        let pending = self.layout.pending.filter(|pending| state[pending.steps] > 0)?;
        self.layout.grid.square(state[pending.piece] as usize)
    }

    /// Who moves once the move under way is finished.
    pub(super) fn next_player(&self, state: &[u64]) -> Player {
        let me = layout::player(state[TURN]);
        if self.layout.pending.is_some_and(|pending| state[pending.again] != 0) { me } else { self.rules.next(me) }
    }

    pub(super) fn finish_move(&self, state: &mut [u64], mut focus: Focus) {
        self.apply_all(state, &self.rules.turn(layout::player(state[TURN])).after, &mut focus);
        self.hand_over(state);
    }

    /// Passes the turn on, once a move's effects are all done.
    pub(super) fn hand_over(&self, state: &mut [u64]) {
        state[MOVER] = state[TURN];
        state[TURN] = self.next_player(state).index() as u64;
        state[PLY] += 1;
        if let Some(pending) = self.layout.pending {
            state[pending.stage..].fill(0);
        }
    }

    pub(super) fn apply_all(&self, state: &mut [u64], effects: &[Effect], focus: &mut Focus) {
        let layout = &*self.layout;
        for effect in effects {
            let scene = Scene { focus: *focus, ..self.scene(state) };
            match effect {
                Effect::Put(occupant, set) => {
                    scene.set(set).iter().for_each(|square| self.place(state, square, *occupant))
                }
                Effect::Flip(set) => {
                    for square in scene.set(set).iter() {
                        layout.put(state, square, layout.occupant(state, square).map(Piece::flipped));
                    }
                }
                Effect::Carry(set, steps) => {
                    let landing = |square: Square| {
                        let &(_, step) = steps.iter().find(|(from, _)| from.contains(square))?;
                        Some((self.rules.board.step(square, step)?, layout.occupant(state, square)?))
                    };
                    let squares = scene.set(set);
                    let landings = Vec::from_iter(squares.iter().filter_map(landing));
                    squares.iter().for_each(|square| layout.put(state, square, None));
                    landings.into_iter().for_each(|(square, piece)| layout.put(state, square, Some(piece)));
                }
                Effect::SetMark(mark, set) => {
                    let squares = scene.set(set);
                    layout.write_plane(state, layout.marks[*mark], squares);
                }
                Effect::SetCounter(counter, number) => state[layout.counters + counter] = scene.number(number) as u64,
                Effect::SetNumber { number, squares, value, adds } => {
                    let (squares, value) = (scene.set(squares), scene.number(value) as u32);
                    for square in squares.iter() {
                        let old = if *adds { layout.number_on(state, *number, square) } else { 0 };
                        layout.write_number(state, *number, square, old.wrapping_add(value));
                    }
                }
                Effect::Gather { number, from, into } => {
                    let from = scene.set(from) | Squares::from(*into);
                    let total = from.iter().map(|square| layout.number_on(state, *number, square)).sum();
                    from.iter().for_each(|square| layout.write_number(state, *number, square, 0));
                    layout.write_number(state, *number, *into, total);
                }
                Effect::Sow { number, track, skips_origin } => {
                    focus.origin = focus.target;
                    focus.target = focus.origin.map(|pit| self.sow(state, *number, pit, track, *skips_origin));
                }
                Effect::Unstack(end, set) => scene.set(set).iter().for_each(|square| self.unstack(state, square, *end)),
                Effect::Tuck(piece, set) => scene.set(set).iter().for_each(|square| self.tuck(state, square, *piece)),
                Effect::Wall(side, set) => {
                    scene.set(set).iter().for_each(|square| layout.build_wall(state, &self.rules.board, square, *side));
                }
                Effect::MoveAgain(cond) => {
                    let again = scene.holds(cond);
                    layout.pending.into_iter().for_each(|pending| state[pending.again] |= u64::from(again));
                }
            }
        }
    }

    fn swap(&self, state: &mut [u64]) {
        let (layout, board, old) = (&*self.layout, &self.rules.board, state.to_vec());
        for square in board.squares.iter() {
            let Some(seen) = board.square_for(Player::Second, square) else { continue };
            layout.write_stack(
                state,
                seen,
                &Vec::from_iter(layout.stack(&old, square).into_iter().map(Piece::flipped)),
            );
            for plane in layout.marks.iter().copied().chain(layout.digit_planes()) {
                layout.write(state, plane, seen, layout.has(&old, plane, square));
            }
            for (walls, side) in layout.walls.iter().flat_map(|walls| Side::ALL.map(|side| (walls, side))) {
                let plane = walls[board.side_for(Player::Second, side) as usize];
                layout.write(state, plane, seen, layout.is_walled(&old, square, side));
            }
        }
        for counter in 0..self.rules.counters.len() {
            state[layout.counters + counter] = old[layout.counters + self.rules.counterpart(counter)];
        }
    }
}
