//! Constant tables, mostly indexed by a square.

use super::Lowering;
use super::bits::{Leaps, Words};
use crate::layout::Grid;
use crate::program::{Binary, Node};
use boardwright_rules::{Board, Offset, Square, Squares};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Tables {
    pub words: Vec<u64>,
    offsets: FxHashMap<Vec<u64>, usize>,
    /// The columns of tables of sets, so that none is worked out twice.
    named: FxHashMap<TableName, Vec<(usize, u64)>>,
    landings: FxHashMap<Offset, Vec<u64>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum TableName {
    Leaps(Leaps),
    /// The unbroken line in a direction that begins where a leap lands.
    Line(Leaps, Offset),
    /// The line beyond the nearest bit of one word in a direction.
    Shadow(usize, Offset),
    Seen,
}

impl Tables {
    /// The plane of the squares on which a step can land.
    pub fn landings(&mut self, board: &Board, grid: &Grid, step: Offset) -> Vec<u64> {
        self.landings.entry(step).or_insert_with(|| grid.pack(board.shift(board.squares, step))).clone()
    }

    /// A column's offset, and the bits set anywhere in it.
    fn add(&mut self, column: Vec<u64>) -> (usize, u64) {
        let possible = column.iter().fold(0, |all, word| all | word);
        let offset = self.offsets.entry(column).or_insert_with_key(|column| {
            self.words.extend(column);
            self.words.len() - column.len()
        });
        (*offset, possible)
    }
}

impl Lowering<'_> {
    /// `column[index]`. The index must be within the column.
    pub(super) fn look_up(&mut self, index: Node, column: Vec<u64>) -> Node {
        let (offset, possible) = self.tables.add(column);
        self.b.table(index, offset, possible)
    }

    /// The square at each index, up to and including that of nowhere.
    pub(super) fn squares_by_index(&self) -> Vec<Option<Square>> {
        self.layout.grid.squares.clone()
    }

    /// A set that depends on one square. `rows` gives the square that each index stands for.
    pub(super) fn look_up_set(
        &mut self,
        name: TableName,
        index: Node,
        rows: impl FnOnce(&Self) -> Vec<Option<Square>>,
        set: impl Fn(Square) -> Squares,
    ) -> Words {
        if !self.tables.named.contains_key(&name) {
            let grid = &self.layout.grid;
            let planes: Vec<_> =
                rows(self).into_iter().map(|square| grid.pack(square.map_or(Squares::NONE, &set))).collect();
            self.spent += planes.len();
            // A row's words lie together, so that a look-up touches one cache line.
            let (offset, _) = self.tables.add(planes.concat());
            let possible = |word: usize| planes.iter().fold(0, |all, plane| all | plane[word]);
            let columns = (0..grid.words).map(|word| (offset + word, possible(word))).collect();
            self.tables.named.insert(name.clone(), columns);
        }
        let words = self.board.len() as u64;
        let index = match words.is_power_of_two() {
            true => self.b.shift(index, words.ilog2() as i32),
            false => self.b.with_constant(Binary::Multiply, index, words),
        };
        self.tables.named[&name].iter().map(|&(offset, possible)| self.b.table(index, offset, possible)).collect()
    }
}
