//! Whether a record is of the game that is being read: its name and its options.

use crate::error::{Fault, quoted};
use boardwright_rules::Rules;

/// Names that other programs give to a game, and ours, as [`key`] leaves them.
const ALIASES: [(&str, &str); 13] = [
    ("fischerandom", "960"),
    ("fischerrandom", "960"),
    ("standard", ""),
    ("normal", ""),
    ("classical", ""),
    ("chinese", "xiangqi"),
    ("reversi", "othello"),
    ("draughts", "englishdraughts"),
    ("english", "englishdraughts"),
    ("checkers", "englishdraughts"),
    ("americancheckers", "englishdraughts"),
    ("weiqi", "go"),
    ("baduk", "go"),
];

/// A game's name without what programs spell differently. Chess itself is left with no name.
pub(crate) fn key(name: &str) -> String {
    let letters: String = name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
    let letters = letters.replace("chess", "");
    ALIASES.iter().find(|(alias, _)| *alias == letters).map_or(letters, |(_, name)| (*name).to_owned())
}

pub(crate) fn check_name(rules: &Rules, name: &str) -> Result<(), String> {
    if key(name) == key(&rules.name) {
        return Ok(());
    }
    Err(format!("it is a game of another variant, {}, and not of {}", quoted(name), rules.name))
}

/// Options on one line, as in `size=5; komi=0.5`.
pub(crate) fn options_text<'a>(options: impl Iterator<Item = &'a (String, String)>) -> String {
    options.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("; ")
}

pub(crate) fn parse_options(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(';').filter_map(|option| option.split_once('=')).map(|(name, value)| (name.trim(), value.trim()))
}

pub(crate) fn option<'a>(rules: &'a Rules, name: &str) -> Option<&'a str> {
    rules.options.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// Refuses a game that gave any of the rules' options another value.
pub(crate) fn check_options<'a>(rules: &Rules, stated: impl Iterator<Item = (&'a str, &'a str)>) -> Result<(), Fault> {
    let others = stated.filter(|(name, value)| option(rules, name).is_some_and(|ours| plain(ours) != plain(value)));
    let settings: Vec<_> = others.take(rules.options.len()).map(|(name, value)| (name.into(), value.into())).collect();
    if settings.is_empty() {
        return Ok(());
    }
    let flags = settings.iter().map(|(name, value)| quoted(&format!("--set {name}={value}")));
    let reason = format!("it is {} with other options; add {}", rules.name, flags.collect::<Vec<_>>().join(" and "));
    Err(Fault { settings, ..Fault::new(reason) })
}

/// One spelling for each value.
fn plain(value: &str) -> String {
    let value: String = value.to_lowercase().split_whitespace().collect();
    match value.as_str() {
        "true" | "yes" => "on".to_owned(),
        "false" | "no" => "off".to_owned(),
        _ => value.parse::<f64>().map_or(value, |number| number.to_string()),
    }
}
