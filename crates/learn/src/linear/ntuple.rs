//! An incremental n-tuple evaluator: finds the index into each of a model's tables.
//!
//! Compiled code works out the sets that the tables read. The indexes of all the tuples are then brought up to date
//! together, in vector registers, from the squares that differ from the last position with the same player to move.

use super::Tables;
use crate::terms;
use boardwright_engine::symmetry::Orientation;
use boardwright_engine::{Error, Game, Query, Snapshot};
use boardwright_rules::{Player, Rules, Set, Square, Squares};
use boardwright_strong::simd::vectorised;

/// The indexes that are updated together: as many as fit in the vector registers of any processor.
const BLOCK: usize = 64;
type Block = [u16; BLOCK];

/// What a bit of the planes adds to a block's indexes when it is cleared and when it is set.
#[derive(Clone)]
#[repr(align(64))]
struct Row([Block; 2]);

/// Estimates of nanoseconds.
const CALL: f64 = 30.0;
pub const INSTRUCTION: f64 = 0.12;
const TUPLE: f64 = 1.2;
pub const SQUARE: f64 = 2.0;

pub fn seen_by(rules: &Rules, mover: Player, set: &Set) -> Set {
    if mover == Player::First { set.clone() } else { terms::for_second(rules, set) }
}

pub fn square_seen_by(rules: &Rules, mover: Player, square: Square) -> Square {
    if mover == Player::First {
        square
    } else {
        terms::second_view(rules).square(&rules.board, square).unwrap_or(square)
    }
}

pub struct Indexer {
    /// For each player, when they are to move.
    sides: Vec<Side>,
    /// Each count table's first weight, and its highest count.
    counts: Vec<(usize, i64)>,
    tuple_tables: Vec<u32>,
    plane_words: usize,
}

struct Side {
    /// Gives the planes, the square tables' sets and the counts, in that order.
    query: Query,
    /// For each block and each bit of the planes.
    rows: Vec<Vec<Row>>,
    /// By bit of the square tables' sets.
    square_weights: Vec<u32>,
    square_words: usize,
}

/// One thread's working space.
#[derive(Clone)]
pub struct Cursor {
    room: Vec<u64>,
    /// For each mover, the planes last seen and the indexes that they give.
    memories: [(Vec<u64>, Vec<Block>); 2],
    /// Words that still have bits, each with the number of its first bit.
    pending: Vec<(u64, usize)>,
}

/// What picks the weights that are not the patterns'.
struct Others<'a> {
    side: &'a Side,
    /// The square tables' sets, and then the counts.
    answers: &'a [u64],
    pending: &'a mut [(u64, usize)],
}

impl Indexer {
    pub fn new(game: &Game, tables: &Tables) -> Result<Indexer, Error> {
        Ok(Indexer {
            sides: game
                .rules()
                .players()
                .iter()
                .map(|&mover| Side::new(game, tables, mover))
                .collect::<Result<_, _>>()?,
            counts: tables.counts.iter().map(|count| (count.table.start, count.table.len() as i64 - 1)).collect(),
            tuple_tables: tables.tuples.iter().map(|tuple| tuple.table as u32).collect(),
            plane_words: tables.planes.len() * game.plane_words(),
        })
    }

    pub fn cursor(&self) -> Cursor {
        let memory = (vec![0; self.plane_words], vec![[0; BLOCK]; self.tuple_tables.len().div_ceil(BLOCK)]);
        Cursor {
            room: Vec::new(),
            memories: [memory.clone(), memory],
            pending: vec![(0, 0); self.sides[0].square_words + 1],
        }
    }

    pub fn cost(&self) -> f64 {
        CALL + INSTRUCTION * self.sides[0].query.instructions() as f64
            + TUPLE * self.tuple_tables.len() as f64
            + 3.0 * SQUARE * self.sides[0].square_words as f64
    }

    /// Visits each weight that counts in a position: the constant, and then the counts', the squares' and the tuples'.
    #[inline]
    pub fn for_each_weight(&self, snapshot: Snapshot, cursor: &mut Cursor, mut visit: impl FnMut(usize)) {
        vectorised(
            #[inline(always)]
            || {
                let (indexes, others) = self.read(snapshot, cursor);
                self.visit_others(others, &mut visit);
                entries(&self.tuple_tables, indexes).for_each(visit);
            },
        );
    }

    /// The sum of the weights that count in a position. It is meant to be inlined into [`vectorised`].
    #[inline(always)]
    pub fn total(&self, snapshot: Snapshot, cursor: &mut Cursor, weights: &[i16]) -> i64 {
        let (indexes, others) = self.read(snapshot, cursor);
        let (tables, odd_tables) = self.tuple_tables.as_chunks::<8>();
        let (indexes, odd_indexes) = indexes.split_at(8 * tables.len());
        // These miss the cache, so they go first and unrolled: then many are under way while the rest is added up.
        let mut tuples = 0;
        for (tables, indexes) in tables.iter().zip(indexes.as_chunks::<8>().0) {
            for entry in entries(tables, indexes) {
                // Only a damaged file leads outside the weights.
                let Some(&weight) = weights.get(entry) else { return 0 };
                tuples += i32::from(weight);
            }
        }
        let mut total = i64::from(tuples);
        let mut add = |at: usize| total += weights.get(at).map_or(0, |&weight| i64::from(weight));
        entries(odd_tables, odd_indexes).for_each(&mut add);
        self.visit_others(others, add);
        total
    }

