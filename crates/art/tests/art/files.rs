use crate::{alphabet, bundled, written};
use boardwright_art::{CONTACT_SHEET, PRINT_AND_PLAY, PieceSet, SUMMARY};
use boardwright_explain::{Block, RuleSheet};
use boardwright_rules::{Rules, bundled_names};
use serde_json::Value;
use std::collections::BTreeSet;
use tempfile::{TempDir, tempdir};

fn exported(rules: &Rules) -> (TempDir, Value) {
    let folder = tempdir().unwrap();
    let (files, summary) = PieceSet::stones(rules).files(rules, boardwright_work::Context::unlimited());
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    (folder, summary)
}

fn read(folder: &TempDir, name: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(folder.path().join(name)).unwrap()).into_owned()
}

#[test]
fn the_starting_position_is_in_the_players_colours_and_a_chess_programs_files_are_not() {
    let (folder, _) = exported(&bundled("xiangqi"));
    let red = r##"fill="#c62d24""##;
    assert!(read(&folder, CONTACT_SHEET).contains(red) && !read(&folder, "wK.svg").contains(red));
}

#[test]
fn every_bundled_game_is_exported() {
    for name in bundled_names() {
        let (folder, summary) = exported(&bundled(name));
        assert_eq!(
            serde_json::from_str::<Value>(&read(&folder, SUMMARY)).unwrap()["fingerprint"],
            summary["fingerprint"]
        );
        let label = format!("({})", bundled(name).board.squares.iter().next().unwrap());
        assert!(
            read(&folder, PRINT_AND_PLAY).contains(&label) == bundled(name).has_board()
                && !read(&folder, CONTACT_SHEET).contains("NaN"),
            "{name}"
        );
    }
}

#[test]
fn pieces_have_the_names_that_lichess_and_xboard_look_for() {
    let (folder, summary) = exported(&bundled("capablanca"));
    let chancellor =
        ["wC.svg", "WhiteMarshall.svg", "WhiteChancellor.svg", "bC.svg", "BlackMarshall.svg", "BlackChancellor.svg"];
    assert_eq!(summary["pieces"][7]["files"], serde_json::json!(chancellor));
    assert_eq!(read(&folder, "wN.svg"), read(&folder, "WhiteKnight.svg"));
    assert_ne!(read(&folder, "wN.svg"), read(&folder, "bN.svg"));
    assert!(
        ["viewBox=\"0 0 45 45\"", "stroke-width=\"1.5\""].iter().all(|part| read(&folder, "bK.svg").contains(part))
    );
}

#[test]
fn xiangqi_has_the_names_that_xboard_gives_its_pieces() {
    let (folder, _) = exported(&bundled("xiangqi"));
    let names = ["Rook", "Knight", "Elephant", "Advisor", "Gold", "Canon", "Pawn"];
    for (letter, name) in "RNBAKCP".chars().zip(names) {
        assert_eq!(read(&folder, &format!("b{letter}.svg")), read(&folder, &format!("Black{name}.svg")), "{name}");
    }
}

#[test]
fn no_two_pieces_share_a_file() {
    let (_, summary) = exported(&alphabet());
    let files = summary["pieces"].as_array().unwrap().iter().flat_map(|piece| piece["files"].as_array().unwrap());
    assert_eq!(files.map(|file| file.as_str().unwrap().to_lowercase()).collect::<BTreeSet<_>>().len(), 4 * 26);
}

#[test]
fn a_name_stays_text() {
    let (folder, _) =
        exported(&written("game \"<b>) Tj & \\\"\nboard 3 x 3\npiece stone\nmove place: drop stone on empty"));
    assert!(!read(&folder, CONTACT_SHEET).contains("<b>"));
    assert!(read(&folder, PRINT_AND_PLAY).contains(r"(<b>\) Tj & \\)"));
}

#[test]
fn the_pdf_has_every_word_of_the_rules() {
    for name in ["xiangqi", "hex"] {
        let rules = bundled(name);
        let pdf = read(&exported(&rules).0, PRINT_AND_PLAY);
        let sheet = RuleSheet::of(&rules);
        let texts = sheet.sections.iter().flat_map(|section| &section.blocks).flat_map(Block::texts);
        // A line with a letter beyond ASCII is stored in hexadecimal.
        let words = texts.filter(|text| text.is_ascii()).flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        words.fold(pdf.as_str(), |rest, word| &rest[rest.find(word).unwrap_or_else(|| panic!("{name}: {word}"))..]);
    }
}

#[test]
fn a_large_board_is_printed_in_parts_with_every_cell_once() {
    let (folder, _) = exported(&written("board 26 x 26, hexagonal\npiece stone\nmove place: drop stone on empty"));
    let pdf = read(&folder, PRINT_AND_PLAY);
    assert!(pdf.contains("part 2 of"));
    assert!(["(b2)", "(m13)", "(y25)"].iter().all(|cell| pdf.matches(cell).count() == 1));
}
