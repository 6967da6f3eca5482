//! The names of moves.

use super::quoted;
use crate::{Move, Position, Step};
use boardwright_rules::{Action, Edge, MoveRule, Rules, Square, nearest};

/// How many legal moves an error offers.
const OFFERED: usize = 12;

fn square_name(square: Option<Square>) -> String {
    square.map_or_else(String::new, |square| square.to_string())
}

/// A step's part of its move's name. A later step starts where the last ended, so its origin is left out.
pub(crate) fn step_name(rules: &Rules, rule: &MoveRule, step: Step) -> String {
    let target = square_name(step.target());
    match &rule.action {
        Action::Go { .. } => {
            let choice = rule.action.choice().map(|kind| rules.kinds[kind].letter.to_ascii_lowercase());
            square_name(step.origin().filter(|_| rule.stage == 0)) + &target + &String::from_iter(choice)
        }
        Action::Drop { piece, spelled: true, .. } => format!("{}@{target}", rules.kinds[piece.kind].letter),
        Action::Drop { .. } => target,
        Action::Build { side, .. } => format!("{target}{}", side.letter()),
        Action::Pass => "pass".to_owned(),
        Action::Swap => "swap".to_owned(),
    }
}

/// Another name that people give a step.
fn other_name(rules: &Rules, rule: &MoveRule, step: Step) -> Option<String> {
    let target = step.target()?;
    match &rule.action {
        Action::Build { side, .. } => {
            Some(Edge { square: rules.board.step(target, side.offset())?, side: side.opposite() }.to_string())
        }
        Action::Drop { piece, spelled: false, .. } => Some(format!("{}@{target}", rules.kinds[piece.kind].letter)),
        Action::Go { promotion: Some(promotion), .. } if !promotion.chosen => {
            Some(format!("{}{}", step_name(rules, rule, step), rules.kinds[promotion.kind].letter))
        }
        _ => None,
    }
}

pub(crate) fn play_named(position: &mut Position, name: &str) -> Result<Move, String> {
    let wanted = name.trim().replace(['-', '='], "").to_lowercase();
    let mut played = Vec::new();
    if follow(position, &wanted, &mut played) {
        return Ok(Move(played));
    }
    if let Some(outcome) = position.outcome() {
        let reason = outcome.reason.describe(position.game().rules());
        return Err(format!("cannot play {}: the game is over ({reason})", quoted(name)));
    }
    let names = position.move_names().unwrap_or_default();
    let completions: Vec<_> = names.iter().filter(|legal| legal.to_lowercase().starts_with(&wanted)).cloned().collect();
    let hint = match nearest(&wanted, names.iter().map(String::as_str)) {
        _ if !completions.is_empty() => format!("the moves that begin so are {}", some_of(&completions)),
        Some(near) if names.len() > OFFERED => format!("did you mean `{near}`?"),
        _ => format!("the legal moves are {}", some_of(&names)),
    };
    Err(format!("{} is not a legal move for the {} player; {hint}", quoted(name), position.turn()))
}

fn some_of(names: &[String]) -> String {
    let more = if names.len() > OFFERED { format!(" and {} more", names.len() - OFFERED) } else { String::new() };
    names[..names.len().min(OFFERED)].join(" ") + &more
}

/// Plays the steps that spell `rest` and finish the move, or leaves the position as it was.
fn follow(position: &mut Position, rest: &str, played: &mut Vec<Step>) -> bool {
    let (game, mut steps) = (position.game().clone(), Vec::new());
    position.steps(&mut steps);
    for step in steps {
        let rule = game.rule(position.turn(), step);
        for name in [step_name(game.rules(), rule, step)].into_iter().chain(other_name(game.rules(), rule, step)) {
            let Some(rest) = rest.strip_prefix(&name.to_lowercase()) else { continue };
            position.play_unchecked(step);
            played.push(step);
            if if position.is_mid_move() { follow(position, rest, played) } else { rest.is_empty() } {
                return true;
            }
            position.undo();
            played.pop();
        }
    }
    false
}
