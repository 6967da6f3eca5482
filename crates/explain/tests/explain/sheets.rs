use crate::{bundled, random_rules, written};
use boardwright_engine::Rng;
use boardwright_explain::{Landing, Manner, RuleSheet, Shows};
use boardwright_rules::{Player, Source, bundled_names};

fn assert_says(sheet: &str, sentences: &[&str]) {
    sentences.iter().for_each(|sentence| assert!(sheet.contains(sentence), "no `{sentence}` in\n{sheet}"));
}

fn sheet(text: &str) -> String {
    RuleSheet::of(&written(text)).to_markdown()
}

#[test]
fn every_bundled_game_is_told_once_for_both_players_and_briefly() {
    for name in bundled_names() {
        let sheet = RuleSheet::of(&bundled(name));
        let (text, words) = (sheet.to_text(), sheet.sections.iter().map(|section| section.word_count()).sum::<usize>());
        let second = bundled(name).called(Player::Second);
        let heading = second.replace("the second", "Second");
        assert!(!text.contains(&format!("For {second}:")) && !text.contains(&format!(". {heading}:")), "{text}");
        // Chess960 adds to all of chess a castling from any squares, which is told at length.
        let most = if name == "chess960" { 1_500 } else { 1_100 };
        assert!((40..most).contains(&words), "{name} has {words} words");
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    }
}

#[test]
fn the_idioms_of_board_games_are_recognised() {
    for (name, sentences) in [
        (
            "chess",
            &[
                "after which your king is attacked.",
                "The en-passant mark counts only if it changes the legal moves.",
                "only if h1 [h8] holds a friendly rook and has the castling mark",
                "and e1 and f1 [e8 and f8] are not attacked.",
            ][..],
        ),
        ("crazyhouse", &["a bishop, a rook or a queen from your hand", "Take into your hand as a pawn any piece"]),
        ("go", &["remove every enemy stone whose group does not touch an empty point.", "White adds 7.5"]),
        ("hex", &["a group of friendly stones joins rank 1 [file a] to rank 11 [file k]."]),
        ("kage", &["You lose if there is no path from your king to beyond the edge", "on any edge that has none"]),
        (
            "othello",
            &[
                "flip every disc that lies in an unbroken line of enemy discs",
                "you have nowhere to put a disc and your opponent has nowhere to put a disc.",
            ],
        ),
        (
            "quoridor",
            &["or the edge just beyond, then one square at a right angle without crossing a wall, to an empty"],
        ),
        ("connect-four", &["not directly above an empty square", "four or more friendly discs in a row"]),
        ("draughts", &["it becomes a king, and its move ends there.", "you may play nothing else"]),
    ] {
        assert_says(&RuleSheet::of(&bundled(name)).to_markdown(), sentences);
    }
}

#[test]
fn an_ending_is_left_out_only_if_the_move_cannot_bring_it_about() {
    assert!(!sheet("extends tic-tac-toe").contains("You lose"));
    assert_says(&sheet("extends tic-tac-toe\nmove gift: drop their stone on empty"), &["You lose if there are three"]);
    let suicide = sheet("extends simple-chess\npiece rook R goes ride(orthogonal)");
    assert_says(&suicide, &["You lose if your king is not on the board."]);
}

#[test]
fn a_threat_that_is_not_the_rules_own_is_spelled_out() {
    let sheet = sheet("extends simple-chess\nforbid near when my king on (adjacent from their king)");
    assert!(!sheet.contains("attacked"));
    assert_says(&sheet, &["after which your king is one square in any direction from the enemy king."]);
}

#[test]
fn players_with_different_rules_are_told_apart() {
    let sheet = sheet("board 5 x 5\npiece fox goes (if first then diagonal else forward) [empty]\nstart fox on a1 b1");
    assert_says(
        &sheet,
        &["First player: Moves one square diagonally to an", "Second player: Moves one square forward"],
    );
}

#[test]
fn players_are_called_by_their_names() {
    let othello = [
        "1 to 8 from Black's side.",
        "- **Black:** Discs on",
        "- **White:** Discs on",
        "Black begins",
        "White's pieces are in lower case.",
    ];
    assert_says(&sheet("extends othello"), &othello);
    let hunt = "first is \"Fox\", second is \"<b>*Geese* [a](b)\"\nboard 5 x 5\nstart beast on a1\n\
                piece beast goes (if first then diagonal else forward) [empty]";
    assert_says(
        &sheet(hunt),
        &["Fox: Moves one square diagonally", "\\<b>\\*Geese\\* [a]\\(b): Moves one square forward"],
    );
}

