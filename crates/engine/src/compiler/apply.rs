//! What a step does to a position.

use super::Lowering;
use super::bits::Words;
use super::expressions::Inputs;
use super::pool::Drawn;
use super::recall::Past;
use super::state::State;
use super::tables::TableName;
use crate::Step;
use crate::layout::{MOVER, PLY, TURN};
use crate::program::{Binary, Label, Node};
use boardwright_rules::analysis::{landing_occupants, possible_occupants};
use boardwright_rules::{Action, Cond, Effect, End, MoveRule, Occupants, Offset, Piece, Player, Rules, Side, Squares};

/// Rules whose steps are carried out by the same code, so that no branch has to tell them apart.
pub(super) struct Class<'a> {
    /// The first of them.
    pub rule: &'a MoveRule,
    pub members: Vec<usize>,
    /// The pieces that move, and what may stand where they land.
    movers: Occupants,
    landing: Occupants,
}

/// The classes of one player's rules that pass a test.
pub(super) fn classes(rules: &Rules, player: Player, is_wanted: impl Fn(&MoveRule) -> bool) -> Vec<Class<'_>> {
    let mut classes: Vec<Class> = Vec::new();
    for (index, rule) in rules.turn(player).moves.iter().enumerate().filter(|(_, rule)| is_wanted(rule)) {
        let (movers, landing) = match &rule.action {
            Action::Go { kind, path, .. } => (Piece::owned(*kind, player).into(), landing_occupants(path)),
            Action::Drop { squares, .. } => (Occupants::NONE, possible_occupants(squares)),
            _ => (Occupants::NONE, Occupants::NONE),
        };
        match classes.iter_mut().find(|class| are_alike(class.rule, rule)) {
            Some(class) => {
                class.members.push(index);
                (class.movers, class.landing) = (class.movers | movers, class.landing | landing);
            }
            None => classes.push(Class { rule, members: vec![index], movers, landing }),
        }
    }
    // The largest class is the likeliest, so it is tried first whatever the order of the rules.
    classes.sort_by_key(|class| std::cmp::Reverse(class.members.len()));
    classes
}

pub(super) fn class_of(classes: &[Class], rule: usize) -> usize {
    classes.iter().position(|class| class.members.contains(&rule)).unwrap_or(0)
}

fn are_alike(a: &MoveRule, b: &MoveRule) -> bool {
    let has_same_action = match (&a.action, &b.action) {
        (Action::Go { path: a_path, promotion: a_new, .. }, Action::Go { path: b_path, promotion: b_new, .. }) => {
            a_new.map(|new| new.kind) == b_new.map(|new| new.kind) && (a_path == b_path || !a.reads_passed())
        }
        (Action::Send { path: a_path, .. }, Action::Send { path: b_path, .. }) => a_path == b_path || !a.reads_passed(),
        (Action::Drop { piece: a, .. }, Action::Drop { piece: b, .. }) => a == b,
        (a, b) => a.is_spelled_like(b),
    };
    let dice =
        |rule: &MoveRule| Vec::from_iter(rule.details.throw.iter().flat_map(|throw| &throw.faces).map(|face| face.0));
    has_same_action
        && a.details.load == b.details.load
        && dice(a) == dice(b)
        && a.effects == b.effects
        && a.ban == b.ban
        && a.next_stage == b.next_stage
}

/// Who takes a step, at which stage of a move, and by which rules.
#[derive(Clone, Copy)]
pub(super) struct Occasion<'a> {
    pub player: Player,
    pub stage: usize,
    pub classes: &'a [Class<'a>],
}

