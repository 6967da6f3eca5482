use super::Studio;
use boardwright_engine::Rng;
use serde_json::{Value, json};

fn names(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

#[test]
fn every_bundled_game_is_played_a_step_at_a_time() {
    let (studio, mut rng) = (Studio::start(), Rng::new(1));
    for game in boardwright_rules::bundled_names() {
        let (mut shown, mut steps) = (studio.ask("position", json!({ "game": game })), Vec::new());
        while shown["result"].is_null() && shown["ply"] != 12 {
            let outcomes = shown["roll"]["outcomes"].as_array().into_iter().flatten().map(|outcome| outcome[0].clone());
            let offered = Vec::from_iter(outcomes.chain(names(&shown["steps"], "name")));
            steps.push(offered[rng.below(offered.len())].clone());
            shown = studio
                .ask("position", json!({ "game": game, "moves": names(&shown["plies"], "move"), "steps": steps }));
            steps.retain(|_| !shown["begun"].is_null());
        }
        assert_eq!(studio.ask("position", json!({ "game": game, "moves": names(&shown["plies"], "move") })), shown);
    }
}

#[test]
fn a_line_is_shown_as_far_as_it_is_legal() {
    let studio = Studio::start();
    let shown = studio.ask("position", json!({ "game": "chess", "moves": ["e2e4", "g8f6", "e4e6", "a7a6"], "ply": 1 }));
    assert_eq!(
        (names(&shown["plies"], "label"), &shown["contents"]["g8"]),
        (vec![json!("e4"), json!("Nf6")], &json!("n"))
    );
    assert!(shown["problem"].as_str().unwrap().contains("`e4e6` is not a legal move"));

    let unclaimed = ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(3);
    assert_eq!(studio.ask("position", json!({ "game": "chess", "moves": unclaimed }))["ply"], 12);
}

#[test]
fn a_fault_has_its_place_and_a_long_wall_its_edges() {
    let studio = Studio::start();
    let checked = studio.ask("rules", json!({ "game": "kono", "text": "board 3 x 3\npiece é goes forwrad" }));
    assert_eq!(["line", "column", "length"].map(|key| checked["errors"][0][key].as_u64().unwrap()), [2, 14, 7]);

    let shown = studio.ask("position", json!({ "game": "quoridor" }));
    let wall = shown["steps"].as_array().unwrap().iter().find(|step| step["name"] == "d5n").unwrap();
    assert_eq!(wall["walls"], json!(["d5n", "e5n"]));
}

#[test]
fn a_position_has_its_reasons() {
    let studio = Studio::start();
    let why = studio.ask("why", json!({ "game": "chess", "start": "r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1" }));
    assert_eq!((&why["tactics"][0]["name"], &why["tactics"][0]["ply"]["label"]), (&json!("fork"), &json!("Nc7+")));
    assert!(why["tactics"][0]["arrows"].as_array().unwrap().contains(&json!(["attack", ["c7", "a8"]])));
    assert!(why["features"][0]["name"] == "rook count" && why["features"][0]["worth"].as_f64().unwrap() < 0.0);
    let why = studio.ask("why", json!({ "game": "kage" }));
    assert_eq!((&why["expert"]["name"], &why["tactics"]), (&json!("close-in"), &json!([])));
}

#[test]
fn a_tile_is_measured_from_the_position_that_holds_it() {
    let studio = Studio::start();
    let middle = json!({ "game": "tic-tac-toe", "region": [0.4, 0.4, 0.2, 0.2], "size": 27 });
    let (tile, spot) = (studio.ask("tile", middle.clone()), studio.ask("spot", middle));
    assert_eq!((&tile["moves"], &tile["final"], &spot["moves"]), (&json!(["b2"]), &json!(true), &json!(["b2"])));
    assert!((spot["value"].as_f64().unwrap() - 0.736).abs() < 1e-3);
    for region in [[2.0, 2.0, 1.0, 1.0], [0.0, 0.0, 0.0, 1.0]] {
        assert_eq!(studio.post("tile", json!({ "game": "tic-tac-toe", "region": region })).0, 400);
    }
}

#[test]
fn an_overflow_fails_only_the_request_that_meets_it() {
    let studio = Studio::start();
    let text = "board 1 x 1\ncounter n = 1\nmove m: pass then set n to n * 2\nwin negative when n < 0";
    let (status, answer) = studio.post("best", json!({ "game": "hex", "text": text, "player": "mcts" }));
    assert!(status == 400 && answer.to_string().contains("`n` overflowed"), "{answer}");
    assert_eq!(studio.ask("position", json!({ "game": "hex", "text": text }))["ply"], 0);
}

#[test]
fn a_move_too_small_to_draw_is_listed_by_its_beginning_and_a_sample_has_its_size() {
    let studio = Studio::start();
    let tile = studio.ask("tile", json!({ "game": "amazons", "value": "sample", "ms": 1 }));
    let next = names(&tile["next"], "move");
    assert!(next.len() == 80 && next.contains(&json!("d1d7…")) && tile["playouts"].is_u64());
    let spot = studio.ask("spot", json!({ "game": "amazons", "value": "sample" }));
    let [low, value, high] = [&spot["interval"][0], &spot["value"], &spot["interval"][1]].map(Value::as_f64);
    assert!(low <= value && value <= high && low < high, "{spot}");
}
