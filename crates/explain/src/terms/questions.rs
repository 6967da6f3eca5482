//! Regions, groups, rings and counts for each square, in words.

use super::{Conjunction, Quantity, Verb, sequence_parts};
use crate::clauses::{clauses, closed};
use crate::notions::in_words;
use crate::seats::alone;
use crate::speaker::Speaker;
use boardwright_report::words::{indefinite, list, number, plural};
use boardwright_rules::{Among, Cond, Gloss, Path, Question, Set, Squares, Written};
use std::collections::HashSet;

/// What a list of regions is called.
pub struct Regions {
    /// `side`
    pub one: String,
    /// `the sides of the board`
    pub all: String,
}

impl<'a> Speaker<'a> {
    pub fn regions(&self, regions: &[Squares]) -> Regions {
        let (rules, board) = (self.rules, &self.rules.board);
        let are = |known: Vec<Squares>| HashSet::<&Squares>::from_iter(&known) == HashSet::from_iter(regions);
        let (sides, corners) = (board.sides(), Squares::from_iter(board.corners()));
        let named = |one: &str, all: String| Regions { one: one.into(), all };
        let size = |region: &Squares| Some(region.iter().next()?.to(region.iter().last()?));
        match regions.first().and_then(size) {
            _ if are(rules.lines.iter().map(|line| line.iter().copied().collect()).collect()) => {
                named("line", "the lines of the board".into())
            }
            _ if are(sides.iter().map(|side| side.1).collect()) => named("side", "the sides of the board".into()),
            _ if are(sides.iter().map(|side| side.1 - corners).collect()) => {
                named("side", "the sides of the board, which leave out the corners".into())
            }
            _ if are(corners.iter().map(Squares::from).collect()) => named("corner", "the corners of the board".into()),
            Some(far)
                if self.are_blocks(regions, (far.dx + 1) * (far.dy + 1))
                    && regions.iter().all(|region| size(region) == Some(far)) =>
            {
                named(
                    "block",
                    format!("the {} blocks of {} × {}", number(regions.len() as i64), far.dx + 1, far.dy + 1),
                )
            }
            _ => named(
                "region",
                format!(
                    "these regions ({})",
                    Vec::from_iter(regions.iter().map(|&region| self.region(region))).join("; ")
                ),
            ),
        }
    }

    fn are_blocks(&self, regions: &[Squares], area: i32) -> bool {
        let (board, all) = (self.rules.board.squares, regions.iter().fold(Squares::NONE, |all, &region| all | region));
        all == board
            && regions.iter().all(|region| region.len() as i32 == area)
            && regions.len() as i32 * area == board.len() as i32
    }

    pub fn region(&self, region: Squares) -> String {
        alone(&self.area(region).unwrap_or_else(|| self.squares(region, "and")))
    }

    /// The words for a route from the n-th of some regions to the n-th of others.
    pub(super) fn pairing(&self, from: &[Squares], to: &[Squares]) -> String {
        let Regions { one, all } = self.regions(to);
        let is_place = |(place, squares): (usize, &Squares)| {
            *squares == to.iter().filter_map(|region| region.iter().nth(place)).collect()
        };
        match from == to {
            true => format!("anywhere in the same one of {all}"),
            false if from.iter().enumerate().all(is_place) => {
                format!("to the {one} that lies among {all} as that {} lies within its own", self.cell())
            }
            false => format!("from one of {} to the one with the same place among {all}", self.regions(from).all),
        }
    }

    pub(super) fn answered(&self, question: &Question, verb: Verb) -> String {
        match question {
            Question::Compare { measure, relation, other, plus } => {
                self.compared(measure, *relation, other.as_ref(), plus, verb)
            }
            Question::Buried { depth, occupants } => self.buried(*depth, *occupants, verb),
            Question::Ends { path, least, most } => {
                let so_many = match (number(*least as i64), number(*most as i64)) {
                    (_, _) if *most == 0 => "no".into(),
                    (low, _) if least == most => format!("exactly {low}"),
                    (low, _) if *most >= self.rules.board.squares.len() => format!("at least {low}"),
                    (_, high) if *least == 0 => format!("at most {high}"),
                    (low, high) => format!("{low} to {high}"),
                };
                let is_one =
                    *least == 1 && (*most == 1 || *most >= self.rules.board.squares.len()) || (*least, *most) == (0, 1);
                let (quantity, have) = (if is_one { Quantity::Bare } else { Quantity::Many }, verb.of("have", "has"));
                let near = |steps: &Path| self.single_steps(steps).and_then(|steps| self.relation(&steps));
                match sequence_parts(path) {
                    [steps, Path::Test(set)] if let Some(near) = near(steps) => {
                        format!("{have} {so_many} {} {near} it", closed(self.noun(set, quantity)))
                    }
                    _ => format!(
                        "{have} {so_many} {} to be reached by going {}",
                        self.noun(&Set::EVERYWHERE, quantity),
                        self.route(path, false)
                    ),
                }
            }
            Question::Touches { members, regions, least } => {
                format!(
                    "{} in a group of {} that {}",
                    verb.be(),
                    closed(self.noun(members, Quantity::Many)),
                    self.touching(regions, *least)
                )
            }
            Question::Detached { members, by } => format!(
                "{} cut off from others of the {}, {}",
                verb.be(),
                closed(self.noun(members, Quantity::Many)),
                self.joined_by(by)
            ),
        }
    }

