//! Games that are stepped together.

use crate::encoding::Room;
use crate::{Cursor, Encoding, Error, Node};
use boardwright_engine::{NoChoice, Outcome, Position, Reason, Rng, Snapshots, Step};
use boardwright_rules::Player;
use std::collections::VecDeque;
use std::sync::Arc;

pub const MAX_FRAME_BYTES: usize = 1 << 31;
const MAX_GAMES: usize = 1 << 22;

pub struct Batch {
    pub encoding: Arc<Encoding>,
    slots: Vec<Slot>,
    tables: Tables,
    cursor: Cursor,
    room: Room,
    /// A game that ends begins again at once.
    restarts: bool,
    /// A step could make a counter overflow, so each is tried before any is taken.
    may_overflow: bool,
}

struct Slot {
    /// Where its games begin.
    start: Arc<Node>,
    /// Where this game was taken up, and its steps since.
    base: Arc<Node>,
    trail: Vec<Step>,
    first_ply: u32,
    mover: Player,
    legal: Vec<Step>,
    /// If earlier positions are shown: the last between moves, and then those.
    recent: VecDeque<Snapshots>,
    dice: Rng,
}

/// Where the games stand.
enum Tables {
    /// They lie side by side in memory and take turns in one position, whose workspace stays in the cache.
    Shared(Box<Position>, Snapshots),
    /// Rules that read their history need a position for each.
    Separate(Vec<Position>),
}

impl Tables {
    fn new(start: Position, games: usize) -> Tables {
        if start.game().reads_history() {
            return Tables::Separate(vec![start; games]);
        }
        let mut snapshots = Snapshots::new(start.game());
        (0..games).for_each(|_| snapshots.push(start.snapshot()));
        Tables::Shared(Box::new(start), snapshots)
    }

    #[inline]
    fn take_up(&mut self, game: usize, slot: &Slot) -> &mut Position {
        match self {
            Tables::Shared(position, snapshots) => {
                position.restart(snapshots.get(game), slot.first_ply);
                position
            }
            Tables::Separate(positions) => &mut positions[game],
        }
    }

    #[inline]
    fn put_down(&mut self, game: usize) {
        match self {
            Tables::Shared(position, snapshots) => snapshots.set(game, position.snapshot()),
            Tables::Separate(positions) => positions[game].forget_steps(),
        }
    }
}

impl Slot {
    /// Takes up a game at a node, in a position that is put down afterwards.
    fn seat(&mut self, node: Arc<Node>, position: &mut Position, history: usize) {
        match position.game().reads_history() {
            true => Vec::from_iter(node.lineage()).iter().rev().for_each(|node| match node.last_step() {
                Some(step) => position.play_unchecked(step),
                None => position.restart(node.snapshot(), node.first_ply),
            }),
            false => position.restart(node.snapshot(), node.first_ply),
        }
        if history > 0 {
            let recent = [node.between_moves().snapshot()].into_iter().chain(node.earlier().take(history));
            self.recent = recent.map(Snapshots::of_one).collect();
        }
        self.trail.clear();
        (self.first_ply, self.mover, self.base) = (node.first_ply, position.turn(), node);
        self.go_on(position, history);
    }

    /// Makes any rolls that are due, and lists the next player's steps.
    #[inline]
    fn go_on(&mut self, position: &mut Position, history: usize) -> Option<Outcome> {
        loop {
            self.mover = position.turn();
            match position.steps(&mut self.legal)? {
                NoChoice::Over(outcome) => return Some(outcome),
                NoChoice::Roll => {
                    let step = position.roll(&mut self.dice)?;
                    self.take(step, position, history);
                }
            }
        }
    }

    #[inline]
    fn take(&mut self, step: Step, position: &mut Position, history: usize) {
        position.play_unchecked(step);
        self.trail.push(step);
        if history > 0 && !position.is_mid_move() {
            self.recent.truncate(history);
            self.recent.push_front(Snapshots::of_one(position.snapshot()));
        }
    }

