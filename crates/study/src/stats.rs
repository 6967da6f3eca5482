//! Intervals and tests. Everything here is a normal approximation that is padded to hold at the extremes.

use serde::{Deserialize, Serialize};

/// The chance of a false claim that each family of tests accepts.
pub const ALPHA: f64 = 0.05;
/// The standard errors on each side of a 95% interval.
const Z: f64 = 1.959964;

/// A 95% interval, written `[low, high]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Interval(pub f64, pub f64);

impl Interval {
    pub fn low(self) -> f64 {
        self.0
    }

    pub fn high(self) -> f64 {
        self.1
    }

    /// The image of the interval under an increasing function.
    pub(crate) fn map(self, increasing: impl Fn(f64) -> f64) -> Interval {
        Interval(tidy(increasing(self.0)), tidy(increasing(self.1)))
    }

    /// The interval for what is left of a share.
    pub(crate) fn complement(self) -> Interval {
        Interval(1.0 - self.1, 1.0 - self.0)
    }
}

/// Rounds to six decimals, so that a stored number is short and reads back as it was.
pub fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}

/// An estimated quantity and its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub centre: f64,
    pub error: f64,
}

impl Estimate {
    /// The mean of a sample with this standard deviation.
    pub fn mean(centre: f64, deviation: f64, count: u64) -> Estimate {
        Estimate { centre, error: deviation / (count.max(1) as f64).sqrt() }
    }

    pub fn exact(centre: f64) -> Estimate {
        Estimate { centre, error: 0.0 }
    }

    /// The sum of independent estimates.
    pub fn sum(parts: impl IntoIterator<Item = Estimate>) -> Estimate {
        let add = |a: Estimate, b: Estimate| Estimate { centre: a.centre + b.centre, error: a.error.hypot(b.error) };
        parts.into_iter().fold(Estimate::exact(0.0), add)
    }

    pub fn times(self, factor: f64) -> Estimate {
        Estimate { centre: self.centre * factor, error: self.error * factor.abs() }
    }

    /// The difference from an independent estimate.
    pub fn minus(self, other: Estimate) -> Estimate {
        Estimate::sum([self, other.times(-1.0)])
    }

    pub fn interval(self) -> Interval {
        Interval(tidy(self.centre - Z * self.error), tidy(self.centre + Z * self.error))
    }

    /// The interval of a quantity that lies between 0 and 1.
    pub fn share_interval(self) -> Interval {
        self.interval().map(|end| end.clamp(0.0, 1.0))
    }

    /// The two-sided p-value of the hypothesis that the quantity is zero.
    pub fn p_value(self) -> f64 {
        if self.centre == 0.0 { 1.0 } else { two_tails((self.centre / self.error).abs()) }
    }

    /// A score against an opponent as a difference in Elo.
    pub fn elo(self) -> Estimate {
        let slope = 400.0 / std::f64::consts::LN_10 / (self.centre * (1.0 - self.centre));
        Estimate { centre: elo(self.centre), error: self.error * slope }
    }
}

/// The Elo difference at which this score is expected, within ±1,200.
pub fn elo(score: f64) -> f64 {
    boardwright_players::elo(score.clamp(0.001, 0.999))
}

/// The chance that a standard normal variable is further than `z` from zero.
fn two_tails(z: f64) -> f64 {
    if z > 7.0 {
        return 0.0;
    }
    // The area from 0 to z is the density at z times z + z³/3 + z⁵/(3·5) + …
    let terms = std::iter::successors(Some((z, 1.0)), |&(term, odd)| Some((term * z * z / (odd + 2.0), odd + 2.0)));
    let series: f64 = terms.take(100).map(|(term, _)| term).sum();
    (1.0 - 2.0 * series * (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt()).max(0.0)
}

/// Holm's correction: calling those below [`ALPHA`] significant makes any false claim at most that likely.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; p_values.len()];
    let mut floor = 0.0;
    for (rank, index) in order.into_iter().enumerate() {
        floor = (p_values[index] * (p_values.len() - rank) as f64).clamp(floor, 1.0);
        adjusted[index] = floor;
    }
    adjusted
}

