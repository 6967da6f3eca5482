//! A program's jumps as WebAssembly's nested blocks and loops, and its registers as few locals.

use crate::program::{Instruction, Label, Operand, Program, Register};

/// A branch to a block leaves it, and one to a loop begins it again.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub label: Label,
    pub is_loop: bool,
    /// It holds the instructions from `start` up to `end`.
    pub start: usize,
    pub end: usize,
}

/// For each instruction, the scopes that open before it, outermost first. Loops must be entered only at their heads,
/// which holds of every program but the playout.
pub(super) fn scopes(program: &Program) -> Vec<Vec<Scope>> {
    let (mut places, mut jumps) = (vec![0; program.labels], vec![None; program.labels]);
    for (index, instruction) in program.instructions.iter().enumerate() {
        match *instruction {
            Instruction::Place { label, .. } => places[label.0] = index,
            Instruction::Jump(label) | Instruction::JumpIf(_, label) => {
                jumps[label.0].get_or_insert([index; 2])[1] = index
            }
            _ => {}
        }
    }
    let (mut opening, mut open) = (vec![Vec::new(); program.instructions.len()], Vec::<Scope>::new());
    // Going backwards, a block stays open until its first jump, and until all that it holds has opened.
    for (index, instruction) in program.instructions.iter().enumerate().rev() {
        if let Instruction::Jump(label) | Instruction::JumpIf(_, label) = *instruction
            && places[label.0] < index
            && jumps[label.0].is_some_and(|[_, last]| last == index)
        {
            open.push(Scope { label, is_loop: true, start: places[label.0], end: index + 1 });
        }
        while let Some(scope) = open.pop_if(|scope| scope.start >= index) {
            assert!(!scope.is_loop || scope.start == index, "a jump enters a loop in its middle");
            opening[index].push(Scope { start: index, ..scope });
        }
        opening[index].reverse();
        if let Instruction::Place { label, .. } = *instruction
            && let Some([first, _]) = jumps[label.0].filter(|&[first, _]| first < index)
        {
            open.push(Scope { label, is_loop: false, start: first, end: index });
        }
    }
    opening
}

/// A local for each register, by a linear scan, and how many there are. Browsers allow far fewer than there are registers.
pub(super) fn locals(program: &Program, scopes: &[Vec<Scope>]) -> (Vec<u32>, u32) {
    let (mut lives, mut loops) = (vec![[0; 2]; program.registers], Vec::<Scope>::new());
    for (index, instruction) in program.instructions.iter().enumerate() {
        loops.retain(|scope| scope.end > index);
        loops.extend(scopes[index].iter().filter(|scope| scope.is_loop));
        for operand in operands(*instruction) {
            let Operand::Register(register) = operand else { continue };
            let [born, last] = &mut lives[register.0];
            // A value from outside a loop is needed again on its next round.
            *last = loops.iter().find(|scope| scope.start > *born).map_or(index, |scope| scope.end - 1).max(*last);
        }
        result(*instruction).into_iter().for_each(|register| lives[register.0] = [index; 2]);
    }
    let (mut locals, mut count) = (vec![0; program.registers], 0);
    let (mut free, mut freed) = (Vec::new(), vec![Vec::new(); program.instructions.len()]);
    for (index, instruction) in program.instructions.iter().enumerate() {
        if let Some(register) = result(*instruction) {
            locals[register.0] = free.pop().unwrap_or(count);
            count = count.max(locals[register.0] + 1);
            freed[lives[register.0][1]].push(locals[register.0]);
        }
        free.append(&mut freed[index]);
    }
    (locals, count)
}

fn result(instruction: Instruction) -> Option<Register> {
    use Instruction::{Argument, Compute, Load, Read};
    if let Compute(to, _) | Argument(to, _) | Read(to, _) | Load(to, _) = instruction { Some(to) } else { None }
}

fn operands(instruction: Instruction) -> Vec<Operand> {
    match instruction {
        Instruction::Compute(_, op) => op.operands().collect(),
        Instruction::Assign(_, value) | Instruction::JumpIf(value, _) | Instruction::Return(value) => vec![value],
        Instruction::Load(_, address) => vec![address.index],
        Instruction::Store(address, value) => vec![address.index, value],
        Instruction::Argument(..) | Instruction::Read(..) | Instruction::Place { .. } | Instruction::Jump(_) => vec![],
    }
}
