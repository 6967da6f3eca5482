//! What a study finds to be broken, and what it advises.

use super::*;
use boardwright_study::{Basis, Favours, Winner};

/// No stone may be a knight's leap from another. On an even board the second player wins by turning each move round.
const LEAPS: &str = "option size = 8
board size x size
piece stone
move place: drop stone on empty and not (knight-leap from occupied)
lose stuck when no moves";

fn advice(study: &Study) -> &str {
    &study.summary[3].answer
}

fn leaps(size: &str) -> Subject {
    subject(&Source::from_text("leaps.bw", LEAPS), &[("size", size)])
}

#[test]
fn copying_is_found_for_either_side() {
    for (study, side) in [(study(leaps("8")), Winner::Second), (study(leaps("9")), Winner::First)] {
        let copying = study.copying.as_ref().unwrap();
        assert_eq!((copying.side, copying.score, advice(&study)), (side, 1.0, "Break the symmetry"));
        assert!(study.favours.is_none_or(|favours| favours == side.into()));
        assert_says(&study, "copy each move");
    }
}

#[test]
fn copying_that_is_followed_through_every_reply_is_a_proof() {
    let study = longer(leaps("4"));
    assert_eq!((study.favours, study.basis), (Some(Favours::Second), Basis::Proved));
    assert!(study.copying.unwrap().proved);
}

#[test]
fn copying_that_loses_is_no_flaw() {
    let study = study(bundled("connect-four", &[]));
    assert!(study.copying.as_ref().unwrap().score < 0.5 && !says(&study, "copy each move"));
}

#[test]
fn one_opening_that_decides_everything_is_named() {
    let study = study(written("extends connect-four\nwin jackpot when ply = 1 and mine on a1"));
    assert_says(&study, "One opening decides the game: a1 wins by force");
    assert_eq!(study.shortest.unwrap().moves, ["a1"]);
}

#[test]
fn a_swap_is_judged_by_whether_any_first_move_is_worth_taking() {
    let rules =
        "board 3 x 2\npiece stone\nmove place: drop stone on empty\nmove swap if ply = 1\nlose stuck when no moves";
    assert_says(&longer(written(rules)), "never worth taking");
    let hex = longer(bundled("hex", &[("size", "3"), ("swap", "on")]));
    assert_says(&hex, "The swap is taken after 5 of the 9 first moves");
}

#[test]
fn games_that_stall_are_not_called_drawn() {
    let study =
        study(written("board 6 x 6\npiece king goes adjacent [not mine]\nstart king on a1\nlose taken when no mine"));
    assert_says(&study, "Games stall");
    assert_eq!((study.favours, advice(&study)), (None, "Make it end"));
    assert!(!says(&study, "drawn") && !says(&study, "drawish"), "{:#?}", study.findings);
    assert!(study.curve.last().unwrap().draws == 0.0);
}

#[test]
fn a_move_that_only_random_players_make_is_named() {
    let study = longer(written(
        "extends connect-four\ncounter sulks\nmove sulk: pass if ply < 20 then add 1 to sulks\nlose sulky when sulks > 0",
    ));
    assert_eq!(study.usage.shunned, ["sulk"]);
}

#[test]
fn the_fair_bonus_takes_the_place_of_the_rules_own() {
    // The first player gets five of the nine squares.
    let rules = "board 3 x 3\npiece stone\nmove place: drop stone on empty\nend full when no moves\nscore count(mine)";
    for (bonus, favours) in [("", Favours::First), ("\nbonus 4.5 to second", Favours::Second)] {
        let study = study(written(&format!("{rules}{bonus}")));
        assert_eq!((study.favours, study.fair_bonus), (Some(favours), Some(1)));
        assert_says(&study, "The fair bonus for the second player is 1, which is the margin of perfect play");
    }
    assert_eq!(study(bundled("othello", &[("size", "4")])).fair_bonus, Some(-10));
    assert_eq!(study(bundled("tic-tac-toe", &[])).fair_bonus, None);
}

#[test]
fn symmetrical_first_moves_share_their_figures() {
    let moves = study(bundled("tic-tac-toe", &[("size", "4")])).openings.unwrap().moves;
    assert_eq!((moves.len(), moves.iter().filter(|opening| opening.like.is_none()).count()), (16, 3));
    for opening in &moves {
        let original =
            moves.iter().find(|other| &other.name == opening.like.as_ref().unwrap_or(&opening.name)).unwrap();
        assert_eq!((opening.result, opening.value), (original.result, original.value));
    }
    let mut uneven = bundled("tic-tac-toe", &[]);
    uneven.start.play_named("b1").unwrap();
    assert_eq!(study(uneven).openings.unwrap().moves.iter().filter(|opening| opening.like.is_none()).count(), 5);
}

#[test]
fn choices_are_counted_in_whole_moves() {
    let subject = written("extends amazons\nboard 5 x 5\nstart \"1q3/5/5/5/1Q3\"");
    let (moves, study) = (subject.start.clone().perft(1), study(subject));
    for level in &study.levels {
        assert!(level.choices_by_ply[0] == moves as f64 && level.branching_by_ply[0] == 11.0 && moves > 100);
    }
}

#[test]
fn the_shortest_game_of_chess_is_the_fools_mate() {
    let shortest =
        study_with(bundled("chess", &[]), Budget { work: 5_000, min_games: 4, max_simulations: 16 }).shortest.unwrap();
    assert_eq!((shortest.plies, shortest.at_least, &shortest.moves[3][..]), (4, 4, "d8h4"));
}

#[test]
fn a_comparison_chooses_the_game_with_least_wrong_and_says_why() {
    let games = [bundled("tic-tac-toe", &[("size", "4")]), bundled("othello", &[]), bundled("tic-tac-toe", &[])];
    let choice = report(&games).comparison.unwrap().choice.unwrap();
    assert_eq!(choice.study, 1);
    assert!(
        choice.reason.contains("has a forced win") && choice.reason.contains("of skilled games have no winner"),
        "{}",
        choice.reason
    );
}
