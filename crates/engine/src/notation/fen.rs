//! The fields of FEN, as Fairy-Stockfish writes them. They are tied to the rules by the names of marks and a counter.

use super::quoted;
use crate::layout::{self, PLY, TURN};
use crate::{Game, Position};
use boardwright_rules::{Counter, Counts, Piece, Player, Priority, Rules, Square, Squares, piece_for_letter};

const CASTLING: &str = "castling";
const EN_PASSANT: &str = "en-passant";
const PROMOTED: &str = "promoted";
const CLOCK: &str = "clock";

/// Whether FEN has a field for this mark.
pub(super) fn writes_mark(rules: &Rules, name: &str) -> bool {
    rules.uses_fen && [CASTLING, EN_PASSANT, PROMOTED].contains(&name)
}

/// Whether FEN or SFEN has a field for this counter.
pub(super) fn writes_counter(rules: &Rules, counter: &Counter) -> bool {
    let is_hand = matches!(counter.counts, Counts::Hand(_));
    rules.uses_fen && (is_hand || is_clock(counter)) || rules.uses_sfen && is_hand
}

fn is_clock(counter: &Counter) -> bool {
    counter.name == CLOCK && counter.owner.is_none() && counter.counts.is_tally()
}

fn mark(game: &Game, name: &str) -> Option<usize> {
    game.rules().marks.iter().position(|mark| game.rules().uses_fen && mark.name == name)
}

fn marked(position: &Position, name: &str) -> Squares {
    let (game, layout) = (position.game(), &position.game().0.layout);
    mark(game, name)
        .map_or(Squares::NONE, |mark| layout.read_plane(position.state(), layout.marks[mark], &game.rules().board))
}

pub(super) fn is_promoted(position: &Position, square: Square) -> bool {
    let layout = &position.game().0.layout;
    mark(position.game(), PROMOTED).is_some_and(|mark| layout.has(position.state(), layout.marks[mark], square))
}

pub(super) fn mark_promoted(game: &Game, square: Square, state: &mut [u64]) -> Result<(), String> {
    let mark = mark(game, PROMOTED).ok_or("`~` marks a promoted piece, and this game keeps no track of those")?;
    game.0.layout.write(state, game.0.layout.marks[mark], square, true);
    Ok(())
}

pub(super) fn hand(rules: &Rules, piece: Piece) -> Option<usize> {
    rules.counters.iter().position(|counter| counter.counts == Counts::Hand(piece.kind) && counter.owner == piece.owner)
}

pub(super) fn write_hands(position: &Position) -> String {
    let rules = position.game().rules();
    let pieces = Player::BOTH
        .into_iter()
        .flat_map(|owner| (0..rules.kinds.len()).rev().map(move |kind| Piece::owned(kind, owner)));
    let held: Vec<_> = pieces
        .filter_map(|piece| {
            Some(rules.letter(piece).to_string().repeat(position.counter(hand(rules, piece)?).clamp(0, 1_000) as usize))
        })
        .collect();
    if held.is_empty() { String::new() } else { format!("[{}]", held.concat()) }
}

/// Reads the hands, from brackets or as Lichess writes them in an extra rank, and returns the ranks.
pub(super) fn read_hands<'a>(game: &Game, board: &'a str, state: &mut [u64]) -> Result<&'a str, String> {
    let rules = game.rules();
    let hands: Vec<_> =
        (game.0.layout.counters..).zip(&rules.counters).filter(|(_, c)| matches!(c.counts, Counts::Hand(_))).collect();
    hands.iter().for_each(|&(word, _)| state[word] = 0);
    let has_extra_rank = !hands.is_empty() && board.matches('/').count() == rules.board.height;
    let bracketed = board.strip_suffix(']').and_then(|open| open.split_once('['));
    let (ranks, held) = bracketed.or(board.rsplit_once('/').filter(|_| has_extra_rank)).unwrap_or((board, ""));
    for letter in held.chars().filter(|&letter| letter != '-') {
        let hand = hand(rules, piece_for_letter(rules, letter)?)
            .ok_or(format!("`{letter}` cannot be held in hand in this game"))?;
        state[game.0.layout.counters + hand] += 1;
    }
    Ok(ranks)
}

/// `K` or `Q` for the half of the board that a castling rook is in, in lower case on the second player's side. After a
/// shuffle it is as in X-FEN: the side of the king, unless another rook stands further out.
fn castling_letter(game: &Game, state: &[u64], rook: Square) -> char {
    let (rules, piece) = (game.rules(), |square| game.0.layout.occupant(state, square));
    let rank = || rules.board.squares.iter().filter(|square| square.rank() == rook.rank());
    let is_king =
        |&square: &Square| piece(square).is_some_and(|it| rules.letter(it) == in_case_of_side(rules, rook, 'K'));
    let Some(king) = rank().find(is_king).filter(|_| !rules.shuffles.is_empty()) else {
        return in_case_of_side(rules, rook, if 2 * rook.file() >= rules.board.width as i32 { 'K' } else { 'Q' });
    };
    let outwards = (rook.file() - king.file()).signum();
    match rank().any(|other| (other.file() - rook.file()).signum() == outwards && piece(other) == piece(rook)) {
        true => shredder_letter(rules, rook),
        false => in_case_of_side(rules, rook, if outwards > 0 { 'K' } else { 'Q' }),
    }
}

