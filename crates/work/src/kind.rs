//! The kinds of result, and how each is known by its contents, whichever release wrote it.

use crate::sealed;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

/// How much of a file is looked at. A page's title comes after its styles.
const HEAD_BYTES: u64 = 1 << 20;
/// PGN's export format begins with these tags, and so does our PDN.
const ROSTER: [&str; 4] = ["Event", "Site", "Date", "Round"];
const MAX_PGN_LINE: usize = 79;

/// What a saved file holds. A result replaces only one of its own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Games,
    RuleSheet,
    Fractal,
    Model,
    ModelPage,
    LearningCurve,
    TrainingCheckpoint,
    Tactics,
    Prolog,
    TacticsPage,
    Score,
    Review,
    Puzzles,
    Study,
    StudyPage,
    SharedPage,
    PieceDrawing,
    PrintAndPlay,
    PieceSummary,
    InventionCheckpoint,
    InventionSummary,
}

impl Kind {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Kind::Games => "a file of games",
            Kind::RuleSheet => "a sheet of rules",
            Kind::Fractal => "a fractal",
            Kind::Model => "a model",
            Kind::ModelPage => "a model's page",
            Kind::LearningCurve => "a learning curve",
            Kind::TrainingCheckpoint | Kind::InventionCheckpoint => "a checkpoint",
            Kind::Tactics => "a list of tactics",
            Kind::Prolog => "a Prolog program",
            Kind::TacticsPage => "a page of tactics",
            Kind::Score => "a score",
            Kind::Review => "a review",
            Kind::Puzzles => "a file of puzzles",
            Kind::Study | Kind::StudyPage => "a study",
            Kind::SharedPage => "a shared game",
            Kind::PieceDrawing => "a drawing of pieces",
            Kind::PrintAndPlay => "a print-and-play PDF",
            Kind::PieceSummary => "a summary of pieces",
            Kind::InventionSummary => "a summary of inventions",
        }
    }

    /// Whether Boardwright wrote a file, as a result of this kind.
    pub(crate) fn is_in(self, path: &Path, move_names: &[String]) -> io::Result<bool> {
        let bytes = head(path, self == Kind::Games)?;
        let raw = String::from_utf8_lossy(&bytes);
        // Version control may have changed the ends of the lines.
        let text = raw.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let has = |mark: &str| text.contains(mark);
        let has_keys = |keys: &[&str]| text.starts_with('{') && keys.iter().all(|key| has(&format!("\"{key}\":")));
        let is_page = |title: &str| text.starts_with("<!doctype html>") && has(&format!(" · {title}</title>"));
        let is_svg = |mark: &str| text.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\" ") && has(mark);
        Ok(match self {
            Kind::Games => are_games(&text, move_names),
            Kind::RuleSheet => has("\n## Board and setup\n") || has("\nBoard and setup\n---------------\n"),
            Kind::Fractal => is_fractal_bitmap(&bytes) || is_svg("\" shape-rendering=\"") && has("\">\n<title>"),
            Kind::Model => text.starts_with(&sealed::title("model")),
            Kind::ModelPage => is_page("Boardwright"),
            Kind::LearningCurve => {
                is_svg("The network alone against random play") || is_svg("Gain over the player that")
            }
            Kind::TrainingCheckpoint => text.starts_with(&sealed::title("checkpoint")),
            Kind::Tactics => text.starts_with("# Tactics for ") && has("`boardwright tactics score`"),
            Kind::Prolog => text.starts_with(":- encoding(utf8).\n% The predicates that tactics are written in"),
            Kind::TacticsPage => is_page("Boardwright tactics"),
            Kind::Score => has_keys(&["baselines", "histograms"]),
            Kind::Review => has_keys(&["advice", "engine", "patterns"]),
            Kind::Puzzles => ["Missed", "Fell for"].iter().any(|word| text.starts_with(&format!("[Event \"{word}: "))),
            Kind::Study => has_keys(&["format", "budget", "studies"]),
            Kind::StudyPage => is_page("Boardwright study"),
            Kind::SharedPage => is_page("Boardwright game"),
            Kind::PieceDrawing => is_svg("font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\">"),
            Kind::PrintAndPlay => text.starts_with("%PDF") && has("/Producer (Boardwright)"),
            Kind::PieceSummary => has_keys(&["closest_pair", "fingerprint"]),
            Kind::InventionCheckpoint => has_keys(&["evolution", "milliseconds"]),
            Kind::InventionSummary => has_keys(&["games", "resumed_generations"]),
        })
    }
}

fn head(path: &Path, may_be_compressed: bool) -> io::Result<Vec<u8>> {
    let (mut file, mut magic, mut head) = (File::open(path)?, Vec::new(), Vec::new());
    (&file).take(4).read_to_end(&mut magic)?;
    file.rewind()?;
    let contents: Box<dyn Read> = match magic[..] {
        _ if !may_be_compressed => Box::new(file),
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(file)),
        [b'B', b'Z', b'h', _] => Box::new(bzip2::read::MultiBzDecoder::new(file)),
        [0x28, 0xb5, 0x2f, 0xfd] => Box::new(zstd::Decoder::new(file)?),
        _ => Box::new(file),
    };
    contents.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

/// A PNG whose header is followed by its description, or a looping GIF whose frames bring their own colours.
fn is_fractal_bitmap(bytes: &[u8]) -> bool {
    let has_at = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    has_at(0, b"\x89PNG") && has_at(37, b"iTXtDescription\0")
        || has_at(0, b"GIF89a") && has_at(10, b"\x80\0\0\0\0\0\0\0\0!\xff\x0bNETSCAPE")
}

fn are_games(text: &str, move_names: &[String]) -> bool {
    // The last line may have been cut short by the limit on the head.
    let whole = text.rsplit_once('\n').map_or("", |(whole, _)| whole);
    text.starts_with("{\"format\":\"boardwright-games\"")
        || text.starts_with("(;") && text.contains("AP[Boardwright")
        || is_exported_pgn(whole)
        || text.contains('\n') && is_bare_transcript(whole, move_names)
        || text.is_empty()
}

fn is_exported_pgn(text: &str) -> bool {
    let mut lines = text.lines();
    let has_roster = ROSTER.iter().all(|tag| lines.next().is_some_and(|line| line.starts_with(&format!("[{tag} \""))));
    // A line is not broken within a word, or before a `%`.
    let fits = |line: &str| line.len() <= MAX_PGN_LINE || !line.contains(' ') || line.contains(" %");
    has_roster && lines.all(|line| line.starts_with('[') || fits(line))
}

/// Only moves, with none of the names, scores and notes that people add.
fn is_bare_transcript(text: &str, move_names: &[String]) -> bool {
    let is_move = |word: &str| {
        let has_square =
            word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit());
        has_square || word == "pass" || move_names.iter().any(|name| word.starts_with(name.as_str()))
    };
    text.split_whitespace().all(is_move)
}
