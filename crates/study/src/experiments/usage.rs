//! Which moves, endings, pieces and squares the games of the levels used.

use super::counts::GameCounts;
use super::levels::LevelGames;
use crate::lab::Lab;
use boardwright_engine::Reason;
use boardwright_report::board::names;
use boardwright_rules::{Action, Edge, Kind, Side, Squares};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A thing is shunned if good players use it under this share as often as random ones, where that would be so many
/// times.
const SHUNNED: (f64, f64) = (0.03, 30.0);

/// Counts over all the games of each level. Every list of counts is in the order of the levels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// The steps taken under each name.
    pub moves: Vec<Use>,
    /// The games that each ending decided.
    pub endings: Vec<Use>,
    /// The steps that moved each kind of piece, dropped it or promoted to it.
    pub pieces: Vec<Use>,
    /// The steps that ended on each square or edge, leaving out those that none did.
    pub squares: Vec<BTreeMap<String, u64>>,
    /// The squares that no step began or ended on, and where no piece was seen.
    pub unused_squares: Vec<String>,
    /// The moves and pieces that random players use and good ones all but never do.
    #[serde(default)]
    pub shunned: Vec<String>,
}

/// How often one named thing was used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Use {
    pub name: String,
    pub counts: Vec<u64>,
    /// Whether it came into play at all.
    pub used: bool,
}

impl Usage {
    pub(super) fn of(lab: &Lab, levels: &[LevelGames]) -> Usage {
        let by_level: Vec<&GameCounts> = levels.iter().map(|level| &level.counts).collect();
        // Where nothing was played, nothing can be said to have gone unused.
        if by_level.iter().all(|seen| seen.moves.total() == 0) {
            return Usage::default();
        }
        let rules = lab.rules();
        let uses = |names: Vec<String>, count: &dyn Fn(&GameCounts, usize) -> u64| -> Vec<Use> {
            let named = names.into_iter().enumerate().map(|(index, name)| {
                let counts: Vec<u64> = by_level.iter().map(|seen| count(seen, index)).collect();
                Use { name, used: counts.iter().any(|&count| count > 0), counts }
            });
            named.collect()
        };
        let kind_names = rules.kinds.iter().map(|kind| kind.name.clone()).collect();
        let mut pieces = uses(kind_names, &|seen, kind| seen.moved.get(kind) + seen.placed.get(kind));
        pieces.iter_mut().enumerate().for_each(|(kind, piece)| piece.used = came_into_play(lab, &by_level, kind));
        let moves = uses(rules.move_names.clone(), &|seen, name| seen.moves.get(name));
        let is_shunned = |named: &&Use| {
            let ([random, _, good], &[by_chance, _, chosen]) = (&by_level[..], &named.counts[..]) else { return false };
            let for_each = |total: fn(&GameCounts) -> u64| total(good) as f64 / total(random).max(1) as f64;
            // Some things come up once a game and others at every step, so it takes whichever expects less.
            let expected =
                by_chance as f64 * for_each(|seen| seen.moves.total()).min(for_each(|seen| seen.games.len() as u64));
            expected >= SHUNNED.1 && (chosen as f64) < SHUNNED.0 * expected
        };
        // A swap does its work by being threatened, so the first moves judge it.
        let rules_of_moves = rules.turns.iter().flat_map(|turn| &turn.moves);
        let swaps = Vec::from_iter(
            rules_of_moves.filter(|rule| matches!(rule.action, Action::Swap)).map(|rule| &rules.move_names[rule.name]),
        );
        let shunned = moves.iter().chain(&pieces).filter(is_shunned).filter(|named| !swaps.contains(&&named.name));
        let playing_area = if rules.has_board() { rules.board.squares } else { Squares::default() };
        Usage {
            shunned: BTreeSet::from_iter(shunned.map(|named| named.name.clone())).into_iter().collect(),
            moves,
            endings: uses(rules.ending_names.clone(), &|seen, name| {
                seen.games.iter().filter(|game| game.outcome.reason == Reason::Ending(name)).count() as u64
            }),
            pieces,
            squares: by_level.iter().map(|seen| landings(seen, rules.board.squares)).collect(),
            unused_squares: names(by_level.iter().fold(playing_area, |left, seen| left - seen.touched)),
        }
    }

    pub(super) fn unused_names(&self) -> Vec<String> {
        let mut unique = Vec::new();
        for unused in self.moves.iter().chain(&self.endings).chain(&self.pieces).filter(|named| !named.used) {
            if !unique.contains(&unused.name) {
                unique.push(unused.name.clone());
            }
        }
        unique
    }
}

fn landings(seen: &GameCounts, board: Squares) -> BTreeMap<String, u64> {
    let squares = board.iter().map(|square| (square.to_string(), seen.arrivals.get(square.code())));
    let edges = board.iter().flat_map(|square| Side::ALL.map(|side| Edge { square, side }));
    let edges = edges.map(|edge| (edge.to_string(), seen.builds[edge.side as usize].get(edge.square.code())));
    squares.chain(edges).filter(|&(_, count)| count > 0).collect()
}

/// A piece that has a way to move must have moved, and any other must have been put on the board during a game.
/// A neutral piece need only be there: it may be meant as an obstacle.
fn came_into_play(lab: &Lab, by_level: &[&GameCounts], kind: Kind) -> bool {
    let rules = lab.rules();
    let any = |count: fn(&GameCounts, Kind) -> u64| by_level.iter().any(|seen| count(seen, kind) > 0);
    let mut actions = rules.turns.iter().flat_map(|turn| &turn.moves).map(|rule| &rule.action);
    let moves_it = |action: &Action| match action {
        Action::Go { kind: mover, .. } => *mover == kind,
        Action::Send { piece, .. } => piece.kind == kind,
        _ => false,
    };
    if actions.any(moves_it) {
        return any(|seen, kind| seen.moved.get(kind));
    }
    let in_setup = rules.board.squares.iter().any(|at| lab.start.occupant(at).is_some_and(|piece| piece.kind == kind));
    let on_board = any(|seen, kind| seen.on_board.get(kind));
    any(|seen, kind| seen.placed.get(kind))
        || if rules.kinds[kind].neutral { on_board || in_setup } else { on_board && !in_setup }
}
