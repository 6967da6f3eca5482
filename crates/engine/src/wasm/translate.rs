//! A program as a WebAssembly function.

use super::scopes::{locals, scopes};
use crate::program::{Address, Binary, Compare, Instruction, Op, Operand, Program, Unary};
use wasm_encoder::{BlockType, Function, InstructionSink, MemArg, MemArgTarget, ValType};

/// The addresses of the three regions in order, and the two arguments. They are 32 bits wide and the result is a float,
/// so that JavaScript needs no big integers.
pub(super) const PARAMETERS: [ValType; 5] = [ValType::I32; 5];
const ARGUMENTS: u32 = 3;
const FIRST_VARIABLE: u32 = PARAMETERS.len() as u32;
/// The index in the module of the function that [`multiply_high`] writes.
const MULTIPLY_HIGH: u32 = 0;

/// `tables` is where the program's tables lie in memory, in words.
pub(super) fn function(program: &Program, tables: usize) -> Function {
    let scopes = scopes(program);
    let (locals, count) = locals(program, &scopes);
    let first_register = FIRST_VARIABLE + program.variables as u32;
    let mut function = Function::new([(program.variables as u32 + count, ValType::I64)]);
    let locals = locals.into_iter().map(|local| first_register + local).collect();
    let mut writer = Writer { code: function.instructions(), locals, tables };
    // The ends of the open scopes, and how deep each label's scope lies among them.
    let (mut ends, mut depths) = (Vec::new(), vec![0; program.labels]);
    for (index, &instruction) in program.instructions.iter().enumerate() {
        while ends.pop_if(|end| *end == index).is_some() {
            writer.code.end();
        }
        for scope in &scopes[index] {
            match scope.is_loop {
                true => writer.code.loop_(BlockType::Empty),
                false => writer.code.block(BlockType::Empty),
            };
            ends.push(scope.end);
            depths[scope.label.0] = ends.len();
        }
        writer.instruction(instruction, |label| (ends.len() - depths[label]) as u32);
    }
    for _ in ends {
        writer.code.end();
    }
    writer.code.unreachable().end();
    function
}

struct Writer<'a> {
    code: InstructionSink<'a>,
    /// By register.
    locals: Vec<u32>,
    tables: usize,
}

fn word_at(words: usize) -> MemArg {
    MemArg { offset: 8 * words as u64, align: 3, target: MemArgTarget::Memory(0), ordering: None }
}

impl<'a> Writer<'a> {
    fn instruction(&mut self, instruction: Instruction, depth: impl Fn(usize) -> u32) {
        let local = |variable: usize| FIRST_VARIABLE + variable as u32;
        match instruction {
            Instruction::Compute(to, op) => {
                self.compute(op);
                self.code.local_set(self.locals[to.0])
            }
            Instruction::Argument(to, index) => {
                self.code.local_get(ARGUMENTS + index as u32).i64_extend_i32_u().local_set(self.locals[to.0])
            }
            Instruction::Read(to, variable) => self.code.local_get(local(variable.0)).local_set(self.locals[to.0]),
            Instruction::Assign(variable, value) => self.push(value).local_set(local(variable.0)),
            Instruction::Load(to, address) => {
                let place = self.address(address);
                self.code.i64_load(place).local_set(self.locals[to.0])
            }
            Instruction::Store(address, value) => {
                let place = self.address(address);
                self.push(value).i64_store(place)
            }
            Instruction::Place { .. } => &mut self.code,
            Instruction::Jump(label) => self.code.br(depth(label.0)),
            Instruction::JumpIf(test, label) => self.push(test).i64_const(0).i64_ne().br_if(depth(label.0)),
            Instruction::Return(value) => self.push(value).f64_convert_i64_s().return_(),
        };
    }

