//! Writing a file whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Replaces any file at the path in one step.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    Ok(draft(path, bytes)?.persist(path).map(drop)?)
}

/// Fails if there is a file at the path already.
pub fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Ok(draft(path, bytes)?.persist_noclobber(path).map(drop)?)
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created as an ordinary file, since a temporary one could be read by its owner only.
    let mut draft = tempfile::Builder::new().prefix(".draft").make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
