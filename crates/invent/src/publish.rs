//! A finished game as a folder: its rules, the same in words, its pieces, a PDF to play from, and a study.

use crate::finals::DIFFERENT;
use crate::job::Candidate;
use crate::{Error, Finals, Invention, Limits, Plan};
use boardwright_art::{PRINT_AND_PLAY, PieceSet};
use boardwright_engine::Game;
use boardwright_explain::RuleSheet;
use boardwright_study::{Budget, Report, Settings, Subject};
use boardwright_work::{Context, FolderKind, Inputs, create_file};
use std::path::{Path, PathBuf};

/// A game whose folder lacks only its study.
pub struct Entry<'a> {
    finalist: &'a Candidate,
    subject: Subject,
    folder: PathBuf,
}

impl<'a> Entry<'a> {
    /// Once the context is over, no pieces are drawn.
    pub fn write(finalist: &'a Candidate, plan: &Plan, earlier: &[Entry], context: &Context) -> Result<Self, Error> {
        let (design, original) = (&finalist.design, plan.limits.original.as_ref());
        let unplayable = || Error::Refused(format!("the rules of {} cannot be played", design.title(original)));
        let checked = design.checked(&plan.limits).ok_or_else(unplayable)?;
        let (rules, text) = (&checked.rules, design.text(&plan.limits));
        let copies = original.map_or(&[][..], |original| &original.copies);
        let name = free_name(&rules.name, &text, copies, plan, earlier);
        let folder = plan.folder.join(&name);
        let own = [(format!("{name}.bw"), text), ("rules.md".into(), RuleSheet::of(rules).to_markdown())];
        for (name, text) in copies.iter().chain(&own) {
            add(&folder, name, text.as_bytes())?;
        }
        let set = PieceSet::usual(rules, plan.seed, context);
        if let Some((files, _)) = (!context.is_over()).then(|| set.files(rules, context)).filter(|_| !context.is_over())
        {
            for (name, bytes) in files {
                add(&if name == PRINT_AND_PLAY { folder.clone() } else { folder.join("pieces") }, &name, &bytes)?;
            }
        }
        let warnings = checked.warnings.iter().map(|warning| warning.message.clone()).collect();
        let start = Game::new(checked.rules).map_err(|_| unplayable())?.start();
        Ok(Entry { finalist, subject: Subject::new(name, start, warnings), folder })
    }

    /// Makes and writes its study, unless an earlier run left one that is as good.
    pub fn study(&self, budget: Budget, seed: u64, context: &Context) -> Result<Report, Error> {
        let (folder, rules) = (self.folder.join("study"), self.subject.start.game().rules());
        let stored = std::fs::read_to_string(folder.join("study.json")).ok();
        let will_do = |report: &Report| {
            let fingerprint = report.studies.first().and_then(|study| u64::from_str_radix(&study.fingerprint, 16).ok());
            fingerprint.is_some_and(|own| rules.answers_to(own)) && report.complete && report.budget.work >= budget.work
        };
        if let Some(report) = stored.and_then(|text| Report::from_json(&text).ok()).filter(will_do) {
            add(&folder, "index.html", report.to_html().as_bytes())?;
            return Ok(report);
        }
        let output = Inputs::default().output_folder(&folder, FolderKind::Study)?;
        let report = boardwright_study::run(std::slice::from_ref(&self.subject), Settings::new(budget, seed), context);
        report.save(&output)?;
        Ok(report)
    }

    pub fn invention(&self, report: &Report, earlier: &[Entry], limits: &Limits) -> Invention {
        let (rules, finals) = (self.subject.start.game().rules(), Finals::of(&self.finalist.evidence));
        let is_different = earlier.iter().all(|other| self.finalist.distance(other.finalist, limits) >= DIFFERENT);
        Invention {
            name: rules.name.clone(),
            about: rules.about.clone(),
            rules: self.folder.join(format!("{}.bw", self.subject.name)),
            folder: self.folder.clone(),
            shortcomings: finals.shortcomings(report.studies.first(), is_different, limits),
            finals,
        }
    }
}

/// Writes a file only if it is missing, since one that is there may hold the user's edits.
fn add(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), Error> {
    let path = folder.join(name);
    if !path.exists() {
        let created = std::fs::create_dir_all(folder).and_then(|()| create_file(&path, bytes));
        created.map_err(boardwright_work::Error::writing(&path))?;
    }
    Ok(())
}

/// A folder's name for the title, numbered if the plain one holds other rules, which may be the user's own edits.
fn free_name(title: &str, text: &str, copies: &[(String, String)], plan: &Plan, earlier: &[Entry]) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let plain: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    let is_free = |name: &String| {
        let folder = plan.folder.join(name);
        let differs = |name: &str, text: &str| std::fs::read(folder.join(name)).is_ok_and(|own| own != text.as_bytes());
        let holds_others =
            differs(&format!("{name}.bw"), text) || copies.iter().any(|(name, text)| differs(name, text));
        !holds_others && earlier.iter().all(|entry| entry.folder != folder)
    };
    let numbered = (2..).map(|number| format!("{plain}-{number}"));
    [plain.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}
