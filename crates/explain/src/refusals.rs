//! Why a move is not legal, in words.

use crate::notions::Notions;
use crate::seats::alone;
use crate::speaker::{MAX_WORK, Moment, Speaker};
use crate::terms::Verb;
use boardwright_engine::{Cause, Objection, Position, Refusal, Step};
use boardwright_report::words::{abridged, indefinite, sentence};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Action, Cond, Piece, Priority, Question, Set};
use std::cell::Cell;

/// Why a move cannot be played, with the rule and its line. `None` if it can.
///
/// ```
/// # use boardwright_engine::Game;
/// # use boardwright_rules::Source;
/// let mut start = Game::new(Source::open("chess")?.check(&[])?.rules)?.start();
/// let reason = boardwright_explain::why_not(&mut start, "f1c4");
/// assert_eq!(reason.as_deref(), Some("e2 is not empty. The rule is `bishop`, at chess.bw:10."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn why_not(position: &mut Position, name: &str) -> Option<String> {
    let Refusal { begun, objection } = position.refusal(name)?;
    let (game, player, work) = (position.game().clone(), position.turn(), Cell::new(MAX_WORK));
    let (rules, notions) = (game.rules(), Notions::of(game.rules()));
    let speaker = Speaker::new(rules, player, &work, &notions);
    let named = |steps: &[Step]| format!("`{}`", game.move_name(player, steps));
    let cite = |rule: usize| {
        let name = &rules.move_names[rules.turn(player).moves[rule].name];
        let line = rules.wording.moves.get(name).map_or(String::new(), |line| format!(", at {line}"));
        let own = rules.wording.sentences.get(name).map(|own| format!(": {}", own.trim_end_matches('.')));
        format!("`{name}`{line}{}", own.unwrap_or_default())
    };
    let (step, cause) = match objection {
        Objection::Step(step, cause) => (step, cause),
        Objection::GameOver(outcome) => return Some(format!("The game is over ({}).", outcome.reason.describe(rules))),
        Objection::OffBoard(square) => return Some(format!("{square} is not on the board.")),
        Objection::Roll(outcomes) => {
            return Some(format!(
                "A roll comes first. Its outcomes are {}.",
                abridged(outcomes.iter().map(|&step| named(&[step])))
            ));
        }
        Objection::TooLong => return Some(format!("The move is over after {}.", named(&begun))),
        Objection::TooShort(steps) => {
            let ways = abridged(steps.iter().map(|&step| named(&[&begun[..], &[step]].concat())));
            return Some(format!(
                "The move is not finished. It can go on as {ways}. The rule is {}.",
                cite(steps[0].rule())
            ));
        }
        Objection::Unknown if begun.is_empty() => {
            let example = position
                .moves()
                .ok()
                .and_then(|moves| Some(format!(" One that is legal is {}.", named(moves.first()?))));
            return Some(format!("No move of this game is written so.{}", example.unwrap_or_default()));
        }
        Objection::Unknown => return Some(format!("No step that can follow {} is written so.", named(&begun))),
    };
    let rule = game.rule(player, step);
    let speaker = Speaker { heading: rule.details.heading, ..speaker };
    let is_distance = |set: &Set| {
        Term::Set(set)
            .any(|term| matches!(term, Term::Set(Set::Answer(asked)) if matches!(**asked, Question::Ends { .. })))
    };
    // A distance that is a count is checked as a test of the first square, which its author never wrote.
    let cause = match (&cause, rule.action.journey(player), step.origin().zip(step.target())) {
        (Cause::Square(_, set), Some((piece, _)), Some(ends)) if is_distance(set) => {
            Cause::OutOfReach(piece, ends.into())
        }
        _ => cause,
    };
    let reason = speaker.cause(&cause, &rule.action, &|step| named(&[&begun[..], &[step]].concat()));
    let source = match &cause {
        Cause::OtherPiece(..) => String::new(),
        Cause::Forbidden(name, _) => format!(
            " The rule is `{name}`{}.",
            rules.wording.bans.get(name).map_or(String::new(), |line| format!(", at {line}"))
        ),
        Cause::Outranked(other) if rule.priority != Priority::Fallback => format!(" The rule is {}.", cite(*other)),
        _ => format!(" The rule is {}.", cite(step.rule())),
    };
    let after = if begun.is_empty() { String::new() } else { format!("after {}, ", named(&begun)) };
    let text = alone(&(after + &reason));
    // A square keeps its small letter.
    let text = if text.chars().nth(1).is_some_and(|next| next.is_ascii_digit()) { text + "." } else { sentence(&text) };
    Some(text + &source)
}

impl Speaker<'_> {
    fn cause(&self, cause: &Cause, action: &Action, named: &dyn Fn(Step) -> String) -> String {
        let moment = if action.journey(self.me).is_some() { Moment::Gone } else { Moment::Placed };
        let piece = |piece: &Piece| match piece.owner {
            Some(owner) => format!("{} {}", self.whose(owner), self.kind(piece.kind)),
            None => indefinite(&self.kind(piece.kind)),
        };
        let denied = |cond: &Cond| self.condition(&cond.clone().negated());
        match cause {
            Cause::OtherPiece(square, None) => format!("there is no piece on {square}"),
            Cause::OtherPiece(square, Some(other)) => {
                format!("{square} holds {}, which you cannot move now", piece(other))
            }
            Cause::OutOfReach(own, [from, to]) => format!("{} has no way to go from {from} to {to}", piece(own)),
            Cause::Square(square, set) => format!("{square} {}", self.predicate(set, Verb::SINGULAR.opposite())),
            Cause::Unavailable(guard) | Cause::Guard(guard) => format!("it is not allowed while {}", denied(guard)),
            Cause::Proviso(cond) => {
                format!("it is not allowed, because afterwards {}", self.at(moment).condition(cond))
            }
            Cause::Forbidden(_, cond) => {
                format!("it is forbidden, because afterwards {}", self.at(Moment::After).condition(cond))
            }
            Cause::Shorter(longer) => {
                format!("you must make as many steps as you can, and {} begins a longer run", named(*longer))
            }
            Cause::Outranked(other) => {
                let other = &self.rules.turn(self.me).moves[*other];
                let name = self.rules.move_names[other.name].replace('-', " ");
                match other.priority {
                    Priority::Compulsory => format!("you can play \"{name}\", and so you must"),
                    _ => format!("it is allowed only when nothing else is, and you can play \"{name}\""),
                }
            }
        }
    }
}
