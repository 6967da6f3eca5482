//! The setup and each piece's moves as pictures, in plain data that any medium can draw.

use crate::movement::{Movement, movements};
use crate::paths::{Clause, Setting};
use crate::sections::deeds::is_told_in_play;
use crate::speaker::Speaker;
use crate::{Needs, Words};
use boardwright_rules::{Cells, Cond, Kind, Occupants, Offset, Piece, Player, Rules, Side, Square};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A rider's lines are shown this far.
const RIDE: i32 = 3;

/// A grid of cells. Hexagonal ranks each lie half a cell to the right of the one below.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagram {
    pub hexagonal: bool,
    /// It is the game's own board, so its files and ranks should be named.
    pub is_board: bool,
    /// From the top, each from the left.
    pub rows: Vec<Vec<Shows>>,
    /// Sentences to set beside it, after the [`Diagram::key`].
    pub caption: String,
    /// In the setup, whose pieces are in lower case, if the rules name the players.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_player: Option<String>,
    /// In the setup, by file and rank: a square's numbers, and the height of its stack.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<((i32, i32), String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shows {
    /// There is no cell here.
    Hole,
    Nothing,
    /// The letter is in lower case for the second player's.
    Piece(char),
    Destination(Manner, Landing),
}

/// What it takes to get to a destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Manner {
    /// Nothing in between can block it.
    Leap,
    /// A single step, or a way that must be clear.
    Clear,
    /// Something more, which the text says.
    Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Landing {
    Either,
    Move,
    Capture,
}

/// For each destination, the easiest way to move there and the easiest to capture there.
type Reach = BTreeMap<Offset, [Option<Manner>; 2]>;

impl Diagram {
    /// Each sort of destination that it shows, and what that means.
    pub fn key(&self) -> Vec<(Shows, String)> {
        let meaning = |shows: &Shows| {
            let Shows::Destination(manner, landing) = *shows else { return None };
            let what = ["moves or captures", "moves", "captures"][landing as usize];
            Some((*shows, format!("{what}{}", [" by a leap", "", " in some positions"][manner as usize])))
        };
        self.rows.iter().flatten().filter_map(meaning).collect::<BTreeMap<_, _>>().into_iter().collect()
    }

    pub(crate) fn of_setup(rules: &Rules) -> Diagram {
        let board = &rules.board;
        let mut rows = vec![vec![Shows::Hole; board.width]; board.height];
        let pieces = rules.start.iter().map(|&(square, piece)| (square, Shows::Piece(rules.letter(piece))));
        for (square, shows) in board.squares.iter().map(|square| (square, Shows::Nothing)).chain(pieces) {
            rows[board.height - 1 - square.rank() as usize][square.file() as usize] = shows;
        }
        let hexagonal = board.cells == Cells::Hexagonal;
        let second_player = rules.player_names.as_ref().map(|[_, second]| second.clone());
        let figures = |square: Square| {
            let numbers = rules.numbers[rules.declared_numbers()].iter().flat_map(|number| &number.start);
            let numbers = numbers.filter(|start| start.0 == square).map(|start| start.1 as usize);
            let under = rules.stacks.iter().flat_map(|stacks| &stacks.start).filter(|start| start.0 == square);
            let heights = under.map(|start| 1 + start.1.len()).filter(|&height| height > 1);
            let all = Vec::from_iter(numbers.chain(heights).map(|value| value.to_string()));
            (!all.is_empty()).then(|| ((square.file(), square.rank()), all.join("/")))
        };
        let figures = board.squares.iter().filter_map(figures).collect();
        Diagram { hexagonal, is_board: true, figures, rows, caption: String::new(), second_player }
    }

