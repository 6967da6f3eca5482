//! Pins, derived from the bans: which steps could break one, so that a list of steps need test no others.
//!
//! Suppose a threat does not hold now and holds after a step. Follow its line back from the seed: the first test
//! that the step made true fails now, on a square that the walk reaches now. So only a step that leaves or enters
//! such a square, or that moves a seed, can break the ban.

use super::Lowering;
use super::apply::Class;
use super::bits::{Bits, Words};
use super::changes::Changes;
use super::expressions::Inputs;
use super::threats::Threat;
use super::walk::Walk;
use crate::program::{ANY_BITS, Node};
use boardwright_rules::analysis::{Term, possible_occupants};
use boardwright_rules::{Action, Ban, Cond, Effect, Occupants, Player, Set};

/// The squares that a step must leave or enter to break a ban.
pub(super) struct Risks {
    pub origins: Words,
    pub targets: Words,
    /// The classes whose steps are always tested, because their effects could break a ban too.
    pub classes: Vec<bool>,
}

/// Whether a square's passing the test depends on that square alone.
fn is_local(set: &Set) -> bool {
    Term::Set(set).all(&mut |term| {
        matches!(
            term,
            Term::Set(
                Set::Fixed(_)
                    | Set::Holding(_)
                    | Set::Marked(_)
                    | Set::Walled(_)
                    | Set::Not(_)
                    | Set::And(..)
                    | Set::Or(..)
            )
        )
    })
}

impl Lowering<'_> {
    /// `None` if every step has to be tested.
    pub(super) fn risks(&mut self, player: Player, classes: &[Class], inputs: &Inputs) -> Option<Risks> {
        let (rules, turn) = (self.rules, self.rules.turn(player));
        let as_threat = |ban: &Ban| matches!(&ban.when, Cond::Any(set) if self.as_threat(set).is_some());
        let is_disturbed =
            turn.before.iter().any(Effect::places_pieces) || turn.after_affects_bans() || rules.stacks.is_some();
        if turn.bans.is_empty() || !turn.bans.iter().all(as_threat) || is_disturbed {
            return None;
        }
        let is_risky = |class: &Class| {
            let mut changes = Changes::default();
            let effects = turn.before.iter().filter(|effect| !clears_target(effect, class)).chain(&class.rule.effects);
            effects.for_each(|effect| changes.add_effect(rules, effect));
            let is_plain = match class.rule.action {
                Action::Go { promotion, .. } => promotion.is_none(),
                Action::Drop { piece, .. } => {
                    piece.owner == Some(player)
                        && turn.bans.iter().all(|ban| !self.may_be_seed(&ban.when, piece.into()))
                }
                _ => false,
            };
            !is_plain
                || class.rule.ban != Cond::NEVER
                || turn.bans.iter().any(|ban| changes.can_move(Term::Cond(&ban.when), true))
        };
        let mut risks =
            Risks { origins: self.nothing(), targets: self.nothing(), classes: classes.iter().map(is_risky).collect() };
        for ban in &turn.bans {
            let Cond::Any(set) = &ban.when else { return None };
            self.add_risks(&self.as_threat(set)?, player, inputs, &mut risks)?;
        }
        Some(risks)
    }

    fn may_be_seed(&self, ban: &Cond, piece: Occupants) -> bool {
        let Cond::Any(set) = ban else { return true };
        self.as_threat(set).is_none_or(|threat| possible_occupants(threat.seeds).meets(piece))
    }

    fn add_risks(&mut self, threat: &Threat, player: Player, inputs: &Inputs, risks: &mut Risks) -> Option<()> {
        let mine = Occupants::owned_by(Some(player));
        let (mut leaving, mut entering) = (Changes::default(), Changes::default());
        leaving.replace(self.rules, mine, Occupants::EMPTY);
        entering.replace(self.rules, Occupants::ALL, mine);
        let opens = |changes: &Changes| threat.lines.iter().any(|(path, _)| changes.can_move(Term::Path(path), true));
        let is_understood = threat.lines.iter().all(|(path, source)| {
            let has_local_tests = Term::Path(path).all(&mut |term| !matches!(term, Term::Set(set) if !is_local(set)));
            has_local_tests
                && is_local(source)
                && [&leaving, &entering].iter().all(|c| !c.can_move(Term::Set(source), true))
        });
        if !is_understood || !matches!(threat.seeds, Set::Holding(_)) {
            return None;
        }

        let (seeds, lines) = (self.set(threat.seeds, inputs), self.prepare_lines(threat, inputs));
        let (variables, holds) = (self.variables_from(&self.nothing()), self.b.variable_from(Node::ZERO));
        self.for_each_square(&seeds, |this, seed, done| {
            let hit = this.hits(&lines, seed);
            this.b.assign(holds, hit);
            this.b.jump_if(hit, done);
            let mut blocking = this.read_plane(&variables);
            for (walk, sources) in &lines {
                let mut failing = this.nothing();
                this.note_failures(walk, &this.at(seed), &mut failing);
                // A line with no source anywhere on it stays harmless however it is opened.
                let in_reach = this.walk_to_words(&untested(walk), &this.at(seed));
                let has_source = this.meet(&in_reach, sources);
                let failing = this.only_if(has_source, &failing);
                blocking = this.or(&blocking, &failing);
            }
            this.b.assign_all(&variables, &blocking);
        });
        let (blocking, holds, everywhere) =
            (self.read_plane(&variables), self.b.read(holds, ANY_BITS), self.everywhere());
        let pinned = if opens(&leaving) { self.or(&seeds, &blocking) } else { seeds };
        let screens = if opens(&entering) { blocking } else { self.nothing() };
        let targets = self.select(holds, &everywhere, &screens);
        (risks.origins, risks.targets) = (self.or(&risks.origins, &pinned), self.or(&risks.targets, &targets));
        Some(())
    }

    /// Adds to `failing` the squares where the walk meets a test and fails it.
    fn note_failures(&mut self, walk: &Walk, from: &Bits, failing: &mut Words) {
        match walk {
            Walk::Step(_) => {}
            Walk::Test(test) => {
                let here = self.words(from);
                let failed = self.without(&here, test);
                *failing = self.or(failing, &failed);
            }
            Walk::Choice(parts) => parts.iter().for_each(|part| self.note_failures(part, from, failing)),
            Walk::Repeat(body) => {
                let reached = self.walk(walk, from);
                self.note_failures(body, &reached, failing);
            }
            Walk::Sequence(parts) => {
                let mut here = from.clone();
                for part in parts {
                    self.note_failures(part, &here, failing);
                    here = self.walk(part, &here);
                }
            }
        }
    }
}

/// Whether the effect only removes what the step is about to replace anyway.
fn clears_target(effect: &Effect, class: &Class) -> bool {
    fn is_within_target(set: &Set) -> bool {
        *set == Set::Target || matches!(set, Set::And(a, b) if is_within_target(a) || is_within_target(b))
    }
    let replaces = matches!(class.rule.action, Action::Go { .. } | Action::Drop { .. });
    replaces && matches!(effect, Effect::Put(None, set) if is_within_target(set))
}

fn untested(walk: &Walk) -> Walk {
    match walk {
        Walk::Step(_) => walk.clone(),
        Walk::Test(_) => Walk::Sequence(Vec::new()),
        Walk::Sequence(parts) => {
            Walk::Sequence(parts.iter().filter(|part| !matches!(part, Walk::Test(_))).map(untested).collect())
        }
        Walk::Choice(parts) => Walk::Choice(parts.iter().map(untested).collect()),
        Walk::Repeat(body) => Walk::Repeat(Box::new(untested(body))),
    }
}
