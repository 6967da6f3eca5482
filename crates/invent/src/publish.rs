//! A finished game as a folder: its rules, the same in words, its pieces, a PDF to play from, and a study.

use crate::arena::Bench;
use crate::evidence::PAIRS;
use crate::finals::Finalist;
use crate::original::ORIGINAL_FILE;
use crate::{Error, Plan};
use boardwright_art::{PRINT_AND_PLAY, PieceSet};
use boardwright_engine::Game;
use boardwright_explain::RuleSheet;
use boardwright_records::replace_file;
use boardwright_study::{Settings, Subject};
use serde::Serialize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// One result of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Invention {
    pub name: String,
    pub about: String,
    pub folder: PathBuf,
    /// The rules file.
    pub rules: PathBuf,
    /// What its finals showed. The study is independent of them.
    pub finals: Finals,
    /// The marks of a good game that it missed in its finals.
    pub shortcomings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finals {
    /// The games of strong players against themselves, which the next four figures are of.
    pub games: u64,
    /// The first player's.
    pub score: f64,
    pub draws: f64,
    pub plies: f64,
    /// The share of games in which the least used kind of piece moved.
    pub least_use: f64,
    /// The score of tree search against a quarter of its simulations.
    pub skill: f64,
    pub words: usize,
}

impl Finals {
    fn of(finalist: &Finalist) -> Finals {
        let evidence = &finalist.candidate.evidence;
        let all = evidence.all_self_play();
        Finals {
            games: all.games() as u64,
            score: all.score(),
            draws: f64::from(all.draws) / all.games().max(1.0),
            plies: evidence.mean_plies(),
            least_use: evidence.least_use(),
            skill: evidence.ladder[PAIRS.len() - 1].score(),
            words: evidence.words,
        }
    }

    fn shortcomings(&self, plan: &Plan) -> Vec<String> {
        let marks = [
            ((self.score - 0.5).abs() <= 0.05, "the first player's score is outside 45 to 55%"),
            (self.draws < 0.2, "a fifth or more of its games are drawn"),
            (self.least_use >= 0.5, "one kind of piece moves in less than half of its games"),
            (self.skill >= 0.7, "four times the thinking scores under 70%"),
            (plan.limits.length.contains(&(self.plies.round() as usize)), "its length is outside the limits"),
        ];
        marks.into_iter().filter(|(is_met, _)| !is_met).map(|(_, miss)| miss.into()).collect()
    }
}

/// `None` if it was stopped, in which case the rules are written and the rest may not be.
pub fn write(
    finalist: &Finalist,
    plan: &Plan,
    earlier: &[Invention],
    stop: &AtomicBool,
) -> Result<Option<Invention>, Error> {
    let (design, original) = (&finalist.candidate.design, plan.limits.original.as_ref());
    let unplayable = || Error::Refused(format!("the rules of {} cannot be played", design.title(original)));
    let checked = Bench { limits: &plan.limits, stop, work: AtomicU64::new(0) }.check(design).ok_or_else(unplayable)?;
    let (rules, text) = (&checked.rules, design.text(&plan.limits));
    let slug = free_slug(&rules.name, &text, plan, earlier);
    let folder = plan.folder.join(&slug);
    let save = |name: &str, text: &str| {
        replace_file(&folder.join(name), text.as_bytes()).map_err(Error::writing(&folder.join(name)))
    };
    std::fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;
    original.and_then(|original| original.copy.as_ref()).map_or(Ok(()), |copy| save(ORIGINAL_FILE, copy))?;
    save(&format!("{slug}.bw"), &text)?;
    save("rules.md", &RuleSheet::of(rules).to_markdown())?;

    let subject = Subject {
        name: slug.clone(),
        start: Game::new(rules.clone()).map_err(|_| unplayable())?.start(),
        warnings: checked.warnings.iter().map(|warning| warning.message.clone()).collect(),
    };
    let pieces = folder.join("pieces");
    let draw = || PieceSet::usual(rules, plan.seed, stop).write(rules, &pieces);
    let study =
        || boardwright_study::run(&[subject], Settings { budget: plan.study_effort().budget(), seed: plan.seed }, stop);
    let (drawn, report) = rayon::join(draw, study);
    drawn
        .and_then(|_| std::fs::rename(pieces.join(PRINT_AND_PLAY), folder.join(PRINT_AND_PLAY)))
        .map_err(Error::writing(&pieces))?;
    report.write(&folder.join("study")).map_err(Error::writing(&folder.join("study")))?;

    let finals = Finals::of(finalist);
    Ok((!stop.load(Relaxed)).then(|| Invention {
        name: rules.name.clone(),
        about: rules.about.clone(),
        rules: folder.join(format!("{slug}.bw")),
        folder,
        shortcomings: finals.shortcomings(plan),
        finals,
    }))
}

/// A folder's name for the title, numbered if the plain one holds other rules, which may be the user's own edits.
fn free_slug(title: &str, text: &str, plan: &Plan, earlier: &[Invention]) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let plain: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    let is_free = |slug: &String| {
        let folder = plan.folder.join(slug);
        let holds_others = std::fs::read(folder.join(format!("{slug}.bw"))).is_ok_and(|there| there != text.as_bytes());
        !holds_others && earlier.iter().all(|invention| invention.folder != folder)
    };
    let numbered = (2..).map(|number| format!("{plain}-{number}"));
    [plain.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}
