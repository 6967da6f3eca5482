//! Reading games from a file of any format.

use crate::error::Fault;
use crate::format::{self, Format};
use crate::input::{self, Lines, Stream};
use crate::{Error, Filter, Recorded, file, pgn, positions, sgf, transcript, wthor, xiangqi};
use boardwright_engine::Game;
use boardwright_work::Context;
use std::io::{Cursor, Read};
use std::path::Path;

/// A file's games, one at a time and in constant memory. A bad game is an error, and reading goes on after it.
pub struct Games<'a> {
    game: Game,
    name: String,
    source: Source,
    filter: Filter,
    context: &'a Context,
    met: usize,
    left_out: usize,
    settings: Vec<(String, String)>,
}

enum Source {
    Ours(Box<file::Reader>),
    Sgf(Box<sgf::Reader>),
    Positions(positions::Reader),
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
            context: Context::unlimited(),
            met: 0,
            left_out: 0,
            settings: Vec::new(),
        })
    }

    /// Gives only the games that a filter admits. In PGN, other players' moves are not even checked.
    pub fn filtered(self, filter: Filter) -> Self {
        Games { filter, ..self }
    }

    /// Ends early once the context is over, even while the filter is turning every game away.
    pub fn until(self, context: &'a Context) -> Self {
        Games { context, ..self }
    }

    /// How many games the filter has turned away so far.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    /// The options that were named by the first game to be skipped for having other ones.
    pub fn wanted_options(&self) -> &[(String, String)] {
        &self.settings
    }

    /// The name of the game that a file of our own says it holds.
    pub fn game_name(&self) -> Option<&str> {
        let Source::Ours(reader) = &self.source else { return None };
        Some(&reader.header.game)
    }

    /// What to tell the user if the file says that its games were played under other rules.
    pub fn warning(&self) -> Option<String> {
        let Source::Ours(reader) = &self.source else { return None };
        let (file, other) = (&self.name, reader.header.game.escape_debug());
        reader.header.is_doubtful(self.game.rules()).then(|| {
            format!("{file} was played under other rules ({other}); its games are kept if they are legal here")
        })
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Recorded, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.context.is_over() {
            let read = match &mut self.source {
                Source::Ours(reader) => reader.next_game(&self.game),
                Source::Sgf(reader) => reader.next_game(&self.game),
                Source::Positions(reader) => reader.next_game(&self.game),
                Source::Pgn(reader) => reader.next_game(&self.game, &self.filter),
                Source::Transcript(reader) => reader.next_game(&self.game),
                Source::Wthor(reader) => reader.next_game(&self.game),
            }?;
            self.met += 1;
            match read {
                Ok(recorded) if !self.filter.admits(&recorded) => self.left_out += 1,
                Ok(mut recorded) => {
                    for caveat in &mut recorded.caveats {
                        (caveat.file, caveat.game) = (self.name.clone(), Some(self.met));
                    }
                    return Some(Ok(recorded));
                }
                Err(fault) => {
                    if self.settings.is_empty() {
                        self.settings.clone_from(&fault.settings);
                    }
                    return Some(Err(fault.located(&self.name, Some(self.met))));
                }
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
        format::refuse_foreign(&head).map_err(Fault::new)?;
        let encoding = xiangqi::applies_to(game.rules()).then(|| xiangqi::encoding(&head)).flatten();
        let lines = |stream| Lines::new(if encoding.is_some() { input::decoded(stream, encoding) } else { stream });
        let first_lines: Vec<_> = lines(Box::new(Cursor::new(head.clone()))).flatten().collect();
        Ok(match format::of_text(game.rules(), &first_lines).map_err(Fault::new)? {
            Format::Ours => Source::Ours(Box::new(file::Reader::new(lines(stream))?)),
            Format::Pgn => Source::Pgn(Box::new(pgn::Reader::new(lines(stream), game, None))),
            Format::Wxf => Source::Pgn(Box::new(pgn::Reader::new(lines(stream), game, Some(xiangqi::as_pgn)))),
            Format::Sgf => Source::Sgf(Box::new(sgf::Reader::new(stream, &head))),
            Format::Positions => Source::Positions(positions::Reader::new(lines(stream))),
            Format::Transcript => Source::Transcript(Box::new(transcript::Reader::new(lines(stream)))),
        })
    }
}
