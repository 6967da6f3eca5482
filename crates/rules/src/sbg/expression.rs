//! SBG's regular expressions of steps and tests.

use super::scanner::Scanner;
use crate::analysis::Term;
use crate::check::{MAX_POWER, MAX_TERMS, repeat};
use crate::diagnostic::{Fallible, Span};
use crate::{Occupants, Offset, Path, Player, Set};

const MAX_NESTING: usize = 64;

/// Reads an expression as the first player's path.
pub(super) struct Reader<'a, 's> {
    pub scanner: &'s mut Scanner<'a>,
    /// How many terms the file's expressions have come to.
    pub terms: &'s mut usize,
}

impl Reader<'_, '_> {
    pub fn sum(&mut self, nesting: usize) -> Fallible<Path> {
        let mut words = vec![self.word(nesting)?];
        while self.scanner.eat("+") {
            words.push(self.word(nesting)?);
        }
        Ok(Path::choice(words))
    }

    fn word(&mut self, nesting: usize) -> Fallible<Path> {
        let mut parts = vec![self.power(nesting)?];
        while self.scanner.at("(") {
            parts.push(self.power(nesting)?);
        }
        Ok(Path::sequence(parts))
    }

    fn power(&mut self, nesting: usize) -> Fallible<Path> {
        let start = self.scanner.here();
        let mut path = self.bracket(nesting)?;
        while self.scanner.eat("^") || self.scanner.at("*") {
            let size = Term::Path(&path).size();
            if self.scanner.eat("*") {
                self.spend(size, start)?;
                path = repeat(path, self.scanner.since(start))?;
            } else {
                let times = self.scanner.integer("a power", 0, MAX_POWER)? as usize;
                self.spend(size * times, start)?;
                path = Path::sequence(std::iter::repeat_n(path, times));
            }
        }
        Ok(path)
    }

    fn bracket(&mut self, nesting: usize) -> Fallible<Path> {
        let start = self.scanner.here();
        if nesting == MAX_NESTING {
            return Err(start.fault(format!("this is nested more than {MAX_NESTING} deep")));
        }
        self.spend(3, start)?;
        if !self.scanner.eat("(") {
            return Err(self.scanner.unexpected("a step such as `(0,1,e)`"));
        }
        let path = if self.scanner.at("(") { self.sum(nesting + 1)? } else { self.letter()? };
        self.scanner.expect(")").map(|()| path)
    }

    fn letter(&mut self) -> Fallible<Path> {
        let mut distance = || {
            let distance = self.scanner.integer("a step's distance", -1_000, 1_000)?;
            self.scanner.expect(",").map(|()| distance as i32)
        };
        let offset = Offset::new(distance()?, distance()?);
        let tests = [("e", None), ("p", Some(Player::Second)), ("w", Some(Player::First))];
        let Some((_, owner)) = tests.into_iter().find(|(letter, _)| self.scanner.eat(letter)) else {
            return Err(self.scanner.unexpected("`e` (empty), `p` (an opponent's piece) or `w` (one's own)"));
        };
        let test = Path::Test(Set::Holding(owner.map_or(Occupants::EMPTY, |owner| Occupants::owned_by(Some(owner)))));
        Ok(if offset == Offset::ZERO { test } else { Path::Step(offset).then(test) })
    }

    fn spend(&mut self, terms: usize, start: Span) -> Fallible<()> {
        *self.terms += terms;
        if *self.terms <= MAX_TERMS {
            return Ok(());
        }
        Err(self
            .scanner
            .since(start)
            .fault(format!("written out in full, the rules pass the limit of {MAX_TERMS} terms here")))
    }
}

/// The second player's version of the first player's path.
pub(super) fn mirrored(path: &Path) -> Path {
    match path {
        Path::Step(offset) => Path::Step(Offset::new(offset.dx, -offset.dy)),
        Path::Test(Set::Holding(occupants)) if *occupants != Occupants::EMPTY => Path::Test(Set::Holding(
            !*occupants & (Occupants::owned_by(Some(Player::First)) | Occupants::owned_by(Some(Player::Second))),
        )),
        Path::Test(_) => path.clone(),
        Path::Sequence(parts) => Path::Sequence(parts.iter().map(mirrored).collect()),
        Path::Choice(parts) => Path::Choice(parts.iter().map(mirrored).collect()),
        Path::Repeat(body) => Path::Repeat(Box::new(mirrored(body))),
    }
}
