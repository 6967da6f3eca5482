//! The rules in words.

use crate::Study;
use boardwright_explain::{Section, SectionHtml};
use boardwright_report::{Chapter, Figure};

pub fn chapter(study: &Study) -> Option<Chapter> {
    let figure = |section: &Section| {
        let caption = section.diagram.as_ref().map_or("", |diagram| &diagram.caption);
        let figure = Figure::new(&section.title, caption, SectionHtml::of(section, &study.setup));
        if section.piece.is_some() { figure } else { figure.wide() }
    };
    Some(Chapter::new(
        "rules",
        "Rules",
        "Written from the rules as they were played here, and told to whichever player is to move.",
        study.rules.as_ref()?.sections.iter().map(figure).collect(),
    ))
}