    fn touching(&self, regions: &[Squares], least: usize) -> String {
        let so_many =
            if least == regions.len() { "all".into() } else { format!("at least {} of", number(least as i64)) };
        format!("touches {so_many} {}", self.regions(regions).all)
    }

    fn joined_by(&self, by: &Path) -> String {
        match self.single_steps(by).map(|steps| steps.len()) {
            _ if self.is_neighbouring(by) => "joined by shared edges".into(),
            Some(8)
                if by
                    .parts()
                    .iter()
                    .all(|step| matches!(step, Path::Step(step) if self.rules.board.adjacent().contains(step))) =>
            {
                "joined by shared edges or corners".into()
            }
            _ => format!("joined by going {}", self.route(by, false)),
        }
    }

    /// That some square answers a question with yes, if there is a plainer way to say so.
    pub(super) fn any_answer(&self, question: &Question, negated: bool) -> Option<String> {
        match question {
            Question::Ends { .. } | Question::Compare { .. } | Question::Buried { .. } => None,
            Question::Touches { members, regions, least } => Some(format!(
                "{} group of {} {}",
                if negated { "no" } else { "a" },
                closed(self.noun(members, Quantity::Many)),
                self.touching(regions, *least)
            )),
            Question::Detached { members, by } => {
                let are = if negated { "are all" } else { "are not all" };
                Some(format!(
                    "the {} {are} in one group, {}",
                    closed(self.noun(members, Quantity::Many)),
                    self.joined_by(by)
                ))
            }
        }
    }

    /// `side for which …`, after a word that says how many.
    fn those(&self, variable: &'a str, among: &Among, test: &Cond) -> String {
        let (name, test) = (in_words(variable), Speaker { item: Some(variable), ..*self }.condition(test));
        let among = match among {
            Among::Squares(set) => format!("among the {}", closed(self.noun(set, Quantity::Many))),
            Among::Regions(regions) => format!("among {}", self.regions(regions).all),
            Among::Named(names) => format!("({})", list(names.iter().map(|name| in_words(name)), "or")),
        };
        format!("{name} {among} for which {test}")
    }

    pub(super) fn written_set(&self, gloss: &'a Gloss, verb: Verb) -> Option<String> {
        Some(match &gloss.written {
            Written::Defined(..) => self.named_set(gloss, verb),
            Written::Filled(regions, squares) => {
                let each = clauses(self.predicates(&Conjunction::of(squares, self), Verb::SINGULAR), "and");
                format!(
                    "{} in one of {} whose every {} {each}",
                    verb.of("lie", "lies"),
                    self.regions(regions).all,
                    self.cell()
                )
            }
            Written::Enclosed(walls) => {
                format!("{} cut off from the rim by {}", verb.be(), self.noun(walls, Quantity::Many))
            }
            Written::Those { variable, among, test } => {
                format!("{} to some {}", verb.of("belong", "belongs"), self.those(variable, among, test))
            }
            Written::Quoted(text) => format!("{} to \"{text}\"", verb.of("belong", "belongs")),
            Written::Ring(_) | Written::Route(_) => return None,
        })
    }

    pub(super) fn written_cond(&self, gloss: &'a Gloss, negated: bool) -> Option<String> {
        let some = if negated { "no" } else { "some" };
        Some(match &gloss.written {
            Written::Defined(..) => self.named_cond(gloss, negated),
            Written::Ring(members) => {
                let (members, article) = (closed(self.noun(members, Quantity::Many)), if negated { "no" } else { "a" });
                format!("{article} ring of {members} surrounds {}, whatever stands there", indefinite(self.cell()))
            }
            Written::Those { variable, among, test } => {
                format!("there is {some} {}", self.those(variable, among, test))
            }
            Written::Quoted(text) => format!("there is {some} \"{text}\""),
            _ => return None,
        })
    }

    pub(super) fn written_number(&self, gloss: &'a Gloss) -> Option<String> {
        Some(match &gloss.written {
            Written::Defined(..) => self.named_number(gloss),
            Written::Those { variable, among, test } => {
                format!(
                    "the number of {}",
                    self.those(variable, among, test).replacen(&in_words(variable), &plural(&in_words(variable)), 1)
                )
            }
            Written::Quoted(text) => format!("the number of \"{text}\""),
            _ => return None,
        })
    }
}
