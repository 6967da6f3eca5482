//! A result that is several files in a folder, which may hold others too.

use crate::names::partial_words;
use crate::sealed::checksum;
use crate::{Completion, Error, Inputs, Kind, replace_file};
use std::io;
use std::path::{Path, PathBuf};

/// The files that a study keeps beside its report, or in a numbered folder there. Users have files of such names too, so
/// one is the study's only while `study.json` holds its [`companion_checksum`].
const COMPANIONS: [&str; 3] = ["rules.bw", "player.model", "rival.model"];

pub fn companion_checksum(contents: &[u8]) -> String {
    format!("{:016x}", checksum(contents))
}

/// A result of several files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FolderKind {
    Study,
    Pieces,
    Review,
    Score,
    Bands,
}

impl FolderKind {
    fn noun(self) -> &'static str {
        match self {
            FolderKind::Study => "the study",
            FolderKind::Pieces => "the pieces",
            FolderKind::Review => "the review",
            FolderKind::Score => "the score",
            FolderKind::Bands => "the bands",
        }
    }

    fn is_companion(self, name: &str) -> bool {
        let (folder, name) = name.split_once('/').unwrap_or(("1", name));
        self == FolderKind::Study && folder.parse::<u32>().is_ok() && COMPANIONS.contains(&name)
    }

    /// What such a result keeps under a name, if it can have a file of that name.
    fn kind_of(self, name: &str) -> Option<Kind> {
        let (stem, extension) = name.rsplit_once('.')?;
        let after = |prefixes: &[&str]| prefixes.iter().find_map(|prefix| stem.strip_prefix(prefix));
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        let is_fingerprint = |text: &str| text.len() == 8 && u32::from_str_radix(text, 16).is_ok();
        let is_band = |(low, high)| (low == "under" || is_number(low)) && (high == "up" || is_number(high));
        let is_theme = after(&["missed-", "fell-for-"]).and_then(|rest| rest.split('-').next()).is_some_and(is_number);
        let is_piece = after(&["White", "Black"]).is_some_and(|kind| kind.starts_with(char::is_uppercase))
            || after(&["w", "b", "n"]).is_some_and(|letter| letter.chars().count() == 1);
        Some(match (self, stem, extension) {
            (FolderKind::Study, "index", "html") => Kind::StudyPage,
            (FolderKind::Study, "study", "json") => Kind::Study,
            (FolderKind::Study, _, "model") if after(&["learned-"]).is_some_and(is_fingerprint) => Kind::Model,
            (FolderKind::Pieces, _, "svg") if is_piece || stem == "contact-sheet" => Kind::PieceDrawing,
            (FolderKind::Pieces, "print-and-play", "pdf") => Kind::PrintAndPlay,
            (FolderKind::Pieces, "pieces", "json") => Kind::PieceSummary,
            (FolderKind::Review | FolderKind::Score | FolderKind::Bands, "index", "html") => Kind::TacticsPage,
            (FolderKind::Review, "review", "json") => Kind::Review,
            (FolderKind::Review, _, "pgn") if is_theme || stem == "puzzles" => Kind::Puzzles,
            (FolderKind::Score, "score", "json") => Kind::Score,
            (FolderKind::Bands, _, "know") if stem.split_once('-').is_some_and(is_band) => Kind::Tactics,
            _ => return None,
        })
    }
}

/// A folder that a job may write its result to. [`Inputs::output_folder`] makes one.
#[derive(Debug)]
pub struct OutputFolder {
    inputs: Inputs,
    path: PathBuf,
    kind: FolderKind,
}

impl OutputFolder {
    pub(crate) fn new(inputs: &Inputs, path: &Path, kind: FolderKind) -> Result<OutputFolder, Error> {
        let folder = OutputFolder { inputs: inputs.clone(), path: path.to_owned(), kind };
        folder.earlier_files()?;
        Ok(folder)
    }

    /// Replaces the earlier result, leaving none of its files, and says where this one is. A partial result goes to
    /// the folder `partial` within, if there is an earlier one.
    pub fn save<B: AsRef<[u8]>>(&self, files: &[(String, B)], completion: Completion) -> Result<PathBuf, Error> {
        let earlier = self.earlier_files()?;
        if earlier.is_empty() || completion == Completion::Finished {
            return self.replace(&earlier, files);
        }
        let open = |word| OutputFolder::new(&self.inputs, &self.path.join(word), self.kind).ok();
        let none = || self.failure(io::Error::other("no name is free for the partial result"));
        partial_words().find_map(open).ok_or_else(none)?.save(files, Completion::Finished)
    }