    /// `None` if the piece has no move to begin a turn with.
    pub(crate) fn of_moves(speaker: &Speaker, kind: Kind) -> Option<Diagram> {
        let mover = Piece::owned(kind, speaker.me);
        let (mut reach, mut radius) = (Reach::new(), 1);
        let movements = movements(speaker.rules.turn(speaker.me));
        for movement in movements.iter().filter(|movement| {
            movement.kind == kind && movement.rule.stage == 0 && !is_told_in_play(speaker, movement.rule)
        }) {
            radius = radius.max(add_ways(speaker, movement, &mut reach).unwrap_or_else(|| {
                for word in Words::of(speaker.rules, mover).words {
                    let landing = word.letters[word.letters.len() - 1].needs;
                    add(
                        &mut reach,
                        word.displacement(),
                        [landing == Needs::Empty, word.ends_on_opponent()],
                        Manner::Special,
                    );
                }
                RIDE
            }));
        }
        let farthest = reach.keys().map(|&at| distance(at)).max()?;
        let radius = radius.max(farthest.min(RIDE)).max(2);
        let shows = |at: Offset| match reach.get(&at) {
            _ if at == Offset::ZERO => Shows::Piece(speaker.rules.letter(mover)),
            Some(&manners) => destination(manners),
            None => Shows::Nothing,
        };
        let row = |dy: i32| (-radius..=radius).map(|dx| shows(Offset::new(dx, dy))).collect();
        let hides_some = reach.values().any(|&manners| {
            manners.iter().all(Option::is_some)
                && !matches!(destination(manners), Shows::Destination(_, Landing::Either))
        });
        let whose = format!("This is {}'s piece.", speaker.rules.called(speaker.me));
        let notes = [
            (speaker.me == Player::Second, whose.as_str()),
            (farthest > radius, "Its moves go on beyond the diagram."),
            (hides_some, "It has other moves in some positions."),
        ];
        let caption =
            notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect::<Vec<_>>().join(" ");
        Some(Diagram {
            hexagonal: speaker.is_hexagonal(),
            is_board: false,
            figures: Vec::new(),
            rows: (-radius..=radius).rev().map(row).collect(),
            caption,
            second_player: None,
        })
    }
}

fn distance(at: Offset) -> i32 {
    at.dx.abs().max(at.dy.abs())
}

/// An ordinary move is shown rather than a special capture on the same square, and the other way about.
fn destination(manners: [Option<Manner>; 2]) -> Shows {
    match manners {
        [Some(a), Some(b)] if (a == Manner::Special) == (b == Manner::Special) => {
            Shows::Destination(a.max(b), Landing::Either)
        }
        [Some(manner), None | Some(Manner::Special)] => Shows::Destination(manner, Landing::Move),
        [_, Some(manner)] => Shows::Destination(manner, Landing::Capture),
        [None, None] => Shows::Nothing,
    }
}

fn add(reach: &mut Reach, at: Offset, landings: [bool; 2], manner: Manner) {
    for landing in (0..2).filter(|&landing| landings[landing]) {
        let known = &mut reach.entry(at).or_default()[landing];
        *known = Some(known.map_or(manner, |known| known.min(manner)));
    }
}

/// Returns the length of the longest single step, or `None` if the ways are too many to list.
fn add_ways(speaker: &Speaker, movement: &Movement, reach: &mut Reach) -> Option<i32> {
    let mut setting = Setting::new(*speaker, Some(Piece::owned(movement.kind, speaker.me)), false);
    let ways = setting.ways(&movement.path)?;
    let clear_of_walls: u64 = Side::ALL.iter().filter_map(|side| Setting::wall_atom(side.offset(), false)).sum();
    for Clause { destination, squares, .. } in ways.iter().filter_map(|way| Clause::of(way, &setting)) {
        let between =
            || squares.iter().filter(|(at, _)| ![Offset::ZERO, destination].contains(at)).map(|(_, test)| test);
        let is_special = (&movement.rule.guard, &movement.rule.ban) != (&Cond::ALWAYS, &Cond::NEVER)
            || squares.values().any(|test| test.atoms & !clear_of_walls != 0)
            || between().any(|test| !test.holds.contains(None));
        let is_leap = distance(destination) > 1
            && between().all(|test| *test == setting.anything())
            && squares[&Offset::ZERO].atoms == 0;
        let manner = if is_special {
            Manner::Special
        } else if is_leap {
            Manner::Leap
        } else {
            Manner::Clear
        };
        let holds = squares[&destination].holds;
        add(reach, destination, [holds.meets(Occupants::EMPTY), holds.meets(speaker.theirs())], manner);
    }
    ways.iter().flat_map(|way| &way.steps).map(|step| distance(step.0)).max().or(Some(1))
}
