//! The chances of each side, luck against skill, and unfair setups.

use super::fair::EVEN;
use super::{Finding, Tone};
use crate::sides::own_score;
use crate::words::{measured, percent_range};
use crate::{Basis, Favours, Interval, JudgedSetup, Luck, Study};
use boardwright_report::words::{abridged, capitalised, count, games, percent};
use boardwright_rules::Player;

/// Luck decides no more than the first share of games in a game of skill, and at least the second in one of luck.
const LUCK: (f64, f64) = (1.0 / 3.0, 2.0 / 3.0);
/// Against random moves, a score below this that may be even leaves the players' choices with little to do.
const IDLE_CHOICES: f64 = 0.6;

/// `51.5%`.
pub fn chances(score: f64) -> String {
    format!("{:.1}%", 100.0 * score)
}

/// The side whose better chances players would feel.
pub fn favoured(study: &Study) -> Option<Player> {
    study.favours.and_then(Favours::player).filter(|&side| own_score(study.value.unwrap_or(0.5), side) >= EVEN)
}

/// Whether the value is one of chances, which answers for fairness by itself.
pub fn is_measured(study: &Study) -> bool {
    study.luck.is_some() || study.value_interval.is_some() && study.basis == Basis::Proved
}

pub fn fairness(study: &Study) -> Option<Finding> {
    let (value, interval) = study.value.zip(study.value_interval).filter(|_| is_measured(study))?;
    let side = if value < 0.5 { Player::Second } else { Player::First };
    let (called, score) = (study.setup.called(side), chances(own_score(value, side)));
    let own = if side == Player::First { interval } else { Interval(1.0 - interval.high(), 1.0 - interval.low()) };
    let sentence = match &study.luck {
        Some(luck) if study.basis != Basis::Proved => format!(
            "{} scores {score} ({}), in {} by two players that were trained apart, {}.",
            capitalised(&called),
            percent_range(own),
            games(luck.games),
            if luck.is_adjusted { "with the luck of the dice taken out" } else { "with the same dice for both seats" }
        ),
        _ => format!("Solved: with best play {called} scores {score}."),
    };
    let (tone, headline) = match study.favours.map(Favours::player) {
        _ if favoured(study).is_some() => (Tone::Flaw, format!("Best play favours {called}")),
        Some(Some(_)) => (Tone::Good, format!("Nearly even; {called} scores {score}")),
        Some(None) => (Tone::Good, "Even".into()),
        None if own.high() < EVEN => (Tone::Good, "Nearly even".into()),
        None => (Tone::Caveat, "Open".into()),
    };
    Some(Finding::new(tone, headline, sentence))
}

pub fn has_idle_choices(study: &Study) -> bool {
    study.luck.is_some()
        && study.depth.against_random.is_some_and(|score| score.score < IDLE_CHOICES && score.interval.low() <= 0.5)
}

pub fn luck_or_skill(study: &Study) -> Option<Finding> {
    let luck = study.luck.as_ref()?;
    let (result, share) = luck.against_careless.zip(luck.share)?;
    let (tone, headline) = match share {
        _ if has_idle_choices(study) => (Tone::Flaw, "The dice decide"),
        share if share <= LUCK.0 => (Tone::Good, "Mostly skill"),
        share if share < LUCK.1 => (Tone::Good, "Both luck and skill"),
        _ => (Tone::Neutral, "Mostly luck"),
    };
    let random =
        study.depth.against_random.map(|score| format!(" Against random moves it scores {}.", percent(score.score)));
    let sentence = format!(
        "A good player scores {} against a careless one, who plays one move in {} at random. It is as if luck decided {} \
         of those games, and skill {}.{}",
        measured(result.tally),
        Luck::LAPSES,
        percent(share),
        percent(1.0 - share),
        random.unwrap_or_default()
    );
    Some(Finding::new(tone, headline, sentence))
}

pub fn setups(study: &Study) -> Option<Finding> {
    let setups = study.setups.as_ref()?;
    let told = |setup: &JudgedSetup| {
        let side = if setup.rating() < 0.5 { Player::Second } else { Player::First };
        format!("{} ({} for {})", setup.name, percent(own_score(setup.rating(), side)), study.setup.called(side))
    };
    let judged = match setups.judged.len() as u64 {
        all if all == setups.count => format!("the {} setups", count(all)),
        some => format!("{} setups, drawn from the {},", count(some), count(setups.count)),
    };
    let played = setups.judged.iter().filter(|setup| setup.games > 0).count();
    let method =
        if played > 0 { format!(" The {played} that looked most lopsided were played out.") } else { String::new() };
    let is_suspect =
        |setup: &&JudgedSetup| !setup.exact && setup.games == 0 && setup.value.max(1.0 - setup.value) >= EVEN;
    let method = match setups.judged.iter().filter(is_suspect).count() {
        0 => method,
        more => format!(
            "{method} By the searches alone, a side scores {} or more in {} others.",
            percent(EVEN),
            count(more)
        ),
    };
    Some(match &setups.unfair[..] {
        [] => Finding::new(
            Tone::Neutral,
            "No unfair setup found",
            format!("None of {judged} was shown to be unfair.{method}"),
        ),
        unfair => {
            let names = abridged(unfair.iter().filter_map(|name| setups.named(name)).map(told));
            Finding::new(
                Tone::Flaw,
                "Some setups are unfair",
                format!("Among {judged} these are unfair: {names}.{method}"),
            )
        }
    })
}