    fn push(&mut self, operand: Operand) -> &mut InstructionSink<'a> {
        match operand {
            Operand::Register(register) => self.code.local_get(self.locals[register.0]),
            Operand::Constant(value) => self.code.i64_const(value as i64),
        }
    }

    fn push_bytes(&mut self, words: Operand) -> &mut InstructionSink<'a> {
        self.push(words).i32_wrap_i64().i32_const(3).i32_shl()
    }

    fn address(&mut self, Address { region, index, offset }: Address) -> MemArg {
        self.code.local_get(region as u32);
        if let Operand::Constant(index) = index {
            return word_at(offset + index as usize);
        }
        self.push_bytes(index).i32_add();
        word_at(offset)
    }

    fn compute(&mut self, op: Op<Operand>) {
        if let Op::Binary(_, a, _) | Op::Compare(_, a, _) = op {
            self.push(a);
        }
        match op {
            Op::Unary(Unary::Not, a) => self.push(a).i64_const(-1).i64_xor(),
            Op::Unary(Unary::CountOnes, a) => self.push(a).i64_popcnt(),
            Op::Unary(Unary::TrailingZeros, a) => self.push(a).i64_ctz(),
            Op::Unary(Unary::LeadingZeros, a) => self.push(a).i64_clz(),
            Op::Binary(Binary::And, _, b) => self.push(b).i64_and(),
            Op::Binary(Binary::Or, _, b) => self.push(b).i64_or(),
            Op::Binary(Binary::Xor, _, b) => self.push(b).i64_xor(),
            Op::Binary(Binary::Add, _, b) => self.push(b).i64_add(),
            Op::Binary(Binary::Subtract, _, b) => self.push(b).i64_sub(),
            Op::Binary(Binary::Multiply, _, b) => self.push(b).i64_mul(),
            Op::Binary(Binary::MultiplyHigh, _, b) => self.push(b).call(MULTIPLY_HIGH),
            Op::Binary(Binary::ShiftLeft, _, b) => self.push(b).i64_shl(),
            Op::Binary(Binary::ShiftRight, _, b) => self.push(b).i64_shr_u(),
            Op::Binary(Binary::NthBit, ..) => unreachable!("only a playout draws a bit"),
            Op::Compare(Compare::Equal, _, b) => self.push(b).i64_eq().i64_extend_i32_u(),
            Op::Compare(Compare::Unequal, _, b) => self.push(b).i64_ne().i64_extend_i32_u(),
            Op::Compare(Compare::Less, _, b) => self.push(b).i64_lt_s().i64_extend_i32_u(),
            Op::Compare(Compare::AtLeast, _, b) => self.push(b).i64_ge_s().i64_extend_i32_u(),
            Op::Select(test, yes, no) => {
                self.push(no);
                self.push(yes);
                self.push(test).i64_eqz().select()
            }
            Op::Table(index, offset) => {
                let place = word_at(self.tables + offset);
                self.push_bytes(index).i64_load(place)
            }
        };
    }
}

/// The upper half of the product of two words, from the products of their halves.
pub(super) fn multiply_high() -> Function {
    const LOW: i64 = 0xffff_ffff;
    let (mut function, [a, b, middle]) = (Function::new([(1, ValType::I64)]), [0, 1, 2]);
    let mut code = function.instructions();
    let product = |code: &mut InstructionSink, halves: [bool; 2]| {
        for (word, is_high) in [a, b].into_iter().zip(halves) {
            code.local_get(word);
            if is_high {
                code.i64_const(32).i64_shr_u()
            } else {
                code.i64_const(LOW).i64_and()
            };
        }
        code.i64_mul();
    };
    product(&mut code, [false, false]);
    code.i64_const(32).i64_shr_u();
    product(&mut code, [true, false]);
    code.i64_add().local_tee(middle).i64_const(LOW).i64_and();
    product(&mut code, [false, true]);
    code.i64_add().i64_const(32).i64_shr_u().local_get(middle).i64_const(32).i64_shr_u().i64_add();
    product(&mut code, [true, true]);
    code.i64_add().end();
    function
}
