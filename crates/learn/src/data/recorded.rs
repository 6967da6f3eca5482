//! Labels for games that people played.

use super::endgame::Endgames;
use super::{Samples, Scale, Trace};
use boardwright_engine::{Game, Position, Rng, Step};
use boardwright_records::{Perfect, Recorded, Winner};
use boardwright_rules::Player;
use boardwright_work::Context;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// The solver's work on each game, in estimated nanoseconds.
const SOLVING: f64 = 1.6e6;

/// What training needs of a record.
#[derive(Clone)]
pub struct Played {
    start: Option<Box<Position>>,
    steps: Vec<Step>,
    result: Option<Winner>,
    margin: Option<f64>,
    perfect: Option<Perfect>,
}

impl From<Recorded> for Played {
    fn from(Recorded { start, steps, result, margin, perfect, .. }: Recorded) -> Played {
        Played { start: start.map(Box::new), steps, result, margin, perfect }
    }
}

/// Games are taken in a random order, so that running out of time or room leaves a fair sample.
pub fn label(game: &Game, scale: Scale, games: &[Played], context: &Context) -> Samples {
    let mut order: Vec<&Played> = games.iter().collect();
    Rng::new(0).shuffle(&mut order);
    let cost = game.cost();
    let allowance = (SOLVING / (cost.list_steps + cost.play_step)) as u64;
    Samples::gather(game, games.len(), context, |numbers| {
        let mut samples = Samples::new(game);
        let mut endgames = Endgames::new(scale, allowance, context);
        order[numbers].iter().for_each(|played| played.label(game, scale, &mut endgames, &mut samples));
        samples
    })
}

impl Played {
    /// Gives its start, its steps, and its winner and margin if they are known.
    pub(crate) fn teach(
        &self,
        game: &Game,
        hear: impl FnOnce(Position, &[Step], Option<(Option<Player>, Option<f64>)>),
    ) {
        let start = self.start.as_deref().cloned().unwrap_or_else(|| game.start());
        hear(start, &self.steps, self.result.map(|result| (winner(result), self.margin)));
    }

    fn label(&self, game: &Game, scale: Scale, endgames: &mut Endgames, samples: &mut Samples) {
        let position = self.start.as_deref().cloned().unwrap_or_else(|| game.start());
        let (first_ply, mut trace) = (position.ply(), Trace { position, moments: Vec::new() });
        for &step in &self.steps {
            let ply = (!trace.position.is_mid_move()).then(|| trace.position.ply() - first_ply);
            let perfect = self.perfect.filter(|perfect| Some(perfect.ply) == ply);
            trace.take(step, perfect.map(|perfect| perfect.margin as f32));
        }
        trace.moments.iter_mut().for_each(|moment| moment.is_exact = moment.value.is_some());
        // A game that was recorded twice is one game, and must not be both learned and tested.
        let id = Rng::new(FxBuildHasher.hash_one(&self.steps)).next_u64() as u32;
        endgames.settle(&mut trace, &self.steps, id, samples);
        interpolate(&mut trace, self.result.map(|result| scale.of_result(winner(result), self.margin)));
        samples.games += usize::from(trace.moments.iter().any(|moment| moment.value.is_some()));
        trace.keep(id, false, samples);
    }
}

fn winner(result: Winner) -> Option<Player> {
    Player::BOTH.into_iter().find(|&player| Winner::from(Some(player)) == result)
}

/// Between two known values the mistakes might have come anywhere, so the best guess is a straight line. Before the
/// first, it is that value.
fn interpolate(trace: &mut Trace, result: Option<f32>) {
    let known = trace.moments.iter().enumerate().filter_map(|(index, moment)| Some((index, moment.value?)));
    let anchors: Vec<(usize, f32)> = known.chain(result.map(|value| (trace.moments.len(), value))).collect();
    let Some(&(_, first)) = anchors.first() else { return };
    let mut earlier = (0, first);
    for &(end, value) in &anchors {
        let (start, rise) = (earlier.0, (value - earlier.1) / (end - earlier.0).max(1) as f32);
        for (index, moment) in trace.moments[start..end].iter_mut().enumerate() {
            moment.value = Some(earlier.1 + rise * index as f32);
        }
        earlier = (end, value);
    }
}
