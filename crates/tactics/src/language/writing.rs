//! Tactics as the text of a knowledge file.

use super::{FROM, Literal, OWN, Predicate, Setting, TO, Tactic, Tactics, Test};
use boardwright_rules::{Force, KNOWLEDGE_FORMAT};

pub fn variable_name(variable: u8) -> String {
    match variable {
        FROM => "From".into(),
        TO => "To".into(),
        own => char::from(b'A' + own - OWN).into(),
    }
}

impl Tactics {
    /// A knowledge file, with the comment that `comment` gives for each tactic's index above it.
    pub(crate) fn to_text(&self, heading: &str, comment: impl Fn(usize) -> String) -> String {
        let commented = |text: &str| text.lines().map(|line| format!("# {line}\n")).collect::<String>();
        let rules = self.game().rules();
        let mut text =
            commented(heading) + &format!("format {KNOWLEDGE_FORMAT}, rules \"{:016x}\"\n", rules.fingerprint);
        let worths: Vec<_> =
            self.setting.worths.unstated(rules).map(|(name, worth)| format!("{name} {worth}")).collect();
        if !worths.is_empty() {
            text += &format!("worth {}\n", worths.join(", "));
        }
        for (index, tactic) in self.list.iter().enumerate() {
            text += &format!("\n{}{}\n", commented(&comment(index)), self.rule_text(tactic));
        }
        text
    }

    /// One tactic as a statement of a knowledge file.
    pub fn rule_text(&self, tactic: &Tactic) -> String {
        let literals = |list: &[Literal]| list.iter().map(|literal| self.setting.literal_text(literal)).collect();
        let best = |sign: i64, what: &str| vec![format!("{} {what}", if sign > 0 { "most" } else { "least" })];
        let texts = tactic.tests.iter().flat_map(|test| match test {
            Test::Clause(clause) if clause.every_literal().next().is_none() => vec!["legal_move(From, To)".into()],
            Test::Clause(clause) => {
                let denials = clause.absent.iter().map(|list| self.setting.denial_text(list));
                let plain: Vec<String> = literals(&clause.literals);
                plain.into_iter().chain(denials).collect()
            }
            Test::Best(measure, sign) => best(*sign, measure.name()),
            Test::Most(number, sign) => best(*sign, &number.text),
            Test::When(cond) => vec![format!("when {}", cond.text)],
            Test::Leaving(cond) => vec![format!("leaving {}", cond.text)],
        });
        let keyword = match tactic.force {
            Force::Play => "rule",
            Force::Prefer => "prefer",
            Force::Avoid => "avoid",
        };
        format!("{keyword} {}: {}", label(&tactic.name), texts.collect::<Vec<_>>().join(", "))
    }
}

impl Setting {
    fn denial_text(&self, list: &[Literal]) -> String {
        let texts = |negate: bool| {
            let each = list.iter().map(|&literal| self.literal_text(&if negate { literal.negated() } else { literal }));
            each.collect::<Vec<_>>()
        };
        match list {
            [first, ..] if first.predicate == Predicate::By => texts(true).join(" or ").replace(" or by ", " or "),
            [only] if !only.is_negated => format!("not {}", self.literal_text(only)),
            _ => format!("not ({})", texts(false).join(", ")),
        }
    }

    fn literal_text(&self, literal: &Literal) -> String {
        let (signature, not) = (literal.predicate.signature(), if literal.is_negated { "not " } else { "" });
        let mut arguments: Vec<_> = literal.squares().iter().map(|&square| variable_name(square)).collect();
        let mut name = signature.name;
        let is_free = |word: &&str| Predicate::named(&word.replace('-', "_")).is_none() && !TEST_WORDS.contains(word);
        match (literal.predicate, self.kind(literal).filter(is_free)) {
            (Predicate::By, _) => {
                return format!("{not}by {}", label(&self.game.rules().move_names[literal.argument as usize]));
            }
            (_, Some(kind)) => name = kind,
            (Predicate::In, None) => arguments.push(self.regions[literal.argument as usize].text.clone()),
            _ => arguments.extend(signature.takes_number.then(|| literal.argument.to_string())),
        }
        arguments.extend(literal.is_after.then(|| "After".to_owned()));
        if arguments.is_empty() { format!("{not}{name}") } else { format!("{not}{name}({})", arguments.join(", ")) }
    }
}

/// Words that begin a test, and so cannot stand for a piece there.
const TEST_WORDS: [&str; 4] = ["leaving", "most", "least", "make_move"];

/// A name, in quotes unless it is one word.
fn label(name: &str) -> String {
    let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '-');
    if is_word { name.to_owned() } else { format!("\"{name}\"") }
}
