//! Reading and writing a file of games.

use crate::{Record, replace_file};
use boardwright_rules::Rules;
use encoding_rs_io::DecodeReaderBytes;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

const FORMAT: &str = "boardwright-games";
const VERSION: u32 = 1;
/// Room for a game of the most plies that any rules allow.
const MAX_LINE_BYTES: u64 = 16 << 20;
/// How many lines of title may stand above the header.
const MAX_TITLE_LINES: usize = 100;

/// A fault at a line of a file.
#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: {reason}")]
pub struct Error {
    pub file: String,
    pub line: usize,
    pub reason: String,
}

/// A file's first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u32,
    /// The name of the game that was played.
    pub game: String,
    /// Its rules' fingerprint, in hexadecimal.
    rules: String,
}

impl Header {
    fn new(rules: &Rules) -> Header {
        Header {
            format: FORMAT.into(),
            version: VERSION,
            game: rules.name.clone(),
            rules: format!("{:016x}", rules.fingerprint),
        }
    }

    pub fn is_for(&self, rules: &Rules) -> bool {
        self.rules.eq_ignore_ascii_case(&Header::new(rules).rules)
    }
}

/// Writes a whole file, or leaves the old one as it was.
pub fn write<'a>(path: &Path, rules: &Rules, records: impl IntoIterator<Item = &'a Record>) -> io::Result<()> {
    let mut text = serde_json::to_string(&Header::new(rules))? + "\n";
    for record in records {
        text += &(serde_json::to_string(record)? + "\n");
    }
    replace_file(path, text.as_bytes())
}

/// The games of a file, one at a time. A line that is not a game is an error, and reading goes on after it.
pub struct Reader {
    lines: BufReader<DecodeReaderBytes<File, Vec<u8>>>,
    name: String,
    line: usize,
    has_failed: bool,
}

impl Reader {
    pub fn open(path: &Path) -> Result<(Header, Reader), Error> {
        let name = path.display().to_string();
        let file =
            File::open(path).map_err(|error| Error { file: name.clone(), line: 1, reason: error.to_string() })?;
        let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
        let mut reader = Reader { lines: BufReader::new(decoded), name, line: 0, has_failed: false };
        while reader.line < MAX_TITLE_LINES
            && let Some(line) = reader.next_line()
        {
            match parse_header(&line?) {
                Some(header) if header.version <= VERSION => return Ok((header, reader)),
                Some(header) => {
                    return Err(reader.fault(format!(
                        "this is version {} of the format, which needs a newer Boardwright",
                        header.version
                    )));
                }
                None => {}
            }
        }
        Err(Error { line: 1, ..reader.fault(format!("this is not a file of games: it has no `{FORMAT}` header")) })
    }

    /// A fault at the line last read.
    pub fn fault(&self, reason: String) -> Error {
        Error { file: self.name.clone(), line: self.line, reason }
    }

    fn next_line(&mut self) -> Option<Result<String, Error>> {
        let mut bytes = Vec::new();
        self.line += 1;
        let reason = match self.lines.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
            _ if self.has_failed => return None,
            Ok(0) => return None,
            Ok(length) if (length as u64) < MAX_LINE_BYTES => {
                return Some(Ok(String::from_utf8_lossy(&bytes).into_owned()));
            }
            Ok(_) => {
                format!("this line is longer than the limit of {} MB, so the rest is not read", MAX_LINE_BYTES >> 20)
            }
            Err(error) => error.to_string(),
        };
        self.has_failed = true;
        Some(Err(self.fault(reason)))
    }
}

fn parse_header(line: &str) -> Option<Header> {
    serde_json::from_str(line.trim()).ok().filter(|header: &Header| header.format == FORMAT)
}

impl Iterator for Reader {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            return Some(match self.next_line()? {
                // Files that were joined end to end have a header in the middle.
                Ok(line) if line.trim().is_empty() || parse_header(&line).is_some() => continue,
                Ok(line) => serde_json::from_str(line.trim())
                    .map_err(|error| self.fault(format!("this is not a game: {error}"))),
                Err(error) => Err(error),
            });
        }
    }
}
