//! How often anybody wins.

use super::{Finding, Tone, depth};
use crate::words::measured;
use crate::{Level, Study};
use boardwright_report::words::{abridged, capitalised, count, games, list, percent};

/// Draws are rare below the first of these shares, and the rule from the second.
const FEW_DRAWS: f64 = 0.15;
const MOST_DRAWS: f64 = 0.5;
/// An expected score this far from even is not that of a drawn game.
const WINNING: f64 = 0.15;

/// By the draws at the highest strength, unless the players' searches see a win that their games miss.
pub fn is_drawish(study: &Study) -> bool {
    let sees_win = study.favours.map_or_else(
        || study.trials.last().is_some_and(|trial| (trial.value() - 0.5).abs() > WINNING),
        |favours| favours.player().is_some(),
    );
    !sees_win && study.strengths().next_back().is_some_and(|level| level.draws().score() >= MOST_DRAWS)
}

pub fn answer(study: &Study) -> Option<Finding> {
    let top = study.strengths().next_back()?;
    let levels = Vec::from_iter(study.strengths().skip(usize::from(study.levels.len() > 1)));
    let shares = |of: fn(&Level) -> u64| {
        list(
            levels
                .iter()
                .map(|level| format!("{} {}", percent(of(level) as f64 / level.games as f64), level.between())),
            "and",
        )
    };
    if 2 * top.stopped() > top.games {
        let (tone, headline) = match study.ply_limit_lowered && 2 * top.stalled < top.games {
            true => (Tone::Caveat, "Too long to tell"),
            false => (Tone::Flaw, "Most games never end"),
        };
        let sentence = format!(
            "Most games were stopped unfinished, after {} plies: {}.",
            count(study.ply_limit),
            shares(Level::stopped)
        );
        return Some(Finding::new(tone, headline, sentence));
    }
    let all = |of: fn(&Level) -> u64| levels.iter().map(|level| of(level)).sum::<u64>();
    let unfinished = match all(Level::stopped) {
        0 => String::new(),
        stopped => format!(" Apart from those, {} did not finish.", games(stopped)),
    };
    if all(|level| level.finished().draws) == 0 {
        let sentence = format!("All {} that finished had a winner.", games(all(|level| level.finished().games())));
        return Some(match all(Level::stopped) {
            0 => Finding::new(Tone::Good, "Decisive", sentence.replace(" that finished", " above random play")),
            _ => Finding::new(Tone::Neutral, "No draws, but some games never end", sentence + &unfinished),
        });
    }
    let most = levels.iter().rev().take(2).map(|level| level.draws().score()).fold(0.0, f64::max);
    let caveat = if depth::is_deep(study) && top.finished().draws > 0 && !is_drawish(study) {
        " Stronger players than these may draw more."
    } else {
        ""
    };
    let (tone, headline, claim) = match most {
        _ if is_drawish(study) => (Tone::Flaw, "Drawish", "the game is drawish"),
        ..FEW_DRAWS => (Tone::Good, "Decisive", "draws are rare"),
        _ => (Tone::Neutral, "Draws are common", "many games are drawn"),
    };
    Some(Finding::new(
        tone,
        headline,
        format!(
            "{}: {}.{unfinished}{caveat}",
            capitalised(claim),
            shares(|level| level.finished().draws).replacen(' ', " drawn ", 1)
        ),
    ))
}

pub fn difficulty(study: &Study) -> Option<Finding> {
    let rate = |level: &Level| format!("{} in {} play", measured(level.share(level.first)), level.title());
    let random = study.levels.first()?;
    let headline = format!("{} of random attempts succeed", percent(random.share(random.first).score()));
    let sentence = format!("Attempts at the puzzle succeed at a rate of {}.", abridged(study.levels.iter().map(rate)));
    Some(Finding::new(Tone::Neutral, headline, sentence))
}
