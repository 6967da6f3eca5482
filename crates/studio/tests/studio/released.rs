//! What each format's first release wrote must open whole.

use super::Studio;
use serde_json::{Value, json};

/// A studio on a copy of `format-1`.
fn studio() -> Studio {
    let (studio, root) =
        (Studio::start(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/studio/format-1"));
    let mut open = vec![root.clone()];
    while let Some(path) = open.pop() {
        match path.read_dir() {
            Ok(entries) => open.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => {
                let name = path.strip_prefix(&root).unwrap().display();
                studio.write(&format!("studio/{name}"), std::fs::read(&path).unwrap());
            }
        }
    }
    studio
}

#[test]
fn a_draft_opens() {
    let draft = &studio().ask("source", json!({ "game": "own.bw" }))["draft"];
    assert_eq!((&draft["text"], &draft["saved"]["text"]), (&json!("extends hex\n"), &json!("extends kono\n")));
}

#[test]
fn a_family_and_a_choice_grow_the_figures_that_they_had() {
    let (studio, game) = (studio(), json!({ "game": "draughts" }));
    let stored: Value = serde_json::from_str(&studio.read("studio/pieces/draughts/family-1.json")).unwrap();
    assert_eq!(studio.ask("figures", game.clone()), stored["figures"]);
    let family = studio.ask("pieces/evolve", game);
    assert_eq!((&family["generation"], &family["favourites"]), (&json!(41), &json!([[3], [0]])));
    assert_eq!(family["pieces"][0]["figures"][3], stored["figures"]["M"]);
}

#[test]
fn jobs_and_drills_open_and_one_that_was_killed_runs_again() {
    let studio = studio();
    let jobs = studio.jobs();
    let told = |job: &Value| format!("{} {}", job["kind"].as_str().unwrap(), job["state"].as_str().unwrap());
    let listed = Vec::from_iter(jobs.as_array().unwrap().iter().map(told));
    assert_eq!(listed, ["invention cancelled", "study interrupted", "training done", "review done"]);
    assert_eq!(jobs[2]["results"][0]["player"], "model:file=studio/tic-tac-toe-training-1/genetic.model");
    assert_eq!(jobs[1]["subject"]["set"], json!({ "size": "2" }));
    studio.ask("jobs/resume", json!({ "id": jobs[1]["id"] }));
    assert_eq!(studio.finished()[1]["state"], "done");
    assert_eq!(studio.ask("training/attempt", json!({ "game": "chess", "drill": 0, "move": "f3g5" }))["solved"], true);
}
