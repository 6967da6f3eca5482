//! The programs that a search calls: listing steps, taking one, and trying the endings.

use super::apply::{Class, Occasion, class_of, classes};
use super::expressions::Inputs;
use super::generate::Tier;
use super::pins::Risks;
use super::pool::{Drawn, Pool};
use super::recall::without_tracking;
use super::state::State;
use super::{Function, Lowering, NO_ENDING};
use crate::Step;
use crate::backend::Waiver;
use crate::layout::{MOVER, TURN};
use crate::program::{ANY_BITS, Binary, Compare, Label, Node, Region, Variable};
use boardwright_rules::{Cond, Number, Player, Priority, Set, Square};

impl<'a> Lowering<'a> {
    pub(super) fn write(&mut self, function: Function) {
        match function {
            Function::Steps => self.for_each_occasion(Self::write_steps),
            Function::Play => self.for_each_occasion(Self::write_play),
            Function::Finish => self.for_each_player(TURN, Self::write_finish),
            Function::Judge => self.for_each_player(MOVER, Self::write_judge),
            Function::Margin => self.write_margin(),
            Function::Playout => self.write_playout(),
        }
    }

    /// Branches on a value that is one of `0..cases`. No case may fall through.
    pub(super) fn switch(&mut self, value: Node, cases: usize, mut case: impl FnMut(&mut Self, usize)) {
        for number in 0..cases {
            let other = self.b.label();
            if number + 1 < cases {
                let is_this = self.b.equals(value, number as u64);
                self.b.jump_unless(is_this, other);
            }
            case(self, number);
            self.b.place(other);
        }
    }

    fn for_each_player(&mut self, word: usize, mut case: impl FnMut(&mut Self, Player)) {
        let player = self.load_word(word);
        self.switch(player, self.rules.turns.len(), |this, player| case(this, Player::BOTH[player]));
    }

    pub(super) fn for_each_occasion(&mut self, mut case: impl FnMut(&mut Self, Player, usize)) {
        self.for_each_player(TURN, |this, player| {
            let stage = this.layout.pending.map_or(Node::ZERO, |pending| this.load_word(pending.stage));
            this.switch(stage, this.rules.turn(player).stages(), |this, stage| case(this, player, stage));
        });
    }

    /// The inputs in which a player chooses a step.
    pub(super) fn choosing(&mut self, mut state: State, player: Player, stage: usize) -> Inputs {
        self.specialise(&mut state, player, stage);
        let origin = match self.layout.pending.filter(|_| stage > 0) {
            Some(pending) => self.spot(state[pending.piece]),
            None => self.nowhere(),
        };
        Inputs { origin, ..self.inputs(state) }
    }

    /// The classes of each priority that has rules, in order.
    pub(super) fn tiers(&self, player: Player, stage: usize) -> Vec<(Priority, Vec<Class<'a>>)> {
        let of = |priority| classes(self.rules, player, |rule| rule.stage == stage && rule.priority == priority);
        Priority::ALL
            .into_iter()
            .map(|priority| (priority, of(priority)))
            .filter(|(_, classes)| !classes.is_empty())
            .collect()
    }

    pub(super) fn has_bans(&self, player: Player, classes: &[Class]) -> bool {
        !self.rules.turn(player).bans.is_empty() || classes.iter().any(|class| class.rule.ban != Cond::NEVER)
    }

    fn write_steps(&mut self, player: Player, stage: usize) {
        let (state, room) = (self.load_state(), self.b.argument(0));
        let inputs = self.choosing(state, player, stage);
        let (count, done) = (self.b.variable_from(Node::ZERO), self.b.label());
        let tiers = self.tiers(player, stage);
        for (place, &(priority, ref classes)) in tiers.iter().enumerate() {
            let (occasion, mut pool) = (Occasion { player, stage, classes }, Pool::new(true));
            self.generate(Tier { player, stage, priority, classes }, &inputs, &mut pool);
            // An earlier tier is listed whole, since any step of it rules out the later ones.
            if place + 1 == tiers.len() {
                let wanted = self.b.argument(1);
                self.narrow(&mut pool, wanted);
            }
            let risks = self.risks(player, classes, &inputs);
            self.for_each_step(pool, |this, step, skip| {
                if this.has_bans(player, classes) {
                    let legal = this.b.label();
                    risks.iter().for_each(|risks| this.jump_if_safe(step, risks, legal));
                    this.take_step(occasion, &inputs, step, Some(skip));
                    this.b.place(legal);
                }
                this.list(step, count, room);
            });
            let found = self.b.read(count, ANY_BITS);
            self.b.jump_if(found, done);
        }
        self.b.place(done);
        let found = self.b.read(count, ANY_BITS);
        self.b.return_value(found);
    }

    fn jump_if_safe(&mut self, step: &Drawn, risks: &Risks, safe: Label) {
        let by_class = self.look_up(step.class, risks.classes.iter().map(|&is_risky| is_risky.into()).collect());
        let by_squares = [self.meet(&step.origin.words, &risks.origins), self.meet(&step.target.words, &risks.targets)];
        let is_risky = self.b.or_all(by_squares.into_iter().chain([by_class]));
        self.b.jump_unless(is_risky, safe);
    }

