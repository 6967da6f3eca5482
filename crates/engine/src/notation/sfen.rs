//! SFEN, in which `b` is the first player, the hands are a word of their own, and the last number counts plies from 1.

use super::fen::hand;
use super::quoted;
use crate::layout::PLY;
use crate::{Game, Position};
use boardwright_rules::{Piece, Player, piece_for_letter};

const MAX_IN_HAND: u64 = 1_000_000;

pub(super) fn write_tail(position: &Position) -> [String; 3] {
    let rules = position.game().rules();
    let pieces = Player::BOTH
        .into_iter()
        .flat_map(|owner| (0..rules.kinds.len()).rev().map(move |kind| Piece::owned(kind, owner)));
    let held = |piece: Piece| match position.counter(hand(rules, piece)?) {
        ..=0 => None,
        1 => Some(rules.letter(piece).to_string()),
        count => Some(format!("{count}{}", rules.letter(piece))),
    };
    let hands = String::from_iter(pieces.filter_map(held));
    let turn = ["b", "w"][position.turn().index()];
    [turn.into(), if hands.is_empty() { "-".into() } else { hands }, (u64::from(position.ply()) + 1).to_string()]
}

/// Reads the hands and the number of the move, into a state whose hands are empty.
pub(super) fn read_tail(game: &Game, words: &[&str], state: &mut [u64]) -> Result<(), String> {
    if let Some(extra) = words.get(2) {
        return Err(format!("it goes on too long, from {}", quoted(extra)));
    }
    let hands = words.first().filter(|&&hands| hands != "-").unwrap_or(&"");
    for held in hands.split_inclusive(|letter: char| !letter.is_ascii_digit()) {
        let (count, letter) = held.split_at(held.floor_char_boundary(held.len() - 1));
        let count = if count.is_empty() { Some(1) } else { count.parse().ok().filter(|&count| count <= MAX_IN_HAND) };
        let piece = piece_for_letter(game.rules(), letter.chars().next().unwrap_or_default())?;
        let (count, hand) = count
            .zip(hand(game.rules(), piece))
            .ok_or_else(|| format!("{} cannot be held in hand in this game", quoted(held)))?;
        state[game.0.layout.counters + hand] += count;
    }
    if let Some(word) = words.get(1) {
        let number = word.parse::<u64>().ok().filter(|&number| number <= super::fields::MAX_PLY);
        state[PLY] = number.ok_or_else(|| format!("{} is not a move number", quoted(word)))?.saturating_sub(1);
    }
    Ok(())
}
