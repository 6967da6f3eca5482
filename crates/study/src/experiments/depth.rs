//! What thinking gains.
//!
//! Any search gains a great deal from its first few doublings, in any game. So the measure of depth is one match at the
//! top, between two trained players of whom one thinks far longer. The whole ladder is kept for the curious.

use crate::effort::Stage;
use crate::lab::{Analyst, LEAST_THINKING, Lab, Order, Transcript};
use boardwright_arena::stats::{ALPHA, Estimate, Interval, Tally, bounded_elo, holm, tidy};
use boardwright_arena::{Description, PlayerKind, Series};
use boardwright_engine::Step;
use serde::{Deserialize, Serialize};

/// A match for depth has one game for every so many of a level's.
const GAMES: u64 = 3;
/// Its games open with this share of a casual game, and with the evenest third of such openings.
const OPENING_SHARE: usize = 8;
const OPENING_NODES: u64 = 256;

/// How much skill matters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Depth {
    /// From two simulations up to the strong player's.
    pub doublings: Vec<Doubling>,
    /// The strong player against random moves. A puzzle has none.
    pub against_random: Option<Score>,
    #[serde(default)]
    pub skill: Option<Skill>,
}

/// The results of a trained player against itself with a small part of the thinking, from even openings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    /// The nodes of the one that thinks more.
    pub simulations: u32,
    #[serde(flatten)]
    pub result: Score,
}

impl Skill {
    /// How many times as much it thinks.
    pub const RATIO: u32 = 16;

    fn measure(lab: &Lab, casual: &[Transcript]) -> Option<Skill> {
        let (games, work) = ((lab.budget.min_games / GAMES).next_multiple_of(2), lab.budget.of(Stage::Skill));
        let mut analyst = Analyst::new(lab, Stage::Skill, 0, OPENING_NODES)?;
        // From a start that one side wins by force, each player would win its half of the games however it thought.
        let mut judged = |game: &Transcript| {
            let opening = Transcript { steps: game.steps[..game.steps.len() / OPENING_SHARE].to_vec(), ..*game };
            ((analyst.score(&opening.replay(lab.start, |_, _| ())) - 0.5).abs(), opening.steps)
        };
        let mut openings = Vec::from_iter(casual.iter().map(&mut judged));
        openings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let openings: Vec<Vec<Step>> =
            openings.into_iter().take(casual.len().div_ceil(3)).map(|(_, steps)| steps).collect();
        let series = |thinking: u32| Series {
            openings: openings.clone(),
            ..lab.contest(Stage::Skill, 1, [thinking * Skill::RATIO, thinking].map(|thinking| lab.player(0, thinking)))
        };
        let thinking = (lab.thinking_for(2.0 * work / games as f64) / (Skill::RATIO + 1)).max(LEAST_THINKING);
        let mut batch =
            lab.play_order(Order { stage: Stage::Skill, games, work, thinking, series: &series, deadline: None });
        batch.games.retain(|game| game.played.outcome.is_result(lab.rules()));
        let (simulations, tally) = (batch.series.players[0].thinking(), batch.own_tally());
        (tally.games() > 0).then(|| Skill { simulations, result: tally.into() })
    }
}

/// One side's results in some games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    #[serde(flatten)]
    pub tally: Tally,
    pub score: f64,
    pub interval: Interval,
}

impl From<Tally> for Score {
    fn from(tally: Tally) -> Score {
        Score { tally, score: tally.rounded_score(), interval: tally.interval() }
    }
}

/// A match against a player with half the simulations. In a puzzle, attempts to solve it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubling {
    pub simulations: u32,
    #[serde(flatten)]
    pub result: Score,
    /// What the doubling gained. A puzzle has no Elo.
    pub elo: Option<f64>,
    pub elo_interval: Option<Interval>,
    /// The gain is real, allowing for the number of doublings tested.
    pub significant: bool,
}

impl Depth {
    pub(super) fn measure(lab: &Lab, strong: &Description, casual: &[Transcript]) -> Depth {
        if lab.start.clone().outcome().is_some() {
            return Depth::default();
        }
        let games = (lab.budget.min_games / 20 * 2).max(2)..lab.budget.min_games * 2;
        let rungs = strong.thinking().ilog2();
        let play = |stage: Stage, number: u32, players: [Description; 2], work: f64| {
            let results = lab.play_for::<()>(stage, &lab.contest(stage, number, players), games.clone(), work);
            Some(results.tally).filter(|tally| tally.games() > 0)
        };
        let players = [strong.clone(), Description::of(PlayerKind::Random)];
        let against_random =
            (!lab.is_puzzle()).then(|| play(Stage::Skill, 0, players, lab.budget.of(Stage::Skill) / 10.0)).flatten();
        // With dice, what skill gains is measured beside what luck does.
        if lab.rules().has_dice() {
            return Depth { against_random: against_random.map(Score::from), ..Depth::default() };
        }
        // Costlier rungs get more of the work, though fewer games.
        let work = |rung: u32| lab.budget.of(Stage::Doubling) * 0.4 * 0.6f64.powi((rungs - rung) as i32);
        let tallies: Vec<Tally> = (1..=rungs)
            .map_while(|rung| {
                play(Stage::Doubling, rung, [rung, rung - 1].map(|rung| strong.with_thinking(1 << rung)), work(rung))
            })
            .collect();
        Depth {
            doublings: doublings(&tallies, lab.is_puzzle()),
            against_random: against_random.map(Score::from),
            skill: Skill::measure(lab, casual),
        }
    }
}

fn doublings(tallies: &[Tally], is_puzzle: bool) -> Vec<Doubling> {
    let gain = |rung: usize| match (is_puzzle, rung) {
        (false, _) => tallies[rung].estimate().minus(Estimate::exact(0.5)),
        (true, _) => tallies[rung].estimate().minus(tallies[rung.saturating_sub(1)].estimate()),
    };
    let p_values = holm(&(0..tallies.len()).map(|rung| gain(rung).p_value()).collect::<Vec<_>>());
    let doubling = |(rung, &tally): (usize, &Tally)| Doubling {
        simulations: 2 << rung,
        result: tally.into(),
        elo: (!is_puzzle).then(|| tidy(bounded_elo(tally.rounded_score()))),
        elo_interval: (!is_puzzle).then(|| tally.interval().map(bounded_elo)),
        significant: p_values[rung] < ALPHA && gain(rung).centre > 0.0,
    };
    tallies.iter().enumerate().map(doubling).collect()
}
