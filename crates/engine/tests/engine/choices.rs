//! Choices as actions, moves of more than one piece, and the rules that look further than one step.

use crate::common::{after, at, from_text, game, moves, result};

fn board(position: &boardwright_engine::Position) -> String {
    position.to_string().split(' ').next().unwrap().to_owned()
}

#[test]
fn a_mill_takes_a_man_that_is_not_in_one_while_there_is_any() {
    let closing = |position: &str| {
        let all = moves(at("nine-mens-morris", position, ""));
        Vec::from_iter(all.split(' ').filter(|name| name.starts_with("g1"))).join(" ")
    };
    assert_eq!(closing("m**m**m/*1*m*1*/**3**/3*3/**3**/*1*1*1*/M**M**1 w man-left=5,5"), "g1xd6");
    assert_eq!(closing("m**m**m/*1*1*1*/**3**/3*3/**3**/*1*1*1*/M**M**1 w man-left=5,5"), "g1xa7 g1xd7 g1xg7");
}

#[test]
fn two_named_moves_over_the_same_squares_are_two_and_a_player_may_stop() {
    let position = "9/9/1s1S1s3/9/5s3 w";
    assert_eq!(moves(at("fanorona", "9/9/2sS1s3/9/9 w", "")), "d3e3:approach d3e3:withdraw");
    assert_eq!(moves(at("fanorona", position, "")), "d3c3:approach d3e3:approach");
    let chain = "9/9/3S1s3/9/4s4 w";
    assert_eq!(moves(at("fanorona", chain, "")), "d3e3:approach-e2:approach d3e3:approach:stop");
    assert_eq!(board(&at("fanorona", chain, "d3e3:approach")), "9/9/4S4/9/4s4");
}

#[test]
fn only_the_longest_capture_is_legal_and_a_circuit_is_one_move_either_way() {
    assert_eq!(moves(at("international-draughts", "10/10/10/10/10/10/5m4/10/1m1m6/2M7 w", "")), "c1e3g5");
    let circuit = "10/10/10/10/10/10/3m1m4/10/3m1m4/4M5 w";
    assert_eq!(moves(at("international-draughts", circuit, "")), "e1c3e5g3e1");
    assert_eq!(board(&at("international-draughts", circuit, "e1g3e5c3e1")), "10/10/10/10/10/10/10/10/10/4M5");
    // Woldouby's position, whose counts are published.
    let mut woldouby =
        at("international-draughts", "10/10/3m1m1m2/m3m1m3/1m3m1m1M/m1M1M3M1/3M1M1M1M/2M1M5/10/10 w", "");
    assert_eq!([1, 2, 3, 4, 5, 6].map(|depth| woldouby.perft(depth)), [6, 12, 30, 73, 215, 590]);
}

#[test]
fn a_man_is_crowned_only_where_its_move_ends() {
    assert_eq!(
        board(&at("international-draughts", "10/2m1m5/1M8/10/10/10/10/10/10/m9 w", "b8d10f8")),
        "10/10/5M4/10/10/10/10/10/10/m9"
    );
    assert_eq!(
        board(&at("international-draughts", "10/2m7/1M8/10/10/10/10/10/10/m9 w", "b8d10")),
        "3K6/10/10/10/10/10/10/10/10/m9"
    );
}

#[test]
fn a_push_moves_the_whole_row_and_drops_what_leaves_the_board() {
    let game = from_text("board 5 x 1\npiece ball\nstart \"BBbb1\"\nmove push: ball pushes east\nmove pass");
    assert_eq!(board(&after(game.start(), "a1b1")), "1BBbb");
    assert_eq!(board(&after(game.start(), "a1b1 pass b1c1")), "2BBb");
}

#[test]
fn a_block_turns_about_its_centre() {
    assert_eq!(board(&after(game("pentago").start(), "a1-b2:clockwise")), "6/6/6/M5/6/6");
    assert_eq!(board(&after(game("pentago").start(), "a1b2:anticlockwise")), "6/6/6/6/6/2M3");
    let hexagon =
        from_text("board hexagon 2\npiece stone\nstart first stone on c2\nmove spin: pass then turn all anticlockwise");
    assert_eq!(board(&after(hexagon.start(), "pass")), "1S*/3/*2");
}

#[test]
fn a_pawn_may_be_dropped_to_check_but_not_to_mate() {
    let can_drop = |ranks: &str| moves(at("shogi", &format!("{ranks}/9/9/9/9/9/4K4 b P 1"), "")).contains("P@a8");
    assert!(can_drop("k8/9/1G7"));
    assert!(!can_drop("kn7/9/1G7"));
    // The silver could take the pawn.
    assert!(can_drop("ks7/9/1G7"));
}

#[test]
fn shogi_is_written_in_sfen_and_a_promoted_piece_is_captured_as_what_it_was() {
    let position = after(game("shogi").start(), "c3c4 g7g6 b2h8+ g9h8");
    assert_eq!(position.to_string(), "lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 5");
    let promoted = after(game("shogi").start(), "c3c4 g7g6 b2h8+");
    assert!(promoted.to_string().starts_with("lnsgkgsnl/1r5+B1/"));
    let fairy = "lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL[B] b - - 0 2";
    assert_eq!(at("shogi", fairy, "").to_string(), promoted.to_string());
    assert_eq!(at("shogi", "4k4/9/9/9/9/9/9/9/4K4 w 2R10Pg 7", "").to_string(), "4k4/9/9/9/9/9/9/9/4K4 w 2R10Pg 7");
}

#[test]
fn an_explosion_that_takes_the_king_wins_even_out_of_check() {
    assert_eq!(result(at("atomic", "4k3/4p3/8/8/8/8/4R3/r3K3 w - - 0 1", "e2e7")), "first exploded");
    assert!(!moves(at("atomic", "4k3/8/8/8/8/8/3p4/R3K3 w - - 0 1", "")).contains("e1d2"));
}

#[test]
fn quarto_is_won_by_whoever_places_the_fourth_piece() {
    let give = |kind: &str| format!(":tall-{kind}-block");
    let mut position = after(game("quarto").start(), "tall-white-round-solid-block");
    for (square, next) in [("a1", "black-round-solid"), ("b1", "white-square-solid"), ("c1", "black-square-hollow")] {
        let name =
            position.move_names().unwrap().into_iter().find(|name| name.ends_with(&format!("@{square}{}", give(next))));
        position = after(position, &name.unwrap());
    }
    let last = position.move_names().unwrap().into_iter().find(|name| name.ends_with("@d1")).unwrap();
    assert_eq!(result(after(position, &last)), "first quarto");
}
