//! The strategy of only restoring the position's symmetry, which wins many a game that looks rich.

use crate::Winner;
use crate::effort::Stage;
use crate::lab::Lab;
use boardwright_arena::stats::Tally;
use boardwright_arena::{Halt, play};
use boardwright_engine::symmetry::{Orientation, edge_point};
use boardwright_engine::{Line, Move, Position, Step};
use boardwright_players::{RandomPlayer, Work};
use boardwright_rules::{Player, Square};
use boardwright_strong::{Settings, Strong};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// A strategy plays up to one game for every so many of a level's, against each opponent, and is dropped after so
/// many losses.
const GAMES: u64 = 3;
const ENOUGH_LOSSES: u64 = 6;
/// It makes the trained player try many lines.
const NOISE: f32 = 0.2;
/// The nanoseconds to try one move for symmetry, besides the engine's own.
const TRY_WORK: f64 = 80.0;
/// A proof gives up on a line of this many plies, so that it fits a thread's stack.
const MAX_PROOF_PLIES: u32 = 400;
const MAX_PROOF_POSITIONS: usize = 4_000_000;

/// The best such strategy. It resigns when no move restores the symmetry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Copying {
    pub side: Winner,
    /// Such as `half turn`.
    pub symmetry: String,
    /// Against random play or the trained player, whichever was worse for it.
    pub score: f64,
    /// All its games. One that is not finished counts as drawn.
    #[serde(flatten)]
    pub tally: Tally,
    pub unfinished: u64,
    /// It was followed through every reply, and always wins.
    pub proved: bool,
}

pub struct Copier {
    side: Player,
    turn: Orientation,
    /// Each square with its image. The last pair that differed comes first, since it will likely differ again.
    pairs: Vec<[Square; 2]>,
    work: f64,
    pub found: Copying,
}

impl Copier {
    /// Each that can be begun, after its games against random play.
    pub fn all(lab: &Lab) -> Vec<Copier> {
        let is_mirror = |turn: &Orientation| *turn != Orientation::UPRIGHT && turn.then(*turn) == Orientation::UPRIGHT;
        let strategies = Orientation::all()
            .filter(is_mirror)
            .flat_map(|turn| [Player::Second, Player::First].map(|side| (side, turn)));
        let tried = strategies.filter(|_| !lab.is_puzzle() && lab.rules().beyond_pieces().is_none()).filter_map(
            |(side, turn)| {
                let mut copier = Copier::new(lab, side, turn)?;
                copier.meet(lab, &mut RandomPlayer, lab.budget.of(Stage::Flaws) / 8.0);
                copier.found.proved = copier.found.score == 1.0 && copier.prove(lab);
                Some(copier).filter(|copier| copier.found.tally.games() > 0)
            },
        );
        tried.collect()
    }

    /// The one that does best, once each has met the trained player too.
    pub fn best(lab: &Lab, copiers: Vec<Copier>) -> Option<Copying> {
        let (work, merit) =
            (lab.budget.of(Stage::Flaws) / 2.0 / copiers.len() as f64, |found: &Copying| (found.proved, found.score));
        let finished = copiers.into_iter().map(|mut copier| {
            if let Some(model) = lab.model(0).filter(|_| copier.found.score > 0.0 && !copier.found.proved) {
                let nodes = lab.thinking_for(2.0 * work / (lab.budget.min_games / GAMES) as f64);
                copier.meet(
                    lab,
                    &mut Strong::new(model, Settings { noise: NOISE, ..Settings::of_nodes(nodes.into()) }),
                    work,
                );
            }
            copier.found
        });
        finished.reduce(|best, next| if merit(&next) > merit(&best) { next } else { best })
    }

    fn new(lab: &Lab, side: Player, turn: Orientation) -> Option<Copier> {
        let board = &lab.rules().board;
        let pairs =
            board.squares.iter().map(|square| Some([square, turn.square(board, square)?])).collect::<Option<_>>()?;
        let (symmetry, tally) = (turn.name().into(), Tally::default());
        let found = Copying { side: side.into(), symmetry, score: 1.0, tally, unfinished: 0, proved: false };
        let (mut copier, mut start) = (Copier { side, turn, pairs, work: 0.0, found }, lab.start.clone());
        let can_begin = if start.turn() == side {
            copier.restoring(&mut start).is_some()
        } else {
            copier.mismatch(&start).is_some()
        };
        (can_begin && start.outcome().is_none()).then_some(copier)
    }

