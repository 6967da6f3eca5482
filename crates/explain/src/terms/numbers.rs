//! Numbers, and comparisons of them.

use super::{Conjunction, Quantity};
use crate::clauses::closed;
use crate::speaker::Speaker;
use boardwright_report::words::{indefinite, number, plural};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Counts, Number, Recall, Set};

/// How one number stands to another.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    AtLeast,
    AtMost,
    Exactly,
    Not,
}

impl Relation {
    fn words(self) -> &'static str {
        ["at least", "at most", "exactly", "not exactly"][self as usize]
    }
}

impl Speaker<'_> {
    /// A tally's name, or where a supply of pieces or markers is kept.
    pub fn store(&self, counter: usize) -> String {
        if self.rules.die(counter).is_some() {
            return if self.rules.dice.len() == 1 {
                "the number rolled".into()
            } else {
                format!("the {} die", self.rules.counters[counter].name)
            };
        }
        let counter = &self.rules.counters[counter];
        let whose = counter.owner.map_or("the", |owner| self.whose(owner));
        match counter.counts {
            Counts::Tally { .. } => format!("{whose} {} count", counter.name),
            Counts::Hand(_) => format!("{whose} hand"),
            Counts::Markers => format!("{whose} supply"),
        }
    }

    /// What a supply is of. A tally is of nothing.
    pub fn stock(&self, counter: usize) -> Option<String> {
        match self.rules.counters[counter].counts {
            Counts::Tally { .. } => None,
            Counts::Hand(kind) => Some(self.kind(kind)),
            Counts::Markers => Some(self.marker().into()),
        }
    }

    pub fn amount(&self, amount: &Number) -> String {
        let operand = |part: &Number| match part {
            Number::Sum(..) | Number::Product(..) => format!("({})", self.amount(part)),
            _ => closed(self.amount(part)),
        };
        match amount {
            _ if let Some(words) = self.gloss(Term::Number(amount)).and_then(|gloss| self.written_number(gloss)) => {
                words
            }
            Number::Fixed(value) => value.to_string(),
            Number::Count(set) => self.count(set),
            Number::Counter(counter) => match self.stock(*counter) {
                Some(stock) => format!("the number of {} in {}", plural(&stock), self.store(*counter)),
                None => self.store(*counter),
            },
            Number::OnCells(summary, number, set) => self.on_cells(*summary, *number, set),
            Number::Ply => "the number of moves made so far".into(),
            Number::History(Recall::Cycle) => "the number of moves since the position first occurred".into(),
            Number::History(Recall::Throughout(index)) => {
                format!("the number of pieces that were {}", self.tracked(*index))
            }
            Number::History(recall) => {
                format!("the number of times the position has occurred before{}", whoever(*recall))
            }
            Number::Sum(a, b) => match &**b {
                Number::Product(b, sign) if **sign == Number::Fixed(-1) => {
                    format!("{} minus {}", operand(a), operand(b))
                }
                Number::Fixed(less) if *less < 0 => format!("{} minus {}", operand(a), less.unsigned_abs()),
                Number::If(cond, extra, nothing) if **nothing == Number::Fixed(0) => {
                    let when = self.condition(cond);
                    let when = if when.contains(", ") { format!("({when})") } else { closed(when) };
                    format!("{} plus, if {when}, {}", operand(a), operand(extra))
                }
                _ => format!("{} plus {}", operand(a), operand(b)),
            },
            Number::Product(a, b) if **a == Number::Fixed(2) => format!("twice {}", operand(b)),
            Number::Product(a, b) => format!("{} times {}", operand(a), operand(b)),
            Number::If(cond, yes, no) => {
                format!("({} if {}; otherwise {})", closed(self.amount(yes)), self.condition(cond), self.amount(no))
            }
        }
    }

    /// Sets that cannot share a square are counted apart.
    fn count(&self, set: &Set) -> String {
        let the_number = |set: &Set| format!("the number of {}", self.noun(set, Quantity::Many));
        match self.alternatives_of(set)[..] {
            [a, b] if !Conjunction::of(a, self).holds.meets(Conjunction::of(b, self).holds) => {
                format!("the sum of {} and {}", closed(the_number(a)), the_number(b))
            }
            _ => the_number(set),
        }
    }

    /// That `a` is less than `b`, or with `equal` that it is the same.
    pub fn comparison(&self, a: &Number, b: &Number, equal: bool, negated: bool) -> String {
        let sameness = if negated { Relation::Not } else { Relation::Exactly };
        match (a, b) {
            (amount, &Number::Fixed(bound)) | (&Number::Fixed(bound), amount) if equal => {
                self.bounded(amount, sameness, bound)
            }
            (amount, &Number::Fixed(bound)) if negated => self.bounded(amount, Relation::AtLeast, bound),
            (amount, &Number::Fixed(bound)) => self.bounded(amount, Relation::AtMost, bound.saturating_sub(1)),
            (&Number::Fixed(bound), amount) if negated => self.bounded(amount, Relation::AtMost, bound),
            (&Number::Fixed(bound), amount) => self.bounded(amount, Relation::AtLeast, bound.saturating_add(1)),
            (Number::Count(fewer), Number::Count(more)) if !equal && !negated => {
                let [fewer, more] = [fewer, more].map(|set| closed(self.noun(set, Quantity::Many)));
                format!("there are more {more} than {fewer}")
            }
            _ => {
                let relation =
                    [["less than", "at least"], ["equal to", "not equal to"]][usize::from(equal)][usize::from(negated)];
                format!("{} is {relation} {}", closed(self.amount(a)), self.amount(b))
            }
        }
    }

    fn tracked(&self, index: usize) -> String {
        let tracked = &self.rules.tracked[index];
        let whose = if tracked.player == self.me { "your" } else { "your opponent's" };
        format!("{} after each of {whose} moves since the position first occurred", tracked.description)
    }

    fn bounded(&self, amount: &Number, relation: Relation, bound: i64) -> String {
        let so_many = format!("{} {}", relation.words(), number(bound));
        let is_none = bound == 0 && matches!(relation, Relation::AtMost | Relation::Exactly);
        let is_some = matches!((relation, bound), (Relation::AtLeast, 1) | (Relation::Not, 0));
        match amount {
            Number::Count(set) if is_none || is_some => self.presence(&Conjunction::of(set, self), is_none),
            Number::Count(set) if bound == 1 => format!("there is {so_many} {}", self.noun(set, Quantity::Bare)),
            Number::Count(set) => format!("there are {so_many} {}", self.noun(set, Quantity::Many)),
            Number::Counter(counter) if let Some(stock) = self.stock(*counter).filter(|_| is_none || is_some) => {
                format!(
                    "there {} in {}",
                    if is_none { format!("is no {stock}") } else { format!("is still {}", indefinite(&stock)) },
                    self.store(*counter)
                )
            }
            Number::Ply if bound == 1 => format!("{so_many} move has been made"),
            Number::Ply => format!(
                "{so_many} moves have been made{}",
                if self.rules.turns.len() == 2 { ", counting both players'" } else { "" }
            ),
            Number::History(Recall::Throughout(index)) if is_none || is_some => {
                format!(
                    "{} was {}",
                    if is_none { "no single piece" } else { "one and the same piece" },
                    self.tracked(*index)
                )
            }
            Number::History(recall @ (Recall::Repetitions | Recall::BoardRepetitions)) => {
                let times = match (is_none, is_some) {
                    (true, _) => "not occurred".into(),
                    (_, true) => "occurred".into(),
                    _ if bound == 1 || bound == 2 => {
                        format!("occurred {} {}", relation.words(), ["once", "twice"][bound as usize - 1])
                    }
                    _ => format!("occurred {so_many} times"),
                };
                format!("the position has {times} before{}", whoever(*recall))
            }
            _ => format!("{} is {} {bound}", closed(self.amount(amount)), relation.words()),
        }
    }
}

fn whoever(recall: Recall) -> &'static str {
    if recall == Recall::Repetitions { " with the same player to move" } else { " with either player to move" }
}
