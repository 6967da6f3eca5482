//! How a game ended.

use boardwright_rules::{Player, Rules};
use serde::{Deserialize, Serialize};

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` is a draw, or no result at all: see [`Outcome::is_result`]. In a puzzle the second player stands for failure.
    pub winner: Option<Player>,
    pub reason: Reason,
}

impl Outcome {
    /// Whether the rules say so, and a proof may rest on it. They do not if the default limit stopped the game, or a
    /// counter overflowed.
    pub fn is_result(self, rules: &Rules) -> bool {
        match self.reason {
            Reason::Ending(_) | Reason::NoMoves => true,
            Reason::PlyLimit => rules.limit_is_written,
            Reason::Overflow(_) => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// An index into [`Rules::ending_names`].
    Ending(usize),
    /// The player to move has no move, and no ending says what follows.
    NoMoves,
    /// The game was stopped at [`Rules::ply_limit`].
    PlyLimit,
    /// This one of [`Rules::counters`] and then [`Rules::numbers`] outgrew its range.
    /// An [`OverflowWatch`](crate::OverflowWatch) makes it an error.
    Overflow(usize),
}

impl Reason {
    pub fn describe(self, rules: &Rules) -> String {
        match self {
            Reason::Ending(name) => rules.ending_names[name].clone(),
            Reason::NoMoves => "no move is possible, and no ending covers that".to_owned(),
            Reason::PlyLimit => format!("stopped at the limit of {} plies", rules.ply_limit),
            Reason::Overflow(index) if let Some(number) = index.checked_sub(rules.counters.len()) => {
                format!("`{}` overflowed", rules.numbers[number].name)
            }
            Reason::Overflow(counter) => format!("the counter `{}` overflowed", rules.counters[counter].name),
        }
    }
}

/// What a random playout came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playout {
    /// `None` if it was cut short.
    pub outcome: Option<Outcome>,
    pub plies: u32,
}

/// What some playouts came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// By player.
    pub wins: [u64; 2],
    pub draws: u64,
    /// The draws that were stopped at the limit of plies.
    pub stopped: u64,
    /// The draws that are none, because a counter overflowed.
    pub overflowed: u64,
    pub plies: u64,
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    #[inline]
    pub(crate) fn record(&mut self, outcome: Outcome, plies: u32) {
        // Sums and not branches, because who wins a random game cannot be predicted.
        self.wins[0] += u64::from(outcome.winner == Some(Player::First));
        self.wins[1] += u64::from(outcome.winner == Some(Player::Second));
        self.draws += u64::from(outcome.winner.is_none());
        self.stopped += u64::from(outcome.reason == Reason::PlyLimit);
        self.overflowed += u64::from(matches!(outcome.reason, Reason::Overflow(_)));
        self.plies += u64::from(plies);
    }
}

impl std::ops::Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        Tally {
            wins: [self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]],
            draws: self.draws + other.draws,
            stopped: self.stopped + other.stopped,
            overflowed: self.overflowed + other.overflowed,
            plies: self.plies + other.plies,
        }
    }
}