/// The results of some games for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Tally {
    /// Counts how often something happened, so that the score is its frequency.
    pub(crate) fn of_events(happened: u64, trials: u64) -> Tally {
        Tally { wins: happened, draws: 0, losses: trials - happened }
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// From 0 to 1, with a draw as a half.
    pub fn score(self) -> f64 {
        tidy((self.wins as f64 + self.draws as f64 / 2.0) / self.games().max(1) as f64)
    }

    /// The 95% interval of the score.
    pub fn interval(self) -> Interval {
        self.estimate().share_interval()
    }

    /// Agresti and Coull's estimate, extended to draws: about two wins and two losses are added,
    /// so that a run of identical results does not claim certainty.
    pub(crate) fn estimate(self) -> Estimate {
        let (wins, draws) = (self.wins as f64 + Z * Z / 2.0, self.draws as f64);
        let games = self.games() as f64 + Z * Z;
        let centre = (wins + draws / 2.0) / games;
        let variance = (wins + draws / 4.0) / games - centre * centre;
        Estimate { centre, error: (variance / games).sqrt() }
    }

    /// Counts a game that was won, lost or, with `None`, drawn.
    pub(crate) fn record(&mut self, won: Option<bool>) {
        match won {
            Some(true) => self.wins += 1,
            Some(false) => self.losses += 1,
            None => self.draws += 1,
        }
    }

    pub(crate) fn plus(self, other: Tally) -> Tally {
        Tally { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }

    /// The same games from the other side.
    pub(crate) fn reversed(self) -> Tally {
        Tally { wins: self.losses, losses: self.wins, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exact chance that the interval from `games` games holds the true score.
    fn coverage(games: u64, win: f64, draw: f64) -> f64 {
        let ln_factorial = |n: u64| (1..=n).map(|k| (k as f64).ln()).sum::<f64>();
        let ln_term = |count: u64, chance: f64| match count {
            0 => 0.0,
            _ => count as f64 * chance.ln() - ln_factorial(count),
        };
        let tallies = (0..=games)
            .flat_map(|wins| (0..=games - wins).map(move |draws| Tally { wins, draws, losses: games - wins - draws }));
        tallies
            .filter(|tally| (tally.interval().low()..=tally.interval().high()).contains(&(win + draw / 2.0)))
            .map(|t| ln_term(t.wins, win) + ln_term(t.draws, draw) + ln_term(t.losses, 1.0 - win - draw))
            .map(|ln_chance| (ln_factorial(games) + ln_chance).exp())
            .sum()
    }

    #[test]
    fn intervals_hold_the_true_score_about_95_times_in_100() {
        for games in [60, 200] {
            for (win, draw) in [(0.5, 0.0), (0.3, 0.4), (0.9, 0.05), (0.02, 0.97), (0.99, 0.0), (0.1, 0.89)] {
                let held = coverage(games, win, draw);
                assert!(held > 0.93, "{games} games, {win} wins, {draw} draws: {held}");
            }
        }
        assert!(coverage(200, 0.3, 0.4) < 0.96, "draws should narrow the interval");
    }

    #[test]
    fn identical_results_leave_some_doubt() {
        let all_won = Tally { wins: 200, draws: 0, losses: 0 }.interval();
        assert!((0.97..0.99).contains(&all_won.low()) && all_won.high() == 1.0);
        let all_drawn = Tally { wins: 0, draws: 200, losses: 0 }.interval();
        assert!(all_drawn.low() < 0.495 && all_drawn.high() > 0.505);
    }

    #[test]
    fn tails_match_the_normal_table() {
        for (z, tails) in [(0.0, 1.0), (1.0, 0.317_310_5), (Z, 0.05), (4.0, 0.000_063_34), (6.9, 0.0)] {
            assert!((two_tails(z) - tails).abs() < 1e-7, "{z}");
        }
        assert_eq!(Estimate::exact(0.0).p_value(), 1.0);
        assert_eq!(Estimate::exact(1.0).p_value(), 0.0);
    }

    #[test]
    fn holm_scales_by_rank_and_keeps_the_order() {
        let adjusted: Vec<f64> = holm(&[0.04, 0.01, 0.03, 0.6]).into_iter().map(tidy).collect();
        assert_eq!(adjusted, [0.09, 0.04, 0.09, 0.6]);
    }

    #[test]
    fn three_wins_in_four_is_191_elo() {
        assert_eq!(elo(0.75).round(), 191.0);
        assert_eq!(elo(0.5), 0.0);
    }
}
