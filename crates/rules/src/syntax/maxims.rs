//! The statements of a knowledge file.

use super::ast::{Advice, Says};
use super::cursor::Cursor;
use crate::diagnostic::Fallible;
use crate::{Consequence, Force};

const CONSEQUENCES: &[(&str, Consequence)] = &[
    ("wins", Consequence::Wins),
    ("loses", Consequence::Loses),
    ("draws", Consequence::Draws),
    ("allows-win", Consequence::AllowsWin),
    ("stops-win", Consequence::StopsWin),
];

impl Cursor<'_> {
    /// `NAME: TEST, TEST, …`
    pub fn maxim(&mut self, force: Force) -> Fallible<Says> {
        let name = self.label("the rule's name")?;
        self.expect(":")?;
        Ok(Says::Maxim(name, force, self.separated(&[","], Cursor::advice)?))
    }

    fn advice(&mut self) -> Fallible<Advice> {
        let is_wanted = !self.eat("not");
        if let Some(consequence) = self.eat_from(CONSEQUENCES) {
            return Ok(Advice::Foresee(consequence, is_wanted));
        }
        Ok(if is_wanted && self.eat("by") {
            Advice::By(self.separated(&["or", "|"], |cursor| cursor.label("a move's name"))?)
        } else if is_wanted && self.eat("when") {
            Advice::When(self.expression()?)
        } else if is_wanted && self.eat("leaving") {
            Advice::Leaving(self.expression()?)
        } else if is_wanted && let Some(sign) = self.eat_from(&[("most", 1), ("least", -1)]) {
            Advice::Most(self.expression()?, sign)
        } else {
            let others: &[_] = if is_wanted { &["by", "when", "leaving", "most", "least"] } else { &[] };
            let words: Vec<_> = CONSEQUENCES.iter().map(|&(word, _)| word).chain(others.iter().copied()).collect();
            return Err(self.misspelled(&format!("one of: {}", words.join(", ")), &words));
        })
    }
}
