//! Reading games from a file of any format.

use crate::error::Fault;
use crate::input::{self, Lines, Stream, is_blank};
use crate::{Error, Filter, Header, Recorded, file, pgn, san, transcript, wthor};
use boardwright_engine::Game;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A file's games, one at a time and in constant memory. A bad game is an error, and reading goes on after it.
pub struct Games<'a> {
    game: Game,
    name: String,
    source: Source,
    filter: Filter,
    stop: Option<&'a AtomicBool>,
    met: usize,
    left_out: usize,
}

enum Source {
    Ours(Header, file::Reader),
    Pgn(Box<pgn::Reader>),
    Transcript(Box<transcript::Reader>),
    Wthor(wthor::Reader),
}

impl<'a> Games<'a> {
    /// Opens a file, or standard input for `-`. Its format and any compression are told from its contents.
    pub fn open(path: &Path, game: &Game) -> Result<Self, Error> {
        let (name, stream) = input::open(path)?;
        Games::read(stream, &name, game)
    }

    /// Reads any stream, under the name that errors are to give it.
    pub fn read(stream: impl Read + Send + 'static, name: &str, game: &Game) -> Result<Self, Error> {
        let source = Source::new(Box::new(stream), name, game).map_err(|fault| fault.located(name, None))?;
        Ok(Games {
            game: game.clone(),
            name: name.into(),
            source,
            filter: Filter::default(),
            stop: None,
            met: 0,
            left_out: 0,
        })
    }

    /// Gives only the games that a filter admits. In PGN, other players' moves are not even checked.
    pub fn filtered(self, filter: Filter) -> Self {
        Games { filter, ..self }
    }

    /// Ends early once a flag is set, even while the filter is turning every game away.
    pub fn until(self, stop: &'a AtomicBool) -> Self {
        Games { stop: Some(stop), ..self }
    }

    /// How many games the filter has turned away so far.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    /// What to tell the user if the file says that its games were played under other rules.
    pub fn warning(&self) -> Option<String> {
        let Source::Ours(header, _) = &self.source else { return None };
        let (file, other) = (&self.name, header.game.escape_debug());
        (!header.is_for(self.game.rules())).then(|| {
            format!("{file} was played under other rules ({other}); its games are kept if they are legal here")
        })
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Recorded, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.stop.is_some_and(|stop| stop.load(Relaxed)) {
            let read = match &mut self.source {
                Source::Ours(_, reader) => reader.next_game(&self.game),
                Source::Pgn(reader) => reader.next_game(&self.game, &self.filter),
                Source::Transcript(reader) => reader.next_game(&self.game),
                Source::Wthor(reader) => reader.next_game(&self.game),
            }?;
            self.met += 1;
            match read {
                Ok(recorded) if !self.filter.admits(&recorded) => self.left_out += 1,
                read => return Some(read.map_err(|fault| fault.located(&self.name, Some(self.met)))),
            }
        }
        None
    }
}

impl Source {
    fn new(stream: Stream, name: &str, game: &Game) -> Result<Source, Fault> {
        let (head, stream) = input::decompressed(stream).and_then(input::peek).map_err(Fault::new)?;
        if wthor::begins(&head) || name.to_ascii_lowercase().ends_with(".wtb") {
            return wthor::Reader::new(stream, game).map(Source::Wthor);
        }
        let head: Vec<_> = Lines::new(Box::new(Cursor::new(head))).flatten().collect();
        let (lines, rules) = (Lines::new(stream), game.rules());
        let is_ours = |line: &String| Header::parse(line).is_some() || line.starts_with("{\"");
        if head.iter().any(is_ours) {
            return file::Reader::new(lines, name).map(|(header, reader)| Source::Ours(header, reader));
        }
        let is_numbered = |line: &String| san::applies_to(rules) && pgn::begins_moves(rules, line);
        if head.iter().any(|line| pgn::is_tag(line) || is_numbered(line)) {
            return Ok(Source::Pgn(Box::new(pgn::Reader::new(lines))));
        }
        let is_text = !head.iter().any(|line| line.contains('\0'));
        let has_moves = head.iter().any(|line| !transcript::moves(rules, line).is_empty());
        if is_text && has_moves {
            return Ok(Source::Transcript(Box::new(transcript::Reader::new(lines))));
        }
        if head.iter().all(|line| line.chars().all(is_blank)) {
            return Err(Fault::new("it is empty"));
        }
        Err(Fault::new("this is not a file of games: it is not PGN, WTHOR, a transcript or Boardwright's JSON lines"))
    }
}
