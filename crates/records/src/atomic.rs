//! Writing a file whole or not at all.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Replaces any file at the path in one step.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    refuse_special(path)?;
    Ok(copy_beside(path, bytes)?.persist(path).map(drop)?)
}

/// Fails if there is a file at the path already.
pub fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Ok(copy_beside(path, bytes)?.persist_noclobber(path).map(drop)?)
}

/// A file being written, which has no name until it is finished. So not even a killed process leaves it behind.
pub struct Draft {
    file: File,
    path: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Draft> {
        refuse_special(path)?;
        Ok(Draft { file: tempfile::tempfile_in(folder_of(path))?, path: path.to_owned() })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file.rewind()?;
        Ok(copy_beside(&self.path, self.file)?.persist(self.path).map(drop)?)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn refuse_special(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(existing) if !existing.is_file() => Err(io::Error::other("it is not an ordinary file")),
        _ => Ok(()),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn copy_beside(path: &Path, mut contents: impl Read) -> io::Result<NamedTempFile> {
    // Created as an ordinary file, since a temporary one could be read by its owner only.
    let mut file = tempfile::Builder::new().prefix(".draft").make_in(folder_of(path), |path| File::create_new(path))?;
    io::copy(&mut contents, file.as_file_mut())?;
    file.as_file().sync_all()?;
    Ok(file)
}
