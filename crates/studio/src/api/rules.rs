//! What the editor shows beside the text.

use super::{Answer, Call, look};
use crate::failure::require;
use crate::stored::fingerprint;
use boardwright_art::is_game_of_stones;
use boardwright_explain::RuleSheet;
use boardwright_report::board::Setup;
use boardwright_rules::{Diagnostic, Error};
use boardwright_study::Glance;
use serde_json::{Value, json};

/// Far more games than rounds could play, and far from overflowing their sum.
const MAX_COUNT: u64 = 1 << 48;

fn located(faults: &[Diagnostic], file: &str) -> Value {
    let fault = |Diagnostic { message, hint, file: own, line, column, length, .. }: &Diagnostic| json!({ "message": message, "hint": hint, "file": (own != file).then_some(own), "line": line, "column": column, "length": length });
    faults.iter().map(fault).collect()
}

/// Faults in the rules are the answer to this route, and not a failure of it.
pub fn check(call: &Call) -> Answer {
    let rulebook = call.rulebook()?;
    let file = rulebook.source.name().to_owned();
    let loaded = match call.studio.shelf.check(rulebook, call.context)? {
        Ok(loaded) => loaded,
        Err(error) => {
            let errors = match error.downcast_ref() {
                Some(Error::Invalid(faults)) => located(faults, &file),
                _ => json!([{ "message": error.to_string() }]),
            };
            return Ok(json!({ "errors": errors, "warnings": [], "rules": null }));
        }
    };
    let rules = loaded.game.rules();
    let summary = json!({
        "title": rules.name,
        "about": rules.about,
        "fingerprint": fingerprint(rules),
        "players": rules.turns.len(),
        "options": rules.options,
        "beyond_pieces": rules.beyond_pieces(),
        "scored": rules.scoring.is_some(),
        "stones": is_game_of_stones(rules),
        "walls": rules.marker.is_some(),
        "look": look::revision(&call.studio.folder, &loaded.rulebook.name),
        "fen": rules.uses_fen,
        "setup": Setup::of(&loaded.game.start()),
    });
    // The game can still be played, to see what is wrong with an example.
    let warnings = [boardwright_explain::failed_examples(&loaded.game), loaded.warnings.clone()].concat();
    Ok(json!({ "errors": [], "warnings": located(&warnings, &file), "rules": summary }))
}

pub fn words(call: &Call) -> Answer {
    let sheet = RuleSheet::of(call.game()?.game.rules());
    let mut answer = json!(sheet);
    for (index, section) in sheet.sections.iter().enumerate() {
        answer["sections"][index]["key"] = json!(section.diagram.as_ref().map(|diagram| diagram.key()));
    }
    Ok(answer)
}

pub fn balance(call: &Call) -> Answer {
    let mut glance: Glance = call.or_default("so_far")?;
    let counts =
        [&glance.random, &glance.search].map(|own| [own.tally.wins, own.tally.draws, own.tally.losses, own.plies]);
    let is_sound = glance.rounds < u32::MAX && counts.as_flattened().iter().all(|&count| count < MAX_COUNT);
    require(is_sound, "`so_far` is not an earlier answer")?;
    glance.sharpen(&call.game()?.game, call.seed()?, call.context);
    Ok(json!(glance))
}
