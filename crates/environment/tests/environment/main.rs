mod batches;
mod encodings;
#[path = "../../../engine/src/agreement/random_rules.rs"]
mod random_rules;

use boardwright_engine::{Game, Position, Rng};
use boardwright_environment::{Batch, Encoding, Error, Node, Options};
use boardwright_rules::{Source, bundled_names};
use std::sync::Arc;

fn bundled(name: &str) -> Game {
    Game::new(Source::open(name).unwrap().check(&[]).unwrap().rules).unwrap()
}

fn random_games(seeds: u64) -> impl Iterator<Item = Game> {
    let text = |seed| random_rules::generate(&mut Rng::new(seed));
    (0..seeds)
        .filter_map(move |seed| Some(Game::walked(Source::from_text("random", &text(seed)).check(&[]).ok()?.rules)))
}

fn batch_of(game: &Game, options: Options, games: usize) -> Result<Batch, Error> {
    Batch::new(Arc::new(Encoding::new(game, options)?), &[Node::root(game, None)?], games, true, 1)
}
