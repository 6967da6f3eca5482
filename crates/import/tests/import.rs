//! `benches/agree_import.py` compares play with Fairy-Stockfish's. These tests are about the text and the errors.

use boardwright_import::import;
use boardwright_rules::Source;

const SAMPLES: &str = include_str!("samples.ini");

fn imported(ini: &str, variant: &str) -> Result<String, String> {
    import(&Source::from_text("v.ini", ini), variant, "Title").map_err(|error| error.to_string())
}

fn statements(ini: &str, variant: &str) -> Vec<String> {
    let text = imported(ini, variant).unwrap().replace("\n    ", " ");
    text.lines().skip(2).filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}

#[test]
fn a_variant_of_chess_states_only_its_differences() {
    assert_eq!(
        statements(SAMPLES, "steed"),
        ["extends chess", "without insufficient-material", "piece knight N goes \"NW\""]
    );
}

#[test]
fn a_new_way_to_win_is_tried_before_stalemate() {
    let rules = Source::from_text("rules", &imported(SAMPLES, "summit").unwrap()).check(&[]).unwrap().rules;
    assert_eq!(rules.ending_names, ["flag", "checkmate", "stalemate", "repetition", "fifty-moves"]);
}

#[test]
fn a_game_unlike_chess_stands_alone_with_its_pieces_named() {
    let ini = "[race]\nmaxFile = d\nmaxRank = 4\ncustomPiece1 = c:fC\nstartFen = c3/4/4/3C\nstalemateValue = loss";
    let expected = ["board 4 x 4", "positions in FEN", "piece forward-camel C goes \"fC\"", "start \"c3/4/4/3C\""];
    assert_eq!(statements(ini, "race")[1..], [&expected[..], &["lose stalemate when no moves"]].concat());
}

#[test]
fn the_samples_say_their_special_rules() {
    for (variant, statement) in [
        ("corners", "draw no-progress when clock >= 20"),
        ("pockets", "after knight-leaves-zone: put centaur on target and knight if origin on my ranks 4..5"),
        ("blasts", "let check = my king on (attacked and not sheltered)"),
        ("rows", "compulsory move drop-stone: drop stone from hand on empty then clear clock"),
    ] {
        assert!(statements(SAMPLES, variant).contains(&statement.to_owned()), "{variant} lacks {statement}");
    }
}

#[test]
fn a_piece_that_takes_a_letter_is_no_longer_a_choice_of_promotion() {
    let statements = statements("[v:chess]\nchancellor = q", "v");
    assert!(statements.contains(&"without queen, insufficient-material".to_owned()), "{statements:?}");
    assert!(!statements.iter().any(|statement| statement.starts_with("promote")));
}

#[test]
fn every_built_in_parent_is_imported_or_refused_by_a_key() {
    let headings = include_str!("../src/parents.ini").lines().filter_map(|line| line.strip_prefix('['));
    for parent in headings.filter_map(|heading| heading.split([':', ']']).next()).filter(|&name| name != "refused") {
        match imported(&format!("[v:{parent}]"), "v") {
            Ok(text) => assert!(Source::from_text("rules", &text).check(&[]).unwrap().warnings.is_empty(), "{parent}"),
            Err(error) => assert!(error.starts_with("v.ini:1: cannot honour `"), "{parent}: {error}"),
        }
    }
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    let clean = imported(SAMPLES, "pockets").unwrap();
    for saved in [
        format!("\u{feff}My variants\n\n{SAMPLES}").replace('\n', "\r\n"),
        SAMPLES.replace('\n', " \n\n\t").replace(" = ", "="),
        SAMPLES.replace("[pockets]", "[pockets] ; with drops\n; a comment"),
        format!("[other]\nnot an entry\n{SAMPLES}"),
    ] {
        assert_eq!(imported(&saved, "pockets").unwrap(), clean);
    }
}

#[test]
fn names_stay_text() {
    let name = "a\" win when yes #";
    let text = import(&Source::from_text("v.ini", &format!("[{name}:chess]")), name, "b\"\nlimit 1").unwrap();
    let rules = Source::from_text("rules", &text).check(&[]).unwrap().rules;
    assert_eq!(rules.name, "b''limit 1");
    assert!(rules.about.contains("a' win when yes #"));
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (ini, message) in [
        ("", "v.ini: the file has no variant called `v1`; it has no heading such as `[name:chess]`"),
        ("[v2]", "v.ini: the file has no variant called `v1`; did you mean `v2`?"),
        ("[other]", "choose one with `--variant`, such as `other`"),
        ("[v1:ches]", "v.ini:1: the parent `ches` is neither built in nor in this file; did you mean `chess`?"),
        ("[v1:v1]", "v.ini:1: the parent `v1` must be defined above"),
        ("[a:v1]\n[v1:a]", "v.ini:1: the parent `v1` must be defined above"),
        ("[v1]\n[v1]", "v.ini:2: `v1` is defined already, at line 1"),
        (
            "[v1:chess]\n\nmustcapture = true",
            "v.ini:3: `mustcapture` is not a key of this format; did you mean `mustCapture`?",
        ),
        ("[v1:chess]\ncastling", "v.ini:2: expected `key = value`"),
        ("[v1:chess]\ncastling = no", "v.ini:2: `castling = no`: expected true or false"),
        ("[v1:chess]\nmaxRank = 11", "v.ini:2: `maxRank = 11`: expected a number from 1 to 10"),
        ("[v1:chess]\nflagRegion = é9", "v.ini:2: `flagRegion = é9`: expected squares"),
        ("[v1:chess]\nflagPiece = z", "no piece has the letter `z`"),
        ("[v1:chess]\nmaxFile = 9", "v.ini:1: cannot honour `startFen = "),
        (
            "[v1:chess]\ngating = true\ntwoBoards = true",
            "v.ini:2: cannot honour `gating = true`\nv.ini:3: cannot honour `twoBoards",
        ),
        ("[v1:makruk]", "v.ini:1: cannot honour `countingRule`, inherited from `makruk`"),
        ("[v1:racingkings]", "v.ini:1: cannot honour `flagMove = true`, inherited from `racingkings`"),
        (
            "[v1:chess]\ncustomPiece1 = n:CC",
            "v.ini:2: cannot honour `customPiece1 = n:CC`: in `CC`, only W, F and N can ride",
        ),
        ("[v1:chess]\ncustomPiece1 = n:fRbpR", "does not keep `fR` and `bpR` apart"),
        ("[v1:chess]\namazon = a\npromotedPieceType = q:a", "v.ini:3: cannot honour `promotedPieceType = q:a`"),
        ("[v1:chess]\nstartFen = 4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "it has an illegal check"),
        ("[v1:chess]\nconnectN = 8", "v.ini:1: this variant cannot be written as rules: the game ends"),
    ] {
        let error = imported(ini, "v1").unwrap_err();
        assert!(error.contains(message), "{ini}\ngave {error}");
    }
}

#[test]
fn a_child_can_switch_off_a_key_that_is_refused() {
    assert!(imported("[v:racingkings]\nflagMove = false", "v").is_ok());
}
