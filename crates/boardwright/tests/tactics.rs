//! The `tactics` commands, from files to files.

mod common;

use common::{command, failure, json};
use serde_json::{Value, json};
use std::path::Path;

const GAMES: &str = r#"[White "Ann"] [Black "Bo"] 1. e4 e5 2. Nf3 Qg5 3. a3 Qd8 *
[White "Cy"] [Black "Ann"] 1. e4 e5 2. Nf3 Qh4 3. Nxh4 *
"#;
const PUZZLES: &str = "PuzzleId,FEN,Moves,Rating,Themes
a,r4k2/8/8/3N4/8/8/8/4K3 b - - 0 1,f8e8 d5c7 e8d7 c7a8,900,fork short
b,4k3/8/8/8/8/8/r7/4K2R b - - 0 1,a2h2 h1h2,600,hangingPiece
c,4k3/8/8/8/8/8/8/4K3 w - - 0 1,e1e3 e8e7,600,fork
";

/// The words of a command, where `@` stands for a folder.
fn words(line: &str, folder: &Path) -> Vec<String> {
    line.split(' ').map(|word| word.replace('@', &format!("{}/", folder.display()))).collect()
}

fn run(line: &str, folder: &Path) -> Value {
    json(&Vec::from_iter(words(line, folder).iter().map(String::as_str)))
}

fn refusal(line: &str, folder: &Path) -> String {
    failure(&Vec::from_iter(words(line, folder).iter().map(String::as_str)), 1)
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("games.pgn"), GAMES).unwrap();
    std::fs::write(folder.path().join("puzzles.csv"), PUZZLES).unwrap();
    folder
}

#[test]
fn find_names_the_tactic_and_its_move() {
    let found = json(&["tactics", "find", "chess", "--position", "r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1"]);
    assert_eq!(found, json!([{ "name": "fork", "move": "d5c7" }]));
    assert!(failure(&["tactics", "find", "chess", "frok"], 1).contains("neither a file nor a bundled tactic"));
}

#[test]
fn learned_tactics_are_scored_drawn_played_and_exported() {
    let folder = folder();
    let at = folder.path();
    run("match tic-tac-toe mcts:sims=100 mcts:sims=100 --games 100 -o @games.jsonl", at);
    let learned = run("tactics learn tic-tac-toe --from @games.jsonl --rules 4 -o @learned.know", at);
    let score =
        run("tactics score tic-tac-toe @learned.know --on @games.jsonl --engine minimax --judged 20 -o @page", at);
    assert_eq!((&score["top1"], &score["positions"]), (&learned["top1"], &learned["examples"]));
    assert!(["coverage", "accuracy", "precision"].iter().all(|key| score["tactics"][0][key].is_f64()));
    assert_eq!(score["baselines"][1]["divergence"], 0.0);
    assert!(std::fs::read_to_string(at.join("page/index.html")).unwrap().contains("Play to win at once."));
    assert_eq!(run("best tic-tac-toe tactics:file=@learned.know --after a1,b1,a2,b2", at)["move"], "a3");
    assert_eq!(run("tactics export tic-tac-toe @learned.know --on @games.jsonl -o @learned.pl", at)["positions"], 100);
    assert!(refusal("tactics find connect-four @learned.know", at).contains("made for another game"));
    assert!(refusal("tactics bands tic-tac-toe --from @games.jsonl -o @bands", at).contains("no ratings"));
}

#[test]
fn chess_counts_from_move_twelve_and_says_so() {
    let folder = folder();
    assert!(refusal("tactics score chess fork --on @games.pgn", folder.path()).contains("from move 12"));
    assert_eq!(
        run("tactics score chess fork --on @games.pgn --from-move 2 --player ann", folder.path())["positions"],
        3
    );
}

#[test]
fn puzzles_give_the_solver_s_moves_and_a_bad_one_is_named() {
    let folder = folder();
    let mut score = command(&["tactics", "score", "chess", "fork", "--json", "--on"]);
    let output = score.arg(folder.path().join("puzzles.csv")).assert().success().get_output().clone();
    let score: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(score["positions"], 3);
    assert_eq!([&score["tactics"][0]["in_tagged_puzzles"], &score["tactics"][0]["in_other_puzzles"]], [1.0, 0.0]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("puzzles.csv:4: move 1"));
}

#[test]
fn a_review_gives_advice_and_puzzles_that_read_back() {
    let folder = folder();
    let review =
        run("tactics review chess @games.pgn --player ANN --engine alphabeta:depth=3 -o @review", folder.path());
    let headlines = review["advice"].as_array().unwrap().iter().map(|advice| advice["headline"].as_str().unwrap());
    let mut headlines = Vec::from_iter(headlines);
    headlines.sort_unstable();
    assert_eq!(headlines, ["Look for hanging pieces.", "Stop leaving pieces hanging."]);
    assert_eq!(run("records chess @review/puzzles.pgn", folder.path())["games"], 2);
    let stranger = "tactics review chess @games.pgn --player anne --engine minimax -o @review";
    assert!(refusal(stranger, folder.path()).contains("did you mean \"Ann\"?"));
}
