//! Runs the examples in a rules file.

use crate::why_not;
use boardwright_engine::{Game, Outcome, Position};
use boardwright_rules::{Claim, Diagnostic, Example, Rules};

/// An error for each example that is not true.
pub fn failed_examples(game: &Game) -> Vec<Diagnostic> {
    let failure =
        |example: &Example| try_out(game, example).err().map(|(message, hint)| example.failure(message, hint));
    game.rules().wording.examples.iter().filter_map(failure).collect()
}

/// On failure, gives a message and a hint.
fn try_out(game: &Game, example: &Example) -> Result<(), (String, Option<String>)> {
    let start = example.position.as_deref().map_or_else(|| Ok(game.start()), |text| game.position(text));
    let mut position = start.map_err(|error| (format!("this example {error}"), None))?;
    for name in &example.after {
        if position.play_named(name).is_err() {
            return Err((
                format!("in this example, `{}` cannot be played", name.escape_debug()),
                why_not(&mut position, name),
            ));
        }
    }
    example.claims.iter().try_for_each(|claim| test(&mut position, claim))
}

fn test(position: &mut Position, claim: &Claim) -> Result<(), (String, Option<String>)> {
    let outcome = position.outcome();
    let wrong = |truth: String, hint| Err((format!("this example is not true: {truth}"), hint));
    match claim {
        Claim::Legal(name) => why_not(position, name)
            .map_or(Ok(()), |reason| wrong(format!("`{}` is illegal", name.escape_debug()), Some(reason))),
        Claim::Illegal(name) => match position.clone().play_named(name) {
            Ok(steps) => {
                let rules = position.game().rules();
                let rule = &rules.move_names[position.game().rule(position.turn(), steps[0]).name];
                let line = rules.wording.moves.get(rule).map_or(String::new(), |line| format!(", at {line}"));
                wrong(
                    format!("`{}` is legal", name.escape_debug()),
                    Some(format!("The rule `{rule}` allows it{line}.")),
                )
            }
            Err(_) => Ok(()),
        },
        Claim::Result(winner) if outcome.map(|outcome| outcome.winner) == Some(*winner) => Ok(()),
        Claim::GoesOn if outcome.is_none() => Ok(()),
        Claim::Result(_) | Claim::GoesOn => {
            wrong(standing(position.game().rules(), outcome), Some(format!("The position is `{position}`.")))
        }
    }
}

fn standing(rules: &Rules, outcome: Option<Outcome>) -> String {
    match outcome {
        None => "play goes on".into(),
        Some(Outcome { winner: None, reason }) => format!("the game is drawn ({})", reason.describe(rules)),
        Some(Outcome { winner: Some(winner), reason }) => {
            format!("the {winner} player wins ({})", reason.describe(rules))
        }
    }
}
