//! Dice, random setups, stacks and numbers on cells, through the commands.

mod common;

use common::{command, failure, json};
use serde_json::json;

#[test]
fn a_roll_is_listed_with_its_chances_and_named_as_a_move_is() {
    let at_roll = json(&["moves", "ur"]);
    assert_eq!((&at_roll["turn"], &at_roll["moves"]), (&json!("chance"), &json!(["0", "1", "2", "3", "4"])));
    assert_eq!(at_roll["chances"], json!([0.0625, 0.25, 0.375, 0.25, 0.0625]));
    let after = json(&["moves", "ur", "--after", "0 4"]);
    assert_eq!((&after["turn"], &after["moves"]), (&json!("second"), &json!(["e3a3"])));
    assert!(failure(&["best", "ur", "random"], 1).contains("a roll comes first"));
}

#[test]
fn the_solver_values_a_game_that_can_go_round() {
    // With a goal of 2, any roll but a 1 wins: p = 5/6 + (1 - p)/6.
    let solved = json(&["solve", "pig", "--set", "goal=2"]);
    assert!((solved["value"].as_f64().unwrap() - 6.0 / 7.0).abs() < 1e-5 && solved["move"] == "roll", "{solved}");
    assert!(failure(&["solve", "backgammon", "--table", "1"], 1).contains("fit in memory"));
}

#[test]
fn every_search_expects_the_mean_of_a_roll_and_not_its_best() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gamble.bw");
    let rules = "board 1 x 1\ndie pips = 1..6\ncounter fate\nnamed move settle: pass then set fate to 1\n\
        named move gamble: pass then continue with throw\nstep throw: roll pips then set fate to pips + 1\n\
        draw when fate = 1\nwin when first and fate = 7\nlose when first and fate > 1";
    std::fs::write(&path, rules).unwrap();
    for player in ["mcts:sims=500", "alphabeta:depth=3", "minimax:depth=3", "strong:nodes=500"] {
        assert_eq!(json(&["best", path.to_str().unwrap(), player])["move"], "settle", "{player}");
    }
}

#[test]
fn a_match_with_dice_is_recorded_and_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let file = path.to_str().unwrap();
    json(&["match", "einstein", "mcts:sims=20", "random", "--games", "4", "-o", file]);
    assert_eq!(json(&["records", "einstein", file])["games"], 4);
    let pgn = file.replace("jsonl", "pgn");
    assert!(failure(&["records", "einstein", file, "-o", &pgn], 1).contains("cannot hold the rolls"));
    command(&["play", "pig", "--set", "goal=10", "random", "random"]).assert().success();
}

#[test]
fn a_tool_that_cannot_serve_a_game_says_what_stands_in_its_way() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.png");
    for (arguments, feature) in [
        ("train kalah glem -o OUT", "numbers on its cells"),
        ("train tak dqn -o OUT", "stacks"),
        ("tactics find ur", "dice"),
        ("best tak expert", "stacks"),
        ("compile einstein --theory", "dice"),
        ("invent --from chess960 -o OUT", "a random setup"),
        ("fractal ur --value count -o OUT", "dice"),
        ("uci backgammon", "dice"),
        ("gtp pig", "dice"),
    ] {
        let words =
            Vec::from_iter(arguments.split(' ').map(|word| if word == "OUT" { out.to_str().unwrap() } else { word }));
        assert!(failure(&words, 1).contains(feature), "{arguments}");
    }
}
