//! Two players, trained apart and tried against each other, with more work each time until the answer is plain.
//!
//! After a trial, most of each player's training begins somewhere in that trial's games. So each learns the lines in
//! which the other has found it out, which more games against itself would never show it.

use super::margins::Margins;
use super::proof::Provers;
use super::verdict;
use crate::effort::Stage;
use crate::lab::{Analyst, Batch, Job, LEAST_THINKING, Lab, Order};
use crate::{Settings, Subject};
use boardwright_arena::Series;
use boardwright_arena::stats::{Tally, tidy};
use boardwright_engine::Step;
use boardwright_learn::Model;
use boardwright_rules::Player;
use boardwright_strong::{Learner, Search, StrongModel};
use boardwright_work::jobs::Bytes;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

/// The shares of their work that the trials take in turn.
const SHARES: [f64; 3] = [0.1, 0.25, 0.65];
/// A trial has one game for every so many of a level's, and at least the second figure.
const GAMES: (u64, u64) = (6, 20);
/// Its players may think this many times as much as a level's.
const MOST_THINKING: f64 = 16.0;
/// A best-first search gains less from thinking long. It gets this share of the nodes for the start, and twice the
/// games.
const BEST_FIRST_SHARE: f64 = 0.25;
/// A selective search wavers as it deepens, so its value is the mean of so many readings along the way.
const READINGS: u64 = 3;
/// Before a random setup, each reading is of another setup.
const SETUPS_READ: u64 = 48;
/// Its games open with up to so many of the steps that a search of the start expected.
const PREPARED_STEPS: usize = 4;
/// Once a game is solved, its players train for so many times the solver's work, and at least a share of one trial's.
const SOLVED_TRAINING: (f64, f64) = (50.0, 0.3);

/// What the two players made of the game, at one time in their training.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// How long each had trained by then, in estimated milliseconds.
    pub training: u64,
    /// The first player's expected score, by each one's search of the start, and the nodes of that.
    pub values: [f64; 2],
    pub nodes: u64,
    /// The first player's final margin, if every reading of both searches gave the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// The first player's results when each of them sat first, and their nodes for a step.
    pub games: [Tally; 2],
    pub thinking: u32,
    /// Those of the draws that were stopped at the ply limit.
    pub unfinished: u64,
}

impl Trial {
    pub(crate) fn tally(&self) -> Tally {
        self.games[0].plus(self.games[1])
    }

    pub(crate) fn finished(&self) -> Tally {
        Tally { draws: self.tally().draws - self.unfinished, ..self.tally() }
    }

    /// The mean of the two players' values.
    pub(crate) fn value(&self) -> f64 {
        (self.values[0] + self.values[1]) / 2.0
    }
}

/// The trials so far, and the games of the last.
pub fn run(
    lab: &mut Lab,
    subject: &Subject,
    settings: Settings,
    began: Instant,
    provers: &mut Provers,
) -> (Vec<Trial>, Option<Batch>) {
    let (mut trials, mut last) = (Vec::new(), None::<Batch>);
    if lab.is_puzzle() || lab.start.clone().outcome().is_some() {
        return (trials, last);
    }
    if let Some(earlier) = &subject.earlier {
        trials.clone_from(&earlier.study.trials);
        earlier.models.iter().enumerate().for_each(|(rival, model)| lab.set_model(rival, model.clone()));
    }
    let given = subject.guest.as_ref().and_then(|guest| guest.model.clone());
    let learners = usize::from(given.is_some())..2;
    given.into_iter().for_each(|model| lab.set_model(0, model));
    let of_trials: f64 = Stage::OF_TRIALS.map(Stage::share).iter().sum();
    for (index, &share) in SHARES.iter().enumerate() {
        // By the clock, a trial takes its part of what the other experiments will leave.
        let time = settings.time.map(|time| {
            let left = time.mul_f64(of_trials).saturating_sub(began.elapsed());
            left.mul_f64(share / SHARES[index..].iter().sum::<f64>() * Stage::Training.share() / of_trials)
        });
        let share = provers.work_of_proof().map_or(share, |work| {
            (SOLVED_TRAINING.0 * work / lab.budget.of(Stage::Training)).clamp(SOLVED_TRAINING.1 * share, share)
        });
        let (number, work) = (trials.len() as u32, share * lab.budget.of(Stage::Training) / learners.len() as f64);
        let time = time.filter(|_| provers.work_of_proof().is_none());
        let time = time.map(|time| time / learners.len().div_ceil(rayon::current_num_threads()) as u32);
        let focus = Vec::from_iter(last.iter().flat_map(|last| &last.games).map(|game| game.steps.clone()));
        train(lab, learners.clone().map(|rival| Lesson { rival, number, work, time, focus: focus.clone() }).collect());
        let Some(model) = lab.model(0).filter(|_| lab.model(1).is_some()).cloned() else { break };
        let (proving, is_last) = (share * lab.budget.of(Stage::Proving), index + 1 == SHARES.len());
        let prove = || focus.first().map(|line| provers.guided(lab, line, proving, is_last));
        let play = || {
            let (nodes, appraisals) = appraise(lab, &model, share);
            let games = meet(lab, &model, &appraisals, number, share);
            (nodes, appraisals, games)
        };
        let (_, (nodes, appraisals, games)) = rayon::join(prove, play);
        if lab.is_over() {
            break;
        }
        (lab.pace, lab.clear_lead) = (games.pace().max(1.0), Margins::clear_lead(lab, &games));
        let spent = time.map_or(work / 1e6, |time| time.as_millis() as f64) as u64;
        trials.push(Trial {
            training: trials.last().map_or(0, |trial: &Trial| trial.training) + spent,
            values: [0, 1].map(|rival| tidy(appraisals[rival].0)),
            nodes,
            margin: appraisals[0].2.filter(|_| appraisals[0].2 == appraisals[1].2),
            games: Player::BOTH.map(|seat| games.tally(|played| games.series.seat(played.game) == seat)),
            thinking: games.series.players[0].thinking(),
            unfinished: games.games.iter().filter(|game| !game.played.outcome.is_result(lab.rules())).count() as u64,
        });
        last = Some(games);
        if provers.work_of_proof().is_some()
            || settings.time.is_none() && verdict::is_plain(&trials) && !lab.rules().has_dice()
        {
            break;
        }
    }
    (trials, last)
}

