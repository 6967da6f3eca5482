//! Games played in bulk between two players. Each depends only on its series and its number, so any can be played again.

use crate::stats::Tally;
use crate::{Description, Dice, Factory, Halt, play};
use anyhow::Result;
use boardwright_engine::{Cost, Line, Outcome, Position, Rng, Step};
use boardwright_players::{Player, Work};
use boardwright_rules::{Action, Kind, Player as Seat};
use boardwright_work::Context;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

/// Nanoseconds to set a game up and count its result.
const GAME_OVERHEAD: f64 = 200.0;

/// Games that differ only in their random numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    /// The player whose results are tallied, and its opponent.
    pub players: [Description; 2],
    /// The players change seats after every game. Otherwise the tallied one is always first.
    pub alternate: bool,
    /// The steps that games begin with, in turn. Where seats alternate, each is used for two games.
    pub openings: Vec<Vec<Step>>,
    /// The tallied player moves this kind of piece only when it must.
    pub handicap: Option<Kind>,
    /// The opponent begins one move in so many at random.
    pub lapses: Option<usize>,
    pub seed: u64,
    /// The job number of game 0. Series with one seed keep theirs far apart.
    pub first_job: u64,
}

impl Series {
    /// With alternating seats.
    pub fn new(players: [Description; 2], seed: u64) -> Series {
        Series { players, alternate: true, openings: Vec::new(), handicap: None, lapses: None, seed, first_job: 0 }
    }

    pub fn rng(&self, game: u64) -> Rng {
        Rng::for_job(self.seed, self.first_job + game)
    }

    /// Two games running share their dice. Either the players change seats between them, or the seats change dice.
    pub fn dice(&self, game: u64) -> Dice {
        let dice = Dice::new(self.seed, self.first_job + game / 2);
        if self.alternate || game.is_multiple_of(2) { dice } else { dice.exchanged() }
    }

    pub fn opening(&self, game: u64) -> &[Step] {
        let turn = (game >> u32::from(self.alternate)) as usize;
        turn.checked_rem(self.openings.len()).map_or(&[], |index| &self.openings[index])
    }

    /// Where the tallied player sits.
    pub fn seat(&self, game: u64) -> Seat {
        if self.alternate && game % 2 == 1 { Seat::Second } else { Seat::First }
    }
}

/// What all the series on one game share.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub start: &'a Position,
    pub factory: &'a dyn Factory,
    /// Prices the players' work.
    pub cost: Cost,
    /// A game is stopped after this many plies from the start.
    pub ply_limit: u32,
}

/// One finished game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// Its number in the series.
    pub game: u64,
    pub outcome: Outcome,
    pub plies: u32,
}

/// Collects something from the games of a series. Plies count from their start.
pub trait Observer: Default + Send {
    /// The nanoseconds that it adds to each step, and for each square of the board to each game.
    const COST: (f64, f64) = (0.0, 0.0);

    /// `step` is about to be played, having been chosen from `choices`.
    fn before_step(&mut self, _position: &Position, _ply: u32, _step: Step, _choices: usize) {}

    fn before_roll(&mut self, _position: &Position, _step: Step) {}

    fn after_game(&mut self, _position: &Position, _played: Played) {}

    /// Adds what another observer saw in later games.
    fn merge(&mut self, _later: Self) {}
}

impl Observer for () {}

/// Writes down every step.
impl Observer for Vec<Step> {
    fn before_step(&mut self, _: &Position, _: u32, step: Step, _: usize) {
        self.push(step);
    }

    fn before_roll(&mut self, _: &Position, step: Step) {
        self.push(step);
    }

    fn merge(&mut self, later: Self) {
        self.extend(later);
    }
}

/// What some games of a series came to.
#[derive(Default, Serialize, Deserialize)]
pub struct Results<O = ()> {
    pub tally: Tally,
    /// In estimated nanoseconds, including any game that was abandoned.
    pub work: f64,
    pub seen: O,
}

