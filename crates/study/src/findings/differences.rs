//! How several games differ.

use super::{Finding, Tone};
use crate::{Choice, Comparison, Difference, Measure, Study};
use boardwright_report::words::counted;

/// A sentence gives this many differences, the largest first.
const MAX_TOLD: usize = 3;

pub fn of_comparison(comparison: &Comparison, studies: &[Study]) -> Vec<Finding> {
    let measures = Measure::ALL.into_iter().filter_map(|measure| on_measure(comparison, measure, studies));
    let choice = comparison.choice.iter().map(|Choice { study, is_close, reason }| match is_close {
        true => Finding::new(Tone::Caveat, format!("Choose {}, narrowly", studies[*study].game), reason),
        false => Finding::new(Tone::Good, format!("Choose {}", studies[*study].game), reason),
    });
    choice.chain(measures).collect()
}

/// `None` if no pair differs on the measure.
fn on_measure(comparison: &Comparison, measure: Measure, studies: &[Study]) -> Option<Finding> {
    let mut tests: Vec<&Difference> = comparison.differences.iter().filter(|test| test.measure == measure).collect();
    tests.sort_by(|a, b| b.difference.total_cmp(&a.difference));
    let told = |test: &Difference| {
        let [higher, lower] = test.studies.map(|index| &studies[index].game);
        format!("{higher} over {lower}, {}", test.in_words())
    };
    let mut significant: Vec<String> = tests.iter().filter(|test| test.significant).map(|test| told(test)).collect();
    if significant.len() > MAX_TOLD {
        let rest = significant.split_off(MAX_TOLD);
        significant.push(format!("and {}", counted(rest.len(), "more pair")));
    }
    let sentence =
        format!("Between good players, {} differs significantly: {}.", measure.name(studies), significant.join("; "));
    (!significant.is_empty())
        .then(|| Finding::new(Tone::Neutral, format!("{} differs", measure.heading(studies)), sentence))
}
