//! A set as files: an SVG for each piece, a contact sheet, a print-and-play PDF and `pieces.json`.

mod board;
mod contact_sheet;
mod diagram;
mod grid;
mod names;
mod page;
mod pdf;
mod print;
mod prose;
mod rule_pages;
mod summary;
mod supply;
mod svg;

pub(crate) use svg::path_data;

use crate::PieceSet;
use crate::figure::BOX;
use boardwright_rules::Rules;
use boardwright_work::Context;
use page::Page;

pub const CONTACT_SHEET: &str = "contact-sheet.svg";
pub const PRINT_AND_PLAY: &str = "print-and-play.pdf";
pub const SUMMARY: &str = "pieces.json";

impl PieceSet {
    /// The text of a [`SUMMARY`] alone, which is quick to make.
    pub fn summary(&self, rules: &Rules) -> String {
        format!("{:#}\n", summary::summary(rules, self, None))
    }

    /// Each file's name and bytes, and the contents of [`SUMMARY`]. A family is shown beside a set that two-step
    /// evolution makes from the same seed.
    pub fn files(&self, rules: &Rules, context: &Context) -> (Vec<(String, Vec<u8>)>, serde_json::Value) {
        let (baseline, mut files) = (self.baseline(rules, context), Vec::new());
        for (piece, names) in names::file_names(rules) {
            let mut page = Page::new((BOX, BOX));
            page.figure(self.figure(piece.kind), piece.owner, (BOX / 2.0, BOX / 2.0), BOX);
            files.extend(names.into_iter().map(|name| (name, page.to_svg().into_bytes())));
        }
        // Wording the rules can take a second, which an interrupted set does not wait for.
        let rule_pages = if context.is_stopped() { Vec::new() } else { rule_pages::rule_pages(rules, self) };
        let pages = rule_pages.into_iter().chain(print::equipment(rules, self));
        let summary = summary::summary(rules, self, baseline.as_ref());
        files.extend([
            (CONTACT_SHEET.into(), contact_sheet::contact_sheet(rules, self, baseline.as_ref()).to_svg().into_bytes()),
            (PRINT_AND_PLAY.into(), pdf::document(&rules.name, &Vec::from_iter(pages))),
            (SUMMARY.into(), format!("{summary:#}\n").into_bytes()),
        ]);
        (files, summary)
    }
}
