//! Playing a game's moves as a file gives them.

use crate::{Recorded, Winner, san};
use boardwright_engine::{Game, Outcome, Position, Step};
use boardwright_rules::{Action, Rules, Square};

/// A game that is being checked, and its steps so far.
#[derive(Clone)]
pub(crate) struct Replay {
    pub position: Position,
    pub steps: Vec<Step>,
    first_ply: u32,
    legal: Vec<Step>,
    uses_san: bool,
    is_placement: bool,
}

/// Whether every move but a pass or a swap is named by one square alone.
pub(crate) fn is_placement(rules: &Rules) -> bool {
    let is_plain =
        |action: &Action| matches!(action, Action::Drop { spelled: false, .. } | Action::Pass | Action::Swap);
    rules.turns.iter().all(|turn| turn.stages() == 1 && turn.moves.iter().all(|rule| is_plain(&rule.action)))
}

pub(crate) fn is_pass(name: &str) -> bool {
    ["pass", "pa", "ps", "--"].iter().any(|pass| name.eq_ignore_ascii_case(pass))
}

impl Replay {
    pub fn new(game: &Game, start: Option<&Position>) -> Replay {
        let position = start.cloned().unwrap_or_else(|| game.start());
        Replay {
            first_ply: position.ply(),
            position,
            steps: Vec::with_capacity(128),
            legal: Vec::with_capacity(128),
            uses_san: san::applies_to(game.rules()),
            is_placement: is_placement(game.rules()),
        }
    }

    pub fn plies(&self) -> u32 {
        self.position.ply() - self.first_ply
    }

    /// Lists the steps for a further move, which shows that any draw on offer was not claimed.
    fn list(&mut self) -> Option<Outcome> {
        let outcome = self.position.steps(&mut self.legal);
        if outcome.is_some_and(|outcome| outcome.winner.is_none()) {
            self.position.play_past_draws();
            return self.position.steps(&mut self.legal);
        }
        outcome
    }

    /// The same for a move that is not a pass, after any pass that is forced.
    fn list_after_pass(&mut self) {
        self.list();
        if let [only] = self.legal[..]
            && matches!(self.position.game().rule(self.position.turn(), only).action, Action::Pass)
        {
            self.push(only);
            self.list();
        }
    }

    pub fn push(&mut self, step: Step) {
        self.position.play_unchecked(step);
        self.steps.push(step);
    }

    /// Takes back the steps after the first `length`, and returns them.
    pub fn rewind(&mut self, length: usize) -> Vec<Step> {
        (length..self.steps.len()).for_each(|_| self.position.undo());
        self.steps.split_off(length)
    }

    /// Plays a move in our own notation, in which nothing is implied.
    pub fn play_named(&mut self, name: &str) -> Result<(), String> {
        self.list();
        self.steps.extend(self.position.play_named(name).map_err(|error| error.to_string())?.iter());
        Ok(())
    }

    /// Places a piece, in a game of placements.
    pub fn place(&mut self, square: Square) -> Result<(), String> {
        self.list_after_pass();
        match self.legal.iter().find(|step| step.target() == Some(square)) {
            Some(&step) => self.push(step),
            None => self.play_named(&square.to_string())?,
        }
        Ok(())
    }

    /// Plays a move as people write it: in SAN or in our own notation, with forced passes given or not.
    pub fn play(&mut self, name: &str) -> Result<(), String> {
        if is_pass(name) {
            // Some programs close a game with the passes that neither player can avoid.
            return if self.list().is_some() { Ok(()) } else { self.play_named("pass") };
        }
        if let Some(square) = self.is_placement.then(|| Square::parse(name)).flatten() {
            return self.place(square);
        }
        if self.uses_san
            && let Some(step) = san::find_quickly(&mut self.position, &mut self.legal, name)
        {
            self.push(step);
            return Ok(());
        }
        self.list_after_pass();
        if !self.uses_san || self.legal.is_empty() {
            return self.play_named(name);
        }
        match san::find(&self.position, &self.legal, name) {
            Ok(step) => self.push(step),
            Err(miss) => self.play_named(name).map_err(|_| miss.describe(&mut self.position, name))?,
        }
        Ok(())
    }

    /// Adds the steps to what a file says of the game. Where the rules have decided it, they prevail.
    pub fn finish(mut self, stated: Recorded) -> Recorded {
        let mut outcome = self.position.outcome();
        if stated.result.is_some_and(|result| result != Winner::Draw) && outcome.is_some() {
            outcome = self.list();
        }
        let decided = match outcome {
            Some(outcome) => Recorded {
                result: Some(outcome.winner.into()),
                ending: stated.ending.or_else(|| Some(outcome.reason.describe(self.position.game().rules()))),
                margin: self.position.margin(),
                ..stated
            },
            None => stated,
        };
        Recorded { plies: self.plies(), steps: self.steps, ..decided }
    }
}
