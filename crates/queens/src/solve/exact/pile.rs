//! A stack of numbers that grows and shrinks by whole vectors, with no branch.

use fearless_simd::{prelude::*, u32x16};

pub(super) const LANES: usize = 16;

/// A stack with room beyond its top, so that whole vectors can be read and written there.
#[derive(Default)]
pub(super) struct Pile {
    pub items: Vec<u32>,
    pub len: usize,
}

impl Pile {
    /// Takes off `count` items. The rest of the array is of no use.
    #[inline(always)]
    pub fn pop<const N: usize>(&mut self, count: usize) -> &[u32; N] {
        self.len -= count;
        self.items[self.len..].first_chunk().expect("there is room beyond the top")
    }

    /// Adds the items whose bits are set in `which`.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, items: u32x16<S>, which: u64) {
        let mask = SimdMask::from_bitmask(items.simd, which);
        items.compress(mask).store_slice(&mut self.items[self.len..][..LANES]);
        self.len += which.count_ones() as usize;
    }
}
