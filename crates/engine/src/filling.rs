//! Playouts of games that only fill the board until someone has a shape. A shape stays once it is made, so many
//! stones can be dropped before the endings are tried, and the first to end the game is then found by halving.

use crate::Rng;
use crate::backend::Stop;
use crate::layout::{self, Layout, MOVER, PLY, TURN};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Action, Cond, MoveRule, Occupants, Path, Piece, Player, Question, Rules, Set, Turn};

/// On planes of fewer words, looking for a row after each move costs little.
const MIN_WORDS: usize = 3;
/// The stones that are dropped before the endings are tried.
const STRETCH: usize = 32;
/// More than any plane has.
const BITS: usize = 1_024;

pub(crate) struct Filling {
    /// For each player, the first word of each plane that their stone is in.
    planes: [Vec<usize>; 2],
    colours: [usize; 2],
    /// The plane of all squares.
    board: Vec<u64>,
}

/// The stone that a player drops, if that is all that they do and only shapes of stones can end the game sooner.
fn stone(rules: &Rules, player: Player) -> Option<Piece> {
    let Turn { moves, before, after, bans, endings } = rules.turns.get(player.index())?;
    let [
        MoveRule {
            stage: 0, guard, action: Action::Drop { piece, squares, .. }, effects, ban, next_stage: None, ..
        },
    ] = &moves[..]
    else {
        return None;
    };
    let is_tried_by_both = |cond: &Cond| rules.turns.iter().all(|turn| turn.endings.iter().any(|it| it.when == *cond));
    let only_grows = |cond: &Cond| match cond {
        Cond::Any(set) => only_changes(set, true) && is_tried_by_both(cond),
        _ => matches!(cond, Cond::Stuck(_)),
    };
    let is_plain = (guard, ban, squares) == (&Cond::ALWAYS, &Cond::NEVER, &Set::Holding(Occupants::EMPTY))
        && [before, after, effects].iter().all(|effects| effects.is_empty());
    (is_plain
        && bans.is_empty()
        && piece.owner == Some(player)
        && endings.iter().all(|ending| only_grows(&ending.when)))
    .then_some(*piece)
}

/// Whether dropping stones can only add squares to a set, or else only take them out.
fn only_changes(set: &Set, grows: bool) -> bool {
    match set {
        Set::Fixed(_) => true,
        Set::Holding(held) => held.meets(Occupants::EMPTY) != grows,
        Set::Not(inner) => only_changes(inner, !grows),
        Set::And(a, b) | Set::Or(a, b) => only_changes(a, grows) && only_changes(b, grows),
        Set::Reach(start, path) => only_changes(start, grows) && tests_only_change(path, grows),
        Set::Answer(asked) => matches!(&**asked, Question::Touches { members, .. } if only_changes(members, grows)),
        _ => false,
    }
}

fn tests_only_change(path: &Path, grows: bool) -> bool {
    match path {
        Path::Test(set) => only_changes(set, grows),
        _ => path.parts().iter().all(|part| tests_only_change(part, grows)),
    }
}

/// Whether trying the endings after each move would cost more than halving does. Compiled code keeps one chain up to
/// date as it grows, but not the several that a question about groups needs.
fn is_worthwhile(rules: &Rules, layout: &Layout) -> bool {
    let has = |test: fn(Term) -> bool| {
        rules.turns.iter().flat_map(|turn| &turn.endings).any(|ending| Term::Cond(&ending.when).any(test))
    };
    has(|term| matches!(term, Term::Set(Set::Answer(_))))
        || layout.grid.words >= MIN_WORDS && !has(|term| matches!(term, Term::Path(Path::Repeat(_))))
}

impl Filling {
    pub fn new(rules: &Rules, layout: &Layout) -> Option<Filling> {
        let stones = [stone(rules, Player::First)?, stone(rules, Player::Second)?];
        let is_bare =
            rules.marks.is_empty() && rules.tracked.is_empty() && rules.kinds.iter().all(|kind| !kind.neutral);
        (is_bare && is_worthwhile(rules, layout) && !rules.reads_history()).then(|| Filling {
            planes: stones.map(|stone| layout.planes_of(stone).collect()),
            colours: layout.colours,
            board: layout.grid.pack(rules.board.squares),
        })
    }

    /// As [`Backend::playout`](crate::backend::Backend::playout). `judge` tries the last mover's endings.
    pub fn playout(
        &self,
        state: &mut [u64],
        rng: &mut Rng,
        plies: u32,
        mut judge: impl FnMut(&mut [u64]) -> Option<usize>,
    ) -> Stop {
        let (mut order, mut room) = ([0_u16; BITS], 0);
        for (word, &squares) in self.board.iter().enumerate() {
            let mut empty = squares & !(state[self.colours[0] + word] | state[self.colours[1] + word]);
            while empty != 0 {
                (order[room % BITS], room) = (64 * word as u16 + empty.trailing_zeros() as u16, room + 1);
                empty &= empty - 1;
            }
        }
        let (first, first_ply, last) = (layout::player(state[TURN]).index(), state[PLY], room.min(plies as usize));
        let (mut drawn, mut placed) = (0, 0);
        // Drops or lifts stones until there are so many, and tries the endings of the players who are suspected.
        let mut endings_at = |count: usize, suspects: [bool; 2], state: &mut [u64]| {
            for place in drawn..count {
                order.swap(place % BITS, (place + rng.below(room - place)) % BITS);
            }
            drawn = drawn.max(count);
            for (side, planes) in self.planes.iter().enumerate() {
                let (from, to) = (placed.min(count), placed.max(count));
                let own = &order[(from + (from + first + side) % 2).min(to)..to];
                for &plane in planes {
                    own.iter()
                        .step_by(2)
                        .for_each(|&index| state[plane + usize::from(index) / 64] ^= 1 << (index % 64));
                }
            }
            placed = count;
            let (waiting, mut endings) = ((first + count) % 2, [None; 2]);
            for (player, has_moved) in [(waiting, count > 1), (1 - waiting, true)] {
                (state[MOVER], state[TURN], state[PLY]) = (player as u64, 1 - player as u64, first_ply + count as u64);
                endings[player] = if suspects[player] && has_moved { judge(state) } else { None };
            }
            endings
        };
        let (mut going_on, mut over) = (0, STRETCH.min(last));
        let mut endings = endings_at(over, [true; 2], state);
        while endings == [None; 2] {
            if over == last {
                return if last == room { Stop::Stuck } else { Stop::CutShort };
            }
            (going_on, over) = (over, (over + STRETCH).min(last));
            endings = endings_at(over, [true; 2], state);
        }
        loop {
            let suspects = endings.map(|ending| ending.is_some());
            // Only a suspect's stone can have ended the game.
            let is_suspected = |count: usize| suspects[(first + count + 1) % 2];
            over -= usize::from(over > going_on + 1 && !is_suspected(over));
            going_on += usize::from(over > going_on + 1 && !is_suspected(going_on + 1));
            if over <= going_on + 1 {
                break;
            }
            let middle = (going_on + over) / 2;
            match endings_at(middle, suspects, state) {
                [None, None] => going_on = middle,
                found => (over, endings) = (middle, found),
            }
        }
        // Of several endings, only the first that is left counts.
        let mover = (first + over + 1) % 2;
        endings_at(over, [mover == 0, mover == 1], state)[mover].map_or(Stop::CutShort, Stop::Ending)
    }
}
