//! Each input is a bundled game's name, a position and some moves, on three lines.

#![no_main]

use boardwright_engine::{Game, Rng};
use boardwright_rules::{Source, bundled_names};
use std::collections::HashMap;
use std::sync::LazyLock;

static GAMES: LazyLock<HashMap<&str, Game>> = LazyLock::new(|| {
    let compile = |name| (name, Game::new(Source::open(name).unwrap().check(&[]).unwrap().rules).unwrap());
    bundled_names().into_iter().map(compile).collect()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [name, position, moves] = text.lines().collect::<Vec<_>>()[..] else { return };
    let Some((game, Ok(mut position))) = GAMES.get(name).map(|game| (game, game.position(position))) else { return };
    assert_eq!(game.position(&position.to_string()).unwrap().to_string(), position.to_string());
    moves.split(' ').for_each(|name| drop(position.play_named(name)));
    position.playouts(&mut Rng::new(1), 1);
});
