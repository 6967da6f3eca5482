use super::{LINEAR, game, rounds, trainer};
use boardwright_engine::Game;
use boardwright_learn::{Method, Model, Settings, Trainer};
use boardwright_rules::bundled_names;
use boardwright_work::Context;

fn value(model: &boardwright_learn::LinearModel, game: &Game, moves: &str) -> f32 {
    let mut position = game.start();
    moves.split_whitespace().for_each(|name| drop(position.play_named(name).unwrap()));
    model.evaluator().value(&mut position)
}

#[test]
fn both_methods_learn_small_othello_and_its_corners() {
    let game = game("othello", &[("size", "6")]);
    for method in LINEAR {
        let trainer = trainer(&game, method);
        let round = rounds(&trainer, 3);
        let insight = trainer.insight(&round).unwrap();
        let miss = insight.stages[2].held_out.unwrap();
        assert!(miss.error < 0.7 * miss.constant, "{method:?}: {miss:?}");
        let squares = &insight.stages[1].pieces[0].squares;
        assert!(squares["a1"] > squares["b2"] + 2.0 && squares["a1"] == squares["f6"], "{method:?}: {squares:?}");
        assert!(!insight.highlights.is_empty());
        // The same opening, reflected in a diagonal.
        assert_eq!(value(&round.fitted.model, &game, "b3 b2 c2"), value(&round.fitted.model, &game, "c2 b2 b3"));
    }
}

#[test]
fn a_piece_is_worth_having_and_an_ending_is_exact() {
    let game = game("breakthrough", &[("size", "6")]);
    let trainer = trainer(&game, Method::Glem);
    let insight = trainer.insight(&rounds(&trainer, 2)).unwrap();
    assert!(insight.stages[0].times[0] > insight.stages[2].times[0], "pieces only ever leave");
    assert!(insight.stages[1].pieces[0].value.unwrap() > 0.05, "{insight:?}");

    let game = super::game("tic-tac-toe", &[]);
    let model = rounds(&super::trainer(&game, Method::Logic), 1).fitted.model;
    assert_eq!(value(&model, &game, "a1 b1 a2 b2 a3"), -1.0);
    assert!(value(&model, &game, "a1 b1 a2 c3") > 0.4);
}

#[test]
fn reasons_are_the_parts_of_a_lead() {
    let game = game("othello", &[("size", "6")]);
    let mut evaluator = rounds(&trainer(&game, Method::Logic), 1).fitted.model.evaluator();
    let rest = |moves: &str| {
        let mut position = game.start();
        moves.split_whitespace().for_each(|name| drop(position.play_named(name).unwrap()));
        evaluator.value_of(position.snapshot())
            - evaluator.reasons(&position).iter().map(|reason| reason.value).sum::<f32>()
    };
    let [one, other] = ["b3 b2 c2", "b3 d2 e3"].map(rest);
    assert!((one - other).abs() < 1e-3, "only the constant should be left, not {one} and {other}");
}

#[test]
fn one_seed_gives_one_model_on_any_number_of_threads() {
    let (game, folder) = (game("connect-four", &[]), tempfile::tempdir().unwrap());
    let bytes = |threads: usize| {
        let (pool, path) =
            (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), folder.path().join("m"));
        Model::Linear(pool.install(|| rounds(&trainer(&game, Method::Glem), 2)).fitted.model)
            .save(&path, &game)
            .unwrap();
        std::fs::read(path).unwrap()
    };
    assert!(bytes(1) == bytes(3));
}

#[test]
fn every_game_gives_a_model_even_when_stopped() {
    for (name, method) in bundled_names().into_iter().zip(LINEAR.into_iter().cycle()) {
        let (game, context) = (game(name, &[]), Context::stopped());
        let trainer = match Trainer::new(&game.start(), Settings::new(method, 1)) {
            Err(error) if game.rules().beyond_pieces().is_some_and(|name| error.to_string().ends_with(name)) => {
                continue;
            }
            trainer => trainer.unwrap(),
        };
        let trained = trainer.fit(&trainer.self_play(None, 0..1, Context::unlimited()), &context.clone()).unwrap();
        assert!(value(&trained.model, &game, "").is_finite(), "{name}");
    }
}
