//! The manual's examples of notation, knowledge files and rules in words do what it says.

#[path = "../../rules/tests/common/manual.rs"]
mod pages;

use boardwright::Game;
use boardwright::requests::{CompileRequest, Context, Request};
use boardwright_explain::{Block, RuleSheet};
use boardwright_rules::Source;
use pages::Page;

/// Rules that keep everything that a position's text can hold.
const KEEPER: &str = "board 8 x 8\npiece stone\nmarker wall on edges, 10 each\nmark post\ncounter idle\n\
    move place: drop stone on empty then add 1 to idle then mark post on target then move again if idle > 3\n\
    move build: drop wall on free edge\ndraw long when after 50 plies";

const ROLLER: &str = "board 8 x 8\npiece flat F, capstone C\nstacks up to 4\nnumber seeds up to 9\ndie pips = 1..6\n\
    move throw: roll pips then continue with place\nstep place: drop flat on empty if pips > 1";
const SHUFFLER: &str = "board 8 x 8\npiece stone\nstart stone on a1\nshuffle a1..b1\nmove place: drop stone on empty";

/// The code in one column of the table that has this in a row.
fn column(page: &Page, landmark: &str, index: usize) -> Vec<String> {
    let table = page.text.split("\n\n").find(|part| part.starts_with('|') && part.contains(landmark)).expect(landmark);
    let cells = table.lines().skip(2).map(|row| row.split(" | ").nth(index).unwrap_or_default());
    cells.flat_map(|cell| Page { name: page.name.clone(), text: cell.to_owned() }.spans()).collect()
}

#[test]
fn each_move_in_the_table_of_notation_is_one_that_a_game_lists() {
    let games = [
        ("go", None),
        ("chess", None),
        ("amazons", None),
        ("chess", Some("k7/4P3/8/8/8/8/8/4K2R w K - 0 1")),
        ("crazyhouse", Some("7k/8/8/8/8/8/8/K7[Q] w - - 0 1")),
        ("draughts", Some("8/8/5m2/8/3m4/2M5/8/8 w")),
        ("quoridor", None),
        ("kage", None),
        ("nine-mens-morris", Some("1**1**1/*1*1*1*/**3**/3*3/**3**/*m*m*1*/M**M**1 w man-left=7,7")),
        ("pentago", None),
        ("backgammon", None),
        ("chess960", None),
        ("fanorona", None),
        ("shogi", Some("4k4/9/9/9/9/9/9/1B7/4K4 b - 1")),
    ];
    let moves = |&(name, position): &(&str, Option<&str>)| {
        let game = Game::open(name).unwrap();
        position.map_or_else(|| game.start(), |text| game.position(text).unwrap()).moves().unwrap()
    };
    let mut swapping = Game::open_with("hex", &[("swap", "on")]).unwrap().start();
    swapping.play("a1").unwrap();
    let listed: Vec<String> = games.iter().flat_map(moves).chain(swapping.moves().unwrap()).collect();
    let examples = column(&Page::read("docs/commands.md"), "`e2e4`", 1);
    // A single letter is the name of a side.
    let unlisted: Vec<_> = examples.iter().filter(|name| name.len() > 1 && !listed.contains(name)).collect();
    assert!(examples.len() > 10 && unlisted.is_empty(), "{unlisted:?}");
}

#[test]
fn each_position_in_the_table_of_notation_is_read_and_written_back() {
    let examples = column(&Page::read("docs/commands.md"), "Othello's start", 0);
    let (othello, keeper) = (Game::open("othello").unwrap(), Game::from_text(KEEPER, &[]).unwrap());
    let [roller, shuffler] = [ROLLER, SHUFFLER].map(|text| Game::from_text(text, &[]).unwrap());
    assert_eq!(othello.start().to_string(), examples[0]);
    for example in &examples[1..] {
        let text = example.replace('…', "8/8/8/8/8/8/8/8");
        let others = || [&othello, &roller, &shuffler].into_iter().find_map(|game| game.position(&text).ok());
        let read = keeper.position(&text).or_else(|error| others().ok_or(error));
        let read = read.unwrap_or_else(|error| panic!("{example}: {error}")).to_string();
        assert!(!example.contains('…') || text.split(' ').all(|field| read.contains(field)), "{example}: {read}");
    }
}

#[test]
fn the_knowledge_files_shown_are_accepted() {
    let vocabulary = boardwright_tactics::vocabulary();
    let mut shown = 0;
    for page in Page::all() {
        let is_knowledge = |block: &&str| {
            block.lines().any(|line| line.starts_with("reward ") || line.starts_with("rule ") && line.contains(':'))
        };
        for block in page.blocks("text").into_iter().filter(is_knowledge) {
            // An extract may use the definitions of the file that it is from.
            let whole = Source::bundled_knowledge("kage").unwrap();
            let others = whole.text().lines().filter(|line| line.starts_with("let ") && !block.contains(line));
            let file = Source::from_text(&page.name, &others.chain([block]).collect::<Vec<_>>().join("\n"));
            let checked = Source::open("kage").unwrap().knowledge_in(&[], &file, Some(&vocabulary));
            checked.unwrap_or_else(|error| panic!("{error}"));
            shown += 1;
        }
    }
    assert!(shown >= 3);
}

#[test]
fn paths_are_told_as_the_page_on_rules_in_words_shows() {
    let page = Page::read("docs/explain.md");
    let paths = column(&page, "| is told |", 0);
    for path in &paths {
        let source =
            Source::from_text("test", &format!("board 8 x 8\npiece x goes {path}\npiece y\nstart x on rank 1"));
        let sheet = RuleSheet::of(&source.check(&[]).unwrap().rules);
        let section = sheet.sections.iter().find(|section| section.piece == Some('X')).unwrap();
        let told = section.blocks.iter().flat_map(Block::texts).collect::<Vec<_>>().join(" ");
        assert!(page.text.contains(&format!("| `{path}` | {told} |")), "{path}: {told}");
    }
    let ibis = RuleSheet::of(&Source::open("legacy-of-ibis").unwrap().check(&[]).unwrap().rules).to_text();
    assert!(paths.len() > 3 && ibis.contains(page.blocks("text")[0]), "{ibis}");
}

#[test]
fn the_architecture_page_shows_what_breakthrough_compiles_to() {
    let request = CompileRequest { game: "breakthrough".into(), dag: true, ..Default::default() };
    let printed = request.run(&Context::default()).unwrap().to_string().replace("\n    ", "\n");
    let page = Page::read("docs/architecture.md");
    let missing = Vec::from_iter(page.blocks("dag").into_iter().filter(|block| !printed.contains(block)));
    assert!(page.blocks("dag").len() == 3 && missing.is_empty(), "{missing:?}");
}
