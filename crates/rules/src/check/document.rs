//! One list of statements from a file, the files it extends, and the options set from outside.

use crate::diagnostic::{Fallible, Fault};
use crate::fingerprint::{former_hashes, hash_on};
use crate::syntax::ast::{Name, Says, Show, Statement};
use crate::syntax::{Parsed, parse, parse_setting, tokens};
use crate::{Error, Source, bundled_names};
use std::collections::{BTreeSet, HashMap, HashSet};

/// The longest chain of files that extend one another.
const MAX_EXTENSIONS: usize = 16;
const MAX_STATEMENTS: usize = 5_000;

pub(super) struct Document {
    pub statements: Vec<Statement>,
    pub prelude: Vec<Statement>,
    pub prelude_file: usize,
    pub knowledge_file: Option<usize>,
    pub faults: Vec<Fault>,
    pub doubtful_words: BTreeSet<String>,
    /// Every word of the rules, options included.
    pub words: Vec<String>,
    /// An option was set from outside, so the examples may not hold.
    pub has_settings: bool,
    pub other_words: Vec<String>,
    pub former_fingerprints: Vec<u64>,
    /// The declarations that a variant has done without.
    pub removed: Vec<Statement>,
}

impl Document {
    pub fn load(
        files: &mut Vec<Source>,
        settings: &[(&str, &str)],
        knowledge: Option<&Source>,
    ) -> Result<Document, Vec<Fault>> {
        let mut parsed = read_chain(files, 0).map_err(|fault| vec![fault])?;
        for (name, value) in settings {
            if let Err(fault) = set_option(&mut parsed.statements, files, name, value) {
                parsed.faults.push(fault);
            }
        }
        for statement in &parsed.statements {
            if let Says::Option(name, value) = &statement.says {
                let text = &files[value.span.file].text[value.span.start..value.span.end];
                parsed.words.push(name.text.clone());
                parsed.words.extend(tokens(text, 0).into_iter().map(|token| token.text));
            }
        }
        let knowledge_file = knowledge.map(|knowledge| {
            files.push(knowledge.clone());
            add_knowledge(&mut parsed, parse(&knowledge.text, files.len() - 1));
            files.len() - 1
        });
        let prelude_file = files.len();
        files.push(Source::from_text("prelude", include_str!("../prelude.bw")));
        let prelude = parse(&files[prelude_file].text, prelude_file);
        let (bundled, former) = parsed.bundled_words;
        let own_words = || parsed.words[bundled..].iter().map(String::as_str);
        Ok(Document {
            former_fingerprints: former.into_iter().map(|hash| hash_on(hash, own_words())).collect(),
            removed: parsed.removed,
            statements: parsed.statements,
            prelude: prelude.statements,
            prelude_file,
            knowledge_file,
            faults: [parsed.faults, prelude.faults].concat(),
            doubtful_words: parsed.doubtful_words.into_iter().collect(),
            words: parsed.words,
            has_settings: !settings.is_empty(),
            other_words: parsed.other_words,
        })
    }
}

fn add_knowledge(game: &mut Parsed, knowledge: Parsed) {
    for statement in knowledge.statements {
        match statement.says {
            _ if game.statements.len() > (MAX_EXTENSIONS + 2) * MAX_STATEMENTS => {
                return game.faults.push(statement.span.fault("this file has too many statements"));
            }
            Says::Let(..) | Says::Maxim { .. } | Says::Reward(_) | Says::Worth(..) | Says::Format { .. } => {
                game.statements.push(statement)
            }
            _ => {
                let allowed = "`format`, `worth`, `let`, `rule`, `prefer`, `avoid` and `reward`";
                game.faults.push(statement.span.fault(format!("a knowledge file has only {allowed}")))
            }
        }
    }
    game.faults.extend(knowledge.faults);
    game.doubtful_words.extend(knowledge.doubtful_words);
}

