//! The user's own game, as the start of a search. Its variants extend it, so that they keep every rule it has.

use crate::design::{Design, PieceDesign, Role};
use crate::writing::quotable;
use crate::{Error, sbg};
use boardwright_engine::{Game, Rng};
use boardwright_explain::Stakes;
use boardwright_rules::analysis::Ranges;
use boardwright_rules::{Action, Piece, Player, Rules, Source, Square, Turn, View, bundled_names};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The random games in which a counter that might overflow is given the chance.
const OVERFLOW_TRIALS: u64 = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Original {
    pub(crate) title: String,
    pub(crate) fingerprint: u64,
    /// Those that a checkpoint of an earlier release may have for the same rules.
    pub(crate) former_fingerprints: Vec<u64>,
    /// Each kind's name and letter.
    pub(crate) kinds: Vec<(String, char)>,
    pub(crate) design: Design,
    /// What a variant says to take over the rules and the options.
    pub(crate) preamble: String,
    /// The name and text of each file that must stand beside a variant. Each extends the next.
    pub(crate) copies: Vec<(String, String)>,
    pub(crate) warnings: usize,
    /// The kinds whose loss ends the game.
    vital: Vec<usize>,
    /// The kinds whose move is declared with them.
    declared: Vec<usize>,
    /// The files and ranks where the setup can be changed.
    open: Vec<(usize, usize)>,
}

fn try_for_overflow(rules: &Rules) -> Result<(), boardwright_engine::Error> {
    if Ranges::of(rules).safe_start(rules).is_some() {
        return Ok(());
    }
    let game = Game::new(rules.clone())?;
    let overflow = game.watch_overflow();
    game.start().playouts(&mut Rng::new(0), OVERFLOW_TRIALS);
    overflow.check()
}

impl Original {
    /// Opens a bundled game by name, or else a file, with some options changed.
    pub fn open(game: &str, options: &[(&str, &str)]) -> Result<Original, Error> {
        Original::of(&Source::open(game)?, options)
    }

    pub fn of(source: &Source, options: &[(&str, &str)]) -> Result<Original, Error> {
        let checked = source.check(options)?;
        let rules = &checked.rules;
        if source.is_sbg() {
            return Original::of(&Source::from_text("original.bw", &sbg::translated(rules)), &[]);
        }
        let goes = |turn: &Turn| turn.moves.iter().any(|rule| matches!(rule.action, Action::Go { .. }));
        if rules.turns.len() != 2 || !rules.turns.iter().all(goes) {
            let reason = "it must be a game for two players whose pieces move";
            return Err(Error::Refused(format!("cannot start from {}: {reason}", source.name())));
        }
        try_for_overflow(rules)
            .map_err(|error| Error::Refused(format!("cannot start from {}: {error}", source.name())))?;
        let settings = options.iter().map(|(name, value)| format!("\noption {name} = {value}"));
        let owned: Vec<usize> = (0..rules.kinds.len()).filter(|&kind| !rules.kinds[kind].neutral).collect();
        let is_vital = |&kind: &usize| {
            let piece = Piece::owned(kind, Player::First);
            Stakes::of(rules, piece) != Stakes::default()
                && rules.start.iter().filter(|start| start.1 == piece).count() == 1
        };
        let vital: Vec<usize> = owned.iter().copied().filter(is_vital).collect();
        let is_declared = |&kind: &usize| rules.move_names.contains(&rules.kinds[kind].name);
        let (extends, copies) = copied(&source.lineage()?);
        Ok(Original {
            title: quotable(&rules.name),
            fingerprint: rules.fingerprint,
            former_fingerprints: rules.former_fingerprints.clone(),
            kinds: rules.kinds.iter().map(|kind| (kind.name.clone(), kind.letter)).collect(),
            design: design(rules, &owned),
            preamble: extends + &settings.collect::<String>(),
            copies,
            warnings: checked.warnings.len(),
            declared: owned.iter().copied().filter(is_declared).collect(),
            open: open_squares(rules, &vital),
            vital,
        })
    }

    /// What a variant's `extends` finds, unless that is a bundled game.
    pub(crate) fn parent(&self) -> Option<Source> {
        let sources = self.copies.iter().rev().map(|(name, text)| Source::from_text(name, text));
        sources.reduce(|parent, child| child.extending(parent))
    }

    pub(crate) fn is_open(&self, file: usize, rank: usize) -> bool {
        self.open.contains(&(file, rank))
    }

    pub(crate) fn is_vital(&self, piece: &PieceDesign) -> bool {
        piece.kind().is_some_and(|kind| self.vital.contains(&kind))
    }

    pub(crate) fn can_redesign(&self, kind: usize) -> bool {
        self.declared.contains(&kind)
    }
}

/// The statement that extends the first of a lineage, and copies of its files that find each other in any folder.
fn copied(lineage: &[Source]) -> (String, Vec<(String, String)>) {
    let (mut extends, mut copies) = (String::new(), Vec::new());
    for (depth, source) in lineage.iter().enumerate().rev() {
        let is_same = |name: &&str| Source::bundled(name).is_some_and(|bundled| bundled.text() == source.text());
        if let Some(name) = bundled_names().into_iter().find(is_same) {
            (extends, copies) = (format!("extends {name}"), Vec::new());
            continue;
        }
        let is_extends = |line: &str| {
            let word = line.split(|letter: char| letter.is_whitespace() || "\"“".contains(letter)).next();
            !extends.is_empty() && word.is_some_and(|word| word.eq_ignore_ascii_case("extends"))
        };
        let lines = source.own_text().split('\n').map(|line| if is_extends(line) { &extends } else { line });
        let name = if depth == 0 { "original.bw".into() } else { format!("original-{}.bw", depth + 1) };
        copies.insert(0, (name.clone(), lines.collect::<Vec<_>>().join("\n")));
        extends = format!("extends \"{name}\"");
    }
    (extends, copies)
}

fn design(rules: &Rules, owned: &[usize]) -> Design {
    let board = &rules.board;
    let mut ranks = vec![vec![None; board.width]; board.height];
    for (square, piece) in rules.start.iter().filter(|(_, piece)| piece.owner == Some(Player::First)) {
        ranks[square.rank() as usize][square.file() as usize] = owned.iter().position(|&kind| kind == piece.kind);
    }
    Design {
        width: board.width,
        height: board.height,
        rotated: board.view == View::Rotated,
        pieces: owned.iter().map(|&kind| PieceDesign { role: Role::Kept(kind), gaits: Vec::new() }).collect(),
        ranks,
        goals: BTreeSet::new(),
        promotion: 0,
        needless: BTreeSet::new(),
    }
}

/// The squares where both players start alike, but for those of a vital piece or a mark, on which other rules rely.
fn open_squares(rules: &Rules, vital: &[usize]) -> Vec<(usize, usize)> {
    let is_open = |&&(square, piece): &&(Square, Piece)| {
        let opposite = rules.board.square_for(Player::Second, square).map(|square| (square, piece.flipped()));
        piece.owner == Some(Player::First)
            && opposite.is_some_and(|opposite| rules.start.contains(&opposite))
            && !vital.contains(&piece.kind)
            && !rules.marks.iter().any(|mark| mark.start.contains(square))
    };
    rules.start.iter().filter(is_open).map(|(square, _)| (square.file() as usize, square.rank() as usize)).collect()
}
