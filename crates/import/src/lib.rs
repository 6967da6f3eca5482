//! Rules files from Fairy-Stockfish's `variants.ini`.
//!
//! `ini` and `variant` read a variant's settings, `army` works out which pieces can come into play, `write` states the
//! rules in full, and `document` leaves out what the bundled chess says already. A setting that would not mean exactly
//! what it does in Fairy-Stockfish is refused.
//!
//! ```
//! use boardwright_rules::Source;
//!
//! let ini = Source::from_text("mine.ini", "[steed:chess]\ncustomPiece1 = n:NW\npromotionPieceTypes = nbrq");
//! let rules = boardwright_import::import(&ini, "steed", "Steed")?;
//! assert!(rules.contains("extends chess") && rules.contains("piece knight N goes \"NW\""));
//! # Ok::<(), boardwright_import::Error>(())
//! ```

mod army;
mod betza;
mod document;
mod ini;
mod keys;
mod start;
mod types;
mod variant;
mod write;

use army::Army;
use boardwright_rules::analysis::{Impossible, impossibilities};
use boardwright_rules::{Rules, Source};
use document::Document;
use std::collections::BTreeSet;
use variant::Variant;

/// Why a variant was not imported: a line of text for each cause, which begins with the file and the line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

struct Fault {
    line: Option<usize>,
    message: String,
}

type Fallible<T> = Result<T, Fault>;

impl Fault {
    fn at(line: usize, message: String) -> Fault {
        Fault { line: Some(line), message }
    }
}

/// The text of a rules file for one of a file's variants, which passes the checker without a warning.
pub fn import(ini: &Source, variant: &str, title: &str) -> Result<String, Error> {
    let report = |faults: Vec<Fault>| {
        let located = |Fault { line, message }| match line {
            Some(line) => format!("{}:{line}: {message}", ini.name()),
            None => format!("{}: {message}", ini.name()),
        };
        Error(faults.into_iter().map(located).collect::<Vec<_>>().join("\n"))
    };
    let variant = Variant::read(ini.text(), variant).map_err(|fault| report(vec![fault]))?;
    match variant.refused_keys() {
        refused if refused.is_empty() => rules_text(&variant, title).map_err(|fault| report(vec![fault])),
        refused => Err(report(refused)),
    }
}

fn rules_text(variant: &Variant, title: &str) -> Fallible<String> {
    let army = Army::muster(variant)?;
    let check = |text: &str| Source::from_text("rules", text).check(&[]);
    let unfit = |cause: &str| Fault::at(variant.line, format!("this variant cannot be written as rules: {cause}"));

    // Rules that the checker proves idle are left out, which may leave others idle.
    let mut idle = BTreeSet::new();
    loop {
        let document: Document = write::rules(variant, &army, title, &idle)?;
        let text = document.in_full();
        let checked = check(&text).map_err(|error| match &error {
            boardwright_rules::Error::Invalid(faults) if let [first, ..] = &faults[..] => unfit(&first.message),
            other => unfit(&other.to_string()),
        })?;
        let Some(warning) = checked.warnings.first() else {
            variant.refuse_if(starts_in_illegal_check(variant, &army, &text), "startFen", "it has an illegal check")?;
            let is_clean = |text: &String| check(text).is_ok_and(|checked| checked.warnings.is_empty());
            return Ok(document.as_variant_of("chess").filter(is_clean).unwrap_or(text));
        };
        let known = idle.len();
        idle.extend(idle_rules(&checked.rules));
        if idle.len() == known {
            return Err(unfit(&warning.message));
        }
    }
}

/// Whether White could take a royal piece at once, or is in check where checks are forbidden. The checker works that
/// out as the start of a mark.
fn starts_in_illegal_check(variant: &Variant, army: &Army, rules: &str) -> bool {
    let royals: String =
        army.kinds.iter().filter(|kind| kind.is_royal).map(|kind| format!(" or my {}", kind.name)).collect();
    let exposed = format!("((nothing{royals}) and attacked)");
    let own = if variant.flag("checking") { "nothing" } else { &exposed };
    let probe = Source::from_text("rules", &format!("{rules}\nmark exposed on their {exposed} or {own}"));
    let is_clear = |rules: Rules| rules.marks.last().is_some_and(|mark| mark.start.is_empty());
    !royals.is_empty() && !probe.check(&[]).is_ok_and(|checked| is_clear(checked.rules))
}

fn idle_rules(rules: &Rules) -> impl Iterator<Item = String> {
    impossibilities(rules).into_iter().filter_map(|impossible| match impossible {
        Impossible::Move(name) => Some(rules.move_names[name].clone()),
        Impossible::Ending(name) => Some(rules.ending_names[name].clone()),
        Impossible::PieceAppears(_) | Impossible::PieceMoves(_) => None,
    })
}