pub(crate) fn read_chain(files: &mut Vec<Source>, file: usize) -> Fallible<Parsed> {
    let child = parse(files[file].own_text(), file);
    if let Some(extra) = child.statements.get(MAX_STATEMENTS) {
        return Err(extra.span.fault(format!("a file may have at most {MAX_STATEMENTS} statements")));
    }
    let mut parents = child.statements.iter().filter_map(|statement| match &statement.says {
        Says::Extends(name) => Some(name),
        _ => None,
    });
    let parent = match (parents.next(), parents.next()) {
        (_, Some(second)) => return Err(second.span.fault("a file can extend only one other")),
        (Some(name), _) if file == MAX_EXTENSIONS => {
            let message = format!("files extend one another in a circle, or more than {MAX_EXTENSIONS} deep");
            return Err(name.span.fault(message));
        }
        (Some(name), _) => {
            files.push(find_parent(name, &files[file])?);
            read_chain(files, file + 1)?
        }
        (None, _) => Parsed::default(),
    };
    let mut parsed = extend(parent, child);
    if files[file].is_bundled() {
        parsed.bundled_words = (parsed.words.len(), former_hashes(&files[file].name));
    }
    Ok(parsed)
}

fn find_parent(name: &Name, child: &Source) -> Fallible<Source> {
    if let Some(parent) = child.enclosed().or_else(|| child.parent.as_deref().cloned()) {
        return Ok(parent);
    }
    let folder = child.path.as_ref().and_then(|path| path.parent());
    let parent = match (Source::bundled(&name.text), folder) {
        (Some(bundled), _) => Ok(bundled),
        (None, Some(folder)) => child.read_parent(&folder.join(&name.text)),
        (None, None) => Err(Error::Unavailable(format!("`{}` is not a bundled game", name.text))),
    };
    match parent {
        Ok(source) if source.is_sbg() => Err(name.span.fault("an SBG file cannot be extended")),
        Ok(source) => Ok(source),
        Err(error) if folder.is_some() => Err(name.span.fault(error.to_string())),
        Err(error) => Err(name.span.fault(error.to_string()).suggest(&name.text, bundled_names())),
    }
}

/// Statements with the same key are about the same thing, so a child's replace its parent's.
pub(super) fn key(says: &Says) -> Option<(&'static str, &str)> {
    Some(match says {
        Says::Game(_) => ("game", ""),
        Says::About(_) => ("about", ""),
        Says::Players(_) => ("players", ""),
        Says::PlayerName(..) => ("player names", ""),
        Says::Board(_) => ("board", ""),
        Says::Score(_) => ("score", ""),
        Says::Bonus { .. } => ("bonus", ""),
        Says::Limit(_) => ("limit", ""),
        Says::Option(name, _)
        | Says::Let(name, ..)
        | Says::Mark(name, _)
        | Says::Marker { name, .. }
        | Says::CellNumber { name, .. }
        | Says::Die { name, .. }
        | Says::Counter { name, .. } => ("name", &name.text),
        Says::Piece(piece) => ("name", &piece.name.text),
        Says::Move(declared) => ("move", &declared.name.text),
        Says::Worth(piece, _) => ("worth", &piece.text),
        Says::Promote { piece, .. } => ("promote", &piece.text),
        Says::Before(name, _) | Says::After(name, _) | Says::AfterStep(name, _) => ("effects", &name.text),
        Says::Forbid(name, _) | Says::Require(name, _) => ("ban", &name.text),
        Says::Ending(name, ..) => ("ending", &name.text),
        Says::Stacks { .. } => ("stacks", "stacks"),
        Says::Shuffle { .. } => ("shuffle", "shuffle"),
        Says::Show(_) => ("looks", "looks"),
        Says::Sentence(name, _) => ("sentence", &name.text),
        Says::Extends(_)
        | Says::Sfen
        | Says::Example { .. }
        | Says::Without(_)
        | Says::Start { .. }
        | Says::StartNumber { .. }
        | Says::Diagram(_)
        | Says::Fen
        | Says::Format { .. }
        | Says::Maxim { .. }
        | Says::Reward(_) => return None,
    })
}

