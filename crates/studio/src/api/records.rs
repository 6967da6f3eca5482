//! Games from a file that someone dropped on the page, and a game saved from it.

use super::catalogue::BUNDLED;
use super::{Answer, Call};
use crate::failure::{Fallible, require};
use crate::folder::{Folder, RESULTS, stem};
use anyhow::Context as _;
use base64::prelude::{BASE64_STANDARD, Engine};
use boardwright_engine::Game;
use boardwright_records::{Games, Record, Recorded, Writer};
use boardwright_rules::{Rules, Source};
use boardwright_work::Context;
use serde_json::json;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

/// Of a file's games, so many are read and so many sent back.
pub const MAX_READ: usize = 50_000;
const MAX_LISTED: usize = 200;
const MAX_PLAYERS: usize = 50;
const MAX_PROBLEMS: usize = 5;
/// So many of a file's games are tried under each bundled game's rules.
const SAMPLE: usize = 5;

/// The file that `name` and `base64` describe.
pub struct Upload {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl Upload {
    pub fn of(call: &Call) -> Fallible<Upload> {
        let bytes = BASE64_STANDARD.decode(call.field::<&str>("base64")?).context("`base64`")?;
        Ok(Upload { name: call.field("name")?, bytes: bytes.into() })
    }

    pub fn games<'a>(&self, game: &Game, context: &'a Context) -> Result<Games<'a>, boardwright_records::Error> {
        Ok(Games::read(Cursor::new(self.bytes.clone()), &self.name, game)?.until(context))
    }

    /// The bundled game that reads the most of it, or else that would with other options. Of several that begin alike
    /// it is the first that is no variant, and moves that suit quite different games name none.
    fn bundled_game(&self, context: &Context) -> Option<&'static str> {
        let fit =
            |mut games: Games| (games.by_ref().take(SAMPLE).flatten().count(), !games.wanted_options().is_empty());
        let fits = Vec::from_iter(BUNDLED.iter().map(|(_, game)| self.games(game, context).map_or((0, false), fit)));
        let most = fits.iter().max().filter(|&&most| most > (0, false))?;
        let mut best =
            Vec::from_iter(BUNDLED.iter().zip(&fits).filter(|(_, fit)| *fit == most).map(|(entry, _)| entry));
        best.sort_by_cached_key(|(name, _)| Source::bundled(name).and_then(|own| Some(own.lineage().ok()?.len())));
        let outline = |rules: &Rules| (rules.board.width, rules.board.height, rules.start.len());
        let (name, first) = best.first()?;
        best.iter().all(|(_, other)| outline(other.rules()) == outline(first.rules())).then_some(*name)
    }
}

pub fn read(call: &Call) -> Answer {
    let (game, upload) = (&call.game()?.game, Upload::of(call)?);
    let (mut listed, mut problems, mut players) = (Vec::new(), Vec::new(), BTreeMap::<String, usize>::new());
    let (mut count, mut skipped) = (0, 0);
    let mut games = upload.games(game, call.context).map_err(|error| problems.push(error.to_string())).ok();
    let mut notes = Vec::from_iter(games.as_ref().and_then(Games::warning));
    // Such a file is of that game, even if its moves are legal in this one.
    let other_name = games.as_ref().and_then(Games::game_name).filter(|&name| name != game.rules().name);
    let named = BUNDLED.iter().find(|(_, other)| Some(&other.rules().name[..]) == other_name).map(|entry| entry.0);
    games.take_if(|games| named.is_some() && games.warning().is_some());
    for read in games.iter_mut().flatten().take(MAX_READ) {
        match read {
            Ok(recorded) => {
                count += 1;
                notes.extend(recorded.caveats.iter().map(ToString::to_string));
                notes.truncate(MAX_PROBLEMS);
                listed.extend((count <= MAX_LISTED).then(|| recorded.clone().without_afterplay(game).record(game)));
                recorded.players.into_iter().for_each(|name| *players.entry(name).or_default() += 1);
            }
            Err(error) => {
                skipped += 1;
                problems.extend((skipped <= MAX_PROBLEMS).then(|| error.to_string()));
            }
        }
    }
    let mut players: Vec<_> = players.into_iter().filter(|(name, _)| !["", "?"].contains(&name.as_str())).collect();
    players.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
    players.truncate(MAX_PLAYERS);
    let set: BTreeMap<_, _> = games.iter().flat_map(Games::wanted_options).cloned().collect();
    Ok(json!({
        "count": count, "skipped": skipped, "problems": problems, "notes": notes, "set": set, "players": players,
        "games": listed, "bundled": named.or_else(|| (count <= skipped).then(|| upload.bundled_game(call.context))?),
    }))
}

pub fn save(call: &Call) -> Answer {
    let (format, folder): (&str, _) = (call.field("format")?, &call.studio.folder);
    require(["pgn", "sgf", "pdn", "jsonl"].contains(&format), "`format` should be `pgn`, `sgf`, `pdn` or `jsonl`")?;
    let (loaded, mut line) = call.line()?;
    let (game, record) = (&loaded.game, Record::of(&mut line, ["", ""]));
    let mut recorded = Recorded {
        players: call.or_default("players")?,
        start: line.start().map(|text| game.position(text)).transpose()?,
        plies: line.moves().len() as u32,
        result: record.result,
        ending: record.ending,
        ..Recorded::default()
    };
    let mut position = recorded.position(game);
    for name in line.moves() {
        recorded.steps.extend(position.play_named(name)?.iter());
    }
    if let Some(read) = call.field::<Option<Record>>("record")? {
        (recorded.ratings, recorded.tags) = (read.ratings, read.tags.into_iter().collect());
        // Other moves have a result of their own.
        if read.result.is_some() && read.moves == line.moves().join(" ") {
            (recorded.result, recorded.ending) = (read.result, read.ending);
            (recorded.margin, recorded.is_adjudicated) = (read.margin, read.adjudicated);
        }
    }
    let _editing = crate::locked(&folder.editing);
    let name = folder.unused(&format!("{RESULTS}/games/{}-", stem(&loaded.rulebook.name)), &format!(".{format}"))?;
    write(folder, &name, game, &[recorded])?;
    Ok(json!({ "file": name }))
}

/// In the format that the name asks for.
pub fn write(folder: &Folder, name: &str, game: &Game, games: &[Recorded]) -> Fallible<()> {
    let writer = boardwright_work::Draft::new(&folder.path_to_write(name)?).and_then(|draft| Writer::new(draft, game));
    let written = writer.and_then(|mut writer| {
        games.iter().try_for_each(|recorded| writer.write(recorded))?;
        writer.finish()
    });
    Ok(written.with_context(|| format!("cannot write {name}"))?)
}
