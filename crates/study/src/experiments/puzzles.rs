//! Positions from the study's games in which the solver proves that just one move wins.

use super::proof::solver;
use crate::Winner;
use crate::effort::Stage;
use crate::lab::{Lab, Transcript};
use boardwright_engine::{Move, Position};
use boardwright_players::{Solution, Solver, Value};
use boardwright_report::board::{Diagram, Role};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

const MOST: usize = 4;
/// So many games are searched, each as far back from its end as the longest of these wins.
const GAMES: usize = 32;
const PLIES: RangeInclusive<u32> = 3..=9;
/// A puzzle has so many legal moves.
const CHOICES: RangeInclusive<usize> = 4..=400;
/// One search takes at most this share of its game's work.
const SEARCH_SHARE: f64 = 0.15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    /// As `--position` reads it.
    pub position: String,
    pub player: Winner,
    pub solution: String,
    /// The length of the win, against the best defence.
    pub plies: u32,
    /// The number of legal moves.
    pub choices: usize,
    /// No other move wins at all. Otherwise, no other wins as quickly.
    pub only_win: bool,
    pub diagram: Diagram,
    pub answer: Diagram,
}

pub fn find<'a>(lab: &Lab, games: impl Iterator<Item = &'a Transcript>) -> Vec<Puzzle> {
    let games = Vec::from_iter(
        games
            .filter(|game| game.played.outcome.winner.is_some() && !lab.is_puzzle() && !lab.rules().has_dice())
            .take(GAMES),
    );
    let mut puzzles: Vec<Puzzle> = games.par_iter().filter_map(|game| Setter::search(lab, game)).collect();
    puzzles.sort_by_key(|puzzle| std::cmp::Reverse((puzzle.only_win, puzzle.plies, puzzle.choices)));
    let has_only_wins = puzzles.first().is_some_and(|puzzle| puzzle.only_win);
    let mut kept: Vec<Puzzle> = Vec::new();
    // Each length is taken once before any is taken again.
    for may_repeat in [false, true] {
        for puzzle in puzzles.iter().filter(|puzzle| puzzle.only_win == has_only_wins) {
            let differs =
                |other: &Puzzle| other.solution != puzzle.solution && (may_repeat || other.plies != puzzle.plies);
            kept.extend((kept.len() < MOST && kept.iter().all(differs)).then(|| puzzle.clone()));
        }
    }
    kept.sort_by_key(|puzzle| puzzle.plies);
    kept
}

struct Setter<'a> {
    lab: &'a Lab<'a>,
    solver: Solver,
    work_left: f64,
}

impl Setter<'_> {
    /// The best puzzle near the end of a game.
    fn search(lab: &Lab, game: &Transcript) -> Option<Puzzle> {
        let work = lab.budget.of(Stage::Puzzles) / GAMES as f64;
        let (mut setter, mut position) =
            (Setter { lab, solver: solver(lab, work), work_left: work }, game.replay(lab.start, |_, _| ()));
        let mut puzzles = Vec::new();
        for _ in 0..game.played.plies.min(*PLIES.end()) {
            position.undo_move();
            if Some(position.turn()) == game.played.outcome.winner && setter.work_left > 0.0 && !lab.is_over() {
                // Read from its text it has no history, which is how a reader will meet it.
                puzzles.extend(
                    position.game().position(&position.to_string()).ok().and_then(|position| setter.set(position)),
                );
            }
        }
        lab.spend(Stage::Puzzles, work - setter.work_left);
        puzzles.into_iter().max_by_key(|puzzle| (puzzle.only_win, puzzle.plies))
    }

    fn solve(&mut self, position: &mut Position, share: f64) -> Solution {
        let work = share * self.lab.budget.of(Stage::Puzzles) / GAMES as f64;
        let solution = self.solver.solve(position, work.min(self.work_left.max(0.0)), self.lab.context);
        self.work_left -= solution.work.price(&self.lab.cost);
        solution
    }

    fn set(&mut self, mut position: Position) -> Option<Puzzle> {
        let (mover, root) = (position.turn(), self.solve(&mut position, 2.0 * SEARCH_SHARE));
        let win = Some(Value::Win(mover));
        let plies = root.win_in.filter(|plies| root.value == win && PLIES.contains(plies))?;
        let moves = position.moves().ok().filter(|moves| CHOICES.contains(&moves.len()))?;
        let (mut solution, mut only_win) = (None::<&Move>, true);
        for steps in &moves {
            steps.iter().for_each(|&step| position.play_unchecked(step));
            let is_hinted = root.step == Some(steps[0]);
            let after = self
                .solve(&mut position, if is_hinted { SEARCH_SHARE } else { 3.0 * SEARCH_SHARE / moves.len() as f64 });
            position.undo_move();
            match (after.value, after.win_in) {
                (value, Some(more)) if value == win && more < plies => {
                    solution.replace(steps).is_none().then_some(())?
                }
                (Some(_), _) if after.value != win => {}
                _ if after.no_win_within + 1 >= plies => only_win = false,
                _ => return None,
            }
        }
        let (steps, diagram) = (solution?, Diagram::of(&position));
        let (text, solution, mut answer) =
            (position.to_string(), position.game().move_name(mover, steps), diagram.clone());
        for &step in steps.iter() {
            answer = answer.marked(Role::Move, &position, step);
            position.play_unchecked(step);
        }
        Some(Puzzle {
            position: text,
            player: mover.into(),
            solution,
            plies,
            choices: moves.len(),
            only_win,
            diagram,
            answer,
        })
    }
}
