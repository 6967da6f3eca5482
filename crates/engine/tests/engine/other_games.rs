//! Games that are not bundled, written from their published rules.

use crate::common::{after, from_text, moves, result};

const CONNECT6: &str = "board 19 x 19
piece stone
move place: drop stone on empty then continue with another in any order
step another: drop stone on empty if ply > 0
win six when in-a-row(6, mine)";

const NEUTRON: &str = "board 5 x 5
piece soldier
neutral piece neutron
start soldier on rank 1, neutron on c3
let all-the-way = adjacent [empty] (again [empty])* [not can(again [empty])]
move opening: soldier goes all-the-way if ply = 0
move neutron: neutron goes all-the-way if ply > 0 then continue with soldier
step soldier: any soldier goes all-the-way if not neutron on (home rank or last rank)
win home when neutron on home rank
lose trapped when no moves";

const QUIXO: &str = "board 5 x 5
piece cube
move slide: choose way in orthogonal, taken in rim and not theirs and can(way)
    then remove taken then shift way+ from taken by opposite(way)
    then put cube on (way+ from taken) and not can(way)
counter moved each
before turn: set moved to 1 then set their moved to 0
let five = in-a-row(5, mine)
win gift when five and moved = 0
win line when five and not their five";

const TABLUT: &str = "board 9 x 9
piece soldier, king
start \"3sss3/4s4/4S4/s3S3s/ssSSKSSss/s3S3s/4S4/4s4/3sss3\"
let throne = e5
move march: soldier goes glide(orthogonal) [not throne]
    then remove along(orthogonal [their soldier] again [mine or throne and empty], target)
move flee: king goes glide(orthogonal) [not throne]
win escape when my king on rim
lose surrounded when any my king and not my king on can(orthogonal [not theirs and not throne])
lose stuck when no moves";

const TEEKO: &str = "board 5 x 5
piece marker with 4 in hand
move place: drop marker on empty
move slide: marker goes adjacent [empty] if marker in hand = 0
win line when in-a-row(4, mine)
win square when mine reaches mine by east [mine] north [mine] west";

const ALQUERQUE: &str = "board 5 x 5, rotated, lines orthogonal | [dark] diagonal
piece man
start \"mmmmm/mmmmm/mm1MM/MMMMM/MMMMM\"
compulsory move jump: man goes link [theirs] again [empty] then remove passed then continue with jump
move walk: man goes link [empty]
lose when no moves";

#[test]
fn a_man_jumps_only_along_a_line() {
    let game = from_text(ALQUERQUE);
    assert_eq!(moves(game.start()), "b2c3 c2c3 d2c3 d3c3");
    assert_eq!(moves(after(game.start(), "d3c3")), "b3d3");
    assert_eq!(moves(game.position("5/5/5/2m2/1M3 w").unwrap()), "b1a1 b1b2 b1c1");
}

#[test]
fn two_stones_in_either_order_are_one_move() {
    let game = from_text(CONNECT6);
    assert_eq!(after(game.start(), "j10").perft(1), 360 * 359 / 2);
    assert_eq!(after(game.start(), "j10 a1b1").to_string(), after(game.start(), "j10 b1a1").to_string());
    let small = from_text(&CONNECT6.replace("19 x 19", "3 x 2"));
    assert_eq!([1, 2, 3].map(|depth| small.start().perft(depth)), [6, 6 * 10, 6 * 10 * 3]);
    assert_eq!(after(small.start(), "a1").moves().unwrap().len(), 10);
}

#[test]
fn a_piece_of_nobodys_is_moved_and_then_any_of_ones_own() {
    let game = from_text(NEUTRON);
    assert_eq!(game.start().perft(1), 13);
    let position = after(game.start(), "a1a4 c3c4-e5e2");
    assert_eq!(position.to_string(), "ssss1/S1N2/5/4s/1SSSS w ply=2");
    assert_eq!(result(after(game.position("ssss1/5/2N2/5/SSSSS b ply=1").unwrap(), "c3e5")), "second home");
}

#[test]
fn a_row_slides_into_the_gap_that_a_chosen_cube_leaves() {
    let game = from_text(QUIXO);
    assert_eq!(moves(game.start()).split(' ').count(), 44);
    assert_eq!(after(game.start(), "a1:east a1:east").to_string(), "5/5/5/5/3Cc w moved=0,1");
}

#[test]
fn a_soldier_between_two_enemies_is_taken() {
    let game = from_text(TABLUT);
    assert_eq!(game.start().perft(1), 56);
    let taken = after(game.position("9/9/9/9/4K4/9/1Ss6/9/3S4s w").unwrap(), "d1d3");
    assert_eq!(taken.to_string(), "9/9/9/9/4K4/9/1S1S5/9/8s b");
}

#[test]
fn four_markers_win_in_a_square_as_in_a_line() {
    let game = from_text(TEEKO);
    assert_eq!(result(after(game.start(), "M@a1 M@e5 M@b1 M@e4 M@a2 M@e3 M@b2")), "first square");
    assert_eq!(result(after(game.start(), "M@a1 M@e5 M@b1 M@e4 M@a2 M@e3 M@c3 M@e2")), "second line");
}
