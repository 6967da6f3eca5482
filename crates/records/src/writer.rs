//! Saving games in the format that a file's name asks for.

use crate::draughts::Numbering;
use crate::file::header;
use crate::sgf::{self, GameType};
use crate::{Record, Recorded, file, pgn, transcript};
use boardwright_engine::Game;
use boardwright_work::Draft;
use bzip2::write::BzEncoder;
use flate2::write::GzEncoder;
use std::io::{self, BufWriter, Write};

/// Writes games one at a time: to `.pgn`, `.sgf` and `.pdn` in those formats, transcripts to `.txt`, and JSON lines to
/// any other name. A further `.gz`, `.bz2` or `.zst` compresses them. The file appears only when it is finished.
pub struct Writer {
    game: Game,
    format: Format,
    sink: Sink,
}

enum Format {
    Ours,
    Pgn,
    Pdn(Numbering),
    Sgf(GameType),
    Transcript,
}

enum Sink {
    Plain(BufWriter<Draft>),
    Gzip(GzEncoder<Draft>),
    Bzip(BzEncoder<Draft>),
    Zstd(zstd::Encoder<'static, Draft>),
}

impl Writer {
    pub fn new(draft: Draft, game: &Game) -> io::Result<Writer> {
        let name = draft.path().to_string_lossy().to_ascii_lowercase();
        let mut extensions = name.rsplit('.').peekable();
        let sink = match extensions.next_if(|last| ["gz", "bz2", "zst"].contains(last)) {
            Some("gz") => Sink::Gzip(GzEncoder::new(draft, Default::default())),
            Some("bz2") => Sink::Bzip(BzEncoder::new(draft, Default::default())),
            Some(_) => Sink::Zstd(zstd::Encoder::new(draft, zstd::DEFAULT_COMPRESSION_LEVEL)?),
            None => Sink::Plain(BufWriter::new(draft)),
        };
        let rules = game.rules();
        let unsuited = |what: &str| io::Error::other(format!("{what}, and not {}; write .pgn or .jsonl", rules.name));
        let format = match extensions.next() {
            Some(other @ ("pgn" | "sgf" | "pdn" | "txt"))
                if rules.has_dice() || rules.has_chance() && other != "pgn" =>
            {
                return Err(io::Error::other(format!(
                    "a .{other} file cannot hold the rolls of {}; write .jsonl",
                    rules.name
                )));
            }
            Some("pgn") => Format::Pgn,
            Some("pdn") => Format::Pdn(Numbering::of(rules).ok_or_else(|| unsuited("PDN holds draughts"))?),
            Some("sgf") => {
                Format::Sgf(GameType::of(rules).ok_or_else(|| unsuited("SGF is written for games of stones"))?)
            }
            Some("txt") => Format::Transcript,
            Some(other @ ("wtb" | "ggf" | "wxf" | "epd" | "obf")) => {
                return Err(io::Error::other(format!(
                    ".{other} files are only read; write .jsonl, .pgn, .sgf, .pdn or .txt"
                )));
            }
            _ => Format::Ours,
        };
        let mut writer = Writer { game: game.clone(), format, sink };
        if matches!(writer.format, Format::Ours) {
            writer.write_line(&header(game.rules()))?;
        }
        Ok(writer)
    }

    pub fn write(&mut self, recorded: &Recorded) -> io::Result<()> {
        self.write_line(&self.text(recorded)?)
    }

    fn text(&self, recorded: &Recorded) -> io::Result<String> {
        Ok(match self.format {
            Format::Ours => serde_json::to_string(&recorded.record(&self.game))?,
            Format::Pgn => pgn::text(&self.game, recorded),
            Format::Pdn(numbering) => pgn::pdn_text(&self.game, numbering, recorded),
            Format::Sgf(game_type) => sgf::text(&self.game, game_type, recorded),
            Format::Transcript if recorded.start.is_some() => {
                return Err(io::Error::other(
                    "a transcript cannot hold a game from a set position; use .jsonl or .pgn",
                ));
            }
            Format::Transcript => transcript::text(&self.game, recorded),
        })
    }

    /// What [`Writer::write_line`] takes for a game that has just been played.
    pub fn text_of(&self, record: &Record) -> io::Result<String> {
        match self.format {
            Format::Ours => Ok(serde_json::to_string(record)?),
            _ => self.text(&file::check(&self.game, record.clone()).map_err(io::Error::other)?),
        }
    }

    pub fn write_line(&mut self, text: &str) -> io::Result<()> {
        let sink: &mut dyn Write = match &mut self.sink {
            Sink::Plain(sink) => sink,
            Sink::Gzip(sink) => sink,
            Sink::Bzip(sink) => sink,
            Sink::Zstd(sink) => sink,
        };
        writeln!(sink, "{text}")
    }

    pub fn finish(self) -> io::Result<()> {
        match self.sink {
            Sink::Plain(sink) => sink.into_inner().map_err(io::IntoInnerError::into_error),
            Sink::Gzip(sink) => sink.finish(),
            Sink::Bzip(sink) => sink.finish(),
            Sink::Zstd(sink) => sink.finish(),
        }?
        .finish()
    }
}
