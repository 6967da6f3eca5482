//! The folder being served, through which every name in a request becomes a path.

use crate::failure::{Fallible, Status};
use anyhow::{Context, Result, ensure};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

/// The folder within it for everything that the studio makes.
pub const RESULTS: &str = "studio";
/// A listing goes so many folders down, and looks at so many entries.
const MAX_DEPTH: usize = 3;
const MAX_ENTRIES: usize = 5_000;
const MAX_STEM: usize = 40;

#[derive(Clone)]
pub struct Folder {
    /// Canonical.
    pub root: PathBuf,
    /// Held from reading a file until it has been replaced.
    pub editing: Arc<Mutex<()>>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Folder> {
        let root = path.canonicalize().with_context(|| format!("cannot serve {}", path.display()))?;
        ensure!(root.is_dir(), "cannot serve {}: it is not a folder", path.display());
        Ok(Folder { root, editing: Arc::default() })
    }

    /// The real path of a name, which need not exist yet. Hidden files, and links that lead out, are refused.
    pub fn path(&self, name: &str) -> Fallible<PathBuf> {
        let outside = || Status::Forbidden.because(format!("`{name}` is not in the folder being served"));
        let mut path = self.root.clone();
        for part in Path::new(name).components() {
            let Component::Normal(part) = part else { return Err(outside()) };
            path.push(part);
            if path.symlink_metadata().is_ok() {
                path = path.canonicalize().map_err(|_| outside())?;
            }
            if is_hidden(part) || !path.starts_with(&self.root) {
                return Err(outside());
            }
        }
        Ok(path)
    }

    /// The same, with the folders above it made.
    pub fn path_to_write(&self, name: &str) -> Fallible<PathBuf> {
        let path = self.path(name)?;
        path.parent().map_or(Ok(()), std::fs::create_dir_all).with_context(|| format!("cannot write {name}"))?;
        Ok(path)
    }

    /// The first of `before` 1 `after`, `before` 2 `after` and so on that nothing has.
    pub fn unused(&self, before: &str, after: &str) -> Fallible<String> {
        let mut number = 1;
        while self.path(&format!("{before}{number}{after}"))?.exists() {
            number += 1;
        }
        Ok(format!("{before}{number}{after}"))
    }

    /// Makes a new folder for some results, and gives its name and path.
    pub fn for_results(&self, game: &str, what: &str) -> Fallible<(String, PathBuf)> {
        loop {
            let name = self.unused(&format!("{RESULTS}/{}-{what}-", stem(game)), "")?;
            let path = self.path_to_write(&name)?;
            match std::fs::create_dir(&path) {
                // Another request, or another studio on this folder, was quicker.
                Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {}
                made => {
                    return Ok(made.map(|()| (name.clone(), path)).with_context(|| format!("cannot make {name}"))?);
                }
            }
        }
    }

    /// The names of what is directly in one of its folders, in order.
    pub fn entries(&self, name: &str) -> Vec<String> {
        let entries = self.path(name).into_iter().flat_map(std::fs::read_dir).flatten().flatten().take(MAX_ENTRIES);
        let own = entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|own| !own.starts_with('.'));
        let mut names = Vec::from_iter(own.map(|own| format!("{name}/{own}")));
        names.sort();
        names
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).is_ok_and(|path| path.is_file())
    }

    pub fn modified(&self, name: &str) -> Option<SystemTime> {
        self.root.join(name).metadata().and_then(|file| file.modified()).ok()
    }

    /// The files with any of some extensions, the shallowest first. Links are not followed.
    pub fn list(&self, extensions: &[&str]) -> Vec<String> {
        let (mut level, mut found, mut budget) = (vec![self.root.clone()], Vec::new(), MAX_ENTRIES);
        for _ in 0..=MAX_DEPTH {
            let folders = std::mem::take(&mut level).into_iter().flat_map(std::fs::read_dir);
            let mut entries: Vec<_> = folders.flatten().flatten().take(budget).collect();
            budget -= entries.len();
            entries.sort_by_cached_key(|entry| entry.path());
            for entry in entries.iter().filter(|entry| !is_hidden(&entry.file_name())) {
                let (path, Ok(kind)) = (entry.path(), entry.file_type()) else { continue };
                if kind.is_dir() {
                    level.push(path);
                } else if kind.is_file() && has_extension(&path, extensions) {
                    found.push(name_within(&self.root, &path));
                }
            }
        }
        found
    }

    pub fn newest_first(&self, extensions: &[&str]) -> Vec<String> {
        let mut names = self.list(extensions);
        names.sort_by_cached_key(|name| std::cmp::Reverse(self.modified(name)));
        names
    }
}

/// The name of a path in a folder, with `/` between its parts.
pub fn name_within(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// A game's name in letters that are safe in a file's name and in an address.
pub fn stem(game: &str) -> String {
    let stem = Path::new(game).file_stem().unwrap_or_default().to_string_lossy();
    stem.chars().take(MAX_STEM).map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '-' }).collect()
}