    /// Whether saving a study's companion would destroy nothing, given its contents if they are known yet.
    pub fn has_room_for(&self, name: &str, contents: Option<&[u8]>) -> bool {
        let is_free =
            self.path.join(name).symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        is_free || contents.is_some_and(|contents| self.holds(name, contents)) || self.is_earlier_companion(name)
    }

    fn contents(&self, name: &str) -> Option<Vec<u8>> {
        Some(self.path.join(name)).filter(|path| path.is_file()).and_then(|path| std::fs::read(path).ok())
    }

    fn holds(&self, name: &str, contents: &[u8]) -> bool {
        self.contents(name).is_some_and(|own| own == contents)
    }

    fn is_earlier_companion(&self, name: &str) -> bool {
        let is_listed = |own: Vec<u8>| {
            let (report, checksum) = (self.contents("study.json").unwrap_or_default(), companion_checksum(&own));
            String::from_utf8_lossy(&report).contains(&checksum)
        };
        self.kind.is_companion(name)
            && self.contents(name).is_some_and(is_listed)
            && self.inputs.refuse(&self.path.join(name)).is_ok()
    }

    fn replace<B: AsRef<[u8]>>(&self, earlier: &[String], files: &[(String, B)]) -> Result<PathBuf, Error> {
        for (name, bytes) in files {
            if self.kind.is_companion(name) {
                let taken = || self.failure_of(name)(io::Error::other("it is not from the study that is there"));
                self.has_room_for(name, Some(bytes.as_ref())).then_some(()).ok_or_else(taken)?;
                continue;
            }
            // The file system may take this for another name that was not looked at, as one that ignores case does.
            let kind =
                self.kind.kind_of(name).filter(|_| Path::new(name).file_name().is_some_and(|own| own == &name[..]));
            let kind = kind.ok_or_else(|| io::Error::other("it is no part of such a result"));
            kind.and_then(|kind| self.inputs.holds_result(&self.path.join(name), kind, &[]))
                .map_err(self.failure_of(name))?;
        }
        // A companion that is there already may be an input.
        let is_there = |name: &str, bytes: &B| self.kind.is_companion(name) && self.holds(name, bytes.as_ref());
        for (name, bytes) in files.iter().filter(|(name, bytes)| !is_there(name, bytes)) {
            let path = self.path.join(name);
            let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            made.and_then(|()| replace_file(&path, bytes.as_ref())).map_err(self.failure_of(name))?;
        }
        for name in earlier.iter().filter(|&name| files.iter().all(|file| !file.0.eq_ignore_ascii_case(name))) {
            std::fs::remove_file(self.path.join(name)).map_err(self.failure_of(name))?;
            // It goes only if it is empty.
            name.split_once('/').map(|(folder, _)| std::fs::remove_dir(self.path.join(folder)));
        }
        Ok(self.path.clone())
    }

    /// The files of an earlier result. Fails if the folder cannot be written to, or one of the result's names is taken.
    fn earlier_files(&self) -> Result<Vec<String>, Error> {
        let here = Path::new(".").join(&self.path);
        let entries = std::fs::create_dir_all(&self.path)
            .and_then(|()| tempfile::tempfile_in(&here))
            .and_then(|_| here.read_dir()?.collect::<io::Result<Vec<_>>>())
            .map_err(|cause| self.failure(cause))?;
        let mut earlier = Vec::new();
        for name in entries.iter().filter_map(|entry| entry.file_name().into_string().ok()) {
            let within = COMPANIONS.map(|companion| format!("{name}/{companion}"));
            earlier.extend(within.into_iter().chain([name.clone()]).filter(|name| self.is_earlier_companion(name)));
            let Some(kind) = self.kind.kind_of(&name) else { continue };
            if self.inputs.holds_result(&self.path.join(&name), kind, &[]).map_err(self.failure_of(&name))? {
                earlier.push(name);
            }
        }
        Ok(earlier)
    }

    fn failure(&self, cause: io::Error) -> Error {
        Error { what: format!("{} to {}", self.kind.noun(), self.path.display()), cause }
    }

    fn failure_of(&self, name: &str) -> impl FnOnce(io::Error) -> Error {
        move |cause| self.failure(io::Error::new(cause.kind(), format!("{name}: {cause}")))
    }
}
