//! Standard algebraic notation, for any game of the chess family. It is tied to the rules by two letters: `P` is the
//! piece that goes unnamed, and `K` the one that castles.

use crate::error::quoted;
use boardwright_engine::{Position, Step};
use boardwright_rules::{Action, Effect, MoveRule, Rules, Square};
use std::cmp::Ordering;

const PAWN: u8 = b'P';
const KING: u8 = b'K';

/// Whether a game has several kinds of piece, which go from square to square in one step.
pub(crate) fn applies_to(rules: &Rules) -> bool {
    let mut actions = rules.turns.iter().flat_map(|turn| &turn.moves).map(|rule| &rule.action);
    (rules.uses_fen || rules.kinds.len() > 1)
        && rules.marker.is_none()
        && rules.stacks.is_none()
        && rules.kinds.iter().all(|kind| kind.promoted_from.is_none())
        && rules.move_rules().all(|rule| {
            rule.details.label.is_empty() && !matches!(rule.action, Action::Send { .. } | Action::Pick { .. })
        })
        && rules.turns.iter().all(|turn| turn.stages() == 1)
        && actions.any(|action| matches!(action, Action::Go { .. }))
}

/// What SAN can say of a step that moves or drops a piece.
struct Facts {
    piece: u8,
    origin: Option<Square>,
    target: Square,
    promotion: Option<u8>,
    is_choice: bool,
    takes_in_passing: bool,
    /// `Greater` is castling towards the last file, and `Equal` is not castling.
    wing: Ordering,
}

impl Facts {
    fn of(position: &Position, step: Step) -> Option<Facts> {
        let (rules, target) = (position.game().rules(), step.target()?);
        let MoveRule { action, effects, .. } = position.game().rule(position.turn(), step);
        let letter = |kind: usize| rules.kinds[kind].letter as u8;
        let (piece, origin, promotion) = match action {
            Action::Go { kind, promotion, .. } => (letter(*kind), step.origin(), promotion.map(|to| letter(to.kind))),
            Action::Drop { piece, .. } => (letter(piece.kind), None, None),
            _ => return None,
        };
        let files = origin.map_or(0, |origin| target.file() - origin.file());
        let puts =
            |something: bool| effects.iter().any(|e| matches!(e, Effect::Put(put, _) if put.is_some() == something));
        let takes_own = position.occupant(target).is_some_and(|taken| taken.owner == Some(position.turn()));
        Some(Facts {
            piece,
            origin,
            target,
            promotion,
            is_choice: action.choice().is_some(),
            takes_in_passing: piece == PAWN && files != 0 && puts(false),
            wing: if piece == KING && (files.abs() > 1 || takes_own) && puts(true) {
                files.cmp(&0)
            } else {
                Ordering::Equal
            },
        })
    }

    fn captures(&self, position: &Position) -> bool {
        self.takes_in_passing || position.occupant(self.target).is_some()
    }
}

/// A legal step in SAN, such as `Nbxd7+`. In a game that SAN does not suit, it is the step's usual name.
pub fn san(position: &mut Position, step: Step) -> String {
    let Some(facts) = Facts::of(position, step).filter(|_| applies_to(position.game().rules())) else {
        return position.game().move_name(position.turn(), &[step]);
    };
    let (piece, target) = (char::from(facts.piece), facts.target);
    let name = match (facts.wing, facts.origin) {
        (Ordering::Greater, _) => "O-O".to_owned(),
        (Ordering::Less, _) => "O-O-O".to_owned(),
        (_, None) => format!("{piece}@{target}"),
        (_, Some(origin)) => {
            let mut name = String::from_iter((facts.piece != PAWN).then_some(piece));
            name += &distinction(position, &facts, origin);
            name.extend(facts.captures(position).then_some('x'));
            name += &target.to_string();
            name.extend(facts.promotion.into_iter().flat_map(|letter| ['=', letter.into()]));
            name
        }
    };
    position.play_unchecked(step);
    let sign = match is_in_check(position) {
        true if position.winner().is_some_and(|winner| winner != position.turn()) => "#",
        true => "+",
        false => "",
    };
    position.undo();
    name + sign
}

/// As much of a step's origin as tells it from the others of its piece to the same square.
fn distinction(position: &mut Position, facts: &Facts, origin: Square) -> String {
    let mut legal = Vec::new();
    position.perft_steps(&mut legal);
    legal.retain(|step| step.target() == Some(facts.target) && step.origin() != Some(origin));
    let alike = legal.iter().filter_map(|&step| Facts::of(position, step)).filter(|other| other.piece == facts.piece);
    let rivals: Vec<_> = alike.filter_map(|other| other.origin).collect();
    let (name, needs_file) = (origin.to_string(), facts.piece == PAWN && facts.captures(position));
    if rivals.is_empty() && !needs_file {
        String::new()
    } else if rivals.iter().all(|rival| rival.file() != origin.file()) {
        name[..1].to_owned()
    } else if !needs_file && rivals.iter().all(|rival| rival.rank() != origin.rank()) {
        name[1..].to_owned()
    } else {
        name
    }
}

/// Whether the player to move stands as no move of theirs may leave them.
fn is_in_check(position: &Position) -> bool {
    let bans = &position.game().rules().turn(position.turn()).bans;
    bans.iter().any(|ban| ban.is_about_position() && position.scene(None).holds(&ban.when))
}

/// What a move's text asks for.
#[derive(Default)]
struct Pattern {
    piece: Option<u8>,
    file: Option<i32>,
    rank: Option<i32>,
    is_drop: bool,
    /// Castling has none.
    target: Option<Square>,
    promotion: Option<u8>,
    wing: Option<Ordering>,
}

