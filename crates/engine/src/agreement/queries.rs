//! Compiled queries against the walker, on the sets that random rules are made of.

use super::{random_rules, sorted_steps};
use crate::{Game, Query, Rng};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Number, Set, Source};

#[test]
fn queries_answer_as_the_walker_does() {
    let mut found = 0;
    for seed in 0..60 {
        let text = random_rules::generate(&mut Rng::new(seed));
        let game = Game::new(Source::from_text("random", &text).check(&[]).unwrap().rules).unwrap();
        let mut sets: Vec<Set> = Vec::new();
        game.rules().mentions(|term| {
            let is_about_more = |part| matches!(part, Term::Set(Set::Origin | Set::Target | Set::Passed | Set::If(..)));
            if let Term::Set(set) = term
                && !term.any(is_about_more)
                && !sets.contains(set)
            {
                sets.push(set.clone());
            }
            false
        });
        let numbers: Vec<Number> = sets.iter().cloned().map(Number::count).collect();
        let query = Query::new(&game, &sets, &numbers).unwrap();
        let (mut position, mut rng, mut room) = (game.start(), Rng::new(seed), Vec::new());
        for _ in 0..12 {
            let (planes, counts) =
                query.answer(position.snapshot(), &mut room).split_at(sets.len() * game.plane_words());
            for ((set, plane), &count) in sets.iter().zip(planes.chunks(game.plane_words())).zip(counts) {
                let (expected, board) = (position.scene(None).set(set), game.rules().board.squares);
                let is_set = |&square: &_| plane[game.plane_bit(square) / 64] >> (game.plane_bit(square) % 64) & 1 == 1;
                assert_eq!(
                    board.iter().filter(is_set).collect::<boardwright_rules::Squares>(),
                    expected,
                    "{set:?} in {position} of\n{text}"
                );
                assert_eq!(
                    [count, plane.iter().map(|word| u64::from(word.count_ones())).sum()],
                    [expected.len() as u64; 2]
                );
                found += count;
            }
            let (None, steps) = sorted_steps(&mut position) else { break };
            position.play_unchecked(steps[rng.below(steps.len())]);
        }
    }
    assert!(found > 10_000, "the sets should not all be empty, but had {found} squares");
}
