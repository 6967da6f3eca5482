//! The `train` command, as a user runs it.

#[cfg(unix)]
mod signals;

use assert_cmd::Command;
use serde_json::Value;
use std::fs;
use std::path::Path;

const PROGRAM: &str = env!("CARGO_BIN_EXE_boardwright");

fn train(folder: &Path, arguments: &str) -> assert_cmd::assert::Assert {
    Command::new(PROGRAM).current_dir(folder).arg("train").args(arguments.split(' ')).assert()
}

fn report(folder: &Path, arguments: &str) -> Value {
    let done = train(folder, &format!("{arguments} --json")).success().stderr("");
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

fn complaint(folder: &Path, arguments: &str, status: i32) -> String {
    String::from_utf8_lossy(&train(folder, arguments).code(status).stdout("").get_output().stderr).into_owned()
}

fn files(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Starts a training that would never end, and waits until it has written `file`.
fn endless_training(folder: &Path, file: &str) -> std::process::Child {
    let arguments = "train tic-tac-toe dqn --rounds 1000000000 --threads 1 -o m --restart".split(' ');
    let mut command = std::process::Command::new(PROGRAM);
    command.current_dir(folder).args(arguments).stdout(std::process::Stdio::piped());
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    while !folder.join(file).exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    child
}

#[test]
fn training_leaves_a_model_and_a_curve() {
    let folder = tempfile::tempdir().unwrap();
    let report = report(folder.path(), "connect-four dqn --rounds 3 -o four.model");
    assert_eq!((&report["rounds"], &report["finished"]), (&3.into(), &true.into()));
    assert_eq!(files(folder.path()), ["four.model", "four.model.svg"]);
    assert!(
        fs::read_to_string(folder.path().join("four.model.svg")).unwrap().contains("Connect Four: deep Q-learning")
    );
}

#[test]
fn a_model_plays_its_own_game_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    report(folder.path(), "connect-four dqn --rounds 40 -o m");
    let run = |arguments: &str| Command::new(PROGRAM).current_dir(&folder).args(arguments.split(' ')).assert();
    let json = |arguments| serde_json::from_slice::<Value>(&run(arguments).success().get_output().stdout).unwrap();
    assert!(json("match connect-four model:file=m random --games 40 --json")["wins"].as_u64().unwrap() >= 28);
    let best = json("best connect-four mcts:sims=2000,model=m --after d1,d2,e1,e2 --json");
    assert!(["c1", "f1"].contains(&best["move"].as_str().unwrap()) && best["value"] == 1.0, "{best}");

    let refused = run("best connect-four model:file=m --set line=5").code(1);
    let message = String::from_utf8_lossy(&refused.get_output().stderr);
    assert!(
        message.contains("cannot use m: it was trained for Connect Four") && message.contains("line=5"),
        "{message}"
    );
}

#[test]
fn one_seed_gives_one_model_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    for method in ["dqn", "genetic"] {
        let model = |flags: &str| {
            report(folder.path(), &format!("tic-tac-toe {method} --rounds 3 -o m {flags}"));
            fs::read(folder.path().join("m")).unwrap()
        };
        assert!(model("--threads 1") == model("--threads 3"), "{method}");
        assert!(model("--seed 1") != model("--seed 2"), "{method}");
    }
}

#[test]
fn the_bundled_reward_is_the_default() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("../rules/games/kage.know", folder.path().join("copy.know")).unwrap();
    let model = |flags: &str| {
        report(folder.path(), &format!("kage dqn --set walls=8 --rounds 1 -o m{flags}"));
        fs::read(folder.path().join("m")).unwrap()
    };
    let default = model("");
    assert!(default == model(" --reward copy.know") && default != model(" --reward none"));
}

