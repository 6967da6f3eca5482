//! Why a move that was asked for by name is not legal.

use super::Position;
use crate::notation::{plain_name, spellings};
use crate::walker::Cause;
use crate::{Outcome, Step};
use boardwright_rules::{Action, MoveRule, Square, piece_for_letter};

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// The steps at the start of the name that are legal.
    pub begun: Vec<Step>,
    pub objection: Objection,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    GameOver(Outcome),
    /// The move is over before its name is.
    TooLong,
    /// It must go on with one of these.
    TooShort(Vec<Step>),
    OffBoard(Square),
    /// A roll is due, with these outcomes.
    Roll(Vec<Step>),
    /// No rule has a step that is written so.
    Unknown,
    /// The step that came nearest to being legal.
    Step(Step, Cause),
}

impl Position {
    /// `None` if the move is legal. A short name such as `Nf3` is taken to mean whichever piece comes nearest to it.
    pub fn refusal(&mut self, name: &str) -> Option<Refusal> {
        if self.clone().play_named(name).is_ok() {
            return None;
        }
        let (mut position, mut begun, mut rest) = (self.clone(), Vec::new(), plain_name(name));
        let mut legal = Vec::new();
        let objection = loop {
            if let Some(outcome) = position.steps_or_rolls(&mut legal).filter(|_| begun.is_empty()) {
                break Objection::GameOver(outcome);
            }
            if !begun.is_empty() && !position.is_mid_move() {
                break Objection::TooLong;
            }
            let names = |step: Step| spellings(position.game(), position.turn(), step);
            let longer =
                Vec::from_iter(legal.iter().copied().filter(|&step| names(step).any(|own| continues(&own, &rest))));
            let has_its_squares =
                |step: &Step| !begun.is_empty() || squares_in(&rest).len() > usize::from(step.origin().is_some());
            if longer.first().is_some_and(has_its_squares) {
                break Objection::TooShort(longer);
            }
            let matching = legal.iter().flat_map(|&step| names(step).map(move |own| (step, own)));
            let Some((step, own)) =
                matching.filter(|(_, own)| !own.is_empty() && begins_with(&rest, own)).max_by_key(|(_, own)| own.len())
            else {
                break position.objection(&rest, if begun.is_empty() { name.trim() } else { "" }, &legal);
            };
            position.play_unchecked(step);
            begun.push(step);
            rest.drain(..own.len());
        };
        Some(Refusal { begun, objection })
    }

    fn objection(&mut self, rest: &str, typed: &str, legal: &[Step]) -> Objection {
        let (game, player, begun) = (self.game.clone(), self.turn(), self.begun());
        let (rules, squares) = (game.rules(), squares_in(rest));
        if self.is_roll() {
            return Objection::Roll(legal.to_vec());
        }
        if let Some(&square) = squares.iter().take(2).find(|&&square| !rules.board.squares.contains(square)) {
            return Objection::OffBoard(square);
        }
        let own = || {
            (0..).zip(&rules.turn(player).moves).filter(|(_, rule)| rule.stage == begun.map_or(0, |begun| begun.stage))
        };
        let step_of = |(index, rule): (usize, &MoveRule)| match (rule.action.journey(player), &squares[..]) {
            (Some(_), &[origin, target, ..]) if rule.names_origin() => {
                Some(Step::new(index, Some(origin), Some(target)))
            }
            (Some(_), &[target, ..]) if !rule.names_origin() => {
                Some(Step::new(index, Some(begun?.piece?), Some(target)))
            }
            (None, &[target, ..]) if rule.action.squares().is_some() => Some(Step::new(index, None, Some(target))),
            (None, _) if rule.action.squares().is_none() => Some(Step::new(index, None, None)),
            _ => None,
        };
        let is_meant = |&step: &Step| {
            spellings(&game, player, step).any(|own| {
                !own.is_empty()
                    && (begins_with(rest, &own) || continues(&own, rest) || own.strip_prefix('x') == Some(rest))
            })
        };
        let mut meant = Vec::from_iter(own().filter_map(step_of).filter(is_meant));
        if let (true, &[target], Some(first)) = (meant.is_empty(), &squares[..], typed.chars().next()) {
            let kind = if first.is_ascii_uppercase() {
                piece_for_letter(rules, first).ok().map(|piece| piece.kind)
            } else {
                Some(0)
            };
            let file = rest
                .chars()
                .nth(usize::from(first.is_ascii_uppercase()))
                .filter(|&file| file != 'x' && rest.len() > 2 + usize::from(first.is_ascii_uppercase()));
            let goes =
                own().filter(|(_, rule)| matches!(rule.action, Action::Go { kind: moved, .. } if Some(moved) == kind));
            let fits = |origin: &Square| {
                self.occupant(*origin).is_some_and(|piece| (Some(piece.kind), piece.owner) == (kind, Some(player)))
                    && file.is_none_or(|hint| origin.to_string().contains(hint))
            };
            let origins = Vec::from_iter(rules.board.squares.iter().filter(fits));
            meant.extend(goes.flat_map(|(index, _)| {
                origins.iter().map(move |&origin| Step::new(index, Some(origin), Some(target)))
            }));
        }
        meant.retain(|step| !legal.contains(step));
        let causes = meant
            .into_iter()
            .map(|step| (step, game.walker().cause(self.state(), &self.workspace.history, step, legal)));
        causes
            .rev()
            .max_by_key(|(_, cause)| cause.nearness())
            .map_or(Objection::Unknown, |(step, cause)| Objection::Step(step, cause))
    }
}

/// Whether a name begins with a step's, and not only with its letters, as `a10` does with `a1`.
fn begins_with(name: &str, step: &str) -> bool {
    name.strip_prefix(step).is_some_and(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))
}

fn continues(step: &str, typed: &str) -> bool {
    step != typed && begins_with(step, typed)
}

/// Every letter with a number after it, up to the first label.
fn squares_in(name: &str) -> Vec<Square> {
    let name = name.split(':').next().unwrap_or_default();
    let square = |at: usize| {
        let digits = name.get(at + 1..)?.bytes().take_while(u8::is_ascii_digit).count();
        Square::parse(name.get(at..=at + digits)?)
    };
    (0..name.len()).filter_map(square).collect()
}
