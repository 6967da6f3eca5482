//! A program in Cranelift's intermediate form, one instruction for each of ours.

use super::deposit;
use crate::program::{Address, Binary, Compare, Instruction, Op, Operand, Program, Unary};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Block, Function, InstBuilder, MemFlagsData, Signature, Value};
use cranelift_codegen::isa::TargetIsa;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};

/// The parameters are the three regions in order, the tables, and the two arguments.
const TABLES: usize = 3;
const ARGUMENTS: usize = 4;
const PARAMETERS: usize = 6;

pub(super) fn function(program: &Program, isa: &dyn TargetIsa, uses_deposit: bool) -> Function {
    let mut function = Function::new();
    function.signature = Signature {
        params: vec![AbiParam::new(I64); PARAMETERS],
        returns: vec![AbiParam::new(I64)],
        call_conv: isa.default_call_conv(),
    };
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut function, &mut context);
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    builder.seal_block(entry);
    let mut translator = Translator {
        parameters: builder.block_params(entry).to_vec(),
        blocks: (0..program.labels).map(|_| builder.create_block()).collect(),
        variables: (0..program.variables).map(|_| builder.declare_var(I64)).collect(),
        values: vec![Value::from_u32(0); program.registers],
        builder,
        is_open: true,
        uses_deposit,
    };
    program.instructions.iter().for_each(|&instruction| translator.instruction(instruction));
    translator.builder.seal_all_blocks();
    translator.builder.finalize(isa.frontend_config());
    function
}

struct Translator<'a> {
    builder: FunctionBuilder<'a>,
    parameters: Vec<Value>,
    blocks: Vec<Block>,
    variables: Vec<Variable>,
    /// By register. A comparison's is one byte wide, which lets Cranelift fuse it with a branch or a select.
    values: Vec<Value>,
    /// The current block has not yet ended in a jump.
    is_open: bool,
    uses_deposit: bool,
}

impl Translator<'_> {
    fn instruction(&mut self, instruction: Instruction) {
        match instruction {
            Instruction::Compute(to, op) => self.values[to.0] = self.compute(op),
            Instruction::Argument(to, index) => self.values[to.0] = self.parameters[ARGUMENTS + index],
            Instruction::Read(to, variable) => self.values[to.0] = self.builder.use_var(self.variables[variable.0]),
            Instruction::Assign(variable, value) => {
                let value = self.word(value);
                self.builder.def_var(self.variables[variable.0], value);
            }
            Instruction::Load(to, Address { region, index, offset }) => {
                let (base, offset) = self.address(region as usize, index, offset);
                self.values[to.0] = self.builder.ins().load(I64, MemFlagsData::trusted(), base, offset);
            }
            Instruction::Store(Address { region, index, offset }, value) => {
                let (value, (base, offset)) = (self.word(value), self.address(region as usize, index, offset));
                self.builder.ins().store(MemFlagsData::trusted(), value, base, offset);
            }
            Instruction::Place { label, is_cold } => {
                if std::mem::replace(&mut self.is_open, true) {
                    self.builder.ins().jump(self.blocks[label.0], &[]);
                }
                self.builder.switch_to_block(self.blocks[label.0]);
                if is_cold {
                    self.builder.set_cold_block(self.blocks[label.0]);
                }
            }
            Instruction::Jump(label) => {
                self.builder.ins().jump(self.blocks[label.0], &[]);
                self.is_open = false;
            }
            Instruction::JumpIf(test, label) => {
                let (test, otherwise) = (self.test(test), self.builder.create_block());
                self.builder.ins().brif(test, self.blocks[label.0], &[], otherwise, &[]);
                self.builder.switch_to_block(otherwise);
                self.builder.seal_block(otherwise);
            }
            Instruction::Return(value) => {
                let value = self.word(value);
                self.builder.ins().return_(&[value]);
                self.is_open = false;
            }
        }
    }

    /// A value of any width. Constants are made anew at each use, so that none holds a register.
    fn test(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Register(register) => self.values[register.0],
            Operand::Constant(value) => self.builder.ins().iconst(I64, value as i64),
        }
    }

    fn word(&mut self, operand: Operand) -> Value {
        let value = self.test(operand);
        if self.builder.func.dfg.value_type(value) == I64 { value } else { self.builder.ins().uextend(I64, value) }
    }

    fn address(&mut self, parameter: usize, index: Operand, offset: usize) -> (Value, i32) {
        let base = self.parameters[parameter];
        if let Operand::Constant(index) = index {
            return (base, 8 * (offset as i32 + index as i32));
        }
        let (index, three) = (self.word(index), self.word(Operand::Constant(3)));
        let bytes = self.builder.ins().ishl(index, three);
        (self.builder.ins().iadd(base, bytes), 8 * offset as i32)
    }

    fn compute(&mut self, op: Op<Operand>) -> Value {
        match op {
            Op::Unary(op, a) => {
                let (a, build) = (self.word(a), self.builder.ins());
                match op {
                    Unary::Not => build.bnot(a),
                    Unary::CountOnes => build.popcnt(a),
                    Unary::TrailingZeros => build.ctz(a),
                    Unary::LeadingZeros => build.clz(a),
                }
            }
            Op::Binary(op, a, b) => {
                let (a, b) = (self.word(a), self.word(b));
                self.binary(op, a, b)
            }
            Op::Compare(op, a, b) => {
                let code = match op {
                    Compare::Equal => IntCC::Equal,
                    Compare::Unequal => IntCC::NotEqual,
                    Compare::Less => IntCC::SignedLessThan,
                    Compare::AtLeast => IntCC::SignedGreaterThanOrEqual,
                };
                let (a, b) = (self.word(a), self.word(b));
                self.builder.ins().icmp(code, a, b)
            }
            Op::Select(test, yes, no) => {
                let (test, yes, no) = (self.test(test), self.word(yes), self.word(no));
                self.builder.ins().select(test, yes, no)
            }
            Op::Table(index, offset) => {
                let (base, offset) = self.address(TABLES, index, offset);
                self.builder.ins().load(I64, MemFlagsData::trusted(), base, offset)
            }
        }
    }

    fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        let builder = &mut self.builder;
        match op {
            Binary::And => builder.ins().band(a, b),
            Binary::Or => builder.ins().bor(a, b),
            Binary::Xor => builder.ins().bxor(a, b),
            Binary::Add => builder.ins().iadd(a, b),
            Binary::Subtract => builder.ins().isub(a, b),
            Binary::Multiply => builder.ins().imul(a, b),
            Binary::MultiplyHigh => builder.ins().umulhi(a, b),
            Binary::ShiftLeft => builder.ins().ishl(a, b),
            Binary::ShiftRight => builder.ins().ushr(a, b),
            Binary::NthBit if self.uses_deposit => deposit::nth_bit_by_deposit(builder, a, b),
            Binary::NthBit => deposit::nth_bit_by_halving(builder, a, b),
        }
    }
}
