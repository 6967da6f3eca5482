//! Paths derived from other paths: the squares that pieces attack, and the ways off the board.

use super::Checker;
use super::evaluate::Scope;
use super::options::Options;
use crate::analysis::Term;
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Does, Going, Says};
use crate::{Cond, Occupants, Path, Player, Set};

impl<'a> Checker<'a> {
    /// The squares where a piece of `victim`'s could be taken by the opponent's next step, bans aside.
    pub(super) fn attacked(&mut self, victim: Player, span: Span) -> Fallible<Set> {
        if let Some(set) = self.attacked[victim.index()].clone() {
            return self.spend(Term::Set(&set).size(), span).map(|()| set);
        }
        // A move that asks what is attacked, as castling does, is judged here as if nothing were.
        let known = std::mem::replace(&mut self.attacked, [Some(Set::NOTHING), Some(Set::NOTHING)]);
        let (moment, heading) = (std::mem::take(&mut self.moment), std::mem::take(&mut self.heading));
        let set = self.all_attacks(victim);
        (self.attacked, self.moment, self.heading) = (known, moment, heading);
        self.attacked[victim.index()] = set.clone().ok();
        set
    }

    fn all_attacks(&mut self, victim: Player) -> Fallible<Set> {
        let (attacker, mut attacks) = (victim.opponent(), Vec::new());
        for statement in &self.document.statements {
            let Says::Move(declared) = &statement.says else { continue };
            let (Does::Go { pieces, path, going }, false) = (&declared.does, declared.continues_only) else { continue };
            let attack = |checker: &mut Self, scope: Scope<'a, '_>, options: &Options| {
                let own = checker.movers(pieces, scope)?.into_iter().filter(|piece| piece.owner == Some(attacker));
                let (attackers, route) = (own.map(Some).collect(), checker.route(path, scope)?);
                let walked = checker.straighten_move(&route, path.span)?;
                let (capture, _) = checker.onto(&walked, Occupants::owned_by(Some(victim)), path.span)?;
                let reached = Set::Holding(attackers).reach(capture);
                let guard = options.guards.iter().cloned().fold(checker.proviso(&declared.guard, scope)?, Cond::and);
                Ok(Vec::from_iter((reached != Set::NOTHING).then(|| Set::choose(guard, reached, Set::NOTHING))))
            };
            if *going != Going::Pushing {
                self.for_each_option(declared, Scope::of(attacker), &mut |checker, scope, options| {
                    checker.for_each_heading(|checker| attack(checker, scope, options)).map(|each| attacks.extend(each))
                })?;
            }
        }
        Ok(Set::union(attacks))
    }

    /// A path as it would go if one of `victims` stood where it ends: its words that take a step, and the test that
    /// its other words come to.
    fn onto(&mut self, path: &Path, victims: Occupants, span: Span) -> Fallible<(Path, Set)> {
        self.spend(1, span)?;
        Ok(match path {
            Path::Step(_) => (path.clone(), Set::NOTHING),
            Path::Test(set) => (Path::NEVER, supposing(set, victims)),
            Path::Choice(parts) => {
                let each = parts.iter().map(|part| self.onto(part, victims, span)).collect::<Fallible<Vec<_>>>()?;
                let (moving, still): (Vec<_>, Vec<_>) = each.into_iter().unzip();
                (Path::choice(moving), Set::union(still))
            }
            Path::Repeat(body) => (self.copy(path, span)?.then(self.onto(body, victims, span)?.0), Set::EVERYWHERE),
            Path::Sequence(parts) => {
                let (mut endings, mut tests) = (Vec::new(), Vec::new());
                for (index, part) in parts.iter().enumerate().rev() {
                    let (moving, still) = self.onto(part, victims, span)?;
                    // Nothing is supposed of a repeat whose body ends in a bare step, so it stands as it is.
                    let is_unchanged =
                        matches!(part, Path::Repeat(body) if matches!(body.parts().last(), Some(Path::Step(_))));
                    let follows_step = index > 0 && matches!(parts[index - 1], Path::Step(_));
                    let (moving, still) =
                        if is_unchanged && follows_step { (part.clone(), Set::NOTHING) } else { (moving, still) };
                    if moving != Path::NEVER {
                        let word =
                            parts[..index].iter().chain([&moving]).chain(&tests).map(|part| self.copy(part, span));
                        endings.push(Path::sequence(word.collect::<Fallible<Vec<_>>>()?));
                    }
                    if still == Set::NOTHING {
                        return Ok((Path::choice(endings), still));
                    }
                    tests.push(Path::Test(still));
                    tests.retain(|test| *test != Path::Test(Set::EVERYWHERE));
                }
                let failing = tests
                    .into_iter()
                    .filter_map(|test| if let Path::Test(set) = test { Some(set.complement()) } else { None });
                (Path::choice(endings), Set::union(failing.collect()).complement())
            }
        })
    }

    /// The path that ends wherever `path` is about to step off the board.
    pub(super) fn leaving(&mut self, path: &Path, span: Span) -> Fallible<Path> {
        Ok(match path {
            Path::Step(offset) => Path::test(Set::fixed(self.rules.board.border(*offset))),
            Path::Test(_) => Path::NEVER,
            Path::Choice(parts) => {
                Path::choice(parts.iter().map(|part| self.leaving(part, span)).collect::<Fallible<Vec<_>>>()?)
            }
            Path::Repeat(body) => self.copy(path, span)?.then(self.leaving(body, span)?),
            Path::Sequence(parts) => {
                let mut ways = Vec::new();
                for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.has_step()) {
                    let before = parts[..index].iter().map(|earlier| self.copy(earlier, span));
                    ways.push(Path::sequence(before.collect::<Fallible<Vec<_>>>()?).then(self.leaving(part, span)?));
                }
                Path::choice(ways)
            }
        })
    }

    pub(super) fn copy(&mut self, path: &Path, span: Span) -> Fallible<Path> {
        self.spend(Term::Path(path).size(), span).map(|()| path.clone())
    }
}

/// A test of a square on which one of `victims` is supposed to stand.
fn supposing(set: &Set, victims: Occupants) -> Set {
    match set {
        Set::Holding(occupants) if !occupants.meets(victims) => Set::NOTHING,
        Set::Holding(occupants) if !victims.meets(!*occupants) => Set::EVERYWHERE,
        Set::Not(inner) => supposing(inner, victims).complement(),
        Set::And(a, b) => supposing(a, victims).and(supposing(b, victims)),
        Set::Or(a, b) => supposing(a, victims).or(supposing(b, victims)),
        other => other.clone(),
    }
}
