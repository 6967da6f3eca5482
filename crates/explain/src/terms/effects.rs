//! Effects as instructions: `remove the castling mark from the square being left`.

use super::{Conjunction, Quantity};
use crate::clauses::closed;
use crate::speaker::Speaker;
use boardwright_report::words::{indefinite, plural, spelled};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Cond, Counts, Effect, Number, Occupants, Offset, Path, Piece, Set, Squares};

/// An effect's condition, and what it does when that holds.
fn unconditional(effect: &Effect) -> (Cond, Effect) {
    let unwrapped = |set: &Set, otherwise: Set, rebuild: &dyn Fn(Set) -> Effect| match set {
        Set::If(cond, yes, no) if **no == otherwise => ((**cond).clone(), rebuild((**yes).clone())),
        _ => (Cond::ALWAYS, effect.clone()),
    };
    match effect {
        Effect::Put(piece, set) => unwrapped(set, Set::NOTHING, &|set| Effect::Put(*piece, set)),
        Effect::Flip(set) => unwrapped(set, Set::NOTHING, &Effect::Flip),
        Effect::Carry(set, steps) => unwrapped(set, Set::NOTHING, &|set| Effect::Carry(set, steps.clone())),
        Effect::Wall(side, set) => unwrapped(set, Set::NOTHING, &|set| Effect::Wall(*side, set)),
        Effect::SetMark(mark, set) => unwrapped(set, Set::Marked(*mark), &|set| Effect::SetMark(*mark, set)),
        Effect::SetCounter(counter, Number::If(cond, yes, no)) if **no == Number::Counter(*counter) => {
            ((**cond).clone(), Effect::SetCounter(*counter, (**yes).clone()))
        }
        &Effect::SetNumber { number, ref squares, ref value, adds } => unwrapped(squares, Set::NOTHING, &|squares| {
            Effect::SetNumber { number, squares, value: value.clone(), adds }
        }),
        &Effect::Gather { number, ref from, into } => {
            unwrapped(from, Set::NOTHING, &|from| Effect::Gather { number, from, into })
        }
        Effect::Unstack(end, set) => unwrapped(set, Set::NOTHING, &|set| Effect::Unstack(*end, set)),
        Effect::Tuck(piece, set) => unwrapped(set, Set::NOTHING, &|set| Effect::Tuck(*piece, set)),
        Effect::SetCounter(..) | Effect::Sow { .. } => (Cond::ALWAYS, effect.clone()),
        Effect::MoveAgain(cond) => (cond.clone(), Effect::MoveAgain(Cond::ALWAYS)),
    }
}

/// What an effect adds to its counter, if it does.
fn increase(effect: &Effect) -> Option<(usize, &Number)> {
    match effect {
        Effect::SetCounter(counter, Number::Sum(old, more)) if **old == Number::Counter(*counter) => {
            Some((*counter, more))
        }
        _ => None,
    }
}

