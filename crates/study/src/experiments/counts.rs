//! Counts what happens in the games of a level.

use crate::lab::{RemoteObserver, Transcript};
use boardwright_arena::{Observer, Played};
use boardwright_engine::{Position, Step};
use boardwright_rules::{Action, Squares};
use serde::{Deserialize, Serialize};

/// Counts by a small index, growing as needed.
#[derive(Default, Serialize, Deserialize)]
pub struct Histogram(Vec<u64>);

impl Histogram {
    pub fn get(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    fn add(&mut self, index: usize, amount: u64) {
        if self.0.len() <= index {
            self.0.resize(index + 1, 0);
        }
        self.0[index] += amount;
    }

    fn merge(&mut self, other: Histogram) {
        other.0.into_iter().enumerate().for_each(|(index, amount)| self.add(index, amount));
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct GameCounts {
    pub games: Vec<Played>,
    /// Steps, by the index of their move's name.
    pub moves: Histogram,
    /// Steps that moved a piece, by its kind.
    pub moved: Histogram,
    /// Steps that dropped a piece or promoted to one, by its kind.
    pub placed: Histogram,
    /// Looks at the board that found a piece, by its kind.
    pub on_board: Histogram,
    /// Steps that ended on a square, by its code.
    pub arrivals: Histogram,
    /// Steps that put a marker on each side of a square, by its code.
    pub builds: [Histogram; 4],
    /// The squares that a step began or ended on, or that a piece or a number was seen on.
    pub touched: Squares,
    /// By ply: the games that played it, and the sum of their choices of a first step.
    pub reached: Histogram,
    pub choices: Histogram,
}

impl GameCounts {
    pub fn of(start: &Position, games: &[Transcript]) -> GameCounts {
        let (mut counts, mut steps) = (GameCounts::default(), Vec::new());
        for game in games {
            let end = game.replay(start, |position, step| match position.steps(&mut steps) {
                Some(_) => counts.before_roll(position, step),
                None => counts.before_step(position, position.ply() - start.ply(), step, steps.len()),
            });
            counts.after_game(&end, game.played);
        }
        counts
    }

    /// Effects can place pieces that no step names, and only a look at the board finds those.
    fn look_at_board(&mut self, position: &Position) {
        for square in position.game().rules().board.squares.iter() {
            if let Some(piece) = position.occupant(square) {
                self.on_board.add(piece.kind, 1);
                self.touched.insert(square);
            }
            if position.game().rules().declared_numbers().any(|number| position.number_on(number, square) > 0) {
                self.touched.insert(square);
            }
        }
    }
}

impl RemoteObserver for GameCounts {
    const NAME: &str = "counts";
}

impl Observer for GameCounts {
    const COST: (f64, f64) = (25.0, 40.0);

    fn before_step(&mut self, position: &Position, ply: u32, step: Step, choices: usize) {
        if !position.is_mid_move() {
            self.reached.add(ply as usize, 1);
            self.choices.add(ply as usize, choices as u64);
            // A look is slow, so each game gets a few, at plies that differ from game to game.
            if (ply as usize + self.games.len() % 64).is_multiple_of(64) {
                self.look_at_board(position);
            }
        }
        let rule = position.game().rule(position.turn(), step);
        self.moves.add(rule.name, 1);
        match rule.action {
            Action::Go { kind, promotion, .. } => {
                self.moved.add(kind, 1);
                promotion.into_iter().for_each(|promotion| self.placed.add(promotion.kind, 1));
            }
            Action::Drop { piece, .. } => self.placed.add(piece.kind, 1),
            Action::Send { piece, .. } => self.moved.add(piece.kind, 1),
            Action::Pick { .. } | Action::Build { .. } | Action::Pass | Action::Swap => {}
        }
        let landings = match rule.action {
            Action::Build { side, .. } => &mut self.builds[side as usize],
            _ => &mut self.arrivals,
        };
        step.target().into_iter().for_each(|target| landings.add(target.code(), 1));
        step.origin().into_iter().chain(step.target()).for_each(|square| self.touched.insert(square));
    }

    fn before_roll(&mut self, position: &Position, step: Step) {
        self.moves.add(position.game().rule(position.turn(), step).name, 1);
    }

    fn after_game(&mut self, position: &Position, played: Played) {
        self.look_at_board(position);
        self.games.push(played);
    }

    fn merge(&mut self, later: GameCounts) {
        self.games.extend(later.games);
        self.moves.merge(later.moves);
        self.moved.merge(later.moved);
        self.placed.merge(later.placed);
        self.on_board.merge(later.on_board);
        self.arrivals.merge(later.arrivals);
        self.builds.iter_mut().zip(later.builds).for_each(|(builds, later)| builds.merge(later));
        self.touched = self.touched | later.touched;
        self.reached.merge(later.reached);
        self.choices.merge(later.choices);
    }
}
