//! Whom best play favours, and apart from that, how the balance moves as players improve.

use super::{Finding, Tone, exact};
use crate::experiments::verdict::{Doubt, judge};
use crate::sides::own_tally;
use crate::words::{measured, score};
use crate::{Favours, Level, Study, Trial};
use boardwright_report::words::{capitalised, count, games, list, percent};
use boardwright_rules::Player;

/// Players will feel a lead of this score. One with less than the second figure is too small to mend.
pub const LOPSIDED: f64 = 0.65;
pub const EVEN: f64 = 0.58;
/// Play looks even while every skilled level is this near to it.
const NEAR: f64 = 0.1;

/// The levels above casual play, where most games finish.
fn skilled(study: &Study) -> impl Iterator<Item = &Level> + Clone {
    study.strengths().skip(2).filter(|level| 2 * level.stopped() < level.games)
}

/// The side that leads at every skilled level, and its least score there.
pub fn leader(study: &Study) -> Option<(Player, f64)> {
    let least = |player| skilled(study).map(|level| own_tally(level.finished(), player).score()).reduce(f64::min);
    Player::BOTH.into_iter().filter_map(|player| Some((player, least(player)?))).find(|&(_, least)| least > 0.5)
}

pub fn is_even(study: &Study) -> bool {
    skilled(study).count() > 0 && skilled(study).all(|level| (level.finished().score() - 0.5).abs() <= NEAR)
}

/// `Black scores 54% between casual players, 60% between good players and 80% between the best players`.
fn in_play(study: &Study, player: Player) -> String {
    let levels = study.strengths().skip(1).filter(|level| 2 * level.stopped() < level.games);
    let scores = levels.enumerate().map(|(index, level)| {
        let between = if index > 0 && !level.is_given {
            level.between().replace("good players", "good ones").replace("best players", "best")
        } else {
            level.between()
        };
        format!("{} {between}", percent(own_tally(level.finished(), player).score()))
    });
    match list(scores, "and") {
        scores if scores.is_empty() => String::new(),
        scores => format!(" {} scores {scores}.", capitalised(&study.setup.called(player))),
    }
}

pub fn answer(study: &Study) -> Finding {
    let side = study.favours.and_then(Favours::player);
    let (leader, called) = (leader(study), |player| study.setup.called(player));
    let in_play = in_play(study, side.or(leader.map(|(player, _)| player)).unwrap_or(Player::First));
    let is_felt = |player| leader.is_some_and(|(leader, least)| leader == player && least >= EVEN);
    if let Some(proved) = exact::solved(study) {
        let tone =
            side.map_or(
                Tone::Good,
                |side| if is_felt(side) || study.proof.by_copying { Tone::Flaw } else { Tone::Neutral },
            );
        return Finding::new(tone, proved.headline, proved.sentence + &in_play);
    }
    let agree = "Two players that were trained apart agree, though that is no proof";
    match (study.favours, side) {
        (_, Some(side)) => Finding::new(
            if is_felt(side) { Tone::Flaw } else { Tone::Neutral },
            format!("Best play favours {}", called(side)),
            format!("{agree}: best play favours {}.{in_play}", study.setup.introduced(side)),
        ),
        (Some(_), None) => {
            Finding::new(Tone::Good, "A draw with best play", format!("{agree}: best play is a draw.{in_play}"))
        }
        (None, _) => {
            let headline = match leader.filter(|&(_, least)| least >= EVEN) {
                _ if is_even(study) => "Even so far; best play is open".into(),
                Some((player, _)) => format!("Open; {} leads so far", called(player)),
                None => "Open".into(),
            };
            let settle = if study.complete && !mostly_unfinished(study) {
                " A longer study (--minutes 10) might settle it."
            } else {
                ""
            };
            Finding::new(
                Tone::Caveat,
                headline,
                format!("Whom best play favours is open: {}.{in_play}{settle}", doubt(study)),
            )
        }
    }
}

pub fn mostly_unfinished(study: &Study) -> bool {
    study.best.as_ref().is_some_and(|best| 2 * best.stopped() > best.games)
}

fn doubt(study: &Study) -> String {
    let called = |player| study.setup.called(player);
    match judge(&study.trials) {
        _ if mostly_unfinished(study) => "most games do not finish".into(),
        Ok(_) => "the trained players favour one side, but they never beat the other's copying".into(),
        Err(Doubt::TooFewTrials) => "too little was measured".into(),
        Err(Doubt::Even) => "two players that were trained apart find no lead for either side".into(),
        Err(Doubt::ValuesDiffer) => "two players that were trained apart expect different sides to win".into(),
        Err(Doubt::GamesDiffer(side)) => {
            format!(
                "two players that were trained apart expect {} to win, but their games do not bear that out",
                called(side)
            )
        }
        Err(Doubt::Slight(side)) => format!("the evidence leans to {}, but too slightly to trust", called(side)),
        Err(Doubt::Fading(side)) => format!("{} leads, but by less as the players improve", called(side)),
        Err(Doubt::New(side)) => format!("{} leads, but only since the last of the training", called(side)),
    }
}

/// The last trial, in words.
pub fn evidence(study: &Study, trial: &Trial) -> String {
    let (finished, first) = (trial.finished(), study.setup.called(Player::First));
    let played = match finished.games() {
        0 => "None of their games with each other finished.".into(),
        number => format!("In {} with each other, no two alike, {first} scores {}.", games(number), measured(finished)),
    };
    let [one, other] = trial.values.map(percent);
    format!(
        "After searching {} positions each, they expect {first} to score {one} and {other}. {played}",
        count(trial.nodes)
    )
}

/// Said only where a playtest would mislead.
pub fn trend(study: &Study) -> Option<Finding> {
    let (casual, (side, least)) = (study.levels.get(1).filter(|_| !study.is_puzzle())?, leader(study)?);
    let (tally, called) = (own_tally(casual.finished(), side), study.setup.called(side));
    let is_confirmed = study.favours.and_then(Favours::player) == Some(side) && least >= LOPSIDED;
    (is_confirmed && tally.games() > 0 && tally.score() < EVEN).then(|| {
        let sentence = format!(
            "Between casual players {called} scores only {}, so a playtest with beginners would not show the \
             advantage.",
            score(tally)
        );
        Finding::new(Tone::Neutral, "Beginners will not notice", sentence)
    })
}
