mod learning;
mod searching;
mod small_games;
mod solving;

use boardwright_engine::{Game, Position, Rng, Step};
use boardwright_rules::Source;
use boardwright_strong::{Learner, StrongModel};
use boardwright_work::Context;

fn game(name: &str, options: &[(&str, &str)]) -> Game {
    Game::new(Source::open(name).unwrap().check(options).unwrap().rules).unwrap()
}

fn steps(position: &mut Position) -> Vec<Step> {
    let mut steps = Vec::new();
    position.steps(&mut steps);
    steps
}

fn trained(game: &Game, rounds: u64) -> StrongModel {
    let context = Context::unlimited();
    let mut learner = Learner::new(game, None, 1, context).unwrap();
    for round in 0..rounds {
        learner.round(round, round as f64 / rounds as f64, context, |network, jobs| {
            context.run_jobs("", || (), jobs, |job| job.run(&network.features.game.start(), network, context))
        });
    }
    StrongModel::new(learner.network)
}
