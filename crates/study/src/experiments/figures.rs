//! What the games of one level come to.

use super::levels::LevelGames;
use crate::lab::{Batch, Lab, Transcript};
use boardwright_arena::stats::{Estimate, Interval, Tally, tidy};
use boardwright_arena::{Description, PlayerKind};
use boardwright_engine::{Position, Reason};
use boardwright_report::words::count;
use boardwright_rules::Player;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// The branching is given up to the last ply that one game in this many reached.
const RARE_PLY: u64 = 20;
/// Whole moves are counted in so many games, and no further than the second figure in one position.
const COUNTED: (usize, u32) = (30, 100_000);
/// A game has stalled if it repeats a position within its last so many plies.
const LAST_PLIES: u32 = 8;

/// The first player's results at one strength.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurvePoint {
    /// `random`, `casual`, `good`, `given` or `best`.
    pub name: String,
    pub games: u64,
    pub unfinished: u64,
    /// Of the games that finished, if any did.
    pub score: Option<f64>,
    pub interval: Option<Interval>,
    /// The share of all that were drawn.
    pub draws: f64,
}

impl CurvePoint {
    pub(super) fn of(level: &Level) -> CurvePoint {
        let finished = Some(level.finished()).filter(|tally| tally.games() > 0);
        CurvePoint {
            name: level.title().into(),
            games: level.games,
            unfinished: level.stopped(),
            score: finished.map(Tally::rounded_score),
            interval: finished.map(Tally::interval),
            draws: level.draws().rounded_score(),
        }
    }
}

/// How a game goes when both sides are played alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    pub player: Description,
    /// Where two players met, the other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Description>,
    /// The user named the player.
    #[serde(default)]
    pub is_given: bool,
    /// The player, in words.
    pub description: String,
    /// How much the player thinks about each step, in playouts or positions. Random play counts as 1.
    pub simulations: u32,
    pub games: u64,
    /// Further games, which were left out because they repeat one of those.
    #[serde(default)]
    pub repeats: u64,
    pub first: u64,
    pub second: u64,
    /// Games that nobody won, with the unfinished among them.
    pub draw: u64,
    /// Games that were stopped at the ply limit.
    pub unfinished: u64,
    /// That limit is the rules' own, which draws them.
    #[serde(default)]
    pub limit_draws: bool,
    /// Games with no winner that ended by going round in circles. They are not counted in random play.
    #[serde(default)]
    pub stalled: u64,
    /// Games drawn because a player had no move and no ending says what follows.
    pub stuck: u64,
    /// The mean length.
    pub plies: f64,
    /// The first player's, from 0 to 1.
    pub score: f64,
    pub interval: Interval,
    /// For the share of games that nobody won.
    pub draw_interval: Interval,
    pub lengths: Lengths,
    /// The mean number of ways to begin a move.
    pub branching: f64,
    /// The same for each ply, while one game in twenty lasts.
    pub branching_by_ply: Vec<f64>,
    /// The same two, counting whole moves.
    #[serde(default)]
    pub choices: Option<f64>,
    #[serde(default)]
    pub choices_by_ply: Vec<f64>,
}

/// The lengths of games, in plies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lengths {
    pub deviation: f64,
    /// The number of games of each length that occurred.
    pub games: BTreeMap<u32, u64>,
}

impl Lengths {
    /// The length that this share of the games do not exceed.
    pub fn quantile(&self, share: f64) -> u32 {
        quantile(&self.games, share)
    }
}

/// The value that this share of what was counted does not exceed.
pub fn quantile<T: Copy + Default>(counts: &BTreeMap<T, u64>, share: f64) -> T {
    let (wanted, mut so_far) = (share * counts.values().sum::<u64>() as f64, 0);
    let reached = counts.iter().find(|&(_, count)| {
        so_far += count;
        so_far as f64 >= wanted
    });
    reached.map(|(&value, _)| value).unwrap_or_default()
}

