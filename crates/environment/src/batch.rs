//! Games that are stepped together.

use crate::{Actions, Error, Planes};
use boardwright_engine::{Outcome, Position, Reason, Rng, Step};
use boardwright_rules::{Player, Square};

pub const MAX_FRAME_BYTES: usize = 1 << 31;
const MAX_GAMES: usize = 1 << 22;

/// One game of a batch.
#[derive(Clone)]
struct Table {
    position: Position,
    /// The steps since the start.
    trail: Vec<Step>,
    legal: Vec<Step>,
}

impl Table {
    #[inline]
    fn moving(&self) -> Option<(Square, usize)> {
        let last = *self.trail.last().filter(|_| self.position.is_mid_move())?;
        last.target().zip(self.position.game().rule(self.position.turn(), last).next_stage)
    }
}

pub struct Batch {
    pub actions: Actions,
    pub planes: Planes,
    start: Table,
    tables: Vec<Table>,
    /// A game that ends begins again at once.
    restarts: bool,
}

/// Every game after a step, in rows.
pub struct Frame {
    /// As the player to move sees it.
    pub observations: Vec<i8>,
    pub masks: Vec<bool>,
    /// 0 where the first player is to move, and otherwise 1.
    pub players: Vec<i8>,
    /// For the first player and the second: 1 for a win and −1 for a loss on this step.
    pub rewards: Vec<f32>,
    pub terminated: Vec<bool>,
    /// Stopped at the limit of plies.
    pub truncated: Vec<bool>,
}

impl Batch {
    pub fn new(start: &Position, games: usize, restarts: bool) -> Result<Batch, Error> {
        let rules = start.game().rules();
        if rules.turns.len() != 2 {
            return Err(Error::Puzzle);
        }
        let (actions, planes) = (Actions::new(rules)?, Planes::new(rules));
        let most = MAX_GAMES.min(MAX_FRAME_BYTES / (actions.count() + planes.size()));
        if !(1..=most).contains(&games) {
            return Err(Error::Size(most));
        }
        let mut start = Table { position: start.clone(), trail: Vec::new(), legal: Vec::new() };
        start.position.forget_steps();
        if start.position.steps(&mut start.legal).is_some() {
            return Err(Error::Over);
        }
        Ok(Batch { actions, planes, tables: vec![start.clone(); games], start, restarts })
    }

    pub fn games(&self) -> usize {
        self.tables.len()
    }

    pub fn reset(&mut self) -> Frame {
        self.tables.fill(self.start.clone());
        self.advance(|_, _| None)
    }

    /// Takes one step in every game. If any is illegal, none is taken.
    pub fn step(&mut self, actions: &[i64]) -> Result<Frame, Error> {
        if actions.len() != self.games() {
            return Err(Error::Count { games: self.games(), actions: actions.len() });
        }
        let mut steps = Vec::with_capacity(actions.len());
        for (game, &action) in actions.iter().enumerate() {
            steps.push(self.legal_step(game, action)?);
        }
        Ok(self.advance(|game, table| {
            table.position.play_unchecked(steps[game]);
            table.position.forget_steps();
            table.trail.push(steps[game]);
            table.position.steps(&mut table.legal)
        }))
    }

    #[inline]
    pub fn legal_step(&self, game: usize, action: i64) -> Result<Step, Error> {
        let step = self.actions.step(action).filter(|step| self.tables[game].legal.contains(step));
        step.ok_or(Error::Illegal { game, action })
    }

    /// Changes each game and describes it, in one pass while it is in the cache.
    fn advance(&mut self, change: impl Fn(usize, &mut Table) -> Option<Outcome>) -> Frame {
        let (games, size, count) = (self.games(), self.planes.size(), self.actions.count());
        let mut frame = Frame {
            observations: vec![0; games * size],
            masks: vec![false; games * count],
            players: vec![0; games],
            rewards: vec![0.0; 2 * games],
            terminated: vec![false; games],
            truncated: vec![false; games],
        };
        for (game, table) in self.tables.iter_mut().enumerate() {
            if let Some(Outcome { winner, reason }) = change(game, table) {
                if let Some(winner) = winner {
                    frame.rewards[2 * game + winner.index()] = 1.0;
                    frame.rewards[2 * game + winner.opponent().index()] = -1.0;
                }
                let is_cut_short = reason == Reason::PlyLimit;
                (frame.terminated[game], frame.truncated[game]) = (!is_cut_short, is_cut_short);
                if self.restarts {
                    table.position.restart_from(&self.start.position);
                    table.legal.clone_from(&self.start.legal);
                    table.trail.clear();
                }
            }
            let (mover, mask) = (table.position.turn(), &mut frame.masks[game * count..][..count]);
            frame.players[game] = mover.index() as i8;
            table.legal.iter().for_each(|&step| mask[self.actions.number(step)] = true);
            self.planes.write(&table.position, table.moving(), mover, &mut frame.observations[game * size..][..size]);
        }
        frame
    }

    /// One game as either player sees it.
    pub fn observe(&self, game: usize, viewer: Player) -> Vec<i8> {
        let (table, mut planes) = (&self.tables[game], vec![0; self.planes.size()]);
        self.planes.write(&table.position, table.moving(), viewer, &mut planes);
        planes
    }

    /// A uniformly random legal action for each game, or −1 where it is over.
    pub fn sample(&self, rng: &mut Rng) -> Vec<i64> {
        let choice = |table: &Table| table.legal.get(rng.below(table.legal.len())).copied();
        self.tables.iter().map(choice).map(|step| step.map_or(-1, |step| self.actions.number(step) as i64)).collect()
    }

    /// Where a game stands, perhaps in the middle of a move.
    pub fn position(&self, game: usize) -> &Position {
        &self.tables[game].position
    }

    /// The steps of a game since its start.
    pub fn trail(&self, game: usize) -> &[Step] {
        &self.tables[game].trail
    }
}
