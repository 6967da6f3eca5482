//! Random games through every format that is written, and damaged copies of the files.

use crate::{fixture, game, game_with, read, written};
use boardwright_engine::{Game, Rng};
use boardwright_records::Recorded;

fn random_game(game: &Game, rng: &mut Rng) -> Recorded {
    let (mut position, mut legal, mut steps) = (game.start(), Vec::new(), Vec::new());
    while position.steps_or_rolls(&mut legal).is_none() && (position.ply() < 150 || position.is_mid_move()) {
        steps.push(legal[rng.below(legal.len())]);
        position.play_unchecked(steps[steps.len() - 1]);
    }
    Recorded { steps, plies: position.ply(), players: ["A \"B\" \\".into(), "é]".into()], ..Recorded::default() }
}

#[test]
fn every_bundled_game_comes_back_from_every_format() {
    for name in boardwright_rules::bundled_names() {
        let (game, mut rng) = (game(name), Rng::new(1));
        let games: Vec<_> = (0..4).map(|_| random_game(&game, &mut rng)).collect();
        let own = match name {
            "draughts" => Some("a.pdn"),
            "go" | "gomoku" | "hex" | "othello" | "tic-tac-toe" => Some("a.sgf"),
            _ => None,
        };
        let formats = if game.rules().has_chance() { 1 } else { 3 };
        for file in ["a.jsonl.gz", "a.pgn.zst", "a.txt.bz2"].into_iter().take(formats).chain(own) {
            let back = read(&game, written(&game, &games, file));
            assert_eq!(back.len(), games.len(), "{name} {file}");
            for (back, original) in back.into_iter().zip(&games) {
                let back = back.unwrap_or_else(|fault| panic!("{name} {file}: {fault}"));
                assert!(back.steps == original.steps && back.plies == original.plies, "{name} {file}");
                assert!(back.players == original.players || file.contains("txt"), "{:?}", back.players);
            }
        }
    }
}

#[test]
fn chess960_is_read_as_lichess_exports_it_and_its_setup_is_written_as_a_position() {
    let game = game("chess960");
    let export = "[Variant \"Chess960\"]\n[FEN \"rk4r1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w KQkq - 0 1\"]\n[SetUp \"1\"]\n\n1. O-O O-O-O *";
    let first = read(&game, export).remove(0).unwrap();
    assert_eq!(first.record(&game).moves, "f1g1 b8a8");
    assert!(String::from_utf8(written(&game, &[first], "a.pgn")).unwrap().contains("1. O-O O-O-O"));
    for original in (0..6).map(|seed| random_game(&game, &mut Rng::new(seed))) {
        let back = read(&game, written(&game, std::slice::from_ref(&original), "a.pgn")).remove(0).unwrap();
        assert!(back.start.is_some() && back.steps == original.steps[1..]);
    }
}

#[test]
fn damage_never_panics_and_a_cut_archive_is_reported() {
    let mut rng = Rng::new(2);
    for (name, file) in [("chess", "a.pgn"), ("othello", "a.txt")] {
        let game = game(name);
        let games: Vec<_> = (0..4).map(|_| random_game(&game, &mut rng)).collect();
        let clean = written(&game, &games, file);
        for _ in 0..500 {
            let (mut bytes, noise) = (clean.clone(), b"{}()[]\"\\\n $.-1x\xe9\xff");
            (0..2).for_each(|_| bytes[rng.below(clean.len())] = noise[rng.below(noise.len())]);
            assert!(read(&game, &bytes).iter().any(Result::is_ok), "{}", String::from_utf8_lossy(&bytes));
        }
        let archive = written(&game, &games, &format!("{file}.gz"));
        let cut = read(&game, &archive[..archive.len() - 30]);
        assert!(cut[0].is_ok() && cut.last().unwrap().as_ref().is_err_and(|fault| fault.contains("cannot be read")));
    }
}

#[test]
fn whatever_is_read_from_a_mutated_file_can_be_written_and_read_again() {
    let (mut rng, noise) = (Rng::new(3), b"()[];:\\{}\" \n.-+=x/019aBWKHE\xe9");
    let tree = b"(;SZ[9]CA[GBK]HA[2]AB[aa:bb]RE[W+2];W[ee]C[x](;B[];W[];B[cc])(;B[dd]TE[1]))".to_vec();
    let jumps = b"[GameType \"21\"][FEN \"B:W6,7,14-15,K32:B2\"] 1. 2x11x18 (1. 2x9x18) 32-27 1-1".to_vec();
    for (game, clean, file) in [
        (game("go"), tree, "a.sgf"),
        (game_with("hex", &[("size", "5")]), fixture("forms/hex.sgf"), "a.sgf"),
        (game("othello"), fixture("forms/othello.ggf"), "a.sgf"),
        (game("othello"), fixture("forms/othello.obf"), "a.jsonl"),
        (game("draughts"), jumps, "a.pdn"),
        (game("xiangqi"), fixture("forms/xiangqi-wxf.txt"), "a.pgn"),
        (game("xiangqi"), fixture("forms/xiangqi-iccs.pgn"), "a.pgn"),
        (game("chess"), fixture("forms/stale-castling.pgn"), "a.pgn"),
    ] {
        let mut kept = Vec::new();
        for _ in 0..300 {
            let mut bytes = clean.clone();
            for _ in 0..=rng.below(3) {
                let at = rng.below(bytes.len());
                bytes.splice(at..at + rng.below(2), (0..rng.below(3)).map(|_| noise[rng.below(noise.len())]));
            }
            kept.extend(read(&game, bytes).into_iter().flatten());
        }
        let moves = |recorded: &Recorded| Ok((recorded.record(&game).moves, recorded.result));
        let back = read(&game, written(&game, &kept, file)).into_iter().map(|read| read.and_then(|read| moves(&read)));
        assert!(kept.len() > 5);
        assert_eq!(back.collect::<Vec<_>>(), kept.iter().map(moves).collect::<Vec<Result<_, String>>>(), "{game:?}");
    }
}