fn extend(mut parent: Parsed, mut child: Parsed) -> Parsed {
    for statement in &mut child.statements {
        // Whatever takes a piece's name is another thing, whose value is not known.
        if let Some(("name", name)) = key(&statement.says) {
            parent.statements.retain(|old| !matches!(&old.says, Says::Worth(piece, _) if piece.text == name));
        }
        // The author's sentence was about the rule that is replaced.
        if let Some((_, name)) = key(&statement.says) {
            parent.statements.retain(|old| !matches!(&old.says, Says::Sentence(about, _) if about.text == name));
        }
        match &mut statement.says {
            Says::Board(_) => {
                parent.statements.retain(|old| !matches!(old.says, Says::Show(Show::Lines(_) | Show::Label(..))))
            }
            Says::Without(name) => match remove(&mut parent.statements, name) {
                Ok(removed) => parent.removed.extend(removed),
                Err(fault) => parent.faults.push(fault),
            },
            Says::Diagram(_) => {
                parent.statements.retain(|old| !matches!(old.says, Says::Start { .. } | Says::Diagram(_)))
            }
            Says::Piece(piece) if piece.letter.is_none() => piece.letter = letter_of(&parent.statements, &piece.name),
            _ => {}
        }
    }
    parent.statements.retain(|old| !matches!(old.says, Says::Game(_) | Says::About(_) | Says::Example { .. }));

    // A replacement takes its predecessor's place, because the order of endings and of moves matters.
    let replaced: HashSet<_> = child.statements.iter().filter_map(|new| key(&new.says)).collect();
    let mut places = HashMap::new();
    let mut placed = Vec::new();
    for (place, old) in parent.statements.iter().enumerate() {
        match key(&old.says).filter(|key| replaced.contains(key)) {
            Some(key) => drop(places.entry(key).or_insert(place)),
            None => placed.push((place, old.clone())),
        }
    }
    for new in &child.statements {
        let place = key(&new.says).and_then(|key| places.get(&key));
        placed.push((place.copied().unwrap_or(usize::MAX), Statement { replaces: place.is_some(), ..new.clone() }));
    }
    placed.sort_by_key(|&(place, _)| place);
    Parsed {
        statements: placed.into_iter().map(|(_, statement)| statement).collect(),
        faults: [parent.faults, child.faults].concat(),
        doubtful_words: [parent.doubtful_words, child.doubtful_words].concat(),
        words: [parent.words, child.words].concat(),
        other_words: [parent.other_words, child.other_words].concat(),
        ..parent
    }
}

fn letter_of(statements: &[Statement], name: &Name) -> Option<Name> {
    statements.iter().find_map(|statement| match &statement.says {
        Says::Piece(piece) if piece.name.text == name.text => piece.letter.clone(),
        _ => None,
    })
}

fn remove(statements: &mut Vec<Statement>, name: &Name) -> Fallible<Vec<Statement>> {
    let removed: Vec<_> =
        statements.extract_if(.., |old| key(&old.says).is_some_and(|(_, known)| known == name.text)).collect();
    if !removed.is_empty() {
        return Ok(removed);
    }
    let known = statements.iter().filter_map(|old| Some(key(&old.says)?.1));
    Err(name
        .span
        .fault(format!("the game being extended has nothing called `{}`", name.text))
        .suggest(&name.text, known))
}

fn set_option(statements: &mut [Statement], files: &mut Vec<Source>, name: &str, value: &str) -> Fallible<()> {
    files.push(Source::from_text("option", &format!("{name}={value}")));
    let (name, value) = parse_setting(&files[files.len() - 1].text, files.len() - 1)?;
    let mut known = Vec::new();
    for statement in statements {
        if let Says::Option(option, default) = &mut statement.says {
            if option.text == name.text {
                *default = value;
                return Ok(());
            }
            known.push(option.text.as_str());
        }
    }
    let offered = if known.is_empty() { "it has none".to_owned() } else { format!("it has: {}", known.join(", ")) };
    Err(name.span.fault(format!("the game has no option `{}`", name.text)).hint(offered).suggest(&name.text, known))
}
