//! What to change, with the worst fault first.

use super::fair::{EVEN, LOPSIDED, is_even, leader};
use super::{Finding, Tone, chance, decisive, depth, flaws, openings};
use crate::{Favours, Study, Winner};
use boardwright_report::words::{abridged, count, counted, list, percent, plies};
use boardwright_rules::Player;

/// A forced win within so many plies is one that players will find.
const SHORT_WIN: u32 = 12;
/// The pie rule mends a game if it leaves the opener at least this.
const FAIR_PIE: f64 = 0.4;

fn advice(headline: impl Into<String>, sentence: impl Into<String>) -> Finding {
    Finding::new(Tone::Flaw, headline, sentence)
}

pub fn answer(study: &Study) -> Finding {
    let mut all =
        [warning, ending, copying, draws, balance, setups, swap, opening, shallowness, idle_choices, dead_wood]
            .into_iter()
            .filter_map(|mend| mend(study));
    let Some(first) = all.next() else {
        let sought = [
            (study.beyond_pieces.is_none(), "copying strategy"),
            (study.value_interval.is_none(), "dominant opening"),
            (study.luck.is_none(), "stalling"),
            (true, "idle rule"),
        ];
        let sought = list(sought.into_iter().filter(|flaw| flaw.0).map(|flaw| flaw.1.to_owned()), "or");
        let is_measured = chance::is_measured(study);
        let sentence = match study.is_puzzle() {
            true => "No flaw was found in the rules.".into(),
            false if study.favours.and_then(Favours::player).is_some() && !is_measured => {
                "No outright flaw was found, and even good players do not yet make the advantage tell. It may matter \
                 to experts."
                    .into()
            }
            false if study.favours.is_none() && !is_even(study) && !is_measured => {
                format!("No {sought} was found. Settle the balance before you change it.")
            }
            false => format!("No {sought} was found, and no lead that players would feel."),
        };
        return Finding::new(Tone::Good, "Nothing stands out", sentence);
    };
    let rest = Vec::from_iter(all.take(2).map(|next| next.headline[..1].to_lowercase() + &next.headline[1..]));
    let then = if rest.is_empty() { String::new() } else { format!(" Then {}.", list(rest, "and")) };
    Finding { sentence: first.sentence + &then, ..first }
}

/// How to try the rules' own options, if any is a number.
fn try_options(study: &Study) -> String {
    let numbers = study
        .options
        .iter()
        .filter_map(|(name, value)| Some((name, value.parse::<i64>().ok().filter(|&value| value > 1)?)));
    let first = numbers.min_by_key(|(name, _)| !study.game.contains(&format!(" {name}=")));
    first
        .map(|(name, value)| {
            format!(" Study it with “--vary {name}={},{value},{}”.", value - 1, value.saturating_add(1))
        })
        .unwrap_or_default()
}

fn warning(study: &Study) -> Option<Finding> {
    let sentence = "Part of the rules can never apply, which is usually a slip. The command “check” shows the line.";
    (!study.warnings.is_empty()).then(|| advice("Correct the rules", sentence))
}

fn ending(study: &Study) -> Option<Finding> {
    if study.strengths().any(|level| level.stuck > 0) {
        return Some(advice(
            "Say what happens with no move",
            "Add an ending for a player who cannot move, such as “lose when no moves”.",
        ));
    }
    let sentence = "Some games go on for ever. Add an ending such as “draw when repetitions >= 2” or “limit 300 plies”, \
        or make every move a step towards the end.";
    flaws::fails_to_end(study).then(|| advice("Make it end", sentence))
}

fn copying(study: &Study) -> Option<Finding> {
    let copying = flaws::unbeaten_copying(study)?;
    let how = match copying.side {
        Winner::First => "Forbid a first move in the centre, or use a board with no centre",
        _ => "Give the board a centre that one move can take, or make the setup uneven",
    };
    Some(advice("Break the symmetry", format!("A player who only copies never loses. {how}.")))
}

