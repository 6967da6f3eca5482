//! Our own format: JSON lines, a header and then one game to a line.

use crate::error::Fault;
use crate::input::{Lines, is_blank};
use crate::replay::Replay;
use crate::{Record, Recorded, identity};
use boardwright_engine::Game;
use boardwright_rules::Rules;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FORMAT: &str = "boardwright-games";
const VERSION: u32 = 1;
/// How many lines of title may stand above the header.
const MAX_TITLE_LINES: usize = 100;

/// A file's first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    version: u32,
    /// The name of the game that was played.
    pub game: String,
    /// Its rules' fingerprint, in hexadecimal.
    rules: String,
    /// The value of each of its options. The first release did not write them.
    options: Option<BTreeMap<String, String>>,
}

impl Header {
    pub fn new(rules: &Rules) -> Header {
        Header {
            format: FORMAT.into(),
            version: VERSION,
            game: rules.name.clone(),
            rules: format!("{:016x}", rules.fingerprint),
            options: Some(rules.options.iter().cloned().collect()),
        }
    }

    pub fn parse(line: &str) -> Option<Header> {
        serde_json::from_str(line.trim_matches(is_blank)).ok().filter(|header: &Header| header.format == FORMAT)
    }

    fn fingerprint(&self) -> Option<u64> {
        u64::from_str_radix(&self.rules, 16).ok()
    }

    fn is_for(&self, rules: &Rules) -> bool {
        self.fingerprint().is_some_and(|fingerprint| rules.answers_to(fingerprint))
    }

    /// Refuses the games of a file that names another game or other options.
    fn check(&self, rules: &Rules) -> Result<(), Fault> {
        let Some(options) = self.options.as_ref().filter(|_| !self.is_for(rules)) else { return Ok(()) };
        identity::check_name(rules, &self.game).map_err(Fault::new)?;
        identity::check_options(rules, options.iter().map(|(name, value)| (name.as_str(), value.as_str())))
    }

    /// Whether the games are read, though the rules have been edited or are not known to be the same.
    pub fn is_doubtful(&self, rules: &Rules) -> bool {
        !self.is_for(rules) && self.check(rules).is_ok()
    }
}

/// The first line of a file of these rules' games.
pub fn header(rules: &Rules) -> String {
    serde_json::to_string(&Header::new(rules)).expect("a header has only text as keys")
}

/// The games of a file. A line that is not a game is an error, and reading goes on after it.
pub(crate) struct Reader {
    lines: Lines,
    /// The last one met. Files that were joined end to end have one in the middle.
    pub header: Header,
}

impl Reader {
    pub fn new(mut lines: Lines) -> Result<Reader, Fault> {
        while lines.number < MAX_TITLE_LINES
            && let Some(line) = lines.next()
        {
            match Header::parse(&line?) {
                Some(header) if header.version <= VERSION => return Ok(Reader { lines, header }),
                Some(Header { version, .. }) => {
                    let reason = format!("this is version {version} of the format, which needs a newer Boardwright");
                    return Err(Fault::at(lines.number, reason));
                }
                None => {}
            }
        }
        Err(Fault::at(1, format!("this is not a file of games: it has no `{FORMAT}` header")))
    }

    fn next_record(&mut self) -> Option<Result<Record, Fault>> {
        loop {
            let line = match self.lines.next()? {
                Ok(line) => line,
                Err(fault) => return Some(Err(fault)),
            };
            if let Some(header) = Header::parse(&line) {
                self.header = header;
            } else if !line.chars().all(is_blank) {
                let record = serde_json::from_str(line.trim());
                return Some(
                    record.map_err(|error| Fault::at(self.lines.number, format!("this is not a game: {error}"))),
                );
            }
        }
    }

    pub fn next_game(&mut self, game: &Game) -> Option<Result<Recorded, Fault>> {
        let (record, rules) = (self.next_record()?, game.rules());
        Some(record.and_then(|mut record| {
            self.header.check(rules).map_err(|fault| fault.on(self.lines.number))?;
            // A game stands as it was played before its rules were mended.
            record.adjudicated |= self.header.fingerprint().is_some_and(|own| rules.former_fingerprints.contains(&own));
            check(game, record).map_err(|reason| Fault::at(self.lines.number, reason))
        }))
    }
}

/// Plays a stored game through, or says why it cannot have been played.
pub(crate) fn check(game: &Game, record: Record) -> Result<Recorded, String> {
    let start = record.start.map(|text| game.set_up(&text)).transpose().map_err(|error| error.to_string())?;
    let mut replay = Replay::new(game, start.as_ref());
    for (number, name) in (1..).zip(record.moves.split_whitespace()) {
        replay
            .play_main(record.adjudicated, |replay| replay.play_named(name))
            .map_err(|reason| format!("move {number}: {reason}"))?;
    }
    let recorded = replay.finish(
        Recorded {
            players: [record.first, record.second],
            ratings: record.ratings,
            tags: record.tags.into_iter().collect(),
            start,
            result: record.result,
            ending: record.ending,
            margin: record.margin,
            perfect: record.perfect,
            is_adjudicated: record.adjudicated,
            ..Recorded::default()
        },
        None,
    );
    match (record.result, recorded.result) {
        (Some(stated), Some(played)) if played != stated => {
            Err(format!("its result is given as {stated:?}, but its moves end in {played:?}").to_lowercase())
        }
        _ if record.perfect.is_some_and(|perfect| perfect.ply > recorded.plies) => {
            Err("its perfect margin is for a ply after its last".into())
        }
        _ => Ok(recorded),
    }
}
