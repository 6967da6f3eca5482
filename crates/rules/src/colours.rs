//! What the players are called in a sentence, and the colours that their names stand for.

use crate::{Player, Rules};

/// The colour of a player's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerColour {
    White,
    Black,
    Red,
    Blue,
    Green,
    Yellow,
}

impl PlayerColour {
    /// The first player's and the second's, as in chess.
    pub const USUAL: [PlayerColour; 2] = [PlayerColour::White, PlayerColour::Black];

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["white", "black", "red", "blue", "green", "yellow"][self as usize]
    }

    pub fn is_light(self) -> bool {
        matches!(self, PlayerColour::White | PlayerColour::Yellow)
    }

    /// A colour that is a word of a player's name, as in "Red" or "the Black army".
    pub fn within(name: &str) -> Option<PlayerColour> {
        use PlayerColour::*;
        let named = [White, Black, Red, Blue, Green, Yellow].map(|colour| (colour.name(), colour));
        let known = || named.into_iter().chain([("light", White), ("dark", Black)]);
        let words = || name.split(|letter: char| !letter.is_alphabetic());
        let found = known().find(|(colour, _)| words().any(|word| word.eq_ignore_ascii_case(colour)));
        found.map(|(_, colour)| colour)
    }
}

impl Rules {
    /// The players' colours, if either is named after one. A player who is not gets white or black, for contrast.
    ///
    /// ```
    /// use boardwright_rules::{PlayerColour, Source};
    ///
    /// let rules = Source::open("xiangqi")?.check(&[])?.rules;
    /// assert_eq!(rules.player_colours(), Some([PlayerColour::Red, PlayerColour::Black]));
    /// # Ok::<(), boardwright_rules::Error>(())
    /// ```
    pub fn player_colours(&self) -> Option<[PlayerColour; 2]> {
        let against = |colour: PlayerColour| if colour.is_light() { PlayerColour::Black } else { PlayerColour::White };
        match self.player_names.as_ref()?.each_ref().map(|name| PlayerColour::within(name)) {
            [Some(first), Some(second)] => (first != second).then_some([first, second]),
            [Some(first), None] => Some([first, against(first)]),
            [None, Some(second)] => Some([against(second), second]),
            [None, None] => None,
        }
    }

    /// See [`Player::called`].
    pub fn called(&self, player: Player) -> String {
        player.called(self.player_names.as_ref())
    }

    /// See [`Player::introduced`].
    pub fn introduced(&self, player: Player) -> String {
        player.introduced(self.player_names.as_ref())
    }
}

impl Player {
    /// `Black`, or `the first player` where the players have no names.
    pub fn called(self, names: Option<&[String; 2]>) -> String {
        names.map_or_else(|| format!("the {self} player"), |names| names[self.index()].clone())
    }

    /// `the first player (Black)`, for a reader who may not know who begins.
    pub fn introduced(self, names: Option<&[String; 2]>) -> String {
        let name = names.map(|names| format!(" ({})", names[self.index()]));
        format!("the {self} player{}", name.unwrap_or_default())
    }
}
