//! Where each part of a position lies in a flat array of words.
//!
//! A plane has one bit for each square. Ranks are dealt to its words in turn, as cards are to players, so that a
//! step in any direction shifts each word by itself and no bit is carried from one word to the next.

use crate::rng::scramble;
use boardwright_rules::{Board, Effect, Piece, Player, Rules, Side, Square, Squares, Stacks};

/// Who is to move.
pub(crate) const TURN: usize = 0;
/// Who made the last move.
pub(crate) const MOVER: usize = 1;
pub(crate) const PLY: usize = 2;
const FIRST_PLANE: usize = 3;

/// How squares map to the bits of a plane.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub words: usize,
    /// Bits from one rank to the next in a word. A spare column, where there is room, saves masking after a shift.
    pub stride: usize,
    indexes: Vec<u16>,
    /// The square at each index, up to and including that of nowhere.
    pub squares: Vec<Option<Square>>,
}

impl Grid {
    fn new(board: &Board) -> Grid {
        let words = board.height.div_ceil(64 / board.width);
        let has_room = board.height.div_ceil(words) * (board.width + 1) - 1 <= 64;
        let stride = board.width + usize::from(has_room);
        let (mut indexes, mut squares) = (vec![0; 1 << Square::BITS], vec![None; 64 * words + 1]);
        for square in board.squares.iter() {
            let rank = square.rank() as usize;
            let index = rank % words * 64 + rank / words * stride + square.file() as usize;
            (indexes[square.code()], squares[index]) = (index as u16, Some(square));
        }
        Grid { words, stride, indexes, squares }
    }

    /// The bit of a square of the board.
    #[inline]
    pub fn index(&self, square: Square) -> usize {
        self.indexes[square.code()].into()
    }

    /// The index of no square: one past every real one.
    pub fn nowhere(&self) -> usize {
        64 * self.words
    }

    #[inline]
    pub fn square(&self, index: usize) -> Option<Square> {
        self.squares[index]
    }

    pub fn pack(&self, squares: Squares) -> Vec<u64> {
        let mut words = vec![0; self.words];
        for index in squares.iter().map(|square| self.index(square)) {
            words[index / 64] |= 1 << (index % 64);
        }
        words
    }
}

/// The words that are used only while a move is under way, and are zero between moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pending {
    pub stage: usize,
    pub steps: usize,
    pub again: usize,
    pub origin: usize,
    pub target: usize,
    /// Where the next step starts. It is the word `target` unless some step leaves the moving piece alone.
    pub piece: usize,
}

/// The index of each plane's first word, and of each number.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub grid: Grid,
    pub colours: [usize; 2],
    /// A game's only owned kind needs no plane, since the colours show where it is.
    pub kinds: Vec<Option<usize>>,
    has_neutrals: bool,
    /// By side. An inner edge is recorded for both of its squares.
    pub walls: Option<[usize; 4]>,
    pub marks: Vec<usize>,
    /// For each number on cells, a plane for each binary digit from the lowest.
    pub numbers: Vec<Vec<usize>>,
    pub stacks: Option<Stacks>,
    /// For each depth from 1, a plane for each piece that can be buried.
    pub buried: Vec<Vec<usize>>,
    /// The first counter. Planes end here.
    pub counters: usize,
    /// How many shuffles are still to be made.
    pub shuffles: Option<usize>,
    pub pending: Option<Pending>,
    pub len: usize,
    /// The words that make two positions the same for a repetition.
    pub identity: Vec<usize>,
    /// The words of the marks that tell positions apart only while they change the legal moves.
    pub fleeting: Vec<usize>,
    /// How many words of each state the history keeps: all where an ending looks into earlier positions, or else none.
    pub remembered: usize,
    /// What each word is mixed with when it is hashed.
    pub salts: Vec<u64>,
}

