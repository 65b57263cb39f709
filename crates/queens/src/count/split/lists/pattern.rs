//! Cutting a long list by its central diagonals.
//!
//! The longer a list, the more diagonals its layers can share. Cutting it by column sets would
//! lose that. Cut by which central diagonals its placements take, each part makes the layers that
//! the whole would have made, in a fraction of the memory.

use crate::bits::{low, ones};

/// The placements that take exactly the `taken` ones of some diagonals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub diagonals: u64,
    pub taken: u64,
}

impl Pattern {
    /// At least `parts` patterns, of which each placement has one.
    pub fn all(size: u32, parts: usize) -> impl Iterator<Item = Self> {
        let each = parts.next_power_of_two().ilog2().min(size);
        let central = |count: u32| low(count) << ((size - count) / 2);
        let diagonals = central(each.div_ceil(2)) | central(each / 2) << 32;
        (0..1_u64 << each).map(move |index| {
            let taken =
                ones(diagonals).enumerate().map(|(bit, diagonal)| (index >> bit & 1) << diagonal);
            Self { diagonals, taken: taken.sum() }
        })
    }
}
