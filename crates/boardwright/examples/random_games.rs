//! Prints seeded random games, one JSON value to a line, with the legal moves at every ply.
//!
//! Usage: `cargo run --release --example random_games -- GAME COUNT [NAME=VALUE]…`

use boardwright::Game;
use serde_json::json;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, count, options @ ..] = &arguments[..] else { return Err("give a game and a number of games".into()) };
    let options: Vec<_> = options.iter().filter_map(|option| option.split_once('=')).collect();
    let game = Game::open_with(name, &options)?;
    let mut random = 1_u64;
    for _ in 0..count.parse()? {
        let (mut position, mut plies) = (game.start(), Vec::new());
        while position.outcome().is_none() {
            let moves = position.moves()?;
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let played = &moves[(random >> 33) as usize % moves.len()];
            plies.push(json!({ "position": position.to_string(), "moves": moves, "played": played }));
            position.play(played)?;
        }
        let result = position.outcome().map(|outcome| format!("{outcome:?}").to_lowercase());
        println!("{}", json!({ "plies": plies, "position": position.to_string(), "result": result }));
    }
    Ok(())
}
