//! Rolls: the steps that nobody chooses.
//!
//! [`Position::steps`] never lists them, so a search that has only that cannot pick its own dice. They come with their
//! chances from [`Position::rolls`], or drawn from [`Position::roll`].

use super::{Position, STOPPED};
use crate::backend::draw;
use crate::layout::TURN;
use crate::shuffled::setups;
use crate::{Error, Outcome, Rng, Step};

/// Why a player has no step to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoChoice {
    Over(Outcome),
    /// Chance takes the next step.
    Roll,
}

impl NoChoice {
    pub fn outcome(self) -> Option<Outcome> {
        if let NoChoice::Over(outcome) = self { Some(outcome) } else { None }
    }

    /// For work that has refused games of chance, or has made the setup and refused dice.
    #[inline]
    pub fn without_chance(self) -> Outcome {
        self.outcome().expect("a roll was met by work that serves only games without dice")
    }
}

/// One outcome of a roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll {
    pub step: Step,
    pub chance: f64,
}

impl Position {
    /// Whether the next step is a roll, if the game is not over.
    #[inline]
    pub fn is_roll(&self) -> bool {
        let (game, state) = (&*self.game.0, || self.state());
        game.has_chance
            && (game.layout.shuffles_left(state()) > 0
                || game.rolling_stages[state()[TURN] as usize] >> game.layout.stage(state()) & 1 == 1)
    }

    /// Whether a shuffle is still to be made.
    pub fn is_before_setup(&self) -> bool {
        self.game.0.layout.shuffles_left(self.state()) > 0
    }

    /// Replaces the contents of `out` with the outcomes of the roll that is due, in a fixed order. Otherwise there are none.
    pub fn rolls(&mut self, out: &mut Vec<Roll>) {
        out.clear();
        if self.is_roll() {
            let mut steps = std::mem::take(&mut self.spare_steps);
            self.steps_or_rolls(&mut steps);
            steps.sort_unstable();
            let weight =
                |&step: &Step| self.game.rule(self.turn(), step).details.throw.as_ref().map_or(1, |it| it.weight);
            let total = steps.iter().map(weight).sum::<u64>() as f64;
            out.extend(steps.iter().map(|step| Roll { step: *step, chance: weight(step) as f64 / total }));
            self.spare_steps = steps;
        }
    }

    /// The same, by name.
    pub fn named_rolls(&mut self) -> Vec<(String, f64)> {
        let mut rolls = Vec::new();
        self.rolls(&mut rolls);
        rolls.iter().map(|roll| (self.game.move_name(self.turn(), &[roll.step]), roll.chance)).collect()
    }

    /// Draws the outcome of the roll that is due, and does not play it.
    pub fn roll(&mut self, rng: &mut Rng) -> Option<Step> {
        if let left @ 1.. = self.game.0.layout.shuffles_left(self.state()) {
            let setups = setups(self.game.rules(), left);
            return Some(Step::of_setup(setups.start + rng.below(setups.len())));
        }
        self.is_roll().then_some(())?;
        let mut steps = std::mem::take(&mut self.spare_steps);
        self.steps_or_rolls(&mut steps);
        let drawn = draw(self.game.rules(), self.state(), &mut steps, rng);
        self.spare_steps = steps;
        drawn
    }

    /// Plays rolls until a player has a choice, whose steps it lists, or until the game is over.
    #[inline]
    pub fn steps_after_rolling(&mut self, rng: &mut Rng, out: &mut Vec<Step>) -> Option<Outcome> {
        while let Some(step) = self.roll(rng) {
            self.play_unchecked(step);
        }
        self.steps_or_rolls(out)
    }

    /// The legal steps, or the outcomes of a roll: for naming, checking or counting them, and never for choosing one.
    #[inline]
    pub fn steps_or_rolls(&mut self, out: &mut Vec<Step>) -> Option<Outcome> {
        let outcome = self.list_steps(out, self.waiver).or_else(|| (self.plies_left() == 0).then_some(STOPPED));
        if outcome.is_some() {
            out.clear();
        }
        outcome
    }

    /// A ply ends by itself where nothing can follow, so text that stops one there is at fault.
    pub(crate) fn able_to_go_on(mut self) -> Result<Position, Error> {
        let mut steps = Vec::new();
        if self.is_mid_ply() && self.steps_or_rolls(&mut steps).is_none() && steps.is_empty() {
            return Err(Error::Position("its ply is `under-way`, but no step can follow".into()));
        }
        Ok(self)
    }
}