impl Lowering<'_> {
    /// Applies a step and its effects. With a label, jumps there if a ban forbids the step. Returns the inputs
    /// afterwards, and the stage that the move goes on in or zero.
    pub(super) fn take_step(
        &mut self,
        occasion: Occasion,
        before: &Inputs,
        step: &Drawn,
        banned: Option<Label>,
    ) -> (Inputs, Node) {
        let turn = self.rules.turn(occasion.player);
        // Nobody chooses a roll, so none is forbidden.
        let banned = banned.filter(|_| !turn.rolls_in(occasion.stage));
        // A later step starts where the last one ended, whether or not it moves a piece.
        let origin = if occasion.stage == 0 {
            step.origin.clone()
        } else if occasion.classes.iter().any(|class| class.rule.names_origin()) {
            let has_none = self.b.equals(step.origin.index, self.layout.grid.nowhere() as u64);
            let index = self.b.select(has_none, before.origin.index, step.origin.index);
            self.spot(index)
        } else {
            before.origin.clone()
        };
        let mut inputs = Inputs { origin, target: step.target.clone(), ..before.clone() };
        if occasion.stage == 0 {
            self.apply_all(&turn.before, &mut inputs);
        }
        // A sowing decides where its step begins and ends.
        let sows =
            occasion.classes.iter().any(|class| class.rule.effects.iter().any(|it| matches!(it, Effect::Sow { .. })));
        let arm = |this: &mut Self, class: &Class| {
            let mut inputs = inputs.clone();
            this.show_faces(class, occasion.player, step.rule, &mut inputs.state);
            this.carry_out(class, occasion, before, &mut inputs);
            if let Some(banned) = banned {
                let [early, late] = class.rule.split_ban();
                this.jump_when(&early, true, banned, &inputs);
                let finished = this.judged(&inputs, occasion.player, late != Cond::NEVER);
                this.jump_when(&late, true, banned, &finished);
            }
            if let Some(pending) = this.layout.pending.filter(|pending| pending.piece != pending.target) {
                let keeps_origin = turn.keeps_origin(occasion.player, class.rule);
                inputs.state[pending.piece] = if keeps_origin { inputs.origin.index } else { inputs.target.index };
            }
            inputs.state.push(this.b.constant(class.rule.next_stage.unwrap_or(0) as u64));
            inputs.state.extend([inputs.origin.index, inputs.target.index].into_iter().filter(|_| sows));
            inputs.state
        };
        let mut state = self.dispatch(step.class, occasion.classes, self.layout.len + if sows { 3 } else { 1 }, arm);
        if let [origin, target] = state.split_off(self.layout.len + 1)[..] {
            (inputs.origin, inputs.target) = (self.spot(origin), self.spot(target));
        }
        let next_stage = state.pop().unwrap_or(Node::ZERO);
        inputs.state = state;
        if let Some(banned) = banned {
            let finished = self.judged(&inputs, occasion.player, turn.after_affects_bans());
            turn.bans.iter().for_each(|ban| self.jump_when(&ban.when, true, banned, &finished));
        }
        (inputs, next_stage)
    }

    /// The inputs in which a ban is judged: as if the move ended here, with its `after` effects if they matter.
    fn judged(&mut self, inputs: &Inputs, player: Player, applies_after: bool) -> Inputs {
        let mut inputs = inputs.clone();
        if applies_after {
            self.apply_all(&self.rules.turn(player).after, &mut inputs);
        }
        Inputs { past: Past::All(self.next_player(&inputs.state, player)), ..inputs }
    }

    /// Runs the arm of the class with this index, and joins the words that the arms give.
    fn dispatch(
        &mut self,
        index: Node,
        classes: &[Class],
        words: usize,
        arm: impl Fn(&mut Self, &Class) -> Vec<Node>,
    ) -> Vec<Node> {
        if let [only] = classes {
            return arm(self, only);
        }
        let variables: Vec<_> = (0..words).map(|_| self.b.variable()).collect();
        let (joined, mut results) = (self.b.label(), Vec::new());
        for (number, class) in classes.iter().enumerate() {
            let other = self.b.label();
            if number + 1 < classes.len() {
                let is_this = self.b.equals(index, number as u64);
                self.b.jump_unless(is_this, other);
            }
            results.push(arm(self, class));
            self.b.assign_all(&variables, &results[number]);
            self.b.jump(joined);
            self.b.place(other);
        }
        self.b.place(joined);
        let join = |(word, &variable): (usize, _)| match results.first() {
            Some(first) if results.iter().all(|result| result[word] == first[word]) => first[word],
            _ => {
                let possible = results.iter().fold(0, |all, result| all | self.b.possible(result[word]));
                self.b.read(variable, possible)
            }
        };
        variables.iter().enumerate().map(join).collect()
    }

    /// Sets the dice of a roll from its rule's index, so that all outcomes share their code.
    fn show_faces(&mut self, class: &Class, player: Player, rule: Node, state: &mut State) {
        let moves = &self.rules.turn(player).moves;
        for (place, &(counter, _)) in class.rule.details.throw.iter().flat_map(|throw| &throw.faces).enumerate() {
            let face = |index: usize| Some(moves.get(index)?.details.throw.as_ref()?.faces.get(place)?.1 as u64);
            let faces = (0..=Step::NOWHERE).map(|index| face(index).unwrap_or(0));
            state[self.layout.counters + counter] = self.look_up(rule, faces.collect());
        }
    }

    fn carry_out(&mut self, class: &Class, occasion: Occasion, before: &Inputs, inputs: &mut Inputs) {
        let (origin, target) = (inputs.origin.words.clone(), inputs.target.words.clone());
        let is_disturbed =
            occasion.stage == 0 && self.rules.turn(occasion.player).before.iter().any(Effect::places_pieces);
        let [movers, landing] =
            [class.movers, class.landing].map(|known| if is_disturbed { Occupants::ALL } else { known });
        if let Some((_, path)) = class.rule.action.journey(occasion.player).filter(|_| class.rule.reads_passed()) {
            let walk = self.prepare(path, before);
            inputs.passed = self.passed(&walk, &self.at(&inputs.origin), &self.at(&inputs.target));
        }
        match &class.rule.action {
            Action::Go { promotion, .. } if let Some(stacks) = &self.layout.stacks => {
                let promoted = promotion.map(|new| Piece::owned(new.kind, occasion.player));
                self.carry_stack(&mut inputs.state, stacks, [&origin, &target], class.rule.details.load, promoted);
            }
            Action::Go { promotion, .. } => {
                self.clear(&mut inputs.state, &origin, movers);
                self.clear(&mut inputs.state, &target, landing);
                self.add_to_plane(&mut inputs.state, self.layout.colours[occasion.player.index()], &target);
                let arriving = promotion.map_or(class.movers, |new| Piece::owned(new.kind, occasion.player).into());
                let kinds = self.rules.pieces().filter(|&piece| arriving.contains(Some(piece)));
                let planes: Vec<_> = kinds.filter_map(|piece| self.layout.kinds[piece.kind]).collect();
                for &plane in &planes {
                    let is_this = if planes.len() == 1 {
                        Node::ONE
                    } else {
                        self.meet(&self.plane(&before.state, plane), &origin)
                    };
                    let arrives = self.only_if(is_this, &target);
                    self.add_to_plane(&mut inputs.state, plane, &arrives);
                }
            }
            Action::Drop { piece, .. } => self.place(&mut inputs.state, Some(*piece), &target, landing),
            Action::Build { side, .. } => self.build_walls(&mut inputs.state, *side, &target),
            Action::Send { .. } | Action::Pick { .. } | Action::Pass => {}
            Action::Swap => self.swap(&mut inputs.state),
        }
        self.apply_all(&class.rule.effects, inputs);
    }

    /// Empties squares on which only these occupants can stand.
    fn clear(&mut self, state: &mut State, squares: &[Node], occupants: Occupants) {
        let present = self.rules.pieces().filter(|&piece| occupants.contains(Some(piece)));
        let planes: std::collections::BTreeSet<_> = present.flat_map(|piece| self.layout.planes_of(piece)).collect();
        planes.into_iter().for_each(|plane| self.take_from_plane(state, plane, squares));
    }

    /// Empties squares, or puts a piece on each: on top if there are stacks.
    fn place(&mut self, state: &mut State, piece: Option<Piece>, squares: &[Node], replaced: Occupants) {
        match (&self.layout.stacks, piece) {
            (Some(stacks), Some(piece)) => self.add_to_stacks(state, stacks, End::Top, piece, squares),
            (Some(stacks), None) => self.remove_stacks(state, stacks, squares),
            (None, _) => self.put(state, piece, squares, replaced),
        }
    }

    /// Changes only the planes of the pieces that show.
    pub(super) fn put(&mut self, state: &mut State, piece: Option<Piece>, squares: &[Node], replaced: Occupants) {
        self.clear(state, squares, replaced);
        piece
            .into_iter()
            .flat_map(|piece| self.layout.planes_of(piece))
            .for_each(|plane| self.add_to_plane(state, plane, squares));
    }

    fn carry(&mut self, state: &mut State, squares: &[Node], steps: &[(Squares, Offset)]) {
        let (mut arrivals, mut emptied) = (Vec::new(), squares.to_vec());
        for plane in self.layout.piece_planes() {
            let (leaving, mut arriving) = (self.and(&self.plane(state, plane), squares), self.nothing());
            for &(from, step) in steps {
                let from = self.fixed(from);
                let moving = self.and(&leaving, &from);
                let moved = self.shift(&moving, step);
                arriving = self.or(&arriving, &moved);
            }
            emptied = self.or(&emptied, &arriving);
            arrivals.push((plane, arriving));
        }
        for (plane, arriving) in arrivals {
            self.take_from_plane(state, plane, &emptied);
            self.add_to_plane(state, plane, &arriving);
        }
    }

    fn build_walls(&mut self, state: &mut State, side: Side, squares: &[Node]) {
        let Some(walls) = self.layout.walls else { return };
        let neighbours = self.shift(squares, side.offset());
        self.add_to_plane(state, walls[side as usize], squares);
        self.add_to_plane(state, walls[side.opposite() as usize], &neighbours);
    }

    fn apply_all(&mut self, effects: &[Effect], inputs: &mut Inputs) {
        for effect in effects {
            match effect {
                Effect::Put(piece, set) => {
                    let squares = self.set(set, inputs);
                    self.place(&mut inputs.state, *piece, &squares, possible_occupants(set));
                }
                Effect::Flip(set) => {
                    let (squares, planes) = (self.set(set, inputs), self.layout.colours);
                    let owned = self.or(&self.plane(&inputs.state, planes[0]), &self.plane(&inputs.state, planes[1]));
                    let flipped = self.and(&squares, &owned);
                    for (word, &bits) in planes.into_iter().flat_map(|plane| (plane..).zip(&flipped)) {
                        inputs.state[word] = self.b.binary(Binary::Xor, inputs.state[word], bits);
                    }
                }
                Effect::Carry(set, steps) => {
                    let squares = self.set(set, inputs);
                    self.carry(&mut inputs.state, &squares, steps);
                }
                Effect::SetMark(mark, set) => {
                    let squares = self.set(set, inputs);
                    self.set_plane(&mut inputs.state, self.layout.marks[*mark], &squares);
                }
                Effect::SetCounter(counter, number) => {
                    inputs.state[self.layout.counters + counter] = self.number(number, inputs)
                }
                Effect::SetNumber { number, squares, value, adds } => {
                    let (squares, value) = (self.set(squares, inputs), self.number(value, inputs));
                    self.set_number(&mut inputs.state, *number, &squares, value, *adds);
                }
                Effect::Gather { number, from, into } => self.gather(inputs, *number, from, *into),
                Effect::Sow { number, track, skips_origin } => {
                    let last = self.sow(&mut inputs.state, *number, &inputs.target, track, *skips_origin);
                    inputs.origin = std::mem::replace(&mut inputs.target, last);
                }
                Effect::Unstack(_, set) | Effect::Tuck(_, set) => {
                    let (Some(stacks), squares) = (&self.layout.stacks, self.set(set, inputs)) else { continue };
                    match *effect {
                        Effect::Tuck(piece, _) => {
                            self.add_to_stacks(&mut inputs.state, stacks, End::Bottom, piece, &squares)
                        }
                        Effect::Unstack(end, _) => self.take_from_stacks(&mut inputs.state, stacks, end, &squares),
                        _ => {}
                    }
                }
                Effect::Wall(side, set) => {
                    let squares = self.set(set, inputs);
                    self.build_walls(&mut inputs.state, *side, &squares);
                }
                Effect::MoveAgain(cond) => {
                    let Some(pending) = self.layout.pending else { continue };
                    let again = self.truth(cond, inputs);
                    inputs.state[pending.again] = self.b.or(inputs.state[pending.again], again);
                }
            }
        }
    }

    fn swap(&mut self, state: &mut State) {
        let (layout, board, old) = (self.layout, &self.rules.board, state.clone());
        let mut planes: Vec<_> =
            layout.kinds.iter().flatten().chain(&layout.marks).map(|&plane| (plane, plane)).collect();
        planes.extend([(layout.colours[0], layout.colours[1]), (layout.colours[1], layout.colours[0])]);
        planes.extend(layout.digit_planes().map(|plane| (plane, plane)));
        for (stacks, layer) in
            layout.stacks.iter().flat_map(|stacks| layout.buried.iter().map(move |layer| (stacks, layer)))
        {
            planes.extend(
                layer.iter().zip(&stacks.buried).map(|(&plane, piece)| (plane, layer[stacks.covered(piece.flipped())])),
            );
        }
        for walls in layout.walls.iter() {
            planes.extend(
                Side::ALL.map(|side| (walls[side as usize], walls[board.side_for(Player::Second, side) as usize])),
            );
        }
        for (from, to) in planes {
            let seen = self.as_second_sees(&self.plane(&old, from));
            self.set_plane(state, to, &seen);
        }
        for counter in 0..self.rules.counters.len() {
            state[layout.counters + counter] = old[layout.counters + self.rules.counterpart(counter)];
        }
    }

    fn as_second_sees(&mut self, squares: &[Node]) -> Words {
        let (board, variables) = (&self.rules.board, self.variables_from(&self.nothing()));
        self.for_each_square(squares, |this, spot, _| {
            let seen = |square| board.squares_for(Player::Second, Squares::from(square));
            let seen = this.look_up_set(TableName::Seen, spot.index, Self::squares_by_index, seen);
            let so_far = this.read_plane(&variables);
            let all = this.or(&so_far, &seen);
            this.b.assign_all(&variables, &all);
        });
        self.read_plane(&variables)
    }

    /// Who moves once the move under way is finished.
    fn next_player(&mut self, state: &State, player: Player) -> Node {
        let can_again = self.rules.turn(player).effects().any(|effect| matches!(effect, Effect::MoveAgain(_)));
        let again = self.layout.pending.filter(|_| can_again).map_or(Node::ZERO, |pending| state[pending.again]);
        let [same, next] = [player, self.rules.next(player)].map(|player| self.b.constant(player.index() as u64));
        self.b.select(again, same, next)
    }

    /// Notes the step in the state, for a move that goes on. Jumps to `finished` if it does not.
    pub(super) fn suspend_move(&mut self, inputs: &Inputs, next_stage: Node, finished: Label) -> State {
        let mut state = inputs.state.clone();
        self.b.jump_unless(next_stage, finished);
        if let Some(pending) = self.layout.pending {
            state[pending.stage] = next_stage;
            state[pending.steps] = self.b.add(state[pending.steps], Node::ONE);
            (state[pending.origin], state[pending.target]) = (inputs.origin.index, inputs.target.index);
            let is_last = self.b.equals(state[pending.steps], boardwright_rules::MAX_STEPS_IN_MOVE.into());
            self.b.jump_if(is_last, finished);
        }
        state
    }

    pub(super) fn finish_move(&mut self, mut inputs: Inputs, player: Player) -> State {
        self.apply_all(&self.rules.turn(player).after, &mut inputs);
        let mut state = inputs.state;
        state[TURN] = self.next_player(&state, player);
        state[MOVER] = self.b.constant(player.index() as u64);
        state[PLY] = self.b.add(state[PLY], Node::ONE);
        self.layout.pending.into_iter().for_each(|pending| state[pending.stage..].fill(Node::ZERO));
        state
    }
}