impl Speaker<'_> {
    /// One instruction for each effect that does anything, to be followed in order.
    pub fn instructions(&self, effects: &[Effect]) -> Vec<String> {
        let effects: Vec<(Cond, Effect)> = effects.iter().map(unconditional).collect();
        let (mut instructions, mut rest) = (Vec::new(), &effects[..]);
        while let [(cond, effect), ..] = rest {
            let (deed, used) =
                self.pocketing(rest).map_or_else(|| (self.deed(effect), 1), |(deed, used)| (Some(deed), used));
            // The "otherwise" of a deed with two branches must not seem to belong to the effect's own condition.
            let fenced = |deed: String| {
                if *cond != Cond::ALWAYS && deed.starts_with("if ") { format!("({deed})") } else { deed }
            };
            instructions.extend(deed.filter(|_| *cond != Cond::NEVER).map(|deed| self.conditional(cond, fenced(deed))));
            rest = &rest[used..];
        }
        instructions
    }

    /// `None` if it does nothing.
    fn deed(&self, effect: &Effect) -> Option<String> {
        let every = |set: &Set| (*set != Set::NOTHING).then(|| self.noun(set, Quantity::Every));
        Some(match effect {
            Effect::SetNumber { .. }
            | Effect::Gather { .. }
            | Effect::Sow { .. }
            | Effect::Unstack(..)
            | Effect::Tuck(..) => self.cell_deed(effect)?,
            Effect::Put(None, set) if self.rules.stacks.is_some() => {
                format!("remove the whole stack from {}", every(set)?)
            }
            Effect::Put(None, set) => format!("remove {}", self.pieces_on(set)?),
            Effect::Put(Some(piece), set) => format!("put {} on {}", self.new_piece(*piece), every(set)?),
            Effect::Flip(set) => format!("flip {}", self.pieces_on(set)?),
            Effect::Carry(set, steps) => self.carrying(set, steps)?,
            Effect::Wall(side, set) => {
                format!("put {} on the {} of {}", indefinite(self.marker()), self.edge(*side), every(set)?)
            }
            Effect::SetMark(mark, set) => {
                let (name, marked) = (&self.rules.marks[*mark].name, Set::Marked(*mark));
                match set {
                    _ if *set == marked => return None,
                    &Set::NOTHING => format!("remove every {name} mark"),
                    Set::Or(old, more) if **old == marked => format!("put the {name} mark on {}", every(more)?),
                    Set::And(old, kept) if **old == marked => {
                        format!("remove the {name} mark from {}", every(&kept.clone().complement())?)
                    }
                    _ if Term::Set(set).any(|term| matches!(term, Term::Set(read) if *read == marked)) => {
                        format!("leave the {name} mark on nothing but {}", every(set)?)
                    }
                    _ => format!("remove every {name} mark, and put one on {}", every(set)?),
                }
            }
            Effect::SetCounter(counter, Number::If(cond, yes, no)) if !matches!(**yes, Number::If(..)) => {
                let [yes, no] = [yes, no].map(|value| self.deed(&Effect::SetCounter(*counter, (**value).clone())));
                let [yes, no] = [yes, no].map(|deed| deed.unwrap_or_else(|| "do nothing".into()));
                format!("{}; otherwise {no}", self.conditional(cond, yes))
            }
            Effect::SetCounter(counter, value) => {
                let (store, whole) = (self.store(*counter), self.amount(&Number::Counter(*counter)));
                match (increase(effect), self.stock(*counter)) {
                    _ if *value == Number::Counter(*counter) => return None,
                    (Some((_, &Number::Fixed(more))), Some(stock)) if more > 0 => {
                        format!("add {} to {store}", spelled(more, &stock))
                    }
                    (Some((_, &Number::Fixed(less))), _) if less < 0 => {
                        format!("take {} from {whole}", less.unsigned_abs())
                    }
                    (Some((_, more)), _) => format!("add {} to {whole}", closed(self.amount(more))),
                    (None, _) => format!("set {whole} to {}", self.amount(value)),
                }
            }
            Effect::MoveAgain(_) => "take another turn after this one".into(),
        })
    }

    fn carrying(&self, set: &Set, steps: &[(Squares, Offset)]) -> Option<String> {
        let (board, pieces) = (&self.rules.board, self.pieces_on(set)?);
        if let [(from, step)] = steps
            && *from == board.squares
        {
            let way = if self.heading == Some(*step) {
                format!("one {} straight on", self.cell())
            } else {
                self.route(&Path::Step(*step), false)
            };
            return Some(format!(
                "move {} {way}, all at once, to replace what is there or to fall off the board",
                closed(pieces)
            ));
        }
        // The turn is found from two squares and where they go.
        let mut moves = steps
            .iter()
            .flat_map(|&(from, step)| from.iter().filter_map(move |square| Some((square, square.moved(step)?))));
        let ((a, new_a), (b, new_b)) = (moves.next()?, moves.next()?);
        let images = std::iter::successors(Some(a.to(b)), |&image| Some(board.cells.rotated(image)));
        let unit = if self.is_hexagonal() { 60 } else { 90 };
        let turn = match unit * images.take(6).position(|image| image == new_a.to(new_b))? {
            0 => return None,
            180 => "half a turn".into(),
            degrees @ ..180 => format!("{degrees}° anticlockwise"),
            degrees => format!("{}° clockwise", 360 - degrees),
        };
        let block = steps.iter().fold(Squares::NONE, |all, step| all | step.0);
        Some(format!("turn {} by {turn}, with the pieces on it", self.region(block)))
    }

    /// `a rook of your colour`, `an arrow`.
    pub fn new_piece(&self, piece: Piece) -> String {
        let owner = piece.owner.filter(|_| self.theirs() != Occupants::NONE);
        indefinite(&self.kind(piece.kind))
            + &owner.map_or(String::new(), |owner| format!(" of {} colour", self.whose(owner)))
    }

    /// `None` if the squares cannot hold any.
    fn pieces_on(&self, set: &Set) -> Option<String> {
        let (mut all, pieces) = (Conjunction::of(set, self), self.occupants & !Occupants::EMPTY);
        all.holds = all.holds & pieces;
        let on_any = Conjunction { holds: if all.holds == pieces { self.occupants } else { all.holds }, ..all.clone() };
        (!all.is_empty()).then(|| match self.single_out(&all) {
            Some(_) => format!("any piece on {}", self.noun_of(&on_any, Quantity::Every)),
            // Such a noun names the squares and not what is on them.
            None if self.heads(all.holds).len() > 1 && !all.rest.is_empty() => {
                format!("the piece on {}", self.noun_of(&all, Quantity::Every))
            }
            None => self.noun_of(&all, Quantity::Every),
        })
    }

    /// Additions to the mover's hand followed by the removal of just the pieces counted, and how many effects those are.
    fn pocketing(&self, effects: &[(Cond, Effect)]) -> Option<(String, usize)> {
        let gain = |(cond, effect): &(Cond, Effect)| {
            let (counter, Number::Count(set)) = increase(effect)? else { return None };
            let counter = &self.rules.counters[counter];
            let Counts::Hand(kind) = counter.counts else { return None };
            let reads_counter = |term: Term| term.any(|inner| matches!(inner, Term::Number(Number::Counter(_))));
            let is_steady = *cond == effects[0].0 && !reads_counter(Term::Cond(cond)) && !reads_counter(Term::Set(set));
            (is_steady && counter.owner == Some(self.me)).then(|| (kind, Conjunction::of(set, self)))
        };
        let gains: Vec<_> = effects.iter().map_while(gain).collect();
        let (cond, Effect::Put(None, removed)) = effects.get(gains.len())? else { return None };
        let taken = Conjunction::of(removed, self);
        let of_kind = |kind| Conjunction { holds: taken.holds & Occupants::of_kind(kind), ..taken.clone() };
        let owned_kinds = (0..self.rules.kinds.len()).filter(|&kind| !self.rules.kinds[kind].neutral);
        let held_as = |kind: usize| self.rules.kinds[kind].promoted_from.unwrap_or(kind);
        let becoming = match &gains[..] {
            _ if *cond != effects[0].0 || taken.holds.meets(Occupants::EMPTY | Occupants::owned_by(None)) => {
                return None;
            }
            _ if gains.iter().cloned().eq(owned_kinds.map(|kind| (held_as(kind), of_kind(kind)))) => {
                let demotes = self.rules.kinds.iter().any(|kind| kind.promoted_from.is_some());
                if demotes { ", with any promotion undone," } else { "" }.into()
            }
            [(kind, counted)] if *counted == taken && self.single_out(&taken).is_some() => {
                format!(" as {}", indefinite(&self.kind(*kind)))
            }
            [(kind, counted)] if *counted == taken => format!(" as {}", plural(&self.kind(*kind))),
            _ => return None,
        };
        Some((format!("take into your hand{becoming} {}", self.pieces_on(removed)?), gains.len() + 1))
    }
}
