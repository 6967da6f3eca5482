//! Positions that a record sets up, which need not be ones that play could reach.

use super::position::{check_possible, read_unchecked};
use crate::{Error, Game, Position};
use boardwright_rules::{Cond, Number, Piece, Player, Square};

impl Game {
    /// Like [`Game::position`], but allows more pieces than the rules require, as games at odds and problems have.
    pub fn set_up(&self, text: &str) -> Result<Position, Error> {
        let read = read_unchecked(self, text).and_then(|state| check_possible(self, state, |cond| !is_a_cap(cond)));
        Position::new(self.clone(), read.map_err(Error::Position)?).able_to_go_on()
    }

    /// The position with just these pieces, and with the counters as at the start.
    pub fn position_of(&self, pieces: &[(Square, Piece)], turn: Player) -> Result<Position, Error> {
        let placed = place(self, pieces, turn).and_then(|state| check_possible(self, state, |_| true));
        placed.map(|state| Position::new(self.clone(), state)).map_err(Error::Position)
    }
}

pub(super) fn place(game: &Game, pieces: &[(Square, Piece)], turn: Player) -> Result<Vec<u64>, String> {
    let (rules, mut state) = (game.rules(), game.blank_state(turn));
    for &(square, piece) in pieces {
        if !rules.board.squares.contains(square) || !rules.pieces().any(|known| known == piece) {
            return Err(format!("this game has no such piece on {square}"));
        }
        game.0.layout.write_stack(&mut state, square, &[piece]);
    }
    Ok(state)
}

/// Whether a condition only bounds counts from above.
fn is_a_cap(cond: &Cond) -> bool {
    match cond {
        Cond::Less(Number::Count(_), Number::Fixed(_)) => true,
        Cond::Not(inner) => matches!(**inner, Cond::Less(Number::Fixed(_), Number::Count(_))),
        Cond::And(a, b) => is_a_cap(a) && is_a_cap(b),
        _ => false,
    }
}
