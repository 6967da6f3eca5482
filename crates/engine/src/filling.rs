//! Playouts of games that only fill a wide board until someone has a shape. A shape stays once it is made, so many
//! stones can be dropped before the endings are tried, and the first to end the game is then found by halving.

use crate::Rng;
use crate::backend::Stop;
use crate::layout::{self, Layout, MOVER, PLY, TURN};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Action, Cond, MoveRule, Occupants, Path, Piece, Player, Rules, Set, Turn};

/// On planes of fewer words, trying the endings after each move costs little.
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
    let is_stones = |set: &Set| matches!(set, Set::Holding(held) if !held.meets(Occupants::EMPTY));
    let is_tried_by_both = |cond: &Cond| rules.turns.iter().all(|turn| turn.endings.iter().any(|it| it.when == *cond));
    let only_grows = |cond: &Cond| match cond {
        Cond::Any(Set::Reach(start, path)) => {
            let tests_more = |term| matches!(term, Term::Path(Path::Test(set)) if !is_stones(set));
            is_stones(start) && !Term::Path(path).any(tests_more) && is_tried_by_both(cond)
        }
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

impl Filling {
    pub fn new(rules: &Rules, layout: &Layout) -> Option<Filling> {
        let stones = [stone(rules, Player::First)?, stone(rules, Player::Second)?];
        let is_bare =
            rules.marks.is_empty() && rules.tracked.is_empty() && rules.kinds.iter().all(|kind| !kind.neutral);
        (is_bare && layout.grid.words >= MIN_WORDS && !rules.reads_history()).then(|| Filling {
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
        // Drops or lifts stones until there are so many, and tries the endings of both players.
        let mut is_over_at = |count: usize, state: &mut [u64]| {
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
            let waiting = ((first + count) % 2) as u64;
            (state[MOVER], state[TURN], state[PLY]) = (waiting, 1 - waiting, first_ply + count as u64);
            let earlier = if count > 1 { judge(state) } else { None };
            (state[MOVER], state[TURN]) = (1 - waiting, waiting);
            judge(state).or(earlier)
        };
        let (mut going_on, mut over) = (0, STRETCH.min(last));
        while is_over_at(over, state).is_none() {
            if over == last {
                return if last == room { Stop::Stuck } else { Stop::CutShort };
            }
            (going_on, over) = (over, (over + STRETCH).min(last));
        }
        while over - going_on > 1 {
            let middle = (going_on + over) / 2;
            *if is_over_at(middle, state).is_some() { &mut over } else { &mut going_on } = middle;
        }
        is_over_at(over, state).map_or(Stop::CutShort, Stop::Ending)
    }
}
