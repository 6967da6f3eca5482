//! Move statements to move rules: one for each player, stage, option, direction and action.

use super::actions::Deed;
use super::evaluate::Scope;
use super::options::Options;
use super::stages::Stage;
use super::{Checker, Moment, intern};
use crate::analysis::Term;
use crate::diagnostic::Fallible;
use crate::syntax::ast::{Does, MoveDecl, Says};
use crate::{Action, Cond, Details, Effect, MAX_MOVE_RULES, MoveRule, Number, Player};

const MAX_PROVISOS: usize = 16;

impl<'a> Checker<'a> {
    pub(super) fn write_moves(&mut self) {
        let mut stages = Vec::new();
        self.each_statement(|checker, says, _| match says {
            Says::Move(declared) => checker.add_stage(declared, &mut stages),
            Says::AfterStep(_, clauses) => {
                checker.step_effects.push(clauses);
                Ok(())
            }
            Says::Promote { piece, .. } => checker.promoting_kind(piece).map(drop),
            _ => Ok(()),
        });
        self.each_statement(|checker, says, _| match says {
            Says::Move(declared) => checker.write_move(declared, &stages),
            _ => Ok(()),
        });
        self.each_statement(|checker, says, _| match says {
            Says::Move(declared)
                if declared.may_stop
                    && let Some(stage) = next_stage(declared, &stages) =>
            {
                checker
                    .rules
                    .players()
                    .iter()
                    .try_for_each(|&player| checker.add_stop(player, stage, declared.name.span))
            }
            _ => Ok(()),
        });
        self.each_statement(|checker, says, _| match says {
            Says::Move(declared) => checker.check_rolls_stand_alone(declared),
            _ => Ok(()),
        });
        if self.rules.move_rules().next().is_none() && self.rules.move_names.len() == self.rules.shuffles.len().min(1) {
            self.report_missing("the game has no moves", "add a line such as `move place: drop stone on empty`");
        }
    }

    fn write_move(&mut self, declared: &'a MoveDecl, stages: &[Stage]) -> Fallible<()> {
        let later = (1..).zip(stages).filter(|(_, stage)| stage.names.contains(declared.name.text.as_str()));
        let later = later.map(|(number, stage)| (number, self.later_priority(declared, stage)));
        let own_stages =
            Vec::from_iter((!declared.continues_only).then_some((0, declared.priority)).into_iter().chain(later));
        if own_stages.is_empty() {
            let fault = declared.name.span.fault("no move continues with this step");
            return Err(fault.hint(format!("end a move with `then continue with {}`", declared.name.text)));
        }
        for &player in self.rules.players() {
            for &(stage, priority) in &own_stages {
                let frame = MoveRule {
                    stage,
                    priority,
                    next_stage: next_stage(declared, stages),
                    ..MoveRule::plain(0, Action::Pass)
                };
                self.moment = Moment { origin: stage > 0, ..Moment::default() };
                self.for_each_option(declared, Scope::of(player), &mut |checker, scope, options| {
                    let write = |checker: &mut Self| checker.rules_of(declared, &frame, options, scope);
                    let rules = if matches!(declared.does, Does::Go { .. }) {
                        checker.for_each_heading(write)
                    } else {
                        write(checker)
                    }?;
                    checker.moment = Moment { origin: stage > 0, ..Moment::default() };
                    let rules = checker.with_outcomes(declared, rules, scope)?;
                    checker.add_rules(declared, player, rules)
                })?;
            }
        }
        Ok(())
    }

    fn add_rules(&mut self, declared: &MoveDecl, player: Player, rules: Vec<MoveRule>) -> Fallible<()> {
        for rule in rules {
            let name = intern(&mut self.rules.move_names, &mut self.move_spans, &declared.name);
            self.rules.turns[player.index()].moves.push(MoveRule { name, ..rule });
        }
        if self.rules.turn(player).moves.len() > MAX_MOVE_RULES {
            let message =
                format!("counting each piece, promotion and option, this passes the limit of {MAX_MOVE_RULES} moves");
            return Err(declared.name.span.fault(message));
        }
        Ok(())
    }