    /// Adds a step to the list. Those past the room given overwrite one spare place, and are still counted.
    fn list(&mut self, step: &Drawn, count: Variable, room: Node) {
        let codes = self.squares_by_index().into_iter().map(|square| square.map_or(Step::NOWHERE, Square::code) as u64);
        let origin = self.look_up(step.origin.index, codes.clone().map(|code| code << Step::ORIGIN_SHIFT).collect());
        let (target, rule) =
            (self.look_up(step.target.index, codes.collect()), self.b.shift(step.rule, Step::RULE_SHIFT as i32));
        let (bits, listed) = (self.b.or_all([origin, target, rule]), self.b.read(count, ANY_BITS));
        let fits = self.b.compare(Compare::Less, listed, room);
        let (place, more) = (self.b.select(fits, listed, room), self.b.add(listed, Node::ONE));
        self.b.store(Region::Scratch, place, self.pool_words(), bits);
        self.b.assign(count, more);
    }

    fn write_play(&mut self, player: Player, stage: usize) {
        let classes = classes(self.rules, player, |rule| rule.stage == stage);
        if classes.is_empty() {
            return self.b.return_value(Node::ZERO);
        }
        let (loaded, bits) = (self.load_state(), self.b.argument(0));
        let (before, step) = (self.choosing(loaded.clone(), player, stage), self.read_step(bits, &classes));
        let (inputs, next_stage) = self.take_step(Occasion { player, stage, classes: &classes }, &before, &step, None);
        let finished = self.b.label();
        let suspended = self.suspend_move(&inputs, next_stage, finished);
        self.store_state(&suspended, &loaded);
        self.b.return_value(Node::ZERO);
        self.b.place(finished);
        let state = self.finish_move(inputs, player);
        self.store_state(&state, &loaded);
        self.b.return_value(Node::ZERO);
    }

    /// Decodes any bits at all to a step that stays on the board.
    fn read_step(&mut self, bits: Node, classes: &[Class]) -> Drawn {
        let (board, grid) = (&self.rules.board, &self.layout.grid);
        let index = |code| {
            Square::from_code(code)
                .filter(|&square| board.squares.contains(square))
                .map_or(grid.nowhere(), |square| grid.index(square))
        };
        let indexes: Vec<_> = (0..=Step::NOWHERE).map(|code| index(code) as u64).collect();
        let [target, origin, rule] = [0, Step::ORIGIN_SHIFT, Step::RULE_SHIFT].map(|lowest| {
            let shifted = self.b.with_constant(Binary::ShiftRight, bits, lowest.into());
            self.b.mask(shifted, Step::NOWHERE as u64)
        });
        let [target, origin] = [target, origin].map(|code| {
            let index = self.look_up(code, indexes.clone());
            self.spot(index)
        });
        let class = self.look_up(rule, (0..=Step::NOWHERE).map(|rule| class_of(classes, rule) as u64).collect());
        Drawn { class, rule, origin, target }
    }

    fn write_finish(&mut self, player: Player) {
        if self.rules.turn(player).stages() > 1 {
            let loaded = self.load_state();
            let [origin, target] = self.last_step(&loaded, 1);
            let inputs = Inputs { origin, target, ..self.inputs(loaded.clone()) };
            let state = self.finish_move(inputs, player);
            self.store_state(&state, &loaded);
        }
        self.b.return_value(Node::ZERO);
    }

    fn write_judge(&mut self, mover: Player) {
        let (state, stuck, waiver) = (self.load_state(), self.b.argument(0), self.b.argument(1));
        self.b.assume(stuck, 1);
        let inputs = Inputs { stuck, ..self.inputs(state) };
        for (index, ending) in self.rules.turn(mover).endings.iter().enumerate() {
            let next = self.b.label();
            if let Some(least) = Waiver::of(ending) {
                let least = self.b.constant(least as u64);
                let is_waived = self.b.compare(Compare::AtLeast, waiver, least);
                self.b.jump_if(is_waived, next);
            }
            let when = if self.is_told_tracked { ending.when.clone() } else { without_tracking(&ending.when, true) };
            self.jump_when(&when, false, next, &inputs);
            let index = self.b.constant(index as u64);
            self.b.return_value(index);
            self.b.place(next);
        }
        let none = self.b.constant(NO_ENDING);
        self.b.return_value(none);
    }

    pub(super) fn write_query(&mut self, sets: &[Set], numbers: &[Number]) {
        let state = self.load_state();
        let inputs = self.inputs(state);
        self.write_answer(sets, numbers, inputs);
    }

    /// A query of one set, given the indexes of `origin` and `target`.
    pub(super) fn write_tracked(&mut self, set: &Set) {
        let (state, indexes) = (self.load_state(), [0, 1].map(|index| self.b.argument(index)));
        let [origin, target] = indexes.map(|index| self.spot(index));
        let inputs = Inputs { origin, target, ..self.inputs(state) };
        self.write_answer(std::slice::from_ref(set), &[], inputs);
    }

    fn write_answer(&mut self, sets: &[Set], numbers: &[Number], inputs: Inputs) {
        let words = self.board.len();
        for (index, set) in sets.iter().enumerate() {
            for (word, value) in self.set(set, &inputs).into_iter().enumerate() {
                self.b.store(Region::Scratch, Node::ZERO, index * words + word, value);
            }
        }
        for (index, number) in numbers.iter().enumerate() {
            let value = self.number(number, &inputs);
            self.b.store(Region::Scratch, Node::ZERO, sets.len() * words + index, value);
        }
        self.b.return_value(Node::ZERO);
    }

    fn write_margin(&mut self) {
        let state = self.load_state();
        let inputs = self.inputs(state);
        let margin = self.rules.scoring.as_ref().map_or(Node::ZERO, |scoring| self.number(&scoring.margin, &inputs));
        self.b.return_value(margin);
    }
}
