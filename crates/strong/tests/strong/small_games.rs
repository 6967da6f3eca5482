//! Random games that always end, and are small enough to work out in full.

use super::steps;
use boardwright_engine::{Game, Position, Rng};
use boardwright_rules::{Player, Source};
use std::collections::HashMap;

pub fn random_rules(rng: &mut Rng) -> String {
    let mut pick = |choices: &[&str]| choices[rng.below(choices.len())].to_owned();
    let lines = match &pick(&["drops", "drops", "moves"])[..] {
        "drops" => vec![
            pick(&["board 3 x 3", "board 4 x 2", "board 3 x 3, hexagonal", "board 2 x 4"]) + "\npiece stone",
            "move place: drop stone on empty".to_owned()
                + &pick(&["", "", " and not above(empty)", " and not a1", " and not (east from theirs)"])
                + &pick(&[
                    "",
                    "",
                    " then flip theirs and (adjacent from target)",
                    " then move again if count(mine) = 2",
                ]),
            pick(&["win", "win", "lose"])
                + " goal when "
                + &pick(&[
                    "in-a-row(3, mine)",
                    "in-a-row(2, mine)",
                    "any (mine and (east from mine))",
                    "count(mine) = 4",
                    "my stone on b1",
                ]),
            pick(&["draw", "lose", "win"]) + " full when no moves",
        ],
        _ => vec![
            pick(&["board 3 x 3", "board 3 x 4", "board 2 x 5"]) + "\npiece pawn\nstart pawn on rank 1",
            "move advance: pawn goes forward ".to_owned() + &pick(&["[empty]", "[not mine]"]),
            "move slant: pawn goes ".to_owned()
                + &pick(&["(forward-left | forward-right)", "(forward-left | forward-right)", "forward-left"])
                + &pick(&[" [theirs]", " [not mine]"]),
            pick(&["win", "win", "draw"]) + " home when my pawn on last rank",
            pick(&["draw", "lose"]) + " stuck when no moves",
        ],
    };
    lines.join("\n")
}

pub fn compiled(text: &str) -> Game {
    Game::new(Source::from_text("random.bw", text).check(&[]).unwrap_or_else(|error| panic!("{error}\n{text}")).rules)
        .unwrap()
}

/// The winner under perfect play, and the fewest steps that it takes.
#[derive(Default)]
pub struct BruteForce(HashMap<u64, (Option<Player>, u32)>);

impl BruteForce {
    pub fn solve(&mut self, position: &mut Position) -> (Option<Player>, u32) {
        if let Some(&known) = self.0.get(&position.key()) {
            return known;
        }
        let (mover, mut results) =
            (position.turn(), Vec::from_iter(position.outcome().map(|outcome| (outcome.winner, 0))));
        for step in steps(position) {
            position.play_unchecked(step);
            let (winner, length) = self.solve(position);
            results.push((winner, winner.map_or(0, |_| length + 1)));
            position.undo();
        }
        let merit = |&(winner, length): &(Option<Player>, u32)| {
            winner.map_or(0, |winner| if winner == mover { 1_000 - length as i32 } else { length as i32 - 1_000 })
        };
        *self.0.entry(position.key()).or_insert(results.into_iter().max_by_key(merit).unwrap())
    }
}

/// The positions of some random games, apart from their ends.
pub fn positions(game: &Game, games: usize, rng: &mut Rng) -> Vec<Position> {
    let mut all = Vec::new();
    for _ in 0..games {
        let mut position = game.start();
        while let legal @ [_, ..] = &steps(&mut position)[..] {
            all.push(position.clone());
            position.play_unchecked(legal[rng.below(legal.len())]);
        }
    }
    all
}