#[test]
fn a_killed_training_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = endless_training(folder.path(), "m");
    child.kill().and_then(|()| child.wait()).unwrap();
    let resumed = train(folder.path(), "tic-tac-toe dqn --rounds 1 -o m --json").success().get_output().clone();
    assert!(String::from_utf8_lossy(&resumed.stderr).starts_with("Going on from m.checkpoint"));
    let report: Value = serde_json::from_slice(&resumed.stdout).unwrap();
    assert!(report["resumed_rounds"].as_u64().unwrap() > 0 && report["rounds"] == report["resumed_rounds"]);
    // A kill just before a finished file is renamed leaves it, whole, under a hidden name.
    let shown: Vec<_> = files(folder.path()).into_iter().filter(|name| !name.starts_with(".m.")).collect();
    assert_eq!(shown, ["m", "m.svg"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_training_says_so_and_keeps_its_checkpoint() {
    let advice = "interrupted; the same command without --restart goes on from m.checkpoint";
    // The checkpoint is written before the first round, and the model after some.
    for (awaited, expected) in [("m.checkpoint", "interrupted"), ("m", advice)] {
        let folder = tempfile::tempdir().unwrap();
        let child = endless_training(folder.path(), awaited);
        signals::press_ctrl_c(&child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(expected), "{message}");
        assert!(complaint(folder.path(), "tic-tac-toe genetic -o m", 1).contains("begun with the method dqn"));
    }
}

#[test]
fn a_damaged_checkpoint_is_named_and_can_be_discarded() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.checkpoint"), "Boardwright checkpoint\n").unwrap();
    let message = complaint(folder.path(), "tic-tac-toe dqn --rounds 1 -o m", 1);
    assert!(message.contains("m.checkpoint: the checkpoint is damaged") && message.contains("--restart"), "{message}");
    assert_eq!(report(folder.path(), "tic-tac-toe dqn --rounds 1 -o m --restart")["resumed_rounds"], 0);
}

#[test]
fn bad_requests_are_explained() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("plain.know"), "rule win-now: wins\n").unwrap();
    fs::write(folder.path().join("wrong.know"), "reward count(my dragon)\n").unwrap();
    let cases = [
        ("kage dqn -o m --minutes 0", 2, "above 0"),
        ("kage dqn -o m --minutes 1 --rounds 1", 2, "cannot be used with"),
        ("kage magic -o m", 2, "genetic"),
        ("kage dqn -o missing/m", 1, "cannot write missing/m"),
        ("kage dqn -o .", 1, "needs the name of a file"),
        ("kage dqn -o m --reward absent.know", 1, "there is no file absent.know"),
        ("kage dqn -o m --reward plain.know", 1, "plain.know has no `reward` line"),
        ("kage dqn -o m --reward wrong.know", 1, "dragon"),
        ("kage dqn -o m --minutes 1e-12", 1, "give it more --minutes"),
    ];
    for (arguments, status, reason) in cases {
        let message = complaint(folder.path(), arguments, status);
        assert!(message.contains(reason), "{arguments}: {message}");
    }
    assert_eq!(files(folder.path()), ["plain.know", "wrong.know"]);
}

fn run(folder: &Path, arguments: &str) -> assert_cmd::assert::Assert {
    Command::new(PROGRAM).current_dir(folder).args(arguments.split(' ')).assert()
}

fn answer(folder: &Path, arguments: &str) -> Value {
    serde_json::from_slice(&run(folder, &format!("{arguments} --json")).success().get_output().stdout).unwrap()
}

#[test]
fn an_evaluation_is_shown_asked_and_played() {
    let (folder, game) = (tempfile::tempdir().unwrap(), "othello --set size=6");
    let folder = folder.path();
    let report = report(folder, &format!("{game} glem --rounds 2 -o m"));
    assert_eq!((&report["rounds"], &report["learned"]["scored"]), (&2.into(), &true.into()));
    assert_eq!(files(folder), ["m", "m.html"]);
    assert!(fs::read_to_string(folder.join("m.html")).unwrap().contains("Where your disc stands well"));

    fs::write(folder.join("lines"), "\u{feff}# Openings\r\n\r\nB3 b2 c2\r\nc2b2b3\r\nstart\r\n\r\n").unwrap();
    let values = answer(folder, &format!("evaluate {game} m --lines lines"));
    assert_eq!((values.as_array().unwrap().len(), &values[0], &values[1]), (4, &values[3], &values[2]));
    assert_eq!(answer(folder, &format!("evaluate {game} m --after b3,b2,c2"))[0], values[1]);
    fs::write(folder.join("lines"), "b3\nb3 a1\n").unwrap();
    let refused = run(folder, &format!("evaluate {game} m --lines lines")).code(1).stdout("");
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("lines:2: move 2:"));

    for player in ["alphabeta:model=m,depth=2", "mcts:model=m,sims=50", "model:file=m"] {
        let results = answer(folder, &format!("match {game} {player} random --games 20"));
        assert!(results["wins"].as_u64().unwrap() >= 14, "{player}: {results}");
    }
}

