//! Statements and expressions as they were written.

use crate::diagnostic::Span;
use crate::{Claim, End, Force, Player, Priority, View};

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub form: Box<Form>,
    pub span: Span,
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Number(f64),
    Text(String),
    Name(String),
    Call(Name, Vec<Expr>),
    Unary(Unary, Expr),
    Binary(Binary, Expr, Expr),
    Sequence(Vec<Expr>),
    Choice(Vec<Expr>),
    /// A path, and the least and most times to walk it.
    Power(Expr, Expr, Expr),
    /// Start, goal and path.
    Reaches(Expr, Expr, Expr),
    If(Expr, Expr, Expr),
    Ranks(Expr, Expr),
    Files(Expr, Expr),
    NoMoves,
    List(Vec<Expr>),
    /// A variable, a list, and the test that its items must pass.
    Those(Name, Expr, Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Not,
    No,
    Any,
    Negative,
    My,
    Their,
    First,
    Second,
    Test,
    Star,
    Plus,
    Optional,
    NoneLeft,
    InHand,
    AfterPlies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    On,
    From,
    Add,
    Subtract,
    Multiply,
    Divide,
    Across,
    NotAcross,
    At,
    Rectangle,
}

impl Form {
    pub fn children(&self) -> Vec<&Expr> {
        match self {
            Form::Number(_) | Form::Text(_) | Form::Name(_) | Form::NoMoves => Vec::new(),
            Form::Call(_, parts) | Form::Sequence(parts) | Form::Choice(parts) | Form::List(parts) => {
                parts.iter().collect()
            }
            Form::Unary(_, a) => vec![a],
            Form::Binary(_, a, b) | Form::Ranks(a, b) | Form::Files(a, b) | Form::Those(_, a, b) => vec![a, b],
            Form::Power(a, b, c) | Form::Reaches(a, b, c) | Form::If(a, b, c) => vec![a, b, c],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub span: Span,
    pub says: Says,
    /// It stands in the place of one in a file being extended.
    pub replaces: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Says {
    Game(String),
    About(String),
    Extends(Name),
    Without(Name),
    Option(Name, Expr),
    Let(Name, Vec<Name>, Expr),
    Players(Expr),
    PlayerName(Player, Name),
    Board(BoardDecl),
    Piece(PieceDecl),
    Marker { name: Name, supply: Option<Expr>, each: bool },
    Mark(Name, Option<Expr>),
    Counter { name: Name, start: Option<Expr>, each: bool, unwritten: bool },
    CellNumber { name: Name, most: Option<Expr> },
    Stacks { of: Option<Expr>, most: Expr },
    Die { name: Name, faces: Expr, weights: Option<Expr> },
    Start { piece: Expr, height: Option<Expr>, squares: Expr },
    StartNumber { name: Expr, values: Expr, squares: Expr },
    Shuffle { squares: Expr, each: bool, test: Option<Expr> },
    Diagram(Name),
    Move(Box<MoveDecl>),
    Promote { piece: Name, zone: Expr, on_leaving: bool, choices: Expr },
    Before(Name, Vec<Clause>),
    After(Name, Vec<Clause>),
    AfterStep(Name, Vec<Clause>),
    Forbid(Name, Expr),
    Ending(Name, Result, Expr),
    Score(Expr),
    Bonus { points: Expr, to_first: bool },
    Require(Name, Expr),
    Limit(Expr),
    Fen,
    Sfen,
    Show(Show),
    Sentence(Name, String),
    Example { position: Option<String>, after: String, claims: Vec<Claim> },
    Worth(Name, Expr),
    Format { version: Name, rules: Option<Name> },
    Maxim { name: Name, about: Option<String>, force: Force, advice: Vec<Advice> },
    Reward(Expr),
}

#[derive(Clone, Debug)]
pub(crate) enum Advice {
    /// With `false`, by none of these moves.
    By(Vec<Name>, bool),
    When(Expr),
    Leaving(Expr),
    /// The number is multiplied by the sign, so `least` is `most` of its negative.
    Most(Expr, i64),
    Holds(Atom),
    /// These cannot all hold.
    Absent(Vec<Atom>),
}

/// A predicate and its arguments.
#[derive(Clone, Debug)]
pub(crate) struct Atom {
    pub is_wanted: bool,
    pub head: Expr,
    pub arguments: Vec<Expr>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Result {
    Win,
    Lose,
    Draw,
    ByScore,
}

#[derive(Clone, Debug)]
pub(crate) struct BoardDecl {
    pub shape: Shape,
    pub hexagonal: bool,
    pub view: Option<View>,
    pub holes: Option<Expr>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Rectangle(Expr, Expr),
    /// These two have the length of a side.
    Hexagon(Expr),
    Triangle(Expr),
    /// The points of its lines.
    Points,
}

#[derive(Clone, Debug)]
pub(crate) enum Line {
    /// Points joined by hyphens.
    Through(Name),
    /// Every step that a path can take.
    Along(Expr),
}

#[derive(Clone, Debug)]
pub(crate) enum Show {
    Points,
    Lines(Vec<Line>),
    Chequered(bool),
    Discs(bool),
    Label(Name, Expr),
    /// Squares, regions or a counter.
    Thing {
        what: Expr,
        is_mine: bool,
    },
    Hide(Name),
}

#[derive(Clone, Debug)]
pub(crate) struct PieceDecl {
    pub name: Name,
    pub letter: Option<Name>,
    pub neutral: bool,
    pub in_hand: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) struct MoveDecl {
    pub name: Name,
    pub priority: Priority,
    /// Declared with `step`: it can only continue a move.
    pub continues_only: bool,
    /// If it is `longest`, what each of its steps counts.
    pub length: Option<Expr>,
    pub load: Option<Expr>,
    /// Its steps' names end in its own.
    pub is_named: bool,
    /// What `choose` binds, each with its list.
    pub options: Vec<(Name, Expr)>,
    pub does: Does,
    pub guard: Option<Expr>,
    pub clauses: Vec<Clause>,
    pub provided: Vec<Expr>,
    pub continuations: Vec<Name>,
    pub may_stop: bool,
    pub in_any_order: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Does {
    Go {
        pieces: Expr,
        path: Expr,
        going: Going,
    },
    Pick {
        squares: Expr,
        takes: bool,
    },
    Sow {
        number: Expr,
        from: Expr,
        track: Expr,
        skips_origin: bool,
    },
    Roll {
        dice: Vec<Expr>,
        in_any_order: bool,
    },
    /// Nothing but its options.
    Choose,
    Drop {
        what: Expr,
        from_hand: bool,
        place: Place,
    },
    Pass,
    Swap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Going {
    Plainly,
    /// In a later step too, any such piece may go.
    Any,
    Pushing,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    Squares(Expr),
    Edges { sides: Expr, squares: Expr },
    AnyEdge,
}

#[derive(Clone, Debug)]
pub(crate) struct Clause {
    pub change: Change,
    pub condition: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Remove(Expr),
    Flip(Expr),
    Shift(Expr, Expr),
    Turn(Expr, Expr),
    Put(Expr, Place),
    Mark(Expr, Expr),
    Unmark(Expr, Expr),
    Clear(Expr),
    Set(Expr, Expr),
    Add(Expr, Expr),
    SetNumber { number: Expr, squares: Expr, value: Expr, adds: bool },
    Gather { number: Expr, from: Expr, into: Expr },
    Unstack(End, Expr),
    Tuck(Expr, Expr),
    Pocket(Expr, Option<Expr>),
    MoveAgain,
}
