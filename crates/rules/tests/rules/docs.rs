//! The manual's examples are real rules: its whole files, and the fragments in the reference's tables and prose.

#[path = "../common/manual.rs"]
mod pages;

use boardwright_rules::{Source, bundled_names};
use pages::Page;

/// A game with everything that a fragment may mention. A line is left out where the fragment declares the same.
const SURROUNDINGS: &str = "game \"Example\"
option size = 8
option line = 4
board 12 x 12
piece pawn
piece knight N
piece rook
piece queen
piece king
piece stone
piece guard with 3 in hand
marker wall on edges, 10 each
mark castling
counter clock
counter lives = 3 each
move push: pawn goes forward [empty]
move capture: pawn goes forward-diagonal [theirs]
move recruit: drop pawn, knight, rook from hand on empty
let check = my king on attacked
let playable = empty
score count(mine)";

/// The places where a fragment may belong.
const FRAMES: &[&str] = &[
    "{}",
    "let tried = {}\nwin example when tried = tried",
    "move example: pawn goes {}",
    "move example: pawn goes forward {}",
    "move example: pawn goes \"{}\"",
    "move example: pass then remove {}",
    "move example: pawn goes forward then remove {}",
    "win example when {}",
    "win example when any ({})",
    "move example: {}",
    "move example: pawn goes forward {}\nstep other: pass",
    "move example: pawn goes forward then {}",
    "board 8 x 8{}",
    "marker wall on edges{}",
    "counter tally{}",
    "extends chess\n{}",
    "extends chess\nstart \"4k3/p7/8/8/8/8/P7/4K3\"\n{}",
    "{}\nmove example: pawn goes forward then continue with fresh",
    "{}\nmove example: pawn goes forward then continue with stop",
    "{} fresh: pass\nmove example: pawn goes forward then continue with fresh",
    "{} example: pawn goes forward",
    "move example: pawn goes forward then {} push",
    "win example when {} off",
    "example: {}",
    "move example: pawn goes forward again^({})",
    "extends go\n{}",
    "{} move example: pawn goes forward",
    "number tiers {}",
    "die pips = 1..2 {}",
    "start pawn on a1\n{}",
];

/// The same for numbers on cells, stacks and dice, with what each must declare first.
const FURTHER_FRAMES: [(&str, &[&str]); 3] = [
    (
        "number seeds up to 99\nnumber level up to 4\nnumber face up to 6\nlet pips = 2",
        &[
            "{}",
            "win example when any ({})",
            "win example when {} > 1",
            "move example: {}",
            "move example: pass then {}",
            "move example: pawn goes {}",
            "move example: sow seeds from mine by track(a1..f1) {}",
        ],
    ),
    (
        "piece disc\nstacks up to 8",
        &[
            "{}",
            "board 5 x 5\n{}",
            "win example when any ({})",
            "win example when {} > 1",
            "move example: {}",
            "move example: pass then {}",
        ],
    ),
    ("die pips = 1..6, a = 1..6, b = 1..6\nnamed move example: pass then continue with throw", &["step throw: {}"]),
];

/// What the reference's capitals stand for. The first that makes a fragment good is taken.
const PLACEHOLDERS: &[(&str, &[&str])] = &[
    ("NAME", &["push", "double-step", "fresh"]),
    ("A", &["mine", "mine", "a1..f1"]),
    ("B", &["empty"]),
    ("C", &["rim", "clock"]),
    ("a", &["1", "a"]),
    ("b", &["2", "b"]),
    ("M", &["castling"]),
    ("P", &["forward"]),
    ("Q", &["left"]),
    ("X", &["check"]),
    ("LIST", &["sides"]),
    ("PATH", &["orthogonal"]),
    ("SQUARES", &["empty"]),
    ("SQUARE", &["a1"]),
    ("TRACK", &["track(a1..f1)"]),
    ("CONDITION", &["any mine"]),
    ("NUMBER", &["count(mine)"]),
    ("EFFECT", &["clear clock"]),
    ("REASON", &["a reason"]),
    ("…", &["any mine", "mine", "clear clock", "8 x 8", "board 8 x 8", "pass"]),
];

/// Code in the reference that is not in the rules language, or that needs another file.
const NOT_RULES: &[&str] = &[
    "--after",
    "2:2",
    "5:2",
    "--set",
    "--set size=6",
    "+P",
    "b2:clockwise",
    "boardwright moves GAME --why MOVE",
    "d3e3:approach",
    ".bw",
    ".sbg",
    "benches/agree_repetition.py",
    "boardwright check",
    "extends \"base.bw\"",
    "has-bonus=1,0",
];

