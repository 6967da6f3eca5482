//! A whole training: one fit to some records, or rounds of self-play that each use the last round's model.

use crate::data::{Fold, taught};
use crate::insight::Miss;
use crate::{Error, Fitted, Limit, LinearModel, Played, Samples, Trainer};
use boardwright_engine::Step;
use boardwright_players::Evaluator as _;
use boardwright_strong::StrongModel;
use boardwright_work::{Context, Progress};
use std::time::Instant;

const FIRST_POSITIONS: f64 = 3_000.0;
const GROWTH: f64 = 1.7;
/// Of a round's time, what playing or labelling its games may take.
const LABELLING_SHARE: f64 = 0.4;
const PLAYING_SHARE: f64 = 0.65;
/// A last round is planned to fill this share of the time that is left.
const SAFE_SHARE: f64 = 0.85;
/// In estimated nanoseconds: fitting one position, and what a fit costs however few it has.
const FITTING: f64 = 5e4;
const COMPILING: f64 = 4e8;
const USUAL_EVALUATION: f64 = 100.0;
/// The positions that a point on the learning curve rests on.
const MEASURED: usize = 10_000;

/// The newest model, and what it was fitted to.
pub struct Round {
    /// Counted from 1.
    pub number: u64,
    /// In this round and all before it.
    pub games: u64,
    pub samples: Samples,
    pub fitted: Fitted,
}

impl Trainer {
    /// With too little time for all the games, it learns from a random part of them.
    pub fn learn_from(&self, games: &[Played], context: &Context) -> Result<Round, Error> {
        let samples = self.label(games, &context.share(LABELLING_SHARE));
        let fitted = self.fit(&samples, &context.share(0.95))?;
        Ok(Round { number: 1, games: samples.games() as u64, samples, fitted })
    }

    /// How many positions can be fitted in so many estimated nanoseconds.
    pub fn positions_for(work: f64) -> usize {
        (work / FITTING) as usize
    }

    /// Learns what the strong player thinks of the positions of some games from the start.
    pub fn learn_from_teacher(
        &self,
        games: &[Vec<Step>],
        teacher: &StrongModel,
        context: &Context,
    ) -> Result<Round, Error> {
        let samples = taught(&self.games.start, games, teacher, context);
        let fitted = self.fit(&samples, context)?;
        Ok(Round { number: 1, games: samples.games() as u64, samples, fitted })
    }

    /// Shows each finished round to `keep`, and gives the last. A round that is stopped is dropped.
    pub fn learn_alone<E: From<Error>>(
        &self,
        limit: Limit,
        context: &Context,
        keep: &mut dyn FnMut(&Round) -> Result<(), E>,
    ) -> Result<Round, E> {
        let context = context.within(if let Limit::Time(time) = limit { Some(time) } else { None });
        context.report("Round 1", 0.0);
        let (mut last, mut newest, mut work) = (None::<Round>, Samples::new(self.game()), 0.0);
        let mut planned = Some((FIRST_POSITIONS / self.games.usual_steps as f64).max(12.0));
        while let Some(games) = planned {
            let (started, model) = (Instant::now(), last.as_ref().map(|round| round.fitted.model.clone()));
            let (first, number) = last.as_ref().map_or((0, 1), |round| (round.games, round.number + 1));
            let fresh = self.self_play(model.as_ref(), first..first + games as u64, &context.share(PLAYING_SHARE));
            // The round before is still useful, unless its labels were only results of unskilled play.
            let mut samples = if number > 2 { newest } else { Samples::new(self.game()) };
            samples.extend(&fresh, |_| true);
            let fitted = self.fit(&samples, &context.share(0.97));
            if context.is_stopped() {
                break;
            }
            let spent = self.work_of(model.as_ref(), &fresh, &samples);
            work += spent;
            let affordable = match limit {
                Limit::Rounds(rounds) if number < rounds => f64::INFINITY,
                Limit::Rounds(_) => 0.0,
                Limit::Work(most) => (most - work) / spent,
                Limit::Time(_) => {
                    SAFE_SHARE * context.time_left().unwrap_or_default().div_duration_f64(started.elapsed())
                }
            };
            let roomy = fresh.capacity() as f64 / 3.0 / fresh.len().max(1) as f64;
            // Two rounds that would each be too small to gain are played as one.
            let growth = if affordable < GROWTH + GROWTH * GROWTH { affordable } else { GROWTH };
            planned = (affordable >= 1.0).then_some((fresh.games() as f64 * growth.min(roomy)).max(1.0));
            let round = last.insert(Round { number, games: first + fresh.games() as u64, samples, fitted: fitted? });
            let done = match limit {
                Limit::Rounds(rounds) => number as f64 / rounds as f64,
                Limit::Work(most) => work / most,
                Limit::Time(time) => 1.0 - context.time_left().unwrap_or_default().div_duration_f64(time),
            };
            context.report(&format!("Round {}, after {} games", number + 1, round.games), done.min(1.0));
            context.tell(Progress::Measured { at: round.games as f64, figure: self.explained(round) });
            keep(round)?;
            newest = fresh;
        }
        Ok(last.ok_or(Error::Stopped)?)
    }

    /// The share of the variance that a model explains in games that it never saw.
    fn explained(&self, Round { samples, fitted, .. }: &Round) -> f64 {
        let unseen = self.positions(samples, Fold::HeldOut).into_iter().take(MEASURED).map(|at| at as usize);
        Miss::of(&fitted.model, samples, unseen)
            .map_or(0.0, |miss| (1.0 - (miss.error / miss.constant).powi(2)).max(0.0))
    }

    fn work_of(&self, model: Option<&LinearModel>, played: &Samples, fitted: &Samples) -> f64 {
        let evaluation = model.map_or(USUAL_EVALUATION, |model| model.evaluator().cost());
        let searches = played.labels.iter().filter(|label| !label.is_detour).count();
        COMPILING
            + FITTING * fitted.len() as f64
            + (self.games.node_work + evaluation) * (searches as u64 * self.games.nodes) as f64
    }
}
