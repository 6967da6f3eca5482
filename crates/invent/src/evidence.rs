//! What the games played so far say of a design, and its fitness.

use crate::Limits;
use crate::design::Design;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The better and the worse player of each pair of four. The last pair are the two best.
pub const PAIRS: [(u32, u32); 6] = [(1, 0), (2, 0), (3, 0), (2, 1), (3, 1), (3, 2)];
/// In a good game, the odds of beating a player with a quarter of one's simulations.
const GOOD_ODDS: f64 = 5.0;
/// A first player's score that is this far from even halves the fitness.
const UNEVEN: f64 = 0.06;
/// Rules of this many words halve the fitness.
const WORDY: f64 = 2_000.0;

/// One side's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Record {
    pub fn add(&mut self, won: Option<bool>) {
        *won.map_or(&mut self.draws, |won| if won { &mut self.wins } else { &mut self.losses }) += 1;
    }

    pub fn plus(self, other: Record) -> Record {
        Record { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }

    pub fn games(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) + f64::from(self.losses)
    }

    pub fn score(self) -> f64 {
        if self.games() == 0.0 { 0.5 } else { (f64::from(self.wins) + 0.5 * f64::from(self.draws)) / self.games() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The first player's results when alpha-beta plays itself, and when tree search does.
    pub self_play: [Record; 2],
    /// The better player's results in each of the [`PAIRS`].
    pub ladder: [Record; 6],
    /// The rest is of self-play: its plies, the games in which each kind moved, and those that each ending decided.
    pub plies: u64,
    pub moved: Vec<u32>,
    pub endings: BTreeMap<String, u32>,
    pub words: usize,
}

/// How to read a figure that is not yet sure: the standard errors by which it is moved in the design's favour.
#[derive(Clone, Copy)]
pub struct Outlook(f64);

impl Outlook {
    /// For deciding that a design is not worth more games.
    pub const HOPEFUL: Outlook = Outlook(1.3);
    /// For deciding which design to test next.
    pub const CURIOUS: Outlook = Outlook(0.7);
    /// For ranking, so that luck in a few games does not pass for merit.
    pub const WARY: Outlook = Outlook(-0.7);

    /// The allowance on a share that is near `usual` after so many games. With none played, anything is possible.
    fn margin(self, usual: f64, games: f64) -> f64 {
        self.0 * (usual * (1.0 - usual) / games.max(0.01)).sqrt()
    }
}

/// Nearly 0 at `bad`, rising to 1 at `good`.
fn ramp(value: f64, bad: f64, good: f64) -> f64 {
    ((value - bad) / (good - bad)).clamp(0.01, 1.0)
}

impl Evidence {
    pub fn all_self_play(&self) -> Record {
        self.self_play[0].plus(self.self_play[1])
    }

    pub fn mean_plies(&self) -> f64 {
        self.plies as f64 / self.all_self_play().games().max(1.0)
    }

    /// The share of games in which the least used kind of piece moved.
    pub fn least_use(&self) -> f64 {
        f64::from(self.moved.iter().copied().min().unwrap_or(0)) / self.all_self_play().games().max(1.0)
    }

    /// From 0 to 1: the product of one such figure for each thing that is wanted.
    pub fn fitness(&self, design: &Design, limits: &Limits, outlook: Outlook) -> f64 {
        let (games, plies) = (self.all_self_play().games(), self.mean_plies().max(1.0));
        let used = ramp(self.least_use() + outlook.margin(0.8, games), 0.2, 0.8);
        let share = |name: &str| f64::from(self.endings.get(name).copied().unwrap_or(0)) / games.max(1.0);
        let decides = |name: &str| 0.4 + 0.6 * ramp(share(name) + outlook.margin(0.1, games), 0.0, 0.08);
        let goals: f64 = design.goals.iter().map(|goal| decides(goal.name())).product();
        let (shortest, longest) = (*limits.length.start() as f64, *limits.length.end() as f64);
        let length = (plies / shortest).min(longest / plies).min(1.0).powi(6);
        let brevity = 1.0 / (1.0 + self.words as f64 / WORDY);
        self.balance(outlook) * self.decisiveness(outlook) * self.skill(outlook) * used * goals * length * brevity
    }

    /// Alpha-beta is the stronger player in most chess-like games, so it counts for more.
    fn balance(&self, outlook: Outlook) -> f64 {
        let evenness = |record: Record| {
            let lean = ((record.score() - 0.5).abs() - outlook.margin(0.5, record.games())).clamp(0.0, 0.5);
            1.0 / (1.0 + (lean / UNEVEN).powi(2))
        };
        evenness(self.self_play[0]) * evenness(self.self_play[1]).powf(0.25)
    }

    fn decisiveness(&self, outlook: Outlook) -> f64 {
        let draws =
            |record: Record| f64::from(record.draws) / record.games().max(1.0) - outlook.margin(0.1, record.games());
        ramp(draws(self.self_play[0]).max(draws(self.self_play[1])), 0.3, 0.08)
    }

    /// How nearly the four players' results reach a good game's, and above all those of the two best.
    fn skill(&self, outlook: Outlook) -> f64 {
        let score = |record: Record| record.score() + outlook.margin(0.85, record.games());
        let shortfall = |(&record, (better, worse)): (&Record, (u32, u32))| {
            let odds = GOOD_ODDS.powi((better - worse) as i32);
            (odds / (odds + 1.0) - score(record)).clamp(0.0, 1.0)
        };
        let mean_shortfall = self.ladder.iter().zip(PAIRS).map(shortfall).sum::<f64>() / PAIRS.len() as f64;
        ramp(mean_shortfall, 0.5, 0.0) * ramp(score(self.ladder[PAIRS.len() - 1]), 0.5, 0.77)
    }
}
