//! The page itself.

use crate::Bundle;
use askama::Template;
use boardwright_explain::{RuleSheet, SectionHtml};
use boardwright_report::Script;
use boardwright_report::board::{Setup, TABLE_MODULES, TABLE_STYLES};
use serde_json::json;

/// What a page's bundle may take, so that the page is at most 2 MB.
pub const MAX_BYTES: usize = 1_700_000;

macro_rules! modules {
    ($($name:literal),*) => { [$(include_str!(concat!("../web/", $name, ".js"))),*] };
}

/// Each module comes after those that it imports.
const ENGINE: [&str; 5] =
    modules!("engine/packing", "engine/planes", "engine/setups", "engine/history", "engine/engine");
const OPPONENT: [&str; 8] = modules!(
    "opponent/floods",
    "opponent/features",
    "opponent/network",
    "opponent/alphabeta",
    "opponent/tree",
    "opponent/expectimax",
    "opponent/opponent",
    "opponent/worker"
);
const PAGE: [&str; 9] = modules!(
    "engine/line",
    "page/computer",
    "page/games",
    "page/sitting",
    "page/controls",
    "page/sending",
    "page/playtest",
    "page/challenge",
    "page/main"
);

/// A game to be made into a page.
pub struct Sharing<'a> {
    pub title: &'a str,
    pub about: &'a str,
    pub bundle: &'a Bundle,
    /// The board and its pieces' figures.
    pub setup: &'a Setup,
    pub sheet: Option<&'a RuleSheet>,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    title: &'a str,
    about: &'a str,
    style: String,
    sections: Vec<(&'a str, SectionHtml)>,
    script: Script,
    worker: String,
}

impl Sharing<'_> {
    /// One file of HTML that needs no other. In a frame named `play` it shows only the game, and in one named
    /// `challenge-N` that challenge.
    pub fn to_html(&self) -> String {
        let Sharing { title, about, bundle, setup, sheet } = *self;
        let look =
            json!({ "title": title, "setup": setup, "stones": bundle.is_game_of_stones, "walls": bundle.has_walls });
        let modules = [&TABLE_MODULES.map(|file| file.1)[..], &ENGINE, &PAGE].concat();
        let sections = sheet.iter().flat_map(|sheet| &sheet.sections);
        let page = Page {
            title,
            about,
            style: TABLE_STYLES.map(|file| file.1).concat()
                + SectionHtml::STYLE
                + include_str!("../web/page/style.css"),
            sections: sections.map(|section| (section.title.as_str(), SectionHtml::of(section, setup))).collect(),
            script: Script::new(&modules, &json!({ "look": look, "bundle": bundle })),
            worker: Script::join(&[&ENGINE[..], &OPPONENT].concat()),
        };
        page.to_string()
    }
}
