//! Dice, and the moves that roll them: a rule for each outcome.

use super::Checker;
use super::evaluate::Scope;
use super::value::Value;
use crate::diagnostic::Fallible;
use crate::syntax::ast::{Does, Expr, Form, MoveDecl};
use crate::{Cond, Details, Die, Effect, MAX_FACES, MAX_OUTCOMES, MoveRule, Number, Priority, Throw};
use std::collections::BTreeMap;

const MAX_FACE: i64 = 1_000;
const MAX_WEIGHT: i64 = 1_000_000;
/// The weights of one roll add up to no more, so that drawing one from 64 bits has no bias to speak of.
const MAX_TOTAL_WEIGHT: u64 = 1 << 40;

impl<'a> Checker<'a> {
    /// For the counter that was last declared.
    pub(super) fn declare_die(&mut self, list: &'a Expr, weights: Option<&'a Expr>) -> Fallible<()> {
        let faces = self.whole_numbers(list, "a die's face", [0, MAX_FACE])?;
        if faces.len() > MAX_FACES {
            return Err(list.span.fault(format!("a die has at most {MAX_FACES} faces")));
        }
        let each = match weights {
            Some(weights) => self.whole_numbers(weights, "a face's weight", [1, MAX_WEIGHT])?,
            None => vec![1; faces.len()],
        };
        if let Some(weights) = weights.filter(|_| each.len() != faces.len()) {
            return Err(weights.span.fault(format!("these are {} weights, for {} faces", each.len(), faces.len())));
        }
        let mut merged = BTreeMap::new();
        faces.into_iter().zip(each).for_each(|(face, weight)| *merged.entry(face).or_default() += weight as u64);
        self.rules.dice.push(Die { counter: self.rules.counters.len() - 1, faces: merged.into_iter().collect() });
        Ok(())
    }

    /// The rules of a roll, written out for each outcome. Any others stay as they are.
    pub(super) fn with_outcomes(
        &mut self,
        declared: &'a MoveDecl,
        rules: Vec<MoveRule>,
        scope: Scope<'a, '_>,
    ) -> Fallible<Vec<MoveRule>> {
        let (Does::Roll { dice, in_any_order }, Some(rule)) = (&declared.does, rules.first()) else { return Ok(rules) };
        let is_plain = declared.options.is_empty() && declared.length.is_none() && !declared.is_named;
        if !is_plain || declared.priority != Priority::Normal {
            return Err(declared
                .name
                .span
                .fault("nobody chooses a roll, so it has no options, priority, `longest` or `named`"));
        }
        // Of a stage's rolls, the first whose `if` holds is made.
        let earlier = self.rules.turn(scope.me).moves.iter().filter(|other| other.stage == rule.stage);
        let firsts = Vec::from_iter(earlier);
        let guards = firsts.chunk_by(|a, b| a.name == b.name).map(|same| same[0].guard.clone().negated());
        let guard = guards.fold(rule.guard.clone(), Cond::and);
        let mut outcomes = Vec::new();
        for throw in self.throws(dice, *in_any_order, scope)? {
            if self.stands(declared, dice, &throw.faces, scope)? {
                let label = Vec::from_iter(throw.faces.iter().map(|face| face.1.to_string())).join(":");
                let terms = rule.effects.iter().flat_map(Effect::terms).chain([crate::analysis::Term::Cond(&guard)]);
                self.spend(terms.map(|term| term.size()).sum(), declared.name.span)?;
                let details = Details { label, throw: Some(throw), ..rule.details.clone() };
                outcomes.push(MoveRule { guard: guard.clone(), details, ..rule.clone() });
            }
        }
        if outcomes.is_empty() {
            return Err(declared.name.span.fault("no outcome of this roll passes its `provided`"));
        }
        Ok(outcomes)
    }

