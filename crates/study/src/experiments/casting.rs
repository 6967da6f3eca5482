//! Chooses the strong player: the search that does best in this game, thinking as much as the budget allows.

use crate::effort::Stage;
use crate::lab::{Lab, Observer, Played, Results, Series};
use boardwright_engine::{Position, Step};
use boardwright_players::{MctsSettings, Strategy};
use rayon::prelude::*;

/// The least thinking of a strong player.
const MIN_THINKING: u32 = 4;
/// The most thinking of a weak player, so that it is weak in small games too.
const MAX_WEAK_THINKING: u32 = 64;
/// The lengths at which playouts may be cut short, ending with the cheapest.
const CUTOFFS: [u32; 2] = [24, 4];
/// The games that the cost of a player is judged from, in each of two jobs.
const PILOT_GAMES: u64 = 5;
/// Candidates meet with this share of the strong player's work.
const AUDITION_WORK: f64 = 0.2;

/// A player, and the work of one game against itself.
#[derive(Clone, Copy)]
struct Cast {
    player: Strategy,
    work_per_game: f64,
}

/// Fits the lab to the game: what a ply of a playout costs, and how long a game can be afforded.
pub fn size_up(lab: &mut Lab) {
    let pace = Pace::of_random_play(lab);
    lab.cost.playout_step *= (pace.steps as f64 / pace.plies.max(1) as f64).max(1.0);
    let cheapest = search(CUTOFFS.last().copied());
    while lab.ply_limit > 1 && !lab.is_stopped() && pilot(lab, cheapest, lab.budget.per_strong_game()).is_none() {
        lab.ply_limit /= 2;
    }
}

pub fn strong(lab: &Lab) -> Strategy {
    let (work, most) = (lab.budget.per_strong_game(), lab.budget.max_simulations);
    let pace = Pace::of_random_play(lab);
    // Cutting saves nothing in a short game, and a puzzle has no opponent to take pieces from.
    let saves_work = |&cutoff: &u32| !lab.is_puzzle() && pace.plies >= 4 * u64::from(cutoff) * pace.games;
    let cutoffs = [None].into_iter().chain(CUTOFFS.into_iter().filter(saves_work).map(Some));
    let candidates = cutoffs.filter_map(|cutoff| pilot(lab, search(cutoff), work));
    let candidates = candidates.map(|cast| grown(lab, cast, work * AUDITION_WORK, most)).zip(0..);
    let winner = candidates.reduce(|(holder, _), (challenger, round)| {
        (if outplays(lab, round, challenger, holder) { challenger } else { holder }, round)
    });
    winner.map_or(search(CUTOFFS.last().copied()), |(cast, _)| grown(lab, cast, work, most).player)
}

pub fn weak(strong: Strategy) -> Strategy {
    strong.with_thinking((strong.thinking() / 8).clamp(2, MAX_WEAK_THINKING))
}

/// The strong player with its thinking cut down until a game costs no more than `work`, if that is possible.
pub fn economical(lab: &Lab, strong: Strategy, work: f64) -> Option<Strategy> {
    let least = pilot(lab, strong.with_thinking(MIN_THINKING), work)?;
    Some(grown(lab, least, work, strong.thinking()).player)
}

fn search(cutoff: Option<u32>) -> Strategy {
    Strategy::Mcts(MctsSettings { simulations: MIN_THINKING, cutoff })
}

/// Measures the cost of a player's games, or gives up as soon as they average more than `work`.
fn pilot(lab: &Lab, player: Strategy, work: f64) -> Option<Cast> {
    let series = Series::self_play(Stage::Sizing, player.thinking().ilog2(), player);
    let job =
        |job: u64| lab.play_until(&series, job * PILOT_GAMES..(job + 1) * PILOT_GAMES, 1.5 * work * PILOT_GAMES as f64);
    let jobs: Vec<Results> = (0..2u64).into_par_iter().map(job).collect();
    let results = jobs.into_iter().fold(Results::default(), Results::merged);
    let work_per_game = results.work_per_game();
    (results.tally.games() == 2 * PILOT_GAMES && work_per_game <= work).then_some(Cast { player, work_per_game })
}

/// Doubles the thinking, up to `most`, while a game costs no more than `work`. Each doubling is measured, because better
/// players can make a game much longer.
fn grown(lab: &Lab, mut cast: Cast, work: f64, most: u32) -> Cast {
    while cast.player.thinking() < most && 1.7 * cast.work_per_game <= work {
        match pilot(lab, cast.player.with_thinking(2 * cast.player.thinking()), work) {
            Some(doubled) => cast = doubled,
            None => break,
        }
    }
    cast
}

/// Whether the challenger wins a match at equal work, by a margin that luck seldom gives.
/// The holder is favoured because longer playouts gain more from the thinking still to be added.
fn outplays(lab: &Lab, round: u32, challenger: Cast, holder: Cast) -> bool {
    let work = challenger.work_per_game.max(holder.work_per_game);
    let entrant = |Cast { player, work_per_game }| {
        let thinking = f64::from(player.thinking()) * work / work_per_game;
        player.with_thinking((thinking as u32).min(lab.budget.max_simulations))
    };
    let series = Series::contest(lab, Stage::Audition, round, entrant(challenger), entrant(holder));
    let share = lab.budget.of(Stage::Audition) / CUTOFFS.len() as f64;
    let score = lab.play_for::<()>(&series, 10..lab.budget.min_games.max(10), share).tally.estimate();
    score.centre - score.error > 0.5
}

/// The length of some random games.
#[derive(Default)]
struct Pace {
    games: u64,
    plies: u64,
    steps: u64,
    steps_in_game: u64,
}

impl Pace {
    fn of_random_play(lab: &Lab) -> Pace {
        let series = Series::self_play(Stage::Sizing, 0, Strategy::Random);
        lab.play_until(&series, 0..20, lab.budget.of(Stage::Sizing) / 4.0).seen
    }
}

impl Observer for Pace {
    fn before_step(&mut self, _: &Position, _: u32, _: Step, _: usize) {
        self.steps_in_game += 1;
    }

    fn after_game(&mut self, _: &Position, played: Played) {
        self.games += 1;
        self.plies += u64::from(played.plies);
        self.steps += std::mem::take(&mut self.steps_in_game);
    }
}
