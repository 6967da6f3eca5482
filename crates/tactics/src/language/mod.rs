//! Tactics as data: read from a knowledge file, and written as one, as English or as Prolog.

mod clause;
mod reading;
mod sentence;
mod vocabulary;
mod writing;

pub(crate) use clause::*;
pub use reading::{BUNDLED, bundled};
pub use vocabulary::vocabulary;
pub(crate) use vocabulary::{Measure, Predicate};
pub(crate) use writing::variable_name;

use crate::worth::Worths;
use boardwright_engine::Game;
use boardwright_rules::{Cond, Force, Number, Phrase, Set};

/// An ordered list of tactics for one game.
#[derive(Clone, Debug)]
pub struct Tactics {
    pub(crate) setting: Setting,
    pub list: Vec<Tactic>,
}

/// What literals refer to.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub game: Game,
    pub worths: Worths,
    pub regions: Vec<Phrase<Set>>,
}

#[derive(Clone, Debug)]
pub struct Tactic {
    pub name: String,
    /// Its author's sentence, in place of the one made from its tests.
    about: Option<String>,
    pub(crate) force: Force,
    /// Each narrows down the steps that passed those before it.
    pub(crate) tests: Vec<Test>,
}

#[derive(Clone, Debug)]
pub(crate) enum Test {
    Clause(Clause),
    /// With 1 the steps that make the measure highest, and with −1 lowest.
    Best(Measure, i64),
    When(Phrase<Cond>),
    Leaving(Phrase<Cond>),
    Most(Phrase<Number>, i64),
}

impl Tactic {
    pub(crate) fn new(name: String, tests: Vec<Test>) -> Tactic {
        Tactic { name, about: None, force: Force::Play, tests }
    }

    pub(crate) fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.tests.iter().filter_map(|test| if let Test::Clause(clause) = test { Some(clause) } else { None })
    }
}

impl Tactics {
    pub fn game(&self) -> &Game {
        &self.setting.game
    }
}

impl Setting {
    /// The kind of piece that a literal asks for, if that is all it asks.
    pub fn kind(&self, literal: &Literal) -> Option<&str> {
        let region = self.regions.get(literal.argument as usize).filter(|_| literal.predicate == Predicate::In)?;
        let mut names = self.game.rules().kinds.iter().map(|kind| kind.name.as_str());
        names.find(|name| name.eq_ignore_ascii_case(&region.text))
    }
}
