//! The fast paths against the plain ones, on every bundled game.

use super::*;
use crate::network::Evaluator;
use crate::simd::{Lanes, Plain};
use boardwright_rules::Source;

fn learners() -> impl Iterator<Item = Learner> {
    let games = boardwright_rules::bundled_names()
        .into_iter()
        .map(|name| Source::open(name).unwrap().check(&[]).unwrap().rules);
    games.filter(|rules| rules.turns.len() == 2).map(|rules| {
        let context = Context::unlimited();
        let mut learner = Learner::new(&Game::new(rules).unwrap(), None, 1, context).unwrap();
        for number in 0..2 {
            learner.round(number, 0.0, context, |network, jobs| {
                Some(vec![jobs[0].run(&network.features.game.start(), network, context)])
            });
        }
        learner
    })
}

/// The weights' values for some examples, and the network after one batch of them.
#[inline(always)]
fn after_a_batch(simd: impl Lanes, learner: &Learner) -> (Vec<f32>, Vec<u8>) {
    let (features, examples) = (&learner.network.features, &learner.fitter.kept[0]);
    let mut weights =
        Weights::new(&learner.network, &Survey::new(&features.game, &Context::stopped()), &mut Rng::new(0));
    let (mut pass, mut out) = (Pass::new(features), boardwright_work::sealed::Writer::default());
    let blame = |index| pass.blame(simd, &mut weights, features, &learner.fitter.views[0], examples, index);
    let values = (0..examples.count().min(40)).map(blame).collect();
    weights.descend(simd, 0.01);
    weights.network().write(&mut out);
    (values, out.into_bytes())
}

#[test]
fn vectors_increments_and_whole_numbers_agree_with_the_plain_network() {
    for learner in learners() {
        let (game, examples) = (&learner.network.features.game, &learner.fitter.kept[0]);
        let (name, plain) = (&game.rules().name, after_a_batch(Plain, &learner));
        assert!(with_lanes!(|simd| after_a_batch(simd, &learner)) == plain, "{name}");
        let mut kept = Evaluator::new(learner.network.clone());
        for (index, float) in plain.0.into_iter().enumerate() {
            let (mut position, mut steps) = (game.restore(examples.positions.get(index)), Vec::new());
            let focus = examples.list[index].focus.and_then(|code| boardwright_rules::Square::from_code(code.into()));
            let last = Some(boardwright_engine::Step::new(0, None, focus));
            position.steps(&mut steps);
            let (mut logits, value) = (Vec::new(), kept.value(&position, last));
            kept.policy(&steps, &mut logits);
            assert_eq!((value, logits), Evaluator::plainly(&learner.network, &position, last, &steps), "{name}");
            assert!((value - float).abs() < 0.01, "{name}: {value} and {float}");
        }
    }
}
