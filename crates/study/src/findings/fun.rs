//! How games unfold, each figure beside that of the nearest classic.

use crate::Study;
use crate::classics::{Profile, nearest};
use boardwright_report::words::{counted, percent};

pub fn sentences(study: &Study) -> Vec<String> {
    let Some(own) = Profile::of(study) else { return Vec::new() };
    let told =
        |measure: fn(&Profile) -> Option<f64>, figure: fn(f64) -> String, sentence: &dyn Fn(String) -> String| {
            let value = measure(&own)?;
            let beside = nearest(study, value, measure).map(|(title, value)| format!(" ({title}: {})", figure(value)));
            Some(sentence(figure(value)) + &beside.unwrap_or_default() + ".")
        };
    let legal = counted(own.fun.legal_moves.unwrap_or(0.0) as u64, "legal move");
    let sentences = [
        told(|game| game.fun.decided, percent, &|share| {
            format!("In a won game, {share} of the moves come before it is decided")
        }),
        told(|game| Some(game.fun.lead_changes), |mean| format!("{mean:.1}"), &|mean| {
            format!("The lead changes {mean} times a game")
        }),
        told(|game| game.fun.comebacks, percent, &|share| {
            format!("The loser was once well ahead in {share} of won games")
        }),
        told(|game| game.fun.good_moves, |median| median.to_string(), &|median| {
            format!("Of a typical position's {legal}, the good ones number {median}")
        }),
    ];
    sentences.into_iter().flatten().collect()
}
