//! Betza notation, the shorthand of chess-variant designers: `N` for a knight, `fmWfcF` for a simple pawn.
//!
//! A text means what it does in Fairy-Stockfish and XBoard, wherever those two agree.

use super::Checker;
use crate::diagnostic::{Fallible, Span};
use crate::{Board, Cells, Occupants, Offset, Player, Route, Set, View};
use std::iter::Peekable;
use std::str::Chars;

const MAX_RANGE: usize = 99;

/// One capital letter with its modifiers.
struct Atom {
    steps: Vec<Offset>,
    /// The most steps in a line; `None` for no limit.
    range: Option<usize>,
    modifiers: String,
}

impl Checker<'_> {
    pub(super) fn betza(&mut self, notation: &str, me: Player, span: Span) -> Fallible<Route> {
        let fault = |reason: String| span.fault(format!("cannot read this as Betza notation: {reason}"));
        if self.rules.board.cells == Cells::Hexagonal {
            return Err(fault("it describes square cells only".into()));
        }
        let mut letters = notation.trim().chars().peekable();
        let mut routes = Vec::new();
        while routes.is_empty() || letters.peek().is_some() {
            let atom = read_atom(&mut letters).map_err(fault)?;
            self.spend(16 + 2 * atom.range.unwrap_or(0), span)?;
            routes.push(atom.route(&self.rules.board, me).map_err(fault)?);
        }
        Ok(Route::Choice(routes))
    }
}

impl Atom {
    fn route(&self, board: &Board, me: Player) -> Result<Route, String> {
        let has = |modifier| self.modifiers.contains(modifier);
        if (has('n') || has('j')) && self.range != Some(1) {
            return Err("`n` and `j` apply to a single leap, not to a rider".into());
        }
        let directions = select(&self.steps, &self.modifiers)?.into_iter().map(|step| turned_for(board, me, step));
        let first = match (has('n'), has('j')) {
            (true, _) => Route::Choice(directions.map(|step| by_unit_steps(step, Occupants::EMPTY)).collect()),
            (_, true) => Route::Choice(directions.map(|step| by_unit_steps(step, !Occupants::EMPTY)).collect()),
            _ => Route::steps(directions),
        };
        // The steps allowed after the first. A range that no line of the board could exceed is no limit.
        let further =
            self.range.map(|range| range - 1).filter(|&more| more == 0 || more + 2 < board.width.max(board.height));
        let rest = if has('p') || has('g') { hop(further, has('p')) } else { ride(further) };
        let theirs = Occupants::owned_by(Some(me.opponent()));
        let landing = holding(match (has('m'), has('c')) {
            (true, false) => Occupants::EMPTY,
            (false, true) => theirs,
            _ => Occupants::EMPTY | theirs,
        });
        Ok(Route::Sequence(vec![first, rest, landing]))
    }
}

/// The second player's piece is the first's turned round, even where the board is a reflection for that player.
fn turned_for(board: &Board, me: Player, step: Offset) -> Offset {
    let is_reflected = me == Player::Second && board.view != View::Rotated;
    board.offset_for(me, if is_reflected { Offset::new(-step.dx, step.dy) } else { step })
}

fn holding(occupants: Occupants) -> Route {
    Route::Test(Set::Holding(occupants))
}

/// Straight on, from a square that holds one of these.
fn onward(over: Occupants) -> Route {
    Route::Sequence(vec![holding(over), Route::Turn(0)])
}

/// Up to so many more steps over empty squares, or any number.
fn ride(most: Option<usize>) -> Route {
    let step = onward(Occupants::EMPTY);
    match most {
        None => step.repeated(),
        Some(most) => Route::Sequence(vec![step.optional(); most]),
    }
}

/// Up to so many more steps, one of them over a piece. A cannon rides on beyond it, and a grasshopper does not.
/// A leaper, which has no step to spare, is given that one.
fn hop(most: Option<usize>, rides_on: bool) -> Route {
    let beyond = |most| Route::Sequence(vec![onward(!Occupants::EMPTY), ride(if rides_on { most } else { Some(0) })]);
    let Some(spare) = most.map(|most| most.saturating_sub(1)) else {
        return Route::Sequence(vec![ride(None), beyond(None)]);
    };
    let after = |steps: usize| {
        Route::Sequence([vec![onward(Occupants::EMPTY); steps], vec![beyond(Some(spare - steps))]].concat())
    };
    Route::Choice((0..=spare).map(after).collect())
}

