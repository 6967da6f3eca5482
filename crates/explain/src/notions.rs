//! The terms that are told in the words that they were written in: the author's definitions, and the built-in names.

use crate::speaker::{MAX_WORK, Moment, Speaker};
use crate::terms::{Conjunction, Verb};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Cond, Expression, Gloss, Number, Offset, Path, Player, Rules, Set, Written};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};

/// A definition that takes fewer letters than this is spelled out wherever it is used.
const SHORT: usize = 70;
/// One with more terms than this is sure to take more.
const LARGE: usize = 400;

#[derive(Default)]
pub struct Notions<'a> {
    sets: HashMap<&'a Set, Vec<&'a Gloss>>,
    paths: HashMap<&'a Path, Vec<&'a Gloss>>,
    conds: HashMap<&'a Cond, Vec<&'a Gloss>>,
    numbers: HashMap<&'a Number, Vec<&'a Gloss>>,
    /// The definitions that some sentence has used, each with the direction that it was written out for.
    pub used: RefCell<BTreeMap<String, Option<Offset>>>,
}

impl<'a> Notions<'a> {
    pub fn of(rules: &'a Rules) -> Notions<'a> {
        let (defined, built_in): (Vec<_>, Vec<_>) =
            rules.wording.glosses.iter().partition(|gloss| matches!(gloss.written, Written::Defined(..)));
        let mut notions = Notions::default();
        built_in.into_iter().for_each(|gloss| notions.add(gloss));
        // A name is kept for both players or for neither.
        let (work, mut verdicts) = (Cell::new(MAX_WORK), BTreeMap::new());
        for gloss in defined {
            let Written::Defined(name, player) = &gloss.written else { continue };
            let is_kept = *verdicts.entry(name).or_insert_with(|| {
                let speaker = Speaker::new(rules, *player, &work, &notions);
                !is_plain(gloss) && (rules.wording.sentences.contains_key(name) || speaker.is_worth_a_name(gloss))
            });
            if is_kept && !is_plain(gloss) {
                notions.add(gloss);
            }
        }
        notions.used.take();
        notions
    }

    fn add(&mut self, gloss: &'a Gloss) {
        match &gloss.term {
            Expression::Set(Set::Fixed(_) | Set::Holding(_))
            | Expression::Cond(Cond::Fixed(_))
            | Expression::Number(Number::Fixed(_)) => {}
            Expression::Set(set) => self.sets.entry(set).or_default().push(gloss),
            Expression::Path(path) => self.paths.entry(path).or_default().push(gloss),
            Expression::Cond(cond) => self.conds.entry(cond).or_default().push(gloss),
            Expression::Number(number) => self.numbers.entry(number).or_default().push(gloss),
        }
    }

    fn all(&self, term: Term) -> &[&'a Gloss] {
        let found = match term {
            Term::Set(set) => self.sets.get(set),
            Term::Path(path) => self.paths.get(path),
            Term::Cond(cond) => self.conds.get(cond),
            Term::Number(number) => self.numbers.get(number),
        };
        found.map_or(&[], Vec::as_slice)
    }
}

/// Whether it is one word of the language already.
fn is_plain(gloss: &Gloss) -> bool {
    gloss.term.term().children().is_empty()
}

impl<'a> Speaker<'a> {
    /// The words that a term was written in. Inside a definition, its own name does not count.
    pub fn gloss(&self, term: Term) -> Option<&'a Gloss> {
        let fits = |gloss: &&Gloss| {
            let is_circular = matches!(gloss.written, Written::Defined(..)) && self.defining == Some(&gloss.term);
            !is_circular && gloss.heading.is_none_or(|heading| self.heading == Some(heading))
        };
        let rank = |gloss: &&Gloss| match gloss.written {
            Written::Defined(_, player) => usize::from(player != self.me),
            _ => 2,
        };
        self.notions.all(term).iter().copied().filter(fits).min_by_key(rank)
    }

    fn is_worth_a_name(&self, gloss: &'a Gloss) -> bool {
        let is_built_in = |term: Term| {
            matches!(term, Term::Set(Set::Answer(_)))
                || self.gloss(term).is_some_and(|own| !matches!(own.written, Written::Defined(..)))
        };
        let speaker = Speaker { heading: gloss.heading, ..*self };
        match &gloss.term {
            Expression::Cond(Cond::Any(Set::And(_, threats))) if self.victim_of(threats).is_some() => false,
            _ if gloss.term.term().size() > LARGE || gloss.heading.is_some() || gloss.term.term().any(is_built_in) => {
                true
            }
            Expression::Number(_) => speaker.meaning(gloss).len() > 2 * SHORT,
            _ => speaker.meaning(gloss).len() > SHORT,
        }
    }

