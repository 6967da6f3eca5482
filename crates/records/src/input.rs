//! From a file's bytes to numbered lines.

use crate::Error;
use crate::error::Fault;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

/// Room for a game of the most plies that any rules allow.
pub(crate) const MAX_GAME_BYTES: usize = 16 << 20;
/// How much of a file is looked at to tell its format.
const HEAD_BYTES: u64 = 64 << 10;

pub(crate) type Stream = Box<dyn Read + Send>;

/// A file, or standard input for `-`, with the name that errors are to give it.
pub(crate) fn open(path: &Path) -> Result<(String, Stream), Error> {
    if path == Path::new("-") {
        return Ok(("standard input".into(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| Fault::new(error).located(&name, None))?;
    Ok((name, Box::new(file)))
}

/// The point at which a stream broke.
struct Break(Option<io::Error>);

impl Read for Break {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// A stream's first bytes, and the whole stream again. A failure after the first byte is left to be met in its place.
pub(crate) fn peek(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    let rest = match stream.by_ref().take(HEAD_BYTES).read_to_end(&mut head) {
        Ok(length) if length as u64 == HEAD_BYTES => stream,
        Err(error) if head.is_empty() => return Err(error),
        ended => Box::new(Break(ended.err())),
    };
    Ok((head.clone(), Box::new(Cursor::new(head).chain(rest))))
}

pub(crate) fn decompressed(stream: Stream) -> io::Result<Stream> {
    let (head, stream) = peek(stream)?;
    Ok(match head[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(stream)),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Box::new(bzip2::read::MultiBzDecoder::new(stream)),
        // The second is a skippable frame, with which parallel compressors begin.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Box::new(zstd::Decoder::new(stream)?),
        _ => stream,
    })
}

/// A text without its byte-order mark. UTF-16, and an encoding that is given, become UTF-8.
pub(crate) fn decoded(stream: Stream, encoding: Option<&'static Encoding>) -> Stream {
    Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).utf8_passthru(true).strip_bom(true).build(stream))
}

/// The lines of a text, however they end. Nothing follows a fault.
pub(crate) struct Lines {
    source: BufReader<Stream>,
    /// Of the line last given, from 1.
    pub number: usize,
    /// What ended that line, unless the file did.
    pub ending: Option<u8>,
    has_failed: bool,
}

impl Lines {
    pub fn new(stream: Stream) -> Lines {
        Lines { source: BufReader::new(decoded(stream, None)), number: 0, ending: None, has_failed: false }
    }

    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        if self.ending == Some(b'\r') && self.source.fill_buf()?.first() == Some(&b'\n') {
            self.source.consume(1);
        }
        let mut line = Vec::new();
        while line.len() <= MAX_GAME_BYTES {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            let length = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            self.ending = buffer.get(length).copied();
            self.source.consume(length + usize::from(self.ending.is_some()));
            if self.ending.is_some() || length == 0 {
                return Ok(Some(line));
            }
        }
        Err(io::Error::other(format!("a line is longer than the limit of {} MB", MAX_GAME_BYTES >> 20)))
    }
}

impl Iterator for Lines {
    type Item = Result<String, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = if self.has_failed { None } else { self.read().transpose() }?;
        self.number += 1;
        self.has_failed = read.is_err();
        Some(
            read.map(|line| text(line, None))
                .map_err(|error| Fault::at(self.number, format!("the rest cannot be read: {error}"))),
        )
    }
}

/// A file's bytes as text: UTF-8 if they are that, and otherwise in the `named` character set or in Latin-1.
///
/// The standards of PGN and SGF ask for Latin-1 unless a file names another set, and most programs now write UTF-8.
pub fn text(bytes: Vec<u8>, named: Option<&'static Encoding>) -> String {
    let legacy = named.map(Encoding::output_encoding).filter(|&named| named != encoding_rs::UTF_8);
    let legacy = legacy.unwrap_or(encoding_rs::WINDOWS_1252);
    String::from_utf8(bytes).unwrap_or_else(|error| legacy.decode(error.as_bytes()).0.into_owned())
}

/// White space, and what joining files end to end leaves between them.
pub(crate) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}' | '\u{200b}')
}
