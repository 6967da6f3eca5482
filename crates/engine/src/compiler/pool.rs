//! The pool of candidate steps: words of targets, each with a tag that says how they are reached. A random step is
//! drawn by counting bits, and no list is built unless a caller wants one.

use super::Lowering;
use super::bits::{Spot, Words};
use crate::program::{ANY_BITS, Binary, Compare, Label, Node, Region, Unary, Variable};
use boardwright_rules::Offset;

/// In memory, the pool is this many arrays in scratch: targets, tags, and the number of steps in earlier entries.
pub(super) const ARRAYS: usize = 3;
const TARGETS: usize = 0;
const TAGS: usize = 1;
const EARLIER: usize = 2;

/// A pool with no more entries than this stays in registers.
const FEW_ENTRIES: usize = 6;

const MAX_WORDS_SELECTED: usize = 4;

/// The fields of a tag, as their lowest bit and width. The origin is an index, or a distance from the target.
const ORIGIN: (i32, i32) = (0, 11);
const IS_RELATIVE: (i32, i32) = (11, 1);
const BASE: (i32, i32) = (12, 10);
const CLASS: (i32, i32) = (22, 10);
const RULE: (i32, i32) = (32, 10);

#[derive(Clone, Copy)]
pub(super) enum Source {
    Nowhere,
    /// Each target is reached by this displacement.
    Behind(Offset),
    At(Node),
}

pub(super) struct Batch {
    pub rule: usize,
    pub class: usize,
    pub targets: Words,
    /// Which word of a plane the first of `targets` is.
    pub first_word: usize,
    pub source: Source,
}

pub(super) struct Pool {
    /// Entries not yet written to memory.
    held: Vec<(Node, Node)>,
    /// The entries in memory, and the steps in them.
    len: Node,
    total: Node,
    /// A list needs each step's rule, and no counts.
    is_for_list: bool,
    /// The bits set in any tag, and in every tag.
    any_tag: u64,
    every_tag: u64,
    may_lack_origin: bool,
    may_lack_target: bool,
}

/// A step taken from the pool.
pub(super) struct Drawn {
    pub class: Node,
    pub rule: Node,
    pub origin: Spot,
    pub target: Spot,
}

impl Pool {
    pub fn new(is_for_list: bool) -> Pool {
        let (len, total) = (Node::ZERO, Node::ZERO);
        Pool {
            held: Vec::new(),
            len,
            total,
            is_for_list,
            any_tag: 0,
            every_tag: !0,
            may_lack_origin: false,
            may_lack_target: false,
        }
    }
}

