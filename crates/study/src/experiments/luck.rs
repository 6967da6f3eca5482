//! The first player's chances in a game of dice, and how far the dice decide it.
//!
//! Each roll's *luck* is what the trained player expects after it, less the mean over all its outcomes. That is zero on
//! average however wrong the player is, so a result less its game's luck has the same mean, and far less spread.

use super::depth::Score;
use crate::effort::Stage;
use crate::lab::{Games, Job, LEAST_THINKING, Lab, Transcript, Transcripts};
use boardwright_arena::Series;
use boardwright_arena::stats::{Estimate, Interval, Tally, tidy};
use boardwright_engine::Step;
use boardwright_players::Value;
use boardwright_rules::Player;
use boardwright_strong::{Evaluator, Expectimax};
use serde::{Deserialize, Serialize};

/// Each player has one job for every so many of a level's games. A job plays at least one pair, and at most the second figure.
const JOBS: (u64, usize) = (12, 2_000);
/// This share of the work shows whether taking the luck out is worth what it costs.
const PILOT_SHARE: f64 = 0.1;
/// The stages whose work it takes, since they have little to say of a game of dice.
const STAGES: [Stage; 4] = [Stage::Openings, Stage::WhatWins, Stage::Doubling, Stage::Puzzles];

/// What a study finds of a game with dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Luck {
    /// Played in pairs, in which the seats exchange their dice.
    pub games: u64,
    /// The first player's score in each trained player's games against itself.
    pub values: [f64; 2],
    /// The luck was taken out of them. Where a roll has many outcomes, more games can be the better use of the work.
    pub is_adjusted: bool,
    /// Their mean.
    pub value: f64,
    pub interval: Interval,
    /// The interval of the bare results.
    pub plain_interval: Interval,
    /// The share of some games with a winner in which the winner had the better rolls.
    pub luckier_wins: Option<f64>,
    /// A good player's results against a careless one, with the same dice in both seats.
    pub against_careless: Option<Score>,
    /// It is as if luck alone decided this share of those games, and the better player won the rest.
    pub share: Option<f64>,
}

/// Games in pairs.
#[derive(Default, Serialize, Deserialize)]
pub struct Pairs {
    /// The first player's mean score in each, bare and with the luck taken out, and the work that each kind took.
    scores: [Vec<f64>; 2],
    work: [f64; 2],
    pub tally: Tally,
    luckier_wins: u64,
}

impl Pairs {
    pub fn all(parts: impl IntoIterator<Item = Pairs>) -> Pairs {
        parts.into_iter().fold(Pairs::default(), |mut all, part| {
            all.scores.iter_mut().zip(part.scores).for_each(|(all, part)| all.extend(part));
            all.work.iter_mut().zip(part.work).for_each(|(all, part)| *all += part);
            Pairs { tally: all.tally.plus(part.tally), luckier_wins: all.luckier_wins + part.luckier_wins, ..all }
        })
    }

    /// A few games can agree by chance, so one more pair is counted as far out as bare results lie.
    pub fn estimate(&self, is_adjusted: bool) -> Estimate {
        let scores = &self.scores[usize::from(is_adjusted)];
        let count = scores.len().max(1) as f64;
        let mean = scores.iter().sum::<f64>() / count;
        let squares = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>();
        Estimate::mean(mean.clamp(0.0, 1.0), ((squares + 0.25) / count).sqrt(), count as u64)
    }

    fn is_worth_adjusting(&self) -> bool {
        let [bare, adjusted] =
            [false, true].map(|kind| self.estimate(kind).error.powi(2) * self.work[usize::from(kind)]);
        adjusted < bare
    }
}

impl Luck {
    /// A careless player begins one move in so many at random.
    pub const LAPSES: usize = 5;

