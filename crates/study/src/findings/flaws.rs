//! What can break a game: a cheap strategy, games that the rules do not end, and rules that do nothing.

use super::exact::seat;
use super::{Finding, Tone, openings};
use crate::{Copying, Level, Study, Use};
use boardwright_report::words::{abridged, count, counted, games, list, plies};

/// A strategy of copying needs so many games without a loss to be believed.
const UNBEATEN_GAMES: u64 = 10;
/// Games stall if this share of one level's go round in circles.
const STALLING: f64 = 0.25;

pub fn all(study: &Study) -> Vec<Finding> {
    let found = [
        warnings(study),
        copying(study),
        stalling(study),
        unfinished(study),
        stuck(study),
        useless_swap(study),
        shunned(study),
    ];
    found.into_iter().flatten().chain(openings::dominant(study)).chain(unused(study)).collect()
}

/// The strategy, if it never lost and some of its games ended.
pub fn unbeaten_copying(study: &Study) -> Option<&Copying> {
    let is_unbeaten = |Copying { tally, unfinished, .. }: &&Copying| {
        tally.losses == 0 && tally.games() - unfinished >= UNBEATEN_GAMES
    };
    study.copying.as_ref().filter(|copying| copying.proved || is_unbeaten(copying))
}

fn copying(study: &Study) -> Option<Finding> {
    let Copying { side, symmetry, tally, unfinished, proved, .. } = unbeaten_copying(study)?;
    let (headline, result) = match (proved, tally.draws) {
        (true, _) => ("Copying wins", "wins against any play, which is proved".into()),
        (false, 0) => ("Copying wins", format!("won all {}, against random and trained players", games(tally.games()))),
        (false, draws) => {
            let others =
                if *unfinished > 0 { format!(", and {} did not finish", count(*unfinished)) } else { String::new() };
            let (won, drew) = (count(tally.wins), count(draws - unfinished));
            (
                "Copying never loses",
                format!("never lost to random or trained players: it won {won} and drew {drew}{others}"),
            )
        }
    };
    let sentence = format!(
        "With no thought but to copy each move by a {symmetry} of the board, {} {result}.",
        study.setup.introduced(seat(*side))
    );
    Some(Finding::new(Tone::Flaw, headline, sentence))
}

/// `3 of 200 between good players and 1 of 32 between the best players`.
fn at_each_level(study: &Study, of: fn(&Level) -> u64) -> Option<String> {
    let levels = study.strengths().filter(|level| of(level) > 0);
    let parts = Vec::from_iter(
        levels.map(|level| format!("{} of {} {}", count(of(level)), count(level.games), level.between())),
    );
    (!parts.is_empty()).then(|| abridged(parts))
}

pub fn stalls(study: &Study) -> bool {
    study.strengths().skip(2).any(|level| level.stalled as f64 >= STALLING * level.games as f64)
}

/// Between players who try to win, and not for want of a budget.
pub fn fails_to_end(study: &Study) -> bool {
    study.strengths().skip(1).any(|level| level.stopped() > 0 && (!study.ply_limit_lowered || level.stalled > 0))
}

fn stalling(study: &Study) -> Option<Finding> {
    let which = at_each_level(study, |level| level.stalled).filter(|_| stalls(study))?;
    let sentence = format!("Games stall, with the players going round in circles and no winner: {which}.");
    Some(Finding::new(Tone::Flaw, "Games stall", sentence))
}

fn unfinished(study: &Study) -> Option<Finding> {
    let (which, limit) = (at_each_level(study, |level| level.unfinished)?, plies(study.ply_limit));
    if study.proof.limit_is_written && !study.ply_limit_lowered {
        let sentence = format!("Some games did not end before the rules’ limit of {limit}, which draws them: {which}.");
        return Some(Finding::new(Tone::Neutral, "Drawn by the limit", sentence));
    }
    let reason = if study.ply_limit_lowered { "the most that this study could afford" } else { "the ply limit" };
    let (tone, headline, advice) = match (fails_to_end(study), study.ply_limit_lowered) {
        (true, _) => (Tone::Flaw, "Does not always end", "The rules may need an ending for them"),
        (false, true) => (Tone::Caveat, "Too long to play out", "They might end later"),
        (false, false) => (Tone::Neutral, "Random play does not always end", "Players who try to win did finish"),
    };
    Some(Finding::new(
        tone,
        headline,
        format!("Some games did not end within {limit}, {reason}, and were stopped: {which}. {advice}."),
    ))
}

