//! The sections of a rule sheet.

mod board;
pub(crate) mod deeds;
mod definitions;
mod dice;
mod endings;
mod glossary;
mod pieces;
mod play;
mod settled;
mod tracking;

use crate::notions::Notions;
use crate::sheet::{Block, RuleSheet, Section};
use crate::speaker::{MAX_WORK, Speaker};
use crate::{Diagram, seats};
use boardwright_report::words::capitalised;
use boardwright_rules::Rules;
use std::cell::Cell;

impl RuleSheet {
    /// The rules in words, told to "you", whichever player that is.
    ///
    /// ```
    /// use boardwright_explain::RuleSheet;
    /// use boardwright_rules::Source;
    ///
    /// let sheet = RuleSheet::of(&Source::open("legacy-of-ibis")?.check(&[])?.rules);
    /// assert!(sheet.to_markdown().contains("Moves and captures one square forward or diagonally forward."));
    /// # Ok::<(), boardwright_rules::Error>(())
    /// ```
    pub fn of(rules: &Rules) -> RuleSheet {
        let (rules, work) = (&tracking::without_idle_counts(rules), [MAX_WORK; 2].map(Cell::new));
        let notions = Notions::of(rules);
        let speakers: Vec<Speaker> =
            rules.players().iter().map(|&me| Speaker::new(rules, me, &work[me.index()], &notions)).collect();
        let section = |title: &str, write: &dyn Fn(&Speaker) -> Vec<Block>| Section {
            title: title.into(),
            piece: None,
            blocks: seats::shared(rules, &speakers.iter().map(write).collect::<Vec<_>>()),
            diagram: None,
        };
        let mut sections = vec![
            Section {
                diagram: (!rules.kinds.is_empty()).then(|| Diagram::of_setup(rules)),
                ..section("Board and setup", &|_| board::blocks(&speakers[0]))
            },
            section("Play", &play::blocks),
        ];
        sections.extend(rules.kinds.iter().enumerate().map(|(kind, declared)| Section {
            piece: Some(declared.letter),
            diagram: speakers.iter().find_map(|speaker| Diagram::of_moves(speaker, kind)),
            ..section(&capitalised(&speakers[0].kind(kind)), &|speaker| pieces::blocks(speaker, kind))
        }));
        sections.push(section("Forbidden moves", &play::forbidden));
        sections.push(section("Keeping track", &tracking::blocks));
        sections.push(section("End of the game", &endings::blocks));
        let defined = definitions::blocks(&speakers, &sections);
        sections.push(Section { blocks: defined, ..section("Definitions", &|_| Vec::new()) });
        sections
            .push(Section { blocks: glossary::blocks(&speakers[0], &sections), ..section("Terms", &|_| Vec::new()) });
        sections.retain(|section| !section.blocks.is_empty());
        RuleSheet { title: rules.name.clone(), about: rules.about.clone(), sections }
    }
}
