//! The names of moves.

use super::quoted;
use crate::{Game, Move, Position, Step};
use boardwright_rules::{Action, Edge, MoveRule, Player, Rules, Square, nearest};

/// How many legal moves an error offers.
const OFFERED: usize = 12;

fn square_name(square: Option<Square>) -> String {
    square.map_or_else(String::new, |square| square.to_string())
}

/// A step's part of its move's name. A later step starts where the last ended, so its origin is left out.
pub(crate) fn step_name(rules: &Rules, rule: &MoveRule, step: Step) -> String {
    if let Some((_, setup)) = step.setup().and_then(|index| rules.setup(index)) {
        return setup.name.clone();
    }
    let (origin, target) = (square_name(step.origin().filter(|_| rule.names_origin())), square_name(step.target()));
    let squares = match &rule.action {
        Action::Go { promotion: Some(to), .. } if rules.kinds[to.kind].promoted_from.is_some() => {
            origin + &target + "+"
        }
        Action::Go { .. } | Action::Send { .. } => {
            let choice = rule.action.choice().map(|kind| rules.kinds[kind].letter.to_ascii_lowercase());
            origin + &target + &String::from_iter(choice)
        }
        Action::Drop { piece, spelled: true, .. } => format!("{}@{target}", rules.kinds[piece.kind].letter),
        Action::Drop { .. } | Action::Pick { takes: false, .. } => target,
        Action::Pick { takes: true, .. } => format!("x{target}"),
        Action::Build { side, .. } => format!("{target}{}", side.letter()),
        Action::Pass if !rule.is_pass() => String::new(),
        Action::Pass => "pass".to_owned(),
        Action::Swap => "swap".to_owned(),
    };
    let follows_label =
        || rules.move_rules().any(|last| last.next_stage == Some(rule.stage) && !last.details.label.is_empty());
    let stands_apart =
        || matches!(rule.action, Action::Send { .. } | Action::Pick { takes: false, .. }) || follows_label();
    let begins = rule.stage == 0
        || rule.details.throw.is_some()
        || rules.has_dice() && rules.turns.iter().any(|turn| turn.follows_roll(rule.stage));
    let hyphen = if !begins && !squares.is_empty() && stands_apart() { "-" } else { "" };
    let label = &rule.details.label;
    let colon = if label.is_empty() || begins && squares.is_empty() { "" } else { ":" };
    [hyphen, &squares, colon, label].concat()
}

/// Another name that people give a step.
fn other_name(rules: &Rules, rule: &MoveRule, step: Step) -> Option<String> {
    if !rule.details.label.is_empty() {
        return rule.is_stop().then(String::new);
    }
    let target = step.target()?;
    match &rule.action {
        Action::Build { side, .. } => {
            Some(Edge { square: rules.board.step(target, side.offset())?, side: side.opposite() }.to_string())
        }
        Action::Drop { piece, spelled: false, .. } => Some(format!("{}@{target}", rules.kinds[piece.kind].letter)),
        Action::Go { promotion: Some(promotion), .. } if !promotion.chosen => {
            let name = step_name(rules, rule, step);
            Some(
                name.strip_suffix('+')
                    .map_or_else(|| format!("{name}{}", rules.kinds[promotion.kind].letter), str::to_owned),
            )
        }
        _ => None,
    }
}

/// A name without what may be typed in either way.
pub(crate) fn plain_name(name: &str) -> String {
    name.trim().replace(['-', '='], "").to_lowercase()
}

/// Each name that a step answers to, as [`plain_name`] leaves it.
pub(crate) fn spellings(game: &Game, player: Player, step: Step) -> impl Iterator<Item = String> + use<> {
    let (rules, rule) = (game.rules(), game.rule(player, step));
    [step_name(rules, rule, step)].into_iter().chain(other_name(rules, rule, step)).map(|name| plain_name(&name))
}

pub(crate) fn play_named(position: &mut Position, name: &str) -> Result<Move, String> {
    let wanted = plain_name(name);
    let mut played = Vec::new();
    if follow(position, &wanted, &mut played) {
        return Ok(Move(played));
    }
    if let Some(outcome) = position.outcome() {
        let reason = outcome.reason.describe(position.game().rules());
        return Err(format!("cannot play {}: the game is over ({reason})", quoted(name)));
    }
    let names = position.move_names().unwrap_or_default();
    if position.is_roll() {
        return Err(format!(
            "cannot play {}: a roll comes first, whose outcomes are {}",
            quoted(name),
            some_of(&names)
        ));
    }
    let completions: Vec<_> = names.iter().filter(|legal| plain_name(legal).starts_with(&wanted)).cloned().collect();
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
    position.steps_or_rolls(&mut steps);
    for step in steps {
        for name in spellings(&game, position.turn(), step) {
            let Some(rest) = rest.strip_prefix(&name) else { continue };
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
