//! One move in words: its options, its action, and all that follows.

use crate::movement::movements;
use crate::notions::in_words;
use crate::seats::alone;
use crate::speaker::{Moment, Speaker};
use crate::terms::{Conjunction, Quantity};
use boardwright_report::words::{indefinite, list, number, sentence};
use boardwright_rules::analysis::Term;
use boardwright_rules::{
    Action, Alternative, Chosen, Cond, Effect, Load, MoveRule, Number, Occupants, Path, Piece, Set, Side, Turn,
};

/// More kinds of piece than this are not listed, if they are all that there are.
const FEW_KINDS: usize = 6;

/// Whether a rule is listed among the things to do on a turn, and not under its piece.
pub fn is_told_in_play(speaker: &Speaker, rule: &MoveRule) -> bool {
    let Action::Go { path, .. } = &rule.action else { return true };
    let of_name =
        || movements(speaker.rules.turn(speaker.me)).into_iter().filter(|movement| movement.rule.name == rule.name);
    let has_written = speaker.rules.wording.glosses.iter().any(|gloss| matches!(gloss.term.term(), Term::Path(_)));
    rule.details.heading.is_some()
        || speaker.rules.stacks.is_some()
        || !rule.details.chosen.is_empty()
        || has_written
            && (speaker.written_route(path).is_some()
                || of_name().any(|movement| speaker.written_route(&movement.path).is_some()))
}

/// The rules of one move in one stage. Its options are told once, where the text differs only by their names.
pub fn with_options(speaker: &Speaker, rules: &[&MoveRule]) -> Vec<String> {
    let combinations = Vec::from_iter(rules.chunk_by(|a, b| a.details.chosen == b.details.chosen));
    let tell = |rules: &[&MoveRule]| {
        let heading = rules[0].details.heading;
        texts(
            &Speaker { heading, ..*speaker },
            &Vec::from_iter(rules.iter().copied().filter(|rule| rule.details.heading == heading)),
        )
    };
    let Some(first) = combinations.first().map(|rules| &rules[0].details.chosen).filter(|chosen| !chosen.is_empty())
    else {
        return tell(rules);
    };
    let name = |option: &Alternative| match option {
        Alternative::Named(name) => in_words(name),
        Alternative::Region(region) => speaker.region(*region),
        Alternative::Piece(kind) => speaker.kind(*kind),
    };
    let offer = |(place, Chosen { variable, option }): (usize, &Chosen)| {
        let mut names = Vec::<String>::new();
        for own in combinations
            .iter()
            .filter_map(|rules| rules[0].details.chosen.get(place))
            .map(|chosen| name(&chosen.option))
        {
            names.extend((!names.contains(&own)).then_some(own));
        }
        let is_any_kind = matches!(option, Alternative::Piece(_))
            && names.len() == speaker.rules.kinds.len()
            && names.len() > FEW_KINDS;
        format!(
            "{} ({})",
            indefinite(&in_words(variable)),
            if is_any_kind { "of any kind".into() } else { list(names, "or") }
        )
    };
    let choice = sentence(&format!("choose {}", list(first.iter().enumerate().map(offer), "and")));
    let general = |rules: &&[&MoveRule]| {
        let chosen = rules[0].details.chosen.iter().filter(|chosen| name(&chosen.option).len() > 2);
        chosen.fold(tell(rules).join(" "), |text, Chosen { variable, option }| {
            let (own, variable) = (name(option), in_words(variable));
            match option {
                Alternative::Piece(_) => text
                    .replace(&own, &format!("such {variable}"))
                    .replace("a such", "such a")
                    .replace("an such", "such a"),
                _ => text.replace(&format!(" {own}"), &format!(" that {variable}")),
            }
        })
    };
    let common = general(&combinations[0]);
    if combinations[1..].iter().all(|rules| general(rules) == common) {
        return vec![format!("{choice} {common}").trim_end().to_owned()];
    }
    let example =
        list(first.iter().map(|chosen| format!("the {} {}", in_words(&chosen.variable), name(&chosen.option))), "and");
    vec![format!("{choice} With {example}, for example: {}", tell(combinations[0]).join(" "))]
}

/// `"man jumps" or "king jumps"`.
pub fn move_names<'r>(speaker: &Speaker, rules: impl Iterator<Item = &'r MoveRule>) -> String {
    let mut names: Vec<usize> = rules.map(|rule| rule.name).collect();
    names.sort_unstable();
    names.dedup();
    list(names.into_iter().map(|name| format!("\"{}\"", speaker.rules.move_names[name].replace('-', " "))), "or")
}

