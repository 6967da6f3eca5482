//! What Portable Draughts Notation adds to PGN: numbered squares, its own FEN, and game types.

use crate::colours::black;
use crate::error::quoted;
use crate::identity::key;
use boardwright_engine::{Game, Position, Step};
use boardwright_rules::{Action, Kind, Piece, Player, Rules, Square};

/// PDN's number for a game, a word of its name, and its start colour, board and notation.
const GAME_TYPES: [(u32, &str, &str); 14] = [
    (20, "International", "W,10,10,N2,0"),
    (21, "English", "B,8,8,N1,0"),
    (22, "Italian", "W,8,8,N2,1"),
    (23, "Pool", "B,8,8,N1,0"),
    (24, "Spanish", "W,8,8,N1,1"),
    (25, "Russian", "W,8,8,A0,0"),
    (26, "Brazilian", "W,8,8,A0,0"),
    (27, "Canadian", "W,12,12,N2,0"),
    (28, "Portuguese", "W,8,8,N1,1"),
    (29, "Czech", "W,8,8,A0,0"),
    (30, "Turkish", "W,8,8,A0,0"),
    (31, "Thai", "B,8,8,N2,0"),
    (40, "Frisian", "W,10,10,N2,0"),
    (41, "Spantsiretti", "W,10,8,A0,0"),
];
const SEPARATORS: [char; 6] = ['-', 'x', 'X', ':', '×', '–'];

/// The type that the rules' name shows.
fn own_type(rules: &Rules) -> Option<(u32, &'static str, &'static str)> {
    let name = key(&rules.name);
    GAME_TYPES.into_iter().find(|(_, word, _)| name.contains(&word.to_lowercase()))
}

/// The value of the `GameType` tag.
pub(crate) fn game_type(rules: &Rules) -> Option<String> {
    own_type(rules).map(|(number, ..)| number.to_string())
}

/// Refuses a `GameType` that is another game's. Rules that PDN has no name for take any type with their board.
pub(crate) fn check_type(rules: &Rules, value: &str) -> Result<(), String> {
    let (number, details) = value.split_once(',').unwrap_or((value, ""));
    let Some((number, word, usual)) = GAME_TYPES.into_iter().find(|known| number.trim().parse() == Ok(known.0)) else {
        let is_draughts = Numbering::of(rules).is_some();
        return if is_draughts {
            Err(format!("its GameType, {}, is not one of draughts", quoted(value)))
        } else {
            Ok(())
        };
    };
    let fits = Numbering::of(rules).is_some()
        && own_type(rules).is_none_or(|(own, ..)| own == number)
        && usual.contains(&format!(",{},{},", rules.board.width, rules.board.height));
    if !fits {
        return Err(format!("it is a game of {word} draughts (GameType {number}), and not of {}", rules.name));
    }
    if !usual.starts_with(&details.replace(' ', "").to_uppercase()) {
        return Err(format!("its GameType, {}, numbers the board in a way that is not read", quoted(value)));
    }
    Ok(())
}

/// The numbers in a move such as `11-15` or `26x17x10`.
fn numbers(text: &str) -> Option<Vec<usize>> {
    let numbers: Option<Vec<_>> =
        text.split(SEPARATORS).map(|part| part.trim().parse().ok().filter(|&number| number > 0)).collect();
    numbers.filter(|numbers| numbers.len() > 1 && numbers != &[1, 1])
}

pub(crate) fn is_move(text: &str) -> bool {
    numbers(text).is_some()
}

/// Whether a line begins as the moves of a game of draughts do.
pub(crate) fn begins_moves(line: &str) -> bool {
    let first = line.trim_start().strip_prefix("1.").and_then(|rest| rest.split_whitespace().next());
    first.and_then(numbers).is_some_and(|numbers| numbers.len() == 2)
}

