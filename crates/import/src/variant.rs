//! A variant's settings, once it has inherited its parents'.

use crate::ini::{self, Entry, Section};
use crate::keys::{COLOURS, Form, KEYS, Value};
use crate::types::Type;
use crate::{Fallible, Fault};
use boardwright_rules::{Player, Squares, nearest};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

const PARENTS: &str = include_str!("parents.ini");
/// The built-in variant whose settings are the format's defaults.
const DEFAULTS: &str = "chess";
const MAX_ANCESTORS: usize = 100;

/// Where a setting was written.
#[derive(Clone)]
struct Origin {
    /// The entry, as `key = value`.
    entry: String,
    /// `None` in a built-in variant.
    line: Option<usize>,
    section: String,
}

#[derive(Clone)]
pub(crate) struct Piece {
    /// In upper case.
    pub letter: char,
    pub betza: String,
    /// The named type whose letter it took.
    pub replaces: Option<Type>,
}

#[derive(Default)]
pub(crate) struct Variant {
    pub name: String,
    /// The line of its heading.
    pub line: usize,
    pub pieces: BTreeMap<Type, Piece>,
    values: BTreeMap<String, Value>,
    origins: BTreeMap<String, Origin>,
}

/// The name of one player's setting.
pub(crate) fn coloured(key: &str, player: Player) -> String {
    format!("{key}{}", COLOURS[player.index()])
}

impl Variant {
    pub fn read(text: &str, name: &str) -> Fallible<Variant> {
        let (own, mut built_in) = (ini::sections(text), ini::sections(PARENTS));
        built_in.retain(|section| section.name != "refused");
        let lineage = lineage(&own, &built_in, name)?;
        let mut variant = Variant { name: name.to_owned(), line: lineage[0].0.line, ..Variant::default() };
        if lineage.last().is_some_and(|&(eldest, is_built_in)| !is_built_in || eldest.name != DEFAULTS) {
            for defaults in built_in.iter().filter(|section| section.name == DEFAULTS) {
                variant.apply(defaults, true)?;
            }
            Type::all().for_each(|piece| variant.remove(piece));
        }
        for (section, is_built_in) in lineage.into_iter().rev() {
            variant.apply(section, is_built_in)?;
        }
        Ok(variant)
    }

