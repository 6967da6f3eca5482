//! From a checked knowledge file to tactics, and the bundled files.

use super::{Clause, FROM, Literal, Measure, Predicate, Setting, TO, Tactic, Tactics, Test};
use crate::worth::Worths;
use boardwright_engine::Game;
use boardwright_rules::{self as rules, Argument, Knowledge, Source};

/// Each bundled file's name and text. They name no piece, so they serve any game.
pub const BUNDLED: [(&str, &str); 5] = [
    ("fork", include_str!("../../bundled/fork.know")),
    ("pin", include_str!("../../bundled/pin.know")),
    ("skewer", include_str!("../../bundled/skewer.know")),
    ("discovered-attack", include_str!("../../bundled/discovered-attack.know")),
    ("hanging-piece", include_str!("../../bundled/hanging-piece.know")),
];

/// The bundled file of this name, or with `bundled` all of them as one.
pub fn bundled(name: &str) -> Option<Source> {
    let is_named = |own: &str| [own, "bundled"].iter().any(|known| known.eq_ignore_ascii_case(name));
    let texts: Vec<_> = BUNDLED.iter().filter(|(own, _)| is_named(own)).map(|&(_, text)| text).collect();
    (!texts.is_empty()).then(|| Source::from_text(name, &texts.concat()))
}

impl Tactics {
    /// The knowledge must have been checked against this game and [`vocabulary`](super::vocabulary).
    pub fn new(game: &Game, knowledge: Knowledge) -> Tactics {
        let mut setting = Setting { game: game.clone(), worths: Worths::new(game, &knowledge.worths), regions: vec![] };
        let tactic = |rules::Maxim { name, about, force, tests }| Tactic {
            name,
            about,
            force,
            tests: tests.into_iter().map(|test| setting.test(test)).collect(),
        };
        Tactics { list: knowledge.maxims.into_iter().map(tactic).collect(), setting }
    }

    /// The bundled tactics, and then those of a text that likewise uses none of the game's own names.
    pub(crate) fn bundled_and(game: &Game, more: &str) -> Tactics {
        let file = Source::from_text("bundled", &(BUNDLED.map(|entry| entry.1).concat() + more));
        let any_game = Source::from_text("any game", "board 1 x 1\nmove pass");
        let knowledge = any_game.knowledge_in(&[], &file, Some(&super::vocabulary()));
        Tactics::new(game, knowledge.expect("the tests read every bundled file"))
    }

    /// All the bundled tactics.
    pub fn bundled(game: &Game) -> Tactics {
        Tactics::bundled_and(game, "")
    }
}

impl Setting {
    fn test(&mut self, test: rules::Test) -> Test {
        match test {
            rules::Test::When(cond) => Test::When(cond),
            rules::Test::Leaving(cond) => Test::Leaving(cond),
            rules::Test::Most(number, sign) => Test::Most(number, sign),
            rules::Test::Best(name, sign) => {
                Test::Best(Measure::all().find(|known| known.name() == name).expect("it was checked"), sign)
            }
            rules::Test::Clause { literals, absent } => {
                let mut clause = Clause::default();
                for literal in literals {
                    let is_wanted = literal.is_wanted;
                    match self.alternatives(literal) {
                        // Every step that is tested is legal, even one that leaves no square.
                        only if only == [Literal::new(Predicate::LegalMove, &[FROM, TO], false)] => {}
                        each if each.len() == 1 || !is_wanted => clause.literals.extend(each),
                        each => clause.absent.push(each.into_iter().map(Literal::negated).collect()),
                    }
                }
                for list in absent {
                    clause.deny(list.into_iter().flat_map(|literal| self.alternatives(literal)).collect());
                }
                Test::Clause(clause)
            }
        }
    }

    /// One literal, or for `by` one for each move that it names.
    fn alternatives(&mut self, written: rules::Literal) -> Vec<Literal> {
        let squares: Vec<_> = written.squares.iter().map(|&square| square as u8).collect();
        let predicate = Predicate::named(written.predicate).expect("it was checked");
        let literal = Literal::new(predicate, &squares, written.is_after);
        let literal = if written.is_wanted { literal } else { literal.negated() };
        let arguments = match written.argument {
            Argument::Nothing => vec![0],
            Argument::Number(number) => vec![number as usize],
            Argument::Moves(names) => names,
            Argument::Region(region) => vec![crate::intern(&mut self.regions, region)],
        };
        arguments.into_iter().map(|argument| literal.with(argument as u32)).collect()
    }
}