#[test]
fn only_a_written_limit_is_called_a_draw() {
    let shuffle = "board 3 x 3\npiece x goes adjacent [empty]\nstart x on a1";
    assert_says(&sheet(shuffle), &["after 2,000 moves is stopped, with no winner."]);
    assert_says(&sheet(&format!("{shuffle}\nlimit 30 plies")), &["after 30 moves is drawn."]);
}

#[test]
fn a_power_is_told_once_with_its_count() {
    let near = "board 7 x 7\npiece stone\nmove place: drop stone on empty\nscore count(mine)\n\
                end over when no mine or no (empty and (adjacent^1..2 from occupied))";
    let near = sheet(near);
    assert_eq!(near.matches("from a stone by going (like a king) one or two times").count(), 1, "{near}");
    assert!(!near.contains("leap"), "{near}");
}

#[test]
fn plain_steps_are_told_together_when_the_search_has_run_out() {
    let tangle =
        |steps| format!("win far-{steps} when my x on (adjacent [empty] adjacent adjacent^{steps} from rim)\n");
    let sheet = sheet(&format!(
        "players 1\nboard 9 x 9\npiece x goes forward\nstart x on a1\n{}",
        String::from_iter((1..9).map(tangle))
    ));
    assert!(!sheet.contains("leap of one square"), "{sheet}");
}

#[test]
fn places_and_conditions_are_told_the_short_way() {
    let stones = |place: &str, rest: &str| sheet(&format!("piece stone\nmove place: drop stone on {place}\n{rest}"));
    let hexagon = ["a hexagon of hexagonal cells, four to a side.", "d2 touches c2, e2, d1, d3, e1 and c3.\n"];
    assert_says(&stones("empty", "board hexagon 4"), &hexagon);
    assert_says(&stones("empty and not (a1 d4 g7)", "board 7 x 7"), &["on an empty square outside a1, d4 and g7."]);
    let full = stones("all", "board 3 x 3\nend full when no empty or no mine\nscore count(mine)");
    assert_eq!(full.matches("no empty square").count(), 1, "{full}");
    let blast = sheet("extends simple-chess\nafter blast: remove (adjacent from target) and not pawn");
    assert_says(&blast, &["Remove the piece on every square that holds a knight,"]);
}

#[test]
fn an_authors_text_is_not_markup() {
    let sheet = sheet("game \"<b>*x*</b>\"\nabout \"# [a](b)\"\nextends kono");
    assert!(sheet.starts_with("# \\<b\\>\\*x\\*\\<\\/b\\>\n\n\\# \\[a\\]\\(b\\)\n"), "{sheet}");
}

#[test]
fn a_diagram_tells_leaps_from_clear_ways_and_moves_from_captures() {
    let sheet = RuleSheet::of(&bundled("legacy-of-ibis"));
    let charger = sheet.sections.iter().find(|section| section.piece == Some('C')).unwrap();
    let rows = &charger.diagram.as_ref().unwrap().rows;
    assert_eq!(rows[2][2], Shows::Piece('C'));
    assert_eq!(rows[0][0], Shows::Destination(Manner::Clear, Landing::Either));
    assert_eq!(rows[1][0], Shows::Destination(Manner::Leap, Landing::Either));
    assert_eq!(rows[1][1], Shows::Destination(Manner::Clear, Landing::Capture));
    assert!(rows[3..].iter().flatten().all(|&shows| shows == Shows::Nothing));
}

#[test]
fn any_rules_are_told_with_balanced_brackets() {
    for seed in 0..std::env::var("BOARDWRIGHT_RANDOM_GAMES").map_or(10, |count| count.parse().unwrap()) {
        let text =
            if seed % 3 == 2 { random_rules::cells::generate } else { random_rules::generate }(&mut Rng::new(seed));
        let Ok(checked) = Source::from_text("test", &text).check(&[]) else { continue };
        let sheet = RuleSheet::of(&checked.rules).to_markdown();

        assert!(!sheet.contains(|letter: char| letter.is_control() && letter != '\n'), "{text}");
        assert_eq!(sheet.matches('(').count(), sheet.matches(')').count(), "{text}");
    }
}