fn stuck(study: &Study) -> Option<Finding> {
    let which = at_each_level(study, |level| level.stuck)?;
    let sentence =
        format!("In some games a player had no move and no ending applied, which counts as a draw: {which}.");
    Some(Finding::new(Tone::Flaw, "A player can be left with no move", sentence))
}

pub fn has_useless_swap(study: &Study) -> bool {
    study.openings.as_ref().is_some_and(|openings| openings.swapped == Some(0))
}

fn useless_swap(study: &Study) -> Option<Finding> {
    let sentence = "The swap is never worth taking: after every first move, the trained players mostly decline it.";
    has_useless_swap(study).then(|| Finding::new(Tone::Flaw, "A swap that nobody takes", sentence))
}

pub fn quoted(names: &[String]) -> String {
    abridged(names.iter().map(|name| format!("“{name}”")))
}

fn shunned(study: &Study) -> Option<Finding> {
    let names = Some(&study.usage.shunned).filter(|names| !names.is_empty())?;
    let sentence = format!("Good players all but never use {}, though random ones do.", quoted(names));
    Some(Finding::new(Tone::Flaw, "Good players do without it", sentence))
}

fn unused(study: &Study) -> Vec<Finding> {
    let usage = &study.usage;
    if usage.squares.is_empty() {
        return Vec::new();
    }
    let sample = games(study.levels.iter().map(|level| level.games).sum::<u64>());
    let never = |uses: &[Use], noun: &str, [one, many]: [&str; 2]| {
        // What the checker has proved impossible is told as that, not as rare.
        let is_proved = |name: &str| study.warnings.iter().any(|warning| warning.contains(&format!("{noun} `{name}`")));
        let unseen = uses.iter().filter(|named| !named.used && !is_proved(&named.name));
        let names: Vec<String> = unseen.map(|named| format!("“{}”", named.name)).collect();
        let (noun, verb) = if names.len() == 1 { (noun.to_string(), one) } else { (format!("{noun}s"), many) };
        (!names.is_empty()).then(|| {
            let sentence = format!(
                "In {sample}, the {noun} {} {verb}. What a sample never shows is rare at most, but is not proved \
                 impossible.",
                list(names, "and")
            );
            // An ending may be there for what the players avoid.
            Finding::new(
                if noun.starts_with("ending") { Tone::Neutral } else { Tone::Flaw },
                format!("Unused {noun}"),
                sentence,
            )
        })
    };
    let mut findings: Vec<Finding> = [
        never(&usage.pieces, "piece", ["never moved or came into play"; 2]),
        never(&usage.moves, "move", ["was never played", "were never played"]),
        never(&usage.endings, "ending", ["never occurred"; 2]),
    ]
    .into_iter()
    .flatten()
    .collect();
    if !usage.unused_squares.is_empty() {
        let squares = counted(usage.unused_squares.len(), "square");
        let sentence =
            format!("In {sample}, no move or piece was seen on {squares}: {}.", abridged(&usage.unused_squares));
        findings.push(Finding::new(Tone::Neutral, "Unused squares", sentence));
    }
    findings
}

pub fn warnings(study: &Study) -> Option<Finding> {
    let quoted = |warning: &String| {
        let parts = warning.split('`').enumerate();
        parts.map(|(index, part)| if index % 2 == 1 { format!("“{part}”") } else { part.into() }).collect::<String>()
    };
    let sentence = format!("Checking the rules shows that {}.", list(study.warnings.iter().map(quoted), "and"));
    (!study.warnings.is_empty()).then(|| Finding::new(Tone::Flaw, "A flaw in the rules", sentence))
}
