//! Results are kept for the first player; these turn them to either side's view.

use boardwright_arena::stats::Tally;
use boardwright_rules::Player;

pub fn own_score(score: f64, player: Player) -> f64 {
    if player == Player::First { score } else { 1.0 - score }
}

pub fn own_tally(tally: Tally, player: Player) -> Tally {
    if player == Player::First { tally } else { tally.reversed() }
}
