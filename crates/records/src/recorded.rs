//! A game that has been checked against the rules.

use crate::error::Fault;
use crate::{Error, Perfect, Record, Winner};
use boardwright_engine::{Game, Position, Step};

/// The tag of a game whose komi is not that of the rules.
pub(crate) const KOMI: &str = "Komi";
/// How deep variations may stand in one another.
pub(crate) const MAX_NESTING: usize = 256;

/// A legal game, from any format.
#[derive(Clone, Debug, Default)]
pub struct Recorded {
    /// By player. A name that is not known is empty.
    pub players: [String; 2],
    pub ratings: [Option<u32>; 2],
    /// Whatever else the file says, under PGN's names: `Event`, `Site`, `Date` and so on.
    pub tags: Vec<(String, String)>,
    /// The position that the game began from, unless it is the usual one.
    pub start: Option<Position>,
    /// For `play_unchecked`, from [`Recorded::position`]. Passes that the file only implies are among them.
    pub steps: Vec<Step>,
    /// The steps that the players made after the rules had ended the game, or from a repetition that they forbid.
    pub afterplay: Vec<Step>,
    /// How many whole moves all those steps make.
    pub plies: u32,
    /// In order of [`Note::ply`].
    pub notes: Vec<Note>,
    /// What the rules say of a game played to its end, and otherwise what the file says.
    pub result: Option<Winner>,
    /// The ending's name, or why a player forfeited.
    pub ending: Option<String>,
    /// The first player's final margin in a game that counts points, from the same source as the result.
    pub margin: Option<f64>,
    pub perfect: Option<Perfect>,
    /// The moves and the result stand as they are, though the rules would end the game sooner or otherwise.
    pub is_adjudicated: bool,
    /// What the user should be told of how the game was read.
    pub caveats: Vec<Error>,
}

/// An annotation of a game or of a variation.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// How many plies of its line come before it.
    pub ply: u32,
    pub remark: Remark,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    Comment(String),
    /// One of PGN's numeric annotation glyphs: 1 is `!` and 2 is `?`.
    Glyph(u8),
    /// Legal steps in place of the move before the note, with notes of their own.
    Variation(Vec<Step>, Vec<Note>),
}

impl Recorded {
    /// Where the game began. Play from it goes on past a draw that a player would have to claim.
    pub fn position(&self, game: &Game) -> Position {
        let mut position = self.start.clone().unwrap_or_else(|| game.start());
        position.play_past_draws();
        position
    }

    /// A tag's value, unless it is missing or only question marks.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(value.as_str()).filter(|value| !value.trim_matches(['?', '.']).is_empty())
    }

    /// As `2013.02.28`, with question marks for any part that is not known.
    pub fn date(&self) -> Option<&str> {
        self.tag("Date").or_else(|| self.tag("UTCDate"))
    }

    /// The game's address on the web.
    pub fn link(&self) -> Option<&str> {
        let mut values = ["Link", "Site", "LichessURL", "GameURL"].into_iter().filter_map(|name| self.tag(name));
        values.find(|value| value.starts_with("https://") || value.starts_with("http://"))
    }

    /// [`Games`](crate::Games) fills in the file and the game.
    pub(crate) fn add_caveat(&mut self, line: usize, reason: String) {
        self.caveats.push(Fault::at(line, reason).located("", None));
    }

    pub(crate) fn all_steps(&self) -> Vec<Step> {
        [&self.steps[..], &self.afterplay].concat()
    }

    /// The same game, as far as the rules let it go.
    pub fn without_afterplay(self, game: &Game) -> Recorded {
        let mut position = self.position(game);
        let first_ply = position.ply();
        self.steps.iter().for_each(|&step| position.play_unchecked(step));
        Recorded { afterplay: Vec::new(), plies: position.ply() - first_ply, ..self }
    }

    /// The game as our own format stores it, which is without its notes.
    pub fn record(&self, game: &Game) -> Record {
        let (mut position, mut moves) = (self.position(game), String::new());
        for step in self.all_steps() {
            moves += &game.move_name(position.turn(), &[step]);
            position.play_unchecked(step);
            moves.extend((!position.is_mid_move()).then_some(' '));
        }
        moves.pop();
        let [first, second] = self.players.clone();
        Record {
            first,
            second,
            start: self.start.as_ref().map(Position::to_string),
            moves,
            result: self.result,
            ending: self.ending.clone(),
            margin: self.margin.filter(|_| self.is_adjudicated || position.outcome().is_none()),
            adjudicated: self.is_adjudicated,
            perfect: self.perfect,
            ratings: self.ratings,
            tags: self.tags.iter().cloned().collect(),
        }
    }
}
