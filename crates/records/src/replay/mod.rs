//! Playing a game's moves as a file gives them.

mod notation;

use crate::error::quoted;
use crate::recorded::KOMI;
use crate::{Error, Recorded, Winner};
use boardwright_engine::{Game, Outcome, Position, Step};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Action, Cond, Number, Player, Rules, Square};
use notation::Notation;

/// A game that is being checked, and its steps so far.
#[derive(Clone)]
pub(crate) struct Replay {
    pub position: Position,
    pub steps: Vec<Step>,
    /// Xiangqi's ranks are counted from 0.
    pub ranks_from_zero: bool,
    start: Option<Position>,
    first_ply: u32,
    legal: Vec<Step>,
    notation: Notation,
    /// The position in which the rules ended the game or forbade a move, and the steps to it, once play has gone on from there.
    end: Option<(Position, usize)>,
    has_left_rules: bool,
}

/// Whether every move but a pass or a swap is named by one square alone.
pub(crate) fn is_placement(rules: &Rules) -> bool {
    let is_plain =
        |action: &Action| matches!(action, Action::Drop { spelled: false, .. } | Action::Pass | Action::Swap);
    !rules.has_chance()
        && rules.turns.iter().all(|turn| {
            turn.stages() == 1 && turn.moves.iter().all(|rule| is_plain(&rule.action) && rule.details.label.is_empty())
        })
}

pub(crate) fn is_pass(name: &str) -> bool {
    ["pass", "pa", "ps", "--"].iter().any(|pass| name.eq_ignore_ascii_case(pass))
}

fn forget_history(ban: &mut Cond) {
    if let Cond::Or(a, b) = ban {
        [a, b].into_iter().for_each(|part| forget_history(part));
    } else if Term::Cond(ban).any(|term| matches!(term, Term::Number(Number::History(_)))) {
        *ban = Cond::NEVER;
    }
}

impl Replay {
    pub fn new(game: &Game, start: Option<&Position>) -> Replay {
        let position = start.cloned().unwrap_or_else(|| game.start());
        Replay {
            first_ply: position.ply(),
            position,
            steps: Vec::with_capacity(128),
            ranks_from_zero: false,
            start: start.cloned(),
            legal: Vec::with_capacity(128),
            notation: Notation::of(game.rules()),
            end: None,
            has_left_rules: false,
        }
    }

    pub fn plies(&self) -> u32 {
        self.position.ply() - self.first_ply
    }

    /// A reason, with the number of the move that it is about.
    pub fn of_next_move(&self, reason: &str) -> String {
        format!("move {}: {reason}", self.plies() + 1)
    }

    /// Lists the steps for a further move, which shows that any ending on offer was not claimed.
    fn list(&mut self) -> Option<Outcome> {
        self.position.steps_or_rolls(&mut self.legal)?;
        self.position.play_past_draws();
        self.position.steps_or_rolls(&mut self.legal)
    }

    /// The same for a move that is not a pass, after any pass that is forced.
    fn list_after_pass(&mut self) {
        self.list();
        if let [only] = self.legal[..]
            && self.position.game().rule(self.position.turn(), only).is_pass()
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

    /// Plays a move of the main line. A game that may play on does so past its end, and past a ban on repetition.
    pub fn play_main(
        &mut self,
        may_play_on: bool,
        play: impl Fn(&mut Replay) -> Result<(), String>,
    ) -> Result<(), String> {
        if !may_play_on || self.has_left_rules {
            return play(self);
        }
        let length = self.steps.len();
        if play(self).is_ok() && self.steps.len() > length {
            return Ok(());
        }
        self.leave_rules();
        play(self)
    }

    /// Goes on under the same rules without their endings, and without their bans on earlier positions.
    fn leave_rules(&mut self) {
        self.has_left_rules = true;
        let mut rules = self.position.game().rules().clone();
        for turn in &mut rules.turns {
            turn.endings.clear();
            let bans = turn.bans.iter_mut().map(|ban| &mut ban.when);
            bans.chain(turn.moves.iter_mut().map(|rule| &mut rule.ban)).for_each(forget_history);
        }
        let endless = Game::walked(rules);
        let Ok(mut position) = self.start.as_ref().map_or(Ok(endless.start()), |own| endless.set_up(&own.to_string()))
        else {
            return;
        };
        self.steps.iter().for_each(|&step| position.play_unchecked(step));
        if position.outcome().is_none() {
            self.first_ply = position.ply() - self.plies();
            self.end = Some((std::mem::replace(&mut self.position, position), self.steps.len()));
        }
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

    /// Plays a move that is said to be one player's. If it is the other's turn, they have passed.
    pub fn play_as(&mut self, mover: Player, name: &str) -> Result<(), String> {
        if self.position.turn() != mover && self.list().is_none() && self.play_named("pass").is_err() {
            return Err(format!("{} is played out of turn", quoted(name)));
        }
        if is_pass(name) { self.play(name) } else { self.place_or_name(name) }
    }

    fn place_or_name(&mut self, name: &str) -> Result<(), String> {
        let Some(square) = Square::parse(name) else { return self.play_named(name) };
        self.position.steps_to(square, &mut self.legal);
        match self.legal.first() {
            Some(&step) => self.push(step),
            None if self.position.occupant(square).is_some() => return Err(format!("{square} is occupied")),
            None => self.play_named(name)?,
        }
        Ok(())
    }

    /// Adds the steps to what a file says of the game, on some line. Where the rules have decided it they prevail,
    /// unless it is adjudicated.
    pub fn finish(mut self, mut stated: Recorded, line: Option<usize>) -> Recorded {
        stated.plies = self.plies();
        let (mut last, length) = self.end.unwrap_or((self.position, self.steps.len()));
        (stated.afterplay, stated.steps) = (self.steps.split_off(length), self.steps);
        let differs = |outcome: &Outcome| stated.result != Some(outcome.winner.into());
        let mut outcome = last.outcome();
        // Without the mark, a game left open at an ending that nobody claimed would be read back as ended.
        let is_left_open = stated.is_adjudicated && stated.result.is_none() && outcome.is_some();
        if outcome.as_ref().is_some_and(differs) && (stated.result.is_some() || stated.is_adjudicated) {
            last.play_past_draws();
            outcome = last.outcome();
        }
        let has_afterplay = !stated.afterplay.is_empty();
        let Some(outcome) = outcome else {
            return Recorded { is_adjudicated: has_afterplay || is_left_open, ..stated };
        };
        let is_contradicted = stated.result.is_some() && differs(&outcome);
        let has_own_margin = stated.margin.map_or(stated.tag(KOMI).is_some(), |margin| Some(margin) != last.margin());
        if stated.is_adjudicated && (is_contradicted || has_own_margin || has_afterplay) {
            return stated;
        }
        let (result, ending) = (Winner::from(outcome.winner), outcome.reason.describe(last.game().rules()));
        if let Some(given) = stated.result.filter(|_| is_contradicted) {
            let reason = format!("its result, {given}, contradicts its moves, which end in {result} ({ending})");
            stated.caveats.push(Error { file: String::new(), line, game: None, reason });
            stated.ending = None;
        }
        let ending = stated.ending.take().or(Some(ending));
        Recorded { result: Some(result), ending, margin: last.margin(), is_adjudicated: has_afterplay, ..stated }
    }
}
