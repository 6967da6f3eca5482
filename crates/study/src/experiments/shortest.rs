//! The shortest game that somebody wins, with both players helping.

use super::levels::LevelGames;
use super::samples::Sample;
use crate::effort::Stage;
use crate::lab::{Games, Job, Lab, Transcript, Transcripts};
use boardwright_arena::Played;
use boardwright_engine::{Position, Step};
use boardwright_rules::Player;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// The nanoseconds of a node, besides the engine's own.
const NODE_WORK: f64 = 60.0;
/// The search goes no deeper than this, so that it fits a thread's stack, and remembers no more positions.
const MAX_PLIES: u32 = 200;
const MAX_SEEN: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortest {
    pub plies: u32,
    pub moves: Vec<String>,
    pub ending: String,
    /// No game with a winner is shorter than this. It is `plies` if that is proved to be the least.
    pub at_least: u32,
}

/// A search of every line, deepened ply by ply.
pub struct Search {
    steps: Vec<Step>,
    seen: HashSet<(u64, u32)>,
    work: f64,
    found: Option<Transcript>,
    at_least: u32,
}

impl Search {
    pub fn run(lab: &Lab) -> Search {
        let mut search = Search { steps: Vec::new(), seen: HashSet::new(), work: 0.0, found: None, at_least: 1 };
        while search.at_least <= MAX_PLIES.min(lab.ply_limit) && search.visit(lab, &mut lab.start.clone()).is_some() {
            search.at_least += 1;
            search.seen.clear();
        }
        lab.spend(Stage::Flaws, search.work);
        Search { seen: HashSet::new(), ..search }
    }

    /// `None` once it has found a game or run out of work.
    fn visit(&mut self, lab: &Lab, position: &mut Position) -> Option<()> {
        let (mut steps, plies) = (Vec::new(), position.ply() - lab.start.ply());
        self.work += NODE_WORK + lab.cost.list_steps + lab.cost.play_step;
        let outcome = if plies < self.at_least { position.steps_or_rolls(&mut steps) } else { position.outcome() };
        if let Some(outcome) = outcome.filter(|outcome| outcome.winner.is_some_and(|winner| is_counted(lab, winner))) {
            self.found = Some(Transcript { steps: self.steps.clone(), played: Played { game: 0, outcome, plies } });
        }
        if self.found.is_some() || self.work > lab.budget.of(Stage::Flaws) / 2.0 || lab.is_over() {
            return None;
        }
        let may_skip = !steps.is_empty() && !position.game().reads_history() && self.seen.len() < MAX_SEEN;
        if may_skip && !self.seen.insert((position.key(), plies)) {
            return Some(());
        }
        steps.into_iter().try_for_each(|step| {
            self.steps.push(step);
            position.play_unchecked(step);
            self.visit(lab, position)?;
            position.undo();
            self.steps.pop().map(drop)
        })
    }

    /// What it found, or else the shortest game of some levels, with a sample of it.
    pub fn finish(self, lab: &Lab, levels: &[&LevelGames]) -> Option<(Shortest, Sample)> {
        let is_won = |played: &Played| played.outcome.winner.is_some_and(|winner| is_counted(lab, winner));
        let played = levels.iter().flat_map(|level| level.counts.games.iter().map(move |played| (level, played)));
        let game = self.found.or_else(|| {
            let (level, played) = played.filter(|(_, played)| is_won(played)).min_by_key(|(_, played)| played.plies)?;
            let kept = level.batch.games.iter().find(|game| game.played.game == played.game).cloned();
            let again = Games::<Transcripts>::new(
                Stage::Flaws,
                &level.batch.series,
                played.game..played.game + 1,
                f64::INFINITY,
            );
            kept.or_else(|| again.run(lab).seen.games.pop())
        })?;
        let sample = Sample::of(lab, "shortest", &game)?;
        let moves = sample.moves.iter().map(|ply| ply.name.clone()).collect();
        Some((
            Shortest {
                plies: sample.plies,
                moves,
                ending: sample.ending.clone(),
                at_least: self.at_least.min(sample.plies),
            },
            sample,
        ))
    }
}

/// In a puzzle, only success counts.
fn is_counted(lab: &Lab, winner: Player) -> bool {
    !lab.is_puzzle() || winner == Player::First
}
