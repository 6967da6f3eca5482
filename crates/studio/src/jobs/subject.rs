//! Opening the rules that a job had, whatever has become of its game since.

use super::named;
use super::record::{RECORD, Subject};
use crate::api::{Answer, Call, drafts, look, source};
use crate::failure::require;
use crate::locked;
use crate::stored::is_for;
use anyhow::Context as _;
use boardwright_rules::Source;
use boardwright_work::create_file;
use serde_json::json;
use std::collections::BTreeMap;

/// So many names are tried for a copy of the rules, each of which may have been edited.
const MAX_COPIES: usize = 100;

/// Whether the page would find the job's rules in a game, with any draft of it.
fn has_rules(call: &Call, subject: &Subject, game: &str, options: &[(String, String)]) -> bool {
    let draft = drafts::read(&call.studio.folder, game).ok().flatten().and_then(|draft| draft.text);
    let rulebook = source::rulebook(call.studio, game, draft.as_deref(), options.to_vec());
    rulebook.is_ok_and(|own| own.check().is_ok_and(|checked| is_for(&checked.rules, &subject.fingerprint)))
}

/// The job's own game and options if those are as they were, and otherwise a copy of its rules in its folder.
pub fn game(call: &Call) -> Answer {
    let ((name, record), folder) = (named(call)?, &call.studio.folder);
    let subject = record.subject.context("this job began from no game")?;
    let rules = &subject.rules;
    if has_rules(call, &subject, &rules.name, &rules.options) {
        return Ok(json!({ "game": rules.name, "set": BTreeMap::from_iter(rules.options.clone()) }));
    }
    let settings = Vec::from_iter(rules.options.iter().map(|(name, value)| (name.as_str(), value.as_str())));
    let text = rules.rulebook().source.standalone(&settings)?;
    let is_sound = is_for(&Source::from_text("rules.bw", &text).check(&[])?.rules, &subject.fingerprint);
    require(is_sound, format!("the rules in {name}/{RECORD} are not those that the job had"))?;
    let _editing = locked(&folder.editing);
    for number in 1..=MAX_COPIES {
        let copy = if number == 1 { format!("{name}/rules.bw") } else { format!("{name}/rules-{number}.bw") };
        if !folder.path(&copy)?.exists() {
            create_file(&folder.path(&copy)?, text.as_bytes()).with_context(|| format!("cannot write {copy}"))?;
        }
        if has_rules(call, &subject, &copy, &[]) {
            look::copy(folder, &rules.name, &copy)?;
            return Ok(json!({ "game": copy, "set": {} }));
        }
    }
    Err(anyhow::anyhow!("every copy of the rules in {name} has been edited").into())
}