    fn meet(&mut self, lab: &Lab, opponent: &mut dyn boardwright_players::Player, work: f64) {
        let (mut tally, mut rng) = (Tally::default(), lab.rng(Stage::Flaws, self.turn.index() as u32));
        self.work = 0.0;
        while tally.games() < lab.budget.min_games / GAMES && tally.losses < ENOUGH_LOSSES && self.work < work {
            let mut begun: Vec<Step> = Vec::new();
            let ended = play(
                &mut Line::at(lab.start.clone()),
                lab.ply_limit,
                lab.context,
                |_| None,
                |line, steps| {
                    if line.position.turn() != self.side {
                        let mut work = Work { listings: 1, plays: 1, ..Work::default() };
                        let step = opponent.choose(line, steps, &mut rng, lab.context, &mut work);
                        self.work += work.price(&lab.cost);
                        return Ok(step?);
                    }
                    if begun.is_empty() {
                        begun =
                            self.restoring(&mut line.position).ok_or(Halt::Abandoned)?.iter().rev().copied().collect();
                    }
                    begun.pop().ok_or(Halt::Abandoned)
                },
            );
            match ended {
                Ok(outcome) => {
                    self.found.unfinished += u64::from(!outcome.is_result(lab.rules()));
                    tally.record(outcome.winner.map(|winner| winner == self.side));
                }
                Err(Halt::Abandoned) => tally.record(Some(false)),
                Err(_) => break,
            }
        }
        lab.spend(Stage::Flaws, self.work);
        if tally.games() > 0 {
            (self.found.score, self.found.tally) =
                (self.found.score.min(tally.rounded_score()), self.found.tally.plus(tally));
        }
    }

    /// If like kinds stand on each square and its image, the number of such pairs that one player owns.
    fn mismatch(&mut self, position: &Position) -> Option<usize> {
        let kind = |square| position.occupant(square).map(|piece| piece.kind);
        if let Some(unlike) = self.pairs.iter().position(|&[one, other]| kind(one) != kind(other)) {
            self.pairs.swap(0, unlike);
            return None;
        }
        let board = &position.game().rules().board;
        let walls = Vec::from_iter(position.walls().into_iter().map(|edge| edge_point(board, edge)));
        let owner = |square| position.occupant(square).and_then(|piece| piece.owner);
        let shared = self.pairs.iter().filter(|&&[one, other]| owner(one).is_some() && owner(one) == owner(other));
        walls.iter().all(|&wall| walls.contains(&self.turn.apply(wall))).then(|| shared.count())
    }

    /// Of the moves that make the position symmetrical: one that wins, or else the truest copy that does not lose at
    /// once.
    fn restoring(&mut self, position: &mut Position) -> Option<Move> {
        let moves = position.moves().ok()?;
        self.work += moves.len() as f64 * (TRY_WORK + 2.0 * position.game().cost().play_step);
        let ranked = moves.into_iter().filter_map(|steps| {
            steps.iter().for_each(|&step| position.play_unchecked(step));
            let rank = self
                .mismatch(position)
                .map(|shared| (position.winner().map_or(1, |winner| 2 * usize::from(winner != self.side)), shared));
            position.undo_move();
            Some((rank?, steps))
        });
        ranked.min_by_key(|ranked| ranked.0).map(|ranked| ranked.1)
    }

    fn prove(&mut self, lab: &Lab) -> bool {
        self.work = 0.0;
        let plies =
            (!lab.start.game().reads_history()).then(|| self.wins_in(lab, &mut lab.start.clone(), &mut HashMap::new()));
        lab.spend(Stage::Flaws, self.work);
        plies.flatten().is_some_and(|plies| plies < lab.start.plies_left())
    }

    /// The most plies that it takes to win against any play. `None` if it does not, or the work runs out.
    fn wins_in(&mut self, lab: &Lab, position: &mut Position, won: &mut HashMap<u64, u32>) -> Option<u32> {
        if let Some(outcome) = position.outcome() {
            return (outcome.winner == Some(self.side)).then_some(0);
        }
        if let Some(&plies) = won.get(&position.key()) {
            return Some(plies);
        }
        let is_spent = self.work > lab.budget.of(Stage::Flaws) / 2.0 || lab.is_over();
        if is_spent || won.len() > MAX_PROOF_POSITIONS || position.ply() - lab.start.ply() > MAX_PROOF_PLIES {
            return None;
        }
        let moves =
            if position.turn() == self.side { vec![self.restoring(position)?] } else { position.moves().ok()? };
        let mut longest = 0;
        for steps in moves {
            self.work += TRY_WORK + lab.cost.list_steps;
            steps.iter().for_each(|&step| position.play_unchecked(step));
            longest = longest.max(1 + self.wins_in(lab, position, won)?);
            position.undo_move();
        }
        won.insert(position.key(), longest);
        Some(longest)
    }
}
