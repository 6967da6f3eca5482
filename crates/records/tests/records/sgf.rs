use crate::{caveats, fixture, game, game_with, moves, read, written};
use boardwright_records::Winner;

/// A game's text after its first line.
fn rewritten(game: &boardwright_engine::Game, text: &str) -> String {
    let games: Vec<_> = read(game, text).into_iter().map(Result::unwrap).collect();
    let text = String::from_utf8(written(game, &games, "a.sgf")).unwrap();
    text.split_once("SZ").unwrap().1.replace('\n', "")
}

#[test]
fn go_gives_its_moves_players_and_result() {
    let go = game("go");
    assert_eq!(moves(&go, fixture("forms/go.sgf")), ["e5 c7 g7 pass c3"]);
    let text = "Club games (1998)\r\n(\r\n;SZ[9]PlayerBlack[A\\]n\\\r\nn]PW[Bo]BR[3d]WR[2100]DT[1998-02-03]RE[W+3.5]\
                ;B[ee];W[tt])\n(;SZ[9]RE[B+Resign];B[aa];B[bb])(GM[1]SZ[9]RE[Void];W[ia])";
    assert_eq!(moves(&go, text), ["e5 pass", "a9 pass b8", "i9"]);
    let games: Vec<_> = read(&go, text).into_iter().map(Result::unwrap).collect();
    assert_eq!(games[0].players, ["A]nn", "Bo"]);
    assert_eq!((games[0].tag("BlackRank"), games[0].ratings), (Some("3d"), [None, Some(2100)]));
    assert_eq!((games[0].date(), games[0].margin), (Some("1998.02.03"), Some(-3.5)));
    let results: Vec<_> = games.iter().map(|read| read.result).collect();
    assert_eq!(results, [Some(Winner::Second), Some(Winner::First), None]);
}

#[test]
fn a_hex_game_keeps_the_move_that_was_made_after_its_end() {
    let hex = game_with("hex", &[("size", "5")]);
    let recorded = read(&hex, fixture("forms/hex.sgf")).remove(0).unwrap();
    assert_eq!((recorded.plies, recorded.steps.len(), recorded.result), (10, 9, Some(Winner::First)));
    for file in ["a.sgf", "a.pgn", "a.jsonl"] {
        assert_eq!(
            moves(&hex, written(&hex, std::slice::from_ref(&recorded), file)),
            ["c3 b4 c4 c2 d2 d1 e1 a5 b5 a4"]
        );
    }
    assert_eq!(recorded.record(&hex).replay(&hex).unwrap().moves().len(), 9);
}

#[test]
fn both_kinds_of_swap_are_ours() {
    let hex = game_with("hex", &[("swap", "on")]);
    let (pieces, sides) =
        ("(;GM[11];B[a2];W[swap-pieces];B[c4];W[resign])", "(;GM[11];B[A2];W[swap-sides];W[d3];B[resign])");
    for text in [pieces, sides] {
        assert_eq!(moves(&hex, text), ["a2 swap c4"]);
        assert_eq!(read(&hex, text)[0].as_ref().unwrap().result, Some(Winner::First));
    }
    assert!(moves(&game("hex"), pieces)[0].ends_with("add `--set swap=on`"));
}

#[test]
fn stones_that_are_set_up_are_the_start() {
    let go = game_with("go", &[("size", "5"), ("komi", "0.5")]);
    let text = "(;SZ[5]HA[2]KM[0.5];AB[bb][dd]AW[aa:ca]AE[ba];W[cc])";
    assert_eq!(read(&go, text)[0].as_ref().unwrap().record(&go).start.unwrap(), "s1s2/1S3/5/3S1/5 b");
    assert_eq!(rewritten(&go, text), "[5]KM[0.5]HA[2]AB[dd][bb]AW[aa][ca]PL[W];W[cc])");
    let later = "(;SZ[5];B[aa];W[bb]\n;AB[cc];W[dd])";
    assert_eq!(caveats(&go, later), ["f:2: game 1: it is kept up to move 2, after which stones are set up"]);
}

#[test]
fn comments_and_variations_are_kept() {
    let go = game("go");
    let tree = "C[start];B[ee]TE[1]C[a \\] b](;W[cc](;B[gc];W[gg])(;B[cg]C[or]))(;W[dd];B[de])(;C[try];W[ff]))";
    assert_eq!(moves(&go, format!("(;SZ[9]{tree}")), ["e5 c7 g7 g3"]);
    assert_eq!(rewritten(&go, &format!("(;SZ[9]{tree}")), format!("[9]KM[7.5]{tree}"));
    let nested = format!("(;SZ[9]{}{}", "(;C[]".repeat(100_000), ")".repeat(100_001));
    assert_eq!(moves(&go, nested), [""]);
}

