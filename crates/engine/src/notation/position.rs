//! A position's text: the board, the player to move, and then FEN's fields or our own.

use super::{epd, fen, fields, obf, quoted, set_up, sfen};
use crate::layout::{self, MOVER};
use crate::{Game, Position};
use boardwright_rules::{Cond, Player, Square, read_diagram};

pub(crate) fn write_position(position: &Position) -> String {
    let rules = position.game().rules();
    let ranks: Vec<_> = (0..rules.board.height as i32).rev().map(|rank| write_rank(position, rank)).collect();
    let hands = if rules.uses_fen { fen::write_hands(position) } else { String::new() };
    let mut words = vec![ranks.join("/") + &hands];
    match rules.uses_sfen {
        true => words.extend(sfen::write_tail(position)),
        false => words.push(["w", "b"][position.turn().index()].to_owned()),
    }
    if rules.uses_fen {
        words.extend(fen::write_tail(position));
    }
    words.extend(fields::write(position));
    words.join(" ")
}

fn write_rank(position: &Position, rank: i32) -> String {
    let rules = position.game().rules();
    let cell = |square: Square| match position.occupant(square) {
        None if rules.board.squares.contains(square) => None,
        None => Some("*".to_owned()),
        Some(_) if let stack @ [_, _, ..] = &position.stack(square)[..] => {
            Some(format!("({})", String::from_iter(stack.iter().rev().map(|&piece| rules.letter(piece)))))
        }
        Some(piece) => {
            Some(format!("{}{}", rules.spelling(piece), if fen::is_promoted(position, square) { "~" } else { "" }))
        }
    };
    let cells: Vec<_> = (0..rules.board.width as i32).filter_map(|file| Square::new(file, rank)).map(cell).collect();
    let runs = cells.chunk_by(|a, b| a.is_none() && b.is_none());
    runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect()
}

pub(crate) fn read_position(game: &Game, text: &str) -> Result<Vec<u64>, String> {
    check_possible(game, read_unchecked(game, text)?, |_| true)
}

pub(super) fn read_unchecked(game: &Game, text: &str) -> Result<Vec<u64>, String> {
    let (rules, layout, text) = (game.rules(), &game.0.layout, text.trim_start_matches('\u{feff}'));
    if let Some((pieces, turn)) = obf::read(rules, text) {
        return set_up::place(game, &pieces, turn);
    }
    let text = epd::without_operations(text);
    let mut words = text.split_whitespace();
    let board = words.next().ok_or("it is empty")?;
    // Fairy-Stockfish writes a shogi position as FEN, with the hands in brackets.
    let is_sfen = rules.uses_sfen && !board.ends_with(']');
    let first = if is_sfen { "b" } else { "w" };
    let turn = match words.next() {
        Some(word) if word == first => Player::First,
        Some("w" | "b") if rules.turns.len() == 2 => Player::Second,
        Some("w" | "b") => return Err(format!("this game has only one player, who is `{first}`")),
        found => {
            let found = found.map_or("nothing".to_owned(), quoted);
            return Err(format!("the board is followed by {found}, where `w` or `b` should say who moves"));
        }
    };
    let mut state = game.blank_state(turn);
    let ranks = if rules.uses_fen || rules.uses_sfen { fen::read_hands(game, board, &mut state)? } else { board };
    for placed in read_diagram(rules, ranks)? {
        layout.write_stack(&mut state, placed.square, &[vec![placed.piece], placed.buried].concat());
        if placed.starred {
            fen::mark_promoted(game, placed.square, &mut state)?;
        }
    }
    let (named, plain): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('='));
    let read_tail = if is_sfen { sfen::read_tail } else { fen::read_tail };
    read_tail(game, &plain, &mut state)?;
    fields::read(game, &named, &mut state)?;
    Ok(state)
}

/// Refuses a state that breaks a ban, or one of the requirements that apply.
pub(super) fn check_possible(game: &Game, mut state: Vec<u64>, applies: fn(&Cond) -> bool) -> Result<Vec<u64>, String> {
    let (rules, walker) = (game.rules(), game.walker());
    let scene = walker.scene(&state);
    if let Some((reason, _)) =
        rules.requirements.iter().find(|(_, required)| applies(required) && !scene.holds(required))
    {
        return Err(format!("it is impossible, because {reason}"));
    }
    // A ban that speaks of the step cannot be judged without it, and the start is reached by no step at all.
    let mover = layout::player(state[MOVER]);
    let broken = rules.turn(mover).bans.iter().find(|ban| ban.is_about_position() && scene.holds(&ban.when));
    if let Some(ban) = broken.filter(|_| !rules.has_dice() && state != game.start().state()) {
        return Err(format!("it is impossible, because the {mover} player's last move was forbidden ({})", ban.name));
    }
    fen::drop_idle_en_passant(game, &mut state);
    Ok(state)
}
