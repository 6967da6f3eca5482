//! The `pieces` command, and the figures in a study.

mod common;

use common::{failure, json};
use serde_json::Value;
use tempfile::tempdir;

fn run(line: &str) -> Value {
    let folder = tempdir().unwrap();
    json(&line.split(' ').chain(["-o", folder.path().to_str().unwrap()]).collect::<Vec<_>>())
}

#[test]
fn writes_the_files_and_keys_that_scripts_rely_on() {
    let folder = tempdir().unwrap();
    let printed = json(&["pieces", "legacy-of-ibis", "-o", folder.path().to_str().unwrap()]);
    let stored: Value = serde_json::from_slice(&std::fs::read(folder.path().join("pieces.json")).unwrap()).unwrap();
    assert_eq!(printed, stored);
    let king = &stored["pieces"][3];
    assert_eq!((king["name"].as_str(), king["letter"].as_str()), (Some("king"), Some("K")));
    assert_eq!(["strategic", "target", "visual"].map(|key| king[key].as_object().unwrap().len()), [9, 12, 12]);
    assert!(king["strategic"]["s_cw"] == 1.0 && king["distance"].is_f64() && stored["format"] == 1);
    assert!(stored["closest_pair"]["gap"].as_f64() > stored["two_step"]["closest_pair"]["gap"].as_f64());
    for file in ["wK.svg", "bA.svg", "BlackKing.svg", "contact-sheet.svg", "print-and-play.pdf"] {
        assert!(folder.path().join(file).is_file(), "{file}");
    }
}

#[test]
fn the_threshold_is_a_ratio_a_percentage_or_a_word() {
    for (text, ratio) in
        [("1.5", Some(1.5)), ("150%", Some(1.5)), ("150", Some(1.5)), ("Closest", Some(1.0)), ("all", None)]
    {
        let summary = run(&format!("pieces kage --variant one-step --generations 1 --threshold {text}"));
        assert_eq!(summary["settings"]["threshold"].as_f64(), ratio);
    }
    for text in ["0.5", "50%", "nan", "near"] {
        assert!(failure(&["pieces", "kage", "--threshold", text], 2).contains("`160%`"));
    }
}

#[test]
fn stones_stay_stones_unless_figures_are_asked_for() {
    assert!(run("pieces tic-tac-toe")["settings"].is_null());
    assert!(run("pieces tic-tac-toe --stones")["settings"].is_null());
    let figure = |flag: &str| {
        run(&format!("study hex --set size=2 --effort quick{flag}"))["studies"][0]["setup"]["kinds"][0]["figure"].take()
    };
    assert!(figure("").is_null());
    assert_eq!(figure(" --figures")["outline"], run("pieces hex --set size=2 --figures")["pieces"][0]["outline"]);
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    assert!(failure(&["pieces", "kage", "-o", "Cargo.toml"], 1).contains("cannot write the pieces to Cargo.toml"));
}
