//! Playouts of games that only fill the board until someone has a shape. A shape stays once it is made, so many
//! stones can be dropped before the endings are tried, and the first to end the game is then found by halving. Where the
//! shapes are groups, those are kept up to date instead.

use crate::Rng;
use crate::backend::Stop;
use crate::groups::{Forest, Groups};
use crate::layout::{self, Layout, MOVER, PLY, TURN};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Action, Cond, MoveRule, Occupants, Path, Piece, Player, Rules, Set, Turn};

/// On planes of fewer words, trying the endings after each move costs little.
const MIN_WORDS: usize = 3;
/// The stones that are dropped before the endings are tried.
const STRETCH: usize = 32;
/// More than any plane has.
const BITS: usize = 1_024;
/// Room for the groups of most boards, which is quick to clear.
const FEW_CELLS: usize = 128;

pub(crate) struct Filling {
    /// For each player, the first word of each plane that their stone is in.
    planes: [Vec<usize>; 2],
    colours: [usize; 2],
    /// The plane of all squares.
    board: Vec<u64>,
    pub groups: Option<Groups>,
}

/// The stone that a player drops, if that is all that they do and only shapes of stones can end the game sooner.
fn stone(rules: &Rules, player: Player, has_groups: bool) -> Option<Piece> {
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
        Cond::Any(_) if has_groups => is_tried_by_both(cond),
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
        let groups = (rules.turns.len() == 2).then(|| Groups::new(rules, layout)).flatten();
        let stones = [stone(rules, Player::First, groups.is_some())?, stone(rules, Player::Second, groups.is_some())?];
        let is_bare = rules.marks.is_empty()
            && rules.beyond_pieces().is_none()
            && rules.tracked.is_empty()
            && rules.kinds.iter().all(|kind| !kind.neutral);
        (is_bare && (groups.is_some() || layout.grid.words >= MIN_WORDS) && !rules.reads_history()).then(|| Filling {
            planes: stones.map(|stone| layout.planes_of(stone).collect()),
            colours: layout.colours,
            board: layout.grid.pack(rules.board.squares),
            groups,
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
        match &self.groups {
            Some(groups) if groups.cells() <= FEW_CELLS => return self.join::<FEW_CELLS>(groups, state, rng, plies),
            Some(groups) => return self.join::<BITS>(groups, state, rng, plies),
            None => {}
        }
        let (mut order, room) = self.empty_places::<BITS>(state);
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

    /// The places of the empty squares, and their number.
    #[inline(always)]
    fn empty_places<const N: usize>(&self, state: &[u64]) -> ([u16; N], usize) {
        let (mut order, mut room) = ([0; N], 0);
        for (word, &squares) in self.board.iter().enumerate() {
            for place in places(word, squares & !(state[self.colours[0] + word] | state[self.colours[1] + word])) {
                (order[room % N], room) = (place as u16, room + 1);
            }
        }
        (order, room)
    }

    fn join<const N: usize>(&self, groups: &Groups, state: &mut [u64], rng: &mut Rng, plies: u32) -> Stop {
        let ((mut order, room), mut forest) = (self.empty_places::<N>(state), Forest::<N>::new());
        for (player, colour) in self.colours.into_iter().enumerate() {
            for place in (0..self.board.len()).flat_map(|word| places(word, state[colour + word])) {
                forest.add(groups, player, place);
            }
        }
        let (first, last) = (layout::player(state[TURN]).index(), room.min(plies as usize));
        let (mut count, mut ending) = (0, None);
        while count < last && ending.is_none() {
            order.swap(count % N, (count + rng.below(room - count)) % N);
            let (player, place) = ((first + count) % 2, usize::from(order[count % N]));
            self.planes[player].iter().for_each(|plane| state[plane + place / 64] |= 1 << (place % 64));
            (count, ending) = (count + 1, forest.add(groups, player, place));
        }
        let waiting = ((first + count) % 2) as u64;
        (state[MOVER], state[TURN], state[PLY]) = (1 - waiting, waiting, state[PLY] + count as u64);
        ending.map_or(if count == room { Stop::Stuck } else { Stop::CutShort }, Stop::Ending)
    }
}

/// The places in a plane of the bits of one of its words.
fn places(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
