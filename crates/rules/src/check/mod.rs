//! From statements to [`Rules`]: names are resolved, types checked, definitions expanded, and each rule is
//! written out once for each player.

mod actions;
mod attack;
mod betza;
mod board;
mod builtins;
mod counting;
mod declarations;
mod dice;
mod document;
mod effects;
mod endings;
mod evaluate;
mod headings;
mod inheritance;
mod lists;
mod literals;
mod looks;
mod maxims;
mod moves;
mod notes;
mod numbers;
mod operators;
mod options;
mod player_names;
mod promotion;
mod regions;
mod route;
mod setup;
mod shuffles;
mod stacks;
mod stages;
mod tracks;
mod unsupported;
mod value;
mod warnings;

pub(crate) use evaluate::MAX_POWER;
pub(crate) use route::repeat;
pub(crate) use unsupported::unsupported;

use crate::diagnostic::{Fallible, Fault, MAX_FAULTS, Severity, Span};
use crate::source::fingerprint;
use crate::syntax::ast::{Clause, Expr, Name, Says, Statement};
use crate::{Board, DEFAULT_PLY_LIMIT, Kind, Knowledge, Rules, Set, Source, Vocabulary};
use document::Document;
pub(crate) use document::read_chain;
use headings::Heading;
use notes::Glossary;
use std::collections::BTreeMap;

/// The most terms that a game may have once its definitions and powers are written out.
pub(crate) const MAX_TERMS: usize = 400_000;

/// Checks `files[0]`, adding to `files` each other text that faults may point into. Gives the rules and warnings.
pub(crate) fn check(files: &mut Vec<Source>, settings: &[(&str, &str)]) -> Result<(Rules, Vec<Fault>), Vec<Fault>> {
    let document = Document::load(files, settings, None)?;
    let mut checker = Checker::new(&document, files);
    checker.write_rules_and_knowledge(None)?;
    let warnings = checker.blame_variant(checker.warnings(), Severity::Warning);
    Ok((checker.rules, warnings))
}

/// Checks a knowledge file in the words of `files[0]`, which may stand in for rules with another fingerprint.
pub(crate) fn check_knowledge(
    files: &mut Vec<Source>,
    settings: &[(&str, &str)],
    knowledge: &Source,
    vocabulary: Option<&Vocabulary>,
    fingerprint: Option<u64>,
) -> Result<Knowledge, Vec<Fault>> {
    let document = Document::load(files, settings, Some(knowledge))?;
    let mut checker = Checker::new(&document, files);
    checker.rules.fingerprint = fingerprint.unwrap_or(checker.rules.fingerprint);
    checker.write_rules_and_knowledge(vocabulary)
}

/// What a declared name stands for.
#[derive(Clone, Copy)]
enum Meaning<'a> {
    Definition { parameters: &'a [Name], body: &'a Expr, is_option: bool },
    Piece(Kind),
    Marker,
    Mark(usize),
    Counter,
    Number(usize),
}

/// Which of the words that depend on the moment may be used in the expression being checked.
#[derive(Clone, Copy, Default)]
struct Moment {
    origin: bool,
    target: bool,
    passed: bool,
    history: bool,
    no_moves: bool,
    is_ending: bool,
}

struct Checker<'a> {
    document: &'a Document,
    files: &'a [Source],
    rules: Rules,
    faults: Vec<Fault>,
    /// Warnings about how something is written.
    doubts: Vec<Fault>,
    names: BTreeMap<&'a str, (Span, Meaning<'a>)>,
    prelude: BTreeMap<&'a str, Meaning<'a>>,
    moment: Moment,
    heading: Heading,
    glossary: Glossary,
    /// The knowledge file has the `format` line that a learner writes.
    is_learned: bool,
    /// What is left of [`MAX_TERMS`].
    fuel: usize,
    depth: usize,
    /// The squares attacked against each player, once worked out.
    attacked: [Option<Set>; 2],
    /// What each `after each step` says.
    step_effects: Vec<&'a [Clause]>,
    /// A yes-or-no option has been read since this was last cleared.
    read_switch: bool,
    /// Where each of the rules' move names and ending names was written.
    move_spans: Vec<Span>,
    ending_spans: Vec<Span>,
}

