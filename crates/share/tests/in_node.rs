//! The page's engine and network, run by Node, against the walker and the strong player's own.

#[path = "../../engine/src/agreement/random_rules.rs"]
mod random_rules;

use boardwright_arena::Audition;
use boardwright_engine::terms::in_check;
use boardwright_engine::{Game, Line, Position, Rng, Step};
use boardwright_records::Winner;
use boardwright_report::board::{Holding, Offer, RollOffer, contents, names};
use boardwright_rules::{Rules, Source, bundled_names};
use boardwright_share::{Bundle, MAX_BYTES};
use boardwright_strong::{Evaluator, Learner, StrongModel};
use boardwright_work::Context;
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

fn rules(name: &str, options: &[(&str, &str)]) -> Rules {
    Source::open(name).unwrap().check(options).unwrap().rules
}

/// All that the page must know of a position.
fn facts(position: &mut Position, steps: &mut Vec<Step>) -> Value {
    let (game, outcome) = (position.game().clone(), position.steps_or_rolls(steps));
    let roll = RollOffer::of(position);
    let is_overflow = position.check_overflow().is_err();
    steps.sort();
    json!({
        "turn": position.turn().to_string(),
        "contents": contents(position),
        "check": names(position.scene(None).set(&in_check(game.rules(), position.turn()))),
        "counts": Vec::from_iter(Holding::all(&game).iter().map(|holding| position.counter(holding.index) as f64)),
        "margin": position.margin(),
        "result": outcome.map(|outcome| Winner::from(outcome.winner)),
        "ending": outcome.map(|outcome| match is_overflow {
            true => "a counter overflowed".to_owned(),
            false => outcome.reason.describe(game.rules()),
        }),
        "roll": roll,
        "steps": Vec::from_iter(steps.iter().filter(|_| roll.is_none()).map(|&step| Offer::of(position, step))),
    })
}

/// A game that is random after its opening. The players like to take their last step back, so that positions repeat.
fn game(
    mut position: Position,
    opening: &[Step],
    model: Option<&StrongModel>,
    rng: &mut Rng,
    max_steps: usize,
) -> Vec<Value> {
    let (mut steps, mut played, mut seen) = (Vec::new(), Vec::<Step>::new(), Vec::new());
    let (mut evaluator, calm) = (model.map(|model| Evaluator::new(model.network.clone())), rng.below(max_steps));
    while seen.len() < max_steps {
        let mut facts = facts(&mut position, &mut steps);
        if let Some(evaluator) = evaluator.as_mut().filter(|_| !steps.is_empty() && !position.is_before_setup()) {
            let (value, mut logits) = (evaluator.value(&position, played.last().copied()), Vec::new());
            evaluator.policy(&steps, &mut logits);
            facts["network"] = json!([&[value], &logits[..]].concat());
        }
        let earlier = played.iter().rev().nth(1).filter(|_| seen.len() > calm && rng.below(10) > 0);
        let is_back =
            |step: &&Step| earlier.is_some_and(|it| (it.origin(), it.target()) == (step.target(), step.origin()));
        let step = opening
            .get(seen.len())
            .or(steps.iter().find(is_back))
            .or(steps.get(rng.below(steps.len().max(1))))
            .copied();
        facts["played"] = json!(step);
        seen.push(facts);
        let Some(step) = step else { break };
        position.play_unchecked(step);
        played.push(step);
    }
    seen
}

fn case(name: &str, start: &Position, model: Option<&StrongModel>, [games, max_steps]: [usize; 2]) -> Value {
    let (bundle, mut rng) = (Bundle::new(start, model, MAX_BYTES).unwrap(), Rng::new(1));
    let games = Vec::from_iter((0..games).map(|_| game(start.clone(), &[], model, &mut rng, max_steps)));
    json!({ "name": name, "bundle": bundle, "games": games })
}

/// Gives the names of the endings that came up.
fn compare(cases: impl Iterator<Item = Value>) -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/agree.mjs");
    let mut node = Command::new("node").arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = node.stdin.take().unwrap();
    let is_read = cases.into_iter().all(|case| input.write_all(format!("{case}\n").as_bytes()).is_ok());
    drop(input);
    let output = node.wait_with_output().unwrap();
    assert!(is_read && output.status.success(), "the page disagrees");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs Node"]
fn in_node_the_bundled_games_agree_with_the_walker() {
    let endings = compare(
        bundled_names().into_iter().map(|name| case(name, &Game::walked(rules(name, &[])).start(), None, [3, 120])),
    );
    assert!(endings.contains("repetition"), "{endings}");
}

#[test]
#[ignore = "needs Node"]
fn in_node_pieces_are_followed_throughout_a_repetition() {
    let start = Game::walked(rules("xiangqi", &[])).position("3k5/9/1c4n2/9/9/9/9/R7R/9/4K4 w - - 0 1").unwrap();
    let played = |moves: &str| {
        let mut line = Line::at(start.clone());
        moves.repeat(2).split_whitespace().for_each(|name| line.play_named(name).unwrap());
        game(start.clone(), line.steps(), None, &mut Rng::new(1), 9)
    };
    let mut case = case("xiangqi", &start, None, [0, 0]);
    case["games"] = json!(["a3b3 b8a8 b3a3 a8b8 ", "a3a2 b8c8 a2a3 c8b8 "].map(played));
    assert_eq!(compare([case].into_iter()).trim(), "perpetual-chase repetition");
}

#[test]
#[ignore = "needs Node"]
fn in_node_random_rules_agree_with_the_walker() {
    let count = std::env::var("BOARDWRIGHT_RANDOM_GAMES").map_or(150, |text| text.parse().unwrap());
    let texts = (0..count).map(|seed| random_rules::generate(&mut Rng::new(seed)));
    let texts = texts.chain((0..count / 2).map(|seed| random_rules::cells::generate(&mut Rng::new(seed))));
    let mut sound = 0;
    compare(texts.filter_map(|text| {
        let start = Game::walked(Source::from_text("random", &text).check(&[]).ok()?.rules).start();
        sound += 1;
        Some(case(&text, &start, None, [2, 30]))
    }));
    assert!(sound > count / 3);
}

#[test]
#[ignore = "needs Node"]
fn in_node_each_kind_of_network_gives_the_same_values_and_policy() {
    let small: &[_] = &[("size", "7")];
    let games = [
        ("chess", &[][..]),
        ("draughts", &[]),
        ("quoridor", small),
        ("hex", small),
        ("go", small),
        ("ur", &[]),
        ("kalah", &[]),
    ];
    compare(games.into_iter().flat_map(|(name, options)| {
        let (game, context) = (Game::new(rules(name, options)).unwrap(), Context::unlimited());
        let untrained = Audition::untrained(&game, context).unwrap();
        let mut learner = Learner::new(&game, None, 1, context).unwrap();
        learner.train(&game.start(), 2e8, context, |_| ());
        let trained = StrongModel::new(learner.network);
        assert!(trained.network.is_trained());
        [untrained, trained].map(|model| case(name, &game.start(), Some(&model), [2, 80]))
    }));
}
