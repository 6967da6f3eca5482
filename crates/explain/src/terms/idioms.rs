//! The shapes of term that board games have words for: threats, groups, rows, flanks and cages.

use super::conjunction::{disjuncts, sequence_parts};
use super::predicates::Verb;
use super::{Conjunction, Quantity};
use crate::clauses::closed;
use crate::movement::movements;
use crate::paths::{Heading, Language, Run, Setting, Test, Way, family};
use crate::speaker::Speaker;
use boardwright_report::words::{indefinite, number};
use boardwright_rules::analysis::{Term, landing_occupants};
use boardwright_rules::{Action, Cond, Kind, Occupants, Offset, Path, Player, Set};
use std::collections::HashMap;

/// The members and the seeds of the groups that a set is made of, if it is.
pub fn group<'s>(set: &'s Set, speaker: &Speaker) -> Option<(Occupants, &'s Set)> {
    let (Set::Reach(seeds, path), false) = (set, speaker.has_own_words(set)) else { return None };
    let [first @ Path::Test(Set::Holding(members)), Path::Repeat(body)] = sequence_parts(path) else { return None };
    matches!(sequence_parts(body), [step, test] if test == first && speaker.is_neighbouring(step))
        .then_some((*members, seeds))
}

impl Speaker<'_> {
    /// The steps of a path that is a choice of steps and nothing more.
    pub fn single_steps(&self, path: &Path) -> Option<Vec<Offset>> {
        let choices = if let Path::Choice(parts) = path { parts } else { std::slice::from_ref(path) };
        let steps = choices.iter().map(|part| if let Path::Step(step) = part { Some(*step) } else { None });
        let mut steps: Vec<Offset> = steps.collect::<Option<_>>()?;
        steps.sort_unstable();
        steps.dedup();
        Some(steps)
    }

    /// Whether the path is one step to any cell that shares an edge.
    pub fn is_neighbouring(&self, path: &Path) -> bool {
        let mut neighbours = family(self.rules.board.cells, Offset::new(1, 0));
        neighbours.retain(|step| self.is_hexagonal() || step.dx == 0 || step.dy == 0);
        self.single_steps(path) == Some(neighbours)
    }

    /// The player who could lose a piece on exactly these squares to the other's next step, if there is one.
    pub fn victim_of(&self, set: &Set) -> Option<Player> {
        let mut threats = Vec::new();
        for part in disjuncts(set) {
            let (guard, reach) = match part {
                Set::If(guard, reach, otherwise) if **otherwise == Set::NOTHING => (&**guard, &**reach),
                _ => (&Cond::ALWAYS, part),
            };
            let Set::Reach(start, path) = reach else { return None };
            let Set::Holding(attackers) = **start else { return None };
            threats.push((guard, attackers, &**path));
        }
        let owns_all =
            |&player: &Player| threats.iter().all(|threat| !threat.1.meets(!Occupants::owned_by(Some(player))));
        let attacker = self.rules.players().iter().copied().find(owns_all)?;
        let mut setting = Setting::new(*self, None, false);
        let victims = setting.holding(Occupants::owned_by(Some(attacker.opponent())));

        // For each kind and guard, the captures that the set stands for and those that the rules allow.
        let mut captures = HashMap::<(Kind, &Cond), [Vec<Way>; 2]>::new();
        let movements = movements(self.rules.turn(attacker));
        let kinds =
            |attackers: Occupants| (0..self.rules.kinds.len()).filter(move |&k| attackers.meets(Occupants::of_kind(k)));
        let claimed = threats.iter().flat_map(|&(guard, who, path)| kinds(who).map(move |kind| (0, kind, guard, path)));
        let allowed = movements
            .iter()
            .filter(|m| m.rule.stage == 0 && landing_occupants(&m.path).meets(victims.holds))
            .map(|m| (1, m.kind, &m.rule.guard, &m.path));
        for (side, kind, guard, path) in claimed.chain(allowed) {
            for mut way in setting.ways(path)?.into_iter().filter(|way| !way.steps.is_empty()) {
                let asks_for_victim = way.end().holds != self.occupants && !victims.holds.meets(!way.end().holds);
                (side == 1 || !asks_for_victim && way.end().holds.meets(victims.holds)).then_some(())?;
                *way.end() = way.end().and(victims);
                captures.entry((kind, guard)).or_default()[side].push(way);
            }
        }
        let covers = |a: &[Way], b: &[Way]| Language::of(a, &setting).allows_all(b, &setting);
        let mut captures: Vec<_> = captures.into_iter().collect();
        captures.sort_by_cached_key(|((kind, guard), _)| (*kind, format!("{guard:?}")));
        captures.iter().all(|(_, [a, b])| covers(a, b) && covers(b, a)).then_some(attacker.opponent())
    }

    /// The only run of a path that is one run along whole families of lines, and the name of those lines.
    fn straight(&self, path: &Path, keeps_passed: bool) -> Option<(Setting<'_>, Run, &'static str)> {
        let mut setting = Setting::new(*self, None, keeps_passed);
        let [phrase] = <[_; 1]>::try_from(setting.cover(path)?).ok()?;
        let [run] = <[Run; 1]>::try_from(phrase.runs).ok()?;
        let Heading::Any(steps) = &run.heading else { return None };
        let lines = self.lines(steps).filter(|_| phrase.start == setting.anything() && run.walls.is_none())?;
        Some((setting, run, lines))
    }

    /// What a path crosses and along which lines, and its test of where it ends, if it goes either way along them
    /// over one or more pieces.
    fn bracket(&self, path: &Path, keeps_passed: bool) -> Option<(String, &'static str, Set)> {
        let (setting, run, lines) = self.straight(path, keeps_passed)?;
        let steps = run.heading.steps(Offset::ZERO);
        let goes_both_ways = steps.iter().all(|&step| steps.contains(&-step));
        (goes_both_ways && (run.least, run.most) == (2, None) && !run.over.holds.contains(None))
            .then(|| (closed(self.noun(&setting.set(run.over), Quantity::Many)), lines, setting.set(run.end)))
    }

    pub fn flank(&self, path: &Path) -> Option<(String, &'static str)> {
        let (between, lines, end) = self.bracket(path, false)?;
        (end == Set::Holding(self.occupants)).then_some((between, lines))
    }

    /// The predicate for the squares along such a path from one square.
    pub fn flanked(&self, start: &Set, path: &Path, verb: Verb) -> Option<String> {
        let (from, (between, lines, end)) = (self.definite(start)?, self.bracket(path, true)?);
        let (lie, end) = (verb.of("lie", "lies"), self.noun(&end, Quantity::One));
        Some(format!("{lie} in an unbroken line of {between}, {lines}, between {from} and {end}"))
    }

    /// `you have nowhere to put a disc`, if the set is where a player's only drop may go, and is long to say.
    fn room(&self, set: &Set, negated: bool) -> Option<String> {
        let room_of = |&player: &Player| {
            let turn = self.rules.turn(player);
            let mut drops = turn.moves.iter().filter(|rule| matches!(rule.action, Action::Drop { .. }));
            let (Some(rule), None) = (drops.next(), drops.next()) else { return None };
            let Action::Drop { piece, squares, .. } = &rule.action else { return None };
            let is_free = (rule.stage, &rule.guard, &rule.ban) == (0, &Cond::ALWAYS, &Cond::NEVER);
            let has_path = !Term::Set(set).all(&mut |term| !matches!(term, Term::Path(_)));
            (squares == set && is_free && turn.bans.is_empty() && has_path).then_some((player, piece.kind))
        };
        let (player, kind) = [self.me, self.rules.next(self.me)].iter().find_map(room_of)?;
        let who = if player == self.me { "you have" } else { "your opponent has" };
        let room = if negated { "nowhere" } else { "somewhere" };
        Some(format!("{who} {room} to put {}", indefinite(&self.kind(kind))))
    }

    /// That a set has a square, where that means room for a drop, a row, a chain or a journey.
    pub fn idiom(&self, set: &Set, negated: bool) -> Option<String> {
        if let Some(room) = self.room(set, negated) {
            return Some(room);
        }
        let (start, path) = match set {
            _ if self.has_own_words(set) => return None,
            Set::Answer(question) => return self.any_answer(question, negated),
            Set::Reach(start, path) => (start, path),
            _ => return None,
        };
        self.row(start, path, negated)
            .or_else(|| self.chain(start, path, negated))
            .or_else(|| self.journey(start, path, negated))
    }

    fn row(&self, start: &Set, path: &Path, negated: bool) -> Option<String> {
        let (mut setting, run, lines) = self.straight(path, false)?;
        let members: Test = setting.test(start)?;
        let is_row = run.most == Some(run.least) && run.end == members && (run.is_single() || run.over == members);
        is_row.then(|| {
            let (length, members) = (number(run.least as i64 + 1), closed(self.noun(start, Quantity::Many)));
            format!("there are {}{length} or more {members} in a row, {lines}", if negated { "nowhere " } else { "" })
        })
    }

    /// `rank 1`, `your king`: one end of a chain or a journey.
    fn terminus(&self, set: &Set) -> String {
        let all = Conjunction::of(set, self);
        let area = self.area(all.region).filter(|_| all.holds == self.occupants && all.rest.is_empty());
        area.unwrap_or_else(|| closed(self.noun(set, Quantity::One)))
    }

    fn chain(&self, start: &Set, path: &Path, negated: bool) -> Option<String> {
        let [route @ .., Path::Test(goal)] = sequence_parts(path) else { return None };
        let (members, _) = group(&start.clone().reach(Path::sequence(route.to_vec())), self)?;
        let (article, members) = (if negated { "no" } else { "a" }, self.noun(&Set::Holding(members), Quantity::Many));
        Some(format!("{article} group of {members} joins {} to {}", self.terminus(start), self.terminus(goal)))
    }

    /// Any number of steps, to a goal or off the board.
    fn journey(&self, start: &Set, path: &Path, negated: bool) -> Option<String> {
        let [Path::Repeat(body), end] = sequence_parts(path) else { return None };
        let leaving = |way: &Path| match sequence_parts(way) {
            [tests @ .., Path::Step(step)] if !tests.iter().any(Path::has_step) => {
                Some(Path::sequence(tests.to_vec()).then(Path::test(Set::fixed(self.rules.board.border(*step)))))
            }
            _ => None,
        };
        let exits = || body.parts().iter().map(leaving).collect::<Option<Vec<_>>>().map(Path::choice);
        let goal = match (&**body, end) {
            (_, Path::Test(goal)) => format!("to {}", self.terminus(goal)),
            (Path::Choice(_), _) if exits()? == *end => "to beyond the edge of the board".into(),
            _ => return None,
        };
        let (article, step) = (if negated { "no" } else { "a" }, self.route(body, false));
        let step = if step.contains([';', '(']) { format!("({step})") } else { step };
        Some(format!("there is {article} path from {} {goal}, with each step going {step}", self.terminus(start)))
    }
}
