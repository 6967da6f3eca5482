//! What people's games say, beside the computer's.

use super::{Finding, Tone};
use crate::words::{measured, score};
use crate::{Level, PlaytestGroup, Study};
use boardwright_report::words::{count, games, list, mean};
use boardwright_rules::Player;

/// Fewer finished games say nothing of a game's balance.
const LEAST_GAMES: u64 = 10;

pub fn finding(study: &Study) -> Option<Finding> {
    let playtests = study.playtests.as_ref()?;
    let casual = study.levels.get(1).filter(|level| level.finished().games() > 0);
    let (tone, between) = playtests.between_people().and_then(|group| between_people(study, group, casual)).unzip();
    let record = |group: &PlaytestGroup| {
        let (level, tally) = (group.computer.as_ref().filter(|_| group.people.games() > 0)?, group.people);
        let drawn = if tally.draws > 0 { format!(" and drew {}", count(tally.draws)) } else { String::new() };
        Some(format!("won {}{drawn} of {} against the {level} level", count(tally.wins), games(tally.games())))
    };
    let records = Vec::from_iter(playtests.groups.iter().filter_map(record));
    let against = (!records.is_empty()).then(|| format!("Against the computer, people {}.", list(records, "and")));
    let unfinished: u64 = playtests.groups.iter().map(|group| group.unfinished).sum();
    let left = (unfinished > 0)
        .then(|| format!("Playtesters left {} of {} unfinished.", count(unfinished), games(playtests.games)));
    let sentence = Vec::from_iter([between, against, left].into_iter().flatten()).join(" ");
    Some(Finding::new(tone.unwrap_or(Tone::Neutral), format!("Playtests: {}", games(playtests.games)), sentence))
}

fn between_people(study: &Study, group: &PlaytestGroup, casual: Option<&Level>) -> Option<(Tone, String)> {
    let (tally, first, plies) = (group.first, study.setup.called(Player::First), mean(group.plies?));
    let beside = casual.map(|level| format!(", against {} between casual computer players", mean(level.plies)));
    let length = format!("A finished game took {plies} plies on average{}.", beside.unwrap_or_default());
    if study.is_puzzle() {
        return Some((
            Tone::Neutral,
            format!("People solved it in {} of {}.", count(tally.wins), games(tally.games())),
        ));
    }
    if tally.games() < LEAST_GAMES {
        let (wins, all) = (count(tally.wins), games(tally.games()));
        let results = format!("Between people, {first} won {wins} of {all}, which is too few to show an edge.");
        return Some((Tone::Neutral, format!("{results} {length}")));
    }
    let (people, results) = (tally.interval(), format!("Between people, {first} scored {}", measured(tally)));
    let computer = casual.map(Level::finished);
    let is_apart =
        computer.is_some_and(|own| own.interval().low() > people.high() || own.interval().high() < people.low());
    let beside = computer.map(|own| {
        let verb = if is_apart { "differs from" } else { "fits" };
        format!(", which {verb} the {} of casual computer players", score(own))
    });
    let sentence = format!("{results} in {}{}. {length}", games(tally.games()), beside.unwrap_or_default());
    Some((if is_apart { Tone::Caveat } else { Tone::Neutral }, sentence))
}