impl<'a> Checker<'a> {
    fn new(document: &'a Document, files: &'a [Source]) -> Self {
        Checker {
            document,
            files,
            rules: Rules {
                fingerprint: fingerprint(document.words.iter().map(String::as_str)),
                former_fingerprints: document.former_fingerprints.clone(),
                ..blank_rules(files[0].stem(), Board::rectangle(1, 1))
            },
            faults: document.faults.clone(),
            doubts: Vec::new(),
            names: BTreeMap::new(),
            prelude: BTreeMap::new(),
            moment: Moment::default(),
            heading: Heading::default(),
            glossary: Glossary::default(),
            is_learned: false,
            fuel: MAX_TERMS,
            depth: 0,
            attacked: [None, None],
            step_effects: Vec::new(),
            read_switch: false,
            move_spans: Vec::new(),
            ending_spans: Vec::new(),
        }
    }

    fn write_rules_and_knowledge(&mut self, vocabulary: Option<&Vocabulary>) -> Result<Knowledge, Vec<Fault>> {
        self.declare_names();
        let knowledge = self.declare_board().then(|| {
            self.declare_state();
            self.declare_numbers();
            self.set_up();
            self.write_shuffles();
            self.write_moves();
            self.write_endings();
            self.check_sown_totals();
            self.clear_dice();
            self.write_notes();
            self.write_looks();
            self.write_knowledge(vocabulary)
        });
        let faults = std::mem::take(&mut self.faults);
        knowledge.filter(|_| faults.is_empty()).ok_or_else(|| self.blame_variant(faults, Severity::Error))
    }

    /// Checks every statement with `visit`, and goes on after a fault so that several are reported together.
    fn each_statement(&mut self, mut visit: impl FnMut(&mut Self, &'a Says, Span) -> Fallible<()>) {
        for Statement { says, span, .. } in &self.document.statements {
            (self.moment, self.depth, self.read_switch) = (Moment::default(), 0, false);
            self.heading = Heading::default();
            if let Err(fault) = visit(self, says, *span) {
                self.faults.push(fault);
                if self.fuel == 0 || self.faults.len() >= MAX_FAULTS {
                    return;
                }
            }
        }
    }

    /// Reports something that the file lacks, unless another fault may be the cause.
    fn report_missing(&mut self, message: &str, hint: &str) {
        if self.faults.is_empty() {
            let end = self.files[0].text.len();
            self.faults.push(Span { file: 0, start: end, end }.fault(message).hint(hint));
        }
    }

    fn spend(&mut self, terms: usize, span: Span) -> Fallible<()> {
        let already_reported = self.fuel == 0;
        self.fuel = self.fuel.saturating_sub(terms);
        match self.fuel {
            0 if already_reported => Err(span.fault("")),
            0 => Err(span.fault(format!("written out in full, the rules pass the limit of {MAX_TERMS} terms here"))),
            _ => Ok(()),
        }
    }
}

/// Rules for two players with no pieces and no moves.
pub(crate) fn blank_rules(name: String, board: Board) -> Rules {
    Rules {
        name,
        about: String::new(),
        options: Vec::new(),
        fingerprint: 0,
        former_fingerprints: Vec::new(),
        player_names: None,
        board,
        lines: Vec::new(),
        looks: Default::default(),
        wording: Default::default(),
        kinds: Vec::new(),
        worths: BTreeMap::new(),
        marker: None,
        marks: Vec::new(),
        counters: Vec::new(),
        numbers: Vec::new(),
        stacks: None,
        dice: Vec::new(),
        start: Vec::new(),
        shuffles: Vec::new(),
        turns: vec![Default::default(); 2],
        move_names: Vec::new(),
        ending_names: Vec::new(),
        scoring: None,
        tracked: Vec::new(),
        requirements: Vec::new(),
        uses_fen: false,
        uses_sfen: false,
        ply_limit: DEFAULT_PLY_LIMIT,
        limit_is_written: false,
    }
}

/// The index of `name` in a list of names, adding it and its span if it is new.
fn intern(names: &mut Vec<String>, spans: &mut Vec<Span>, name: &Name) -> usize {
    names.iter().position(|known| *known == name.text).unwrap_or_else(|| {
        names.push(name.text.clone());
        spans.push(name.span);
        names.len() - 1
    })
}