/// The length in bytes of the numbered move that begins some text. It may have spaces, as `1- 7` has.
pub(crate) fn move_length(text: &str) -> Option<usize> {
    let after_number =
        |text| Some(str::trim_start_matches(text, |c: char| c.is_ascii_digit())).filter(|&rest| rest != text);
    let (mut rest, mut length) = (after_number(text)?, None);
    while let Some(next) = rest.trim_start().strip_prefix(SEPARATORS).and_then(|next| after_number(next.trim_start())) {
        (rest, length) = (next, Some(text.len() - next.len()));
    }
    length.filter(|&length| is_move(&text[..length]))
}

/// How a game of men and kings on the squares of one colour numbers those squares.
#[derive(Clone, Copy)]
pub(crate) struct Numbering {
    width: i32,
    height: i32,
    /// Of a playing square's file and rank added together.
    parity: i32,
    /// Square 1 is at the first player's near right, and not at their far left.
    begins_near: bool,
    man: Kind,
    pub black: Player,
}

impl Numbering {
    pub fn of(rules: &Rules) -> Option<Numbering> {
        let (board, &(square, piece)) = (&rules.board, rules.start.first()?);
        let parity = |square: Square| (square.file() + square.rank()) % 2;
        let mut actions = rules.turns.iter().flat_map(|turn| &turn.moves).map(|rule| &rule.action);
        let is_draughts = !rules.uses_fen
            && (rules.kinds.len(), rules.turns.len(), board.width % 2) == (2, 2, 0)
            && rules.start.iter().all(|&(other, own)| parity(other) == parity(square) && own.kind == piece.kind)
            && actions.all(|action| matches!(action, Action::Go { .. }))
            && rules.move_rules().all(|rule| rule.details.label.is_empty());
        is_draughts.then(|| {
            let black = black(rules, if board.width == 8 { Player::First } else { Player::Second });
            let begins_near = own_type(rules).map_or(black == Player::First, |(.., details)| details.contains("N1"));
            let (width, height) = (board.width as i32, board.height as i32);
            Numbering { width, height, parity: parity(square), begins_near, man: piece.kind, black }
        })
    }

    /// The playing squares, from number 1.
    fn squares(self) -> impl Iterator<Item = Square> {
        let from_far_left = (0..self.height).rev().flat_map(move |rank| (0..self.width).map(move |file| (file, rank)));
        let places = from_far_left.map(move |(file, rank)| match self.begins_near {
            true => (self.width - 1 - file, self.height - 1 - rank),
            false => (file, rank),
        });
        places.filter(move |(file, rank)| (file + rank) % 2 == self.parity).filter_map(|(x, y)| Square::new(x, y))
    }

    fn square(self, name: &str) -> Option<Square> {
        let name = name.trim();
        name.parse::<usize>().map_or_else(|_| Square::parse(name), |number| self.squares().nth(number.checked_sub(1)?))
    }

    fn name(self, square: Square) -> String {
        self.squares().position(|known| known == square).map_or_else(|| square.to_string(), |at| (at + 1).to_string())
    }

    /// The squares that a move's text names, if it has separators between them.
    pub fn path(self, text: &str) -> Option<Vec<Square>> {
        text.split(SEPARATORS).map(|name| self.square(name)).collect::<Option<Vec<_>>>().filter(|path| path.len() > 1)
    }

    /// A move that has just been played, with every square that it lands on.
    pub fn move_name(self, steps: &[Step], captures: bool) -> String {
        let squares = steps.iter().take(1).map(|step| step.origin()).chain(steps.iter().map(|step| step.target()));
        squares.flatten().map(|square| self.name(square)).collect::<Vec<_>>().join(if captures { "x" } else { "-" })
    }

