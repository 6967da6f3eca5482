//! Move rules that other rules keep from ever being used, whatever stands on the board.

use super::occupants::bounds;
use crate::{Action, Cond, Effect, MoveRule, Occupants, Offset, Path, Piece, Player, Rules, Set, Turn};

/// The proofs give up after so many steps.
const MAX_WORK: usize = 2_000_000;
/// The most parts, in all its words, that a path is compared by.
const MAX_SPELLED: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// The rule with this name offers the same steps, and they belong to it.
    Merged(usize),
    /// The rule with this name is legal whenever this one would be, and has priority.
    Outranked(usize),
    /// No step that continues with it has just moved such a piece.
    NoPiece,
}

impl Obstacle {
    pub fn describe(self, rules: &Rules) -> String {
        match self {
            Obstacle::Merged(name) => format!(
                "`{}` comes first and joins the same squares, which makes them one move; tell the two apart with `if`, or make one a `named move`",
                rules.move_names[name]
            ),
            Obstacle::Outranked(name) => {
                format!("`{}` is legal whenever it is, and has priority", rules.move_names[name])
            }
            Obstacle::NoPiece => "only the piece that has just moved can go on, and it is never this one".to_owned(),
        }
    }
}

/// For each of a player's rules, what keeps it from being used.
pub(super) fn obstacles(rules: &Rules, player: Player) -> Vec<Option<Obstacle>> {
    let (turn, mut work) = (rules.turn(player), MAX_WORK);
    let movers = movers(turn, player);
    let words: Vec<_> = turn.moves.iter().map(|rule| words(rules, &rule.action, &mut work)).collect();
    let obstacle = |(index, rule): (usize, &MoveRule)| match rule.action {
        Action::Go { kind, .. } if !movers[rule.stage].contains(Some(Piece::owned(kind, player))) => {
            Some(Obstacle::NoPiece)
        }
        _ => rival(turn, index, &words, &mut work),
    };
    turn.moves.iter().enumerate().map(obstacle).collect()
}

/// What keeps a move from being played, if that is another rule.
pub(crate) fn obstacle(rules: &Rules, name: usize) -> Option<Obstacle> {
    let each = obstacles(rules, Player::First).into_iter().zip(&rules.turn(Player::First).moves);
    each.filter(|(_, rule)| rule.name == name).find_map(|(obstacle, _)| obstacle)
}

/// What may stand where a step of each stage starts.
fn movers(turn: &Turn, player: Player) -> Vec<Occupants> {
    let mut movers = vec![Occupants::NONE; turn.stages()];
    movers[0] = Occupants::ALL;
    for _ in 0..turn.stages() {
        for (rule, next) in turn.moves.iter().filter_map(|rule| Some((rule, rule.next_stage?))) {
            let left = match rule.action {
                _ if rule.effects.iter().any(Effect::places_pieces) => Occupants::ALL,
                _ if turn.keeps_origin(player, rule) => movers[rule.stage],
                Action::Go { kind, promotion, .. } => {
                    Piece::owned(promotion.map_or(kind, |new| new.kind), player).into()
                }
                Action::Drop { piece, .. } => piece.into(),
                Action::Build { .. } | Action::Send { .. } | Action::Pick { .. } => Occupants::ALL,
                Action::Pass | Action::Swap => Occupants::NONE,
            };
            movers[next] = movers[next] | left;
        }
    }
    movers
}

/// One way through a path: where it ends, and what it asks of each square on the way.
#[derive(Clone)]
struct Word<'a> {
    end: Offset,
    tests: Vec<(Offset, &'a Set)>,
}

static ON_BOARD: Set = Set::EVERYWHERE;

/// `None` if they are too many.
fn words<'a>(rules: &Rules, action: &'a Action, work: &mut usize) -> Option<Vec<Word<'a>>> {
    let mut words = vec![Word { end: Offset::ZERO, tests: Vec::new() }];
    match action {
        Action::Go { path, .. } | Action::Send { path, .. } => {
            let mut room = MAX_SPELLED.min(*work);
            let spelled = spell(rules, path, words, &mut room);
            *work -= MAX_SPELLED.min(*work) - room;
            return spelled;
        }
        Action::Drop { squares, .. } | Action::Build { squares, .. } | Action::Pick { squares, .. } => {
            require(&mut words[0], squares)
        }
        Action::Pass | Action::Swap => {}
    }
    Some(words)
}

