//! A first look at a game's balance, in rounds short enough to watch.

use crate::{Interval, Tally};
use boardwright_arena::play;
use boardwright_engine::{Game, Line, Outcome, Position, Rng};
use boardwright_players::{Mcts, MctsSettings, Work};
use boardwright_rules::Player;
use boardwright_work::Context;
use serde::{Deserialize, Serialize};

/// What a round spends on random play and on searching play, in estimated nanoseconds.
const ROUND_WORK: [f64; 2] = [2e7, 1.5e8];
const SIMULATIONS: u32 = 64;
/// Playouts are cut to this many plies if a game with whole ones would cost more than a round.
const CUTOFF: u32 = 6;
/// A game that is still going after this many plies is unfinished.
const MAX_PLIES: u32 = 1_000;

/// The games so far. The same rounds of the same rules give the same figures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Glance {
    pub rounds: u32,
    pub random: GlanceLevel,
    /// Between two small tree searches.
    pub search: GlanceLevel,
}

/// One level of play, for the first player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GlanceLevel {
    #[serde(flatten)]
    pub tally: Tally,
    /// Those of the draws that were stopped before the rules had ended them.
    #[serde(default)]
    pub unfinished: u64,
    pub plies: u64,
    /// Of the games that finished.
    pub score: f64,
    pub interval: Option<Interval>,
}

impl Glance {
    /// Plays one more round. A game that is interrupted is left out.
    pub fn sharpen(&mut self, game: &Game, seed: u64, context: &Context) {
        let (cost, mut rng, mut start) = (game.cost(), Rng::for_job(seed, self.rounds.into()), game.start());
        let mut work = Work::default();
        while work.price(&cost) < ROUND_WORK[0] && !context.is_over() {
            let limit = if start.outcome().is_some() { 0 } else { MAX_PLIES };
            let playout = start.playout(&mut rng, limit);
            self.random.record(game, playout.outcome, playout.plies);
            (work.playouts, work.playout_plies) = (work.playouts + 4, work.playout_plies + u64::from(playout.plies));
        }
        let length = self.random.plies as f64 / self.random.tally.games().max(1) as f64;
        let is_long = f64::from(SIMULATIONS) * length * length / 2.0 * cost.playout_step > ROUND_WORK[1];
        let mut search =
            Mcts::new(MctsSettings { cutoff: is_long.then_some(CUTOFF), ..MctsSettings::plain(SIMULATIONS) });
        let mut work = Work::default();
        while work.price(&cost) < ROUND_WORK[1]
            && let Some(mut end) = self_play(game, &mut search, &mut rng, &mut work, context)
        {
            self.search.record(game, end.outcome(), end.ply());
            work.playouts += 100;
        }
        self.rounds += 1;
        for level in [&mut self.random, &mut self.search] {
            let finished = Tally { draws: level.tally.draws.saturating_sub(level.unfinished), ..level.tally };
            (level.score, level.interval) =
                (finished.rounded_score(), (finished.games() > 0).then(|| finished.interval()));
        }
    }
}

impl GlanceLevel {
    fn record(&mut self, game: &Game, outcome: Option<Outcome>, plies: u32) {
        self.unfinished += u64::from(!outcome.is_some_and(|outcome| outcome.is_result(game.rules())));
        self.tally.record(outcome.and_then(|outcome| outcome.winner).map(|winner| winner == Player::First));
        self.plies += u64::from(plies);
    }
}

/// Where a game ends, unless it is interrupted.
fn self_play(game: &Game, search: &mut Mcts, rng: &mut Rng, work: &mut Work, context: &Context) -> Option<Position> {
    let mut line = Line::from_start(game);
    let mut dice = Rng::for_job(rng.clone().next_u64(), 0);
    let ended = play(
        &mut line,
        MAX_PLIES,
        context,
        |at| at.roll(&mut dice),
        |line, steps| {
            work.listings += 1;
            Ok(search.search_until(&mut line.position, steps, rng, work, |_| context.is_over()).step)
        },
    );
    work.listings += u64::from(line.position.ply() < MAX_PLIES);
    ended.ok().map(|_| line.position)
}

#[cfg(test)]
mod tests {
    use super::*;
    use boardwright_rules::Source;

    #[test]
    fn rounds_close_in_on_the_known_score_of_random_play() {
        let game = Game::new(Source::open("tic-tac-toe").unwrap().check(&[]).unwrap().rules).unwrap();
        let mut glance = Glance::default();
        let mut sharpened = || {
            glance.sharpen(&game, 1, Context::unlimited());
            glance.random.interval.unwrap()
        };
        let (first, second) = (sharpened(), sharpened());
        assert!(second.high() - second.low() < first.high() - first.low());
        // Random players win 58.5% of games as first and draw 12.7%.
        assert!((glance.random.score - 0.6484).abs() < 0.01 && glance.search.tally.draws > glance.search.tally.losses);
    }
}
