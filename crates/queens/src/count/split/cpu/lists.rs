//! The lists of placements that the processor's workers share.

use std::sync::Arc;

use super::sieve::Index;
use crate::count::split::lists::{Cache, Piece, Quarters, Sliced, Swept};
use crate::monitor::{Monitor, Stopped};
use crate::simd::Instructions;

/// The lists of one plan.
pub(crate) struct Lists {
    sliced: Cache<Sliced>,
    swept: Cache<(Swept, Index)>,
}

impl Lists {
    pub fn new(size: u32) -> Self {
        let half = Self::budget(size) / 2;
        Self { sliced: Cache::new(half), swept: Cache::new(half) }
    }

    /// The most bytes that are kept for a board of that size. Up to size 28 that holds the lists
    /// of a tile, except in the outermost levels.
    pub fn budget(size: u32) -> usize {
        (128_usize << size.saturating_sub(23).min(4)).min(1500) << 20
    }

    pub(super) fn sliced(
        &self,
        quarters: &Quarters,
        piece: &Piece,
        simd: Instructions,
        monitor: &Monitor,
    ) -> Result<Arc<Sliced>, Stopped> {
        let build = || quarters.sliced_list(piece, simd, monitor);
        self.sliced.get(quarters.sliced_key(piece), build, Sliced::bytes)
    }

    pub(super) fn swept(
        &self,
        quarters: &Quarters,
        piece: &Piece,
        monitor: &Monitor,
    ) -> Result<Arc<(Swept, Index)>, Stopped> {
        let build = || {
            let list = quarters.swept_list(piece, monitor)?;
            let index = Index::new(&list.words, quarters.swept_sets(piece));
            Ok((list, index))
        };
        self.swept
            .get(quarters.swept_key(piece), build, |(list, index)| list.bytes() + index.bytes())
    }
}