    /// The patterns' indexes, and all else that a position gives.
    #[inline(always)]
    fn read<'a>(&'a self, snapshot: Snapshot, cursor: &'a mut Cursor) -> (&'a [u16], Others<'a>) {
        let mover = snapshot.turn().index();
        let side = &self.sides[mover];
        let (planes, answers) = side.query.answer(snapshot, &mut cursor.room).split_at(self.plane_words);
        let (last_planes, indexes) = &mut cursor.memories[mover];
        for (block, rows) in indexes.iter_mut().zip(&side.rows) {
            update(block, rows, last_planes, planes);
        }
        last_planes.copy_from_slice(planes);
        (indexes.as_flattened(), Others { side, answers, pending: &mut cursor.pending })
    }

    #[inline(always)]
    fn visit_others(&self, Others { side, answers, pending }: Others, mut visit: impl FnMut(usize)) {
        let (sets, counts) = answers.split_at(side.square_words);
        visit(0);
        for (&count, &(table, highest)) in counts.iter().zip(&self.counts) {
            visit(table + (count as i64).min(highest).max(0) as usize);
        }
        for_each_bit(sets, pending, |bit| visit(side.square_weights[bit] as usize));
    }
}

/// The weights of patterns, given their tables and indexes.
#[inline(always)]
fn entries(tables: &[u32], indexes: &[u16]) -> impl Iterator<Item = usize> {
    tables.iter().zip(indexes).map(|(&table, &index)| table.wrapping_add(index.into()) as usize)
}

#[inline(always)]
fn update(block: &mut Block, rows: &[Row], before: &[u64], now: &[u64]) {
    let mut indexes = *block;
    for ((&before, &now), rows) in before.iter().zip(now).zip(rows.as_chunks::<64>().0) {
        let mut changed = before ^ now;
        while changed != 0 {
            let bit = changed.trailing_zeros() as usize % 64;
            let row = &rows[bit].0[(now >> bit & 1) as usize];
            indexes = std::array::from_fn(|tuple| indexes[tuple].wrapping_add(row[tuple]));
            changed &= changed - 1;
        }
    }
    *block = indexes;
}

/// Takes one bit from each word in turn, since a loop for each word would end in a branch that cannot be foreseen.
#[inline(always)]
fn for_each_bit(words: &[u64], pending: &mut [(u64, usize)], mut visit: impl FnMut(usize)) {
    let mut live = 0;
    for (index, &word) in words.iter().enumerate() {
        pending[live] = (word, 64 * index);
        live += usize::from(word != 0);
    }
    while live > 0 {
        for index in 0..std::mem::take(&mut live) {
            let (word, first) = pending[index];
            visit(first + word.trailing_zeros() as usize);
            pending[live] = (word & (word - 1), first);
            live += usize::from(word & (word - 1) != 0);
        }
    }
}

impl Side {
    fn new(game: &Game, tables: &Tables, mover: Player) -> Result<Side, Error> {
        let (rules, bits) = (game.rules(), 64 * game.plane_words());
        let view = if mover == Player::First { Orientation::UPRIGHT } else { terms::second_view(rules) };
        let place = |square: Square| view.square(&rules.board, square).unwrap_or(square);
        // Sets that are wanted on different squares share a plane.
        let (mut shared, mut square_weights) = (Vec::<(Squares, Set)>::new(), Vec::new());
        for table in &tables.square_tables {
            let wanted: Squares = table.weights.iter().map(|&(square, _)| place(square)).collect();
            let plane = shared.iter().position(|&(taken, _)| (taken & wanted).is_empty()).unwrap_or(shared.len());
            shared.resize(shared.len().max(plane + 1), (Squares::NONE, Set::NOTHING));
            square_weights.resize(shared.len() * bits, 0);
            for &(square, weight) in &table.weights {
                square_weights[plane * bits + game.plane_bit(place(square))] = weight as u32;
            }
            let (taken, set) = &mut shared[plane];
            (*taken, *set) =
                (*taken | wanted, set.clone().or(seen_by(rules, mover, &table.set).and(Set::fixed(wanted))));
        }
        let planes = tables.planes.iter().map(|plane| seen_by(rules, mover, plane));
        let sets: Vec<Set> = planes.chain(shared.into_iter().map(|(_, set)| set)).collect();
        let rows_of = |tuples: &[super::Tuple]| {
            let mut rows = vec![Row([[0; BLOCK]; 2]); tables.planes.len() * bits];
            for (index, tuple) in tuples.iter().enumerate() {
                for &(plane, square, amount) in &tuple.digits {
                    let Row([cleared, set]) = &mut rows[plane * bits + game.plane_bit(place(square))];
                    set[index] = set[index].wrapping_add(amount);
                    cleared[index] = set[index].wrapping_neg();
                }
            }
            rows
        };
        let numbers: Vec<_> = tables.counts.iter().map(|count| count.quantity.number(rules, mover)).collect();
        let rows = tables.tuples.chunks(BLOCK).map(rows_of).collect();
        Ok(Side {
            query: Query::new(game, &sets, &numbers)?,
            rows,
            square_words: square_weights.len() / 64,
            square_weights,
        })
    }
}
