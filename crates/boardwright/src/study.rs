//! Studying a game.

use crate::requests::StudyReport;
use crate::{Effort, Error, Game, Outcome};
use boardwright_study::{Report, Settings, Subject, Winner};
use boardwright_work::Context;
use std::path::{Path, PathBuf};

/// What playing one game or several many times has shown. Every figure is in [`Study::to_json`].
///
/// ```
/// use boardwright::{Effort, Game, Outcome, Study};
///
/// let tiny = Game::open_with("hex", &[("size", "2")])?;
/// let study = Study::run(&[tiny], Effort::Quick, 1);
/// let verdict = &study.verdicts()[0];
/// assert_eq!(verdict.solved, Some(Outcome::First));
/// assert!(verdict.findings[0].contains("forced win"));
///
/// let folder = tempfile::tempdir()?;
/// assert!(study.write(folder.path())?.ends_with("index.html"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Study(Report);

/// What a study concluded about one game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The conclusions, in plain sentences.
    pub findings: Vec<String>,
    /// The result of perfect play, if it was proved.
    pub solved: Option<Outcome>,
    /// What best play leads to, by proof or by the agreement of two players trained apart. `None` if that is open.
    pub favours: Option<Outcome>,
    /// The names of the moves, endings and pieces that never came into play.
    pub unused: Vec<String>,
}

impl From<StudyReport> for Study {
    fn from(report: StudyReport) -> Study {
        Study(report.data)
    }
}

impl Study {
    /// Studies each game on all cores, and compares them if there are several. The same seed gives the same study.
    ///
    /// A [`StudyRequest`](crate::requests::StudyRequest) can also vary options, tell its progress and be stopped.
    pub fn run(games: &[Game], effort: Effort, seed: u64) -> Study {
        let subject = |game: &Game| {
            let warnings = game.warnings.iter().map(|warning| warning.message.clone()).collect();
            Subject::new(game.name(), game.engine.start(), warnings)
        };
        let subjects: Vec<Subject> = games.iter().map(subject).collect();
        Study(boardwright_study::run(&subjects, Settings::new(effort.budget(), seed), Context::unlimited()))
    }

    /// One for each game, in the order given.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let outcome = |winner: Winner| match winner {
            Winner::First => Outcome::First,
            Winner::Second => Outcome::Second,
            Winner::Draw => Outcome::Draw,
        };
        let verdict = |study: &boardwright_study::Study| Verdict {
            findings: study.findings.clone(),
            solved: study.solved.map(outcome),
            favours: study.favours.map(|favours| [Outcome::First, Outcome::Second, Outcome::Draw][favours as usize]),
            unused: study.unused.clone(),
        };
        self.0.studies.iter().map(verdict).collect()
    }

    /// The text of `study.json`.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// Writes `index.html`, `study.json` and the trained players into a folder, making it if need be, and returns the page's path.
    /// They replace an earlier study, and nothing else.
    pub fn write(&self, folder: &Path) -> Result<PathBuf, Error> {
        self.0.write(folder).map_err(Error::new)
    }
}
