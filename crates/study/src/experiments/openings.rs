//! Judges the first moves by the two trained players' values and games, with symmetrical moves taken together.

use super::depth::Score;
use super::figures::describe;
use super::proof::Provers;
use crate::Winner;
use crate::effort::Stage;
use crate::lab::{Analyst, Batch, Games, Job, LEAST_THINKING, Lab, Transcripts};
use crate::sides::{own_score, own_tally};
use boardwright_arena::stats::{ALPHA, Tally, tidy};
use boardwright_arena::{Description, PlayerKind, Series};
use boardwright_engine::{Position, Step};
use boardwright_players::Work;
use boardwright_report::board::Mark;
use boardwright_rules::{Action, Player};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Among more, no budget could tell one from another.
const MAX_FIRST_MOVES: usize = 5_000;
/// The share of the work that goes to the players' searches.
const VALUE_SHARE: f64 = 0.3;
/// The least variance of the searches' errors, and a margin on that of the games' luck.
const LEAST_ERROR: f64 = 0.001;
const LUCK_MARGIN: f64 = 1.5;
/// Each move aims at one game for every so many of a level's. With fewer than the second figure, play is random.
const GAMES: (u64, u64) = (6, 2);

/// The first moves, best first. Where a move has several steps, these are its first steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Openings {
    /// Who played on from each.
    pub player: Description,
    pub description: String,
    pub moves: Vec<Opening>,
    /// The names of the moves that are nearest to even, with no two alike.
    #[serde(default)]
    pub fairest: Vec<String>,
    /// The opener's expected score if the other player could take over the first move. It is absent where the rules
    /// allow that.
    #[serde(default)]
    pub pie: Option<f64>,
    /// Where the rules have a swap: after how many first moves it was taken in most games.
    #[serde(default)]
    pub swapped: Option<u64>,
}

/// A first move, and the results of the player who makes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    #[serde(rename = "move")]
    pub name: String,
    pub mark: Mark,
    #[serde(flatten)]
    pub result: Score,
    /// The expected score by the players' searches and their games together, which ranks it.
    #[serde(default)]
    pub value: Option<f64>,
    /// The earlier move in the list of which it is a mirror image, and whose figures it shares.
    #[serde(default)]
    pub like: Option<String>,
    /// The result of perfect play after it, if that was proved.
    pub solved: Option<Winner>,
    /// Shown to be worse than the first in the list, allowing for the number of pairs of moves.
    pub worse: bool,
}

impl Opening {
    pub(crate) fn rating(&self) -> f64 {
        self.value.unwrap_or(self.result.score)
    }
}

/// What followed one first step.
#[derive(Clone, Default)]
struct Sequel {
    /// The first player's.
    tally: Tally,
    value: Option<f64>,
    is_swapped: bool,
}

