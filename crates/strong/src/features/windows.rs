//! The patterns of stones round each square, as rows of one table that every place and symmetry shares.

use super::{EMPTY, Facts, Features, MINE, THEIRS, for_each_bit};
use crate::design::Design;
use boardwright_engine::symmetry::{Orientation, Symmetries};
use boardwright_rules::{Board, Offset, Square};

/// A square is one of these, in two bits. A neutral piece counts as off the board.
const CONTENTS: [(usize, u16); 3] = [(EMPTY, 0), (MINE, 1), (THEIRS, 2)];
const OFF: u16 = 3;
/// Indexes are worked out for this many squares at a time.
const LANES: usize = 16;

pub struct Windows {
    /// For each window, how far each of its squares is in the grid.
    pub distances: Vec<Vec<isize>>,
    /// For each window, the class of each index. Class 0 is for those that only neutral pieces can make.
    pub classes: Vec<Box<[u16; 1 << 16]>>,
    /// Each cell's place in the grid, which is the board with a margin.
    pub places: Vec<u16>,
    pub grid_len: usize,
    /// Each cell's own row, shared with its images.
    pub own_rows: Vec<u32>,
    /// The rows of the planes come after all those.
    pub first_plane_row: usize,
}

/// One position's rows, and room to work them out.
#[derive(Clone, Default)]
pub struct Patterns {
    grid: Vec<u16>,
    indexes: Vec<u16>,
}

impl Windows {
    /// The most squares in a window, and how far any is from its centre.
    pub const MAX_SQUARES: usize = 8;
    pub const REACH: i32 = 4;
    pub const MAX_COUNT: usize = 5;

    pub(super) fn new(board: &Board, design: &Design) -> Option<Windows> {
        let (windows, reach) = (Some(&design.windows).filter(|windows| !windows.is_empty())?, Self::REACH as usize);
        let (turns, stride) = (Vec::from_iter(Symmetries(design.symmetries).iter()), board.width + reach);
        let squares = Vec::from_iter(board.squares.iter());
        let place =
            |square: &Square| ((square.rank() as usize + reach) * stride + square.file() as usize + reach) as u16;
        let distance = |step: &Offset| step.dy as isize * stride as isize + step.dx as isize;
        let (classes, count) = classify(board, windows, &turns);
        let own_row = |square: Square| {
            let least = turns.iter().filter_map(|turn| turn.square(board, square)).min().unwrap_or(square);
            (CONTENTS.len() * count + squares.iter().position(|&other| other == least).unwrap_or(0)) as u32
        };
        Some(Windows {
            distances: windows.iter().map(|window| window.iter().map(distance).collect()).collect(),
            classes,
            places: squares.iter().map(place).collect(),
            grid_len: (board.height + 2 * reach + 1) * stride + LANES,
            own_rows: board.squares.iter().map(own_row).collect(),
            first_plane_row: CONTENTS.len() * count + squares.len(),
        })
    }

    pub fn count(&self) -> usize {
        self.classes.len()
    }

    /// Reads the board as the mover sees it.
    #[inline(always)]
    pub fn read(&self, features: &Features, facts: &Facts, Patterns { grid, indexes }: &mut Patterns) {
        grid.clear();
        grid.resize(self.grid_len, OFF);
        let cells = features.cells(facts.mover);
        for (set, code) in CONTENTS {
            for_each_bit(facts.basic(set), |bit| grid[usize::from(self.places[usize::from(cells[bit])])] = code);
        }
        indexes.resize(self.count() * self.grid_len, 0);
        let (first, last) = (usize::from(self.places[0]), usize::from(self.places[self.places.len() - 1]));
        for (distances, indexes) in self.distances.iter().zip(indexes.chunks_exact_mut(self.grid_len)) {
            for start in (first..=last).step_by(LANES) {
                let mut lanes = [0_u16; LANES];
                for &distance in distances.iter().rev() {
                    let codes = &grid[start.wrapping_add_signed(distance)..][..LANES];
                    for (lane, code) in lanes.iter_mut().zip(codes) {
                        *lane = *lane << 2 | code;
                    }
                }
                indexes[start..][..LANES].copy_from_slice(&lanes);
            }
        }
    }

    /// Visits the rows of a cell in the position that was last read.
    #[inline(always)]
    pub fn for_each_row(&self, patterns: &Patterns, cell: usize, mut visit: impl FnMut(usize)) {
        let place = usize::from(self.places[cell]);
        let centre = usize::from(patterns.grid[place]) % CONTENTS.len();
        visit(self.own_rows[cell] as usize);
        for (window, classes) in self.classes.iter().enumerate() {
            let index = patterns.indexes[window * self.grid_len + place];
            visit(CONTENTS.len() * usize::from(classes[usize::from(index)]) + centre);
        }
    }
}

/// Numbers the patterns that can occur, giving one number to all the images of each. Also gives how many there are.
fn classify(board: &Board, windows: &[Vec<Offset>], turns: &[Orientation]) -> (Vec<Box<[u16; 1 << 16]>>, usize) {
    let blank = |_| vec![0; 1 << 16].into_boxed_slice().try_into().expect("it has that length");
    let (mut classes, mut count): (Vec<Box<[u16; 1 << 16]>>, usize) = (windows.iter().map(blank).collect(), 1);
    for (number, window) in windows.iter().enumerate() {
        // Each image is a window, and the place there of each of this one's squares.
        let image = |turn: &Orientation| {
            windows.iter().enumerate().filter(|(_, other)| other.len() == window.len()).find_map(|(number, other)| {
                let places = window.iter().map(|&step| other.iter().position(|&known| known == turn.apply(step)));
                Some((number, places.collect::<Option<Vec<_>>>()?))
            })
        };
        let images = Vec::from_iter(turns.iter().filter_map(image));
        let rim = |square| {
            window.iter().rfold(0, |rim, &step| rim << 2 | if board.step(square, step).is_some() { 0 } else { 3 })
        };
        let rims = std::collections::BTreeSet::<usize>::from_iter(board.squares.iter().map(rim));
        let rim_of = |index: usize| (index & index >> 1 & 0x5555) * 3;
        for index in (0..1 << (2 * window.len())).filter(|&index| rims.contains(&rim_of(index))) {
            if classes[number][index] == 0 && count <= usize::from(u16::MAX) {
                for (other, places) in &images {
                    let turned =
                        places.iter().enumerate().map(|(digit, place)| (index >> (2 * digit) & 3) << (2 * place));
                    classes[*other][turned.sum::<usize>()] = count as u16;
                }
                count += 1;
            }
        }
    }
    (classes, count)
}