/// The side whose lead is settled and felt, or is large at every skilled level.
fn favoured(study: &Study) -> Option<Player> {
    if chance::is_measured(study) {
        return chance::favoured(study);
    }
    let settled = study.favours.and_then(Favours::player);
    let is_short = study.proof.win_in.is_some_and(|length| length <= SHORT_WIN);
    let is_felt = |&(side, least): &(Player, f64)| {
        if settled == Some(side) { least >= EVEN } else { study.favours.is_none() && least >= LOPSIDED }
    };
    leader(study).filter(is_felt).map(|(side, _)| side).or(settled.filter(|_| is_short))
}

/// The bonus as a line of rules.
fn bonus_line(bonus: i64) -> String {
    if bonus < 0 { format!("“bonus {} to first”", -bonus) } else { format!("“bonus {bonus} to second”") }
}

fn balance(study: &Study) -> Option<Finding> {
    let side = favoured(study).filter(|_| !study.is_puzzle())?;
    let (ahead, behind) = (study.setup.called(side), study.setup.called(side.opponent()));
    let differs =
        |bonus: &i64| study.margins.as_ref().is_some_and(|margins| (*bonus as f64 - margins.bonus).abs() >= 0.5);
    if let Some(bonus) = study.fair_bonus.filter(differs) {
        let has_one = study.margins.as_ref().is_some_and(|margins| margins.bonus != 0.0);
        let (receiver, amount) = (if bonus < 0 { Player::First } else { Player::Second }, bonus.unsigned_abs());
        let headline = match (bonus, has_one) {
            (0, _) => "Drop the bonus".into(),
            (_, true) => format!("Make the bonus {amount} for {}", study.setup.called(receiver)),
            (_, false) => format!("Give {} {}", study.setup.called(receiver), counted(amount, "point")),
        };
        let sentence = format!(
            "Write {} in place of any other bonus. Half a point more or less rules out a tie.",
            bonus_line(bonus)
        );
        return Some(advice(headline, sentence));
    }
    if let Some(length) = study.proof.win_in.filter(|&length| length <= SHORT_WIN) {
        let sentence = format!(
            "A forced win in {} will soon be found. Try a larger board, slower pieces or more defenders.{}",
            plies(length),
            try_options(study)
        );
        return Some(advice("Slow the game down", sentence));
    }
    let openings = study.openings.as_ref().filter(|_| side == study.setup.mover());
    Some(match openings.and_then(|openings| Some((openings, openings.pie.filter(|&pie| pie >= FAIR_PIE)?))) {
        Some((openings, pie)) => advice(
            "Add the pie rule",
            format!(
                "Let {behind} take over the first move, with “move swap if ply = 1”. Then {ahead} should open with \
                 {}, and scores about {}.",
                openings.fairest[0],
                percent(pie)
            ),
        ),
        None if study.value_interval.is_some() => {
            advice(format!("Help {behind}"), format!("Give {behind} a head start, or {ahead} a weaker first turn."))
        }
        None => advice(
            format!("Help {behind}"),
            format!(
                "The pie rule would not even the game. Try another board or setup, or an extra piece for {behind}.{}",
                try_options(study)
            ),
        ),
    })
}

fn setups(study: &Study) -> Option<Finding> {
    let worst = study.setups.as_ref()?.unfair.first()?;
    let sentence = format!(
        "Some setups, such as {worst}, favour one side. Rule them out with “provided” after the shuffle, or have each \
         setup played twice, with the seats exchanged."
    );
    Some(advice("Tame the setups", sentence))
}

fn idle_choices(study: &Study) -> Option<Finding> {
    let sentence =
        "Random moves do about as well as good ones. Let a roll be used in several ways, or a risk be declined.";
    chance::has_idle_choices(study).then(|| advice("Give the players a choice", sentence))
}

fn swap(study: &Study) -> Option<Finding> {
    flaws::has_useless_swap(study).then(|| {
        advice("Drop the swap", "No first move is good enough to take over, so the swap only adds a rule to learn.")
    })
}