    /// A section's pieces are defined before its other keys are read, whatever the order of its lines.
    fn apply(&mut self, section: &Section, is_built_in: bool) -> Fallible<()> {
        let origin = |key: &str, value: &str, line| Origin {
            entry: format!("{key} = {value}"),
            line: (!is_built_in).then_some(line),
            section: section.name.to_owned(),
        };
        let mut entries = BTreeMap::new();
        for &Entry { key, value, line } in &section.entries {
            let value =
                value.ok_or_else(|| Fault::at(line, format!("expected `key = value`, found {}", quoted(key))))?;
            let is_known = KEYS.contains_key(key) || Type::all().any(|piece| piece.is(key));
            // The engine has this setting, and no key for it.
            if !is_known || (key == "freeDrops" && !is_built_in) {
                let known = KEYS.keys().map(String::as_str).chain(Type::all().map(|piece| piece.key()));
                let hint = suggestion(key, known.filter(|&known| known != "freeDrops"));
                return Err(Fault::at(line, format!("{} is not a key of this format{hint}", quoted(key))));
            }
            entries.extend((!value.is_empty()).then_some((key, (value, line))));
        }
        let invalid =
            |key, value, line, reason| Fault::at(line, format!("{}: {reason}", quoted(&format!("{key} = {value}"))));
        for piece in Type::all() {
            if let Some((value, line)) = entries.remove(piece.key()) {
                self.define(piece, value).map_err(|reason| invalid(piece.key(), value, line, reason))?;
                self.origins.insert(piece.key().to_owned(), origin(piece.key(), value, line));
            }
        }
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|&(key, _)| Reverse(KEYS[key].sets.len()));
        for (key, (text, line)) in entries {
            let value = KEYS[key].form.read(text, &|letter| self.type_of(letter));
            let value = value.map_err(|reason| invalid(key, text, line, reason))?;
            for name in &KEYS[key].sets {
                match (self.values.get_mut(name), value.clone()) {
                    (Some(Value::Limits(old)), Value::Limits(new)) => old.extend(new),
                    (Some(Value::Promotions(old)), Value::Promotions(new)) => old.extend(new),
                    (_, new) => self.values.extend([(name.clone(), new)]),
                }
                self.origins.insert(name.clone(), origin(key, text, line));
            }
        }
        Ok(())
    }

    fn define(&mut self, piece: Type, text: &str) -> Result<(), String> {
        if text == "-" {
            self.remove(piece);
            return Ok(());
        }
        let (letter, given) = text.split_once(':').map_or((text, None), |(letter, betza)| (letter, Some(betza)));
        let letter = letter.parse().ok().filter(char::is_ascii_alphabetic).ok_or("expected a letter, or `-`")?;
        let betza = match (given, piece.betza()) {
            (Some(_), Some(_)) if !piece.is("king") => return Err("only the king and custom pieces take moves".into()),
            (given, usual) => given.or(usual).ok_or("expected a letter and Betza notation, as in `a:BN`")?,
        };
        let holder = self.type_of(letter).ok();
        let replaces = holder.and_then(|old| old.betza().map(|_| old).or(self.pieces[&old].replaces));
        holder.into_iter().for_each(|old| self.remove(old));
        if piece.betza().is_none() && betza.contains('e') {
            for player in Player::BOTH {
                let key = coloured("enPassantTypes", player);
                let types = self.types(&key).into_iter().chain([piece]).collect();
                self.values.insert(key, Value::Pieces(types));
            }
        }
        self.pieces.insert(piece, Piece { letter: letter.to_ascii_uppercase(), betza: betza.to_owned(), replaces });
        Ok(())
    }

    fn remove(&mut self, piece: Type) {
        self.pieces.remove(&piece);
        for player in Player::BOTH {
            if let Some(Value::Pieces(choices)) = self.values.get_mut(&coloured("promotionPieceTypes", player)) {
                choices.remove(&piece);
            }
        }
    }

    pub fn type_of(&self, letter: char) -> Result<Type, String> {
        let found = self.pieces.iter().find(|(_, piece)| piece.letter == letter.to_ascii_uppercase());
        found.map(|(&piece, _)| piece).ok_or(format!("no piece has the letter `{}`", letter.escape_debug()))
    }

    /// The keys in force that nothing in the rules language stands for.
    pub fn refused_keys(&self) -> Vec<Fault> {
        let is_refused = |key: &&String| {
            matches!(KEYS[*key].form, Form::Refused) && !["false", "none", "-"].contains(&self.text(key))
        };
        let mut faults: Vec<_> = self.values.keys().filter(is_refused).map(|key| self.refusal(key, "")).collect();
        faults.sort_by_key(|fault| fault.line);
        faults
    }

    /// Says that a setting cannot be honoured, at the line that set it.
    pub fn refusal(&self, key: &str, reason: &str) -> Fault {
        let origin = self.origins.get(key);
        let entry = quoted(origin.map_or(key, |origin| &origin.entry));
        let built_in = origin.filter(|origin| origin.line.is_none());
        let inherited = built_in.map(|origin| format!(", inherited from `{}`", origin.section)).unwrap_or_default();
        let colon = if reason.is_empty() { "" } else { ": " };
        let line = origin.and_then(|origin| origin.line).unwrap_or(self.line);
        Fault::at(line, format!("cannot honour {entry}{inherited}{colon}{reason}"))
    }

    pub fn refuse_if(&self, is_refused: bool, key: &str, reason: &str) -> Fallible<()> {
        if is_refused { Err(self.refusal(key, reason)) } else { Ok(()) }
    }

    pub fn number(&self, key: &str) -> usize {
        if let Some(Value::Number(number)) = self.value(key) { *number } else { 0 }
    }

    pub fn flag(&self, key: &str) -> bool {
        self.number(key) != 0
    }

    pub fn text(&self, key: &str) -> &str {
        if let Some(Value::Text(text)) = self.value(key) { text } else { "none" }
    }

    pub fn region(&self, key: &str) -> Squares {
        if let Some(Value::Region(region)) = self.value(key) { *region } else { Squares::NONE }
    }

    /// The types that a setting lists. `*` lists none.
    pub fn types(&self, key: &str) -> BTreeSet<Type> {
        if let Some(Value::Pieces(types)) = self.value(key) { types.clone() } else { BTreeSet::new() }
    }

    pub fn is_any_piece(&self, key: &str) -> bool {
        matches!(self.value(key), Some(Value::AnyPiece))
    }

    pub fn promotion_limit(&self, piece: Type) -> Option<usize> {
        let Some(Value::Limits(limits)) = self.value("promotionLimit") else { return None };
        limits.get(&piece).copied().filter(|&limit| limit > 0)
    }

    pub fn promoted_type(&self, piece: Type) -> Option<Type> {
        let Some(Value::Promotions(promotions)) = self.value("promotedPieceType") else { return None };
        promotions.get(&piece).copied().flatten()
    }

    fn value(&self, key: &str) -> Option<&Value> {
        assert!(KEYS.get(key).is_some_and(|known| known.sets == [key]), "`{key}` is no setting");
        self.values.get(key)
    }
}