    /// The legal move along a path, of which any squares but the first and the last may be left out.
    pub fn find(self, position: &mut Position, path: &[Square], text: &str) -> Result<Vec<Step>, String> {
        let mut found = Vec::new();
        complete(position, path[0], &mut Vec::new(), &mut found);
        found.retain(|steps| {
            let mut landings = steps.iter().rev().map(|step| step.target());
            landings.next() == Some(path[path.len() - 1].into())
                && path[1..path.len() - 1].iter().rev().all(|&square| landings.any(|landing| landing == Some(square)))
        });
        if found.iter().any(|steps| steps.len() + 1 == path.len()) {
            found.retain(|steps| steps.len() + 1 == path.len());
        }
        match &found[..] {
            [] => Err(format!("{} is not a legal move in {}", quoted(text), self.write_position(position))),
            [one, other, ..] => Err(format!(
                "{} could be {} or {}",
                quoted(text),
                self.move_name(one, true),
                self.move_name(other, true)
            )),
            [_] => Ok(found.swap_remove(0)),
        }
    }

    pub fn colour(self, player: Player) -> &'static str {
        if player == self.black { "Black" } else { "White" }
    }

    fn player(self, letter: char) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.colour(player).starts_with(letter))
    }

    /// A position such as `B:W18,K24:B1-12`.
    pub fn read_position(self, game: &Game, text: &str) -> Result<Position, String> {
        let plain: String = text.trim().trim_end_matches('.').to_uppercase().split_whitespace().collect();
        let unreadable = |part: &str| format!("cannot use this position: {} is not part of PDN's FEN", quoted(part));
        let colour = |part: &str| part.chars().next().and_then(|c| self.player(c)).ok_or_else(|| unreadable(part));
        let (mut fields, mut pieces) = (plain.split(':'), Vec::new());
        let turn = colour(fields.next().unwrap_or_default())?;
        // Lidraughts adds its clocks, as `H0:F1`.
        for field in fields.filter(|field| !field.starts_with(['H', 'F'])) {
            let owner = colour(field)?;
            for item in field[1..].split(',').filter(|item| !item.is_empty()) {
                let (kind, range) = item.strip_prefix('K').map_or((self.man, item), |range| (1 - self.man, range));
                let (from, to) = range.split_once('-').unwrap_or((range, range));
                let [from, to] = [from, to].map(|name| self.squares().position(|own| Some(own) == self.square(name)));
                let (from, to) = from.zip(to).filter(|(from, to)| from <= to).ok_or_else(|| unreadable(item))?;
                pieces.extend(self.squares().take(to + 1).skip(from).map(|square| (square, Piece::owned(kind, owner))));
                if pieces.len() > game.rules().board.squares.len() {
                    return Err("cannot use this position: it has more pieces than squares".to_owned());
                }
            }
        }
        game.position_of(&pieces, turn).map_err(|error| error.to_string())
    }

    pub fn write_position(self, position: &Position) -> String {
        let letter = |player| &self.colour(player)[..1];
        let side = |player| {
            let names = self.squares().filter_map(|square| {
                let piece = position.occupant(square).filter(|piece| piece.owner == Some(player))?;
                Some(format!("{}{}", if piece.kind == self.man { "" } else { "K" }, self.name(square)))
            });
            format!("{}{}", letter(player), names.collect::<Vec<_>>().join(","))
        };
        format!("{}:{}:{}", letter(position.turn()), side(self.black.opponent()), side(self.black))
    }
}

/// Lists the whole moves that begin on a square and with the steps so far.
fn complete(position: &mut Position, origin: Square, played: &mut Vec<Step>, found: &mut Vec<Vec<Step>>) {
    const MAX_MOVES: usize = 10_000;
    let mut legal = Vec::new();
    position.steps(&mut legal);
    legal.retain(|step| !played.is_empty() || step.origin() == Some(origin));
    for step in legal {
        position.play_unchecked(step);
        played.push(step);
        if !position.is_mid_move() {
            found.push(played.clone());
        } else if found.len() < MAX_MOVES {
            complete(position, origin, played, found);
        }
        played.pop();
        position.undo();
    }
}
