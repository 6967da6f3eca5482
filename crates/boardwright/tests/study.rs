//! The `study` command, on games small enough for a quick study to take a moment.

#[cfg(unix)]
mod signals;

use assert_cmd::assert::Assert;
use assert_cmd::prelude::*;
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;
use tempfile::{TempDir, tempdir};

fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardwright"));
    command.current_dir(folder).arg("study").args(line.split(' '));
    command
}

fn quick(folder: &TempDir, line: &str) -> Assert {
    command(folder, line).args(["--effort", "quick"]).assert()
}

fn stored(folder: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(folder.join("study.json")).unwrap()).unwrap()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[test]
fn prints_the_verdict_and_writes_the_keys_that_scripts_rely_on() {
    let folder = tempdir().unwrap();
    let run = quick(&folder, "tic-tac-toe").success().stderr("");
    let printed = text(&run.get_output().stdout);
    assert!(printed.contains("The game is solved") && printed.trim_end().ends_with("index.html"));

    let written = folder.path().join("tic-tac-toe-study");
    assert!(written.join("index.html").is_file());
    let report = stored(&written);
    let study = &report["studies"][0];
    assert_eq!(report["format"], 1);
    assert_eq!(
        [&study["game"], &study["solved"], &study["unused"]],
        [&json!("tic-tac-toe"), &json!("draw"), &json!([])]
    );
    assert!(study["findings"][0].is_string());
    let levels = study["levels"].as_array().unwrap();
    assert_eq!(levels.iter().map(|level| &level["name"]).collect::<Vec<_>>(), ["random", "weak", "strong"]);
    for level in levels {
        let [games, first, second, draw, plies, score] =
            ["games", "first", "second", "draw", "plies", "score"].map(|key| level[key].as_f64().unwrap());
        let [low, high] = [0, 1].map(|end| level["interval"][end].as_f64().unwrap());
        assert_eq!(first + second + draw, games);
        assert!((score - (first + draw / 2.0) / games).abs() < 1e-6 && low <= score && score <= high && plies >= 5.0);
    }
}

#[test]
fn json_is_the_stored_study_and_does_not_depend_on_the_threads() {
    let folder = tempdir().unwrap();
    let json =
        |flags: &str| quick(&folder, &format!("hex --set size=2 --json -o out {flags}")).success().get_output().clone();
    let alone = json("--threads 1").stdout;
    assert_eq!(alone, std::fs::read(folder.path().join("out/study.json")).unwrap());
    assert_eq!(alone, json("--threads 3").stdout);
    assert_ne!(alone, json("--seed 2").stdout);
}

#[test]
fn varies_every_combination_of_options() {
    let folder = tempdir().unwrap();
    quick(&folder, "queens --vary size=2,3 --vary piece=rook,leap(1,2) -o out").success();
    let report = stored(&folder.path().join("out"));
    let studies = report["studies"].as_array().unwrap();
    assert_eq!(studies.len(), 4);
    assert_eq!(studies[1]["game"], "queens size=2 piece=leap(1,2)");
    assert_ne!(studies[0]["fingerprint"], studies[1]["fingerprint"]);
    assert!(report["comparison"]["findings"][0].is_string());
}

#[test]
fn studies_from_a_position() {
    let folder = tempdir().unwrap();
    quick(&folder, "tic-tac-toe --after b2,b1,a1 -o out").success();
    let study = &stored(&folder.path().join("out"))["studies"][0];
    assert_eq!([&study["solved"], &study["setup"]["turn"]], ["first", "second"]);
}

#[test]
fn bad_input_is_refused_before_anything_is_played_or_written() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("taken"), "").unwrap();
    for (line, status, reason) in [
        ("kono no-such-game", 1, "no-such-game"),
        ("hex --vary colour=1,2", 1, "colour"),
        ("hex --vary size=3,99", 1, "26"),
        ("hex --vary size=3,4 --vary size=5", 1, "varied twice"),
        ("queens --vary size=1,2,3,4,5,6 --vary piece=1,2,3,4,5,6", 1, "at most 32"),
        ("hex --after z9", 1, "z9"),
        ("hex -o taken", 1, "cannot write the study to taken"),
        ("hex --vary size=3,", 2, "size=6,7,8"),
        ("hex --effort heroic", 2, "quick, normal, deep"),
    ] {
        let run = command(&folder, line).assert().code(status).stdout("");
        assert!(text(&run.get_output().stderr).contains(reason), "{line}: {}", text(&run.get_output().stderr));
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_study_that_says_it_is_partial() {
    use std::process::Stdio;

    let folder = tempdir().unwrap();
    let mut running =
        command(&folder, "chess --effort deep -o out").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    // The folder is made once the command is listening for the signal.
    let written = folder.path().join("out");
    while !written.exists() && running.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    signals::press_ctrl_c(&running);
    assert_eq!(running.wait().unwrap().code(), Some(1));
    assert_eq!(stored(&written)["complete"], false);
    assert!(std::fs::read_to_string(written.join("index.html")).unwrap().contains("This study is partial"));
}

#[test]
fn the_rules_in_the_tutorial_work_and_its_proof_holds() {
    let tutorial = include_str!("../../../docs/tutorial.md");
    let blocks: Vec<&str> = tutorial.split("```rules\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let [draft, capture, guarded] = blocks[..] else { panic!("three blocks of rules") };
    let folder = tempdir().unwrap();
    let raid = draft.replace(&capture.replace("not mine", "empty"), capture);
    std::fs::write(folder.path().join("raid.bw"), raid).unwrap();
    std::fs::write(folder.path().join("guarded.bw"), guarded).unwrap();

    quick(&folder, "raid.bw").success().stderr("");
    let proof = &stored(&folder.path().join("raid-study"))["studies"][0]["findings"][0];
    assert!(tutorial.contains(proof.as_str().unwrap()));
    assert!(boardwright::Game::open(folder.path().join("guarded.bw").to_str().unwrap()).unwrap().warnings().is_empty());
}
