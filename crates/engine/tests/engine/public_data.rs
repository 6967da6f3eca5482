//! Checks on public data that is not part of the project. `BOARDWRIGHT_DATA` names its folder.

use crate::common;
use boardwright_engine::Rng;

fn data(file: &str) -> String {
    format!("{}/{file}", std::env::var("BOARDWRIGHT_DATA").expect("BOARDWRIGHT_DATA should name the data's folder"))
}

/// Each line runs to the deepest count within `BOARDWRIGHT_PERFT_NODES`.
#[test]
#[ignore = "needs the public data"]
fn the_perft_suite() {
    let most: u64 = std::env::var("BOARDWRIGHT_PERFT_NODES").map_or(50_000_000, |nodes| nodes.parse().unwrap());
    let (chess, suite) = (common::game("chess"), std::fs::read_to_string(data("chess/perft.epd")).unwrap());
    assert!(suite.lines().count() >= 127);
    for line in suite.lines().filter(|line| !line.trim().is_empty()) {
        let mut fields = line.split(';');
        let mut position = chess.position(fields.next().unwrap()).unwrap_or_else(|error| panic!("{error}: {line}"));
        for (depth, nodes) in fields.map(|field| field.trim().trim_start_matches('D').split_once(' ').unwrap()) {
            if let Some(nodes) = nodes.parse().ok().filter(|&nodes| nodes <= most) {
                assert_eq!(position.perft(depth.parse().unwrap()), nodes, "{line}");
            }
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_legacy_of_ibis_is_the_same_game_in_both_languages() {
    let games = [common::game(&data("sbg/legacy-of-ibis.sbg")), common::game("legacy-of-ibis")];
    let mut rng = Rng::new(1);
    assert_eq!(games[0].start().perft(5), 182_643);
    for _ in 0..300 {
        let [mut original, mut ours] = games.each_ref().map(|game| game.start());
        while let names @ [_, ..] = &original.move_names().unwrap()[..] {
            assert_eq!((original.to_string(), names), (ours.to_string(), &ours.move_names().unwrap()[..]));
            let name = &names[rng.below(names.len())];
            (original, ours) = (common::after(original, name), common::after(ours, name));
        }
        assert_eq!(original.outcome().unwrap().winner, ours.outcome().unwrap().winner, "{ours}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn every_puzzle_position_and_solution_is_legal() {
    let (chess, puzzles) = (common::game("chess"), std::fs::read_to_string(data("chess/puzzles.csv")).unwrap());
    for fields in puzzles.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()) {
        let solved = common::after(
            chess.position(fields[1]).unwrap_or_else(|error| panic!("{error}: {}", fields[1])),
            fields[2],
        );
        let is_mate = fields.iter().any(|field| field.split(' ').any(|theme| theme == "mate"));
        assert!(!is_mate || common::result(solved).ends_with("checkmate"), "{fields:?}");
    }
}
