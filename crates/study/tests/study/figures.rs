//! The figures against what is known of the games.

use super::*;
use boardwright_study::{Basis, Favours, Measure, Winner};

#[test]
fn tic_tac_toe_is_a_solved_draw_that_favours_a_random_first_player() {
    let study = longer(bundled("tic-tac-toe", &[]));
    assert_eq!(study.solved, Some(Winner::Draw));
    assert_says(&study, "with perfect play it is a draw");
    assert_eq!((study.favours, study.basis, study.value), (Some(Favours::Neither), Basis::Proved, Some(0.5)));
    assert_says(&study, "drawish");
    assert_eq!(Vec::from_iter(study.curve.iter().map(|point| &point.name)), ["random", "casual", "good", "best"]);
    assert!(study.unused.is_empty());

    let [random, weak, strong] = &study.levels[..] else { panic!("three levels") };
    assert!((random.score - 0.6484).abs() < 0.04 && (random.plies - 7.63).abs() < 0.12);
    assert_eq!(random.branching_by_ply, [9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0]);
    assert!(weak.simulations < strong.simulations && strong.draw * 2 > strong.games);
    for level in &study.levels {
        assert!(level.games + level.repeats >= SETTINGS.budget.min_games);
        assert_eq!(level.first + level.second + level.draw, level.games);
        assert_eq!(level.lengths.games.values().sum::<u64>(), level.games);
        assert!((level.interval.low()..=level.interval.high()).contains(&level.score));
    }
    let openings = study.openings.unwrap().moves;
    assert!(openings.len() == 9 && openings.iter().all(|opening| opening.solved == Some(Winner::Draw)));
}

#[test]
fn thinking_gains_in_connect_four() {
    let study = study(bundled("connect-four", &[]));
    assert_eq!(study.solved, None);
    assert!(study.depth.skill.unwrap().result.score > 0.5);
    assert!(study.depth.against_random.unwrap().score > 0.9);
    assert_eq!(study.depth.doublings.last().unwrap().simulations, study.top_level().unwrap().simulations);
}

#[test]
fn nothing_is_claimed_of_a_game_where_no_choice_matters() {
    let study = study(written("board 4 x 4\npiece stone\nmove place: drop stone on empty\ndraw full when no moves"));
    assert_says(&study, "Thinking was not shown to help");
    assert!(study.depth.doublings.iter().all(|doubling| !doubling.significant));
    assert!(study.openings.unwrap().moves.iter().all(|opening| !opening.worse));
}

#[test]
fn a_game_that_two_short_trainings_cannot_settle_is_open() {
    let study = study(bundled("othello", &[]));
    assert_eq!((study.favours, study.basis, study.trials.len()), (None, Basis::Open, 3));
    assert_says(&study, "might settle it");
}

#[test]
fn a_plain_answer_ends_the_trials_early() {
    let study = longer(written("extends othello\nbonus 60 to first"));
    assert_eq!((study.favours, study.basis, study.trials.len()), (Some(Favours::First), Basis::Agreed, 2));
}

#[test]
fn games_that_repeat_are_counted_once() {
    let study = study(written("board 1 x 3\npiece stone\nmove place: drop stone on empty\nlose stuck when no moves"));
    // There are six games, and half are mirror images of the others.
    assert!(study.levels[1..].iter().all(|level| level.games <= 3 && level.repeats > 0), "{:?}", study.levels);
}

#[test]
fn first_moves_are_scored_for_the_side_that_makes_them() {
    let mut subject = bundled("tic-tac-toe", &[]);
    subject.start = subject.start.game().position("xx1/X2/XX1 b").unwrap();
    let study = study(subject);
    assert_eq!(study.solved, Some(Winner::Second));
    let moves = study.openings.unwrap().moves;
    assert_eq!((moves[0].solved, moves[0].result.score), (Some(Winner::Second), 1.0));
    assert_eq!((moves[3].solved, moves[3].result.score), (Some(Winner::First), 0.0));
}

#[test]
fn the_centre_of_a_hex_board_is_shown_to_beat_its_sharp_corner() {
    let moves = longer(bundled("hex", &[("size", "5")])).openings.unwrap().moves;
    let named = |name: &str| moves.iter().find(|opening| opening.name == name).unwrap();
    assert!(named("c3").value > named("a1").value.map(|corner| corner + 0.1));
}

#[test]
fn a_puzzle_is_studied_as_one() {
    let solvable = study(bundled("queens", &[("size", "5")]));
    assert_says(&solvable, "The puzzle can be solved in 5 plies");
    assert!(!says(&solvable, "player"));
    assert!(solvable.levels[0].score < solvable.levels[2].score);
    assert_says(&study(bundled("queens", &[("size", "3")])), "no solution");
}

#[test]
fn samples_replay_to_the_result_that_they_state() {
    let subject = bundled("draughts", &[]);
    let study = study(subject.clone());
    assert!(study.samples.len() >= 2);
    for sample in study.samples {
        let mut position = subject.start.clone();
        for ply in &sample.moves {
            let moves = position.moves().unwrap();
            let played = moves.iter().find(|steps| position.game().move_name(position.turn(), steps) == ply.name);
            played.unwrap().iter().for_each(|&step| position.play_unchecked(step));
        }
        assert_eq!(position.outcome().unwrap().winner.map_or(Winner::Draw, Winner::from), sample.result);
    }
}

#[test]
fn a_comparison_finds_real_differences_and_no_others() {
    let (small, large) = (bundled("tic-tac-toe", &[]), bundled("tic-tac-toe", &[("size", "4")]));
    let comparison = report(&[small.clone(), large, small]).comparison.unwrap();
    let significant = |measure: Measure, pair: [usize; 2]| {
        comparison.differences.iter().any(|test| test.measure == measure && test.studies == pair && test.significant)
    };
    assert!(significant(Measure::Score, [1, 0]) && significant(Measure::Draws, [0, 1]));
    assert!(Measure::ALL.into_iter().all(|measure| !significant(measure, [0, 2]) && !significant(measure, [2, 0])));
    assert_eq!(comparison.differences.len(), 3 * Measure::ALL.len());
}
