//! Why a move is not legal, and the examples in a rules file.

use crate::{bundled, written};
use boardwright_engine::Game;
use boardwright_explain::{failed_examples, why_not};

fn why(game: &str, position: &str, after: &str, name: &str) -> String {
    let game = Game::walked(bundled(game));
    let mut position = if position.is_empty() { game.start() } else { game.position(position).unwrap() };
    after.split_whitespace().for_each(|name| drop(position.play_named(name).unwrap()));
    why_not(&mut position, name).unwrap_or_default()
}

#[test]
fn each_refusal_has_its_cause_and_its_rule() {
    const PINNED: &str = "4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1";
    let cases = [
        ("chess", "", "", "e2e4", ""),
        ("chess", "", "", "e3e4", "There is no piece on e3."),
        ("chess", "", "", "e7e5", "e7 holds your opponent's pawn"),
        ("chess", "", "", "b1b3", "Your knight has no way to go from b1 to b3. The rule is `knight`, at chess.bw:9."),
        ("chess", "", "", "a1a3", "a2 is not empty. The rule is `rook`, at chess.bw:11."),
        ("chess", "", "", "e2e9", "e9 is not on the board."),
        ("chess", "", "", "e2e4q", "The move is over after `e2e4`."),
        ("chess", "", "", "hello", "No move of this game is written so."),
        ("chess", PINNED, "", "e2c3", "afterwards your king is attacked. The rule is `self-check`, at chess.bw:21."),
        ("chess", PINNED, "", "Nc3", "afterwards your king is attacked."),
        ("chess", "4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "", "a7a8", "It can go on as `a7a8n`"),
        ("chess", "4k3/8/8/8/8/8/8/4K2R w - - 0 1", "", "e1g1", "The rule is `castle-short`"),
        ("chess", "", "f2f3 e7e5 g2g4 d8h4", "a2a3", "The game is over (checkmate)."),
        ("draughts", "", "c3d4 f6e5", "a3b4", "You can play \"man jumps\", and so you must."),
        ("go", "", "a2 e5 b1", "a1", "afterwards there is a friendly stone whose group does not touch an empty point"),
        ("go", "", "e5", "e5", "e5 is not empty."),
        ("nine-mens-morris", "", "a1 b2", "a1a4", "It is not allowed while there is still a man in your hand."),
        ("nine-mens-morris", "", "a1 b2 d1 d2", "g1", "It can go on as `g1xb2` and `g1xd2`. The rule is `take`"),
        ("nine-mens-morris", "", "a1 b2 d1 d2", "g1xa1", "After `g1`, a1 does not hold an enemy man."),
        ("international-draughts", "10/10/10/10/10/10/5m4/10/1m1m6/2M7 w", "", "c1a3", "`c1e3` begins a longer run"),
        ("shogi", "kn7/9/1G7/9/9/9/9/9/4K4 b P 1", "", "P@a8", "your opponent has no legal move"),
        (
            "lines-of-action",
            "",
            "",
            "b1b2",
            "no way to go from b1 to b2. The rule is `go`, at lines-of-action.bw:11: Move in",
        ),
        ("shogi", "", "", "P@e5", "there is no pawn in your hand"),
    ];
    let said = cases.map(|(game, position, after, name, wanted)| (name, why(game, position, after, name), wanted));
    let wrong = Vec::from_iter(
        said.iter().filter(|(_, said, wanted)| !said.contains(wanted) || said.is_empty() != wanted.is_empty()),
    );
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn an_example_that_is_not_true_is_an_error_on_its_line() {
    let text = r#"extends tic-tac-toe
example after "a1 b1 a2 b2": "a3" is legal and "a1" is illegal, play goes on
example after "a1 b1 a2 b2 a3": first wins
example in "XXX/xx1/3 b": drawn
example after "a1": "a1" is legal
example: "b2" is illegal
example after "a1 a1": play goes on
example in "X/X": drawn"#;
    let failures = failed_examples(&Game::walked(written(text)));
    let said = Vec::from_iter(failures.iter().map(|failure| format!("{} {}", failure.line, failure.message)));
    assert_eq!(
        said[..4],
        [
            "4 this example is not true: the first player wins (line-made)",
            "5 this example is not true: `a1` is illegal",
            "6 this example is not true: `b2` is legal",
            "7 in this example, `a1` cannot be played",
        ]
    );
    assert!(said[4].starts_with("8 this example cannot use this position") && said.len() == 5);
}

#[test]
fn the_bundled_games_examples_hold() {
    for name in boardwright_rules::bundled_names() {
        assert!(failed_examples(&Game::walked(bundled(name))).is_empty(), "{name}");
    }
}