impl Openings {
    /// `None` if there is no choice or too much, or the study was stopped.
    pub(super) fn judge(lab: &Lab, provers: &mut Provers) -> Option<Openings> {
        let (mut steps, mut alike, mover) = (Vec::new(), BTreeMap::<_, Vec<Step>>::new(), lab.start.turn());
        lab.start.clone().steps(&mut steps);
        if !(2..=MAX_FIRST_MOVES).contains(&steps.len()) || lab.is_over() || lab.has_rolls() {
            return None;
        }
        steps.iter().for_each(|&step| alike.entry(lab.shape(&[step])).or_default().push(step));
        let firsts = Vec::from_iter(alike.values().map(|steps| steps[0]));
        let ((player, sequels), exact) = rayon::join(|| follow(lab, &firsts), || provers.first_steps(lab, &firsts));
        let judged = alike.into_values().zip(ratings(&sequels)).zip(sequels).zip(exact);
        let mut ranked = Vec::from_iter(judged.map(|(((steps, rating), sequel), exact)| {
            let own = tidy(own_score(rating, mover));
            (exact.map_or(0.5, |exact| exact.score_for(mover)), own, steps, sequel, exact)
        }));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));
        // The best was picked by looking at the results, so every pair of moves counts as tested.
        let (pairs, best) =
            ((ranked.len() * (ranked.len() - 1) / 2) as f64, own_tally(ranked[0].3.tally, mover).estimate());
        let (mut moves, name) = (Vec::new(), |step: Step| lab.start.game().move_name(mover, &[step]));
        for (_, value, steps, sequel, exact) in &ranked {
            let gap = best.minus(own_tally(sequel.tally, mover).estimate());
            moves.extend(steps.iter().map(|&step| Opening {
                name: name(step),
                mark: Mark::of(lab.start, step),
                result: own_tally(sequel.tally, mover).into(),
                value: Some(*value),
                like: (step != steps[0]).then(|| name(steps[0])),
                solved: exact.map(|value| value.winner().into()),
                worse: gap.centre > 0.0 && gap.p_value() * pairs < ALPHA,
            }));
        }
        let may_swap = firsts.iter().any(|&step| offers_swap(lab, step));
        let are_whole = firsts.iter().all(|&step| lab.start.game().rule(mover, step).next_stage.is_none());
        let swapped = ranked.iter().filter(|ranked| ranked.3.is_swapped).map(|ranked| ranked.2.len() as u64).sum();
        ranked.sort_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()));
        let has_sides = !lab.is_puzzle();
        (!lab.is_over()).then(|| Openings {
            description: describe(&player, false),
            fairest: ranked.iter().take(if has_sides { 3 } else { 0 }).map(|ranked| name(ranked.2[0])).collect(),
            pie: (has_sides && !may_swap).then(|| tidy(0.5 - (ranked[0].1 - 0.5).abs())),
            // An opener who has more steps to take can steer away from the swap, which shows that it works.
            swapped: (may_swap && are_whole && player.kind() != PlayerKind::Random).then_some(swapped),
            player,
            moves,
        })
    }

    /// One of each set of symmetrical moves.
    pub(crate) fn distinct(&self) -> Vec<&Opening> {
        self.moves.iter().filter(|opening| opening.like.is_none()).collect()
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Opening> {
        self.moves.iter().find(|opening| opening.name == name)
    }
}

/// The first player's expected scores. The games correct the searches only as far as they differ from them by more than
/// luck would, so that a lucky move does not head the list.
fn ratings(sequels: &[Sequel]) -> Vec<f64> {
    let mean = |of: &dyn Fn(&Sequel) -> f64| sequels.iter().map(of).sum::<f64>() / sequels.len() as f64;
    let (value, luck) = (|it: &Sequel| it.value.unwrap_or(0.5), |it: &Sequel| it.tally.estimate().error.powi(2));
    let shift = mean(&|it| it.tally.score() - value(it));
    let surprise = |it: &Sequel| it.tally.score() - value(it) - shift;
    let error = (mean(&|it| surprise(it).powi(2)) - LUCK_MARGIN * mean(&luck)).max(LEAST_ERROR);
    let rating = |it: &Sequel| match it.value {
        Some(value) => (value + shift / 2.0 + surprise(it) * error / (error + luck(it))).clamp(0.0, 1.0),
        None => it.tally.score(),
    };
    sequels.iter().map(rating).collect()
}

fn is_swap(position: &Position, step: Step) -> bool {
    matches!(position.game().rule(position.turn(), step).action, Action::Swap)
}

fn offers_swap(lab: &Lab, first: Step) -> bool {
    let (mut position, mut steps) = (lab.start.clone(), vec![first]);
    // Any way to finish the move will do.
    while let Some(&step) = steps.first().filter(|_| position.ply() == lab.start.ply()) {
        position.play_unchecked(step);
        position.steps(&mut steps);
    }
    steps.iter().any(|&step| is_swap(&position, step))
}

