//! Games with dice, and with a random setup.

use crate::{SETTINGS, bundled, report, study, study_with, written};
use boardwright_study::{Basis, Budget, Favours};

#[test]
fn a_small_game_of_dice_is_valued_exactly_and_the_players_games_agree() {
    let study = study_with(bundled("pig", &[("goal", "10")]), Budget { work: 1_500, ..SETTINGS.budget });
    // Neller and Presser give 70.94% for a goal of 10.
    assert!((study.value.unwrap() - 0.7094).abs() < 1e-4, "{:?}", study.value);
    assert_eq!((study.favours, study.basis), (Some(Favours::First), Basis::Proved));
    let luck = study.luck.unwrap();
    assert!((luck.value - 0.7094).abs() < 0.03, "{luck:?}");
    let width = |interval: boardwright_study::Interval| interval.high() - interval.low();
    assert!(width(luck.interval) < width(luck.plain_interval), "{luck:?}");
}

#[test]
fn choices_that_change_nothing_leave_the_game_to_the_dice() {
    let rules = "board 1 x 1\ndie pips = 1..6\ncounter run each\nmove throw: roll pips then continue with walk\n\
        step walk: choose way in (north, south) then add pips to run\nwin when run >= 20";
    let study = study(written(rules));
    assert_eq!(study.summary[2].answer, "The dice decide", "{:?}", study.findings);
    assert!(study.luck.unwrap().share.unwrap() > 0.9);
}

#[test]
fn the_setups_that_decide_the_game_are_named() {
    // Nobody ever has a choice.
    let rules = "board 1 x 8\npiece runner\nstart first runner on a1, second runner on a8\nshuffle a1..a2\n\
        move run: runner goes forward [empty] | forward [theirs] forward\nwin when my runner on last rank";
    let report = report(&[written(rules)]);
    let (study, setups) = (&report.studies[0], report.studies[0].setups.as_ref().unwrap());
    assert!(setups.judged.iter().all(|setup| setup.exact) && setups.unfair.len() as u64 == setups.count, "{setups:?}");
    assert_eq!(study.basis, Basis::Proved);
    assert!(study.findings.iter().any(|finding| finding.contains("unfair") && finding.contains(&setups.unfair[0])));
    assert!(report.to_html().contains("Random setups"));
}
