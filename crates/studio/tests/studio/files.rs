use super::Studio;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

#[test]
fn a_conflict_loses_neither_version() {
    let studio = Studio::start();
    let read = |name: &str| std::fs::read_to_string(studio.folder.join(name)).unwrap();
    let first = studio.ask("source/save", json!({ "game": "own.bw", "text": "first\n" }));
    let save = |keep| {
        std::fs::write(studio.folder.join("own.bw"), "theirs\r\n").unwrap();
        studio.ask(
            "source/save",
            json!({ "game": "own.bw", "text": "mine\n", "version": first["version"], "keep": keep }),
        )
    };
    assert_eq!((&save(None)["saved"], &read("own.bw")[..]), (&json!(false), "theirs\r\n"));
    assert_eq!(save(Some("theirs"))["copy"], "own.conflict-1.bw");
    assert_eq!([read("own.bw"), read("own.conflict-1.bw")], ["theirs\r\n", "mine\n"]);
    assert_eq!(save(Some("mine"))["version"], studio.ask("source", json!({ "game": "own.bw" }))["version"]);
    assert_eq!([read("own.bw"), read("own.conflict-2.bw")], ["mine\r\n", "theirs\r\n"]);
}

#[test]
fn a_change_to_an_extended_file_is_seen() {
    let studio = Studio::start();
    for size in [4, 5] {
        std::fs::write(studio.folder.join("base.bw"), format!("extends hex\noption size = {size}")).unwrap();
        let game = json!({ "game": "child.bw", "text": "extends \"base.bw\"" });
        assert_eq!(studio.ask("rules", game.clone())["rules"]["setup"]["width"], size);
        assert_eq!(studio.ask("position", game)["steps"].as_array().unwrap().len(), size * size);
    }
}

#[test]
fn a_saved_game_reads_back() {
    let studio = Studio::start();
    for (game, moves) in [("chess", "f2f3 e7e5 g2g4 d8h4"), ("amazons", "d1d7g7"), ("kage", "d5n e4e3")] {
        for format in ["pgn", "jsonl"] {
            let line = json!({ "game": game, "moves": Vec::from_iter(moves.split(' ')), "format": format, "players": ["a \"b\"", "c"] });
            let name = studio.ask("records/save", line)["file"].as_str().unwrap().to_owned();
            assert!(studio.get(&format!("/files/{name}")).1.contains("Content-Security-Policy: sandbox"));
            let base64 = BASE64_STANDARD.encode(std::fs::read(studio.folder.join(&name)).unwrap());
            let read = studio.ask("records/read", json!({ "game": game, "name": name, "base64": base64 }));
            assert_eq!(
                (&read["games"][0]["moves"], &read["games"][0]["first"]),
                (&json!(moves), &json!("a \"b\"")),
                "{name}"
            );
        }
    }
}

#[test]
fn a_file_of_another_game_names_that_game_if_only_one_fits() {
    let studio = Studio::start();
    let cases = [
        ("[White \"a\"]\n\n1. e4 e5 2. Nf3 Nc6 *", json!("chess")),
        ("[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 *", json!("crazyhouse")),
        ("(;GM[11]SZ[5];B[c3])", json!("hex")),
        ("(;GM[1]SZ[19];B[pd])", json!("go")),
        ("c3 b2", json!(null)),
        ("nothing of the kind", json!(null)),
    ];
    for (text, game) in cases {
        let file = json!({ "game": "kono", "name": "The text", "base64": BASE64_STANDARD.encode(text) });
        assert_eq!(studio.ask("records/read", file)["bundled"], game, "{text}");
    }
}

#[test]
fn a_file_that_names_its_game_is_not_read_as_another_whose_moves_it_has() {
    let header = r#"{"format":"boardwright-games","version":1,"game":"Hex","rules":"807508a95b9e9f73"}"#;
    let base64 = BASE64_STANDARD.encode(format!("{header}\n{}", json!({ "moves": "f6 e7", "result": null })));
    let read = Studio::start().ask("records/read", json!({ "game": "go", "name": "f", "base64": base64 }));
    assert_eq!((&read["count"], &read["bundled"]), (&json!(0), &json!("hex")));
}
