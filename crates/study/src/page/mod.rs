//! The page of a study.
//!
//! Text, tables and charts are written here, and the templates escape every text. Only the boards are
//! drawn by the script, from the report that the page embeds.

mod chapters;
mod model;
mod overview;

pub use model::insight_page;

use crate::findings::{self, Finding, Tone, Verdict};
use crate::words::{measured, percent_range, score};
use crate::{Effort, Report, Study, Subject};
use askama::Template;
use boardwright_arena::stats::Tally;
use boardwright_report::board::{self, Diagram};
use boardwright_report::chart::Range;
use boardwright_report::words::{count, games};
use boardwright_report::{Cell, Chapter, Figure, Page, STYLE, Script};
use boardwright_share::Sharing;

const STYLES: [&str; 7] = [
    STYLE,
    board::STYLE,
    include_str!("../../web/answers.css"),
    include_str!("../../web/wins.css"),
    include_str!("../../web/tree.css"),
    include_str!("../../web/frames.css"),
    boardwright_explain::SectionHtml::STYLE,
];

/// Each module comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("../../web/wins.js"),
    include_str!("../../web/replay.js"),
    include_str!("../../web/tree.js"),
    include_str!("../../web/frames.js"),
    include_str!("../../web/main.js"),
];

const PARTIAL: [&str; 2] =
    ["This study is partial.", "It was interrupted, and shows only what had been measured by then."];

#[derive(Template)]
#[template(path = "study.html")]
struct Body<'a> {
    title: &'a str,
    /// The effort and the seed.
    conditions: String,
    overview: Option<Overview>,
    articles: Vec<Article<'a>>,
}

/// The comparison of several games.
struct Overview {
    findings: Vec<Finding>,
    figures: Vec<Figure>,
}

/// The study of one game.
struct Article<'a> {
    id: String,
    study: &'a Study,
    /// The options and the number of games.
    facts: Vec<String>,
    verdict: Verdict,
    /// The one that plays against its player.
    command: Option<String>,
    chapters: Vec<Chapter>,
}

impl Tone {
    fn class(self) -> &'static str {
        ["good", "neutral", "flaw", "caveat"][self as usize]
    }

    /// Shape as well as colour tells the tones apart.
    fn symbol(self) -> &'static str {
        ["✓", "i", "!", "?"][self as usize]
    }
}

pub fn render(report: &Report) -> String {
    let effort = Effort::ALL.into_iter().find(|effort| effort.budget() == report.budget).map_or("custom", Effort::name);
    let title = match &report.studies[..] {
        [only] => only.title.clone(),
        [first, rest @ ..] if rest.iter().all(|study| study.title == first.title) => {
            format!("{}: {} variants side by side", first.title, rest.len() + 1)
        }
        studies => format!("{} games side by side", count(studies.len() as u64)),
    };
    let body = Body {
        title: &title,
        conditions: format!("{effort} effort, seed {}", report.seed),
        overview: report.comparison.as_ref().map(|comparison| overview::of(comparison, &report.studies)),
        articles: (1..).zip(&report.studies).map(article).collect(),
    };
    let pages = Vec::from_iter(report.studies.iter().map(shared_page));
    let page = Page {
        product: "Boardwright study",
        contents: body.contents(),
        warning: (!report.complete).then_some(PARTIAL),
        style: STYLES.concat() + Diagram::STYLE,
        body: body.into(),
        script: Some(Script::new(MODULES, &serde_json::json!({ "studies": report.studies, "pages": pages }))),
        title,
    };
    page.to_string()
}

/// The page that `share` would write, which the study shows in frames.
fn shared_page(study: &Study) -> Option<String> {
    let Study { title, about, setup, rules, bundle, .. } = study;
    Some(Sharing { title, about, setup, sheet: rules.as_ref(), bundle: bundle.as_ref()? }.to_html())
}

impl Body<'_> {
    /// The games of a comparison, or the chapters of one game.
    fn contents(&self) -> Vec<(String, String)> {
        let link = |id: &str, name: &str| (id.to_owned(), name.to_owned());
        if self.overview.is_some() {
            let games = self.articles.iter().map(|article| link(&article.id, &article.study.game));
            return [link("comparison", "Comparison")].into_iter().chain(games).collect();
        }
        let Some(article) = self.articles.first() else { return Vec::new() };
        let chapters = article.chapters.iter().map(|chapter| link(&chapter.id, &chapter.title));
        [link(&article.id, "Verdict")].into_iter().chain(chapters).collect()
    }
}

fn article((number, study): (usize, &Study)) -> Article<'_> {
    let (id, mut chapters) = (format!("game-{number}"), chapters::of(study));
    chapters.iter_mut().for_each(|chapter| chapter.id = format!("{id}-{}", chapter.id));
    let options = study.options.iter().map(|(name, value)| format!("{name} = {value}"));
    let facts = options.chain([format!("{} played", games(games_played(study)))]).collect();
    let files = study.file(Subject::RULES).zip(study.file(Subject::MODELS[0]));
    let command = files.map(|(rules, model)| format!("boardwright play {rules} human strong:model={model}"));
    Article { id, study, facts, verdict: findings::of(study), command, chapters }
}

fn games_played(study: &Study) -> u64 {
    let doublings = study.depth.doublings.iter().map(|doubling| &doubling.result);
    let openings = study.openings.iter().flat_map(|openings| openings.distinct()).map(|opening| &opening.result);
    let results = doublings
        .chain(openings)
        .chain(&study.depth.against_random)
        .chain(study.depth.skill.iter().map(|skill| &skill.result));
    study.strengths().map(|level| level.games).chain(results.map(|result| result.tally.games())).sum()
}

fn score_range(label: impl Into<String>, tally: Tally) -> Range {
    Range {
        label: label.into(),
        value: tally.rounded_score(),
        interval: tally.interval().into(),
        text: measured(tally),
    }
}

fn score_cell(tally: Tally) -> Cell {
    Cell::new(score(tally)).noting(percent_range(tally.interval()))
}
