//! Which of several games to choose.

use super::{chance, depth, flaws, openings};
use crate::sides::own_score;
use crate::{Choice, Favours, Study};
use boardwright_report::words::{list, percent};
use boardwright_rules::Player;

/// What a lead of a whole game, nothing but draws, and each outright flaw count against a game.
const WEIGHTS: [f64; 3] = [1.0, 0.7, 0.5];
/// Two games whose faults differ by less than this cannot be told apart.
const CLOSE: f64 = 0.1;

/// What is wrong with a game, each with how much that counts: 1 for a game that one side always wins.
pub fn faults(study: &Study) -> Option<Vec<(f64, String)>> {
    let skilled = Vec::from_iter(study.strengths().skip(2));
    let mean =
        |of: &dyn Fn(&crate::Level) -> f64| skilled.iter().map(|level| of(level)).sum::<f64>() / skilled.len() as f64;
    let (played, undecided) =
        (mean(&|level| level.finished().score()), mean(&|level| level.draw as f64 / level.games as f64));
    let value = study.value.filter(|_| !skilled.is_empty())?;
    let played = if chance::is_measured(study) { value } else { played };
    let score = (2.0 * played + value) / 3.0;
    let side = if score > 0.5 { Player::First } else { Player::Second };
    let (called, share) = (study.setup.called(side), percent(own_score(played, side)));
    let lead = match (study.favours.and_then(Favours::player) == Some(side), study.solved.is_some()) {
        (true, true) => format!("{called} has a forced win"),
        (true, false) => format!("best play favours {called}, who scores {share} in skilled play"),
        (false, _) if (2.0 * played - 1.0).abs() < CLOSE => "neither side leads in skilled play".into(),
        (false, _) => format!("{called} scores {share} in skilled play"),
    };
    let outright = [
        (flaws::unbeaten_copying(study).is_some(), "copying never loses"),
        (flaws::stalls(study) || flaws::fails_to_end(study), "games stall"),
        (openings::only_good_move(study).is_some(), "one opening dominates"),
        (depth::is_shallow(study), "it is soon mastered"),
        (chance::has_idle_choices(study), "the dice decide"),
        (study.setups.as_ref().is_some_and(|setups| !setups.unfair.is_empty()), "some setups are unfair"),
        (!study.warnings.is_empty(), "part of its rules never applies"),
    ];
    let graded = [
        (WEIGHTS[0] * (2.0 * score - 1.0).abs(), lead),
        (
            WEIGHTS[1] * undecided,
            if undecided == 0.0 {
                "every skilled game has a winner".into()
            } else {
                format!("{} of skilled games have no winner", percent(undecided))
            },
        ),
    ];
    Some(
        graded
            .into_iter()
            .chain(outright.map(|(is_found, fault)| (if is_found { WEIGHTS[2] } else { 0.0 }, fault.into())))
            .collect(),
    )
}

pub fn choose(studies: &[Study]) -> Option<Choice> {
    let total = |faults: &[(f64, String)]| faults.iter().map(|fault| fault.0).sum::<f64>();
    let mut ranked =
        Vec::from_iter(studies.iter().enumerate().filter_map(|(index, study)| Some((index, faults(study)?))));
    ranked.sort_by(|a, b| total(&a.1).total_cmp(&total(&b.1)));
    let [(best, own), (next, theirs), ..] = &ranked[..] else { return None };
    let worse = ranked[1..].iter().take(3).filter_map(|(index, faults)| {
        let (fault, gap) = faults
            .iter()
            .zip(own)
            .map(|(fault, own)| (&fault.1, fault.0 - own.0))
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        (gap >= CLOSE).then(|| format!(" In {}, {fault}.", studies[*index].game))
    });
    let remaining =
        own.iter().enumerate().filter(|(index, fault)| *index < 2 || fault.0 > 0.0).map(|(_, fault)| fault.1.clone());
    let (is_close, name) = (total(theirs) - total(own) < CLOSE, &studies[*best].game);
    let close =
        if is_close { format!(" The study cannot tell it from {}.", studies[*next].game) } else { String::new() };
    let reason =
        format!("{name} has the least wrong with it: {}.{}{close}", list(remaining, "and"), worse.collect::<String>());
    Some(Choice { study: *best, is_close, reason })
}
