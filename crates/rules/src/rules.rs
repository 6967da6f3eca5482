//! A game in the intermediate form: checked, with options applied, and written out once for each player.

use crate::{
    Action, Board, CellNumber, Cond, Die, Effect, Kind, Looks, MoveRule, Number, Occupants, Piece, PieceKind, Player,
    Set, Shuffle, Square, Squares, Stacks, Wording,
};
use std::collections::BTreeMap;

/// A game is stopped after this many plies unless its rules give another limit.
pub const DEFAULT_PLY_LIMIT: u32 = 2_000;
pub const MAX_PLY_LIMIT: u32 = 100_000;
/// A move of several steps ends after this many.
pub const MAX_STEPS_IN_MOVE: u32 = 64;
/// In looking for the longest run that a step begins, no more than this many steps are followed.
pub const MAX_STEPS_FOLLOWED: usize = 2_000;
/// The most move rules for one player, counting each piece, promotion and side of a square.
pub const MAX_MOVE_RULES: usize = 1_000;

/// Everything that a rules file says.
#[derive(Clone, Debug)]
pub struct Rules {
    pub name: String,
    /// One line on what the game is, or nothing.
    pub about: String,
    /// Each option's name and its value as text.
    pub options: Vec<(String, String)>,
    /// A hash of the rules' words and options. Comments, spacing and letter case do not change it.
    pub fingerprint: u64,
    /// What the fingerprint was in earlier releases, if a bundled game that these rules are or extend has been mended.
    pub former_fingerprints: Vec<u64>,
    /// What the players are called, such as Black and White. No part of the fingerprint.
    pub player_names: Option<[String; 2]>,
    pub board: Board,
    /// The lines of a board of points, each as its points in order.
    pub lines: Vec<Vec<Square>>,
    pub looks: Looks,
    pub wording: Wording,
    pub kinds: Vec<PieceKind>,
    /// The values that the rules give to pieces. They are advice, and no part of the fingerprint.
    pub worths: BTreeMap<Kind, f64>,
    /// The name of what is put on edges, if anything is.
    pub marker: Option<String>,
    pub marks: Vec<Mark>,
    pub counters: Vec<Counter>,
    pub numbers: Vec<CellNumber>,
    pub stacks: Option<Stacks>,
    pub dice: Vec<Die>,
    pub start: Vec<(Square, Piece)>,
    pub shuffles: Vec<Shuffle>,
    /// The rules for each player's turn: one entry in a puzzle, otherwise two.
    pub turns: Vec<Turn>,
    pub move_names: Vec<String>,
    pub ending_names: Vec<String>,
    pub scoring: Option<Scoring>,
    pub tracked: Vec<Tracked>,
    /// What must be true of a position that is read from text, each with the reason to give.
    pub requirements: Vec<(String, Cond)>,
    /// Positions are written as the chess family's FEN.
    pub uses_fen: bool,
    /// Positions are written as shogi's SFEN.
    pub uses_sfen: bool,
    pub ply_limit: u32,
    /// The rules give the limit, so reaching it is a draw. Otherwise it only stops a game that is still undecided.
    pub limit_is_written: bool,
}

impl Rules {
    /// Whether something stored under this fingerprint was made for this game.
    pub fn answers_to(&self, fingerprint: u64) -> bool {
        self.fingerprint == fingerprint || self.former_fingerprints.contains(&fingerprint)
    }

    pub fn players(&self) -> &'static [Player] {
        &Player::BOTH[..self.turns.len()]
    }

    pub fn turn(&self, player: Player) -> &Turn {
        &self.turns[player.index()]
    }

    /// Who moves after `player`, unless a move says otherwise.
    pub fn next(&self, player: Player) -> Player {
        if self.turns.len() == 1 { player } else { player.opponent() }
    }

    /// Every piece that could be on the board.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + '_ {
        self.kinds.iter().enumerate().flat_map(|(kind, declared)| {
            let owners: &[_] = if declared.neutral { &[None] } else { &[Some(Player::First), Some(Player::Second)] };
            owners.iter().map(move |&owner| Piece { kind, owner })
        })
    }

    /// Everything that a square could hold.
    pub fn occupants(&self) -> Occupants {
        self.pieces().map(Some).chain([None]).collect()
    }

    /// The counters that the rules' own words ask for, without the pair that follows the bonus through a swap.
    pub fn declared_counters(&self) -> &[Counter] {
        let added = if self.scoring.as_ref().is_some_and(|scoring| scoring.swapped.is_some()) { 2 } else { 0 };
        &self.counters[..self.counters.len() - added]
    }

    /// The other player's counter of the same name, or the counter itself if it is shared.
    pub fn counterpart(&self, counter: usize) -> usize {
        match self.counters[counter].owner {
            Some(Player::First) => counter + 1,
            Some(Player::Second) => counter - 1,
            None => counter,
        }
    }

    /// A piece's letter in a position.
    pub fn letter(&self, piece: Piece) -> char {
        let letter = self.kinds[piece.kind].letter;
        if piece.owner == Some(Player::Second) { letter.to_ascii_lowercase() } else { letter }
    }

    /// A piece as a position's text has it: its letter, or `+` and the letter of what it was promoted from.
    pub fn spelling(&self, piece: Piece) -> String {
        match self.kinds[piece.kind].promoted_from {
            Some(kind) => format!("+{}", self.letter(Piece { kind, ..piece })),
            None => self.letter(piece).into(),
        }
    }
}