impl Pattern {
    /// Reads from the end, where the target is.
    fn parse(text: &[u8]) -> Option<Pattern> {
        if matches!(text, [b'O' | b'o' | b'0', ..]) && text.iter().all(|letter| b"Oo0-".contains(letter)) {
            let circles = text.iter().filter(|&&letter| letter != b'-').count();
            let wing = *[Ordering::Greater, Ordering::Less].get(circles.checked_sub(2)?)?;
            return Some(Pattern { wing: Some(wing), ..Pattern::default() });
        }
        let mut rest = text;
        let promotion =
            take(&mut rest, |letter| letter.is_ascii_alphabetic()).map(|letter| letter.to_ascii_uppercase());
        take(&mut rest, |letter| promotion.is_some() && b"=/".contains(&letter));
        let (rank, file) = (take_rank(&mut rest)?, take_file(&mut rest)?);
        let is_drop = take(&mut rest, |letter| b"x:-@".contains(&letter)) == Some(b'@');
        let (target, rank, file) = (Square::new(file, rank)?, take_rank(&mut rest), take_file(&mut rest));
        let piece = take(&mut rest, |letter| letter.is_ascii_uppercase());
        rest.is_empty().then_some(Pattern { piece, file, rank, is_drop, target: Some(target), promotion, wing: None })
    }

    /// Of a step to the right square.
    fn matches(&self, position: &Position, step: Step) -> bool {
        let Some(facts) = Facts::of(position, step) else { return false };
        if let Some(wing) = self.wing {
            return facts.wing == wing;
        }
        let is_the_piece = match self.piece {
            Some(piece) => facts.piece == piece,
            None if self.file.is_some() && self.rank.is_some() => true,
            None => facts.piece == PAWN && (self.file.is_some() || !facts.captures(position)),
        };
        is_the_piece
            && facts.origin.is_none() == self.is_drop
            && self.file.is_none_or(|file| facts.origin.is_some_and(|origin| origin.file() == file))
            && self.rank.is_none_or(|rank| facts.origin.is_some_and(|origin| origin.rank() == rank))
            && (self.promotion == facts.promotion || (self.promotion.is_none() && !facts.is_choice))
    }
}

fn take(rest: &mut &[u8], is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
    let (&last, before) = rest.split_last().filter(|(last, _)| is_wanted(**last))?;
    *rest = before;
    Some(last)
}

fn take_file(rest: &mut &[u8]) -> Option<i32> {
    take(rest, |letter| letter.is_ascii_lowercase()).map(|letter| i32::from(letter - b'a'))
}

fn take_rank(rest: &mut &[u8]) -> Option<i32> {
    let mut digit = || take(rest, |letter| letter.is_ascii_digit()).map(|digit| i32::from(digit - b'0'));
    Some(digit()? + 10 * digit().unwrap_or(0) - 1)
}

/// Why a text names no step.
pub(crate) enum Miss {
    Unreadable,
    Illegal,
    Ambiguous([Step; 2]),
}

impl Miss {
    pub fn describe(self, position: &mut Position, text: &str) -> String {
        let text = quoted(text);
        match self {
            Miss::Unreadable => format!("{text} is not a move"),
            Miss::Illegal => format!("{text} is not a legal move in {position}"),
            Miss::Ambiguous([one, other]) => {
                format!("{text} could be {} or {}", san(position, one), san(position, other))
            }
        }
    }
}

/// The same as [`find`] for the usual spellings, without listing steps to other squares. `room` is scratch.
pub(crate) fn find_quickly(position: &mut Position, room: &mut Vec<Step>, text: &str) -> Option<Step> {
    let pattern = Pattern::parse(text.as_bytes())?;
    position.steps_to(pattern.target?, room);
    choose(position, room, &[pattern]).ok()
}

/// The legal step that a text names. Long forms, figurines and text all in one letter case are read too.
pub(crate) fn find(position: &Position, legal: &[Step], text: &str) -> Result<Step, Miss> {
    let missed = match choose(position, legal, Pattern::parse(text.as_bytes()).as_slice()) {
        Err(missed @ (Miss::Unreadable | Miss::Illegal)) => missed,
        settled => return settled,
    };
    let plain: String = text
        .trim_end_matches(['+', '#'])
        .trim_end_matches("e.p.")
        .trim_end_matches("ep")
        .chars()
        .map(plain_letter)
        .collect();
    let mut spellings = vec![plain.clone().into_bytes()];
    if !plain.contains(char::is_lowercase) || !plain.contains(char::is_uppercase) {
        spellings = vec![plain.to_ascii_lowercase().into_bytes(); 2];
        spellings[1].iter_mut().take(1).for_each(u8::make_ascii_uppercase);
    }
    let patterns: Vec<_> = spellings.iter().filter_map(|spelling| Pattern::parse(spelling)).collect();
    if patterns.is_empty() { Err(missed) } else { choose(position, legal, &patterns) }
}

fn choose(position: &Position, legal: &[Step], patterns: &[Pattern]) -> Result<Step, Miss> {
    let mut found = None;
    for pattern in patterns {
        for &step in legal.iter().filter(|step| pattern.target.is_none() || step.target() == pattern.target) {
            if pattern.matches(position, step)
                && let Some(other) = found.replace(step).filter(|&other| other != step)
            {
                return Err(Miss::Ambiguous([other, step]));
            }
        }
    }
    found.ok_or(if patterns.is_empty() { Miss::Unreadable } else { Miss::Illegal })
}

/// A figurine's letter, or the ASCII for a typographer's sign.
fn plain_letter(letter: char) -> char {
    match letter {
        '♔'..='♟' => b"KQRBNP"[(letter as usize - '♔' as usize) % 6].into(),
        '×' => 'x',
        '‐'..='—' => '-',
        other => other,
    }
}