fn read_atom(letters: &mut Peekable<Chars>) -> Result<Atom, String> {
    let modifiers: String = std::iter::from_fn(|| letters.next_if(char::is_ascii_lowercase)).collect();
    if let Some(unknown) = modifiers.chars().find(|&modifier| !"fblrvshmcnjpg".contains(modifier)) {
        return Err(match unknown {
            'i' => "`i` depends on the piece's history; write a move that tests its rank or a mark".into(),
            _ => format!("the modifier `{unknown}` is not supported (these are: f b l r v s h m c n j p g)"),
        });
    }
    let letter = letters.next().ok_or("a capital letter such as W, F or N is missing")?;
    let (shapes, rides): (&[_], _) = match letter {
        'W' | 'R' => (&[(1, 0)], letter == 'R'),
        'F' | 'B' => (&[(1, 1)], letter == 'B'),
        'K' | 'Q' => (&[(1, 0), (1, 1)], letter == 'Q'),
        'D' => (&[(2, 0)], false),
        'N' => (&[(2, 1)], false),
        'A' => (&[(2, 2)], false),
        'H' => (&[(3, 0)], false),
        'C' | 'L' => (&[(3, 1)], false),
        'Z' | 'J' => (&[(3, 2)], false),
        'G' => (&[(3, 3)], false),
        other => return Err(format!("`{}` is none of W F D N A H C L Z J G K R B Q", other.escape_debug())),
    };
    let doubled = letters.next_if_eq(&letter).is_some();
    let digits: String = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).collect();
    let range = match digits.parse() {
        _ if digits.is_empty() => (!rides && !doubled).then_some(1),
        Ok(0) => None,
        Ok(range @ ..=MAX_RANGE) => Some(range),
        _ => return Err(format!("a range is at most {MAX_RANGE}")),
    };
    let steps = shapes.iter().flat_map(|&(dx, dy)| Cells::Square.leaps(Offset::new(dx, dy))).collect();
    Ok(Atom { steps, range, modifiers })
}

/// The steps that the direction letters choose. A pair such as `fl` is one direction where the atom has one that is
/// both, and otherwise two. Of an oblique atom such as `N`, one letter alone takes the two leaps that go most that way.
fn select(steps: &[Offset], modifiers: &str) -> Result<Vec<Offset>, String> {
    let letters: Vec<char> = modifiers.chars().filter(|&letter| "fblrvsh".contains(letter)).collect();
    let is_vertical = |letter| "fbv".contains(letter);
    let crosses = |first, second| is_vertical(first) != is_vertical(second);
    let points = |step: Offset, letter| match letter {
        'f' => step.dy > 0,
        'b' => step.dy < 0,
        'l' => step.dx < 0,
        'r' => step.dx > 0,
        'v' => step.dy != 0,
        _ => step.dx != 0,
    };
    let mostly = |step: Offset, letter| {
        let (along, across) = if is_vertical(letter) { (step.dy, step.dx) } else { (step.dx, step.dy) };
        points(step, letter) && along.abs() >= across.abs()
    };
    let is_oblique = steps.iter().any(|step| step.dx != 0 && step.dy != 0 && step.dx.abs() != step.dy.abs());
    let can_pair = steps.iter().all(|step| step.dx != 0 && step.dy != 0);
    let has_both_kinds = !can_pair && steps.iter().any(|step| step.dx != 0 && step.dy != 0);
    let mut chosen = if letters.is_empty() { steps.to_vec() } else { Vec::new() };
    let mut rest = &letters[..];
    while let [first, later @ ..] = rest {
        let (first, second) = (*first, later.first().copied());
        let (length, test): (usize, &dyn Fn(Offset) -> bool) = match second {
            Some(hand @ ('l' | 'r')) if first == 'h' && is_oblique => {
                (2, &move |step| bends_right(step) == (hand == 'r'))
            }
            _ if first == 'h' => {
                return Err("`h` follows a direction, as in `fhN`, or makes `hl` or `hr` of an oblique leap".into());
            }
            Some(second) if can_pair && "vs".contains(first) && (second == 'h' || crosses(first, second)) => {
                return Err(format!("`{first}{second}` is no direction: a pair begins with `f`, `b`, `l` or `r`"));
            }
            // Half of a king's steps is five of them.
            Some('h') if has_both_kinds => (2, &|step| points(step, first) || !points(-step, first)),
            Some('h') => (2, &|step| points(step, first)),
            Some(second) if second == first => (2, &|step| mostly(step, first)),
            // `fs` is the wide pair of forward leaps, `lv` the narrow pair to the left, and `fl` the one leap both.
            Some(second) if can_pair && crosses(first, second) => {
                (2, &move |step| points(step, first) && mostly(step, second))
            }
            _ if is_oblique => (1, &|step| mostly(step, first)),
            _ => (1, &|step| points(step, first)),
        };
        chosen.extend(steps.iter().filter(|&&step| test(step)));
        rest = &rest[length..];
    }
    chosen.sort_unstable();
    chosen.dedup();
    Ok(chosen)
}

/// Whether an oblique leap lies to the right of the rank or file that is nearest to it, looking along that line.
fn bends_right(Offset { dx, dy }: Offset) -> bool {
    (dx * dy > 0) == (dy.abs() > dx.abs())
}

/// A leap walked one square at a time, orthogonal steps first, over squares that hold one of `between`.
fn by_unit_steps(leap: Offset, between: Occupants) -> Route {
    let mut parts = Vec::new();
    let mut rest = leap;
    while rest != Offset::ZERO {
        let (wide, tall) = (rest.dx.abs() >= rest.dy.abs(), rest.dy.abs() >= rest.dx.abs());
        let step = Offset::new(rest.dx.signum() * i32::from(wide), rest.dy.signum() * i32::from(tall));
        parts.extend([Route::Step(step), holding(between)]);
        rest = rest.plus(-step);
    }
    parts.pop();
    Route::Sequence(parts)
}