/// Who played on from some first steps, and what came of each.
fn follow(lab: &Lab, steps: &[Step]) -> (Description, Vec<Sequel>) {
    let work = lab.budget.of(Stage::Openings) / steps.len() as f64;
    let for_games = (1.0 - VALUE_SHARE) * work;
    let thinking = lab.thinking_for(for_games / (lab.budget.min_games / GAMES.0) as f64);
    let games = ((for_games / lab.pace / f64::from(thinking)) as u64).min(lab.budget.min_games) / 2 * 2;
    let is_searched =
        lab.model(0).is_some() && 4.0 * for_games >= GAMES.1 as f64 * lab.pace * f64::from(LEAST_THINKING);
    let players =
        [0, 1].map(|rival| if is_searched { lab.player(rival, thinking) } else { Description::of(PlayerKind::Random) });
    let series = (0..).zip(steps).map(|(number, &step)| Series {
        openings: vec![vec![step]],
        ..lab.contest(Stage::Openings, number, players.clone())
    });
    let mut sequels: Vec<Sequel> = if is_searched {
        let jobs =
            Vec::from_iter(series.clone().map(|series| {
                Games::<Transcripts>::new(Stage::Openings, &series, 0..games.max(GAMES.1), f64::INFINITY)
            }));
        series.zip(lab.run(&jobs)).map(|(series, results)| Sequel::of(lab, series, results.seen)).collect()
    } else {
        let jobs = Vec::from_iter(series.map(|series| Playouts { series, work: for_games }));
        lab.run(&jobs).into_iter().map(|tally| Sequel { tally, ..Sequel::default() }).collect()
    };
    if let Some(model) = lab.model(0) {
        let nodes = ((VALUE_SHARE * work / 2.0 / model.node_cost()) as u64).max(LEAST_THINKING.into());
        let values = lab.run(&Vec::from_iter(steps.iter().map(|&step| Reply { step, nodes })));
        for (sequel, values) in sequels.iter_mut().zip(values) {
            sequel.value = Some((values[0] + values[1]) / 2.0);
        }
    }
    (players[0].clone(), sequels)
}

impl Sequel {
    fn of(lab: &Lab, series: Series, Transcripts { mut games, .. }: Transcripts) -> Sequel {
        games.sort_by(|a, b| a.steps.cmp(&b.steps));
        games.dedup_by(|a, b| a.steps == b.steps);
        let mut swaps = 0;
        for game in &games {
            game.replay(lab.start, |position, step| swaps += usize::from(is_swap(position, step)));
        }
        let (is_swapped, batch) = (2 * swaps > games.len(), Batch { series, games, repeats: 0, work: 0.0 });
        Sequel { tally: batch.tally(|_| true), value: None, is_swapped }
    }
}

/// Both players' searches of the position after a first step.
#[derive(Serialize, Deserialize)]
pub struct Reply {
    step: Step,
    nodes: u64,
}

impl Job for Reply {
    const NAME: &str = "reply";
    type Output = [f64; 2];

    fn stage(&self) -> Stage {
        Stage::Openings
    }

    fn run(&self, lab: &Lab) -> [f64; 2] {
        let mut position = lab.start.clone();
        position.play_unchecked(self.step);
        [0, 1].map(|rival| {
            Analyst::new(lab, Stage::Openings, rival, self.nodes).map_or(0.5, |mut analyst| analyst.score(&position))
        })
    }
}

/// The first player's results in as many random playouts after a series' opening as `work` pays for.
#[derive(Serialize, Deserialize)]
pub struct Playouts {
    series: Series,
    work: f64,
}

impl Job for Playouts {
    const NAME: &str = "playouts";
    type Output = Tally;

    fn stage(&self) -> Stage {
        Stage::Openings
    }

    fn run(&self, lab: &Lab) -> Tally {
        let (Playouts { series, work }, mut position) = (self, lab.start.clone());
        series.opening(0).iter().for_each(|&step| position.play_unchecked(step));
        let (finished, mut rng) = (position.outcome(), series.rng(0));
        let (mut tally, mut done) = (Tally::default(), Work::default());
        while tally.games() < lab.budget.min_games * 100 && done.price(&lab.cost) < *work && !lab.is_over() {
            let outcome = finished.or_else(|| {
                let playout = position.playout(&mut rng, lab.ply_limit);
                done += Work { playouts: 1, playout_plies: playout.plies.into(), ..Work::default() };
                playout.outcome
            });
            tally.record(outcome.and_then(|outcome| outcome.winner).map(|winner| winner == Player::First));
        }
        lab.spend(Stage::Openings, done.price(&lab.cost));
        tally
    }
}
