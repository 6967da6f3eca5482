//! Move rules, with their actions and effects.

use crate::{Chosen, Cond, End, Kind, Load, Number, Offset, Path, Piece, Player, Set, Side, Square, Squares, Throw};

/// What the step that ends a move early is called.
pub const STOP: &str = "stop";

/// One way to take a step.
#[derive(Clone, Debug)]
pub struct MoveRule {
    /// An index into [`Rules::move_names`].
    pub name: usize,
    /// Stage 0 begins a move. In later stages only the piece that has just moved can go.
    pub stage: usize,
    pub priority: Priority,
    /// Tested before the step.
    pub guard: Cond,
    pub action: Action,
    pub effects: Vec<Effect>,
    /// The step is illegal if this holds after its effects.
    pub ban: Cond,
    /// The move goes on in this stage, if it has a legal step.
    pub next_stage: Option<usize>,
    pub details: Details,
}

/// What only a few rules say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// What follows the squares in a step's name, such as the option chosen.
    pub label: String,
    pub chosen: Vec<Chosen>,
    /// The direction of its path's first step, if the move is written out once for each.
    pub heading: Option<Offset>,
    /// What a step adds to the length of a run. Of the steps that add any, only those that begin the longest are legal.
    pub length: usize,
    pub load: Load,
    /// The step is a roll, with this outcome.
    pub throw: Option<Throw>,
    /// Moves that begin with it on one square and lead to one position are one move.
    pub in_any_order: bool,
}

impl MoveRule {
    /// An action that begins and ends a move, and is always allowed.
    pub fn plain(name: usize, action: Action) -> MoveRule {
        MoveRule {
            name,
            stage: 0,
            priority: Priority::Normal,
            guard: Cond::ALWAYS,
            action,
            effects: Vec::new(),
            ban: Cond::NEVER,
            next_stage: None,
            details: Details::default(),
        }
    }

    /// Whether two rules of one stage would write their steps alike, if those joined the same squares.
    pub fn is_spelled_like(&self, other: &MoveRule) -> bool {
        self.details.label == other.details.label
            && match (&self.action, &other.action) {
                (go @ Action::Go { .. }, Action::Send { .. }) | (Action::Send { .. }, go @ Action::Go { .. }) => {
                    self.stage == 0 && go.choice().is_none()
                }
                (own, other) => own.is_spelled_like(other),
            }
    }

    pub fn is_longest(&self) -> bool {
        self.details.length > 0
    }

    /// Whether it does nothing, and is no option with a name.
    pub fn is_pass(&self) -> bool {
        matches!(self.action, Action::Pass) && self.details.label.is_empty()
    }

    /// Whether it is the step by which a player declines to go on.
    pub fn is_stop(&self) -> bool {
        matches!(self.action, Action::Pass) && self.details.label == STOP && self.details.chosen.is_empty()
    }

    /// Whether any piece of its kind can take its steps, and not only the one that has just moved.
    pub fn names_origin(&self) -> bool {
        matches!(self.action, Action::Send { .. }) || self.stage == 0 && matches!(self.action, Action::Go { .. })
    }
}

/// Only the steps of the first priority that has any are legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Compulsory,
    Normal,
    Fallback,
}

impl Priority {
    pub const ALL: [Priority; 3] = [Priority::Compulsory, Priority::Normal, Priority::Fallback];
}

/// What a step does before its effects.
#[derive(Clone, Debug)]
pub enum Action {
    /// One of the mover's pieces follows a path to another square, and replaces what stands there.
    Go {
        kind: Kind,
        path: Path,
        promotion: Option<Promotion>,
    },
    /// A new piece replaces what stands on one of the squares.
    Drop {
        piece: Piece,
        squares: Set,
        spelled: bool,
    },
    /// The marker is put on this side of one of the squares. The edge has its canonical name.
    Build {
        side: Side,
        squares: Set,
    },
    /// A piece of any owner is chosen, with another square that a path leads it to. Only the effects move it.
    Send {
        piece: Piece,
        path: Path,
    },
    /// One of the squares is chosen. If it `takes`, the first effect empties it.
    Pick {
        squares: Set,
        takes: bool,
    },
    Pass,
    /// The players exchange positions: each piece changes colour and goes where the other player sees it.
    Swap,
}

/// What a piece becomes as it arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promotion {
    pub kind: Kind,
    /// The player had a choice, so the move's name ends in the new piece's letter.
    pub chosen: bool,
}

impl Action {
    /// Whether the two would be written alike if they joined the same squares.
    pub fn is_spelled_like(&self, other: &Action) -> bool {
        match (self, other) {
            (Action::Go { kind: a, .. }, Action::Go { kind: b, .. }) => a == b && self.choice() == other.choice(),
            (Action::Drop { piece: a, .. }, Action::Drop { piece: b, .. }) => a.kind == b.kind,
            (Action::Build { side: a, .. }, Action::Build { side: b, .. }) => a == b,
            (Action::Send { piece: a, .. }, Action::Send { piece: b, .. }) => a == b,
            (Action::Pick { takes: a, .. }, Action::Pick { takes: b, .. }) => a == b,
            (Action::Pass, Action::Pass) | (Action::Swap, Action::Swap) => true,
            _ => false,
        }
    }

    /// The piece that leaves one square for another when this player takes the step, and its path.
    pub fn journey(&self, player: Player) -> Option<(Piece, &Path)> {
        match self {
            Action::Go { kind, path, .. } => Some((Piece::owned(*kind, player), path)),
            Action::Send { piece, path } => Some((*piece, path)),
            _ => None,
        }
    }

    /// The squares that it chooses among, if it chooses just one.
    pub fn squares(&self) -> Option<&Set> {
        match self {
            Action::Drop { squares, .. } | Action::Build { squares, .. } | Action::Pick { squares, .. } => {
                Some(squares)
            }
            _ => None,
        }
    }

    /// The piece chosen in a promotion.
    pub fn choice(&self) -> Option<Kind> {
        match self {
            Action::Go { promotion: Some(Promotion { kind, chosen: true }), .. } => Some(*kind),
            _ => None,
        }
    }
}

/// A change to the position. Each effect sees what the ones before it did.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// Replaces whatever stands on the squares, or goes on top of it in a game of stacks. `None` empties them.
    Put(Option<Piece>, Set),
    Flip(Set),
    /// The pieces on the squares all move at once, each by the step that is listed for its square, and replace what is
    /// there. One that steps off the board is gone.
    Carry(Set, Vec<(Squares, Offset)>),
    SetMark(usize, Set),
    SetCounter(usize, Number),
    /// Gives one of [`Rules::numbers`](crate::Rules::numbers) a value on some squares, or `adds` that.
    SetNumber {
        number: usize,
        squares: Set,
        value: Number,
        adds: bool,
    },
    /// Moves all of a number from some squares to one.
    Gather {
        number: usize,
        from: Set,
        into: Square,
    },
    /// Deals out the number on `target`, one to each next square round a track. That square becomes `origin`, and the
    /// last `target`.
    Sow {
        number: usize,
        track: Vec<Square>,
        skips_origin: bool,
    },
    /// Takes one piece from an end of each stack.
    Unstack(End, Set),
    /// Puts a piece at the bottom of each stack.
    Tuck(Piece, Set),
    Wall(Side, Set),
    /// The mover also has the next move if the condition holds.
    MoveAgain(Cond),
}
