//! What ways mean: for each destination, the states of the board in which some way leads there.

use super::{Setting, Test, Way};
use boardwright_rules::{Occupants, Offset};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A way without the order of its steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub destination: Offset,
    /// The squares that it steps from, if the setting keeps them.
    passed: BTreeSet<Offset>,
    /// Each of these must be on the board and pass its test.
    pub squares: BTreeMap<Offset, Test>,
}

impl Clause {
    /// `None` if the way can never be walked.
    pub fn of(way: &Way, setting: &Setting) -> Option<Clause> {
        let mut clause = Clause { destination: Offset::ZERO, passed: BTreeSet::new(), squares: BTreeMap::new() };
        for (at, test) in way.squares() {
            clause.passed.extend(setting.keeps_passed.then_some(clause.destination));
            clause.destination = at;
            clause.squares.entry(at).and_modify(|known| *known = known.and(test)).or_insert(test);
        }
        if let Some(mover) = setting.mover {
            let origin = clause.squares.get_mut(&Offset::ZERO)?;
            (origin.holds.contains(Some(mover)) && clause.destination != Offset::ZERO).then_some(())?;
            origin.holds = setting.speaker.occupants;
        }
        clause.squares.values().all(|test| test.holds != Occupants::NONE).then_some(clause)
    }

    /// What it asks of a square that it knows to be on the board.
    fn asks(&self, at: Offset, setting: &Setting) -> Option<Test> {
        let board = &setting.speaker.rules.board;
        let is_between = |at: i32, end: i32| (end.min(0)..=end.max(0)).contains(&at);
        self.squares.get(&at).copied().or_else(|| {
            let is_inside = is_between(at.dx, self.destination.dx) && is_between(at.dy, self.destination.dy);
            (is_inside && board.squares.len() == board.width * board.height).then(|| setting.anything())
        })
    }

    /// Whether one of the others holds whenever this does. It may fail to see that, but never claims it wrongly.
    fn implies_one_of(&self, others: &[Clause], setting: &Setting) -> bool {
        let could_follow = |other: &Clause| {
            let fits = |(&at, needed): (&Offset, &Test)| {
                self.asks(at, setting)
                    .is_some_and(|own| own.holds.meets(needed.holds) && needed.atoms & !own.atoms == 0)
            };
            other.passed == self.passed && other.squares.iter().all(fits)
        };
        let Some(index) = others.iter().position(could_follow) else { return false };
        // What the other does not cover is split by the first square on which it fails.
        let mut covered = self.clone();
        others[index].squares.iter().all(|(&at, needed)| {
            let own = self.asks(at, setting).unwrap_or(*needed);
            if !own.holds.meets(!needed.holds) {
                return true;
            }
            let mut rest = covered.clone();
            rest.squares.insert(at, Test { holds: own.holds & !needed.holds, ..own });
            covered.squares.insert(at, own.and(*needed));
            setting.spend(others.len() + self.squares.len()).is_some()
                && rest.implies_one_of(&others[index + 1..], setting)
        })
    }
}

/// The meaning of a set of ways.
#[derive(Default)]
pub struct Language(HashMap<Offset, Vec<Clause>>);

impl Language {
    pub fn of(ways: &[Way], setting: &Setting) -> Language {
        let mut language = Language::default();
        for clause in ways.iter().filter_map(|way| Clause::of(way, setting)) {
            language.0.entry(clause.destination).or_default().push(clause);
        }
        language
    }

    pub fn allows(&self, clause: &Clause, setting: &Setting) -> bool {
        self.0.get(&clause.destination).is_some_and(|others| {
            setting.spend(others.len() + clause.squares.len()).is_some() && clause.implies_one_of(others, setting)
        })
    }

    pub fn allows_all(&self, ways: &[Way], setting: &Setting) -> bool {
        ways.iter().filter_map(|way| Clause::of(way, setting)).all(|clause| self.allows(&clause, setting))
    }
}