fn require<'a>(word: &mut Word<'a>, set: &'a Set) {
    match set {
        Set::And(a, b) => [a, b].into_iter().for_each(|part| require(word, part)),
        _ => word.tests.push((word.end, set)),
    }
}

fn spell<'a>(rules: &Rules, path: &'a Path, mut words: Vec<Word<'a>>, room: &mut usize) -> Option<Vec<Word<'a>>> {
    *room = room.checked_sub(1 + words.iter().map(|word| 1 + word.tests.len() / 4).sum::<usize>())?;
    match path {
        Path::Step(step) => {
            for word in &mut words {
                word.end = word.end.plus(*step);
                require(word, &ON_BOARD);
            }
            words.retain(|word| {
                word.end.dx.abs() < rules.board.width as i32 && word.end.dy.abs() < rules.board.height as i32
            });
        }
        Path::Test(set) => words.iter_mut().for_each(|word| require(word, set)),
        Path::Sequence(parts) => return parts.iter().try_fold(words, |words, part| spell(rules, part, words, room)),
        Path::Choice(parts) => {
            let each = parts.iter().map(|part| spell(rules, part, words.clone(), room));
            return Some(each.collect::<Option<Vec<_>>>()?.concat());
        }
        Path::Repeat(body) => {
            let mut longest = words.clone();
            while !longest.is_empty() {
                longest = spell(rules, body, longest, room)?;
                words.extend(longest.iter().cloned());
            }
        }
    }
    Some(words)
}

/// A rule that, perhaps with others, takes every step that the rule with this index offers.
fn rival(turn: &Turn, index: usize, words: &[Option<Vec<Word>>], work: &mut usize) -> Option<Obstacle> {
    let rule = &turn.moves[index];
    let claim = |(place, other): (usize, &MoveRule)| {
        if other.stage != rule.stage || !is_implied(&other.guard, &rule.guard) {
            return None;
        }
        let is_alike = other.action.is_spelled_like(&rule.action) && other.details.label == rule.details.label;
        let outranks = other.priority < rule.priority && other.ban == Cond::NEVER && turn.bans.is_empty();
        match other.action {
            Action::Pass | Action::Swap if outranks => Some((place, Obstacle::Outranked(other.name))),
            _ if is_alike && outranks => Some((place, Obstacle::Outranked(other.name))),
            _ => (is_alike && other.priority == rule.priority && place < index)
                .then_some((place, Obstacle::Merged(other.name))),
        }
    };
    let rivals: Vec<_> = turn.moves.iter().enumerate().filter_map(claim).collect();
    let takes_all = |&&(place, _): &&(usize, Obstacle)| match (&turn.moves[place].action, &rule.action) {
        (Action::Go { path: theirs, .. }, Action::Go { path, .. }) => theirs == path,
        (action, _) => matches!(action, Action::Pass | Action::Swap),
    };
    if let Some(&(_, obstacle)) = rivals.iter().find(takes_all) {
        return Some(obstacle);
    }
    let mut found = None;
    for word in words[index].as_ref()? {
        let mut takes = |other: &Word| {
            *work =
                work.saturating_sub(1 + if other.end == word.end { other.tests.len() * word.tests.len() } else { 0 });
            *work > 0 && other.end == word.end && other.tests.iter().all(|&(at, test)| passes(word, at, test))
        };
        found = Some(rivals.iter().find(|(place, _)| words[*place].iter().flatten().any(&mut takes))?.1);
    }
    found
}

fn is_implied(cond: &Cond, by: &Cond) -> bool {
    *cond == Cond::ALWAYS || cond == by || matches!(by, Cond::And(a, b) if is_implied(cond, a) || is_implied(cond, b))
}

/// Whether a square of a word is sure to pass a test, given those that the word has put it to.
fn passes(word: &Word, at: Offset, test: &Set) -> bool {
    let known = || word.tests.iter().filter(|(place, _)| *place == at).map(|&(_, set)| set);
    let possible = known().fold(Occupants::ALL, |all, set| all & bounds(set).0);
    let is_within = |set: &Set| match (set, test) {
        (Set::Fixed(some), Set::Fixed(all)) => (**some - **all).is_empty(),
        _ => set == test,
    };
    known().next().is_some() && !possible.meets(!bounds(test).1) || known().any(is_within)
}
