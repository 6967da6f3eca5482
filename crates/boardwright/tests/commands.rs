//! The commands as scripts and people call them.

mod common;
#[cfg(unix)]
mod signals;

use common::{command, failure, json};
use serde_json::{Value, json};

#[test]
fn games_lists_every_bundled_game() {
    let games = json(&["games"]);
    let names: Vec<_> = games.as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap()).collect();
    assert_eq!(names, boardwright::Game::bundled());
    assert_eq!(names.len(), 42);
}

#[test]
fn moves_prints_what_position_reads() {
    let played = json(&["moves", "kage", "--after", "D5N e4w, d5c5"]);
    assert_eq!(played["position"], "8/8/8/2K5/4k3/8/8/8 b wall=d4e,d5n ply=3");
    assert_eq!((&played["turn"], &played["result"]), (&json!("second"), &Value::Null));
    assert_eq!(json(&["moves", "kage", "--position", played["position"].as_str().unwrap()]), played);
    assert_eq!(json(&["moves", "kage", "--walker", "--after", "d5n d4e d5c5"]), played);
}

#[test]
fn a_finished_game_has_a_result_and_no_moves() {
    let mated = json(&["moves", "chess", "--after", "f2f3 e7e5 g2g4 d8h4"]);
    assert_eq!(
        (&mated["result"], &mated["ending"], &mated["moves"]),
        (&json!("second"), &json!("checkmate"), &json!([]))
    );
    assert!(failure(&["moves", "chess", "--after", "f2f3 e7e5 g2g4 d8h4 a2a3"], 1).contains("move 5 of --after"));
}

#[test]
fn moves_draws_the_board() {
    let expected = " 3  . . .\n 2  . X .\n 1  x . .\n    a b c\n\n3/1X1/x2 w\n\nThe first player has 7 moves:\na2 a3 b1 b3 c1 c2 c3\n";
    command(&["moves", "tic-tac-toe", "--after", "b2 a1"]).assert().success().stdout(expected);
}

#[test]
fn perft_is_the_same_on_any_number_of_threads() {
    for threads in ["1", "3"] {
        assert_eq!(json(&["perft", "draughts", "6", "--threads", threads])["nodes"], 36_768);
        assert_eq!(json(&["perft", "amazons", "1", "--threads", threads])["nodes"], 2_176);
    }
    assert_eq!(json(&["perft", "hex", "0"])["nodes"], 1);
    assert_eq!(json(&["perft", "hex", "2", "--set", "size=2", "--divide"])["divide"]["b2"], 3);
}

#[test]
fn perft_plays_on_past_a_draw() {
    assert_eq!(json(&["perft", "chess", "2", "--position", "7k/8/8/8/8/8/8/K7 w - - 0 1"])["nodes"], 9);
}

#[test]
fn bench_counts_add_up() {
    let result = json(&["bench", "tic-tac-toe", "--seconds", "0.01"]);
    let [playouts, plies, first, second, draw] =
        ["playouts", "plies", "first", "second", "draw"].map(|key| result[key].as_u64().unwrap());
    assert!(playouts > 0 && first + second + draw == playouts && (5 * playouts..=9 * playouts).contains(&plies));
}

