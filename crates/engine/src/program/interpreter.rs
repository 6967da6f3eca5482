//! Runs programs one instruction at a time, with every access checked, and counts the work.

use super::{Address, Instruction, Machine, Memory, Operand, Program, Region};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// What a branch costs, in plain instructions, when it goes the other way than last time.
const SURPRISE: u64 = 25;

pub(crate) struct Interpreter {
    /// Each program, with the place of each of its labels.
    programs: Vec<(Program, Vec<usize>)>,
    tables: Vec<u64>,
    /// The instructions run so far, counting surprising branches as several.
    pub work: Arc<AtomicU64>,
}

impl Interpreter {
    pub fn new(programs: Vec<Program>, tables: Vec<u64>) -> Interpreter {
        let with_places = |program: Program| {
            let mut places = vec![0; program.labels];
            for (place, instruction) in program.instructions.iter().enumerate() {
                if let Instruction::Place { label, .. } = instruction {
                    places[label.0] = place;
                }
            }
            (program, places)
        };
        Interpreter { programs: programs.into_iter().map(with_places).collect(), tables, work: Arc::default() }
    }
}

impl Machine for Interpreter {
    fn call(&self, program: usize, mut memory: Memory, arguments: [u64; 2]) -> u64 {
        let (program, places) = &self.programs[program];
        let (mut registers, mut variables) = (vec![0; program.registers], vec![0; program.variables]);
        let mut last_taken = vec![false; program.instructions.len()];
        let (mut next, mut work) = (0, 0);
        loop {
            let value = |operand| match operand {
                Operand::Register(register) => registers[register.0],
                Operand::Constant(value) => value,
            };
            let instruction = program.instructions[next];
            next += 1;
            work += u64::from(!matches!(
                instruction,
                Instruction::Read(..) | Instruction::Assign(..) | Instruction::Place { .. }
            ));
            match instruction {
                Instruction::Compute(to, op) => registers[to.0] = op.map(value).evaluate(&self.tables),
                Instruction::Argument(to, index) => registers[to.0] = arguments[index],
                Instruction::Read(to, variable) => registers[to.0] = variables[variable.0],
                Instruction::Assign(variable, operand) => variables[variable.0] = value(operand),
                Instruction::Load(to, address) => registers[to.0] = *word(&mut memory, address, value(address.index)),
                Instruction::Store(address, operand) => {
                    *word(&mut memory, address, value(address.index)) = value(operand)
                }
                Instruction::Place { .. } => {}
                Instruction::Jump(label) => next = places[label.0],
                Instruction::JumpIf(test, label) => {
                    let taken = value(test) != 0;
                    work += SURPRISE * u64::from(std::mem::replace(&mut last_taken[next - 1], taken) != taken);
                    next = if taken { places[label.0] } else { next };
                }
                Instruction::Return(operand) => {
                    self.work.fetch_add(work, Ordering::Relaxed);
                    return value(operand);
                }
            }
        }
    }
}

fn word<'a>(memory: &'a mut Memory, address: Address, index: u64) -> &'a mut u64 {
    let region = match address.region {
        Region::State => &mut memory.state,
        Region::History => &mut memory.history,
        Region::Scratch => &mut memory.scratch,
    };
    &mut region[address.offset + index as usize]
}
