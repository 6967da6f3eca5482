//! The user's own game, as the start of a search. Its variants extend it, so that they keep every rule it has.

use crate::design::{Design, PieceDesign, Role};
use crate::{Error, sbg};
use boardwright_explain::Stakes;
use boardwright_rules::{Action, Cells, Piece, PieceKind, Player, Rules, Source, Square, Squares, Turn, View};
use std::collections::BTreeSet;

/// The copy that stands beside each variant of a game that is not bundled.
pub const ORIGINAL_FILE: &str = "original.bw";

#[derive(Clone, Debug)]
pub struct Original {
    pub(crate) title: String,
    pub(crate) fingerprint: u64,
    pub(crate) kinds: Vec<PieceKind>,
    pub(crate) design: Design,
    /// What a variant says to take over the rules and the options.
    pub(crate) preamble: String,
    /// The text of [`ORIGINAL_FILE`], if one is needed.
    pub(crate) copy: Option<String>,
    pub(crate) warnings: usize,
    /// The kinds whose loss ends the game.
    vital: Vec<usize>,
    /// The kinds whose move is declared with them.
    declared: Vec<usize>,
    /// Where the setup can be changed.
    open: Squares,
}

impl Original {
    /// Opens a bundled game by name, or else a file, with some options changed.
    pub fn open(game: &str, options: &[(&str, &str)]) -> Result<Original, Error> {
        let mut source = Source::open(game)?;
        let refuse = |reason: &str| Error::Refused(format!("cannot start from {game}: {reason}"));
        let mut checked = source.check(options)?;
        if source.is_sbg() {
            source = Source::from_text(ORIGINAL_FILE, &sbg::translated(&checked.rules));
            checked = source.check(&[])?;
        } else if Source::from_text(game, source.text()).check(options).is_err() {
            return Err(refuse("it extends another file, and variants can be made only of a game in one file"));
        }
        let rules = &checked.rules;
        let goes = |turn: &Turn| turn.moves.iter().any(|rule| matches!(rule.action, Action::Go { .. }));
        if rules.turns.len() != 2 || !rules.turns.iter().all(goes) {
            return Err(refuse("it must be a game for two players whose pieces move"));
        }
        if rules.board.cells != Cells::Square {
            return Err(refuse("new moves are designed only for square cells"));
        }
        let is_bundled = Source::bundled(game).is_some();
        let parent = if is_bundled { game.to_lowercase() } else { format!("\"{ORIGINAL_FILE}\"") };
        let settings = options.iter().map(|(name, value)| format!("\noption {name} = {value}"));
        let owned: Vec<usize> = (0..rules.kinds.len()).filter(|&kind| !rules.kinds[kind].neutral).collect();
        let is_vital = |&kind: &usize| {
            let piece = Piece::owned(kind, Player::First);
            Stakes::of(rules, piece) != Stakes::default()
                && rules.start.iter().filter(|start| start.1 == piece).count() == 1
        };
        let vital: Vec<usize> = owned.iter().copied().filter(is_vital).collect();
        Ok(Original {
            title: rules.name.replace(|letter: char| letter.is_control() || "\"“”".contains(letter), "'"),
            fingerprint: rules.fingerprint,
            kinds: rules.kinds.clone(),
            design: design(rules, &owned),
            preamble: format!("extends {parent}{}", settings.collect::<String>()),
            copy: (!is_bundled).then(|| source.text().into()),
            warnings: checked.warnings.len(),
            declared: owned
                .iter()
                .copied()
                .filter(|&kind| rules.move_names.contains(&rules.kinds[kind].name))
                .collect(),
            open: open_squares(rules, &vital),
            vital,
        })
    }

    pub(crate) fn is_open(&self, file: usize, rank: usize) -> bool {
        Square::new(file as i32, rank as i32).is_some_and(|square| self.open.contains(square))
    }

    pub(crate) fn is_vital(&self, piece: &PieceDesign) -> bool {
        piece.kind().is_some_and(|kind| self.vital.contains(&kind))
    }

    pub(crate) fn can_redesign(&self, kind: usize) -> bool {
        self.declared.contains(&kind)
    }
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
fn open_squares(rules: &Rules, vital: &[usize]) -> Squares {
    let is_open = |&&(square, piece): &&(Square, Piece)| {
        let opposite = rules.board.square_for(Player::Second, square).map(|square| (square, piece.flipped()));
        piece.owner == Some(Player::First)
            && opposite.is_some_and(|opposite| rules.start.contains(&opposite))
            && !vital.contains(&piece.kind)
            && !rules.marks.iter().any(|mark| mark.start.contains(square))
    };
    rules.start.iter().filter(is_open).map(|start| start.0).collect()
}
