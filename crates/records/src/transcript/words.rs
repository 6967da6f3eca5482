//! Telling the moves on a line of a transcript from what is said about them. Whatever might be a move, however
//! mistyped, is kept, so that it is either played or refused.

use crate::draughts::{self, Numbering};
use crate::input::is_blank;
use crate::replay::{is_pass, is_placement};
use crate::xiangqi::{self, Wxf};
use boardwright_rules::{Rules, Square};

/// The moves on a line, or none if it is a title. Numbers, scores, comments, and words at either end are left out.
pub(crate) fn moves<'a>(rules: &Rules, line: &'a str) -> Vec<&'a str> {
    let line = line.split(" #").next().filter(|line| !line.trim_start().starts_with('#')).unwrap_or_default();
    let runs_together = is_placement(rules);
    let is_move = |word: &&str| looks_like_move(rules, if runs_together { split_first(word).0 } else { word });
    let might_be_move = |word: &&str| is_move(word) || has_shape_of_move(word);
    let label = line.split_once(": ").map(|(label, _)| (label.len(), words(rules, label)));
    let label = label.filter(|(length, words)| {
        !line[..*length].contains(OPENERS)
            && words.first().is_some_and(|word| !is_move(word))
            && words.iter().filter(|word| is_move(word)).count() < 2
    });
    let mut names = words(rules, &line[label.as_ref().map_or(0, |(length, _)| *length)..]);
    let all = names.len();
    if let (Some(first), Some(last)) = (names.iter().position(is_move), names.iter().rposition(is_move)) {
        let after = names[last..].iter().take_while(|word| might_be_move(word) || (runs_together && word.len() == 1));
        names.truncate(last + after.count());
        names.drain(..first - names[..first].iter().rev().take_while(|word| might_be_move(word)).count());
    } else if !names.iter().all(might_be_move) {
        names.clear();
    }
    let has_prose = names.len() < all || label.is_some();
    if runs_together {
        names = names.into_iter().flat_map(split_run).collect();
    }
    // A title may hold something like a square: `Group A1`.
    if has_prose && names.iter().filter(|name| might_be_move(name)).count() < 2 { Vec::new() } else { names }
}

const OPENERS: [char; 3] = ['(', '[', '{'];
const CLOSERS: [char; 3] = [')', ']', '}'];

/// The words outside brackets, without numbers and scores. A bracket that is never closed hides nothing.
fn words<'a>(rules: &Rules, line: &'a str) -> Vec<&'a str> {
    let (mut parts, mut from, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, bracket) in line.match_indices(|letter| OPENERS.contains(&letter) || CLOSERS.contains(&letter)) {
        parts.extend((depth == 0).then(|| &line[from..at]));
        let was_outside = depth == 0;
        depth = if bracket.starts_with(OPENERS) { depth + 1 } else { depth.saturating_sub(1) };
        if was_outside || depth == 0 {
            from = at + usize::from(depth == 0);
        }
    }
    parts.push(&line[from..]);
    let (is_xiangqi, is_draughts) = (xiangqi::applies_to(rules), Numbering::of(rules).is_some());
    let has_colons = is_draughts || rules.move_rules().any(|rule| !rule.details.label.is_empty());
    let words = parts
        .into_iter()
        .flat_map(|part| part.split(|c| is_blank(c) || ",;|\"…".contains(c) || (c == ':' && !has_colons)));
    let words = words.map(|word| word.trim_matches(':'));
    let words =
        words.flat_map(|word| word.splitn(if is_xiangqi && Wxf::parse(word).is_some() { 1 } else { usize::MAX }, '.'));
    let words = words.map(|word| if is_draughts { word.trim_end_matches(['!', '?']) } else { word });
    let is_said = |word: &&str| {
        is_pass(word)
            || word.contains(char::is_alphabetic)
            || (is_draughts && draughts::is_move(word))
            || (is_xiangqi && Wxf::parse(word).is_some())
    };
    words.filter(is_said).collect()
}

/// Whether a word is like a move on some other board, or a slip for one: `c44`, `Nz3`, `4c`, `11-155`.
fn has_shape_of_move(word: &str) -> bool {
    let letters = word.bytes().take_while(u8::is_ascii_alphabetic).count();
    let is_turned = matches!(word.as_bytes(), [b'1'..=b'9', b'a'..=b'z' | b'A'..=b'Z']);
    is_turned
        || ((1..=3).contains(&letters) && word[letters..].starts_with(|c: char| c.is_ascii_digit()))
        || (draughts::is_move(word) && word.split('-').all(|number| number.len() < 4))
}

/// Whether a word is no longer than a move and names a square of the board, or is a move that names none.
pub(crate) fn looks_like_move(rules: &Rules, word: &str) -> bool {
    let names_square = |(at, _): (usize, char)| {
        let digits = word.bytes().skip(at + 1).take_while(u8::is_ascii_digit).count();
        word.get(at..=at + digits).and_then(Square::parse).is_some_and(|square| rules.board.squares.contains(square))
    };
    let is_option =
        |label: &str| !label.is_empty() && word.get(..label.len()).is_some_and(|own| own.eq_ignore_ascii_case(label));
    is_pass(word)
        || word.eq_ignore_ascii_case("swap")
        || word.starts_with("O-O")
        || rules.move_rules().any(|rule| is_option(&rule.details.label))
        || word.char_indices().take(4).any(names_square)
        || (xiangqi::applies_to(rules) && Wxf::parse(word).is_some())
        || Numbering::of(rules).is_some_and(|numbering| numbering.path(word.trim_end_matches(['!', '?'])).is_some())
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
