//! Games written down, at the thinking that can be afforded, with those that repeat another counted once.

use super::{LEAST_THINKING, Lab, RemoteObserver};
use crate::effort::Stage;
use boardwright_arena::stats::Tally;
use boardwright_arena::{Observer, Played, Results, Series};
use boardwright_engine::symmetry::{Look, look};
use boardwright_engine::{Position, Step};
use boardwright_rules::{Action, Kind, Player};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::time::Instant;

/// The first of so many parts of an order's games shows what they cost, and the rest are played in batches of three.
const PARTS: u64 = 10;
/// The thinking is cut if those first games cost this many times what they may. One is given up at the second figure.
const OVERRUN: (f64, f64) = (1.5, 8.0);
/// No more games are begun once they have cost this many times what all of them may, or the second figure if they
/// would only take the place of repeats.
const MOST_WORK: (f64, f64) = (2.0, 1.3);

#[derive(Clone, Serialize, Deserialize)]
pub struct Transcript {
    pub steps: Vec<Step>,
    pub played: Played,
}

impl Transcript {
    /// Shows each position with the step that was played in it, and gives the last.
    pub fn replay(&self, start: &Position, mut visit: impl FnMut(&mut Position, Step)) -> Position {
        let mut position = start.clone();
        for &step in &self.steps {
            visit(&mut position, step);
            position.play_unchecked(step);
        }
        position
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Transcripts {
    pub games: Vec<Transcript>,
    #[serde(skip)]
    steps: Vec<Step>,
}

impl RemoteObserver for Transcripts {
    const NAME: &str = "transcripts";
}

impl Observer for Transcripts {
    fn before_step(&mut self, _: &Position, _: u32, step: Step, _: usize) {
        self.steps.push(step);
    }

    fn before_roll(&mut self, _: &Position, step: Step) {
        self.steps.push(step);
    }

    fn after_game(&mut self, _: &Position, played: Played) {
        self.games.push(Transcript { steps: std::mem::take(&mut self.steps), played });
    }

    fn merge(&mut self, later: Transcripts) {
        self.games.extend(later.games);
    }
}

/// Games to be played.
pub struct Order<'a> {
    pub stage: Stage,
    /// How many different ones are wanted, and what they may cost together.
    pub games: u64,
    pub work: f64,
    /// Where to begin. It is halved while the games cost too much, unless it is the least.
    pub thinking: u32,
    pub series: &'a dyn Fn(u32) -> Series,
    /// For a player whose work cannot be counted: no batch is begun after this.
    pub deadline: Option<Instant>,
}

/// Games that differ from each other.
pub struct Batch {
    pub series: Series,
    pub games: Vec<Transcript>,
    /// Those that were left out, as the same as another or as its mirror image.
    pub repeats: u64,
    pub work: f64,
}

impl Batch {
    /// The first player's results in the games that pass a test.
    pub fn tally(&self, is_wanted: impl Fn(&Played) -> bool) -> Tally {
        let mut tally = Tally::default();
        let wanted = self.games.iter().map(|game| &game.played).filter(|played| is_wanted(played));
        wanted.for_each(|played| tally.record(played.outcome.winner.map(|winner| winner == Player::First)));
        tally
    }

    /// The results of the series' first player, wherever it sat.
    pub fn own_tally(&self) -> Tally {
        let [first, second] = Player::BOTH.map(|seat| self.tally(|played| self.series.seat(played.game) == seat));
        first.plus(second.reversed())
    }

    /// See [`Lab::pace`].
    pub fn pace(&self) -> f64 {
        let played = self.games.len() as f64 + self.repeats as f64;
        self.work / played.max(1.0) / f64::from(self.series.players[0].thinking())
    }
}

impl Lab<'_> {
    pub fn play_order(&self, order: Order) -> Batch {
        let Order { stage, games, work, mut thinking, deadline, .. } = order;
        let (part, each) = (games.div_ceil(PARTS).next_multiple_of(2), work / games as f64);
        let (series, mut results) = loop {
            let (series, is_least) = ((order.series)(thinking), thinking <= LEAST_THINKING);
            let limit = if is_least { f64::INFINITY } else { OVERRUN.1 * each * part.div_ceil(super::JOBS) as f64 };
            let first: Results<Transcripts> = self.play(stage, &series, 0..part, limit);
            let overrun = first.work / part as f64 / each;
            if is_least || self.is_over() || first.tally.games() == part && overrun <= OVERRUN.0 {
                break (series, first);
            }
            thinking = (thinking / (overrun.ceil() as u32).clamp(2, 16).next_power_of_two()).max(LEAST_THINKING);
        };
        let (mut batch, mut seen, mut tried) =
            (Batch { series, games: Vec::new(), repeats: 0, work: 0.0 }, BTreeSet::new(), part);
        loop {
            batch.work += results.work;
            for game in results.seen.games {
                // The same game counts for each player who sat first, since each found it for itself.
                // Dice make each game a fair sample.
                let is_new = self.rules().has_dice()
                    || seen.insert((batch.series.seat(game.played.game).index(), self.shape(&game.steps)));
                if is_new { batch.games.push(game) } else { batch.repeats += 1 }
            }
            let (lacking, most) =
                (games.saturating_sub(batch.games.len() as u64), if tried < games { MOST_WORK.0 } else { MOST_WORK.1 });
            let is_spent = batch.work > most * work && (thinking > LEAST_THINKING || tried >= games);
            if lacking == 0
                || tried >= 3 * games
                || is_spent
                || self.is_over()
                || deadline.is_some_and(|end| Instant::now() > end)
            {
                return batch;
            }
            let more = lacking.next_multiple_of(2).min(3 * part);
            results = self.play(stage, &batch.series, tried..tried + more, f64::INFINITY);
            tried += more;
        }
    }

    /// What some steps from the start have in common with their images under its symmetries, and with no others.
    pub fn shape(&self, steps: &[Step]) -> Vec<(Look, Option<Kind>)> {
        let (mut position, turns) = (self.start.clone(), Vec::from_iter(self.symmetries.iter()));
        let mut images = vec![Vec::with_capacity(steps.len()); turns.len()];
        for &step in steps {
            let placed = match position.game().rule(position.turn(), step).action {
                Action::Go { promotion, .. } => promotion.map(|piece| piece.kind),
                Action::Drop { piece, .. } => Some(piece.kind),
                _ => step.setup(),
            };
            images.iter_mut().zip(&turns).for_each(|(image, &turn)| image.push((look(&position, step, turn), placed)));
            position.play_unchecked(step);
        }
        images.into_iter().min().unwrap_or_default()
    }
}
