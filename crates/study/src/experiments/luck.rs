//! The first player's chances in a game of dice, and how far the dice decide it.
//!
//! Each roll's *luck* is what the trained player expects after it, less the mean over all its outcomes. That is zero on
//! average however wrong the player is, so a result less its game's luck has the same mean, and far less spread.

use super::depth::Score;
use super::levels::casual_player;
use crate::effort::Stage;
use crate::lab::{Games, Job, LEAST_THINKING, Lab, Transcript, Transcripts};
use boardwright_arena::Series;
use boardwright_arena::stats::{Estimate, Interval, Tally, tidy};
use boardwright_engine::Step;
use boardwright_players::Value;
use boardwright_rules::Player;
use boardwright_strong::{Evaluator, Expectimax};
use serde::{Deserialize, Serialize};

/// The games of each player are cut into so many jobs. Each plays at least one pair, and at most the second figure.
const JOBS: (u32, usize) = (16, 2_000);
/// The stages whose work it takes, since they have little to say of a game of dice.
const STAGES: [Stage; 4] = [Stage::Openings, Stage::WhatWins, Stage::Doubling, Stage::Puzzles];

/// What a study finds of a game with dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Luck {
    /// Played in pairs, in which the seats exchange their dice.
    pub games: u64,
    /// The first player's score in each trained player's games against itself, with the luck taken out.
    pub values: [f64; 2],
    /// Their mean.
    pub value: f64,
    pub interval: Interval,
    /// The interval of the bare results.
    pub plain_interval: Interval,
    /// The share of those games with a winner in which the winner had the better rolls.
    pub luckier_wins: Option<f64>,
    /// A good player's results against a casual one, with the same dice in both seats.
    pub against_casual: Option<Score>,
    /// It is as if luck alone decided this share of those games, and the better player won the rest.
    pub share: Option<f64>,
}

/// Pairs of games with their luck taken out.
#[derive(Default, Serialize, Deserialize)]
pub struct Adjusted {
    /// The first player's mean score in each pair.
    pairs: Vec<f64>,
    pub tally: Tally,
    luckier_wins: u64,
}

impl Adjusted {
    pub fn all(parts: impl IntoIterator<Item = Adjusted>) -> Adjusted {
        parts.into_iter().fold(Adjusted::default(), |all, part| Adjusted {
            pairs: [all.pairs, part.pairs].concat(),
            tally: all.tally.plus(part.tally),
            luckier_wins: all.luckier_wins + part.luckier_wins,
        })
    }

    /// A few games can agree by chance, so one more pair is counted as far out as bare results lie.
    pub fn estimate(&self) -> Estimate {
        let count = self.pairs.len().max(1) as f64;
        let mean = self.pairs.iter().sum::<f64>() / count;
        let squares = self.pairs.iter().map(|score| (score - mean).powi(2)).sum::<f64>();
        Estimate::mean(mean.clamp(0.0, 1.0), ((squares + 0.25) / count).sqrt(), count as u64)
    }
}

impl Luck {
    pub(super) fn measure(lab: &Lab) -> Option<Luck> {
        lab.model(1).filter(|_| lab.rules().has_dice() && !lab.is_over())?;
        let stages = if lab.start.is_before_setup() { &STAGES[1..] } else { &STAGES[..] };
        let work = stages.iter().map(|&stage| lab.budget.of(stage)).sum::<f64>() / f64::from(2 * JOBS.0);
        let each = [0, 1].map(|rival| {
            let job = |number| Rolling { rival, number: 2 * number + rival as u32, opening: Vec::new(), work };
            Adjusted::all(lab.run(&Vec::from_iter((0..JOBS.0).map(job))))
        });
        let (values, both) = (each.each_ref().map(|own| tidy(own.estimate().centre)), Adjusted::all(each));
        let players = [lab.player(0, LEAST_THINKING), casual_player(lab, LEAST_THINKING / 4)];
        let (series, games) = (lab.contest(Stage::Skill, 1, players), lab.budget.min_games);
        let tally = lab.play_for::<()>(Stage::Skill, &series, games / 2..20 * games, lab.budget.of(Stage::Skill)).tally;
        let (decided, against_casual) = (both.tally.wins + both.tally.losses, (tally.games() > 0).then_some(tally));
        (both.tally.games() > 0 && !lab.is_over()).then(|| Luck {
            games: both.tally.games(),
            values,
            value: tidy(both.estimate().centre),
            interval: both.estimate().interval().map(|end| end.clamp(0.0, 1.0)),
            plain_interval: both.tally.interval(),
            luckier_wins: (decided > 0).then(|| tidy(both.luckier_wins as f64 / decided as f64)),
            share: against_casual.map(|tally| tidy((2.0 - 2.0 * tally.score()).min(1.0))),
            against_casual: against_casual.map(Score::from),
        })
    }
}

/// One trained player's games against itself after an opening, for as long as some work lasts.
#[derive(Serialize, Deserialize)]
pub struct Rolling {
    pub rival: usize,
    pub number: u32,
    pub opening: Vec<Step>,
    pub work: f64,
}

impl Job for Rolling {
    const NAME: &str = "rolling";
    type Output = Adjusted;

    fn stage(&self) -> Stage {
        Stage::Openings
    }

    fn run(&self, lab: &Lab) -> Adjusted {
        let (mut adjusted, mut work) = (Adjusted::default(), 0.0);
        let Some(model) = lab.model(self.rival) else { return adjusted };
        let player = match lab.rules().has_dice() {
            true => lab.player(self.rival, 1),
            false => lab.player(self.rival, lab.thinking_for(self.work / lab.budget.min_games as f64 * 4.0)),
        };
        let series =
            Series { openings: vec![self.opening.clone()], ..lab.self_play(self.stage(), self.number, &player) };
        let mut judge = Expectimax::new(Evaluator::new(model.network.clone()));
        while work < self.work && adjusted.pairs.len() < JOBS.1 && !lab.is_over() {
            let first = 2 * adjusted.pairs.len() as u64;
            let pair = Games::<Transcripts>::new(self.stage(), &series, first..first + 2, f64::INFINITY).run(lab);
            if pair.seen.games.len() < 2 {
                break;
            }
            let mut sum = 0.0;
            for game in &pair.seen.games {
                let (outcome, luck) = (game.played.outcome, luck(lab, game, &mut judge));
                sum += f64::from(Value::from(outcome).score_for(Player::First)) - luck;
                let has_first_won = outcome.winner.map(|winner| winner == Player::First);
                adjusted.tally.record(has_first_won);
                adjusted.luckier_wins += u64::from(has_first_won == Some(luck > 0.0));
            }
            adjusted.pairs.push(sum / 2.0);
            let judging = std::mem::take(&mut judge.nodes) as f64 * model.node_cost();
            lab.spend(self.stage(), judging);
            work += pair.work + judging;
        }
        adjusted
    }
}

/// What the dice added to the first player's expected score.
fn luck(lab: &Lab, game: &Transcript, judge: &mut Expectimax) -> f64 {
    let (mut rolls, mut luck) = (Vec::new(), 0.0);
    game.replay(lab.start, |position, rolled| {
        if position.is_roll() && !position.is_before_setup() {
            position.rolls(&mut rolls);
            for roll in &rolls {
                position.play_unchecked(roll.step);
                luck += f64::from(judge.glance(position)) / 2.0 * (f64::from(roll.step == rolled) - roll.chance);
                position.undo();
            }
        }
    });
    luck
}
