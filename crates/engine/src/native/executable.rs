//! Machine code in executable memory. This is the project's only unsafe code.

#![allow(unsafe_code)]

use super::Assembler;
use crate::program::{Machine, Memory, Program};
use memmap2::{Mmap, MmapMut};

/// Functions begin on a cache line, which also aligns the constants that follow their code.
const ALIGNMENT: usize = 64;

type Function = unsafe extern "C" fn(*mut u64, *mut u64, *mut u64, *const u64, u64, u64) -> u64;

/// The memory is returned to the system when this is dropped.
pub(crate) struct Executable {
    code: Mmap,
    starts: Vec<usize>,
    tables: Vec<u64>,
}

impl Executable {
    /// `None` where code cannot be written or the system will not run it.
    pub fn new(assembler: &Assembler, programs: &[Program], tables: Vec<u64>) -> Option<Executable> {
        let (mut bytes, mut starts) = (Vec::new(), Vec::new());
        for program in programs {
            bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
            starts.push(bytes.len());
            bytes.extend(assembler.assemble(program)?.bytes);
        }
        let mut memory = MmapMut::map_anon(bytes.len()).ok()?;
        memory.copy_from_slice(&bytes);
        Some(Executable { code: memory.make_exec().ok()?, starts, tables })
    }
}

impl Machine for Executable {
    #[inline]
    fn call(&self, program: usize, memory: Memory, [first, second]: [u64; 2]) -> u64 {
        let Memory { state, history, scratch } = memory;
        // SAFETY: the address is the start of a function that Cranelift wrote with this signature, in memory that
        // `self` keeps executable. Its callers, `Compiled` and `Query`, give each region the size that the compiler
        // asked for, and the compiler's indexes are bounded by those sizes whatever the rules say. Tests run the same
        // programs on the interpreter, which checks every access.
        unsafe {
            let function = std::mem::transmute::<*const u8, Function>(self.code[self.starts[program]..].as_ptr());
            function(
                state.as_mut_ptr(),
                history.as_mut_ptr(),
                scratch.as_mut_ptr(),
                self.tables.as_ptr(),
                first,
                second,
            )
        }
    }
}