    #[inline]
    fn observe(&self, encoding: &Encoding, position: &mut Position, viewer: Player, room: &mut Room, out: &mut [i8]) {
        let last = self.trail.last().copied().or_else(|| self.base.last_step());
        encoding.write(position, (last, self.recent.iter().skip(1).map(|state| state.get(0))), viewer, room, out);
    }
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
    /// The last position of each game that ended and began again, in order, as the player to move would see it.
    pub final_observations: Vec<i8>,
}

impl Frame {
    pub fn check_size(encoding: &Encoding, games: usize) -> Result<(), Error> {
        let most = MAX_GAMES.min(MAX_FRAME_BYTES / (encoding.actions.count() + encoding.planes.size()));
        if (1..=most).contains(&games) { Ok(()) } else { Err(Error::Size(most)) }
    }

    pub fn blank(encoding: &Encoding, games: usize) -> Result<Frame, Error> {
        Frame::check_size(encoding, games.max(1))?;
        Ok(Frame::new(encoding, games))
    }

    fn new(encoding: &Encoding, games: usize) -> Frame {
        Frame {
            observations: vec![0; games * encoding.planes.size()],
            masks: vec![false; games * encoding.actions.count()],
            players: vec![0; games],
            rewards: vec![0.0; 2 * games],
            terminated: vec![false; games],
            truncated: vec![false; games],
            final_observations: Vec::new(),
        }
    }

    /// Says that a game has ended, and with `is_news` who has won it.
    pub fn end(&mut self, game: usize, Outcome { winner, reason }: Outcome, is_news: bool) {
        if let Some(winner) = winner.filter(|_| is_news) {
            self.rewards[2 * game + winner.index()] = 1.0;
            self.rewards[2 * game + winner.opponent().index()] = -1.0;
        }
        let is_cut_short = reason == Reason::PlyLimit;
        (self.terminated[game], self.truncated[game]) = (!is_cut_short, is_cut_short);
    }
}

impl Batch {
    /// The games take the starts in turn. Each rolls from the seed and its own number.
    pub fn new(
        encoding: Arc<Encoding>,
        starts: &[Arc<Node>],
        games: usize,
        restarts: bool,
        seed: u64,
    ) -> Result<Batch, Error> {
        let (game, rules) = (&encoding.game, encoding.game.rules());
        if rules.turns.len() != 2 {
            return Err(Error::Puzzle);
        }
        Frame::check_size(&encoding, if starts.is_empty() { 0 } else { games })?;
        let slot = |(start, game): (&Arc<Node>, u64)| Slot {
            dice: Rng::for_job(!seed, game),
            start: start.clone(),
            base: start.clone(),
            trail: Vec::new(),
            first_ply: 0,
            mover: Player::First,
            legal: Vec::new(),
            recent: VecDeque::new(),
        };
        let mut batch = Batch {
            slots: starts.iter().cycle().take(games).zip(0..).map(slot).collect(),
            tables: Tables::new(game.start(), games),
            cursor: Cursor::new(game),
            room: Room::default(),
            restarts,
            may_overflow: game.may_overflow(),
            encoding,
        };
        starts.iter().try_for_each(|start| batch.check_unfinished(start))?;
        (0..games).for_each(|game| batch.reset(game));
        Ok(batch)
    }

    /// Only a batch whose games do not begin again can hold one that is over.
    pub fn check_unfinished(&mut self, node: &Arc<Node>) -> Result<(), Error> {
        if self.restarts && self.cursor.visit(node).outcome().is_some() { Err(Error::Over) } else { Ok(()) }
    }

    pub fn games(&self) -> usize {
        self.slots.len()
    }

    /// The random numbers from which a game rolls.
    pub fn dice(&mut self, game: usize) -> &mut Rng {
        &mut self.slots[game].dice
    }

    pub fn reseed(&mut self, seed: u64) {
        self.slots.iter_mut().zip(0..).for_each(|(slot, game)| slot.dice = Rng::for_job(!seed, game));
    }

    pub fn reset(&mut self, game: usize) {
        self.set(game, self.slots[game].start.clone(), false);
    }

