//! Finding a word's n-th set bit, which every random move does.
//!
//! On x86 that is `pdep(1 << n, word)`, but Cranelift cannot write `pdep`. It can write `sarx`, which has the same
//! operands and the same encoding but for two bytes. So the compiler asks for a signed shift, which it has no other
//! use for, marks the place, and changes those bytes afterwards.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, SourceLoc, Value, types::I64};
use cranelift_frontend::FunctionBuilder;

/// Whether this processor has `pdep` in hardware. AMD's before Zen 3 run it in slow microcode.
#[cfg(target_arch = "x86_64")]
pub(super) fn is_fast() -> bool {
    use std::arch::x86_64::__cpuid;
    const ZEN_3: u32 = 0x19;
    let signature = __cpuid(1).eax;
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    is_x86_feature_detected!("bmi2") && (__cpuid(0).ebx.to_le_bytes() == *b"Genu" || family >= ZEN_3)
}

#[cfg(not(target_arch = "x86_64"))]
pub(super) fn is_fast() -> bool {
    false
}

/// Writes the stand-in that [`patch`] turns into `pdep`.
pub(super) fn nth_bit_by_deposit(builder: &mut FunctionBuilder, word: Value, n: Value) -> Value {
    let one = builder.ins().iconst(I64, 1);
    let source = builder.ins().ishl(one, n);
    builder.set_srcloc(SourceLoc::new(0));
    let bit = builder.ins().sshr(word, source);
    builder.set_srcloc(SourceLoc::default());
    bit
}

/// Finds the bit by halving, on any processor.
pub(super) fn nth_bit_by_halving(builder: &mut FunctionBuilder, word: Value, mut n: Value) -> Value {
    let mut position = builder.ins().iconst(I64, 0);
    for width in [32, 16, 8, 4, 2, 1] {
        let (mask, step) = (builder.ins().iconst(I64, (1 << width) - 1), builder.ins().iconst(I64, width));
        let rest = builder.ins().ushr(word, position);
        let lower_half = builder.ins().band(rest, mask);
        let count = builder.ins().popcnt(lower_half);
        let is_lower = builder.ins().icmp(IntCC::UnsignedLessThan, n, count);
        let (fewer, further) = (builder.ins().isub(n, count), builder.ins().iadd(position, step));
        (n, position) = (builder.ins().select(is_lower, n, fewer), builder.ins().select(is_lower, position, further));
    }
    let one = builder.ins().iconst(I64, 1);
    builder.ins().ishl(one, position)
}

/// Turns `VEX.LZ.F3.0F38.W1 F7` (`sarx`) into `VEX.LZ.F2.0F38.W1 F5` (`pdep`). `None` unless there is exactly one.
pub(super) fn patch(code: &mut [u8]) -> Option<()> {
    let is_sarx =
        |bytes: &[u8]| bytes[0] == 0xc4 && bytes[1] & 0x1f == 2 && bytes[2] & 0x87 == 0x82 && bytes[3] == 0xf7;
    let start = code.windows(4).position(is_sarx).filter(|&first| code.windows(4).rposition(is_sarx) == Some(first))?;
    code[start + 2] |= 1;
    code[start + 3] = 0xf5;
    Some(())
}

/// The same change in the assembly. `pdep` names its two sources in the other order.
pub(super) fn patch_listing(listing: &str) -> String {
    let line = |line: &str| {
        let operands = line.trim_start().strip_prefix("sarxq ").and_then(|operands| operands.split_once(", "));
        match operands.and_then(|(source, rest)| Some((source, rest.rsplit_once(", ")?))) {
            Some((source, (mask, destination))) => format!("  pdepq {mask}, {source}, {destination}\n"),
            None => format!("{line}\n"),
        }
    };
    listing.lines().map(line).collect()
}