    fn throws(&mut self, names: &'a [Expr], in_any_order: bool, scope: Scope<'a, '_>) -> Fallible<Vec<Throw>> {
        let (mut dice, mut outcomes) = (Vec::<Die>::new(), BTreeMap::from([(Vec::new(), 1_u64)]));
        for name in names {
            let die = match self.evaluate(name, scope)? {
                Value::Number(Number::Counter(counter)) if let Some(die) = self.rules.die(counter) => die.clone(),
                other => return Err(other.mismatch("a die", name.span).hint("declare one with `die pips = 1..6`")),
            };
            if dice.iter().any(|earlier| earlier.counter == die.counter) {
                return Err(name.span.fault("this die is rolled twice at once").hint("declare a second die"));
            }
            if in_any_order && dice.first().is_some_and(|first| first.faces != die.faces) {
                return Err(name.span.fault("only dice that are alike can fall in any order"));
            }
            let weights = [outcomes.values().sum::<u64>(), die.faces.iter().map(|face| face.1).sum()];
            if weights[0].saturating_mul(weights[1]) > MAX_TOTAL_WEIGHT {
                return Err(name.span.fault("the weights of these dice multiply to more than 2^40"));
            }
            for (faces, so_far) in std::mem::take(&mut outcomes) {
                for &(face, weight) in &die.faces {
                    let mut faces = [&faces[..], &[face]].concat();
                    if in_any_order {
                        faces.sort_unstable_by(|a, b| b.cmp(a));
                    }
                    *outcomes.entry(faces).or_default() += so_far * weight;
                }
            }
            if outcomes.len() > MAX_OUTCOMES {
                let fault = name.span.fault(format!("one roll can have at most {MAX_OUTCOMES} outcomes"));
                return Err(fault.hint("roll the dice in separate steps, or `in any order`"));
            }
            dice.push(die);
        }
        let throw = |(faces, weight): (Vec<i64>, u64)| Throw {
            faces: dice.iter().map(|die| die.counter).zip(faces).collect(),
            weight,
        };
        Ok(outcomes.into_iter().map(throw).collect())
    }

    /// Whether an outcome passes the roll's `provided`. One that does not is rolled again.
    fn stands(
        &mut self,
        declared: &'a MoveDecl,
        dice: &'a [Expr],
        faces: &[(usize, i64)],
        scope: Scope<'a, '_>,
    ) -> Fallible<bool> {
        if let ([die, later @ ..], [(_, face), rest @ ..]) = (dice, faces) {
            let name = if let Form::Name(name) = &*die.form { name.as_str() } else { "" };
            return scope
                .binding(name, &Value::Constant(*face as f64), |scope| self.stands(declared, later, rest, scope));
        }
        declared.provided.iter().try_fold(true, |so_far, test| match self.cond(test, scope)? {
            Cond::Fixed(passes) => Ok(so_far && passes),
            _ => Err(test.span.fault("a roll's `provided` can ask only about its own dice, by their names")),
        })
    }

    pub(super) fn check_rolls_stand_alone(&mut self, declared: &MoveDecl) -> Fallible<()> {
        let (rules, is_roll) = (&self.rules, matches!(declared.does, Does::Roll { .. }));
        let is_beside_choice = |rule: &MoveRule| {
            rules.move_names[rule.name] == declared.name.text
                && rules.move_rules().any(|other| other.stage == rule.stage && other.details.throw.is_none())
        };
        if is_roll && rules.move_rules().filter(|rule| rule.details.throw.is_some()).any(is_beside_choice) {
            let hint = "to let the player decide, write `named move roll: pass then continue with throw` and `step throw: roll …`";
            return Err(declared.name.span.fault("a roll cannot be offered beside a player's own moves").hint(hint));
        }
        Ok(())
    }

    /// Dice show nothing between plies, so positions that differ only in their last roll are one.
    pub(super) fn clear_dice(&mut self) {
        for turn in &mut self.rules.turns {
            turn.after.extend(self.rules.dice.iter().map(|die| Effect::SetCounter(die.counter, Number::Fixed(0))));
        }
    }
}
