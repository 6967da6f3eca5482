//! The rules in words.

use crate::Study;
use crate::page::Chapter;
use crate::page::figure::{Body, Figure};
use crate::page::rules::Rules;
use boardwright_explain::Section;

pub fn chapter(study: &Study) -> Option<Chapter> {
    let figure = |section: &Section| {
        let caption = section.diagram.as_ref().map_or("", |diagram| &diagram.caption);
        let figure = Figure::new(&section.title, caption, Body::Rules(Rules::of(section, &study.setup)));
        if section.piece.is_some() { figure } else { figure.wide() }
    };
    Some(Chapter {
        id: "rules",
        title: "Rules",
        introduction: "Written from the rules as they were played here, and told to whichever player is to move."
            .into(),
        figures: study.rules.as_ref()?.sections.iter().map(figure).collect(),
    })
}