/// The variant's section and its ancestors', each with whether it is built in. A parent stands above its child, so
/// there can be no cycle.
fn lineage<'a>(own: &'a [Section], built_in: &'a [Section], name: &str) -> Fallible<Vec<(&'a Section<'a>, bool)>> {
    let refused = ini::table(PARENTS, "refused");
    let refused = refused.iter().flat_map(|&(key, names)| names.split(' ').map(move |name| (name, key)));
    let built_in_names = built_in.iter().map(|section| section.name).chain(refused.clone().map(|(name, _)| name));
    let find = |name: &str| {
        let mut named = own.iter().filter(|section| section.name == name);
        match (named.next(), named.next()) {
            (Some(first), Some(second)) => {
                Err(Fault::at(second.line, format!("{} is defined already, at line {}", quoted(name), first.line)))
            }
            (first, _) => Ok(first),
        }
    };
    let own_names = own.iter().map(|section| section.name);
    let Some(mut child) = find(name)? else {
        let hint = match suggestion(name, own_names.clone()) {
            hint if !hint.is_empty() => hint,
            _ if own.is_empty() => "; it has no heading such as `[name:chess]`".to_owned(),
            _ => {
                let some: Vec<_> = own_names.take(5).map(quoted).collect();
                format!("; choose one with `--variant`, such as {}", some.join(", "))
            }
        };
        return Err(Fault { line: None, message: format!("the file has no variant called {}{hint}", quoted(name)) });
    };
    let (mut lineage, mut line) = (vec![(child, false)], child.line);
    while let Some(parent) = child.parent {
        // As in the engine, a section cannot take the place of a built-in parent.
        if let Some(section) = built_in.iter().find(|section| section.name == parent) {
            child = section;
            lineage.push((child, true));
            continue;
        }
        let message = match (refused.clone().find(|&(name, _)| name == parent), find(parent)?) {
            (Some((_, key)), _) => format!("cannot honour `{key}`, inherited from `{parent}`"),
            (_, Some(_)) if lineage.len() > MAX_ANCESTORS => format!("a variant can have {MAX_ANCESTORS} ancestors"),
            (_, Some(section)) if section.line < line => {
                (child, line) = (section, section.line);
                lineage.push((child, false));
                continue;
            }
            (_, Some(_)) => {
                format!("the parent {} must be defined above the variants that inherit from it", quoted(parent))
            }
            (_, None) => {
                let hint = suggestion(parent, own_names.chain(built_in_names));
                format!("the parent {} is neither built in nor in this file{hint}", quoted(parent))
            }
        };
        return Err(Fault::at(line, message));
    }
    Ok(lineage)
}

fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let spellings: BTreeMap<_, _> = known.map(|name| (name.to_lowercase(), name)).collect();
    let near = nearest(typed, spellings.keys().map(String::as_str));
    near.map(|near| format!("; did you mean {}?", quoted(spellings[near]))).unwrap_or_default()
}

/// Some of a user's text, fit for a message.
fn quoted(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(100)];
    format!("`{}{}`", shown.replace(char::is_control, " "), if shown.len() < text.len() { "…" } else { "" })
}