/// The rules of one move, with those that differ only in the piece dropped told together.
fn texts(speaker: &Speaker, rules: &[&MoveRule]) -> Vec<String> {
    const THING: &str = "\u{0}";
    let is_anywhere = builds_anywhere(speaker, rules);
    let mut told = Vec::<(String, Vec<String>)>::new();
    // A promotion is told under its piece.
    let own = Turn { moves: rules.iter().map(|&rule| rule.clone()).collect(), ..Turn::default() };
    let whole = movements(&own).into_iter().map(|each| MoveRule {
        action: Action::Go { kind: each.kind, path: each.path, promotion: None },
        ..each.rule.clone()
    });
    let is_other = |(index, rule): &(usize, &MoveRule)| {
        !matches!(rule.action, Action::Go { .. }) && (*index == 0 || rule.details.throw.is_none())
    };
    let others = own.moves.iter().enumerate().filter(is_other).map(|(_, rule)| rule.clone());
    for rule in &Vec::from_iter(whole.chain(others)) {
        let (mut rule, supply) = without_supply(speaker, rule);
        let from = supply.map_or(String::new(), |counter| format!(" from {}", speaker.store(counter)));
        let (deed, thing) = match &rule.action {
            Action::Drop { piece, squares, .. } => {
                let is_own = supply.is_some() && piece.owner == Some(speaker.me);
                let thing = if is_own { indefinite(&speaker.kind(piece.kind)) } else { speaker.new_piece(*piece) };
                (format!("put {THING}{from} on {}", speaker.noun(squares, Quantity::One)), thing)
            }
            Action::Build { .. } if is_anywhere => {
                (format!("put {THING}{from} on any edge that has none"), indefinite(speaker.marker()))
            }
            Action::Build { side, squares } => {
                let place = speaker.noun(squares, Quantity::One);
                (format!("put {THING}{from} on the {} of {place}", speaker.edge(*side)), indefinite(speaker.marker()))
            }
            Action::Swap if speaker.rules.scoring.as_ref().is_some_and(|scoring| scoring.swapped.is_some()) => {
                ("swap sides, bonus and all".into(), String::new())
            }
            Action::Swap => ("swap sides".into(), String::new()),
            Action::Go { path, .. } | Action::Send { path, .. } => {
                let Some((piece, _)) = rule.action.journey(speaker.me) else { continue };
                // The test that a stack is high enough is told as what the piece takes along.
                let (path, load) = match rule.details.load {
                    Load::Top => (path.clone(), String::new()),
                    Load::Whole => (path.clone(), ", with its whole stack,".into()),
                    Load::Pieces(count) => {
                        let under = if count == 2 {
                            "piece".into()
                        } else {
                            format!("{} pieces", number(i64::from(count) - 1))
                        };
                        (Path::sequence(path.parts().iter().skip(1).cloned()), format!(", with the {under} under it,"))
                    }
                };
                let (route, is_sent) =
                    (speaker.route(&path, rule.reads_passed()), matches!(rule.action, Action::Send { .. }));
                let mover = if rule.names_origin() {
                    mover(speaker, piece)
                } else {
                    format!("the same {}", speaker.kind(piece.kind))
                };
                match rule.effects.first() {
                    Some(Effect::Carry(..)) if is_sent => {
                        rule.effects.remove(0);
                        (
                            format!(
                                "move {THING} {route}. It pushes the unbroken row of pieces in front of it, and one that is pushed off the board is gone"
                            ),
                            mover,
                        )
                    }
                    _ => {
                        rule.effects.drain(..if is_sent { 2 } else { 0 });
                        (format!("move {THING}{load} {route}"), mover)
                    }
                }
            }
            Action::Pick { squares, takes: true } => {
                let piece = speaker.noun(squares, Quantity::One);
                rule.effects.remove(0);
                (format!("remove {piece}"), String::new())
            }
            Action::Pick { squares: Set::Fixed(one), .. } if one.len() == 1 && !rule.details.chosen.is_empty() => {
                Default::default()
            }
            Action::Pick { squares, .. } => (format!("choose {}", speaker.noun(squares, Quantity::One)), String::new()),
            Action::Pass if rule.details.throw.is_some() => (super::dice::roll(speaker, rules), String::new()),
            Action::Pass
                if !rule.details.label.is_empty() && rule.details.chosen.is_empty() && speaker.rules.has_dice() =>
            {
                ("say so".into(), String::new())
            }
            Action::Pass if !rule.details.chosen.is_empty() => Default::default(),
            Action::Pass => ("do not move".into(), String::new()),
        };
        let moment = match (rule.effects.first(), &rule.action) {
            (Some(Effect::Sow { .. }), _) => Moment::Sown,
            (_, Action::Go { .. } | Action::Send { .. }) => Moment::Gone,
            _ => Moment::Placed,
        };
        let deed = if deed.is_empty() { deed } else { sentence(&deed) };
        let text = (deed + &consequences(&speaker.at(moment), &rule)).trim_start().to_owned();
        match told.iter_mut().find(|(same, _)| *same == text) {
            Some((_, things)) if things.contains(&thing) => {}
            Some((_, things)) => things.push(thing),
            None => told.push((text, vec![thing])),
        }
    }
    let all = |things: Vec<String>| match things.len() {
        count if count == speaker.rules.kinds.len() && count > FEW_KINDS && rules[0].action.squares().is_some() => {
            "a piece".into()
        }
        _ => list(things, "or"),
    };
    told.into_iter().map(|(text, things)| text.replace(THING, &all(things))).collect()
}

