//! How far a training of the strong player has come, and its curve.

use boardwright_arena::stats::{Tally, bounded_elo};
use boardwright_report::chart::{Axis, Curves, Panel, Series};
use boardwright_work::sealed::{Damaged, Reader, Writer};
use std::time::Duration;

/// A match against the player of the point before, or while there is no gain against the one that the training began with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The games played in training by then.
    pub games: u64,
    pub results: Tally,
}

/// The work done so far, including that before the training was resumed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    pub rounds: u64,
    pub games: u64,
    pub positions: u64,
    pub time: Duration,
    pub curve: Vec<Point>,
    /// The estimated nanoseconds of self-play so far, and at the last point.
    pub(super) work: u64,
    pub(super) measured_work: u64,
}

impl Log {
    /// The gain at each point over the player that the training began with.
    pub fn elos(&self) -> impl Iterator<Item = f64> {
        self.curve.iter().scan(0.0, |elo, Point { results, .. }| {
            // A drawn game is added, so that a clean sweep has a finite gain.
            *elo = f64::max(0.0, *elo + bounded_elo(Tally { draws: results.draws + 1, ..*results }.score()));
            Some(*elo)
        })
    }

    pub fn elo(&self) -> f64 {
        self.elos().last().unwrap_or(0.0)
    }

    pub(super) fn draw(&self, game: &str) -> String {
        let games = || self.curve.iter().map(|point| point.games as f64);
        let gains = Vec::from_iter([(0.0, 0.0)].into_iter().chain(games().zip(self.elos())));
        let values = Axis::covering(
            "Gain over the player that it began as, in Elo",
            gains.iter().map(|it| it.1).fold(50.0, f64::max),
        );
        let scores = games().zip(self.curve.iter().map(|point| 100.0 * point.results.score())).collect();
        let panels = [
            Panel { values, series: vec![Series { name: "gain", colour: "#0b6cb0", points: gains }] },
            Panel {
                values: Axis::covering("Score against its last measured self, %", 100.0),
                series: vec![Series { name: "score", colour: "#6b3fa0", points: scores }],
            },
        ];
        let across = Axis::covering("games played in training", self.games.max(5) as f64);
        Curves { title: format!("{game}: the strong player"), across, panels }.to_svg()
    }

    pub(super) fn write(&self, out: &mut Writer) {
        let counts =
            [self.rounds, self.games, self.positions, self.time.as_millis() as u64, self.work, self.measured_work];
        counts.into_iter().for_each(|count| out.number(count));
        out.list(&self.curve, |out, &Point { games, results: Tally { wins, draws, losses } }| {
            [games, wins, draws, losses].into_iter().for_each(|count| out.number(count));
        });
    }

    pub(super) fn read(from: &mut Reader) -> Result<Log, Damaged> {
        // No count is so large that adding to it could overflow.
        let large = |from: &mut Reader| from.small::<i64>().map(i64::unsigned_abs);
        let small = |from: &mut Reader| from.small::<u32>().map(u64::from);
        Ok(Log {
            rounds: small(from)?,
            games: large(from)?,
            positions: large(from)?,
            time: Duration::from_millis(large(from)?),
            work: large(from)?,
            measured_work: large(from)?,
            curve: from.list(|from| {
                Ok(Point {
                    games: large(from)?,
                    results: Tally { wins: small(from)?, draws: small(from)?, losses: small(from)? },
                })
            })?,
        })
    }
}
