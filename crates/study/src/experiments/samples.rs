//! A few typical games, written down for the page.

use super::levels::LevelGames;
use crate::Winner;
use crate::lab::{Lab, Transcript};
use boardwright_engine::{Position, Reason, Step};
use boardwright_report::board::{Mark, changes, contents};
use boardwright_rules::{Counter, Counts, Player};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A sample keeps no more of a game than this.
const MAX_PLIES: usize = 1_000;

/// One game from a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub level: String,
    pub result: Winner,
    /// The name of the ending, or why the game stopped without one.
    pub ending: String,
    /// The whole game's length.
    pub plies: u32,
    /// Its first thousand plies.
    pub moves: Vec<Ply>,
}

/// One whole move of a sample.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ply {
    #[serde(rename = "move")]
    pub name: String,
    pub player: Winner,
    /// One for each step.
    pub marks: Vec<Mark>,
    /// The new contents of each square and edge that changed.
    pub changes: BTreeMap<String, String>,
    /// The first player's points less the second's afterwards, in games that count points.
    pub margin: Option<f64>,
    /// The pieces and markers in hand afterwards, under names such as `first pawn`.
    pub in_hand: BTreeMap<String, i64>,
}

impl Sample {
    /// A game of median length for each result that the highest of some levels had, commonest first, and one of the
    /// lowest.
    pub(super) fn choose(lab: &Lab, levels: &[&LevelGames]) -> Vec<Sample> {
        let (Some(lowest), Some(highest)) = (levels.first(), levels.last()) else { return Vec::new() };
        let with_result =
            |winner| Vec::from_iter(highest.batch.games.iter().filter(|game| game.played.outcome.winner == winner));
        let results = [Some(Player::First), Some(Player::Second), None];
        let mut groups = Vec::from(results.map(|winner| (highest.name, with_result(winner))));
        groups.sort_by_key(|(_, games)| std::cmp::Reverse(games.len()));
        groups.extend((levels.len() > 1).then(|| (lowest.name, lowest.batch.games.iter().collect())));
        let median = groups.into_iter().filter_map(|(level, mut games)| {
            games.sort_by_key(|game| game.played.plies);
            Sample::of(lab, level, games.get(games.len() / 2)?)
        });
        median.collect()
    }

    pub(super) fn of(lab: &Lab, level: &str, Transcript { steps, played }: &Transcript) -> Option<Sample> {
        let ending = match played.outcome.reason {
            Reason::Ending(name) => &lab.rules().ending_names[name],
            Reason::NoMoves => "no legal move",
            Reason::PlyLimit => "stopped at the ply limit",
            Reason::Overflow(_) => "a counter overflowed",
        };
        (!steps.is_empty()).then(|| Sample {
            level: level.into(),
            result: played.outcome.winner.into(),
            ending: ending.into(),
            plies: played.plies,
            moves: plies(lab.start.clone(), steps),
        })
    }
}

/// Groups the steps of a game into whole moves.
pub(super) fn plies(mut position: Position, steps: &[Step]) -> Vec<Ply> {
    let mut plies = Vec::new();
    let (mut before, mut begun, mut marks) = (contents(&position), 0, Vec::new());
    for (index, &step) in steps.iter().enumerate() {
        let player = position.turn();
        marks.push(Mark::of(&position, step));
        position.play_unchecked(step);
        if position.is_mid_move() {
            continue;
        }
        let after = contents(&position);
        plies.push(Ply {
            name: position.game().move_name(player, &steps[begun..=index]),
            player: player.into(),
            marks: std::mem::take(&mut marks),
            changes: changes(&before, &after),
            margin: position.margin(),
            in_hand: in_hand(&position),
        });
        (before, begun) = (after, index + 1);
        if plies.len() == MAX_PLIES {
            break;
        }
    }
    plies
}

fn in_hand(position: &Position) -> BTreeMap<String, i64> {
    let rules = position.game().rules();
    let held = |(index, counter): (usize, &Counter)| {
        let name = match counter.counts {
            Counts::Hand(kind) => &rules.kinds[kind].name,
            Counts::Markers => rules.marker.as_ref()?,
            Counts::Tally { .. } => return None,
        };
        Some((counter.owner.map_or_else(|| name.clone(), |owner| format!("{owner} {name}")), position.counter(index)))
    };
    rules.counters.iter().enumerate().filter_map(held).filter(|&(_, count)| count > 0).collect()
}
