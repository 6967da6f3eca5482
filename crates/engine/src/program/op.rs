//! The pure operations on words, and what each means.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Not,
    CountOnes,
    /// 64 for zero.
    TrailingZeros,
    /// 64 for zero.
    LeadingZeros,
}

/// Arithmetic wraps, and a shift's distance is taken modulo 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    And,
    Or,
    Xor,
    Add,
    Subtract,
    Multiply,
    /// The upper half of the unsigned product.
    MultiplyHigh,
    ShiftLeft,
    ShiftRight,
    /// The first operand's n-th set bit from the lowest, alone. There must be one.
    NthBit,
}

/// Signed comparisons, which give 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Compare {
    Equal,
    Unequal,
    Less,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op<T> {
    Unary(Unary, T),
    Binary(Binary, T, T),
    Compare(Compare, T, T),
    /// The second operand if the first is not zero, else the third.
    Select(T, T, T),
    /// The word at an index past an offset in the constant tables.
    Table(T, usize),
}

impl<T: Copy> Op<T> {
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Op<U> {
        match self {
            Op::Unary(op, a) => Op::Unary(op, convert(a)),
            Op::Binary(op, a, b) => Op::Binary(op, convert(a), convert(b)),
            Op::Compare(op, a, b) => Op::Compare(op, convert(a), convert(b)),
            Op::Select(a, b, c) => Op::Select(convert(a), convert(b), convert(c)),
            Op::Table(a, offset) => Op::Table(convert(a), offset),
        }
    }

    pub fn operands(self) -> impl DoubleEndedIterator<Item = T> {
        match self {
            Op::Unary(_, a) | Op::Table(a, _) => [Some(a), None, None],
            Op::Binary(_, a, b) | Op::Compare(_, a, b) => [Some(a), Some(b), None],
            Op::Select(a, b, c) => [Some(a), Some(b), Some(c)],
        }
        .into_iter()
        .flatten()
    }
}

impl Op<u64> {
    pub fn evaluate(self, tables: &[u64]) -> u64 {
        match self {
            Op::Unary(Unary::Not, a) => !a,
            Op::Unary(Unary::CountOnes, a) => a.count_ones().into(),
            Op::Unary(Unary::TrailingZeros, a) => a.trailing_zeros().into(),
            Op::Unary(Unary::LeadingZeros, a) => a.leading_zeros().into(),
            Op::Binary(Binary::And, a, b) => a & b,
            Op::Binary(Binary::Or, a, b) => a | b,
            Op::Binary(Binary::Xor, a, b) => a ^ b,
            Op::Binary(Binary::Add, a, b) => a.wrapping_add(b),
            Op::Binary(Binary::Subtract, a, b) => a.wrapping_sub(b),
            Op::Binary(Binary::Multiply, a, b) => a.wrapping_mul(b),
            Op::Binary(Binary::MultiplyHigh, a, b) => ((u128::from(a) * u128::from(b)) >> 64) as u64,
            Op::Binary(Binary::ShiftLeft, a, b) => a << (b % 64),
            Op::Binary(Binary::ShiftRight, a, b) => a >> (b % 64),
            Op::Binary(Binary::NthBit, a, n) => {
                let rest = (0..n.min(64)).fold(a, |rest, _| rest & rest.wrapping_sub(1));
                rest & rest.wrapping_neg()
            }
            Op::Compare(Compare::Equal, a, b) => (a == b).into(),
            Op::Compare(Compare::Unequal, a, b) => (a != b).into(),
            Op::Compare(Compare::Less, a, b) => ((a as i64) < b as i64).into(),
            Op::Compare(Compare::AtLeast, a, b) => (a as i64 >= b as i64).into(),
            Op::Select(test, yes, no) => [no, yes][usize::from(test != 0)],
            Op::Table(index, offset) => tables[offset + index as usize],
        }
    }
}

impl Compare {
    pub fn negated(self) -> Compare {
        match self {
            Compare::Equal => Compare::Unequal,
            Compare::Unequal => Compare::Equal,
            Compare::Less => Compare::AtLeast,
            Compare::AtLeast => Compare::Less,
        }
    }
}
