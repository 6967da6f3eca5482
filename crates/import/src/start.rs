//! The FEN of a variant's start.

use crate::Fallible;
use crate::types::Type;
use crate::variant::Variant;
use boardwright_rules::{Player, Square, Squares};
use std::collections::BTreeMap;

pub(crate) struct Start {
    pub diagram: String,
    pub pieces: BTreeMap<Square, (Player, Type)>,
    pub holes: Squares,
    pub hands: Vec<(Player, Type)>,
    /// The letters of the rights to castle.
    pub rights: String,
    /// The checks that each player must give, where they are counted.
    pub checks: [usize; 2],
    pub clock: usize,
}

impl Start {
    pub fn read(variant: &Variant) -> Fallible<Start> {
        Start::parse(variant).map_err(|reason| variant.refusal("startFen", &reason))
    }

    fn parse(variant: &Variant) -> Result<Start, String> {
        let mut fields = variant.text("startFen").split_whitespace().peekable();
        let board = fields.next().unwrap_or_default();
        let (diagram, hands) = board.split_once('[').unwrap_or((board, ""));
        let (pieces, holes) = read_ranks(variant, diagram)?;
        let hands = hands.chars().filter(|letter| !"-]".contains(*letter)).map(|letter| piece(variant, letter));
        let hands = hands.collect::<Result<_, _>>()?;
        // Without that field, the engine takes the board's last letter for it.
        match fields.next().unwrap_or(if board.ends_with('b') { "b" } else { "w" }) {
            "w" => {}
            "b" => return Err("Black would move first".into()),
            _ => return Err("expected `w` after the board".into()),
        }
        let rights = fields.next_if(|field| !field.starts_with(|initial: char| initial.is_ascii_digit()));
        if rights.is_some() && fields.next().is_some_and(|passed| !["-", "0"].contains(&passed)) {
            return Err("a game cannot start with a square for en passant".into());
        }
        let checks =
            match fields.next_if(|field| variant.flag("checkCounting") && field.contains('+')).map(str::as_bytes) {
                None => [1, 1],
                Some(&[white @ b'1'..=b'9', b'+', black @ b'1'..=b'9']) => {
                    [white, black].map(|digit| usize::from(digit - b'0'))
                }
                Some(_) => return Err("expected the checks to give as two digits, such as `3+3`".into()),
            };
        let clock = fields.next().map_or(Ok(0), str::parse::<u8>).map_err(|_| "expected a count of plies")?.into();
        if fields.nth(1).is_some() {
            return Err("it goes on after the move number".into());
        }
        let rights = rights.unwrap_or_default().to_owned();
        Ok(Start { diagram: diagram.to_owned(), pieces, holes, hands, rights, checks, clock })
    }

    /// Where a player's pieces of a type stand.
    pub fn squares(&self, player: Player, piece: Type) -> Squares {
        self.pieces.iter().filter(|&(_, &placed)| placed == (player, piece)).map(|(&square, _)| square).collect()
    }

    pub fn in_hand(&self, player: Player, piece: Type) -> usize {
        self.hands.iter().filter(|&&held| held == (player, piece)).count()
    }
}

fn piece(variant: &Variant, letter: char) -> Result<(Player, Type), String> {
    if "+~".contains(letter) {
        return Err("a piece cannot start as promoted".into());
    }
    Ok((Player::BOTH[usize::from(letter.is_ascii_lowercase())], variant.type_of(letter)?))
}

/// The pieces and the holes.
type Ranks = (BTreeMap<Square, (Player, Type)>, Squares);

fn read_ranks(variant: &Variant, diagram: &str) -> Result<Ranks, String> {
    let (width, height, rows) = (variant.number("maxFile") as i32, variant.number("maxRank"), diagram.split('/'));
    if rows.clone().count() != height {
        return Err(format!("it has {} ranks, and `maxRank` is {height}", rows.count()));
    }
    let (mut pieces, mut holes) = Ranks::default();
    for (rank, row) in (0..height as i32).rev().zip(rows) {
        let (mut letters, mut file) = (row.chars().peekable(), 0);
        while let Some(letter) = letters.next() {
            match (letter.to_digit(10), Square::new(file, rank)) {
                (Some(run), _) => {
                    let units = letters.next_if(char::is_ascii_digit).and_then(|digit| digit.to_digit(10));
                    file += units.map_or(run, |units| 10 * run + units) as i32;
                    continue;
                }
                (_, Some(square)) if letter == '*' => holes.insert(square),
                (_, Some(square)) => pieces.extend([(square, piece(variant, letter)?)]),
                (_, None) => {}
            }
            file += 1;
        }
        if file != width {
            return Err(format!("rank {} has {file} squares, and `maxFile` is {width}", rank + 1));
        }
    }
    Ok((pieces, holes))
}
