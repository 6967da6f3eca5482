//! A review's mistakes as positions to play again.

use super::Review;
use super::cases::{Case, Outcome};
use super::verdict::{is_clearly_worse, named_move, opinion_of, score_of};
use crate::analyst::Analyst;
use boardwright_engine::{Line, Rng, Step};
use boardwright_players::{Entrant, Forfeit};
use boardwright_report::board::Role;
use boardwright_work::Context;
use serde::{Deserialize, Serialize};

/// A position in which the player went wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drill {
    pub tactic: String,
    /// The player had the tactic and missed it. Otherwise their move allowed it.
    pub is_missed: bool,
    pub position: String,
    /// The engine's move, and the one made in the game.
    pub solution: String,
    pub played: String,
    /// The tactic, where it was missed or after the move that allowed it.
    pub arrows: Vec<(Role, Vec<String>)>,
    pub opponent: String,
    pub date: Option<String>,
    pub link: Option<String>,
    /// Every move that solves it, the engine's first. Drills that 0.1.0 stored have none.
    #[serde(default)]
    pub answers: Vec<String>,
    /// What was missed or allowed, in words.
    #[serde(default)]
    pub lesson: String,
    /// The move allowed a tactic, and the opponent let the chance go.
    #[serde(default)]
    pub is_unpunished: bool,
}

impl Review {
    /// The mistakes that have a few clearly right answers, the most recent first.
    pub fn drills(&self) -> Vec<Drill> {
        self.mistakes().filter_map(|case| self.drill(case)).collect()
    }

    fn drill(&self, case: &Case) -> Option<Drill> {
        let (recorded, seat) = &self.games[case.game];
        Some(Drill {
            tactic: self.patterns[case.lesson.tactic].name.clone(),
            is_missed: case.outcome == Outcome::Missed,
            solution: case.answers.first()?.clone(),
            position: self.position(case, case.step).to_string(),
            played: self.game().move_name(*seat, &case.verdict.played.best),
            arrows: self.diagram(case).arrows,
            opponent: recorded.players[seat.opponent().index()].clone(),
            date: recorded.date().map(String::from),
            link: recorded.link().map(String::from),
            answers: case.answers.clone(),
            lesson: self.story(case, [""; 2]),
            is_unpunished: case.outcome == Outcome::Allowed && !case.is_punished,
        })
    }
}

impl Drill {
    /// Whether a move in the drill's position is among its answers. If it lists none, the engine searches the move and
    /// the solution from that position, as a review would.
    pub fn is_solved_by(
        &self,
        line: &mut Line,
        answer: &[Step],
        engine: &Entrant,
        context: &Context,
    ) -> Result<bool, Forfeit> {
        let name = line.position.game().move_name(line.position.turn(), answer);
        if !self.answers.is_empty() || name == self.solution || name == self.played {
            return Ok(name == self.solution || self.answers.contains(&name));
        }
        let (solution, mut analyst) = (named_move(line, &self.solution)?, Analyst::new(engine, Rng::new(0), context)?);
        let [best, own] = [opinion_of(&mut analyst, line, &solution)?, opinion_of(&mut analyst, line, answer)?];
        Ok(!is_clearly_worse(line.position.game(), [score_of(&best)?, score_of(&own)?]))
    }
}