#[test]
fn a_game_of_go_keeps_its_own_komi_and_result() {
    let go = game_with("go", &[("size", "2")]);
    let text = "(;SZ[2]KM[0.5];B[aa];W[];B[])(;SZ[2]RE[B+1.5];B[];W[];B[aa];W[];B[])";
    assert!(caveats(&go, text)[0].contains("its komi is 0.5, not 7.5"));
    let games: Vec<_> = read(&go, text).into_iter().map(Result::unwrap).collect();
    for file in ["a.sgf", "a.jsonl"] {
        let back = read(&go, written(&go, &games, file)).into_iter().map(Result::unwrap);
        let ends: Vec<_> = back.map(|read| (read.plies, read.result.unwrap(), read.margin.unwrap())).collect();
        assert_eq!(ends, [(3, Winner::First, 3.5), (5, Winner::First, 1.5)], "{file}");
    }
    assert!(games[0].record(&go).replay(&go).unwrap_err().contains("--set komi=0.5"));
}

#[test]
fn a_game_under_another_rule_of_ko_stays_whole_but_suicide_is_refused() {
    let go = game_with("go", &[("size", "4")]);
    let ko = "(;SZ[4]RE[B+R]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[bb];B[cb])";
    let recorded = read(&go, ko).remove(0).unwrap();
    assert_eq!((recorded.plies, recorded.steps.len(), recorded.result), (3, 1, Some(Winner::First)));
    assert_eq!(moves(&go, written(&go, &[recorded], "a.jsonl")), ["c3 b3 c3"]);
    assert!(moves(&go, "(;SZ[4]AB[ba][ab];W[aa])")[0].contains("move 1: `a4` is not a legal move"));
}

#[test]
fn names_are_read_in_the_character_set_of_the_file() {
    // The second byte of the first name is a backslash.
    for (name, charset, expected) in [
        (&b"\x8f\x5c"[..], "Shift_JIS", "十"),
        (b"\xc2\xed", "GB2312", "马"),
        ("马".as_bytes(), "GB2312", "马"),
        (b"Ren\xe9", "ISO-8859-1", "René"),
    ] {
        let text = [b"(;SZ[9]PB[", name, b"]CA[", charset.as_bytes(), b"];B[ee])"].concat();
        assert_eq!(read(&game("go"), text)[0].as_ref().unwrap().players[0], expected);
    }
}

#[test]
fn a_bad_game_is_named_and_the_rest_are_kept() {
    for (bad, fault) in [
        ("(;SZ[9];B[ee]\n;W[ee])", "f:3: game 2: move 2: e5 is occupied"),
        ("(;SZ[9];B[kk])", "f:2: game 2: move 1: `kk` is not on the board"),
        ("(;B[dd])", "f:2: game 2: it is Go with other options; add `--set size=19`"),
        ("(;SZ[9:7])", "f:2: game 2: its board is 9 by 7"),
        ("(;GM[11]SZ[9];B[a1])", "f:2: game 2: it is an SGF record of Hex, and not of Go"),
        ("(;SZ[9]HA[2];W[ee])", "f:2: game 2: it has a handicap, but no `AB`"),
        ("(;SZ[9]KM[lots])", "f:2: game 2: its komi, `lots`, is not a number"),
        ("(;SZ[9];B[ee]", "f:2: game 2: a game begins here and is never closed"),
        (";W[ee])", "f:2: game 2: these moves are outside any game"),
    ] {
        let found = moves(&game("go"), format!("(;SZ[9];B[aa])\n{bad}\n(;FF[4]GM[1]SZ[9];B[bb])"));
        assert!(found.len() == 3 && found[0] == "a9" && found[2] == "b8" && found[1].starts_with(fault), "{found:?}");
    }
    assert_eq!(moves(&game("go"), "(;SZ[9];B[e"), ["f:1: game 1: the file is cut short here"]);
}

#[test]
fn a_hex_game_with_no_game_number_does_not_pass_for_go() {
    let (hex, go) = (game_with("hex", &[("size", "9"), ("swap", "on")]), game("go"));
    for (text, played) in [
        ("(;FF[4]EV[hex.ld.DEFAULT]PB[Ann]PW[Bo]SZ[9]RE[B];W[ac];B[dh];W[ie];B[resign])", "a3 d8 i5"),
        ("(;FF[4]EV[null]PB[Ann]PW[Bo]SZ[9]RE[B];W[ab];B[swap];W[cd])", "a2 swap c4"),
        ("(;FF[4]PB[Ann]PW[Bo]SZ[9]RE[B+];B[f6];W[e7])", "f6 e7"),
    ] {
        let record = read(&hex, text).remove(0).unwrap().record(&hex);
        assert_eq!((&record.moves[..], &record.first[..]), (played, "Ann"));
        assert_eq!((record.start, record.result), (None, Some(Winner::First)));
        assert!(moves(&go, text)[0].ends_with("an SGF record of Hex, and not of Go"), "{text}");
    }
    assert_eq!(moves(&go, "(;FF[4]EV[Hexham Open]SZ[9];B[ee])"), ["e5"]);
}
