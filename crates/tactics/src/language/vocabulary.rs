//! The predicates and measures that tactics are written in. docs/tactics.md says what each means.

use boardwright_rules::{Signature, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Predicate {
    Wins,
    Loses,
    Draws,
    AllowsWin,
    StopsWin,
    By,
    Captures,
    Checks,
    Gains,
    Safe,
    MakesThreat,
    Promotes,
    Advances,
    Retreats,
    MakesLine,
    BlocksLine,
    InCheck,
    UnderThreat,
    JustCaptured,
    Pieces,
    LegalMove,
    Attacks,
    Threatens,
    Defends,
    Behind,
    NextTo,
    Ahead,
    Playable,
    JustMoved,
    Threatened,
    Attacked,
    Defended,
    Outnumbered,
    Mine,
    Theirs,
    Empty,
    In,
    Royal,
    Officer,
    Worth,
    Corner,
    Central,
    Rim,
    WorthMore,
    DifferentPos,
}

const fn of_step(name: &'static str) -> Signature {
    fixed(name, 0)
}

const fn fixed(name: &'static str, squares: usize) -> Signature {
    Signature { name, squares, takes_number: false, is_timed: false }
}

const fn timed(name: &'static str, squares: usize) -> Signature {
    Signature { is_timed: true, ..fixed(name, squares) }
}

const fn numbered(signature: Signature) -> Signature {
    Signature { takes_number: true, ..signature }
}

/// In the order of the enum, which is the order in which a learned rule's literals are written.
const PREDICATES: [(Predicate, Signature); 45] = [
    (Predicate::Wins, of_step("wins")),
    (Predicate::Loses, of_step("loses")),
    (Predicate::Draws, of_step("draws")),
    (Predicate::AllowsWin, of_step("allows_win")),
    (Predicate::StopsWin, of_step("stops_win")),
    (Predicate::By, of_step("by")),
    (Predicate::Captures, of_step("captures")),
    (Predicate::Checks, of_step("checks")),
    (Predicate::Gains, numbered(of_step("gains"))),
    (Predicate::Safe, of_step("safe")),
    (Predicate::MakesThreat, of_step("makes_threat")),
    (Predicate::Promotes, of_step("promotes")),
    (Predicate::Advances, of_step("advances")),
    (Predicate::Retreats, of_step("retreats")),
    (Predicate::MakesLine, numbered(of_step("makes_line"))),
    (Predicate::BlocksLine, numbered(of_step("blocks_line"))),
    (Predicate::InCheck, of_step("in_check")),
    (Predicate::UnderThreat, of_step("under_threat")),
    (Predicate::JustCaptured, of_step("just_captured")),
    (Predicate::Pieces, numbered(of_step("pieces"))),
    (Predicate::LegalMove, timed("legal_move", 2)),
    (Predicate::Attacks, timed("attacks", 2)),
    (Predicate::Threatens, timed("threatens", 2)),
    (Predicate::Defends, timed("defends", 2)),
    (Predicate::Behind, timed("behind", 3)),
    (Predicate::NextTo, fixed("next_to", 2)),
    (Predicate::Ahead, fixed("ahead", 2)),
    (Predicate::Playable, timed("playable", 1)),
    (Predicate::JustMoved, fixed("just_moved", 1)),
    (Predicate::Threatened, timed("threatened", 1)),
    (Predicate::Attacked, timed("attacked", 1)),
    (Predicate::Defended, timed("defended", 1)),
    (Predicate::Outnumbered, timed("outnumbered", 1)),
    (Predicate::Mine, timed("mine", 1)),
    (Predicate::Theirs, timed("theirs", 1)),
    (Predicate::Empty, timed("empty", 1)),
    (Predicate::In, timed("in", 1)),
    (Predicate::Royal, timed("royal", 1)),
    (Predicate::Officer, timed("officer", 1)),
    (Predicate::Worth, numbered(timed("worth", 1))),
    (Predicate::Corner, fixed("corner", 1)),
    (Predicate::Central, fixed("central", 1)),
    (Predicate::Rim, fixed("rim", 1)),
    (Predicate::WorthMore, timed("worth_more", 2)),
    (Predicate::DifferentPos, fixed("different_pos", 2)),
];

impl Predicate {
    pub fn all() -> impl Iterator<Item = Predicate> {
        PREDICATES.iter().map(|entry| entry.0)
    }

    pub fn named(name: &str) -> Option<Predicate> {
        Predicate::all().find(|predicate| predicate.signature().name == name)
    }

    pub fn signature(self) -> Signature {
        PREDICATES[self as usize].1
    }

    pub fn is_symmetric(self) -> bool {
        matches!(self, Predicate::NextTo | Predicate::DifferentPos)
    }

    /// Whether it asks which pieces could take which.
    pub fn is_about_attacks(self) -> bool {
        use Predicate::*;
        let is_of_step = matches!(self, Checks | Gains | Safe | MakesThreat | InCheck | UnderThreat);
        is_of_step || matches!(self, Attacks | Threatens | Defends | Behind) || self.is_state()
    }

    /// Whether it says how a piece is attacked and defended, which another piece's move can change.
    pub fn is_state(self) -> bool {
        (Predicate::Threatened..=Predicate::Outnumbered).contains(&self)
    }
}

/// A number about a step, for `most` and `least`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Measure {
    Captured,
    Worth,
    Threat,
    Risk,
    Gain,
    Scope,
    ScopeGain,
    KingDistance,
    CentreDistance,
    Centring,
    LastDistance,
    Advance,
    Progress,
    Length,
    Line,
    Replies,
}

