//! Best play in a game too large to count: the solver where it succeeds, and a player's search elsewhere.

use super::Method;
use super::estimate::{at, for_each, grow, open_nodes};
use super::figures::{Figures, gather};
use crate::forecast::{self, round_down};
use crate::tree::Tree;
use crate::{Error, Request};
use boardwright_engine::{Line, Position, Rng};
use boardwright_players::{AlphaBeta, Entrant, Evaluation, Player, SearchLimits, Solution, Solver};
use boardwright_rules::{Player as Seat, Rules};
use std::sync::Arc;
use std::time::Instant;

const NODES: (u32, u32) = (30, 200_000);
/// How many leaves the solver is tried on, to see whether it is worth trying on all.
const TRIALS: usize = 8;
/// Where no player is named, solving may take this many times the usual work, since nothing else is exact.
const SOLVING_SHARE: f64 = 8.0;
/// The solver fills about one byte of its table in this many nanoseconds.
const WORK_PER_BYTE: f64 = 50.0;
const MAX_TABLE_BYTES: usize = 32 << 20;

/// A search's value for a player as the first player's score. A margin of an eighth of the board scores three quarters.
pub(super) fn first_score(rules: &Rules, value: f64, player: Seat) -> f32 {
    let clear_margin = rules.board.squares.len() as f64 / 8.0;
    let lead = if rules.scoring.is_some() { value / (value.abs() + clear_margin) } else { value.clamp(-1.0, 1.0) };
    (0.5 + 0.5 * if player == Seat::First { lead } else { -lead }) as f32
}

pub(super) fn search(start: &Line, request: &Request) -> Result<(Tree, Vec<Figures>, Method), Error> {
    let (root, cost) = (&start.position, start.position.game().cost());
    let node_work = 3.0 * (cost.list_steps + cost.play_step);
    let tree = grow(root, request, node_work * f64::from(NODES.0))?;
    let open = open_nodes(&tree, request);
    let solutions = solve_all(root, &tree, &open, request)?;
    let mut scores = Vec::from_iter(solutions.iter().map(|found| Some(found.value?.score_for(Seat::First))));
    let last_ply = root.ply() + root.plies_left();
    let stopped = tree.nodes.iter().filter(|node| node.ply >= last_ply && node.result == Some(None)).count();
    let unfinished = if root.game().rules().limit_is_written { 0 } else { stopped };
    let unsolved: Vec<_> =
        open.iter().zip(&scores).filter(|(_, score)| score.is_none()).map(|(&node, _)| node).collect();
    let method = if unsolved.is_empty() && unfinished == 0 {
        Method::Solved { rests_on_limit: stopped > 0 || solutions.iter().any(|found| found.rests_on_limit) }
    } else {
        let nodes = round_down(request.budget.usual / node_work / unsolved.len() as f64).clamp(NODES.0, NODES.1);
        let usual = request.player.is_none().then(|| alpha_beta(root, nodes));
        let player = request.player.or(usual.as_ref()).expect("one of them is given");
        let found = search_all(start, &tree, &unsolved, player, request)?;
        scores.iter_mut().filter(|score| score.is_none()).zip(found).for_each(|(score, found)| *score = Some(found));
        Method::Searched {
            player: player.name.clone(),
            solved: open.len() - unsolved.len(),
            tiles: open.len() + unfinished,
        }
    };
    let given = scores.into_iter().flatten().map(|best| Figures { best, ..Figures::default() });
    let figures = gather(&tree, open.into_iter().zip(given), |sum| sum);
    Ok((tree, figures, method))
}

fn alpha_beta(root: &Position, nodes: u32) -> Entrant {
    let (limits, evaluation) =
        (SearchLimits { nodes: Some(nodes.into()), ..SearchLimits::NONE }, Arc::new(Evaluation::new(root.game())));
    Entrant {
        name: format!("alphabeta:nodes={nodes}"),
        make: Box::new(move || Ok(Box::new(AlphaBeta::new(limits, Some(evaluation.clone()))))),
    }
}

