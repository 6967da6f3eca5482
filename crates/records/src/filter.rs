//! Choosing games and moves by player, rating and move number.

use crate::Recorded;
use boardwright_engine::Position;
use boardwright_rules::Player;

/// Which moves are wanted. The default wants them all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// The mover's name, in any letter case.
    pub player: Option<String>,
    /// Bounds on the mover's rating, both included. A player with no rating is outside any bound.
    pub min_rating: Option<u32>,
    pub max_rating: Option<u32>,
    /// Bounds on the move's number as chess players count, two plies to a move, both included.
    pub from_move: Option<u32>,
    pub to_move: Option<u32>,
}

impl Filter {
    /// Whether the player in this seat has the right name and rating.
    pub fn admits_player(&self, recorded: &Recorded, player: Player) -> bool {
        let (name, rating) = (&recorded.players[player.index()], recorded.ratings[player.index()]);
        self.player.as_ref().is_none_or(|wanted| wanted.trim().to_lowercase() == name.to_lowercase())
            && self.min_rating.is_none_or(|least| rating.is_some_and(|rating| rating >= least))
            && self.max_rating.is_none_or(|most| rating.is_some_and(|rating| rating <= most))
    }

    /// Whether the move that was played in this position of a game is wanted.
    pub fn admits_move(&self, recorded: &Recorded, position: &Position) -> bool {
        self.spans(position.ply(), position.ply()) && self.admits_player(recorded, position.turn())
    }

    /// Whether either player is wanted, and the game has a move with a wanted number.
    pub fn admits(&self, recorded: &Recorded) -> bool {
        let first = recorded.start.as_ref().map_or(0, Position::ply);
        self.admits_either(recorded) && self.spans(first, first + recorded.plies.saturating_sub(1))
    }

    pub(crate) fn admits_either(&self, recorded: &Recorded) -> bool {
        Player::BOTH.into_iter().any(|player| self.admits_player(recorded, player))
    }

    fn spans(&self, first_ply: u32, last_ply: u32) -> bool {
        let number = |ply: u32| ply / 2 + 1;
        self.from_move.is_none_or(|from| number(last_ply) >= from)
            && self.to_move.is_none_or(|to| number(first_ply) <= to)
    }
}
