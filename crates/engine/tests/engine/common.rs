use boardwright_engine::{Game, Position};
use boardwright_rules::Source;

pub fn game(name: &str) -> Game {
    game_with(name, &[])
}

pub fn game_with(name: &str, options: &[(&str, &str)]) -> Game {
    Game::new(Source::open(name).unwrap().check(options).unwrap_or_else(|error| panic!("{error}")).rules).unwrap()
}

pub fn from_text(rules: &str) -> Game {
    Game::new(Source::from_text("test", rules).check(&[]).unwrap_or_else(|error| panic!("{error}")).rules).unwrap()
}

pub fn after(mut position: Position, moves: &str) -> Position {
    moves.split_whitespace().for_each(|name| drop(position.play_named(name).unwrap()));
    position
}

pub fn at(name: &str, position: &str, moves: &str) -> Position {
    after(game(name).position(position).unwrap(), moves)
}

pub fn moves(mut position: Position) -> String {
    position.move_names().unwrap().join(" ")
}

/// Such as `first checkmate` or `draw stalemate`, or nothing while the game goes on.
pub fn result(mut position: Position) -> String {
    position.outcome().map_or_else(String::new, |outcome| {
        let winner = outcome.winner.map_or("draw".to_owned(), |winner| winner.to_string());
        format!("{winner} {}", outcome.reason.describe(position.game().rules()))
    })
}
