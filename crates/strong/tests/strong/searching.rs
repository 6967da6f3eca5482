use super::small_games::{BruteForce, compiled, positions, random_rules};
use super::{game, steps, trained};
use boardwright_engine::{Line, Rng};
use boardwright_players::{Found, Player};
use boardwright_strong::{Search, Settings, Strong, StrongModel, Techniques};
use boardwright_work::Context;
use std::time::Duration;

#[path = "../../../engine/src/agreement/random_rules.rs"]
mod any_rules;

const SEARCHES: [Search; 2] = [Search::AlphaBeta, Search::BestFirst];

fn search(player: &mut Strong, line: &mut Line, legal: &[boardwright_engine::Step]) -> Found {
    player.search(line, legal, &mut Rng::new(1), Context::unlimited(), None).unwrap()
}

#[test]
fn what_a_search_calls_forced_is_so() {
    let mut claims = 0;
    for seed in 0..30 {
        let (rng, mut brute_force) = (&mut Rng::new(seed), BruteForce::default());
        let text = random_rules(rng);
        let game = compiled(&text);
        let model = trained(&game, 0);
        for (position, kind) in positions(&game, 4, rng).into_iter().zip(SEARCHES.into_iter().cycle()) {
            let (mut line, mut player) = (
                Line::at(position),
                Strong::new(&StrongModel { search: kind, ..model.clone() }, Settings::of_nodes(3_000)),
            );
            let (legal, mover) = (steps(&mut line.position), line.position.turn());
            let found = search(&mut player, &mut line, &legal);
            let Some(length) = found.steps_to_end else { continue };
            line.play_step(found.step);
            let (winner, shortest) = brute_force.solve(&mut line.position);
            assert_eq!(winner, Some(if found.value > Some(0.0) { mover } else { mover.opponent() }), "{kind}\n{text}");
            assert!(shortest < length, "{kind}: {shortest} and {length}\n{text}");
            claims += 1;
        }
    }
    assert!(claims > 200, "{claims}");
}

#[test]
fn alpha_beta_that_prunes_nothing_plays_perfectly() {
    for seed in 30..50 {
        let (rng, mut brute_force) = (&mut Rng::new(seed), BruteForce::default());
        let text = random_rules(rng);
        let game = compiled(&text);
        let settings =
            Settings { depth: Some(24), nodes: Some(1 << 16), techniques: Techniques::NONE, ..Settings::UNLIMITED };
        let mut player = Strong::new(&trained(&game, 0), settings);
        for mut line in positions(&game, 1, rng).into_iter().skip(2).map(Line::at) {
            let (legal, (winner, _)) = (steps(&mut line.position), brute_force.solve(&mut line.position));
            let found = search(&mut player, &mut line, &legal);
            line.play_step(found.step);
            assert_eq!(brute_force.solve(&mut line.position).0, winner, "{text}");
        }
    }
}

#[test]
fn random_rules_are_learned_and_played_legally() {
    let checked = |seed| {
        boardwright_rules::Source::from_text("random.bw", &any_rules::generate(&mut Rng::new(seed))).check(&[]).ok()
    };
    let games = (0..).filter_map(checked).filter(|checked| checked.rules.turns.len() == 2);
    let games = games.map(|checked| boardwright_engine::Game::new(checked.rules).unwrap());
    for game in games.filter(|game| game.start().outcome().is_none()).take(25) {
        let model = trained(&game, 2);
        let mut players =
            SEARCHES.map(|search| Strong::new(&StrongModel { search, ..model.clone() }, Settings::of_nodes(100)));
        let mut line = Line::from_start(&game);
        while let (legal @ [_, ..], ..30) = (&steps(&mut line.position)[..], line.steps().len()) {
            let before = line.position.key();
            let found = search(&mut players[line.position.turn().index()], &mut line, legal);
            assert!(legal.contains(&found.step) && line.position.key() == before);
            line.play_step(found.step);
        }
    }
}

#[test]
fn threads_keep_to_the_steps_that_they_are_given() {
    let game = game("connect-four", &[]);
    let settings = Settings { time: Some(Duration::from_millis(5)), threads: 3, ..Settings::UNLIMITED };
    for kind in SEARCHES {
        let (mut line, mut player) =
            (Line::from_start(&game), Strong::new(&StrongModel { search: kind, ..trained(&game, 0) }, settings));
        "a1 g1 a2 g2 a3 g3".split(' ').for_each(|name| line.play_named(name).unwrap());
        let legal = steps(&mut line.position);
        let win = search(&mut player, &mut line, &legal).step;
        let others = Vec::from_iter(legal.into_iter().filter(|&step| step != win));
        assert_eq!(game.move_name(line.position.turn(), &[win]), "a4");
        assert!(others.contains(&search(&mut player, &mut line, &others).step));
    }
}

#[test]
fn a_repetition_is_a_draw_that_the_side_behind_takes() {
    let game = game("chess", &[]);
    let mut line = Line::new(&game, Some("6k1/6p1/8/7Q/8/1q6/rr4PP/7K w - - 0 1")).unwrap();
    let decision = Strong::new(&trained(&game, 0), Settings::of_nodes(20_000)).decide(
        &mut line,
        &mut Rng::new(1),
        Context::unlimited(),
    );
    let decision = decision.unwrap();
    assert_eq!((&decision.line[0][..], decision.value), ("h5e8", Some(0.0)));
}