#[test]
fn an_evaluation_learns_from_the_good_games_of_a_damaged_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "match connect-four mcts:sims=20 mcts:sims=21 --games 60 -o games.jsonl").success();
    let whole = fs::read_to_string(folder.join("games.jsonl")).unwrap();
    fs::write(folder.join("games.jsonl"), &whole[..whole.len() - 30]).unwrap();
    let trained = run(folder, "train connect-four logic --from games.jsonl -o m --json").success();
    let report: Value = serde_json::from_slice(&trained.get_output().stdout).unwrap();
    assert_eq!((&report["games"], &report["skipped"]), (&59.into(), &1.into()));
    assert!(String::from_utf8_lossy(&trained.get_output().stderr).contains("games.jsonl:61: game 60:"));
    assert_eq!(answer(folder, "evaluate connect-four m --on games.jsonl")["clock"], "pieces");

    assert!(
        complaint(folder, "connect-four dqn --from games.jsonl -o n", 1)
            .contains("--from is only for strong, glem and logic")
    );
    assert!(complaint(folder, "connect-four glem --from games.jsonl -o games.jsonl", 1).contains("one of the inputs"));
}

#[test]
fn with_no_method_it_trains_the_strong_player_which_is_then_the_default() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| Command::new(PROGRAM).current_dir(folder.path()).args(arguments.split(' ')).assert();
    let trained = report(folder.path(), "hex --set size=5 --rounds 25 -o hex.model");
    assert_eq!((&trained["method"], &trained["improved"]), (&"strong".into(), &true.into()), "{trained}");
    assert_eq!(files(folder.path()), ["hex.model", "hex.model.svg"]);
    let said = |arguments| String::from_utf8(run(arguments).success().get_output().stderr.clone()).unwrap();
    assert!(said("best hex --set size=5").contains("The player is strong:model=hex.model"));
    assert!(said("best hex --set size=4").contains("untrained: cannot use hex.model: it was trained for Hex (size=5"));
    let refusal = run("best hex --set size=5 alphabeta:model=hex.model").code(1).get_output().stderr.clone();
    assert!(String::from_utf8(refusal).unwrap().contains("name it as `strong:model=hex.model`"));
}

#[test]
fn the_strong_player_goes_on_from_a_model_and_from_records() {
    let folder = tempfile::tempdir().unwrap();
    let games = "match tic-tac-toe alphabeta:depth=3 random --games 20 -o games.jsonl".split(' ');
    Command::new(PROGRAM).current_dir(folder.path()).args(games).assert().success();
    let positions = |arguments| report(folder.path(), arguments)["positions"].as_u64().unwrap();
    assert!(
        positions("tic-tac-toe --rounds 1 -o a") > 0
            && positions("tic-tac-toe --rounds 1 --from games.jsonl --model a -o b") > 100
    );
    assert!(complaint(folder.path(), "tic-tac-toe --rounds 1 --model a -o a", 1).contains("input"));
    assert!(complaint(folder.path(), "queens -o c", 1).contains("a puzzle has none"));
    assert!(complaint(folder.path(), "tic-tac-toe dqn --model a -o c", 1).contains("--model is only for strong"));
}

#[test]
fn a_killed_training_of_the_strong_player_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "train tic-tac-toe --rounds 1000000000 --threads 1 -o m".split(' ');
    let mut child = std::process::Command::new(PROGRAM).current_dir(folder.path()).args(arguments).spawn().unwrap();
    while !folder.path().join("m.svg").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(complaint(folder.path(), "tic-tac-toe dqn -o m", 1).contains("begun with the method strong"));
    assert!(complaint(folder.path(), "tic-tac-toe --seed 2 -o m", 1).contains("begun with the seed 1"));
    train(folder.path(), "tic-tac-toe --rounds 2 -o m").success();
    assert_eq!(files(folder.path()), ["m", "m.svg"]);
}
