//! The board and what stands on it, in the plain terms that the page draws from.

use super::{Form, Markings, NumberLook};
use boardwright_engine::{Position, Step};
use boardwright_rules::{Action, Cells, Edge, Player, Square, Squares};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The board and the position that games begin from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// As `--position` reads it.
    pub position: String,
    /// `first` or `second`.
    pub turn: String,
    pub width: usize,
    pub height: usize,
    pub hexagonal: bool,
    /// The squares of the rectangle that do not exist.
    pub holes: Vec<String>,
    pub kinds: Vec<Kind>,
    /// What the rules call the first player and the second.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player_names: Option<[String; 2]>,
    /// The colours that those names stand for, such as `black`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colours: Option<[String; 2]>,
    #[serde(default, skip_serializing_if = "Markings::is_empty")]
    pub markings: Markings,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<NumberLook>,
    /// The game is played with dice or counters alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_boardless: bool,
    /// What stands where: a piece's letter on a square, `|` on an edge with a marker, and under a square's name with a
    /// `*` the seat in whose colour it is pointed out, or `neutral`. With `#0` it has the first of its numbers, unless
    /// that is zero, and with `=` the letters of a stack from the top down.
    pub contents: BTreeMap<String, String>,
}

/// A kind of piece. The second player's pieces are written with the letter in lower case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kind {
    pub name: String,
    pub letter: char,
    pub neutral: bool,
    /// Nothing for a plain stone or a neutral piece.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub figure: Option<Carving>,
    /// Where there is one and no figure, it needs no letter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<Form>,
}

/// An evolved piece, as SVG path data in a 45 × 45 box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carving {
    pub outline: String,
    pub engraving: String,
}

/// Where a step is drawn: two squares for a piece that moves, one for a drop, an edge for a marker, nothing for a pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark(pub Vec<String>);

impl Setup {
    pub fn of(start: &Position) -> Setup {
        let rules = start.game().rules();
        let board = &rules.board;
        let holes = Squares::rectangle(board.width, board.height) - board.squares;
        // Of discs, the first kind is plain, as a man is in draughts.
        let plain = rules
            .looks
            .has_discs
            .filter(|&has_discs| has_discs && !rules.kinds.is_empty() && !rules.kinds[0].neutral)
            .map(|_| vec![Form::default()]);
        let mut forms = Form::of_each(rules).or(plain).unwrap_or_default().into_iter();
        let kinds = rules.kinds.iter();
        Setup {
            position: start.to_string(),
            turn: start.turn().to_string(),
            width: board.width,
            height: board.height,
            hexagonal: board.cells == Cells::Hexagonal,
            holes: names(holes),
            kinds: kinds
                .map(|kind| Kind {
                    name: kind.name.clone(),
                    letter: kind.letter,
                    neutral: kind.neutral,
                    figure: None,
                    form: forms.next(),
                })
                .collect(),
            player_names: rules.player_names.clone(),
            colours: rules.player_colours().map(|colours| colours.map(|colour| colour.name().into())),
            markings: Markings::of(rules),
            numbers: NumberLook::all(rules),
            is_boardless: !rules.has_board(),
            contents: contents(start),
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

    /// For a label, where there is no room for a sentence: `Black`, or `first player`.
    pub fn label(&self, player: Player) -> String {
        self.player_names.as_ref().map_or_else(|| format!("{player} player"), |_| self.called(player))
    }

    pub fn mover(&self) -> Player {
        if self.turn == Player::First.to_string() { Player::First } else { Player::Second }
    }
}

impl Mark {
    pub fn of(position: &Position, step: Step) -> Mark {
        let action = &position.game().rule(position.turn(), step).action;
        Mark(match (action, step.target()) {
            (&Action::Build { side, .. }, Some(square)) => vec![Edge { square, side }.to_string()],
            (Action::Go { .. } | Action::Send { .. }, _) => {
                step.origin().into_iter().chain(step.target()).map(|at| at.to_string()).collect()
            }
            (_, target) => target.iter().map(Square::to_string).collect(),
        })
    }
}

pub fn names(squares: Squares) -> Vec<String> {
    squares.iter().map(|square| square.to_string()).collect()
}

pub fn spot_colour(owner: Option<Player>) -> String {
    owner.map_or("neutral".into(), |owner| owner.to_string())
}

pub fn contents(position: &Position) -> BTreeMap<String, String> {
    let rules = position.game().rules();
    let piece_on = |square: Square| Some((square.to_string(), rules.letter(position.occupant(square)?).to_string()));
    let walls = position.walls().into_iter().map(|edge| (edge.to_string(), "|".to_string()));
    let spots = position
        .spots()
        .into_iter()
        .rev()
        .flat_map(|(owner, squares)| squares.iter().map(move |square| (format!("{square}*"), spot_colour(owner))));
    let cells = rules.board.squares.iter().flat_map(|square| super::cells::entries(position, square));
    rules.board.squares.iter().filter_map(piece_on).chain(cells).chain(walls).chain(spots).collect()
}

/// What turns `before` into `after`. A place that was emptied maps to the empty text.
pub fn changes(before: &BTreeMap<String, String>, after: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let places: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
    let changed = places.into_iter().filter(|&place| before.get(place) != after.get(place));
    changed.map(|place| (place.clone(), after.get(place).cloned().unwrap_or_default())).collect()
}
