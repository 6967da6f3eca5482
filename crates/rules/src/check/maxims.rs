//! A knowledge file's statements, checked with the game's names in scope.

use super::evaluate::Scope;
use super::{Checker, Moment};
use crate::diagnostic::Fallible;
use crate::syntax::ast::{Advice, Name, Says};
use crate::{Knowledge, Maxim, Number, Test};

impl<'a> Checker<'a> {
    pub(super) fn write_knowledge(&mut self) -> Knowledge {
        let (mut knowledge, counters) = (Knowledge::default(), self.rules.counters.len());
        self.each_statement(|checker, says, span| {
            let scopes = checker.rules.players().iter().map(|&player| Scope::of(player));
            match says {
                Says::Maxim(..) | Says::Reward(_) if Some(span.file) != checker.document.knowledge_file => {
                    return Err(span.fault("this belongs in a knowledge file, not among a game's rules"));
                }
                Says::Maxim(name, force, advice) => {
                    checker.moment = Moment { origin: true, target: true, ..Moment::default() };
                    let tests = scopes.map(|scope| advice.iter().map(|advice| checker.test(advice, scope)).collect());
                    knowledge.maxims.push(Maxim {
                        name: name.text.clone(),
                        force: *force,
                        tests: tests.collect::<Fallible<_>>()?,
                    });
                }
                Says::Reward(_) if knowledge.reward.is_some() => return Err(span.fault("the reward is given twice")),
                Says::Reward(number) => {
                    knowledge.reward =
                        Some(scopes.map(|scope| checker.number(number, scope)).collect::<Fallible<_>>()?);
                }
                _ => return Ok(()),
            }
            let is_new_hand = checker.rules.counters.len() > counters;
            checker.rules.counters.truncate(counters);
            if is_new_hand { Err(span.fault("this game never has that piece in hand")) } else { Ok(()) }
        });
        knowledge
    }

    fn test(&mut self, advice: &'a Advice, scope: Scope<'a, '_>) -> Fallible<Test> {
        Ok(match advice {
            Advice::By(names) => Test::By(names.iter().map(|name| self.move_named(name)).collect::<Fallible<_>>()?),
            Advice::When(cond) => Test::When(self.cond(cond, scope)?),
            Advice::Leaving(cond) => Test::Leaving(self.cond(cond, scope)?),
            Advice::Most(number, sign) => Test::Most(self.number(number, scope)?.times(Number::Fixed(*sign))),
            Advice::Foresee(consequence, is_wanted) => Test::Foresee(*consequence, *is_wanted),
        })
    }

    fn move_named(&self, name: &Name) -> Fallible<usize> {
        let known = &self.rules.move_names;
        known.iter().position(|known| known.eq_ignore_ascii_case(&name.text)).ok_or_else(|| {
            name.span
                .fault(format!("no move is called `{}`", name.text))
                .suggest(&name.text, known.iter().map(String::as_str))
        })
    }
}
