//! Games of a shallow search against itself, labelled by what its later searches found.

use super::endgame::Endgames;
use super::{Moment, Samples, Scale, Trace};
use crate::{LinearModel, MAX_SURVEYED};
use boardwright_arena::{Halt, play};
use boardwright_engine::{Line, Position, Rng};
use boardwright_players::{AlphaBeta, Evaluation, SearchLimits, Work};
use boardwright_work::Context;
use std::ops::Range;
use std::sync::Arc;

/// A search has this many nodes for each legal step, within limits.
const NODES_A_STEP: usize = 12;
const NODES: Range<usize> = 100..1_500;
/// However costly they are.
const FEWEST_NODES: u64 = 16;
/// In hundredths of the weakest piece or of a point.
const NOISE: u32 = 10;
/// A game begins with up to this many random steps, and later has one with this chance.
const RANDOM_OPENING: usize = 8;
const RANDOM_CHANCE: f64 = 0.04;
/// How much of a position's label is the next one's, the rest being its own search's value.
const LAMBDA: f32 = 0.8;
/// A game is left unfinished after this many steps.
const MAX_STEPS: usize = 400;
/// It is also left once it has listed this many steps out of time.
const MAX_HURRIED: usize = 200_000;
/// The solver's nodes for each game, as a multiple of one search's.
const SOLVING: u64 = 24;
const SURVEY_GAMES: usize = 8;

/// What all the games of one training share.
pub struct SelfPlay {
    pub start: Position,
    scale: Scale,
    pub seed: u64,
    derived: Evaluation,
    /// For each search.
    pub nodes: u64,
    /// The most that a game's searches should cost, and what a node does without its evaluation, in nanoseconds.
    pub allowance: f64,
    pub node_work: f64,
    /// In a random game.
    pub usual_steps: usize,
}

impl SelfPlay {
    pub fn new(start: &Position, scale: Scale, seed: u64, allowance: f64) -> SelfPlay {
        let (mut rng, mut legal, mut games, mut steps, mut choices) = (Rng::new(0), Vec::new(), 0, 0, 0);
        while games < SURVEY_GAMES && choices < MAX_SURVEYED {
            let (mut position, last) = (start.clone(), steps + MAX_STEPS);
            while steps < last && choices < MAX_SURVEYED && position.steps(&mut legal).is_none() {
                (steps, choices) = (steps + 1, choices + legal.len());
                position.play_unchecked(legal[rng.below(legal.len())]);
            }
            games += 1;
        }
        let usual_steps =
            if steps < MAX_STEPS && choices >= MAX_SURVEYED { MAX_STEPS } else { steps.div_ceil(games).max(1) };
        let (game, branching) = (start.game(), choices / steps.max(1));
        let node = Work { listings: 2, plays: 1, probes: 1, candidates: 3 * branching as u64, ..Work::default() };
        let node_work = node.price(&game.cost());
        let affordable = ((allowance / node_work / usual_steps as f64) as u64).max(FEWEST_NODES);
        let nodes = affordable.min((NODES_A_STEP * branching).clamp(NODES.start, NODES.end) as u64);
        SelfPlay {
            start: start.clone(),
            scale,
            seed,
            derived: Evaluation::new(game),
            nodes,
            allowance,
            node_work,
            usual_steps,
        }
    }

    /// Plays the numbered games. With no model, the search has the evaluation that is derived from the rules.
    pub fn play(&self, model: Option<&LinearModel>, games: Range<u64>, context: &Context) -> Samples {
        let (game, count) = (self.start.game(), games.clone().count());
        Samples::gather_batches(game, count, context, &|jobs| self.run_jobs(model, games.start, jobs, context))
    }

    /// Plays the games at these offsets from the `first`.
    pub fn job(&self, model: Option<&LinearModel>, first: u64, offsets: Range<usize>, context: &Context) -> Samples {
        let evaluation = Arc::new(match model {
            Some(model) => self.derived.clone().with_evaluator(Box::new(model.evaluator())),
            None => self.derived.clone(),
        });
        let mut samples = Samples::new(self.start.game());
        let mut endgames = Endgames::new(self.scale, SOLVING * self.nodes, context);
        for offset in offsets.take_while(|&offset| offset == 0 || !context.is_over()) {
            let limits = SearchLimits { nodes: Some(self.nodes), noise: NOISE, ..SearchLimits::NONE };
            let search = AlphaBeta::new(limits, Some(evaluation.clone()));
            let player = Player { search, is_learned: model.is_some(), context };
            self.play_one(player, first + offset as u64, &mut endgames, &mut samples);
        }
        samples
    }

    fn play_one(&self, mut player: Player, number: u64, endgames: &mut Endgames, samples: &mut Samples) {
        let mut rng = Rng::for_job(self.seed, number);
        let (id, opening) = (rng.next_u64() as u32, rng.below(RANDOM_OPENING.min(self.usual_steps / 3) + 1));
        let (mut line, mut moments, mut were_random) = (Line::at(self.start.clone()), Vec::new(), Vec::new());
        let mut hurried = 0;
        // Out of time, a game is hurried to its end, since without a result it would teach nothing.
        let outcome = play(
            &mut line,
            u32::MAX,
            &player.context.without_deadline(),
            |_| None,
            |line, legal| {
                hurried += if player.context.is_over() { legal.len() } else { 0 };
                if moments.len() == MAX_STEPS || hurried > MAX_HURRIED && !moments.is_empty() {
                    return Err(Halt::Abandoned);
                }
                let (mover, position) = (line.position.turn(), &mut line.position);
                let found = player.search.deepen(position, legal, &mut rng, player.context);
                let is_random = moments.len() < opening || rng.unit() < RANDOM_CHANCE;
                let step = if is_random { legal[rng.below(legal.len())] } else { found.step };
                // The derived evaluation is not in the units of a label.
                let value =
                    found.value.filter(|_| player.is_learned).map(|value| Scale::for_mover(mover, value as f32));
                moments.push(Moment::before(position, step, value));
                position.undo();
                were_random.push(step != found.step);
                Ok(step)
            },
        );
        let (outcome, steps) = (outcome.ok(), line.steps().to_vec());
        moments.truncate(steps.len());
        were_random.truncate(steps.len());
        let mut trace = Trace { position: line.position, moments };
        let margin = trace.position.margin();
        let mut later = outcome.map(|outcome| self.scale.of_result(outcome.winner, margin));
        if outcome.is_some() {
            endgames.settle(&mut trace, &steps, id, samples);
        }
        for (moment, was_random) in trace.moments.iter_mut().zip(were_random).rev() {
            later = match (moment.value, later) {
                (Some(own), Some(later)) if !moment.is_exact && !was_random => Some(own + LAMBDA * (later - own)),
                (own, later) => own.or(later).or(Some(0.0)),
            };
            moment.value = later;
        }
        samples.games += 1;
        trace.keep(id, false, samples);
    }
}

struct Player<'a> {
    search: AlphaBeta,
    is_learned: bool,
    context: &'a Context,
}
