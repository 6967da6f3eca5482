//! Simplified Boardgames (`.sbg`): chess-like games whose pieces move by regular expressions.

mod expression;
mod file;
mod scanner;

use crate::analysis::{EarlyEnd, Impossible, impossibilities};
use crate::check::blank_rules;
use crate::diagnostic::{Fault, Span};
use crate::source::fingerprint;
use crate::{Action, Cond, Ending, MoveRule, Number, Path, Piece, PieceKind, Player, Rules, Set, Source, Verdict};
use file::{File, Goal, Header, Letter};
use scanner::Scanner;

pub(crate) fn read(source: &Source) -> Result<(Rules, Vec<Fault>), Vec<Fault>> {
    let file = file::parse(&source.text)?;
    let mut rules = blank_rules(file.name.clone().unwrap_or_else(|| source.stem()), file.board.clone());
    rules.fingerprint = fingerprint([significant_text(&source.text).as_str()]);
    rules.ply_limit = rules.ply_limit.max(file.limit.0);

    let mut kind_spans = Vec::new();
    for written in file.pieces.iter().map(|piece| piece.0).chain(file.start.iter().map(|start| start.1)) {
        if piece(&rules, written).is_none() {
            let letter = written.letter.to_ascii_uppercase();
            rules.kinds.push(PieceKind { name: letter.to_string(), letter, neutral: false, promoted_from: None });
            kind_spans.push(written.span);
        }
    }
    rules.start = file.start.iter().filter_map(|&(square, written)| Some((square, piece(&rules, written)?))).collect();
    add_moves(&mut rules, &file);
    let ending_spans = add_endings(&mut rules, &file)?;

    let warning = |impossible: Impossible| match impossible {
        Impossible::PieceAppears(kind) | Impossible::PieceMoves(kind) => Some((kind_spans[kind], impossible)),
        Impossible::Ending(name) => Some((ending_spans[name], impossible)),
        // Each move is a piece's, and the piece is reported.
        Impossible::Move(_) => None,
    };
    let warnings = impossibilities(&rules).into_iter().filter_map(warning);
    let warnings = warnings.map(|(span, impossible)| span.fault(impossible.describe(&rules)));
    let early_end = EarlyEnd::of(&rules).map(|end| {
        let fault = end.ending.map_or(file.limit.1, |name| ending_spans[name]).fault(end.describe(&rules));
        match end.ending.and_then(|name| file.goals.get(name)) {
            Some((Letter { letter, .. }, Goal::AtMost(_))) if file.goals_header == Header::Plain => {
                fault.hint(format!("the number is the most left to a loser: `#{letter} 0` loses with the last one"))
            }
            _ => fault,
        }
    });
    let warnings = warnings.chain(early_end).collect();
    Ok((rules, warnings))
}

/// Whether a line begins with the board's header, as none of a rules file does.
pub(crate) fn has_board_header(text: &str) -> bool {
    let opens_board = |line: &str| line.starts_with('<') && Header::eat(&mut Scanner::new(line), "BOARD").is_some();
    text.lines().map(str::trim_start).any(opens_board)
}

/// A rules file that declares the same board, pieces and move names, for a knowledge file to be read beside.
pub(crate) fn vocabulary(rules: &Rules) -> Source {
    let board = format!("board {} x {}\n", rules.board.width, rules.board.height);
    let pieces = rules.kinds.iter().map(|kind| format!("piece {}\n", kind.letter));
    let moves = rules.move_names.iter().map(|name| format!("move {name}: pass\n"));
    Source::from_text(
        &rules.name,
        &[board].into_iter().chain(pieces).chain(moves).chain(["move pass".into()]).collect::<String>(),
    )
}

/// The file from `<BOARD>` on, without space and comments.
fn significant_text(text: &str) -> String {
    let mut scanner = Scanner::new(text);
    while scanner.peek().is_some() && Header::eat(&mut scanner, "BOARD").is_none() {
        scanner.skip();
    }
    std::iter::from_fn(|| scanner.peek().inspect(|_| scanner.skip())).collect()
}

