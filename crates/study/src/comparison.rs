//! Several games side by side, and which of their differences are more than luck.

use crate::words::signed_range;
use crate::{Level, Study, findings};
use boardwright_arena::stats::{ALPHA, Estimate, Interval, Tally, holm, tidy};
use boardwright_report::words::{capitalised, signed};
use boardwright_rules::Player;
use serde::{Deserialize, Serialize};

/// Every pair of studies, tested on every measure that both have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The comparison's verdict, in sentences.
    pub findings: Vec<String>,
    #[serde(default)]
    pub choice: Option<Choice>,
    /// Every game's doublings go up to this many simulations.
    pub common_simulations: u32,
    pub differences: Vec<Difference>,
}

/// The game with the least wrong with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// An index into the studies.
    pub study: usize,
    /// The next is about as good.
    pub is_close: bool,
    pub reason: String,
}

/// What games are compared on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// The first player's score in strong play.
    Score,
    /// The share of games that are drawn in strong play.
    Draws,
    /// The mean length in strong play.
    Plies,
    /// The Elo that a trained player gains by thinking longer.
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

    /// `Black's score` if that is who begins in every game, and otherwise `the first player's score`.
    pub(crate) fn name(self, studies: &[Study]) -> String {
        let mut names = studies.iter().map(|study| study.setup.called(Player::First));
        let shared = names.next().filter(|first| names.all(|other| other == *first));
        match self {
            Measure::Score => format!("{}'s score", shared.unwrap_or_else(|| Player::First.called(None))),
            Measure::Draws => "the share of draws".into(),
            Measure::Plies => "the length of a game".into(),
            Measure::Depth => "the gain from thinking".into(),
        }
    }

    pub(crate) fn heading(self, studies: &[Study]) -> String {
        let name = self.name(studies);
        capitalised(name.strip_prefix("the ").unwrap_or(&name))
    }

    /// What was observed, and the padded estimate that tests use.
    pub(crate) fn read(self, study: &Study) -> Option<(f64, Estimate)> {
        let strong = strong_level(study)?;
        let of_tally = |tally: Tally| (tally.rounded_score(), tally.estimate());
        match self {
            Measure::Score => Some(strong.finished()).filter(|tally| tally.games() > 0).map(of_tally),
            Measure::Plies => Some((strong.plies, strong.length())),
            _ if study.is_puzzle() => None,
            Measure::Draws => Some(of_tally(strong.draws())),
            Measure::Depth => {
                study.depth.skill.map(|skill| skill.result.tally.estimate().elo()).map(|gain| (gain.centre, gain))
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
        // Doublings of playouts and of positions are not rungs of one ladder.
        let has_one_unit = studies.iter().all(|study| study.unit() == studies[0].unit());
        let common_simulations = tops.map(|doubling| doubling.simulations).min().filter(|_| has_one_unit).unwrap_or(1);
        let pairs = (0..studies.len()).flat_map(|a| (a + 1..studies.len()).map(move |b| [a, b]));
        let pairs: Vec<[usize; 2]> = pairs.filter(|&[a, b]| studies[a].players == studies[b].players).collect();
        let test = |measure: Measure, pair: [usize; 2]| {
            let [a, b] = pair.map(|index| measure.read(&studies[index]).map(|read| (index, read)));
            let [(higher, (high, above)), (lower, (low, below))] = if a?.1.0 < b?.1.0 { [b?, a?] } else { [a?, b?] };
            let gap = above.minus(below);
            Some(Difference {
                measure,
                studies: [higher, lower],
                difference: tidy(high - low),
                interval: gap.interval(),
                p_value: if high > low && gap.centre > 0.0 { gap.p_value() } else { 1.0 },
                significant: false,
            })
        };
        let tests =
            Measure::ALL.into_iter().flat_map(|measure| pairs.iter().filter_map(move |&pair| test(measure, pair)));
        let tests: Vec<Difference> = tests.collect();
        let p_values = holm(&tests.iter().map(|test| test.p_value).collect::<Vec<_>>());
        let corrected = |(test, p_value): (Difference, f64)| Difference {
            p_value: tidy(p_value),
            significant: p_value < ALPHA,
            ..test
        };
        let differences = tests.into_iter().zip(p_values).map(corrected);
        let mut comparison = Comparison {
            findings: Vec::new(),
            choice: findings::choose(studies),
            common_simulations,
            differences: differences.collect(),
        };
        comparison.findings =
            findings::of_comparison(&comparison, studies).into_iter().map(|finding| finding.sentence).collect();
        Some(comparison)
    }
}
