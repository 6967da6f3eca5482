//! The operations on one register, in plain Rust and in AVX2. Both give the same bits.

use std::array::from_fn;

pub type Shorts = [i16; 16];
pub type Ints = [i32; 8];
pub type Floats = [f32; 8];

#[derive(Clone, Copy)]
pub struct Plain;

/// Each operation, with its intrinsic and with what it does in one lane.
macro_rules! operations {
    ($($name:ident: $lanes:ty => $result:ty, $set:ident.$intrinsic:ident, |$a:ident, $b:ident, $lane:ident| $plain:expr;)*) => {
        pub trait Lanes: Copy {
            $(fn $name(self, a: $lanes, b: $lanes) -> $result;)*
            fn root(self, a: Floats) -> Floats;
            /// `value` where `a` is less than `b`, and otherwise 0.
            fn if_less(self, a: Floats, b: Floats, value: Floats) -> Floats;
        }

        impl Lanes for Plain {
            $(#[inline(always)]
            fn $name(self, $a: $lanes, $b: $lanes) -> $result {
                from_fn(|$lane| $plain)
            })*

            #[inline(always)]
            fn root(self, a: Floats) -> Floats {
                a.map(f32::sqrt)
            }

            #[inline(always)]
            fn if_less(self, a: Floats, b: Floats, value: Floats) -> Floats {
                from_fn(|lane| if a[lane] < b[lane] { value[lane] } else { 0.0 })
            }
        }

        #[cfg(target_arch = "x86_64")]
        impl Lanes for pulp::x86::V3 {
            $(#[inline(always)]
            fn $name(self, a: $lanes, b: $lanes) -> $result {
                pulp::cast(self.$set.$intrinsic(pulp::cast(a), pulp::cast(b)))
            })*

            #[inline(always)]
            fn root(self, a: Floats) -> Floats {
                pulp::cast(self.avx._mm256_sqrt_ps(pulp::cast(a)))
            }

            #[inline(always)]
            fn if_less(self, a: Floats, b: Floats, value: Floats) -> Floats {
                let mask = self.avx._mm256_cmp_ps::<{ std::arch::x86_64::_CMP_LT_OQ }>(pulp::cast(a), pulp::cast(b));
                pulp::cast(self.avx._mm256_and_ps(mask, pulp::cast(value)))
            }
        }
    };
}

operations! {
    add_shorts: Shorts => Shorts, avx2._mm256_add_epi16, |a, b, i| a[i].wrapping_add(b[i]);
    multiply_shorts: Shorts => Shorts, avx2._mm256_mullo_epi16, |a, b, i| a[i].wrapping_mul(b[i]);
    min_shorts: Shorts => Shorts, avx2._mm256_min_epi16, |a, b, i| a[i].min(b[i]);
    max_shorts: Shorts => Shorts, avx2._mm256_max_epi16, |a, b, i| a[i].max(b[i]);
    multiply_pairs: Shorts => Ints, avx2._mm256_madd_epi16, |a, b, i|
        (i32::from(a[2 * i]) * i32::from(b[2 * i])).wrapping_add(i32::from(a[2 * i + 1]) * i32::from(b[2 * i + 1]));
    add_ints: Ints => Ints, avx2._mm256_add_epi32, |a, b, i| a[i].wrapping_add(b[i]);
    plus: Floats => Floats, avx._mm256_add_ps, |a, b, i| a[i] + b[i];
    minus: Floats => Floats, avx._mm256_sub_ps, |a, b, i| a[i] - b[i];
    times: Floats => Floats, avx._mm256_mul_ps, |a, b, i| a[i] * b[i];
    over: Floats => Floats, avx._mm256_div_ps, |a, b, i| a[i] / b[i];
    least: Floats => Floats, avx._mm256_min_ps, |a, b, i| if a[i] < b[i] { a[i] } else { b[i] };
    most: Floats => Floats, avx._mm256_max_ps, |a, b, i| if a[i] > b[i] { a[i] } else { b[i] };
}