fn solve_all(root: &Position, tree: &Tree, nodes: &[usize], request: &Request) -> Result<Vec<Solution>, Error> {
    if root.game().rules().has_dice() || root.is_before_setup() {
        return Ok(vec![Solution::default(); nodes.len()]);
    }
    let all_work = request.budget.usual * if request.player.is_some() { 1.0 } else { SOLVING_SHARE };
    let solve_each = |nodes: &[usize], work: f64| {
        let table_bytes = ((work * nodes.len().div_ceil(64) as f64 / WORK_PER_BYTE) as usize).min(MAX_TABLE_BYTES);
        let begin = || Ok((root.clone(), Solver::new(root, table_bytes)));
        for_each(nodes, request, begin, |(position, solver), node| {
            Ok(at(tree, node, position, |position| solver.solve(position, work, request.context)))
        })
    };
    let trials: Vec<_> = nodes.iter().copied().step_by(nodes.len().div_ceil(TRIALS).max(1)).collect();
    let work = all_work / nodes.len().max(4 * TRIALS) as f64;
    match solve_each(&trials, work)? {
        found if trials.len() == nodes.len() => Ok(found),
        found if found.iter().all(|found| found.value.is_none()) => Ok(vec![Solution::default(); nodes.len()]),
        _ => solve_each(nodes, work),
    }
}

fn search_all(
    start: &Line,
    tree: &Tree,
    nodes: &[usize],
    player: &Entrant,
    request: &Request,
) -> Result<Vec<f32>, Error> {
    let begin = || Ok((player.make)()?);
    let score = |searcher: &mut Box<dyn Player>, node: usize| {
        let mut rng = Rng::for_job(request.seed, tree.nodes[node].key);
        let mut judge = |line: &mut Line, rng: &mut Rng| {
            let decision = searcher.decide(line, rng, request.context)?;
            let no_value = || Error::Unsuited(format!("`{}` puts no value on a position; name a search", player.name));
            Ok(first_score(line.position.game().rules(), decision.value.ok_or_else(no_value)?, line.position.turn()))
        };
        expected(&mut line_to(start, tree, node), &mut rng, &mut judge)
    };
    if request.player.is_some() && !nodes.is_empty() {
        // Only the clock knows what another's search costs. It decides whether to go on, and nothing that is drawn.
        let (mut searcher, started) = (begin()?, Instant::now());
        score(&mut searcher, nodes[nodes.len() / 2])?;
        let work = started.elapsed().as_secs_f64() * 1e9;
        if work * nodes.len() as f64 > request.budget.most {
            return Err(forecast::refusal(&forecast::tiles_by_depth(&start.position, request), work, request));
        }
    }
    for_each(nodes, request, begin, score)
}

/// The first player's score by a judge of choices. It is the mean over a roll's outcomes, and any roll after that is drawn.
fn expected(
    line: &mut Line,
    rng: &mut Rng,
    judge: &mut dyn FnMut(&mut Line, &mut Rng) -> Result<f32, Error>,
) -> Result<f32, Error> {
    let mut rolls = Vec::new();
    line.position.rolls(&mut rolls);
    if rolls.is_empty() {
        return judge(line, rng);
    }
    rolls.into_iter().try_fold(0.0, |mean, roll| {
        let mut after = line.clone();
        after.play_step(roll.step);
        while let Some(step) = after.position.roll(rng) {
            after.play_step(step);
        }
        let score = match after.position.outcome() {
            Some(outcome) => Figures::of_result(outcome.winner, 0).best,
            None => judge(&mut after, rng)?,
        };
        Ok(mean + roll.chance as f32 * score)
    })
}

/// An outside engine needs the names of the moves that lead to a node.
fn line_to(start: &Line, tree: &Tree, node: usize) -> Line {
    let (mut line, mut pending) = (start.clone(), Vec::new());
    for step in tree.path(node) {
        line.position.play_unchecked(step);
        pending.push(step);
        if !line.position.is_mid_move() {
            line.position.undo_move();
            line.play(&std::mem::take(&mut pending));
        }
    }
    line
}
