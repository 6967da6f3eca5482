//! A whole random game as one program, with a block of code for each player and stage, and the state in variables.

use super::apply::{Occasion, class_of};
use super::bits::Spot;
use super::changes::Changes;
use super::expressions::{Inputs, is_costly};
use super::generate::Tier;
use super::pool::{Drawn, Pool};
use super::recall::without_tracking;
use super::{CUT_SHORT, Lowering, MARKED, STUCK};
use crate::layout::{PLY, TURN};
use crate::program::{ANY_BITS, Compare, Label, Node, Variable};
use boardwright_rules::analysis::Term;
use boardwright_rules::{MoveRule, Player};

/// A roll whose weights add up to no more than this is drawn from a table.
const MAX_TABLED_WEIGHT: u64 = 4_096;

struct Frame {
    state: Vec<Variable>,
    generator: Variable,
    last_ply: Node,
    /// The code for each player at each stage.
    choose: Vec<Vec<Label>>,
    /// The origin and target of a move's last step.
    last_step: [Variable; 2],
    stop: Label,
    /// What to return from there.
    reason: Variable,
}

impl Lowering<'_> {
    pub(super) fn write_playout(&mut self) {
        let seed = self.b.argument(0);
        let frame = Frame {
            state: self.state_variables(),
            generator: self.b.variable_from(seed),
            last_ply: self.b.argument(1),
            choose: self.rules.turns.iter().map(|turn| (0..turn.stages()).map(|_| self.b.label()).collect()).collect(),
            last_step: [self.b.variable(), self.b.variable()],
            stop: self.b.label(),
            reason: self.b.variable(),
        };
        let loaded = self.load_state();
        self.b.assign_all(&frame.state, &loaded);
        self.for_each_occasion(|this, player, stage| this.b.jump(frame.choose[player.index()][stage]));

        for &player in self.rules.players() {
            let finish = self.b.label();
            for (stage, &label) in frame.choose[player.index()].iter().enumerate() {
                self.b.place_entry(label);
                self.write_choice(&frame, player, stage, finish);
            }
            self.b.place_entry(finish);
            self.write_end_of_move(&frame, player);
        }
        self.b.place_cold(frame.stop);
        let (state, reason) = (self.read_state(&frame.state), self.b.read(frame.reason, ANY_BITS));
        self.store_state(&state, &[]);
        self.b.return_value(reason);
    }

    /// Where to jump to stop for this reason, from the code that follows.
    fn stop_for(&mut self, frame: &Frame, reason: u64) -> Label {
        let reason = self.b.constant(reason);
        self.b.assign(frame.reason, reason);
        frame.stop
    }

    fn write_choice(&mut self, frame: &Frame, player: Player, stage: usize, finish: Label) {
        let state = self.read_state(&frame.state);
        let (before, no_step) = (self.choosing(state, player, stage), self.b.label());
        // A step that seldom follows is ruled out once, and not for each of its rules.
        let guards = self.rules.turn(player).moves.iter().filter(|rule| rule.stage == stage).map(|rule| &rule.guard);
        if let [guard, others @ ..] = &Vec::from_iter(guards)[..]
            && !others.is_empty()
            && is_costly(Term::Cond(guard))
            && others.iter().all(|other| other == guard)
        {
            self.jump_when(guard, false, no_step, &before);
        }
        for (priority, classes) in self.tiers(player, stage) {
            let (mut pool, none) = (Pool::new(false), self.b.label());
            let take = |this: &mut Self, step: &Drawn, banned| {
                let (inputs, next_stage) =
                    this.take_step(Occasion { player, stage, classes: &classes }, &before, step, Some(banned));
                this.b.assign_all(&frame.state, &inputs.state);
                this.b.assign_all(&frame.last_step, &[inputs.origin.index, inputs.target.index]);
                let suspended = this.suspend_move(&inputs, next_stage, finish);
                this.b.assign_all(&frame.state, &suspended);
                let later = &frame.choose[player.index()][1..];
                let index = this.b.decrement(next_stage);
                this.switch(index, later.len(), |this, index| this.b.jump_back(later[index]));
            };
            if self.rules.turn(player).rolls_in(stage) {
                self.roll(Occasion { player, stage, classes: &classes }, frame.generator, &before, take);
            } else {
                self.generate(Tier { player, stage, priority, classes: &classes }, &before, &mut pool);
                self.draw(pool, frame.generator, self.has_bans(player, &classes), none, take);
            }
            // Keeping values for the next priority would crowd the registers of this one.
            self.b.place_entry(none);
        }
        self.b.place_entry(no_step);
        if stage > 0 {
            let [origin, target] = self.last_step(&before.state, stage);
            self.b.assign_all(&frame.last_step, &[origin.index, target.index]);
        }
        let next = if stage == 0 { self.stop_for(frame, STUCK) } else { finish };
        self.b.jump(next);
    }

    /// Draws an outcome by its weight, of the roll whose guard holds. With none, it falls through.
    fn roll(
        &mut self,
        occasion: Occasion,
        generator: Variable,
        before: &Inputs,
        take: impl Fn(&mut Self, &Drawn, Label),
    ) {
        let moves = self.rules.turn(occasion.player).moves.iter().enumerate();
        let outcomes = Vec::from_iter(moves.filter(|(_, rule)| rule.stage == occasion.stage));
        for roll in outcomes.chunk_by(|a, b| a.1.name == b.1.name) {
            let (other, weight) =
                (self.b.label(), |rule: &MoveRule| rule.details.throw.as_ref().map_or(0, |it| it.weight));
            self.jump_when(&roll[0].1.guard, false, other, before);
            let total = roll.iter().map(|(_, rule)| weight(rule)).sum();
            let bound = self.b.constant(total);
            let drawn = self.random_below(generator, bound);
            let rule = if total <= MAX_TABLED_WEIGHT {
                let each =
                    roll.iter().flat_map(|&(index, rule)| std::iter::repeat_n(index as u64, weight(rule) as usize));
                self.look_up(drawn, each.collect())
            } else {
                let (mut rule, mut passed) = (self.b.constant(roll[0].0 as u64), 0);
                for (_, earlier) in &roll[..roll.len() - 1] {
                    passed += weight(earlier);
                    let passed = self.b.constant(passed);
                    let is_later = self.b.compare(Compare::AtLeast, drawn, passed);
                    rule = self.b.add(rule, is_later);
                }
                rule
            };
            let class = self.b.constant(class_of(occasion.classes, roll[0].0) as u64);
            let step = Drawn { class, rule, origin: self.nowhere(), target: self.nowhere() };
            take(self, &step, other);
            self.b.place_entry(other);
        }
    }

    fn write_end_of_move(&mut self, frame: &Frame, player: Player) {
        let (rules, state) = (self.rules, self.read_state(&frame.state));
        let [origin, target] = frame.last_step.map(|variable| {
            let index = self.b.read(variable, ANY_BITS);
            self.spot(index)
        });
        let inputs = Inputs { origin, target: target.clone(), ..self.inputs(state) };
        let state = self.finish_move(inputs, player);
        self.b.assign_all(&frame.state, &state);
        if !self.layout.fleeting.is_empty() {
            let marks = self.b.or_all(self.layout.fleeting.iter().map(|&word| state[word]));
            let stop = self.stop_for(frame, MARKED);
            self.b.jump_if(marks, stop);
        }
        if rules.reads_history() {
            self.remember(&state);
        }

        let inputs = self.inputs(state);
        self.stop_if_over(frame, player, &target, &inputs);
        let (is_last, stop) =
            (self.b.compare(Compare::AtLeast, inputs.state[PLY], frame.last_ply), self.stop_for(frame, CUT_SHORT));
        self.b.jump_if(is_last, stop);
        self.switch(inputs.state[TURN], rules.turns.len(), |this, next| this.b.jump_back(frame.choose[next][0]));
    }

    /// Tries the endings that the move could have made true.
    fn stop_if_over(&mut self, frame: &Frame, player: Player, target: &Spot, inputs: &Inputs) {
        let rules = self.rules;
        let (this_move, any_move) = (Changes::by(rules, &[player]), Changes::by(rules, rules.players()));
        let away_from_target = Changes::away_from_target(rules, player);
        for (index, ending) in rules.turn(player).endings.iter().enumerate() {
            let (when, next) = (Term::Cond(&ending.when), self.b.label());
            let was_false = rules.turns.iter().all(|turn| turn.endings.iter().any(|other| other.when == ending.when));
            if was_false && !this_move.can_move(when, true) {
                continue;
            }
            if was_false && !away_from_target.can_move(when, true) {
                self.jump_if_no_line(&ending.when, target, next, inputs);
            }
            self.floods_only_grow = any_move.only_grow(when);
            let stop = self.stop_for(frame, index as u64);
            self.jump_when(&without_tracking(&ending.when, true), true, stop, inputs);
            self.floods_only_grow = false;
            self.b.place(next);
        }
    }
}