/// The squares from which a rook might still castle.
fn castling_rooks(game: &Game, state: &[u64], mark: usize) -> Squares {
    let (rules, start) = (game.rules(), game.rules().marks[mark].start);
    let setups = rules.shuffles.iter().flat_map(|shuffle| &shuffle.setups);
    let is_rook = |&square: &Square| {
        let piece = game.0.layout.occupant(state, square);
        rules.shuffles.is_empty()
            || piece.is_some_and(|piece| rules.letter(piece) == in_case_of_side(rules, square, 'R'))
    };
    setups.fold(start, |all, setup| all | setup.marks[mark]).iter().filter(is_rook).collect()
}

/// The rook's file, by which Shredder-FEN names a right to castle.
fn shredder_letter(rules: &Rules, rook: Square) -> char {
    in_case_of_side(rules, rook, char::from(b'A' + rook.file() as u8))
}

fn in_case_of_side(rules: &Rules, rook: Square, letter: char) -> char {
    if 2 * rook.rank() < rules.board.height as i32 { letter } else { letter.to_ascii_lowercase() }
}

pub(super) fn write_tail(position: &Position) -> [String; 4] {
    let rules = position.game().rules();
    let or_dash = |text: String| if text.is_empty() { "-".to_owned() } else { text };
    let mut rooks = Vec::from_iter(marked(position, CASTLING).iter());
    rooks.sort_unstable_by_key(|rook| (2 * rook.rank() >= rules.board.height as i32, -rook.file()));
    let rights = rooks.into_iter().map(|rook| castling_letter(position.game(), position.state(), rook));
    [
        or_dash(String::from_iter(rights)),
        or_dash(marked(position, EN_PASSANT).iter().map(|square| square.to_string()).collect()),
        rules.counters.iter().position(is_clock).map_or(0, |clock| position.counter(clock)).to_string(),
        (position.ply() / 2 + 1).to_string(),
    ]
}

/// Reads up to four fields. Any game accepts them, so that a chess FEN serves for a simpler game on the same board.
pub(super) fn read_tail(game: &Game, words: &[&str], state: &mut [u64]) -> Result<(), String> {
    let (rules, layout) = (game.rules(), &game.0.layout);
    if let Some(extra) = words.get(4) {
        return Err(format!("it goes on too long, from {}", quoted(extra)));
    }
    let field = |index: usize| words.get(index).copied().filter(|&word| word != "-");
    for letter in field(0).unwrap_or_default().chars() {
        let rooks = mark(game, CASTLING).map(|mark| (layout.marks[mark], castling_rooks(game, state, mark)));
        let (plane, rooks) =
            rooks.ok_or_else(|| format!("{} is not part of a position in this game", quoted(words[0])))?;
        let rook = rooks.iter().find(|&rook| castling_letter(game, state, rook) == letter);
        let rook = rook.or_else(|| rooks.iter().find(|&rook| shredder_letter(rules, rook) == letter));
        layout.write(state, plane, rook.ok_or(format!("`{}` is not a right to castle", letter.escape_debug()))?, true);
    }
    if let Some(name) = field(1) {
        let mark = mark(game, EN_PASSANT).ok_or("this game has no en passant, so that field should be `-`")?;
        // A middle rank serves both players.
        let is_far = |square: Square| match layout::player(state[TURN]) {
            Player::First => 2 * square.rank() + 1 >= rules.board.height as i32,
            Player::Second => 2 * square.rank() < rules.board.height as i32,
        };
        let square = Square::parse(name).filter(|&square| rules.board.squares.contains(square) && is_far(square));
        let square =
            square.ok_or(format!("{} is not a square where the player to move could take en passant", quoted(name)))?;
        layout.write(state, layout.marks[mark], square, true);
    }
    let number = |index, what: &str| {
        let read = |word: &str| word.parse::<u64>().ok().filter(|&number| number <= super::fields::MAX_PLY / 2);
        field(index).map_or(Ok(0), |word| read(word).ok_or(format!("{} is not a {what}", quoted(word))))
    };
    let clock = number(2, "count of plies")?;
    if let Some(counter) = rules.counters.iter().position(is_clock).filter(|_| rules.uses_fen) {
        state[layout.counters + counter] = clock;
    }
    if rules.uses_fen || !words.is_empty() {
        state[PLY] = 2 * number(3, "move number")?.saturating_sub(1) + state[TURN];
    }
    Ok(())
}

/// Forgets an en passant square that no pawn attacks, as Stockfish does, so that equal positions compare equal.
pub(super) fn drop_idle_en_passant(game: &Game, state: &mut Vec<u64>) {
    let Some(mark) = mark(game, EN_PASSANT) else { return };
    let (walker, mut without) = (game.walker(), state.clone());
    game.0.layout.write_plane(&mut without, game.0.layout.marks[mark], Squares::NONE);
    if *state != without
        && Priority::ALL
            .into_iter()
            .all(|priority| walker.candidates(state, priority) == walker.candidates(&without, priority))
    {
        *state = without;
    }
}
