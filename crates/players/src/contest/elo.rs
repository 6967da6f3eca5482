//! Elo differences from pairs of games, with intervals and a sequential test.
//!
//! The two games from one opening are not independent, so a pair's mean score is the unit of every estimate.

const Z_95: f64 = 1.96;
/// Both of the sequential test's error rates.
const ERROR_RATE: f64 = 0.05;

/// One player's results against another, or against several.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pairs: f64,
    sum: f64,
    sum_of_squares: f64,
}

/// Two Elo differences, between which a sequential test decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hypotheses {
    pub null: f64,
    pub alternative: f64,
}

/// The Elo difference at which this score is expected.
pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

impl Standing {
    /// Adds the scores, each 0, a half or 1, of the games from one opening.
    pub fn add_pair(&mut self, scores: &[f64]) {
        let count = |wanted: f64| scores.iter().filter(|&&score| score == wanted).count() as u64;
        (self.wins, self.draws, self.losses) =
            (self.wins + count(1.0), self.draws + count(0.5), self.losses + count(0.0));
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        (self.pairs, self.sum, self.sum_of_squares) =
            (self.pairs + 1.0, self.sum + mean, self.sum_of_squares + mean * mean);
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn score(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64 }
    }

    /// The mean and variance of a pair's score, as if one more pair had been won and one lost, so that a run of
    /// equal results does not look certain.
    fn cautious_moments(&self) -> (f64, f64) {
        let mean = (self.sum + 1.0) / (self.pairs + 2.0);
        (mean, (self.sum_of_squares + 1.0) / (self.pairs + 2.0) - mean * mean)
    }

    /// Wilson's 95% interval for the score, on the number of coin tosses that would vary as the pairs do.
    pub fn score_interval(&self) -> [f64; 2] {
        let ((mean, variance), score) = (self.cautious_moments(), self.score());
        let tosses = (self.pairs * mean * (1.0 - mean) / variance).max(f64::EPSILON);
        let pull = Z_95 * Z_95 / tosses;
        let half_width = Z_95 * (score * (1.0 - score) / tosses + pull / (4.0 * tosses)).sqrt();
        [-half_width, half_width].map(|side| ((score + pull / 2.0 + side) / (1.0 + pull)).clamp(0.0, 1.0))
    }

    /// The Elo difference. A perfect score counts as if half a game had been dropped.
    pub fn elo(&self) -> f64 {
        let half_game = 0.5 / (self.games() as f64 + 1.0);
        elo(self.score().clamp(half_game, 1.0 - half_game))
    }

    /// The 95% interval of the Elo difference. After a perfect score one end is infinite.
    pub fn elo_interval(&self) -> [f64; 2] {
        let [low, high] = self.score_interval();
        [elo(if self.score() == 0.0 { 0.0 } else { low }), elo(if self.score() == 1.0 { 1.0 } else { high })]
    }

    /// The generalised sequential probability ratio test's log-likelihood ratio.
    pub fn evidence(&self, test: Hypotheses) -> f64 {
        let ((mean, variance), null, alternative) =
            (self.cautious_moments(), expected_score(test.null), expected_score(test.alternative));
        self.pairs * (alternative - null) * (2.0 * mean - null - alternative) / (2.0 * variance)
    }

    /// Whether the test accepts its alternative, once it has decided.
    pub fn accepts(&self, test: Hypotheses) -> Option<bool> {
        let evidence = self.evidence(test);
        (evidence.abs() >= ((1.0 - ERROR_RATE) / ERROR_RATE).ln()).then_some(evidence > 0.0)
    }
}