fn opening(study: &Study) -> Option<Finding> {
    let name = &openings::only_good_move(study)?.name;
    Some(advice(
        "Tame the best opening",
        format!(
            "Players will learn to begin with {name} every time. Forbid it on the first move, or change what makes it \
             so strong."
        ),
    ))
}

fn draws(study: &Study) -> Option<Finding> {
    let (headline, how) = match (decisive::is_drawish(study), flaws::stalls(study)) {
        (true, false) => ("Cut the draws", "Add a way to win or a tie-break, or give the players more room."),
        (true, true) => {
            ("Cut the draws", "Many end in circles, so make repeating a position lose, or add a way to win.")
        }
        (false, true) if !flaws::fails_to_end(study) => {
            ("Reward progress", "Forbid moving back, or make repeating a position lose.")
        }
        (false, _) => return None,
    };
    (!study.is_puzzle()).then(|| advice(headline, format!("Too many well played games have no winner. {how}")))
}

fn shallowness(study: &Study) -> Option<Finding> {
    let sentence = format!(
        "There is little left to find once the game is learned. Try a larger board or more kinds of move.{}",
        try_options(study)
    );
    depth::is_shallow(study).then(|| advice("Make it larger", sentence))
}

fn dead_wood(study: &Study) -> Option<Finding> {
    let unused =
        study.usage.moves.iter().chain(&study.usage.pieces).filter(|named| !named.used).map(|named| &named.name);
    let names =
        Vec::from_iter(std::collections::BTreeSet::from_iter(unused.chain(&study.usage.shunned)).into_iter().cloned());
    let sentence = format!("Good play does without {}. Make that worth using, or leave it out.", flaws::quoted(&names));
    (!names.is_empty()).then(|| advice("Cut what is not used", sentence))
}

pub fn bonus(study: &Study) -> Option<Finding> {
    let (margins, figure) = (study.margins.as_ref()?, |number: f64| number.to_string().replace('-', "−"));
    let (fair, [low, high]) = (figure(study.fair_bonus? as f64), margins.median_interval());
    let (about, evidence) = match margins.proved {
        Some(_) => ("", "which is the margin of perfect play".into()),
        None if margins.searched.is_some() => ("", "by both players' long searches of the start".into()),
        None if low == high => ("", "which is the usual margin of the best players' games".into()),
        None => {
            ("about ", format!("going by the best players' games ({} to {})", figure(low as f64), figure(high as f64)))
        }
    };
    let own = if margins.bonus == 0.0 { "none".into() } else { figure(margins.bonus) };
    let sentence = format!(
        "The fair bonus for {} is {about}{fair}, {evidence}. The rules give {own}.",
        study.setup.called(Player::Second)
    );
    Some(Finding::new(Tone::Neutral, format!("The fair bonus is {about}{fair}"), sentence))
}

/// Told only where the opener leads, or the rules have a swap.
pub fn pie(study: &Study) -> Option<Finding> {
    let openings = study.openings.as_ref().filter(|openings| openings.distinct().len() > 1)?;
    let fairest = openings.fairest.iter().filter_map(|name| openings.named(name));
    let fairest = abridged(fairest.map(|opening| format!("{} ({})", opening.name, percent(opening.rating()))));
    let opener = study.setup.called(study.setup.mover());
    let effect = match (openings.pie, openings.swapped) {
        (Some(pie), _) if favoured(study).or(study.favours.and_then(Favours::player)) == Some(study.setup.mover()) => {
            format!("With the pie rule {opener} would score about {}.", percent(pie))
        }
        (_, Some(swapped @ 1..)) => {
            format!("The swap is taken after {} of the {} first moves.", count(swapped), count(openings.moves.len()))
        }
        _ => return None,
    };
    Some(Finding::new(
        Tone::Neutral,
        "The pie rule",
        format!("{effect} Nearest to even, with the score of each: {fairest}."),
    ))
}
