//! `best`, `solve`, `match`, `play` and `records`, and the protocols in both directions.

mod common;

use common::{command, failure, json};
use serde_json::{Value, json};

const OURSELVES: &str = env!("CARGO_BIN_EXE_boardwright");

fn answers(arguments: &[&str], input: &str) -> String {
    String::from_utf8(command(arguments).write_stdin(input).assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn every_player_takes_a_win() {
    for player in ["expert", "minimax:depth=1", "alphabeta:nodes=100", "AlphaBeta:MS=5", "mcts:sims=200"] {
        let best = json(&["best", "connect-four", player, "--after", "a1 b1 a2 b2 a3 b3"]);
        assert!(
            best["move"] == "a4"
                && best["nodes"].as_u64() > Some(0)
                && (best["value"] == 1.0 || best["rule"] == "win-now"),
            "{best}"
        );
    }
    assert_eq!(json(&["best", "amazons", "alphabeta:depth=1"])["line"].as_array().unwrap().len(), 1);
}

#[test]
fn a_wrong_player_is_explained() {
    assert!(failure(&["best", "hex", "alphabta"], 2).contains("did you mean `alphabeta`?"));
    assert!(failure(&["best", "hex", "mcts:simz=5"], 2).contains("did you mean `sims`?"));
    assert!(failure(&["best", "hex", "mcts:sims=0"], 1).contains("from 1 to"));
    assert!(failure(&["best", "hex", "human"], 1).contains("boardwright play"));
    assert!(
        failure(&["match", "hex", "random", "uci:cmd=no-such-engine"], 1).contains("cannot start `no-such-engine`")
    );
    assert!(failure(&["match", "queens", "random", "random"], 1).contains("two players"));
}

#[test]
fn solve_gives_results_and_margins() {
    let pick = |solved: Value| json!([solved["result"], solved["score"]]);
    assert_eq!(pick(json(&["solve", "tic-tac-toe"])), json!(["draw", null]));
    assert_eq!(pick(json(&["solve", "tic-tac-toe", "--after", "b2 b1"])), json!(["first", null]));
    assert_eq!(pick(json(&["solve", "othello", "--set", "size=4"])), json!(["second", -10]));
    assert_eq!(pick(json(&["solve", "dots-and-boxes", "--set", "size=2"])), json!(["first", 2]));
    assert!(failure(&["solve", "go", "--seconds", "0.05"], 1).contains("not solved"));
}

#[test]
fn a_match_saves_games_that_records_reads() {
    let folder = tempfile::tempdir().unwrap();
    let [file, copy] = ["games.jsonl", "copy.jsonl"].map(|name| folder.path().join(name).display().to_string());
    let result = json(&["match", "kage", "expert", "random", "--games", "20", "-o", &file]);
    assert!(result["wins"].as_u64() >= Some(18) && result["elo"].as_f64() > Some(300.0), "{result}");
    let read = json(&["records", "kage", &file, "-o", &copy]);
    assert_eq!((&read["games"], &read["skipped"]), (&json!(20), &json!(0)));
    assert_eq!(std::fs::read(&file).unwrap(), std::fs::read(&copy).unwrap());
    assert_eq!(json(&["records", "hex", &file])["skipped"], 20);
    assert!(failure(&["records", "hex", &file, "-o", &file], 1).contains("would lose"));
}

#[test]
fn a_person_can_play_undo_ask_save_and_resume() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.jsonl").display().to_string();
    let said = answers(
        &["play", "tic-tac-toe", "human", "human"],
        &format!("a1\nz9\nc3\nundo\nb1\na2\nb2\nhint\nsave {file}\nquit\n"),
    );
    assert!(said.contains("`z9` is not a legal move") && said.contains("Try a3"), "{said}");
    assert!(
        answers(&["play", "tic-tac-toe", "--resume", &file], "A3\n")
            .ends_with("The first player has won: line-made.\n")
    );
}

#[test]
fn uci_serves_any_game_and_survives_bad_requests() {
    let mate =
        answers(&["uci", "chess"], "uci\nisready\nnonsense\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 2\n");
    assert!(mate.contains("uciok\nreadyok\n") && mate.ends_with("score mate 1 pv d8h4\nbestmove d8h4\n"), "{mate}");
    assert!(answers(&["uci", "chess"], "position startpos moves e2e5\ngo\n").ends_with("bestmove 0000\n"));
    assert!(answers(&["uci", "hex", "mcts"], "position startpos\ngo infinite\nstop\n").contains("bestmove "));
    let unclaimed = answers(&["uci", "chess"], "position fen 7k/8/8/8/8/8/8/KR6 w - - 120 90\ngo depth 1\n");
    assert!(!unclaimed.contains("0000"), "{unclaimed}");
}

#[test]
fn gtp_skips_the_letter_i_and_follows_size_and_komi() {
    let said = answers(
        &["gtp", "go", "random"],
        "1 boardsize 10\nkomi 0.5\nplay b K1\nplay w K1\nplay w I1\nfinal_score\nboardsize 99\nundo\nundo\nfly\n",
    );
    assert_eq!(
        said,
        "=1 \n\n= \n\n= \n\n? illegal move\n\n? illegal move\n\n= B+99.5\n\n? unacceptable size\n\n= \n\n? cannot undo\n\n? unknown command\n\n"
    );
}

#[test]
fn we_can_be_our_own_outside_engine() {
    for (game, protocol) in [("kage", "uci"), ("draughts", "uci"), ("othello", "gtp"), ("go", "gtp")] {
        let engine = format!("{protocol}:cmd={OURSELVES} {protocol} {game} random");
        let result = json(&["match", game, &engine, "random", "--games", "4"]);
        assert_eq!((&result["games"], &result["forfeits"]), (&json!(4), &json!([])), "{game}");
    }
}

#[cfg(unix)]
#[test]
fn a_broken_engine_forfeits_and_is_not_left_running() {
    let folder = tempfile::tempdir().unwrap();
    let greeting = "read l; echo uciok; read l; read l; echo readyok; read l; read l";
    let cases = [
        ("sleep 600 & echo $! > \"$0.pid\"; wait".to_owned(), "no answer in 1 s"),
        ("while :; do echo chatter; done".to_owned(), "no answer in 1 s"),
        (greeting.to_owned(), "it exited"),
        (format!("{greeting}; echo bestmove a1a1; read l"), "it moved illegally"),
        (format!("{greeting}; echo 'bestmove (none)'; read l"), "it moved illegally"),
    ];
    let script = folder.path().join("engine");
    for (body, reason) in cases {
        std::fs::write(&script, body).unwrap();
        let result =
            json(&["match", "chess", "random", &format!("uci:cmd=sh {},timeout=1", script.display()), "--games", "1"]);
        assert!(result["wins"] == 1 && result["forfeits"][0].as_str().unwrap().contains(reason), "{result}");
    }
    let child = std::fs::read_to_string(folder.path().join("engine.pid")).unwrap();
    let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", child.trim()]).output().unwrap().stdout;
    assert!(state.is_empty() || state.starts_with(b"Z"), "the engine's own child should have been killed");
}

#[test]
#[ignore = "needs stockfish, fairy-stockfish and gtp-rhino"]
fn real_engines_play_whole_games_and_win_them() {
    let engines = [
        ("chess", "uci:cmd=stockfish,depth=2"),
        ("capablanca", "uci:cmd=fairy-stockfish,depth=3"),
        ("crazyhouse", "uci:cmd=fairy-stockfish,depth=2"),
        ("xiangqi", "uci:cmd=fairy-stockfish,depth=3"),
        ("othello", "gtp:cmd=gtp-rhino -b 0 -m 2"),
    ];
    for (game, engine) in engines {
        let result = json(&["match", game, engine, "random", "--games", "6"]);
        assert!(result["forfeits"] == json!([]) && result["wins"].as_u64() >= Some(4), "{game}: {result}");
    }
}
