//! Chooses the strong player: the search that does best in this game, thinking as much as the budget allows.

use crate::effort::Stage;
use crate::lab::{Allowance, Games, Job, Lab, Observer, Played, Reporter, Results, Series};
use boardwright_engine::{Position, Reason, Step};
use boardwright_players::{MctsSettings, Strategy};
use boardwright_rules::{Action, MoveRule};
use serde::{Deserialize, Serialize};

/// The least thinking of a strong player.
const MIN_THINKING: u32 = 4;
/// The most thinking of a weak player, so that it is weak in small games too.
const MAX_WEAK_THINKING: u32 = 64;
const PLAIN: MctsSettings = MctsSettings::plain(MIN_THINKING);
const CHEAPEST: MctsSettings = MctsSettings { cutoff: Some(4), ..PLAIN };
/// The searches that audition, in order.
const CANDIDATES: [Strategy; 6] = [
    Strategy::Mcts(PLAIN),
    Strategy::Mcts(MctsSettings { amaf: true, ..PLAIN }),
    Strategy::Mcts(MctsSettings { cutoff: Some(24), ..PLAIN }),
    Strategy::Mcts(CHEAPEST),
    Strategy::AlphaBeta(4 * MIN_THINKING),
    Strategy::Learned(4 * MIN_THINKING),
];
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
    let work = lab.budget.per_strong_game();
    let Results { work: spent, seen: pace, .. } = pilot_games(lab, Strategy::Mcts(CHEAPEST), work);
    if spent > work * pace.ended as f64 {
        let affordable = work / spent * pace.plies as f64;
        lab.ply_limit = lab.ply_limit.min((affordable as u32).max(1));
    }
}

pub fn strong(lab: &Lab) -> Strategy {
    let (work, most) = (lab.budget.per_strong_game(), lab.budget.max_simulations);
    let pace = Pace::of_random_play(lab);
    let entrants: Vec<Cast> = CANDIDATES
        .into_iter()
        .filter(|&player| is_worth_trying(lab, player, &pace))
        .filter_map(|player| pilot(lab, player, work))
        .map(|cast| grown(lab, cast, work * AUDITION_WORK, most))
        .collect();
    let share = lab.budget.of(Stage::Audition) / entrants.len() as f64;
    let winner = entrants.into_iter().zip(0..).reduce(|(holder, _), (challenger, round)| {
        (if outplays(lab, round, challenger, holder, share) { challenger } else { holder }, round)
    });
    winner.map_or(Strategy::Mcts(CHEAPEST), |(cast, _)| grown(lab, cast, work, most).player)
}

fn is_worth_trying(lab: &Lab, player: Strategy, random_play: &Pace) -> bool {
    let is_drop = |rule: &MoveRule| rule.stage == 0 && matches!(rule.action, Action::Drop { .. });
    let has_drops = lab.rules().turns.iter().flat_map(|turn| &turn.moves).any(is_drop);
    // Whole playouts go on to the rules' own limit, however far that is.
    let runs_away = lab.is_limit_lowered() && (random_play.stopped > 0 || random_play.ended == 0);
    match player {
        // A puzzle has no opponent to hold a match against.
        _ if lab.is_puzzle() && player != Strategy::Mcts(PLAIN) => false,
        Strategy::Mcts(MctsSettings { cutoff: Some(plies), .. }) => {
            random_play.plies >= 4 * u64::from(plies) * random_play.ended
        }
        Strategy::Mcts(MctsSettings { amaf, .. }) => !runs_away && (has_drops || !amaf),
        Strategy::Learned(_) => lab.has_learned(),
        Strategy::AlphaBeta(_) | Strategy::Random => true,
    }
}

pub fn weak(strong: Strategy) -> Strategy {
    strong.with_thinking((strong.thinking() / 8).clamp(2, MAX_WEAK_THINKING))
}

/// The strong player with its thinking cut down until a game costs no more than `work`, if that is possible.
pub fn economical(lab: &Lab, strong: Strategy, work: f64) -> Option<Strategy> {
    let least = pilot(lab, strong.with_thinking(MIN_THINKING), work)?;
    Some(grown(lab, least, work, strong.thinking()).player)
}

/// A few games of a player against itself, given up as soon as they are plainly averaging more than `work`.
fn pilot_games(lab: &Lab, player: Strategy, work: f64) -> Results<Pace> {
    let series = Series::self_play(Stage::Sizing, player.thinking().ilog2(), player);
    let allowance = Allowance { work, first: 2.5, each: 1.2 };
    let jobs = [0, 1].map(|job| Games::new(&series, job * PILOT_GAMES..(job + 1) * PILOT_GAMES, allowance));
    lab.run(&jobs).into_iter().fold(Results::default(), Results::merged)
}

/// What a player's games cost, if that is no more than `work`.
fn pilot(lab: &Lab, player: Strategy, work: f64) -> Option<Cast> {
    let work_per_game = pilot_games(lab, player, work).work_per_game();
    (work_per_game <= work).then_some(Cast { player, work_per_game })
}

/// Doubles the thinking, up to `most`, while a game costs no more than `work`. Each doubling is measured, because
/// better players can make a game much longer.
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
/// The holder is favoured because the plainer search gains more from the thinking still to be added.
fn outplays(lab: &Lab, round: u32, challenger: Cast, holder: Cast, share: f64) -> bool {
    let work = challenger.work_per_game.max(holder.work_per_game);
    let entrant = |Cast { player, work_per_game }| {
        let thinking = f64::from(player.thinking()) * work / work_per_game;
        player.with_thinking((thinking as u32).min(lab.budget.max_simulations))
    };
    let series = Series::contest(lab, Stage::Audition, round, entrant(challenger), entrant(holder));
    let score = lab.play_for::<()>(&series, 10..lab.budget.min_games.max(10), share).tally.estimate();
    score.centre - score.error > 0.5
}

/// The length of some games. The plies and steps include those of a game that was given up.
#[derive(Default, Serialize, Deserialize)]
pub struct Pace {
    ended: u64,
    /// The games that ended only at the ply limit.
    stopped: u64,
    plies: u64,
    steps: u64,
}

impl Pace {
    fn of_random_play(lab: &Lab) -> Pace {
        let series = Series::self_play(Stage::Sizing, 0, Strategy::Random);
        Games::new(&series, 0..20, Allowance::of(lab.budget.of(Stage::Sizing) / 8.0)).run(lab).seen
    }
}

impl Reporter for Pace {
    const NAME: &str = "pace";
}

impl Observer for Pace {
    fn before_step(&mut self, position: &Position, _: u32, _: Step, _: usize) {
        self.plies += u64::from(!position.is_mid_move());
        self.steps += 1;
    }

    fn after_game(&mut self, _: &Position, played: Played) {
        self.ended += 1;
        self.stopped += u64::from(played.outcome.reason == Reason::PlyLimit);
    }

    fn merge(&mut self, later: Pace) {
        self.ended += later.ended;
        self.stopped += later.stopped;
        self.plies += later.plies;
        self.steps += later.steps;
    }
}
