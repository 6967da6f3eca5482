//! Smart Game Format, FF\[4\], for games in which stones are placed, and GGF, the Othello servers' relative of it.

mod ggf;
mod info;
mod read;
mod scan;
mod unnumbered;
mod write;

pub(crate) use read::Reader;
pub(crate) use write::text;

use crate::colours::black;
use crate::replay::is_placement;
use boardwright_rules::{Action, Cells, Effect, Player, Rules, Square};

/// The private properties that name a game that SGF has no number for, and the options that it has no property for.
const GAME: &str = "XG";
const OPTIONS: &str = "XO";

/// Whether text begins with a game tree.
pub(crate) fn begins(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('(').map(str::trim_start) else { return false };
    let node = inside.trim_start_matches(|c: char| c == ';' || c.is_whitespace());
    let rest = node.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let is_named = rest.len() < node.len() && rest.trim_start().starts_with('[');
    is_named && (inside.starts_with(';') || ["GM[", "FF["].iter().any(|name| node.starts_with(name)))
}

/// A game as SGF numbers it in `GM`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameType {
    Go = 1,
    Othello = 2,
    Gomoku = 4,
    Hex = 11,
}

impl GameType {
    /// The type that the rules are most like, if SGF can hold their games.
    pub fn of(rules: &Rules) -> Option<GameType> {
        let moves = || rules.turns.iter().flat_map(|turn| &turn.moves);
        if !is_placement(rules) || (rules.kinds.len(), rules.turns.len()) != (1, 2) || rules.kinds[0].neutral {
            None
        } else if rules.board.cells == Cells::Hexagonal {
            // Its size is the side of a rhombus, and would mean something else in a hexagon or a triangle.
            (rules.board.squares.len() == rules.board.width * rules.board.height).then_some(GameType::Hex)
        } else if moves().flat_map(|rule| &rule.effects).any(|effect| matches!(effect, Effect::Flip(_))) {
            Some(GameType::Othello)
        } else if rules.scoring.is_some() && moves().any(|rule| matches!(rule.action, Action::Pass)) {
            Some(GameType::Go)
        } else {
            Some(GameType::Gomoku)
        }
    }

    fn usual_size(self) -> usize {
        match self {
            GameType::Go => 19,
            GameType::Othello => 8,
            GameType::Gomoku => 15,
            GameType::Hex => 11,
        }
    }

    /// Whether a point is written `c3`, with rows numbered as our ranks are. Others are two letters, from the top left.
    fn numbers_rows(self) -> bool {
        matches!(self, GameType::Hex | GameType::Othello)
    }

    fn square(self, rules: &Rules, point: &str) -> Option<Square> {
        let square = match *point.trim().to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'z', row @ b'a'..=b'z'] => {
                let row = i32::from(row - b'a');
                let rank = if self.numbers_rows() { row } else { rules.board.height as i32 - 1 - row };
                Square::new((file - b'a').into(), rank)
            }
            _ => Square::parse(point.trim()).filter(|_| self.numbers_rows()),
        };
        square.filter(|&square| rules.board.squares.contains(square))
    }

    fn point(self, rules: &Rules, square: Square) -> String {
        if self.numbers_rows() {
            return square.to_string();
        }
        let row = rules.board.height as i32 - 1 - square.rank();
        [square.file(), row].map(|index| char::from(b'a' + index as u8)).iter().collect()
    }
}

/// `B` or `W`, as a player's properties are named.
fn letter(rules: &Rules, player: Player) -> &'static str {
    if player == black(rules, Player::First) { "B" } else { "W" }
}

fn player(rules: &Rules, colour: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|&player| letter(rules, player).eq_ignore_ascii_case(colour.trim()))
}

/// What the rules add to White's score.
fn komi(rules: &Rules) -> f64 {
    let bonus = rules.scoring.as_ref().map_or(0.0, |scoring| scoring.bonus);
    for_black(rules, -bonus)
}

/// Turns the first player's margin into Black's, or back.
fn for_black(rules: &Rules, margin: f64) -> f64 {
    if black(rules, Player::First) == Player::First { margin + 0.0 } else { 0.0 - margin }
}
