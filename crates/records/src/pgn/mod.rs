//! Portable Game Notation, for chess and its variants. Other games use it too, with their own names for moves, and
//! draughts' PDN and xiangqi's WXF are read as dialects of it.

mod read;
mod scan;
mod tags;
mod words;
mod write;

pub(crate) use read::Reader;
pub(crate) use words::{begins_moves, is_tag, write_tag};
pub(crate) use write::pdn_text;
pub use write::text;

use crate::Winner;
use crate::draughts::Numbering;
use crate::replay::is_placement;
use boardwright_rules::{Player, Rules};

/// What the words mean that differ from game to game.
#[derive(Clone, Copy, Default)]
enum Dialect {
    #[default]
    Plain,
    /// Moves are numbers, and a win may be worth two points.
    Draughts(Numbering),
    /// A result may be the two scores, as `34-30` is in Othello.
    Scores,
    /// A `+` after a move promotes, and is no sign of check.
    Promoting,
}

impl Dialect {
    fn of(rules: &Rules) -> Dialect {
        let other = match rules.kinds.iter().any(|kind| kind.promoted_from.is_some()) {
            true => Dialect::Promoting,
            false if rules.scoring.is_some() && is_placement(rules) => Dialect::Scores,
            false => Dialect::Plain,
        };
        Numbering::of(rules).map_or(other, Dialect::Draughts)
    }

    /// Who is Black where the rules do not say.
    fn usual_black(self) -> Player {
        if let Dialect::Draughts(numbering) = self { numbering.black } else { Player::Second }
    }

    /// What a result says. `Some(None)` is a game left open.
    fn result(self, word: &str) -> Option<Option<Winner>> {
        words::result(word).or_else(|| match (self, word) {
            (Dialect::Draughts(_), "2-0") => Some(Some(Winner::First)),
            (Dialect::Draughts(_), "0-2") => Some(Some(Winner::Second)),
            (Dialect::Draughts(_), "1-1") => Some(Some(Winner::Draw)),
            (Dialect::Draughts(_) | Dialect::Scores, "0-0") => Some(None),
            _ => self.margin(word).map(|margin| Some(Winner::by_margin(margin))),
        })
    }

    fn margin(self, word: &str) -> Option<f64> {
        let (first, second) = word.split_once('-').filter(|_| matches!(self, Dialect::Scores))?;
        let (first, second) = (first.parse::<u16>().ok()?, second.parse::<u16>().ok()?);
        (first.max(second) > 1).then(|| f64::from(first) - f64::from(second))
    }
}
