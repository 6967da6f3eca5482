//! Games with a flaw planted in them.

use super::*;
use boardwright_study::Winner;

const RACE: &str = "
board 5 x 6
piece pawn
start pawn on rank 2
move advance: pawn goes (forward [empty] | forward-diagonal [not mine])
win home when my pawn on last rank
lose stuck when no moves
";

#[test]
fn a_forced_first_move_win_is_proved_in_a_game_too_large_to_search() {
    let study = study(bundled("tic-tac-toe", &[("size", "6")]));
    assert_eq!((study.solved, study.proof.win_in), (Some(Winner::First), Some(5)));
    assert_says(&study, "the first player has a forced win in 5 plies");
}

#[test]
fn in_a_lost_game_no_first_move_is_praised() {
    let study = study(bundled("othello", &[("size", "4")]));
    assert_says(&study, "the second player (White) has a forced win");
    assert_says(&study, "all 4 first moves lead to a loss");
}

#[test]
fn a_piece_that_cannot_move_is_named() {
    // One piece has a move that is never possible, and the other has none at all.
    let pieces = "piece tower\npiece statue\nstart tower on a1\nstart statue on e1\nmove ram: tower goes forward \
                  [their tower]\n";
    let study = study(written(&format!("{RACE}{pieces}")));
    for name in ["tower", "statue", "ram"] {
        assert!(study.unused.contains(&name.to_string()), "{name}");
        assert_says(&study, &format!("“{name}”"));
    }
    assert!(!study.unused.contains(&"pawn".to_string()));
}

#[test]
fn an_ending_that_cannot_occur_is_named_but_not_called_impossible_on_a_sample() {
    let study = study(written(&format!("{RACE}draw late when after 100 plies")));
    assert!(study.unused.contains(&"late".to_string()) && !study.unused.contains(&"home".to_string()));
    assert_says(&study, "“late” never occurred");
    assert_says(&study, "is not proved impossible");
}

#[test]
fn what_the_checker_proved_is_in_the_verdict() {
    let study = study(written(&format!("{RACE}piece ghost\nwin haunted when any my ghost")));
    assert!(study.unused.contains(&"haunted".to_string()));
    assert_says(&study, "the ending “haunted” can never happen");
    assert!(!says(&study, "“haunted” never occurred"));
}

#[test]
fn pieces_that_only_effects_place_are_in_play() {
    assert!(study(bundled("dots-and-boxes", &[("size", "2")])).unused.is_empty());
}

#[test]
fn squares_that_nothing_reaches_are_listed() {
    let study = study(written(
        &RACE
            .replace("rank 2", "rank 1")
            .replace(" | forward-diagonal [not mine]", "")
            .replace("on rank 1", "on a1 b1 c1 d1"),
    ));
    assert_eq!(study.usage.unused_squares, ["e1", "e2", "e3", "e4", "e5", "e6"]);
}

#[test]
fn a_game_that_never_ends_is_stopped_and_said_to_be() {
    let study =
        study(written("board 8 x 8\npiece king goes adjacent [empty]\nstart king on a1\nlose taken when no mine"));
    assert_says(&study, "did not end");
    for level in &study.levels {
        assert!(level.games >= SETTINGS.budget.min_games);
        assert_eq!((level.unfinished, level.plies), (level.games, f64::from(study.ply_limit)));
    }
}

#[test]
fn a_game_too_costly_to_finish_is_not_blamed_for_it() {
    let study = report(&[written("extends breakthrough\nboard 12 x 26")]).studies.remove(0);
    assert!(study.ply_limit_lowered && study.levels.iter().all(|level| level.games >= SETTINGS.budget.min_games));
    assert_says(&study, "the most that this study could afford");
    assert!(!says(&study, "may need an ending"));
}

#[test]
fn a_player_left_without_a_move_or_an_ending_is_reported() {
    let study =
        study(written("board 2 x 2\npiece stone\nmove place: drop stone on empty\nwin many when count(mine) = 3"));
    assert_says(&study, "had no move and no ending applied");
}

#[test]
fn a_game_that_is_over_at_the_start_says_only_that() {
    let study = study(written(
        "board 2 x 2\npiece stone goes forward [empty]\nstart stone on rank 1\nlose stuck when no moves",
    ));
    assert_eq!(study.findings[0], "The game is over before the first move: the second player has won.");
    assert!(study.unused.is_empty() && !says(&study, "scores"));
}
