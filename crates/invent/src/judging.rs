//! The leading finalists are studied before any is chosen, since the finals' players can miss what trained ones find.

use crate::evidence::Optimism;
use crate::job::Candidate;
use crate::{Plan, finals};
use boardwright_engine::Game;
use boardwright_study::{Budget, Settings, Study, Subject};
use boardwright_work::Context;

/// So many are studied for each result.
pub const CANDIDATES: usize = 2;
/// Each place that a finalist stood lower counts as a fault of this size, so a short study's luck seldom overturns
/// the finals.
const PLACE: f64 = 0.08;

/// The indexes of the finalists to write, best first. With no budget, the finals alone decide.
pub fn winners(finalists: &[Candidate], plan: &Plan, budget: Option<Budget>, context: &Context) -> Vec<usize> {
    let count = plan.count * if budget.is_some() { CANDIDATES } else { 1 };
    let leaders = finals::leaders(finalists, count, &plan.limits, Optimism::RANKING);
    let faults = |&leader: &usize| {
        let start = Game::new(finalists[leader].design.checked(&plan.limits)?.rules).ok()?.start();
        // Its own study, which is published, has other random numbers.
        let settings = Settings::new(budget?, !plan.seed);
        let report = boardwright_study::run(&[Subject::new("", start, Vec::new())], settings, context);
        let faults = report.studies.first().filter(|study| study.complete).and_then(Study::faults)?;
        Some(faults.iter().map(|fault| fault.0).sum())
    };
    let faults = leaders.iter().map(faults).collect::<Option<Vec<f64>>>();
    reordered(leaders, &faults.unwrap_or_default()).into_iter().take(plan.count).collect()
}

fn reordered(leaders: Vec<usize>, faults: &[f64]) -> Vec<usize> {
    let demerit = |place: usize| faults.get(place).unwrap_or(&0.0) + PLACE * place as f64;
    let mut places = Vec::from_iter(0..leaders.len());
    places.sort_by(|&a, &b| demerit(a).total_cmp(&demerit(b)));
    places.into_iter().map(|place| leaders[place]).collect()
}

#[cfg(test)]
mod tests {
    use super::reordered;

    #[test]
    fn a_real_fault_costs_a_leader_its_place_and_luck_does_not() {
        assert_eq!(reordered(vec![7, 3, 5], &[0.7, 0.15, 0.1]), [3, 5, 7]);
        assert_eq!(reordered(vec![7, 3, 5], &[]), [7, 3, 5]);
    }
}
