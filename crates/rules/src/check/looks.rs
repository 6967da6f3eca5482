//! The `show` and `hide` statements.

use super::evaluate::Scope;
use super::value::Value;
use super::{Checker, Meaning};
use crate::diagnostic::Fallible;
use crate::syntax::ast::{Expr, Says, Show};
use crate::{Number, Offset};

const MAX_LABEL: usize = 40;
/// The most sets of squares that are pointed out in each position.
const MAX_SPOTS: usize = 16;

impl<'a> Checker<'a> {
    pub(super) fn write_looks(&mut self) {
        self.rules.looks.lines = self.rules.lines.clone();
        let (counters, fuel) = (self.rules.counters.len(), self.fuel);
        self.each_statement(|checker, says, span| match says {
            // A variant need not fit its parent's looks.
            Says::Show(show) => checker.show(show).or_else(|fault| if span.file == 0 { Err(fault) } else { Ok(()) }),
            _ => Ok(()),
        });
        self.fuel = fuel;
        if self.rules.counters.len() > counters {
            self.report_missing("a `show` asks about a hand that no rule uses", "take `in hand` out of it");
        }
    }

    fn show(&mut self, show: &'a Show) -> Fallible<()> {
        match show {
            Show::Points => {
                let board = &self.rules.board;
                let onwards = board.orthogonal().into_iter().filter(|&step| step > Offset::ZERO);
                self.rules.looks.lines =
                    board.straight_lines(&Vec::from_iter(onwards.map(|step| (step, board.squares))));
            }
            Show::Lines(lines) => {
                let lines = self.lines(lines)?;
                self.rules.looks.lines.extend(lines);
            }
            Show::Chequered(is_chequered) => self.rules.looks.is_chequered = Some(*is_chequered),
            Show::Discs(has_discs) => self.rules.looks.has_discs = Some(*has_discs),
            Show::Label(label, _)
                if label.text.chars().count() > MAX_LABEL || label.text.contains(char::is_control) =>
            {
                return Err(label.span.fault(format!("a label has at most {MAX_LABEL} printable characters")));
            }
            Show::Label(label, squares) => {
                let squares = self.fixed_squares(squares, Scope::FIRST)?;
                self.rules.looks.labels.extend((!squares.is_empty()).then(|| (label.text.clone(), squares)));
            }
            Show::Hide(name) if matches!(self.names.get(name.text.as_str()), Some((_, Meaning::Counter))) => {
                self.rules.looks.counters.insert(name.text.clone(), false);
            }
            Show::Hide(name) => {
                return Err(name
                    .span
                    .fault(format!("no counter is called `{}`", name.text))
                    .hint("a mark is hidden unless it is shown"));
            }
            Show::Thing { what, is_mine: true } => self.show_for_each_player(what)?,
            Show::Thing { what, is_mine: false } => match self.evaluate(what, Scope::FIRST)? {
                Value::Number(Number::Counter(counter)) => {
                    self.rules.looks.counters.insert(self.rules.counters[counter].name.clone(), true);
                }
                Value::List(items) if let Some(regions) = self.as_regions(&items) => {
                    self.rules.looks.outlined.extend(regions)
                }
                other => {
                    let squares = other.into_set(what.span)?;
                    self.rules.looks.spots.push((None, squares));
                }
            },
        }
        match show {
            Show::Thing { what, .. } if self.rules.looks.spots.len() > MAX_SPOTS => {
                self.rules.looks.spots.truncate(MAX_SPOTS);
                Err(what
                    .span
                    .fault(format!("at most {MAX_SPOTS} sets of squares can be shown, counting each player's")))
            }
            _ => Ok(()),
        }
    }

    /// Fixed squares on the rim are a player's sides, and any others are marked in that player's colour.
    fn show_for_each_player(&mut self, what: &'a Expr) -> Fallible<()> {
        let board = &self.rules.board;
        let inside = board.orthogonal().into_iter().fold(board.squares, |inside, step| inside - board.border(step));
        for &player in self.rules.players() {
            let set = self.set(what, Scope::of(player))?;
            match self.as_fixed(&set).filter(|&squares| (squares & inside).is_empty()) {
                Some(squares) => {
                    self.rules.looks.sides[player.index()] = self.rules.looks.sides[player.index()] | squares
                }
                None => self.rules.looks.spots.push((Some(player), set)),
            }
        }
        Ok(())
    }
}
