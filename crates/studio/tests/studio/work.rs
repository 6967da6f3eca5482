use super::Studio;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

fn review(studio: &Studio, games: &str, mut fields: Value) {
    (fields["game"], fields["name"], fields["base64"]) =
        ("chess".into(), "f".into(), BASE64_STANDARD.encode(games).into());
    studio.ask("jobs/review", fields);
    assert_eq!(studio.finished()[0]["state"], "done");
}

#[test]
fn jobs_are_limited_and_can_be_cancelled() {
    let studio = Studio::start();
    let study = json!({ "game": "kono", "effort": "deep" });
    let started = [studio.ask("jobs/study", study.clone()), studio.ask("jobs/invent", json!({ "game": "kono" }))];
    assert_eq!(studio.post("jobs/study", study).0, 429);
    started.into_iter().for_each(|job| drop(studio.ask("jobs/cancel", job)));
    let jobs = studio.finished();
    assert_eq!([&jobs[0]["state"], &jobs[1]["state"]], ["cancelled"; 2]);
    assert_eq!(studio.get(&format!("/files/{}", jobs[1]["results"][0]["file"].as_str().unwrap())).0, 200);
}

#[test]
fn a_trained_model_is_offered_as_a_player() {
    let studio = Studio::start();
    studio.ask("jobs/train", json!({ "game": "tic-tac-toe", "method": "genetic", "minutes": 0.02 }));
    let player = &studio.finished()[0]["results"][0]["player"];
    assert_eq!(studio.ask("players", json!({ "game": "tic-tac-toe" }))[0]["player"], *player);
    assert_eq!(studio.ask("players", json!({ "game": "kono" })), json!([]));
    assert_eq!(studio.ask("best", json!({ "game": "tic-tac-toe", "player": player }))["line"][0]["player"], "first");
}

#[test]
fn a_trained_evaluation_gives_its_features() {
    let studio = Studio::start();
    studio.ask("jobs/train", json!({ "game": "tic-tac-toe", "method": "glem", "minutes": 0.02 }));
    assert_eq!(studio.finished()[0]["state"], "done");
    let model = &studio.ask("players", json!({ "game": "tic-tac-toe" }))[0]["label"];
    let why = studio.ask("why", json!({ "game": "tic-tac-toe", "moves": ["b2", "b1", "a1"], "model": model }));
    assert!(why["features"][0]["worth"].as_f64().unwrap() != 0.0, "{why}");
}

#[test]
fn stored_drills_are_judged_and_their_attempts_kept() {
    let (studio, stored) = (Studio::start(), include_str!("training-format-1.json"));
    // Chess had this fingerprint in version 0.1.0, which wrote the file.
    let path = studio.folder.join("studio/training-1f5ba12b9c60d68a.json");
    std::fs::create_dir(studio.folder.join("studio")).unwrap();
    std::fs::write(&path, stored).unwrap();
    let attempt =
        |drill: usize, name| studio.ask("training/attempt", json!({ "game": "chess", "drill": drill, "move": name }));
    let answers = [(0, Some("f3g5")), (0, Some("h2h3")), (0, None), (1, Some("g2g4")), (1, Some("e2e4"))];
    assert_eq!(answers.map(|(drill, name)| attempt(drill, name)["solved"] == true), [true, false, false, false, true]);
    assert_eq!(studio.ask("training", json!({ "game": "chess" }))["attempts"].as_array().unwrap().len(), 6);

    // A later review leaves this one whole.
    studio.write("studio/chess-review-1/index.html", "");
    review(&studio, "[White \"you\"] 1. e4 e5 2. Nf3 Qg5 3. a3 *", json!({ "player": "you" }));
    assert_eq!(studio.ask("training", json!({ "game": "chess" }))["review"]["player"], "you");
    let old = studio.ask("training", json!({ "game": "chess", "review": "studio/chess-review-1" }));
    let counts =
        [&old["reviews"], &old["review"]["drills"], &old["attempts"]].map(|list| list.as_array().unwrap().len());
    assert_eq!(counts, [2, 2, 6]);

    std::fs::write(&path, stored.replacen("\"format\":1", "\"format\":2", 1)).unwrap();
    assert!(studio.post("training", json!({ "game": "chess" })).1["error"].as_str().unwrap().contains("in format 2"));
}

#[test]
fn an_overflow_fails_a_job() {
    let studio = Studio::start();
    let text = "board 1 x 1\ncounter n = 1\nmove m: pass then set n to n * 2\nwin negative when n < 0";
    studio.ask("jobs/study", json!({ "game": "hex", "text": text, "effort": "quick" }));
    let job = &studio.finished()[0];
    assert!(job["state"] == "failed" && job["sentences"].to_string().contains("`n` overflowed"), "{job}");
}

#[test]
fn the_latest_games_go_by_time_and_an_attempt_by_its_position() {
    let studio = Studio::start();
    let game = |(time, opponent)| {
        format!(
            "[White \"me\"] [Black \"{opponent}\"] [UTCDate \"2025.01.02\"] [UTCTime \"{time}\"]\n\n1. e4 e5 2. Nf3 Qg5 3. a3 *\n\n"
        )
    };
    let games = [("09:00:00", "early"), ("21:00:00", "late"), ("12:00:00", "noon")].map(game).concat();
    review(&studio, &games, json!({ "player": "me", "games": 1 }));
    let drill = &studio.ask("training", json!({ "game": "chess" }))["review"]["drills"][0];
    assert_eq!(drill["opponent"], "late");

    let attempt = |position: &Value, name| json!({ "game": "chess", "drill": 7, "position": position, "sitting": "a", "move": name });
    assert!(studio.refusal("training/attempt", attempt(&json!("8/8"), "f3g5")).contains("no such drill"));
    assert_eq!(
        studio.ask("training/attempt", attempt(&drill["position"], "a2a3")),
        json!({ "solved": false, "counted": true })
    );
    assert_eq!(
        studio.ask("training/attempt", attempt(&drill["position"], "f3g5")),
        json!({ "solved": true, "counted": false })
    );
    assert_eq!(studio.ask("training", json!({ "game": "chess" }))["attempts"].as_array().unwrap().len(), 1);
}
