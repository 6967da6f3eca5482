//! The rules of the bundled games in the corners that random play seldom reaches.

use crate::common::{after, at, game, game_with, moves, result};

#[test]
fn kage_is_won_by_the_mover_even_inside_the_same_cage() {
    let both = "8/8/8/8/8/8/8/Kk6 w wall=a1w,a1s,b1s,a1n,b1n";
    assert_eq!(result(at("kage", both, "b1e")), "first caged-them");
    assert_eq!(result(at("kage", "7k/8/8/8/8/8/8/K7 w wall=a1w,a1s,a1n", "b1w")), "second caged-self");
    assert_eq!(result(at("kage", "7k/8/8/8/8/8/8/K7 w wall=a1s,a1n", "a1e")), "", "the rim is open until it is walled");
    assert_eq!(result(at("kage", "7k/8/8/8/8/8/8/K7 w wall-left=1", "d4n")), "draw walls-used-up");
    assert_eq!(result(at("kage", "7k/8/8/8/8/8/8/K7 w ply=199", "a1a2")), "draw too-long");
}

#[test]
fn othello_passes_only_when_forced_and_gives_empty_squares_to_the_winner() {
    let stuck = at("othello", "8/8/8/8/8/8/8/Dd6 b", "");
    assert_eq!(moves(stuck.clone()), "pass");
    let finished = after(stuck, "pass c1");
    assert_eq!((finished.margin(), result(finished)), (Some(64.0), "first neither-can-move".to_owned()));
}

#[test]
fn kono_ends_as_soon_as_one_piece_is_left() {
    assert_eq!(result(at("kono", "3s/4/4/SSs1 w", "a1c1")), "first one-left");
}

#[test]
fn mate_comes_before_the_fifty_move_rule() {
    assert_eq!(result(at("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8")), "first checkmate");
    assert_eq!(result(at("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a7")), "draw fifty-moves");
    assert_eq!(result(after(game("chess").start(), "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8")), "draw repetition");
}

#[test]
fn en_passant_may_not_uncover_the_king() {
    assert!(!moves(at("chess", "8/2p5/8/KP5r/8/8/8/7k b - - 0 1", "c7c5")).contains("b5c6"));
    assert!(moves(at("chess", "8/2p5/8/KP6/8/8/8/7k b - - 0 1", "c7c5")).contains("b5c6"));
}

#[test]
fn capablanca_castles_by_three_squares() {
    let castled = at("capablanca", "r4k3r/10/10/10/10/10/10/R4K3R w KQkq - 0 1", "f1i1 f8c8");
    assert_eq!(castled.to_string(), "2kr5r/10/10/10/10/10/10/R6RK1 w - - 2 2");
}

#[test]
fn capablanca_promotes_to_its_new_pieces() {
    let promotions = "a7a8a a7a8b a7a8c a7a8n a7a8q a7a8r";
    assert!(moves(at("capablanca", "9k/P9/10/10/10/10/10/9K w - - 0 1", "")).starts_with(promotions));
}

#[test]
fn crazyhouse_takes_a_promoted_piece_back_as_a_pawn() {
    let promoted = at("crazyhouse", "1r2k3/P7/8/8/8/8/8/4K3[] w - - 0 1", "a7a8q");
    assert_eq!(promoted.to_string(), "Q~r2k3/8/8/8/8/8/8/4K3[] b - - 0 1");
    assert_eq!(after(promoted, "b8a8").to_string(), "r3k3/8/8/8/8/8/8/4K3[p] w - - 0 2");
    let drops = moves(at("crazyhouse", "4k3/8/8/8/8/8/8/4K3/P w - - 0 1", ""));
    assert!(drops.contains("P@a2") && !drops.contains("P@a1") && !drops.contains("P@a8"));
}

#[test]
fn xiangqi_punishes_perpetual_check_and_draws_other_repetitions() {
    let start = "3k5/9/R8/9/9/9/9/9/9/4K4 w - - 0 1";
    assert_eq!(
        result(at("xiangqi", start, "a8a10 d10d9 a10a9 d9d10 a9a10 d10d9 a10a9 d9d10 a9a10")),
        "second perpetual-check"
    );
    assert_eq!(result(at("xiangqi", start, "a8a7 d10d9 a7a8 d9d10 a8a7 d10d9 a7a8 d9d10")), "draw repetition");
    assert_eq!(result(at("xiangqi", "3k5/9/R8/9/9/9/9/9/9/4K4 w - - 0 1", "a8a9")), "first stalemate");
    assert!(!moves(at("xiangqi", start, "")).contains("e1d1"), "the generals may not face each other");
}

#[test]
fn draughts_jumps_are_compulsory_and_whole_and_end_in_a_crowning() {
    assert_eq!(moves(at("draughts", "8/8/5m2/8/3m4/2M5/8/M7 w", "")), "c3e5g7");
    assert_eq!(moves(at("draughts", "8/2m1m3/1M6/8/8/8/8/8 w", "")), "b6d8");
    assert_eq!(moves(at("draughts", "8/2m1m3/1K6/8/8/8/8/8 w", "")), "b6d8f6");
    assert_eq!(moves(at("draughts", "8/8/8/8/1m1m4/8/1m1m4/2K5 w", "")), "c1a3c5e3c1 c1e3c5a3c1");
    assert_eq!(result(at("draughts", "7k/8/8/8/8/8/8/K7 w idle=79", "a1b2")), "draw no-progress");
}

