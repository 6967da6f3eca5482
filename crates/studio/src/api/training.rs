//! Drills, and every attempt at one. The attempts are kept in a file for each set of rules.

use super::position::read_move;
use super::reviews::{Reviewed, Reviews};
use super::{Answer, Call};
use crate::failure::{Fallible, require};
use crate::folder::{Folder, RESULTS};
use crate::locked;
use crate::stored::{Stored, fingerprint, is_for};
use anyhow::Context as _;
use boardwright_engine::Line;
use boardwright_rules::Rules;
use boardwright_tactics::Drill;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// The oldest are forgotten.
const MAX_ATTEMPTS: usize = 20_000;
const MAX_SITTING_BYTES: usize = 64;

#[derive(Serialize, Deserialize)]
struct Training {
    /// The fingerprint.
    rules: String,
    review: Option<Reviewed>,
    attempts: Vec<Attempt>,
}

impl Stored for Training {
    const FORMAT: u32 = 1;
}

#[derive(Serialize, Deserialize)]
struct Attempt {
    player: String,
    tactic: String,
    position: String,
    solved: bool,
    /// The page's name for one showing of the drill, in which only the first answer counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    sitting: Option<String>,
}

impl Training {
    /// A history that was begun before a bundled game was mended goes on under the fingerprint that it had then.
    fn name(folder: &Folder, rules: &Rules) -> String {
        let name = |fingerprint: &u64| format!("{RESULTS}/training-{fingerprint:016x}.json");
        let mut names = [&rules.fingerprint].into_iter().chain(&rules.former_fingerprints).map(name);
        names.find(|name| folder.has(name)).unwrap_or_else(|| name(&rules.fingerprint))
    }

    fn read(folder: &Folder, rules: &Rules) -> Fallible<Training> {
        let name = Training::name(folder, rules);
        let begun = || Training { rules: fingerprint(rules), review: None, attempts: Vec::new() };
        let training = folder.load(&name)?.unwrap_or_else(begun);
        require(is_for(rules, &training.rules), format!("{name} is for other rules"))?;
        Ok(training)
    }

    /// Says whether the verdict is the one that is kept for its sitting.
    fn add(folder: &Folder, rules: &Rules, attempt: Attempt) -> Fallible<bool> {
        let _editing = locked(&folder.editing);
        let mut training = Training::read(folder, rules)?;
        let mut earlier =
            training.attempts.iter().filter(|own| own.sitting.is_some() && own.sitting == attempt.sitting);
        if let Some(first) = earlier.next() {
            return Ok(first.solved == attempt.solved);
        }
        training.attempts.push(attempt);
        training.attempts.drain(..training.attempts.len().saturating_sub(MAX_ATTEMPTS));
        folder.store(&Training::name(folder, rules), &training).map(|()| true)
    }
}

/// A review, its player's attempts from the oldest, and the list of all reviews. One that cannot be opened is a
/// `problem`, so that another can be chosen.
pub fn show(call: &Call) -> Answer {
    let (loaded, folder) = (call.game()?, &call.studio.folder);
    let Training { review: inner, mut attempts, .. } = Training::read(folder, loaded.game.rules())?;
    let mut reviews = Reviews::of(folder, loaded.game.rules(), inner);
    let opened = reviews.open(call.field("review")?);
    let (review, problem) =
        (opened.as_ref().ok().and_then(Option::as_ref), opened.as_ref().err().map(|own| &own.message));
    attempts.retain(|own| review.is_some_and(|review| review.player.eq_ignore_ascii_case(&own.player)));
    Ok(json!({ "review": review, "attempts": attempts, "reviews": reviews.listed, "problem": problem }))
}

/// A review that is run again numbers its drills afresh, so a `position` prevails over an index.
fn drill<'a>(call: &Call, review: &'a Reviewed) -> Fallible<&'a Drill> {
    let position: Option<&str> = call.field("position")?;
    let numbered = review.drills.get(call.field::<usize>("drill")?);
    let others = review.drills.iter().filter(|_| position.is_some());
    let found = numbered.into_iter().chain(others).find(|drill| position.is_none_or(|own| drill.position == own));
    Ok(found.context("the review has no such drill")?)
}

/// Judges a `move` in a drill and keeps the result. With no move, the player has given up.
pub fn attempt(call: &Call) -> Answer {
    let (loaded, folder, sitting): (_, _, Option<String>) = (call.game()?, &call.studio.folder, call.field("sitting")?);
    let is_short = sitting.as_ref().is_none_or(|name| name.len() <= MAX_SITTING_BYTES);
    require(is_short, format!("`sitting` may have at most {MAX_SITTING_BYTES} bytes"))?;
    let rules = loaded.game.rules();
    let review = Reviews::of(folder, rules, Training::read(folder, rules)?.review).open(call.field("review")?)?;
    let review = review.context("this game has no review")?;
    let drill = drill(call, &review)?;
    let mut line = Line::new(&loaded.game, Some(&drill.position))?;
    let solved = match call.field("move")? {
        Some(name) => {
            let answer = read_move(&mut line.position, name)?;
            // The server may since have been started without the review's engine.
            let reviewers = call
                .reviewers(&loaded, &review.engine)
                .or_else(|_| call.reviewers(&loaded, boardwright_requests::jobs::own_reviewer(&loaded.game)))?;
            drill.is_solved_by(&mut line, &answer, &reviewers.thorough, call.context)?
        }
        None => false,
    };
    // A search that was cut short has no verdict to hold against the player.
    call.go_on()?;
    let (tactic, position) = (drill.tactic.clone(), drill.position.clone());
    let counted = Training::add(folder, rules, Attempt { player: review.player, tactic, position, solved, sitting })?;
    Ok(json!({ "solved": solved, "counted": counted }))
}
