//! The final margins of a game of points, and the bonus that would make it even.

use super::trials::Trial;
use crate::effort::Stage;
use crate::lab::{Batch, Lab};
use boardwright_arena::stats::Z;
use boardwright_engine::Reason;
use boardwright_players::MarginSolver;
use boardwright_rules::{Player, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// However alike the games end, a smaller lead than this is not taken for a safe one.
const LEAST_CLEAR_LEAD: f64 = 2.0;
/// The nanoseconds of one of the margin solver's nodes, besides the engine's own.
const NODE_WORK: f64 = 60.0;
const TABLE_BYTES: usize = 64 << 20;

/// A margin is the first player's points less the second's, before any bonus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Margins {
    /// What the rules give the second player.
    pub bonus: f64,
    /// The number of games that ended with each margin, between the good players and between the best.
    pub good: BTreeMap<i64, u64>,
    pub best: BTreeMap<i64, u64>,
    /// That of perfect play, if it was proved.
    pub proved: Option<i64>,
    /// The one that both players' long searches of the start came to, and stayed at. A search reports any slight
    /// lead as none, so even is no such finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub searched: Option<i64>,
}

/// In order, of the games that points decided.
fn margins(lab: &Lab, games: &Batch) -> Vec<i64> {
    let (rules, mut margins) = (lab.rules(), Vec::new());
    let by_score =
        rules.turns.iter().flat_map(|turn| &turn.endings).filter(|ending| ending.verdict == Verdict::ByScore);
    let reasons = Vec::from_iter(by_score.map(|ending| Reason::Ending(ending.name)));
    for game in games.games.iter().filter(|game| reasons.contains(&game.played.outcome.reason)) {
        margins.extend(rules.scoring.as_ref().map(|scoring| game.replay(lab.start, |_, _| ()).number(&scoring.margin)));
    }
    margins.sort_unstable();
    margins
}

impl Margins {
    /// `None` unless points decide most of the best games.
    pub(super) fn of(
        lab: &Lab,
        good: Option<&Batch>,
        best: &Batch,
        is_solved: bool,
        trial: Option<&Trial>,
    ) -> Option<Margins> {
        let (scoring, of_best) = (lab.rules().scoring.as_ref()?, margins(lab, best));
        let counts =
            |margins: Vec<i64>| margins.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u64)).collect();
        let middle = *of_best.get(of_best.len() / 2).filter(|_| 2 * of_best.len() > best.games.len())?;
        Some(Margins {
            bonus: 0.0 - scoring.bonus,
            proved: (is_solved && scoring.swapped.is_none()).then(|| prove(lab, middle, scoring.bonus)).flatten(),
            searched: (trial
                .and_then(|trial| trial.margin)
                .filter(|&margin| margin != 0.0)
                .map(|margin| margin - scoring.bonus))
            .filter(|margin| margin.fract() == 0.0 && scoring.swapped.is_none())
            .map(|margin| margin as i64),
            good: counts(good.map(|good| margins(lab, good)).unwrap_or_default()),
            best: counts(of_best),
        })
    }

    /// Twice the distance from the median that half of some games' margins are within.
    pub(super) fn clear_lead(lab: &Lab, games: &Batch) -> f64 {
        let margins = margins(lab, games);
        let mut gaps = Vec::from_iter(margins.iter().map(|margin| margin.abs_diff(margins[margins.len() / 2])));
        gaps.sort_unstable();
        (2.0 * gaps.get(gaps.len() / 2).copied().unwrap_or(0) as f64).max(LEAST_CLEAR_LEAD)
    }

    /// The margin of perfect play, or that of the searches, or else the median of the best players' games.
    pub fn fair_bonus(&self) -> i64 {
        self.proved.or(self.searched).unwrap_or_else(|| self.quantile(0.5))
    }

    /// The 95% interval of that median.
    pub(crate) fn median_interval(&self) -> [i64; 2] {
        let reach = Z / 2.0 / (self.best.values().sum::<u64>() as f64).sqrt();
        [-reach, reach].map(|reach| self.quantile((0.5 + reach).clamp(0.0, 1.0)))
    }

    fn quantile(&self, share: f64) -> i64 {
        super::figures::quantile(&self.best, share)
    }
}

fn prove(lab: &Lab, guess: i64, bonus: f64) -> Option<i64> {
    let (node, sign) = (
        NODE_WORK + lab.cost.list_steps + lab.cost.play_step,
        if lab.start.turn() == Player::First { 1.0 } else { -1.0 },
    );
    let (mut solver, nodes) = (MarginSolver::new(TABLE_BYTES, lab.context), lab.budget.of(Stage::Proving) / node);
    let solved = solver.solve_within(&mut lab.start.clone(), sign * (guess as f64 + bonus), nodes as u64);
    lab.spend(Stage::Proving, node * solver.nodes as f64);
    Some((sign * solved?.margin? - bonus).round() as i64)
}
