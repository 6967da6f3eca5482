//! Which tactic a strong move shows. That it fits a tactic's rule is not enough: the engine's line must bear that out,
//! or the second half of every even trade would be the capture of a hanging piece.

use crate::Expert;
use crate::analyst::{Analyst, Opinion};
use crate::worth::Worths;
use boardwright_engine::{Line, Position, Step};
use boardwright_players::Forfeit;
use boardwright_rules::{Piece, Player};
use boardwright_work::Context;
use std::collections::VecDeque;

/// A forced win of more moves than this is not held against anyone.
const LONGEST_WIN: i32 = 5;
/// Material must be won within so many plies, since the end of a line is the least sure.
const PLIES: usize = 8;

/// The tactic that takes in every way to win material that has no name of its own.
pub const CATCH_ALL: &str = "combination";
pub const FORCED_WIN: &str = "forced-win";

/// What the engine's line must show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    Win,
    /// The first move wins a piece or the exchange, and the game does not end on the next.
    Capture,
    /// The captures on the first move's square win anything.
    Exchange,
    /// The first move wins nothing, and the next does.
    Sequel,
    /// A later move wins more than the first.
    Threat,
    /// Some move wins anything.
    Gain,
    /// Some move wins a piece or the exchange.
    Combination,
}

/// The plainest comes first. A move that fits several tactics is put down to that.
const PROOFS: [(&str, Option<Proof>); 11] = [
    ("win-at-once", None),
    ("hanging-piece", Some(Proof::Capture)),
    ("winning-capture", Some(Proof::Capture)),
    (FORCED_WIN, Some(Proof::Win)),
    ("fork", Some(Proof::Threat)),
    ("skewer", Some(Proof::Threat)),
    ("discovered-attack", Some(Proof::Gain)),
    ("outnumbered-piece", Some(Proof::Exchange)),
    ("removal-of-a-defender", Some(Proof::Sequel)),
    ("pin", Some(Proof::Gain)),
    (CATCH_ALL, Some(Proof::Combination)),
];

pub fn plainness(name: &str) -> Option<usize> {
    PROOFS.iter().position(|known| known.0 == name)
}

#[derive(Clone)]
pub struct Lesson {
    pub tactic: usize,
    /// The moves of both players, from the tactic's first to the one by which it pays.
    pub moves: Vec<Vec<Step>>,
    /// If it leads to a short forced win, the winner's moves.
    pub mate: Option<i32>,
    pub wins_material: bool,
}

/// The lesson of an opinion's move, after the `last` move has allowed it. `analyst` goes on where the opinion stops.
pub fn lesson(
    expert: &Expert,
    analyst: &mut Analyst,
    line: &mut Line,
    last: &[Step],
    opinion: &Opinion,
    context: &Context,
) -> Result<Option<Lesson>, Forfeit> {
    let (tactics, mut steps) = (expert.tactics(), Vec::new());
    line.position.steps(&mut steps);
    let Some(first) = steps.iter().position(|step| Some(step) == opinion.best.first()) else { return Ok(None) };
    let suggestions = expert.consult(&mut line.position, &steps, context).all_suggestions();
    let mut moves = continuation(analyst, line, opinion)?;
    let worths = &tactics.setting.worths;
    let gains = gains(worths, &line.position, last, &moves);
    let cheapest = worths.ordinary().min().unwrap_or(1);
    let officers = (0..worths.values.len()).filter(|&kind| worths.is_officer(kind));
    let piece = officers.map(|kind| worths.values[kind]).fold(2 * cheapest, i32::min);
    // A gain counts if it is still there a move later, and so was not the first half of a trade.
    let pays = |least: i32| (0..gains.len()).find(|&at| gains[at..].iter().take(2).all(|gain| gain.1 >= least));
    let exchange = moves.iter().take_while(|whole| whole[0].target() == moves[0][0].target()).count();
    let mate = short_win(opinion);
    for tactic in (0..suggestions.len()).filter(|&tactic| suggestions[tactic].contains(&first)) {
        let proof = plainness(&tactics.list[tactic].name).and_then(|place| PROOFS[place].1);
        let plies = match proof {
            None => Some(1),
            Some(Proof::Win) => mate.map(|_| 1),
            Some(Proof::Capture) => pays(piece).filter(|&at| at == 0 && mate.is_none_or(|moves| moves > 2)).map(|_| 1),
            Some(Proof::Exchange) => pays(cheapest).map(|at| gains[at].0).filter(|&plies| plies <= exchange),
            Some(Proof::Sequel) => pays(cheapest).filter(|&at| at == 1).map(|at| gains[at].0),
            Some(Proof::Threat) => pays(gains[0].1.max(0) + cheapest).map(|at| gains[at].0),
            Some(Proof::Gain) => pays(cheapest).map(|at| gains[at].0),
            // Where points decide, pieces that change hands are not material.
            Some(Proof::Combination) if line.position.margin().is_some() => None,
            Some(Proof::Combination) => pays(piece).map(|at| gains[at].0),
        };
        if let Some(plies) = plies {
            moves.truncate(if mate.is_some() { moves.len() } else { plies });
            return Ok(Some(Lesson { tactic, moves, mate, wins_material: proof.is_some() && mate.is_none() }));
        }
    }
    Ok(None)
}

