//! Tactics as their users meet them: written, found, learned, measured and exported.

mod expert;
mod language;
mod learning;
mod prolog;
mod review;

use boardwright_arena::{Description, Factory, Searches, play};
use boardwright_engine::Line;
use boardwright_engine::{Game, Position, Rng};
use boardwright_records::{Filter, Recorded};
use boardwright_rules::{Error, Source};
use boardwright_tactics::{Collector, Examples, Expert, Tactics, vocabulary};

fn game(name: &str) -> Game {
    Game::new(Source::open(name).unwrap().check(&[]).unwrap().rules).unwrap()
}

fn checked(name: &str, game: &Game, text: &str) -> Result<Tactics, Error> {
    let knowledge = Source::open(name)?.knowledge_in(&[], &Source::from_text("my.know", text), Some(&vocabulary()))?;
    Ok(Tactics::new(game, knowledge))
}

fn expert(name: &str, game: &Game, text: &str) -> Expert {
    Expert::new(checked(name, game, text).unwrap_or_else(|error| panic!("{error}")))
}

fn after(game: &Game, moves: &str) -> Position {
    let mut position = game.start();
    moves.split_whitespace().for_each(|name| drop(position.play_named(name).unwrap()));
    position
}

/// Each tactic that fires and its move, in alphabetical order.
fn found(expert: &Expert, mut position: Position) -> Vec<String> {
    let (tactics, mover) = (expert.tactics(), position.turn());
    let named = |(tactic, steps): (usize, Vec<_>)| {
        format!("{} {}", tactics.list[tactic].name, tactics.game().move_name(mover, &steps))
    };
    let mut found: Vec<_> =
        expert.find(&mut position, boardwright_work::Context::unlimited()).into_iter().map(named).collect();
    found.sort();
    found
}

/// At most so many positions from so many seeded games of a player against itself.
fn self_play(game: &Game, player: Description, games: u64, most: usize) -> Examples {
    let mut collector = Collector::new(game, most, 1);
    (0..games).for_each(|number| collector.add(played(game, &player, number), &Filter::default()));
    collector.finish()
}

fn played(game: &Game, player: &Description, number: u64) -> Recorded {
    let (mut line, mut rng, context) =
        (Line::from_start(game), Rng::for_job(1, number), boardwright_work::Context::unlimited());
    let mut player = (Searches::new(game).entrant(player).unwrap().make)().unwrap();
    play(
        &mut line,
        120,
        context,
        |_| None,
        |line, steps| Ok(player.choose(line, steps, &mut rng, context, &mut Default::default())?),
    )
    .unwrap();
    Recorded { steps: line.steps().iter().copied().take(120).collect(), ..Recorded::default() }
}