fn piece(rules: &Rules, written: Letter) -> Option<Piece> {
    crate::piece_for_letter(rules, written.letter).ok()
}

/// An expression serves both players, unless the other case of its letter has its own.
fn add_moves(rules: &mut Rules, file: &File) {
    for kind in 0..rules.kinds.len() {
        let paths_of = |player| {
            let own =
                file.pieces.iter().filter(|(written, _)| piece(rules, *written) == Some(Piece::owned(kind, player)));
            own.map(|(_, path)| path.clone()).collect::<Vec<_>>()
        };
        let paths = Player::BOTH.map(paths_of);
        if paths.iter().all(Vec::is_empty) {
            continue;
        }
        rules.move_names.push(rules.kinds[kind].name.clone());
        for player in Player::BOTH {
            let author = if paths[player.index()].is_empty() { player.opponent() } else { player };
            let path = Path::choice(paths[author.index()].clone());
            let path = if player == Player::First { path } else { expression::mirrored(&path) };
            let rule = MoveRule::plain(rules.move_names.len() - 1, Action::Go { kind, path, promotion: None });
            rules.turns[player.index()].moves.push(rule);
        }
    }
}

/// Returns where each ending was written.
fn add_endings(rules: &mut Rules, file: &File) -> Result<Vec<Span>, Vec<Fault>> {
    let (mut goals, mut faults) = (Vec::new(), Vec::new());
    for (name, (written, goal)) in file.goals.iter().enumerate() {
        let Some(piece @ Piece { owner: Some(owner), .. }) = piece(rules, *written) else {
            faults.push(written.span.fault(format!("no piece has the letter `{}`", written.letter)));
            continue;
        };
        let pieces = Set::Holding(piece.into());
        let mut starts = rules.start.iter().filter(|start| start.1 == piece).map(|start| start.0);
        let (label, holds_at_start, when, winner) = match goal {
            Goal::Reach(squares) => (
                format!("@{} (reaches its goal)", written.letter),
                starts.any(|square| squares.contains(square)),
                Cond::any(pieces.and(Set::fixed(*squares))),
                owner,
            ),
            Goal::AtMost(most) => (
                format!("#{} (at most {most} left)", written.letter),
                starts.count() as i64 <= *most,
                Cond::less(Number::Fixed(*most), Number::count(pieces)).negated(),
                owner.opponent(),
            ),
        };
        // Goals are tested after a move, so none ends the game before the first.
        let begun = if holds_at_start { Cond::less(Number::Fixed(0), Number::Ply) } else { Cond::ALWAYS };
        rules.ending_names.push(label);
        goals.push((goal, Ending { name, when: begun.and(when), verdict: Verdict::Win(winner) }));
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    let (limit, stuck) = (goals.len(), goals.len() + 1);
    rules.ending_names.extend([format!("limit of {} plies", file.limit.0), "no moves".to_owned()]);
    for mover in Player::BOTH {
        let order = |(goal, ending): &(&Goal, Ending)| match (goal, ending.verdict == Verdict::Win(mover)) {
            (Goal::Reach(_), true) => Some(0),
            (Goal::Reach(_), false) => None,
            (Goal::AtMost(_), true) => Some(1),
            (Goal::AtMost(_), false) => Some(2),
        };
        goals.sort_by_key(order);
        let endings = &mut rules.turns[mover.index()].endings;
        endings.extend(goals.iter().filter(|goal| order(goal).is_some()).map(|(_, ending)| ending.clone()));
        let is_over = Cond::less(Number::Ply, Number::Fixed(file.limit.0.into())).negated();
        endings.push(Ending { name: limit, when: is_over, verdict: Verdict::Draw });
        endings.push(Ending { name: stuck, when: Cond::Stuck(mover.opponent()), verdict: Verdict::Win(mover) });
    }
    Ok(file.goals.iter().map(|goal| goal.0.span).chain([file.limit.1; 2]).collect())
}
