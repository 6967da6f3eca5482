use crate::{bundled, written};
use boardwright_explain::{Stakes, Word, Words};
use boardwright_rules::{Piece, Player, Rules, Square};

fn piece(rules: &Rules, name: &str) -> Piece {
    Piece::owned(rules.kinds.iter().position(|kind| kind.name == name).unwrap(), Player::First)
}

#[test]
fn words_give_the_published_means() {
    let length = |word: &Word| f64::from(word.displacement().dx).hypot(word.displacement().dy.into());
    for (game, name, count, captures, mean) in [
        ("simple-chess", "pawn", 3, 2, 1.28),
        ("simple-chess", "knight", 16, 8, 2.24),
        ("simple-chess", "bishop", 56, 28, 5.66),
        ("simple-chess", "queen", 112, 56, 4.83),
        ("legacy-of-ibis", "archer", 8, 2, 2.27),
        ("legacy-of-ibis", "charger", 10, 6, 2.31),
    ] {
        let rules = bundled(game);
        let Words { words, complete, .. } = Words::of(&rules, piece(&rules, name));
        assert!(complete);
        assert_eq!((words.len(), words.iter().filter(|word| word.ends_on_opponent()).count()), (count, captures));
        assert!((words.iter().map(length).sum::<f64>() / count as f64 - mean).abs() < 0.005, "{name}");
    }
}

#[test]
fn destinations_keep_to_a_region() {
    let rules = bundled("xiangqi");
    let general = Words::of(&rules, piece(&rules, "general"));
    assert_eq!(format!("{:?}", general.destinations(Square::parse("d1").unwrap())), "{e1, d2}");
}

#[test]
fn a_wanderer_has_its_shortest_words_and_all_its_destinations() {
    let rules = written("board 26 x 26\npiece ant goes orthogonal+ [empty]\nstart ant on a1");
    let ant = Words::of(&rules, piece(&rules, "ant"));
    assert!(!ant.complete && ant.words.is_sorted_by_key(|word| word.letters.len()));
    assert_eq!(ant.words.iter().filter(|word| word.letters.len() == 2).count(), 4 * 3 * 3);
    assert_eq!(ant.destinations(Square::parse("a1").unwrap()).len(), 26 * 26 - 1);
}

#[test]
fn stakes_name_the_pieces_that_decide() {
    for (game, placed, lost) in [
        ("simple-chess", "P", "K"),
        ("legacy-of-ibis", "P", "K"),
        ("capablanca", "", "K"),
        ("xiangqi", "", "K"),
        ("kono", "", "S"),
        ("kage", "K", ""),
    ] {
        let rules = bundled(game);
        let letters = |test: fn(Stakes) -> bool| -> String {
            let own = rules.pieces().filter(|piece| piece.owner == Some(Player::First));
            own.filter(|&piece| test(Stakes::of(&rules, piece))).map(|piece| rules.letter(piece)).collect()
        };
        assert_eq!((&*letters(|stakes| stakes.place), &*letters(|stakes| stakes.loss)), (placed, lost), "{game}");
    }
}
