//! What the author wrote, where the intermediate form no longer shows it. Nothing here changes play.

use crate::{Cond, Kind, Number, Offset, Path, Player, Set, Square, Squares};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Wording {
    pub glosses: Vec<Gloss>,
    /// The author's own sentence on a move, a ban, an ending or a definition, by its name.
    pub sentences: BTreeMap<String, String>,
    /// Where each move and each ban is written, by its name.
    pub moves: BTreeMap<String, Citation>,
    pub bans: BTreeMap<String, Citation>,
    pub examples: Vec<Example>,
}

/// A line of a rules file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

impl std::fmt::Display for Citation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// What the author says should be true of the rules.
#[derive(Clone, Debug)]
pub struct Example {
    pub at: Citation,
    /// Its first line.
    pub text: String,
    /// A position's text. Without one, it is the start.
    pub position: Option<String>,
    /// The moves that are played from there.
    pub after: Vec<String>,
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Legal(String),
    Illegal(String),
    /// The game is over, and this player has won or nobody has.
    Result(Option<Player>),
    GoesOn,
}

/// A term, and the words that it was written in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gloss {
    pub term: Expression,
    /// The step's direction, if the term was written out for one.
    pub heading: Option<Offset>,
    pub written: Written,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expression {
    Set(Set),
    Path(Path),
    Cond(Cond),
    Number(Number),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Written {
    /// A `let` with no parameters, as this player says it.
    Defined(String, Player),
    /// The regions that lie wholly within a set.
    Filled(Vec<Squares>, Set),
    Enclosed(Set),
    Ring(Set),
    /// A path that turns from the step's direction, counts, or has a word of its own.
    Route(Route),
    /// The items of a list that pass a test, in which [`Written::ITEM`] stands for the item.
    Those {
        variable: String,
        among: Among,
        test: Cond,
    },
    /// Such a test that cannot be put so, in the author's words.
    Quoted(String),
}

impl Written {
    pub const ITEM: Set = Set::Marked(usize::MAX);
}

/// What a list holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Among {
    Squares(Set),
    Regions(Vec<Squares>),
    Named(Vec<String>),
}

/// One option of a `choose`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chosen {
    pub variable: String,
    pub option: Alternative,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Alternative {
    Named(String),
    Region(Squares),
    Piece(Kind),
}

/// A path as designers write it, where a step may depend on the direction of the one before.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Route {
    Step(Offset),
    /// A step this many degrees to the left of the last one.
    Turn(i32),
    Test(Set),
    Sequence(Vec<Route>),
    Choice(Vec<Route>),
    Repeat(Box<Route>),
    /// Every step crosses the marker, or none does.
    Across(Box<Route>, bool),
    /// As many times as the position says.
    Times(Box<Route>, Box<Distance>),
    Word(RouteWord, Box<Route>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Distance {
    Number(Number),
    /// The squares that a route leads to from here, and so many more.
    Ends(Route, i64),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RouteWord {
    /// To the next point of a line.
    Link,
    Anywhere,
    WholeLine,
    /// From any square of one of the first regions to any of the same place in the second list.
    Paired(Vec<Squares>, Vec<Squares>),
    /// On along a track, by at least and at most so many of its squares.
    Track(Vec<Square>, Box<[Number; 2]>),
}
