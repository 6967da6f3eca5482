//! Sets of squares as words of the DAG.

use super::Lowering;
use super::tables::TableName;
use crate::program::{Binary, Label, Node, Unary, Variable};
use boardwright_rules::{Offset, Squares};

/// A plane: one node for each of its words. No bit off the board is ever set.
pub(super) type Words = Vec<Node>;

/// Displacements, each with the squares on which it may land.
pub(super) type Leaps = Vec<(Offset, Squares)>;

/// One square, or none if its index is that of nowhere.
#[derive(Clone)]
pub(super) struct Spot {
    pub index: Node,
    pub words: Words,
}

#[derive(Clone)]
pub(super) enum Bits {
    Words(Words),
    /// What some leaps reach from one square. Steps from here cost nothing: they change only the table looked up.
    Around(Spot, Leaps),
}

impl Lowering<'_> {
    pub(super) fn nothing(&self) -> Words {
        vec![Node::ZERO; self.board.len()]
    }

    pub(super) fn fixed(&mut self, squares: Squares) -> Words {
        self.layout
            .grid
            .pack(squares & self.rules.board.squares)
            .into_iter()
            .map(|word| self.b.constant(word))
            .collect()
    }

    pub(super) fn everywhere(&mut self) -> Words {
        self.board.iter().map(|&word| self.b.constant(word)).collect()
    }

    pub(super) fn as_fixed(&self, words: &[Node]) -> Option<Squares> {
        let values: Vec<u64> = words.iter().map(|&word| self.b.value(word)).collect::<Option<_>>()?;
        let is_set = |index: usize| values[index / 64] >> (index % 64) & 1 == 1;
        Some(self.rules.board.squares.iter().filter(|&square| is_set(self.layout.grid.index(square))).collect())
    }

    pub(super) fn and(&mut self, a: &[Node], b: &[Node]) -> Words {
        a.iter().zip(b).map(|(&a, &b)| self.b.and(a, b)).collect()
    }

    pub(super) fn or(&mut self, a: &[Node], b: &[Node]) -> Words {
        a.iter().zip(b).map(|(&a, &b)| self.b.or(a, b)).collect()
    }

    pub(super) fn without(&mut self, a: &[Node], b: &[Node]) -> Words {
        a.iter().zip(b).map(|(&a, &b)| self.b.and_not(a, b)).collect()
    }

    pub(super) fn xor(&mut self, a: &[Node], b: &[Node]) -> Words {
        a.iter().zip(b).map(|(&a, &b)| self.b.binary(Binary::Xor, a, b)).collect()
    }

    /// One plane on some squares, and another elsewhere.
    pub(super) fn blend(&mut self, squares: &[Node], inside: &[Node], outside: &[Node]) -> Words {
        let (inside, outside) = (self.and(inside, squares), self.without(outside, squares));
        self.or(&inside, &outside)
    }

    pub(super) fn complement(&mut self, words: &[Node]) -> Words {
        let all = self.everywhere();
        self.without(&all, words)
    }

    pub(super) fn select(&mut self, test: Node, yes: &[Node], no: &[Node]) -> Words {
        yes.iter().zip(no).map(|(&yes, &no)| self.b.select(test, yes, no)).collect()
    }

    /// The squares if the test is not zero, and otherwise none.
    pub(super) fn only_if(&mut self, test: Node, words: &[Node]) -> Words {
        self.select(test, words, &self.nothing())
    }

    /// Not zero if the set has a square.
    pub(super) fn any(&mut self, words: &[Node]) -> Node {
        self.b.or_all(words.iter().copied())
    }

    /// Not zero if the sets share a square.
    pub(super) fn meet(&mut self, a: &[Node], b: &[Node]) -> Node {
        let shared = self.and(a, b);
        self.any(&shared)
    }

    pub(super) fn count(&mut self, words: &[Node]) -> Node {
        words.iter().fold(Node::ZERO, |total, &word| {
            let count = self.b.count(Unary::CountOnes, word);
            self.b.add(total, count)
        })
    }

    /// The word that a step to `word` comes from, and how many bits to the left it moves.
    pub(super) fn source_of(&self, word: usize, by: Offset) -> (usize, i32) {
        let (words, rank) = (self.board.len() as i32, word as i32 - by.dy);
        (rank.rem_euclid(words) as usize, by.dx - rank.div_euclid(words) * self.layout.grid.stride as i32)
    }

    pub(super) fn shift(&mut self, words: &[Node], by: Offset) -> Words {
        let masks = self.tables.landings(&self.rules.board, &self.layout.grid, by);
        let shifted = |(word, mask)| {
            let (source, distance) = self.source_of(word, by);
            let moved = self.b.shift(words[source], distance);
            self.b.mask(moved, mask)
        };
        masks.into_iter().enumerate().map(shifted).collect()
    }

    /// The square at an index that may be that of nowhere.
    pub(super) fn spot(&mut self, index: Node) -> Spot {
        let name = TableName::Leaps(self.standing());
        let is_nowhere = self.b.value(index) == Some(self.layout.grid.nowhere() as u64);
        let words = if is_nowhere {
            self.nothing()
        } else {
            self.look_up_set(name, index, Self::squares_by_index, Squares::from)
        };
        Spot { index, words }
    }

    /// The square at an index that is sure to be on the board.
    pub(super) fn real_spot(&mut self, index: Node) -> Spot {
        let [board] = self.board[..] else { return self.spot(index) };
        let bit = self.b.binary(Binary::ShiftLeft, Node::ONE, index);
        self.b.assume(bit, board);
        Spot { index, words: vec![bit] }
    }

    pub(super) fn nowhere(&mut self) -> Spot {
        Spot { index: self.b.constant(self.layout.grid.nowhere() as u64), words: self.nothing() }
    }

    /// The one leap that goes nowhere.
    pub(super) fn standing(&self) -> Leaps {
        vec![(Offset::ZERO, self.rules.board.squares)]
    }

    pub(super) fn at(&self, spot: &Spot) -> Bits {
        if spot.words == self.nothing() {
            Bits::Words(self.nothing())
        } else {
            Bits::Around(spot.clone(), self.standing())
        }
    }

    pub(super) fn words(&mut self, bits: &Bits) -> Words {
        match bits {
            Bits::Words(words) => words.clone(),
            Bits::Around(_, leaps) if leaps.is_empty() => self.nothing(),
            Bits::Around(spot, leaps) if let [(Offset::ZERO, squares)] = leaps[..] => {
                let mask = self.fixed(squares);
                self.and(&spot.words, &mask)
            }
            Bits::Around(spot, leaps) => {
                let reached = |square: boardwright_rules::Square| {
                    let lands = |(offset, squares): &(Offset, Squares)| {
                        square.moved(*offset).filter(|&to| squares.contains(to))
                    };
                    leaps.iter().filter_map(lands).collect()
                };
                self.spent += leaps.len();
                self.look_up_set(TableName::Leaps(leaps.clone()), spot.index, Self::squares_by_index, reached)
            }
        }
    }

    pub(super) fn stepped(&mut self, bits: &Bits, by: Offset) -> Bits {
        match bits {
            Bits::Words(words) => Bits::Words(self.shift(words, by)),
            Bits::Around(spot, leaps) => {
                self.spent += leaps.len();
                let moved =
                    leaps.iter().map(|&(offset, squares)| (offset.plus(by), self.rules.board.shift(squares, by)));
                Bits::Around(spot.clone(), moved.filter(|(_, squares)| !squares.is_empty()).collect())
            }
        }
    }

    pub(super) fn tested(&mut self, bits: &Bits, test: &[Node]) -> Bits {
        if let Bits::Around(spot, leaps) = bits
            && let Some(passing) = self.as_fixed(test)
        {
            return Bits::Around(
                spot.clone(),
                leaps.iter().map(|&(offset, squares)| (offset, squares & passing)).collect(),
            );
        }
        let words = self.words(bits);
        Bits::Words(self.and(&words, test))
    }

    pub(super) fn united(&mut self, a: Bits, b: Bits) -> Bits {
        match (a, b) {
            (Bits::Words(none), other) if none == self.nothing() => other,
            (Bits::Around(spot, mut leaps), Bits::Around(same, more)) if spot.index == same.index => {
                for (offset, squares) in more {
                    match leaps.binary_search_by_key(&offset, |&(known, _)| known) {
                        Ok(place) => leaps[place].1 = leaps[place].1 | squares,
                        Err(place) => leaps.insert(place, (offset, squares)),
                    }
                }
                Bits::Around(spot, leaps)
            }
            (a, b) => {
                let (a, b) = (self.words(&a), self.words(&b));
                Bits::Words(self.or(&a, &b))
            }
        }
    }

    pub(super) fn variables_from(&mut self, words: &[Node]) -> Vec<Variable> {
        words.iter().map(|&word| self.b.variable_from(word)).collect()
    }

    pub(super) fn read_plane(&mut self, variables: &[Variable]) -> Words {
        variables.iter().zip(&self.board).map(|(&variable, &board)| self.b.read(variable, board)).collect()
    }

    /// Runs `body` for each square of a set. It may jump to the label it is given to leave the loop.
    pub(super) fn for_each_square(&mut self, squares: &[Node], body: impl FnOnce(&mut Self, &Spot, Label)) {
        let (rest, done) = (self.variables_from(squares), self.b.label());
        let any = self.any(squares);
        self.b.jump_unless(any, done);
        let again = self.b.begin_loop();
        let words = self.read_plane(&rest);
        let index = words.iter().rev().fold(Node::ZERO, |later, &word| {
            let (lowest, skipped) = (self.b.count(Unary::TrailingZeros, word), self.b.select(word, Node::ZERO, later));
            self.b.add(lowest, skipped)
        });
        let spot = self.real_spot(index);
        let remaining = match words[..] {
            [word] => vec![self.b.without_lowest(word)],
            _ => self.without(&words, &spot.words),
        };
        body(self, &spot, done);
        self.b.assign_all(&rest, &remaining);
        let any = self.any(&remaining);
        self.b.jump_unless(any, done);
        self.b.jump_back(again);
        self.b.place(done);
    }
}