fn is_word_part(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-'
}

/// The fragment with its placeholders filled in, in each way that is tried.
fn fillings(fragment: &str) -> Vec<String> {
    let letters: Vec<char> = fragment.chars().collect();
    let words: Vec<String> =
        letters.chunk_by(|a, b| is_word_part(*a) && is_word_part(*b)).map(String::from_iter).collect();
    let filled = |choice: usize| {
        let fill = |word: &String| match PLACEHOLDERS.iter().find(|(placeholder, _)| placeholder == word) {
            Some((_, values)) => values[choice % values.len()].to_owned(),
            None => word.clone(),
        };
        words.iter().map(fill).collect::<String>()
    };
    let mut all: Vec<String> = [fragment.to_owned()].into_iter().chain((0..6).map(filled)).collect();
    all.dedup();
    all
}

fn is_accepted(statements: &str) -> bool {
    let head = |line: &str| {
        let words = if line.starts_with("board") || line.starts_with("game") { 1 } else { 2 };
        line.split([' ', ',', ':']).take(words).collect::<Vec<_>>().join(" ")
    };
    let has_edges = !statements.contains("hexagon") && !statements.contains("triangle");
    let is_needed =
        |line: &&str| !statements.contains("extends") && statements.lines().all(|own| head(own) != head(line));
    let text = SURROUNDINGS
        .lines()
        .filter(is_needed)
        .filter(|line| has_edges || !line.contains("edges"))
        .chain([statements])
        .collect::<Vec<_>>()
        .join("\n");
    Source::from_text("example", &text).check(&[]).is_ok()
}

#[test]
fn every_whole_example_checks() {
    let mut examples = 0;
    // The tutorial's build on one another, and are followed step by step in the tests of the study.
    for page in Page::all().iter().filter(|page| page.name != "docs/tutorial.md") {
        let games = page.blocks("text").into_iter().filter(|block| block.starts_with("game \""));
        for example in page.blocks("rules").into_iter().chain(games) {
            Source::from_text(&page.name, example).check(&[]).unwrap_or_else(|error| panic!("{error}"));
            examples += 1;
        }
    }
    assert!(examples >= 6);
}

#[test]
fn every_fragment_in_the_reference_is_good_in_its_place() {
    let mut reference = Page::read("docs/language.md");
    // That section quotes another language.
    reference.text = reference.text.split("\n## ").filter(|part| !part.starts_with("Simplified Boardgames")).collect();
    let mut fragments = reference.spans();
    fragments.sort_unstable();
    fragments.dedup();
    let fits = |fragment: &String| {
        let fillings = fillings(fragment);
        let further =
            FURTHER_FRAMES.iter().flat_map(|(head, frames)| frames.iter().map(move |frame| format!("{head}\n{frame}")));
        FRAMES
            .iter()
            .map(|&frame| frame.to_owned())
            .chain(further)
            .any(|frame| fillings.iter().any(|filled| is_accepted(&frame.replace("{}", filled))))
    };
    let (good, others): (Vec<String>, Vec<String>) = fragments.into_iter().partition(fits);

    // A keyword that is quoted alone must be in use somewhere. Operators and Betza's letters come in lists.
    let games = bundled_names().into_iter().map(|name| Source::open(name).unwrap().text().to_owned());
    let used = [good.join("\n"), reference.blocks("rules").concat(), games.collect()].join("\n");
    let is_used = |word: &str| used.split(|letter| !is_word_part(letter)).any(|known| known == word);
    let is_symbol = |symbol: &str| {
        let frames = ["win example when 1 {} 2", "win example when 1 {} 2 = 0", "move example: pawn goes \"{}N\""];
        frames.iter().any(|frame| is_accepted(&frame.replace("{}", symbol)))
    };
    let is_right = |other: &str| NOT_RULES.contains(&other) || is_used(other) || other.split(' ').all(is_symbol);
    let is_punctuation = |other: &str| !other.contains(is_word_part) && used.contains(other);
    let wrong: Vec<_> = others.iter().filter(|other| !is_right(other) && !is_punctuation(other)).collect();
    assert!(good.len() > 150 && wrong.is_empty(), "{wrong:#?}");
}