fn train(lab: &mut Lab, lessons: Vec<Lesson>) {
    for (lesson, bytes) in lessons.iter().zip(lab.run(&lessons)) {
        let model = Model::from_bytes(&bytes, lab.start.game()).ok().and_then(Model::strong);
        model.into_iter().for_each(|model| lab.set_model(lesson.rival, model));
    }
}

/// The nodes of each player's search of the start, and what it found.
fn appraise(lab: &Lab, model: &StrongModel, share: f64) -> (u64, Vec<Appraised>) {
    let share = if model.search == Search::AlphaBeta { share } else { share * BEST_FIRST_SHARE };
    let nodes = ((share * lab.budget.of(Stage::Valuing) / 2.0 / model.node_cost()) as u64).max(LEAST_THINKING.into());
    (nodes, lab.run(&[0, 1].map(|rival| Appraisal { rival, nodes })))
}

fn meet(lab: &Lab, model: &StrongModel, appraisals: &[Appraised], number: u32, share: f64) -> Batch {
    let games =
        (lab.budget.min_games / GAMES.0).max(GAMES.1) / 2 * if model.search == Search::AlphaBeta { 2 } else { 4 };
    let work = share * lab.budget.of(Stage::TrialGames);
    let most = MOST_THINKING * f64::from(lab.budget.max_simulations);
    // Alpha-beta sees least in the opening, where its long search of the start has seen far more.
    let prepared = |steps: usize| appraisals.iter().map(move |(_, line, _)| line[..steps.min(line.len() / 4)].to_vec());
    let openings =
        Vec::from_iter((1..=PREPARED_STEPS).filter(|_| model.search == Search::AlphaBeta).flat_map(prepared));
    lab.play_order(Order {
        stage: Stage::TrialGames,
        games,
        work,
        thinking: ((work / games as f64 / lab.pace).min(most) as u32).max(LEAST_THINKING),
        series: &|thinking| Series {
            openings: openings.clone(),
            ..lab.contest(Stage::TrialGames, number, [0, 1].map(|rival| lab.player(rival, thinking)))
        },
        deadline: None,
    })
}

/// One player's training before a trial. It gives the new model.
#[derive(Serialize, Deserialize)]
pub struct Lesson {
    rival: usize,
    number: u32,
    work: f64,
    /// In place of the work.
    time: Option<Duration>,
    focus: Vec<Vec<Step>>,
}

impl Job for Lesson {
    const NAME: &str = "lesson";
    type Output = Bytes;

    fn stage(&self) -> Stage {
        Stage::Training
    }

    fn run(&self, lab: &Lab) -> Bytes {
        let (game, context) = (lab.start.game(), lab.context.within(self.time));
        let seed = lab.rng(Stage::Training, 2 * self.number + self.rival as u32).next_u64();
        let earlier = lab.model(self.rival).map(|model| &*model.network);
        let Ok(mut learner) = Learner::new(game, earlier, seed, lab.context) else { return Bytes::new() };
        learner.focus.clone_from(&self.focus);
        let work = if self.time.is_some() { f64::INFINITY } else { self.work };
        learner.train(lab.start, work, &context, |work| lab.spend(Stage::Training, work));
        Model::Strong(StrongModel::new(learner.network)).to_bytes(game).into()
    }
}

/// The first player's expected score, the steps expected, and any margin on which all the readings agree.
type Appraised = (f64, Vec<Step>, Option<f64>);

/// One player's search of the start.
#[derive(Serialize, Deserialize)]
pub struct Appraisal {
    rival: usize,
    nodes: u64,
}

impl Job for Appraisal {
    const NAME: &str = "appraisal";
    type Output = Appraised;

    fn stage(&self) -> Stage {
        Stage::Valuing
    }

    fn run(&self, lab: &Lab) -> Appraised {
        let readings = if lab.start.is_before_setup() { SETUPS_READ } else { READINGS };
        let nodes = self.nodes.div_ceil(readings);
        let Some(mut analyst) = Analyst::new(lab, Stage::Valuing, self.rival, nodes) else {
            return (0.5, Vec::new(), None);
        };
        let (scores, margins): (Vec<f64>, Vec<_>) =
            (0..readings).map(|_| (analyst.score(lab.start), analyst.margin)).unzip();
        let is_steady = margins.iter().all(|&margin| margin == margins[0]) && !lab.has_rolls();
        (scores.iter().sum::<f64>() / readings as f64, analyst.line, margins[0].filter(|_| is_steady))
    }
}