impl<O: Observer> Results<O> {
    pub fn merged(mut self, later: Results<O>) -> Results<O> {
        self.tally = self.tally.plus(later.tally);
        self.work += later.work;
        self.seen.merge(later.seen);
        self
    }

    /// Infinite if no game was finished.
    pub fn work_per_game(&self) -> f64 {
        if self.tally.games() == 0 { f64::INFINITY } else { self.work / self.tally.games() as f64 }
    }
}

/// One thread's board and players for a series, reused from game to game.
pub struct Table<'a> {
    series: &'a Series,
    conditions: Conditions<'a>,
    line: Line,
    players: [Box<dyn Player>; 2],
}

impl<'a> Table<'a> {
    pub fn new(series: &'a Series, conditions: Conditions<'a>) -> Result<Table<'a>> {
        let make = |player| -> Result<_> { Ok((conditions.factory.entrant(player)?.make)()?) };
        let players = [make(&series.players[0])?, make(&series.players[1])?];
        // Some outside engines can begin only from the game's own start.
        let (usual, given) = (Line::from_start(conditions.start.game()), Line::at(conditions.start.clone()));
        let is_usual = given.position.ply() == 0 && given.start() == Some(&usual.position.to_string());
        Ok(Table { series, conditions, line: if is_usual { usual } else { given }, players })
    }

    /// Plays one game into `results`, and gives it with what its players did. It is abandoned once the results' work
    /// is over `max_work`.
    pub fn play<O: Observer>(
        &mut self,
        game: u64,
        max_work: f64,
        context: &Context,
        results: &mut Results<O>,
    ) -> Result<(Played, Work), Halt> {
        let Table { series, conditions: Conditions { start, cost, ply_limit, .. }, line, players } = self;
        let (seat, mut rng, mut dice, mut total) =
            (series.seat(game), series.rng(game), series.dice(game), Work::default());
        results.work += GAME_OVERHEAD + O::COST.1 * start.game().rules().board.squares.len() as f64;
        line.rewind();
        let shared = RefCell::new((&mut *results, series.opening(game).iter()));
        let roll = |position: &mut Position| {
            let (results, opening) = &mut *shared.borrow_mut();
            let step = opening.next().copied().or_else(|| dice.roll(position))?;
            results.work += 2.0 * cost.list_steps + cost.play_step;
            results.seen.before_roll(position, step);
            Some(step)
        };
        let outcome = play(line, *ply_limit, context, roll, |line, steps| {
            let (results, opening) = &mut *shared.borrow_mut();
            if results.work > max_work {
                return Err(Halt::Abandoned);
            }
            let (is_opponent, mut work) =
                (line.position.turn() != seat, Work { listings: 1, plays: 1, ..Work::default() });
            if let Some(kind) = series.handicap.filter(|_| !is_opponent) {
                spare(kind, &line.position, steps);
            }
            let step = match opening.next() {
                Some(&step) => step,
                None if is_opponent
                    && !line.position.is_mid_move()
                    && series.lapses.is_some_and(|odds| rng.below(odds) == 0) =>
                {
                    steps[rng.below(steps.len())]
                }
                None => players[usize::from(is_opponent)].choose(line, steps, &mut rng, context, &mut work)?,
            };
            total += work;
            results.work += work.price(cost) + O::COST.0;
            results.seen.before_step(&line.position, line.position.ply() - start.ply(), step, steps.len());
            Ok(step)
        })?;
        let played = Played { game, outcome, plies: line.position.ply() - start.ply() };
        results.seen.after_game(&line.position, played);
        results.tally.record(outcome.winner.map(|winner| winner == seat));
        Ok((played, total))
    }
}

/// Leaves out the steps that move this kind of piece, unless there are no others.
fn spare(spared: Kind, position: &Position, steps: &mut Vec<Step>) {
    let moves_another = |step: &Step| !matches!(position.game().rule(position.turn(), *step).action, Action::Go { kind, .. } if kind == spared);
    if steps.iter().any(moves_another) {
        steps.retain(moves_another);
    }
}