/// `a man of yours`, `an enemy pawn`.
fn mover(speaker: &Speaker, piece: Piece) -> String {
    match piece.owner {
        Some(owner) if owner == speaker.me && speaker.theirs() != Occupants::NONE => {
            format!("{} of yours", indefinite(&speaker.kind(piece.kind)))
        }
        _ => alone(&speaker.noun(&Set::Holding(piece.into()), Quantity::One)),
    }
}

/// Whether the rules between them offer every free edge, and nothing asks which square names it.
fn builds_anywhere(speaker: &Speaker, rules: &[&MoveRule]) -> bool {
    let offers_all = |side: Side| {
        let rim = Set::fixed(speaker.rules.board.border(side.offset()));
        let all = if matches!(side, Side::North | Side::East) { Set::EVERYWHERE } else { rim };
        let all = Conjunction::of(&all.without(Set::Walled(side)), speaker);
        let offers = |squares| Conjunction::of(squares, speaker) == all;
        rules
            .iter()
            .any(|rule| matches!(&rule.action, Action::Build { side: own, squares } if *own == side && offers(squares)))
    };
    Side::ALL.into_iter().all(offers_all) && !speaker.rules.mentions(|term| matches!(term, Term::Set(Set::Target)))
}

/// The rule without the test and the use of a supply, and that supply's counter.
fn without_supply(speaker: &Speaker, rule: &MoveRule) -> (MoveRule, Option<usize>) {
    let [Effect::SetCounter(counter, left), effects @ ..] = &rule.effects[..] else { return (rule.clone(), None) };
    let is_stocked = Cond::less(Number::Fixed(0), Number::Counter(*counter));
    let stock = match rule.action {
        Action::Drop { piece, .. } => Some(speaker.kind(piece.kind)),
        Action::Build { .. } => Some(speaker.marker().into()),
        _ => None,
    };
    let uses_one = stock.is_some()
        && stock == speaker.stock(*counter)
        && *left == Number::Counter(*counter).plus(Number::Fixed(-1));
    let guard = match &rule.guard {
        guard if uses_one && *guard == is_stocked => Cond::ALWAYS,
        Cond::And(first, rest) if uses_one && **first == is_stocked => (**rest).clone(),
        _ => return (rule.clone(), None),
    };
    (MoveRule { guard, effects: effects.to_vec(), ..rule.clone() }, Some(*counter))
}

/// The sentences that follow a move's action, each with a space before it.
pub fn consequences(speaker: &Speaker, rule: &MoveRule) -> String {
    let mut sentences = Vec::new();
    match &rule.guard {
        &Cond::ALWAYS => {}
        &Cond::NEVER => sentences.push("this is never allowed".into()),
        guard => sentences.push(format!("this is allowed only if {}", speaker.at(Moment::Choosing).condition(guard))),
    }
    sentences.extend(speaker.instructions(&rule.effects).into_iter().map(|deed| match deed.starts_with("if ") {
        true => format!("then, {deed}"),
        false => format!("then {deed}"),
    }));
    match &rule.ban {
        &Cond::NEVER => {}
        &Cond::ALWAYS => sentences.push("this is never allowed".into()),
        ban => sentences.push(format!("the move is illegal if afterwards {}", speaker.condition(ban))),
    }
    if let Some(stage) = rule.next_stage {
        let next: Vec<&MoveRule> =
            speaker.rules.turn(speaker.me).moves.iter().filter(|next| next.stage == stage).collect();
        let (stops, next): (Vec<_>, Vec<_>) = next.into_iter().partition(|next| next.is_stop());
        let (who, able) = match next.iter().filter(|next| matches!(next.action, Action::Go { .. })).count() {
            0 => ("you", "you can"),
            all if all == next.len() => ("the same piece", "it can"),
            _ => ("you", "you can, moving no other piece"),
        };
        let names = move_names(speaker, next.into_iter());
        sentences.extend((!names.is_empty()).then(|| {
            format!("then {who} {} go on with {names} if {able}", if stops.is_empty() { "must" } else { "may" })
        }));
        sentences.extend(
            rule.details.in_any_order.then(|| "ways of playing it that lead to the same position are one move".into()),
        );
    }
    sentences.iter().map(|text| format!(" {}", sentence(text))).collect()
}
