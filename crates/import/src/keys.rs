//! Every key of the format, the form of its value, and whether it can be honoured.

use crate::types::Type;
use boardwright_rules::{Square, Squares};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

pub(crate) const MAX_FILES: usize = 12;
pub(crate) const MAX_RANKS: usize = 10;
const MAX_NUMBER: usize = 10_000;
pub(crate) const COLOURS: [&str; 2] = ["White", "Black"];

#[derive(Clone, Copy)]
pub(crate) enum Form {
    Flag,
    Number,
    File,
    Rank,
    OneOf(&'static [&'static str]),
    Text,
    Region,
    Piece,
    Pieces,
    /// As in `q:1 r:2`.
    Limits,
    /// As in `p:g s:g`.
    Promotions,
    /// It is about display or about the engine's play.
    Ignored,
    /// It can be honoured only where it is switched off.
    Refused,
}

#[derive(Clone)]
pub(crate) enum Value {
    /// Also a flag as 0 or 1, and a file or rank from 1.
    Number(usize),
    Text(String),
    Region(Squares),
    Pieces(BTreeSet<Type>),
    /// `*`
    AnyPiece,
    Limits(BTreeMap<Type, usize>),
    Promotions(BTreeMap<Type, Option<Type>>),
}

pub(crate) struct Key {
    pub form: Form,
    /// The settings that it sets. Of two keys in a section, the one that sets fewer prevails.
    pub sets: Vec<String>,
}

const RESULTS: &[&str] = &["win", "loss", "draw"];

/// `…` stands for `White` or `Black`, and `?` for those or for nothing, which means both.
const FORMS: &[(Form, &str)] = &[
    (
        Form::Flag,
        "adjudicateFullBoard blastOnCapture capturesToHand castling checkCounting checking connectDiagonal
        connectHorizontal connectVertical doubleStep dropChecks dropLoop extinctionClaim extinctionPseudoRoyal
        firstRankPawnDrops flagPieceSafe flyingGeneral freeDrops immobilityIllegal mandatoryPawnPromotion
        mandatoryPiecePromotion mustCapture mustDrop nFoldValueAbsolute oppositeCastling pass? passOnStalemate?
        perpetualCheckIllegal pieceDrops promotionZonePawnDrops shogiPawnDropMateIllegal stalematePieceCount",
    ),
    (
        Form::Number,
        "collinearN connectN connectNxN dropNoDoubledCount extinctionOpponentPieceCount extinctionPieceCount
        flagPieceCount nFoldRule nMoveRule",
    ),
    (
        Form::File,
        "castlingKingFile castlingKingsideFile castlingQueensideFile castlingRookKingsideFile
        castlingRookQueensideFile maxFile",
    ),
    (Form::Rank, "castlingRank maxRank soldierPromotionRank"),
    (Form::OneOf(RESULTS), "checkmateValue connectValue nFoldValue stalemateValue"),
    (Form::OneOf(&["win", "loss", "draw", "none"]), "extinctionValue"),
    (Form::OneOf(&["unweighted", "whitedrawodds", "blackdrawodds", "janggi", "none"]), "materialCounting"),
    (
        Form::OneOf(&["reversi", "ataxx", "quadwrangle", "snort", "anyside", "top", "none"]),
        "enclosingDrop flipEnclosedPieces",
    ),
    (Form::Text, "startFen"),
    (Form::Region, "doubleStepRegion… dropRegion… enPassantRegion? enclosingDropStart flagRegion? promotionRegion…"),
    (Form::Piece, "castlingKingPiece? dropNoDoubled flagPiece? mustDropType"),
    (
        Form::Pieces,
        "castlingRookPieces? connectPieceTypes enPassantTypes? extinctionPieceTypes nMoveRuleTypes?
        promotionPawnTypes? promotionPieceTypes?",
    ),
    (Form::Limits, "promotionLimit"),
    (Form::Promotions, "promotedPieceType"),
    (Form::Ignored, "pieceToCharTable pieceValueEg pieceValueMg pocketSize variantTemplate wallingRegion?"),
    (
        Form::Refused,
        "bikjangRule blastImmuneTypes cambodianMoves castlingDroppedPiece castlingWins chasingRule chess960
        connectRegion1… connectRegion2… countingRule diagonalLines doubleStepRank doubleStepRankMin dropOnTop
        dropOppositeColoredBishop dropPromoted dupleCheck flagMove flagPieceBlockedWin gating makpongRule
        moveRepetitionIllegal mutuallyImmuneTypes petrifyBlastPieces petrifyOnCaptureTypes pieceDemotion
        piecePromotionOnCapture promotionRank seirawanGating shatarMateRule sittuyinPromotion sittuyinRookDrop
        tripleStepRegion… twoBoards wallOrMove wallingRule",
    ),
];

