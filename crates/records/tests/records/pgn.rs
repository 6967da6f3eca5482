use crate::{caveats, fixture, game, moves, public_data, read};
use boardwright_engine::Game;
use boardwright_records::{Filter, Games, Winner, pgn, san};
use serde_json::{Value, json};
use std::path::Path;

const FOOLS_MATE: &str = "f2f3 e7e5 g2g4 d8h4";

fn counts(game: &Game, path: &Path) -> Value {
    let (good, bad): (Vec<_>, Vec<_>) = Games::open(path, game).unwrap().partition(Result::is_ok);
    let plies: u32 = good.iter().flatten().map(|read| read.plies).sum();
    json!({ "games": good.len(), "plies": plies, "skipped": bad.len() })
}

fn movetext(game: &Game, text: &str) -> String {
    let written = pgn::text(game, &read(game, text).remove(0).unwrap());
    written.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

#[test]
fn files_as_people_write_them_give_their_counts() {
    let (chess, folder) = (game("chess"), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/pgn-forms"));
    let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        assert_eq!(&counts(&chess, &folder.join(name)), expected, "{name}");
    }
    let latin = Games::open(&folder.join("windows-1252-name.pgn"), &chess).unwrap().next().unwrap();
    assert_eq!(latin.unwrap().players[0], "René");
    for typed in [
        "1.f3 e5 2.g4?? Qh4#",
        "% escaped\n{before} [event “x”][Round \"a \"b\" c\"]\r1 F3 E5 ; rest of line\r2 G4 QH4++ 0–1 (mate)",
        "1. f2f3 1... e5 2. Pg4$4 2. ... qd8-h4 *\n{after}\nThe end.",
        "f2f3 e7e5\ng2g4 d8h4",
    ] {
        assert_eq!(moves(&chess, typed), [FOOLS_MATE], "{typed}");
    }
}

#[test]
fn a_bad_game_is_named_by_line_and_move_and_the_rest_are_kept() {
    let chess = game("chess");
    for (bad, fault) in [
        ("1. e4 e5\n2. Nf3 Ke6 1-0", "f:4: game 2: move 2...: `Ke6` is not a legal move in rnbqkbnr/"),
        ("1. e4 d5 2. d5 *", "f:3: game 2: move 2: `d5` is not a legal move"),
        ("1. d4 d5 2. Nf3 e6 3. Nd2 *", "f:3: game 2: move 3: `Nd2` could be N"),
        ("1. e4 castles *", "f:3: game 2: move 1...: `castles` is not a move"),
        ("1. e4 {oops e5 1-0", "f:3: game 2: a comment begins here and is never closed"),
        ("1. e4 (1. d4 e5 1-0", "f:3: game 2: a variation is never closed"),
        ("1. e4 ) 1-0", "f:3: game 2: a `)` closes no variation"),
        (&format!("1. e4 {} *", "(".repeat(100_000)), "f:3: game 2: variations nest over"),
        ("[White \"A\n1. e4 *", "f:3: game 2: `[White \\\"A` is not a tag"),
        ("[FEN \"8/8 w\"]\n*", "f:3: game 2: cannot use this position"),
        ("[Variant \"Atomic\"]\n1. e4 *", "f:3: game 2: it is a game of another variant, `Atomic`"),
    ] {
        let found = moves(&chess, format!("1. d4 *\n[Event \"b\"]\n{bad}\n\n[Event \"c\"]\n1. c4 *"));
        assert!(found.len() == 3 && found[0] == "d2d4" && found[2] == "c2c4", "{found:?}");
        assert!(found[1].starts_with(fault), "{found:?}");
    }
    assert_eq!(moves(&chess, "1. d4 *\n[Event \"b\"]\n1. e4 e5")[1], "f:3: game 2: the file is cut short here");
}

#[test]
fn a_game_may_run_past_a_draw_that_nobody_claimed() {
    let (chess, shuffle) = (game("chess"), "1. Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    let ended = |end| read(&chess, format!("{shuffle} {end}")).remove(0).map(|read| (read.plies, read.result));
    assert_eq!(ended("e4 0-1"), Ok((9, Some(Winner::Second))));
    assert_eq!(ended("1-0"), Ok((8, Some(Winner::First))));
    assert_eq!(ended(""), Ok((8, Some(Winner::Draw))));
}

#[test]
fn games_at_odds_and_with_slips_are_kept_with_a_note() {
    let chess = game("chess");
    for (name, expected, note) in [
        (
            "null-move",
            "c2c4 e7e5 g2g3",
            Some("f:4: game 1: move 2...: `Z0` is a null move, and the game is kept up to it"),
        ),
        ("odds", "e2e4 e7e5", None),
        ("extra-pieces", "e2e4 e7e5", None),
        (
            "stale-castling",
            "e2e4 e7e5",
            Some("f:7: game 1: `Q` is left out of its position, since the pieces do not allow it"),
        ),
    ] {
        let bytes = fixture(&format!("forms/{name}.pgn"));
        assert_eq!(moves(&chess, &bytes), [expected]);
        assert_eq!(caveats(&chess, &bytes), Vec::from_iter(note));
    }
    for null in ["--", "0000", "@@@@"] {
        assert_eq!(movetext(&chess, &format!("1. e4 {null} 2. d4 *")), format!("1. e4 {{ {null} d4 }} *"));
    }
    let mated = "1. f3 e5 2. g4 Qh4# 1-0";
    assert_eq!(read(&chess, mated)[0].as_ref().unwrap().result, Some(Winner::Second));
    assert!(caveats(&chess, mated)[0].contains("its result, a win for the first player, contradicts its moves"));
}

#[test]
fn comments_glyphs_and_variations_are_kept() {
    let chess = game("chess");
    let typed =
        "[Event \"x\"]\n{Start} 1. e4! {two\n[%clk 0:01]} e5 (1... c5 2. Nf3 (2. c3 ±) d6) (1... e6 2. -- d5) 2. Nf3 *";
    let written = "{ Start } 1. e4 $1 { two [%clk 0:01] } 1... e5 (1... c5 2. Nf3 (2. c3 $16) 2... d6) \
                   (1... e6 { -- d5 }) 2. Nf3 *";
    assert_eq!(movetext(&chess, typed), written);
    assert_eq!(movetext(&chess, &format!("[Event \"x\"]\n{written}")), written);
}

#[test]
fn san_is_written_as_the_standard_asks() {
    let chess = game("chess");
    for (game, fen, name, expected) in [
        (&chess, "1k6/8/8/8/4Q2Q/8/8/K6Q w", "h4e1", "Qh4e1"),
        (&chess, "1k6/8/8/8/7R/8/8/K6R w", "h1h2", "R1h2"),
        (&chess, "4k3/8/8/8/1b6/2N3N1/8/4K3 w", "g3e4", "Ne4"),
        (&chess, "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "exd6"),
        (&chess, "3rk3/2P5/8/8/8/8/8/4K3 w", "c7d8q", "cxd8=Q+"),
        (&chess, "r3k3/8/8/8/8/8/8/3K4 b q", "e8c8", "O-O-O+"),
        (&game("crazyhouse"), "6rk/6pp/8/8/8/8/8/K7[N] w", "N@f7", "N@f7#"),
        (&game("capablanca"), "5k4/10/10/10/10/10/10/5K3R w K", "f1i1", "O-O"),
        (&game("xiangqi"), "3k5/9/9/9/2P1P4/9/9/9/9/4K4 w", "c6d6", "cd6"),
    ] {
        let mut position = game.position(fen).unwrap();
        let step = position.clone().play_named(name).unwrap()[0];
        assert_eq!(san(&mut position, step), expected);
    }
}

#[test]
fn filters_choose_by_player_rating_and_move() {
    let text = "[White \"Ann\"][Black \"Bo\"][WhiteElo \"1500\"][BlackElo \"2100\"]\n1. e4 e5 2. d4 *\n\
                [White \"Bo\"][Site \"https://example.org/2\"]\n1. d4 *";
    let chess = game("chess");
    let kept = |filter| -> Vec<_> {
        Games::read(text.as_bytes(), "f", &chess).unwrap().filtered(filter).map(|read| read.unwrap().plies).collect()
    };
    let player = |name: &str| Filter { player: Some(name.into()), ..Filter::default() };
    assert_eq!(kept(player("bo")), [3, 1]);
    assert_eq!(kept(Filter { min_rating: Some(2100), ..player("bo") }), [3]);
    assert_eq!(kept(Filter { min_rating: Some(2100), ..player("ann") }), [0; 0]);
    assert_eq!(kept(Filter { from_move: Some(2), ..Filter::default() }), [3]);
    let games: Vec<_> = read(&chess, text).into_iter().flatten().collect();
    assert!(
        !player("bo").admits_move(&games[0], &chess.start()) && player("bo").admits_move(&games[1], &chess.start())
    );
    assert_eq!(games[1].link(), Some("https://example.org/2"));
}

#[test]
#[ignore = "needs the public data"]
fn the_public_games_give_their_counts() {
    let chess = game("chess");
    for (name, games, plies) in [
        ("lichess-2013-01.pgn", 100, 6_193),
        ("lichess-2013-02.pgn", 2_413, 168_280),
        ("lichess-2025-05.pgn", 438, 28_538),
        ("one-player.pgn", 3_970, 285_211),
    ] {
        let expected = json!({ "games": games, "plies": plies, "skipped": 0 });
        assert_eq!(counts(&chess, &public_data("chess").join(name)), expected);
    }
}
