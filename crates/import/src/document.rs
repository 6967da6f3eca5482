//! A game's statements as a rules file: in full, or as their differences from a bundled game's.

use boardwright_rules::Source;
use std::collections::BTreeSet;

const MAX_LINE: usize = 120;
const ENDINGS: [&str; 4] = ["win", "lose", "draw", "end"];
/// A game that has fewer of its parent's pieces and moves than this is clearer on its own.
const MIN_INHERITED: usize = 3;

#[derive(Clone, Default)]
struct Statement {
    text: String,
    comment: Option<&'static str>,
    paragraph: usize,
}

#[derive(Default)]
pub(crate) struct Document {
    statements: Vec<Statement>,
    next: Statement,
    /// How the reasons begin of those `require`s that hold in every position of this game.
    pub requirements: Vec<&'static str>,
}

impl Statement {
    fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split(|letter: char| !letter.is_alphanumeric() && letter != '-').filter(|word| !word.is_empty())
    }

    /// Its keyword, and its name if it has one.
    fn heading(&self) -> (&str, &str) {
        let mut words = self.words().skip_while(|word| ["compulsory", "fallback"].contains(word));
        match words.next().unwrap_or_default() {
            "require" => ("require", self.text.split('"').nth(1).unwrap_or_default()),
            keyword if ENDINGS.contains(&keyword) => ("ending", words.next().unwrap_or_default()),
            keyword @ ("piece" | "let" | "mark" | "counter" | "move" | "promote" | "before" | "after" | "forbid") => {
                (keyword, words.next().unwrap_or_default())
            }
            keyword => (keyword, ""),
        }
    }

    /// Its text in a variant that does without some pieces, marks and counters.
    fn without(&self, removed: &[&str]) -> String {
        let (separator, opener) = match self.heading().0 {
            "before" => (" then ", ": "),
            "promote" => (", ", " to "),
            _ => return self.text.clone(),
        };
        let Some((head, list)) = self.text.split_once(opener) else { return self.text.clone() };
        let is_kept = |item: &&str| {
            let subject = item.split(' ').take_while(|word| !["on", "if"].contains(word)).last();
            subject.is_none_or(|subject| !removed.contains(&subject))
        };
        format!("{head}{opener}{}", list.split(separator).filter(is_kept).collect::<Vec<_>>().join(separator))
    }
}

impl Document {
    pub fn say(&mut self, text: impl Into<String>) {
        self.statements.push(Statement { text: text.into(), comment: self.next.comment.take(), ..self.next });
    }

    /// Puts a comment above the next statement.
    pub fn note(&mut self, comment: &'static str) -> &mut Document {
        self.next.comment = Some(comment);
        self
    }

    pub fn paragraph(&mut self) {
        self.next.paragraph += 1;
    }

    /// Removes these moves and endings, and then every definition that nothing uses.
    pub fn prune(&mut self, idle: &BTreeSet<String>) {
        self.statements
            .retain(|statement| !matches!(statement.heading(), ("move" | "ending", name) if idle.contains(name)));
        let is_unused = |statement: &Statement, all: &[Statement]| {
            let rules = all.iter().filter(|other| !["game", "about"].contains(&other.heading().0));
            let (keyword, name) = statement.heading();
            keyword == "let" && rules.flat_map(Statement::words).filter(|&word| word == name).count() == 1
        };
        while let Some(index) = self.statements.iter().position(|statement| is_unused(statement, &self.statements)) {
            self.statements.remove(index);
        }
    }

    pub fn in_full(&self) -> String {
        lay_out(&self.statements)
    }