/// Keys that stand for others.
const ALIASES: &[(&str, Form, &[&str])] = &[
    ("pawnTypes", Form::Pieces, &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"]),
    ("castlingRookPiece", Form::Pieces, &["castlingRookPieces"]),
    ("whiteFlag", Form::Region, &["flagRegionWhite"]),
    ("blackFlag", Form::Region, &["flagRegionBlack"]),
    ("whiteDropRegion", Form::Region, &["dropRegionWhite"]),
    ("blackDropRegion", Form::Region, &["dropRegionBlack"]),
];

/// All but the keys that define pieces.
pub(crate) static KEYS: LazyLock<HashMap<String, Key>> = LazyLock::new(|| {
    let mut keys = HashMap::new();
    let alone = |name: String, form| (name.clone(), Key { form, sets: vec![name] });
    for (form, name) in FORMS.iter().flat_map(|(form, names)| names.split_whitespace().map(|name| (*form, name))) {
        let Some(stem) = name.strip_suffix(['?', '…']) else {
            keys.extend([alone(name.to_owned(), form)]);
            continue;
        };
        let coloured = COLOURS.map(|colour| format!("{stem}{colour}"));
        keys.extend(name.ends_with('?').then(|| (stem.to_owned(), Key { form, sets: coloured.to_vec() })));
        keys.extend(coloured.map(|name| alone(name, form)));
    }
    for &(alias, form, meant) in ALIASES {
        let sets = meant.iter().flat_map(|&name| keys[name].sets.clone()).collect();
        keys.insert(alias.to_owned(), Key { form, sets });
    }
    keys.extend(Type::all().flat_map(|piece| COLOURS.map(|colour| alone(piece.mobility_key(colour), Form::Region))));
    keys
});

impl Form {
    /// The value, or what is wrong with it.
    pub fn read(self, text: &str, piece: &dyn Fn(char) -> Result<Type, String>) -> Result<Value, String> {
        let number = |text: &str, least, most| {
            let number = text.parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or(format!("expected a number from {least} to {most}"))
        };
        let pairs = || {
            text.split_whitespace().filter(|&pair| pair != "-").map(|pair| match pair.as_bytes() {
                [letter, b':', _, ..] => Ok((piece(char::from(*letter))?, &pair[2..])),
                _ => Err("expected pairs such as `p:q` or `q:1`".to_owned()),
            })
        };
        Ok(match self {
            Form::Flag => {
                Value::Number(["false", "true"].iter().position(|&word| word == text).ok_or("expected true or false")?)
            }
            Form::Number => Value::Number(number(text, 0, MAX_NUMBER)?),
            Form::File => Value::Number(match text.as_bytes() {
                [file @ b'a'..=b'l'] => usize::from(file - b'a') + 1,
                _ => number(text, 1, MAX_FILES).map_err(|expected| expected + ", or a letter from a to l")?,
            }),
            Form::Rank => Value::Number(number(text, 1, MAX_RANKS)?),
            Form::OneOf(words) if !words.contains(&text) => return Err(format!("expected {}", words.join(", "))),
            Form::OneOf(_) | Form::Text | Form::Ignored | Form::Refused => Value::Text(text.to_owned()),
            Form::Region => Value::Region(region(text)?),
            Form::Piece | Form::Pieces if text == "*" => Value::AnyPiece,
            Form::Piece | Form::Pieces if text == "-" => Value::Pieces(BTreeSet::new()),
            Form::Piece if text.chars().count() > 1 => return Err("expected one piece's letter".to_owned()),
            Form::Piece | Form::Pieces => {
                Value::Pieces(text.split_whitespace().flat_map(str::chars).map(piece).collect::<Result<_, _>>()?)
            }
            Form::Limits => {
                let limit = |(limited, most)| Ok((limited, number(most, 0, MAX_NUMBER)?));
                Value::Limits(pairs().map(|pair| pair.and_then(limit)).collect::<Result<_, _>>()?)
            }
            Form::Promotions => {
                let promotion = |(from, to): (Type, &str)| match to.parse() {
                    Ok('-') => Ok((from, None)),
                    Ok(letter) => Ok((from, Some(piece(letter)?))),
                    Err(_) => Err("expected pairs such as `p:q`".to_owned()),
                };
                Value::Promotions(pairs().map(|pair| pair.and_then(promotion)).collect::<Result<_, _>>()?)
            }
        })
    }
}

fn region(text: &str) -> Result<Squares, String> {
    let mut region = Squares::NONE;
    for word in text.split_whitespace().take_while(|&word| word != "-") {
        let is_meant = |square: &Square| {
            let name = square.to_string();
            let (file, rank) = name.split_at(1);
            [format!("{file}*"), format!("*{rank}"), name].iter().any(|form| form.eq_ignore_ascii_case(word))
        };
        let squares: Squares = Squares::rectangle(MAX_FILES, MAX_RANKS).iter().filter(is_meant).collect();
        if squares.is_empty() {
            return Err("expected squares up to l10, ranks such as `*8` or files such as `a*`".to_owned());
        }
        region = region | squares;
    }
    Ok(region)
}