/// A named set of squares that moves can change, such as the rooks that may still castle.
#[derive(Clone, Debug)]
pub struct Mark {
    pub name: String,
    pub start: Squares,
}

/// A number that moves can change.
#[derive(Clone, Debug)]
pub struct Counter {
    pub name: String,
    /// Whose it is, if each player has one.
    pub owner: Option<Player>,
    pub counts: Counts,
    pub start: i64,
}

/// What a counter counts. Hands and markers are part of a position when looking for repetitions; tallies are not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counts {
    /// Anything else. One that is not `written` is left out of a position's text, as the history is.
    Tally {
        written: bool,
    },
    Hand(Kind),
    Markers,
}

impl Counts {
    pub fn is_tally(self) -> bool {
        matches!(self, Counts::Tally { .. })
    }
}

/// How points are counted.
#[derive(Clone, Debug)]
pub struct Scoring {
    /// The first player's points less the second's.
    pub margin: Number,
    /// Added to the margin. It may have a fraction, as komi does.
    pub bonus: f64,
    /// Where a swap can pass the bonus on: a counter that is 1 while the other player has it.
    pub swapped: Option<usize>,
}

/// Pieces that an ending follows through a repetition, such as those being chased.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tracked {
    /// The set is judged after each of this player's moves.
    pub player: Player,
    pub set: Set,
    /// What is true of such a piece, in the author's words.
    pub description: String,
}

/// What one player may do, and what follows.
#[derive(Clone, Debug, Default)]
pub struct Turn {
    /// Where two rules of one priority offer the same step, it belongs to the earlier.
    pub moves: Vec<MoveRule>,
    /// Applied before the first step of every move.
    pub before: Vec<Effect>,
    /// Applied after the last step of every move.
    pub after: Vec<Effect>,
    /// No step may leave one of these true, were the move to end with it and `after` be applied.
    pub bans: Vec<Ban>,
    /// Tried in order after this player's move; the first that holds ends the game.
    pub endings: Vec<Ending>,
}

impl Turn {
    /// One more than the highest [`MoveRule::stage`].
    pub fn stages(&self) -> usize {
        self.moves.iter().map(|rule| rule.stage.max(rule.next_stage.unwrap_or(0)) + 1).max().unwrap_or(1)
    }

    /// For each rule, the greatest length of a run that one of its steps begins, or `usize::MAX` if runs can go round.
    pub fn longest_runs(&self) -> Vec<usize> {
        let (mut from_stage, mut before) = (vec![0; self.stages()], Vec::new());
        let of = |rule: &MoveRule, from_stage: &[usize]| match rule.next_stage {
            Some(stage) if rule.is_longest() => rule.details.length.saturating_add(from_stage[stage]),
            _ => rule.details.length,
        };
        // What still grows once every stage has had its turn is on a cycle, or leads to one.
        for round in 0..4 * self.stages() {
            before.clone_from(&from_stage);
            for rule in &self.moves {
                let run = of(rule, &before);
                if run > from_stage[rule.stage] {
                    from_stage[rule.stage] = if round > self.stages() { usize::MAX } else { run };
                }
            }
        }
        self.moves.iter().map(|rule| of(rule, &from_stage)).collect()
    }

    /// Whether the step after one by this rule starts where that one did, because it left the moving piece alone.
    pub fn keeps_origin(&self, player: Player, rule: &MoveRule) -> bool {
        let goes_next =
            |next: &MoveRule| Some(next.stage) == rule.next_stage && matches!(next.action, Action::Go { .. });
        rule.stage > 0
            && match rule.action {
                Action::Pass => rule.next_stage.is_some(),
                Action::Go { .. } | Action::Send { .. } | Action::Swap => false,
                Action::Pick { takes, .. } => takes,
                Action::Drop { piece, .. } if piece.owner == Some(player) => false,
                Action::Drop { .. } | Action::Build { .. } => self.moves.iter().any(goes_next),
            }
    }
}

/// A condition that a step may not leave true.
#[derive(Clone, Debug)]
pub struct Ban {
    pub name: String,
    pub when: Cond,
}

/// A way for the game to end.
#[derive(Clone, Debug)]
pub struct Ending {
    /// An index into [`Rules::ending_names`].
    pub name: usize,
    pub when: Cond,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// In a puzzle, `Win(Second)` is failure.
    Win(Player),
    Draw,
    ByScore,
}
