//! The envelope of model and checkpoint files: a title, a format version, the rules, the contents and a checksum.

pub mod terms;

use boardwright_rules::Rules;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Raise this when the layout of a file or the meaning of a network's inputs changes.
const FORMAT: u64 = 1;
const MAX_FILE_BYTES: u64 = 1 << 30;

/// Why a file could not be used or saved.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Write(#[from] crate::Error),
    #[error("cannot use {}: {reason}", path.display())]
    Refused { path: PathBuf, reason: String },
}

/// The contents of a file make no sense.
#[derive(Debug)]
pub struct Damaged;

/// Little-endian numbers, and lists that begin with their length.
#[derive(Default)]
pub struct Writer(Vec<u8>);

impl Writer {
    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    pub fn number(&mut self, number: u64) {
        self.0.extend(number.to_le_bytes());
    }

    pub fn float(&mut self, value: f32) {
        self.0.extend(value.to_le_bytes());
    }

    pub fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Writer, &T)) {
        self.number(items.len() as u64);
        items.iter().for_each(|item| write(self, item));
    }

    pub fn floats(&mut self, values: &[f32]) {
        self.list(values, |out, &value| out.float(value));
    }

    pub fn shorts(&mut self, values: &[i16]) {
        self.list(values, |out, value| out.0.extend(value.to_le_bytes()));
    }

    /// Signed numbers in as few bytes as they need (LEB128, after a zigzag). Their count is not written.
    pub fn packed(&mut self, values: impl IntoIterator<Item = i32>) {
        for value in values {
            let mut rest = (value << 1 ^ value >> 31) as u32;
            while rest >= 0x80 {
                self.0.push(rest as u8 | 0x80);
                rest >>= 7;
            }
            self.0.push(rest as u8);
        }
    }

    pub fn text(&mut self, text: &str) {
        self.list(text.as_bytes(), |out, &byte| out.0.push(byte));
    }
}

/// Reads what a [`Writer`] wrote.
pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Reader<'a> {
        Reader(bytes)
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Damaged> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(Damaged)?;
        self.0 = rest;
        Ok(*bytes)
    }

    pub fn number(&mut self) -> Result<u64, Damaged> {
        self.bytes().map(u64::from_le_bytes)
    }

    /// A number that must fit a smaller type.
    pub fn small<T: TryFrom<u64>>(&mut self) -> Result<T, Damaged> {
        T::try_from(self.number()?).map_err(|_| Damaged)
    }

    pub fn float(&mut self) -> Result<f32, Damaged> {
        Some(f32::from_le_bytes(self.bytes()?)).filter(|value| value.is_finite()).ok_or(Damaged)
    }

    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T, Damaged>) -> Result<Vec<T>, Damaged> {
        (0..self.number()?).map(|_| read(self)).collect()
    }

    pub fn floats(&mut self) -> Result<Vec<f32>, Damaged> {
        self.list(Reader::float)
    }

    pub fn shorts(&mut self) -> Result<Vec<i16>, Damaged> {
        let length = self.small::<usize>()?.checked_mul(2).ok_or(Damaged)?;
        let bytes = self.0.split_off(..length).ok_or(Damaged)?;
        Ok(bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
    }

    pub fn packed(&mut self, count: usize) -> Result<Vec<i32>, Damaged> {
        let mut value = || {
            let mut whole = 0_u32;
            for shift in (0..32).step_by(7) {
                let [byte] = self.bytes()?;
                whole |= u32::from(byte & 0x7f) << shift;
                if byte < 0x80 {
                    return Ok((whole >> 1) as i32 ^ -((whole & 1) as i32));
                }
            }
            Err(Damaged)
        };
        (0..count).map(|_| value()).collect()
    }

    pub fn text(&mut self) -> Result<String, Damaged> {
        String::from_utf8(self.list(|from| from.bytes().map(|[byte]| byte))?).map_err(|_| Damaged)
    }
}

/// A file of some `kind`, such as `model`, for one game.
pub fn seal(kind: &str, rules: &Rules, contents: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut out = Writer(title(kind).into_bytes());
    out.number(FORMAT);
    out.number(rules.fingerprint);
    out.text(&full_name(rules));
    contents(&mut out);
    out.number(checksum(&out.0));
    out.0
}

/// Writes such a file, whatever is at the path. An [`Output`](crate::Output) chooses a safe one.
pub fn save(path: &Path, kind: &str, rules: &Rules, contents: impl FnOnce(&mut Writer)) -> Result<(), Error> {
    Ok(crate::replace_file(path, &seal(kind, rules, contents)).map_err(crate::Error::writing(path))?)
}

/// Reads a file that [`save`] wrote for the same kind and rules.
pub fn load<T>(
    path: &Path,
    kind: &str,
    rules: &Rules,
    contents: impl FnOnce(&mut Reader) -> Result<T, Damaged>,
) -> Result<T, Error> {
    let refused = |reason: String| Error::Refused { path: path.to_owned(), reason };
    let damaged = |Damaged| refused(format!("the {kind} is damaged or cut short"));
    let title = title(kind);
    let bytes = read_titled(path, &title).map_err(|cause| Error::Read { path: path.to_owned(), cause })?;
    let bytes = bytes.ok_or_else(|| refused(format!("it is not a Boardwright {kind}")))?;
    let (checked, sum) = bytes.split_last_chunk().ok_or(Damaged).map_err(damaged)?;
    let mut from = Reader(checked.get(title.len()..).unwrap_or_default());
    let format = from.number().map_err(damaged)?;
    if format != FORMAT {
        return Err(refused(format!("the {kind} has format {format}, and this version reads format {FORMAT}")));
    }
    if checksum(checked) != u64::from_le_bytes(*sum) {
        return Err(damaged(Damaged));
    }
    let (fingerprint, trained_for) = (from.number().map_err(damaged)?, from.text().map_err(damaged)?);
    if !rules.answers_to(fingerprint) {
        let wanted = full_name(rules);
        return Err(refused(if wanted == trained_for {
            format!("it was trained for another version of the rules of {wanted}")
        } else {
            format!("it was trained for {trained_for}, not for {wanted}")
        }));
    }
    contents(&mut from).and_then(|read| from.0.is_empty().then_some(read).ok_or(Damaged)).map_err(damaged)
}

/// The whole file, if it is an ordinary one that begins with the title.
fn read_titled(path: &Path, title: &str) -> io::Result<Option<Vec<u8>>> {
    if !path.metadata()?.is_file() {
        return Ok(None);
    }
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    (&file).take(title.len() as u64).read_to_end(&mut bytes)?;
    if bytes != title.as_bytes() {
        return Ok(None);
    }
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

pub(crate) fn title(kind: &str) -> String {
    format!("Boardwright {kind}\n")
}

/// A game's name with its options.
fn full_name(rules: &Rules) -> String {
    let options: Vec<_> = rules.options.iter().map(|(name, value)| format!("{name}={value}")).collect();
    if options.is_empty() { rules.name.clone() } else { format!("{} ({})", rules.name, options.join(", ")) }
}

/// FNV-1a.
pub fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
