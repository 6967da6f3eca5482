//! Whom best play favours, by the evidence of the trials.
//!
//! One player's blind spots are the same in all its games, so a narrow interval settles nothing. Here two players must
//! agree with each other, their values with their games, and the last trial with the one before. A *lead* runs from −1
//! to 1, and is twice a score less one.

use super::luck::Luck;
use super::trials::Trial;
use boardwright_arena::stats::Tally;
use boardwright_records::Winner;
use boardwright_rules::Player;
use serde::{Deserialize, Serialize};

/// A lead in both players' values that is slight, one that is clear, and one that is large.
const VALUE_LEADS: [f64; 3] = [0.1, 0.25, 0.4];
/// The same in their games.
const GAME_LEADS: [f64; 3] = [0.1, 0.2, 0.4];
/// Where more than this share of games is drawn, the side that is easier to play can win most of a drawn game's.
const FEW_DRAWS: f64 = 0.1;
/// A lead in the values that has shrunk to this share since the last trial is fading, unless it is still so large.
const FADING: (f64, f64) = (0.6, 0.4);
/// More work would change nothing with this lead in every value and seating of two trials running, or the second in
/// one.
const PLAIN_LEAD: (f64, f64) = (0.5, 0.9);
/// A lead that has only just changed sides must be this large.
const NEW_LEAD: f64 = 0.6;
/// A draw needs values this near to even, and this many games in each of two trials, all drawn.
const DRAWN: (f64, u64) = (0.02, 20);
/// With dice, neither side is favoured if the whole interval is this near to even, and holds it.
const EVEN_CHANCES: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Favours {
    First,
    Second,
    /// Best play is a draw, or with chance leaves the sides even.
    Neither,
}

/// What the answer rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    Proved,
    /// Two players that were trained apart agree.
    Agreed,
    #[default]
    Open,
}

/// Why the trials do not settle it. A player is the one whom the evidence leans to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    TooFewTrials,
    Even,
    ValuesDiffer,
    GamesDiffer(Player),
    Slight(Player),
    Fading(Player),
    New(Player),
}

impl From<Winner> for Favours {
    fn from(winner: Winner) -> Favours {
        match winner {
            Winner::First => Favours::First,
            Winner::Second => Favours::Second,
            Winner::Draw => Favours::Neither,
        }
    }
}

impl Favours {
    pub(crate) fn player(self) -> Option<Player> {
        [Some(Player::First), Some(Player::Second), None][self as usize]
    }

    pub(crate) fn by_score(score: f64) -> Favours {
        [Favours::Second, Favours::Neither, Favours::First][usize::from(score >= 0.5) + usize::from(score > 0.5)]
    }

    /// The first player's.
    pub(crate) fn score(self) -> f64 {
        [1.0, 0.0, 0.5][self as usize]
    }
}

fn lead(score: f64, player: Player) -> f64 {
    if player == Player::First { 2.0 * score - 1.0 } else { 1.0 - 2.0 * score }
}

fn least_lead(scores: [f64; 2], player: Player) -> f64 {
    lead(scores[0], player).min(lead(scores[1], player))
}

/// The first player's expected score, by the values and the games together.
pub fn value(trial: &Trial) -> f64 {
    (trial.value() + trial.tally().score()) / 2.0
}

pub fn judge(trials: &[Trial]) -> Result<Favours, Doubt> {
    let [.., before, last] = trials else { return Err(Doubt::TooFewTrials) };
    let side = if last.value() > 0.5 { Player::First } else { Player::Second };
    let is_drawn = |trial: &Trial| {
        let (tally, is_even) = (trial.tally(), |value: &f64| lead(*value, side).abs() <= DRAWN.0);
        trial.values.iter().all(is_even) && tally.draws - trial.unfinished == tally.games() && tally.draws >= DRAWN.1
    };
    let ([slight, clear, large], both) = (VALUE_LEADS, before.tally().plus(last.tally()));
    let (values, games) = (least_lead(last.values, side), lead(last.tally().score(), side));
    let seatings = least_lead(last.games.map(Tally::score), side);
    let is_significant =
        games >= GAME_LEADS[2] && least_lead(last.tally().interval().into(), side) > 0.0 && seatings > 0.0;
    // The stronger one kind of evidence is, the less is asked of the other.
    let is_borne_out = is_significant
        && values >= if both.draws as f64 > FEW_DRAWS * both.games() as f64 { clear } else { slight }
        || values >= large && games >= GAME_LEADS[1] && seatings >= 0.0
        || values.min(least_lead(before.values, side)) >= clear
            && lead(both.score(), side) >= GAME_LEADS[0]
            && games >= 0.0;
    let [now, then] = [last, before].map(|trial| lead(trial.value(), side));
    if is_drawn(before) && is_drawn(last) {
        Ok(Favours::Neither)
    } else if last.values.iter().all(|&value| lead(value, side).abs() < slight) {
        let leader = if games > 0.0 { side } else { side.opponent() };
        Err(if games.abs() < GAME_LEADS[2] { Doubt::Even } else { Doubt::Slight(leader) })
    } else if values < 0.0 {
        Err(Doubt::ValuesDiffer)
    } else if !is_borne_out {
        Err(if seatings < 0.0 { Doubt::GamesDiffer(side) } else { Doubt::Slight(side) })
    } else if then < 0.0 && lead(before.tally().score(), side) < 0.0 && lead(value(last), side) < NEW_LEAD {
        Err(Doubt::New(side))
    } else if now < FADING.0 * then && now < FADING.1 {
        Err(Doubt::Fading(side))
    } else {
        Ok(if side == Player::First { Favours::First } else { Favours::Second })
    }
}

