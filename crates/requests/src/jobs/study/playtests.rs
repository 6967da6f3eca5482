//! People's games, each for the study whose game it is.

use anyhow::{Result, bail, ensure};
use boardwright_records::{Games, Recorded};
use boardwright_report::words::games;
use boardwright_study::Subject;
use boardwright_work::Context;
use std::path::{Path, PathBuf};

/// Far more than people play for one designer.
const MAX_GAMES: usize = 100_000;

/// What one file holds for one study.
#[derive(Default)]
struct Reading {
    games: Vec<Recorded>,
    faults: Vec<String>,
    /// That the file says that its games were played under other rules.
    warning: Option<String>,
}

/// A file goes to the studies whose rules it names. If it names none of theirs, it goes to those in which it is legal.
pub fn read(files: &[PathBuf], subjects: &mut [Subject], context: &Context) -> Result<()> {
    for path in files {
        let mut readings = Vec::from_iter(subjects.iter().map(|subject| reading(path, subject, context)));
        let rank = |reading: &Reading| (!reading.games.is_empty(), reading.warning.is_none(), reading.games.len());
        let best = readings.iter().map(rank).max().unwrap_or_default();
        if best.2 == 0 && !context.is_stopped() {
            let fault = readings.first_mut().and_then(|reading| reading.faults.drain(..).next());
            bail!(fault.unwrap_or_else(|| format!("{} holds no games", path.display())));
        }
        for (subject, reading) in subjects.iter_mut().zip(readings).filter(|(_, reading)| rank(reading) == best) {
            reading.warning.iter().for_each(|warning| context.note(format_args!("warning: {warning}")));
            reading.faults.iter().for_each(|fault| context.note(format_args!("skipped {fault}")));
            subject.playtests.extend(reading.games);
            ensure!(subject.playtests.len() <= MAX_GAMES, "a study takes at most {} of playtests", games(MAX_GAMES));
        }
    }
    Ok(())
}

fn reading(path: &Path, subject: &Subject, context: &Context) -> Reading {
    let game = subject.start.game();
    let games = match Games::open(path, game) {
        Ok(games) => games.until(context),
        Err(error) => return Reading { faults: vec![error.to_string()], ..Reading::default() },
    };
    let (mut reading, start) = (Reading { warning: games.warning(), ..Reading::default() }, subject.start.to_string());
    for (number, read) in (1..).zip(games.take(MAX_GAMES + 1)) {
        match read {
            Ok(recorded) if recorded.position(game).to_string() == start => {
                reading.games.push(recorded.without_afterplay(game))
            }
            Ok(_) => reading.faults.push(format!("{}, game {number}: it begins from another position", path.display())),
            Err(fault) => reading.faults.push(fault.to_string()),
        }
    }
    reading
}
