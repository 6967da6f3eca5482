//! Numbers that outgrow what the rules can compute with.

use boardwright_engine::{Game, Outcome, Reason, Rng};
use boardwright_rules::analysis::Ranges;
use boardwright_rules::{Rules, Source, bundled_names};

const DOUBLING: &str = "board 1 x 1\ncounter other\ncounter n = 1\nmove double: pass then set n to n * 2";
const OVERFLOWED: Option<Outcome> = Some(Outcome { winner: None, reason: Reason::Overflow(1) });

fn rules(text: &str) -> Rules {
    Source::from_text("test.bw", text).check(&[]).unwrap().rules
}

#[test]
fn an_overflow_ends_the_game_with_no_result_whatever_the_rules_do_next() {
    let negative = "\nwin negative when n < 0";
    for (rest, plies) in [
        (negative, 62),
        ("\ndraw late when after 500 plies\nafter tidy: clear other", 62),
        (" then set other to 1 if n < 0 provided n > 0\nlose when no moves", 62),
        (" then set n to 1 if n > 1000000 * 1000000 and n * 1000000 < 0\nlose when no moves", 44),
        ("\nwin negative when n * n < 0", 32),
        ("\nscore n * count(mine)\nend when no moves", 52),
    ] {
        let rules = rules(&format!("{DOUBLING}{rest}"));
        for game in [Game::new(rules.clone()).unwrap(), Game::walked(rules)] {
            let (watch, mut position) = (game.watch_overflow(), game.start());
            assert_eq!(position.playout(&mut Rng::new(1), plies - 1).outcome, None, "{rest}");
            assert!(watch.check().is_ok());
            let playout = position.playout(&mut Rng::new(1), u32::MAX);
            assert_eq!((playout.outcome, playout.plies), (OVERFLOWED, plies), "{rest}");
            assert!(watch.check().unwrap_err().to_string().contains("`n` overflowed"));
            assert!(position.playout_end().check_overflow().is_err() && game.watch_overflow().check().is_ok());
        }
    }
}

#[test]
fn a_position_whose_numbers_could_overflow_is_refused() {
    let game = Game::walked(rules(
        "board 1 x 1\ncounter n\nmove up: pass then add 1 to n\nwin far when n * n = ply * ply * ply",
    ));
    assert!(game.position("1 w n=1000000 ply=1000000").is_ok());
    for text in ["1 w n=4000000000", "1 w n=-9223372036854775808", "1 w ply=3000000"] {
        assert!(game.position(text).unwrap_err().to_string().contains("could overflow"), "{text}");
    }
}

#[test]
fn arithmetic_that_can_overflow_from_the_start_is_refused() {
    for number in ["count(empty) * 1000000000 * 1000000000 * 10", "ply * ply * ply * ply * ply * ply"] {
        let error = Source::from_text("test.bw", &format!("{DOUBLING}\nwin big when {number} < 0")).check(&[]).err();
        assert!(error.unwrap().to_string().contains("this number can overflow"), "{number}");
    }
}

#[test]
fn no_bundled_game_pays_for_checks() {
    // Pig adds one counter to another, which the analysis puts no bound on.
    for name in bundled_names().into_iter().filter(|&name| name != "pig") {
        let rules = Source::open(name).unwrap().check(&[]).unwrap().rules;
        assert!(Ranges::of(&rules).safe_start(&rules).is_some(), "{name}");
    }
}
