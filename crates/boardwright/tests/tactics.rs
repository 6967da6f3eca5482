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
    assert_eq!(review["drills"][0]["answers"], json!(["f3g5"]));
    let stranger = "tactics review chess @games.pgn --player anne --engine minimax -o @review";
    assert!(refusal(stranger, folder.path()).contains("did you mean \"Ann\"?"));
}

/// Ann's review of some games, with the text of its puzzles.
fn reviewed(games: &str, flags: &str) -> (Value, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("games.pgn"), games).unwrap();
    let review = run(&format!("tactics review chess @games.pgn --player Ann -o @review {flags}"), folder.path());
    (review, std::fs::read_to_string(folder.path().join("review/puzzles.pgn")).unwrap())
}

#[test]
fn the_latest_games_go_by_time_of_day() {
    let game = |time, moves| {
        format!("[White \"Ann\"] [Date \"2024.03.09\"] [UTCTime \"{time}\"] 1. e4 e5 2. Nf3 Qg5 {moves} *\n")
    };
    let games = [game("09:00:00", "3. a3"), game("21:00:00", "3. h3"), game("10:00:00", "3. b3")].concat();
    let (review, _) = reviewed(&games, "--latest 1 --engine alphabeta:depth=3");
    assert_eq!((&review["games"], &review["drills"][0]["played"]), (&json!(1), &json!("h2h3")));
}

/// A shallow search faults Qa5+ and Nxf3+, which are as good as any move. Only Qh4 is a blunder.
fn assert_only_the_blunder_is_a_mistake(engine: &str) {
    let games = r#"
[Black "Ann"] [FEN "r2q1rk1/pp4p1/5pPn/2bN4/2QpP3/5P2/PPP3P1/R3K2R b KQ - 2 19"] 19... Qa5+ 20. b4 *
[Black "Ann"] [FEN "r2q1rk1/pp4p1/5pPn/2bN4/2QpP3/5P2/PPP3P1/R3K2R b KQ - 2 19"] 19... Qa5+ 20. Nc3+ *
[Black "Ann"] [FEN "r4rk1/ppp4p/1n3ppQ/4p2P/2qnN3/5B2/PP3PP1/3R1RK1 b - - 0 18"] 18... Nxf3+ 19. gxf3 *
[Black "Ann"] [FEN "r4rk1/ppp4p/1n3ppp/4p2P/2qnN3/4QB2/PP3PP1/3R1RK1 w - - 1 18"] 18. Qxh6 Nxf3+ 19. gxf3 *
[Black "Ann"] 1. e4 e5 2. Nf3 Qh4 3. Nxh4 *
"#;
    let (_, puzzles) = reviewed(games, &format!("--engine {engine}"));
    assert!(puzzles.matches("[Event").count() == 1 && puzzles.contains("Qh4 $2"), "{puzzles}");
}

#[test]
fn our_own_engines_call_no_best_move_a_mistake() {
    ["strong", "alphabeta"].into_iter().for_each(assert_only_the_blunder_is_a_mistake);
}

#[test]
#[ignore = "needs Stockfish"]
fn real_engines_call_no_best_move_a_mistake() {
    assert_only_the_blunder_is_a_mistake("uci:cmd=stockfish");
}