    /// The same game in a file that extends a bundled one, if the two have enough in common. It is compared with that
    /// game's own text, so it stays right when that changes.
    pub fn as_variant_of(&self, parent_name: &str) -> Option<String> {
        let parent = read(Source::bundled(parent_name)?.text());
        let own = |old: &Statement| self.statements.iter().find(|new| new.heading() == old.heading());
        let endings = |statements: &[Statement]| -> Vec<String> {
            let endings = statements.iter().filter(|statement| statement.heading().0 == "ending");
            endings.map(|ending| ending.heading().1.to_owned()).collect()
        };
        // A variant's new endings come after the inherited ones, unless it does without those and states them again.
        let mut kept_endings = endings(&parent);
        kept_endings.retain(|name| endings(&self.statements).contains(name));
        let is_reordered = !endings(&self.statements).starts_with(&kept_endings);

        let mut removed = Vec::new();
        for old in &parent {
            let (keyword, name) = old.heading();
            let is_removed = match (keyword, own(old)) {
                ("require", _) => !self.requirements.iter().any(|reason| name.starts_with(reason)),
                ("ending", Some(_)) => is_reordered,
                // Otherwise its move would stay.
                ("piece", Some(new)) => !new.text.contains(" goes "),
                ("game" | "about" | "worth" | "let", _) | (_, Some(_)) => false,
                (_, None) if name.is_empty() => return None,
                (_, None) => true,
            };
            removed.extend((is_removed && !removed.contains(&name)).then_some(name));
        }
        let is_declared = |name: &str| self.statements.iter().any(|new| new.heading().1 == name);
        let gone: Vec<_> = removed.iter().copied().filter(|name| !is_declared(name)).collect();
        let (inherited, mut changes): (Vec<_>, Vec<_>) = self.statements.iter().cloned().partition(|new| {
            !removed.contains(&new.heading().1) && parent.iter().any(|old| old.without(&gone) == new.text)
        });
        if inherited.iter().filter(|statement| ["piece", "move"].contains(&statement.heading().0)).count()
            < MIN_INHERITED
        {
            return None;
        }

        let (reasons, names): (Vec<_>, Vec<_>) = removed.iter().copied().partition(|name| name.contains(' '));
        let mut opening = vec![format!("extends {parent_name}")];
        opening.extend((!names.is_empty()).then(|| format!("without {}", names.join(", "))));
        opening.extend(reasons.iter().map(|reason| format!("without \"{reason}\"")));
        if let Some(first) = changes.iter_mut().find(|new| is_reordered && new.heading().0 == "ending") {
            first.comment = Some("Endings are tried in order, so the usual ones are stated again after the new.");
        }
        let heading = changes.iter().take_while(|statement| statement.paragraph == 0).count();
        changes.splice(heading..heading, opening.into_iter().map(|text| Statement { text, ..Statement::default() }));
        Some(lay_out(&changes))
    }
}

/// A bundled game's statements, each on one line with single spaces.
fn read(text: &str) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    for line in text.lines() {
        let words = line.split_whitespace().take_while(|word| !word.starts_with('#')).collect::<Vec<_>>().join(" ");
        match statements.last_mut() {
            _ if words.is_empty() => {}
            Some(last) if line.starts_with(' ') => last.text += &format!(" {words}"),
            _ => statements.push(Statement { text: words, ..Statement::default() }),
        }
    }
    statements
}

fn lay_out(statements: &[Statement]) -> String {
    let written = |statement: &Statement| {
        let comment = statement.comment.map(|comment| format!("# {comment}\n")).unwrap_or_default();
        format!("{comment}{}\n", wrapped(&statement.text))
    };
    let paragraphs = statements.chunk_by(|one, next| one.paragraph == next.paragraph);
    paragraphs.map(|paragraph| paragraph.iter().map(written).collect::<String>()).collect::<Vec<_>>().join("\n")
}

/// A long statement goes on over indented lines, broken before an effect or else before an operator.
fn wrapped(text: &str) -> String {
    let is_prose = text.starts_with("game ") || text.starts_with("about ");
    let room = &text[..text.floor_char_boundary(MAX_LINE - 4)];
    let place = [" then ", " or ", " if ", " and ", " + "].iter().find_map(|word| room.rfind(word));
    let place = place.or_else(|| Some(room.rfind(", ")? + 1));
    match place.filter(|_| text.len() > MAX_LINE - 4 && !is_prose) {
        Some(place) => format!("{}\n    {}", &text[..place], wrapped(&text[place + 1..])),
        None => text.to_owned(),
    }
}
