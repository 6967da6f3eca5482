//! Groups, rings, counts for each square, lists, and the names of a board's parts.

use crate::common::{at, from_text, moves, result};

/// The squares of a set, in a position of stones.
fn squares(board: &str, diagram: &str, set: &str) -> String {
    moves(from_text(&format!("board {board}\npiece stone\nstart \"{diagram}\"\nmove pick: choose {set}")).start())
}

#[test]
fn sides_and_corners_follow_the_shape_of_the_board() {
    assert_eq!(squares("3 x 2", "3/3", "north-side"), "a2 b2 c2");
    assert_eq!(squares("3 x 2", "3/3", "corners"), "a1 a2 c1 c2");
    assert_eq!(squares("triangle 3", "1**/2*/3", "north-east-side"), "a3 b2 c1");
    assert_eq!(squares("hexagon 2", "2*/3/*2", "south-west-side"), "a2 b1");
    assert_eq!(squares("3 x 3, hexagonal", "3/3/3", "east-side"), "c1 c2 c3");
}

#[test]
fn a_count_for_each_square_is_compared_with_a_number() {
    let diagram = "S1S1/4/S1s1/4";
    assert_eq!(squares("4 x 4", diagram, "count(adjacent [mine]) >= 3"), "b3");
    assert_eq!(squares("4 x 4", diagram, "empty and count(ride(orthogonal) [mine]) = 2"), "a3 b4");
    assert_eq!(squares("4 x 4", "SS2/S3/3S/4", "count([mine] (orthogonal [mine])*) > 1"), "a3 a4 b4");
    assert_eq!(squares("4 x 4", diagram, "cell in empty with count(mine and (adjacent from cell)) >= 3"), "b3");
}

#[test]
fn a_list_is_tested_item_by_item() {
    let diagram = "SS2/S3/3S/4";
    assert_eq!(squares("4 x 4", diagram, "(block in blocks(2) with count(mine and block) = 1)"), "c1 c2 d1 d2");
    assert_eq!(squares("4 x 4", diagram, "a1 if count(side in sides with mine on side) = 3"), "a1");
    assert_eq!(squares("4 x 4", "SS2/SS2/3S/4", "filled(blocks(2), mine)"), "a3 a4 b3 b4");
    assert_eq!(squares("4 x 4", diagram, "touched(mine, sides) = 2"), "a3 a4 b4");
    assert_eq!(squares("4 x 4", diagram, "paired(places(blocks(2)), blocks(2)) from d1"), "c1 c2 d1 d2");
}

#[test]
fn a_ring_surrounds_a_cell_whatever_stands_there() {
    let havannah =
        |middle: &str| result(at("havannah", &format!("5****/6***/7**/3SS3*/3S{middle}S3/*3SS3/**7/***6/****5 b"), ""));
    assert_eq!(["1", "s", "S"].map(havannah), ["first ring"; 3]);
    assert_eq!(result(at("havannah", "5****/6***/7**/3SS3*/3SS4/*3SS3/**7/***6/****5 b", "")), "");
    assert_eq!(squares("4 x 4", "SSS1/S1S1/SSS1/4", "enclosed(mine)"), "b3");
}

#[test]
fn a_move_that_connects_both_sides_wins_for_the_mover() {
    assert_eq!(result(at("lines-of-action", "8/8/8/8/8/1C6/7c/c1C4c w", "b3b2")), "first together");
    assert_eq!(result(at("lines-of-action", "8/8/8/8/7c/7c/C1c5/1C1C4 w", "a2c2")), "first together");
    assert_eq!(result(at("lines-of-action", "C7/8/8/8/7c/7c/C1c5/8 w", "a2c2")), "second together");
}