/// Whether a player is about to begin a move. Without chance, that is so before each ply.
pub fn begins_choice(position: &Position) -> bool {
    !position.is_mid_move() && !position.is_roll()
}

/// The number of whole moves at each choice of a game.
pub fn whole_moves(lab: &Lab, game: &Transcript) -> Vec<u64> {
    let mut counts = Vec::new();
    game.replay(lab.start, |position, _| {
        let looks = std::cell::Cell::new(0);
        counts.extend(begins_choice(position).then(|| match lab.rules().has_dice() {
            true => position.moves().map_or(COUNTED.1.into(), |moves| moves.len() as u64),
            false => position.perft_until(1, || looks.replace(looks.get() + 1) > COUNTED.1),
        }));
    });
    counts
}

fn has_stalled(lab: &Lab, game: &Transcript) -> bool {
    let (mut seen, mut is_repeated) = (HashSet::new(), false);
    let end = game.replay(lab.start, |position, _| {
        let is_late = position.ply() - lab.start.ply() + LAST_PLIES >= game.played.plies;
        is_repeated |= !position.is_mid_move() && !seen.insert(board_key(position)) && is_late;
    });
    game.played.outcome.winner.is_none() && (is_repeated || seen.contains(&board_key(&end)))
}

/// What stands where and whose turn it is, without the counters, one of which may be a clock.
fn board_key(position: &Position) -> impl std::hash::Hash + Eq + use<> {
    let squares = position.game().rules().board.squares;
    let pieces = String::from_iter(
        squares.iter().map(|at| position.occupant(at).map_or('.', |piece| position.game().rules().letter(piece))),
    );
    let numbers = 0..position.game().rules().numbers.len();
    let numbers =
        Vec::from_iter(numbers.flat_map(|number| squares.iter().map(move |at| position.number_on(number, at))));
    (pieces, numbers, position.walls().len(), position.turn().index())
}

impl Level {
    pub(super) fn of(lab: &Lab, level: &LevelGames, is_given: bool) -> Level {
        let (seen, Batch { series, repeats, .. }, mut tally) = (&level.counts, &level.batch, Tally::default());
        seen.games.iter().for_each(|game| tally.record(game.outcome.winner.map(|winner| winner == Player::First)));
        let games = tally.games();
        let ended = |reason: Reason| seen.games.iter().filter(|game| game.outcome.reason == reason).count() as u64;
        let mut lengths = BTreeMap::new();
        seen.games.iter().for_each(|game| *lengths.entry(game.plies).or_insert(0) += 1);
        let sum = |of: &dyn Fn(f64) -> f64| lengths.iter().map(|(&plies, &n)| of(plies.into()) * n as f64).sum::<f64>();
        let plies = sum(&|plies| plies) / games as f64;
        let deviation = (sum(&|length| (length - plies).powi(2)) / (games.max(2) - 1) as f64).sqrt();
        let mean_choices = |choices: u64, moves: u64| (choices as f64 / moves.max(1) as f64 * 100.0).round() / 100.0;
        let common_plies = (0..).take_while(|&ply| seen.reached.get(ply) * RARE_PLY >= games);
        let branching = mean_choices(seen.choices.total(), seen.reached.total());
        let branching_by_ply =
            Vec::from_iter(common_plies.map(|ply| mean_choices(seen.choices.get(ply), seen.reached.get(ply))));
        let (mut choices, mut choices_by_ply) = (branching, branching_by_ply.clone());
        if lab.rules().turns.iter().any(|turn| turn.stages() > 1) {
            let counted = Vec::from_iter(level.batch.games.iter().take(COUNTED.0).map(|game| whole_moves(lab, game)));
            let mean = |counts: Vec<&u64>| mean_choices(counts.iter().copied().sum(), counts.len() as u64);
            let at = |ply: usize| {
                Some(Vec::from_iter(counted.iter().filter_map(|game| game.get(ply)))).filter(|all| !all.is_empty())
            };
            choices_by_ply = (0..branching_by_ply.len()).map_while(at).map(mean).collect();
            choices = mean(counted.iter().flatten().collect());
        }
        let [player, other] = &series.players;
        let is_stalled = |game: &&Transcript| {
            player.kind() != PlayerKind::Random
                && !lab.rules().has_dice()
                && game.played.outcome.winner.is_none()
                && has_stalled(lab, game)
        };
        Level {
            opponent: (other != player).then(|| other.clone()),
            is_given,
            repeats: *repeats,
            limit_draws: lab.rules().limit_is_written && !lab.is_limit_lowered(),
            stalled: level.batch.games.iter().filter(is_stalled).count() as u64,
            choices: Some(choices),
            choices_by_ply,
            name: level.name.into(),
            player: player.clone(),
            description: if is_given { player.to_string() } else { describe(player, level.name == "weak") },
            simulations: player.thinking(),
            games,
            first: tally.wins,
            second: tally.losses,
            draw: tally.draws,
            unfinished: ended(Reason::PlyLimit),
            stuck: ended(Reason::NoMoves),
            plies: tidy(plies),
            score: tally.rounded_score(),
            interval: tally.interval(),
            draw_interval: Tally::of_events(tally.draws, games).interval(),
            lengths: Lengths { deviation: tidy(deviation), games: lengths },
            branching,
            branching_by_ply,
        }
    }

