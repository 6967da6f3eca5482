use super::Studio;
use serde_json::{Value, json};

fn training(game: Value, minutes: f64) -> Value {
    let mut fields = game;
    (fields["method"], fields["minutes"]) = ("genetic".into(), minutes.into());
    fields
}

#[test]
fn a_job_outlasts_its_server_and_is_known_to_another() {
    let studio = Studio::start();
    let job = studio.ask("jobs/train", training(json!({ "game": "tic-tac-toe" }), 200.0));
    while !studio.folder.join("studio/tic-tac-toe-training-1/genetic.model.checkpoint").exists() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let twin = studio.twin();
    assert_eq!((&twin.jobs()[0]["id"], &twin.jobs()[0]["state"]), (&job["id"], &json!("running")));
    assert!(twin.refusal("jobs/resume", job.clone()).contains("running already"));
    assert!(twin.refusal("jobs/cancel", job.clone()).contains("another studio"));

    let studio = studio.restarted();
    let stopped = studio.jobs()[0].clone();
    assert_eq!((&stopped["state"], &stopped["checkpoint"]), (&json!("interrupted"), &json!(true)));
    assert_eq!(studio.ask("jobs/resume", job.clone()), job);
    studio.ask("jobs/cancel", job.clone());
    let jobs = studio.finished();
    assert_eq!((jobs.as_array().unwrap().len(), &jobs[0]["state"]), (1, &json!("cancelled")));
    assert!(jobs[0]["seconds"].as_f64() > stopped["seconds"].as_f64());

    // Not even with its folder gone does another job take its number.
    std::fs::remove_dir_all(studio.folder.join("studio")).unwrap();
    assert_ne!(studio.ask("jobs/invent", json!({})), job);
}

#[test]
fn a_second_invention_has_another_seed_unless_it_is_given_one() {
    let mut studio = Studio::start();
    for (fields, seed) in [(json!({}), 1), (json!({}), 2), (json!({ "seed": 1 }), 1)] {
        studio.ask("jobs/invent", fields);
        studio = studio.restarted();
        assert_eq!(studio.jobs()[0]["seed"], seed);
    }
}

#[test]
fn a_job_keeps_its_rules_whatever_becomes_of_their_files() {
    let studio = Studio::start();
    studio.write("base.bw", "extends tic-tac-toe");
    studio.write("own.bw", "extends \"base.bw\"");
    let game = json!({ "game": "own.bw", "set": { "size": "4" } });
    let job = studio.ask("jobs/train", training(game.clone(), 0.02));
    let listed = studio.finished()[0].clone();
    assert_eq!(listed["subject"]["draft"], false);
    assert_eq!(studio.ask("jobs/game", job.clone()), game);

    studio.write("base.bw", "extends kono");
    for copy in ["studio/own-training-1/rules.bw", "studio/own-training-1/rules-2.bw"] {
        assert_eq!(studio.ask("jobs/game", job.clone()), json!({ "game": copy, "set": {} }));
        assert_eq!(
            studio.ask("rules", json!({ "game": copy }))["rules"]["fingerprint"],
            listed["subject"]["fingerprint"]
        );
        studio.ask("draft/save", json!({ "game": copy, "revision": "a", "text": "extends hex" }));
    }
}

#[test]
fn an_unseen_draft_is_set_aside_and_never_cleared() {
    let studio = Studio::start();
    let save = |revision, seen, text: Option<&str>| {
        studio.ask("draft/save", json!({ "game": "kono", "revision": revision, "seen": [seen], "text": text }))["copy"]
            .clone()
    };
    let text = || studio.ask("source", json!({ "game": "Kono" }))["draft"]["text"].clone();
    assert_eq!(
        [save("a", "", Some("one")), save("b", "a", Some("two")), save("c", "a", None)],
        [const { Value::Null }; 3]
    );
    assert_eq!(text(), "two");
    assert_eq!(save("d", "a", Some("three")), "kono.conflict-1.bw");
    assert_eq!((text(), studio.read("kono.conflict-1.bw")), (json!("three"), "two".into()));
    save("e", "d", None);
    assert_eq!(text(), Value::Null);
}

#[test]
fn a_file_keeps_its_letters_however_it_was_saved() {
    let (studio, text) = (Studio::start(), "game \"Café\"\nextends kono\n");
    let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [text.chars().map(|letter| letter as u8).collect(), format!("\u{feff}{text}").into_bytes(), utf16] {
        studio.write("own.bw", bytes);
        let stored = studio.ask("source", json!({ "game": "own.bw" }));
        assert_eq!(stored["text"], text);
        studio.ask("source/save", json!({ "game": "own.bw", "text": text, "version": stored["version"] }));
        assert_eq!(studio.read("own.bw"), text);
    }
}

#[test]
fn a_damaged_file_is_named_and_kept_and_stops_nothing_else() {
    let studio = Studio::start();
    let game = json!({ "game": "breakthrough", "revision": "a", "text": "extends breakthrough", "look": "discs" });
    let (draft, chosen) = ("studio/drafts/breakthrough.json", "studio/pieces/breakthrough/chosen.json");
    let (family, job) = ("studio/pieces/breakthrough/family-1.json", "studio/odd/job.json");
    for contents in ["", "[1]", "{\"format\": 1}", "{\"format\": 99}", "\0\u{1}"] {
        [draft, chosen, family, job].iter().for_each(|name| studio.write(name, contents));
        for (route, name) in
            [("draft/save", draft), ("figures", chosen), ("pieces/choose", chosen), ("pieces/evolve", family)]
        {
            assert!(studio.refusal(route, game.clone()).contains(name), "{route} with {contents}");
            assert_eq!(studio.read(name), contents);
        }
        assert!(studio.ask("source", game.clone())["problem"].as_str().unwrap().contains(draft));
        assert!(studio.jobs()[0]["sentences"][0].as_str().unwrap().contains(job));
        assert_eq!(studio.ask("pieces", game.clone())["families"], json!([{ "seed": 1, "figures": null }]));
        assert_eq!(studio.ask("rules", game.clone())["errors"], json!([]));
        assert_eq!((studio.get("/api/games").0, studio.post("training", game.clone()).0), (200, 200));
    }
}