fn short_win(opinion: &Opinion) -> Option<i32> {
    opinion.mate.filter(|moves| (1..=LONGEST_WIN).contains(moves))
}

/// The moves that an opinion expects, and then the analyst's, up to the length that is looked at.
fn continuation(analyst: &mut Analyst, line: &Line, opinion: &Opinion) -> Result<Vec<Vec<Step>>, Forfeit> {
    let length = short_win(opinion).map_or(PLIES, |moves| 2 * moves as usize - 1);
    let (mut line, mut moves) = (line.clone(), vec![opinion.best.clone()]);
    line.play(&opinion.best);
    let mut expected = VecDeque::from_iter(opinion.line.iter().skip(1).cloned());
    while moves.len() < length && line.position.outcome().is_none() {
        if expected.is_empty() {
            expected = analyst.opinion(&mut line)?.line.into();
        }
        let before = line.steps().len();
        if expected.pop_front().is_none_or(|name| line.play_named(&name).is_err()) {
            break;
        }
        moves.push(line.steps()[before..].to_vec());
    }
    Ok(moves)
}

/// For each move of the player whose turn it is: the plies up to it, and the material that they have won once it has
/// been answered. What the `last` move took from them counts against that.
fn gains(worths: &Worths, position: &Position, last: &[Step], moves: &[Vec<Step>]) -> Vec<(usize, i32)> {
    let (player, mut position, mut gains) = (position.turn(), position.clone(), Vec::new());
    last.iter().for_each(|_| position.undo());
    let mut total = -play_for_material(worths, &mut position, last);
    for (plies, whole) in (1..).zip(moves) {
        let is_own = position.turn() == player;
        total += if is_own { 1 } else { -1 } * play_for_material(worths, &mut position, whole);
        match gains.last_mut() {
            Some((_, gain)) if !is_own => *gain = total,
            _ => gains.push((plies, total)),
        }
    }
    gains
}

/// Plays a move, and gives what it wins by captures and promotions. A piece that is dropped was its owner's already.
fn play_for_material(worths: &Worths, position: &mut Position, whole: &[Step]) -> i32 {
    let material = |position: &Position, player: Player| {
        let mut sum = 0;
        for kind in (0..worths.values.len()).filter(|&kind| !worths.is_royal(kind)) {
            if !position.game().rules().kinds[kind].neutral {
                position.for_each_square_of(Piece::owned(kind, player), |_| sum += worths.values[kind]);
            }
        }
        sum
    };
    let mover = position.turn();
    let count = |position: &Position| position.material()[mover.index()];
    let (pieces, own, theirs) = (count(position), material(position, mover), material(position, mover.opponent()));
    whole.iter().for_each(|&step| position.play_unchecked(step));
    let promoted = if count(position) > pieces { 0 } else { material(position, mover) - own };
    promoted + theirs - material(position, mover.opponent())
}