    /// Takes up a game at a node that [`Batch::check_unfinished`] has passed. With `is_start`, later games begin there too.
    pub fn set(&mut self, game: usize, node: Arc<Node>, is_start: bool) {
        let slot = &mut self.slots[game];
        if is_start {
            slot.start = node.clone();
        }
        let position = self.tables.take_up(game, slot);
        slot.seat(node, position, self.encoding.options.history);
        self.tables.put_down(game);
    }

    pub fn start(&self, game: usize) -> &Arc<Node> {
        &self.slots[game].start
    }

    /// Where a game stands, perhaps in the middle of a move.
    pub fn node(&mut self, game: usize) -> Result<Arc<Node>, Error> {
        let slot = &mut self.slots[game];
        slot.base = self.cursor.descend(&slot.base, &slot.trail)?;
        slot.trail.clear();
        Ok(slot.base.clone())
    }

    /// Takes one step in every game, or for −1 none in one that is over. If any is illegal or makes a counter overflow,
    /// none is taken.
    pub fn step(&mut self, actions: &[i64]) -> Result<Frame, Error> {
        if actions.len() != self.games() {
            return Err(Error::Count { games: self.games(), actions: actions.len() });
        }
        let mut steps = Vec::with_capacity(actions.len());
        for (game, (slot, &action)) in self.slots.iter().zip(actions).enumerate() {
            // Comparing them all is quicker than a branch that cannot be predicted.
            let is_legal = |step: &Step| slot.legal.iter().fold(false, |found, legal| found | (legal == step));
            match self.encoding.actions.step(slot.mover, action).filter(is_legal) {
                None if action != -1 || !slot.legal.is_empty() => return Err(Error::Illegal { game, action }),
                step => steps.push(step),
            }
        }
        for (game, step) in steps.iter().enumerate().take_while(|_| self.may_overflow) {
            let (Some(step), position) = (*step, self.tables.take_up(game, &self.slots[game])) else { continue };
            position.play_unchecked(step);
            let checked = position.check_overflow();
            position.undo();
            checked?;
        }
        Ok(self.advance(&steps))
    }

    /// The games as they stand.
    pub fn frame(&mut self) -> Frame {
        self.advance(&[])
    }

    /// Takes each game's step, if there are any, and describes it.
    fn advance(&mut self, steps: &[Option<Step>]) -> Frame {
        let (encoding, room) = (&*self.encoding, &mut self.room);
        let (size, count, history) = (encoding.planes.size(), encoding.actions.count(), encoding.options.history);
        let mut frame = Frame::new(encoding, self.slots.len());
        for (game, slot) in self.slots.iter_mut().enumerate() {
            let (position, step) = (self.tables.take_up(game, slot), steps.get(game).copied().flatten());
            let outcome = match step {
                Some(step) => {
                    slot.take(step, position, history);
                    slot.go_on(position, history)
                }
                None => slot.legal.is_empty().then(|| position.outcome()).flatten(),
            };
            if let Some(outcome) = outcome {
                frame.end(game, outcome, step.is_some());
                if self.restarts {
                    let filled = frame.final_observations.len();
                    frame.final_observations.resize(filled + size, 0);
                    slot.observe(encoding, position, slot.mover, room, &mut frame.final_observations[filled..]);
                    slot.seat(slot.start.clone(), position, history);
                }
            }
            let (number, mask) = (encoding.actions.numbers(slot.mover), &mut frame.masks[game * count..][..count]);
            frame.players[game] = slot.mover.index() as i8;
            slot.legal.iter().for_each(|&step| mask[number(step)] = true);
            slot.observe(encoding, position, slot.mover, room, &mut frame.observations[game * size..][..size]);
            self.tables.put_down(game);
        }
        frame
    }

    /// A uniformly random legal action for each game, or −1 where it is over.
    pub fn sample(&self, rng: &mut Rng) -> Vec<i64> {
        let choice = |Slot { legal, mover, .. }: &Slot| {
            legal.get(rng.below(legal.len())).map_or(-1, |&step| self.encoding.actions.numbers(*mover)(step) as i64)
        };
        self.slots.iter().map(choice).collect()
    }
}
