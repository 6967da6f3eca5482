//! The counters that a player at the board is shown.

use boardwright_engine::Game;
use boardwright_rules::{Counter, Counts, Piece, Player};
use serde::Serialize;

/// Pieces or markers in hand, or a tally.
#[derive(Clone, Debug, Serialize)]
pub struct Holding {
    /// Its place among the rules' counters.
    pub index: usize,
    pub name: String,
    /// `first` or `second`.
    pub owner: Option<String>,
    /// The letter of a piece in hand.
    pub piece: Option<char>,
}

impl Holding {
    /// A tally that decides nothing, or that no position's text names, is bookkeeping.
    pub fn all(game: &Game) -> Vec<Holding> {
        let rules = game.rules();
        let shown = |(index, counter): (usize, &Counter)| {
            let (name, piece) = match counter.counts {
                Counts::Hand(kind) => {
                    let owner = counter.owner.or(Some(Player::First)).filter(|_| !rules.kinds[kind].neutral);
                    (&rules.kinds[kind].name, Some(rules.letter(Piece { kind, owner })))
                }
                Counts::Markers => (rules.marker.as_ref()?, None),
                // A die is drawn from the last roll.
                Counts::Tally { .. }
                    if rules.die(index).is_some()
                        || !rules.shows_counter(index)
                        || !game.names_counter(counter) && !rules.looks.counters.contains_key(&counter.name) =>
                {
                    return None;
                }
                Counts::Tally { .. } => (&counter.name, None),
            };
            Some(Holding { index, name: name.clone(), owner: counter.owner.map(|owner| owner.to_string()), piece })
        };
        rules.counters.iter().enumerate().filter_map(shown).collect()
    }
}