impl Lowering<'_> {
    pub(super) fn offer(&mut self, pool: &mut Pool, batch: Batch) {
        let nowhere = self.layout.grid.nowhere();
        for (word, targets) in (batch.first_word..).zip(batch.targets).filter(|&(_, targets)| targets != Node::ZERO) {
            let (origin, at) = match batch.source {
                Source::Nowhere => (nowhere as u64, Node::ZERO),
                Source::At(index) => (0, index),
                Source::Behind(offset) => {
                    let (source, distance) = self.source_of(word, offset);
                    let back = 64 * (source as i64 - word as i64) - i64::from(distance);
                    (back.rem_euclid(1 << ORIGIN.1) as u64 | 1 << IS_RELATIVE.0, Node::ZERO)
                }
            };
            let rule = if pool.is_for_list { batch.rule } else { 0 };
            let fixed = origin | ((64 * word) << BASE.0 | batch.class << CLASS.0 | rule << RULE.0) as u64;
            pool.any_tag |= fixed | if at == Node::ZERO { 0 } else { (1 << ORIGIN.1) - 1 };
            pool.every_tag &= fixed;
            pool.may_lack_origin |= matches!(batch.source, Source::Nowhere);
            pool.may_lack_target |= 64 * word == nowhere;
            let tag = self.b.with_constant(Binary::Or, at, fixed);
            // Steps with one tag come from different pieces or were claimed apart, so they never overlap.
            match pool.held.iter_mut().find(|(_, known)| *known == tag) {
                Some((earlier, _)) => *earlier = self.b.or(*earlier, targets),
                None => pool.held.push((targets, tag)),
            }
        }
    }

    /// Runs `fill` for each square, writing what it offers to memory.
    pub(super) fn fill_in_loop(
        &mut self,
        pool: &mut Pool,
        squares: &[Node],
        fill: impl FnOnce(&mut Self, &Spot, &mut Pool),
    ) {
        self.spill(pool, true);
        let variables = self.variables_from(&[pool.len, pool.total]);
        let read = |this: &mut Self, pool: &mut Pool| {
            (pool.len, pool.total) = (this.b.read(variables[0], ANY_BITS), this.b.read(variables[1], ANY_BITS));
        };
        self.for_each_square(squares, |this, spot, _| {
            read(this, pool);
            fill(this, spot, pool);
            this.spill(pool, true);
            this.b.assign_all(&variables, &[pool.len, pool.total]);
        });
        read(self, pool);
    }

    fn spill(&mut self, pool: &mut Pool, skips_empty: bool) {
        for (targets, tag) in std::mem::take(&mut pool.held) {
            self.store_entry(TARGETS, pool.len, targets);
            self.store_entry(TAGS, pool.len, tag);
            if !pool.is_for_list {
                self.store_entry(EARLIER, pool.len, pool.total);
                let count = self.b.count(Unary::CountOnes, targets);
                pool.total = self.b.add(pool.total, count);
                self.b.compute(pool.total);
            }
            let is_kept = if skips_empty { self.b.is_nonzero(targets) } else { Node::ONE };
            pool.len = self.b.add(pool.len, is_kept);
        }
    }

    fn array_offset(&self, array: usize) -> usize {
        (usize::from(self.is_looking_ahead) * ARRAYS + array) * self.pool_capacity
    }

    fn store_entry(&mut self, array: usize, entry: Node, value: Node) {
        self.b.store(Region::Scratch, entry, self.array_offset(array), value);
    }

    fn load_entry(&mut self, array: usize, entry: Node, possible: u64) -> Node {
        self.b.load(Region::Scratch, entry, self.array_offset(array), possible)
    }

    fn field(&mut self, pool: &Pool, tag: Node, (lowest, width): (i32, i32)) -> Node {
        let [any, every] = [pool.any_tag, pool.every_tag].map(|tag| tag >> lowest & ((1 << width) - 1));
        let shifted = self.b.shift(tag, -lowest);
        if any == every { self.b.constant(any) } else { self.b.mask(shifted, (1 << width) - 1) }
    }

    /// The step for one bit of an entry.
    fn decode(&mut self, pool: &Pool, tag: Node, bit: Node) -> Drawn {
        let (base, within) = (self.field(pool, tag, BASE), self.b.count(Unary::TrailingZeros, bit));
        let index = self.b.add(base, within);
        let target = match self.board[..] {
            _ if self.b.value(base) == Some(self.layout.grid.nowhere() as u64) => self.nowhere(),
            [board] if !pool.may_lack_target => {
                self.b.assume(bit, board);
                Spot { index, words: vec![bit] }
            }
            // The next move waits for these words, and a select is ready sooner than a bit scan and a load.
            _ if self.board.len() <= MAX_WORDS_SELECTED => Spot { index, words: self.in_word(base, bit) },
            _ => self.spot(index),
        };
        let (is_relative, written) = (self.field(pool, tag, IS_RELATIVE), self.field(pool, tag, ORIGIN));
        let from = self.b.select(is_relative, index, Node::ZERO);
        let sum = self.b.add(from, if from == Node::ZERO { written } else { tag });
        let index = self.b.mask(sum, (1 << ORIGIN.1) - 1);
        let origin = if pool.may_lack_origin { self.spot(index) } else { self.real_spot(index) };
        Drawn { class: self.field(pool, tag, CLASS), rule: self.field(pool, tag, RULE), origin, target }
    }

    /// The plane with one bit, in the word whose first index is `base`.
    fn in_word(&mut self, base: Node, bit: Node) -> Words {
        let word = |(word, &board): (usize, &u64)| {
            let is_this = self.b.equals(base, 64 * word as u64);
            let selected = self.b.select(is_this, bit, Node::ZERO);
            self.b.assume(selected, board);
            selected
        };
        self.board.iter().enumerate().map(word).collect()
    }

    /// A random number below `bound`, from the high bits of a linear congruential generator.
    pub(super) fn random_below(&mut self, generator: Variable, bound: Node) -> Node {
        let old = self.b.read(generator, ANY_BITS);
        let product = self.b.with_constant(Binary::Multiply, old, 0xd134_2543_de82_ef95);
        let new = self.b.add(product, Node::ONE);
        self.b.assign(generator, new);
        self.b.binary(Binary::MultiplyHigh, old, bound)
    }

    /// Draws a step uniformly and runs `take` on it. If `may_reject`, `take` can jump to the label it is given, and
    /// another is drawn without that one. With none left, jumps to `none`. `take` must not fall through.
    pub(super) fn draw(
        &mut self,
        mut pool: Pool,
        generator: Variable,
        may_reject: bool,
        none: Label,
        take: impl FnOnce(&mut Self, &Drawn, Label),
    ) {
        let rejected = self.b.label();
        if pool.len == Node::ZERO && pool.held.is_empty() {
            return self.b.jump(none);
        }
        if pool.len == Node::ZERO && pool.held.len() <= FEW_ENTRIES && !may_reject {
            let drawn = self.draw_from_registers(&pool, generator, none);
            return take(self, &drawn, rejected);
        }
        let is_dynamic = pool.len != Node::ZERO;
        self.spill(&mut pool, is_dynamic);
        let remaining = self.b.variable_from(pool.total);
        let again = self.b.begin_loop();
        let total = self.b.read(remaining, ANY_BITS);
        self.b.jump_unless(total, none);
        let chosen = self.random_below(generator, total);
        let entry = self.find_entry(pool.len, chosen);
        let [targets, earlier] = [TARGETS, EARLIER].map(|array| self.load_entry(array, entry, ANY_BITS));
        let (tag, place) =
            (self.load_entry(TAGS, entry, pool.any_tag), self.b.binary(Binary::Subtract, chosen, earlier));
        let bit = self.b.binary(Binary::NthBit, targets, place);
        self.b.compute(bit);
        let drawn = self.decode(&pool, tag, bit);
        take(self, &drawn, rejected);

        self.b.place(rejected);
        let (rest, fewer) = (self.b.binary(Binary::Xor, targets, bit), self.b.decrement(total));
        self.store_entry(TARGETS, entry, rest);
        self.b.assign(remaining, fewer);
        let later = self.b.add(entry, Node::ONE);
        self.for_each_entry(later, pool.len, |this, entry| {
            let earlier = this.load_entry(EARLIER, entry, ANY_BITS);
            let fewer = this.b.decrement(earlier);
            this.store_entry(EARLIER, entry, fewer);
        });
        self.b.jump_back(again);
    }

    fn draw_from_registers(&mut self, pool: &Pool, generator: Variable, none: Label) -> Drawn {
        let mut earlier = vec![Node::ZERO];
        for &(targets, _) in &pool.held {
            let count = self.b.count(Unary::CountOnes, targets);
            earlier.push(self.b.add(earlier[earlier.len() - 1], count));
        }
        self.b.jump_unless(earlier[pool.held.len()], none);
        let chosen = self.random_below(generator, earlier[pool.held.len()]);
        let ((mut targets, mut tag), mut skipped) = (pool.held[0], Node::ZERO);
        for (&(later_targets, later_tag), &count) in pool.held.iter().zip(&earlier).skip(1) {
            let is_reached = self.b.compare(Compare::AtLeast, chosen, count);
            targets = self.b.select(is_reached, later_targets, targets);
            tag = self.b.select(is_reached, later_tag, tag);
            skipped = self.b.select(is_reached, count, skipped);
        }
        let place = self.b.binary(Binary::Subtract, chosen, skipped);
        let bit = self.b.binary(Binary::NthBit, targets, place);
        self.decode(pool, tag, bit)
    }

    /// The last entry with no more than `chosen` steps before it, by a binary search whose only branch is its loop.
    fn find_entry(&mut self, len: Node, chosen: Node) -> Node {
        let halve = |this: &mut Self, [first, len]: [Node; 2]| {
            let half = this.b.shift(len, -1);
            let middle = this.b.add(first, half);
            let earlier = this.load_entry(EARLIER, middle, ANY_BITS);
            let is_reached = this.b.compare(Compare::AtLeast, chosen, earlier);
            [this.b.select(is_reached, middle, first), this.b.binary(Binary::Subtract, len, half)]
        };
        let mut range = [Node::ZERO, len];
        while self.b.value(range[1]).is_some_and(|len| len > 1) {
            range = halve(self, range);
        }
        if range[1] == Node::ONE {
            return range[0];
        }
        self.b.compute(chosen);
        let (variables, done) = (self.variables_from(&range), self.b.label());
        let again = self.b.begin_loop();
        let range = [0, 1].map(|end| self.b.read(variables[end], ANY_BITS));
        let range = halve(self, range);
        self.b.assign_all(&variables, &range);
        let is_wide = self.b.compare(Compare::Less, Node::ONE, range[1]);
        self.b.jump_unless(is_wide, done);
        self.b.jump_back(again);
        self.b.place(done);
        self.b.read(variables[0], ANY_BITS)
    }

    fn for_each_entry(&mut self, first: Node, len: Node, body: impl FnOnce(&mut Self, Node)) {
        self.b.compute(len);
        let (cursor, done) = (self.b.variable_from(first), self.b.label());
        let again = self.b.begin_loop();
        let entry = self.b.read(cursor, ANY_BITS);
        let is_past = self.b.compare(Compare::AtLeast, entry, len);
        self.b.jump_if(is_past, done);
        body(self, entry);
        let next = self.b.add(entry, Node::ONE);
        self.b.assign(cursor, next);
        self.b.jump_back(again);
        self.b.place(done);
    }

    /// Drops the steps that end elsewhere than at the index `wanted - 1`, unless `wanted` is zero.
    pub(super) fn narrow(&mut self, pool: &mut Pool, wanted: Node) {
        self.spill(pool, true);
        if pool.len == Node::ZERO {
            return;
        }
        let (kept, done) = (self.b.variable_from(pool.len), self.b.label());
        self.b.jump_unless(wanted, done);
        let index = self.b.binary(Binary::Subtract, wanted, Node::ONE);
        let (base, bit) = (self.b.mask(index, !63), self.b.binary(Binary::ShiftLeft, Node::ONE, index));
        [base, bit].into_iter().for_each(|node| self.b.compute(node));
        self.b.assign(kept, Node::ZERO);
        self.for_each_entry(Node::ZERO, pool.len, |this, entry| {
            let (targets, tag) =
                (this.load_entry(TARGETS, entry, ANY_BITS), this.load_entry(TAGS, entry, pool.any_tag));
            let (own_base, met) = (this.field(pool, tag, BASE), this.b.and(targets, bit));
            let is_the_word = this.b.compare(Compare::Equal, own_base, base);
            let (targets, place) = (this.b.select(is_the_word, met, Node::ZERO), this.b.read(kept, ANY_BITS));
            this.store_entry(TARGETS, place, targets);
            this.store_entry(TAGS, place, tag);
            let is_kept = this.b.is_nonzero(targets);
            let more = this.b.add(place, is_kept);
            this.b.assign(kept, more);
        });
        self.b.place(done);
        pool.len = self.b.read(kept, ANY_BITS);
    }

    /// Runs `visit` on every step. It may jump to the label it is given to go on to the next.
    pub(super) fn for_each_step(&mut self, mut pool: Pool, visit: impl FnOnce(&mut Self, &Drawn, Label)) {
        if pool.len == Node::ZERO && pool.held.is_empty() {
            return;
        }
        self.spill(&mut pool, true);
        self.for_each_entry(Node::ZERO, pool.len, |this, entry| {
            let (targets, tag) =
                (this.load_entry(TARGETS, entry, ANY_BITS), this.load_entry(TAGS, entry, pool.any_tag));
            let (rest, next, done) = (this.b.variable_from(targets), this.b.label(), this.b.label());
            let again = this.b.begin_loop();
            let targets = this.b.read(rest, ANY_BITS);
            let remaining = this.b.without_lowest(targets);
            let bit = this.b.binary(Binary::Xor, targets, remaining);
            let drawn = this.decode(&pool, tag, bit);
            visit(this, &drawn, next);
            this.b.place(next);
            this.b.assign(rest, remaining);
            this.b.jump_unless(remaining, done);
            this.b.jump_back(again);
            this.b.place(done);
        });
    }
}
