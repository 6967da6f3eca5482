//! The bundled games against counts from independent programs.

use crate::common::{game, game_with};
use boardwright_engine::Rng;
use std::collections::HashMap;

const PERFT: &[(&str, &[u64])] = &[
    ("tic-tac-toe", &[9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0]),
    ("connect-four", &[7, 49, 343, 2401, 16807, 117649, 823536, 5673234]),
    ("othello", &[4, 12, 56, 244, 1396, 8200, 55092, 390216]),
    ("breakthrough", &[22, 484, 11132, 256036, 6182818]),
    ("kage", &[148, 21754, 3175514]),
    ("kono", &[4, 16, 100, 576, 3642, 21474, 144064]),
    ("legacy-of-ibis", &[12, 128, 1458, 15600, 182643]),
    ("simple-chess", &[12, 144]),
    ("chess", &[20, 400, 8902, 197281, 4865609]),
    ("capablanca", &[28, 784, 25228, 805128, 28741319]),
    ("crazyhouse", &[20, 400, 8902, 197281, 4888832]),
    ("xiangqi", &[44, 1920, 79666, 3290240, 133312995]),
    ("amazons", &[2176, 4307152]),
    ("draughts", &[7, 49, 302, 1469, 7361, 36768, 179740]),
    ("hex", &[121, 14520]),
    ("gomoku", &[225, 50400]),
    ("go", &[82, 6643, 531522]),
    ("quoridor", &[131, 16677, 2062264]),
    ("dots-and-boxes", &[24, 552, 12144]),
    ("nine-mens-morris", &[24, 552, 12144, 255024, 5140800]),
    ("fanorona", &[5, 39]),
    ("international-draughts", &[9, 81, 658, 4265, 27117, 167140]),
    ("lines-of-action", &[36, 1244, 44952]),
    ("pentago", &[288, 80640]),
    ("abalone", &[44, 1936]),
    ("ultimate-tic-tac-toe", &[81, 720, 6336, 55080]),
    ("quarto", &[16, 3840, 806400]),
    ("shogi", &[30, 900, 25470, 719731]),
    ("atomic", &[20, 400, 8902, 197326]),
    ("kalah", &[6, 35, 185, 942, 4690, 23233]),
    ("oware", &[6, 36, 190, 1014, 5219]),
    ("tak", &[25, 600, 43320, 2999784]),
    ("pig", &[7, 49]),
];

#[test]
fn perft_counts() {
    for (name, counts) in PERFT {
        let mut position = game(name).start();
        let found: Vec<u64> = (1..=counts.len() as u32).map(|depth| position.perft(depth)).collect();
        assert_eq!(found, *counts, "{name}");
    }
}

#[test]
fn random_play_has_the_known_length_and_score() {
    // The plies and how far off they may be, and the first player's score in percent.
    let figures = [
        ("tic-tac-toe", 7.63, 0.02, Some(64.9)),
        ("connect-four", 21.3, 0.15, Some(55.7)),
        ("othello", 60.4, 0.1, Some(47.6)),
        ("breakthrough", 64.1, 0.3, Some(50.9)),
        ("kage", 49.0, 0.1, None),
        ("kono", 133.0, 1.0, None),
        ("legacy-of-ibis", 68.0, 1.5, None),
        ("hex", 107.5, 0.2, Some(52.1)),
        ("gomoku", 109.0, 0.4, Some(51.0)),
        ("havannah", 46.6, 0.2, None),
        ("y", 39.8, 0.15, None),
    ];
    for (name, plies, tolerance, score) in figures {
        let tally = game(name).start().playouts(&mut Rng::new(1), 100_000);
        let found = (tally.plies as f64 / 1e5, (tally.wins[0] as f64 + tally.draws as f64 / 2.0) / 1e3);
        assert!((found.0 - plies).abs() < tolerance, "{name}: {found:?}");
        assert!(score.is_none_or(|score| (found.1 - score).abs() < 0.6), "{name}: {found:?}");
    }
    let kage = game("kage").start().playouts(&mut Rng::new(1), 100_000);
    assert!((96_500..97_500).contains(&kage.draws), "{kage:?}");
}

#[test]
fn eight_queens_has_92_solutions_each_in_every_order() {
    let mut level = HashMap::from([(0, (game("queens").start(), 1_u64))]);
    for _ in 0..8 {
        let mut next = HashMap::new();
        for (mut position, orders) in level.into_values() {
            for legal in position.moves().unwrap() {
                position.play_unchecked(legal[0]);
                next.entry(position.key()).or_insert_with(|| (position.clone(), 0)).1 += orders;
                position.undo();
            }
        }
        level = next;
    }
    assert_eq!(level.len(), 92);
    for (mut position, orders) in level.into_values() {
        assert_eq!((orders, position.outcome().unwrap().winner), (40_320, Some(boardwright_rules::Player::First)));
    }
}

#[test]
fn the_puzzle_takes_any_piece() {
    let solutions = |piece| game_with("queens", &[("size", "4"), ("piece", piece)]).start().perft(4) / 24;
    assert_eq!(["queen", "rook", "bishop", "knight", "king"].map(solutions), [2, 24, 260, 412, 79]);
    assert_eq!(solutions("\"N\""), 412);
}
