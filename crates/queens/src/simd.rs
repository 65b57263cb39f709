//! Choosing the vector instructions. Each kernel has one body, compiled once for each level.

/// A set of vector instructions that this processor is known to have.
pub(crate) use fearless_simd::Level as Instructions;
use fearless_simd::{prelude::*, u32x8, u32x16};

/// A set of vector instructions.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum SimdLevel {
    /// The best that the processor has.
    #[default]
    Auto,
    /// AVX-512 as of Ice Lake and Zen 4.
    Avx512,
    /// AVX2 with BMI2.
    Avx2,
    /// Arm's NEON.
    Neon,
    /// Only what every processor of this architecture has.
    Portable,
}

/// The processor lacks the instructions that were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor has no {0}; its best SIMD level is {best}", best = SimdLevel::available()[0])]
pub struct Unsupported(pub SimdLevel);

impl SimdLevel {
    /// The levels that this processor has, best first.
    pub fn available() -> Vec<Self> {
        let all = [Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];
        all.into_iter().filter(|level| level.detect().is_ok()).collect()
    }

    pub(crate) fn detect(self) -> Result<Instructions, Unsupported> {
        let best = Instructions::new();
        let level = match self {
            Self::Auto => Some(best),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => best.as_avx512().map(Instructions::Avx512),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => best.as_avx2().map(Instructions::Avx2),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => best.as_neon().map(Instructions::Neon),
            Self::Portable => Some(Instructions::baseline()),
            _ => None,
        };
        level.ok_or(Unsupported(self))
    }
}

/// For each byte, the positions of its set bits.
static POSITIONS: [[u32; 8]; 256] = {
    let mut positions = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (byte, bit) = (at / 8_usize, at % 8);
        if byte >> bit & 1 == 1 {
            positions[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u32;
        }
        at += 1;
    }
    positions
};

/// Writes `first` plus the position of each set bit, with no branch, and gives their number.
/// It may overwrite as many elements of `out` as there are bits.
#[inline(always)]
pub(crate) fn list_bits<S: Simd, const BYTES: usize>(
    simd: S,
    bits: [u8; BYTES],
    first: u32,
    out: &mut [u32],
) -> usize {
    let (out, mut len) = (&mut out[..8 * BYTES], 0);
    let mut first = u32x8::splat(simd, first);
    for byte in bits {
        (u32x8::load_array_ref(simd, &POSITIONS[usize::from(byte)]) + first)
            .store_slice(&mut out[len..len + 8]);
        len += byte.count_ones() as usize;
        first += 8;
    }
    len
}

/// Adds each bit of two vectors to that of a third, and gives the carries.
#[inline(always)]
pub(crate) fn add_bits<S: Simd>(sum: &mut u32x16<S>, a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
    let before = *sum;
    // AVX-512 has any function of three bits as one instruction, but the compiler takes four steps.
    #[cfg(target_arch = "x86_64")]
    if let Instructions::Avx512(avx512) = a.simd.level() {
        use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi32};
        fearless_simd::kernel!(
            #[inline(always)]
            fn by_table<const TABLE: i32>(avx512: Avx512, bits: [[u32; 16]; 3]) -> [u32; 16] {
                let [a, b, c] = bytemuck::cast::<_, [__m512i; 3]>(bits);
                bytemuck::cast(_mm512_ternarylogic_epi32::<TABLE>(a, b, c))
            }
        );
        let bits = [a.to_array(), b.to_array(), before.to_array()];
        *sum = u32x16::load_array(a.simd, by_table::<0x96>(avx512, bits));
        return u32x16::load_array(a.simd, by_table::<0xe8>(avx512, bits));
    }
    *sum ^= a ^ b;
    a & b | before & (a ^ b)
}
