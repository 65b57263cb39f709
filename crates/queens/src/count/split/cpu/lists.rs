//! The lists of placements that the processor's threads share.

use super::route::Route;
use crate::count::split::lists::{Cache, Sliced, Swept};
use crate::count::split::tuning::Tuning;

/// The lists of one plan.
pub(crate) struct Lists {
    pub(super) sliced: Cache<(Sliced, Route)>,
    pub(super) swept: Cache<Swept>,
}

impl Lists {
    pub fn new(size: u32) -> Self {
        let [sliced, swept] = Self::budgets(size);
        Self { sliced: Cache::new(sliced), swept: Cache::new(swept) }
    }

    /// The most bytes of sliced lists that are kept for a board of that size, and of swept ones,
    /// which are much cheaper to build again.
    pub fn budgets(size: u32) -> [usize; 2] {
        let growth = size.saturating_sub(22).min(5);
        let sliced = if Tuning::is_compact(size) { 48 } else { 96_usize << growth };
        [sliced.min(900), (16_usize << growth).min(250)].map(|megabytes| megabytes << 20)
    }
}
