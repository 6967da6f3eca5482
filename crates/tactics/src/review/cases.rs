//! A move that found, missed or allowed a tactic: in words, and as a diagram.

use super::Review;
use super::lessons::Lesson;
use super::verdict::Verdict;
use crate::page::Board;
use crate::words::{numbered, variation};
use crate::worth::has_check;
use boardwright_engine::Position;
use boardwright_report::board::{Diagram, Role};
use boardwright_report::words::counted;
use boardwright_rules::Player;
use std::collections::HashSet;

pub struct Case {
    /// Among the review's games.
    pub game: usize,
    /// Who made the move.
    pub player: Player,
    pub outcome: Outcome,
    /// How many of the game's steps come before the move.
    pub step: usize,
    pub verdict: Verdict,
    /// It begins in place of the move or, if the move allowed it, after.
    pub lesson: Lesson,
    /// The expected score that was given away by allowing the tactic, and by this move.
    pub gift: f64,
    pub cost: f64,
    /// The chance was taken, by this tactic or another move as good, or the player who gave it resigned.
    pub is_punished: bool,
    /// The moves that a drill of it accepts, if it makes one.
    pub answers: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Missed,
    Allowed,
    Found,
}

impl Case {
    /// The expected score that it cost the player, or won them.
    pub fn stakes(&self) -> f64 {
        match self.outcome {
            Outcome::Found => self.gift,
            Outcome::Allowed if !self.is_punished => 0.0,
            _ => self.cost,
        }
    }

    /// How many of the game's steps come before the tactic.
    pub fn tactic_step(&self) -> usize {
        self.step + if self.outcome == Outcome::Allowed { self.verdict.played.best.len() } else { 0 }
    }
}

/// How many games some cases come from.
pub fn games_of<'a>(cases: impl Iterator<Item = &'a Case>) -> usize {
    cases.map(|case| case.game).collect::<HashSet<_>>().len()
}

impl Review {
    /// It is the player's, and not an opponent's.
    pub(super) fn is_own(&self, case: &Case) -> bool {
        case.player == self.games[case.game].1
    }

    /// The player's own.
    pub(super) fn cases_of(&self, tactic: usize, outcome: Outcome) -> impl Iterator<Item = &Case> {
        self.cases
            .iter()
            .filter(move |case| case.lesson.tactic == tactic && case.outcome == outcome && self.is_own(case))
    }

    /// The first case of each position, at whatever move it was reached.
    pub(super) fn distinct<'a>(&self, cases: impl Iterator<Item = &'a Case>) -> impl Iterator<Item = &'a Case> {
        let mut seen = HashSet::new();
        cases.filter(move |case| seen.insert(self.position(case, case.step).loose_key()))
    }

    /// The player's, one for each position.
    pub(super) fn mistakes(&self) -> impl Iterator<Item = &Case> {
        self.distinct(self.cases.iter().filter(|case| case.outcome != Outcome::Found && self.is_own(case)))
    }

    pub(super) fn position(&self, case: &Case, step: usize) -> Position {
        crate::examples::replayed(&self.games[case.game].0, self.game(), step)
    }

    /// `mate in 3`, or `a win in 3 moves`.
    fn win_in(&self, moves: i32) -> String {
        match has_check(self.game().rules()) {
            true => format!("mate in {moves}"),
            false => format!("a win in {}", counted(moves as usize, "move")),
        }
    }

    /// What happened. The two `marks` follow the mistake and the tactic.
    pub(super) fn story(&self, case: &Case, marks: [&str; 2]) -> String {
        let (Case { verdict, lesson, .. }, [red, green]) = (case, marks);
        let [played, better] =
            [&verdict.played, &verdict.best].map(|own| numbered(&mut self.position(case, case.step), &own.best));
        let names = variation(self.position(case, case.tactic_step()), &lesson.moves);
        let line = String::from_iter(
            [names[0].clone(), green.into()].into_iter().chain(names[1..].iter().map(|name| format!(" {name}"))),
        );
        let (win, gain) =
            (lesson.mate.map(|moves| self.win_in(moves)), if lesson.wins_material { ", winning material" } else { "" });
        let tactic = win.as_ref().map_or_else(|| format!("{line}{gain}"), |win| format!("{win}: {line}"));
        let story = match case.outcome {
            // The rest of the line is the engine's, and the game may have gone another way.
            Outcome::Found => {
                let forced = win.filter(|_| names.len() > 1).map(|win| format!(", which forces {win}"));
                return format!("You found {played}{}.", forced.as_deref().unwrap_or(gain));
            }
            Outcome::Missed => format!("You played {played}{red} and missed {tactic}."),
            Outcome::Allowed => {
                let luck = if case.is_punished { "" } else { " It went unpunished." };
                format!("Your {played}{red} allowed {tactic}.{luck} {better} was better.")
            }
        };
        let is_told = case.outcome == Outcome::Allowed && lesson.mate.is_some();
        match verdict.played.mate.filter(|&moves| moves < 0 && !is_told) {
            Some(moves) => format!("{story} Your move also allowed {}.", self.win_in(-moves)),
            None => story,
        }
    }

    /// The position in which the tactic begins, with its move and its attacks.
    pub(super) fn diagram(&self, case: &Case) -> Diagram {
        self.expert.diagram(case.lesson.tactic, &mut self.position(case, case.tactic_step()), case.lesson.moves[0][0])
    }

    pub(super) fn board(&self, case: &Case) -> Board {
        let ((recorded, seat), mut diagram) = (&self.games[case.game], self.diagram(case));
        diagram.turned = self.expert.is_turned_for(*seat);
        let story = self.story(case, if case.outcome == Outcome::Found { [""; 2] } else { [" (red)", " (green)"] });
        if case.outcome != Outcome::Found {
            diagram = diagram.marked(Role::Mistake, &self.position(case, case.step), recorded.steps[case.step]);
        }
        let opponent = Some(&recorded.players[seat.opponent().index()]).filter(|name| !name.is_empty() && *name != "?");
        let source =
            opponent.map(|name| format!("Against {name}")).into_iter().chain(recorded.date().map(String::from));
        let source = source.collect::<Vec<_>>().join(", ");
        let caption = if source.is_empty() { story } else { format!("{story} {source}.") };
        Board { diagram: diagram.captioned(caption), link: recorded.link().map(String::from) }
    }
}
