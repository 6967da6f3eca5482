//! Plain transcripts: a game's moves and nothing else, as in `f5d6c3` or `1. F5 D6 2. C3`.

use crate::Recorded;
use crate::error::{Fault, quoted};
use crate::input::{Lines, is_blank};
use crate::replay::{Replay, is_pass, is_placement};
use boardwright_engine::Game;
use boardwright_rules::{Rules, Square};

/// The moves on a line, or none if it is a title. Numbers, scores, comments, and words at either end are left out.
pub(crate) fn moves<'a>(rules: &Rules, line: &'a str) -> Vec<&'a str> {
    let line = line.split(" #").next().filter(|line| !line.trim_start().starts_with('#')).unwrap_or_default();
    let outside_brackets = line.split(['(', ')', '{', '}', '[', ']']).step_by(2);
    let words = outside_brackets.flat_map(|part| part.split(|c| is_blank(c) || ",;:.|\"…".contains(c)));
    let mut names: Vec<_> = words.filter(|word| is_pass(word) || word.contains(char::is_alphabetic)).collect();
    let runs_together = is_placement(rules);
    let is_prose = |word: &&str| {
        let first = if runs_together { split_first(word).0 } else { word };
        !looks_like_move(rules, first) && (word.len() > 1 || !runs_together)
    };
    let words = names.len();
    names.truncate(names.iter().rposition(|word| !is_prose(word)).map_or(0, |last| last + 1));
    names.drain(..names.iter().take_while(|word| is_prose(word) || word.len() == 1).count());
    let has_prose = names.len() < words;
    if runs_together {
        names = names.into_iter().flat_map(split_run).collect();
    }
    // A title may hold something like a square: `Group A1`.
    if has_prose && names.iter().filter(|name| looks_like_move(rules, name)).count() < 2 { Vec::new() } else { names }
}

/// Whether a word is no longer than a move and names a square of the board, or is a move that names none.
pub(crate) fn looks_like_move(rules: &Rules, word: &str) -> bool {
    let names_square = |(at, _): (usize, char)| {
        let digits = word.bytes().skip(at + 1).take_while(u8::is_ascii_digit).count();
        word.get(at..=at + digits).and_then(Square::parse).is_some_and(|square| rules.board.squares.contains(square))
    };
    is_pass(word)
        || word.eq_ignore_ascii_case("swap")
        || word.starts_with("O-O")
        || word.char_indices().take(4).any(names_square)
}

/// The first of some moves that are run together, and the rest.
fn split_first(run: &str) -> (&str, &str) {
    let start = run.trim_start_matches(|c: char| c.is_ascii_digit() || c == '/');
    let start = if start.starts_with("--") { start } else { start.trim_start_matches(['-', '–']) };
    let digits = start.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let ends_word = |&length: &usize| {
        let (word, rest) = start.split_at_checked(length).unwrap_or_default();
        let goes_on = rest.as_bytes().get(1).is_none_or(|next| !next.is_ascii_alphabetic() || rest.starts_with('-'));
        (is_pass(word) || word.eq_ignore_ascii_case("swap")) && goes_on && rest.len() != 1
    };
    let length = if digits > 0 { Some(1 + digits) } else { [4, 2].into_iter().find(ends_word) };
    length.and_then(|length| start.split_at_checked(length)).unwrap_or((start, ""))
}

fn split_run(mut run: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first;
        (first, run) = split_first(run);
        Some(first).filter(|first| first.contains(char::is_alphabetic) || is_pass(first))
    })
}

/// The game that later lines may go on with.
struct Open {
    replay: Result<Replay, Fault>,
    lines: usize,
}

pub(crate) struct Reader {
    lines: Lines,
    open: Option<Open>,
}

impl Reader {
    pub fn new(lines: Lines) -> Reader {
        Reader { lines, open: None }
    }

    pub fn next_game(&mut self, game: &Game) -> Option<Result<Recorded, Fault>> {
        let closed = loop {
            let next = match self.lines.next() {
                None => break self.open.take()?,
                Some(Err(fault)) => Some(Open { replay: Err(fault), lines: 1 }),
                Some(Ok(line)) => match &moves(game.rules(), &line)[..] {
                    [] => None,
                    names if let Some(fresh) = self.begin_or_go_on(game, names) => Some(fresh),
                    _ => continue,
                },
            };
            if let Some(closed) = std::mem::replace(&mut self.open, next) {
                break closed;
            }
        };
        Some(closed.replay.map(|replay| replay.finish(Recorded::default())))
    }

    /// The new game that a line begins, unless its moves fit better as more of the open one.
    fn begin_or_go_on(&mut self, game: &Game, names: &[&str]) -> Option<Open> {
        let line = self.lines.number;
        let (fresh, fresh_moves) = attempt(Replay::new(game, None), names, line);
        if let Some(open) = &mut self.open {
            let is_wrapped = open.lines > 1;
            match &mut open.replay {
                Ok(replay) if is_wrapped || fresh.is_err() => {
                    let (longer, moves) = attempt(replay.clone(), names, line);
                    // One legal move in a faulty line may be chance.
                    let is_more = longer.is_ok()
                        || moves > fresh_moves + 1
                        || (is_wrapped && fresh_moves == 0 && replay.position.outcome().is_none());
                    if is_more {
                        *open = Open { replay: longer, lines: open.lines + 1 };
                        return None;
                    }
                }
                Err(_) if is_wrapped && fresh_moves < names.len().clamp(2, 4) => return None,
                _ => {}
            }
        }
        Some(Open { replay: fresh, lines: 1 })
    }
}

/// Plays a line's moves, and counts those that were legal.
pub(crate) fn attempt(mut replay: Replay, names: &[&str], line: usize) -> (Result<Replay, Fault>, usize) {
    for (index, name) in names.iter().enumerate() {
        if let Err(reason) = replay.play(name) {
            let is_readable = looks_like_move(replay.position.game().rules(), name);
            let reason = if is_readable { reason } else { format!("{} is not a move", quoted(name)) };
            return (Err(Fault::at(line, format!("move {}: {reason}", replay.plies() + 1))), index);
        }
    }
    (Ok(replay), names.len())
}

/// A game as one line. Placements are run together, with the passes between them left out if they were forced.
pub(crate) fn text(game: &Game, recorded: &Recorded) -> String {
    let moves = recorded.record(game).moves;
    if !is_placement(game.rules()) {
        return moves;
    }
    let (mut position, mut legal, mut line) = (recorded.position(game), Vec::new(), String::new());
    for (&step, name) in recorded.steps.iter().zip(moves.split(' ')) {
        position.steps(&mut legal);
        match step.target() {
            Some(_) => line += name,
            None if legal.len() == 1 && is_pass(name) && position.ply() + 1 < recorded.plies => {}
            None => line += &format!(" {name} "),
        }
        position.play_unchecked(step);
    }
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}
