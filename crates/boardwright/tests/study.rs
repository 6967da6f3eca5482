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
    assert!(printed.contains("Fair? Proved: a draw.") && printed.trim_end().ends_with("index.html"));

    let written = folder.path().join("tic-tac-toe-study");
    assert!(written.join("index.html").is_file());
    let report = stored(&written);
    let study = &report["studies"][0];
    assert_eq!(report["format"], 1);
    assert_eq!(
        [&study["game"], &study["solved"], &study["unused"]],
        [&json!("tic-tac-toe"), &json!("draw"), &json!([])]
    );
    assert_eq!(
        [&study["favours"], &study["basis"], &study["value"]],
        [&json!("neither"), &json!("proved"), &json!(0.5)]
    );
    assert!(study["findings"][0].is_string() && study["fair_bonus"].is_null() && study["copying"]["score"].is_number());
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
    assert!(report["comparison"]["findings"][0].is_string() && folder.path().join("out/4/rules.bw").is_file());
}

#[test]
fn studies_from_a_position() {
    let folder = tempdir().unwrap();
    quick(&folder, "tic-tac-toe --after b2,b1,a1 -o out").success();
    let study = &stored(&folder.path().join("out"))["studies"][0];
    assert_eq!([&study["solved"], &study["setup"]["turn"]], ["first", "second"]);
}

fn run(folder: &TempDir, line: &str) -> Assert {
    Command::new(env!("CARGO_BIN_EXE_boardwright")).current_dir(folder).args(line.split(' ')).assert()
}

#[test]
fn the_rules_and_the_player_that_it_keeps_need_no_other_file() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("base.bw"), "extends hex\nlimit 50 plies").unwrap();
    std::fs::write(folder.path().join("mine.bw"), "extends \"base.bw\"").unwrap();
    quick(&folder, "mine.bw --vary size=2,3 -o out").success();
    ["base.bw", "mine.bw"].iter().for_each(|name| std::fs::remove_file(folder.path().join(name)).unwrap());
    run(&folder, "best out/2/rules.bw strong:model=out/2/player.model,nodes=50").success();
    run(&folder, "best out/1/rules.bw strong:model=out/2/player.model,nodes=50").code(1);

    quick(&folder, "out/2/rules.bw --player out/2/player.model -o judged").success();
    let top = &stored(&folder.path().join("judged"))["studies"][0]["levels"][2];
    assert!(top["player"].as_str().unwrap().starts_with("strong:model=out/2/player.model,nodes="), "{top}");
    let bytes = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    assert!(bytes("judged/player.model") == bytes("out/2/player.model"));

    quick(&folder, "hex --set size=2 -o out").success();
    assert!(!folder.path().join("out/2").exists() && folder.path().join("out/player.model").is_file());
}

#[test]
fn files_that_are_not_the_studys_own_are_left_alone() {
    let folder = tempdir().unwrap();
    let (rules, study) = (folder.path().join("out/rules.bw"), |line: &str| drop(quick(&folder, line).success()));
    study("hex --set size=2 -o out");
    study("out/rules.bw -o out");
    assert!(!folder.path().join("out/1").exists());
    let edited = std::fs::read_to_string(&rules).unwrap() + "limit 9 plies\n";
    std::fs::write(&rules, &edited).unwrap();
    for line in ["hex --set size=2 -o out", "out/rules.bw --set size=3 -o out"] {
        study(line);
        assert!(
            std::fs::read_to_string(&rules).unwrap() == edited && folder.path().join("out/1/player.model").is_file()
        );
    }
}

#[test]
fn a_timed_study_goes_on_from_one_of_the_same_rules() {
    let folder = tempdir().unwrap();
    let trials = |game: &str| {
        command(&folder, &format!("{game} --minutes 0.02 -o out")).assert().success();
        stored(&folder.path().join("out"))["studies"][0]["trials"].as_array().unwrap().clone()
    };
    let (first, second) = (trials("connect-four"), trials("connect-four"));
    assert!(second.len() == 2 * first.len() && second.starts_with(&first));
    assert_eq!(trials("connect-four --set columns=8").len(), first.len());
}

#[test]
fn an_outside_engine_can_be_the_top_level() {
    let (folder, program) = (tempdir().unwrap(), env!("CARGO_BIN_EXE_boardwright"));
    let player = format!("uci:cmd={program} uci tic-tac-toe,nodes=200");
    command(&folder, "tic-tac-toe --effort quick -o out").args(["--player", &player]).assert().success();
    let study = &stored(&folder.path().join("out"))["studies"][0];
    assert!(study["levels"][2]["player"] == player && study["curve"][2]["name"] == "given");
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
        ("hex --minutes 0", 2, "above 0"),
        ("hex --player nobody", 2, "nobody"),
        ("hex --player lost.model", 1, "lost.model"),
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
fn the_tutorial_finds_its_faults_and_its_last_rules_have_none() {
    let tutorial = include_str!("../../../docs/tutorial.md");
    let blocks: Vec<&str> = tutorial.split("```rules\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let [draft, passing, fair] = blocks[..] else { panic!("three blocks of rules") };
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("fair.bw"), fair).unwrap();
    let mended = draft.replace("fallback move pass\n", passing);
    for (rules, game) in [(draft, "pasture.bw"), (&mended, "pasture.bw"), (&mended, "fair.bw")] {
        std::fs::write(folder.path().join("pasture.bw"), rules).unwrap();
        quick(&folder, &format!("{game} -o out")).success().stderr("");
        let advice = &stored(&folder.path().join("out"))["studies"][0]["summary"][3]["answer"];
        assert!(tutorial.contains(&format!("What to change? {}.", advice.as_str().unwrap())), "{advice}");
        assert_eq!(advice == "Nothing stands out", game == "fair.bw");
    }
}