/// With dice: the side that leads in both players' games by more than their luck could explain.
pub fn judge_chances(luck: &Luck) -> Option<Favours> {
    let (ends, side): ([f64; 2], _) = (luck.interval.into(), Favours::by_score(luck.value));
    let is_lead = ends.iter().chain(&luck.values).all(|&score| Favours::by_score(score) == side);
    let is_even = ends.iter().all(|end| (end - 0.5).abs() <= EVEN_CHANCES);
    if is_lead { Some(side) } else { is_even.then_some(Favours::Neither) }
}

pub fn is_plain(trials: &[Trial]) -> bool {
    let Some(side) = judge(trials).ok().and_then(Favours::player) else { return false };
    let least = |trial: &Trial| least_lead(trial.values, side).min(least_lead(trial.games.map(Tally::score), side));
    matches!(trials, [.., before, last] if least(last) >= PLAIN_LEAD.1 || least(before).min(least(last)) >= PLAIN_LEAD.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With the first player's wins in 20 games from each seating.
    fn trial(values: [f64; 2], wins: [u64; 2]) -> Trial {
        let games = wins.map(|wins| Tally::of_events(wins, 20));
        Trial { training: 0, values, nodes: 0, margin: None, games, thinking: 0, unfinished: 0 }
    }

    #[test]
    fn a_side_is_named_only_when_everything_agrees() {
        let (clear, first) = (trial([0.9, 0.85], [19, 18]), Player::First);
        let after_clear = |last| judge(&[clear.clone(), last]);
        assert_eq!(after_clear(clear.clone()), Ok(Favours::First));
        assert!(is_plain(&[clear.clone(), clear.clone()]) && !is_plain(std::slice::from_ref(&clear)));
        assert_eq!(after_clear(trial([0.05, 0.1], [1, 0])), Ok(Favours::Second));
        assert_eq!(after_clear(trial([0.5, 0.52], [20, 19])), Err(Doubt::Slight(first)));
        assert_eq!(after_clear(trial([0.9, 0.3], [20, 19])), Err(Doubt::ValuesDiffer));
        assert_eq!(after_clear(trial([0.9, 0.9], [12, 6])), Err(Doubt::GamesDiffer(first)));
        assert_eq!(after_clear(trial([0.66, 0.66], [14, 13])), Err(Doubt::Fading(first)));
        assert_eq!(judge(&[trial([0.3, 0.3], [5, 5]), trial([0.7, 0.7], [15, 15])]), Err(Doubt::New(first)));
    }

    #[test]
    fn many_wins_do_not_settle_a_game_that_is_often_drawn() {
        let games = [Tally { wins: 14, draws: 5, losses: 1 }; 2];
        let easier = Trial { games, ..trial([0.58, 0.6], [0; 2]) };
        assert_eq!(judge(&[easier.clone(), easier]), Err(Doubt::Slight(Player::First)));
    }

    #[test]
    fn unfinished_games_are_no_evidence_of_a_draw() {
        let drawn = Trial { games: [Tally { draws: 20, ..Tally::default() }; 2], ..trial([0.5; 2], [0; 2]) };
        assert_eq!(judge(&[drawn.clone(), drawn.clone()]), Ok(Favours::Neither));
        assert_eq!(judge(&[drawn.clone(), Trial { unfinished: 1, ..drawn }]), Err(Doubt::Even));
    }
}