    pub(super) fn measure(lab: &Lab) -> Option<Luck> {
        lab.model(1).filter(|_| lab.rules().has_dice() && !lab.is_over())?;
        let stages = if lab.start.is_before_setup() { &STAGES[1..] } else { &STAGES[..] };
        let work = stages.iter().map(|&stage| lab.budget.of(stage)).sum::<f64>() / 2.0;
        let job = |rival: usize, number: u32, work: f64, adjusts: bool| Rolling {
            rival,
            number: 2 * number + rival as u32,
            opening: Vec::new(),
            work,
            adjusts,
        };
        let jobs = (lab.budget.min_games / JOBS.0).max(1) as u32;
        let pilot = Pairs::all(lab.run(&[0, 1].map(|rival| job(rival, jobs, PILOT_SHARE * work, true))));
        let (is_adjusted, work) = (pilot.is_worth_adjusting(), (1.0 - PILOT_SHARE) * work / f64::from(jobs));
        let each = [0, 1].map(|rival| {
            Pairs::all(lab.run(&Vec::from_iter((0..jobs).map(|number| job(rival, number, work, is_adjusted)))))
        });
        let (values, both) = (each.each_ref().map(|own| tidy(own.estimate(is_adjusted).centre)), Pairs::all(each));

        let twins = [0, 0].map(|rival| lab.player(rival, LEAST_THINKING));
        let series = Series { lapses: Some(Luck::LAPSES), ..lab.contest(Stage::Skill, 1, twins) };
        let games = lab.budget.min_games / 2..20 * lab.budget.min_games;
        let tally = lab.play_for::<()>(Stage::Skill, &series, games, lab.budget.of(Stage::Skill)).tally;
        let (against_careless, judged) =
            ((tally.games() > 0).then_some(tally), if is_adjusted { &both } else { &pilot });
        let decided = judged.tally.wins + judged.tally.losses;
        (both.tally.games() > 0 && !lab.is_over()).then(|| Luck {
            games: both.tally.games(),
            values,
            is_adjusted,
            value: tidy(both.estimate(is_adjusted).centre),
            interval: both.estimate(is_adjusted).interval().map(|end| end.clamp(0.0, 1.0)),
            plain_interval: both.tally.interval(),
            luckier_wins: (decided >= lab.budget.min_games).then(|| tidy(judged.luckier_wins as f64 / decided as f64)),
            share: against_careless.map(|tally| tidy((2.0 - 2.0 * tally.score()).min(1.0))),
            against_careless: against_careless.map(Score::from),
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
    /// It works out their luck.
    pub adjusts: bool,
}

impl Job for Rolling {
    const NAME: &str = "rolling";
    type Output = Pairs;

    fn stage(&self) -> Stage {
        Stage::Openings
    }

    fn run(&self, lab: &Lab) -> Pairs {
        let mut pairs = Pairs::default();
        let Some(model) = lab.model(self.rival) else { return pairs };
        let player = match lab.rules().has_dice() {
            true => lab.player(self.rival, 1),
            false => lab.player(self.rival, lab.thinking_for(self.work / lab.budget.min_games as f64 * 4.0)),
        };
        let series =
            Series { openings: vec![self.opening.clone()], ..lab.self_play(self.stage(), self.number, &player) };
        let mut judge = Expectimax::new(Evaluator::new(model.network.clone()));
        while pairs.work[1] < self.work && pairs.scores[0].len() < JOBS.1 && !lab.is_over() {
            let first = pairs.tally.games();
            let pair = Games::<Transcripts>::new(self.stage(), &series, first..first + 2, f64::INFINITY).run(lab);
            if pair.seen.games.len() < 2 {
                break;
            }
            let (mut score, mut all_luck) = (0.0, 0.0);
            for game in &pair.seen.games {
                let (outcome, luck) =
                    (game.played.outcome, if self.adjusts { luck(lab, game, &mut judge) } else { 0.0 });
                (score, all_luck) = (score + f64::from(Value::from(outcome).score_for(Player::First)), all_luck + luck);
                let has_first_won = outcome.winner.map(|winner| winner == Player::First);
                pairs.tally.record(has_first_won);
                pairs.luckier_wins += u64::from(has_first_won == Some(luck > 0.0));
            }
            let judging = std::mem::take(&mut judge.nodes) as f64 * model.node_cost();
            lab.spend(self.stage(), judging);
            pairs.scores.iter_mut().zip([score, score - all_luck]).for_each(|(scores, sum)| scores.push(sum / 2.0));
            pairs.work = [pairs.work[0] + pair.work, pairs.work[1] + pair.work + judging];
        }
        pairs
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
