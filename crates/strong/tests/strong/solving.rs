use super::game;
use super::small_games::{BruteForce, compiled, positions, random_rules};
use boardwright_engine::Rng;
use boardwright_engine::symmetry::{SymmetricKeys, Symmetries};
use boardwright_players::{Means, Prover, solve, solve_by};
use boardwright_strong::GuidedProver;
use boardwright_work::Context;
use std::collections::HashMap;

#[test]
fn the_prover_equals_brute_force_on_any_number_of_threads() {
    let mut results = HashMap::new();
    for seed in 0..45 {
        let (rng, mut brute_force) = (&mut Rng::new(seed), BruteForce::default());
        let text = random_rules(rng);
        let (game, mut prover) =
            (compiled(&text), GuidedProver::new([256, 1 << 16][seed as usize % 2], 1 + seed as usize % 3));
        for mut position in positions(&game, 1, rng).into_iter().step_by(3) {
            let (winner, _) = brute_force.solve(&mut position);
            let tries =
                (22..30).map(|power| prover.prove(&mut position.clone(), f64::from(1 << power), Context::unlimited()));
            let solution = tries.into_iter().find(|solution| solution.value.is_some()).expect(&text);
            assert_eq!(solution.value.unwrap().winner(), winner, "{text}\n{position}");
            if winner != Some(position.turn().opponent()) {
                position.play_unchecked(solution.step.expect(&text));
                assert_eq!(brute_force.solve(&mut position).0, winner, "{text}\n{position}");
            }
            *results.entry(winner).or_insert(0) += 1;
        }
    }
    assert!(results.len() == 3 && results.values().all(|&count| count > 8), "{results:?}");
}

#[test]
fn the_prover_says_nothing_of_games_that_go_round() {
    for name in ["kono", "chess", "queens"] {
        assert_eq!(
            GuidedProver::new(1 << 10, 1).prove(&mut game(name, &[]).start(), 1e7, Context::unlimited()).value,
            None
        );
    }
}

#[test]
fn positions_with_one_symmetric_key_have_one_result() {
    let mut merged = 0;
    for seed in 0..80 {
        let (rng, mut brute_force) = (&mut Rng::new(seed), BruteForce::default());
        let text = random_rules(rng);
        let game = compiled(&text);
        let (keys, mut seen) = (SymmetricKeys::new(&game), HashMap::new());
        for mut position in positions(&game, 60, rng) {
            let result = brute_force.solve(&mut position);
            let (known, key) = *seen.entry(keys.key(&position)).or_insert((result, position.key()));
            assert_eq!(known, result, "{text}\n{position}");
            merged += usize::from(key != position.key());
        }
    }
    assert!(merged > 1_000, "{merged}");
}

#[test]
fn proved_symmetries_are_among_those_that_games_show() {
    for (name, count) in [("tic-tac-toe", 8), ("connect-four", 2), ("breakthrough", 2), ("othello", 8), ("chess", 1)] {
        let game = game(name, &[]);
        let proved = Symmetries::proved(game.rules());
        assert_eq!((proved.iter().count(), proved.0 & !Symmetries::of(&game).0), (count, 0), "{name}");
    }
}

#[test]
fn a_margin_is_the_same_on_any_number_of_threads() {
    let game = game("othello", &[("size", "6")]);
    for mut position in positions(&game, 4, &mut Rng::new(1)).into_iter().filter(|position| position.ply() == 17) {
        let alone = solve(&mut position, 1 << 20, Context::unlimited()).solved.unwrap();
        for threads in [2, 5] {
            let means = Means { table_bytes: 1 << 20, threads, prover: None };
            assert_eq!(solve_by(&mut position, means, Context::unlimited()).solved.unwrap().margin, alone.margin);
        }
    }
}
