//! Whether thinking goes on paying.

use super::{Finding, Tone};
use crate::words::measured;
use crate::{Skill, Study, classics};
use boardwright_report::words::{count, percent};

/// The longer thinker's score is plainly above the first of these in a deep game, and below the second in a shallow
/// one.
const DEEP: f64 = 0.7;
const SHALLOW: f64 = 0.65;

pub fn is_deep(study: &Study) -> bool {
    study.depth.skill.is_some_and(|skill| skill.result.interval.low() > DEEP)
}

pub fn is_shallow(study: &Study) -> bool {
    let is_small = study.solved.is_some();
    study.depth.skill.is_some_and(|Skill { result, .. }| {
        result.interval.low() <= 0.5 && (result.interval.high() < SHALLOW || is_small && result.score < SHALLOW)
    })
}

pub fn answer(study: &Study) -> Option<Finding> {
    let Some(Skill { result, .. }) = study.depth.skill else {
        let sentence = "Depth could not be measured, since no game of that match finished.";
        return study.complete.then(|| Finding::new(Tone::Caveat, "Not measured", sentence));
    };
    let (tone, headline, claim) = match result.interval.low() {
        _ if is_shallow(study) && study.depth.against_random.is_some_and(|score| score.interval.low() <= 0.5) => {
            (Tone::Flaw, "No skill found", "Thinking was not shown to help, even against random moves")
        }
        _ if is_shallow(study) => (Tone::Flaw, "Soon mastered", "Once the game is learned, more thinking gains little"),
        _ if is_deep(study) => (Tone::Good, "Deep", "Thinking goes on paying"),
        low if low > 0.5 => (Tone::Good, "Rewards thinking", "Thinking still pays once the game is learned"),
        _ => (Tone::Neutral, "Not shown", "It is not clear whether thinking goes on paying"),
    };
    let beside = classics::nearest(study, result.score, |classic| classic.skill)
        .map(|(title, score)| format!(" In {title} it scores {}.", percent(score)));
    let sentence = format!(
        "{claim}: a trained player that thinks {} times as long as its twin scores {}.{}",
        Skill::RATIO,
        measured(result.tally),
        beside.unwrap_or_default()
    );
    Some(Finding::new(tone, headline, sentence))
}

pub fn of_puzzle(study: &Study) -> Option<Finding> {
    let (doublings, unit) = (&study.depth.doublings, study.unit());
    let most = count(doublings.last()?.simulations);
    Some(match doublings.iter().rfind(|doubling| doubling.significant).map(|doubling| count(doubling.simulations)) {
        Some(last) => Finding::new(
            Tone::Good,
            "Rewards thinking",
            format!(
                "Of the doublings up to {most} {unit} a move, the last to raise the success rate measurably was to \
                 {last}."
            ),
        ),
        None => Finding::new(
            Tone::Neutral,
            "Not shown",
            format!("No single doubling of thinking, up to {most} {unit} a move, raised the success rate measurably."),
        ),
    })
}
