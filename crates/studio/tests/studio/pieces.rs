use super::Studio;
use serde_json::{Value, json};

const RULES: &str = "board 6 x 6\npiece hound goes forward\npiece fox goes diagonal\nstart hound on rank 1, fox on a2";

fn with(text: &str, mut fields: Value) -> Value {
    (fields["game"], fields["text"]) = ("own.bw".into(), text.into());
    fields
}

#[test]
fn a_bred_family_outlasts_other_families_a_restart_and_edits() {
    let studio = Studio::start();
    studio.ask("pieces/pick", with(RULES, json!({ "favourites": [[2], [1]] })));
    studio.ask("pieces/breed", with(RULES, json!({})));
    let bred = studio.ask("pieces/pick", with(RULES, json!({ "favourites": [[3, 0], [4]] })));
    assert!(studio.refusal("pieces/breed", with(RULES, json!({ "generation": 40 }))).contains("another tab"));
    (2..8).for_each(|seed| drop(studio.ask("pieces/evolve", with(RULES, json!({ "seed": seed })))));
    let studio = studio.restarted();
    assert_eq!(studio.ask("pieces/evolve", with(RULES, json!({}))), bred);

    // The fox is gone, and the hound has another name and other moves.
    let edited = "board 8 x 8\npiece crow goes adjacent\npiece dog H goes \"Q\"\nstart dog on rank 1, crow on a2";
    let other = studio.ask("pieces/pick", with(edited, json!({})));
    assert_eq!(
        (&other["pieces"][1]["figures"], &other["favourites"]),
        (&bred["pieces"][0]["figures"], &json!([[], [3, 0]]))
    );
    assert_eq!(studio.ask("pieces/evolve", with(RULES, json!({}))), bred);
}

#[test]
fn a_chosen_set_stays_as_it_was_chosen_and_goes_to_studies_and_copies() {
    let studio = Studio::start();
    let family = studio.ask("pieces/pick", with(RULES, json!({ "favourites": [[2], [1]] })));
    studio.ask("pieces/choose", with(RULES, json!({ "look": "family" })));
    studio.ask("pieces/breed", with(RULES, json!({ "favourites": [[5], [5]] })));
    let chosen = json!({ "H": family["pieces"][0]["figures"][2], "F": family["pieces"][1]["figures"][1] });
    assert_eq!(studio.ask("figures", with(RULES, json!({}))), chosen);

    studio.ask("jobs/cancel", studio.ask("jobs/study", with(RULES, json!({}))));
    let given: Value = serde_json::from_str(&studio.read("studio/own-draft-study-1/pieces.json")).unwrap();
    assert_eq!(given["pieces"][0]["outline"], chosen["H"]["outline"]);

    studio.ask("source/save", json!({ "game": "copy.bw", "text": RULES, "from": "own.bw" }));
    studio.ask("pieces/choose", with(RULES, json!({ "look": "discs" })));
    assert_eq!(studio.ask("figures", with(RULES, json!({}))), json!({}));
    assert_eq!(studio.ask("figures", json!({ "game": "copy.bw" })), chosen);
    studio.ask("pieces/choose", with(RULES, json!({ "look": "usual" })));
    let usual = studio.ask("figures", with(RULES, json!({})));
    assert!(usual["H"].is_object() && usual != chosen);
}
