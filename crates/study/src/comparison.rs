//! Several games side by side, and which of their differences are more than luck.

use crate::stats::{ALPHA, Estimate, Interval, holm, tidy};
use crate::words::{self, signed, signed_range};
use crate::{Doubling, Level, Study};
use serde::{Deserialize, Serialize};

/// A sentence gives this many differences, the largest first.
const MAX_TOLD: usize = 3;

/// Every pair of studies, tested on every measure that both have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// One sentence for each measure.
    pub findings: Vec<String>,
    /// The depths are compared over the doublings that every game has, up to this many simulations.
    pub common_simulations: u32,
    pub differences: Vec<Difference>,
}

/// What games are compared on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// The first player's score in strong play.
    Score,
    /// The share of games that nobody wins in strong play.
    Draws,
    /// The mean length in strong play.
    Plies,
    /// The Elo gained from random play up to the common number of simulations.
    Depth,
}

/// One test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub measure: Measure,
    /// Indexes into the studies, with the higher on this measure first.
    pub studies: [usize; 2],
    pub difference: f64,
    /// For this test alone.
    pub interval: Interval,
    /// After Holm's correction for all the tests of the comparison.
    pub p_value: f64,
    pub significant: bool,
}

impl Measure {
    pub const ALL: [Measure; 4] = [Measure::Score, Measure::Draws, Measure::Plies, Measure::Depth];

    pub(crate) fn name(self) -> &'static str {
        ["first player's score", "share of draws", "length of a game", "gain from thinking"][self as usize]
    }

    pub(crate) fn estimate(self, study: &Study, common_simulations: u32) -> Option<Estimate> {
        let strong = strong_level(study)?;
        match self {
            Measure::Score => Some(strong.tally().estimate()),
            Measure::Plies => Some(strong.length()),
            _ if study.is_puzzle() => None,
            Measure::Draws => Some(strong.share(strong.draw).estimate()),
            Measure::Depth => {
                Some(Doubling::total_gain(study.depth.doublings.get(..common_simulations.ilog2() as usize)?))
                    .filter(|gain| gain.error > 0.0)
            }
        }
    }
}

impl Difference {
    /// `+8.5 points (+2.1 to +14.9)`.
    pub(crate) fn in_words(&self) -> String {
        let (scale, decimals, unit) = match self.measure {
            Measure::Score | Measure::Draws => (100.0, 1, "points"),
            Measure::Plies => (1.0, 1, "plies"),
            Measure::Depth => (1.0, 0, "Elo"),
        };
        format!(
            "{} {unit} ({})",
            signed(self.difference * scale, decimals),
            signed_range(self.interval, scale, decimals)
        )
    }
}

pub(crate) fn strong_level(study: &Study) -> Option<&Level> {
    study.levels.iter().find(|level| level.name == "strong")
}

impl Comparison {
    pub(crate) fn of(studies: &[Study]) -> Option<Comparison> {
        if studies.len() < 2 {
            return None;
        }
        let tops = studies.iter().filter(|study| !study.is_puzzle()).filter_map(|study| study.depth.doublings.last());
        let common_simulations = tops.map(|doubling| doubling.simulations).min().unwrap_or(1);
        let pairs = (0..studies.len()).flat_map(|a| (a + 1..studies.len()).map(move |b| [a, b]));
        let pairs: Vec<[usize; 2]> = pairs.filter(|&[a, b]| studies[a].players == studies[b].players).collect();
        let test = |measure: Measure, [a, b]: [usize; 2]| {
            let estimate = |index: usize| measure.estimate(&studies[index], common_simulations);
            let gap = estimate(a)?.minus(estimate(b)?);
            Some(if gap.centre < 0.0 { (measure, [b, a], gap.times(-1.0)) } else { (measure, [a, b], gap) })
        };
        let tests: Vec<_> = Measure::ALL
            .into_iter()
            .flat_map(|measure| pairs.iter().filter_map(move |&pair| test(measure, pair)))
            .collect();
        let p_values = holm(&tests.iter().map(|(.., gap)| gap.p_value()).collect::<Vec<_>>());
        let differences = tests.into_iter().zip(p_values).map(|((measure, studies, gap), p_value)| Difference {
            measure,
            studies,
            difference: tidy(gap.centre),
            interval: gap.interval(),
            p_value: tidy(p_value),
            significant: p_value < ALPHA,
        });
        let mut comparison =
            Comparison { findings: Vec::new(), common_simulations, differences: differences.collect() };
        comparison.findings =
            Measure::ALL.into_iter().filter_map(|measure| comparison.sentence(measure, studies)).collect();
        Some(comparison)
    }

    /// The significant differences on one measure, largest first.
    pub(crate) fn significant(&self, measure: Measure) -> Vec<&Difference> {
        let mut found: Vec<_> =
            self.differences.iter().filter(|test| test.measure == measure && test.significant).collect();
        found.sort_by(|a, b| b.difference.total_cmp(&a.difference));
        found
    }

    /// `None` if no pair could be tested on the measure.
    pub(crate) fn sentence(&self, measure: Measure, studies: &[Study]) -> Option<String> {
        let tests = self.differences.iter().filter(|test| test.measure == measure);
        let largest = tests.max_by(|a, b| a.difference.total_cmp(&b.difference))?;
        let told = |test: &Difference| {
            let [higher, lower] = test.studies.map(|index| &studies[index].game);
            format!("{higher} over {lower}, {}", test.in_words())
        };
        let (name, significant) = (measure.name(), self.significant(measure));
        if significant.is_empty() {
            return Some(format!("No difference in the {name} is significant. The largest seen is {}.", told(largest)));
        }
        let mut parts: Vec<String> = significant.iter().take(MAX_TOLD).map(|test| told(test)).collect();
        if significant.len() > MAX_TOLD {
            parts.push(format!(
                "and {}",
                words::counted((significant.len() - MAX_TOLD) as u64, "more pair", "more pairs")
            ));
        }
        Some(format!("The {name} differs significantly: {}.", parts.join("; ")))
    }
}
