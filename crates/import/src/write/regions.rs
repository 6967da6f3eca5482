//! Sets of squares in words.

use super::{Writer, by_player};
use crate::variant::coloured;
use boardwright_rules::{Offset, Player, Square, Squares};

impl Writer<'_> {
    /// The squares of the board in one player's setting.
    pub(super) fn region(&self, key: &str, player: Player) -> Squares {
        self.variant.region(&coloured(key, player)) & self.board.squares
    }

    pub(super) fn squares(&self, test: impl Fn(Square) -> bool) -> Squares {
        self.board.squares.iter().filter(|&square| test(square)).collect()
    }

    /// A rank as a player counts them, from 1.
    pub(super) fn rank(&self, player: Player, rank: usize) -> Squares {
        self.board.squares_for(player, self.squares(|square| square.rank() + 1 == rank as i32))
    }

    /// Where one of the first player's steps leads for a player, whose pieces are turned round.
    pub(super) fn stepped(&self, player: Player, squares: Squares, step: Offset) -> Squares {
        self.board.shift(squares, if player == Player::First { step } else { -step })
    }

    /// Each of some players' squares, as one operand that the player to move says.
    pub(super) fn my(&self, players: &[Player], region: impl Fn(Player) -> Squares) -> String {
        let seen: Vec<_> = players.iter().map(|&player| self.board.squares_for(player, region(player))).collect();
        match seen[..] {
            [white, black] if white != black => by_player(players, |player| self.fixed(region(player))),
            [own, ..] if self.board.squares_for(Player::Second, own) == own => self.fixed(own),
            [own, ..] if own == self.rank(Player::First, 1) => "home rank".to_owned(),
            [own, ..] if own == self.rank(Player::Second, 1) => "last rank".to_owned(),
            [own, ..] => format!("my {}", self.fixed(own)),
            [] => self.fixed(Squares::NONE),
        }
    }

    /// Squares as the board lies, in few rectangles.
    pub(super) fn fixed(&self, squares: Squares) -> String {
        let (mut rest, mut corners) = (squares, Vec::new());
        while let Some(low) = rest.iter().next() {
            let spanned = |high: Square| {
                self.squares(|square| {
                    (low.file()..=high.file()).contains(&square.file())
                        && (low.rank()..=high.rank()).contains(&square.rank())
                })
            };
            let fitting = rest.iter().filter(|&high| (spanned(high) - rest).is_empty());
            let high = fitting.max_by_key(|&high| spanned(high).len()).unwrap_or(low);
            rest = rest - spanned(high);
            corners.push((low, high));
        }
        let rectangle =
            |&(low, high): &(Square, Square)| if low == high { low.to_string() } else { format!("{low}..{high}") };
        match corners[..] {
            [] => "nothing".to_owned(),
            _ if squares == self.board.squares => "all".to_owned(),
            [(low, high)] if high.file() - low.file() + 1 == self.board.width as i32 => {
                match (low.rank() + 1, high.rank() + 1) {
                    (bottom, top) if bottom == top => format!("rank {top}"),
                    (bottom, top) => format!("ranks {bottom}..{top}"),
                }
            }
            [only] => rectangle(&only),
            _ => format!("({})", corners.iter().map(rectangle).collect::<Vec<_>>().join(" ")),
        }
    }
}
