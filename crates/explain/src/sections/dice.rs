//! Rolls and shuffles in words.

use crate::seats::alone;
use crate::speaker::Speaker;
use boardwright_report::words::list;
use boardwright_rules::{Cond, Die, MoveRule, Shuffle};

/// `showing 1 to 6`, with the odds if they differ.
fn faces(die: &Die) -> String {
    let (first, last) = (die.faces[0], die.faces[die.faces.len() - 1]);
    let shown = match die.faces.len() {
        count @ 3.. if last.0 - first.0 + 1 == count as i64 => format!("{} to {}", first.0, last.0),
        _ => list(die.faces.iter().map(|face| face.0.to_string()), "or"),
    };
    let odds = Vec::from_iter(die.faces.iter().map(|face| face.1.to_string())).join(" : ");
    let is_even = die.faces.iter().all(|face| face.1 == first.1);
    if is_even { format!("showing {shown}") } else { format!("showing {shown} with the odds {odds}") }
}

/// From the rules of its outcomes.
pub fn roll(speaker: &Speaker, rules: &[&MoveRule]) -> String {
    let throws = Vec::from_iter(rules.iter().filter_map(|rule| Some(&rule.details.throw.as_ref()?.faces)));
    let dice = Vec::from_iter(throws[0].iter().filter_map(|&(counter, _)| speaker.rules.die(counter)));
    let name = |die: &Die| &speaker.rules.counters[die.counter].name;
    let are_alike = dice.iter().all(|die| die.faces == dice[0].faces);
    let is_sorted = dice.len() > 1 && are_alike && throws.iter().all(|faces| faces.is_sorted_by(|a, b| a.1 >= b.1));
    let names = list(dice.iter().map(|die| name(die).clone()), "and");
    let rolled = match &dice[..] {
        [only] if speaker.rules.dice.len() == 1 => format!("roll a die {}", faces(only)),
        _ if is_sorted => {
            format!("roll {} dice {}, and call them {names} from the highest down", dice.len(), faces(dice[0]))
        }
        _ => format!("roll {}", list(dice.iter().map(|die| format!("the {} die ({})", name(die), faces(die))), "and")),
    };
    let sides = dice[0].faces.len();
    let possible = match is_sorted {
        true => (1..=dice.len()).fold(1, |ways, die| ways * (sides + die - 1) / die),
        false => dice.iter().map(|die| die.faces.len()).product(),
    };
    let has_no_doubles = throws.iter().all(|faces| faces.iter().any(|face| face.1 != faces[0].1));
    match possible - throws.len() {
        0 => rolled,
        missing if missing == sides && has_no_doubles => format!("{rolled}. Roll again if they are the same"),
        _ => format!(
            "{rolled}. Roll again unless you get {}",
            list(rules.iter().map(|rule| rule.details.label.clone()), "or")
        ),
    }
}

pub fn shuffle(speaker: &Speaker, shuffle: &Shuffle) -> String {
    let squares = |run: &[_]| alone(&speaker.region(run.iter().copied().collect()));
    let alike =
        shuffle.runs.get(1).map_or(String::new(), |run| format!(", and what is on {} in the same order", squares(run)));
    let test = match &shuffle.test {
        Cond::Fixed(_) => String::new(),
        test => format!(", such that {}", alone(&speaker.condition(test))),
    };
    format!(
        "Before play, put what is on {} in a random order{test}{alike}. All {} orders are equally likely.",
        squares(&shuffle.runs[0]),
        shuffle.setups.len()
    )
}