/// Each measure, its name, and what `most` and `least` of it prefer.
const MEASURES: [(Measure, &str, [&str; 2]); 16] = [
    (Measure::Captured, "captured", ["the biggest capture", "the smallest capture"]),
    (Measure::Worth, "worth", ["the most valuable piece", "the cheapest piece"]),
    (Measure::Threat, "threat", ["the biggest threat", "the smallest threat"]),
    (Measure::Risk, "risk", ["leaving your best piece threatened", "leaving the least under threat"]),
    (Measure::Gain, "gain", ["the best outcome in material", "the worst outcome in material"]),
    (Measure::Scope, "scope", ["the widest reach", "the narrowest reach"]),
    (Measure::ScopeGain, "scope_gain", ["the greatest gain in reach", "the least gain in reach"]),
    (Measure::KingDistance, "king_distance", ["the square furthest from their king", "the square nearest their king"]),
    (Measure::CentreDistance, "centre_distance", ["the square furthest from the centre", "the most central square"]),
    (Measure::Centring, "centring", ["the longest stride towards the centre", "the longest stride from the centre"]),
    (
        Measure::LastDistance,
        "last_distance",
        ["the square furthest from their last move", "the square nearest their last move"],
    ),
    (Measure::Advance, "advance", ["the longest advance", "the least advance"]),
    (Measure::Progress, "progress", ["the square furthest forward", "the square furthest back"]),
    (Measure::Length, "length", ["the longest move", "the shortest move"]),
    (Measure::Line, "line", ["the longest line", "the shortest line"]),
    (Measure::Replies, "replies", ["leaving the most replies", "leaving the fewest replies"]),
];

impl Measure {
    pub fn all() -> impl Iterator<Item = Measure> {
        MEASURES.iter().map(|entry| entry.0)
    }

    pub fn name(self) -> &'static str {
        MEASURES[self as usize].1
    }

    pub fn preference(self, is_most: bool) -> &'static str {
        MEASURES[self as usize].2[usize::from(!is_most)]
    }

    pub fn is_about_attacks(self) -> bool {
        (Measure::Threat..=Measure::ScopeGain).contains(&self)
    }
}

/// The words that a knowledge file is checked against. The checker has its own forms for `by` and `in`.
pub fn vocabulary() -> Vocabulary {
    let predicates = Predicate::all().filter(|predicate| !matches!(predicate, Predicate::By | Predicate::In));
    Vocabulary {
        predicates: predicates.map(Predicate::signature).collect(),
        measures: Measure::all().map(Measure::name).collect(),
    }
}

#[test]
fn the_tables_are_in_the_order_of_the_enums() {
    assert!(Predicate::all().enumerate().all(|(index, predicate)| predicate as usize == index));
    assert!(Measure::all().enumerate().all(|(index, measure)| measure as usize == index));
}
