//! Programs as text, one instruction to a line.

use super::{Address, Binary, Compare, Instruction, Op, Operand, Program, Unary};
use std::fmt::{self, Display, Formatter};

impl Display for Operand {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Operand::Register(register) => write!(f, "n{}", register.0),
            Operand::Constant(value) if (-1_000..1_000).contains(&(value as i64)) => write!(f, "{}", value as i64),
            Operand::Constant(value) => write!(f, "{value:#x}"),
        }
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let region = format!("{:?}", self.region).to_lowercase();
        match self.index {
            Operand::Constant(index) => write!(f, "{region}[{}]", self.offset + index as usize),
            index => write!(f, "{region}[{} + {index}]", self.offset),
        }
    }
}

impl Display for Op<Operand> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (a, symbol, b) = match *self {
            Op::Unary(Unary::Not, a) => return write!(f, "~{a}"),
            Op::Unary(Unary::CountOnes, a) => return write!(f, "count_ones({a})"),
            Op::Unary(Unary::TrailingZeros, a) => return write!(f, "trailing_zeros({a})"),
            Op::Unary(Unary::LeadingZeros, a) => return write!(f, "leading_zeros({a})"),
            Op::Binary(Binary::MultiplyHigh, a, b) => return write!(f, "multiply_high({a}, {b})"),
            Op::Binary(Binary::NthBit, a, b) => return write!(f, "nth_bit({a}, {b})"),
            Op::Select(test, yes, no) => return write!(f, "if {test} then {yes} else {no}"),
            Op::Table(index, offset) => return write!(f, "tables[{offset} + {index}]"),
            Op::Binary(Binary::And, a, b) => (a, "&", b),
            Op::Binary(Binary::Or, a, b) => (a, "|", b),
            Op::Binary(Binary::Xor, a, b) => (a, "^", b),
            Op::Binary(Binary::Add, a, b) => (a, "+", b),
            Op::Binary(Binary::Subtract, a, b) => (a, "-", b),
            Op::Binary(Binary::Multiply, a, b) => (a, "*", b),
            Op::Binary(Binary::ShiftLeft, a, b) => (a, "<<", b),
            Op::Binary(Binary::ShiftRight, a, b) => (a, ">>", b),
            Op::Compare(Compare::Equal, a, b) => (a, "==", b),
            Op::Compare(Compare::Unequal, a, b) => (a, "!=", b),
            Op::Compare(Compare::Less, a, b) => (a, "<", b),
            Op::Compare(Compare::AtLeast, a, b) => (a, ">=", b),
        };
        write!(f, "{a} {symbol} {b}")
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.instructions.iter().try_for_each(|instruction| match instruction {
            Instruction::Compute(to, op) => writeln!(f, "    n{} = {op}", to.0),
            Instruction::Argument(to, index) => writeln!(f, "    n{} = argument {index}", to.0),
            Instruction::Read(to, variable) => writeln!(f, "    n{} = var{}", to.0, variable.0),
            Instruction::Assign(variable, value) => writeln!(f, "    var{} := {value}", variable.0),
            Instruction::Load(to, address) => writeln!(f, "    n{} = {address}", to.0),
            Instruction::Store(address, value) => writeln!(f, "    {address} := {value}"),
            Instruction::Place { label, .. } => writeln!(f, "  L{}:", label.0),
            Instruction::Jump(label) => writeln!(f, "    goto L{}", label.0),
            Instruction::JumpIf(test, label) => writeln!(f, "    if {test} goto L{}", label.0),
            Instruction::Return(value) => writeln!(f, "    return {value}"),
        })
    }
}
