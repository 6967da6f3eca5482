//! From labelled positions to a model.

use crate::data::{self, Fold, Scale, SelfPlay};
use crate::features::{Atoms, Feature, Features, Kernels, Vocabulary};
use crate::fit::stages::{self, Calendar, Span};
use crate::fit::{Dataset, Fit};
use crate::linear::{Clock, Indexer, Parts, Phase, Quantity, Stage, Tables};
use crate::select::Discovery;
use crate::{Error, LinearModel, Method, Played, Samples, glem, logic};
use boardwright_engine::{Game, Position, Rng};
use boardwright_rules::Source;
use boardwright_work::Context;
use rayon::prelude::*;
use std::ops::Range;

/// Of the time for fitting, what choosing the features may take.
const DISCOVERY_SHARE: f64 = 0.55;
const CENTRING_SAMPLES: usize = 10_000;
/// A weight may be this many times the largest that counts in those samples, or than a clear lead.
const HEADROOM: f32 = 4.0;
/// In estimated nanoseconds. A game of self-play that would cost more has shallower searches.
const GAME_ALLOWANCE: f64 = 1e9;

#[derive(Clone, Debug)]
pub struct Settings {
    pub method: Method,
    pub seed: u64,
    /// A file of patterns, to be used alone in place of discovered features.
    pub patterns: Option<Source>,
    /// The most patterns or conjunctions in each phase, if it is to be fewer than the method's budget allows.
    pub features: Option<usize>,
}

impl Settings {
    pub fn new(method: Method, seed: u64) -> Settings {
        Settings { method, seed, patterns: None, features: None }
    }
}

/// Learns one game.
pub struct Trainer {
    pub(crate) settings: Settings,
    pub(crate) atoms: Atoms,
    pub(crate) scale: Scale,
    pub(crate) games: SelfPlay,
    pub(crate) clock: Quantity,
    pub(crate) ticks: bool,
    supplied: Option<Vec<Feature>>,
    /// None for a method that has tables of its own.
    kernels: Kernels,
}

/// A model, with what its file does not keep.
pub struct Fitted {
    pub model: LinearModel,
    pub(crate) phases: Vec<FittedPhase>,
}

pub(crate) struct FittedPhase {
    pub span: Span,
    pub vocabulary: Vocabulary,
    pub fit: Fit,
    /// The quick form of the features, until the model takes it.
    tables: Tables,
    /// Weights for that. Finer spans come later.
    stages: Vec<(Span, Vec<f32>)>,
}

impl Fitted {
    /// In all the phases together.
    pub fn features(&self) -> usize {
        self.phases.iter().map(|phase| phase.fit.features.list.len()).sum()
    }
}

impl Trainer {
    /// Self-play begins from `start`.
    pub fn new(start: &Position, settings: Settings) -> Result<Trainer, Error> {
        crate::refuse_beyond_pieces(start.game().rules())?;
        let (atoms, scale) = (Atoms::of(start.game()), Scale::of(start));
        let (clock, ticks) = stages::clock(start, &atoms)?;
        let supplied = settings.patterns.as_ref().map(|source| glem::read_patterns(source, &atoms)).transpose()?;
        let games = SelfPlay::new(start, scale, settings.seed, GAME_ALLOWANCE);
        let kernels = if settings.method == Method::Logic { Kernels::of(&atoms) } else { Kernels::default() };
        Ok(Trainer { kernels, settings, atoms, scale, games, clock: clock.quantity, ticks, supplied })
    }

    pub fn game(&self) -> &Game {
        &self.atoms.vocabulary.game
    }

    /// Labels recorded games: by the solver where it can, and elsewhere from the result.
    pub fn label(&self, games: &[Played], context: &Context) -> Samples {
        data::label(self.game(), self.scale, games, context)
    }

    /// Plays the numbered games, each of which depends only on the seed, the model and its number.
    pub fn self_play(&self, model: Option<&LinearModel>, games: Range<u64>, context: &Context) -> Samples {
        self.games.play(model, games, context)
    }

    /// Chooses features and fits them. If it is hurried or stopped, it gives the rough model that it has by then.
    pub fn fit(&self, samples: &Samples, context: &Context) -> Result<Fitted, Error> {
        let clock = Clock::new(self.game(), self.clock.clone())?;
        let calendar = Calendar::new(samples, &clock, self.ticks);
        let [training, tuning] = [Fold::Training, Fold::Tuning].map(|fold| self.positions(samples, fold));
        let training = if training.is_empty() { Vec::from_iter(0..samples.len() as u32) } else { training };
        if training.is_empty() {
            return Err(Error::NoPositions);
        }
        let within = |span: Span| (calendar.within(&span, &training), calendar.within(&span, &tuning), span);
        let parts: Vec<_> = calendar.phases(&training).into_iter().map(within).collect();
        let scale = self.scale;
        // Phases that must wait for a thread are given their share of the time.
        let waves = parts.len().div_ceil(rayon::current_num_threads());
        let mut phases = Vec::new();
        for (wave, parts) in parts.chunks(parts.len().div_ceil(waves)).enumerate() {
            let context = context.share(1.0 / waves.saturating_sub(wave).max(1) as f64);
            let fit = |(training, tuning, span): &(Vec<u32>, Vec<u32>, Span)| {
                self.fit_phase(span, &calendar, Dataset { samples, scale, training, tuning, context: &context })
            };
            phases.extend(parts.par_iter().map(fit).collect::<Result<Vec<_>, _>>()?);
        }
        Ok(Fitted { model: self.assemble(clock, &calendar, &mut phases)?, phases })
    }