#[test]
fn new_writes_a_file_that_checks_and_never_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| command(arguments).current_dir(&folder).assert();
    run(&["new", "my-game", "--from", "kono"]).success();
    run(&["check", "my-game.bw"])
        .success()
        .stdout("my-game: no errors, 0 warnings. The board is 4 x 4, with 1 piece, 2 moves and 3 endings.\n");
    run(&["new", "my-game", "--from", "hex"]).code(1);
    std::fs::write(folder.path().join("wide.bw"), "extends \"my-game.bw\"\nboard 5 x 4").unwrap();
    run(&["perft", "wide.bw", "1"]).success().stdout("5\n");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn check_reports_errors_and_warnings_as_json() {
    let warned = json(&["check", "tic-tac-toe", "--set", "line=4"]);
    assert_eq!((&warned["ok"], &warned["warnings"][0]["line"]), (&json!(true), &json!(12)));
    let output = command(&["check", "hex", "--set", "size=0", "--json"]).assert().code(1).get_output().stdout.clone();
    assert_eq!(serde_json::from_slice::<Value>(&output).unwrap()["errors"][0]["file"], "hex.bw");
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    assert!(failure(&["moves", "othelo"], 1).contains("did you mean `othello`?"));
    assert!(failure(&["moves", "."], 1).contains("cannot read ."));
    assert!(failure(&["moves", "chess", "--after", "e2e5"], 1).contains("did you mean `e2e3`?"));
    assert!(failure(&["moves", "chess", "--position", "8/8"], 1).contains("cannot use this position"));
    assert!(failure(&["bench", "tic-tac-toe", "--after", "a1 b1 a2 b2 a3"], 1).contains("the game is over"));
    for usage in [
        &["perft", "chess", "deep"][..],
        &["bench", "go", "--seconds", "nan"],
        &["moves", "go", "--set", "size"],
        &["games", "--threads", "0"],
    ] {
        assert!(failure(usage, 2).contains("invalid value"));
    }
}

#[test]
fn compile_prints_the_dag_and_the_machine_code() {
    let playout = &json(&["compile", "connect-four", "--dag", "--machine-code", "--function", "playout"])[0];
    assert!(playout["dag"].as_str().unwrap().contains("nth_bit("));
    assert!(playout["machine_code"].as_str().unwrap().contains("ret"));
}

#[test]
fn completions_name_the_commands() {
    let script = command(&["completions", "bash"]).assert().success().get_output().stdout.clone();
    assert!(String::from_utf8(script).unwrap().contains("perft"));
}

#[test]
fn invent_keeps_to_its_flags_and_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let small = ["invent", "-o", folder.path().to_str().unwrap(), "--work", "1", "--count", "1", "--board", "5x6"];
    let (first, again) = (json(&small), json(&small));
    let rules = std::fs::read_to_string(first["games"][0]["rules"].as_str().unwrap()).unwrap();
    assert!(rules.contains("board 5 x 6"), "{rules}");
    assert_eq!((&again["games"], &again["resumed_generations"]), (&first["games"], &first["generations"]));
    assert!(failure(&[&small[..], &["--kinds", "3"]].concat(), 1).contains("add --restart"));
    assert!(failure(&[&small[..], &["--kinds", "9"]].concat(), 1).contains("room for 6 kinds"));
    assert!(failure(&["invent", "--board", "8..6"], 2).contains("rising range"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_invention_names_its_checkpoint_only_if_there_is_one() {
    use std::process::{Command, Stdio};

    for awaited in ["", "checkpoint.json"] {
        let parent = tempfile::tempdir().unwrap();
        let (folder, mut invent) = (parent.path().join("out"), Command::new(env!("CARGO_BIN_EXE_boardwright")));
        invent.args("invent --work 100 --count 8 --board 5x5 -o".split(' ')).arg(&folder);
        let mut running = invent.stderr(Stdio::piped()).spawn().unwrap();
        // The folder is made once the command is listening for the signal.
        while !folder.join(awaited).exists() && running.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        signals::press_ctrl_c(&running);
        let message = String::from_utf8(running.wait_with_output().unwrap().stderr).unwrap();
        let is_saved = folder.join("checkpoint.json").exists();
        assert!(message.contains(if is_saved { "goes on from" } else { "nothing was saved" }), "{message}");
    }
}

#[test]
fn explain_writes_text_markdown_and_json() {
    let text = command(&["explain", "tic-tac-toe", "--set", "line=2"]).assert().success().get_output().stdout.clone();
    assert!(String::from_utf8(text).unwrap().contains("two or more friendly stones in a row"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.MD");
    let sheet = json(&["explain", "kono", "-o", path.to_str().unwrap()]);
    assert_eq!(sheet["sections"][2]["piece"], "S");
    assert!(std::fs::read_to_string(path).unwrap().contains("\n## Stone (S)\n"));
}
