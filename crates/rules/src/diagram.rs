//! The board part of a position's text, as in FEN: ranks from the top, and digits for runs of empty squares.

use crate::{Piece, Player, Rules, Square};

/// A piece read from a diagram.
#[derive(Clone, Debug)]
pub struct Placed {
    pub square: Square,
    pub piece: Piece,
    /// Its letter is followed by `~`, which in FEN marks a promoted piece.
    pub starred: bool,
    /// What lies under it, from the top down.
    pub buried: Vec<Piece>,
}

/// Reads ranks such as `8/3Dd3/…`, or says what is wrong with them. A hole is `*`, or counts as empty. A stack is
/// written in brackets from the bottom up, as in `(FfC)`.
pub fn read_diagram(rules: &Rules, text: &str) -> Result<Vec<Placed>, String> {
    let (board, rows) = (&rules.board, text.split('/').count());
    if rows != board.height {
        return Err(format!("the board has {} ranks, but the diagram has {rows}", board.height));
    }
    let mut placed = Vec::new();
    for (rank, row) in (0..board.height as i32).rev().zip(text.split('/')) {
        let mut letters = row.chars().peekable();
        let mut file = 0_i32;
        while let Some(letter) = letters.next() {
            let mut buried = Vec::new();
            let letter = if letter == '(' { read_stack(rules, &mut letters, &mut buried)? } else { letter };
            let is_promoted = letter == '+';
            let letter = if is_promoted { letters.next().unwrap_or(letter) } else { letter };
            let square = Square::new(file, rank).filter(|&square| board.squares.contains(square));
            let mut run = letter.to_digit(10).unwrap_or(1);
            while letter.is_ascii_digit()
                && let Some(digit) = letters.next_if(char::is_ascii_digit)
            {
                run = run.saturating_mul(10).saturating_add(digit.to_digit(10).unwrap_or(0));
            }
            file = file.saturating_add_unsigned(run);
            match square {
                _ if is_promoted && letter.is_ascii_digit() => return Err("a `+` needs a piece after it".into()),
                _ if letter.is_ascii_digit() || file > board.width as i32 => {}
                None if letter == '*' => {}
                None => return Err(format!("`{}` in rank {} stands on a hole", letter.escape_debug(), rank + 1)),
                Some(square) => {
                    let mut piece = piece_for_letter(rules, letter)?;
                    if is_promoted {
                        let promoted = rules.kinds.iter().position(|kind| kind.promoted_from == Some(piece.kind));
                        piece.kind = promoted.ok_or_else(|| format!("no piece is written `+{letter}`"))?;
                    }
                    placed.push(Placed { square, piece, starred: letters.next_if_eq(&'~').is_some(), buried });
                }
            }
        }
        if file != board.width as i32 {
            return Err(format!("rank {} has {file} squares, but the board is {} wide", rank + 1, board.width));
        }
    }
    Ok(placed)
}

/// Reads to the closing bracket, and gives the top piece's letter.
fn read_stack(
    rules: &Rules,
    letters: &mut impl Iterator<Item = char>,
    buried: &mut Vec<Piece>,
) -> Result<char, String> {
    let stacks = rules.stacks.as_ref().ok_or("brackets hold a stack, and this game has no stacks")?;
    let mut inside = Vec::from_iter(letters.take_while(|&letter| letter != ')'));
    if inside.len() > rules.max_height() {
        return Err(format!("a stack has {} pieces, and at most {} are allowed", inside.len(), rules.max_height()));
    }
    let top = inside.pop().ok_or("a stack in brackets has no pieces")?;
    for letter in inside.into_iter().rev() {
        let piece = piece_for_letter(rules, letter)?;
        if !stacks.buried.contains(&piece) {
            return Err(format!("`{letter}` cannot lie under another piece"));
        }
        buried.push(piece);
    }
    piece_for_letter(rules, top).map(|_| top)
}

/// The piece that a letter stands for: upper case for the first player's.
pub fn piece_for_letter(rules: &Rules, letter: char) -> Result<Piece, String> {
    let Some(kind) = rules.kinds.iter().position(|kind| kind.letter == letter.to_ascii_uppercase()) else {
        let known: Vec<_> = rules.kinds.iter().map(|kind| format!("{} ({})", kind.letter, kind.name)).collect();
        return Err(format!(
            "no piece has the letter `{}`; the pieces are {}",
            letter.escape_debug(),
            known.join(", ")
        ));
    };
    let owner = if letter.is_ascii_uppercase() { Player::First } else { Player::Second };
    Ok(Piece { kind, owner: (!rules.kinds[kind].neutral).then_some(owner) })
}