    fn meaning(&self, gloss: &'a Gloss) -> String {
        let speaker = Speaker { defining: Some(&gloss.term), heading: gloss.heading, ..self.at(Moment::After) };
        match &gloss.term {
            Expression::Set(set) => {
                crate::clauses::clauses(speaker.predicates(&Conjunction::of(set, &speaker), Verb::SINGULAR), "and")
            }
            Expression::Cond(cond) => speaker.condition(cond),
            Expression::Number(number) => speaker.amount(number),
            Expression::Path(path) => speaker.route(path, false),
        }
    }

    /// `a point is part of your mill if it …`
    pub fn definition(&self, gloss: &'a Gloss) -> String {
        let meaning = self.meaning(gloss);
        match &gloss.term {
            Expression::Set(_) => {
                format!("a {} {} if it {meaning}", self.cell(), self.named_set(gloss, Verb::SINGULAR))
            }
            Expression::Cond(_) => format!("{} if {meaning}", self.named_cond(gloss, false)),
            _ => format!("{} is {meaning}", self.named_number(gloss)),
        }
    }

    /// A definition's name in words, and whose it is, unless it is the same for both players.
    fn name_of(&self, gloss: &'a Gloss) -> (String, Option<Player>) {
        let Written::Defined(name, player) = &gloss.written else { return Default::default() };
        self.notions.used.borrow_mut().entry(name.clone()).or_insert(gloss.heading);
        let is_shared = self
            .notions
            .all(gloss.term.term())
            .iter()
            .any(|other| other.written == Written::Defined(name.clone(), player.opponent()));
        (in_words(name), Some(*player).filter(|_| !is_shared))
    }

    pub fn named_set(&self, gloss: &'a Gloss, verb: Verb) -> String {
        let (words, owner) = self.name_of(gloss);
        let whose = owner.map_or("the", |owner| self.whose(owner));
        match words.as_str() {
            _ if is_adjective(&words) && owner == Some(self.me.opponent()) => {
                format!("{} {words} for your opponent", verb.be())
            }
            _ if is_adjective(&words) || words == "here" => format!("{} {words}", verb.be()),
            _ if is_plural(&words) => format!("{} among {whose} {words}", verb.be()),
            _ => format!("{} part of {whose} {words}", verb.be()),
        }
    }

    pub fn named_cond(&self, gloss: &'a Gloss, negated: bool) -> String {
        let (words, owner) = self.name_of(gloss);
        let is_mine = owner.is_none_or(|owner| owner == self.me);
        let (who, verb) = (if is_mine { "you" } else { "your opponent" }, Verb { plural: is_mine, negated });
        match words.split_once(' ') {
            Some(("has", thing)) => format!("{who} {} {thing}", verb.of("have", "has")),
            Some(("can" | "may", deed)) => format!("{who} {} {deed}", if negated { "cannot" } else { "can" }),
            Some(("is", state)) => format!("{who} {} {state}", verb.be()),
            None if owner.is_none() && negated && !is_adjective(&words) => {
                format!("there {} no {words}", Verb { plural: is_plural(&words), negated: false }.be())
            }
            _ if owner.is_none() => format!("there {} {words}", Verb { plural: is_plural(&words), negated }.be()),
            _ if words == "check" => format!("{who} {} in check", verb.be()),
            Some(("in", _)) => format!("{who} {} {words}", verb.be()),
            None if is_adjective(&words) => format!("{who} {} {words}", verb.be()),
            _ => format!("{who} {} {words}", verb.of("have", "has")),
        }
    }

    pub fn named_number(&self, gloss: &'a Gloss) -> String {
        let (words, owner) = self.name_of(gloss);
        format!("{} {words}", owner.map_or("the", |owner| self.whose(owner)))
    }
}

pub fn in_words(name: &str) -> String {
    name.trim_start_matches("my-").replace(['-', '_'], " ")
}

fn is_adjective(words: &str) -> bool {
    const PLAIN: [&str; 12] =
        ["free", "open", "safe", "unsafe", "loose", "won", "lost", "weak", "dead", "alive", "full", "taken"];
    !words.contains(' ')
        && (PLAIN.contains(&words) || ["ed", "able", "ible", "less"].iter().any(|ending| words.ends_with(ending)))
}

fn is_plural(words: &str) -> bool {
    words.ends_with('s') && !words.ends_with("ss") || words.ends_with("men")
}