    /// What pages and sentences call it.
    pub(crate) fn title(&self) -> &str {
        match self.name.as_str() {
            _ if self.is_given => "given",
            "weak" => "casual",
            "strong" => "good",
            name => name,
        }
    }

    /// `between good players`.
    pub(crate) fn between(&self) -> String {
        match self.title() {
            "random" => "in random play".into(),
            "given" => "with the given player on both sides".into(),
            "best" => "between the best players".into(),
            title => format!("between {title} players"),
        }
    }

    /// What its `simulations` count.
    pub(crate) fn unit(&self) -> &'static str {
        if self.player.kind() == PlayerKind::Mcts { "playouts" } else { "positions" }
    }

    /// The games that were stopped with no result.
    pub(crate) fn stopped(&self) -> u64 {
        if self.limit_draws { 0 } else { self.unfinished }
    }

    /// The first player's results in the games that had one.
    pub(crate) fn finished(&self) -> Tally {
        Tally { draws: self.draw - self.stopped(), ..self.tally() }
    }

    /// A tally whose score is the share of all games that were drawn.
    pub(crate) fn draws(&self) -> Tally {
        self.share(self.finished().draws)
    }

    /// The mean number of whole moves, or of first steps in a study that did not count those.
    pub(crate) fn mean_choices(&self) -> f64 {
        self.choices.unwrap_or(self.branching)
    }

    /// The first player's results.
    pub fn tally(&self) -> Tally {
        Tally { wins: self.first, draws: self.draw, losses: self.second }
    }

    /// A tally whose score is the share of this level's games that `count` makes up.
    pub(crate) fn share(&self, count: u64) -> Tally {
        Tally::of_events(count, self.games)
    }

    pub(crate) fn length(&self) -> Estimate {
        Estimate::mean(self.plies, self.lengths.deviation, self.games)
    }
}

/// A player in a designer's words.
pub fn describe(player: &Description, is_casual: bool) -> String {
    let amount = count(player.thinking());
    match player.kind() {
        PlayerKind::Random => "random moves".into(),
        PlayerKind::Strong if is_casual => {
            format!("the trained player, looking at {amount} positions a move and often misjudging them")
        }
        PlayerKind::Strong => format!("the trained player, looking at {amount} positions a move"),
        PlayerKind::Mcts => format!("tree search with {amount} random playouts a move"),
        _ => player.to_string(),
    }
}