    /// The positions of a fold, in random order.
    pub(crate) fn positions(&self, samples: &Samples, fold: Fold) -> Vec<u32> {
        let mut positions: Vec<u32> =
            (0..samples.len() as u32).filter(|&at| samples.fold(at as usize) == fold).collect();
        Rng::for_job(self.settings.seed, u64::MAX).shuffle(&mut positions);
        positions
    }

    fn fit_phase(&self, span: &Span, calendar: &Calendar, data: Dataset) -> Result<FittedPhase, Error> {
        let (list, atoms) = match &self.supplied {
            Some(patterns) => (patterns.clone(), self.atoms.clone()),
            None => {
                let data = Dataset { context: &data.context.share(DISCOVERY_SHARE), ..data };
                let rng = Rng::for_job(self.settings.seed, u64::MAX - 1 - span.times.start as u64);
                let mut discovery = Discovery::new(&self.atoms, &self.kernels, &self.settings, data, rng)?;
                match self.settings.method {
                    Method::Logic => logic::discover(&mut discovery)?,
                    _ => glem::discover(&mut discovery)?,
                }
                (discovery.features, discovery.atoms)
            }
        };
        let vocabulary = &atoms.vocabulary;
        let (fit, regression) = Fit::thorough(Features::new(list, vocabulary), vocabulary, data)?;
        let tabulation = self.kernels.tabulate(&fit.features, &atoms);
        let finer = calendar.stages(span, &fit.weights, &regression, data);
        let finished = |(span, mut weights): (Span, Vec<f32>)| {
            let some = &data.training[..data.training.len().min(16 * CENTRING_SAMPLES)];
            let mut positions = calendar.within(&span, some);
            positions.truncate(CENTRING_SAMPLES);
            let frequencies = regression.frequencies(data.samples, &positions, fit.weights.len());
            fit.features.centre(&mut weights, &frequencies);
            rein_in(&mut weights, &frequencies, self.scale);
            (span, tabulation.features.folded(&tabulation.weights(&weights), vocabulary))
        };
        let stages = [(span.clone(), fit.weights.clone())].into_iter().chain(finer).map(finished).collect();
        let tables = tabulation.features.short_tables(vocabulary);
        Ok(FittedPhase { span: span.clone(), vocabulary: atoms.vocabulary, fit, tables, stages })
    }

    /// Gives each time and mover the finest stage that covers them, and leaves out the stages that are never finest.
    fn assemble(&self, clock: Clock, calendar: &Calendar, fitted: &mut [FittedPhase]) -> Result<LinearModel, Error> {
        let (mut phases, mut stages) = (Vec::new(), Vec::new());
        let mut schedule = vec![[usize::MAX; 2]; calendar.last_time() + 1];
        for FittedPhase { tables, stages: own, .. } in fitted {
            for (span, weights) in std::mem::take(own).into_iter().rev() {
                let slots = schedule.as_flattened_mut().iter_mut().enumerate();
                let open =
                    slots.filter(|(slot, stage)| **stage == usize::MAX && calendar.covers(&span, slot / 2, slot % 2));
                if open.map(|(_, stage)| *stage = stages.len()).count() > 0 {
                    stages.push(Stage::rounded(phases.len(), &weights));
                }
            }
            let tables = std::mem::take(tables);
            phases.push(Phase { indexer: Indexer::new(self.game(), &tables)?, tables });
        }
        Ok(LinearModel(
            Parts { method: self.settings.method, scale: self.scale, clock, phases, stages, schedule }.into(),
        ))
    }
}

/// A slope gives huge weights to counts that never occur, and those would make the rounding of all the others coarse.
fn rein_in(weights: &mut [f32], frequencies: &[f32], scale: Scale) {
    let seen = weights.iter().zip(frequencies).filter(|&(_, &frequency)| frequency > 0.0);
    let reach = HEADROOM * seen.fold(scale.clear_lead, |most, (weight, _)| most.max(weight.abs()));
    weights.iter_mut().for_each(|weight| *weight = weight.clamp(-reach, reach));
}
