//! The groups of stones on hexagons as a forest of disjoint sets, for playouts of games that only fill the board. Each
//! stone then tells at once whether it made a ring, or a group that touches enough regions.

use crate::layout::Layout;
use boardwright_rules::{Board, Cells, Cond, Occupants, Offset, Player, Question, Rules, Set, Square};

/// A cell's neighbours in turn round it, so that each is opposite the third after it.
const ROUND: [(i32, i32); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
const SURROUNDED: u8 = 0b11_1111;
/// The cell beyond the rim. The others are numbered from 1.
const BEYOND: usize = 0;
/// For each set of neighbours, the direction in which each unbroken run of them begins, or 6 for the cell itself.
const RUNS: [[u8; 3]; 64] = {
    let (mut runs, mut set) = ([[6; 3]; 64], 0);
    while set < 64 {
        let (mut way, mut found) = (0, 0);
        while way < 6 {
            if set >> way & 1 == 1 && (set >> ((way + 5) % 6) & 1 == 0 || set == 63 && way == 0) {
                (runs[set][found], found) = (way as u8, found + 1);
            }
            way += 1;
        }
        set += 1;
    }
    runs
};

#[derive(Clone, Copy)]
enum Goal {
    Ring,
    /// The regions as bits, and how many of them.
    Touch(u32, u32),
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Its neighbours in the order of [`ROUND`], and then itself.
    near: [u16; 8],
    /// For each player, the regions that it lies in.
    regions: [u32; 2],
}

pub(crate) struct Groups {
    cells: Vec<Cell>,
    /// By a square's place in a plane.
    numbers: Vec<u16>,
    /// For each player, the endings that their own stones can bring about, in order.
    goals: [Vec<(usize, Goal)>; 2],
}

/// Whether no rank has a gap, so that whatever a loop of cells goes round is on the board.
fn is_solid(board: &Board) -> bool {
    let begins_run = |square: &Square| board.step(*square, Offset::new(-1, 0)).is_none();
    let ranks = Vec::from_iter(board.squares.iter().filter(begins_run).map(Square::rank));
    ranks.windows(2).all(|pair| pair[0] != pair[1])
}

impl Groups {
    /// `None` unless every ending asks about one player's groups, or whether a player has no move.
    pub fn new(rules: &Rules, layout: &Layout) -> Option<Groups> {
        let (board, mut numbers) = (&rules.board, vec![0; 64 * layout.grid.words]);
        (board.cells == Cells::Hexagonal).then_some(())?;
        board.squares.iter().zip(1..).for_each(|(square, number)| numbers[layout.grid.index(square)] = number);
        let number = |square: Square| numbers[layout.grid.index(square)];
        let cell = |square| {
            let beside = |(dx, dy)| board.step(square, Offset::new(dx, dy)).map_or(BEYOND as u16, number);
            let near = std::array::from_fn(|way| ROUND.get(way).copied().map_or(number(square), beside));
            Cell { near, regions: [0; 2] }
        };
        let mut cells = Vec::from_iter([Cell::default()].into_iter().chain(board.squares.iter().map(cell)));
        let mut goals = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            let mut used = 0;
            for (index, ending) in rules.turn(player).endings.iter().enumerate() {
                let stones = |owner| Set::Holding(Occupants::owned_by(Some(owner)));
                let is_ring = |owner| is_solid(board) && ending.when == Cond::any(board.ringed(&stones(owner)));
                let goal = match &ending.when {
                    Cond::Stuck(_) => continue,
                    _ if is_ring(player.opponent()) => continue,
                    _ if is_ring(player) => Goal::Ring,
                    Cond::Any(Set::Answer(asked)) if let Question::Touches { members, regions, least } = &**asked => {
                        if *members == stones(player.opponent()) {
                            continue;
                        }
                        (*members == stones(player) && used + regions.len() <= u32::BITS as usize).then_some(())?;
                        let mut all = 0;
                        for region in regions {
                            let mark = |square| cells[usize::from(number(square))].regions[player.index()] |= 1 << used;
                            region.iter().for_each(mark);
                            (all, used) = (all | 1 << used, used + 1);
                        }
                        Goal::Touch(all, *least as u32)
                    }
                    _ => return None,
                };
                goals[player.index()].push((index, goal));
            }
        }
        goals.iter().any(|goals| !goals.is_empty()).then_some(Groups { cells, numbers, goals })
    }

    /// What a [`Forest`] must have room for.
    pub fn cells(&self) -> usize {
        self.cells.len()
    }
}

/// The stones of one playout. `N` is a power of two, so that taking an index modulo it costs less than checking it.
pub(crate) struct Forest<const N: usize> {
    parents: [u16; N],
    /// At a root, the regions that its group touches.
    touched: [u32; N],
    /// For each player and cell, the neighbours that hold that player's stones.
    around: [[u8; N]; 2],
}

impl<const N: usize> Forest<N> {
    pub fn new() -> Self {
        let mut around = [[0; N]; 2];
        // Stones on every side of the board do not surround what lies beyond it.
        (around[0][BEYOND], around[1][BEYOND]) = (!SURROUNDED, !SURROUNDED);
        Forest { parents: [0; N], touched: [0; N], around }
    }

    #[inline]
    fn root(&self, cell: u16) -> u16 {
        let parent = |cell: u16| self.parents[usize::from(cell) % N];
        // Most trees are shallow, and two steps taken blindly save a branch that is hard to predict.
        let mut root = parent(parent(cell));
        while parent(root) != root {
            root = parent(root);
        }
        root
    }

    /// Adds a stone by its place in a plane, and gives the first of its player's endings that it brings about.
    #[inline(always)]
    pub fn add(&mut self, groups: &Groups, player: usize, place: usize) -> Option<usize> {
        let (own, at) = (groups.numbers[place], |cell: u16| usize::from(cell) % N);
        let (Cell { near, regions }, around) = (&groups.cells[usize::from(own)], &mut self.around[player % 2]);
        let mut is_ring = false;
        for way in 0..6 {
            around[at(near[way])] |= 1 << ((way + 3) % 6);
            is_ring |= around[at(near[way])] == SURROUNDED;
        }
        let runs = RUNS[usize::from(around[at(own)] & SURROUNDED)].map(|way| near[usize::from(way) % 8]);
        (self.parents[at(own)], self.touched[at(own)]) = (own, regions[player % 2]);
        let [a, b, c] = runs.map(|cell| self.root(cell));
        // Joining two runs of one group closes a loop round the gap between them.
        is_ring |= (b != own) & (a == b) | (c != own) & ((a == c) | (b == c));
        let touched = [a, b, c, own].iter().fold(0, |all, &root| all | self.touched[at(root)]);
        [b, c, own, runs[0]].into_iter().for_each(|cell| self.parents[at(cell)] = a);
        self.touched[at(a)] = touched;
        let is_met = |goal: &Goal| match *goal {
            Goal::Ring => is_ring,
            Goal::Touch(regions, least) => (touched & regions).count_ones() >= least,
        };
        groups.goals[player % 2].iter().find(|(_, goal)| is_met(goal)).map(|&(ending, _)| ending)
    }
}
