//! The contents of `study.json`, and writing it and the page to a folder.

use crate::experiments::data::*;
use crate::{Answer, Budget, Comparison, page};
use boardwright_explain::RuleSheet;
use boardwright_learn::Insight;
use boardwright_report::board::Setup;
use boardwright_work::{Completion, FolderKind, Inputs, OutputFolder};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The version of `study.json`. Adding a key does not change it.
pub const FORMAT: u32 = 1;

/// Everything that one run of the experiments found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub seed: u64,
    pub budget: Budget,
    /// False if the run was interrupted. Games that it had not reached are left out.
    pub complete: bool,
    pub studies: Vec<Study>,
    /// Present when there are several studies.
    pub comparison: Option<Comparison>,
}

/// The study of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// The game as it was asked for, with any option that was varied.
    pub game: String,
    /// The name that the rules give it.
    pub title: String,
    pub about: String,
    pub options: BTreeMap<String, String>,
    /// The hash of the rules and options, in hexadecimal.
    pub fingerprint: String,
    pub players: usize,
    /// What it has that copying, what wins and tactics cannot see, such as `dice`. Those are then left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beyond_pieces: Option<String>,
    /// False if the run was interrupted during this study, which then lacks some games or experiments.
    pub complete: bool,
    /// The first screen: is it fair, decisive and deep, and what should change?
    #[serde(default)]
    pub summary: Vec<Answer>,
    /// The verdict, in sentences. Those of the summary come first, after any that says that the study is partial.
    pub findings: Vec<String>,
    /// Whom best play favours, where the evidence settles it.
    #[serde(default)]
    pub favours: Option<Favours>,
    #[serde(default)]
    pub basis: Basis,
    /// The first player's expected score with best play, as far as the study can tell.
    #[serde(default)]
    pub value: Option<f64>,
    /// Its 95% interval, where chance has a part. It covers luck, and not what the players fail to see.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value_interval: Option<crate::Interval>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub luck: Option<Luck>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setups: Option<Setups>,
    /// The bonus to the second player, in place of the rules' own, that makes a game of points even.
    #[serde(default)]
    pub fair_bonus: Option<i64>,
    #[serde(default)]
    pub copying: Option<Copying>,
    /// The result of perfect play, if it was proved.
    pub solved: Option<Winner>,
    /// The names of the moves, endings and pieces that came into play in no game of the levels.
    pub unused: Vec<String>,
    /// What checking the rules proved can never happen.
    pub warnings: Vec<String>,
    /// Games were stopped, as unfinished, after this many plies.
    pub ply_limit: u32,
    /// The study could not afford to follow games as far as the rules allow.
    pub ply_limit_lowered: bool,
    /// The work that was done, in the unit of the budget's.
    pub work: u64,
    /// From random play upwards.
    pub levels: Vec<Level>,
    /// The games between the two players that were trained apart, at their best.
    #[serde(default)]
    pub best: Option<Level>,
    /// The first player's results at each strength: the levels, and then the best.
    #[serde(default)]
    pub curve: Vec<CurvePoint>,
    /// The evidence on best play, as the players improved.
    #[serde(default)]
    pub trials: Vec<Trial>,
    #[serde(default)]
    pub margins: Option<Margins>,
    #[serde(default)]
    pub shortest: Option<Shortest>,
    #[serde(default)]
    pub fun: Option<Fun>,
    #[serde(default)]
    pub puzzles: Vec<Puzzle>,
    /// People's games, if any were given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub playtests: Option<Playtests>,
    pub proof: Proof,
    pub depth: Depth,
    pub openings: Option<Openings>,
    pub usage: Usage,
    pub setup: Setup,
    /// The rules in words. A quick study leaves them out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<RuleSheet>,
    /// What an evaluation learned in self-play. A quick study and a puzzle's have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub what_wins: Option<Insight>,
    pub samples: Vec<Sample>,
    #[serde(default)]
    pub game_tree: Option<GameTree>,
    /// Learned from the strong player's games, at normal effort and above.
    #[serde(default)]
    pub tactics: Option<boardwright_tactics::Digest>,
    /// The rules and the players that are kept beside the report, by name, each with its checksum.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    /// Their names and contents, in a study that has just been made.
    #[serde(skip)]
    pub contents: Vec<(String, Vec<u8>)>,
    /// What its page needs to play the game, in a study that has just been made.
    #[serde(skip)]
    pub bundle: Option<boardwright_share::Bundle>,
    /// Why the user's own player could not go on.
    #[serde(skip)]
    pub forfeit: Option<String>,
}

impl Study {
    pub fn is_puzzle(&self) -> bool {
        self.players == 1
    }

    /// What the players' thinking is counted in.
    pub(crate) fn unit(&self) -> &'static str {
        self.top_level().map_or("playouts", Level::unit)
    }

    /// The highest of the three levels.
    pub fn top_level(&self) -> Option<&Level> {
        self.levels.last()
    }

    /// From random play to the best that was measured.
    pub(crate) fn strengths(&self) -> impl DoubleEndedIterator<Item = &Level> + Clone {
        self.levels.iter().chain(&self.best)
    }

    /// What is wrong with the game, each in a clause with how much it counts: 1 for a game that one side always wins.
    /// A puzzle has no such list, nor has a study that ended early.
    pub fn faults(&self) -> Option<Vec<(f64, String)>> {
        crate::findings::faults(self)
    }

    /// The name under which it keeps one of its files, such as `2/player.model`.
    pub fn file(&self, name: &str) -> Option<&str> {
        self.files.keys().map(String::as_str).find(|own| own.rsplit('/').next() == Some(name))
    }
}

/// Why a text is not a report.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("not a study: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("the study is in format {0}, and this version reads format {FORMAT}")]
    OtherFormat(u32),
}

impl Report {
    /// The text of `study.json`.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report has only text and numbers as keys") + "\n"
    }

    /// Reads the text of a `study.json`.
    pub fn from_json(text: &str) -> Result<Report, ReadError> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        match serde_json::from_str::<Header>(text)?.format {
            FORMAT => Ok(serde_json::from_str(text)?),
            other => Err(ReadError::OtherFormat(other)),
        }
    }

    /// The page: one file of HTML that needs no other.
    pub fn to_html(&self) -> String {
        page::render(self)
    }

    /// The names and contents of its files: each study's rules and players, `study.json` and `index.html`.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let texts = [("study.json", self.to_json()), ("index.html", self.to_html())];
        let kept = self.studies.iter().flat_map(|study| study.contents.clone());
        kept.chain(texts.map(|(name, text)| (name.to_owned(), text.into_bytes()))).collect()
    }

    /// Writes its files into `folder`, making it if need be, and returns the page's path.
    pub fn write(&self, folder: &Path) -> Result<PathBuf, boardwright_work::Error> {
        self.save(&Inputs::default().output_folder(folder, FolderKind::Study)?)
    }

    /// The same, into a folder that was claimed before the work began.
    pub fn save(&self, folder: &OutputFolder) -> Result<PathBuf, boardwright_work::Error> {
        Ok(folder.save(&self.files(), Completion::of(self.complete))?.join("index.html"))
    }
}
