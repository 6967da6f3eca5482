//! The squares that a path passes on its way: those reached from its start that also lead to its goal.

use super::Lowering;
use super::bits::{Bits, Words};
use super::walk::Walk;
use boardwright_rules::Offset;

/// The one direction that every step takes.
fn heading(walk: &Walk) -> Option<Offset> {
    let mut heading = None;
    let is_straight = walk.all(&mut |part| !matches!(part, Walk::Step(step) if *heading.get_or_insert(*step) != *step));
    heading.filter(|_| is_straight)
}

impl Lowering<'_> {
    pub(super) fn passed(&mut self, walk: &Walk, from: &Bits, to: &Bits) -> Words {
        let (start, mut all) = (self.words(from), self.nothing());
        let mut may_hold_start = false;
        for alternative in &walk.branches() {
            let passed = self.passed_in_line(alternative, from, to).unwrap_or_else(|| {
                may_hold_start = true;
                self.stepped_from(alternative, from, to)
            });
            all = self.or(&all, &passed);
        }
        if may_hold_start { self.without(&all, &start) } else { all }
    }

    /// A straight walk from one square passes everything before the farthest place where it ends.
    fn passed_in_line(&mut self, walk: &Walk, from: &Bits, to: &Bits) -> Option<Words> {
        let direction = heading(walk)?;
        let next = self.stepped(from, direction);
        let (spot, leap) = self.as_one_square(from).and(self.as_one_square(&next))?;
        let (reached, goal) = (self.walk_to_words(walk, from), self.words(to));
        let ends = self.and(&reached, &goal);
        let (ahead, before) = (self.line_from(spot, leap, direction), self.shadow(&ends, -direction));
        Some(self.and(&ahead, &before))
    }

    fn stepped_from(&mut self, walk: &Walk, from: &Bits, to: &Bits) -> Words {
        let mut all = self.nothing();
        match walk {
            Walk::Test(_) => {}
            Walk::Step(_) => {
                let (here, leading) = (self.words(from), self.walk_to_words(&walk.reversed(), to));
                all = self.and(&here, &leading);
            }
            Walk::Repeat(body) => {
                let (reached, leading) = (self.walk(walk, from), self.walk(&walk.reversed(), to));
                all = self.stepped_from(body, &reached, &leading);
            }
            Walk::Choice(parts) => {
                for part in parts {
                    let passed = self.stepped_from(part, from, to);
                    all = self.or(&all, &passed);
                }
            }
            Walk::Sequence(parts) => {
                let mut goals = vec![to.clone()];
                for part in parts.iter().skip(1).rev() {
                    goals.push(self.walk(&part.reversed(), &goals[goals.len() - 1]));
                }
                let mut here = from.clone();
                for (part, goal) in parts.iter().zip(goals.iter().rev()) {
                    let passed = self.stepped_from(part, &here, goal);
                    (all, here) = (self.or(&all, &passed), self.walk(part, &here));
                }
            }
        }
        all
    }
}