#[test]
fn hex_cells_have_six_neighbours_and_a_swap_transposes() {
    let small = game_with("hex", &[("size", "2"), ("swap", "on")]);
    assert_eq!(result(after(small.start(), "b1 a1 a2")), "first sides-joined");
    assert_eq!(result(after(small.start(), "a1 a2 b2")), "");
    assert_eq!(result(after(small.start(), "a1 a2 b2 b1")), "second sides-joined");
    assert_eq!(after(small.start(), "b1 swap").to_string(), "s1/2 w ply=2");
    assert_eq!(game_with("hex", &[("swap", "on")]).start().perft(2), 121 * 121);
}

#[test]
fn go_forbids_suicide_and_retaking_a_ko() {
    let small = game_with("go", &[("size", "4")]);
    let ko = after(small.position("4/1Ss1/Ss1s/1Ss1 w").unwrap(), "c2");
    assert_eq!(ko.to_string(), "4/1Ss1/S1Ss/1Ss1 b");
    assert!(!moves(ko.clone()).contains("b2") && !moves(ko.clone()).contains("a1"));
    assert!(moves(after(ko, "d4 a4")).contains("b2"));
    let finished = after(small.position("1Ss1/1Ss1/1Ss1/1Ss1 w").unwrap(), "pass pass");
    assert_eq!((finished.margin(), result(finished)), (Some(-7.5), "second both-pass".to_owned()));
}

#[test]
fn quoridor_jumps_aside_only_at_a_wall_and_keeps_a_way_open() {
    let pawn_moves = |walls: &str| {
        let all = moves(at("quoridor", "9/9/9/4p4/4P4/9/9/9/9 w", walls));
        all.split(' ').filter(|name| name.len() == 4).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(pawn_moves(""), "e5d5 e5e4 e5e7 e5f5");
    assert_eq!(pawn_moves("e6n a1n"), "e5d5 e5d6 e5e4 e5f5 e5f6");
    let walls = moves(after(game("quoridor").start(), "d1e e2n"));
    assert!(!walls.contains("f1e") && !walls.contains("d1n") && !walls.contains("d2e") && walls.contains("g1e"));
}

#[test]
fn closing_a_box_moves_again() {
    let two = game_with("dots-and-boxes", &[("size", "2")]);
    let closed = after(two.start(), "a1w a1s a1n b1s b1e b1n a1e");
    assert_eq!((closed.margin(), closed.turn()), (Some(2.0), boardwright_rules::Player::First));
    assert_eq!(result(after(closed, "a2w a2n b2n b2e a2e")), "first all-drawn");
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    let cases = [
        ("chess", "8/8/8/8/8/8/8/K7 w - - 0 1", "exactly one king"),
        ("chess", "k6R/8/8/8/8/8/8/K7 w - - 0 1", "self-check"),
        ("chess", "k6P/8/8/8/8/8/8/K7 w - - 0 1", "first or last rank"),
        ("chess", "k7/8/8/8/8/8/8/4K3 w K - 0 1", "castling needs"),
        ("chess", "k7/8/8/8/8/8/8/3K3R w K - 0 1", "castling needs"),
        ("chess", "k7/8/8/8/8/8/8/K7 w - e6 0 1", "en passant needs"),
        ("chess", "k7/8/8/8/4P3/8/8/K7 w - e3 0 1", "could take en passant"),
        ("chess", "k7/8/8/8/8/P7/PPPPPPPP/K7 w - - 0 1", "no more pieces"),
        ("chess", "k7/8/8/8/8/8/K7 w - - 0 1", "the diagram has 7"),
        ("chess", "k8/8/8/8/8/8/8/K7 w - - 0 1", "rank 8 has 9 squares"),
        ("chess", "k6x/8/8/8/8/8/8/K7 w - - 0 1", "no piece has the letter `x`"),
        ("chess", "k7/8/8/8/8/8/8/K7[Q] w - - 0 1", "cannot be held in hand"),
        ("chess", "k7/8/8/8/8/8/8/K7", "`w` or `b`"),
        ("chess", "k7/8/8/8/8/8/8/K7 w - - x 1", "count of plies"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/4K4 w - - 0 1", "facing-generals"),
        ("xiangqi", "k8/9/9/9/9/9/9/9/9/4K4 w - - 0 1", "in its palace"),
        ("connect-four", "7/7/7/7/D6/7 b", "floats"),
        ("kage", "8/8/8/3K4/4k3/8/8/8 w walls=a1n", "did you mean `wall`"),
        ("kage", "8/8/8/3K4/4k3/8/8/8 w wall=z9n", "edges of the board"),
        ("go", "9/9/9/9/9/9/9/s8/Ss7 w", "liberty"),
    ];
    for (name, text, reason) in cases {
        let error = game(name).position(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}