impl Layout {
    pub fn new(rules: &Rules) -> Layout {
        let grid = Grid::new(&rules.board);
        let mut next = FIRST_PLANE;
        let mut take = |words: usize| {
            next += words;
            next - words
        };
        let colours = [take(grid.words), take(grid.words)];
        let has_several = rules.kinds.iter().filter(|kind| !kind.neutral).count() > 1;
        let kinds = rules.kinds.iter().map(|kind| (kind.neutral || has_several).then(|| take(grid.words))).collect();
        let walls = rules.marker.as_ref().map(|_| Side::ALL.map(|_| take(grid.words)));
        let marks: Vec<_> = rules.marks.iter().map(|_| take(grid.words)).collect();
        let mut planes = |count: usize| Vec::from_iter((0..count).map(|_| take(grid.words)));
        let numbers = rules.numbers.iter().map(|number| planes(number.digits())).collect();
        let depths = rules.stacks.iter().flat_map(|stacks| (1..rules.max_height()).map(|_| stacks.buried.len()));
        let buried = depths.map(planes).collect();
        let counters = take(rules.counters.len());
        let shuffles = (!rules.shuffles.is_empty()).then(|| take(1));
        let is_needed = rules.turns.iter().any(|turn| {
            turn.stages() > 1
                || !turn.after.is_empty()
                || turn.effects().any(|effect| matches!(effect, Effect::MoveAgain(_)))
        });
        let keeps_origin = rules
            .players()
            .iter()
            .any(|&player| rules.turn(player).moves.iter().any(|rule| rules.turn(player).keeps_origin(player, rule)));
        let pending = is_needed.then(|| {
            let [stage, steps, again, origin, target] = [1; 5].map(&mut take);
            Pending { stage, steps, again, origin, target, piece: if keeps_origin { take(1) } else { target } }
        });
        let fleeting =
            rules.fleeting_marks().into_iter().flat_map(|mark| marks[mark]..marks[mark] + grid.words).collect();
        let supplies = (counters..).zip(&rules.counters).filter(|(_, counter)| !counter.counts.is_tally());
        let identity = (FIRST_PLANE..counters).chain(supplies.map(|(word, _)| word)).chain(shuffles).collect();
        Layout {
            grid,
            colours,
            kinds,
            has_neutrals: rules.kinds.iter().any(|kind| kind.neutral),
            walls,
            marks,
            numbers,
            stacks: rules.stacks.clone(),
            buried,
            counters,
            shuffles,
            pending,
            len: next,
            identity,
            fleeting,
            remembered: if rules.tracked.is_empty() { 0 } else { next },
            salts: (1..=next as u64).map(scramble).collect(),
        }
    }

    pub fn is_plane(&self, word: usize) -> bool {
        (FIRST_PLANE..self.counters).contains(&word)
    }

    /// Which word of its plane this is.
    pub fn place_in_plane(&self, word: usize) -> usize {
        (word - FIRST_PLANE) % self.grid.words
    }

    /// The planes that record pieces.
    pub fn piece_planes(&self) -> impl Iterator<Item = usize> + '_ {
        self.colours.into_iter().chain(self.kinds.iter().flatten().copied())
    }

    /// The planes in which a piece has a bit.
    pub fn planes_of(&self, piece: Piece) -> impl Iterator<Item = usize> + use<> {
        piece.owner.map(|owner| self.colours[owner.index()]).into_iter().chain(self.kinds[piece.kind])
    }

    #[inline]
    pub fn stage(&self, state: &[u64]) -> usize {
        self.pending.map_or(0, |pending| state[pending.stage] as usize)
    }

    #[inline]
    pub fn shuffles_left(&self, state: &[u64]) -> usize {
        self.shuffles.map_or(0, |word| state[word] as usize)
    }

    #[inline(always)]
    pub fn material(&self, state: &[u64]) -> [u32; 2] {
        if self.grid.words == 1 {
            return [state[self.colours[0]].count_ones(), state[self.colours[1]].count_ones()];
        }
        self.colours.map(|plane| state[plane..][..self.grid.words].iter().map(|word| word.count_ones()).sum())
    }

    #[inline]
    pub fn has(&self, state: &[u64], plane: usize, square: Square) -> bool {
        let index = self.grid.index(square);
        state[plane + index / 64] >> (index % 64) & 1 == 1
    }

    pub fn write(&self, state: &mut [u64], plane: usize, square: Square, value: bool) {
        let index = self.grid.index(square);
        let word = &mut state[plane + index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    pub fn read_plane(&self, state: &[u64], plane: usize, board: &Board) -> Squares {
        board.squares.iter().filter(|&square| self.has(state, plane, square)).collect()
    }

    pub fn write_plane(&self, state: &mut [u64], plane: usize, squares: Squares) {
        state[plane..][..self.grid.words].copy_from_slice(&self.grid.pack(squares));
    }

    #[inline]
    pub fn occupant(&self, state: &[u64], square: Square) -> Option<Piece> {
        let owner = Player::BOTH.into_iter().find(|owner| self.has(state, self.colours[owner.index()], square));
        if owner.is_none() && !self.has_neutrals {
            return None;
        }
        let is_here = |plane: &Option<usize>| plane.map_or(owner.is_some(), |plane| self.has(state, plane, square));
        self.kinds.iter().position(is_here).map(|kind| Piece { kind, owner })
    }

    pub fn put(&self, state: &mut [u64], square: Square, occupant: Option<Piece>) {
        self.piece_planes().for_each(|plane| self.write(state, plane, square, false));
        occupant
            .into_iter()
            .flat_map(|piece| self.planes_of(piece))
            .for_each(|plane| self.write(state, plane, square, true));
    }

    pub fn is_walled(&self, state: &[u64], square: Square, side: Side) -> bool {
        self.walls.is_some_and(|walls| self.has(state, walls[side as usize], square))
    }

    pub fn build_wall(&self, state: &mut [u64], board: &Board, square: Square, side: Side) {
        let Some(walls) = self.walls else { return };
        self.write(state, walls[side as usize], square, true);
        if let Some(neighbour) = board.step(square, side.offset()) {
            self.write(state, walls[side.opposite() as usize], neighbour, true);
        }
    }
}

/// The player whom a word such as [`TURN`] names.
#[inline]
pub(crate) fn player(word: u64) -> Player {
    if word == 0 { Player::First } else { Player::Second }
}