    /// The rules for one combination of options, with the stages and the priority of `frame`.
    fn rules_of(
        &mut self,
        declared: &'a MoveDecl,
        frame: &MoveRule,
        options: &Options,
        scope: Scope<'a, '_>,
    ) -> Fallible<Vec<MoveRule>> {
        let (is_later, goes) = (frame.stage > 0, matches!(declared.does, Does::Go { .. }));
        self.moment = Moment { origin: is_later, ..Moment::default() };
        let guard = options.guards.iter().cloned().fold(self.proviso(&declared.guard, scope)?, Cond::and);
        let is_switched_off = guard == Cond::NEVER && (self.read_switch || !options.guards.is_empty());
        let (mut rules, sows) = (Vec::new(), matches!(declared.does, Does::Sow { .. }));
        let load = self.load(declared, scope)?;
        for Deed { mut action, supply, effects } in
            self.deeds(&declared.does, options.squares.as_ref(), scope, declared.name.span)?
        {
            self.moment = Moment { origin: goes || sows || is_later, target: true, passed: goes, ..Moment::default() };
            let spent = supply.map(|index| Effect::SetCounter(index, Number::Counter(index).plus(Number::Fixed(-1))));
            let mut effects =
                Vec::from_iter(spent.into_iter().chain(effects).chain(self.effects(&declared.clauses, scope)?));
            let is_roll = matches!(declared.does, Does::Roll { .. });
            if !is_roll {
                effects.extend(self.after_each_step(scope)?);
            }
            let ban = if is_roll { Cond::NEVER } else { self.ban(declared, scope)? };
            self.carry(&mut action, load, declared.name.span)?;
            self.spend(Term::Cond(&guard).size(), declared.name.span)?;
            let is_stocked = supply.map_or(Cond::ALWAYS, |stock| Cond::less(Number::Fixed(0), Number::Counter(stock)));
            let (guard, details) =
                (is_stocked.and(guard.clone()), Details { load, ..self.details(declared, options, scope)? });
            rules.extend((!is_switched_off).then(|| MoveRule {
                guard,
                action,
                effects,
                ban,
                details,
                ..frame.clone()
            }));
        }
        Ok(rules)
    }

    fn after_each_step(&mut self, scope: Scope<'a, '_>) -> Fallible<Vec<Effect>> {
        let (moment, mut effects) = (self.moment, Vec::new());
        self.moment = Moment { origin: true, target: true, ..Moment::default() };
        for clauses in self.step_effects.clone() {
            effects.extend(self.effects(clauses, Scope::of(scope.me))?);
        }
        self.moment = moment;
        Ok(effects)
    }

    fn ban(&mut self, declared: &'a MoveDecl, scope: Scope<'a, '_>) -> Fallible<Cond> {
        (self.moment.history, self.moment.no_moves) = (true, true);
        if let Some(extra) = declared.provided.get(MAX_PROVISOS) {
            return Err(extra.span.fault("join some of these conditions with `and`"));
        }
        declared
            .provided
            .iter()
            .try_fold(Cond::NEVER, |ban, required| Ok(ban.or(self.cond(required, scope)?.negated())))
    }

    fn details(&mut self, declared: &'a MoveDecl, options: &Options, scope: Scope<'a, '_>) -> Fallible<Details> {
        let name = &declared.name;
        if declared.is_named
            && (name.text.is_empty()
                || !name.text.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter)))
        {
            return Err(name.span.fault("a named move's name is one word, since it is written in every record"));
        }
        let words =
            declared.is_named.then(|| name.text.to_lowercase()).into_iter().chain(options.words.iter().cloned());
        let length =
            declared.length.as_ref().map(|length| self.bounded(length, scope, "what a step counts", [1, 1_000]));
        Ok(Details {
            label: Vec::from_iter(words).join(":"),
            chosen: options.chosen.clone(),
            heading: self.heading.in_use(),
            length: length.transpose()?.unwrap_or(0) as usize,
            in_any_order: declared.in_any_order,
            ..Details::default()
        })
    }
}

fn next_stage(declared: &MoveDecl, stages: &[Stage]) -> Option<usize> {
    stages.iter().position(|stage| *stage == Stage::after(declared)).map(|index| index + 1)
}
